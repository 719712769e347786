/* A search on a grid, whose space grows as the rules are learned.
 *
 * Keys, batches and walkers start small. Where a position outgrows one of them, the search makes
 * more room and goes on, so Lua sees a suspension only for a branch that it must teach. */
#ifndef GP_GRID_SEARCH_H
#define GP_GRID_SEARCH_H

#include "grid/space.h"
#include "search/solver.h"

typedef struct gp_grid_search {
  gp_grid_space space;
  gp_search *search;
  gp_solver *solver;

  size_t pieces;    /* the most that a key must hold */
  bool needs_refit; /* the workspace is too small */
  gp_codec old_codec;
  size_t old_keys;   /* those below this id are still packed by `old_codec` */
  gp_entry *entries; /* room for one position */
  uint64_t *key;     /* and for its key */
} gp_grid_search;

/* Needs `space` and `search` set, and the rest zeroed. */
bool gp_grid_search_begin(gp_grid_search *self, gp_entries start, const gp_method *method,
                          size_t threads);

/* As a solver's. */
void gp_grid_search_run(gp_grid_search *self, double deadline);
uint32_t gp_grid_search_step(gp_grid_search *self);

/* The entries are valid until the next call. */
gp_entries gp_grid_search_position(gp_grid_search *self, uint32_t id);
uint32_t gp_grid_search_find(gp_grid_search *self, gp_entries position);

#endif

/* A search on a grid: breadth first, or best first where there are costs or a lower bound.
 *
 * Keys, batches and walkers start small. Where a position outgrows one of them, the search makes
 * more room and goes on, so Lua sees a suspension only for a branch that it must teach. */
#ifndef GP_GRID_SEARCH_H
#define GP_GRID_SEARCH_H

#include "grid/space.h"
#include "search/frontier.h"
#include "search/layers.h"

enum { GP_WAITING_MOVES = 8 };

typedef struct gp_grid_search {
  gp_grid_space space;
  gp_search *search;
  bool is_best_first;
  gp_layers layers;

  gp_frontier frontier;
  gp_grid_scratch *scratch;
  bool has_begun, is_taken, is_tested; /* how far the frontier's current position has come */
  double move_cost, costs[GP_WAITING_MOVES];
  size_t waiting;
  double **bounds;    /* by value, then cell; NULL where there are none */
  bool has_fractions; /* some bound is finite, and yet does not add exactly */

  size_t pieces;    /* the most that a key must hold */
  bool needs_refit; /* the workspace is too small */
  gp_codec old_codec;
  size_t old_keys;   /* those below this id are still packed by `old_codec` */
  gp_entry *entries; /* room for one position */
  uint64_t *key;     /* and for the keys of the moves that wait */
} gp_grid_search;

/* Whether it is a whole number, and so small that no sum of such numbers is rounded. */
static inline bool gp_adds_exactly(double amount) {
  return amount <= INT32_MAX && amount == (double)(int32_t)amount;
}

/* Needs `space`, `search`, `is_best_first` and `move_cost` set, and the rest zeroed. */
bool gp_grid_search_begin(gp_grid_search *self, gp_entries start);

/* Works until the search ends or needs Lua, or the clock passes `deadline`. */
void gp_grid_search_run(gp_grid_search *self, double deadline);

/* Expands one position, and returns it; GP_NO_ID if none could be. */
uint32_t gp_grid_search_step(gp_grid_search *self);

/* The call whose tree suspended the search. */
uint32_t gp_grid_search_missed(const gp_grid_search *self);

/* The entries are valid until the next call. */
gp_entries gp_grid_search_position(gp_grid_search *self, uint32_t id);
uint32_t gp_grid_search_find(gp_grid_search *self, gp_entries position);

/* Expands the next position of a best-first search, or suspends it. */
uint32_t gp_grid_best_first(gp_grid_search *self);

#endif

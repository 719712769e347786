/* Breadth-first search and A* in one, with the store as the only queue.
 *
 * A position's f-value is the moves made plus its lower bound, and a layer holds one f-value. A
 * move raises the f-value by a delta of 0, 1 or 2, so a layer is filled by three passes: over the
 * layer before last (delta 2), over the last (delta 1), and over itself (delta 0). Each position is
 * thus stored once, when it is reached by fewest moves, and none of a higher f-value is stored
 * early. With no bound, only the middle pass is left, which is breadth-first search. The pass of
 * delta 0 catches up after every stretch of the others, since it finds the win, and the last layer
 * is the largest.
 *
 * A suspension changes nothing but time: the work stops before the position that needs Lua, and
 * goes on from there. */
#ifndef GP_LAYERS_H
#define GP_LAYERS_H

#include "search/pool.h"
#include "search/search.h"

typedef struct gp_layers {
  gp_search *search;
  const gp_space *space;
  void *scratch;
  gp_batch batch;
  gp_pool *pool;
  size_t threads;      /* 0 until it matters, if left to the search */
  double seconds_each; /* to expand a position, which decides only how work is shared */
  size_t unsuspended;  /* positions expanded since the last suspension */

  size_t f_value;
  size_t starts[2];  /* of this layer and the last */
  size_t cursors[3]; /* the next position of each pass */
  int delta;
  size_t stretch_end;

  bool has_predicate; /* the caller has the last word on a position that meets the goal */
  size_t tested;      /* positions below this have had their goal test */
  gp_status deferred; /* how the search ends if the goal tests that are left find no win */
} gp_layers;

/* `f_value` is the start's lower bound. */
bool gp_layers_init(gp_layers *layers, gp_search *search, const gp_space *space, size_t f_value);

/* Makes its batches and scratch anew, for a space that has changed. */
bool gp_layers_refit(gp_layers *layers);

/* Adds a position to start from. Only a search that has no bound may have several. */
void gp_layers_add_start(gp_layers *layers, const uint64_t *key);

/* Works until the search ends, the clock passes `deadline`, or a position awaits the predicate. */
void gp_layers_run(gp_layers *layers, double deadline);

/* Expands one position, and returns it; GP_NO_ID if none could be. */
uint32_t gp_layers_step(gp_layers *layers);

/* Takes the next position that awaits the predicate, or GP_NO_ID. */
uint32_t gp_layers_take_candidate(gp_layers *layers);

#endif

/* A grid's learned moves as a search sees them: keys in, keys out. What stops a walk suspends the
 * search, with the walk's status as the cause. */
#ifndef GP_GRID_SPACE_H
#define GP_GRID_SPACE_H

#include "grid/sliced_walk.h"

typedef struct gp_grid_space {
  gp_space space; /* first, so that either pointer gives the other */
  const gp_alphabet *alphabet;
  gp_trees *trees;
  gp_codec codec;
  size_t room;              /* for each walker */
  size_t most_copied_bytes; /* of the trees, for other threads */
  double move_cost;         /* before what the rules add */
  const double **bounds; /* the parts of the lower bound, by value and then cell; NULL for none */
  /* Whether interchangeable kinds are swapped so that, in reading order, they first appear as
   * `order` lists them. Positions that differ only in which is which then have one key. */
  bool swaps;
  uint8_t order[GP_MAX_INTERCHANGEABLE];
  uint8_t ranks[GP_MAX_INTERCHANGEABLE + 1]; /* by member: its place in `order`, from 1 */
} gp_grid_space;

/* Fills in the functions. */
void gp_grid_space_init(gp_grid_space *space, const gp_alphabet *alphabet, gp_trees *trees);

/* The space's `update_copy`. */
gp_space *gp_grid_update_copy(const gp_space *base, gp_space *old, gp_memory *memory);

/* Whether a scratch has room for all the values that there are now. */
bool gp_grid_scratch_fits(const void *scratch);

/* Sets `order`. The kinds of the start come first, so no other is brought in. */
void gp_grid_order_kinds(gp_grid_space *space, gp_entries start);
void gp_grid_swap_kinds(const gp_grid_space *space, uint64_t *keys, size_t count);

#endif

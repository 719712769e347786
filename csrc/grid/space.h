/* A grid's learned moves as a search sees them: keys in, keys out. What stops a walk suspends the
 * search, with the walk's status as the cause. */
#ifndef GP_GRID_SPACE_H
#define GP_GRID_SPACE_H

#include "grid/sliced_walk.h"
#include "search/space.h"

typedef struct gp_grid_space {
  gp_space space; /* first, so that either pointer gives the other */
  const gp_alphabet *alphabet;
  const gp_trees *trees;
  gp_codec codec;
  size_t room; /* for each walker */
  gp_entries avoided;
  bool may_slice;
  /* Whether interchangeable kinds are swapped so that, in reading order, they first appear as
   * `order` lists them. Positions that differ only in which is which then have one key. */
  bool swaps;
  uint8_t order[GP_MAX_INTERCHANGEABLE];
} gp_grid_space;

/* One thread's scratch. */
typedef struct gp_grid_scratch {
  gp_walker walker; /* first, too */
  const gp_grid_space *space;
  uint64_t *shown; /* the key of the position on the board */
  void *target;    /* of the moves being made */
  uint32_t parent;
  /* NULL where slicing does not suit. Moves that it has listed outlast a suspension. */
  gp_sliced_walker *for_moves, *for_wins;
  uint32_t first_sliced; /* the position in its first lane */
} gp_grid_scratch;

/* Fills in the functions. */
void gp_grid_space_init(gp_grid_space *space, const gp_alphabet *alphabet, const gp_trees *trees);

/* Sets `order`. The kinds of the start come first, so no other is brought in. */
void gp_grid_order_kinds(gp_grid_space *space, gp_entries start);
void gp_grid_swap_kinds(const gp_grid_space *space, uint64_t *keys, size_t count);

/* DONE, with `*is_won` set, or what stopped the walk. */
gp_walk_status gp_grid_test_goal(gp_grid_scratch *scratch, const uint64_t *key, bool *is_won);

/* Walks every move from a position, and tells the walker's `on_return` of each. */
gp_walk_status gp_grid_walk_moves(gp_grid_scratch *scratch, const uint64_t *key);

/* For `on_return`: the key that the move leads to. STOPPED if the move is none. */
static GP_INLINE gp_walk_status gp_grid_arrive(gp_grid_scratch *scratch, const uint32_t *writes,
                                               uint64_t *key) {
  static const uint32_t none[1] = {0};
  const gp_grid_space *space = scratch->space;
  gp_grid *grid = &scratch->walker.grid;
  if (space->avoided.count) {
    if (!gp_make_writes(grid, writes)) return GP_WALK_CRAMPED;
    if (gp_trespasses(grid, space->avoided)) return GP_WALK_STOPPED;
    writes = none;
  }
  const gp_walk_status status = gp_next_key(&space->codec, grid, scratch->shown, writes, key);
  uint64_t changes = 0;
  for (size_t word = 0; word < space->codec.words; word++) {
    changes |= key[word] ^ scratch->shown[word];
  }
  return status != GP_WALK_DONE || changes ? status : GP_WALK_STOPPED;
}

#endif

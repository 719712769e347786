/* Walks the trees for 64 positions at once. A question splits the lanes, and those that ask the
 * same or return the same result go on together again. Whatever it cannot do in some lanes, a
 * missing branch included, it leaves to `walk.c`, which says what a walk means. */
#ifndef GP_SLICED_WALK_H
#define GP_SLICED_WALK_H

#include "grid/predicates.h"

typedef struct gp_sliced_walker {
  gp_sliced_board board;
  const gp_trees *trees;
  gp_predicates *predicates;
  uint64_t left_out; /* the lanes that it has given up */
  uint64_t won;
  uint64_t written; /* the lanes that the innermost call has changed */
  bool makes_moves;
  size_t depth, work;

  /* The moves, in the order found, and a list of them by lane. They outlast a test of the goal. */
  size_t positions;
  uint64_t unlisted; /* the lanes whose moves are not among them */
  size_t count, capacity;
  uint64_t *keys;
  uint8_t *lanes;
  uint32_t *order, starts[GP_SLICES + 1];

  gp_holding *visits; /* the lists of cells that are being gone through */
  size_t visit_count;
} gp_sliced_walker;

/* With room for `capacity` moves in all. NULL if there is no memory. */
gp_sliced_walker *gp_sliced_walker_new(const gp_codec *codec, const gp_alphabet *alphabet,
                                       const gp_trees *trees, size_t capacity, gp_memory *memory);

/* The lanes that are won, or that it has given up. */
uint64_t gp_sliced_test_goal(gp_sliced_walker *walker, const uint64_t *keys, size_t count);

/* Lists the moves of the lanes. Moves that change nothing are among them. */
void gp_sliced_expand(gp_sliced_walker *walker, const uint64_t *keys, size_t count, uint64_t lanes);

#endif

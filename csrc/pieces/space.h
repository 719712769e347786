/* A board as a search sees it, with the fastest loop and the pruning that suit it. */
#ifndef GP_PIECES_SPACE_H
#define GP_PIECES_SPACE_H

#include "pieces/bounds.h"
#include "pieces/ordered.h"
#include "pieces/runs.h"
#include "search/space.h"

/* Shortcuts that a search may take. Counting positions allows the first alone. */
enum { GP_USE_FAST_LOOPS = 1, GP_USE_PRUNING = 2 };

typedef struct gp_piece_space {
  gp_space space; /* first, so that either pointer gives the other */
  const gp_board *board;
  const gp_group *groups;
  size_t walker; /* see walk.h */
  bool uses_lanes;
  bool sieves_in_lanes; /* the moved piece alone decides a move's change of f-value, and whether
                           hope is left */
  gp_runs runs;
  gp_bounds bounds;
} gp_piece_space;

/* Needs `pieces` zeroed. */
bool gp_piece_space_init(gp_piece_space *pieces, const gp_board *board, const uint64_t *start,
                         unsigned shortcuts, gp_memory *memory);

/* Works until the deadline, and says whether the space is ready to be searched. */
bool gp_piece_space_prepare(gp_piece_space *pieces, const uint64_t *start, double deadline);

/* The key under which the search keeps a position: it may swap kinds that make no difference. */
void gp_search_key(const gp_piece_space *pieces, const uint64_t *position_key, uint64_t *key);

/* The position's lower bound, or GP_HOPELESS. */
int gp_lower_bound(const gp_piece_space *pieces, const uint64_t *key);

/* Makes the first move from `position_key` that leads to the search's key `next`.
 * Returns it as its heading, plus four times its cell where a piece is chosen; or GP_NO_CELL. */
uint32_t gp_retrace(const gp_piece_space *pieces, void *work, uint64_t *position_key,
                    const uint64_t *next);

#endif

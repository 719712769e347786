/* Two tilted pieces on a small board, where the general search would spend longer setting up than
 * searching. Both cells index the visited array directly, and the search runs to its end at once.
 * It meets the positions in the same order as the general one. */
#ifndef GP_PAIR_H
#define GP_PAIR_H

#include "pieces/board.h"
#include "search/search.h"

enum { GP_PAIR_CELLS = 128, GP_PAIR_KEYS = GP_PAIR_CELLS * GP_PAIR_CELLS };

typedef struct gp_pair {
  uint8_t ends[GP_PAIR_CELLS][GP_HEADINGS][2]; /* where either piece would stop, were it alone */
  bool is_smooth; /* nothing sticks or is one-way, so a second tilt on an axis leads nowhere new */
  uint8_t visited[GP_PAIR_KEYS];
  uint32_t queue[GP_PAIR_KEYS]; /* a key, the heading that led there, and the parent's index */

  gp_status status;
  size_t states, length;
  uint8_t *headings; /* the solution */
} gp_pair;

bool gp_pair_suits(const gp_board *board);

/* False if the board's cells do more than this loop knows. */
bool gp_pair_solve(gp_pair *pair, const gp_board *board, const gp_position *start,
                   size_t max_moves);

#endif

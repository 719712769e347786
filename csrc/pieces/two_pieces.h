/* Two tilted pieces on a small board, where the general search would spend longer setting up than
 * searching. Both cells index the visited array directly, and the search runs to its end at once.
 * It meets the positions in the same order as the general one. */
#ifndef GP_TWO_PIECES_H
#define GP_TWO_PIECES_H

#include "pieces/board.h"
#include "search/search.h"

enum { GP_TWO_CELLS = 128, GP_TWO_KEYS = GP_TWO_CELLS * GP_TWO_CELLS };

typedef struct gp_two_pieces {
  uint8_t ends[GP_TWO_CELLS][GP_HEADINGS][2]; /* where either piece would stop, were it alone */
  bool is_smooth; /* nothing sticks or is one-way, so a second tilt on an axis leads nowhere new */
  uint8_t visited[GP_TWO_KEYS];
  uint32_t queue[GP_TWO_KEYS]; /* a key, the heading that led there, and the parent's index */

  gp_status status;
  size_t states, length;
  uint8_t *headings; /* the solution */
} gp_two_pieces;

bool gp_two_pieces_suits(const gp_board *board);

/* False if the board's cells do more than this loop knows. */
bool gp_two_pieces_solve(gp_two_pieces *search, const gp_board *board, const gp_position *start,
                         size_t max_moves);

#endif

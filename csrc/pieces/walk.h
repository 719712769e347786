/* Where one piece alone moves, a cell at a time, most moves are a simple step or meet a wall.
 * Those are made on the key itself. */
#ifndef GP_WALK_H
#define GP_WALK_H

#include "pieces/ordered.h"

/* The slot of that piece, or `pieces` if the rules have none such. */
size_t gp_find_walker(const gp_board *board, const gp_group *groups);

/* As `gp_make_move` from `from`, whose key is `from_key`; false if the move is not so simple. */
bool gp_walk(const gp_board *board, size_t walker, const gp_position *from,
             const uint64_t *from_key, unsigned heading, uint64_t *key, gp_verdict *verdict);

#endif

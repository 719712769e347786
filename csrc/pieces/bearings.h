/* The finder's guide for a board, from its goal and from where a lone piece can move. */
#ifndef GP_BEARINGS_H
#define GP_BEARINGS_H

#include "pieces/board.h"
#include "search/guide.h"

/* A guide only saves work, so it stays as it is if memory is short or the board too large. */
void gp_take_bearings(gp_guide *guide, const gp_board *board, const uint64_t *start,
                      gp_memory *memory);

#endif

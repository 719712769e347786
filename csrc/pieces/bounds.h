/* Dead cells and a lower bound, derived from the rules' answers and the goal.
 *
 * A cell is dead for a kind if the goal confines the kind and a lone piece cannot get there from
 * it. Where a move shifts one piece only, the pieces' distances add up to a lower bound; for a
 * shape, the least such sum over all its placings. Distances take moves both ways, so that a move
 * changes the bound by one at most, as the layered search needs. */
#ifndef GP_BOUNDS_H
#define GP_BOUNDS_H

#include "pieces/board.h"

enum { GP_HOPELESS = -1, GP_MAX_PLACINGS = 512 };

typedef struct gp_bounds {
  const gp_board *board;
  bool measures;
  size_t placings;
  const uint8_t *living[GP_MAX_KINDS]; /* by cell: UINT8_MAX if dead */
  uint8_t *distances[GP_MAX_KINDS];    /* by cell, then placing */
  size_t slot_count;
  uint8_t slots[GP_MAX_PIECES]; /* those of a kind with either table */
  struct gp_deriver *deriver;   /* the work that is left, or NULL */
} gp_bounds;

/* Bounds only save work, so there are none if memory is short or the board too large. */
void gp_bounds_begin(gp_bounds *bounds, const gp_board *board, const gp_position *start,
                     gp_memory *memory);

/* Works until the deadline, and says whether the bounds are ready. Until then all are 0. */
bool gp_bounds_derive(gp_bounds *bounds, double deadline);

/* Writes the bound of each key, or GP_HOPELESS. */
void gp_bounds_of(const gp_bounds *bounds, const uint64_t *keys, size_t count, int16_t *values);

#endif

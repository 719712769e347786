/* Positions and their keys; `board.h` gives the layout. */
#ifndef GP_POSITION_H
#define GP_POSITION_H

#include "pieces/board.h"

static inline uint32_t gp_cell_in_key(const gp_board *board, const uint64_t *key, size_t slot) {
  size_t word = 0;
  for (; slot >= board->cells_a_word; slot -= board->cells_a_word) word++;
  return (uint32_t)(key[word] >> slot * board->cell_bits) & ((1U << board->cell_bits) - 1);
}

void gp_unpack(const gp_board *board, const uint64_t *key, gp_position *position);

/* Sorts the position within `groups`, which is the board's `kinds` or `classes`, and packs it. */
void gp_pack(const gp_board *board, const gp_group *groups, gp_position *position, uint64_t *key);

void gp_copy_position(const gp_board *board, gp_position *to, const gp_position *from);
bool gp_same_position(const gp_board *board, const gp_position *a, const gp_position *b);
bool gp_same_key(const gp_board *board, const uint64_t *a, const uint64_t *b);

/* Whether bytes from outside are the key of a position on this board. */
bool gp_is_key(const gp_board *board, const uint64_t *key);

#endif

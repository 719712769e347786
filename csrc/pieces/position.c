#include "pieces/position.h"

#include <assert.h>

void gp_unpack(const gp_board *board, const uint64_t *key, gp_position *position) {
  const unsigned bits = board->cell_bits, each = board->cells_a_word;
  const size_t pieces = board->pieces;
  for (size_t slot = 0, at = 0; slot < pieces; at++) {
    uint64_t word = key[at];
    for (unsigned i = 0; i < each && slot < pieces; i++, word >>= bits) {
      position->cells[slot++] = (uint32_t)word & ((1U << bits) - 1);
    }
  }
  position->flags[0] = 0;
  for (size_t i = 0; i < board->flag_words; i++) {
    position->flags[i] = key[board->flag_word + i] >> board->flag_shift;
  }
}

void gp_pack(const gp_board *board, const gp_group *groups, gp_position *position, uint64_t *key) {
  const unsigned bits = board->cell_bits, each = board->cells_a_word;
  const size_t pieces = board->pieces;
  uint32_t *cells = position->cells;
  for (size_t slot = 1; slot < pieces; slot++) {
    uint32_t cell = cells[slot];
    size_t at = slot, first = groups[board->kind_of[slot]].first;
    for (; at > first && cells[at - 1] > cell; at--) cells[at] = cells[at - 1];
    cells[at] = cell;
  }
  for (size_t slot = 0, at = 0; at < board->words; at++) {
    uint64_t word = 0;
    for (unsigned i = 0; i < each && slot < pieces; i++)
      word |= (uint64_t)cells[slot++] << i * bits;
    key[at] = word;
  }
  for (size_t i = 0; i < board->flag_words; i++) {
    key[board->flag_word + i] |= position->flags[i] << board->flag_shift;
  }
}

/* These are a few words long, where a loop beats a call to the C library. */
void gp_copy_position(const gp_board *board, gp_position *to, const gp_position *from) {
  for (size_t i = 0; i < board->pieces; i++) to->cells[i] = from->cells[i];
  to->flags[0] = from->flags[0];
  for (size_t i = 1; i < board->flag_words; i++) to->flags[i] = from->flags[i];
}

static bool same_words(const uint64_t *a, const uint64_t *b, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

bool gp_same_position(const gp_board *board, const gp_position *a, const gp_position *b) {
  for (size_t i = 0; i < board->pieces; i++) {
    if (a->cells[i] != b->cells[i]) return false;
  }
  return same_words(a->flags, b->flags, board->flag_words);
}

bool gp_same_key(const gp_board *board, const uint64_t *a, const uint64_t *b) {
  return same_words(a, b, board->words);
}

bool gp_is_key(const gp_board *board, const uint64_t *key) {
  assert(board->words <= GP_MAX_KEY_WORDS && board->flag_words <= GP_FLAG_WORDS);
  gp_position position = {0};
  gp_unpack(board, key, &position);
  for (size_t slot = 0; slot < board->pieces; slot++) {
    uint32_t cell = position.cells[slot];
    if (cell > board->cells) return false;
    for (size_t other = 0; other < slot && cell < board->cells; other++) {
      if (position.cells[other] == cell) return false;
    }
  }
  unsigned last_bits = board->flag_bits % 64;
  if (last_bits && position.flags[board->flag_bits / 64] >> last_bits) return false;
  uint64_t again[GP_MAX_KEY_WORDS];
  gp_pack(board, board->kinds, &position, again);
  return gp_same_key(board, key, again);
}

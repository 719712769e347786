#include "pieces/walk.h"

size_t gp_find_walker(const gp_board *board, const gp_group *groups) {
  size_t walker = board->pieces, movers = 0;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    const size_t kind = board->kind_of[slot];
    if (!(board->book->traits[kind] & GP_MOVES)) continue;
    const bool is_alone = groups[kind].end - groups[kind].first == 1;
    movers++;
    if (is_alone && !(board->book->traits[kind] & GP_SLIDES)) walker = slot;
  }
  return movers == 1 && !(board->book->style & GP_CHOSEN) ? walker : board->pieces;
}

bool gp_walk(const gp_board *board, size_t walker, const gp_position *from,
             const uint64_t *from_key, unsigned heading, uint64_t *key, gp_verdict *verdict) {
  const uint32_t cell = from->cells[walker], next = cell + (uint32_t)board->strides[heading];
  if (cell == board->cells) return false;
  const unsigned passage = (unsigned)board->passages[board->kind_of[walker]][cell] >> heading;
  bool is_free = passage & 1;
  for (size_t slot = 0; slot < board->pieces; slot++) is_free &= from->cells[slot] != next;
  size_t word = 0;
  for (; walker >= board->cells_a_word; walker -= board->cells_a_word) word++;
  for (size_t i = 0; i < board->words; i++) key[i] = from_key[i];
  key[word] ^= (uint64_t)(cell ^ next) << walker * board->cell_bits;
  *verdict = is_free ? GP_MOVED : GP_STILL;
  return is_free | (passage >> 4 & 1);
}

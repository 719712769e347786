#include "pieces/columns.h"

#include <string.h>

enum { QUARTER = 16, QUARTERS = 4 }; /* of a key's word */

void gp_order_columns(gp_lane *restrict low, gp_lane *restrict high, size_t count) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    gp_lane a = low[i], b = high[i];
    low[i] = (gp_lane)(a < b ? a : b);
    high[i] = (gp_lane)(a < b ? b : a);
  }
}

/* Batcher's merge exchange: a sorting network, so every lane takes the same steps. */
void gp_sort_columns(gp_column *columns, size_t column_count, size_t count) {
  size_t top = 1;
  while (2 * top < column_count) top *= 2;
  for (size_t bit = top; bit; bit /= 2) {
    for (size_t span = top, gap = bit, match = 0;; gap = span - bit, span /= 2, match = bit) {
      for (size_t i = 0; i + gap < column_count; i++) {
        if ((i & bit) == match) gp_order_columns(columns[i], columns[i + gap], count);
      }
      if (span == bit) break;
    }
  }
}

static void extract(gp_lane *restrict cells, const uint64_t *restrict word, size_t words,
                    size_t count, size_t shift, uint64_t mask) {
  for (size_t i = 0; i < count; i++) cells[i] = (gp_lane)(word[i * words] >> shift & mask);
}

void gp_unpack_columns(const gp_board *board, const uint64_t *keys, size_t count, gp_column *cells,
                       uint64_t *flags) {
  const size_t words = board->words;
  const uint64_t mask = (1U << board->cell_bits) - 1;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    const size_t shift = slot % board->cells_a_word * board->cell_bits;
    if (words == 1) {
      extract(cells[slot], keys, 1, count, shift, mask);
    } else {
      extract(cells[slot], keys + slot / board->cells_a_word, words, count, shift, mask);
    }
  }
  for (size_t i = 0; board->flag_words && i < count; i++) {
    flags[i] = keys[i * words + board->flag_word] >> board->flag_shift;
  }
}

/* A shift is done as a product, which compilers keep within 16-bit lanes. */
static void add_low_part(uint16_t *restrict quarter, const gp_lane *restrict cells, size_t count,
                         uint16_t factor) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    quarter[i] |= (uint16_t)((uint32_t)(uint16_t)cells[i] * factor);
  }
}

static void add_high_part(uint16_t *restrict quarter, const gp_lane *restrict cells, size_t count,
                          uint16_t factor) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    quarter[i] |= (uint16_t)((uint32_t)(uint16_t)cells[i] * factor >> QUARTER);
  }
}

static void pack_word(const gp_lane *const *cells, size_t slots, size_t bits, size_t count,
                      gp_word_column *restrict words) {
  uint16_t quarters[QUARTERS][GP_LANES];
  const size_t lanes = gp_whole_vectors(count);
  for (size_t i = 0; i < QUARTERS; i++) memset(quarters[i], 0, lanes * sizeof **quarters);
  for (size_t slot = 0; slot < slots; slot++) {
    const size_t at = slot * bits / QUARTER, shift = slot * bits % QUARTER;
    const uint16_t factor = (uint16_t)(1U << shift);
    add_low_part(quarters[at], cells[slot], count, factor);
    if (shift + bits > QUARTER) add_high_part(quarters[at + 1], cells[slot], count, factor);
  }
  const uint16_t one = 1;
  const size_t flip = *(const uint8_t *)&one ? 0 : QUARTERS - 1; /* on a big-endian machine */
  for (size_t i = 0; i < lanes; i++) {
    words->quarters[QUARTERS * i] = quarters[flip][i];
    words->quarters[QUARTERS * i + 1] = quarters[1 ^ flip][i];
    words->quarters[QUARTERS * i + 2] = quarters[2 ^ flip][i];
    words->quarters[QUARTERS * i + 3] = quarters[3 ^ flip][i];
  }
}

void gp_pack_columns(const gp_board *board, const gp_lane *const *cells, const uint64_t *flags,
                     size_t count, gp_word_column *keys) {
  for (size_t word = 0, slot = 0; word < board->words; word++) {
    const size_t left = board->pieces - slot;
    const size_t slots = left < board->cells_a_word ? left : board->cells_a_word;
    pack_word(cells + slot, slots, board->cell_bits, count, &keys[word]);
    slot += slots;
  }
  if (!board->flag_words) return;
  uint64_t *restrict words = keys[board->flag_word].words;
  const unsigned shift = board->flag_shift;
  for (size_t i = 0; i < count; i++) words[i] |= flags[i] << shift;
}

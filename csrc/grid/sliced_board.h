/* Up to 64 positions at once, each in one bit, its lane, of every word.
 *
 * A cell has a word for each value, which marks the lanes where it holds that; a variable has a
 * word for each bit of its field. Positions that are stored side by side are much alike, so one
 * question answers for many of them. `present` and `where` may claim more than there is. */
#ifndef GP_SLICED_BOARD_H
#define GP_SLICED_BOARD_H

#include "grid/keys.h"

enum { GP_SLICES = 64, GP_SLICED_CELLS = 1024, GP_SLICED_VALUES = 64, GP_SLICED_LOG = 4096 };

/* Some lanes of one word that a write has flipped, and what that flips in their keys. */
typedef struct gp_flip {
  uint64_t lanes, key_bits;
  uint32_t index, key_word;
} gp_flip;

typedef struct gp_sliced_board {
  const gp_codec *codec;
  uint32_t cells, cell_words, value_bits;
  uint64_t *words;    /* those of the cells, and then `key_bits` */
  uint64_t *key_bits; /* the keys, turned on their side; kept up only for the variables */
  uint64_t *present;  /* by cell: a bit for each value */
  uint64_t where[GP_SLICED_CELLS / 64][GP_SLICED_VALUES]; /* a bit for each cell */
  uint64_t *keys;                                         /* by lane, as they were loaded */
  size_t count;
  gp_flip log[GP_SLICED_LOG];
  size_t logged;
} gp_sliced_board;

static inline bool gp_slicing_suits(const gp_codec *codec) {
  return codec->cells <= GP_SLICED_CELLS && 1U << codec->value_bits <= GP_SLICED_VALUES;
}

bool gp_sliced_init(gp_sliced_board *board, const gp_codec *codec, gp_memory *memory);

/* The log must have been undone. */
void gp_sliced_load(gp_sliced_board *board, const uint64_t *keys, size_t count);

/* False, with nothing written, if the log has no room. */
bool gp_sliced_write(gp_sliced_board *board, const uint32_t *writes, uint64_t lanes);

static GP_INLINE void gp_sliced_undo(gp_sliced_board *board, size_t mark) {
  for (size_t at = mark; at < board->logged; at++) {
    board->words[board->log[at].index] ^= board->log[at].lanes;
  }
  board->logged = mark;
}

/* Writes a key for each of the lanes, in their order. Returns those with too many pieces for one.
 */
uint64_t gp_sliced_keys(const gp_sliced_board *board, uint64_t lanes, uint64_t *keys);

enum { GP_FOLDED_WORDS = 8, GP_FOLDED_WRITES = 32 };

/* Whether a move's only writes can be made on its keys, as one mask and one value a word. */
static inline bool gp_can_fold(const gp_sliced_board *board, const uint32_t *writes) {
  return !board->logged && !board->codec->is_sparse && board->codec->words <= GP_FOLDED_WORDS &&
         writes[0] <= GP_FOLDED_WRITES;
}

/* As `gp_sliced_keys` after such writes, which leaves the board as it is. */
void gp_sliced_keys_after(const gp_sliced_board *board, uint64_t lanes, const uint32_t *writes,
                          uint64_t *keys);

static GP_INLINE const uint64_t *gp_sliced_cell(const gp_sliced_board *board, uint32_t cell) {
  return board->words + ((size_t)cell << board->value_bits);
}

/* The number that some bits spell in the first of the lanes. Keeps the lanes that have it too. */
static GP_INLINE uint32_t gp_take_alike(const uint64_t *bits, uint32_t count, uint64_t *lanes) {
  const uint32_t lane = gp_lowest_bit(*lanes);
  uint32_t value = 0;
  for (uint32_t bit = 0; bit < count; bit++) {
    const uint64_t is_set = bits[bit] >> lane & 1;
    *lanes &= bits[bit] ^ (is_set - 1);
    value |= (uint32_t)is_set << bit;
  }
  return value;
}

/* The lanes in which a cell holds one of some values. */
static GP_INLINE uint64_t gp_sliced_is(const gp_sliced_board *board, uint32_t cell, uint64_t set) {
  const uint64_t *values = gp_sliced_cell(board, cell);
  if (set && !(set & (set - 1))) return values[gp_lowest_bit(set)];
  uint64_t lanes = 0;
  for (set &= board->present[cell]; set; set &= set - 1) lanes |= values[gp_lowest_bit(set)];
  return lanes;
}

/* The cells of one word that may hold one of some values. */
static GP_INLINE uint64_t gp_sliced_candidates(const gp_sliced_board *board, uint32_t word,
                                               uint64_t set) {
  uint64_t cells = 0;
  if (set & 1) cells = board->where[word][0] & gp_first_cells(board->codec->top_cells, word);
  for (set &= ~1ULL; set; set &= set - 1) cells |= board->where[word][gp_lowest_bit(set)];
  return cells;
}

#endif

/* Up to 64 positions at once, each in one bit, its lane, of every word.
 *
 * A cell is a block of words: one for each of the alphabet's planes, and then one for each bit of
 * its value. A variable has a word for each bit of its field. Positions that are stored side by
 * side are much alike, so one question answers for many of them. */
#ifndef GP_SLICED_BOARD_H
#define GP_SLICED_BOARD_H

#include "grid/keys.h"

enum { GP_SLICES = 64, GP_SLICED_CELLS = 1024, GP_SLICED_PLANES = 64, GP_SLICED_LOG = 1 << 13 };

typedef struct gp_sliced_board {
  const gp_codec *codec;
  const gp_alphabet *alphabet;
  uint32_t cells, cell_words, planes, value_bits;
  size_t block_words;
  uint64_t *words;    /* the blocks of the cells, and then `key_bits` */
  uint64_t *key_bits; /* the keys, turned on their side; kept up only for the variables */
  uint64_t *patterns; /* by value: the block of a cell that holds it in every lane */
  /* By plane: a bit for each cell that it marks in some lane, and perhaps for more. */
  uint64_t where[GP_SLICED_CELLS / 64][GP_SLICED_PLANES];
  uint64_t where_loaded[GP_SLICED_CELLS / 64][GP_SLICED_PLANES];
  uint64_t *keys; /* by lane, as they were loaded */
  size_t count;
  /* For each write, its slot and then the bits that it flipped in each of the slot's words. */
  uint64_t log[GP_SLICED_LOG];
  size_t logged;
} gp_sliced_board;

static inline bool gp_slicing_suits(const gp_alphabet *alphabet) {
  return alphabet->cells <= GP_SLICED_CELLS && alphabet->planes <= GP_SLICED_PLANES;
}

bool gp_sliced_init(gp_sliced_board *board, const gp_codec *codec, const gp_alphabet *alphabet,
                    gp_memory *memory);

/* The log must have been undone. */
void gp_sliced_load(gp_sliced_board *board, const uint64_t *keys, size_t count);

/* False, with nothing written, if the log has no room. */
bool gp_sliced_write(gp_sliced_board *board, const uint32_t *writes, uint64_t lanes);

void gp_sliced_undo(gp_sliced_board *board, size_t mark);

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

static GP_INLINE uint64_t *gp_sliced_cell(const gp_sliced_board *board, uint32_t cell) {
  return board->words + cell * board->block_words;
}

static GP_INLINE const uint64_t *gp_sliced_value(const gp_sliced_board *board, uint32_t cell) {
  return gp_sliced_cell(board, cell) + board->planes;
}

/* The words of a field of the keys, one for each of its bits. */
static GP_INLINE uint64_t *gp_sliced_field(const gp_sliced_board *board,
                                           const gp_key_field *field) {
  return board->key_bits + 64 * (size_t)field->word + field->shift;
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

/* The lanes in which a cell holds a value of a set. */
static GP_INLINE uint64_t gp_sliced_is(const gp_sliced_board *board, uint32_t cell,
                                       const gp_set *set) {
  const uint64_t *planes = gp_sliced_cell(board, cell);
  uint64_t lanes = set->bits[0] & 1 ? ~planes[0] : 0;
  for (uint64_t each = set->planes[0]; each; each &= each - 1) lanes ^= planes[gp_lowest_bit(each)];
  return lanes;
}

/* A cell, and the lanes in which it holds a value of some set. */
typedef struct gp_holding {
  uint64_t lanes;
  uint32_t cell;
} gp_holding;

/* The cells that hold a value of a set in some lanes, in order. It may tell of other lanes too. */
typedef struct gp_listing {
  const gp_holding *first, *end;
  uint64_t lanes;
  uint32_t set;
} gp_listing;

/* Lists the cells that hold a value of a set in any of these lanes, and returns how many. The list
 * needs room for every cell. */
size_t gp_sliced_list(const gp_sliced_board *board, const gp_set *set, uint64_t lanes,
                      gp_holding *list);

#endif

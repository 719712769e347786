#include "grid/sliced_board.h"

#include <assert.h>

bool gp_sliced_init(gp_sliced_board *board, const gp_codec *codec, const gp_alphabet *alphabet,
                    gp_memory *memory) {
  const size_t of_cells = (size_t)codec->cells << codec->value_bits;
  board->codec = codec;
  board->alphabet = alphabet;
  board->cells = codec->cells;
  board->cell_words = (codec->cells + 63) / 64;
  board->value_bits = codec->value_bits;
  board->count = board->logged = 0;
  board->words = gp_alloc_zeroed(memory, of_cells + 64 * codec->words, sizeof *board->words);
  board->planes = gp_alloc_zeroed(memory, of_cells + 1, sizeof *board->planes);
  board->present = gp_alloc_zeroed(memory, codec->cells, sizeof *board->present);
  board->keys = gp_alloc(memory, GP_SLICES * codec->words, sizeof *board->keys);
  if (!board->words || !board->planes || !board->present || !board->keys) return false;
  board->key_bits = board->words + of_cells;
  /* Loading may pass over a cell that has stayed empty. */
  for (uint32_t cell = 0; cell < codec->cells; cell++) {
    board->words[(size_t)cell << codec->value_bits] = UINT64_MAX;
    board->present[cell] = 1;
  }
  return true;
}

static GP_INLINE void swap_blocks(uint64_t *rows, size_t size, uint64_t low) {
  for (size_t first = 0; first < 64; first += 2 * size) {
    for (size_t row = first; row < first + size; row++) {
      const uint64_t differences = (rows[row] >> size ^ rows[row + size]) & low;
      rows[row] ^= differences << size;
      rows[row + size] ^= differences;
    }
  }
}

/* Turns one word of every key on its side. */
static void transpose(const gp_sliced_board *board, size_t word) {
  uint64_t *rows = board->key_bits + 64 * word;
  for (size_t lane = 0; lane < 64; lane++) {
    rows[lane] = board->keys[(lane < board->count ? lane : 0) * board->codec->words + word];
  }
  swap_blocks(rows, 32, 0x00000000FFFFFFFFU);
  swap_blocks(rows, 16, 0x0000FFFF0000FFFFU);
  swap_blocks(rows, 8, 0x00FF00FF00FF00FFU);
  swap_blocks(rows, 4, 0x0F0F0F0F0F0F0F0FU);
  swap_blocks(rows, 2, 0x3333333333333333U);
  swap_blocks(rows, 1, 0x5555555555555555U);
}

/* Turns a value of a cell on or off in some lanes, and returns the index of its plane's word. */
static GP_INLINE uint32_t toggle(gp_sliced_board *board, uint32_t cell, uint32_t value,
                                 uint64_t lanes) {
  const uint32_t first = cell << board->value_bits, plane = board->alphabet->plane_of[value];
  board->words[first + value] ^= lanes;
  board->planes[first + plane] ^= lanes;
  board->present[cell] |= 1ULL << value;
  board->where[cell / 64][plane] |= 1ULL << cell % 64;
  return first + plane;
}

static GP_INLINE void clear_cell(gp_sliced_board *board, uint32_t cell) {
  const uint32_t first = cell << board->value_bits;
  for (uint64_t set = board->present[cell]; set; set &= set - 1) {
    board->words[first + gp_lowest_bit(set)] = 0;
    board->planes[first + board->alphabet->plane_of[gp_lowest_bit(set)]] = 0;
  }
  board->planes[first] = UINT64_MAX;
  board->present[cell] = 0;
}

/* Few values are in any one cell: each is read from one lane, and then found in the others. */
static GP_INLINE void load_dense(gp_sliced_board *board, const uint32_t value_bits) {
  const uint16_t *plane_of = board->alphabet->plane_of;
  for (uint32_t cell = 0; cell < board->cells; cell++) {
    const gp_key_field *field = &board->codec->fields[cell];
    if (!field->mask) continue;
    const uint64_t *bits = board->key_bits + 64 * (size_t)field->word + field->shift;
    uint64_t *values = board->words + ((size_t)cell << value_bits);
    uint64_t *planes = board->planes + ((size_t)cell << value_bits);
    uint64_t *where = board->where[cell / 64], present = 0;
    clear_cell(board, cell);
    for (uint64_t left = UINT64_MAX; left;) {
      uint64_t alike = left;
      const uint32_t value = gp_take_alike(bits, value_bits, &alike);
      values[value] = alike;
      planes[plane_of[value]] ^= alike;
      present |= 1ULL << value;
      where[plane_of[value]] |= 1ULL << cell % 64;
      left &= ~alike;
    }
    board->present[cell] = present;
  }
}

static void load_sparse(gp_sliced_board *board) {
  const gp_codec *codec = board->codec;
  for (uint32_t cell = 0; cell < board->cells; cell++) {
    if (board->present[cell] == 1) continue;
    clear_cell(board, cell);
    toggle(board, cell, 0, UINT64_MAX);
  }
  for (size_t lane = 0; lane < board->count; lane++) {
    const uint64_t *key = board->keys + lane * codec->words;
    for (size_t i = 0; i < codec->pieces; i++) {
      const gp_entry piece = gp_piece_of(codec, gp_get_field(key, &codec->fields[i]));
      if (!piece.value) break;
      board->words[piece.slot << board->value_bits] ^= 1ULL << lane;
      board->planes[piece.slot << board->value_bits] ^= 1ULL << lane;
      toggle(board, piece.slot, piece.value, 1ULL << lane);
    }
  }
}

void gp_sliced_load(gp_sliced_board *board, const uint64_t *keys, size_t count) {
  const gp_codec *codec = board->codec;
  assert(count <= GP_SLICES && !board->logged);
  memcpy(board->keys, keys, count * codec->words * sizeof *keys);
  board->count = count;
  memset(board->where, 0, board->cell_words * sizeof *board->where);
  for (size_t word = 0; word < (codec->is_sparse ? codec->variable_words : codec->words); word++) {
    transpose(board, word);
  }
  if (codec->is_sparse) {
    load_sparse(board);
    return;
  }
  switch (board->value_bits) {
  case 1: load_dense(board, 1); break;
  case 2: load_dense(board, 2); break;
  case 3: load_dense(board, 3); break;
  case 4: load_dense(board, 4); break;
  case 5: load_dense(board, 5); break;
  default: load_dense(board, board->value_bits); break;
  }
}

static GP_INLINE gp_flip *add_flip(gp_flip *flip, uint32_t index, uint64_t lanes) {
  flip->lanes = lanes;
  flip->index = index;
  return flip + (lanes != 0);
}

static GP_INLINE gp_flip *flip_variable(const gp_sliced_board *board, gp_flip *flip,
                                        const gp_key_field *field, uint64_t value, uint64_t lanes) {
  const uint32_t first = (board->cells << board->value_bits) + 64 * field->word;
  for (uint64_t bits = field->mask; bits; bits &= bits - 1, value >>= 1) {
    const uint32_t index = first + gp_lowest_bit(bits);
    flip = add_flip(flip, index, (board->words[index] ^ -(value & 1)) & lanes);
  }
  return flip;
}

static GP_INLINE gp_flip *flip_cell(const gp_sliced_board *board, gp_flip *flip, uint32_t cell,
                                    uint32_t source, uint64_t lanes) {
  const uint32_t first = cell << board->value_bits;
  const uint64_t *values = board->words + first;
  uint64_t changing = board->present[cell];
  if (source & GP_COPY) {
    const uint64_t *from = gp_sliced_cell(board, source & ~GP_COPY);
    for (changing |= board->present[source & ~GP_COPY]; changing; changing &= changing - 1) {
      const uint32_t value = gp_lowest_bit(changing);
      flip = add_flip(flip, first + value, (values[value] ^ from[value]) & lanes);
    }
    return flip;
  }
  uint64_t left = lanes & ~values[source];
  flip = add_flip(flip, first + source, left);
  for (changing &= ~(1ULL << source); left && changing; changing &= changing - 1) {
    const uint32_t value = gp_lowest_bit(changing);
    const uint64_t holding = values[value] & left;
    flip = add_flip(flip, first + value, holding);
    left ^= holding;
  }
  return flip;
}

bool gp_sliced_write(gp_sliced_board *board, const uint32_t *writes, uint64_t lanes) {
  gp_flip *first = board->log + board->logged, *end = first;
  for (size_t i = 0; i < writes[0]; i++) {
    const uint32_t slot = writes[1 + 2 * i], source = writes[2 + 2 * i];
    if (board->log + GP_SLICED_LOG - end <= 64) return false;
    end = slot < board->cells
              ? flip_cell(board, end, slot, source, lanes)
              : flip_variable(board, end, &board->codec->variables[slot - board->cells], source,
                              lanes);
  }
  for (gp_flip *flip = first; flip < end; flip++) {
    const uint32_t cell = flip->index >> board->value_bits;
    if (cell < board->cells) {
      const uint32_t value = flip->index - (cell << board->value_bits);
      flip->plane_index = toggle(board, cell, value, flip->lanes);
    } else {
      board->words[flip->index] ^= flip->lanes;
      flip->plane_index = board->cells << board->value_bits;
    }
  }
  board->logged += (size_t)(end - first);
  return true;
}

/* The cells of one word that may hold a value of a set. */
static uint64_t candidates(const gp_sliced_board *board, uint32_t word, const gp_set *set) {
  if (set->bits[0] & 1) return gp_first_cells(board->codec->top_cells, word);
  uint64_t planes = set->planes[0], cells = 0;
  if (planes & 1) planes ^= gp_first_cells(board->alphabet->planes, 0);
  for (; planes; planes &= planes - 1) cells |= board->where[word][gp_lowest_bit(planes)];
  return cells;
}

enum { FEW_PLANES = 4 };

/* A set of a few planes gets a loop of its own, for that `count`; any other gives 0. */
static GP_INLINE size_t list_cells(const gp_sliced_board *board, const gp_set *set, uint64_t lanes,
                                   gp_holding *restrict list, const size_t count) {
  const uint64_t *planes[FEW_PLANES];
  uint64_t left = set->planes[0];
  for (size_t i = 0; i < count; i++, left &= left - 1)
    planes[i] = board->planes + gp_lowest_bit(left);
  gp_holding *end = list;
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = candidates(board, word, set); cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      uint64_t holding = count ? 0 : gp_sliced_is(board, cell, set);
      GP_UNROLL
      for (size_t i = 0; i < count; i++) holding ^= planes[i][(size_t)cell << board->value_bits];
      *end = (gp_holding){holding & lanes, cell};
      end += end->lanes != 0;
    }
  }
  return (size_t)(end - list);
}

size_t gp_sliced_list(const gp_sliced_board *board, const gp_set *set, uint64_t lanes,
                      gp_holding *list) {
  switch (set->bits[0] & 1 ? 0 : gp_bit_count(set->planes[0])) {
  case 1: return list_cells(board, set, lanes, list, 1);
  case 2: return list_cells(board, set, lanes, list, 2);
  case 3: return list_cells(board, set, lanes, list, 3);
  case 4: return list_cells(board, set, lanes, list, 4);
  default: return list_cells(board, set, lanes, list, 0);
  }
}

static const gp_set PIECES = {.planes = {1}};

/* `places` says where each lane's key goes. */
static uint64_t add_pieces(const gp_sliced_board *board, uint64_t lanes, uint64_t *const *places) {
  const gp_codec *codec = board->codec;
  uint32_t counts[GP_SLICES] = {0};
  uint64_t full = 0;
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = candidates(board, word, &PIECES); cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      const uint64_t *values = gp_sliced_cell(board, cell);
      for (uint64_t set = lanes & ~values[0] ? board->present[cell] & ~1ULL : 0; set;
           set &= set - 1) {
        const uint64_t code = gp_piece_code(codec, cell, gp_lowest_bit(set));
        for (uint64_t each = values[gp_lowest_bit(set)] & lanes; each; each &= each - 1) {
          const uint32_t lane = gp_lowest_bit(each);
          if (counts[lane] == codec->pieces) {
            full |= 1ULL << lane;
            continue;
          }
          const gp_key_field *field = &codec->fields[counts[lane]++];
          places[lane][field->word] |= code << field->shift;
        }
      }
    }
  }
  return full;
}

/* A copy takes its value from the key as it was loaded, so the log must be empty. */
static GP_INLINE void write_on_keys(const gp_sliced_board *board, uint64_t lanes,
                                    const uint32_t *writes, uint64_t *keys, const size_t words) {
  const gp_key_field *fields = board->codec->fields;
  uint64_t kept[GP_FOLDED_WORDS], added[GP_FOLDED_WORDS];
  gp_key_field copies[GP_FOLDED_WRITES][2];
  size_t copy_count = 0;
  for (size_t word = 0; word < words; word++) kept[word] = UINT64_MAX, added[word] = 0;
  for (size_t i = 0; i < writes[0]; i++) {
    const gp_key_field *field = &fields[writes[1 + 2 * i]];
    const uint32_t source = writes[2 + 2 * i];
    kept[field->word] &= ~field->mask;
    if (source & GP_COPY) {
      copies[copy_count][0] = fields[source & ~GP_COPY];
      copies[copy_count++][1] = *field;
    } else {
      added[field->word] |= (uint64_t)source << field->shift;
    }
  }
  uint64_t *key = keys;
  for (uint64_t each = lanes; each; each &= each - 1, key += words) {
    const uint64_t *from = board->keys + gp_lowest_bit(each) * words;
    for (size_t word = 0; word < words; word++) key[word] = (from[word] & kept[word]) | added[word];
  }
  for (size_t i = 0; i < copy_count; i++) {
    const gp_key_field source = copies[i][0], target = copies[i][1];
    key = keys;
    for (uint64_t each = lanes; each; each &= each - 1, key += words) {
      const uint64_t value = gp_get_field(board->keys + gp_lowest_bit(each) * words, &source);
      key[target.word] |= value << target.shift;
    }
  }
}

void gp_sliced_keys_after(const gp_sliced_board *board, uint64_t lanes, const uint32_t *writes,
                          uint64_t *keys) {
  assert(gp_can_fold(board, writes));
  switch (board->codec->words) {
  case 1: write_on_keys(board, lanes, writes, keys, 1); break;
  case 2: write_on_keys(board, lanes, writes, keys, 2); break;
  case 3: write_on_keys(board, lanes, writes, keys, 3); break;
  default: write_on_keys(board, lanes, writes, keys, board->codec->words); break;
  }
}

static GP_INLINE void flip_keys(const gp_sliced_board *board, const gp_flip *flip, uint64_t lanes,
                                uint64_t *const *places) {
  const uint32_t cell = flip->index >> board->value_bits;
  size_t word = 0;
  uint64_t bits = 0;
  if (cell >= board->cells) {
    const uint32_t bit = flip->index - (board->cells << board->value_bits);
    word = bit / 64;
    bits = 1ULL << bit % 64;
  } else if (!board->codec->is_sparse) {
    const gp_key_field *field = &board->codec->fields[cell];
    word = field->word;
    bits = (uint64_t)(flip->index - (cell << board->value_bits)) << field->shift & field->mask;
  }
  for (uint64_t each = bits ? flip->lanes & lanes : 0; each; each &= each - 1) {
    places[gp_lowest_bit(each)][word] ^= bits;
  }
}

uint64_t gp_sliced_keys(const gp_sliced_board *board, uint64_t lanes, uint64_t *keys) {
  const gp_codec *codec = board->codec;
  uint64_t *places[GP_SLICES];
  for (uint64_t each = lanes; each; each &= each - 1, keys += codec->words) {
    const uint64_t *from = board->keys + gp_lowest_bit(each) * codec->words;
    places[gp_lowest_bit(each)] = keys;
    for (size_t word = 0; word < codec->words; word++) {
      const bool is_kept = !codec->is_sparse || word + 1 < codec->variable_words;
      keys[word] = from[word] & (word + 1 == codec->variable_words ? codec->last_variable_bits : 0);
      if (is_kept) keys[word] = from[word];
    }
  }
  const size_t logged = codec->is_sparse && !codec->variable_words ? 0 : board->logged;
  for (size_t i = 0; i < logged; i++) flip_keys(board, &board->log[i], lanes, places);
  return codec->is_sparse ? add_pieces(board, lanes, places) : 0;
}

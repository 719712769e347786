#include "grid/sliced_board.h"

#include <assert.h>

/* A block is a whole number of these words, which the compiler can take at once. */
enum { STRIDE = 4 };

/* Of the log. A value has fewer than 16 bits, and a variable no more than 64. */
enum { LONGEST_ENTRY = 1 + GP_SLICED_PLANES + 16 };

static void make_patterns(const gp_sliced_board *board) {
  for (uint32_t value = 1; value < board->alphabet->values; value++) {
    uint64_t *block = board->patterns + value * board->block_words;
    block[0] = UINT64_MAX;
    block[board->alphabet->plane_of[value]] = UINT64_MAX;
    for (uint32_t bit = 0; bit < board->value_bits; bit++) {
      block[board->planes + bit] = -(uint64_t)(value >> bit & 1);
    }
  }
}

bool gp_sliced_init(gp_sliced_board *board, const gp_codec *codec, const gp_alphabet *alphabet,
                    gp_memory *memory) {
  board->codec = codec;
  board->alphabet = alphabet;
  board->cells = codec->cells;
  board->cell_words = (codec->cells + 63) / 64;
  board->planes = alphabet->planes > 2 ? alphabet->planes : 2;
  board->value_bits = codec->value_bits;
  const size_t filled = board->planes + board->value_bits;
  board->block_words = (filled + STRIDE - 1) / STRIDE * STRIDE;
  board->count = board->logged = 0;
  memset(board->where, 0, sizeof board->where);
  const size_t of_cells = codec->cells * board->block_words;
  board->words = gp_alloc_zeroed(memory, of_cells + 64 * codec->words, sizeof *board->words);
  board->patterns =
      gp_alloc_zeroed(memory, board->block_words << codec->value_bits, sizeof *board->patterns);
  board->keys = gp_alloc(memory, GP_SLICES * codec->words, sizeof *board->keys);
  if (!board->words || !board->patterns || !board->keys) return false;
  board->key_bits = board->words + of_cells;
  make_patterns(board);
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

static GP_INLINE void flip_block(uint64_t *restrict block, const uint64_t *restrict flips,
                                 uint64_t lanes, size_t words) {
  for (size_t first = 0; first < words; first += STRIDE) {
    for (size_t at = 0; at < STRIDE; at++) block[first + at] ^= flips[first + at] & lanes;
  }
}

static GP_INLINE void mark_cell(gp_sliced_board *board, uint32_t cell, uint32_t value) {
  uint64_t *where = board->where[cell / 64];
  where[0] |= (uint64_t)(value != 0) << cell % 64;
  where[board->alphabet->plane_of[value]] |= (uint64_t)(value != 0) << cell % 64;
}

static void clear_cells(gp_sliced_board *board) {
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = board->where[word][0]; cells; cells &= cells - 1) {
      uint64_t *block = gp_sliced_cell(board, 64 * word + gp_lowest_bit(cells));
      memset(block, 0, board->block_words * sizeof *block);
    }
    memset(board->where[word], 0, board->planes * sizeof **board->where);
  }
}

/* Few values are in any one cell: each is read from one lane, and then found in the others. */
static GP_INLINE void load_dense(gp_sliced_board *board, const uint32_t value_bits) {
  const uint16_t *plane_of = board->alphabet->plane_of;
  for (uint32_t cell = 0; cell < board->cells; cell++) {
    const gp_key_field *field = &board->codec->fields[cell];
    if (!field->mask) continue;
    const uint64_t *bits = gp_sliced_field(board, field);
    uint64_t *block = gp_sliced_cell(board, cell), *where = board->where[cell / 64], occupied = 0;
    for (uint32_t bit = 0; bit < value_bits; bit++) {
      block[board->planes + bit] = bits[bit];
      occupied |= bits[bit];
    }
    block[0] = occupied;
    where[0] |= (uint64_t)(occupied != 0) << cell % 64;
    for (uint64_t left = occupied; left;) {
      uint64_t alike = left;
      const uint32_t plane = plane_of[gp_take_alike(bits, value_bits, &alike)];
      block[plane] |= alike;
      where[plane] |= 1ULL << cell % 64;
      left &= ~alike;
    }
  }
}

static void load_sparse(gp_sliced_board *board) {
  const gp_codec *codec = board->codec;
  const size_t size = board->block_words;
  for (size_t lane = 0; lane < board->count; lane++) {
    const uint64_t *key = board->keys + lane * codec->words;
    for (size_t i = 0; i < codec->pieces; i++) {
      const gp_entry piece = gp_piece_of(codec, gp_get_field(key, &codec->fields[i]));
      if (!piece.value) break;
      flip_block(gp_sliced_cell(board, piece.slot), board->patterns + piece.value * size,
                 1ULL << lane, size);
      mark_cell(board, piece.slot, piece.value);
    }
  }
}

void gp_sliced_load(gp_sliced_board *board, const uint64_t *keys, size_t count) {
  const gp_codec *codec = board->codec;
  assert(count <= GP_SLICES && !board->logged);
  memcpy(board->keys, keys, count * codec->words * sizeof *keys);
  board->count = count;
  clear_cells(board);
  for (size_t word = 0; word < (codec->is_sparse ? codec->variable_words : codec->words); word++) {
    transpose(board, word);
  }
  switch (codec->is_sparse ? 0 : board->value_bits) {
  case 0: load_sparse(board); break;
  case 1: load_dense(board, 1); break;
  case 2: load_dense(board, 2); break;
  case 3: load_dense(board, 3); break;
  case 4: load_dense(board, 4); break;
  case 5: load_dense(board, 5); break;
  default: load_dense(board, board->value_bits); break;
  }
  for (uint32_t word = 0; word < board->cell_words; word++) {
    memcpy(board->where_loaded[word], board->where[word], board->planes * sizeof **board->where);
  }
}

static GP_INLINE const gp_key_field *field_of(const gp_sliced_board *board, uint64_t slot) {
  return &board->codec->variables[slot - board->cells];
}

/* Each of these two logs a write that is not yet made, and returns the log's new end. */
static uint64_t *log_variable(const gp_sliced_board *board, uint64_t *entry, uint32_t slot,
                              uint64_t value, uint64_t lanes) {
  const gp_key_field *field = field_of(board, slot);
  const uint64_t *bits = gp_sliced_field(board, field);
  const uint32_t count = gp_bit_count(field->mask);
  entry[0] = slot;
  for (uint32_t bit = 0; bit < count; bit++) {
    entry[1 + bit] = (bits[bit] ^ -(value >> bit & 1)) & lanes;
  }
  return entry + 1 + count;
}

static GP_INLINE uint64_t *log_cell(gp_sliced_board *board, uint64_t *restrict entry, uint32_t cell,
                                    uint32_t source, uint64_t lanes) {
  const size_t size = board->block_words;
  const uint64_t *restrict block = gp_sliced_cell(board, cell);
  const uint64_t *restrict from =
      source & GP_COPY ? gp_sliced_cell(board, source & ~GP_COPY) : board->patterns + source * size;
  if (!((block[0] | from[0]) & lanes)) return entry;
  entry[0] = cell;
  for (size_t first = 0; first < size; first += STRIDE) {
    for (size_t at = 0; at < STRIDE; at++) {
      entry[1 + first + at] = (block[first + at] ^ from[first + at]) & lanes;
    }
  }
  if (source & GP_COPY) {
    uint64_t *where = board->where[cell / 64];
    for (size_t plane = 0; plane < board->planes; plane++) {
      where[plane] |= (uint64_t)((from[plane] & lanes) != 0) << cell % 64;
    }
  } else {
    mark_cell(board, cell, source);
  }
  return entry + 1 + size;
}

/* Makes the logged writes from `mark` on, or undoes them. */
static GP_INLINE void flip_logged(gp_sliced_board *board, size_t mark) {
  const size_t size = board->block_words;
  const uint64_t *end = board->log + board->logged;
  for (const uint64_t *entry = board->log + mark; entry < end;) {
    const uint64_t slot = *entry++;
    if (slot < board->cells) {
      flip_block(gp_sliced_cell(board, (uint32_t)slot), entry, UINT64_MAX, size);
      entry += size;
      continue;
    }
    uint64_t *bits = gp_sliced_field(board, field_of(board, slot));
    for (uint64_t left = field_of(board, slot)->mask; left; left &= left - 1) *bits++ ^= *entry++;
  }
}

bool gp_sliced_write(gp_sliced_board *board, const uint32_t *writes, uint64_t lanes) {
  const size_t mark = board->logged;
  uint64_t *end = board->log + mark;
  for (size_t i = 0; i < writes[0]; i++) {
    const uint32_t slot = writes[1 + 2 * i], source = writes[2 + 2 * i];
    if (board->log + GP_SLICED_LOG - end < LONGEST_ENTRY) return false;
    end = slot < board->cells ? log_cell(board, end, slot, source, lanes)
                              : log_variable(board, end, slot, source, lanes);
  }
  board->logged = (size_t)(end - board->log);
  flip_logged(board, mark);
  return true;
}

void gp_sliced_undo(gp_sliced_board *board, size_t mark) {
  flip_logged(board, mark);
  board->logged = mark;
  for (uint32_t word = 0; !mark && word < board->cell_words; word++) {
    memcpy(board->where[word], board->where_loaded[word], board->planes * sizeof **board->where);
  }
}

/* The cells of one word that may hold a value of a set. */
static uint64_t candidates(const gp_sliced_board *board, uint32_t word, const gp_set *set) {
  if (set->bits[0] & 1) return gp_first_cells(board->codec->top_cells, word);
  uint64_t planes = set->planes[0], cells = 0;
  if (planes & 1) planes ^= gp_first_cells(board->planes, 0);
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
    planes[i] = board->words + gp_lowest_bit(left);
  gp_holding *end = list;
  const size_t size = board->block_words;
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = candidates(board, word, set); cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      uint64_t holding = count ? 0 : gp_sliced_is(board, cell, set);
      GP_UNROLL
      for (size_t i = 0; i < count; i++) holding ^= planes[i][cell * size];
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

/* The number that some bits spell in one lane. It is quicker than `gp_take_alike`. */
static GP_INLINE uint32_t number_in(const uint64_t *bits, uint32_t count, uint32_t lane) {
  uint64_t number = 0;
  GP_UNROLL
  for (uint32_t bit = count; bit--;) number = 2 * number + (bits[bit] >> lane & 1);
  return (uint32_t)number;
}

/* `places` says where each lane's key goes. */
static GP_INLINE uint64_t add_pieces(const gp_sliced_board *board, uint64_t lanes,
                                     uint64_t *const *places, const uint32_t value_bits) {
  const gp_codec *codec = board->codec;
  const gp_key_field *fields = codec->fields;
  const size_t pieces = codec->pieces;
  uint32_t counts[GP_SLICES] = {0};
  uint64_t full = 0;
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = board->where[word][0]; cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      const uint64_t *bits = gp_sliced_value(board, cell);
      for (uint64_t each = gp_sliced_cell(board, cell)[0] & lanes; each; each &= each - 1) {
        const uint32_t lane = gp_lowest_bit(each);
        if (counts[lane] == pieces) {
          full |= 1ULL << lane;
          continue;
        }
        const uint64_t code = gp_piece_code(codec, cell, number_in(bits, value_bits, lane));
        const gp_key_field *field = &fields[counts[lane]++];
        places[lane][field->word] |= code << field->shift;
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

/* Makes the logged writes on the keys, as far as those have a field for the slot. */
static void flip_keys(const gp_sliced_board *board, uint64_t lanes, uint64_t *const *places) {
  for (const uint64_t *entry = board->log; entry < board->log + board->logged;) {
    const uint64_t slot = *entry++;
    const bool is_cell = slot < board->cells;
    const uint64_t *flips = is_cell ? entry + board->planes : entry;
    const uint32_t count = is_cell ? board->value_bits : gp_bit_count(field_of(board, slot)->mask);
    entry += is_cell ? board->block_words : count;
    if (is_cell && board->codec->is_sparse) continue;
    const gp_key_field field = is_cell ? board->codec->fields[slot] : *field_of(board, slot);
    for (uint32_t bit = 0; bit < count; bit++) {
      const uint64_t flip = 1ULL << (field.shift + bit) & field.mask;
      for (uint64_t each = flips[bit] & lanes; each; each &= each - 1) {
        places[gp_lowest_bit(each)][field.word] ^= flip;
      }
    }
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
  if (!codec->is_sparse || codec->variable_words) flip_keys(board, lanes, places);
  if (!codec->is_sparse) return 0;
  switch (board->value_bits) {
  case 3: return add_pieces(board, lanes, places, 3);
  case 4: return add_pieces(board, lanes, places, 4);
  case 5: return add_pieces(board, lanes, places, 5);
  default: return add_pieces(board, lanes, places, board->value_bits);
  }
}

#include "grid/keys.h"

enum {
  SMALL_WORDS = 3, /* a dense key is quicker to make, so one this small is always chosen */
  SPARE_BITS = 8,  /* for a variable to grow into, where the words have room */
};

/* The bits that the numbers below `count` need. */
static uint32_t bits_for(size_t count) {
  uint32_t bits = 1;
  while (count > (size_t)1 << bits) bits++;
  return bits;
}

static gp_key_field add_field(size_t *used, uint32_t bits) {
  if (*used % 64 + bits > 64) *used += 64 - *used % 64;
  const gp_key_field field = {((1ULL << bits) - 1) << *used % 64, (uint32_t)(*used / 64),
                              (uint32_t)(*used % 64)};
  *used += bits;
  return field;
}

/* Lays out the variables, and returns the bits that they take. */
static size_t add_variables(gp_codec *codec, const gp_alphabet *alphabet, uint32_t spare) {
  size_t used = 0;
  for (size_t i = 0; i < codec->changing_count; i++) {
    const size_t index = codec->changing[i], start = codec->start[index];
    const size_t range = start < alphabet->ranges[index] ? alphabet->ranges[index] : start + 1;
    const gp_key_field field = add_field(&used, bits_for(range) + spare);
    if (codec->variables) codec->variables[index] = field;
  }
  return used;
}

static uint32_t piece_bits(const gp_codec *codec, bool is_sparse) {
  return codec->value_bits + (is_sparse ? bits_for(codec->cells) : 0);
}

static size_t words_for(size_t used, size_t fields, uint32_t bits) {
  const size_t in_last_word = used % 64 ? (64 - used % 64) / bits : 0, each = 64 / bits;
  const size_t rest = fields > in_last_word ? fields - in_last_word : 0;
  return (used + 63) / 64 + (rest + each - 1) / each;
}

static void choose_form(gp_codec *codec, const gp_alphabet *alphabet, size_t pieces, size_t words) {
  const size_t used = add_variables(codec, alphabet, 0);
  const size_t dense = words_for(used, codec->used_cells, piece_bits(codec, false));
  size_t sparse = words_for(used, pieces, piece_bits(codec, true));
  if (sparse < words) sparse = words;
  codec->is_sparse = dense > SMALL_WORDS && dense > sparse + 1;
  codec->words = codec->is_sparse ? sparse : dense;
  if (codec->words < words) codec->words = words;
  if (!codec->words) codec->words = 1; /* a board of walls alone has a position too */
  codec->pieces = codec->is_sparse ? pieces : codec->cells;
}

static void map_bits(const gp_codec *codec) {
  for (uint32_t slot = 0; slot < codec->cells + GP_MAX_VARIABLES; slot++) {
    const gp_key_field *field = &codec->fields[slot];
    for (uint64_t bits = field->mask; bits; bits &= bits - 1) {
      codec->slot_of_bit[64 * field->word + gp_lowest_bit(bits)] = slot;
    }
  }
}

bool gp_codec_init(gp_codec *codec, const gp_alphabet *alphabet, const uint32_t *start,
                   size_t pieces, size_t words, gp_memory *memory) {
  *codec = (gp_codec){.cells = alphabet->cells, .value_bits = bits_for(alphabet->values)};
  codec->top_cells = alphabet->top_cells;
  codec->used_cells = alphabet->used_cells;
  memcpy(codec->start, start, sizeof codec->start);
  for (size_t index = 0; index < GP_MAX_VARIABLES; index++) {
    if (alphabet->ranges[index]) codec->changing[codec->changing_count++] = (uint8_t)index;
  }
  choose_form(codec, alphabet, pieces, words);
  const uint32_t bits = piece_bits(codec, codec->is_sparse);
  uint32_t spare = SPARE_BITS;
  const size_t filled = codec->is_sparse ? codec->pieces : codec->used_cells;
  while (words_for(add_variables(codec, alphabet, spare), filled, bits) > codec->words) spare--;
  size_t used = add_variables(codec, alphabet, spare);
  codec->variable_words = (used + 63) / 64;
  codec->last_variable_bits = UINT64_MAX >> (64 - used % 64) % 64;
  while (codec->is_sparse && words_for(used, codec->pieces + 1, bits) <= codec->words) {
    codec->pieces++;
  }
  codec->fields = gp_alloc_zeroed(memory, codec->pieces + GP_MAX_VARIABLES, sizeof *codec->fields);
  if (!codec->fields) return false;
  codec->variables = codec->fields + codec->pieces;
  add_variables(codec, alphabet, spare);
  for (size_t i = 0; i < codec->pieces; i++) {
    if (codec->is_sparse || alphabet->is_used[i]) codec->fields[i] = add_field(&used, bits);
  }
  if (codec->is_sparse) return true;
  codec->slot_of_bit = gp_alloc(memory, 64 * codec->words, sizeof *codec->slot_of_bit);
  if (codec->slot_of_bit) map_bits(codec);
  return codec->slot_of_bit != NULL;
}

void gp_codec_free(gp_codec *codec, gp_memory *memory) {
  gp_free(memory, codec->fields);
  gp_free(memory, codec->slot_of_bit);
  *codec = (gp_codec){0};
}

static bool field_holds(const gp_key_field *field, uint64_t value) {
  return field->mask && value <= field->mask >> field->shift;
}

bool gp_codec_fits(const gp_codec *codec, const gp_alphabet *alphabet) {
  for (size_t index = 0; index < GP_MAX_VARIABLES; index++) {
    const uint32_t range = alphabet->ranges[index];
    if (range && !field_holds(&codec->variables[index], range - 1)) return false;
  }
  if (!codec->is_sparse && codec->used_cells < alphabet->used_cells) return false;
  return alphabet->values <= 1U << codec->value_bits;
}

bool gp_encode(const gp_codec *codec, gp_entries position, uint64_t *key) {
  uint32_t variables[GP_MAX_VARIABLES] = {0};
  memset(key, 0, codec->words * sizeof *key);
  for (size_t i = 0; i < position.count; i++) {
    const gp_entry entry = gp_entry_at(position, i);
    if (entry.slot >= codec->cells) {
      variables[entry.slot - codec->cells] = entry.value;
      continue;
    }
    if (entry.value >> codec->value_bits || i >= codec->pieces) return false;
    if (codec->is_sparse) {
      gp_put_field(key, &codec->fields[i], gp_piece_code(codec, entry.slot, entry.value));
    } else if (codec->fields[entry.slot].mask) {
      gp_put_field(key, &codec->fields[entry.slot], entry.value);
    } else {
      return false;
    }
  }
  for (size_t index = 0; index < GP_MAX_VARIABLES; index++) {
    const gp_key_field *field = &codec->variables[index];
    if (field_holds(field, variables[index])) {
      gp_put_field(key, field, variables[index]);
    } else if (variables[index] != codec->start[index]) {
      return false;
    }
  }
  return true;
}

size_t gp_decode(const gp_codec *codec, const uint64_t *key, gp_entry *entries) {
  size_t count = 0;
  for (uint32_t i = 0; i < codec->pieces; i++) {
    entries[count] = gp_entry_in(codec, key, i);
    count += entries[count].value != 0;
  }
  for (uint32_t index = 0; index < GP_MAX_VARIABLES; index++) {
    const gp_key_field *field = &codec->variables[index];
    const uint32_t value = field->mask ? (uint32_t)gp_get_field(key, field) : codec->start[index];
    entries[count] = (gp_entry){codec->cells + index, value};
    count += value != 0;
  }
  return count;
}

static void show_sparse(const gp_codec *codec, gp_grid *grid, const uint64_t *shown,
                        const uint64_t *key) {
  for (size_t i = 0; i < codec->pieces; i++) {
    const uint64_t code = gp_get_field(shown, &codec->fields[i]);
    if (!code) break;
    if (code == gp_get_field(key, &codec->fields[i])) continue;
    gp_grid_put(grid, gp_piece_of(codec, code).slot, 0);
  }
  for (size_t i = 0; i < codec->pieces; i++) {
    const gp_entry piece = gp_piece_of(codec, gp_get_field(key, &codec->fields[i]));
    if (!piece.value) break;
    if (grid->values[piece.slot] != piece.value) gp_grid_put(grid, piece.slot, piece.value);
  }
  for (size_t i = 0; i < codec->changing_count; i++) {
    const uint32_t slot = codec->cells + codec->changing[i];
    const uint32_t value = (uint32_t)gp_get_field(key, &codec->variables[codec->changing[i]]);
    if (grid->values[slot] != value) gp_grid_put(grid, slot, value);
  }
}

/* Positions that are stored side by side are much alike, so only the differences are put. */
void gp_show_key(const gp_codec *codec, gp_grid *grid, const uint64_t *shown, const uint64_t *key) {
  if (codec->is_sparse) {
    show_sparse(codec, grid, shown, key);
    return;
  }
  for (size_t word = 0; word < codec->words; word++) {
    for (uint64_t changes = shown[word] ^ key[word]; changes;) {
      const uint32_t slot = codec->slot_of_bit[64 * word + gp_lowest_bit(changes)];
      const gp_key_field *field = &codec->fields[slot];
      gp_grid_put(grid, slot, (uint32_t)((key[word] & field->mask) >> field->shift));
      changes &= ~field->mask;
    }
  }
}

gp_walk_status gp_sparse_key(const gp_codec *codec, gp_grid *grid, const uint32_t *writes,
                             uint64_t *key) {
  if (!gp_make_writes(grid, writes)) return GP_WALK_CRAMPED;
  for (size_t word = 0; word < codec->words; word++) key[word] = 0;
  const gp_key_field *field = codec->fields;
  for (uint32_t word = 0; (word = gp_grid_occupied_word(grid, word)) < grid->words; word++) {
    for (uint64_t cells = gp_grid_occupied(grid, word); cells; cells &= cells - 1, field++) {
      if (field == codec->variables) return GP_WALK_KEY_FULL;
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      key[field->word] |= gp_piece_code(codec, cell, grid->values[cell]) << field->shift;
    }
  }
  for (size_t i = 0; i < codec->changing_count; i++) {
    const size_t index = codec->changing[i];
    gp_put_field(key, &codec->variables[index], grid->values[codec->cells + index]);
  }
  return GP_WALK_DONE;
}

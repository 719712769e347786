/* How one search packs positions into keys of whole words.
 *
 * A key has a field for each variable that some move changes. A dense key then has a field for each
 * used cell. A sparse one has a field for each piece instead, with its cell above its value, in
 * rising order and followed by zeros; so its size does not follow the board's area. No field lies
 * across two words. A codec fits the alphabet as it was, and the search repacks its keys when that
 * grows.
 */
#ifndef GP_KEYS_H
#define GP_KEYS_H

#include "grid/walk.h"

typedef struct gp_key_field {
  uint64_t mask; /* 0 for a variable that stays as it started, and for a cell that is not used */
  uint32_t word, shift;
} gp_key_field;

typedef struct gp_codec {
  uint32_t cells, top_cells, used_cells, value_bits;
  size_t words;
  bool is_sparse;
  size_t pieces;                    /* the fields for cells or for pieces */
  gp_key_field *fields, *variables; /* the second follow the first */
  uint32_t *slot_of_bit;            /* where dense */
  uint32_t start[GP_MAX_VARIABLES];
  uint8_t changing[GP_MAX_VARIABLES];
  size_t changing_count;
  size_t variable_words;       /* the variables come first */
  uint64_t last_variable_bits; /* their part of the last of those words */
} gp_codec;

/* Plans keys of at least `words` words, for positions of up to `pieces` pieces that begin with
 * these values of the variables. */
bool gp_codec_init(gp_codec *codec, const gp_alphabet *alphabet, const uint32_t *start,
                   size_t pieces, size_t words, gp_memory *memory);
void gp_codec_free(gp_codec *codec, gp_memory *memory);

bool gp_codec_fits(const gp_codec *codec, const gp_alphabet *alphabet);

/* False if the position has no key. */
bool gp_encode(const gp_codec *codec, gp_entries position, uint64_t *key);

/* Needs room for `pieces` entries and the variables. Returns their number. */
size_t gp_decode(const gp_codec *codec, const uint64_t *key, gp_entry *entries);

/* Changes a board that shows the key `shown` to show `key`. All zeros show no cell and no changing
 * variable. */
void gp_show_key(const gp_codec *codec, gp_grid *grid, const uint64_t *shown, const uint64_t *key);

/* Makes the writes, and packs the board. */
gp_walk_status gp_sparse_key(const gp_codec *codec, gp_grid *grid, const uint32_t *writes,
                             uint64_t *key);

static GP_INLINE uint64_t gp_get_field(const uint64_t *key, const gp_key_field *field) {
  return (key[field->word] & field->mask) >> field->shift;
}

static GP_INLINE uint64_t gp_piece_code(const gp_codec *codec, uint32_t cell, uint32_t value) {
  return (uint64_t)cell << codec->value_bits | value;
}

static GP_INLINE gp_entry gp_piece_of(const gp_codec *codec, uint64_t code) {
  return (gp_entry){(uint32_t)(code >> codec->value_bits),
                    (uint32_t)code & ((1U << codec->value_bits) - 1)};
}

/* What one of the `pieces` fields says; its value may be 0. */
static GP_INLINE gp_entry gp_entry_in(const gp_codec *codec, const uint64_t *key, uint32_t field) {
  const uint64_t code = gp_get_field(key, &codec->fields[field]);
  return codec->is_sparse ? gp_piece_of(codec, code) : (gp_entry){field, (uint32_t)code};
}

static GP_INLINE void gp_put_field(uint64_t *key, const gp_key_field *field, uint64_t value) {
  key[field->word] = (key[field->word] & ~field->mask) | value << field->shift;
}

/* The key of a board that showed `from` before its log began, once `writes` are made too. */
static GP_INLINE gp_walk_status gp_next_key(const gp_codec *codec, gp_grid *grid,
                                            const uint64_t *from, const uint32_t *writes,
                                            uint64_t *restrict key) {
  if (codec->is_sparse) return gp_sparse_key(codec, grid, writes, key);
  for (size_t word = 0; word < codec->words; word++) key[word] = from[word];
  for (size_t i = 0; i < grid->logged; i++) {
    gp_put_field(key, &codec->fields[grid->log[i].slot], grid->log[i].after);
  }
  for (size_t i = 0; i < writes[0]; i++) {
    gp_put_field(key, &codec->fields[writes[1 + 2 * i]], gp_source_value(grid, writes[2 + 2 * i]));
  }
  return GP_WALK_DONE;
}

#endif

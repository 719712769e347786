/* Puts interchangeable kinds in one order, so that positions which differ only in that are one. */
#include "grid/space.h"

void gp_grid_order_kinds(gp_grid_space *space, gp_entries start) {
  bool is_present[GP_MAX_INTERCHANGEABLE + 1] = {false};
  for (size_t index = 0; index < start.count; index++) {
    const gp_entry entry = gp_entry_at(start, index);
    if (entry.slot < space->alphabet->cells)
      is_present[space->alphabet->members[entry.value]] = true;
  }
  size_t count = 0;
  for (int wanted = 1; wanted >= 0; wanted--) {
    for (size_t member = 1; member <= GP_MAX_INTERCHANGEABLE; member++) {
      if (is_present[member] != wanted) continue;
      space->order[count++] = (uint8_t)member;
      space->ranks[member] = (uint8_t)count;
    }
  }
}

/* Most moves leave the kinds in order, which is quicker to see than to swap them. */
static GP_INLINE bool is_in_order(const gp_grid_space *space, const uint64_t *key) {
  const gp_codec *codec = &space->codec;
  uint32_t seen = 0, skips = 0;
  for (const gp_key_field *field = codec->fields; field < codec->variables; field++) {
    const uint32_t value = gp_piece_of(codec, gp_get_field(key, field)).value;
    const uint32_t rank = space->ranks[space->alphabet->members[value]];
    skips |= rank > seen + 1;
    seen = rank > seen ? rank : seen;
  }
  return !skips;
}

static void put_in_order(const gp_grid_space *space, uint64_t *key) {
  const gp_codec *codec = &space->codec;
  const uint32_t end = (uint32_t)gp_smaller(space->alphabet->values, 1U << codec->value_bits);
  uint8_t swapped[GP_MAX_INTERCHANGEABLE + 1] = {0};
  size_t seen = 0;
  for (const gp_key_field *field = codec->fields; field < codec->variables; field++) {
    const uint32_t value = gp_piece_of(codec, gp_get_field(key, field)).value;
    const uint8_t member = space->alphabet->members[value];
    if (!member) continue;
    if (!swapped[member]) swapped[member] = space->order[seen++];
    const uint32_t other = value - member + swapped[member];
    if (other - 1 < end - 1) key[field->word] ^= (uint64_t)(value ^ other) << field->shift;
  }
}

void gp_grid_swap_kinds(const gp_grid_space *space, uint64_t *keys, size_t count) {
  for (size_t index = 0; space->swaps && index < count; index++) {
    uint64_t *key = keys + index * space->codec.words;
    if (!is_in_order(space, key)) put_in_order(space, key);
  }
}

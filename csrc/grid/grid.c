#include "grid/grid.h"

enum { LEAST_VALUE_BITS = 5 };

bool gp_grid_fit(gp_grid *grid, const gp_alphabet *alphabet, gp_memory *memory) {
  if (gp_grid_fits(grid)) return true;
  grid->alphabet = alphabet;
  grid->cells = alphabet->cells;
  grid->words = (alphabet->cells + 63) / 64;
  if (!grid->values) {
    grid->values = gp_alloc_zeroed(memory, gp_slot_count(alphabet), sizeof *grid->values);
  }
  if (!grid->summary) {
    grid->summary = gp_alloc_zeroed(memory, grid->words / 64 + 1, sizeof *grid->summary);
  }
  uint32_t bits = LEAST_VALUE_BITS;
  while (alphabet->values > 1U << bits) bits++;
  if (!grid->values || !grid->summary) return false;
  uint64_t *planes = gp_alloc_zeroed(memory, (size_t)grid->words << bits, sizeof *planes);
  if (!planes) return false;
  for (size_t word = 0; grid->planes && word < grid->words; word++) {
    memcpy(planes + (word << bits), grid->planes + (word << grid->value_bits),
           sizeof *planes << grid->value_bits);
  }
  gp_free(memory, grid->planes);
  grid->planes = planes;
  grid->value_bits = bits;
  return true;
}

uint32_t gp_grid_occupied_word(gp_grid *grid, uint32_t word) {
  while (word < grid->words) {
    const uint64_t ahead = grid->summary[word / 64] >> word % 64;
    if (!ahead) {
      word = (word / 64 + 1) * 64;
      continue;
    }
    word += gp_lowest_bit(ahead);
    if (gp_grid_occupied(grid, word)) return word;
    grid->summary[word / 64] &= ~(1ULL << word % 64);
  }
  return grid->words;
}

void gp_grid_load(gp_grid *grid, gp_entries entries) {
  for (uint32_t word = 0; (word = gp_grid_occupied_word(grid, word)) < grid->words;) {
    while (gp_grid_occupied(grid, word)) {
      gp_grid_put(grid, 64 * word + gp_lowest_bit(gp_grid_occupied(grid, word)), 0);
    }
  }
  memset(grid->values + grid->cells, 0, GP_MAX_VARIABLES * sizeof *grid->values);
  for (size_t index = 0; index < entries.count; index++) {
    const gp_entry entry = gp_entry_at(entries, index);
    gp_grid_put(grid, entry.slot, entry.value);
  }
  grid->logged = 0;
}

size_t gp_grid_list(gp_grid *grid, gp_entry *entries) {
  size_t count = 0;
  for (uint32_t word = 0; (word = gp_grid_occupied_word(grid, word)) < grid->words; word++) {
    for (uint64_t cells = gp_grid_occupied(grid, word); cells; cells &= cells - 1, count++) {
      const uint32_t slot = 64 * word + gp_lowest_bit(cells);
      if (entries) entries[count] = (gp_entry){slot, grid->values[slot]};
    }
  }
  for (uint32_t slot = grid->cells; slot < grid->cells + GP_MAX_VARIABLES; slot++) {
    if (entries && grid->values[slot]) entries[count] = (gp_entry){slot, grid->values[slot]};
    count += grid->values[slot] != 0;
  }
  return count;
}

uint32_t gp_grid_count(gp_grid *grid, const gp_set *set, uint32_t most) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < grid->words && count < most;) {
    count += gp_bit_count(gp_grid_matches(grid, set, word));
    word = gp_grid_next_word(grid, set, word + 1);
  }
  return count < most ? count : most;
}

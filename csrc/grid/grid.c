#include "grid/grid.h"

enum { LEAST_VALUE_BITS = 5 };

static bool widen_planes(gp_grid *grid, gp_memory *memory) {
  uint32_t bits = LEAST_VALUE_BITS;
  while (grid->alphabet->values > 1U << bits) bits++;
  if (grid->planes && bits <= grid->value_bits) return true;
  uint64_t *planes = gp_alloc_zeroed(memory, (size_t)grid->words << bits, sizeof *planes);
  if (!planes) return false;
  for (size_t word = 0; grid->planes && word < grid->words; word++) {
    planes[word << bits] = grid->planes[word << grid->value_bits];
  }
  gp_free(memory, grid->planes);
  grid->planes = planes;
  grid->value_bits = bits;
  return true;
}

static void mark_planes(gp_grid *grid) {
  for (uint32_t word = 0; (word = gp_grid_occupied_word(grid, word)) < grid->words; word++) {
    uint64_t *planes = grid->planes + ((size_t)word << grid->value_bits);
    memset(planes + 1, 0, (sizeof *planes << grid->value_bits) - sizeof *planes);
    for (uint64_t cells = planes[0]; cells; cells &= cells - 1) {
      const uint32_t bit = gp_lowest_bit(cells);
      planes[grid->alphabet->plane_of[grid->values[64 * word + bit]]] |= 1ULL << bit;
    }
  }
  grid->assignment = grid->alphabet->assignment;
}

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
  if (!grid->values || !grid->summary || !widen_planes(grid, memory)) return false;
  mark_planes(grid);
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

/* Empties a slot unless the entries from `index` on have it. Returns where to go on among those. */
static size_t keep_if_listed(gp_grid *grid, uint32_t slot, gp_entries entries, size_t index) {
  while (index < entries.count && gp_entry_at(entries, index).slot < slot) index++;
  if (index == entries.count || gp_entry_at(entries, index).slot > slot) gp_grid_put(grid, slot, 0);
  return index;
}

/* The position is often much like the last, so only the differences are put. */
void gp_grid_load(gp_grid *grid, gp_entries entries) {
  size_t next = 0;
  for (uint32_t word = 0; (word = gp_grid_occupied_word(grid, word)) < grid->words; word++) {
    for (uint64_t cells = gp_grid_occupied(grid, word); cells; cells &= cells - 1) {
      next = keep_if_listed(grid, 64 * word + gp_lowest_bit(cells), entries, next);
    }
  }
  for (uint32_t slot = grid->cells; slot < grid->cells + GP_MAX_VARIABLES; slot++) {
    if (grid->values[slot]) next = keep_if_listed(grid, slot, entries, next);
  }
  for (size_t index = 0; index < entries.count; index++) {
    const gp_entry entry = gp_entry_at(entries, index);
    if (grid->values[entry.slot] != entry.value) gp_grid_put(grid, entry.slot, entry.value);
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

uint32_t gp_grid_count(gp_grid *grid, const gp_set *set) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < grid->words;) {
    count += gp_bit_count(gp_grid_matches(grid, set, word));
    word = gp_grid_next_word(grid, set, word + 1);
  }
  return count;
}

/* The board that one thread plays on: a value in each slot, and a log by which writes are undone.
 *
 * Each value is also marked in a bit plane, so that finding pieces takes no look at the other
 * cells. The plane of value 0 is inverted, and marks the cells that hold something. `summary` has a
 * bit for every word of the planes that is not empty, and may have more. */
#ifndef GP_GRID_H
#define GP_GRID_H

#include "base/hints.h"
#include "base/sizes.h"
#include "grid/alphabet.h"

#define GP_NO_SLOT UINT32_MAX

typedef struct gp_change {
  uint32_t slot, before, after;
} gp_change;

typedef struct gp_grid {
  const gp_alphabet *alphabet;
  uint32_t cells, words, value_bits;
  uint32_t *values;
  uint64_t *planes; /* by word of cells, then plane */
  size_t assignment;
  uint64_t *summary;
  gp_change *log;
  size_t logged, log_capacity;
  uint64_t written; /* the slots that may have changed since the last walk began */
} gp_grid;

/* Marks a slot in a word, which then stands for a set of slots and perhaps for more. */
static inline uint64_t gp_slot_bit(uint32_t slot) {
  return 1ULL << slot % 64;
}

/* Sets up a zeroed grid, or brings one up to the values and planes of the alphabet. */
bool gp_grid_fit(gp_grid *grid, const gp_alphabet *alphabet, gp_memory *memory);
static inline bool gp_grid_fits(const gp_grid *grid) {
  return grid->planes && grid->alphabet->values <= 1U << grid->value_bits &&
         grid->assignment == grid->alphabet->assignment;
}

/* Empties the board and the log, and puts the entries there. */
void gp_grid_load(gp_grid *grid, gp_entries entries);

/* Lists the slots that hold something, and returns how many. `entries` may be NULL. */
size_t gp_grid_list(gp_grid *grid, gp_entry *entries);

/* How many cells hold a value of the set. */
uint32_t gp_grid_count(gp_grid *grid, const gp_set *set);

/* A write that is not logged. */
static GP_INLINE void gp_grid_put(gp_grid *grid, uint32_t slot, uint32_t value) {
  const uint32_t before = grid->values[slot];
  grid->values[slot] = value;
  grid->written |= gp_slot_bit(slot);
  if (slot >= grid->cells) return;
  uint64_t *planes = grid->planes + ((size_t)(slot / 64) << grid->value_bits);
  planes[grid->alphabet->plane_of[before]] ^= 1ULL << slot % 64;
  planes[grid->alphabet->plane_of[value]] ^= 1ULL << slot % 64;
  grid->summary[slot / 4096] |= 1ULL << slot / 64 % 64;
}

static GP_INLINE void gp_grid_undo(gp_grid *grid, size_t mark) {
  while (grid->logged > mark) {
    const gp_change *change = &grid->log[--grid->logged];
    gp_grid_put(grid, change->slot, change->before);
  }
}

static inline uint64_t gp_grid_occupied(const gp_grid *grid, uint32_t word) {
  return grid->planes[(size_t)word << grid->value_bits];
}

/* The cells of one word that hold a value of the set. */
static GP_INLINE uint64_t gp_grid_matches(const gp_grid *grid, const gp_set *set, uint32_t word) {
  const uint64_t *planes = grid->planes + ((size_t)word << grid->value_bits);
  uint64_t cells = 0;
  if (set->bits[0] & 1) cells = ~planes[0] & gp_first_cells(grid->alphabet->top_cells, word);
  uint32_t first = 0;
  do {
    for (uint64_t each = set->planes[first / 64]; each; each &= each - 1) {
      cells ^= planes[first + gp_lowest_bit(each)];
    }
    first += 64;
  } while (first < grid->alphabet->planes);
  return cells;
}

/* The first word from `word` on that holds anything, or `words`. */
uint32_t gp_grid_occupied_word(gp_grid *grid, uint32_t word);

/* The first word from `word` on that may hold a value of the set, or `words`. */
static GP_INLINE uint32_t gp_grid_next_word(gp_grid *grid, const gp_set *set, uint32_t word) {
  return grid->words <= 8 || set->bits[0] & 1 ? word : gp_grid_occupied_word(grid, word);
}

/* The first cell from `from` on that holds a value of the set, or GP_NO_SLOT. */
static GP_INLINE uint32_t gp_grid_find(gp_grid *grid, const gp_set *set, uint32_t from) {
  uint64_t wanted = UINT64_MAX << from % 64;
  for (uint32_t word = from / 64; word < grid->words; wanted = UINT64_MAX) {
    const uint64_t cells = gp_grid_matches(grid, set, word) & wanted;
    if (cells) return 64 * word + gp_lowest_bit(cells);
    word = gp_grid_next_word(grid, set, word + 1);
  }
  return GP_NO_SLOT;
}

#endif

/* What a grid's slots may hold. The slots are its cells, in reading order, and then its variables.
 * Lua numbers the values as it meets them; 0 is an empty cell, and a variable that is nil.
 * With layers, the cells of the top one come first, and then those of each other. */
#ifndef GP_ALPHABET_H
#define GP_ALPHABET_H

#include <stdint.h>
#include <string.h>

#include "search/space.h"

enum {
  GP_MAX_GRID_CELLS = 1 << 20,
  GP_MAX_CELL_VALUES = 1024,
  GP_MAX_VARIABLES = 64,
  GP_MAX_VARIABLE_VALUES = 1 << 24,
  GP_MAX_SETS = 1 << 16,
  GP_MAX_INTERCHANGEABLE = 16,
};

/* A set of the values of cells. The first holds 0 alone. */
typedef struct gp_set {
  uint64_t bits[GP_MAX_CELL_VALUES / 64];
  uint64_t planes[GP_MAX_CELL_VALUES / 64]; /* whose exclusive or marks the cells of its pieces */
} gp_set;

typedef struct gp_alphabet {
  uint32_t cells;
  uint32_t top_cells; /* only these are found to be empty */
  /* By cell: whether a search may meet anything there. Each cell of the top layer is used. */
  bool *is_used;
  uint32_t used_cells;
  uint32_t values; /* of cells */
  /* Which of the interchangeable kinds a value is of, from 1, or else 0. The same part of each of
   * those kinds has consecutive numbers. */
  uint8_t members[GP_MAX_CELL_VALUES];
  gp_set *sets;
  size_t set_count, set_capacity;
  /* The highest value that a learned move gives each variable, plus one; 0 if none changes it. */
  uint32_t ranges[GP_MAX_VARIABLES];
  /* Values that no set tells apart share a bit plane of the board. Only 0 has the first. */
  uint16_t plane_of[GP_MAX_CELL_VALUES];
  uint32_t planes, assigned_values;
  size_t assigned_sets;
  size_t assignment; /* counts the changes of `plane_of` */
} gp_alphabet;

/* Takes account of new values and sets. A board must then be fitted again. */
void gp_assign_planes(gp_alphabet *alphabet);

static inline bool gp_set_has(const gp_set *set, uint32_t value) {
  return set->bits[value / 64] >> value % 64 & 1;
}

static inline void gp_use_slot(gp_alphabet *alphabet, uint32_t slot) {
  if (slot >= alphabet->cells || alphabet->is_used[slot]) return;
  alphabet->is_used[slot] = true;
  alphabet->used_cells++;
}

/* Of one word with a bit for each cell, the bits of the first `count` cells. */
static inline uint64_t gp_first_cells(uint32_t count, uint32_t word) {
  if (count <= 64 * word) return 0;
  const uint32_t left = count - 64 * word;
  return left < 64 ? (1ULL << left) - 1 : UINT64_MAX;
}

/* A slot that holds something. A position is a list of these, in rising order of slot. */
typedef gp_fact gp_entry;

/* Entries that need not be aligned, such as a Lua string's. */
typedef struct gp_entries {
  const void *bytes;
  size_t count;
} gp_entries;

static inline gp_entry gp_entry_at(gp_entries entries, size_t index) {
  gp_entry entry;
  memcpy(&entry, (const char *)entries.bytes + index * sizeof entry, sizeof entry);
  return entry;
}

static inline size_t gp_slot_count(const gp_alphabet *alphabet) {
  return (size_t)alphabet->cells + GP_MAX_VARIABLES;
}

#endif

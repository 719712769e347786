#include "grid/alphabet.h"

/* Parts the values of each plane that a set tells apart, and says whether there were any. */
static bool split_planes(gp_alphabet *alphabet, const gp_set *set) {
  uint16_t parts[GP_MAX_CELL_VALUES][2];
  const uint32_t before = alphabet->planes;
  memset(parts, 0, before * sizeof *parts);
  alphabet->planes = 1;
  for (uint32_t value = 1; value < alphabet->values; value++) {
    uint16_t *part = &parts[alphabet->plane_of[value]][gp_set_has(set, value)];
    if (!*part) *part = (uint16_t)alphabet->planes++;
    alphabet->plane_of[value] = *part;
  }
  return alphabet->planes > before;
}

/* Lists the planes of a set's pieces or, if those are fewer, that of all pieces and the others. */
static void choose_planes(const gp_alphabet *alphabet, gp_set *set) {
  uint32_t count = 0;
  memset(set->planes, 0, sizeof set->planes);
  for (uint32_t value = 1; value < alphabet->values; value++) {
    const uint32_t plane = alphabet->plane_of[value];
    if (!gp_set_has(set, value) || set->planes[plane / 64] >> plane % 64 & 1) continue;
    set->planes[plane / 64] |= 1ULL << plane % 64;
    count++;
  }
  if (2 * count <= alphabet->planes) return;
  for (uint32_t word = 0; 64 * word < alphabet->planes; word++) {
    set->planes[word] ^= gp_first_cells(alphabet->planes, word);
  }
}

void gp_assign_planes(gp_alphabet *alphabet) {
  bool has_changed = alphabet->assigned_values != alphabet->values;
  if (has_changed) {
    for (uint32_t value = 1; value < alphabet->values; value++) alphabet->plane_of[value] = 1;
    alphabet->planes = 2;
    alphabet->assigned_sets = 0;
  }
  for (size_t set = alphabet->assigned_sets; set < alphabet->set_count; set++) {
    has_changed |= split_planes(alphabet, &alphabet->sets[set]);
  }
  for (size_t set = has_changed ? 0 : alphabet->assigned_sets; set < alphabet->set_count; set++) {
    choose_planes(alphabet, &alphabet->sets[set]);
  }
  alphabet->assigned_values = alphabet->values;
  alphabet->assigned_sets = alphabet->set_count;
  alphabet->assignment += has_changed;
}

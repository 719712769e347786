#include "search/guide.h"

#include <string.h>

gp_bearing *gp_guide_add(gp_guide *guide, size_t value, size_t cells, gp_memory *memory) {
  gp_bearing *bearings = gp_alloc_zeroed(memory, cells, sizeof *bearings);
  for (size_t cell = 0; bearings && cell < cells; cell++) {
    memset(bearings[cell].distances, GP_NO_WAY, GP_MAX_TARGETS);
  }
  guide->bearings[value] = bearings;
  guide->has_bearings = true;
  return bearings;
}

float gp_guess(const gp_guide *guide, size_t cells, const gp_fact *facts, size_t count) {
  uint8_t nearest[GP_MAX_TARGETS];
  int64_t sum = 0;
  memset(nearest, GP_NO_WAY, sizeof nearest);
  for (const gp_fact *fact = facts; fact < facts + count; fact++) {
    if (fact->slot >= cells || !guide->bearings[fact->value]) continue;
    const gp_bearing *bearing = &guide->bearings[fact->value][fact->slot];
    sum += bearing->weight;
    for (size_t target = 0; target < GP_MAX_TARGETS; target++) {
      const uint8_t distance = bearing->distances[target];
      nearest[target] = distance < nearest[target] ? distance : nearest[target];
    }
  }
  for (size_t target = 0; target < GP_MAX_TARGETS; target++) sum += nearest[target];
  return (float)sum;
}

#include "search/space.h"

bool gp_batch_init(gp_batch *batch, const gp_space *space, gp_memory *memory, size_t capacity) {
  const size_t moves = capacity * space->most_moves;
  const size_t costs = space->has_costs ? moves : 0;
  const size_t key_bytes = space->words * sizeof(uint64_t);
  const size_t bytes =
      (capacity + moves) * (key_bytes + 1) + moves * 2 * sizeof(uint32_t) + costs * sizeof(double);
  double *block = gp_alloc(memory, bytes, 1);
  if (!block) return false;
  *batch = (gp_batch){.capacity = capacity, .keys = (uint64_t *)(block + costs)};
  batch->next.costs = costs ? block : NULL;
  batch->next.keys = batch->keys + capacity * space->words;
  batch->next.parents = (uint32_t *)(batch->next.keys + moves * space->words);
  batch->next.ids = batch->next.parents + moves;
  batch->next.masks = (uint8_t *)(batch->next.ids + moves);
  batch->masks = batch->next.masks + moves;
  return true;
}

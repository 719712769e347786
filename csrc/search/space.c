#include "search/space.h"

bool gp_batch_init(gp_batch *batch, const gp_space *space, gp_memory *memory, size_t capacity) {
  size_t moves = capacity * space->most_moves, key_bytes = space->words * sizeof(uint64_t);
  size_t bytes = (capacity + moves) * (key_bytes + 1) + moves * 2 * sizeof(uint32_t);
  uint64_t *block = gp_alloc(memory, bytes, 1);
  if (!block) return false;
  *batch = (gp_batch){.capacity = capacity, .keys = block};
  batch->next.keys = block + capacity * space->words;
  batch->next.parents = (uint32_t *)(batch->next.keys + moves * space->words);
  batch->next.ids = batch->next.parents + moves;
  batch->next.masks = (uint8_t *)(batch->next.ids + moves);
  batch->masks = batch->next.masks + moves;
  return true;
}

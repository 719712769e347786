#include "base/heap.h"

#include <assert.h>

static bool precedes(const gp_heap_entry *a, const gp_heap_entry *b) {
  if (a->priority != b->priority) return a->priority < b->priority;
  return a->tie_break != b->tie_break ? a->tie_break < b->tie_break : a->value < b->value;
}

bool gp_heap_push(gp_heap *heap, gp_memory *memory, gp_heap_entry entry) {
  gp_heap_entry *entries =
      gp_grow(memory, heap->entries, &heap->capacity, heap->count + 1, sizeof *entries);
  if (!entries) return false;
  heap->entries = entries;
  size_t at = heap->count++;
  for (; at && precedes(&entry, &entries[(at - 1) / 2]); at = (at - 1) / 2)
    entries[at] = entries[(at - 1) / 2];
  entries[at] = entry;
  return true;
}

gp_heap_entry gp_heap_pop(gp_heap *heap) {
  assert(heap->count > 0);
  gp_heap_entry *entries = heap->entries, first = entries[0], last = entries[--heap->count];
  size_t at = 0;
  for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
    child += child + 1 < heap->count && precedes(&entries[child + 1], &entries[child]);
    if (!precedes(&entries[child], &last)) break;
    entries[at] = entries[child];
  }
  entries[at] = last;
  return first;
}

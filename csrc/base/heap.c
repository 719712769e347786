#include "base/heap.h"

#include <assert.h>

#include "base/hints.h"
#include "base/sizes.h"

/* Four make it half as deep as two, and lie in one or two lines of the cache. */
enum { CHILDREN = 4 };

/* It has no branches, since they could not be predicted. */
static inline bool precedes(const gp_heap_entry *a, const gp_heap_entry *b) {
  const int by_tie_break =
      (a->tie_break < b->tie_break) | ((a->tie_break <= b->tie_break) & (a->value < b->value));
  return (a->priority < b->priority) | ((a->priority <= b->priority) & by_tie_break);
}

bool gp_heap_push(gp_heap *heap, gp_memory *memory, gp_heap_entry entry) {
  gp_heap_entry *entries =
      gp_grow(memory, heap->entries, &heap->capacity, heap->count + 1, sizeof *entries);
  if (!entries) return false;
  heap->entries = entries;
  size_t at = heap->count++;
  for (; at && precedes(&entry, &entries[(at - 1) / CHILDREN]); at = (at - 1) / CHILDREN)
    entries[at] = entries[(at - 1) / CHILDREN];
  entries[at] = entry;
  return true;
}

void gp_heap_replace(gp_heap *heap, gp_heap_entry entry) {
  gp_heap_entry *entries = heap->entries;
  size_t at = 0;
  for (size_t child = 1; child < heap->count; at = child, child = CHILDREN * at + 1) {
    const size_t end = gp_smaller(child + CHILDREN, heap->count), below = CHILDREN * child + 1;
    const size_t end_below = gp_smaller(below + (size_t)CHILDREN * CHILDREN, heap->count);
    for (size_t next = below; next < end_below; next += 2) GP_PREFETCH(&entries[next]);
    for (size_t other = child + 1; other < end; other++) {
      child = precedes(&entries[other], &entries[child]) ? other : child;
    }
    if (!precedes(&entries[child], &entry)) break;
    entries[at] = entries[child];
  }
  entries[at] = entry;
}

gp_heap_entry gp_heap_pop(gp_heap *heap) {
  assert(heap->count > 0);
  const gp_heap_entry first = heap->entries[0];
  heap->count--;
  gp_heap_replace(heap, heap->entries[heap->count]);
  return first;
}

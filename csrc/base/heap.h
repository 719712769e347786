/* A min-heap in a memory region. A zeroed one is empty. */
#ifndef GP_HEAP_H
#define GP_HEAP_H

#include <stdint.h>

#include "base/memory.h"

/* Entries leave in rising order of `priority`, then of `tie_break`, then of `value`. */
typedef struct gp_heap_entry {
  double priority, tie_break;
  uint64_t value;
} gp_heap_entry;

typedef struct gp_heap {
  gp_heap_entry *entries;
  size_t count, capacity;
} gp_heap;

/* False, with the heap as it was, if there is no memory. */
bool gp_heap_push(gp_heap *heap, gp_memory *memory, gp_heap_entry entry);

/* Each takes the first entry out of a heap that is not empty. */
gp_heap_entry gp_heap_pop(gp_heap *heap);
void gp_heap_replace(gp_heap *heap, gp_heap_entry entry);

#endif

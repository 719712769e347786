#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Lua promises only that a block is aligned for its own numbers and pointers, so no type that is
 * kept here may need more. The padding keeps whatever further alignment the host happens to give.
 */
typedef struct gp_block {
  struct gp_block *previous, *next;
  size_t bytes, padding;
} gp_block;

_Static_assert(sizeof(gp_block) % 16 == 0, "a header must not spoil its block's alignment");

enum { PAGE = 4096, HUGE_PAGE = 2 << 20, SLOW_TO_COPY = 4 << 20, MAPPED = 33 << 20 };

/* Large tables are probed at random, so page faults and TLB misses are much of their cost. */
static void prefer_huge_pages(gp_block *block) {
#ifdef MADV_HUGEPAGE
  if (block->bytes < (size_t)2 * HUGE_PAGE) return;
  size_t into_page = (uintptr_t)block % PAGE;
  (void)madvise((char *)block - into_page, block->bytes + into_page, MADV_HUGEPAGE);
#else
  (void)block;
#endif
}

static void link_block(gp_memory *memory, gp_block *block) {
  block->previous = NULL;
  block->next = memory->blocks;
  if (block->next) block->next->previous = block;
  memory->blocks = block;
  memory->used += block->bytes;
}

static void unlink_block(gp_memory *memory, gp_block *block) {
  if (block == memory->blocks) memory->blocks = block->next;
  if (block->previous) block->previous->next = block->next;
  if (block->next) block->next->previous = block->previous;
  memory->used -= block->bytes;
}

void gp_memory_init(gp_memory *memory, gp_allocator allocate, void *host) {
  *memory = (gp_memory){.allocate = allocate, .host = host, .cap = SIZE_MAX};
}

static void *allocate_in(void *outer, void *block, size_t old_size, size_t new_size) {
  (void)old_size;
  if (new_size) return gp_resize(outer, block, new_size, 1);
  gp_free(outer, block);
  return NULL;
}

void gp_memory_nest(gp_memory *memory, gp_memory *outer) {
  gp_memory_init(memory, allocate_in, outer);
}

void gp_memory_release(gp_memory *memory) {
  while (memory->blocks) gp_free(memory, memory->blocks + 1);
}

static void *resize_block(gp_memory *memory, gp_block *old, size_t bytes) {
  const size_t old_bytes = old ? old->bytes : 0;
  if (memory->used - old_bytes + bytes > memory->cap) return NULL;
  if (old) unlink_block(memory, old);
  gp_block *block = memory->allocate(memory->host, old, old_bytes, bytes);
  if (!block) {
    if (old) link_block(memory, old);
    return NULL;
  }
  block->bytes = bytes;
  link_block(memory, block);
  prefer_huge_pages(block);
  return block + 1;
}

/* realloc may copy a block of up to 32 MiB, which holds up a slice for several frames; a larger one
 * it maps, and moves for nothing. So where the cap leaves plenty of room, a growing block skips the
 * sizes between. Pages that are never touched take no memory. */
void *gp_resize(gp_memory *memory, void *items, size_t count, size_t size) {
  if (size && count > SIZE_MAX / 4 / size) return NULL;
  gp_block *old = items ? (gp_block *)items - 1 : NULL;
  const size_t bytes = sizeof(gp_block) + count * size;
  if (old && bytes > SLOW_TO_COPY && bytes < MAPPED && memory->allocate != allocate_in) {
    if (old->bytes == MAPPED) return items;
    const bool has_room = memory->used + (size_t)16 * MAPPED < memory->cap;
    void *mapped = has_room && bytes > old->bytes ? resize_block(memory, old, MAPPED) : NULL;
    if (mapped) return mapped;
  }
  return resize_block(memory, old, bytes);
}

void *gp_alloc(gp_memory *memory, size_t count, size_t size) {
  return gp_resize(memory, NULL, count, size);
}

void *gp_alloc_zeroed(gp_memory *memory, size_t count, size_t size) {
  void *items = gp_alloc(memory, count, size);
  return items ? memset(items, 0, count * size) : NULL;
}

void *gp_grow(gp_memory *memory, void *items, size_t *capacity, size_t needed, size_t size) {
  if (items && needed <= *capacity) return items;
  /* Near the cap, a smaller margin may still fit. */
  for (size_t spare = needed / 2 + 16; spare >= needed / 32 + 1; spare /= 4) {
    void *grown = gp_resize(memory, items, needed + spare, size);
    if (!grown) continue;
    *capacity = needed + spare;
    return grown;
  }
  return NULL;
}

void gp_free(gp_memory *memory, void *items) {
  if (!items) return;
  gp_block *block = (gp_block *)items - 1;
  unlink_block(memory, block);
  memory->allocate(memory->host, block, block->bytes, 0);
}

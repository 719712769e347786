/* A region: every block that one object owns, counted against one cap and released together.
 * No object has a destructor of its own, so a set-up that fails half-way cannot leak.
 * Only the calling thread may allocate, since the host's allocator need not be thread-safe. */
#ifndef GP_MEMORY_H
#define GP_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Frees when `new_size` is 0; otherwise as realloc. */
typedef void *(*gp_allocator)(void *host, void *block, size_t old_size, size_t new_size);

typedef struct gp_memory {
  gp_allocator allocate;
  void *host;
  struct gp_block *blocks;
  size_t used, cap;
} gp_memory;

void gp_memory_init(gp_memory *memory, gp_allocator allocate, void *host);
/* A region inside another, which can be released on its own. */
void gp_memory_nest(gp_memory *memory, gp_memory *outer);
void gp_memory_release(gp_memory *memory);

/* Each returns NULL if the cap or the host refuses; `gp_resize` then leaves `items` as it was. */
void *gp_alloc(gp_memory *memory, size_t count, size_t size);
void *gp_alloc_zeroed(gp_memory *memory, size_t count, size_t size);
void *gp_resize(gp_memory *memory, void *items, size_t count, size_t size);

/* As `gp_resize`, but only when `needed` exceeds `*capacity`, and then with room to spare. */
void *gp_grow(gp_memory *memory, void *items, size_t *capacity, size_t needed, size_t size);

void gp_free(gp_memory *memory, void *items);

#endif

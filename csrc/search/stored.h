/* The data of a store, which `store.c` manages and its indexes fill. */
#ifndef GP_STORED_H
#define GP_STORED_H

#include <stdint.h>

#include "base/hints.h"
#include "base/memory.h"

#define GP_NO_ID UINT32_MAX
enum { GP_MAX_STATES = 1500000000 };

/* A position's move mask names moves that need not be made from it, in a way that is the rules'
 * own. This one names them all. */
enum { GP_MASK_WON = 0xFF };

typedef struct gp_store {
  gp_memory *memory;
  size_t width; /* bytes of a key: 4, a multiple of 8, or 0 where lengths vary */
  bool keeps_masks, forgets_ids;
  size_t count, capacity;
  unsigned char *keys;
  size_t key_capacity; /* in bytes */
  uint32_t *ends;      /* where each key ends, if lengths vary */
  uint32_t *parents;
  uint8_t *masks;

  uint32_t *slots;
  unsigned bits;
  size_t buckets;          /* of the bitmap index, in use */
  size_t cleared, indexed; /* how far a rebuild has come */
} gp_store;

/* Keys of a fixed width, given as whole words, that moves have led to. */
typedef struct gp_arrivals {
  size_t count;
  uint64_t *keys;
  uint32_t *parents, *ids;
  uint8_t *masks;
  double *costs; /* of the moves; NULL if each costs 1 */
} gp_arrivals;

/* Those from the one at `first` on. */
static inline gp_arrivals gp_arrivals_from(const gp_arrivals *all, size_t first, size_t words) {
  return (gp_arrivals){.count = all->count - first,
                       .keys = all->keys + first * words,
                       .parents = all->parents + first,
                       .ids = all->ids + first,
                       .masks = all->masks + first,
                       .costs = all->costs ? all->costs + first : NULL};
}

/* `width` is the store's, given apart so that the common widths compile to loops of their own. */
static GP_INLINE const unsigned char *gp_key_at(const gp_store *store, size_t width, size_t id,
                                                size_t *length) {
  size_t start = width ? id * width : id ? store->ends[id - 1] : 0;
  *length = width ? width : store->ends[id] - start;
  return store->keys + start;
}

/* The stored bytes of a key in words: a narrow key is the low half of its word. */
static GP_INLINE const void *gp_key_bytes(const uint64_t *keys, size_t index, size_t width,
                                          uint32_t *narrow) {
  if (width != sizeof *narrow) return keys + index * (width / sizeof *keys);
  *narrow = (uint32_t)keys[index];
  return narrow;
}

/* Where lengths vary. */
static inline size_t gp_key_bytes_used(const gp_store *store) {
  return store->count ? store->ends[store->count - 1] : 0;
}

#endif

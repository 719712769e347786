#include "search/store.h"

#include <assert.h>
#include <string.h>

#include "base/sizes.h"
#include "search/index.h"

enum {
  FIRST_BITS = 11,
  MOST_BITS = 31,
  CACHED_BITS = 20, /* up to here the index is cheap, so keep it sparse and grow it boldly */
  CLEAR_STEP = 1 << 20,
  INDEX_STEP = 1 << 16,
};

static bool is_indexed(const gp_store *store) {
  return store->slots && store->cleared == (size_t)1 << store->bits &&
         store->indexed == store->count;
}

static void rebuild_some(gp_store *store) {
  size_t clear = gp_smaller(((size_t)1 << store->bits) - store->cleared, CLEAR_STEP);
  memset(store->slots + store->cleared, 0, clear * sizeof *store->slots);
  store->cleared += clear;
  if (store->cleared < (size_t)1 << store->bits) return;
  size_t end = gp_smaller(store->indexed + INDEX_STEP, store->count);
  (store->forgets_ids ? gp_bitmap_rebuild : gp_index_rebuild)(store, end);
}

/* Searches that Lua drives gain nothing from a sparse index, so theirs is always dense. */
static bool is_roomy(const gp_store *store, unsigned bits) {
  return store->width && bits < CACHED_BITS;
}

static bool index_holds(const gp_store *store, unsigned bits, size_t count) {
  if (store->forgets_ids) count = 2 * (store->buckets + count - store->indexed);
  return count <= ((size_t)1 << bits) / 4 * (is_roomy(store, bits) ? 2 : 3);
}

static bool replace_index(gp_store *store, size_t count) {
  unsigned bits = store->bits ? store->bits : FIRST_BITS;
  while (bits < MOST_BITS && !index_holds(store, bits, count))
    bits += is_roomy(store, bits) ? 2 : 1;
  size_t freed = store->slots ? sizeof *store->slots << store->bits : 0;
  /* Keep the old index if the cap is sure to refuse the new one: it still answers look-ups. */
  if (store->memory->used - freed + (sizeof *store->slots << bits) > store->memory->cap) {
    return false;
  }
  gp_free(store->memory, store->slots);
  store->slots = gp_alloc(store->memory, (size_t)1 << bits, sizeof *store->slots);
  store->bits = bits;
  store->cleared = store->indexed = store->buckets = 0;
  return store->slots != NULL;
}

static bool resize_columns(gp_store *store, size_t capacity) {
  uint32_t *parents = gp_resize(store->memory, store->parents, capacity, sizeof *parents);
  if (!parents) return false;
  store->parents = parents;
  if (store->keeps_masks) {
    uint8_t *masks = gp_resize(store->memory, store->masks, capacity, sizeof *masks);
    if (!masks) return false;
    store->masks = masks;
  }
  if (store->width) {
    unsigned char *keys = gp_resize(store->memory, store->keys, capacity, store->width);
    if (!keys) return false;
    store->keys = keys;
  } else {
    uint32_t *ends = gp_resize(store->memory, store->ends, capacity, sizeof *ends);
    if (!ends) return false;
    store->ends = ends;
  }
  store->capacity = capacity;
  return true;
}

/* Grows by half, or by what the cap still allows. */
static bool grow_columns(gp_store *store, size_t count) {
  if (count <= store->capacity && store->parents) return true;
  size_t row = sizeof(uint32_t) + 1 + (store->width ? store->width : sizeof(uint32_t));
  size_t left = store->memory->cap - gp_smaller(store->memory->used, store->memory->cap);
  return resize_columns(store, count + gp_smaller(count / 2 + 512, left / 2 / row));
}

static bool grow_key_bytes(gp_store *store, size_t bytes) {
  size_t needed = gp_key_bytes_used(store) + bytes;
  if (needed > UINT32_MAX) return false;
  if (store->keys && needed <= store->key_capacity) return true;
  unsigned char *keys = gp_grow(store->memory, store->keys, &store->key_capacity, needed, 1);
  if (keys) store->keys = keys;
  return keys != NULL;
}

gp_store_room gp_store_reserve(gp_store *store, size_t extra, size_t bytes) {
  size_t count = store->count + extra;
  if (count > GP_MAX_STATES || !grow_columns(store, count)) return GP_STORE_FULL;
  if (!store->width && !grow_key_bytes(store, bytes)) return GP_STORE_FULL;
  if (store->slots && !is_indexed(store)) rebuild_some(store);
  if (store->slots && !is_indexed(store)) return GP_STORE_BUSY;
  if (store->slots && index_holds(store, store->bits, count)) return GP_STORE_READY;
  return replace_index(store, count) ? GP_STORE_BUSY : GP_STORE_FULL;
}

static void drop_index(gp_store *store) {
  gp_free(store->memory, store->slots);
  store->slots = NULL;
}

void gp_store_recall_ids(gp_store *store) {
  if (store->forgets_ids) drop_index(store);
  store->forgets_ids = false;
}

bool gp_store_widen(gp_store *store, size_t width) {
  assert(store->width && store->width <= width && !store->forgets_ids);
  drop_index(store);
  unsigned char *keys = gp_resize(store->memory, store->keys, store->capacity, width);
  if (!keys) return false;
  store->keys = keys;
  store->width = width;
  return true;
}

void gp_store_truncate(gp_store *store, size_t count) {
  store->count = count;
  store->bits = 0;
  drop_index(store);
}

bool gp_store_bring_forward(gp_store *store, const uint32_t *ids, size_t count) {
  const size_t width = store->width;
  unsigned char *kept = gp_alloc(store->memory, count, width);
  if (!kept) return false;
  for (size_t i = 0; i < count; i++) memcpy(kept + i * width, store->keys + ids[i] * width, width);
  memcpy(store->keys, kept, count * width);
  gp_free(store->memory, kept);
  for (size_t id = 0; id < count; id++) store->parents[id] = (uint32_t)id - 1;
  gp_store_truncate(store, count);
  return true;
}

uint32_t gp_store_add(gp_store *store, const void *key, size_t length, uint32_t parent) {
  assert(store->count < store->capacity && store->indexed == store->count && !store->forgets_ids);
  return gp_index_add(store, key, length, parent);
}

size_t gp_store_add_all(gp_store *store, const gp_arrivals *arrivals, size_t most) {
  assert(store->count + arrivals->count <= store->capacity && is_indexed(store));
  return (store->forgets_ids ? gp_bitmap_add_all : gp_index_add_all)(store, arrivals, most);
}

const unsigned char *gp_store_key(const gp_store *store, size_t id, size_t *length) {
  return gp_key_at(store, store->width, id, length);
}

uint32_t gp_store_find(const gp_store *store, const void *key, size_t length) {
  if (is_indexed(store) && !store->forgets_ids) return gp_index_find(store, key, length);
  /* A search that stopped in the middle of a rebuild has no index, and a bitmap holds no ids. */
  for (size_t id = 0; id < store->count; id++) {
    size_t known_length = 0;
    const unsigned char *known = gp_store_key(store, id, &known_length);
    if (known_length == length && !memcmp(known, key, length)) return (uint32_t)id;
  }
  return GP_NO_ID;
}

uint32_t gp_store_find_words(const gp_store *store, const uint64_t *key) {
  uint32_t narrow = 0;
  return gp_store_find(store, gp_key_bytes(key, 0, store->width, &narrow), store->width);
}

void gp_store_read(const gp_store *store, size_t first, size_t count, uint64_t *keys) {
  assert(store->width && first + count <= store->count);
  const unsigned char *from = store->keys + first * store->width;
  if (store->width != sizeof(uint32_t)) {
    memcpy(keys, from, count * store->width);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    uint32_t narrow = 0;
    memcpy(&narrow, from + i * sizeof narrow, sizeof narrow);
    keys[i] = narrow;
  }
}

void gp_store_gather(const gp_store *store, const uint32_t *ids, size_t count, uint64_t *keys) {
  const size_t words = (store->width + sizeof *keys - 1) / sizeof *keys;
  for (size_t i = 0; i < count; i++) GP_PREFETCH(store->keys + ids[i] * store->width);
  for (size_t i = 0; i < count; i++) {
    if (store->width == sizeof *keys) {
      memcpy(keys + i, store->keys + ids[i] * sizeof *keys, sizeof *keys);
    } else {
      gp_store_read(store, ids[i], 1, keys + i * words);
    }
  }
}

/* The index for 32-bit keys whose ids nobody asks for. A bucket is two slots: all but the low five
 * bits of a key, and a bit for each key seen that shares them. That is one cache miss and not two,
 * in a smaller table, since positions that differ in one piece come in crowds. */
#include <string.h>

#include "base/hints.h"
#include "base/sizes.h"
#include "search/index.h"

enum { AHEAD = 32 };

static inline uint32_t *home_bucket(const gp_store *store, uint32_t key) {
  const uint32_t hash = (uint32_t)((key / 32) * 0x9E3779B97F4A7C15U >> 32);
  return &store->slots[hash >> (32 - store->bits) & ~1U];
}

/* Sets the key's bit, and says whether it is new. */
static GP_INLINE bool mark(gp_store *store, uint32_t key) {
  uint32_t *bucket = home_bucket(store, key), *end = store->slots + ((size_t)1 << store->bits);
  const uint32_t tag = key / 32 + 1, bit = 1U << key % 32;
  for (; bucket[0] != tag; bucket = bucket + 2 == end ? store->slots : bucket + 2) {
    if (bucket[0]) continue;
    bucket[0] = tag;
    store->buckets++;
    break;
  }
  const bool is_new = !(bucket[1] & bit);
  bucket[1] |= bit;
  return is_new;
}

static uint32_t narrow_key(const gp_store *store, size_t id) {
  uint32_t key = 0;
  memcpy(&key, store->keys + id * sizeof key, sizeof key);
  return key;
}

void gp_bitmap_rebuild(gp_store *shared, size_t end) {
  gp_store store = *shared;
  for (size_t id = store.indexed; id < end; id++) {
    if (id + AHEAD < end) GP_PREFETCH(home_bucket(&store, narrow_key(&store, id + AHEAD)));
    mark(&store, narrow_key(&store, id));
  }
  shared->buckets = store.buckets;
  shared->indexed = end;
}

size_t gp_bitmap_add_all(gp_store *shared, const gp_arrivals *from, size_t most) {
  gp_store store = *shared;
  const gp_arrivals arrivals = *from;
  uint32_t *fresh = arrivals.ids;
  size_t count = 0;
  for (size_t i = 0; i < AHEAD && i < arrivals.count; i++) {
    GP_PREFETCH(home_bucket(&store, (uint32_t)arrivals.keys[i]));
  }
  for (size_t i = 0; i < arrivals.count; i++) {
    if (i + AHEAD < arrivals.count) {
      GP_PREFETCH(home_bucket(&store, (uint32_t)arrivals.keys[i + AHEAD]));
    }
    fresh[count] = (uint32_t)i;
    count += mark(&store, (uint32_t)arrivals.keys[i]);
  }
  const size_t room = most > store.count ? most - store.count : 0;
  const size_t kept = gp_smaller(count, room);
  for (size_t i = 0, id = store.count; i < kept; i++, id++) {
    const uint32_t key = (uint32_t)arrivals.keys[fresh[i]];
    memcpy(store.keys + id * sizeof key, &key, sizeof key);
    store.parents[id] = arrivals.parents[fresh[i]];
    if (store.masks) store.masks[id] = arrivals.masks[fresh[i]];
  }
  shared->buckets = store.buckets;
  shared->indexed = shared->count = store.count + kept;
  return kept < count ? fresh[kept] : arrivals.count;
}

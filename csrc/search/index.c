/* The index that knows ids. A slot's low `bits` bits hold an id plus one, and the rest hold more of
 * the hash, so that a mismatch seldom touches a key. */
#include "search/index.h"

#include <string.h>

#include "base/sizes.h"

enum { AHEAD = 16, FAR_AHEAD = 2 * AHEAD, UNCACHED_BITS = 16 };

static const uint64_t SALT = 0xC2B2AE3D27D4EB4FU;

static GP_INLINE uint32_t hash_of(const unsigned char *key, size_t length) {
  uint64_t hash = length, word = 0;
  for (size_t at = 0; at + sizeof word < length; at += sizeof word) {
    memcpy(&word, key + at, sizeof word);
    hash += gp_mix(word + (at + 1) * SALT); /* a sum, so that no word waits for the one before */
  }
  /* The last word may overlap the one before, which spares a copy of unknown length. */
  if (length >= sizeof word) {
    memcpy(&word, key + length - sizeof word, sizeof word);
  } else {
    for (size_t at = 0; at < length; at++) word |= (uint64_t)key[at] << 8 * at;
  }
  return (uint32_t)(gp_mix(hash ^ word) >> 32);
}

/* The slot that holds the key, or the empty one where it belongs. */
static GP_INLINE uint32_t *probe(const gp_store *store, size_t width, uint32_t hash,
                                 const void *key, size_t length) {
  uint32_t mask = (1U << store->bits) - 1, tag = hash << store->bits;
  for (uint32_t at = hash >> (32 - store->bits);; at = (at + 1) & mask) {
    uint32_t slot = store->slots[at];
    if (!slot) return &store->slots[at];
    if ((slot ^ tag) > mask) continue;
    size_t known_length = 0;
    const unsigned char *known = gp_key_at(store, width, (slot & mask) - 1, &known_length);
    if (known_length == length && !memcmp(known, key, length)) return &store->slots[at];
  }
}

static inline uint32_t id_in(const gp_store *store, uint32_t slot) {
  return (slot & ((1U << store->bits) - 1)) - 1;
}

static GP_INLINE void index_keys(gp_store *store, size_t width, size_t end) {
  uint32_t hashes[AHEAD] = {0}, *slots = store->slots;
  const unsigned bits = store->bits;
  for (size_t first = store->indexed, id = first; id < end + AHEAD; id++) {
    if (id >= first + AHEAD) {
      uint32_t hash = hashes[id % AHEAD], at = hash >> (32 - bits);
      while (slots[at]) at = (at + 1) & ((1U << bits) - 1);
      slots[at] = hash << bits | (uint32_t)(id - AHEAD + 1);
    }
    if (id >= end) continue;
    size_t length = 0;
    const unsigned char *key = gp_key_at(store, width, id, &length);
    hashes[id % AHEAD] = hash_of(key, length);
    GP_PREFETCH(&slots[hashes[id % AHEAD] >> (32 - bits)]);
  }
  store->indexed = end;
}

void gp_index_rebuild(gp_store *store, size_t end) {
  switch (store->width) {
  case 4: index_keys(store, 4, end); break;
  case 8: index_keys(store, 8, end); break;
  case 16: index_keys(store, 16, end); break;
  case 24: index_keys(store, 24, end); break;
  case 32: index_keys(store, 32, end); break;
  default: index_keys(store, store->width, end); break;
  }
}

static GP_INLINE uint32_t append(gp_store *store, size_t width, uint32_t *slot, uint32_t hash,
                                 const void *key, size_t length) {
  size_t id = store->count, start = width ? id * width : gp_key_bytes_used(store);
  memcpy(store->keys + start, key, length);
  if (!width) store->ends[id] = (uint32_t)(start + length);
  store->indexed = store->count = id + 1;
  *slot = hash << store->bits | (uint32_t)(id + 1);
  return (uint32_t)id;
}

static GP_INLINE uint32_t add(gp_store *store, size_t width, const void *key, size_t length,
                              uint32_t parent) {
  uint32_t hash = hash_of(key, length), *slot = probe(store, width, hash, key, length);
  if (*slot) return id_in(store, *slot);
  uint32_t id = append(store, width, slot, hash, key, length);
  store->parents[id] = parent;
  if (store->masks) store->masks[id] = 0;
  return id;
}

uint32_t gp_index_add(gp_store *store, const void *key, size_t length, uint32_t parent) {
  if (store->width == 8) return add(store, 8, key, 8, parent);
  return add(store, store->width, key, length, parent);
}

/* A known key costs two cache misses, its slot and then itself, so fetch both ahead of need. */
static GP_INLINE void prefetch_ahead(const gp_store *store, size_t width, const uint32_t *hashes,
                                     size_t index, size_t count) {
  if (index + FAR_AHEAD >= count) return;
  GP_PREFETCH(&store->slots[hashes[index + FAR_AHEAD] >> (32 - store->bits)]);
  uint32_t hash = hashes[index + AHEAD], mask = (1U << store->bits) - 1;
  uint32_t at = hash >> (32 - store->bits), tag = hash << store->bits;
  uint32_t first = store->slots[at] ^ tag, second = store->slots[(at + 1) & mask] ^ tag;
  uint32_t likely = first < second ? first : second;
  GP_PREFETCH(store->keys + (likely - 1 < store->count ? likely - 1 : 0) * width);
}

static GP_INLINE size_t add_all(gp_store *shared, size_t width, const gp_arrivals *from,
                                size_t most) {
  /* Local copies, since a store to a byte array could otherwise alias their fields. */
  gp_store store = *shared;
  const gp_arrivals arrivals = *from;
  uint32_t narrow = 0, *hashes = arrivals.ids;
  for (size_t i = 0; i < arrivals.count; i++) {
    hashes[i] = hash_of(gp_key_bytes(arrivals.keys, i, width, &narrow), width);
  }
  const bool is_large = store.bits >= UNCACHED_BITS;
  size_t i = 0;
  for (; i < arrivals.count; i++) {
    if (is_large) prefetch_ahead(&store, width, hashes, i, arrivals.count);
    const void *key = gp_key_bytes(arrivals.keys, i, width, &narrow);
    uint32_t *slot = probe(&store, width, hashes[i], key, width);
    if (!*slot) {
      if (store.count >= most) break;
      uint32_t id = append(&store, width, slot, hashes[i], key, width);
      store.parents[id] = arrivals.parents[i];
      if (store.masks) store.masks[id] = arrivals.masks[i];
    }
    arrivals.ids[i] = id_in(&store, *slot);
  }
  shared->indexed = shared->count = store.count;
  return i;
}

size_t gp_index_add_all(gp_store *store, const gp_arrivals *arrivals, size_t most) {
  switch (store->width) {
  case 4: return add_all(store, 4, arrivals, most);
  case 8: return add_all(store, 8, arrivals, most);
  case 16: return add_all(store, 16, arrivals, most);
  case 24: return add_all(store, 24, arrivals, most);
  case 32: return add_all(store, 32, arrivals, most);
  default: return add_all(store, store->width, arrivals, most);
  }
}

uint32_t gp_index_find(const gp_store *store, const void *key, size_t length) {
  return id_in(store, *probe(store, store->width, hash_of(key, length), key, length));
}

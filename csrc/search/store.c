#include "search/store.h"

#include <string.h>

#include "base/hints.h"

enum {
  FIRST_BITS = 11,
  MOST_BITS = 31,
  CACHED_BITS = 20, /* up to here the index is cheap, so keep it sparse and grow it boldly */
  CLEAR_STEP = 1 << 20,
  INDEX_STEP = 1 << 16,
  AHEAD = 16,
  FAR_AHEAD = 2 * AHEAD,
};

static inline uint64_t mix(uint64_t word) {
  word *= 0x9E3779B97F4A7C15U;
  return (word ^ word >> 32) * 0xD6E8FEB86659FD93U;
}

static GP_INLINE uint32_t hash_of(const unsigned char *key, size_t length) {
  uint64_t hash = length, word = 0;
  for (size_t at = 0; at + sizeof word < length; at += sizeof word) {
    memcpy(&word, key + at, sizeof word);
    hash = mix(hash ^ word);
  }
  /* The last word may overlap the one before, which spares a copy of unknown length. */
  if (length >= sizeof word) {
    memcpy(&word, key + length - sizeof word, sizeof word);
  } else {
    for (size_t at = 0; at < length; at++) word |= (uint64_t)key[at] << 8 * at;
  }
  return (uint32_t)(mix(hash ^ word) >> 32);
}

/* `width` is a parameter throughout so that the common widths compile to loops of their own. */
static GP_INLINE const unsigned char *key_at(const gp_store *store, size_t width, size_t id,
                                             size_t *length) {
  size_t start = width ? id * width : id ? store->ends[id - 1] : 0;
  *length = width ? width : store->ends[id] - start;
  return store->keys + start;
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
    const unsigned char *known = key_at(store, width, (slot & mask) - 1, &known_length);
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
    const unsigned char *key = key_at(store, width, id, &length);
    hashes[id % AHEAD] = hash_of(key, length);
    GP_PREFETCH(&slots[hashes[id % AHEAD] >> (32 - bits)]);
  }
  store->indexed = end;
}

static inline uint32_t *home_pair(const gp_store *store, uint32_t key) {
  const uint32_t hash = (uint32_t)((key / 32) * 0x9E3779B97F4A7C15U >> 32);
  return &store->slots[hash >> (32 - store->bits) & ~1U];
}

/* Sets the key's bit, and says whether it is new. */
static GP_INLINE bool mark(gp_store *store, uint32_t key) {
  uint32_t *pair = home_pair(store, key), *end = store->slots + ((size_t)1 << store->bits);
  const uint32_t tag = key / 32 + 1, bit = 1U << key % 32;
  for (; pair[0] != tag; pair = pair + 2 == end ? store->slots : pair + 2) {
    if (pair[0]) continue;
    pair[0] = tag;
    store->pairs++;
    break;
  }
  const bool is_new = !(pair[1] & bit);
  pair[1] |= bit;
  return is_new;
}

static uint32_t narrow_key(const gp_store *store, size_t id) {
  uint32_t key = 0;
  memcpy(&key, store->keys + id * sizeof key, sizeof key);
  return key;
}

static void mark_keys(gp_store *shared, size_t end) {
  gp_store store = *shared;
  for (size_t id = store.indexed; id < end; id++) {
    if (id + FAR_AHEAD < end) GP_PREFETCH(home_pair(&store, narrow_key(&store, id + FAR_AHEAD)));
    mark(&store, narrow_key(&store, id));
  }
  shared->pairs = store.pairs;
  shared->indexed = end;
}

static size_t at_most(size_t value, size_t most) {
  return value < most ? value : most;
}

static bool is_indexed(const gp_store *store) {
  return store->slots && store->cleared == (size_t)1 << store->bits &&
         store->indexed == store->count;
}

static void rebuild_some(gp_store *store) {
  size_t clear = at_most(((size_t)1 << store->bits) - store->cleared, CLEAR_STEP);
  memset(store->slots + store->cleared, 0, clear * sizeof *store->slots);
  store->cleared += clear;
  if (store->cleared < (size_t)1 << store->bits) return;
  size_t end = at_most(store->indexed + INDEX_STEP, store->count);
  switch (store->width) {
  case 4: store->forgets_ids ? mark_keys(store, end) : index_keys(store, 4, end); break;
  case 8: index_keys(store, 8, end); break;
  default: index_keys(store, store->width, end); break;
  }
}

/* Searches that Lua drives gain nothing from a sparse index, so theirs is always dense. */
static bool is_roomy(const gp_store *store, unsigned bits) {
  return store->width && bits < CACHED_BITS;
}

static bool index_holds(const gp_store *store, unsigned bits, size_t count) {
  if (store->forgets_ids) count = 2 * (store->pairs + count - store->indexed);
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
  store->cleared = store->indexed = store->pairs = 0;
  return store->slots != NULL;
}

static bool resize_columns(gp_store *store, size_t capacity) {
  uint32_t *parents = gp_resize(store->memory, store->parents, capacity, sizeof *parents);
  if (!parents) return false;
  store->parents = parents;
  if (store->keeps_notes) {
    uint8_t *notes = gp_resize(store->memory, store->notes, capacity, sizeof *notes);
    if (!notes) return false;
    store->notes = notes;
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
  size_t left = store->memory->cap - at_most(store->memory->used, store->memory->cap);
  return resize_columns(store, count + at_most(count / 2 + 512, left / 2 / row));
}

static size_t bytes_used(const gp_store *store) {
  return store->count ? store->ends[store->count - 1] : 0;
}

static bool grow_key_bytes(gp_store *store, size_t bytes) {
  size_t needed = bytes_used(store) + bytes;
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

void gp_store_recall_ids(gp_store *store) {
  if (!store->forgets_ids) return;
  gp_free(store->memory, store->slots);
  store->slots = NULL;
  store->forgets_ids = false;
}

static GP_INLINE uint32_t append(gp_store *store, size_t width, uint32_t *slot, uint32_t hash,
                                 const void *key, size_t length) {
  size_t id = store->count, start = width ? id * width : bytes_used(store);
  memcpy(store->keys + start, key, length);
  if (!width) store->ends[id] = (uint32_t)(start + length);
  store->indexed = store->count = id + 1;
  *slot = hash << store->bits | (uint32_t)(id + 1);
  return (uint32_t)id;
}

uint32_t gp_store_add(gp_store *store, const void *key, size_t length, uint32_t parent) {
  uint32_t hash = hash_of(key, length), *slot = probe(store, store->width, hash, key, length);
  if (*slot) return id_in(store, *slot);
  uint32_t id = append(store, store->width, slot, hash, key, length);
  store->parents[id] = parent;
  if (store->notes) store->notes[id] = 0;
  return id;
}

/* The stored bytes of a key in words: a narrow key is the low half of its word. */
static GP_INLINE const void *bytes_of(const uint64_t *keys, size_t index, size_t width,
                                      uint32_t *narrow) {
  if (width != sizeof *narrow) return keys + index * (width / sizeof *keys);
  *narrow = (uint32_t)keys[index];
  return narrow;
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
    hashes[i] = hash_of(bytes_of(arrivals.keys, i, width, &narrow), width);
  }
  const bool is_large = store.bits > FIRST_BITS + 4;
  size_t i = 0;
  for (; i < arrivals.count; i++) {
    if (is_large) prefetch_ahead(&store, width, hashes, i, arrivals.count);
    const void *key = bytes_of(arrivals.keys, i, width, &narrow);
    uint32_t *slot = probe(&store, width, hashes[i], key, width);
    if (!*slot) {
      if (store.count >= most) break;
      uint32_t id = append(&store, width, slot, hashes[i], key, width);
      store.parents[id] = arrivals.parents[i];
      if (store.notes) store.notes[id] = arrivals.notes[i];
    }
    arrivals.ids[i] = id_in(&store, *slot);
  }
  shared->indexed = shared->count = store.count;
  return i;
}

static size_t mark_all(gp_store *shared, const gp_arrivals *from, size_t most) {
  gp_store store = *shared;
  const gp_arrivals arrivals = *from;
  uint32_t *fresh = arrivals.ids;
  size_t count = 0;
  for (size_t i = 0; i < FAR_AHEAD && i < arrivals.count; i++) {
    GP_PREFETCH(home_pair(&store, (uint32_t)arrivals.keys[i]));
  }
  for (size_t i = 0; i < arrivals.count; i++) {
    if (i + FAR_AHEAD < arrivals.count) {
      GP_PREFETCH(home_pair(&store, (uint32_t)arrivals.keys[i + FAR_AHEAD]));
    }
    fresh[count] = (uint32_t)i;
    count += mark(&store, (uint32_t)arrivals.keys[i]);
  }
  const size_t kept = at_most(count, most - at_most(store.count, most));
  for (size_t i = 0, id = store.count; i < kept; i++, id++) {
    const uint32_t key = (uint32_t)arrivals.keys[fresh[i]];
    memcpy(store.keys + id * sizeof key, &key, sizeof key);
    store.parents[id] = arrivals.parents[fresh[i]];
    if (store.notes) store.notes[id] = arrivals.notes[fresh[i]];
  }
  shared->pairs = store.pairs;
  shared->indexed = shared->count = store.count + kept;
  return kept < count ? fresh[kept] : arrivals.count;
}

size_t gp_store_add_all(gp_store *store, const gp_arrivals *arrivals, size_t most) {
  if (store->forgets_ids) return mark_all(store, arrivals, most);
  switch (store->width) {
  case 4: return add_all(store, 4, arrivals, most);
  case 8: return add_all(store, 8, arrivals, most);
  default: return add_all(store, store->width, arrivals, most);
  }
}

uint32_t gp_store_find(const gp_store *store, const void *key, size_t length) {
  if (is_indexed(store) && !store->forgets_ids) {
    return id_in(store, *probe(store, store->width, hash_of(key, length), key, length));
  }
  /* A search that stopped in the middle of a rebuild has no index, and pairs hold no ids. */
  for (size_t id = 0; id < store->count; id++) {
    size_t known_length = 0;
    const unsigned char *known = gp_store_key(store, id, &known_length);
    if (known_length == length && !memcmp(known, key, length)) return (uint32_t)id;
  }
  return GP_NO_ID;
}

const unsigned char *gp_store_key(const gp_store *store, size_t id, size_t *length) {
  return key_at(store, store->width, id, length);
}

uint32_t gp_store_find_words(const gp_store *store, const uint64_t *key) {
  uint32_t narrow = 0;
  return gp_store_find(store, bytes_of(key, 0, store->width, &narrow), store->width);
}

void gp_store_read(const gp_store *store, size_t first, size_t count, uint64_t *keys) {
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

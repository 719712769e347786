/* The positions that a search has seen, numbered from 0 in order of arrival.
 *
 * Keys lie side by side in `keys`, with a 32-bit parent each; moves are recovered by replay.
 * An index finds them: that of `bitmap.c` while the store forgets ids, and else that of `index.c`.
 * Growing frees the old index first and rebuilds in short steps, to keep peaks and pauses low. */
#ifndef GP_STORE_H
#define GP_STORE_H

#include "search/stored.h"

typedef enum { GP_STORE_READY, GP_STORE_BUSY, GP_STORE_FULL } gp_store_room;

/* Makes room for `extra` keys of `bytes` in all. While it says BUSY, call it again. */
gp_store_room gp_store_reserve(gp_store *store, size_t extra, size_t bytes);

/* Undoes `forgets_ids`. The index is rebuilt by the next `gp_store_reserve`. */
void gp_store_recall_ids(gp_store *store);

/* Makes room for keys of a new width, no less than the old, and drops the index. The caller then
 * rewrites every key, the last first. False, with the keys as they were, if there is no memory. */
bool gp_store_widen(gp_store *store, size_t width);

/* Forgets all positions but the first `count`. */
void gp_store_truncate(gp_store *store, size_t count);

/* Forgets all positions but these, which get the first ids, each as the parent of the next. False,
 * with the store as it was, if there is no memory. */
bool gp_store_bring_forward(gp_store *store, const uint32_t *ids, size_t count);

/* Adds one key, for which there is room, unless it is known. Returns its id either way. */
uint32_t gp_store_add(gp_store *store, const void *key, size_t length, uint32_t parent);

/* Adds the keys that are new and, unless the store forgets ids, writes the id of each to `ids`.
 * Stops before a key that would be one more than `most`, and returns how many it handled. */
size_t gp_store_add_all(gp_store *store, const gp_arrivals *arrivals, size_t most);

uint32_t gp_store_find(const gp_store *store, const void *key, size_t length);
const unsigned char *gp_store_key(const gp_store *store, size_t id, size_t *length);

/* The same for keys of a fixed width, given as whole words. */
uint32_t gp_store_find_words(const gp_store *store, const uint64_t *key);
void gp_store_read(const gp_store *store, size_t first, size_t count, uint64_t *keys);
void gp_store_gather(const gp_store *store, const uint32_t *ids, size_t count, uint64_t *keys);

#endif

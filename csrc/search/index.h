/* The store's two indexes, both open-addressed in `slots`. Only `store.c` uses them. */
#ifndef GP_INDEX_H
#define GP_INDEX_H

#include "search/stored.h"

/* Enters the stored keys from `indexed` up to `end`. */
void gp_index_rebuild(gp_store *store, size_t end);
void gp_bitmap_rebuild(gp_store *shared, size_t end);

size_t gp_index_add_all(gp_store *store, const gp_arrivals *arrivals, size_t most);
size_t gp_bitmap_add_all(gp_store *shared, const gp_arrivals *from, size_t most);

uint32_t gp_index_add(gp_store *store, const void *key, size_t length, uint32_t parent);
uint32_t gp_index_find(const gp_store *store, const void *key, size_t length);

#endif

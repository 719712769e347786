/* A growing queue of 64-bit states, none of them 0, that takes each state once. */
#ifndef VISITED_H
#define VISITED_H

#include <stdint.h>

#include "pictures.h"

typedef struct visited {
  uint64_t *table, *queue;
  uint32_t *parents;
  size_t count;
  unsigned bits;
} visited;

static inline uint64_t *slot_for(const visited *set, uint64_t state) {
  size_t at = (state * 0x9E3779B97F4A7C15U) >> (64 - set->bits);
  while (set->table[at] && set->table[at] != state) at = (at + 1) % ((size_t)1 << set->bits);
  return &set->table[at];
}

static inline void visit(visited *set, uint64_t state, size_t parent) {
  if (!set->table || 2 * set->count == (size_t)1 << set->bits) {
    set->bits = set->table ? set->bits + 1 : 12;
    const size_t size = (size_t)1 << set->bits;
    free(set->table);
    set->table = calloc(size, sizeof *set->table);
    if (!set->table) abort();
    set->queue = resized(set->queue, size / 2 * sizeof *set->queue);
    set->parents = resized(set->parents, size / 2 * sizeof *set->parents);
    for (size_t i = 0; i < set->count; i++) *slot_for(set, set->queue[i]) = set->queue[i];
  }
  uint64_t *slot = slot_for(set, state);
  if (*slot) return;
  *slot = set->queue[set->count] = state;
  set->parents[set->count++] = (uint32_t)parent;
}

static inline int depth_of(const visited *set, size_t at) {
  int depth = 0;
  for (; at; at = set->parents[at]) depth++;
  return depth;
}

static inline outcome finish(visited *set, int length) {
  free(set->table);
  free(set->queue);
  free(set->parents);
  return (outcome){length, set->count};
}

#endif

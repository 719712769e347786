#include "search/fingerprint.h"

/* Hashes are added up, so every bit must depend on every other. */
static uint64_t scramble(uint64_t word) {
  for (int round = 0; round < 3; round++) word = (word ^ word >> 32) * 0xD6E8FEB86659FD93U + 1;
  return word;
}

/* Depths for first colours spare a long corridor a round for each of its positions. */
static bool colour_by_depth(gp_graph *graph, const gp_store *store) {
  graph->colours = gp_alloc(store->memory, store->count, sizeof *graph->colours);
  if (!graph->colours) return false;
  for (size_t id = 0; id < store->count; id++) {
    const uint32_t parent = store->parents[id];
    graph->colours[id] = parent == GP_NO_ID ? 0 : graph->colours[parent] + 1;
  }
  return true;
}

/* Never 0. */
static uint64_t next_colour(const gp_graph *graph, size_t id) {
  uint64_t sum = scramble(~graph->colours[id]) + graph->distances[id];
  if (id < graph->expanded) {
    for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
      uint64_t cost = 0;
      if (graph->has_costs) memcpy(&cost, &graph->costs[move], sizeof cost);
      sum += scramble(scramble(graph->colours[graph->targets[move]]) + cost);
    }
  }
  const uint64_t colour = scramble(sum);
  return colour ? colour : 1;
}

/* Adds a colour to a hash set in which 0 is an empty slot. Says whether it is new. */
static bool add_colour(uint64_t *slots, size_t size, uint64_t colour) {
  size_t at = (size_t)(colour % size);
  while (slots[at] && slots[at] != colour) at = (at + 1) % size;
  const bool is_new = !slots[at];
  slots[at] = colour;
  return is_new;
}

bool gp_graph_refine(gp_graph *graph, const gp_store *store, gp_fingerprint *fingerprint) {
  if (!graph->colours && !colour_by_depth(graph, store)) return false;
  const size_t size = store->count + store->count / 2 + 1;
  uint64_t *next = gp_alloc_zeroed(store->memory, store->count + size, sizeof *next);
  if (!next) return false;
  *fingerprint = (gp_fingerprint){0};
  for (size_t id = 0; id < store->count; id++) {
    next[id] = next_colour(graph, id);
    fingerprint->colours += add_colour(next + store->count, size, next[id]);
    fingerprint->sum += next[id];
  }
  memcpy(graph->colours, next, store->count * sizeof *next);
  gp_free(store->memory, next);
  return true;
}

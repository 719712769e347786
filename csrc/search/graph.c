#include "search/graph.h"

#include <math.h>

#include "base/sizes.h"

enum { STRETCH = 1 << 14 };

bool gp_graph_reserve(gp_graph *graph, gp_memory *memory, size_t positions, size_t moves) {
  if (graph->moves + moves > UINT32_MAX) return false;
  uint32_t *ends = gp_grow(memory, graph->ends, &graph->ends_capacity, graph->expanded + positions,
                           sizeof *ends);
  if (!ends) return false;
  graph->ends = ends;
  uint32_t *targets = gp_grow(memory, graph->targets, &graph->targets_capacity,
                              graph->moves + moves, sizeof *targets);
  if (targets) graph->targets = targets;
  return targets != NULL;
}

static uint32_t first_move(const gp_graph *graph, size_t id) {
  return id ? graph->ends[id - 1] : 0;
}

static void reach(gp_graph *graph, size_t id, uint32_t distance) {
  assert(graph->distances[id] == GP_DEAD_END); /* so no position is queued twice */
  graph->distances[id] = distance;
  graph->queue[graph->queued++] = (uint32_t)id;
}

/* Each phase handles the positions from `id` up to `end`. */
typedef void phase(gp_graph *graph, const gp_store *store, size_t id, size_t end);

static void queue_wins(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  for (; id < end; id++) {
    bool won = store->masks[id] == GP_MASK_WON;
    graph->source_starts[id] = 0;
    graph->distances[id] = GP_DEAD_END;
    graph->ways[id] = won;
    if (won) reach(graph, id, 0);
  }
}

static void count_sources(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  (void)store;
  for (; id < end && id < graph->expanded; id++) {
    for (uint32_t move = first_move(graph, id); move < graph->ends[id]; move++) {
      graph->source_starts[graph->targets[move]]++;
    }
  }
}

static void sum_sources(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  for (; id < end; id++) graph->source_starts[id] += id ? graph->source_starts[id - 1] : 0;
  if (end == store->count) graph->source_starts[end] = graph->source_starts[end - 1];
}

static void list_sources(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  (void)store;
  for (; id < end && id < graph->expanded; id++) {
    for (uint32_t move = first_move(graph, id); move < graph->ends[id]; move++) {
      graph->sources[--graph->source_starts[graph->targets[move]]] = (uint32_t)id;
    }
  }
}

/* No position is queued twice, so one turn for each is enough to empty the queue. */
static void spread(gp_graph *graph, const gp_store *store, size_t turn, size_t end) {
  (void)store;
  for (; turn < end && graph->taken < graph->queued; turn++) {
    uint32_t id = graph->queue[graph->taken++], here = graph->distances[id];
    uint32_t further = here == GP_UNDECIDED ? here : here + 1;
    for (uint32_t at = graph->source_starts[id]; at < graph->source_starts[id + 1]; at++) {
      uint32_t source = graph->sources[at];
      if (graph->distances[source] == GP_DEAD_END) reach(graph, source, further);
      if (graph->distances[source] == further) graph->ways[source] += graph->ways[id];
    }
  }
}

static void queue_unexplored(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  (void)store;
  for (; id < end; id++) {
    if (id >= graph->expanded && graph->distances[id]) reach(graph, id, GP_UNDECIDED);
  }
}

static void tally(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  (void)store;
  for (; id < end; id++) {
    if (graph->distances[id] == GP_UNDECIDED && id < graph->first_undecided) {
      graph->first_undecided = (uint32_t)id;
    }
    if (graph->distances[id] != GP_DEAD_END) continue;
    if (!graph->dead_ends++) graph->first_dead_end = (uint32_t)id;
  }
}

static phase *const phases[] = {queue_wins, count_sources,    sum_sources, list_sources,
                                spread,     queue_unexplored, spread,      tally};

static bool allocate(gp_graph *graph, gp_memory *memory, size_t count) {
  uint32_t **columns[] = {&graph->source_starts, &graph->queue, &graph->distances};
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
    if (!*columns[i]) *columns[i] = gp_alloc(memory, count + 1, sizeof(uint32_t));
    if (!*columns[i]) return false;
  }
  graph->first_dead_end = graph->first_undecided = GP_NO_ID;
  if (!graph->sources) graph->sources = gp_alloc(memory, graph->moves, sizeof(uint32_t));
  if (graph->sources) graph->ways = gp_alloc(memory, count, sizeof(double));
  return graph->ways != NULL;
}

bool gp_graph_is_swept(const gp_graph *graph) {
  return graph->phase == sizeof phases / sizeof *phases;
}

gp_store_room gp_graph_sweep(gp_graph *graph, const gp_store *store) {
  if (gp_graph_is_swept(graph)) return GP_STORE_READY;
  if (!graph->ways && !allocate(graph, store->memory, store->count)) return GP_STORE_FULL;
  size_t end = store->count - graph->cursor > STRETCH ? graph->cursor + STRETCH : store->count;
  if (end) phases[graph->phase](graph, store, graph->cursor, end);
  graph->cursor = end < store->count ? end : 0;
  graph->phase += !graph->cursor;
  if (!gp_graph_is_swept(graph)) return GP_STORE_BUSY;
  gp_free(store->memory, graph->source_starts);
  gp_free(store->memory, graph->sources);
  gp_free(store->memory, graph->queue);
  return GP_STORE_READY;
}

/* Chances are kept as bits, minus their logarithms, since those of long solutions would underflow.
 */
static double either(double a, double b) {
  return a == HUGE_VAL ? b : fmin(a, b) - log2(1 + exp2(-fabs(a - b)));
}

static void pass_on_chance(const gp_graph *graph, size_t id, double *bits) {
  size_t choices = 0;
  for (uint32_t move = first_move(graph, id); move < graph->ends[id]; move++) {
    choices += graph->targets[move] != id; /* a move that changes nothing is no move */
  }
  const double each = bits[id] + log2((double)choices);
  for (uint32_t move = first_move(graph, id); move < graph->ends[id]; move++) {
    const uint32_t target = graph->targets[move];
    if (graph->distances[target] != graph->distances[id] - 1) continue;
    bits[target] = either(bits[target], each);
  }
}

/* Ids rise along every shortest solution, so one pass forwards meets each position complete. */
double gp_graph_difficulty(const gp_graph *graph, const gp_store *store) {
  assert(gp_graph_is_swept(graph) && graph->distances[0] < GP_UNDECIDED);
  double *bits = gp_alloc(store->memory, store->count, sizeof *bits), total = HUGE_VAL;
  if (!bits) return NAN;
  for (size_t id = 0; id < store->count; id++) bits[id] = id ? HUGE_VAL : 0;
  for (size_t id = 0; id < store->count; id++) {
    if (bits[id] == HUGE_VAL) continue;
    if (graph->distances[id]) {
      pass_on_chance(graph, id, bits);
    } else {
      total = either(total, bits[id]);
    }
  }
  gp_free(store->memory, bits);
  return fmax(total, 0);
}

size_t gp_graph_most_change(const gp_store *store) {
  size_t most = 0, first_length = 0, length = 0;
  for (size_t id = 1; id < store->count; id++) {
    const unsigned char *first = gp_store_key(store, 0, &first_length);
    const unsigned char *key = gp_store_key(store, id, &length);
    size_t change = 0;
    for (size_t at = 0; at < gp_smaller(length, first_length); at++) {
      for (unsigned bits = key[at] ^ first[at]; bits; bits &= bits - 1) change++;
    }
    if (change > most) most = change;
  }
  return most;
}

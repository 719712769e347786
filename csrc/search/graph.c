#include "search/graph.h"

#include <math.h>

#include "base/hints.h"
#include "base/sizes.h"

enum { STRETCH = 1 << 14 };

/* A share of a sum; but whole costs that differ never count as equal. */
static const double ROUNDING = 1e-12, MOST_ROUNDING = 0.25;
/* The distance, in the heap, of a way to a position that was not expanded. It wins any tie. */
static const double OPEN = -HUGE_VAL;

bool gp_graph_reserve(gp_graph *graph, gp_memory *memory, size_t positions, size_t moves) {
  if (graph->moves + moves > UINT32_MAX) return false;
  uint32_t *ends = gp_grow(memory, graph->ends, &graph->ends_capacity, graph->expanded + positions,
                           sizeof *ends);
  if (!ends) return false;
  graph->ends = ends;
  uint32_t *targets = gp_grow(memory, graph->targets, &graph->targets_capacity,
                              graph->moves + moves, sizeof *targets);
  if (!targets) return false;
  graph->targets = targets;
  if (!graph->has_costs) return true;
  double *costs =
      gp_grow(memory, graph->costs, &graph->costs_capacity, graph->moves + moves, sizeof *costs);
  if (costs) graph->costs = costs;
  return costs != NULL;
}

/* The most that counts as equal to a sum of costs, whose rounding depends on its order. */
static double ceiling_of(double cost) {
  return cost + fmin(cost * ROUNDING, MOST_ROUNDING);
}

bool gp_graph_is_best(const gp_graph *graph, size_t from, size_t to, double cost) {
  if (graph->distances[from] >= GP_UNDECIDED || graph->distances[to] >= GP_UNDECIDED) return false;
  const bool is_nearer = graph->distances[to] + 1 == graph->distances[from];
  if (!graph->has_costs) return is_nearer;
  const double *left = graph->costs_left;
  return cost + left[to] <= ceiling_of(left[from]) && (is_nearer || left[to] < left[from]);
}

static bool is_best_move(const gp_graph *graph, size_t id, uint32_t move) {
  const double cost = graph->has_costs ? graph->costs[move] : 1;
  return gp_graph_is_best(graph, id, graph->targets[move], cost);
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
    for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
      graph->source_starts[graph->targets[move]]++;
    }
  }
}

static void sum_sources(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  for (; id < end; id++) graph->source_starts[id] += id ? graph->source_starts[id - 1] : 0;
  if (end == store->count) graph->source_starts[end] = graph->source_starts[end - 1];
}

static GP_INLINE void reverse_moves(gp_graph *graph, size_t id, size_t end, bool has_costs) {
  for (; id < end && id < graph->expanded; id++) {
    for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
      const uint32_t at = --graph->source_starts[graph->targets[move]];
      graph->sources[at] = (uint32_t)id;
      if (has_costs) graph->source_costs[at] = graph->costs[move];
    }
  }
}

/* The loop is compiled twice, so that a graph without costs does not pay for them. */
static void list_sources(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  (void)store;
  if (graph->has_costs) {
    reverse_moves(graph, id, end, true);
  } else {
    reverse_moves(graph, id, end, false);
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

static void push(gp_graph *graph, gp_memory *memory, gp_heap_entry entry) {
  if (!gp_heap_push(&graph->heap, memory, entry)) graph->lacks_memory = true;
}

/* With costs, the distances are found anew by Dijkstra's algorithm. It starts also from what was
 * not expanded, where a win may be free, and so leaves undecided all that is not proved. */
static void push_ends(gp_graph *graph, const gp_store *store, size_t id, size_t end) {
  if (!graph->has_costs) return;
  graph->queued = 0;
  for (; id < end; id++) {
    const bool is_won = graph->distances[id] == 0;
    graph->distances[id] = GP_DEAD_END;
    graph->costs_left[id] = HUGE_VAL;
    graph->ways[id] = is_won;
    if (is_won || id >= graph->expanded) {
      push(graph, store->memory, (gp_heap_entry){0, is_won ? 0 : OPEN, id});
    }
  }
}

static void settle(gp_graph *graph, gp_memory *memory, size_t id, double distance) {
  reach(graph, id, distance == OPEN ? GP_UNDECIDED : (uint32_t)distance);
  graph->costs_left[id] = graph->settled_cost;
  if (distance > 0) {
    for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
      if (is_best_move(graph, id, move)) graph->ways[id] += graph->ways[graph->targets[move]];
    }
  }
  for (uint32_t at = graph->source_starts[id]; at < graph->source_starts[id + 1]; at++) {
    const uint32_t source = graph->sources[at];
    const double cost = graph->source_costs[at] + graph->settled_cost;
    if (graph->distances[source] != GP_DEAD_END) continue;
    if (cost > ceiling_of(graph->costs_left[source])) continue;
    graph->costs_left[source] = fmin(graph->costs_left[source], cost);
    push(graph, memory, (gp_heap_entry){cost, distance + 1, source});
  }
}

/* Costs that count as equal go back in at their ceiling, and so leave in order of distance. */
static void take_cheapest(gp_graph *graph, gp_memory *memory) {
  gp_heap_entry entry = gp_heap_pop(&graph->heap);
  if (graph->distances[entry.value] != GP_DEAD_END) return;
  if (entry.priority > ceiling_of(graph->settled_cost)) graph->settled_cost = entry.priority;
  const double ceiling = ceiling_of(graph->settled_cost);
  if (entry.priority < ceiling) {
    entry.priority = ceiling;
    push(graph, memory, entry);
  } else {
    settle(graph, memory, (size_t)entry.value, entry.tie_break);
  }
}

static phase *const phases[] = {queue_wins,       count_sources, sum_sources, list_sources, spread,
                                queue_unexplored, spread,        tally,       push_ends};
enum { PHASES = sizeof phases / sizeof *phases };

static bool allocate(gp_graph *graph, gp_memory *memory, size_t count) {
  uint32_t **columns[] = {&graph->source_starts, &graph->queue, &graph->distances};
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
    if (!*columns[i]) *columns[i] = gp_alloc(memory, count + 1, sizeof(uint32_t));
    if (!*columns[i]) return false;
  }
  graph->first_dead_end = graph->first_undecided = GP_NO_ID;
  if (graph->has_costs) {
    if (!graph->costs_left) graph->costs_left = gp_alloc(memory, count, sizeof(double));
    if (!graph->source_costs) graph->source_costs = gp_alloc(memory, graph->moves, sizeof(double));
    if (!graph->costs_left || !graph->source_costs) return false;
  }
  if (!graph->sources) graph->sources = gp_alloc(memory, graph->moves, sizeof(uint32_t));
  if (graph->sources) graph->ways = gp_alloc(memory, count, sizeof(double));
  return graph->ways != NULL;
}

bool gp_graph_is_swept(const gp_graph *graph) {
  return graph->phase == PHASES && !graph->heap.count && !graph->lacks_memory;
}

static void advance(gp_graph *graph, const gp_store *store) {
  if (graph->phase == PHASES) {
    for (size_t turn = 0; turn < STRETCH && graph->heap.count; turn++) {
      take_cheapest(graph, store->memory);
    }
    return;
  }
  size_t end = store->count - graph->cursor > STRETCH ? graph->cursor + STRETCH : store->count;
  if (end) phases[graph->phase](graph, store, graph->cursor, end);
  graph->cursor = end < store->count ? end : 0;
  graph->phase += !graph->cursor;
}

gp_store_room gp_graph_sweep(gp_graph *graph, const gp_store *store) {
  if (gp_graph_is_swept(graph)) return GP_STORE_READY;
  if (!graph->ways && !allocate(graph, store->memory, store->count)) return GP_STORE_FULL;
  advance(graph, store);
  if (graph->lacks_memory) return GP_STORE_FULL;
  if (!gp_graph_is_swept(graph)) return GP_STORE_BUSY;
  gp_free(store->memory, graph->source_starts);
  gp_free(store->memory, graph->sources);
  gp_free(store->memory, graph->source_costs);
  gp_free(store->memory, graph->heap.entries);
  if (!graph->has_costs) gp_free(store->memory, graph->queue); /* else the difficulty needs it */
  return GP_STORE_READY;
}

/* Chances are kept as bits, minus their logarithms, since those of long solutions would underflow.
 */
static double either(double a, double b) {
  return a == HUGE_VAL ? b : fmin(a, b) - log2(1 + exp2(-fabs(a - b)));
}

static void pass_on_chance(const gp_graph *graph, size_t id, double *bits) {
  size_t choices = 0;
  for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
    choices += graph->targets[move] != id; /* a move that changes nothing is no move */
  }
  const double each = bits[id] + log2((double)choices);
  for (uint32_t move = gp_graph_first_move(graph, id); move < graph->ends[id]; move++) {
    const uint32_t target = graph->targets[move];
    if (is_best_move(graph, id, move)) bits[target] = either(bits[target], each);
  }
}

static GP_INLINE void visit(const gp_graph *graph, size_t id, double *bits, double *total) {
  if (bits[id] == HUGE_VAL) return;
  if (graph->distances[id]) {
    pass_on_chance(graph, id, bits);
  } else {
    *total = either(*total, bits[id]);
  }
}

/* Ids rise along every shortest solution, and a cheapest one runs backwards through the queue. So
 * one pass meets each position complete. */
double gp_graph_difficulty(const gp_graph *graph, const gp_store *store) {
  assert(gp_graph_is_swept(graph) && graph->distances[0] < GP_UNDECIDED);
  double *bits = gp_alloc(store->memory, store->count, sizeof *bits), total = HUGE_VAL;
  if (!bits) return NAN;
  for (size_t id = 0; id < store->count; id++) bits[id] = id ? HUGE_VAL : 0;
  if (graph->has_costs) {
    for (size_t at = graph->queued; at--;) visit(graph, graph->queue[at], bits, &total);
  } else {
    for (size_t id = 0; id < store->count; id++) visit(graph, id, bits, &total);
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

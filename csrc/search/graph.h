/* The moves between stored positions, and one sweep backwards from the wins, which gives every
 * position its distance to a win and its number of shortest ways there.
 *
 * With costs, the ways are the cheapest ones, and the distance is the fewest moves of any. Free
 * moves could make them endless, so such a move counts only if it lowers the distance. */
#ifndef GP_GRAPH_H
#define GP_GRAPH_H

#include <assert.h>
#include <string.h>

#include "base/heap.h"
#include "search/store.h"

/* Distances that are none: no win can be reached, or the search stopped too early to tell. */
#define GP_DEAD_END UINT32_MAX
#define GP_UNDECIDED (UINT32_MAX - 1)

typedef struct gp_graph {
  /* Position `id` leads to targets[ends[id - 1]] up to targets[ends[id]], if id < expanded. */
  uint32_t *ends, *targets;
  size_t expanded, moves, ends_capacity, targets_capacity;
  bool has_costs;
  double *costs; /* beside `targets` */
  size_t costs_capacity;

  unsigned phase;
  size_t cursor, queued, taken;
  uint32_t *source_starts, *sources, *queue; /* the moves reversed; freed after the sweep */
  double *source_costs;
  gp_heap heap;
  double settled_cost; /* of the position that last left the heap */
  bool lacks_memory;

  uint32_t *distances;
  double *costs_left;
  double *ways; /* exact up to 2^53, and infinite beyond DBL_MAX */
  size_t dead_ends;
  uint32_t first_dead_end;  /* GP_NO_ID if there is none */
  uint32_t first_undecided; /* likewise */

  uint64_t *colours; /* those of `fingerprint.c` */
} gp_graph;

static inline uint32_t gp_graph_first_move(const gp_graph *graph, size_t id) {
  return id ? graph->ends[id - 1] : 0;
}

bool gp_graph_reserve(gp_graph *graph, gp_memory *memory, size_t positions, size_t moves);

/* Records the moves of the next position in turn, within the room reserved. */
static inline void gp_graph_add_move(gp_graph *graph, uint32_t target) {
  assert(graph->moves < graph->targets_capacity);
  graph->targets[graph->moves++] = target;
}
/* Gives the costs of the moves that are about to be added. */
static inline void gp_graph_add_costs(gp_graph *graph, const double *costs, size_t count) {
  if (graph->has_costs) memcpy(graph->costs + graph->moves, costs, count * sizeof *costs);
}
static inline void gp_graph_end_position(gp_graph *graph) {
  assert(graph->expanded < graph->ends_capacity);
  graph->ends[graph->expanded++] = (uint32_t)graph->moves;
}

/* Does a short stretch of the sweep. The store must not grow once it has begun. */
gp_store_room gp_graph_sweep(gp_graph *graph, const gp_store *store);
bool gp_graph_is_swept(const gp_graph *graph);

/* Whether a move of this cost is on one of the ways that are counted. */
bool gp_graph_is_best(const gp_graph *graph, size_t from, size_t to, double cost);

/* Minus log2 of the chance that a player who picks evenly among the moves plays a shortest solution
 * from position 0, which must be the only start and have a distance. NAN if memory runs out. */
double gp_graph_difficulty(const gp_graph *graph, const gp_store *store);

/* The most bits in which a key differs from the first: roughly, how much play can change. */
size_t gp_graph_most_change(const gp_store *store);

#endif

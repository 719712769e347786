/* A queue of stored positions: the caller takes one, and offers what its moves lead to. It is
 * first in, first out, or with `by_cost` cheapest first (Dijkstra and A*). Lua works it for rules
 * of its own, and `best_first.c` for a space. */
#ifndef GP_FRONTIER_H
#define GP_FRONTIER_H

#include "base/heap.h"
#include "search/search.h"

typedef struct gp_route {
  double cost;
  uint32_t moves;
  uint32_t next; /* in its queue, or GP_NO_ID */
} gp_route;

/* Positions with the same f-value and cost wait in a queue, which has one entry in the heap. This
 * is the end of a queue that may still be joined. */
typedef struct gp_queue_end {
  double f_value, cost;
  uint32_t id;
  bool is_open;
} gp_queue_end;

enum { GP_QUEUE_END_BITS = 7 };

typedef struct gp_frontier {
  gp_search *search;
  bool by_cost;
  uint32_t current; /* the position last taken, or GP_NO_ID */
  size_t depth, layer_end;

  gp_route *routes; /* the cheapest known to each position */
  size_t routes_capacity;
  gp_heap heap;
  gp_queue_end ends[1 << GP_QUEUE_END_BITS];
  uint32_t unqueued; /* no position from this one on has been in a queue */
  double f_value;    /* cost plus lower bound, of the current position */
  /* Positions that `max_moves` kept from being expanded. If a win is found that one of them might
   * beat, it becomes the candidate, and the search goes on past the limit to prove it cheapest. */
  gp_heap cut;
  uint32_t candidate;
  double candidate_cost;
} gp_frontier;

void gp_frontier_init(gp_frontier *frontier, gp_search *search, bool by_cost);

/* Rebuilds the index ahead of need and in short steps, which `gp_frontier_offer` would do at one
 * go. Call it between positions, and again before going on for as long as it says false. */
bool gp_frontier_prepare(gp_frontier *frontier);

/* Returns the position's id if it is new, or reached more cheaply; otherwise GP_NO_ID.
 * With `by_cost`, the caller then queues it, with its lower bound. */
uint32_t gp_frontier_offer(gp_frontier *frontier, const void *key, size_t length, double cost);
void gp_frontier_queue(gp_frontier *frontier, uint32_t id, double bound);

/* For a caller that stores positions itself: room for the routes to `count` of them, and then the
 * route to one from the current position, which is kept if it is the best yet. */
bool gp_frontier_reserve(gp_frontier *frontier, size_t count);
bool gp_frontier_improve(gp_frontier *frontier, uint32_t id, bool is_new, double cost);

/* The next position to expand, or GP_NO_ID once the search has ended. */
uint32_t gp_frontier_take(gp_frontier *frontier);

/* With `by_cost`: one more of the same f-value, or GP_NO_ID. The current position stays. */
uint32_t gp_frontier_take_equal(gp_frontier *frontier);

/* With `by_cost`, the goal is tested when a position is taken. Says whether moves may be made from
 * this one. */
bool gp_frontier_test_goal(gp_frontier *frontier, bool won);

#endif

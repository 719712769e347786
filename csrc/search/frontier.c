#include "search/frontier.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/hints.h"
#include "base/sizes.h"

/* A store that is smaller than this is indexed in no time. */
enum { LARGE = 1 << 16, MARGIN = 1 << 12 };

void gp_frontier_init(gp_frontier *frontier, gp_search *search, bool by_cost) {
  search->store.keeps_masks = search->records_graph;
  *frontier = (gp_frontier){
      .search = search, .by_cost = by_cost, .current = GP_NO_ID, .candidate = GP_NO_ID};
}

static uint32_t stop(gp_frontier *frontier, gp_status status) {
  frontier->search->status = status;
  return GP_NO_ID;
}

bool gp_frontier_reserve(gp_frontier *frontier, size_t count) {
  if (count <= frontier->routes_capacity) return true;
  gp_route *routes = gp_grow(frontier->search->store.memory, frontier->routes,
                             &frontier->routes_capacity, count, sizeof *routes);
  if (routes) frontier->routes = routes;
  return routes != NULL;
}

static bool make_room(gp_frontier *frontier, size_t length) {
  gp_search *search = frontier->search;
  gp_store_room room = GP_STORE_BUSY;
  while (room == GP_STORE_BUSY) room = gp_store_reserve(&search->store, 1, length);
  if (room == GP_STORE_FULL) return false;
  if (search->records_graph) return gp_graph_reserve(&search->graph, search->store.memory, 1, 1);
  return !frontier->by_cost || gp_frontier_reserve(frontier, search->store.count + 1);
}

bool gp_frontier_prepare(gp_frontier *frontier) {
  gp_store *store = &frontier->search->store;
  return store->count < LARGE || frontier->search->status != GP_RUNNING ||
         gp_store_reserve(store, MARGIN, 0) != GP_STORE_BUSY;
}

bool gp_frontier_improve(gp_frontier *frontier, uint32_t id, bool is_new, double cost) {
  gp_route route = {0};
  if (frontier->current != GP_NO_ID) {
    route = frontier->routes[frontier->current];
    route.cost += cost;
    route.moves++;
  }
  const gp_route *known = &frontier->routes[id];
  /* Under a limit on moves, the shorter of two routes of one cost may be the one that fits. */
  const bool counts_moves = frontier->search->max_moves != SIZE_MAX;
  const bool is_better = is_new || route.cost < known->cost ||
                         (counts_moves && route.cost == known->cost && route.moves < known->moves);
  if (!is_better) return false;
  route.next = is_new ? GP_NO_ID : known->next;
  frontier->routes[id] = route;
  frontier->search->store.parents[id] = frontier->current;
  return true;
}

uint32_t gp_frontier_offer(gp_frontier *frontier, const void *key, size_t length, double cost) {
  gp_search *search = frontier->search;
  if (search->status != GP_RUNNING) return GP_NO_ID;
  size_t count = search->store.count;
  if (count >= search->max_states && gp_store_find(&search->store, key, length) == GP_NO_ID) {
    return stop(frontier, GP_OUT_OF_STATES);
  }
  if (!make_room(frontier, length)) return stop(frontier, GP_OUT_OF_MEMORY);
  uint32_t id = gp_store_add(&search->store, key, length, frontier->current);
  if (search->records_graph && frontier->current != GP_NO_ID) {
    gp_graph_add_costs(&search->graph, &cost, 1);
    gp_graph_add_move(&search->graph, id);
  }
  bool is_news =
      frontier->by_cost ? gp_frontier_improve(frontier, id, id == count, cost) : id == count;
  return is_news ? id : GP_NO_ID;
}

static void push(gp_frontier *frontier, gp_heap *heap, gp_heap_entry entry) {
  if (!gp_heap_push(heap, frontier->search->store.memory, entry)) stop(frontier, GP_OUT_OF_MEMORY);
}

/* Of equal f-values the one further along goes first, as it is likelier to be near the end. */
static gp_heap_entry entry_for(double f_value, double cost, uint32_t id, bool heads_queue) {
  return (gp_heap_entry){f_value, -cost, 2 * (uint64_t)id + heads_queue};
}

static gp_queue_end *end_for(gp_frontier *frontier, double f_value, double cost) {
  const double blend = 1000 * f_value + cost;
  uint64_t bits = 0;
  memcpy(&bits, &blend, sizeof bits);
  return &frontier->ends[gp_mix(bits >> 32) >> (64 - GP_QUEUE_END_BITS)];
}

void gp_frontier_queue(gp_frontier *frontier, uint32_t id, double bound) {
  const double cost = frontier->routes[id].cost, f_value = cost + bound;
  /* One that has become cheaper still holds its place in its first queue. */
  if (id < frontier->unqueued) {
    push(frontier, &frontier->heap, entry_for(f_value, cost, id, false));
    return;
  }
  frontier->unqueued = id + 1;
  gp_queue_end *end = end_for(frontier, f_value, cost);
  if (end->is_open && end->f_value == f_value && end->cost == cost) {
    frontier->routes[end->id].next = id;
  } else {
    push(frontier, &frontier->heap, entry_for(f_value, cost, id, true));
  }
  *end = (gp_queue_end){f_value, cost, id, true};
}

/* Takes the first position out of the heap's first entry. */
static uint32_t dequeue(gp_frontier *frontier) {
  const gp_heap_entry first = frontier->heap.entries[0];
  const uint32_t id = (uint32_t)(first.value / 2);
  const uint32_t next = first.value % 2 ? frontier->routes[id].next : GP_NO_ID;
  if (next != GP_NO_ID) {
    GP_PREFETCH(&frontier->routes[next]);
    gp_heap_replace(&frontier->heap, entry_for(first.priority, -first.tie_break, next, true));
    return id;
  }
  gp_heap_pop(&frontier->heap);
  gp_queue_end *end = end_for(frontier, first.priority, -first.tie_break);
  if (end->id == id) end->is_open = false;
  return id;
}

/* Takes the best position whose entry is still current, unless its f-value is above `most`. */
static uint32_t pop(gp_frontier *frontier, double most) {
  while (frontier->heap.count && frontier->heap.entries[0].priority <= most) {
    const gp_heap_entry first = frontier->heap.entries[0];
    const uint32_t id = dequeue(frontier);
    if (-first.tie_break > frontier->routes[id].cost) continue;
    frontier->f_value = first.priority;
    return id;
  }
  return GP_NO_ID;
}

uint32_t gp_frontier_take_equal(gp_frontier *frontier) {
  return pop(frontier, frontier->f_value);
}

static uint32_t take_cheapest(gp_frontier *frontier) {
  const uint32_t id = pop(frontier, HUGE_VAL);
  const bool may_beat_candidate =
      frontier->candidate == GP_NO_ID || frontier->f_value < frontier->candidate_cost;
  const double least_cut = frontier->cut.count ? frontier->cut.entries->priority : HUGE_VAL;
  if (id != GP_NO_ID && may_beat_candidate) {
    gp_search_prove(frontier->search, fmin(frontier->f_value, least_cut));
    return id;
  }
  if (frontier->candidate == GP_NO_ID) {
    return stop(frontier, frontier->cut.count ? GP_OUT_OF_MOVES : GP_EXHAUSTED);
  }
  gp_search_accept(frontier->search, frontier->candidate);
  return GP_NO_ID;
}

static uint32_t take_oldest(gp_frontier *frontier) {
  gp_search *search = frontier->search;
  for (uint32_t id = frontier->current + 1;; id++) {
    if (search->records_graph && id) {
      if (!gp_graph_reserve(&search->graph, search->store.memory, 1, 0)) {
        return stop(frontier, GP_OUT_OF_MEMORY);
      }
      gp_graph_end_position(&search->graph);
    }
    if (id == search->store.count) return stop(frontier, GP_EXHAUSTED);
    if (id == frontier->layer_end) {
      frontier->layer_end = search->store.count;
      gp_search_prove(search, (double)++frontier->depth);
      if (frontier->depth > search->max_moves) return stop(frontier, GP_OUT_OF_MOVES);
    }
    if (!search->records_graph || search->store.masks[id] != GP_MASK_WON) return id;
  }
}

uint32_t gp_frontier_take(gp_frontier *frontier) {
  if (frontier->search->status != GP_RUNNING) return GP_NO_ID;
  frontier->current = frontier->by_cost ? take_cheapest(frontier) : take_oldest(frontier);
  return frontier->current;
}

static void reach_goal(gp_frontier *frontier, double cost) {
  gp_heap *cut = &frontier->cut;
  if (frontier->candidate != GP_NO_ID) {
    /* This one is cheaper, so the cheapest solution is too long. */
    stop(frontier, GP_OUT_OF_MOVES);
  } else if (!cut->count || cut->entries->priority >= cost) {
    gp_search_accept(frontier->search, frontier->current);
  } else {
    frontier->candidate = frontier->current;
    frontier->candidate_cost = cost;
    for (; cut->count; cut->count--) push(frontier, &frontier->heap, cut->entries[cut->count - 1]);
  }
}

bool gp_frontier_test_goal(gp_frontier *frontier, bool won) {
  const gp_route route = frontier->routes[frontier->current];
  if (won) {
    reach_goal(frontier, route.cost);
    return false;
  }
  if (route.moves < frontier->search->max_moves || frontier->candidate != GP_NO_ID) return true;
  push(frontier, &frontier->cut,
       entry_for(frontier->f_value, route.cost, frontier->current, false));
  return false;
}

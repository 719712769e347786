#include "search/frontier.h"

#include <math.h>
#include <stdint.h>

#include "base/hints.h"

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
void gp_frontier_queue(gp_frontier *frontier, uint32_t id, double bound) {
  const double cost = frontier->routes[id].cost;
  gp_heap *heap = cost + bound <= frontier->f_value ? &frontier->near : &frontier->heap;
  push(frontier, heap, (gp_heap_entry){cost + bound, -cost, id});
}

/* Takes the best entry that is still current, unless its f-value is above `most`. */
static uint32_t pop(gp_frontier *frontier, double most) {
  gp_heap *heap = &frontier->heap, *near = &frontier->near;
  while (heap->count || near->count) {
    const bool is_near =
        !heap->count || (near->count && gp_heap_precedes(near->entries, heap->entries));
    if ((is_near ? near : heap)->entries->priority > most) break;
    const gp_heap_entry entry = gp_heap_pop(is_near ? near : heap);
    if (!is_near && heap->count) {
      GP_PREFETCH(&frontier->routes[heap->entries->value]);
      GP_PREFETCH(&frontier->search->store.parents[heap->entries->value]);
      gp_store_prefetch_key(&frontier->search->store, heap->entries->value);
    }
    if (-entry.tie_break > frontier->routes[entry.value].cost) continue;
    frontier->f_value = entry.priority;
    return (uint32_t)entry.value;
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
       (gp_heap_entry){frontier->f_value, -route.cost, frontier->current});
  return false;
}

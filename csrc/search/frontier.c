#include "search/frontier.h"

#include <math.h>

void gp_frontier_init(gp_frontier *frontier, gp_search *search, bool by_cost) {
  search->store.keeps_masks = search->records_graph;
  *frontier = (gp_frontier){
      .search = search, .by_cost = by_cost, .current = GP_NO_ID, .least_cut = HUGE_VAL};
}

static uint32_t stop(gp_frontier *frontier, gp_status status) {
  frontier->search->status = status;
  return GP_NO_ID;
}

static bool make_room(gp_frontier *frontier, size_t length) {
  gp_search *search = frontier->search;
  gp_store_room room = GP_STORE_BUSY;
  while (room == GP_STORE_BUSY) room = gp_store_reserve(&search->store, 1, length);
  if (room == GP_STORE_FULL) return false;
  if (search->records_graph) return gp_graph_reserve(&search->graph, search->store.memory, 1, 1);
  if (!frontier->by_cost) return true;
  gp_route *routes = gp_grow(search->store.memory, frontier->routes, &frontier->routes_capacity,
                             search->store.count + 1, sizeof *routes);
  if (routes) frontier->routes = routes;
  return routes != NULL;
}

/* Keeps the route to `id` through the current position if it is the best yet. */
static bool improve(gp_frontier *frontier, uint32_t id, bool is_new, double cost) {
  gp_route route = {0};
  if (frontier->current != GP_NO_ID) {
    route = frontier->routes[frontier->current];
    route.cost += cost;
    route.moves++;
  }
  const gp_route *known = &frontier->routes[id];
  if (!is_new && route.cost >= known->cost) return false;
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
  if (search->records_graph && frontier->current != GP_NO_ID) gp_graph_add_move(&search->graph, id);
  bool is_news = frontier->by_cost ? improve(frontier, id, id == count, cost) : id == count;
  return is_news ? id : GP_NO_ID;
}

/* Of equal f-values the one further along goes first, as it is likelier to be near the end. */
void gp_frontier_queue(gp_frontier *frontier, uint32_t id, double bound) {
  const double cost = frontier->routes[id].cost;
  const gp_heap_entry entry = {cost + bound, -cost, id};
  if (!gp_heap_push(&frontier->heap, frontier->search->store.memory, entry)) {
    stop(frontier, GP_OUT_OF_MEMORY);
  }
}

static uint32_t take_cheapest(gp_frontier *frontier) {
  while (frontier->heap.count) {
    const gp_heap_entry entry = gp_heap_pop(&frontier->heap);
    if (-entry.tie_break > frontier->routes[entry.value].cost) continue;
    frontier->f_value = entry.priority;
    return (uint32_t)entry.value;
  }
  return stop(frontier, frontier->was_cut ? GP_OUT_OF_MOVES : GP_EXHAUSTED);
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
      if (++frontier->depth > search->max_moves) return stop(frontier, GP_OUT_OF_MOVES);
    }
    if (!search->records_graph || search->store.masks[id] != GP_MASK_WON) return id;
  }
}

uint32_t gp_frontier_take(gp_frontier *frontier) {
  if (frontier->search->status != GP_RUNNING) return GP_NO_ID;
  frontier->current = frontier->by_cost ? take_cheapest(frontier) : take_oldest(frontier);
  return frontier->current;
}

bool gp_frontier_test_goal(gp_frontier *frontier, bool won) {
  const gp_route *route = &frontier->routes[frontier->current];
  if (won) {
    /* A longer and cheaper solution may lie behind the cut, so this one would not be proved. */
    if (route->cost > frontier->least_cut) {
      stop(frontier, GP_OUT_OF_MOVES);
    } else {
      gp_search_accept(frontier->search, frontier->current);
    }
    return false;
  }
  if (route->moves < frontier->search->max_moves) return true;
  if (frontier->f_value < frontier->least_cut) frontier->least_cut = frontier->f_value;
  frontier->was_cut = true;
  return false;
}

/* What a search that records its graph can tell once it has been swept. */
#include <math.h>

#include "binding/search.h"
#include "search/fingerprint.h"

static int search_sweep(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  gp_search *search = &bound->search;
  luaL_argcheck(L, search->records_graph, 1, "not a map");
  if (search->status == GP_RUNNING || search->status == GP_SUSPENDED) {
    search->status = GP_OUT_OF_STATES;
  }
  search->store.memory->cap = bound->max_memory;
  gp_store_room room = gp_graph_sweep(&search->graph, &search->store);
  if (room == GP_STORE_FULL) return 0;
  lua_pushboolean(L, room == GP_STORE_READY);
  return 1;
}

static gp_search *check_swept(lua_State *L) {
  gp_search *search = &gp_check_search(L)->search;
  luaL_argcheck(L, gp_graph_is_swept(&search->graph), 1, "not swept");
  return search;
}

static int search_summary(lua_State *L) {
  const gp_graph *graph = &check_swept(L)->graph;
  lua_pushinteger(L, (lua_Integer)graph->expanded);
  lua_pushinteger(L, (lua_Integer)graph->dead_ends);
  gp_push_id(L, graph->first_dead_end);
  gp_push_id(L, graph->first_undecided);
  return 4;
}

static int search_distance(lua_State *L) {
  const gp_search *search = check_swept(L);
  uint32_t id = gp_check_id(L, 2, search), distance = search->graph.distances[id];
  if (distance == GP_UNDECIDED) return 0;
  if (distance == GP_DEAD_END) {
    lua_pushnumber(L, HUGE_VAL);
  } else {
    lua_pushinteger(L, distance);
  }
  lua_pushnumber(L, search->graph.ways[id]);
  if (!search->graph.has_costs) return 2;
  lua_pushnumber(L, search->graph.costs_left[id]);
  return 3;
}

static int search_is_best(lua_State *L) {
  const gp_search *search = check_swept(L);
  const uint32_t from = gp_check_id(L, 2, search), to = gp_check_id(L, 3, search);
  lua_pushboolean(L, gp_graph_is_best(&search->graph, from, to, luaL_checknumber(L, 4)));
  return 1;
}

/* The next id after argument 5, up to argument 6, whose distance and uniqueness are as asked. */
static int search_next_at(lua_State *L) {
  const gp_search *search = check_swept(L);
  size_t low = gp_check_limit(L, 2), high = gp_check_limit(L, 3), end = gp_check_limit(L, 6);
  bool unique = lua_toboolean(L, 4);
  for (size_t id = gp_check_limit(L, 5); id < end && id < search->store.count; id++) {
    uint32_t distance = search->graph.distances[id];
    if (distance < low || distance > high || distance >= GP_UNDECIDED) continue;
    if (!unique || search->graph.ways[id] == 1) return gp_push_id(L, (uint32_t)id);
  }
  return 0;
}

static int search_difficulty(lua_State *L) {
  const gp_search *search = check_swept(L);
  if (!search->store.count || search->graph.distances[0] >= GP_UNDECIDED) return 0;
  double bits = gp_graph_difficulty(&search->graph, &search->store);
  lua_pushnumber(L, bits);
  return isfinite(bits) ? 1 : 0;
}

static int search_most_change(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)gp_graph_most_change(&check_swept(L)->store));
  return 1;
}

static int search_refine(lua_State *L) {
  gp_search *search = check_swept(L);
  gp_fingerprint fingerprint;
  if (!gp_graph_refine(&search->graph, &search->store, &fingerprint)) return 0;
  lua_pushinteger(L, (lua_Integer)fingerprint.colours);
  lua_pushinteger(L, (lua_Integer)fingerprint.sum);
  return 2;
}

const luaL_Reg gp_graph_methods[] = {{"sweep", search_sweep},
                                     {"summary", search_summary},
                                     {"distance", search_distance},
                                     {"is_best", search_is_best},
                                     {"next_at", search_next_at},
                                     {"difficulty", search_difficulty},
                                     {"most_change", search_most_change},
                                     {"refine", search_refine},
                                     {NULL, NULL}};

#include "binding/search.h"

#include "base/clock.h"
#include "search/best_first.h"
#include "search/finder.h"
#include "search/layers.h"

void *gp_bound_search_new(lua_State *L, gp_handle *handle, const gp_search_kind *kind, int first) {
  gp_search search = {.store.memory = &handle->memory,
                      .records_graph = lua_toboolean(L, first),
                      .max_moves = gp_check_limit(L, first + 1),
                      .max_states = gp_check_limit(L, first + 2)};
  size_t max_memory = gp_check_limit(L, first + 3);
  /* Sweeping a graph takes about as much again as exploring it. */
  handle->memory.cap = search.records_graph ? max_memory / 5 * 2 : max_memory;
  gp_bound_search *bound = gp_alloc_zeroed(&handle->memory, 1, kind->size);
  if (!bound) return NULL;
  bound->kind = kind;
  bound->search = search;
  gp_memory_nest(&bound->search.workspace, &handle->memory);
  bound->max_memory = max_memory;
  return bound;
}

gp_bound_search *gp_check_search(lua_State *L) {
  gp_bound_search *bound = gp_handle_check_self(L)->object;
  const bool is_usable = !bound->kind->is_usable || bound->kind->is_usable(bound);
  luaL_argcheck(L, is_usable, 1, "its board is closed");
  return bound;
}

const gp_method *gp_check_method(lua_State *L, int index, bool records_graph) {
  static const char *const names[] = {"layers", "best_first", "finder", NULL};
  static const gp_method *const methods[] = {&gp_by_layers, &gp_best_first, &gp_finder};
  luaL_checktype(L, index, LUA_TSTRING);
  const gp_method *method = methods[luaL_checkoption(L, index, NULL, names)];
  luaL_argcheck(L, method == &gp_by_layers || !records_graph, index, "not for a map");
  return method;
}

uint32_t gp_check_id(lua_State *L, int index, const gp_search *search) {
  return (uint32_t)gp_check_range(L, index, 1, (lua_Integer)search->store.count) - 1;
}

int gp_push_id(lua_State *L, uint32_t id) {
  if (id == GP_NO_ID) {
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, (lua_Integer)id + 1);
  }
  return 1;
}

int gp_push_state(lua_State *L, gp_bound_search *bound, uint32_t id) {
  if (id == GP_NO_ID) {
    lua_pushnil(L);
  } else {
    bound->kind->push_state(L, bound, id);
  }
  return 1;
}

void gp_push_status(lua_State *L, gp_status status) {
  static const char *const names[] = {"running", "solved", "exhausted", "moves",
                                      "states",  "memory", "suspended"};
  lua_pushstring(L, names[status]);
}

static int search_status(lua_State *L) {
  const gp_search *search = &gp_check_search(L)->search;
  const gp_status status = search->status;
  lua_pushinteger(L, (lua_Integer)search->store.count);
  gp_push_id(L, status == GP_SOLVED || status == GP_SUSPENDED ? search->last : GP_NO_ID);
  gp_push_status(L, status);
  lua_insert(L, -3);
  gp_handle_report(L, lua_touserdata(L, 1));
  return 3;
}

static int search_state(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  return gp_push_state(L, bound, gp_check_id(L, 2, &bound->search));
}

static int search_parent(lua_State *L) {
  const gp_search *search = &gp_check_search(L)->search;
  return gp_push_id(L, search->store.parents[gp_check_id(L, 2, search)]);
}

static int search_find(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  return gp_push_id(L, bound->kind->find(L, bound, 2));
}

static int search_run(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  lua_Number seconds = luaL_checknumber(L, 2);
  luaL_argcheck(L, seconds >= 0 && seconds <= 1, 2, "a slice is at most a second");
  if (bound->search.status == GP_RUNNING) bound->kind->run(bound, gp_now() + seconds);
  return 0;
}

static int search_step(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  return gp_push_id(L, bound->search.status == GP_RUNNING ? bound->kind->step(bound) : GP_NO_ID);
}

static int search_at_least(lua_State *L) {
  lua_pushnumber(L, gp_check_search(L)->search.at_least);
  return 1;
}

gp_solver *gp_check_finder(lua_State *L) {
  gp_solver *solver = gp_check_search(L)->solver;
  luaL_argcheck(L, solver && solver->method == &gp_finder, 1, "not a finder");
  return solver;
}

static int search_go_on(lua_State *L) {
  gp_finder_go_on(gp_check_finder(L));
  return 0;
}

static int search_accept(lua_State *L) {
  gp_search *search = &gp_check_search(L)->search;
  gp_search_accept(search, gp_check_id(L, 2, search));
  return 0;
}

void gp_search_register(lua_State *L, const gp_search_kind *kind, const luaL_Reg *methods) {
  static const luaL_Reg none[] = {{NULL, NULL}};
  static const luaL_Reg common[] = {{"status", search_status},
                                    {"state", search_state},
                                    {"parent", search_parent},
                                    {"find", search_find},
                                    {"accept", search_accept},
                                    {"at_least", search_at_least},
                                    {NULL, NULL}};
  static const luaL_Reg self_driven[] = {
      {"go_on", search_go_on}, {"run", search_run}, {"step", search_step}, {NULL, NULL}};
  gp_handle_register(L, kind->type, none);
  gp_handle_add_methods(L, kind->type, common);
  gp_handle_add_methods(L, kind->type, gp_graph_methods);
  if (kind->run) gp_handle_add_methods(L, kind->type, self_driven);
  gp_handle_add_methods(L, kind->type, methods);
}

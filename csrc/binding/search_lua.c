/* A search over plain Lua states, which Lua drives. */
#include <math.h>

#include "binding/module.h"
#include "binding/search.h"

enum { BY_COST = 1, MAPS, LAST_ARGUMENT = MAPS + 3 };

static int new_search(lua_State *L) {
  lua_settop(L, LAST_ARGUMENT);
  bool by_cost = lua_toboolean(L, BY_COST);
  luaL_argcheck(L, !(by_cost && lua_toboolean(L, MAPS)), MAPS, "a map takes no costs");
  gp_handle *handle = gp_handle_new(L, GP_SEARCH_TYPE);
  gp_bound_search *bound = gp_bound_search_new(L, handle, MAPS);
  if (!bound) return gp_handle_refuse(L, handle);
  gp_frontier_init(&bound->frontier, &bound->search, by_cost);
  bound->packer.memory = &handle->memory;
  handle->object = bound;
  return 1;
}

/* These methods run for every move, so they know their metatable and need not look it up. */
static gp_bound_search *check_lua_search(lua_State *L) {
  const gp_handle *handle = lua_touserdata(L, 1);
  bool is_search = handle && lua_getmetatable(L, 1);
  if (is_search) {
    is_search = lua_rawequal(L, -1, lua_upvalueindex(1));
    lua_pop(L, 1);
  }
  gp_bound_search *bound = is_search && handle->object ? handle->object : gp_check_search(L);
  luaL_argcheck(L, !bound->board, 1, "a search over pieces");
  return bound;
}

static gp_frontier *check_costed(lua_State *L) {
  gp_frontier *frontier = &check_lua_search(L)->frontier;
  luaL_argcheck(L, frontier->by_cost, 1, "a search without costs");
  return frontier;
}

static double check_cost(lua_State *L, int index) {
  double cost = luaL_optnumber(L, index, 1);
  luaL_argcheck(L, cost >= 0 && isfinite(cost), index, "expected a finite number, 0 or more");
  return cost;
}

static int search_offer(lua_State *L) {
  gp_bound_search *bound = check_lua_search(L);
  double cost = bound->frontier.by_cost ? check_cost(L, 3) : 1;
  lua_settop(L, 2);
  gp_packer *packer = &bound->packer;
  const char *fault = gp_pack_plain(L, 2, packer);
  if (!fault) {
    gp_push_id(L, gp_frontier_offer(&bound->frontier, packer->bytes, packer->length, cost));
    lua_pushnil(L);
    lua_pushboolean(L, lua_istable(L, 2));
    return 3;
  }
  if (packer->lacks_memory) {
    if (bound->search.status == GP_RUNNING) bound->search.status = GP_OUT_OF_MEMORY;
    return 0;
  }
  lua_pushnil(L);
  lua_pushstring(L, fault);
  return 2;
}

static int search_queue(lua_State *L) {
  gp_frontier *frontier = check_costed(L);
  gp_frontier_queue(frontier, gp_check_id(L, 2, frontier->search), check_cost(L, 3));
  return 0;
}

static int search_take(lua_State *L) {
  gp_bound_search *bound = check_lua_search(L);
  uint32_t id = gp_frontier_take(&bound->frontier);
  gp_push_id(L, id);
  gp_push_state(L, bound, id);
  const bool is_table = lua_istable(L, -1);
  lua_pushboolean(L, is_table);
  if (is_table || id == GP_NO_ID) return 3;
  /* Making the state may have run a finalizer that closed the search. */
  bound = check_lua_search(L);
  if (bound->search.maps) return 3;
  return 3 + gp_push_state(L, bound, bound->search.store.parents[id]);
}

static int search_judge(lua_State *L) {
  gp_frontier *frontier = check_costed(L);
  luaL_argcheck(L, frontier->current != GP_NO_ID, 1, "no position was taken");
  lua_pushboolean(L, gp_frontier_judge(frontier, lua_toboolean(L, 2)));
  return 1;
}

const luaL_Reg gp_lua_search_methods[] = {{"offer", search_offer},
                                          {"queue", search_queue},
                                          {"take", search_take},
                                          {"judge", search_judge},
                                          {NULL, NULL}};

void gp_open_lua_search(lua_State *L) {
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "lua_search");
}

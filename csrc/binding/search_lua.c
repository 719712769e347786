/* A search over plain Lua states, which Lua drives. */
#include <math.h>
#include <string.h>

#include "binding/module.h"
#include "binding/plain.h"
#include "binding/search.h"
#include "search/frontier.h"

enum { HAS_COSTS = 1, RECORDS_GRAPH, LAST_ARGUMENT = RECORDS_GRAPH + 3 };

/* The exact bytes of the states that hold a whole float, which their keys would give back as an
 * integer. `starts` has an entry for the first `count` ids: an offset plus one, or else 0. */
typedef struct exact_states {
  unsigned char *bytes;
  size_t *starts;
  size_t length, capacity, count, starts_capacity;
} exact_states;

typedef struct lua_search {
  gp_bound_search bound;
  gp_frontier frontier;
  gp_packer packer;
  exact_states exact;
} lua_search;

static void push_state(lua_State *L, gp_bound_search *bound, uint32_t id) {
  size_t length = 0;
  const unsigned char *bytes = gp_store_key(&bound->search.store, id, &length);
  const exact_states *exact = &((lua_search *)bound)->exact;
  if (id < exact->count && exact->starts[id]) {
    bytes = exact->bytes + exact->starts[id] - 1;
    memcpy(&length, bytes, sizeof length);
    bytes += sizeof length;
  }
  gp_push_plain(L, bytes, length);
}

/* Keeps the state at `index` as that of `id`, which is new. False if memory runs out. */
static bool keep_exactly(lua_State *L, int index, lua_search *self, uint32_t id) {
  gp_packer *packer = &self->packer;
  exact_states *exact = &self->exact;
  if (gp_pack_exactly(L, index, packer)) return false;
  const size_t end = exact->length + sizeof packer->length + packer->length;
  unsigned char *bytes = gp_grow(packer->memory, exact->bytes, &exact->capacity, end, 1);
  if (bytes) exact->bytes = bytes;
  size_t *starts = gp_grow(packer->memory, exact->starts, &exact->starts_capacity, id + (size_t)1,
                           sizeof *starts);
  if (starts) exact->starts = starts;
  if (!bytes || !starts) return false;
  while (exact->count < id) starts[exact->count++] = 0;
  starts[exact->count++] = exact->length + 1;
  memcpy(bytes + exact->length, &packer->length, sizeof packer->length);
  memcpy(bytes + end - packer->length, packer->bytes, packer->length);
  exact->length = end;
  return true;
}

static uint32_t find(lua_State *L, gp_bound_search *bound, int index) {
  gp_packer *packer = &((lua_search *)bound)->packer;
  luaL_checkany(L, index);
  const char *fault = gp_pack_plain(L, index, packer);
  luaL_argcheck(L, !fault, index, packer->lacks_memory ? "not enough memory" : fault);
  return gp_store_find(&bound->search.store, packer->bytes, packer->length);
}

static const gp_search_kind KIND = {.type = "gridpuzzle.lua_search",
                                    .size = sizeof(lua_search),
                                    .push_state = push_state,
                                    .find = find};

static int new_search(lua_State *L) {
  lua_settop(L, LAST_ARGUMENT);
  const bool has_costs = lua_toboolean(L, HAS_COSTS);
  gp_handle *handle = gp_handle_new(L, KIND.type);
  lua_search *self = gp_bound_search_new(L, handle, &KIND, RECORDS_GRAPH);
  if (!self) return gp_handle_refuse(L, handle);
  gp_search *search = &self->bound.search;
  search->graph.has_costs = has_costs;
  gp_frontier_init(&self->frontier, search, has_costs && !search->records_graph);
  self->packer.memory = &handle->memory;
  handle->object = self;
  return 1;
}

static lua_search *check_lua_search(lua_State *L) {
  return gp_handle_check_self(L)->object;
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
  lua_search *self = check_lua_search(L);
  double cost = self->bound.search.graph.has_costs ? check_cost(L, 3) : 1;
  lua_settop(L, 2);
  gp_packer *packer = &self->packer;
  const char *fault = gp_pack_plain(L, 2, packer);
  if (!fault) {
    const size_t count = self->bound.search.store.count;
    const uint32_t id = gp_frontier_offer(&self->frontier, packer->bytes, packer->length, cost);
    if (id == count && packer->has_whole_float && !keep_exactly(L, 2, self, id)) {
      self->bound.search.status = GP_OUT_OF_MEMORY;
      return 0;
    }
    gp_push_id(L, id);
    lua_pushnil(L);
    lua_pushboolean(L, lua_istable(L, 2));
    return 3;
  }
  if (packer->lacks_memory) {
    if (self->bound.search.status == GP_RUNNING) self->bound.search.status = GP_OUT_OF_MEMORY;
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

static int search_prepare(lua_State *L) {
  lua_pushboolean(L, gp_frontier_prepare(&check_lua_search(L)->frontier));
  return 1;
}

static int search_take(lua_State *L) {
  lua_search *self = check_lua_search(L);
  uint32_t id = gp_frontier_take(&self->frontier);
  gp_push_id(L, id);
  gp_push_state(L, &self->bound, id);
  const bool is_table = lua_istable(L, -1);
  lua_pushboolean(L, is_table);
  if (is_table || id == GP_NO_ID) return 3;
  /* Making the state may have run a finalizer that closed the search. */
  self = check_lua_search(L);
  if (self->bound.search.records_graph) return 3;
  return 3 + gp_push_state(L, &self->bound, self->bound.search.store.parents[id]);
}

static int search_test_goal(lua_State *L) {
  gp_frontier *frontier = check_costed(L);
  luaL_argcheck(L, frontier->current != GP_NO_ID, 1, "no position was taken");
  lua_pushboolean(L, gp_frontier_test_goal(frontier, lua_toboolean(L, 2)));
  return 1;
}

static const luaL_Reg METHODS[] = {{"offer", search_offer},         {"queue", search_queue},
                                   {"prepare", search_prepare},     {"take", search_take},
                                   {"test_goal", search_test_goal}, {NULL, NULL}};

void gp_open_lua_search(lua_State *L) {
  gp_search_register(L, &KIND, METHODS);
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "lua_search");
}

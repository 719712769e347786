#include "binding/search.h"

#include "binding/module.h"

gp_bound_search *gp_bound_search_new(lua_State *L, gp_handle *handle, int first) {
  gp_search search = {.store.memory = &handle->memory,
                      .maps = lua_toboolean(L, first),
                      .max_moves = gp_check_limit(L, first + 1),
                      .max_states = gp_check_limit(L, first + 2)};
  size_t max_memory = gp_check_limit(L, first + 3);
  /* Sweeping a graph takes about as much again as exploring it. */
  handle->memory.cap = search.maps ? max_memory / 5 * 2 : max_memory;
  gp_bound_search *bound = gp_alloc_zeroed(&handle->memory, 1, sizeof *bound);
  if (!bound) return NULL;
  bound->search = search;
  bound->max_memory = max_memory;
  return bound;
}

gp_bound_search *gp_check_search(lua_State *L) {
  gp_bound_search *bound = gp_handle_check(L, 1, GP_SEARCH_TYPE)->object;
  luaL_argcheck(L, !bound->board || gp_board_is_open(bound->board), 1, "its board is closed");
  return bound;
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

int gp_push_state(lua_State *L, const gp_bound_search *bound, uint32_t id) {
  if (id == GP_NO_ID) {
    lua_pushnil(L);
  } else if (bound->board) {
    uint64_t key[GP_MAX_KEY_WORDS];
    gp_store_read(&bound->search.store, id, 1, key);
    gp_push_key(L, bound->pieces.board, key);
  } else {
    size_t length = 0;
    const unsigned char *bytes = gp_store_key(&bound->search.store, id, &length);
    gp_push_plain(L, bytes, length);
  }
  return 1;
}

void gp_push_status(lua_State *L, gp_status status) {
  static const char *const names[] = {"running", "solved", "exhausted", "moves",
                                      "states",  "memory", "failed"};
  lua_pushstring(L, names[status]);
}

static int search_status(lua_State *L) {
  const gp_search *search = &gp_check_search(L)->search;
  const gp_status status = search->status;
  lua_pushinteger(L, (lua_Integer)search->store.count);
  gp_push_id(L, status == GP_SOLVED || status == GP_RULE_FAILED ? search->last : GP_NO_ID);
  gp_push_status(L, status);
  lua_insert(L, -3);
  gp_handle_report(L, lua_touserdata(L, 1));
  return 3;
}

static int search_state(lua_State *L) {
  const gp_bound_search *bound = gp_check_search(L);
  return gp_push_state(L, bound, gp_check_id(L, 2, &bound->search));
}

static int search_parent(lua_State *L) {
  const gp_search *search = &gp_check_search(L)->search;
  return gp_push_id(L, search->store.parents[gp_check_id(L, 2, search)]);
}

static int search_find(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  const gp_store *store = &bound->search.store;
  if (!bound->board) {
    luaL_checkany(L, 2);
    const char *fault = gp_pack_plain(L, 2, &bound->packer);
    if (fault) return luaL_argerror(L, 2, bound->packer.lacks_memory ? "not enough memory" : fault);
    return gp_push_id(L, gp_store_find(store, bound->packer.bytes, bound->packer.length));
  }
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, bound->pieces.board, key);
  gp_search_key(&bound->pieces, key, key);
  return gp_push_id(L, gp_store_find_words(store, key));
}

static int search_accept(lua_State *L) {
  gp_search *search = &gp_check_search(L)->search;
  gp_search_accept(search, gp_check_id(L, 2, search));
  return 0;
}

void gp_open_search(lua_State *L) {
  static const luaL_Reg methods[] = {{"status", search_status}, {"state", search_state},
                                     {"parent", search_parent}, {"find", search_find},
                                     {"accept", search_accept}, {NULL, NULL}};
  gp_handle_register(L, GP_SEARCH_TYPE, methods);
  luaL_getmetatable(L, GP_SEARCH_TYPE);
  lua_getfield(L, -1, "__index");
  luaL_setfuncs(L, gp_piece_search_methods, 0);
  lua_pushvalue(L, -2);
  luaL_setfuncs(L, gp_lua_search_methods, 1);
  luaL_setfuncs(L, gp_graph_methods, 0);
  lua_pop(L, 2);
}

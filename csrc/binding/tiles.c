#include "binding/handle.h"
#include "binding/module.h"
#include "tiles/search.h"

static const char TYPE[] = "tile search";
static const char *const EVENTS[] = {"visit",   "seen",  "no match", "solved",
                                     "partial", "moves", "states",   "memory"};

static gp_tiles *check_search(lua_State *L) {
  return gp_handle_check(L, 1, TYPE)->object;
}

static const unsigned char *check_bytes(lua_State *L, int index, size_t length) {
  luaL_checktype(L, index, LUA_TSTRING);
  luaL_argcheck(L, lua_rawlen(L, index) == length, index, "wrong length");
  return (const unsigned char *)lua_tostring(L, index);
}

static const unsigned char *optional_table(lua_State *L, int index, size_t size) {
  return lua_isnoneornil(L, index) ? NULL : check_bytes(L, index, GP_TILES_PAIRS * size);
}

static int new_search(lua_State *L) {
  gp_tiles_problem problem = {.rows = (uint32_t)gp_check_range(L, 1, 1, GP_TILES_SIDE_MAX)};
  problem.cols = (uint32_t)gp_check_range(L, 2, problem.rows > 1 ? 2 : 1, GP_TILES_SIDE_MAX);
  uint32_t count = gp_tiles_count(problem.rows, problem.cols);
  problem.halves = check_bytes(L, 3, (size_t)2 * count);
  problem.start = (uint32_t)gp_check_range(L, 4, 1, count);
  problem.goal = (uint32_t)gp_check_range(L, 5, 1, count);
  problem.matches = optional_table(L, 6, 1);
  problem.costs = optional_table(L, 7, sizeof(double));
  problem.max_moves = gp_check_limit(L, 8);
  problem.max_states = gp_check_limit(L, 9);
  size_t cap = gp_check_limit(L, 10);
  gp_handle *handle = gp_handle_new(L, TYPE);
  handle->memory.cap = cap;
  handle->object = gp_tiles_new(&handle->memory, &problem);
  if (!handle->object) return gp_handle_refuse(L, handle);
  gp_handle_report(L, handle);
  return 1;
}

/* Returns the states and, if asked, the event. Any call that may have allocated ends here. */
static int report(lua_State *L, const gp_tiles *search, bool tell_event) {
  lua_pushinteger(L, (lua_Integer)search->states);
  lua_pushstring(L, tell_event ? EVENTS[search->event] : NULL);
  gp_handle_report(L, lua_touserdata(L, 1));
  return 2;
}

static int run(lua_State *L) {
  size_t states = gp_check_limit(L, 2);
  gp_tiles *search = check_search(L);
  gp_tiles_run(search, states);
  return report(L, search, gp_tiles_is_over(search));
}

static int step(lua_State *L) {
  gp_tiles *search = check_search(L);
  gp_tiles_step(search);
  return report(L, search, true);
}

static int tried(lua_State *L) {
  const gp_tiles *search = check_search(L);
  gp_tiles_edge edge = search->tried;
  luaL_argcheck(L, search->states, 1, "the search has not begun");
  lua_pushinteger(L, gp_tiles_number(search->cols, edge.slot));
  lua_pushinteger(L, edge.depth);
  lua_pushnumber(L, edge.cost);
  if (!edge.depth) return 3;
  lua_pushinteger(L, gp_tiles_number(search->cols, gp_tiles_back(search, edge.slot, edge.way)));
  return 4;
}

static int path(lua_State *L) {
  lua_createtable(L, (int)check_search(L)->highest.depth + 1, 0);
  const gp_tiles *search = check_search(L);
  luaL_argcheck(L, search->states, 1, "the search has not begun");
  uint32_t slot = search->highest.slot;
  for (lua_Integer index = (lua_Integer)search->highest.depth + 1; index > 0; index--) {
    lua_pushinteger(L, gp_tiles_number(search->cols, slot));
    lua_rawseti(L, -2, index);
    if (index > 1) slot = gp_tiles_back(search, slot, search->marks[slot] / 2U);
  }
  lua_pushnumber(L, search->highest.cost);
  return 2;
}

static int has_visited(lua_State *L) {
  const gp_tiles *search = check_search(L);
  uint32_t tile = (uint32_t)gp_check_range(L, 2, 1, search->count);
  lua_pushboolean(L, search->marks[gp_tiles_slot(search->cols, tile)] != GP_TILES_UNSEEN);
  return 1;
}

void gp_open_tiles(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"run", run}, {"step", step}, {"tried", tried}, {"path", path}, {"has_visited", has_visited},
      {NULL, NULL}};
  gp_handle_register(L, TYPE, methods);
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "tiles");
}

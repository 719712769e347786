#include "binding/module.h"

#include <lauxlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "binding/handle.h"

static int now(lua_State *L) {
  lua_pushnumber(L, gp_now());
  return 1;
}

/* The command's other way to ask, luv, takes a tenth of its quickest run to load. */
static int is_terminal(lua_State *L) {
  lua_pushboolean(L, isatty((int)gp_check_range(L, 1, STDIN_FILENO, STDERR_FILENO)));
  return 1;
}

int luaopen_gridpuzzle_core(lua_State *L) {
  static const luaL_Reg functions[] = {{"now", now}, {"is_terminal", is_terminal}, {NULL, NULL}};
  luaL_newlib(L, functions);
  gp_open_scan(L);
  gp_open_snake(L);
  gp_open_tiles(L);
  gp_open_rulebook(L);
  gp_open_board(L);
  gp_open_board_new(L);
  gp_open_plain(L);
  gp_open_search(L);
  gp_open_piece_search(L);
  gp_open_pair(L);
  gp_open_lua_search(L);
  return 1;
}

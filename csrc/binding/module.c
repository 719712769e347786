#include "binding/module.h"

#include <lauxlib.h>

int luaopen_gridpuzzle_core(lua_State *L) {
  luaL_checkversion(L);
  lua_newtable(L);
  gp_open_system(L);
  gp_open_debugging(L);
  gp_open_scan(L);
  gp_open_snake(L);
  gp_open_tiles(L);
  gp_open_constants(L);
  gp_open_rulebook(L);
  gp_open_board(L);
  gp_open_board_new(L);
  gp_open_plain(L);
  gp_open_piece_search(L);
  gp_open_two_pieces(L);
  gp_open_lua_search(L);
  gp_open_grid(L);
  gp_open_grid_search(L);
  return 1;
}

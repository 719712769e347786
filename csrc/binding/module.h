/* Each part of the binding adds its functions to the module table on top of the stack. */
#ifndef GP_MODULE_H
#define GP_MODULE_H

#include <lua.h>
#include <stdint.h>

#if LUA_VERSION_NUM < 504
#error "gridpuzzle needs Lua 5.4 or later: set LUA_INCDIR to the folder of its lua.h"
#elif LUA_MAXINTEGER < INT64_MAX || LUA_FLOAT_TYPE == LUA_FLOAT_FLOAT
#error "gridpuzzle needs a Lua with 64-bit integers and floats, but this one has 32-bit numbers"
#endif

#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
int luaopen_gridpuzzle_core(lua_State *L);

void gp_open_system(lua_State *L);
void gp_open_debugging(lua_State *L);
void gp_open_scan(lua_State *L);
void gp_open_snake(lua_State *L);
void gp_open_tiles(lua_State *L);
void gp_open_constants(lua_State *L);
void gp_open_grid(lua_State *L);
void gp_open_grid_search(lua_State *L);
void gp_open_rulebook(lua_State *L);
void gp_open_board(lua_State *L);
void gp_open_board_new(lua_State *L);
void gp_open_plain(lua_State *L);
void gp_open_piece_search(lua_State *L);
void gp_open_two_pieces(lua_State *L);
void gp_open_lua_search(lua_State *L);

#endif

/* The little of Lua's debug library that a right answer needs, since a host may have removed it. */
#include <lauxlib.h>

#include "binding/handle.h"
#include "binding/module.h"

static const char HOOK_KEY[] = "gridpuzzle.hook";

static int check_upvalue_index(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  return (int)gp_check_range(L, 2, 1, 256);
}

/* A C function's upvalues stay hidden, since changing one could crash it. */
static int upvalue(lua_State *L) {
  const int index = check_upvalue_index(L);
  const char *name = lua_iscfunction(L, 1) ? NULL : lua_getupvalue(L, 1, index);
  if (!name) return 0;
  lua_pushstring(L, name);
  return 2;
}

static int set_upvalue(lua_State *L) {
  const int index = check_upvalue_index(L);
  lua_settop(L, 3);
  if (!lua_iscfunction(L, 1)) lua_setupvalue(L, 1, index);
  return 0;
}

static void call_hook(lua_State *L, lua_Debug *event) {
  (void)event;
  lua_getfield(L, LUA_REGISTRYINDEX, HOOK_KEY);
  lua_call(L, 0, 0);
}

/* A hook of the host's, or the interpreter's for Ctrl-C, is never replaced or removed. */
static int hook(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  const int period = (int)gp_check_range(L, 2, 1, INT32_MAX);
  lua_settop(L, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, HOOK_KEY);
  lua_pushboolean(L, lua_gethook(L) != call_hook);
  if (!lua_gethook(L)) lua_sethook(L, call_hook, LUA_MASKCOUNT, period);
  return 1;
}

static int unhook(lua_State *L) {
  if (lua_gethook(L) == call_hook) lua_sethook(L, NULL, 0, 0);
  return 0;
}

void gp_open_debugging(lua_State *L) {
  static const luaL_Reg functions[] = {{"upvalue", upvalue},
                                       {"set_upvalue", set_upvalue},
                                       {"hook", hook},
                                       {"unhook", unhook},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}

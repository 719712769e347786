/* The program that a page's worker runs: Lua and the core, with no io and no os. */
#include <lauxlib.h>
#include <lualib.h>

int luaopen_gridpuzzle_core(lua_State *L);
const char *gp_start(const char *archive, size_t size);
const char *gp_answer(const char *request, size_t size);

static lua_State *state;

static int start(lua_State *L) {
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},          {LUA_LOADLIBNAME, luaopen_package},
      {LUA_TABLIBNAME, luaopen_table},    {LUA_STRLIBNAME, luaopen_string},
      {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
      {LUA_COLIBNAME, luaopen_coroutine}, {LUA_DBLIBNAME, luaopen_debug}};
  size_t size = 0;
  const char *archive = lua_tolstring(L, 1, &size);
  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
    luaL_requiref(L, libraries[i].name, libraries[i].func, 1);
  luaL_requiref(L, "gridpuzzle.core", luaopen_gridpuzzle_core, 0);
  if (luaL_loadbuffer(L, archive, size, "=archive") != LUA_OK) return lua_error(L);
  lua_call(L, 0, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, "answer");
  return 0;
}

/* Runs the Lua of scripts/embed-engine.sh. Returns NULL, or a message. */
const char *gp_start(const char *archive, size_t size) {
  state = luaL_newstate();
  if (!state) return "not enough memory";
  lua_pushcfunction(state, start);
  lua_pushlstring(state, archive, size);
  return lua_pcall(state, 1, 0, 0) == LUA_OK ? NULL : lua_tostring(state, -1);
}

/* Takes JSON and returns JSON, which lasts until the next call; or NULL if memory ran out. */
const char *gp_answer(const char *request, size_t size) {
  lua_settop(state, 0);
  lua_getfield(state, LUA_REGISTRYINDEX, "answer");
  lua_pushlstring(state, request, size);
  return lua_pcall(state, 1, 1, 0) == LUA_OK ? lua_tostring(state, -1) : NULL;
}

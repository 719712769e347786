/* A game's Lua: no io, os or debug, no search path, and memory that is aligned to 8 bytes only.
 * Standard input is its archive: a module's name, a NUL, its source and a NUL, for each module. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int luaopen_gridpuzzle_core(lua_State *L);

enum { SKEW = 8 };

static void *allocate(void *unused, void *block, size_t old_size, size_t new_size) {
  (void)unused, (void)old_size;
  char *start = block ? (char *)block - SKEW : NULL;
  if (new_size == 0) {
    free(start);
    return NULL;
  }
  start = realloc(start, new_size + SKEW);
  return start ? start + SKEW : NULL;
}

static int run(lua_State *L) {
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},         {LUA_LOADLIBNAME, luaopen_package},
      {LUA_TABLIBNAME, luaopen_table},   {LUA_STRLIBNAME, luaopen_string},
      {LUA_MATHLIBNAME, luaopen_math},   {LUA_UTF8LIBNAME, luaopen_utf8},
      {LUA_COLIBNAME, luaopen_coroutine}};
  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
    luaL_requiref(L, libraries[i].name, libraries[i].func, 1);

  static char archive[8 << 20];
  const char *end = archive + fread(archive, 1, sizeof archive - 1, stdin);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, luaopen_gridpuzzle_core);
  lua_setfield(L, -2, "gridpuzzle.core");
  for (const char *name = archive; name < end;) {
    const char *source = name + strlen(name) + 1;
    if (luaL_loadbuffer(L, source, strlen(source), name) != LUA_OK) return lua_error(L);
    lua_setfield(L, -2, name);
    name = source + strlen(source) + 1;
  }
  const char *start = "package.searchers = { package.searchers[1] }; require 'main'";
  return luaL_dostring(L, start) ? lua_error(L) : 0;
}

int main(void) {
  lua_State *L = lua_newstate(allocate, NULL);
  if (!L) return EXIT_FAILURE;
  lua_pushcfunction(L, run);
  int status = lua_pcall(L, 0, 0, 0);
  if (status != LUA_OK) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return status == LUA_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

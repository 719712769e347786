#include "binding/handle.h"

#include <limits.h>
#include <stdint.h>

enum { WORTH_REPORTING = 256 << 10 };

/* One count for all handles of a state, so that many small ones add up. It has no finalizer, and so
 * outlives them. */
static size_t *shared_debt(lua_State *L) {
  static const char key = 0;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TNIL) {
    lua_pop(L, 1);
    *(size_t *)lua_newuserdatauv(L, sizeof(size_t), 0) = 0;
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
  }
  size_t *debt = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return debt;
}

/* What is closed in good time never troubles the collector. */
static void shut(gp_handle *handle) {
  if (handle->object && handle->before_close) handle->before_close(handle->object);
  *handle->debt -= handle->counted < *handle->debt ? handle->counted : *handle->debt;
  handle->counted = 0;
  handle->object = NULL;
  gp_memory_release(&handle->memory);
}

static int handle_close(lua_State *L) {
  shut(luaL_checkudata(L, 1, lua_tostring(L, lua_upvalueindex(1))));
  return 0;
}

void gp_handle_register(lua_State *L, const char *type, const luaL_Reg *methods) {
  luaL_newmetatable(L, type);
  lua_newtable(L);
  luaL_setfuncs(L, methods, 0);
  lua_pushstring(L, type);
  lua_pushcclosure(L, handle_close, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, -4, "__gc");
  lua_pushvalue(L, -1);
  lua_setfield(L, -4, "__close");
  lua_setfield(L, -2, "close");
  lua_setfield(L, -2, "__index");
  lua_pushstring(L, type);
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}

void gp_handle_add_methods(lua_State *L, const char *type, const luaL_Reg *methods) {
  luaL_getmetatable(L, type);
  lua_getfield(L, -1, "__index");
  lua_insert(L, -2);
  lua_pushstring(L, type);
  luaL_setfuncs(L, methods, 2);
  lua_pop(L, 1);
}

gp_handle *gp_handle_new(lua_State *L, const char *type) {
  gp_handle *handle = lua_newuserdatauv(L, sizeof *handle, 1);
  void *host = NULL;
  lua_Alloc allocate = lua_getallocf(L, &host);
  *handle = (gp_handle){.debt = shared_debt(L)};
  gp_memory_init(&handle->memory, allocate, host);
  luaL_setmetatable(L, type);
  return handle;
}

gp_handle *gp_handle_check(lua_State *L, int index, const char *type) {
  gp_handle *handle = luaL_checkudata(L, index, type);
  if (!handle->object) luaL_error(L, "attempt to use a closed %s", type);
  return handle;
}

void gp_handle_report(lua_State *L, gp_handle *handle) {
  if (handle->memory.used <= handle->counted) return;
  *handle->debt += handle->memory.used - handle->counted;
  handle->counted = handle->memory.used;
  size_t bytes = *handle->debt;
  if (bytes < WORTH_REPORTING) return;
  *handle->debt = 0;
  if (lua_gc(L, LUA_GCISRUNNING) != 1) return;
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, bytes);
#else
  lua_gc(L, LUA_GCSTEP, bytes / 1024 > INT_MAX ? INT_MAX : (int)(bytes / 1024));
#endif
}

int gp_handle_refuse(lua_State *L, gp_handle *handle) {
  shut(handle);
  lua_pushnil(L);
  lua_pushliteral(L, "memory");
  return 2;
}

lua_Integer gp_check_range(lua_State *L, int index, lua_Integer low, lua_Integer high) {
  lua_Integer value = luaL_checkinteger(L, index);
  luaL_argcheck(L, value >= low && value <= high, index, "out of range");
  return value;
}

const char *gp_check_bytes(lua_State *L, int index, size_t *length) {
  luaL_checktype(L, index, LUA_TSTRING);
  return lua_tolstring(L, index, length);
}

size_t gp_check_limit(lua_State *L, int index) {
  if (lua_isnoneornil(L, index)) return SIZE_MAX;
  lua_Number value = luaL_checknumber(L, index);
  luaL_argcheck(L, value >= 0, index, "a limit cannot be negative or NaN");
  return value >= (lua_Number)(SIZE_MAX / 2) ? SIZE_MAX : (size_t)value;
}

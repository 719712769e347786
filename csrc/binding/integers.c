#include "binding/integers.h"

int32_t *gp_check_rows(lua_State *L, int index, gp_handle *handle, size_t width, size_t *rows) {
  luaL_checktype(L, index, LUA_TTABLE);
  size_t count = lua_rawlen(L, index);
  luaL_argcheck(L, count % width == 0 && count < INT32_MAX, index, "wrong number of integers");
  int32_t *values = gp_alloc(&handle->memory, count, sizeof *values);
  for (size_t i = 0; values && i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    lua_Integer value = lua_tointeger(L, -1);
    luaL_argcheck(L, lua_isinteger(L, -1) && value > INT32_MIN && value <= INT32_MAX, index,
                  "expected a list of small integers");
    values[i] = (int32_t)value;
    lua_pop(L, 1);
  }
  *rows = count / width;
  return values;
}

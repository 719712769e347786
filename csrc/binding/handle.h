/* The userdata that owns a core object, and the argument checks that all bindings share.
 *
 * The core never calls Lua: long work returns every few milliseconds and Lua calls again. The only
 * Lua code that can run inside a binding is thus a finalizer, whenever the binding creates a Lua
 * string, table or userdata. A finalizer may close any handle, so fetch the object afterwards. */
#ifndef GP_HANDLE_H
#define GP_HANDLE_H

#include <lauxlib.h>
#include <lua.h>

#include "base/memory.h"

typedef struct gp_handle {
  gp_memory memory;
  void *object;                       /* NULL while closed */
  void (*before_close)(void *object); /* or NULL */
  size_t *debt;   /* bytes of all handles that the collector has yet to be told of */
  size_t counted; /* bytes that this one has added to them */
} gp_handle;

/* Creates the metatable of `type`: `methods`, plus close, __close and __gc. */
void gp_handle_register(lua_State *L, const char *type, const luaL_Reg *methods);

/* Adds methods that have the metatable and its name as their upvalues. */
void gp_handle_add_methods(lua_State *L, const char *type, const luaL_Reg *methods);

/* Pushes a closed handle with one user value. Build in its memory, then set its `object`. */
gp_handle *gp_handle_new(lua_State *L, const char *type);

/* Raises unless the value at `index` is an open handle of `type`. */
gp_handle *gp_handle_check(lua_State *L, int index, const char *type);

/* The same for argument 1 of an added method, with no look-up: some run for every move. */
static inline gp_handle *gp_handle_check_self(lua_State *L) {
  gp_handle *handle = lua_touserdata(L, 1);
  if (handle && lua_getmetatable(L, 1)) {
    const bool is_of_type = lua_rawequal(L, -1, lua_upvalueindex(1));
    lua_pop(L, 1);
    if (is_of_type && handle->object) return handle;
  }
  return gp_handle_check(L, 1, lua_tostring(L, lua_upvalueindex(2)));
}

/* Lets the collector feel what the handle has taken since. May run finalizers: call it last. */
void gp_handle_report(lua_State *L, gp_handle *handle);

/* Closes a handle whose set-up found no memory, and returns `nil, "memory"` to Lua. */
int gp_handle_refuse(lua_State *L, gp_handle *handle);

/* An integer argument within low..high. */
lua_Integer gp_check_range(lua_State *L, int index, lua_Integer low, lua_Integer high);

/* A string argument. Unlike luaL_checklstring it converts no number, and so runs no finalizer. */
const char *gp_check_bytes(lua_State *L, int index, size_t *length);

/* A limit argument: any number from 0 up, where math.huge and nil give SIZE_MAX. */
size_t gp_check_limit(lua_State *L, int index);

#endif

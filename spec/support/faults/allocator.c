/* A Lua module that stands between a state and its allocator, to count requests and refuse some.
 * The core takes its memory from the same allocator, so load this first. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, which dladdr needs */
#endif
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include <lauxlib.h>
#include <lua.h>

int luaopen_allocator(lua_State *L);

enum { CALLERS = 251 };

typedef struct caller {
  const void *address;
  bool is_core;
} caller;

typedef struct fault {
  bool in_core, lasts;
  lua_Integer countdown; /* 0 while there is no fault to come */
  bool struck, awaits_retry;
} fault;

typedef struct meter {
  lua_Alloc allocate;
  void *host;
  lua_Integer bytes, peak, cap;
  fault fault;
  caller callers[CALLERS];
} meter;

static bool is_in_core(meter *self, const void *address) {
  caller *known = &self->callers[(uintptr_t)address % CALLERS];
  if (known->address != address) {
    Dl_info library;
    *known = (caller){address, dladdr(address, &library) && strstr(library.dli_fname, "/core.so")};
  }
  return known->is_core;
}

static bool refuses(fault *self) {
  if (self->countdown && !--self->countdown) {
    self->struck = true;
    /* Lua collects garbage and asks again, so it takes two refusals to fail it once. */
    self->awaits_retry = !self->in_core;
    return true;
  }
  bool is_retry = self->awaits_retry;
  self->awaits_retry = false;
  return is_retry || (self->struck && self->lasts);
}

static void *allocate(void *host, void *block, size_t old_size, size_t new_size) {
  meter *self = host;
  lua_Integer growth = (lua_Integer)new_size - (block ? (lua_Integer)old_size : 0);
  if (new_size) {
    if (growth > 0 && self->bytes + growth > self->cap) return NULL;
    bool in_core = is_in_core(self, __builtin_return_address(0));
    if (in_core == self->fault.in_core && refuses(&self->fault)) return NULL;
  }
  void *moved = self->allocate(self->host, block, old_size, new_size);
  if (moved || !new_size) self->bytes += growth;
  if (self->bytes > self->peak) self->peak = self->bytes;
  return moved;
}

static meter *meter_of(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

static lua_Integer lua_bytes(lua_State *L) {
  return (lua_Integer)lua_gc(L, LUA_GCCOUNT) * 1024 + lua_gc(L, LUA_GCCOUNTB);
}

/* failing("core" or "lua", n, lasts, f, ...): calls f, and fails that side's n-th request and, if
 * `lasts`, all its later ones. Returns whether there was an n-th, and then what pcall would. */
static int failing(lua_State *L) {
  static const char *const sides[] = {"lua", "core", NULL};
  meter *self = meter_of(L);
  self->fault = (fault){.in_core = luaL_checkoption(L, 1, NULL, sides),
                        .countdown = luaL_checkinteger(L, 2),
                        .lasts = lua_toboolean(L, 3)};
  int status = lua_pcall(L, lua_gettop(L) - 4, LUA_MULTRET, 0);
  bool struck = self->fault.struck;
  self->fault = (fault){0};
  luaL_checkstack(L, 1, NULL);
  lua_pushboolean(L, struck);
  lua_replace(L, 2);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, 3);
  return lua_gettop(L) - 1;
}

/* The bytes in use that are not Lua's own. */
static int core_bytes(lua_State *L) {
  lua_pushinteger(L, meter_of(L)->bytes - lua_bytes(L));
  return 1;
}

/* peak(f): calls f, and returns the most bytes that it had in use at once. */
static int peak(lua_State *L) {
  meter *self = meter_of(L);
  lua_Integer before = self->peak = self->bytes;
  lua_call(L, lua_gettop(L) - 1, 0);
  lua_pushinteger(L, self->peak - before);
  return 1;
}

/* cap(bytes): from now on refuses to go past that many in all. */
static int cap(lua_State *L) {
  meter_of(L)->cap = luaL_checkinteger(L, 1);
  return 0;
}

/* A closing state unloads this library before it frees its last blocks. */
static int step_aside(lua_State *L) {
  const meter *self = lua_touserdata(L, 1);
  lua_setallocf(L, self->allocate, self->host);
  return 0;
}

int luaopen_allocator(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"failing", failing}, {"core_bytes", core_bytes}, {"peak", peak}, {"cap", cap}, {NULL, NULL}};
  luaL_newlibtable(L, functions);
  meter *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (meter){.cap = LUA_MAXINTEGER};
  self->allocate = lua_getallocf(L, &self->host);
  lua_newtable(L);
  lua_pushcfunction(L, step_aside);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, self);
  luaL_setfuncs(L, functions, 1);
  self->bytes = lua_bytes(L);
  lua_setallocf(L, allocate, self);
  return 1;
}

#include "binding/plain.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "binding/module.h"

#define PACKER_TYPE "gridpuzzle.packer"

enum { MAX_DEPTH = 100, MAX_BYTES = 1 << 20, SEEN_BITS = 2048 };

/* A value is a tag and what follows it. A table is its list, END, its other entries in the order
 * of their bytes, and END. A state that is one string is WHOLE_STRING and needs no length. */
enum { END, FALSE, TRUE, INTEGER, FLOAT, STRING, WHOLE_STRING, TABLE, SMALL };

typedef struct gp_entry {
  const unsigned char *bytes; /* set for sorting, once the buffer no longer moves */
  size_t start, length;
} gp_entry;

static const char *const NO_MEMORY = "too little memory for it";

static const char *make_room(gp_packer *packer, size_t extra) {
  if (packer->length + extra <= packer->capacity) return NULL;
  unsigned char *bytes =
      gp_grow(packer->memory, packer->bytes, &packer->capacity, packer->length + extra, 1);
  if (bytes) packer->bytes = bytes;
  packer->lacks_memory = !bytes;
  return bytes ? NULL : NO_MEMORY;
}

static const char *put(gp_packer *packer, unsigned tag, const void *bytes, size_t length) {
  if (!packer->is_exact && length >= MAX_BYTES - packer->length) return "more than 1 MiB of data";
  const char *fault = make_room(packer, 1 + length);
  if (fault) return fault;
  packer->bytes[packer->length++] = (unsigned char)tag;
  if (length) memcpy(packer->bytes + packer->length, bytes, length);
  packer->length += length;
  return NULL;
}

static const char *put_number(lua_State *L, int index, gp_packer *packer) {
  int is_whole = 0;
  lua_Integer whole = lua_tointegerx(L, index, &is_whole);
  if (is_whole && !lua_isinteger(L, index)) {
    packer->has_whole_float = true;
    is_whole = !packer->is_exact;
  }
  if (is_whole && whole >= 0 && whole <= UINT8_MAX - SMALL) {
    return put(packer, SMALL + (unsigned)whole, NULL, 0);
  }
  if (is_whole) return put(packer, INTEGER, &whole, sizeof whole);
  lua_Number number = lua_tonumber(L, index);
  return isnan(number) ? "NaN" : put(packer, FLOAT, &number, sizeof number);
}

static const char *put_scalar(lua_State *L, int index, gp_packer *packer) {
  size_t length = 0;
  switch (lua_type(L, index)) {
  case LUA_TBOOLEAN: return put(packer, lua_toboolean(L, index) ? TRUE : FALSE, NULL, 0);
  case LUA_TNUMBER: return put_number(L, index, packer);
  case LUA_TSTRING: {
    const char *text = lua_tolstring(L, index, &length);
    lua_pushinteger(L, (lua_Integer)length);
    const char *fault = put(packer, STRING, NULL, 0);
    fault = fault ? fault : put_number(L, -1, packer);
    lua_pop(L, 1);
    return fault ? fault : put(packer, END, text, length);
  }
  case LUA_TTABLE: return "a table as a key";
  case LUA_TFUNCTION: return "a function";
  case LUA_TTHREAD: return "a coroutine";
  case LUA_TNIL:
  case LUA_TNONE: return "nil";
  default: return "userdata";
  }
}

static int compare_entries(const void *left, const void *right) {
  const gp_entry *a = left, *b = right;
  /* No key's bytes begin another's, so the shorter length settles it. */
  return memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
}

static const char *sort_entries(gp_packer *packer, size_t first) {
  size_t count = packer->entry_count - first;
  packer->entry_count = first;
  if (count < 2) return NULL;
  gp_entry *entries = packer->entries + first;
  size_t start = entries->start, length = packer->length - start;
  const char *fault = make_room(packer, length);
  if (fault) return fault;
  unsigned char *copy = memcpy(packer->bytes + packer->length, packer->bytes + start, length);
  for (size_t i = 0; i < count; i++) entries[i].bytes = copy + entries[i].start - start;
  qsort(entries, count, sizeof *entries, compare_entries);
  for (size_t i = 0; i < count; start += entries[i++].length) {
    memcpy(packer->bytes + start, entries[i].bytes, entries[i].length);
  }
  return NULL;
}

static const char *add_entry(gp_packer *packer, size_t start) {
  gp_entry *entries = gp_grow(packer->memory, packer->entries, &packer->entry_capacity,
                              packer->entry_count + 1, sizeof *entries);
  packer->lacks_memory = !entries;
  if (!entries) return NO_MEMORY;
  packer->entries = entries;
  entries[packer->entry_count++] = (gp_entry){.start = start, .length = packer->length - start};
  return NULL;
}

static bool is_in_list(lua_State *L, int key, lua_Integer list_length) {
  return lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 &&
         lua_tointeger(L, key) <= list_length;
}

/* Packs the value on top of the stack. NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it. */
static const char *put_value(lua_State *L, gp_packer *packer, int depth) {
  const int table = lua_gettop(L);
  if (lua_type(L, table) != LUA_TTABLE) return put_scalar(L, table, packer);
  if (depth == MAX_DEPTH) return "tables nested more than 100 deep, or in a cycle";
  packer->lacks_memory = !lua_checkstack(L, 4);
  if (packer->lacks_memory) return NO_MEMORY;
  if (lua_getmetatable(L, table)) return "a table with a metatable";
  const char *fault = put(packer, TABLE, NULL, 0);
  lua_Integer list_length = 0;
  for (; !fault && lua_rawgeti(L, table, list_length + 1) != LUA_TNIL; list_length++) {
    fault = put_value(L, packer, depth + 1);
    lua_settop(L, table);
  }
  fault = fault ? fault : put(packer, END, NULL, 0);
  const size_t first = packer->entry_count;
  for (; !fault && lua_next(L, table); lua_settop(L, table + 1)) {
    if (is_in_list(L, table + 1, list_length)) continue;
    size_t start = packer->length;
    fault = put_scalar(L, table + 1, packer);
    fault = fault ? fault : put_value(L, packer, depth + 1);
    fault = fault ? fault : add_entry(packer, start);
  }
  fault = fault ? fault : sort_entries(packer, first);
  return fault ? fault : put(packer, END, NULL, 0);
}

const char *gp_pack_plain(lua_State *L, int index, gp_packer *packer) {
  packer->length = packer->entry_count = 0;
  packer->lacks_memory = packer->has_whole_float = false;
  if (lua_type(L, index) == LUA_TSTRING) {
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    return put(packer, WHOLE_STRING, text, length);
  }
  const int top = lua_gettop(L);
  lua_pushvalue(L, index);
  const char *fault = put_value(L, packer, 0);
  lua_settop(L, top);
  return fault;
}

const char *gp_pack_exactly(lua_State *L, int index, gp_packer *packer) {
  packer->is_exact = true;
  const char *fault = gp_pack_plain(L, index, packer);
  packer->is_exact = false;
  return fault;
}

static lua_Integer take_integer(const unsigned char **at) {
  unsigned tag = *(*at)++;
  lua_Integer whole = (lua_Integer)tag - SMALL;
  if (tag != INTEGER) return whole;
  memcpy(&whole, *at, sizeof whole);
  *at += sizeof whole;
  return whole;
}

/* NOLINTNEXTLINE(misc-no-recursion): packing bounded the depth. */
static void push_value(lua_State *L, const unsigned char **at) {
  lua_Number number = 0;
  size_t length = 0;
  switch (**at) {
  case FALSE:
  case TRUE: lua_pushboolean(L, *(*at)++ == TRUE); break;
  case FLOAT:
    memcpy(&number, *at + 1, sizeof number);
    *at += 1 + sizeof number;
    lua_pushnumber(L, number);
    break;
  case STRING:
    ++*at;
    length = (size_t)take_integer(at);
    lua_pushlstring(L, (const char *)*at + 1, length);
    *at += 1 + length;
    break;
  case TABLE:
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    ++*at;
    for (lua_Integer i = 1; **at != END; i++) {
      push_value(L, at);
      lua_rawseti(L, -2, i);
    }
    for (++*at; **at != END; lua_rawset(L, -3)) {
      push_value(L, at);
      push_value(L, at);
    }
    ++*at;
    break;
  default: lua_pushinteger(L, take_integer(at)); break;
  }
}

void gp_push_plain(lua_State *L, const unsigned char *bytes, size_t length) {
  if (*bytes == WHOLE_STRING) {
    lua_pushlstring(L, (const char *)bytes + 1, length - 1);
    return;
  }
  const unsigned char *at = (const unsigned char *)lua_pushlstring(L, (const char *)bytes, length);
  push_value(L, &at);
  lua_remove(L, -2);
}

/* Packs argument 1 with the packer that the two functions below share, or returns NULL, having
 * pushed `nil, fault`. */
static const gp_packer *pack_argument(lua_State *L, bool is_exact) {
  lua_settop(L, 1);
  gp_handle *handle = gp_handle_check(L, lua_upvalueindex(1), PACKER_TYPE);
  gp_packer *packer = handle->object;
  const char *fault = gp_pack_plain(L, 1, packer);
  if (!fault && is_exact && packer->has_whole_float) fault = gp_pack_exactly(L, 1, packer);
  if (packer->lacks_memory) luaL_error(L, "not enough memory");
  if (!fault) return packer;
  lua_pushnil(L);
  lua_pushstring(L, fault);
  return NULL;
}

static int plain_copy(lua_State *L) {
  const gp_packer *packer = pack_argument(L, true);
  if (packer) gp_push_plain(L, packer->bytes, packer->length);
  return packer ? 1 : 2;
}

static int plain_key(lua_State *L) {
  const gp_packer *packer = pack_argument(L, false);
  if (packer) lua_pushlstring(L, (const char *)packer->bytes, packer->length);
  return packer ? 1 : 2;
}

/* The length of a list of distinct strings that holds nothing else; otherwise nothing. It runs for
 * every position, so strings are compared only where a bit of their hash has been seen before. */
static int count_distinct(lua_State *L) {
  if (!lua_istable(L, 1) || lua_getmetatable(L, 1)) return 0;
  lua_settop(L, 1);
  uint64_t seen[SEEN_BITS / 64] = {0};
  lua_Integer count = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    if (lua_type(L, 3) != LUA_TSTRING || !lua_isinteger(L, 2) || lua_tointeger(L, 2) != ++count) {
      return 0;
    }
    size_t length = 0, hash = 0;
    const char *text = lua_tolstring(L, 3, &length);
    for (size_t at = 0; at < length; at++) hash = (hash * 41 + (unsigned char)text[at]) % SEEN_BITS;
    for (lua_Integer other = 1; seen[hash / 64] >> hash % 64 & 1 && other < count; other++) {
      if (count > SEEN_BITS / 8) return 0; /* Lua's own tables will do it sooner. */
      lua_rawgeti(L, 1, other);
      if (lua_rawequal(L, 3, 4)) return 0;
      lua_pop(L, 1);
    }
    seen[hash / 64] |= (uint64_t)1 << hash % 64;
  }
  lua_pushinteger(L, count);
  return 1;
}

/* The length of a table that is a list and holds nothing else; otherwise nothing. */
static int list_length(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  lua_Integer count = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_settop(L, 2)) {
    if (!lua_isinteger(L, 2) || lua_tointeger(L, 2) != ++count) return 0;
  }
  lua_pushinteger(L, count);
  return 1;
}

void gp_open_plain(lua_State *L) {
  static const luaL_Reg no_methods[] = {{NULL, NULL}};
  static const luaL_Reg functions[] = {{"plain_copy", plain_copy},
                                       {"plain_key", plain_key},
                                       {"count_distinct", count_distinct},
                                       {"list_length", list_length},
                                       {NULL, NULL}};
  gp_handle_register(L, PACKER_TYPE, no_methods);
  gp_handle *handle = gp_handle_new(L, PACKER_TYPE);
  gp_packer *packer = gp_alloc(&handle->memory, 1, sizeof *packer);
  if (packer) *packer = (gp_packer){.memory = &handle->memory};
  if (!packer) luaL_error(L, "not enough memory");
  handle->object = packer;
  luaL_setfuncs(L, functions, 1);
}

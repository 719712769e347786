#include "base/scan.h"

#include <string.h>

#include "binding/handle.h"
#include "binding/module.h"

enum { MOST_PARTS = 1 << 16 };

static gp_scanner check_text(lua_State *L, int index) {
  size_t length = 0;
  const unsigned char *text = (const unsigned char *)luaL_checklstring(L, index, &length);
  return (gp_scanner){text, text + length};
}

static size_t unread(gp_scanner scanner) {
  return (size_t)(scanner.end - scanner.at);
}

/* Every scanning function begins with a text and a position in it. */
static gp_scanner check_scanner(lua_State *L) {
  gp_scanner scanner = check_text(L, 1);
  scanner.at += gp_check_range(L, 2, 1, (lua_Integer)unread(scanner) + 1) - 1;
  return scanner;
}

/* The count asked for, cut to what the text could hold, so that a false count allocates nothing. */
static size_t check_count(lua_State *L, gp_scanner scanner, size_t least_width) {
  size_t count = (size_t)gp_check_range(L, 3, 0, INT32_MAX);
  size_t most = (unread(scanner) + 1) / least_width;
  return count < most ? count : most;
}

/* Follows the value on top of the stack with the position of the next word. */
static int with_position(lua_State *L, gp_scanner scanner) {
  gp_skip_spaces(&scanner);
  lua_pushinteger(L, (lua_Integer)(lua_rawlen(L, 1) - unread(scanner)) + 1);
  return 2;
}

static unsigned char *start_string(lua_State *L, luaL_Buffer *buffer, size_t size) {
  return (unsigned char *)luaL_buffinitsize(L, buffer, size);
}

static int is_ascii(lua_State *L) {
  gp_scanner text = check_text(L, 1);
  lua_pushboolean(L, gp_is_ascii(text.at, unread(text)));
  return 1;
}

static int unify_line_ends(lua_State *L) {
  gp_scanner text = check_text(L, 1);
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, unread(text));
  luaL_pushresultsize(&buffer, gp_unify_line_ends(text.at, unread(text), out));
  return 1;
}

/* table.concat builds in a buffer and then copies that; Lua's own `..` writes the result once. */
static int concat(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Unsigned count = lua_rawlen(L, 1);
  luaL_argcheck(L, count <= MOST_PARTS && lua_checkstack(L, (int)count + 1), 1, "too many parts");
  for (int part = 1; part <= (int)count; part++)
    luaL_argcheck(L, lua_rawgeti(L, 1, part) == LUA_TSTRING, 1, "a part must be a string");
  lua_concat(L, (int)count);
  return 1;
}

static int count_bytes(lua_State *L) {
  gp_scanner text = check_text(L, 1), wanted = check_text(L, 2);
  luaL_argcheck(L, unread(wanted) <= LUA_MINSTACK, 2, "too many bytes");
  for (const unsigned char *byte = wanted.at; byte < wanted.end; byte++)
    lua_pushinteger(L, (lua_Integer)gp_count_byte(text.at, unread(text), *byte));
  return (int)unread(wanted);
}

static int skip_spaces(lua_State *L) {
  with_position(L, check_scanner(L));
  return 1;
}

static int scan_number(lua_State *L) {
  gp_scanner scanner = check_scanner(L);
  uint64_t value = 0;
  if (gp_scan_number(&scanner, &value)) {
    lua_pushinteger(L, (lua_Integer)value);
  } else {
    lua_pushnil(L);
  }
  return with_position(L, scanner);
}

static int scan_bytes(lua_State *L) {
  gp_scanner scanner = check_scanner(L);
  size_t count = check_count(L, scanner, 2);
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, count);
  luaL_pushresultsize(&buffer, gp_scan_bytes(&scanner, count, out));
  return with_position(L, scanner);
}

/* Reads a table from characters to the numbers that they stand for. */
static void read_letters(lua_State *L, int index, unsigned char letters[256]) {
  memset(letters, 0, 256);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    luaL_argcheck(L, lua_type(L, -2) == LUA_TSTRING, index, "a letter must be a string");
    letters[(unsigned char)*lua_tostring(L, -2)] = (unsigned char)lua_tointeger(L, -1);
  }
}

/* The shape of a pair is always the fourth and fifth argument. */
static gp_pair_shape check_shape(lua_State *L, unsigned char letters[256]) {
  uint64_t first_max = (uint64_t)gp_check_range(L, 4, 1, GP_PAIR_FIRST_MAX);
  if (!lua_istable(L, 5))
    return (gp_pair_shape){first_max, (uint64_t)gp_check_range(L, 5, 1, GP_PAIR_SECOND_MAX), NULL};
  read_letters(L, 5, letters);
  return (gp_pair_shape){first_max, UINT8_MAX, letters};
}

static int scan_pairs(lua_State *L) {
  gp_scanner scanner = check_scanner(L);
  size_t count = check_count(L, scanner, 3);
  unsigned char letters[256];
  gp_pair_shape shape = check_shape(L, letters);
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, count * sizeof(uint64_t));
  luaL_pushresultsize(&buffer, gp_scan_pairs(&scanner, count, shape, out) * sizeof(uint64_t));
  return with_position(L, scanner);
}

static int scan_words(lua_State *L) {
  gp_scanner scanner = check_scanner(L);
  size_t width = (size_t)gp_check_range(L, 4, 1, INT32_MAX);
  size_t count = check_count(L, scanner, width + 1);
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, count * width);
  luaL_pushresultsize(&buffer, gp_scan_words(&scanner, count, width, out) * width);
  return with_position(L, scanner);
}

static int distinct_bytes(lua_State *L) {
  gp_scanner text = check_text(L, 1);
  bool present[256] = {false};
  for (const unsigned char *byte = text.at; byte < text.end; byte++) present[*byte] = true;
  char bytes[256];
  size_t count = 0;
  for (int byte = 0; byte < 256; byte++)
    if (present[byte]) bytes[count++] = (char)byte;
  lua_pushlstring(L, bytes, count);
  return 1;
}

/* The packers do for a list what the scanners do for a text. No metamethod is consulted. */
static size_t check_list(lua_State *L, lua_Integer *first) {
  luaL_checktype(L, 1, LUA_TTABLE);
  *first = gp_check_range(L, 2, 1, INT32_MAX);
  size_t count = (size_t)gp_check_range(L, 3, 0, INT32_MAX), length = lua_rawlen(L, 1);
  return count < length ? count : length;
}

/* An entry as a whole number, or as what its letter stands for; UINT64_MAX if it is neither. */
static uint64_t entry(lua_State *L, int list, lua_Integer index, const unsigned char *letters) {
  int type = lua_rawgeti(L, list, index), is_whole = 0;
  uint64_t value = UINT64_MAX;
  if (letters && type == LUA_TSTRING) {
    size_t length = 0;
    const char *letter = lua_tolstring(L, -1, &length);
    if (length == 1) value = letters[(unsigned char)*letter];
  } else if (!letters && type == LUA_TNUMBER) {
    lua_Integer number = lua_tointegerx(L, -1, &is_whole);
    if (is_whole) value = (uint64_t)number;
  }
  lua_pop(L, 1);
  return value;
}

static int pack_bytes(lua_State *L) {
  lua_Integer first = 0;
  size_t count = check_list(L, &first), read = 0;
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, count);
  for (; read < count; read++) {
    uint64_t value = entry(L, 1, first + (lua_Integer)read, NULL);
    if (value > UINT8_MAX) break;
    out[read] = (unsigned char)value;
  }
  luaL_pushresultsize(&buffer, read);
  lua_pushinteger(L, first + (lua_Integer)read);
  return 2;
}

static int pack_pairs(lua_State *L) {
  lua_Integer first = 0;
  size_t count = check_list(L, &first), read = 0;
  unsigned char letters[256];
  gp_pair_shape shape = check_shape(L, letters);
  luaL_Buffer buffer;
  unsigned char *out = start_string(L, &buffer, count * sizeof(uint64_t));
  for (; read < count; read++) {
    bool is_pair =
        lua_rawgeti(L, 1, first + (lua_Integer)read) == LUA_TTABLE && lua_rawlen(L, -1) == 2;
    uint64_t left = is_pair ? entry(L, -1, 1, NULL) : 0;
    uint64_t right = is_pair ? entry(L, -1, 2, shape.letters) : 0;
    lua_pop(L, 1);
    if (!gp_put_pair(out, read, shape, left, right)) break;
  }
  luaL_pushresultsize(&buffer, read * sizeof(uint64_t));
  lua_pushinteger(L, first + (lua_Integer)read);
  return 2;
}

void gp_open_scan(lua_State *L) {
  static const luaL_Reg functions[] = {{"is_ascii", is_ascii},
                                       {"unify_line_ends", unify_line_ends},
                                       {"concat", concat},
                                       {"count_bytes", count_bytes},
                                       {"distinct_bytes", distinct_bytes},
                                       {"skip_spaces", skip_spaces},
                                       {"scan_number", scan_number},
                                       {"scan_bytes", scan_bytes},
                                       {"scan_pairs", scan_pairs},
                                       {"scan_words", scan_words},
                                       {"pack_bytes", pack_bytes},
                                       {"pack_pairs", pack_pairs},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}

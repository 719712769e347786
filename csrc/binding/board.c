#include "binding/board.h"

#include <string.h>

#include "binding/module.h"
#include "pieces/goal.h"
#include "pieces/position.h"

gp_handle *gp_check_board(lua_State *L, int index) {
  gp_handle *handle = gp_handle_check(L, index, GP_BOARD_TYPE);
  luaL_argcheck(L, gp_board_is_open(handle), index, "its rulebook is closed");
  return handle;
}

static bool read_key(lua_State *L, int index, const gp_board *board, uint64_t *key) {
  size_t length = 0;
  const char *bytes = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
  if (!bytes || length != board->words * sizeof *key) return false;
  memcpy(key, bytes, length);
  return gp_is_key(board, key);
}

void gp_check_key(lua_State *L, int index, const gp_board *board, uint64_t *key) {
  luaL_argcheck(L, read_key(L, index, board, key), index, "not a state of this puzzle");
}

void gp_push_key(lua_State *L, const gp_board *board, const uint64_t *key) {
  lua_pushlstring(L, (const char *)key, board->words * sizeof *key);
}

static const gp_board *check_board(lua_State *L) {
  return &((gp_bound_board *)gp_check_board(L, 1)->object)->board;
}

static const gp_board *check_position(lua_State *L, gp_position *position) {
  const gp_board *board = check_board(L);
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, board, key);
  gp_unpack(board, key, position);
  return board;
}

static int board_holds(lua_State *L) {
  uint64_t key[GP_MAX_KEY_WORDS];
  lua_pushboolean(L, read_key(L, 2, check_board(L), key));
  return 1;
}

static int board_won(lua_State *L) {
  const gp_board *board = check_board(L);
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, board, key);
  lua_pushboolean(L, gp_find_win(board, key, 1) == 0);
  return 1;
}

static int board_kinds(lua_State *L) {
  const gp_board *board = check_board(L);
  lua_pushlstring(L, (const char *)board->kind_of, board->pieces);
  return 1;
}

static int board_cells(lua_State *L) {
  if (!lua_checkstack(L, GP_MAX_PIECES)) return luaL_error(L, "not enough memory");
  gp_position position;
  const gp_board *board = check_position(L, &position);
  for (size_t slot = 0; slot < board->pieces; slot++) lua_pushinteger(L, position.cells[slot]);
  return (int)board->pieces;
}

/* A win function makes the next two calls many times for each position. So they know their
 * metatable, and take any key of the right length, since no cell in it is used as an index. */
static const gp_board *check_quickly(lua_State *L, uint64_t *key) {
  const gp_handle *handle = gp_handle_check_self(L);
  luaL_argcheck(L, gp_board_is_open(handle), 1, "its rulebook is closed");
  const gp_board *board = &((gp_bound_board *)handle->object)->board;
  size_t length = 0;
  const char *bytes = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : "";
  luaL_argcheck(L, length == board->words * sizeof *key, 2, "not a state of this puzzle");
  memcpy(key, bytes, length);
  return board;
}

static int board_row_col(lua_State *L) {
  uint64_t key[GP_MAX_KEY_WORDS];
  const gp_board *board = check_quickly(L, key);
  const size_t slot = (size_t)gp_check_range(L, 3, 1, (lua_Integer)board->pieces) - 1;
  const uint32_t cell = gp_cell_in_key(board, key, slot);
  if (cell >= board->cells) return 0;
  lua_pushinteger(L, cell / board->cols + 1);
  lua_pushinteger(L, cell % board->cols + 1);
  return 2;
}

static int board_slot_at(lua_State *L) {
  uint64_t key[GP_MAX_KEY_WORDS];
  const gp_board *board = check_quickly(L, key);
  const lua_Integer row = lua_tointeger(L, 3), col = lua_tointeger(L, 4);
  if (row < 1 || row > board->rows || col < 1 || col > board->cols) return 0;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    if (gp_cell_in_key(board, key, slot) != (row - 1) * board->cols + col - 1) continue;
    lua_pushinteger(L, (lua_Integer)slot + 1);
    return 1;
  }
  return 0;
}

static int board_flags(lua_State *L) {
  gp_position position;
  const gp_board *board = check_position(L, &position);
  uint64_t flags = position.flags[0];
  if (!lua_isnoneornil(L, 3)) {
    size_t cell = (size_t)gp_check_range(L, 3, 0, board->cells - 1);
    flags = 0;
    for (uint8_t bit = 0; bit < board->book->own_flags[board->terrain[cell]]; bit++) {
      gp_field field = {.own = true, .shift = bit, .width = 1};
      flags |= (uint64_t)gp_read_field(field, position.flags, board->own_flags[cell]) << bit;
    }
  }
  lua_pushinteger(L, (lua_Integer)flags);
  return 1;
}

static gp_mover *mover_of(lua_State *L, gp_handle *handle) {
  gp_bound_board *bound = handle->object;
  if (!bound->mover) {
    gp_mover *mover = gp_alloc(&handle->memory, 1, sizeof *mover);
    if (!mover || !gp_mover_init(mover, &bound->board, &handle->memory)) {
      luaL_error(L, "not enough memory");
    }
    bound->mover = mover;
  }
  return bound->mover;
}

static gp_verdict make_move(lua_State *L, gp_trail *trail, gp_mover **mover, uint64_t *key) {
  gp_position from;
  const gp_board *board = check_position(L, &from);
  size_t move = (size_t)gp_check_range(L, 3, 0, (lua_Integer)gp_move_count(board) - 1);
  *mover = mover_of(L, lua_touserdata(L, 1));
  (*mover)->trail = trail;
  gp_verdict verdict = gp_make_move(*mover, &from, move, board->kinds, key);
  (*mover)->trail = NULL;
  return verdict;
}

static int board_move(lua_State *L) {
  static const char *const verdicts[] = {"moved",   "still",  "overruled", "trespassed",
                                         "endless", "failed", "runaway"};
  gp_mover *mover = NULL;
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_verdict verdict = make_move(L, NULL, &mover, key);
  if (verdict == GP_MOVED) {
    gp_push_key(L, mover->board, key);
    return 1;
  }
  bool has_culprit = verdict == GP_OVERRULED || verdict == GP_FAILED;
  lua_pushnil(L);
  lua_pushinteger(L, has_culprit ? mover->culprit - mover->board->book->answers : 0);
  lua_pushinteger(L, has_culprit ? (lua_Integer)mover->culprit_slot : 0);
  lua_pushstring(L, verdicts[verdict]);
  lua_insert(L, -3);
  return 4;
}

static int board_trail(lua_State *L) {
  gp_trail trail = {0};
  gp_mover *mover = NULL;
  uint64_t key[GP_MAX_KEY_WORDS];
  make_move(L, &trail, &mover, key);
  lua_createtable(L, (int)(3 * trail.count), 0);
  for (size_t i = 0; i < trail.count; i++) {
    const uint32_t fields[] = {trail.points[i].slot, trail.points[i].cell, trail.points[i].jumped};
    for (size_t at = 0; at < 3; at++) {
      lua_pushinteger(L, fields[at]);
      lua_rawseti(L, -2, (lua_Integer)(3 * i + at) + 1);
    }
  }
  return 1;
}

void gp_open_board(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"holds", board_holds}, {"won", board_won},   {"kinds", board_kinds}, {"cells", board_cells},
      {"flags", board_flags}, {"move", board_move}, {"trail", board_trail}, {NULL, NULL}};
  static const luaL_Reg quick[] = {
      {"slot_at", board_slot_at}, {"row_col", board_row_col}, {NULL, NULL}};
  gp_handle_register(L, GP_BOARD_TYPE, methods);
  gp_handle_add_methods(L, GP_BOARD_TYPE, quick);
}

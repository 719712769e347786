#include <string.h>

#include "binding/board.h"
#include "binding/integers.h"
#include "binding/module.h"
#include "pieces/goal.h"
#include "pieces/position.h"

enum { RULEBOOK = 1, PICTURE, COLS, PIECES, CLAUSES, MARKS, EXEMPT };

static bool lay_cells(lua_State *L, gp_handle *handle, gp_board *board) {
  size_t cells = 0, mark_count = 0;
  const char *picture = gp_check_bytes(L, PICTURE, &cells);
  const char *marks = lua_isnil(L, MARKS) ? NULL : gp_check_bytes(L, MARKS, &mark_count);
  board->cols = (uint32_t)gp_check_range(L, COLS, 1, GP_MAX_SIDE);
  luaL_argcheck(L, cells && cells % board->cols == 0 && cells / board->cols <= GP_MAX_SIDE, PICTURE,
                "not a grid of that width");
  luaL_argcheck(L, !marks || mark_count == cells, MARKS, "one for each cell");
  board->rows = (uint32_t)(cells / board->cols);
  if (!gp_board_lay_cells(board, &handle->memory, picture, marks)) return false;
  luaL_argcheck(L, !memchr(board->terrain, GP_EDGE, cells), PICTURE, "unknown symbol");
  luaL_argcheck(L, board->flag_bits <= 64 * GP_FLAG_WORDS, PICTURE, "too many flags");
  return true;
}

static bool exempt_kinds(lua_State *L, gp_handle *handle, gp_board *board) {
  if (lua_isnil(L, EXEMPT)) return true;
  size_t size = 0;
  const char *bytes = gp_check_bytes(L, EXEMPT, &size);
  luaL_argcheck(L, size == board->cells * sizeof *board->exempt, EXEMPT, "a word for each cell");
  board->exempt = gp_alloc(&handle->memory, board->cells, sizeof *board->exempt);
  if (board->exempt) memcpy(board->exempt, bytes, size);
  return board->exempt != NULL;
}

static bool set_goal(lua_State *L, gp_handle *handle, gp_board *board) {
  size_t count = 0;
  const gp_clause *clauses = (const gp_clause *)gp_check_rows(
      L, CLAUSES, handle, sizeof *clauses / sizeof(int32_t), &count);
  for (size_t i = 0; clauses && i < count; i++) {
    luaL_argcheck(L, gp_clause_fits(board, &clauses[i]), CLAUSES, "a clause does not fit");
  }
  return clauses && gp_board_set_goal(board, &handle->memory, clauses, count);
}

static bool place_pieces(lua_State *L, gp_handle *handle, gp_board *board, uint64_t *key) {
  const uint32_t *pairs = (uint32_t *)gp_check_rows(L, PIECES, handle, 2, &board->pieces);
  if (!pairs) return false;
  luaL_argcheck(L, board->pieces >= 1 && board->pieces <= GP_MAX_PIECES, PIECES, "1 to 255 pieces");
  for (size_t i = 0; i < board->pieces; i++) {
    luaL_argcheck(L, pairs[2 * i] < board->book->kinds && pairs[2 * i + 1] < board->cells, PIECES,
                  "no such kind or cell");
  }
  gp_position start;
  gp_board_place_pieces(board, pairs, &start);
  gp_pack(board, board->kinds, &start, key);
  luaL_argcheck(L, gp_is_key(board, key), PIECES, "two pieces on one cell");
  return true;
}

static int new_board(lua_State *L) {
  lua_settop(L, EXEMPT);
  gp_handle *handle = gp_handle_new(L, GP_BOARD_TYPE);
  const gp_handle *rulebook = gp_handle_check(L, RULEBOOK, GP_RULEBOOK_TYPE);
  lua_pushvalue(L, RULEBOOK);
  lua_setiuservalue(L, -2, 1);
  gp_bound_board *bound = gp_alloc_zeroed(&handle->memory, 1, sizeof *bound);
  if (!bound) return gp_handle_refuse(L, handle);
  bound->rulebook = rulebook;
  gp_board *board = &bound->board;
  board->book = rulebook->object;
  uint64_t key[GP_MAX_KEY_WORDS];
  if (!lay_cells(L, handle, board) || !exempt_kinds(L, handle, board) ||
      !set_goal(L, handle, board) || !place_pieces(L, handle, board, key)) {
    return gp_handle_refuse(L, handle);
  }
  handle->object = bound;
  gp_push_key(L, board, key);
  gp_handle_report(L, handle);
  return 2;
}

void gp_open_board_new(lua_State *L) {
  lua_pushcfunction(L, new_board);
  lua_setfield(L, -2, "board");
}

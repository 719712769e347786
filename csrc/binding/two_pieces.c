#include "pieces/two_pieces.h"

#include "binding/board.h"
#include "binding/module.h"
#include "binding/search.h"
#include "pieces/position.h"

enum { BOARD = 1, START, MAX_MOVES };
enum { MOST_MOVES = 1024 };

/* Returns nothing where the general search must do it, as when memory is short. */
static int solve_two_pieces(lua_State *L) {
  gp_handle *handle = gp_check_board(L, BOARD);
  const gp_board *board = &((gp_bound_board *)handle->object)->board;
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, START, board, key);
  const size_t max_moves = gp_check_limit(L, MAX_MOVES);
  gp_two_pieces *search =
      gp_two_pieces_suits(board) ? gp_alloc(&handle->memory, 1, sizeof *search) : NULL;
  if (!search) return 0;
  gp_position start;
  gp_unpack(board, key, &start);
  char moves[MOST_MOVES];
  const bool is_done =
      gp_two_pieces_solve(search, board, &start, max_moves) && search->length <= sizeof moves;
  const gp_status status = is_done ? search->status : GP_RUNNING;
  const size_t states = is_done ? search->states : 0,
               length = status == GP_SOLVED ? search->length : 0;
  for (size_t i = 0; i < length; i++) moves[i] = (char)search->headings[i];
  /* Creating Lua values may run a finalizer that closes the board, so let go of it first. */
  gp_free(&handle->memory, search);
  if (!is_done) return 0;
  gp_push_status(L, status);
  lua_pushinteger(L, (lua_Integer)states);
  lua_pushlstring(L, moves, length);
  return 3;
}

void gp_open_two_pieces(lua_State *L) {
  lua_pushcfunction(L, solve_two_pieces);
  lua_setfield(L, -2, "solve_two_pieces");
}

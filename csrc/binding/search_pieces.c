/* A search over a board's pieces, which C drives. */
#include "base/clock.h"
#include "binding/integers.h"
#include "binding/module.h"
#include "binding/search.h"
#include "pieces/placements.h"

enum { BOARD = 1, START, SHORTCUTS, THREADS, MAPS, LAST_ARGUMENT = MAPS + 3 };

static int new_search(lua_State *L) {
  lua_settop(L, LAST_ARGUMENT);
  gp_handle *handle = gp_handle_new(L, GP_SEARCH_TYPE);
  const gp_handle *board_handle = gp_check_board(L, BOARD);
  const gp_board *board = &((gp_bound_board *)board_handle->object)->board;
  lua_pushvalue(L, BOARD);
  lua_setiuservalue(L, -2, 1);
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, START, board, key);
  lua_Integer most =
      lua_toboolean(L, MAPS) ? GP_USE_FAST_LOOPS : GP_USE_FAST_LOOPS | GP_USE_PRUNING;
  unsigned shortcuts = (unsigned)gp_check_range(L, SHORTCUTS, 0, most);
  size_t threads = (size_t)gp_check_range(L, THREADS, 0, GP_MAX_THREADS);

  gp_bound_search *bound = gp_bound_search_new(L, handle, MAPS);
  if (!bound || !gp_piece_space_init(&bound->pieces, board, key, shortcuts, &handle->memory)) {
    return gp_handle_refuse(L, handle);
  }
  gp_search_key(&bound->pieces, key, key);
  int lower_bound = gp_lower_bound(&bound->pieces, key);
  size_t rank = lower_bound == GP_HOPELESS ? 0 : (size_t)lower_bound;
  if (!gp_layers_init(&bound->layers, &bound->search, &bound->pieces.space, rank)) {
    return gp_handle_refuse(L, handle);
  }
  bound->layers.threads = threads;
  bound->layers.is_judged = board->goal.is_judged;
  gp_layers_add_start(&bound->layers, key);
  bound->board = board_handle;
  handle->object = bound;
  gp_handle_report(L, handle);
  return 1;
}

static gp_bound_search *check_piece_search(lua_State *L) {
  gp_bound_search *bound = gp_check_search(L);
  luaL_argcheck(L, bound->board, 1, "not a search over pieces");
  return bound;
}

static int search_run(lua_State *L) {
  gp_bound_search *bound = check_piece_search(L);
  lua_Number seconds = luaL_checknumber(L, 2);
  luaL_argcheck(L, seconds >= 0 && seconds <= 1, 2, "a slice is at most a second");
  gp_layers_run(&bound->layers, gp_now() + seconds);
  return 0;
}

static int search_step(lua_State *L) {
  gp_layers *layers = &check_piece_search(L)->layers;
  gp_push_id(L, gp_layers_step(layers));
  lua_pushinteger(L, layers->rise);
  return 2;
}

static int search_candidate(lua_State *L) {
  return gp_push_id(L, gp_layers_take_candidate(&check_piece_search(L)->layers));
}

static int search_bound(lua_State *L) {
  const gp_piece_space *pieces = &check_piece_search(L)->pieces;
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, pieces->board, key);
  int bound = gp_lower_bound(pieces, key);
  if (bound != GP_HOPELESS) lua_pushinteger(L, bound);
  return bound != GP_HOPELESS;
}

static int search_retrace(lua_State *L) {
  gp_bound_search *bound = check_piece_search(L);
  uint64_t key[GP_MAX_KEY_WORDS], next[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, bound->pieces.board, key);
  gp_store_read(&bound->search.store, gp_check_id(L, 3, &bound->search), 1, next);
  uint32_t move = gp_retrace(&bound->pieces, bound->layers.scratch, key, next);
  luaL_argcheck(L, move != GP_NO_CELL, 3, "no move leads there");
  lua_pushinteger(L, move);
  gp_push_key(L, bound->pieces.board, key);
  return 2;
}

static int search_add_placements(lua_State *L) {
  gp_bound_search *bound = check_piece_search(L);
  luaL_argcheck(L, bound->search.maps && !bound->layers.rank, 1, "not a new map");
  size_t count = 0;
  uint32_t *cells = (uint32_t *)gp_check_rows(L, 2, lua_touserdata(L, 1), 1, &count);
  if (!cells) {
    bound->search.status = GP_OUT_OF_MEMORY;
    return 0;
  }
  for (size_t i = 0; i < count; i++) {
    bool rises = !i || cells[i - 1] < cells[i];
    luaL_argcheck(L, rises && cells[i] < bound->pieces.board->cells, 2, "expected rising cells");
  }
  gp_add_placements(&bound->layers, bound->pieces.board, cells, count);
  return 0;
}

const luaL_Reg gp_piece_search_methods[] = {{"run", search_run},
                                            {"step", search_step},
                                            {"candidate", search_candidate},
                                            {"bound", search_bound},
                                            {"retrace", search_retrace},
                                            {"add_placements", search_add_placements},
                                            {NULL, NULL}};

void gp_open_piece_search(lua_State *L) {
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "piece_search");
}

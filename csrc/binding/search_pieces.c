/* A search over a board's pieces, which C drives. */
#include <math.h>

#include "base/clock.h"
#include "binding/board.h"
#include "binding/integers.h"
#include "binding/module.h"
#include "binding/search.h"
#include "pieces/bearings.h"
#include "pieces/placements.h"
#include "pieces/space.h"
#include "search/best_first.h"
#include "search/finder.h"

enum {
  BOARD = 1,
  START,
  METHOD,
  SHORTCUTS,
  THREADS,
  RECORDS_GRAPH,
  LAST_ARGUMENT = RECORDS_GRAPH + 3
};

/* Enough to prepare all but large boards, whose first slices do the rest. */
static const double FIRST_SLICE = 0.002;

typedef struct piece_search {
  gp_bound_search bound;
  const gp_handle *board;
  gp_piece_space pieces;
  const gp_method *method;
  size_t threads;
  uint64_t start[GP_MAX_KEY_WORDS];
} piece_search;

static void push_state(lua_State *L, gp_bound_search *bound, uint32_t id) {
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_store_read(&bound->search.store, id, 1, key);
  gp_push_key(L, ((piece_search *)bound)->pieces.board, key);
}

static uint32_t find(lua_State *L, gp_bound_search *bound, int index) {
  const gp_piece_space *pieces = &((piece_search *)bound)->pieces;
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, index, pieces->board, key);
  gp_search_key(pieces, key, key);
  return gp_store_find_words(&bound->search.store, key);
}

/* Prepares the space until the deadline, and says whether there is a solver. */
static bool begin(piece_search *self, double deadline) {
  if (self->bound.solver) return true;
  if (!gp_piece_space_prepare(&self->pieces, self->start, deadline)) return false;
  gp_search *search = &self->bound.search;
  self->bound.solver = gp_solver_new(self->method, search, &self->pieces.space, self->threads);
  if (!self->bound.solver) {
    search->status = GP_OUT_OF_MEMORY;
    return false;
  }
  self->method->add_start(self->bound.solver, self->start);
  if (self->method == &gp_finder) {
    gp_take_bearings(gp_finder_guide(self->bound.solver), self->pieces.board, self->start,
                     search->store.memory);
  }
  return true;
}

static void run(gp_bound_search *bound, double deadline) {
  piece_search *self = (piece_search *)bound;
  if (begin(self, deadline)) gp_solver_run(self->bound.solver, deadline);
}

static uint32_t step(gp_bound_search *bound) {
  piece_search *self = (piece_search *)bound;
  return begin(self, HUGE_VAL) ? gp_solver_step(self->bound.solver) : GP_NO_ID;
}

static bool is_usable(const gp_bound_search *bound) {
  return gp_board_is_open(((const piece_search *)bound)->board);
}

static const gp_search_kind KIND = {
    "gridpuzzle.piece_search", sizeof(piece_search), push_state, find, run, step, is_usable};

static int new_search(lua_State *L) {
  lua_settop(L, LAST_ARGUMENT);
  gp_handle *handle = gp_handle_new(L, KIND.type);
  const gp_handle *board_handle = gp_check_board(L, BOARD);
  const gp_board *board = &((gp_bound_board *)board_handle->object)->board;
  lua_pushvalue(L, BOARD);
  lua_setiuservalue(L, -2, 1);
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, START, board, key);
  const gp_method *method = gp_check_method(L, METHOD, lua_toboolean(L, RECORDS_GRAPH));
  luaL_argcheck(L, method != &gp_best_first, METHOD, "not for pieces");
  lua_Integer most =
      lua_toboolean(L, RECORDS_GRAPH) ? GP_USE_FAST_LOOPS : GP_USE_FAST_LOOPS | GP_USE_PRUNING;
  unsigned shortcuts = (unsigned)gp_check_range(L, SHORTCUTS, 0, most);
  size_t threads = (size_t)gp_check_range(L, THREADS, 0, GP_MAX_THREADS);

  piece_search *self = gp_bound_search_new(L, handle, &KIND, RECORDS_GRAPH);
  if (!self || !gp_piece_space_init(&self->pieces, board, key, shortcuts, &handle->memory)) {
    return gp_handle_refuse(L, handle);
  }
  gp_search_key(&self->pieces, key, self->start);
  self->method = method;
  self->threads = threads;
  if (!begin(self, gp_now() + FIRST_SLICE) && self->bound.search.status != GP_RUNNING) {
    return gp_handle_refuse(L, handle);
  }
  self->board = board_handle;
  handle->object = self;
  gp_handle_report(L, handle);
  return 1;
}

static piece_search *check_piece_search(lua_State *L) {
  return (piece_search *)gp_check_search(L);
}

static int search_candidate(lua_State *L) {
  gp_solver *solver = gp_check_search(L)->solver;
  return gp_push_id(L, solver ? gp_solver_take_candidate(solver) : GP_NO_ID);
}

static int search_is_hopeless(lua_State *L) {
  const gp_piece_space *pieces = &check_piece_search(L)->pieces;
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, pieces->board, key);
  lua_pushboolean(L, gp_lower_bound(pieces, key) == GP_HOPELESS);
  return 1;
}

static int search_retrace(lua_State *L) {
  piece_search *self = check_piece_search(L);
  uint64_t key[GP_MAX_KEY_WORDS], next[GP_MAX_KEY_WORDS];
  gp_check_key(L, 2, self->pieces.board, key);
  gp_store_read(&self->bound.search.store, gp_check_id(L, 3, &self->bound.search), 1, next);
  uint32_t move = gp_retrace(&self->pieces, self->bound.solver->scratch, key, next);
  luaL_argcheck(L, move != GP_NO_CELL, 3, "no move leads there");
  lua_pushinteger(L, move);
  gp_push_key(L, self->pieces.board, key);
  return 2;
}

static int search_add_placements(lua_State *L) {
  piece_search *self = check_piece_search(L);
  luaL_argcheck(L, self->bound.search.records_graph && self->bound.solver, 1, "not a map");
  size_t count = 0;
  uint32_t *cells = (uint32_t *)gp_check_rows(L, 2, lua_touserdata(L, 1), 1, &count);
  if (!cells) {
    self->bound.search.status = GP_OUT_OF_MEMORY;
    return 0;
  }
  for (size_t i = 0; i < count; i++) {
    bool rises = !i || cells[i - 1] < cells[i];
    luaL_argcheck(L, rises && cells[i] < self->pieces.board->cells, 2, "expected rising cells");
  }
  gp_add_placements(self->bound.solver, self->pieces.board, cells, count);
  return 0;
}

static const luaL_Reg METHODS[] = {{"candidate", search_candidate},
                                   {"is_hopeless", search_is_hopeless},
                                   {"retrace", search_retrace},
                                   {"add_placements", search_add_placements},
                                   {NULL, NULL}};

void gp_open_piece_search(lua_State *L) {
  gp_search_register(L, &KIND, METHODS);
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "piece_search");
}

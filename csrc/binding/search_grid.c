/* A search on a grid's trees, which C drives until a branch is missing. */
#include <math.h>

#include "binding/grid.h"
#include "binding/module.h"
#include "binding/search.h"
#include "grid/search.h"
#include "search/finder.h"

_Static_assert((int)GP_GUIDED_VALUES >= (int)GP_MAX_CELL_VALUES, "a guide must know every value");

enum {
  GRID = 1,
  START,
  METHOD,
  MOVE_COST,
  SWAPS,
  THREADS,
  RECORDS_GRAPH,
  LAST_ARGUMENT = RECORDS_GRAPH + 3
};

typedef struct grid_search {
  gp_bound_search bound;
  const gp_handle *grid;
  gp_grid_search work;
  size_t max_memory, own_cap; /* for the search and the trees together; for the search alone */
} grid_search;

static void push_state(lua_State *L, gp_bound_search *bound, uint32_t id) {
  const gp_entries position = gp_grid_search_position(&((grid_search *)bound)->work, id);
  lua_pushlstring(L, position.bytes, position.count * sizeof(gp_entry));
}

static uint32_t find(lua_State *L, gp_bound_search *bound, int index) {
  gp_grid_search *work = &((grid_search *)bound)->work;
  return gp_grid_search_find(work, gp_check_position(L, index, work->space.alphabet));
}

/* Leaves the search what the trees have not taken. */
static gp_grid_search *share_memory(grid_search *self) {
  self->bound.max_memory = self->max_memory - gp_smaller(self->grid->memory.used, self->max_memory);
  self->bound.search.store.memory->cap = gp_smaller(self->own_cap, self->bound.max_memory);
  return &self->work;
}

static void run(gp_bound_search *bound, double deadline) {
  gp_grid_search_run(share_memory((grid_search *)bound), deadline);
}

static uint32_t step(gp_bound_search *bound) {
  return gp_grid_search_step(share_memory((grid_search *)bound));
}

static bool is_usable(const gp_bound_search *bound) {
  return ((const grid_search *)bound)->grid->object != NULL;
}

static const gp_search_kind KIND = {
    "gridpuzzle.grid_search", sizeof(grid_search), push_state, find, run, step, is_usable};

static void stop_threads(void *object) {
  gp_solver_stop_threads(((grid_search *)object)->work.solver);
}

static int new_search(lua_State *L) {
  lua_settop(L, LAST_ARGUMENT);
  gp_handle *handle = gp_handle_new(L, KIND.type);
  const gp_handle *grid = gp_handle_check(L, GRID, GP_GRID_TYPE);
  gp_recorder *recorder = grid->object;
  lua_pushvalue(L, GRID);
  lua_setiuservalue(L, -2, 1);
  const gp_entries start = gp_check_position(L, START, &recorder->alphabet);
  const gp_method *method = gp_check_method(L, METHOD, lua_toboolean(L, RECORDS_GRAPH));
  const double move_cost = luaL_optnumber(L, MOVE_COST, 1);
  luaL_argcheck(L, move_cost >= 0 && isfinite(move_cost), MOVE_COST, "not a cost");
  const size_t threads = (size_t)gp_check_range(L, THREADS, 0, GP_MAX_THREADS);

  grid_search *self = gp_bound_search_new(L, handle, &KIND, RECORDS_GRAPH);
  if (!self) return gp_handle_refuse(L, handle);
  self->grid = grid;
  self->max_memory = self->bound.max_memory;
  self->own_cap = handle->memory.cap;
  gp_grid_search *work = share_memory(self);
  for (size_t index = 0; index < start.count; index++) {
    gp_use_slot(&recorder->alphabet, gp_entry_at(start, index).slot);
  }
  gp_grid_space_init(&work->space, &recorder->alphabet, &recorder->trees);
  work->search = &self->bound.search;
  work->space.space.has_costs = !lua_isnil(L, MOVE_COST);
  work->search->graph.has_costs = work->space.space.has_costs;
  work->space.move_cost = move_cost;
  work->space.swaps = lua_toboolean(L, SWAPS);
  if (!gp_grid_search_begin(work, start, method, threads)) return gp_handle_refuse(L, handle);
  self->bound.solver = work->solver;
  handle->object = self;
  handle->before_close = stop_threads;
  gp_handle_report(L, handle);
  return 1;
}

static int search_missed(lua_State *L) {
  grid_search *self = (grid_search *)gp_check_search(L);
  const gp_search *search = &self->bound.search;
  if (search->status != GP_SUSPENDED) return 0;
  const size_t others =
      self->grid->memory.used - self->work.space.trees->capacity * sizeof(uint32_t);
  const size_t used = search->store.memory->used + others;
  lua_pushinteger(L, search->was_testing ? GP_WIN_CALL : GP_MOVE_CALL);
  lua_pushnumber(L, (lua_Number)(self->max_memory - gp_smaller(used, self->max_memory)));
  push_state(L, &self->bound, search->last);
  return 3;
}

static int search_resume(lua_State *L) {
  gp_search *search = &gp_check_search(L)->search;
  if (search->status == GP_SUSPENDED) search->status = GP_RUNNING;
  return 0;
}

static int search_stop_threads(lua_State *L) {
  stop_threads(gp_check_search(L));
  return 0;
}

static int search_give_up(lua_State *L) {
  gp_search *search = &gp_check_search(L)->search;
  if (search->status == GP_SUSPENDED) search->status = GP_OUT_OF_MEMORY;
  return 0;
}

/* Every value begins with one row of zeros. NULL if there is no memory. */
static const double **new_bounds(size_t cells, gp_memory *memory) {
  const double *zeros = gp_alloc_zeroed(memory, cells + 1, sizeof *zeros);
  const double **bounds = zeros ? gp_alloc(memory, GP_MAX_CELL_VALUES, sizeof *bounds) : NULL;
  for (size_t value = 0; bounds && value < GP_MAX_CELL_VALUES; value++) bounds[value] = zeros;
  return bounds;
}

static int search_set_bounds(lua_State *L) {
  gp_grid_search *work = &((grid_search *)gp_check_search(L))->work;
  gp_memory *memory = work->search->store.memory;
  const size_t value = (size_t)gp_check_range(L, 2, 1, GP_MAX_CELL_VALUES - 1);
  const size_t cells = work->space.alphabet->cells;
  luaL_checktype(L, 3, LUA_TTABLE);
  if (!work->space.bounds) work->space.bounds = new_bounds(cells, memory);
  double *bounds = work->space.bounds ? gp_alloc(memory, cells, sizeof *bounds) : NULL;
  if (!bounds) work->search->status = GP_OUT_OF_MEMORY;
  for (size_t cell = 0; bounds && cell < cells; cell++) {
    lua_rawgeti(L, 3, (lua_Integer)cell + 1);
    bounds[cell] = lua_tonumber(L, -1);
    luaL_argcheck(L, bounds[cell] >= 0, 3, "expected numbers, 0 or more");
    lua_pop(L, 1);
  }
  if (bounds) work->space.bounds[value] = bounds;
  return 0;
}

/* A string argument that has an item of this size for each cell. */
static const char *check_by_cell(lua_State *L, int index, const gp_solver *solver, size_t size) {
  size_t length = 0;
  const char *bytes = gp_check_bytes(L, index, &length);
  luaL_argcheck(L, length == solver->space->cells * size, index, "not one for each cell");
  return bytes;
}

static int search_set_floors(lua_State *L) {
  gp_solver *solver = gp_check_finder(L);
  const char *floors = check_by_cell(L, 2, solver, 1);
  uint8_t *copy = gp_alloc(solver->search->store.memory, solver->space->cells, 1);
  if (!copy) solver->search->status = GP_OUT_OF_MEMORY;
  gp_finder_guide(solver)->floors = copy ? memcpy(copy, floors, solver->space->cells) : NULL;
  return 0;
}

static int search_describe(lua_State *L) {
  gp_solver *solver = gp_check_finder(L);
  gp_guide *guide = gp_finder_guide(solver);
  const size_t value = (size_t)gp_check_range(L, 2, 1, GP_GUIDED_VALUES - 1);
  guide->wholes[value] = (uint16_t)gp_check_range(L, 3, 1, GP_GUIDED_VALUES - 1);
  if (lua_isnoneornil(L, 4)) return 0;
  const size_t cells = solver->space->cells;
  const char *given = check_by_cell(L, 4, solver, sizeof(gp_bearing));
  gp_bearing *bearings = gp_guide_add(guide, value, cells, solver->search->store.memory);
  if (bearings) memcpy(bearings, given, cells * sizeof *bearings);
  if (!bearings) solver->search->status = GP_OUT_OF_MEMORY;
  return 0;
}

void gp_open_grid_search(lua_State *L) {
  static const luaL_Reg methods[] = {{"missed", search_missed},
                                     {"resume", search_resume},
                                     {"stop_threads", search_stop_threads},
                                     {"give_up", search_give_up},
                                     {"set_floors", search_set_floors},
                                     {"describe", search_describe},
                                     {"set_bounds", search_set_bounds},
                                     {NULL, NULL}};
  gp_search_register(L, &KIND, methods);
  lua_pushcfunction(L, new_search);
  lua_setfield(L, -2, "grid_search");
}

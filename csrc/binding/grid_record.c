/* What a rule asks and writes while Lua runs it. Once the run has failed or been refused, each of
 * these returns nothing, and `stop` says why. */
#include <math.h>

#include "binding/grid.h"

static gp_recorder *check_recorder(lua_State *L) {
  return &gp_check_grid(L)->recorder;
}

static uint32_t check_below(lua_State *L, int index, size_t end) {
  return (uint32_t)gp_check_range(L, index, 0, (lua_Integer)end - 1);
}

static uint32_t check_set(lua_State *L, int index, const gp_recorder *recorder) {
  return check_below(L, index, recorder->alphabet.set_count);
}

static int push_answer(lua_State *L, const gp_recorder *recorder, uint32_t answer) {
  lua_pushinteger(L, answer);
  return recorder->status == GP_RECORD_OK;
}

static int grid_is(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t cell = check_below(L, 2, recorder->alphabet.cells);
  lua_pushboolean(L, gp_record_is(recorder, cell, check_set(L, 3, recorder)));
  return recorder->status == GP_RECORD_OK;
}

static int grid_get(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t slot = check_below(L, 2, gp_slot_count(&recorder->alphabet));
  return push_answer(L, recorder, gp_record_get(recorder, slot));
}

static int search(lua_State *L, gp_node_type type) {
  gp_recorder *recorder = check_recorder(L);
  return push_answer(L, recorder, gp_record_search(recorder, type, check_set(L, 2, recorder)));
}

static int grid_find(lua_State *L) {
  return search(L, GP_NODE_FIND);
}

static int grid_count(lua_State *L) {
  return search(L, GP_NODE_COUNT);
}

static int grid_has(lua_State *L) {
  return search(L, GP_NODE_HAS);
}

static int grid_choose(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t count = (uint32_t)gp_check_range(L, 2, 1, GP_MAX_BRANCHES);
  const size_t length = recorder->trees.length;
  if (!push_answer(L, recorder, gp_record_choose(recorder, count))) return 0;
  lua_pushboolean(L, recorder->trees.length > length);
  return 2;
}

static int grid_finish_other(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t branch = check_below(L, 2, GP_MAX_BRANCHES);
  const uint32_t result = check_below(L, 3, INT32_MAX);
  gp_record_other_return(recorder, branch, result, check_below(L, 4, INT32_MAX));
  return 0;
}

static int grid_choose_cell(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  return push_answer(L, recorder, gp_record_choose_cell(recorder, check_set(L, 2, recorder)));
}

static int grid_set(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const gp_alphabet *alphabet = &recorder->alphabet;
  const uint32_t slot = check_below(L, 2, gp_slot_count(alphabet));
  const size_t values = slot < alphabet->cells ? alphabet->values : GP_MAX_VARIABLE_VALUES;
  gp_record_write(recorder, slot, check_below(L, 3, values));
  return push_answer(L, recorder, 0);
}

static int grid_copy(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t to = check_below(L, 2, recorder->alphabet.cells);
  gp_record_write(recorder, to, check_below(L, 3, recorder->alphabet.cells) | GP_COPY);
  return push_answer(L, recorder, 0);
}

static int grid_add_cost(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const double cost = luaL_checknumber(L, 2);
  luaL_argcheck(L, cost >= 0 && isfinite(cost), 2, "expected a finite number, 0 or more");
  gp_record_cost(recorder, cost);
  return push_answer(L, recorder, 0);
}

/* A result; or false, and the cell if there is one, when Lua must run the step. */
static int push_called(lua_State *L, const gp_recorder *recorder, gp_called called) {
  if (recorder->status != GP_RECORD_OK) return 0;
  if (!called.needs_lua) return push_answer(L, recorder, called.result);
  lua_pushboolean(L, false);
  if (called.cell != GP_NO_SLOT) lua_pushinteger(L, called.cell);
  return 1 + (called.cell != GP_NO_SLOT);
}

static int grid_call(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t site[GP_CALL_WORDS] = {
      [GP_SUBJECT] = check_below(L, 2, INT32_MAX),
      [GP_CALL_NAME] = check_below(L, 3, INT32_MAX),
      [GP_CALL_SET] = lua_isnoneornil(L, 4) ? GP_NO_SET : check_set(L, 4, recorder),
      [GP_CALL_REVERSED] = (uint32_t)lua_toboolean(L, 5)};
  return push_called(L, recorder, gp_record_call(recorder, site));
}

static int grid_finish(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t result = check_below(L, 2, INT32_MAX), name = check_below(L, 3, INT32_MAX);
  return push_called(L, recorder, gp_record_return(recorder, result, name));
}

static int grid_refuse(lua_State *L) {
  gp_recorder *recorder = check_recorder(L);
  const uint32_t reason = check_below(L, 2, INT32_MAX);
  gp_record_refuse(recorder, reason, check_below(L, 3, INT32_MAX));
  return 0;
}

const luaL_Reg gp_recording_methods[] = {{"is", grid_is},
                                         {"get", grid_get},
                                         {"find", grid_find},
                                         {"count", grid_count},
                                         {"has", grid_has},
                                         {"choose", grid_choose},
                                         {"choose_cell", grid_choose_cell},
                                         {"set", grid_set},
                                         {"copy", grid_copy},
                                         {"add_cost", grid_add_cost},
                                         {"call", grid_call},
                                         {"finish", grid_finish},
                                         {"finish_other", grid_finish_other},
                                         {"refuse", grid_refuse},
                                         {NULL, NULL}};

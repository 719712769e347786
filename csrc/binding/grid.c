/* A grid's alphabet, and what its trees say of whole positions. */
#include "binding/grid.h"

#include "binding/module.h"

static int new_grid(lua_State *L) {
  const uint32_t layers = (uint32_t)gp_check_range(L, 2, 1, GP_MAX_GRID_CELLS);
  const uint32_t cells = (uint32_t)gp_check_range(L, 1, 0, GP_MAX_GRID_CELLS / layers);
  gp_handle *handle = gp_handle_new(L, GP_GRID_TYPE);
  gp_bound_grid *grid = gp_alloc_zeroed(&handle->memory, 1, sizeof *grid);
  if (!grid || !gp_recorder_init(&grid->recorder, cells, layers, &handle->memory)) {
    return gp_handle_refuse(L, handle);
  }
  handle->object = grid;
  gp_handle_report(L, handle);
  return 1;
}

gp_bound_grid *gp_check_grid(lua_State *L) {
  return gp_handle_check_self(L)->object;
}

static bool read_entries(lua_State *L, int index, size_t slots, gp_entries *entries) {
  size_t length = 0;
  const char *bytes = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
  *entries = (gp_entries){bytes, length / sizeof(gp_entry)};
  for (size_t at = 0; at < entries->count; at++) {
    const uint32_t slot = gp_entry_at(*entries, at).slot;
    if (slot >= slots || (at && slot <= gp_entry_at(*entries, at - 1).slot)) return false;
  }
  return bytes && length % sizeof(gp_entry) == 0;
}

static bool read_position(lua_State *L, int index, const gp_alphabet *alphabet,
                          gp_entries *position) {
  if (!read_entries(L, index, gp_slot_count(alphabet), position)) return false;
  for (size_t at = 0; at < position->count; at++) {
    const gp_entry entry = gp_entry_at(*position, at);
    const uint32_t end = entry.slot < alphabet->cells ? alphabet->values : GP_MAX_VARIABLE_VALUES;
    if (!entry.value || entry.value >= end) return false;
  }
  return true;
}

gp_entries gp_check_position(lua_State *L, int index, const gp_alphabet *alphabet) {
  gp_entries position;
  luaL_argcheck(L, read_position(L, index, alphabet, &position), index, "not a position");
  return position;
}

static int grid_holds(lua_State *L) {
  gp_entries position;
  lua_pushboolean(L, read_position(L, 2, &gp_check_grid(L)->recorder.alphabet, &position));
  return 1;
}

/* Lua gives the number, so that it can try again after running out of memory half-way. */
static int grid_add_value(lua_State *L) {
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  gp_alphabet *alphabet = &recorder->alphabet;
  const uint32_t count = alphabet->values;
  const size_t most = gp_smaller(count, GP_MAX_CELL_VALUES - 1);
  const uint32_t value = (uint32_t)gp_check_range(L, 2, 1, (lua_Integer)most);
  alphabet->members[value] = (uint8_t)gp_check_range(L, 3, 0, GP_MAX_INTERCHANGEABLE);
  if (value == count) alphabet->plane_of[alphabet->values++] = 1;
  if (gp_grid_fit(&recorder->walker.grid, alphabet, recorder->trees.memory)) return 0;
  alphabet->values = count;
  return luaL_error(L, "not enough memory");
}

static int grid_add_set(lua_State *L) {
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  gp_alphabet *alphabet = &recorder->alphabet;
  luaL_argcheck(L, alphabet->set_count < GP_MAX_SETS, 1, "too many sets");
  gp_set *sets = gp_grow(recorder->trees.memory, alphabet->sets, &alphabet->set_capacity,
                         alphabet->set_count + 1, sizeof *sets);
  if (!sets) return luaL_error(L, "not enough memory");
  alphabet->sets = sets;
  sets[alphabet->set_count] = (gp_set){0};
  lua_pushinteger(L, (lua_Integer)alphabet->set_count++);
  return 1;
}

static int grid_include(lua_State *L) {
  gp_alphabet *alphabet = &gp_check_grid(L)->recorder.alphabet;
  gp_set *set = &alphabet->sets[gp_check_range(L, 2, 0, (lua_Integer)alphabet->set_count - 1)];
  const uint32_t value = (uint32_t)gp_check_range(L, 3, 0, alphabet->values - 1);
  if (gp_set_has(set, value) != lua_toboolean(L, 4)) set->bits[value / 64] ^= 1ULL << value % 64;
  return 0;
}

static int grid_assign_planes(lua_State *L) {
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  gp_assign_planes(&recorder->alphabet);
  /* The board has had room for every value since that was added. */
  gp_grid_fit(&recorder->walker.grid, &recorder->alphabet, recorder->trees.memory);
  return 0;
}

static int grid_limit(lua_State *L) {
  gp_check_grid(L)->recorder.trees.most_bytes = gp_check_limit(L, 2);
  return 0;
}

static int grid_size(lua_State *L) {
  const gp_trees *trees = &gp_check_grid(L)->recorder.trees;
  lua_pushinteger(L, (lua_Integer)trees->capacity * (lua_Integer)sizeof *trees->code);
  return 1;
}

static int grid_clear(lua_State *L) {
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  recorder->status = GP_RECORD_IDLE;
  gp_trees_clear(&recorder->trees);
  return 0;
}

/* Returns where `count` more words go, or NULL. */
static uint32_t *extend(gp_bound_grid *grid, size_t count) {
  uint32_t *words = gp_grow(grid->recorder.trees.memory, grid->words, &grid->capacity,
                            grid->length + count, sizeof *words);
  grid->lacks_memory |= !words;
  if (!words) return NULL;
  grid->words = words;
  grid->length += count;
  return words + grid->length - count;
}

/* As a string that Lua's "s4" reads. */
static void write_string(gp_bound_grid *grid, const void *bytes, size_t length) {
  uint32_t *words = extend(grid, 1 + length / sizeof *words);
  if (words) words[0] = (uint32_t)length;
  if (words && length) memcpy(words + 1, bytes, length);
}

/* Writes the board as such a string, and returns its entries. */
static gp_entries write_position(gp_bound_grid *grid) {
  gp_grid *board = &grid->recorder.walker.grid;
  const size_t count = gp_grid_list(board, NULL);
  uint32_t *words = extend(grid, 1 + 2 * count);
  if (!words) return (gp_entries){0};
  words[0] = (uint32_t)(count * sizeof(gp_entry));
  return (gp_entries){words + 1, gp_grid_list(board, (gp_entry *)(words + 1))};
}

static int push_words(lua_State *L, const gp_bound_grid *grid, size_t first) {
  if (grid->lacks_memory) return luaL_error(L, "not enough memory");
  const size_t bytes = (grid->length - first) * sizeof *grid->words;
  lua_pushlstring(L, bytes ? (const char *)(grid->words + first) : "", bytes);
  return 1;
}

static int grid_position(lua_State *L) {
  gp_bound_grid *grid = gp_check_grid(L);
  gp_record_flush(&grid->recorder);
  grid->length = 0;
  grid->lacks_memory = grid->recorder.status == GP_RECORD_NO_MEMORY;
  write_position(grid);
  return push_words(L, grid, 1);
}

/* An outcome is a position, the choices and the names as strings, then a reason and a cost. */
static gp_walk_status write_outcome(gp_bound_grid *grid, uint32_t reason) {
  const gp_walker *walker = &grid->recorder.walker;
  write_string(grid, walker->choices, walker->chosen * sizeof *walker->choices);
  write_string(grid, walker->names, walker->named * sizeof *walker->names);
  uint32_t *words = extend(grid, 1 + sizeof walker->player.cost / sizeof *words);
  if (words) words[0] = reason;
  if (words) memcpy(words + 1, &walker->player.cost, sizeof walker->player.cost);
  return grid->lacks_memory ? GP_WALK_STOPPED : GP_WALK_DONE;
}

static gp_walk_status list_refusal(gp_walker *walker, uint32_t reason) {
  gp_bound_grid *grid = (gp_bound_grid *)walker;
  if (grid->target.bytes || !reason) return GP_WALK_DONE;
  write_string(grid, NULL, 0);
  return write_outcome(grid, reason);
}

static gp_walk_status list_move(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)result;
  gp_bound_grid *grid = (gp_bound_grid *)walker;
  if (!gp_make_writes(&walker->grid, writes)) return GP_WALK_CRAMPED;
  const size_t start = grid->length;
  const gp_entries reached = write_position(grid), target = grid->target;
  if (grid->lacks_memory) return GP_WALK_STOPPED;
  const size_t bytes = target.count * sizeof(gp_entry);
  if (target.bytes &&
      (reached.count != target.count || memcmp(reached.bytes, target.bytes, bytes) != 0)) {
    const uint32_t elsewhere = 0; /* half an entry, since no entries at all are the empty board */
    grid->length = start;
    write_string(grid, &elsewhere, sizeof elsewhere);
  }
  return write_outcome(grid, 0);
}

static gp_walk_status walk(lua_State *L, gp_bound_grid *grid, uint32_t call) {
  gp_recorder *recorder = &grid->recorder;
  const gp_entries position = gp_check_position(L, 2, &recorder->alphabet);
  gp_walk_status status = GP_WALK_CRAMPED;
  while (status == GP_WALK_CRAMPED) {
    grid->length = 0;
    grid->lacks_memory = false;
    status = gp_record_walk(recorder, call, position);
    if (recorder->status == GP_RECORD_NO_MEMORY) luaL_error(L, "not enough memory");
  }
  return status;
}

static int grid_moves(lua_State *L) {
  gp_bound_grid *grid = gp_check_grid(L);
  gp_recorder *recorder = &grid->recorder;
  grid->target = (gp_entries){0};
  if (!lua_isnoneornil(L, 3)) grid->target = gp_check_position(L, 3, &recorder->alphabet);
  recorder->walker.on_return = list_move;
  recorder->walker.on_refusal = list_refusal;
  recorder->walker.forced = 0;
  const gp_walk_status status = walk(L, grid, GP_MOVE_CALL);
  return status == GP_WALK_DONE || grid->lacks_memory ? push_words(L, grid, 0) : 0;
}

static gp_walk_status keep_result(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)writes;
  ((gp_recorder *)walker)->result |= result & 1;
  return GP_WALK_DONE;
}

static int grid_learn(lua_State *L) {
  gp_bound_grid *grid = gp_check_grid(L);
  gp_recorder *recorder = &grid->recorder;
  gp_walker *walker = &recorder->walker;
  const uint32_t call = (uint32_t)gp_check_range(L, 3, 0, INT32_MAX);
  walker->on_return = keep_result;
  walker->on_refusal = NULL;
  if (!lua_toboolean(L, 4)) walker->forced = 0;
  recorder->result = 0;
  const gp_walk_status status = walk(L, grid, call);
  if (status == GP_WALK_DONE) {
    lua_pushnil(L);
    lua_pushboolean(L, (int)recorder->result);
    return 2;
  }
  if (status == GP_WALK_MISSED) gp_record_begin_missed(recorder);
  if (status == GP_WALK_RUNAWAY) recorder->status = GP_RECORD_RUNAWAY;
  lua_pushinteger(L, walker->frame.call);
  if (walker->frame.cell != GP_NO_SLOT) lua_pushinteger(L, walker->frame.cell);
  return 1 + (walker->frame.cell != GP_NO_SLOT);
}

static int grid_begin(lua_State *L) {
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  const gp_entries position = gp_check_position(L, 2, &recorder->alphabet);
  const bool is_held = !lua_isnoneornil(L, 3);
  const uint32_t call = is_held ? (uint32_t)gp_check_range(L, 3, 0, INT32_MAX) : 0;
  size_t length = 0;
  const char *choices = lua_isnoneornil(L, 4) ? "" : gp_check_bytes(L, 4, &length);
  luaL_argcheck(L, length <= sizeof recorder->walker.choices, 4, "too many choices");
  gp_record_load(recorder, position);
  memcpy(recorder->walker.choices, choices, length);
  recorder->walker.forced = (uint32_t)(length / sizeof(uint32_t));
  gp_record_begin(recorder, is_held ? &call : NULL);
  return 0;
}

static int grid_stop(lua_State *L) {
  static const char *const names[] = {"running", "impure",  "runaway", "full",
                                      "memory",  "refused", "done"};
  gp_recorder *recorder = &gp_check_grid(L)->recorder;
  const gp_record_status status = recorder->status;
  recorder->status = GP_RECORD_IDLE;
  lua_pushstring(L, names[status]);
  gp_handle_report(L, lua_touserdata(L, 1));
  return 1;
}

void gp_open_grid(lua_State *L) {
  static const luaL_Reg none[] = {{NULL, NULL}};
  static const luaL_Reg methods[] = {{"holds", grid_holds},
                                     {"add_value", grid_add_value},
                                     {"add_set", grid_add_set},
                                     {"include", grid_include},
                                     {"assign_planes", grid_assign_planes},
                                     {"limit", grid_limit},
                                     {"size", grid_size},
                                     {"clear", grid_clear},
                                     {"position", grid_position},
                                     {"moves", grid_moves},
                                     {"learn", grid_learn},
                                     {"begin", grid_begin},
                                     {"stop", grid_stop},
                                     {NULL, NULL}};
  gp_handle_register(L, GP_GRID_TYPE, none);
  gp_handle_add_methods(L, GP_GRID_TYPE, methods);
  gp_handle_add_methods(L, GP_GRID_TYPE, gp_recording_methods);
  lua_pushcfunction(L, new_grid);
  lua_setfield(L, -2, "grid");
}

#include "base/scan.h"
#include "binding/handle.h"
#include "binding/module.h"
#include "snake/game.h"

static const char TYPE[] = "snake game";
static const char *const HEADINGS[] = {"R", "D", "L", "U", NULL};
static const char *const CONTENTS[] = {"empty", "body", "apple", "wall", NULL};
static const char *const STATUSES[] = {"playing", "wall", "body", "endless", "memory"};

static gp_snake *check_game(lua_State *L) {
  return gp_handle_check(L, 1, TYPE)->object;
}

static gp_snake *check_unstarted(lua_State *L) {
  gp_snake *game = check_game(L);
  luaL_argcheck(L, !game->time && !game->turns, 1, "the game is already set up");
  return game;
}

static void check_cell(lua_State *L, int index, int rows, int cols, int at[2]) {
  at[0] = (int)gp_check_range(L, index, 1, rows) - 1;
  at[1] = (int)gp_check_range(L, index + 1, 1, cols) - 1;
}

static const unsigned char *check_pairs(lua_State *L, int index, size_t *count) {
  luaL_checktype(L, index, LUA_TSTRING);
  *count = (size_t)lua_rawlen(L, index) / sizeof(uint64_t);
  return (const unsigned char *)lua_tostring(L, index);
}

/* Returns `value` and the status. Any call that may have allocated ends here. */
static int report(lua_State *L, const gp_snake *game, int64_t value) {
  lua_pushinteger(L, value);
  lua_pushstring(L, STATUSES[game->status]);
  gp_handle_report(L, lua_touserdata(L, 1));
  return 2;
}

static int new_game(lua_State *L) {
  gp_snake_rules rules = {.rows = (int)gp_check_range(L, 1, 1, GP_SNAKE_SIDE_MAX),
                          .cols = (int)gp_check_range(L, 2, 1, GP_SNAKE_SIDE_MAX)};
  check_cell(L, 3, rules.rows, rules.cols, rules.start.at);
  rules.start.heading = luaL_checkoption(L, 5, NULL, HEADINGS);
  rules.wrap = lua_toboolean(L, 6);
  rules.tail_first = lua_toboolean(L, 7);
  rules.always_grows = lua_toboolean(L, 8);
  rules.steered = lua_toboolean(L, 9);
  size_t cap = gp_check_limit(L, 10);
  gp_handle *handle = gp_handle_new(L, TYPE);
  handle->memory.cap = cap;
  handle->object = gp_snake_new(&handle->memory, rules);
  if (!handle->object) return gp_handle_refuse(L, handle);
  gp_handle_report(L, handle);
  return 1;
}

static int place(lua_State *L) {
  size_t count = 0;
  const unsigned char *cells = check_pairs(L, 2, &count);
  int item = GP_SNAKE_APPLE + luaL_checkoption(L, 3, NULL, CONTENTS + GP_SNAKE_APPLE);
  gp_snake *game = check_unstarted(L);
  return report(L, game, (int64_t)gp_snake_place(game, cells, count, (uint8_t)item));
}

static int script(lua_State *L) {
  size_t count = 0;
  const unsigned char *turns = check_pairs(L, 2, &count);
  gp_snake *game = check_unstarted(L);
  return report(L, game, gp_snake_script(game, turns, count));
}

static int face(lua_State *L) {
  int heading = luaL_checkoption(L, 2, NULL, HEADINGS);
  gp_snake *game = check_game(L);
  luaL_argcheck(L, game->rules.steered, 1, "the game is not steered");
  gp_snake_face(game, heading);
  return 0;
}

/* The game's clock has more bits than a size_t may. */
static int64_t check_second(lua_State *L, int index) {
  const int64_t latest = GP_PAIR_FIRST_MAX;
  lua_Number second = luaL_optnumber(L, index, (lua_Number)latest);
  luaL_argcheck(L, second >= 0, index, "a limit cannot be negative or NaN");
  return second < (lua_Number)latest ? (int64_t)second : latest;
}

static int run(lua_State *L) {
  int64_t until = check_second(L, 2);
  gp_snake *game = check_game(L);
  gp_snake_run(game, until);
  return report(L, game, game->time);
}

static int state(lua_State *L) {
  const gp_snake *game = check_game(L);
  const int64_t numbers[] = {game->head.at[0] + 1, game->head.at[1] + 1, game->length,
                             game->eaten,          game->tail.at[0] + 1, game->tail.at[1] + 1};
  const int count = sizeof numbers / sizeof *numbers;
  lua_pushstring(L, HEADINGS[game->head.heading]);
  for (int i = 0; i < count; i++) lua_pushinteger(L, numbers[i]);
  return 1 + count;
}

static int content(lua_State *L) {
  const gp_snake *game = check_game(L);
  int at[2];
  check_cell(L, 2, game->rules.rows, game->rules.cols, at);
  lua_pushstring(L, CONTENTS[gp_board_peek(&game->board, at)]);
  return 1;
}

void gp_open_snake(lua_State *L) {
  static const luaL_Reg methods[] = {{"place", place}, {"script", script}, {"face", face},
                                     {"run", run},     {"state", state},   {"at", content},
                                     {NULL, NULL}};
  gp_handle_register(L, TYPE, methods);
  lua_pushcfunction(L, new_game);
  lua_setfield(L, -2, "snake");
  lua_pushinteger(L, sizeof(uint64_t));
  lua_setfield(L, -2, "pair_bytes");
  lua_pushinteger(L, GP_PAIR_SHIFT);
  lua_setfield(L, -2, "pair_shift");
}

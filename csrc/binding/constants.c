/* The numbers that Lua and the core must agree on, as `core.constants`. */
#include "binding/module.h"
#include "grid/record.h"
#include "pieces/goal.h"
#include "pieces/space.h"
#include "search/guide.h"

#define CONSTANT(name)                                                                             \
  { #name, GP_##name }

static const struct {
  const char *name;
  int value;
} CONSTANTS[] = {
    CONSTANT(PASS),
    CONSTANT(BLOCK),
    CONSTANT(STOP),
    CONSTANT(TURN),
    CONSTANT(TELEPORT),
    CONSTANT(REMOVE),
    CONSTANT(LOSE),
    CONSTANT(REFUSE),
    CONSTANT(FAIL),
    CONSTANT(ASK),
    CONSTANT(CHOSEN),
    CONSTANT(WRAPS),
    CONSTANT(MOVES),
    CONSTANT(SLIDES),
    CONSTANT(PUSHABLE),
    CONSTANT(ANSWER_WIDTH),
    CONSTANT(WRITE_WIDTH),
    CONSTANT(CLAUSE_CONFINE),
    CONSTANT(CLAUSE_ALLOW),
    CONSTANT(CLAUSE_COVER),
    CONSTANT(CLAUSE_SHAPE),
    CONSTANT(CLAUSE_FLAG),
    CONSTANT(CLAUSE_OWN_FLAG),
    CONSTANT(CLAUSE_PREDICATE),
    CONSTANT(FORBIDDEN),
    CONSTANT(MAX_WAYPOINTS),
    CONSTANT(USE_FAST_LOOPS),
    CONSTANT(USE_PRUNING),
    CONSTANT(WIN_CALL),
    CONSTANT(MOVE_CALL),
    CONSTANT(MAX_GRID_CELLS),
    CONSTANT(MAX_CELL_VALUES),
    CONSTANT(MAX_VARIABLES),
    CONSTANT(MAX_VARIABLE_VALUES),
    CONSTANT(MAX_SETS),
    CONSTANT(MAX_INTERCHANGEABLE),
    CONSTANT(MAX_CHOICES),
    CONSTANT(MAX_BRANCHES),
    CONSTANT(MAX_NESTING),
    CONSTANT(MAX_WORK),
    CONSTANT(MAX_TARGETS),
    CONSTANT(NO_WAY),
};

void gp_open_constants(lua_State *L) {
  const int count = sizeof CONSTANTS / sizeof *CONSTANTS;
  lua_createtable(L, 0, count);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, CONSTANTS[i].value);
    lua_setfield(L, -2, CONSTANTS[i].name);
  }
  lua_setfield(L, -2, "constants");
}

/* A grid's trees as Lua sees them. Slots, values, sets and choices count from 0 there too, and a
 * position is a string of entries. */
#ifndef GP_BINDING_GRID_H
#define GP_BINDING_GRID_H

#include "binding/handle.h"
#include "grid/record.h"

#define GP_GRID_TYPE "gridpuzzle.grid"

typedef struct gp_bound_grid {
  gp_recorder recorder; /* first, so that a walker's pointer gives this */
  gp_entries target;
  uint32_t *words; /* what is being written out for Lua */
  size_t length, capacity;
  bool lacks_memory;
} gp_bound_grid;

/* Argument 1. */
gp_bound_grid *gp_check_grid(lua_State *L);

gp_entries gp_check_position(lua_State *L, int index, const gp_alphabet *alphabet);

extern const luaL_Reg gp_recording_methods[];

#endif

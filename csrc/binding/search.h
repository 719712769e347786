/* The search as Lua sees it. Ids count from 1 there. */
#ifndef GP_BINDING_SEARCH_H
#define GP_BINDING_SEARCH_H

#include "binding/board.h"
#include "binding/plain.h"
#include "pieces/space.h"
#include "search/frontier.h"
#include "search/layers.h"

#define GP_SEARCH_TYPE "gridpuzzle.search"

typedef struct gp_bound_search {
  gp_search search;
  size_t max_memory;
  const gp_handle *board; /* the user value; NULL where the rules are in Lua */
  union {
    struct {
      gp_piece_space pieces;
      gp_layers layers;
    };
    struct {
      gp_frontier frontier;
      gp_packer packer;
    };
  };
} gp_bound_search;

/* Reads (maps, max_moves, max_states, max_memory) from `first` on. NULL if memory runs out. */
gp_bound_search *gp_bound_search_new(lua_State *L, gp_handle *handle, int first);

/* Argument 1, with all that it rests on open. */
gp_bound_search *gp_check_search(lua_State *L);
uint32_t gp_check_id(lua_State *L, int index, const gp_search *search);

void gp_push_status(lua_State *L, gp_status status);

/* Each pushes one value, nil for GP_NO_ID, and returns 1. */
int gp_push_id(lua_State *L, uint32_t id);
int gp_push_state(lua_State *L, const gp_bound_search *bound, uint32_t id);

extern const luaL_Reg gp_piece_search_methods[], gp_lua_search_methods[], gp_graph_methods[];

#endif

/* The search as Lua sees it. Ids count from 1 there. */
#ifndef GP_BINDING_SEARCH_H
#define GP_BINDING_SEARCH_H

#include "binding/handle.h"
#include "search/solver.h"

typedef struct gp_bound_search gp_bound_search;

/* What each kind of search supplies. Its own struct begins with a `gp_bound_search`. */
typedef struct gp_search_kind {
  const char *type; /* of its handles */
  size_t size;
  void (*push_state)(lua_State *L, gp_bound_search *bound, uint32_t id);
  /* The id of the state at `index`, or GP_NO_ID. */
  uint32_t (*find)(lua_State *L, gp_bound_search *bound, int index);
  /* As a solver's; NULL if Lua does the work. */
  void (*run)(gp_bound_search *bound, double deadline);
  uint32_t (*step)(gp_bound_search *bound);
  /* Whether what the search rests on, its user value, is open; NULL if it rests on nothing. */
  bool (*is_usable)(const gp_bound_search *bound);
} gp_search_kind;

struct gp_bound_search {
  const gp_search_kind *kind;
  gp_search search;
  gp_solver *solver; /* NULL if Lua does the work, or until the space is ready */
  size_t max_memory;
};

/* Creates the metatable of a kind: the methods of every search, and its own. */
void gp_search_register(lua_State *L, const gp_search_kind *kind, const luaL_Reg *methods);

/* A zeroed search of that kind, with (records_graph, max_moves, max_states, max_memory) read from
 * `first` on. NULL if memory runs out. */
void *gp_bound_search_new(lua_State *L, gp_handle *handle, const gp_search_kind *kind, int first);

/* Argument 1 of a method, with all that it rests on open. */
gp_bound_search *gp_check_search(lua_State *L);

/* The solver of argument 1, which must be a finder. */
gp_solver *gp_check_finder(lua_State *L);

/* The method that an argument names. A map is made by layers. */
const gp_method *gp_check_method(lua_State *L, int index, bool records_graph);

uint32_t gp_check_id(lua_State *L, int index, const gp_search *search);

void gp_push_status(lua_State *L, gp_status status);

/* Each pushes one value, nil for GP_NO_ID, and returns 1. */
int gp_push_id(lua_State *L, uint32_t id);
int gp_push_state(lua_State *L, gp_bound_search *bound, uint32_t id);

extern const luaL_Reg gp_graph_methods[];

#endif

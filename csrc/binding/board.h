#ifndef GP_BINDING_BOARD_H
#define GP_BINDING_BOARD_H

#include "binding/handle.h"
#include "pieces/ordered.h"

#define GP_RULEBOOK_TYPE "gridpuzzle.rulebook"
#define GP_BOARD_TYPE "gridpuzzle.board"

typedef struct gp_bound_board {
  gp_board board;
  const gp_handle *rulebook; /* kept alive as the user value, though it may be closed */
  gp_mover *mover;           /* made on first use */
} gp_bound_board;

/* Whether the board and its rulebook are both open. */
static inline bool gp_board_is_open(const gp_handle *handle) {
  const gp_bound_board *bound = handle->object;
  return bound && bound->rulebook->object;
}

gp_handle *gp_check_board(lua_State *L, int index);

/* In Lua a position is its key, as a string. */
void gp_check_key(lua_State *L, int index, const gp_board *board, uint64_t *key);
void gp_push_key(lua_State *L, const gp_board *board, const uint64_t *key);

#endif

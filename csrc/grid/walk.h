/* Plays a call on the trees, with no Lua: every branch of each choice, or one given path.
 *
 * A frame is a call in progress. Returning does not end one that an earlier choice may come back
 * to, so a new frame goes above both the current one and the newest of those. */
#ifndef GP_GRID_WALK_H
#define GP_GRID_WALK_H

#include "grid/player.h"

enum {
  GP_MAX_CHOICES = 100,   /* in one move */
  GP_MAX_NESTING = 10000, /* of steps */
};

typedef enum {
  GP_WALK_DONE,
  GP_WALK_MISSED,  /* a branch is not learned: see `frame` */
  GP_WALK_RUNAWAY, /* past a maximum: see `frame` */
  GP_WALK_CRAMPED, /* it needs more `room` */
  /* The visitor's own. */
  GP_WALK_STOPPED,
  GP_WALK_BATCH_FULL,
  GP_WALK_KEY_FULL,
} gp_walk_status;

typedef struct gp_frame {
  uint32_t call, cell;
  uint32_t site, parent; /* the CALL node, and its frame */
  uint32_t next, end;    /* in `lists`: the cells that it is yet to be called for */
  uint32_t lists_used, nesting;
  uint32_t logged, chosen; /* when it began */
} gp_frame;

typedef struct gp_walker {
  gp_grid grid;
  const gp_trees *trees;
  size_t room; /* of the log and of each of these */
  gp_frame *frames;
  uint32_t *lists, *names;

  /* Told how each branch ends. It may leave writes in the log. The leaf's own are not yet made. */
  gp_walk_status (*on_return)(struct gp_walker *walker, uint32_t result, const uint32_t *writes);
  /* Only where this is set are names kept. */
  gp_walk_status (*on_refusal)(struct gp_walker *walker, uint32_t reason);

  /* The path so far. The first `forced` choices skip the branches before those given here. */
  uint32_t choices[GP_MAX_CHOICES], chosen, forced;
  bool follows; /* takes one branch of each choice, and undoes nothing */
  size_t named;
  gp_frame frame;

  gp_player player;  /* which counts the work and the cost */
  bool has_given_up; /* the player has, on this branch */
} gp_walker;

/* Sets up a zeroed walker, or enlarges one. It keeps its board. */
bool gp_walker_fit(gp_walker *walker, const gp_alphabet *alphabet, size_t room, gp_memory *memory);

/* Leaves the board as the walk's last branch did: undo it by the log. */
gp_walk_status gp_walk_call(gp_walker *walker, uint32_t call, uint32_t cell);

#endif

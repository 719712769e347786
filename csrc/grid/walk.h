/* Plays a call on the trees, with no Lua: every branch of each choice, or one given path.
 *
 * A frame is a call in progress. Returning does not end one that an earlier choice may come back
 * to, so a new frame goes above both the current one and the newest of those. */
#ifndef GP_GRID_WALK_H
#define GP_GRID_WALK_H

#include "grid/grid.h"
#include "grid/trees.h"

enum {
  GP_MAX_CHOICES = 100,   /* in one move */
  GP_MAX_NESTING = 10000, /* of steps */
  GP_MAX_WORK = 1 << 22,  /* steps, branches and writes, from one position */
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

/* The cells of one word for which a step does nothing, on the board as a walk found it. That still
 * holds of a cell for as long as the walk has written no slot that the step read. */
typedef struct gp_idle_cells {
  uint64_t walk, cells;
  uint32_t call, word;
  uint64_t reads[64]; /* by cell, as `gp_slot_bit` marks them */
} gp_idle_cells;

enum { GP_IDLE_PLACES = 16 }; /* a board of more words than this goes without */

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
  size_t named, work;
  double cost;
  gp_frame frame;

  uint64_t walks; /* so far */
  gp_idle_cells idle[GP_IDLE_PLACES];
} gp_walker;

/* Sets up a zeroed walker, or enlarges one. It keeps its board. */
bool gp_walker_fit(gp_walker *walker, const gp_alphabet *alphabet, size_t room, gp_memory *memory);

/* Leaves the board as the walk's last branch did: undo it by the log. */
gp_walk_status gp_walk_call(gp_walker *walker, uint32_t call, uint32_t cell);

static GP_INLINE uint32_t gp_source_value(const gp_grid *grid, uint32_t source) {
  return source & GP_COPY ? grid->values[source & ~GP_COPY] : source;
}

/* False if the log has no room. */
static GP_INLINE bool gp_make_writes(gp_grid *grid, const uint32_t *writes) {
  const size_t count = writes[0];
  if (count > grid->log_capacity - grid->logged) return false;
  gp_change *changes = grid->log + grid->logged;
  for (size_t i = 0; i < count; i++) {
    const uint32_t slot = writes[1 + 2 * i];
    changes[i] = (gp_change){slot, grid->values[slot], gp_source_value(grid, writes[2 + 2 * i])};
  }
  for (size_t i = 0; i < count; i++) {
    gp_grid_put(grid, changes[i].slot, changes[i].after);
    grid->written |= gp_slot_bit(changes[i].slot);
  }
  grid->logged += count;
  return true;
}

#endif

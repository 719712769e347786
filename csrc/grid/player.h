/* Plays steps that make no choice, by plain recursion. Most of a move with pushing or gravity is
 * such steps. Whatever it cannot do it leaves to `walk.c`, which says what a walk means. */
#ifndef GP_PLAYER_H
#define GP_PLAYER_H

#include "grid/grid.h"
#include "grid/trees.h"

enum {
  GP_MAX_WORK = 1 << 22, /* steps, branches and writes, from one position */
  GP_PLAYED_DEPTH = 48,
  GP_IDLE_PLACES = 16,
};

/* What playing may come to in place of a result. Both are odd, so they end a call for each cell. */
#define GP_PLAY_REFUSED (UINT32_MAX - 2)
#define GP_PLAY_GAVE_UP UINT32_MAX

/* The cells of one word for which a step does nothing, on the board as the walk found it. That
 * holds of a cell, also in later walks, for as long as no slot that the step read has changed. */
typedef struct gp_idle_cells {
  uint64_t tag, cells;
  uint64_t reads[64]; /* by cell, as `gp_slot_bit` marks them */
} gp_idle_cells;

typedef struct gp_player {
  gp_grid *grid;
  const uint32_t *code;
  const gp_set *sets;
  size_t work;
  double cost;
  uint32_t clearings;   /* of the trees, when `idle` was begun */
  uint32_t idle_places; /* a bit for each that is in use */
  gp_idle_cells idle[GP_IDLE_PLACES];
} gp_player;

/* Begins a walk, from the board as it stands. */
void gp_player_begin(gp_player *player, gp_grid *grid, const gp_trees *trees);

/* Each returns a result. If it gives up, the caller undoes its writes and its cost. */
uint32_t gp_play_tree(gp_player *player, uint32_t reference);
uint32_t gp_play_each(gp_player *player, const uint32_t *site);

/* Follows a run of tests, which most of a walk is, and marks the slots that they read. */
static GP_INLINE uint32_t gp_pass_marking(const gp_player *player, uint32_t reference,
                                          uint64_t *reads) {
  const uint32_t *code = player->code, *values = player->grid->values;
  for (;;) {
    const uint32_t *node = code + (reference >> 4);
    if (gp_type_of(reference) == GP_NODE_IS) {
      /* A branch, even if ill predicted, is quicker here than waiting for the value. */
      reference = node[2];
      if (GP_SELDOM(gp_set_has(&player->sets[node[1]], values[node[0]]))) reference = node[3];
    } else if (gp_type_of(reference) == GP_NODE_GET) {
      reference = gp_branch(code, node, values[node[0]]);
    } else {
      return reference;
    }
    *reads |= gp_slot_bit(node[0]);
  }
}

static GP_INLINE uint32_t gp_pass_tests(const gp_player *player, uint32_t reference) {
  uint64_t reads = 0;
  return gp_pass_marking(player, reference, &reads);
}

/* The key of the branch to take at a question about the whole board. */
static GP_INLINE uint32_t gp_survey(gp_grid *grid, gp_node_type type, const gp_set *set) {
  if (type == GP_NODE_COUNT) return gp_grid_count(grid, set);
  const uint32_t found = gp_grid_find(grid, set, 0) + 1;
  return type == GP_NODE_FIND ? found : found != 0;
}

static GP_INLINE uint32_t gp_source_value(const gp_grid *grid, uint32_t source) {
  return source & GP_COPY ? grid->values[source & ~GP_COPY] : source;
}

/* False if the log has no room. */
static GP_INLINE bool gp_make_writes(gp_grid *grid, const uint32_t *writes) {
  const size_t count = writes[0];
  if (!count) return true;
  if (count > grid->log_capacity - grid->logged) return false;
  gp_change *changes = grid->log + grid->logged;
  for (size_t i = 0; i < count; i++) {
    const uint32_t slot = writes[1 + 2 * i];
    changes[i] = (gp_change){slot, grid->values[slot], gp_source_value(grid, writes[2 + 2 * i])};
  }
  for (size_t i = 0; i < count; i++) gp_grid_put(grid, changes[i].slot, changes[i].after);
  grid->logged += count;
  return true;
}

#endif

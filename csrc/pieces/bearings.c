#include "pieces/bearings.h"

#include <string.h>

#include "base/sizes.h"
#include "pieces/position.h"
#include "pieces/reach.h"

enum { MOST_CELLS = 1 << 10 };

typedef struct surveyor {
  gp_reach reach;
  gp_bearing *bearings; /* of the kind at hand */
  size_t targets;
  uint8_t distances[MOST_CELLS + 1];
} surveyor;

/* Turns the zeros among `distances` into moves to the nearest of them. */
static void measure(surveyor *self) {
  gp_reach_begin_measure(&self->reach, self->distances);
  while (gp_reach_measure(&self->reach, self->distances, false) == GP_REACH_BUSY) continue;
}

static void add_target(surveyor *self, size_t target) {
  const size_t cells = self->reach.board->cells;
  if (self->targets == GP_MAX_TARGETS) return;
  memset(self->distances, UINT8_MAX, cells + 1);
  self->distances[target] = 0;
  measure(self);
  for (size_t cell = 0; cell < cells; cell++) {
    self->bearings[cell].distances[self->targets] =
        (uint8_t)gp_smaller(self->distances[cell], GP_FAR);
  }
  self->targets++;
}

static void confine(surveyor *self, const uint8_t *allowed, size_t pieces) {
  const size_t cells = self->reach.board->cells;
  size_t room = 0;
  for (size_t cell = 0; cell <= cells; cell++) {
    self->distances[cell] = allowed[cell] ? 0 : UINT8_MAX;
    room += allowed[cell] != 0;
  }
  measure(self);
  for (size_t cell = 0; cell < cells; cell++) {
    self->bearings[cell].weight = (int32_t)gp_smaller(self->distances[cell], GP_FAR);
  }
  /* With no cell to spare, each of them needs a piece. */
  if (room > pieces) return;
  for (size_t cell = 0; cell < cells; cell++) {
    if (allowed[cell]) add_target(self, cell);
  }
}

static bool has_aim(const gp_goal *goal, size_t kind) {
  for (size_t i = 0; i < goal->cover_count; i++) {
    if (goal->covers[i].kind == kind) return true;
  }
  return goal->allowed[kind] != NULL;
}

static void survey(surveyor *self, gp_guide *guide, size_t kind) {
  const gp_board *board = self->reach.board;
  const gp_goal *goal = &board->goal;
  gp_reach_status status = GP_REACH_BUSY;
  gp_reach_begin_survey(&self->reach, kind);
  while (status == GP_REACH_BUSY) status = gp_reach_survey(&self->reach);
  if (status != GP_REACH_DONE) return;
  self->bearings = gp_guide_add(guide, kind + 1, board->cells, self->reach.memory);
  if (!self->bearings) return;
  const size_t pieces = (size_t)(board->kinds[kind].end - board->kinds[kind].first);
  if (goal->allowed[kind]) confine(self, goal->allowed[kind], pieces);
  for (const gp_site *site = goal->covers; site < goal->covers + goal->cover_count; site++) {
    if (site->kind == kind) add_target(self, (size_t)site->row * board->cols + (size_t)site->col);
  }
}

void gp_take_bearings(gp_guide *guide, const gp_board *board, const uint64_t *start,
                      gp_memory *memory) {
  guide->floors = board->terrain;
  if (board->cells > MOST_CELLS || !gp_reach_suits(board)) return;
  gp_position position;
  gp_unpack(board, start, &position);
  surveyor self = {0};
  if (!gp_reach_init(&self.reach, board, &position, memory)) return;
  for (size_t kind = 0; kind < board->book->kinds; kind++) {
    if (has_aim(&board->goal, kind)) survey(&self, guide, kind);
  }
}

/* The fast loops for pieces that slide and never push, over many positions at a time.
 * One piece slides in every lane at once, in the official order; the few lanes whose run ends open
 * then finish one by one. */
#ifndef GP_LANES_H
#define GP_LANES_H

#include "pieces/columns.h"

/* For one move, what it does in each lane. */
typedef struct gp_outcomes {
  uint16_t *events;
  gp_word_column *keys;
} gp_outcomes;

typedef struct gp_lanes {
  const gp_runs *runs;
  size_t count;
  uint64_t flags[GP_LANES];
  gp_column *cells; /* by slot */

  /* The move being made. Its columns go by slot, or in a tilt by turn. */
  uint64_t new_flags[GP_LANES];
  gp_column *groups, *ordered, *offsets, *lengths, *endings;
  gp_column room, moved, moved_offsets;
  gp_run looked_up[GP_LANES];
  gp_word_column *picked_keys;
} gp_lanes;

bool gp_lanes_suit(const gp_board *board);
gp_lanes *gp_lanes_new(const gp_runs *runs, gp_memory *memory);

void gp_lanes_load(gp_lanes *lanes, const uint64_t *keys, size_t count);

/* Tilts the lanes whose move mask lacks the heading's bit; the others come out illegal. */
void gp_lanes_tilt(gp_lanes *lanes, unsigned heading, const uint8_t *masks, gp_outcomes out);

/* After `gp_lanes_face`, slides a slot that it marked as wanted. `moved` holds the new cells. */
void gp_lanes_face(gp_lanes *lanes, unsigned heading, const bool *wanted);
void gp_lanes_slide(gp_lanes *lanes, unsigned heading, size_t slot, gp_outcomes out);

#endif

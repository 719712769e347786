/* The fast loops for pieces that slide and never push. They work on many positions at a time, with
 * one 16-bit array for each piece, in plain loops that the compiler turns into vector code.
 * A move that turns, teleports or changes one of the level's flags is left to the ordered loop. */
#ifndef GP_LANES_H
#define GP_LANES_H

#include "pieces/runs.h"

enum { GP_LANES = 128, GP_MAX_LANE_PIECES = 32 };

/* For one move, what it does in each lane. */
typedef struct gp_outcomes {
  uint16_t events[GP_LANES];
  uint64_t *keys; /* word after word, GP_LANES of each */
} gp_outcomes;

typedef struct gp_lanes {
  const gp_runs *runs;
  size_t count;
  uint64_t flags[GP_LANES], new_flags[GP_LANES];
  gp_lane limits[GP_LANES];
  uint16_t events[GP_LANES];
  uint8_t picked[GP_LANES];
  gp_lane (*cells)[GP_LANES], (*work)[GP_LANES], (*spots)[GP_LANES]; /* by slot */
  uint64_t *packed;
  gp_outcomes *outcomes; /* by move */
} gp_lanes;

bool gp_lanes_suit(const gp_board *board);
gp_lanes *gp_lanes_new(const gp_runs *runs, gp_memory *memory);

void gp_lanes_load(gp_lanes *lanes, const uint64_t *keys, size_t count);

/* Tilts the lanes whose note lacks the heading's bit; the others come out illegal. */
void gp_lanes_tilt(gp_lanes *lanes, unsigned heading, const uint8_t *notes);

/* Slides each piece in turn for which `wanted` is set. */
void gp_lanes_slide_each(gp_lanes *lanes, unsigned heading, const bool *wanted);

#endif

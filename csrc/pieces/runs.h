/* Whole slides as look-ups.
 *
 * For each heading, cells are given spots that rise along it, line after line with a gap between.
 * A run is the furthest spot that a piece reaches from a spot by plain steps, so a slide ends at
 * min(run's end, spot of the piece ahead - 1), whichever line that piece is on. A run is open if a
 * rule decides what comes after it. All spots below `first_spot` stand for a removed piece. */
#ifndef GP_RUNS_H
#define GP_RUNS_H

#include "pieces/board.h"

/* A spot, or a cell, with a group's number fits a signed 16-bit lane. */
typedef int16_t gp_lane;
enum { GP_LANE_MAX = INT16_MAX };

static inline gp_lane gp_lower(gp_lane a, gp_lane b) {
  return (gp_lane)(a < b ? a : b);
}

/* What happened in a slide, besides moving. */
enum {
  GP_RUN_OPEN = 1,
  GP_RUN_ROUGH = 2,     /* the reverse slide may not end where it would have before this one */
  GP_RUN_UNSETTLED = 4, /* the same slide again might change something */
  GP_RUN_ILLEGAL = 8,
  GP_RUN_REDO = 16, /* it needs the ordered loop */
};

typedef struct gp_run {
  gp_lane end;
  uint16_t events;
} gp_run;

typedef struct gp_runs {
  const gp_board *board;
  unsigned group_bits;
  size_t group_count;
  uint8_t group_of[GP_MAX_PIECES], kind_of[GP_MAX_KINDS];
  gp_lane first_spot;
  gp_lane *spots[GP_HEADINGS]; /* by cell */
  gp_lane *cells[GP_HEADINGS]; /* by spot */
  gp_run *runs[GP_HEADINGS];   /* by spot << group_bits | group */
} gp_runs;

/* Numbers the groups, and says whether the board is small enough for lanes. */
bool gp_runs_plan(gp_runs *runs, const gp_board *board, const gp_group *groups);
bool gp_runs_build(gp_runs *runs, gp_memory *memory);

typedef struct gp_slide {
  gp_lane spot; /* below `first_spot` once removed */
  unsigned events;
} gp_slide;

/* Carries on from the end of an open run, up to the spot `limit`, for rules whose effects stay
 * within the line. */
gp_slide gp_slide_on(const gp_runs *runs, unsigned heading, size_t group, gp_lane spot,
                     gp_lane limit, uint64_t *flags);

#endif

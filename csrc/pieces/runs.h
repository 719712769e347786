/* Whole slides as look-ups.
 *
 * A run is as far as a piece slides from a cell before a flag, a turn or the like has a say.
 * For each heading, cells are given offsets that rise along it, line after line with a gap between,
 * so the room before a piece is the least (offset of another - its own - 1) taken without sign,
 * whichever line the other is on. A removed piece is on offset 0, behind all. */
#ifndef GP_RUNS_H
#define GP_RUNS_H

#include "pieces/board.h"

/* An offset fits a signed 16-bit lane, and so does a cell together with a group's number. */
typedef int16_t gp_lane;
enum { GP_LANE_MAX = INT16_MAX };

/* What happens in a slide, besides moving. A run's events need its end reached, but for ROUGH. */
enum {
  GP_RUN_ROUGH = 1,     /* the reverse slide may not end where it would have before this one */
  GP_RUN_UNSETTLED = 2, /* the same slide again might change something */
  GP_RUN_ILLEGAL = 4,
  GP_RUN_REMOVES = 8,
  GP_RUN_OPEN = 16,   /* a rule decides what comes next */
  GP_RUN_REDO = 32,   /* the move needs the ordered loop */
  GP_RUN_FAILED = 64, /* which met a rule's error */
};

typedef struct gp_run {
  gp_lane cell, offset, length, events;
} gp_run;

typedef struct gp_runs {
  const gp_board *board;
  unsigned group_bits;
  size_t group_count;
  uint8_t group_of[GP_MAX_PIECES], kind_of[GP_MAX_KINDS];
  gp_lane *offsets[GP_HEADINGS]; /* by cell */
  /* By cell: its turn in a tilt's official order, or the cell itself where pieces are chosen. */
  gp_lane *turns[GP_HEADINGS];
  gp_run *runs[GP_HEADINGS]; /* by turn << group_bits | group */
} gp_runs;

/* Numbers the groups, and says whether the board is small enough for lanes. */
bool gp_runs_plan(gp_runs *runs, const gp_board *board, const gp_group *groups);
bool gp_runs_build(gp_runs *runs, gp_memory *memory);

static inline gp_run *gp_run_from(const gp_runs *runs, unsigned heading, size_t group,
                                  size_t cell) {
  return &runs->runs[heading][(size_t)runs->turns[heading][cell] << runs->group_bits | group];
}

/* The run of one step from a cell whose passage is not simple: closed if no flag has a say. */
gp_run gp_last_step(const gp_board *board, size_t kind, uint32_t cell, unsigned heading);

#endif

/* The rest of one piece's slide, once its run has ended open: ruled steps, with runs between. */
#ifndef GP_SLIDE_H
#define GP_SLIDE_H

#include "pieces/runs.h"

typedef struct gp_slide {
  size_t group;
  unsigned heading, events;
  uint32_t cell;
  unsigned room; /* free cells ahead */
  uint64_t flags;
  /* The cell of each piece, `pitch` lanes apart. The sliding piece's own counts as removed. */
  const gp_lane *others;
  size_t pitch;
} gp_slide;

/* Leaves the piece where it comes to rest, or sets GP_RUN_REDO if the rules do something rarer. */
void gp_slide_on(const gp_runs *runs, gp_slide *restrict slide);

#endif

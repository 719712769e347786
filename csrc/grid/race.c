#include "grid/race.h"

enum { TURN = 256 }; /* positions */

/* The slower way may become the quicker, so this share of the time may be lost on trying it. */
static const double TRIAL_SHARE = 0.02;

/* A search of a few milliseconds has no trial. */
static const double LEAST_CREDIT = 2e-4;

/* A turn may have been held up by another process, so a pace slows only by this much at once. */
static const double MOST_SLOWING = 1.25;

void gp_race_count(gp_race *race, double seconds, size_t positions) {
  race->seconds += seconds;
  race->positions += positions;
  if (race->positions < TURN) return;
  double *pace = &race->paces[race->way];
  const double measured = race->seconds / (double)race->positions;
  *pace = *pace > 0 && measured > MOST_SLOWING * *pace ? MOST_SLOWING * *pace : measured;
  const bool quicker = race->paces[true] > 0 && race->paces[true] < race->paces[false];
  race->credit -= (*pace - race->paces[quicker]) * (double)race->positions;
  race->credit += TRIAL_SHARE * race->seconds;
  race->way = race->credit > LEAST_CREDIT ? !quicker : quicker;
  race->seconds = 0;
  race->positions = 0;
}

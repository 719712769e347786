/* Finds the quicker of two ways to do the same work, by timing them in turns. */
#ifndef GP_RACE_H
#define GP_RACE_H

#include <stdbool.h>
#include <stddef.h>

/* It begins zeroed. */
typedef struct gp_race {
  bool way;        /* whose turn it is */
  double paces[2]; /* seconds for a position; 0 until that way has had a turn */
  double credit;   /* the seconds that may yet be lost on the slower way */
  double seconds;  /* of this turn */
  size_t positions;
} gp_race;

/* Counts some work towards the turn, which may then end. */
void gp_race_count(gp_race *race, double seconds, size_t positions);

#endif

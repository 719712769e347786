/* Solves each picture of a pack on standard input. */
#ifndef PICTURES_H
#define PICTURES_H

#include <stdlib.h>
#include <string.h>

#include "report.h"

enum { MOST_SIDE = 40 };

typedef struct picture {
  char rows[MOST_SIDE][MOST_SIDE];
  int height, width, goal_row, goal_col;
} picture;

/* The length is -1 if there is no solution. */
typedef struct outcome {
  int length;
  size_t states;
} outcome;

static inline void *resized(void *block, size_t bytes) {
  void *larger = realloc(block, bytes);
  if (!larger) abort();
  return larger;
}

static inline int read_picture(picture *level) {
  for (level->height = 0; level->height < MOST_SIDE;) {
    char *row = level->rows[level->height];
    if (!fgets(row, MOST_SIDE, stdin) || (*row == '\n' && level->height)) break;
    if (*row == '\n' || *row == ';') continue;
    if (sscanf(row, "goal: %d %d", &level->goal_row, &level->goal_col) == 2) continue;
    level->width = (int)strcspn(row, "\n");
    level->height++;
  }
  return level->height;
}

static inline int solve_pack(outcome (*solve)(const picture *)) {
  const clock_t began = clock();
  size_t states = 0;
  for (picture level = {0}; read_picture(&level);) {
    const outcome found = solve(&level);
    printf(states ? " %d" : "%d", found.length);
    states += found.states;
  }
  report(states, began);
  return 0;
}

static inline void sort(int *values, int count) {
  for (int next = 1; next < count; next++) {
    int value = values[next], at = next;
    for (; at && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

#endif

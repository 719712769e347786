/* Solves each picture of a pack on standard input. */
#ifndef PICTURES_H
#define PICTURES_H

#include <string.h>

#include "report.h"
#include "visited.h"

enum { MOST_SIDE = 40 };

typedef struct picture {
  char rows[MOST_SIDE][MOST_SIDE];
  int height, width;
} picture;

static inline int read_picture(picture *level) {
  for (level->height = 0; level->height < MOST_SIDE;) {
    char *row = level->rows[level->height];
    if (!fgets(row, MOST_SIDE, stdin) || (*row == '\n' && level->height)) break;
    if (*row == '\n' || *row == ';') continue;
    level->width = (int)strcspn(row, "\n");
    level->height++;
  }
  return level->height;
}

static inline int solve_pack(int (*fewest_moves)(const picture *, visited *)) {
  const clock_t began = clock();
  size_t states = 0;
  for (picture level; read_picture(&level);) {
    visited set = {0};
    printf(states ? " %d" : "%d", fewest_moves(&level, &set));
    states += set.count;
    forget(&set);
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

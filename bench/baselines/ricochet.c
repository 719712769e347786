/* Ricochet Robots by breadth-first search, with the three helpers taken as alike. */
#include <ctype.h>

#include "visited.h"

enum { SIDE = 16, CELLS = SIDE * SIDE, ROBOTS = 4 };

static const int steps[] = {-1, 1, -SIDE, SIDE};
static char walls[CELLS][4], taken[CELLS];

/* The robot that has the target comes first. */
static uint64_t pack(const int *robots) {
  int helpers[] = {robots[1], robots[2], robots[3]};
  sort(helpers, ROBOTS - 1);
  return (uint64_t)robots[0] | (uint64_t)(helpers[0] | helpers[1] << 8 | helpers[2] << 16) << 8;
}

static char cell_of(const picture *level, int at) {
  return level->rows[at / SIDE * 2 + 1][at % SIDE * 2 + 1];
}

/* Returns the target's cell. */
static int read_level(const picture *level, int *robots) {
  int target = 0;
  for (int at = 0; at < CELLS; at++) {
    const int row = at / SIDE * 2 + 1, col = at % SIDE * 2 + 1;
    const char around[] = {level->rows[row][col - 1], level->rows[row][col + 1],
                           level->rows[row - 1][col], level->rows[row + 1][col]};
    memcpy(walls[at], around, sizeof around);
    if (islower(cell_of(level, at))) target = at;
  }
  for (int at = 0, helpers = 1; at < CELLS; at++) {
    if (cell_of(level, at) == toupper(cell_of(level, target))) {
      robots[0] = at;
    } else if (isupper(cell_of(level, at)) && helpers < ROBOTS) {
      robots[helpers++] = at;
    }
  }
  return target;
}

static outcome fewest_moves(const picture *level) {
  if (level->height != 2 * SIDE + 1) abort();
  int robots[ROBOTS] = {0};
  const int target = read_level(level, robots);
  memset(taken, 0, sizeof taken);
  visited set = {0};
  visit(&set, pack(robots), 0);
  for (size_t next = 0; next < set.count; next++) {
    for (int i = 0; i < ROBOTS; i++) taken[robots[i] = (uint8_t)(set.queue[next] >> 8 * i)] = 1;
    for (int move = 0; move < 4 * ROBOTS; move++) {
      const int heading = move % 4, from = robots[move / 4];
      int at = from;
      while (walls[at][heading] != '#' && !taken[at + steps[heading]]) at += steps[heading];
      if (at == from) continue;
      if (move < 4 && at == target) return finish(&set, depth_of(&set, next) + 1);
      robots[move / 4] = at;
      visit(&set, pack(robots), next);
      robots[move / 4] = from;
    }
    for (int i = 0; i < ROBOTS; i++) taken[robots[i]] = 0;
  }
  return finish(&set, -1);
}

int main(void) {
  return solve_pack(fewest_moves);
}

/* A solvable 15-puzzle by IDA* on the Manhattan distance. */
#include "pictures.h"

enum { SIDE = 4, CELLS = SIDE * SIDE };

static int tiles[CELLS], distances[CELLS][CELLS], neighbours[CELLS][5];
static size_t nodes;

static int descend(int gap, int previous, int distance, int moves_left) {
  if (!distance) return 1;
  for (const int *next = neighbours[gap]; *next >= 0; next++) {
    if (*next == previous) continue;
    nodes++;
    const int tile = tiles[*next], left = distance + distances[tile][gap] - distances[tile][*next];
    if (left >= moves_left) continue;
    tiles[gap] = tile;
    if (descend(*next, gap, left, moves_left - 1)) return 1;
    tiles[*next] = tile;
  }
  return 0;
}

static int between(int from, int to) {
  return abs(from / SIDE - to / SIDE) + abs(from % SIDE - to % SIDE);
}

static outcome solve(const picture *level) {
  int gap = 0, distance = 0;
  for (int at = 0; at < CELLS; at++) {
    int *next = neighbours[at];
    for (int other = 0; other < CELLS; other++) {
      if (between(at, other) == 1) *next++ = other;
      distances[other][at] = other ? between(at, other - 1) : 0;
    }
    *next = -1;
    tiles[at] = (int)strtol((char[]){level->rows[at / SIDE][at % SIDE], 0}, NULL, CELLS);
    distance += distances[tiles[at]][at];
    if (!tiles[at]) gap = at;
  }
  int length = distance;
  for (nodes = 1; !descend(gap, -1, distance, length);) length += 2;
  return (outcome){length, nodes};
}

int main(void) {
  return solve_pack(solve);
}

/* Klotski with blocks of up to two by two, where any path of one block is one move. */
#include "cells.h"

/* A block's top left cell holds these bits, so that like blocks are equal, and the others REST. */
enum { WIDE = 1, TALL = 2, TARGET = 4, BLOCK = 64, REST = '+' };

static int goal;

static void paint(int at, int block, char corner, char rest) {
  const int right = block & WIDE, down = block & TALL ? width : 0;
  board[at + right] = board[at + down] = board[at + right + down] = rest;
  board[at] = corner;
}

static int fits(int at, int block) {
  const int right = block & WIDE, down = block & TALL ? width : 0;
  return board[at] == '.' && board[at + right] == '.' && board[at + down] == '.' &&
         board[at + right + down] == '.';
}

static void roam(int from, char block) {
  int places[MOST_CELLS], reached = 1;
  places[0] = from;
  for (int taken = 0; taken < reached; taken++) {
    for (int heading = 0; heading < 4; heading++) {
      const int to = places[taken] + steps[heading];
      if (!fits(to, block)) continue;
      int known = 0;
      while (known < reached && places[known] != to) known++;
      if (known < reached) continue;
      places[reached++] = to;
      paint(to, block, block, REST);
      visit();
      paint(to, block, '.', '.');
    }
  }
}

static int expand(void) {
  if (board[goal] >= (BLOCK | TARGET)) return 1;
  for (int at = 0; at < area; at++) {
    const char block = board[at];
    if (block < BLOCK) continue;
    paint(at, block, '.', '.');
    roam(at, block);
    paint(at, block, block, REST);
  }
  return 0;
}

static outcome solve(const picture *level) {
  lay_out(level);
  goal = (level->goal_row - 1) * width + level->goal_col - 1;
  for (int at = 0; at < area; at++) {
    const char letter = board[at];
    if (letter < 'A') continue;
    const int block = BLOCK | (board[at + 1] == letter ? WIDE : 0) |
                      (board[at + width] == letter ? TALL : 0) | (letter == 'A' ? TARGET : 0);
    paint(at, block, (char)block, REST);
  }
  return search(expand);
}

int main(void) {
  return solve_pack(solve);
}

/* Rush Hour, where a slide of any length is one move. */
#include "cells.h"

static void slide(int front, int back, int step) {
  if (board[front + step] != '.') return;
  board[front + step] = board[back];
  board[back] = '.';
  visit();
  slide(front + step, back + step, step);
  board[back] = board[front + step];
  board[front + step] = '.';
}

static int expand(void) {
  for (int at = width - 2; at < area; at += width) {
    if (board[at] == 'A') return 1;
  }
  for (int first = 0; first < area; first++) {
    const char car = board[first];
    if (car < 'A' || board[first - 1] == car || board[first - width] == car) continue;
    const int step = board[first + 1] == car ? 1 : width;
    const int last = first + (board[first + 2 * step] == car ? 2 : 1) * step;
    slide(first, last, -step);
    slide(last, first, step);
  }
  return 0;
}

static outcome solve(const picture *level) {
  lay_out(level);
  return search(expand);
}

int main(void) {
  return solve_pack(solve);
}

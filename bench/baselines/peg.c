/* Peg solitaire, down to one peg anywhere. */
#include "cells.h"

static int expand(void) {
  int pegs = 0;
  for (char *peg = board; peg < board + area; peg++) {
    if (*peg != 'o') continue;
    pegs++;
    for (int heading = 0; heading < 4; heading++) {
      char *over = peg + steps[heading], *hole = over + steps[heading];
      if (*over != 'o' || *hole != '.') continue;
      *peg = *over = '.';
      *hole = 'o';
      visit();
      *peg = *over = 'o';
      *hole = '.';
    }
  }
  return pegs == 1;
}

static outcome solve(const picture *level) {
  lay_out(level);
  return search(expand);
}

int main(void) {
  return solve_pack(solve);
}

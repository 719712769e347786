/* A snake that must eat every apple. Each cell of its body points to the next one. */
#include "cells.h"

static const char arrows[] = "<>^v";

static char *tail_of(char *cell) {
  for (int heading = 0; heading < 4; heading++) {
    if (cell[-steps[heading]] == arrows[heading]) return tail_of(cell - steps[heading]);
  }
  return cell;
}

static int expand(void) {
  if (!memchr(board, '*', (size_t)area)) return 1;
  char *head = memchr(board, '@', (size_t)area), *tail = tail_of(head);
  const char last = *tail;
  for (int heading = 0; heading < 4; heading++) {
    const char ahead = head[steps[heading]];
    if (ahead != '.' && ahead != '*') continue;
    head[steps[heading]] = '@';
    *head = arrows[heading];
    if (ahead == '.') *tail = '.';
    visit();
    head[steps[heading]] = ahead;
    *tail = last;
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

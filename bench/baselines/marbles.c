/* Problem 13460 as one would write it for the judge. Reading the boards is not timed. */
#include <string.h>

#include "report.h"

enum { WIDTH = 10, CELLS = WIDTH * WIDTH, TILTS = 10, PASSES = 50, MOST_BOARDS = 5000 };

/* Where a marble stops, or 0 if it drops. */
static int roll(const char *board, int at, int step, int other) {
  while (board[at + step] != '#' && at + step != other) {
    at += step;
    if (board[at] == 'O') return 0;
  }
  return at;
}

static int fewest_tilts(const char *board) {
  static const int steps[] = {-1, 1, -WIDTH, WIDTH};
  static struct { int red, blue, tilts; } queue[CELLS * CELLS];
  static char seen[CELLS][CELLS];
  memset(seen, 0, sizeof seen);
  queue[0].red = (int)strcspn(board, "R");
  queue[0].blue = (int)strcspn(board, "B");
  seen[queue[0].red][queue[0].blue] = 1;
  for (int taken = 0, count = 1; taken < count && queue[taken].tilts < TILTS; taken++) {
    for (int heading = 0; heading < 4; heading++) {
      int red = queue[taken].red, blue = queue[taken].blue, step = steps[heading];
      if ((red - blue) * step > 0) {
        red = roll(board, red, step, blue);
        blue = roll(board, blue, step, red);
      } else {
        blue = roll(board, blue, step, red);
        red = roll(board, red, step, blue);
      }
      if (!blue || seen[red][blue]) continue;
      if (!red) return queue[taken].tilts + 1;
      seen[red][blue] = 1;
      queue[count].red = red;
      queue[count].blue = blue;
      queue[count++].tilts = queue[taken].tilts + 1;
    }
  }
  return -1;
}

int main(void) {
  static char boards[MOST_BOARDS][CELLS + 1];
  static int lengths[MOST_BOARDS];
  size_t count = 0;
  for (char size[2][3]; count < MOST_BOARDS && scanf("%2s %2s", size[0], size[1]) == 2; count++) {
    for (size_t row = 0; row < WIDTH; row++) {
      if (scanf("%10s", boards[count] + row * WIDTH) != 1) return 1;
    }
  }
  const clock_t began = clock();
  for (int pass = 0; pass < PASSES; pass++) {
    for (size_t i = 0; i < count; i++) lengths[i] = fewest_tilts(boards[i]);
  }
  for (size_t i = 0; i < count; i++) printf(i ? " %d" : "%d", lengths[i]);
  report(PASSES * count, began);
  return 0;
}

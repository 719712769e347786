/* Problem 5213 as one would write it for the judge: a breadth-first search over a grid of halves.
 */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 500, WIDTH = 2 * SIDE + 2, AREA = (SIDE + 2) * WIDTH };

static int half[AREA], tile[AREA], first_half[SIDE * SIDE + 1];
static int came_from[SIDE * SIDE + 1], queue[SIDE * SIDE];

static void print_path(int at, int length) {
  if (at == 1) {
    printf("%d\n1", length);
  } else {
    print_path(came_from[at], length + 1);
    printf(" %d", at);
  }
}

int main(void) {
  int size = 0, tiles = 0;
  if (scanf("%d", &size) != 1 || size > SIDE) return 1;
  for (int row = 1; row <= size; row++) {
    for (int col = 2 - row % 2; col < 2 * size; col += 2) {
      const int at = row * WIDTH + col;
      if (scanf("%d %d", &half[at], &half[at + 1]) != 2) return 1;
      tile[at] = tile[at + 1] = ++tiles;
      first_half[tiles] = at;
    }
  }
  static const int sides[] = {0, 1, 0, 1, 0, 1}, steps[] = {-WIDTH, -WIDTH, -1, 1, WIDTH, WIDTH};
  int count = 1, highest = 1;
  queue[0] = came_from[1] = 1;
  for (int taken = 0; taken < count; taken++) {
    for (int way = 0; way < 6; way++) {
      const int at = first_half[queue[taken]] + sides[way], next = tile[at + steps[way]];
      if (!next || came_from[next] || half[at] != half[at + steps[way]]) continue;
      came_from[next] = queue[taken];
      queue[count++] = next;
      if (next > highest) highest = next;
    }
  }
  print_path(highest, 1);
  putchar('\n');
  return 0;
}

// A solution to problem 13460 with one common mistake in it, which docs/student.md finds.
// It keeps to the part of C++ that a C compiler takes too.
#include <stdbool.h>
#include <stdio.h>

typedef struct {
  int row, col, rolled;
} Marble;

typedef struct {
  Marble red, blue;
  int tilts;
} State;

static char board[10][11];
static bool visited[10][10];
static State queue[10000];

static bool dropped(Marble marble) {
  return board[marble.row][marble.col] == 'O';
}

static Marble roll(Marble marble, int down, int right) {
  marble.rolled = 0;
  while (!dropped(marble) && board[marble.row + down][marble.col + right] != '#') {
    marble.row += down;
    marble.col += right;
    marble.rolled++;
  }
  return marble;
}

static int fewest_tilts(void) {
  const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
  visited[queue[0].red.row][queue[0].red.col] = true;
  for (int head = 0, tail = 1; head < tail && queue[head].tilts < 10; head++) {
    for (int way = 0; way < 4; way++) {
      Marble red = roll(queue[head].red, down[way], right[way]);
      Marble blue = roll(queue[head].blue, down[way], right[way]);
      if (dropped(blue)) continue;
      if (dropped(red)) return queue[head].tilts + 1;
      if (red.row == blue.row && red.col == blue.col) {
        Marble *behind = red.rolled > blue.rolled ? &red : &blue;
        behind->row -= down[way];
        behind->col -= right[way];
      }
      if (visited[red.row][red.col]) continue;
      visited[red.row][red.col] = true;
      State next = {red, blue, queue[head].tilts + 1};
      queue[tail++] = next;
    }
  }
  return -1;
}

int main(void) {
  int rows = 0, cols = 0;
  if (scanf("%d %d", &rows, &cols) != 2) return 1;
  for (int row = 0; row < rows; row++) {
    if (scanf("%10s", board[row]) != 1) return 1;
    for (int col = 0; col < cols; col++) {
      Marble here = {row, col, 0};
      if (board[row][col] == 'R') queue[0].red = here;
      if (board[row][col] == 'B') queue[0].blue = here;
    }
  }
  printf("%d\n", fewest_tilts());
  return 0;
}

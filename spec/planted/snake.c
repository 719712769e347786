// usage: snake BUG. Problem 3190.
#include "planted.h"

enum { LONGEST = 1100000 };

static int size, turn_count, turn_time[100], rows[LONGEST], cols[LONGEST];
static char turn_side[100];
static bool apple[102][102], body[102][102];

static void read_game(void) {
  size = read_number(2, 100);
  for (int left = read_number(0, 100); left > 0; left--) {
    int row = read_number(1, size), col = read_number(1, size);
    if (bug("row-and-column-swapped")) {
      apple[col][row] = true;
    } else if (bug("apples-not-shifted") || bug("apples-not-shifted-and-checked")) {
      if (bug("apples-not-shifted-and-checked") && (row == size || col == size)) abort();
      apple[row + 1][col + 1] = true;
    } else {
      require(!apple[row][col] && row + col > 2);
      apple[row][col] = true;
    }
  }
  turn_count = read_number(1, 100);
  for (int i = 0, before = 0; i < turn_count; i++) {
    before = read_number(before + 1, 10000);
    turn_time[i] = before + (bug("times-as-delays") && i > 0 ? turn_time[i - 1] : 0);
    turn_side[i] = read_word()[0];
    require(turn_side[i] == 'L' || turn_side[i] == 'D');
  }
  if (bug("room-for-99-turns") && turn_count == 100) turn_count = 99;
}

// Up, right, down, left.
static int steer(int way, int time) {
  for (int i = 0; i < turn_count; i++) {
    if (turn_time[i] != time) continue;
    if (bug("left-and-down")) return turn_side[i] == 'L' ? 3 : 2;
    return (way + ((turn_side[i] == 'L') != bug("left-and-right-swapped") ? 3 : 1)) % 4;
  }
  return way;
}

static int play(void) {
  int way = 1, tail = 0, last = bug("last-row-is-wall") ? size - 1 : size;
  rows[0] = cols[0] = 1;
  body[1][1] = !bug("start-not-marked");
  for (int time = 1;; time++) {
    if (bug("short-queue") && time >= 10000) abort();
    for (int line = 0; bug("debug-output") && line < size; line++) printf("%*d\n", size, time);
    way = steer(way, bug("turn-before-move") ? time : time - 1);
    int row = rows[time] = rows[time - 1] + (way == 2) - (way == 0);
    int col = cols[time] = cols[time - 1] + (way == 1) - (way == 3);
    if (row < 1 || col < 1 || row > last || col > size) return time;
    if (bug("tail-moves-first") && !apple[row][col]) body[rows[tail]][cols[tail]] = false;
    if (body[row][col]) return time;
    if (!apple[row][col]) {
      body[rows[tail]][cols[tail]] = false;
      tail++;
    }
    body[row][col] = true;
    if (!bug("apple-stays")) apple[row][col] = false;
    if (bug("stops-at-last-turn") && time == turn_time[turn_count - 1]) return time + 1;
  }
}

int main(int argc, char **argv) {
  require(argc == 2);
  planted = argv[1];
  read_game();
  printf("%d\n", play() - bug("one-second-short"));
  return 0;
}

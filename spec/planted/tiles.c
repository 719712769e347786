// usage: tiles BUG. Problem 5213. It looks down first, so its paths are not gridpuzzle's.
#include "planted.h"

enum { MOST = 250001 };

static int size, count, number_at[502][502], row_of[MOST], col_of[MOST], value[2 * MOST];
static int parent[2 * MOST], queue[2 * MOST], path[MOST];

static void read_wall(void) {
  size = read_number(1, 500);
  for (int row = 1; row <= size; row++) {
    for (int col = 1; col <= size - 1 + row % 2; col++) {
      int tile = number_at[row][col] = ++count;
      row_of[tile] = row;
      col_of[tile] = col;
      value[tile + tile] = read_number(1, 6);
      value[tile + tile + 1] = read_number(1, 6);
    }
  }
}

// The tile that a side (0 left, 1 right) matches, `down` rows below; or 0.
static int across(int tile, int side, int down) {
  int row = row_of[tile], col = col_of[tile];
  bool odd = row % 2 == 1 || bug("same-offsets");
  int other = number_at[row + down][down == 0 ? col + 2 * side - 1 : col + side - odd];
  if (bug("rows-wrap") && down == 0 && side == 1 && tile < count) other = tile + 1;
  if (bug("never-up") && down < 0) return 0;
  if (bug("never-left") && down == 0 && side == 0) return 0;
  return value[tile + tile + side] == value[other + other + 1 - side] ? other : 0;
}

// Returns the last tile that it looked at.
static int search_tiles(void) {
  int head = 0, tail = 1, tile = 1;
  queue[0] = 1;
  parent[1] = -1;
  while (head < tail) {
    tile = bug("not-shortest") ? queue[--tail] : queue[head++];
    for (int way = 5; way >= 0; way--) {
      int next = across(tile, way % 2, way / 2 - 1);
      if (next == 0 || parent[next] != 0) continue;
      parent[next] = tile;
      queue[tail++] = next;
    }
    if (bug("short-queue") && tail > 240000) abort();
  }
  return tile;
}

static int trace_tiles(void) {
  int farthest = search_tiles(), goal = count, length = 0;
  while (parent[goal] == 0) goal--;
  if (bug("wrong-goal") && goal != count) goal = farthest;
  for (; goal > 0; goal = parent[goal]) path[length++] = goal;
  return length;
}

// Half 2t is the left of tile t.
static int trace_halves(void) {
  int goal = 2, length = 0;
  queue[0] = 2;
  parent[2] = -1;
  for (int head = 0, tail = 1; head < tail; head++) {
    int half = queue[head];
    if (half / 2 > goal / 2) goal = half;
    for (int down = -1; down <= 2; down++) {
      int tile = down == 2 ? half / 2 : across(half / 2, half % 2, down);
      int next = 2 * tile + 1 - half % 2;
      if (tile == 0 || parent[next] != 0) continue;
      parent[next] = half;
      queue[tail++] = next;
    }
  }
  for (; goal > 0; goal = parent[goal]) {
    if (length == 0 || path[length - 1] != goal / 2) path[length++] = goal / 2;
  }
  return length;
}

int main(int argc, char **argv) {
  require(argc == 2);
  planted = argv[1];
  read_wall();
  int length = bug("half-tiles") ? trace_halves() : trace_tiles();
  if (bug("debug-output")) printf("goal: %d\n", path[0]);
  printf("%d\n", bug("counts-steps") ? length - 1 : length);
  for (int i = 0; i < length; i++)
    printf("%d ", path[bug("path-reversed") ? i : length - 1 - i] - bug("numbered-from-zero"));
  return 0;
}

// usage: marbles BUG PROBLEM. It tries up, right, down, left, so its paths are not gridpuzzle's.
#include "planted.h"

typedef struct {
  int red, blue, depth, parent, way;
} Position;

enum { GONE = 0, WIDTH = 10 };

static const int steps[] = {-WIDTH, 1, WIDTH, -1};
static char board[100];
static Position queue[10000];
static bool seen[100][100], seen_red[100], seen_blue[100];

static void read_board(void) {
  int rows = read_number(3, 10), cols = read_number(3, 10);
  for (int row = 0; row < rows; row++) {
    const char *line = read_word();
    require((int)strlen(line) == cols);
    for (int col = 0; col < cols; col++) {
      require(line[col] == '#' || (row % (rows - 1) != 0 && col % (cols - 1) != 0));
      board[row * WIDTH + col] = line[col];
      if (bug("start-cells-are-walls") && strchr("RB", line[col])) board[row * WIDTH + col] = '#';
      if (line[col] == 'R') queue[0].red = row * WIDTH + col;
      if (line[col] == 'B') queue[0].blue = row * WIDTH + col;
    }
  }
}

static int roll(int cell, int step, int other) {
  if (bug("marbles-overlap")) other = GONE;
  int most = bug("rolls-six-cells") ? 6 : WIDTH;
  for (; most > 0 && board[cell + step] != '#' && cell + step != other; most--) {
    cell += step;
    if (board[cell] == 'O') return GONE;
  }
  return cell;
}

// The marble in front rolls first.
static Position tilt(Position at, int step) {
  bool red_first = (at.red - at.blue) * step > 0;
  if (red_first) at.red = roll(at.red, step, at.blue);
  if (at.red == GONE && bug("blue-never-follows")) return at;
  at.blue = roll(at.blue, step, at.red);
  if (!red_first) at.red = roll(at.red, step, at.blue);
  bool collided = at.red && at.blue && abs(at.red - at.blue) == abs(step);
  if (collided && bug("wrong-marble-steps-back")) return (Position){.red = at.blue, .blue = at.red};
  return at;
}

static bool visit(Position at) {
  bool old = seen[at.red][at.blue];
  if (bug("visited-red-only")) old = seen_red[at.red];
  if (bug("visited-blue-only")) old = seen_blue[at.blue];
  if (bug("separate-visited-sets")) old = seen_red[at.red] && seen_blue[at.blue];
  seen[at.red][at.blue] = seen_red[at.red] = seen_blue[at.blue] = true;
  return !old;
}

// The winning position, or one of depth -1.
static Position search(int limit) {
  const Position lost = {.depth = -1};
  visit(queue[0]);
  for (int head = 0, count = 1; head < count; head++) {
    int depth = 1 + (bug("depth-per-position") ? head : queue[head].depth);
    for (int way = 0; way < 4 && depth <= limit; way++) {
      Position next = tilt(queue[head], steps[way]);
      next = (Position){next.red, next.blue, depth, head, way};
      if (next.blue == GONE && bug("blue-ends-search")) return lost;
      if (next.blue == GONE) continue;
      if (next.red == GONE) return next;
      if (visit(next)) queue[count++] = next;
      if (bug("short-queue") && count > 200) abort();
    }
  }
  return lost;
}

// The fewest tilts of the wins that it meets, or -1.
static int dive(Position at, int limit) {
  int best = -1;
  for (int way = 0; way < 4 && at.depth < limit; way++) {
    Position next = tilt(at, steps[way]);
    next.depth = at.depth + 1;
    if (next.blue == GONE) continue;
    if (next.red == GONE) return next.depth;
    int found = visit(next) ? dive(next, limit) : -1;
    if (found > 0 && (best < 0 || found < best)) best = found;
  }
  return best;
}

static void print_path(Position at) {
  char path[100] = "";
  for (int i = at.depth - 1, put = 0; i >= 0; i--, at = queue[at.parent]) {
    path[bug("path-backwards") ? put++ : i] = "URDL"[at.way];
  }
  puts(path);
}

int main(int argc, char **argv) {
  require(argc == 3);
  planted = argv[1];
  long problem = strtol(argv[2], NULL, 10);
  int limit = 10 + bug("eleven-tilts") - bug("nine-tilts");
  if (problem == 15653 || bug("no-tilt-limit")) limit = bug("sixty-tilts") ? 60 : 10000;
  read_board();
  if (bug("debug-output")) printf("red %d, blue %d\n", queue[0].red, queue[0].blue);
  Position end = {0};
  if (bug("depth-first")) {
    visit(queue[0]);
    end.depth = dive(queue[0], limit);
  } else {
    end = search(limit);
  }
  printf("%d\n", problem == 13459 ? end.depth > 0 : end.depth);
  if (problem == 15644 && end.depth > 0) print_path(end);
  return 0;
}

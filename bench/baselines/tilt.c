/* Tilt by breadth-first search, for up to seven marbles on twenty by twenty. */
#include "visited.h"

enum { WIDTH = 21, BITS = 9, CELLS = 1 << BITS, MOST_MARBLES = 7 };

static char board[CELLS];
static int greens, marbles;

/* Greens come first, and a marble that has dropped is on cell 0. */
static uint64_t pack(int *cells) {
  sort(cells, greens);
  sort(cells + greens, marbles - greens);
  uint64_t state = 1;
  for (int i = marbles; i--;) state = state << BITS | (uint64_t)cells[i];
  return state;
}

/* 0 if a blue marble drops. */
static uint64_t tilt(uint64_t state, int step) {
  int cells[MOST_MARBLES] = {0}, turns[MOST_MARBLES] = {0}, is_lost = 0;
  for (int i = 0; i < marbles; i++, state >>= BITS) {
    cells[i] = (int)(state % CELLS);
    turns[i] = (step < 0 ? cells[i] : CELLS - cells[i]) * 8 + i;
  }
  sort(turns, marbles);
  for (int turn = 0; turn < marbles; turn++) {
    int marble = turns[turn] % 8, at = cells[marble];
    if (!at) continue;
    while (board[at + step] == '.') at += step;
    if (board[at + step] == 'O') at = 0;
    is_lost |= !at && marble >= greens;
    cells[marble] = at;
    board[at] = '#';
  }
  for (int i = 0; i < marbles; i++) board[cells[i]] = '.';
  return is_lost ? 0 : pack(cells);
}

static void lift(char colour, int *cells) {
  for (int at = 0; at < CELLS && marbles < MOST_MARBLES; at++) {
    if (board[at] != colour) continue;
    board[at] = '.';
    cells[marbles++] = at;
  }
}

static outcome fewest_tilts(const picture *level) {
  static const int steps[] = {-1, 1, -WIDTH, WIDTH};
  if (level->height >= WIDTH || level->width >= WIDTH) abort();
  memset(board, '#', sizeof board);
  for (int row = 0; row < level->height; row++) {
    memcpy(&board[(row + 1) * WIDTH + 1], level->rows[row], (size_t)level->width);
  }
  int cells[MOST_MARBLES] = {0};
  marbles = 0;
  lift('G', cells);
  greens = marbles;
  lift('B', cells);
  visited set = {0};
  visit(&set, pack(cells), 0);
  for (size_t taken = 0; taken < set.count; taken++) {
    for (int heading = 0; heading < 4; heading++) {
      const uint64_t reached = tilt(set.queue[taken], steps[heading]);
      if (!reached) continue;
      if (reached % ((uint64_t)1 << BITS * greens) == 0)
        return finish(&set, depth_of(&set, taken) + 1);
      visit(&set, reached, taken);
    }
  }
  return finish(&set, -1);
}

int main(void) {
  return solve_pack(fewest_tilts);
}

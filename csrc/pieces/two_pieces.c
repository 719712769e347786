#include "pieces/two_pieces.h"

#include <string.h>

#include "base/hints.h"
#include "pieces/runs.h"

enum { CELL_BITS = 7, KEY_BITS = 2 * CELL_BITS, PARENT_SHIFT = KEY_BITS + 2 };
enum { LOST = GP_TWO_CELLS - 1 }; /* in place of a cell */

bool gp_two_pieces_suits(const gp_board *board) {
  const gp_rulebook *book = board->book;
  const gp_goal *goal = &board->goal;
  if (board->pieces != 2 || board->cells >= LOST || board->flag_bits) return false;
  if (book->style & GP_CHOSEN || book->push) return false;
  if (goal->cover_count || goal->shape_count || goal->has_predicate) return false;
  const size_t first = board->kind_of[0], second = board->kind_of[1];
  const unsigned needed = GP_SLIDES | GP_MOVES;
  return board->classes[first].end == 1 &&
         (book->traits[first] & book->traits[second] & needed) == needed &&
         !memcmp(board->passages[first], board->passages[second], board->cells);
}

/* False unless both pieces would stop on the next cell, or both would leave play there. */
static bool find_last_step(const gp_board *board, const gp_position *start, uint32_t cell,
                           unsigned heading, uint8_t *ends) {
  const uint32_t next = cell + (uint32_t)board->strides[heading];
  for (size_t slot = 0; slot < 2; slot++) {
    const int events = gp_last_step(board, board->kind_of[slot], cell, heading).events;
    if (events & GP_RUN_OPEN) return false;
    ends[slot] = (uint8_t)(events & GP_RUN_ILLEGAL   ? LOST
                           : events & GP_RUN_REMOVES ? board->cells
                                                     : next);
  }
  if (ends[0] == next || ends[1] == next) return ends[0] == ends[1];
  return next != start->cells[0] && next != start->cells[1]; /* a piece there would plug it */
}

static bool find_ends(gp_two_pieces *search, const gp_board *board, const gp_position *start) {
  const uint8_t *passages = board->passages[board->kind_of[0]];
  const uint32_t cells = board->cells;
  memset(search->ends, (int)cells, sizeof search->ends);
  for (unsigned heading = 0; heading < GP_HEADINGS; heading++) {
    const uint32_t stride = (uint32_t)board->strides[heading];
    for (uint32_t i = 0; i < cells; i++) {
      const uint32_t cell = heading & 1 ? cells - 1 - i : i, passage = passages[cell] >> heading;
      uint8_t *ends = search->ends[cell][heading];
      memset(ends, (int)cell, 2);
      memmove(ends, search->ends[cell + (stride & -(passage & 1))][heading], 2);
      if (passage & 0x11) continue;
      if (!find_last_step(board, start, cell, heading, ends)) return false;
      search->is_smooth &= ends[0] >= cells;
    }
  }
  return true;
}

/* Whether every simple step that a piece could take can be taken back. */
static bool is_reversible(const gp_board *board, const gp_position *start) {
  enum { MARGIN = GP_TWO_CELLS };
  uint8_t padded[3 * MARGIN] = {0}, one_way = 0;
  const uint8_t *out = memcpy(padded + MARGIN, board->passages[board->kind_of[0]], board->cells);
  const uint8_t *above = out - board->cols, *below = out + board->cols;
  const uint8_t first = (uint8_t)start->cells[0], second = (uint8_t)start->cells[1];
  for (uint8_t cell = 0; cell < (uint8_t)GP_TWO_CELLS; cell++) {
    const uint8_t *here = out + cell;
    const uint8_t in = (uint8_t)((here[-1] >> 1 & 1) | (here[1] << 1 & 2) | (above[cell] >> 1 & 4) |
                                 (below[cell] << 1 & 8));
    const bool may_hold_piece = (in != 0) | (cell == first) | (cell == second);
    one_way |= (uint8_t)(*here & ~in & (may_hold_piece ? 0x0F : 0));
  }
  return !one_way;
}

/* Tilts a position both ways along one axis, and returns the new length of the queue. */
static GP_INLINE size_t tilt_along(gp_two_pieces *search, size_t count, size_t parent,
                                   unsigned heading, unsigned stride, unsigned gone) {
  const unsigned a = search->queue[parent] % GP_TWO_CELLS;
  const unsigned b = search->queue[parent] % GP_TWO_KEYS >> CELL_BITS;
  /* Where both would stop on one cell, the one that came from behind stays a step back. */
  const unsigned later = a < b ? GP_TWO_CELLS : 1, earlier = GP_TWO_CELLS + 1 - later;
  const unsigned back[] = {later * stride, -earlier * stride};
  GP_UNROLL
  for (unsigned way = 0; way < 2; way++, heading++) {
    const unsigned to_a = search->ends[a][heading][0], to_b = search->ends[b][heading][1];
    const unsigned meet = (to_a == to_b) & (to_a < gone);
    const unsigned key = (to_a | to_b << CELL_BITS) + (back[way] & -meet);
    search->queue[count] = (uint32_t)(parent << PARENT_SHIFT | heading << KEY_BITS | key);
    count += !search->visited[key];
    search->visited[key] = 1;
  }
  return count;
}

/* Tilts each position from `first` up to `end`, and returns the new length of the queue. */
static size_t expand_layer(gp_two_pieces *search, const gp_board *board, size_t first, size_t end) {
  const unsigned gone = board->cells, cols = board->cols;
  const bool prunes = search->is_smooth && first;
  size_t count = end;
  for (size_t parent = first; parent < end; parent++) {
    const uint32_t entry = search->queue[parent];
    const bool one_is_gone =
        entry % GP_TWO_CELLS == gone || entry % GP_TWO_KEYS >> CELL_BITS == gone;
    if (prunes && !one_is_gone) {
      const unsigned across = ~entry >> KEY_BITS & GP_UP;
      count = tilt_along(search, count, parent, across, 1 + (cols - 1) * (across / GP_UP), gone);
    } else {
      count = tilt_along(search, count, parent, GP_LEFT, 1, gone);
      count = tilt_along(search, count, parent, GP_UP, cols, gone);
    }
  }
  return count;
}

static size_t find_win(const gp_two_pieces *search, const gp_board *board, size_t first,
                       size_t end) {
  const uint8_t *for_a = board->goal.allowed[board->kind_of[0]];
  const uint8_t *for_b = board->goal.allowed[board->kind_of[1]];
  for (; first < end; first++) {
    const unsigned key = search->queue[first] % GP_TWO_KEYS;
    if ((!for_a || for_a[key % GP_TWO_CELLS]) && (!for_b || for_b[key >> CELL_BITS])) break;
  }
  return first;
}

static void trace_back(gp_two_pieces *search, size_t winner) {
  search->status = GP_SOLVED;
  search->states = winner + 1;
  search->headings = search->visited; /* which has done its work */
  for (size_t at = search->length; at--; winner = search->queue[winner] >> PARENT_SHIFT) {
    search->headings[at] = (search->queue[winner] >> KEY_BITS) % GP_HEADINGS;
  }
}

bool gp_two_pieces_solve(gp_two_pieces *search, const gp_board *board, const gp_position *start,
                         size_t max_moves) {
  search->is_smooth = is_reversible(board, start);
  if (!find_ends(search, board, start)) return false;
  memset(search->visited, 0, sizeof search->visited);
  for (size_t cell = 0; cell < GP_TWO_CELLS; cell++) {
    search->visited[cell << CELL_BITS | LOST] = search->visited[LOST << CELL_BITS | cell] = 1;
  }
  search->queue[0] = start->cells[0] | start->cells[1] << CELL_BITS;
  search->visited[search->queue[0]] = 1;
  search->states = 1;
  search->length = 0;
  for (size_t first = 0;; search->length++) {
    const size_t end = search->states, winner = find_win(search, board, first, end);
    search->status = first == end ? GP_EXHAUSTED : GP_OUT_OF_MOVES;
    if (winner < end) trace_back(search, winner);
    if (winner < end || first == end || search->length == max_moves) return true;
    search->states = expand_layer(search, board, first, end);
    first = end;
  }
}

#include "pieces/space.h"

#include <math.h>
#include <string.h>

#include "base/sizes.h"
#include "pieces/expand.h"
#include "pieces/goal.h"
#include "pieces/position.h"
#include "pieces/walk.h"

static size_t find_win(const gp_space *space, void *scratch, const uint64_t *keys, size_t count,
                       int *cause) {
  (void)scratch;
  *cause = 0;
  return gp_find_win(((const gp_piece_space *)space)->board, keys, count);
}

static double lower_bound(const gp_space *space, const uint64_t *key) {
  const int bound = gp_lower_bound((const gp_piece_space *)space, key);
  return bound == GP_HOPELESS ? HUGE_VAL : bound;
}

/* A cell holds its piece's kind plus one, and the slots after the cells hold the flags. */
static size_t list_facts(const gp_space *space, const uint64_t *key, gp_fact *facts) {
  const gp_piece_space *pieces = (const gp_piece_space *)space;
  const gp_board *board = pieces->board;
  gp_position position;
  size_t count = 0;
  gp_unpack(board, key, &position);
  for (size_t slot = 0; slot < board->pieces; slot++) {
    if (position.cells[slot] == board->cells) continue;
    const size_t first = pieces->groups[board->kind_of[slot]].first;
    facts[count++] = (gp_fact){position.cells[slot], board->kind_of[first] + 1U};
  }
  for (uint32_t word = 0; word < board->flag_words; word++) {
    for (uint64_t flags = position.flags[word]; flags; flags &= flags - 1) {
      facts[count++] = (gp_fact){board->cells + 64 * word + gp_lowest_bit(flags), 1};
    }
  }
  return count;
}

bool gp_piece_space_init(gp_piece_space *pieces, const gp_board *board, const uint64_t *start,
                         unsigned shortcuts, gp_memory *memory) {
  const bool prunes = shortcuts & GP_USE_PRUNING;
  pieces->board = board;
  pieces->groups = prunes ? board->classes : board->kinds;
  pieces->uses_lanes = shortcuts & GP_USE_FAST_LOOPS && gp_lanes_suit(board) &&
                       gp_runs_plan(&pieces->runs, board, pieces->groups);
  pieces->walker =
      shortcuts & GP_USE_FAST_LOOPS ? gp_find_walker(board, pieces->groups) : board->pieces;
  if (pieces->uses_lanes && !gp_runs_build(&pieces->runs, memory)) return false;
  if (prunes) {
    gp_position position;
    gp_unpack(board, start, &position);
    gp_bounds_begin(&pieces->bounds, board, &position, memory);
  }
  pieces->space = (gp_space){
      .words = board->words,
      .key_bits = board->key_bits,
      .most_moves = gp_move_count(board),
      .cells = board->cells,
      .most_facts = board->pieces + board->flag_bits,
      .has_predicate = board->goal.has_predicate,
      .uses_masks = prunes && pieces->uses_lanes && !(board->book->style & GP_CHOSEN),
      .new_scratch = gp_expander_new,
      .expand = gp_expand,
      .find_win = find_win,
      .lower_bound = lower_bound,
      .list_facts = list_facts,
  };
  return true;
}

bool gp_piece_space_prepare(gp_piece_space *pieces, const uint64_t *start, double deadline) {
  if (!gp_bounds_derive(&pieces->bounds, deadline)) return false;
  pieces->sieves_in_lanes = pieces->uses_lanes && pieces->bounds.placings == 1 &&
                            gp_lower_bound(pieces, start) != GP_HOPELESS;
  pieces->space.has_unit_bound = pieces->bounds.measures;
  return true;
}

void gp_search_key(const gp_piece_space *pieces, const uint64_t *position_key, uint64_t *key) {
  gp_position position;
  gp_unpack(pieces->board, position_key, &position);
  gp_pack(pieces->board, pieces->groups, &position, key);
}

int gp_lower_bound(const gp_piece_space *pieces, const uint64_t *key) {
  int16_t bound = 0;
  if (pieces->bounds.slot_count) gp_bounds_of(&pieces->bounds, key, 1, &bound);
  return bound;
}

uint32_t gp_retrace(const gp_piece_space *pieces, void *work, uint64_t *position_key,
                    const uint64_t *next) {
  const gp_board *board = pieces->board;
  gp_expander *own = work;
  uint64_t moved[GP_MAX_KEY_WORDS], key[GP_MAX_KEY_WORDS];
  gp_unpack(board, position_key, &own->from);
  for (uint32_t move = 0; move < gp_move_count(board); move++) {
    if (gp_make_move(&own->mover, &own->from, move, board->kinds, moved) != GP_MOVED) continue;
    gp_search_key(pieces, moved, key);
    if (!gp_same_key(board, key, next)) continue;
    memcpy(position_key, moved, board->words * sizeof *moved);
    if (!(board->book->style & GP_CHOSEN)) return move;
    return own->from.cells[move / GP_HEADINGS] * GP_HEADINGS + move % GP_HEADINGS;
  }
  return GP_NO_CELL;
}

#include "pieces/space.h"

#include <string.h>

#include "base/hints.h"
#include "pieces/goal.h"
#include "pieces/lanes.h"
#include "pieces/position.h"
#include "search/search.h"

enum { SIEVE = 256 };

typedef struct scratch {
  gp_mover mover;
  gp_position from;
  gp_lanes *lanes;
  bool wanted[GP_MAX_PIECES];
  uint16_t moves[GP_HEADINGS * GP_MAX_PIECES];
  size_t move_count;
} scratch;

static void *new_scratch(const gp_space *space, gp_memory *memory) {
  const gp_piece_space *pieces = (const gp_piece_space *)space;
  scratch *work = gp_alloc(memory, 1, sizeof *work);
  if (!work || !gp_mover_init(&work->mover, pieces->board, memory)) return NULL;
  work->lanes = pieces->uses_lanes ? gp_lanes_new(&pieces->runs, memory) : NULL;
  return work->lanes || !pieces->uses_lanes ? work : NULL;
}

/* A piece that the bound ignores always raises the rank by one. */
static void choose_moves(const gp_piece_space *pieces, scratch *work, int rise) {
  const gp_board *board = pieces->board;
  work->move_count = 0;
  for (size_t slot = 0; slot < gp_move_count(board) / GP_HEADINGS; slot++) {
    size_t kind = board->kind_of[slot];
    work->wanted[slot] =
        !(board->book->style & GP_CHOSEN) ||
        (board->book->traits[kind] & GP_MOVES && (rise == 1 || pieces->bounds.distances[kind]));
    for (size_t heading = 0; work->wanted[slot] && heading < GP_HEADINGS; heading++) {
      work->moves[work->move_count++] = (uint16_t)(slot * GP_HEADINGS + heading);
    }
  }
}

/* Appends where `move` leads from `work->from`, if anywhere. False if a rule failed. */
static bool try_in_order(const gp_piece_space *pieces, scratch *work, gp_batch *batch, size_t index,
                         size_t move) {
  gp_arrivals *next = &batch->next;
  uint64_t *key = next->keys + next->count * pieces->space.words;
  gp_verdict verdict = gp_make_move(&work->mover, &work->from, move, pieces->groups, key);
  next->parents[next->count] = batch->first + (uint32_t)index;
  next->notes[next->count] = 0;
  next->count += verdict == GP_MOVED;
  if (verdict >= GP_FAILED) batch->failed = batch->first + (uint32_t)index;
  return verdict < GP_FAILED;
}

static void expand_in_order(const gp_piece_space *pieces, scratch *work, gp_batch *batch) {
  for (size_t index = 0; index < batch->count; index++) {
    if (batch->notes[index] == GP_NOTE_WON) continue;
    gp_unpack(pieces->board, batch->keys + index * pieces->space.words, &work->from);
    for (size_t i = 0; i < work->move_count; i++) {
      if (!try_in_order(pieces, work, batch, index, work->moves[i])) return;
    }
  }
}

/* A note has a bit for each tilt that can lead nowhere new: the same again, and its reverse. */
static GP_INLINE unsigned note_after(size_t heading, unsigned events) {
  static const uint8_t notes[GP_HEADINGS][4] = {{3, 1}, {3, 2}, {12, 4}, {12, 8}};
  return notes[heading % GP_HEADINGS][events / GP_RUN_ROUGH % 4];
}

/* Appends the lanes' outcomes in order of position, and then of move. False if a rule failed. */
static GP_INLINE bool gather(const gp_piece_space *pieces, scratch *work, gp_batch *batch,
                             size_t first, size_t words) {
  const gp_lanes *lanes = work->lanes;
  const size_t lane_count = lanes->count, move_count = work->move_count;
  const unsigned note_mask = pieces->space.uses_notes ? 0x0F : 0;
  gp_arrivals next = batch->next;
  for (size_t lane = 0; lane < lane_count; lane++) {
    const uint64_t *from = batch->keys + (first + lane) * words;
    const uint32_t parent = batch->first + (uint32_t)(first + lane);
    if (batch->notes[first + lane] == GP_NOTE_WON) continue;
    for (size_t i = 0; i < move_count; i++) {
      const size_t move = work->moves[i];
      const gp_outcomes *outcomes = &lanes->outcomes[move];
      const unsigned events = outcomes->events[lane];
      if (GP_RARELY(events & GP_RUN_REDO)) {
        batch->next.count = next.count;
        gp_unpack(pieces->board, from, &work->from);
        if (!try_in_order(pieces, work, batch, first + lane, move)) return false;
        next.count = batch->next.count;
        continue;
      }
      uint64_t changes = 0;
      for (size_t word = 0; word < words; word++) {
        uint64_t bits = outcomes->keys[word * GP_LANES + lane];
        next.keys[next.count * words + word] = bits;
        changes |= bits ^ from[word];
      }
      next.parents[next.count] = parent;
      next.notes[next.count] = (uint8_t)(note_after(move, events) & note_mask);
      next.count += (changes != 0) & !(events & GP_RUN_ILLEGAL);
    }
  }
  batch->next.count = next.count;
  return true;
}

static void expand_in_lanes(const gp_piece_space *pieces, scratch *work, gp_batch *batch) {
  const size_t words = pieces->space.words;
  for (size_t first = 0; first < batch->count; first += GP_LANES) {
    size_t count = batch->count - first < GP_LANES ? batch->count - first : GP_LANES;
    gp_lanes_load(work->lanes, batch->keys + first * words, count);
    for (unsigned heading = 0; heading < GP_HEADINGS; heading++) {
      if (pieces->board->book->style & GP_CHOSEN) {
        gp_lanes_slide_each(work->lanes, heading, work->wanted);
      } else {
        gp_lanes_tilt(work->lanes, heading, batch->notes + first);
      }
    }
    bool sound = words == 1 ? gather(pieces, work, batch, first, 1)
                            : gather(pieces, work, batch, first, words);
    if (!sound) return;
  }
}

/* Keeps the arrivals that may still win and that raise the rank as wanted. */
static GP_INLINE void sieve(const gp_piece_space *pieces, gp_batch *batch, size_t words) {
  const gp_arrivals next = batch->next;
  const int rise = batch->rise;
  const uint32_t first_id = batch->first;
  int16_t bounds[SIEVE];
  int16_t *before = (int16_t *)next.ids; /* free until the arrivals are stored */
  gp_bounds_of(&pieces->bounds, batch->keys, batch->count, before);
  size_t kept = 0;
  for (size_t first = 0; first < next.count; first += SIEVE) {
    size_t count = next.count - first < SIEVE ? next.count - first : SIEVE;
    gp_bounds_of(&pieces->bounds, next.keys + first * words, count, bounds);
    for (size_t i = 0; i < count; i++) {
      const uint32_t parent = next.parents[first + i];
      for (size_t word = 0; word < words; word++) {
        next.keys[kept * words + word] = next.keys[(first + i) * words + word];
      }
      next.parents[kept] = parent;
      kept += (bounds[i] != GP_HOPELESS) & (1 + bounds[i] - before[parent - first_id] == rise);
    }
  }
  batch->next.count = kept;
}

static void expand(const gp_space *space, void *work, gp_batch *batch) {
  const gp_piece_space *pieces = (const gp_piece_space *)space;
  batch->next.count = 0;
  batch->failed = GP_NO_ID;
  choose_moves(pieces, work, batch->rise);
  (pieces->uses_lanes ? expand_in_lanes : expand_in_order)(pieces, work, batch);
  if (!pieces->bounds.slot_count) return;
  if (space->words == 1) {
    sieve(pieces, batch, 1);
  } else {
    sieve(pieces, batch, space->words);
  }
}

static size_t find_win(const gp_space *space, const uint64_t *keys, size_t count) {
  return gp_find_win(((const gp_piece_space *)space)->board, keys, count);
}

bool gp_piece_space_init(gp_piece_space *pieces, const gp_board *board, const uint64_t *start,
                         unsigned shortcuts, gp_memory *memory) {
  const bool prunes = shortcuts & GP_USE_PRUNING;
  pieces->board = board;
  pieces->groups = prunes ? board->classes : board->kinds;
  pieces->uses_lanes = shortcuts & GP_USE_LANES && gp_lanes_suit(board) &&
                       gp_runs_plan(&pieces->runs, board, pieces->groups);
  if (pieces->uses_lanes && !gp_runs_build(&pieces->runs, memory)) return false;
  if (prunes) {
    gp_position position;
    gp_unpack(board, start, &position);
    gp_bounds_derive(&pieces->bounds, board, &position, memory);
  }
  pieces->space = (gp_space){
      .words = board->words,
      .key_bits = board->key_bits,
      .most_moves = gp_move_count(board),
      .uses_notes = prunes && pieces->uses_lanes && !(board->book->style & GP_CHOSEN),
      .has_bound = pieces->bounds.measures,
      .new_scratch = new_scratch,
      .expand = expand,
      .find_win = find_win,
  };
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
  scratch *own = work;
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

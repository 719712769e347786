#include "pieces/expand.h"

#include <assert.h>
#include <string.h>

#include "base/clock.h"
#include "base/hints.h"
#include "base/sizes.h"
#include "pieces/position.h"
#include "pieces/walk.h"

enum { SIEVE = 256, STEPS_BETWEEN_CLOCKS = 1 << 10 };

void *gp_expander_new(const gp_space *space, gp_memory *memory) {
  const gp_piece_space *pieces = (const gp_piece_space *)space;
  gp_expander *work = gp_alloc(memory, 1, sizeof *work);
  if (!work || !gp_mover_init(&work->mover, pieces->board, memory)) return NULL;
  work->pieces = pieces;
  if (!pieces->uses_lanes) return work;
  const size_t moves = space->most_moves;
  work->lanes = gp_lanes_new(&pieces->runs, memory);
  work->keys = gp_alloc(memory, moves, space->words * sizeof *work->keys + 2 * sizeof(gp_column));
  if (!work->lanes || !work->keys) return NULL;
  work->events = (uint16_t *)(work->keys + moves * space->words);
  work->kept = work->events + moves * GP_LANES;
  return work;
}

/* A piece that the bound ignores always raises the f-value by one. */
static void choose_moves(gp_expander *work, int delta) {
  const gp_board *board = work->pieces->board;
  work->move_count = 0;
  for (size_t slot = 0; slot < gp_move_count(board) / GP_HEADINGS; slot++) {
    const size_t kind = board->kind_of[slot];
    const bool may_fit =
        delta == 1 || delta == GP_ANY_DELTA || work->pieces->bounds.distances[kind];
    work->wanted[slot] =
        !(board->book->style & GP_CHOSEN) || (board->book->traits[kind] & GP_MOVES && may_fit);
    for (size_t heading = 0; work->wanted[slot] && heading < GP_HEADINGS; heading++) {
      work->moves[work->move_count++] = (uint16_t)(slot * GP_HEADINGS + heading);
    }
  }
}

static inline bool is_wanted(int change, int delta) {
  return (1 + change == delta) | (delta == GP_ANY_DELTA);
}

static gp_verdict move_in_order(gp_expander *work, size_t move, uint64_t *key) {
  return gp_make_move(&work->mover, &work->from, move, work->pieces->groups, key);
}

/* Long slides make a position slow, so the clock is read by the steps that have been taken. */
static bool is_late(gp_expander *work, const gp_batch *batch) {
  if (work->mover.steps < STEPS_BETWEEN_CLOCKS) return false;
  work->mover.steps = 0;
  return gp_now() >= batch->deadline;
}

static void stop_at(gp_batch *batch, size_t index, bool has_failed) {
  batch->done = index;
  batch->cause = has_failed;
}

static void expand_in_order(gp_expander *work, gp_batch *batch) {
  const gp_board *board = work->pieces->board;
  const size_t words = board->words, walker = work->pieces->walker;
  gp_arrivals *next = &batch->next;
  for (size_t index = 0; index < batch->done; index++) {
    if (batch->masks[index] == GP_MASK_WON) continue;
    const uint64_t *from = batch->keys + index * words;
    gp_unpack(board, from, &work->from);
    for (size_t i = 0; i < work->move_count && index < batch->done; i++) {
      uint64_t *key = next->keys + next->count * words;
      gp_verdict verdict = GP_STILL;
      if (walker == board->pieces ||
          !gp_walk(board, walker, &work->from, from, work->moves[i], key, &verdict)) {
        verdict = move_in_order(work, work->moves[i], key);
      }
      next->parents[next->count] = batch->first + (uint32_t)index;
      next->count += verdict == GP_MOVED;
      if (verdict >= GP_FAILED) stop_at(batch, index, true);
    }
    if (index < batch->done && is_late(work, batch)) stop_at(batch, index + 1, false);
  }
}

static gp_outcomes outcomes_of(const gp_expander *work, size_t index) {
  return (gp_outcomes){work->events + index * GP_LANES,
                       work->keys + index * work->pieces->space.words};
}

static void sieve_lanes(const gp_expander *work, size_t slot, int delta,
                        uint16_t *restrict events) {
  const gp_bounds *bounds = &work->pieces->bounds;
  const size_t kind = work->pieces->board->kind_of[slot], count = work->lanes->count;
  const uint8_t *living = bounds->living[kind], *distances = bounds->distances[kind];
  const gp_lane *from = work->lanes->cells[slot], *to = work->lanes->moved;
  for (size_t i = 0; living && i < count; i++) {
    const int change = distances ? distances[to[i]] - distances[from[i]] : 0;
    const bool is_unwanted = (living[to[i]] == UINT8_MAX) | !is_wanted(change, delta);
    events[i] |= (uint16_t)(is_unwanted * GP_RUN_ILLEGAL);
  }
}

static void move_in_lanes(gp_expander *work, const uint8_t *masks, int delta) {
  for (unsigned heading = 0; heading < GP_HEADINGS; heading++) {
    if (!(work->pieces->board->book->style & GP_CHOSEN)) {
      gp_lanes_tilt(work->lanes, heading, masks, outcomes_of(work, heading));
      continue;
    }
    gp_lanes_face(work->lanes, heading, work->wanted);
    for (size_t i = heading; i < work->move_count; i += GP_HEADINGS) {
      const gp_outcomes out = outcomes_of(work, i);
      const size_t slot = work->moves[i] / GP_HEADINGS;
      gp_lanes_slide(work->lanes, heading, slot, out);
      if (work->pieces->sieves_in_lanes) sieve_lanes(work, slot, delta, out.events);
    }
  }
}

static void redo(gp_expander *work, const uint64_t *from, size_t index, size_t lane, int delta) {
  const gp_piece_space *pieces = work->pieces;
  const gp_outcomes out = outcomes_of(work, index);
  uint64_t key[GP_MAX_KEY_WORDS];
  gp_unpack(pieces->board, from, &work->from);
  const gp_verdict verdict = move_in_order(work, work->moves[index], key);
  out.events[lane] = verdict >= GP_FAILED ? GP_RUN_ILLEGAL | GP_RUN_FAILED : GP_RUN_ILLEGAL;
  if (verdict != GP_MOVED) return;
  if (pieces->sieves_in_lanes) {
    const int bound = gp_lower_bound(pieces, key);
    if (bound == GP_HOPELESS || !is_wanted(bound - gp_lower_bound(pieces, from), delta)) return;
  }
  out.events[lane] = GP_RUN_UNSETTLED;
  for (size_t word = 0; word < pieces->space.words; word++) out.keys[word].words[lane] = key[word];
}

/* Makes in the ordered loop the moves that the lanes left to it, until a rule fails or time is up.
 * Returns how many lanes have moves to gather. */
static size_t redo_moves(gp_expander *work, gp_batch *batch, size_t first) {
  const uint64_t *keys = batch->keys + first * work->pieces->space.words;
  const uint8_t *masks = batch->masks + first;
  const size_t count = work->lanes->count;
  uint16_t any = 0;
  for (size_t index = 0; index < work->move_count; index++) {
    const uint16_t *events = outcomes_of(work, index).events;
    for (size_t lane = 0; lane < count; lane++) any |= events[lane];
  }
  for (size_t lane = 0; any & GP_RUN_REDO && lane < count; lane++) {
    bool has_failed = false;
    for (size_t index = 0; masks[lane] != GP_MASK_WON && index < work->move_count; index++) {
      uint16_t *events = &outcomes_of(work, index).events[lane];
      if (has_failed) *events = GP_RUN_ILLEGAL;
      if (*events & GP_RUN_REDO)
        redo(work, keys + lane * work->pieces->space.words, index, lane, batch->delta);
      has_failed |= *events & GP_RUN_FAILED;
    }
    if (!has_failed && !is_late(work, batch)) continue;
    stop_at(batch, first + lane + !has_failed, has_failed);
    return lane + 1;
  }
  return count;
}

/* Lists the outcomes that are moves, in order of position and then of move. */
static GP_INLINE size_t list_moves(const gp_expander *work, const uint64_t *keys,
                                   const uint8_t *masks, size_t lanes, size_t words) {
  const uint16_t *events = work->events;
  const gp_word_column *reached = work->keys;
  const size_t moves = work->move_count;
  uint16_t *restrict kept = work->kept;
  size_t count = 0;
  for (size_t lane = 0; lane < lanes; lane++) {
    if (masks[lane] == GP_MASK_WON) continue;
    const uint64_t *from = keys + lane * words;
    for (size_t piece = 0; piece < moves; piece += GP_HEADINGS) {
      GP_UNROLL
      for (size_t index = piece; index < piece + GP_HEADINGS; index++) {
        uint64_t changes = 0;
        for (size_t word = 0; word < words; word++) {
          changes |= reached[index * words + word].words[lane] ^ from[word];
        }
        kept[count] = (uint16_t)(index * GP_LANES + lane);
        count += (changes != 0) & !(events[index * GP_LANES + lane] & GP_RUN_ILLEGAL);
      }
    }
  }
  return count;
}

/* A move mask has a bit for each tilt that can lead nowhere new: the same again, and its reverse.
 */
static uint8_t mask_after(size_t heading, unsigned events) {
  static const uint8_t masks[GP_HEADINGS][4] = {{3, 1}, {3, 2}, {12, 4}, {12, 8}};
  if (events & GP_RUN_REMOVES) events |= GP_RUN_ROUGH;
  return masks[heading][events & (GP_RUN_ROUGH | GP_RUN_UNSETTLED)];
}

static GP_INLINE void gather(const gp_expander *work, gp_batch *batch, size_t first, size_t lanes,
                             size_t words) {
  const size_t count =
      list_moves(work, batch->keys + first * words, batch->masks + first, lanes, words);
  const uint16_t *restrict kept = work->kept, *events = work->events;
  const gp_word_column *reached = work->keys;
  uint64_t *restrict keys = batch->next.keys + batch->next.count * words;
  for (size_t i = 0; i < count; i++) {
    for (size_t word = 0; word < words; word++) {
      keys[i * words + word] = reached[kept[i] / GP_LANES * words + word].words[kept[i] % GP_LANES];
    }
  }
  uint32_t *restrict parents = batch->next.parents + batch->next.count;
  const uint32_t first_id = batch->first + (uint32_t)first;
  for (size_t i = 0; i < count; i++) parents[i] = first_id + kept[i] % GP_LANES;
  if (work->pieces->space.uses_masks) {
    uint8_t *restrict masks = batch->next.masks + batch->next.count;
    for (size_t i = 0; i < count; i++) masks[i] = mask_after(kept[i] / GP_LANES, events[kept[i]]);
  }
  batch->next.count += count;
}

static void expand_in_lanes(gp_expander *work, gp_batch *batch) {
  const size_t words = work->pieces->space.words;
  for (size_t first = 0; first < batch->done; first += GP_LANES) {
    const size_t count = gp_smaller(batch->count - first, GP_LANES);
    const uint64_t *keys = batch->keys + first * words;
    gp_lanes_load(work->lanes, keys, count);
    move_in_lanes(work, batch->masks + first, batch->delta);
    const size_t lanes = redo_moves(work, batch, first);
    if (words == 1) {
      gather(work, batch, first, lanes, 1);
    } else {
      gather(work, batch, first, lanes, words);
    }
  }
}

/* Keeps the arrivals that may still win and that raise the f-value as wanted. */
static GP_INLINE void sieve(const gp_piece_space *pieces, gp_batch *batch, size_t words) {
  const gp_arrivals next = batch->next;
  const int delta = batch->delta;
  const uint32_t first_id = batch->first;
  int16_t bounds[SIEVE];
  int16_t *before = (int16_t *)next.ids; /* free until the arrivals are stored */
  gp_bounds_of(&pieces->bounds, batch->keys, batch->count, before);
  size_t kept = 0;
  for (size_t first = 0; first < next.count; first += SIEVE) {
    size_t count = gp_smaller(next.count - first, SIEVE);
    gp_bounds_of(&pieces->bounds, next.keys + first * words, count, bounds);
    for (size_t i = 0; i < count; i++) {
      const uint32_t parent = next.parents[first + i];
      for (size_t word = 0; word < words; word++) {
        next.keys[kept * words + word] = next.keys[(first + i) * words + word];
      }
      next.parents[kept] = parent;
      kept += (bounds[i] != GP_HOPELESS) & (1 + bounds[i] - before[parent - first_id] == delta);
    }
  }
  batch->next.count = kept;
}

void gp_expand(const gp_space *space, void *expander, gp_batch *batch) {
  const gp_piece_space *pieces = (const gp_piece_space *)space;
  assert(batch->delta == 1 || batch->delta == GP_ANY_DELTA || space->has_unit_bound);
  batch->next.count = 0;
  batch->done = batch->count;
  choose_moves(expander, batch->delta);
  (pieces->uses_lanes ? expand_in_lanes : expand_in_order)(expander, batch);
  if (!space->uses_masks) memset(batch->next.masks, 0, batch->next.count);
  /* Whoever wants every move takes the bounds of the new positions alone. */
  if (!pieces->bounds.slot_count || pieces->sieves_in_lanes || batch->delta == GP_ANY_DELTA) return;
  if (space->words == 1) {
    sieve(pieces, batch, 1);
  } else {
    sieve(pieces, batch, space->words);
  }
}

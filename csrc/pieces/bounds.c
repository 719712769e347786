#include "pieces/bounds.h"

#include <string.h>

#include "base/clock.h"
#include "pieces/goal.h"
#include "pieces/position.h"
#include "pieces/reach.h"

enum { MOST_WORK = 1 << 25, VECTOR = 16 };

typedef struct gp_deriver {
  gp_bounds *bounds;
  gp_reach reach;
  size_t nodes;
  uint8_t *measured;
  uint32_t anchors[GP_MAX_PLACINGS];
  size_t anchor_count;

  /* The next short step, which sets the one after it; NULL at the end. */
  void (*next)(struct gp_deriver *work);
  size_t kind, placing;
  uint8_t *table; /* the one being filled */
} deriver;

static size_t piece_count(const gp_board *board, size_t kind) {
  return (size_t)(board->kinds[kind].end - board->kinds[kind].first);
}

/* True if the shape needs every piece of the kind. */
static bool is_shaped(const gp_board *board, size_t kind) {
  size_t needed = 0;
  for (size_t i = 0; i < board->goal.shape_count; i++) needed += board->goal.shape[i].kind == kind;
  return needed && needed == piece_count(board, kind);
}

static bool shape_fits(const deriver *work, uint32_t anchor) {
  const gp_board *board = work->bounds->board;
  for (size_t i = 0; i < board->goal.shape_count; i++) {
    uint32_t cell = gp_shape_cell(board, anchor, &board->goal.shape[i]);
    if (cell == GP_NO_CELL || !work->reach.habitable[cell]) return false;
  }
  return true;
}

/* Finds none if they are too many to be of use. */
static void find_placings(deriver *work) {
  const gp_board *board = work->bounds->board;
  for (uint32_t anchor = 0; board->goal.shape_count && anchor < board->cells; anchor++) {
    if (!shape_fits(work, anchor)) continue;
    if (work->anchor_count == GP_MAX_PLACINGS) {
      work->anchor_count = 0;
      return;
    }
    work->anchors[work->anchor_count++] = anchor;
  }
}

static void mark_allowed(const deriver *work, size_t kind, uint8_t *distances) {
  const uint8_t *allowed = work->bounds->board->goal.allowed[kind];
  for (size_t cell = 0; cell < work->nodes; cell++) distances[cell] = allowed[cell] ? 0 : UINT8_MAX;
}

static void mark_placing(const deriver *work, size_t kind, size_t placing) {
  const gp_board *board = work->bounds->board;
  memset(work->measured, UINT8_MAX, work->nodes);
  for (size_t i = 0; i < board->goal.shape_count; i++) {
    if (board->goal.shape[i].kind != kind) continue;
    uint32_t anchor = work->anchors[placing % work->anchor_count];
    work->measured[gp_shape_cell(board, anchor, &board->goal.shape[i])] = 0;
  }
}

static bool is_confined(const deriver *work) {
  const gp_board *board = work->bounds->board;
  return board->goal.allowed[work->kind] && piece_count(board, work->kind);
}

static bool aims_at_shape(const deriver *work) {
  return work->anchor_count && is_shaped(work->bounds->board, work->kind);
}

static void begin_kind(deriver *work), begin_placing(deriver *work);

static void end_kind(deriver *work) {
  work->kind++;
  work->next = work->kind < work->bounds->board->book->kinds ? begin_kind : NULL;
}

static void measure_placing(deriver *work) {
  if (gp_reach_measure(&work->reach, work->measured, true) == GP_REACH_BUSY) return;
  const size_t placings = work->bounds->placings, nodes = work->nodes;
  const uint8_t *measured = work->measured;
  uint8_t *column = work->table + work->placing;
  for (size_t cell = 0; cell < nodes; cell++) {
    column[cell * placings] = measured[cell] < GP_FAR ? measured[cell] : GP_FAR;
  }
  work->next = begin_placing;
  if (++work->placing < placings) return;
  work->bounds->distances[work->kind] = work->table;
  work->bounds->measures = true;
  work->next = end_kind;
}

static void begin_placing(deriver *work) {
  if (aims_at_shape(work)) {
    mark_placing(work, work->kind, work->placing);
  } else {
    mark_allowed(work, work->kind, work->measured);
  }
  gp_reach_begin_measure(&work->reach, work->measured);
  work->next = measure_placing;
}

static void begin_distances(deriver *work) {
  const gp_board *board = work->bounds->board;
  const size_t placings = work->bounds->placings;
  const bool is_worth_it = !board->book->push && (work->reach.hop_count + work->nodes) * placings <=
                                                     MOST_WORK / board->pieces;
  work->table = is_worth_it ? gp_alloc(work->reach.memory, work->nodes, placings) : NULL;
  work->placing = 0;
  work->next = work->table ? begin_placing : end_kind;
}

static void measure_dead_cells(deriver *work) {
  if (gp_reach_measure(&work->reach, work->table, false) == GP_REACH_BUSY) return;
  work->bounds->living[work->kind] = work->table;
  work->next = begin_distances;
}

static void begin_dead_cells(deriver *work) {
  work->table = is_confined(work) ? gp_alloc(work->reach.memory, work->nodes, 1) : NULL;
  work->next = work->table ? measure_dead_cells : begin_distances;
  if (!work->table) return;
  mark_allowed(work, work->kind, work->table);
  gp_reach_begin_measure(&work->reach, work->table);
}

static void survey(deriver *work) {
  const gp_reach_status status = gp_reach_survey(&work->reach);
  if (status != GP_REACH_BUSY) work->next = status == GP_REACH_DONE ? begin_dead_cells : end_kind;
}

static void begin_kind(deriver *work) {
  gp_reach_begin_survey(&work->reach, work->kind);
  work->next = is_confined(work) || aims_at_shape(work) ? survey : end_kind;
}

void gp_bounds_begin(gp_bounds *bounds, const gp_board *board, const gp_position *start,
                     gp_memory *memory) {
  const gp_rulebook *book = board->book;
  /* Where all pieces move freely at once, a lone piece's reach says next to nothing. */
  if (!(book->style & GP_CHOSEN || book->push) || !gp_reach_suits(board)) return;
  const size_t nodes = board->cells + (size_t)1;
  deriver *work = gp_alloc(memory, 1, sizeof *work + nodes);
  if (!work) return;
  *work = (deriver){
      .bounds = bounds, .nodes = nodes, .measured = (uint8_t *)(work + 1), .next = begin_kind};
  bounds->board = board;
  if (!gp_reach_init(&work->reach, board, start, memory)) return;
  /* The pieces' distances add up only if none is pushed. */
  if (!book->push) find_placings(work);
  /* Placings repeat up to a whole number of vectors. */
  bounds->placings = work->anchor_count ? (work->anchor_count + VECTOR - 1) / VECTOR * VECTOR : 1;
  bounds->deriver = work;
}

bool gp_bounds_derive(gp_bounds *bounds, double deadline) {
  deriver *work = bounds->deriver;
  if (!work) return true;
  do {
    work->next(work);
  } while (work->next && gp_now() < deadline);
  if (work->next) return false;
  for (size_t slot = 0; slot < bounds->board->pieces; slot++) {
    size_t kind = bounds->board->kind_of[slot];
    if (bounds->living[kind] || bounds->distances[kind]) {
      bounds->slots[bounds->slot_count++] = (uint8_t)slot;
    }
  }
  gp_memory *memory = work->reach.memory;
  gp_free(memory, work->reach.hops);
  gp_free(memory, work->reach.leaving);
  gp_free(memory, work);
  bounds->deriver = NULL;
  return true;
}

static int16_t best_placing(const gp_bounds *bounds, const uint64_t *key) {
  const gp_board *board = bounds->board;
  const size_t placings = bounds->placings & ~(size_t)(VECTOR - 1);
  int16_t sums[GP_MAX_PLACINGS], best = INT16_MAX;
  memset(sums, 0, placings * sizeof *sums);
  for (size_t i = 0; i < bounds->slot_count; i++) {
    const uint8_t *table = bounds->distances[board->kind_of[bounds->slots[i]]];
    if (!table) continue;
    const uint8_t *row = table + gp_cell_in_key(board, key, bounds->slots[i]) * placings;
    for (size_t at = 0; at < placings; at++) sums[at] = (int16_t)(sums[at] + row[at]);
  }
  for (size_t at = 0; at < placings; at++) best = (int16_t)(sums[at] < best ? sums[at] : best);
  return best;
}

void gp_bounds_of(const gp_bounds *bounds, const uint64_t *keys, size_t count, int16_t *values) {
  const gp_board *board = bounds->board;
  const size_t words = board->words, mask = (1U << board->cell_bits) - 1;
  memset(values, 0, count * sizeof *values);
  for (size_t i = 0; bounds->placings > 1 && i < count; i++) {
    values[i] = best_placing(bounds, keys + i * words);
  }
  for (size_t at = 0; at < bounds->slot_count; at++) {
    const size_t slot = bounds->slots[at], shift = slot % board->cells_a_word * board->cell_bits;
    const uint8_t *living = bounds->living[board->kind_of[slot]];
    const uint8_t *distances =
        bounds->placings > 1 ? NULL : bounds->distances[board->kind_of[slot]];
    const uint64_t *word = keys + slot / board->cells_a_word;
    for (size_t i = 0; living && i < count; i++) {
      const size_t cell = word[i * words] >> shift & mask;
      const int sum = values[i] + (distances ? distances[cell] : 0);
      values[i] = (int16_t)(values[i] < 0 || living[cell] == UINT8_MAX ? GP_HOPELESS : sum);
    }
  }
}

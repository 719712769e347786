#include "pieces/lanes.h"

#include <string.h>

#include "base/hints.h"
#include "pieces/ordered.h"

bool gp_lanes_suit(const gp_board *board) {
  const gp_rulebook *book = board->book;
  const unsigned needed = book->style & GP_CHOSEN ? GP_SLIDES : GP_SLIDES | GP_MOVES;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    if ((book->traits[board->kind_of[slot]] & needed) != needed) return false;
  }
  return !book->push && board->pieces <= GP_MAX_LANE_PIECES && board->flag_words <= 1;
}

gp_lanes *gp_lanes_new(const gp_runs *runs, gp_memory *memory) {
  const gp_board *board = runs->board;
  const size_t moves = gp_move_count(board), words = board->words * GP_LANES;
  const size_t columns = board->pieces * sizeof(gp_lane[GP_LANES]);
  const size_t keys = (moves + 1) * words * sizeof(uint64_t);
  gp_lanes *lanes =
      gp_alloc(memory, 1, sizeof *lanes + keys + moves * sizeof(gp_outcomes) + 3 * columns);
  if (!lanes) return NULL;
  lanes->runs = runs;
  lanes->packed = (uint64_t *)(lanes + 1);
  lanes->outcomes = (gp_outcomes *)(lanes->packed + (moves + 1) * words);
  for (size_t move = 0; move < moves; move++) {
    lanes->outcomes[move].keys = lanes->packed + (move + 1) * words;
  }
  lanes->cells = memset(lanes->outcomes + moves, 0, 3 * columns);
  lanes->work = lanes->cells + board->pieces;
  lanes->spots = lanes->work + board->pieces;
  memset(lanes->new_flags, 0, sizeof lanes->new_flags);
  return lanes;
}

/* Loops run over whole vectors, so that they need no tail; spare lanes hold harmless leftovers. */
static size_t rounded(size_t count) {
  return (count + 7) & ~(size_t)7;
}

void gp_lanes_load(gp_lanes *lanes, const uint64_t *keys, size_t count) {
  const gp_board *board = lanes->runs->board;
  const size_t words = board->words;
  const uint64_t mask = (1U << board->cell_bits) - 1;
  lanes->count = count;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    const uint64_t *word = keys + slot / board->cells_a_word;
    const size_t shift = slot % board->cells_a_word * board->cell_bits;
    gp_lane *cells = lanes->cells[slot];
    for (size_t i = 0; i < count; i++) cells[i] = (gp_lane)(word[i * words] >> shift & mask);
  }
  for (size_t i = 0; board->flag_words && i < count; i++) {
    lanes->flags[i] = keys[i * words + board->flag_word] >> board->flag_shift;
  }
}

static void order_pair(gp_lane *restrict low, gp_lane *restrict high, size_t count) {
  for (size_t i = 0; i < rounded(count); i++) {
    gp_lane a = low[i], b = high[i];
    low[i] = gp_lower(a, b);
    high[i] = (gp_lane)(a < b ? b : a);
  }
}

/* Batcher's merge exchange: a sorting network, so every lane takes the same steps. */
static void sort_slots(gp_lane (*slots)[GP_LANES], size_t slot_count, size_t count) {
  size_t top = 1;
  while (2 * top < slot_count) top *= 2;
  for (size_t bit = top; bit; bit /= 2) {
    for (size_t span = top, gap = bit, match = 0;; gap = span - bit, span /= 2, match = bit) {
      for (size_t i = 0; i + gap < slot_count; i++) {
        if ((i & bit) == match) order_pair(slots[i], slots[i + gap], count);
      }
      if (span == bit) break;
    }
  }
}

static void shift_in(uint64_t *restrict words, const gp_lane *restrict cells, size_t count,
                     size_t shift, uint16_t mask) {
  for (size_t i = 0; i < rounded(count); i++) words[i] |= (uint64_t)(cells[i] & mask) << shift;
}

/* Packs slots from `moved` within `group`, and from `cells` outside it. */
static void pack(const gp_lanes *lanes, gp_group group, size_t count, uint64_t *keys) {
  const gp_board *board = lanes->runs->board;
  const uint16_t mask = (uint16_t)((1U << board->cell_bits) - 1);
  for (size_t word = 0, slot = 0; word < board->words; word++) {
    uint64_t *words = memset(keys + word * GP_LANES, 0, rounded(count) * sizeof *keys);
    for (size_t i = 0; i < board->cells_a_word && slot < board->pieces; i++, slot++) {
      bool moved = slot >= group.first && slot < group.end;
      shift_in(words, (moved ? lanes->work : lanes->cells)[slot], count, i * board->cell_bits,
               mask);
    }
  }
  for (size_t i = 0; board->flag_words && i < count; i++) {
    keys[board->flag_word * GP_LANES + i] |= lanes->new_flags[i] << board->flag_shift;
  }
}

/* Slides the next piece of every lane, and leaves its group and cell in place of its code. */
static void slide_in_turn(gp_lanes *lanes, unsigned heading, gp_lane *restrict codes,
                          size_t count) {
  const gp_runs *runs = lanes->runs;
  const gp_run *table = runs->runs[heading];
  const gp_lane *cells = runs->cells[heading];
  const unsigned group_mask = (1U << runs->group_bits) - 1, cell_bits = runs->board->cell_bits;
  for (size_t i = 0; i < count; i++) {
    const unsigned code = (unsigned)codes[i], group = code & group_mask;
    const gp_run run = table[code];
    const int limit = lanes->limits[i];
    int spot = run.end < limit ? run.end : limit, next_limit = spot - 1;
    lanes->events[i] |= run.events;
    if (GP_RARELY(run.events & (spot == run.end))) {
      gp_slide slide =
          gp_slide_on(runs, heading, group, run.end, (gp_lane)limit, &lanes->new_flags[i]);
      lanes->events[i] |= (uint16_t)slide.events;
      spot = slide.spot;
      next_limit = spot < runs->first_spot ? limit : spot - 1;
    }
    lanes->limits[i] = (gp_lane)next_limit;
    codes[i] = (gp_lane)(group << cell_bits | (unsigned)cells[spot]);
  }
}

static size_t pick_lanes(gp_lanes *lanes, unsigned heading, const uint8_t *notes) {
  const size_t all = lanes->count;
  size_t count = 0;
  for (size_t i = 0; i < all; i++) {
    lanes->picked[count] = (uint8_t)i;
    count += !(notes[i] >> heading & 1);
  }
  for (size_t i = 0; i < rounded(count); i++) {
    lanes->limits[i] = GP_LANE_MAX;
    lanes->events[i] = 0;
  }
  for (size_t i = 0; lanes->runs->board->flag_words && i < count; i++) {
    lanes->new_flags[i] = lanes->flags[lanes->picked[i]];
  }
  return count;
}

void gp_lanes_tilt(gp_lanes *lanes, unsigned heading, const uint8_t *notes) {
  const gp_runs *runs = lanes->runs;
  const gp_lane *spots = runs->spots[heading];
  const size_t pieces = runs->board->pieces, count = pick_lanes(lanes, heading, notes);
  const unsigned group_bits = runs->group_bits;
  const uint8_t *picked = lanes->picked;
  for (size_t slot = 0; slot < pieces; slot++) {
    const gp_lane *cells = lanes->cells[slot], group = runs->group_of[slot];
    gp_lane *restrict codes = lanes->work[slot];
    for (size_t i = 0; i < count; i++) {
      codes[i] = (gp_lane)(spots[cells[picked[i]]] << group_bits | group);
    }
  }
  sort_slots(lanes->work, pieces, count);
  for (size_t slot = pieces; slot--;) slide_in_turn(lanes, heading, lanes->work[slot], count);
  sort_slots(lanes->work, pieces, count);
  pack(lanes, (gp_group){0, (uint8_t)pieces}, count, lanes->packed);

  gp_outcomes *out = &lanes->outcomes[heading];
  for (size_t i = 0; i < rounded(lanes->count); i++) out->events[i] = GP_RUN_ILLEGAL;
  for (size_t i = 0; i < count; i++) out->events[picked[i]] = lanes->events[i];
  for (size_t at = 0, end = runs->board->words * GP_LANES; at < end; at += GP_LANES) {
    for (size_t i = 0; i < count; i++) out->keys[at + picked[i]] = lanes->packed[at + i];
  }
}

static void stop_behind(gp_lane *restrict limits, const gp_lane *mine, const gp_lane *other,
                        size_t count) {
  for (size_t i = 0; i < rounded(count); i++) {
    gp_lane behind = (gp_lane)(other[i] > mine[i] ? other[i] - 1 : GP_LANE_MAX);
    limits[i] = gp_lower(behind, limits[i]);
  }
}

static void slide_one(gp_lanes *lanes, unsigned heading, size_t slot, gp_outcomes *out) {
  const gp_runs *runs = lanes->runs;
  const gp_board *board = runs->board;
  const size_t count = lanes->count, group = runs->group_of[slot];
  const gp_lane *cells = runs->cells[heading], *mine = lanes->spots[slot];
  const gp_run *table = runs->runs[heading] + group;
  const unsigned group_bits = runs->group_bits;
  for (size_t i = 0; i < rounded(count); i++) lanes->limits[i] = GP_LANE_MAX;
  for (size_t other = 0; other < board->pieces; other++) {
    if (other != slot) stop_behind(lanes->limits, mine, lanes->spots[other], count);
  }
  if (board->flag_words) memcpy(lanes->new_flags, lanes->flags, count * sizeof *lanes->flags);
  gp_lane *restrict moved = lanes->work[slot];
  for (size_t i = 0; i < count; i++) {
    const gp_run run = table[mine[i] << group_bits];
    gp_slide slide = {gp_lower(run.end, lanes->limits[i]), 0};
    if (GP_RARELY(run.events & (slide.spot == run.end))) {
      slide = gp_slide_on(runs, heading, group, run.end, lanes->limits[i], &lanes->new_flags[i]);
    }
    out->events[i] = (uint16_t)slide.events;
    moved[i] = cells[slide.spot];
  }
}

/* The rest of the group is in order already, so one pass each way settles the moved piece. */
static gp_group sort_into_group(gp_lanes *lanes, size_t slot) {
  const gp_runs *runs = lanes->runs;
  size_t first = slot, last = slot;
  for (; last + 1 < runs->board->pieces && runs->group_of[last + 1] == runs->group_of[slot];
       last++) {
    memcpy(lanes->work[last + 1], lanes->cells[last + 1], sizeof *lanes->work);
    order_pair(lanes->work[last], lanes->work[last + 1], lanes->count);
  }
  for (; first && runs->group_of[first - 1] == runs->group_of[slot]; first--) {
    memcpy(lanes->work[first - 1], lanes->cells[first - 1], sizeof *lanes->work);
    order_pair(lanes->work[first - 1], lanes->work[first], lanes->count);
  }
  return (gp_group){(uint8_t)first, (uint8_t)(last + 1)};
}

void gp_lanes_slide_each(gp_lanes *lanes, unsigned heading, const bool *wanted) {
  const gp_lane *spots = lanes->runs->spots[heading];
  const size_t pieces = lanes->runs->board->pieces, count = lanes->count;
  for (size_t slot = 0; slot < pieces; slot++) {
    for (size_t i = 0; i < count; i++) lanes->spots[slot][i] = spots[lanes->cells[slot][i]];
  }
  for (size_t slot = 0; slot < pieces; slot++) {
    if (!wanted[slot]) continue;
    gp_outcomes *out = &lanes->outcomes[slot * GP_HEADINGS + heading];
    slide_one(lanes, heading, slot, out);
    pack(lanes, sort_into_group(lanes, slot), count, out->keys);
  }
}

#include "pieces/lanes.h"

#include <string.h>

#include "base/hints.h"
#include "pieces/slide.h"

enum { COLUMNS_A_SLOT = 6 };

bool gp_lanes_suit(const gp_board *board) {
  const gp_rulebook *book = board->book;
  const unsigned needed = book->style & GP_CHOSEN ? GP_SLIDES : GP_SLIDES | GP_MOVES;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    if ((book->traits[board->kind_of[slot]] & needed) != needed) return false;
  }
  return !book->push && board->pieces <= GP_MAX_LANE_PIECES && board->flag_words <= 1;
}

gp_lanes *gp_lanes_new(const gp_runs *runs, gp_memory *memory) {
  const size_t pieces = runs->board->pieces, columns = COLUMNS_A_SLOT * pieces * sizeof(gp_column);
  const size_t keys = runs->board->words * sizeof(gp_word_column);
  gp_lanes *lanes = gp_alloc_zeroed(memory, 1, sizeof *lanes + columns + keys);
  if (!lanes) return NULL;
  lanes->runs = runs;
  lanes->cells = (gp_column *)(lanes + 1);
  lanes->groups = lanes->cells + pieces;
  lanes->ordered = lanes->groups + pieces;
  lanes->offsets = lanes->ordered + pieces;
  lanes->lengths = lanes->offsets + pieces;
  lanes->endings = lanes->lengths + pieces;
  lanes->picked_keys = (gp_word_column *)(lanes->endings + pieces);
  return lanes;
}

void gp_lanes_load(gp_lanes *lanes, const uint64_t *keys, size_t count) {
  lanes->count = count;
  gp_unpack_columns(lanes->runs->board, keys, count, lanes->cells, lanes->flags);
}

/* Gaps have no sign. Moved down by half their range, they compare as signed lanes do, for which
 * every vector unit has a minimum. */
static void keep_least_gap(gp_lane *restrict least, const gp_lane *mine, const gp_lane *other,
                           size_t count) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    gp_lane gap = (gp_lane)(other[i] - mine[i] + GP_LANE_MAX);
    least[i] = (gp_lane)(gap < least[i] ? gap : least[i]);
  }
}

static void find_room(gp_lanes *lanes, size_t column, size_t count) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) lanes->room[i] = -1;
  for (size_t other = 0; other < lanes->runs->board->pieces; other++) {
    if (other != column)
      keep_least_gap(lanes->room, lanes->offsets[column], lanes->offsets[other], count);
  }
}

/* Leaves the new cells in `moved`, and what is left of `room`. Says whether any run ended open. */
static bool make_runs(gp_lanes *restrict lanes, unsigned heading, const gp_lane *restrict cells,
                      size_t column, size_t count, uint16_t *restrict events) {
  const gp_lane *restrict lengths = lanes->lengths[column];
  const gp_lane *restrict endings = lanes->endings[column], *restrict offsets =
                                                                lanes->offsets[column];
  const gp_lane stride = (gp_lane)lanes->runs->board->strides[heading];
  const gp_lane gone = (gp_lane)lanes->runs->board->cells;
  uint16_t any = 0;
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    const gp_lane room = (gp_lane)(lanes->room[i] & GP_LANE_MAX), length = lengths[i];
    const gp_lane steps = (gp_lane)(room < length ? room : length);
    const uint16_t happens = (uint16_t)(endings[i] & (room < length ? GP_RUN_ROUGH : -1));
    const gp_lane cell = (gp_lane)(cells[i] + steps * stride),
                  offset = (gp_lane)(offsets[i] + steps);
    lanes->moved[i] = (gp_lane)(happens & GP_RUN_REMOVES ? gone : cell);
    lanes->moved_offsets[i] = (gp_lane)(happens & GP_RUN_REMOVES ? 0 : offset);
    lanes->room[i] = (gp_lane)(room - steps);
    events[i] = (uint16_t)((events[i] & ~GP_RUN_OPEN) | happens);
    any |= happens;
  }
  return any & GP_RUN_OPEN;
}

static void finish_open_runs(gp_lanes *lanes, unsigned heading, gp_column *cells, size_t column,
                             size_t count, uint16_t *events) {
  uint8_t is_open[GP_LANES] = {0}, open[GP_LANES];
  size_t open_count = 0;
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    is_open[i] = (events[i] & (GP_RUN_OPEN | GP_RUN_REDO)) == GP_RUN_OPEN;
  }
  GP_UNROLL
  for (size_t i = 0; i < count; i++) {
    open[open_count] = (uint8_t)i;
    open_count += is_open[i];
  }
  for (size_t at = 0; at < open_count; at++) {
    const size_t i = open[at];
    const gp_lane own = cells[column][i];
    gp_slide slide = {.group = (size_t)lanes->groups[column][i],
                      .heading = heading,
                      .cell = (uint32_t)lanes->moved[i],
                      .room = (unsigned)lanes->room[i],
                      .flags = lanes->new_flags[i],
                      .others = &cells[0][i],
                      .pitch = GP_LANES};
    cells[column][i] = (gp_lane)lanes->runs->board->cells;
    gp_slide_on(lanes->runs, &slide);
    cells[column][i] = own;
    lanes->moved[i] = (gp_lane)slide.cell;
    lanes->moved_offsets[i] = lanes->runs->offsets[heading][slide.cell];
    lanes->new_flags[i] = slide.flags;
    events[i] |= (uint16_t)slide.events;
  }
}

static void slide_column(gp_lanes *lanes, unsigned heading, gp_column *cells, size_t column,
                         size_t count, uint16_t *events) {
  find_room(lanes, column, count);
  if (make_runs(lanes, heading, cells[column], column, count, events)) {
    finish_open_runs(lanes, heading, cells, column, count, events);
  }
}

static size_t pick_lanes(gp_lanes *lanes, unsigned heading, const uint8_t *masks, uint8_t *picked) {
  const size_t all = lanes->count;
  size_t count = 0;
  for (size_t i = 0; i < all; i++) {
    picked[count] = (uint8_t)i;
    count += !(masks[i] >> heading & 1);
  }
  for (size_t i = 0; lanes->runs->board->flag_words && i < count; i++) {
    lanes->new_flags[i] = lanes->flags[picked[i]];
  }
  return count;
}

static void spread(const gp_run *restrict runs, size_t count, gp_lane *restrict cells,
                   gp_lane *restrict offsets, gp_lane *restrict lengths,
                   gp_lane *restrict endings) {
  for (size_t i = 0; i < gp_whole_vectors(count); i++) {
    cells[i] = runs[i].cell;
    offsets[i] = runs[i].offset;
    lengths[i] = runs[i].length;
    endings[i] = runs[i].events;
  }
}

/* Copies whole runs first: stores that go to one column at a time are several times faster. */
static void look_up_runs(gp_lanes *lanes, const gp_run *table, const gp_lane *codes, size_t pitch,
                         size_t column, size_t count) {
  gp_run *restrict runs = lanes->looked_up;
  for (size_t i = 0; i < count; i++) runs[i] = table[(size_t)codes[i] * pitch];
  spread(runs, count, lanes->ordered[column], lanes->offsets[column], lanes->lengths[column],
         lanes->endings[column]);
}

/* Fills the move's columns with the picked lanes' pieces, in the order in which they slide. */
static void line_up(gp_lanes *lanes, unsigned heading, const uint8_t *picked, size_t count) {
  const gp_runs *runs = lanes->runs;
  const gp_lane *turns = runs->turns[heading];
  const size_t pieces = runs->board->pieces;
  const gp_lane factor = (gp_lane)(1 << runs->group_bits), mask = (gp_lane)(factor - 1);
  for (size_t slot = 0; slot < pieces; slot++) {
    const gp_lane *cells = lanes->cells[slot], group = runs->group_of[slot];
    gp_lane *restrict codes = lanes->groups[slot];
    for (size_t i = 0; i < count; i++) codes[i] = turns[cells[picked[i]]];
    for (size_t i = 0; i < gp_whole_vectors(count); i++)
      codes[i] = (gp_lane)(codes[i] * factor | group);
  }
  gp_sort_columns(lanes->groups, pieces, count);
  for (size_t turn = 0; turn < pieces; turn++) {
    gp_lane *codes = lanes->groups[turn];
    look_up_runs(lanes, runs->runs[heading], codes, 1, turn, count);
    for (size_t i = 0; i < gp_whole_vectors(count); i++) codes[i] = (gp_lane)(codes[i] & mask);
  }
}

/* Sorts the pieces back into their slots: by group, and then by cell. */
static void pack_tilted(gp_lanes *lanes, size_t count, gp_word_column *keys) {
  const gp_board *board = lanes->runs->board;
  const gp_lane factor = (gp_lane)(1 << board->cell_bits), mask = (gp_lane)(factor - 1);
  const gp_lane *cells[GP_MAX_LANE_PIECES];
  for (size_t turn = 0; turn < board->pieces; turn++) {
    gp_lane *restrict ordered = lanes->ordered[turn];
    const gp_lane *restrict groups = lanes->groups[turn];
    for (size_t i = 0; i < gp_whole_vectors(count); i++) {
      ordered[i] = (gp_lane)(ordered[i] | groups[i] * factor);
    }
  }
  gp_sort_columns(lanes->ordered, board->pieces, count);
  for (size_t slot = 0; slot < board->pieces; slot++) {
    gp_lane *ordered = lanes->ordered[slot];
    for (size_t i = 0; i < gp_whole_vectors(count); i++) ordered[i] = (gp_lane)(ordered[i] & mask);
    cells[slot] = ordered;
  }
  gp_pack_columns(board, cells, lanes->new_flags, count, keys);
}

void gp_lanes_tilt(gp_lanes *lanes, unsigned heading, const uint8_t *masks, gp_outcomes out) {
  const gp_board *board = lanes->runs->board;
  uint8_t picked[GP_LANES];
  uint16_t events[GP_LANES] = {0};
  const size_t count = pick_lanes(lanes, heading, masks, picked);
  line_up(lanes, heading, picked, count);
  for (size_t turn = 0; turn < board->pieces; turn++) {
    slide_column(lanes, heading, lanes->ordered, turn, count, events);
    memcpy(lanes->ordered[turn], lanes->moved, count * sizeof(gp_lane));
    memcpy(lanes->offsets[turn], lanes->moved_offsets, count * sizeof(gp_lane));
  }
  pack_tilted(lanes, count, lanes->picked_keys);

  for (size_t i = 0; i < gp_whole_vectors(lanes->count); i++) out.events[i] = GP_RUN_ILLEGAL;
  for (size_t i = 0; i < count; i++) out.events[picked[i]] = events[i];
  for (size_t word = 0; word < board->words; word++) {
    const uint64_t *from = lanes->picked_keys[word].words;
    uint64_t *to = out.keys[word].words;
    for (size_t i = 0; i < count; i++) to[picked[i]] = from[i];
  }
}

void gp_lanes_face(gp_lanes *lanes, unsigned heading, const bool *wanted) {
  const gp_runs *runs = lanes->runs;
  const size_t count = lanes->count, pitch = (size_t)1 << runs->group_bits;
  const gp_lane *offset_of = runs->offsets[heading];
  for (size_t slot = 0; slot < runs->board->pieces; slot++) {
    const gp_lane group = runs->group_of[slot], *cells = lanes->cells[slot];
    if (wanted[slot]) {
      look_up_runs(lanes, runs->runs[heading] + group, cells, pitch, slot, count);
      for (size_t i = 0; i < gp_whole_vectors(count); i++) lanes->groups[slot][i] = group;
    } else {
      gp_lane *restrict offsets = lanes->offsets[slot];
      for (size_t i = 0; i < count; i++) offsets[i] = offset_of[cells[i]];
    }
  }
}

/* The rest of the group is in order already, so one pass each way settles the moved piece. */
static void pack_slid(gp_lanes *lanes, size_t slot, gp_word_column *keys) {
  const gp_runs *runs = lanes->runs;
  const size_t count = lanes->count, bytes = gp_whole_vectors(count) * sizeof(gp_lane);
  const uint8_t group = runs->group_of[slot];
  const gp_lane *cells[GP_MAX_LANE_PIECES];
  for (size_t i = 0; i < runs->board->pieces; i++) {
    const gp_lane *source = i == slot ? lanes->moved : lanes->cells[i];
    cells[i] = runs->group_of[i] == group ? memcpy(lanes->ordered[i], source, bytes) : source;
  }
  for (size_t i = slot + 1; i < runs->board->pieces && runs->group_of[i] == group; i++) {
    gp_order_columns(lanes->ordered[i - 1], lanes->ordered[i], count);
  }
  for (size_t i = slot; i && runs->group_of[i - 1] == group; i--) {
    gp_order_columns(lanes->ordered[i - 1], lanes->ordered[i], count);
  }
  gp_pack_columns(runs->board, cells, lanes->new_flags, count, keys);
}

void gp_lanes_slide(gp_lanes *lanes, unsigned heading, size_t slot, gp_outcomes out) {
  const size_t count = lanes->count;
  if (lanes->runs->board->flag_words) {
    memcpy(lanes->new_flags, lanes->flags, count * sizeof *lanes->flags);
  }
  memset(out.events, 0, gp_whole_vectors(count) * sizeof *out.events);
  slide_column(lanes, heading, lanes->cells, slot, count, out.events);
  pack_slid(lanes, slot, out.keys);
}

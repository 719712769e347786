#include "pieces/runs.h"

static size_t spot_count(const gp_runs *runs) {
  const gp_board *board = runs->board;
  size_t gaps = board->rows > board->cols ? board->rows : board->cols;
  return (size_t)runs->first_spot + board->cells + gaps;
}

bool gp_runs_plan(gp_runs *runs, const gp_board *board, const gp_group *groups) {
  runs->board = board;
  runs->group_count = runs->group_bits = 0;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    uint8_t kind = board->kind_of[slot];
    if (slot == groups[kind].first) runs->kind_of[runs->group_count++] = kind;
    runs->group_of[slot] = (uint8_t)(runs->group_count - 1);
  }
  while (runs->group_count > (size_t)1 << runs->group_bits) runs->group_bits++;
  runs->first_spot = (gp_lane)(board->pieces + 1);
  return spot_count(runs) << runs->group_bits < GP_LANE_MAX &&
         runs->group_count << board->cell_bits <= GP_LANE_MAX;
}

/* One row or column: its cells from `cell` on by `stride`, and its spots from `spot` on. */
typedef struct line {
  unsigned heading;
  int cell, stride, spot, length;
} line;

static void number_line(const gp_runs *runs, line along) {
  gp_lane *spots = runs->spots[along.heading], *cells = runs->cells[along.heading];
  gp_lane *back_spots = runs->spots[along.heading ^ 1],
          *back_cells = runs->cells[along.heading ^ 1];
  for (int i = 0, cell = along.cell; i < along.length; i++, cell += along.stride) {
    int spot = along.spot + i, back = along.spot + along.length - 1 - i;
    spots[cell] = (gp_lane)spot;
    back_spots[cell] = (gp_lane)back;
    cells[spot] = back_cells[back] = (gp_lane)cell;
  }
}

static void find_runs(const gp_runs *runs, line along, unsigned heading, size_t group) {
  const uint8_t *passages = runs->board->passages[runs->kind_of[group]];
  const gp_lane *cells = runs->cells[heading];
  const unsigned bits = runs->group_bits;
  gp_run *table = runs->runs[heading] + group, run = {0};
  for (int spot = along.spot + along.length - 1; spot >= along.spot; spot--) {
    unsigned passage = (unsigned)passages[cells[spot]] >> heading;
    gp_run ends_here = {(gp_lane)spot, passage & 0x10 ? 0 : GP_RUN_OPEN | GP_RUN_ROUGH};
    run = passage & 1 ? run : ends_here;
    table[spot << bits] = run;
  }
}

/* A slide and then its reverse equal the reverse alone if, from both ends of the slide, the
 * reverse is one and the same closed run. */
static void mark_rough_runs(const gp_runs *runs, line along, unsigned heading, size_t group) {
  gp_run *forth = runs->runs[heading] + group;
  const gp_run *back = runs->runs[heading ^ 1] + group;
  const unsigned bits = runs->group_bits;
  const int mirror = 2 * along.spot + along.length - 1;
  for (int spot = along.spot; spot < along.spot + along.length; spot++) {
    gp_run *run = &forth[spot << bits];
    gp_run now = back[(mirror - spot) << bits], later = back[(mirror - run->end) << bits];
    bool is_rough = (now.end != later.end) | (now.events & GP_RUN_OPEN);
    run->events |= is_rough ? GP_RUN_ROUGH : 0;
  }
}

static void build_line(const gp_runs *runs, line along) {
  number_line(runs, along);
  for (size_t group = 0; group < runs->group_count; group++) {
    find_runs(runs, along, along.heading, group);
    find_runs(runs, along, along.heading ^ 1, group);
    mark_rough_runs(runs, along, along.heading, group);
    mark_rough_runs(runs, along, along.heading ^ 1, group);
  }
}

bool gp_runs_build(gp_runs *runs, gp_memory *memory) {
  const gp_board *board = runs->board;
  const size_t spots = spot_count(runs), codes = spots << runs->group_bits;
  gp_run *table =
      gp_alloc(memory, GP_HEADINGS, codes * sizeof *table + 2 * spots * sizeof(gp_lane));
  if (!table) return false;
  gp_lane *numbers = (gp_lane *)(table + GP_HEADINGS * codes);
  for (size_t heading = 0; heading < GP_HEADINGS; heading++) {
    runs->runs[heading] = table + heading * codes;
    runs->spots[heading] = numbers + 2 * heading * spots;
    runs->cells[heading] = runs->spots[heading] + spots;
    runs->spots[heading][board->cells] = (gp_lane)(runs->first_spot - 1);
    for (int spot = 0; spot < runs->first_spot; spot++) {
      runs->cells[heading][spot] = (gp_lane)board->cells;
    }
    for (int code = 0; code < runs->first_spot << runs->group_bits; code++) {
      runs->runs[heading][code] = (gp_run){(gp_lane)(code >> runs->group_bits), 0};
    }
  }
  const int rows = (int)board->rows, cols = (int)board->cols;
  for (int row = 0; row < rows; row++) {
    build_line(runs, (line){GP_RIGHT, row * cols, 1, runs->first_spot + row * (cols + 1), cols});
  }
  for (int col = 0; col < cols; col++) {
    build_line(runs, (line){GP_DOWN, col, cols, runs->first_spot + col * (rows + 1), rows});
  }
  return true;
}

/* One ruled step. It comes back open if the slide goes on from the next spot. */
static gp_slide step_on(const gp_runs *runs, unsigned heading, size_t kind, gp_lane spot,
                        gp_lane limit, uint64_t *flags) {
  const gp_board *board = runs->board;
  const gp_rulebook *book = board->book;
  const gp_slide redo = {spot, GP_RUN_REDO};
  const uint32_t cell = (uint32_t)runs->cells[heading][spot];
  const gp_answer *leave = gp_ask(board, kind, cell, GP_LEAVE, heading, flags), *enter = NULL;
  if (leave->effect != GP_PASS) return redo;
  if (spot == limit || board->marks[cell] >> heading & 1) return (gp_slide){spot, 0};
  uint32_t next = cell;
  if (board->borders[cell] >> heading & 1) {
    enter = gp_decide(book, gp_tree(book, kind, GP_EDGE, GP_ENTER, heading), flags, 0);
    if (book->style & GP_WRAPS || enter->effect < GP_BLOCK || enter->effect == GP_STOP) return redo;
  } else {
    next += (uint32_t)board->strides[heading];
    enter = gp_ask(board, kind, next, GP_ENTER, heading, flags);
    if (board->marks[next] & GP_FORBIDDEN) return redo;
  }
  const uint64_t before = *flags;
  if (enter->effect != GP_BLOCK) gp_apply_writes(book, leave, flags, board->own_flags[cell]);
  gp_apply_writes(book, enter, flags, board->own_flags[next]);
  /* The level's flags are seen from other lines too, so then the order of pieces matters. */
  if (book->level_bits && (*flags ^ before) << (64 - book->level_bits)) return redo;
  unsigned events = *flags != before ? GP_RUN_UNSETTLED : 0;
  switch (enter->effect) {
  case GP_PASS: return (gp_slide){(gp_lane)(spot + 1), events | GP_RUN_OPEN};
  case GP_BLOCK: return (gp_slide){spot, events};
  case GP_STOP: return (gp_slide){(gp_lane)(spot + 1), GP_RUN_UNSETTLED};
  case GP_REMOVE: return (gp_slide){0, events};
  case GP_LOSE:
  case GP_REFUSE: return (gp_slide){0, GP_RUN_ILLEGAL};
  default: return redo;
  }
}

gp_slide gp_slide_on(const gp_runs *runs, unsigned heading, size_t group, gp_lane spot,
                     gp_lane limit, uint64_t *flags) {
  unsigned events = 0;
  for (;;) {
    gp_slide step = step_on(runs, heading, runs->kind_of[group], spot, limit, flags);
    events |= step.events;
    if (!(step.events & GP_RUN_OPEN)) return (gp_slide){step.spot, events};
    gp_run run = runs->runs[heading][(size_t)step.spot << runs->group_bits | group];
    spot = gp_lower(run.end, limit);
    if (!(run.events & GP_RUN_OPEN) || spot < run.end) return (gp_slide){spot, events};
  }
}

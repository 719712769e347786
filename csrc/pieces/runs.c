#include "pieces/runs.h"

bool gp_runs_plan(gp_runs *runs, const gp_board *board, const gp_group *groups) {
  runs->board = board;
  runs->group_count = runs->group_bits = 0;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    uint8_t kind = board->kind_of[slot];
    if (slot == groups[kind].first) runs->kind_of[runs->group_count++] = kind;
    runs->group_of[slot] = (uint8_t)(runs->group_count - 1);
  }
  while (runs->group_count > (size_t)1 << runs->group_bits) runs->group_bits++;
  const size_t cells = board->cells + (size_t)1;
  return cells + board->rows + board->cols < GP_LANE_MAX &&
         cells << runs->group_bits <= GP_LANE_MAX &&
         runs->group_count << board->cell_bits <= GP_LANE_MAX;
}

static void number_cells(const gp_runs *runs) {
  const gp_board *board = runs->board;
  const int rows = (int)board->rows, cols = (int)board->cols;
  const bool is_chosen = board->book->style & GP_CHOSEN;
  for (int row = 0, cell = 0; row < rows; row++) {
    for (int col = 0; col < cols; col++, cell++) {
      const int back_row = rows - 1 - row, back_col = cols - 1 - col;
      const int across = row * (cols + 1) + 1, down = col * (rows + 1) + 1;
      const int offsets[] = {across + back_col, across + col, down + back_row, down + row};
      const int turns[] = {col * rows + row, back_col * rows + row, cell, back_row * cols + col};
      for (size_t heading = 0; heading < GP_HEADINGS; heading++) {
        runs->offsets[heading][cell] = (gp_lane)offsets[heading];
        runs->turns[heading][cell] = (gp_lane)(is_chosen ? cell : turns[heading]);
      }
    }
  }
}

gp_run gp_last_step(const gp_board *board, size_t kind, uint32_t cell, unsigned heading) {
  const gp_rulebook *book = board->book;
  const gp_run open = {.events = GP_RUN_OPEN};
  const bool leaves =
      book->simple[kind * book->terrains + board->terrain[cell]].leaves >> heading & 1;
  if (!leaves || board->borders[cell] >> heading & 1) return open;
  const uint32_t next = cell + (uint32_t)board->strides[heading];
  const gp_answer *enter = gp_tree(book, kind, board->terrain[next], GP_ENTER, heading);
  if (enter->count || board->marks[next] & GP_FORBIDDEN) return open;
  switch (enter->effect) {
  case GP_STOP: return (gp_run){.length = 1, .events = GP_RUN_UNSETTLED};
  case GP_REMOVE: return (gp_run){.length = 1, .events = GP_RUN_REMOVES};
  case GP_LOSE:
  case GP_REFUSE: return (gp_run){.length = 1, .events = GP_RUN_ILLEGAL};
  default: return open;
  }
}

/* Goes against the heading, so that the next cell's run is known. */
static void find_runs(const gp_runs *runs, unsigned heading, size_t group) {
  const gp_board *board = runs->board;
  const size_t kind = runs->kind_of[group];
  for (uint32_t i = 0; i < board->cells; i++) {
    const uint32_t cell = heading & 1 ? board->cells - 1 - i : i;
    const unsigned passage = (unsigned)board->passages[kind][cell] >> heading;
    gp_run run = {0};
    if (passage & 1) {
      run = *gp_run_from(runs, heading, group, cell + (uint32_t)board->strides[heading]);
      run.length++;
    } else if (!(passage & 0x10)) {
      run = gp_last_step(board, kind, cell, heading);
    }
    run.cell = (gp_lane)cell;
    run.offset = runs->offsets[heading][cell];
    *gp_run_from(runs, heading, group, cell) = run;
  }
  *gp_run_from(runs, heading, group, board->cells) = (gp_run){.cell = (gp_lane)board->cells};
}

/* A slide and then its reverse equal the reverse alone if, from both ends of the slide, the
 * reverse is one and the same closed run. */
static void mark_rough_runs(const gp_runs *runs, unsigned heading, size_t group) {
  const int stride = runs->board->strides[heading];
  for (uint32_t cell = 0; cell < runs->board->cells; cell++) {
    gp_run *run = gp_run_from(runs, heading, group, cell);
    const gp_run *now = gp_run_from(runs, heading ^ 1, group, cell);
    const gp_run *later =
        gp_run_from(runs, heading ^ 1, group, cell + (uint32_t)(run->length * stride));
    const bool is_rough = (later->length != now->length + run->length) |
                          ((now->events ^ later->events) > GP_RUN_ROUGH) |
                          (now->events >= GP_RUN_OPEN);
    run->events |= is_rough ? GP_RUN_ROUGH : 0;
  }
}

bool gp_runs_build(gp_runs *runs, gp_memory *memory) {
  const size_t gone = runs->board->cells, cells = gone + 1, codes = cells << runs->group_bits;
  gp_run *table =
      gp_alloc(memory, GP_HEADINGS, codes * sizeof *table + 2 * cells * sizeof(gp_lane));
  if (!table) return false;
  gp_lane *numbers = (gp_lane *)(table + GP_HEADINGS * codes);
  for (size_t heading = 0; heading < GP_HEADINGS; heading++) {
    runs->runs[heading] = table + heading * codes;
    runs->offsets[heading] = numbers + 2 * heading * cells;
    runs->turns[heading] = runs->offsets[heading] + cells;
    runs->offsets[heading][gone] = 0;
    runs->turns[heading][gone] = (gp_lane)gone;
  }
  number_cells(runs);
  const bool tilts = !(runs->board->book->style & GP_CHOSEN);
  for (size_t group = 0; group < runs->group_count; group++) {
    for (unsigned heading = 0; heading < GP_HEADINGS; heading++) find_runs(runs, heading, group);
    for (unsigned heading = 0; tilts && heading < GP_HEADINGS; heading++) {
      mark_rough_runs(runs, heading, group);
    }
  }
  return true;
}

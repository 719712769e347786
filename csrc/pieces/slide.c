#include "pieces/slide.h"

/* A longer slide may be endless, which the ordered loop finds out. */
enum { MOST_RULED_STEPS = 64 };

static bool is_taken(const gp_runs *runs, const gp_slide *slide, uint32_t cell) {
  bool taken = false;
  for (size_t i = 0; i < runs->board->pieces; i++) {
    taken |= slide->others[i * slide->pitch] == (gp_lane)cell;
  }
  return taken;
}

static void look_ahead(const gp_runs *runs, gp_slide *slide) {
  const gp_lane *offsets = runs->offsets[slide->heading];
  const int ahead = offsets[slide->cell] + 1;
  unsigned room = GP_LANE_MAX;
  for (size_t i = 0; i < runs->board->pieces; i++) {
    unsigned gap = (unsigned)(offsets[slide->others[i * slide->pitch]] - ahead);
    room = gap < room ? gap : room;
  }
  slide->room = room;
}

static bool end_with(gp_slide *slide, unsigned events) {
  slide->events |= events;
  return false;
}

static void write_flags(const gp_board *board, gp_slide *slide, const gp_answer *leaf,
                        uint32_t cell) {
  if (!leaf->count) return;
  const uint64_t before = slide->flags;
  gp_apply_writes(board->book, leaf, &slide->flags, board->own_flags[cell]);
  slide->events |= slide->flags != before ? GP_RUN_UNSETTLED : 0;
}

/* The answer for the next cell, or for the edge; NULL where that needs the ordered loop. */
static const gp_answer *ask_ahead(const gp_board *board, const gp_slide *slide, size_t kind,
                                  uint32_t *next) {
  const gp_rulebook *book = board->book;
  if (!(board->borders[slide->cell] >> slide->heading & 1)) {
    *next = slide->cell + (uint32_t)board->strides[slide->heading];
    if (board->marks[*next] & GP_FORBIDDEN) return NULL;
    return gp_ask(board, kind, *next, GP_ENTER, slide->heading, &slide->flags);
  }
  const gp_answer *tree = gp_tree(book, kind, GP_EDGE, GP_ENTER, slide->heading);
  const gp_answer *edge = gp_decide(book, tree, &slide->flags, 0);
  const bool ends_slide = edge->effect == GP_BLOCK || edge->effect >= GP_REMOVE;
  return ends_slide && !(book->style & GP_WRAPS) ? edge : NULL;
}

/* Says whether the slide goes on. */
static bool ruled_step(const gp_runs *runs, gp_slide *slide) {
  const gp_board *board = runs->board;
  const size_t kind = runs->kind_of[slide->group];
  const uint32_t cell = slide->cell;
  const gp_answer *leave = gp_ask(board, kind, cell, GP_LEAVE, slide->heading, &slide->flags);
  if (leave->effect != GP_PASS) return end_with(slide, GP_RUN_REDO);
  if (!slide->room || board->marks[cell] >> slide->heading & 1) return false;
  uint32_t next = cell;
  const gp_answer *enter = ask_ahead(board, slide, kind, &next);
  if (!enter) return end_with(slide, GP_RUN_REDO);
  if (enter->effect == GP_BLOCK) {
    write_flags(board, slide, enter, next);
    return false;
  }
  uint32_t landing = next;
  if (enter->effect == GP_TELEPORT) {
    landing = gp_twin(board, next, enter->argument);
    if (landing == GP_NO_CELL || board->marks[landing] & GP_FORBIDDEN) {
      return end_with(slide, GP_RUN_REDO);
    }
    if (is_taken(runs, slide, landing)) return end_with(slide, GP_RUN_UNSETTLED);
  }
  write_flags(board, slide, leave, cell);
  write_flags(board, slide, enter, next);
  slide->cell = landing;
  slide->room--;
  slide->events |= GP_RUN_ROUGH;
  switch (enter->effect) {
  case GP_PASS: return true;
  case GP_TURN: slide->heading = enter->argument; /* fall through */
  case GP_TELEPORT:
    slide->events |= GP_RUN_UNSETTLED;
    look_ahead(runs, slide);
    return true;
  case GP_STOP: return end_with(slide, GP_RUN_UNSETTLED);
  case GP_REMOVE: return end_with(slide, GP_RUN_REMOVES);
  default: return end_with(slide, enter->effect == GP_FAIL ? GP_RUN_REDO : GP_RUN_ILLEGAL);
  }
}

/* Says whether it ends open. */
static bool plain_run(const gp_runs *runs, gp_slide *slide) {
  const gp_run run = *gp_run_from(runs, slide->heading, slide->group, slide->cell);
  const unsigned length = (unsigned)run.length, steps = slide->room < length ? slide->room : length;
  const unsigned events = steps == length ? (unsigned)run.events : 0;
  slide->cell += steps * (uint32_t)runs->board->strides[slide->heading];
  slide->room -= steps;
  slide->events |= events;
  return events & GP_RUN_OPEN;
}

void gp_slide_on(const gp_runs *runs, gp_slide *restrict slide) {
  for (int steps = 1; ruled_step(runs, slide) && plain_run(runs, slide); steps++) {
    if (steps < MOST_RULED_STEPS) continue;
    slide->events |= GP_RUN_REDO;
    break;
  }
  if (slide->events & GP_RUN_REMOVES) slide->cell = runs->board->cells;
}

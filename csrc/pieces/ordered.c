#include "pieces/ordered.h"

#include <assert.h>

#include "pieces/position.h"

typedef enum { ONWARD, RESTING, OBSTRUCTED } progress;

enum { FIRST_LANDMARK = 16 };

typedef struct traveller {
  size_t slot, kind;
  unsigned heading, unturned;  /* the latter as it was before the step's rule for leaving */
  uint32_t obstacle;           /* the occupied cell that it could otherwise enter */
  size_t steps, next_landmark; /* Brent's search for a cycle */
  unsigned landmark_heading;
} traveller;

bool gp_mover_init(gp_mover *mover, const gp_board *board, gp_memory *memory) {
  mover->board = board;
  mover->trail = NULL;
  mover->steps = 0;
  mover->occupant = gp_alloc_zeroed(memory, board->cells + (size_t)1, 1);
  return mover->occupant != NULL;
}

static void leave_waypoint(gp_mover *mover, size_t slot, bool jumped) {
  gp_trail *trail = mover->trail;
  if (!trail || trail->count == GP_MAX_WAYPOINTS) return;
  trail->points[trail->count].slot = (uint32_t)slot;
  trail->points[trail->count].cell = mover->position.cells[slot];
  trail->points[trail->count++].jumped = jumped;
}

static void put(gp_mover *mover, size_t slot, uint32_t cell) {
  assert(cell <= mover->board->cells);
  mover->occupant[mover->position.cells[slot]] = 0;
  mover->occupant[cell] = (uint8_t)(slot + 1);
  mover->position.cells[slot] = cell;
}

static void jump(gp_mover *mover, size_t slot, uint32_t cell) {
  leave_waypoint(mover, slot, false);
  put(mover, slot, cell);
  leave_waypoint(mover, slot, true);
}

static bool is_taken(const gp_mover *mover, uint32_t cell, size_t slot) {
  return mover->occupant[cell] && mover->occupant[cell] != slot + 1;
}

static void write_flags(gp_mover *mover, const gp_answer *answer, uint32_t cell) {
  gp_apply_writes(mover->board->book, answer, mover->position.flags, mover->board->own_flags[cell]);
}

static progress end_move(gp_mover *mover, gp_verdict verdict) {
  mover->verdict = verdict;
  return RESTING;
}

static bool overrules(gp_mover *mover, const gp_answer *answer, size_t slot) {
  if (answer->effect < GP_LOSE) return false;
  mover->culprit = answer;
  mover->culprit_slot = slot;
  end_move(mover, answer->effect == GP_FAIL ? GP_FAILED : GP_OVERRULED);
  return true;
}

static bool is_forbidden(const gp_mover *mover, size_t slot, uint32_t cell) {
  const gp_board *board = mover->board;
  if (!(board->marks[cell] & GP_FORBIDDEN)) return false;
  return !board->exempt || !(board->exempt[cell] >> board->kind_of[slot] & 1);
}

/* The twin that a piece may teleport to from `cell`, or GP_NO_CELL. */
static uint32_t free_twin(const gp_mover *mover, const gp_answer *answer, uint32_t cell,
                          size_t slot) {
  uint32_t twin = gp_twin(mover->board, cell, answer->argument);
  return twin == GP_NO_CELL || is_taken(mover, twin, slot) ? GP_NO_CELL : twin;
}

static progress land(gp_mover *mover, size_t slot, uint32_t twin) {
  if (is_forbidden(mover, slot, twin)) return end_move(mover, GP_TRESPASSED);
  jump(mover, slot, twin);
  return ONWARD;
}

/* Once the way is known to be open: says whether the piece survives leaving its cell. */
static bool departs(gp_mover *mover, size_t slot, const gp_answer *leave) {
  if (overrules(mover, leave, slot)) return false;
  write_flags(mover, leave, mover->position.cells[slot]);
  if (leave->effect == GP_REMOVE) jump(mover, slot, mover->board->cells);
  return leave->effect != GP_REMOVE;
}

static progress fall_off(gp_mover *mover, const traveller *piece, const gp_answer *leave) {
  const gp_rulebook *book = mover->board->book;
  const gp_answer *tree = gp_tree(book, piece->kind, GP_EDGE, GP_ENTER, piece->heading);
  const gp_answer *edge = gp_decide(book, tree, mover->position.flags, 0);
  uint32_t cell = mover->position.cells[piece->slot];
  if (edge->effect >= GP_REMOVE) {
    if (!departs(mover, piece->slot, leave) || overrules(mover, edge, piece->slot)) return RESTING;
    jump(mover, piece->slot, mover->board->cells);
  }
  write_flags(mover, edge, cell);
  return RESTING;
}

static progress enter(gp_mover *mover, traveller *piece, const gp_answer *leave, uint32_t next) {
  const gp_board *board = mover->board;
  const size_t slot = piece->slot;
  const uint32_t cell = mover->position.cells[slot];
  const gp_answer *answer =
      gp_ask(board, piece->kind, next, GP_ENTER, piece->heading, mover->position.flags);
  if (is_taken(mover, next, slot)) {
    piece->obstacle = next;
    return answer->effect == GP_BLOCK ? RESTING : OBSTRUCTED;
  }
  if (answer->effect == GP_BLOCK) {
    write_flags(mover, answer, next);
    return RESTING;
  }
  uint32_t twin = answer->effect == GP_TELEPORT ? free_twin(mover, answer, next, slot) : next;
  if (twin == GP_NO_CELL || !departs(mover, slot, leave) || overrules(mover, answer, slot)) {
    return RESTING;
  }
  if (is_forbidden(mover, slot, next)) return end_move(mover, GP_TRESPASSED);
  write_flags(mover, answer, next);
  (board->borders[cell] >> piece->heading & 1 ? jump : put)(mover, slot, next);
  switch (answer->effect) {
  case GP_STOP: return RESTING;
  case GP_REMOVE: jump(mover, slot, board->cells); return RESTING;
  case GP_TELEPORT: return land(mover, slot, twin);
  case GP_TURN:
    leave_waypoint(mover, slot, false);
    piece->heading = answer->argument;
    return ONWARD;
  default: return ONWARD;
  }
}

/* The cell's rule for leaving, then the next cell's for entering; both see the same flags. */
static progress ruled_step(gp_mover *mover, traveller *piece) {
  const gp_board *board = mover->board;
  const size_t slot = piece->slot;
  const uint32_t cell = mover->position.cells[slot];
  const gp_answer *leave =
      gp_ask(board, piece->kind, cell, GP_LEAVE, piece->heading, mover->position.flags);
  if (leave->effect == GP_FAIL && overrules(mover, leave, slot)) return RESTING;
  if (leave->effect == GP_BLOCK) {
    write_flags(mover, leave, cell);
    return RESTING;
  }
  if (leave->effect == GP_TELEPORT) {
    uint32_t twin = free_twin(mover, leave, cell, slot);
    if (twin == GP_NO_CELL) return RESTING;
    write_flags(mover, leave, cell);
    return land(mover, slot, twin);
  }
  if (leave->effect == GP_TURN) {
    leave_waypoint(mover, slot, false);
    piece->heading = leave->argument;
  }
  if (board->marks[cell] >> piece->heading & 1) return RESTING;
  uint32_t next = gp_beside(board, cell, piece->heading);
  if (next == GP_NO_CELL) return fall_off(mover, piece, leave);
  progress result = enter(mover, piece, leave, next);
  return result == ONWARD && leave->effect == GP_STOP ? RESTING : result;
}

/* Notices when a slide repeats itself. */
static bool goes_on(gp_mover *mover, traveller *piece, gp_position *landmark) {
  const gp_board *board = mover->board;
  if (++piece->steps < FIRST_LANDMARK) return true;
  if (piece->steps > FIRST_LANDMARK && piece->heading == piece->landmark_heading &&
      gp_same_position(board, &mover->position, landmark)) {
    end_move(mover, GP_ENDLESS);
  } else if (piece->steps > 16 * (size_t)board->cells + (1 << 20)) {
    end_move(mover, GP_RUNAWAY);
  } else if (piece->steps >= piece->next_landmark) {
    gp_copy_position(board, landmark, &mover->position);
    piece->landmark_heading = piece->heading;
    piece->next_landmark = 2 * piece->steps;
  }
  return mover->verdict == GP_MOVED;
}

/* Moves a piece until it rests or meets another. */
static progress travel(gp_mover *mover, traveller *piece, gp_position *landmark) {
  const gp_board *board = mover->board;
  const uint8_t *passages = board->passages[piece->kind], *occupant = mover->occupant;
  const bool slides = board->book->traits[piece->kind] & GP_SLIDES;
  for (;;) {
    mover->steps++;
    piece->unturned = piece->heading;
    const unsigned onward = 1U << piece->heading;
    const uint32_t stride = (uint32_t)board->strides[piece->heading];
    uint32_t cell = mover->position.cells[piece->slot];
    while (passages[cell] & onward && !occupant[cell + stride]) {
      cell += stride;
      if (slides) continue;
      put(mover, piece->slot, cell);
      return RESTING;
    }
    put(mover, piece->slot, cell);
    if (passages[cell] >> 4 & onward) return RESTING;
    if (passages[cell] & onward) {
      piece->obstacle = cell + stride;
      return OBSTRUCTED;
    }
    progress result = ruled_step(mover, piece);
    if (result != ONWARD) return result;
    if (!slides || !goes_on(mover, piece, landmark)) return RESTING;
  }
}

static traveller set_off(const gp_mover *mover, size_t slot, unsigned heading) {
  return (traveller){.slot = slot, .kind = mover->board->kind_of[slot], .heading = heading};
}

/* Pushes the row of pieces in the way, front first, and says whether that made room. */
static bool push(gp_mover *mover, const traveller *pusher) {
  const gp_board *board = mover->board;
  uint8_t row[GP_MAX_PIECES];
  size_t length = 0;
  for (uint32_t cell = pusher->obstacle; cell != GP_NO_CELL && is_taken(mover, cell, pusher->slot);
       cell = gp_beside(board, cell, pusher->heading)) {
    size_t slot = mover->occupant[cell] - 1U;
    if (length == board->book->push || !(board->book->traits[board->kind_of[slot]] & GP_PUSHABLE)) {
      break;
    }
    row[length++] = (uint8_t)slot;
    if (board->marks[cell] >> pusher->heading & 1) break;
  }
  while (length-- && mover->verdict == GP_MOVED) {
    gp_position landmark;
    traveller pushed = set_off(mover, row[length], pusher->heading);
    travel(mover, &pushed, &landmark);
    leave_waypoint(mover, pushed.slot, false);
  }
  return mover->verdict == GP_MOVED && !mover->occupant[pusher->obstacle];
}

static void move_piece(gp_mover *mover, size_t slot, unsigned heading) {
  const gp_board *board = mover->board;
  if (mover->position.cells[slot] == board->cells) return;
  traveller piece = set_off(mover, slot, heading);
  while (travel(mover, &piece, &mover->landmark) == OBSTRUCTED && board->book->push) {
    if (!push(mover, &piece)) break;
    piece.heading = piece.unturned;
    if (!goes_on(mover, &piece, &mover->landmark)) break;
  }
  leave_waypoint(mover, slot, false);
}

static bool is_mover(const gp_board *board, size_t slot) {
  return board->book->traits[board->kind_of[slot]] & GP_MOVES;
}

/* Front first, and ties in reading order. */
static void move_together(gp_mover *mover, unsigned heading) {
  const gp_board *board = mover->board;
  uint64_t turns[GP_MAX_PIECES];
  size_t count = 0;
  for (size_t slot = 0; slot < board->pieces; slot++) {
    if (!is_mover(board, slot)) continue;
    uint32_t cell = mover->position.cells[slot];
    uint32_t line = heading < GP_UP ? cell % board->cols : cell / board->cols;
    uint64_t turn = (uint64_t)(heading & 1 ? GP_MAX_SIDE - line : line) << 40 | cell << 8 | slot;
    size_t at = count++;
    for (; at && turns[at - 1] > turn; at--) turns[at] = turns[at - 1];
    turns[at] = turn;
  }
  for (size_t i = 0; i < count && mover->verdict == GP_MOVED; i++) {
    move_piece(mover, turns[i] & 0xFF, heading);
  }
}

gp_verdict gp_make_move(gp_mover *mover, const gp_position *from, size_t move,
                        const gp_group *groups, uint64_t *key) {
  const gp_board *board = mover->board;
  const size_t pieces = board->pieces;
  uint8_t *occupant = mover->occupant;
  assert(move < gp_move_count(board));
  gp_copy_position(board, &mover->position, from);
  for (size_t slot = 0; slot < pieces; slot++) occupant[from->cells[slot]] = (uint8_t)(slot + 1);
  mover->verdict = GP_MOVED;
  if (!(board->book->style & GP_CHOSEN)) {
    move_together(mover, (unsigned)move);
  } else if (is_mover(board, move / GP_HEADINGS)) {
    move_piece(mover, move / GP_HEADINGS, move % GP_HEADINGS);
  }
  for (size_t slot = 0; slot < pieces; slot++) occupant[mover->position.cells[slot]] = 0;
  if (mover->verdict != GP_MOVED) return mover->verdict;
  gp_pack(board, groups, &mover->position, key);
  return gp_same_position(board, &mover->position, from) ? GP_STILL : GP_MOVED;
}

#include "grid/walk.h"

#include <assert.h>

bool gp_walker_fit(gp_walker *walker, const gp_alphabet *alphabet, size_t room, gp_memory *memory) {
  if (!gp_grid_fit(&walker->grid, alphabet, memory)) return false;
  if (room <= walker->room) return true;
  gp_change *log = gp_resize(memory, walker->grid.log, room, sizeof *log);
  if (log) walker->grid.log = log;
  gp_frame *frames = gp_resize(memory, walker->frames, room, sizeof *frames);
  if (frames) walker->frames = frames;
  uint32_t *lists = gp_resize(memory, walker->lists, room, sizeof *lists);
  if (lists) walker->lists = lists;
  uint32_t *names = gp_resize(memory, walker->names, room, sizeof *names);
  if (names) walker->names = names;
  if (!log || !frames || !lists || !names) return false;
  walker->room = walker->grid.log_capacity = room;
  return true;
}

/* Where a walk stands. Frames up to `floor` belong to choices that have branches left. */
typedef struct cursor {
  uint32_t reference, frame, floor;
} cursor;

/* A step of the walk says this to go on from its cursor, and else how the branch has ended. */
#define GO_ON ((gp_walk_status)(GP_WALK_KEY_FULL + 1))

static gp_walk_status walk(gp_walker *walker, cursor at);

static gp_walk_status stop_in(gp_walker *walker, uint32_t frame, gp_walk_status status) {
  walker->frame = walker->frames[frame];
  return status;
}

/* False if there is no room for it. */
static GP_INLINE bool add_name(gp_walker *walker, uint32_t name) {
  if (!walker->on_refusal || !name) return true;
  if (walker->named == walker->room) return false;
  walker->names[walker->named++] = name;
  return true;
}

/* Follows a run of tests, which most of a walk is, and marks the slots that they read. */
static GP_INLINE uint32_t pass_marking(const gp_walker *walker, uint32_t reference,
                                       uint64_t *reads) {
  const uint32_t *code = walker->trees->code, *values = walker->grid.values;
  const gp_set *sets = walker->grid.alphabet->sets;
  for (;;) {
    const uint32_t *node = code + (reference >> 4);
    if (gp_type_of(reference) == GP_NODE_IS) {
      reference = node[2 + gp_set_has(&sets[node[1]], values[node[0]])];
    } else if (gp_type_of(reference) == GP_NODE_GET) {
      reference = gp_branch(code, node, values[node[0]]);
    } else {
      return reference;
    }
    *reads |= gp_slot_bit(node[0]);
  }
}

static GP_INLINE uint32_t pass_tests(const gp_walker *walker, uint32_t reference) {
  uint64_t reads = 0;
  return pass_marking(walker, reference, &reads);
}

/* Whether a step that has come to this node returns nothing true, and changes nothing. */
static GP_INLINE bool is_idle(const uint32_t *code, uint32_t reference) {
  const uint32_t *leaf = code + (reference >> 4);
  return gp_type_of(reference) == GP_NODE_RETURN && !((leaf[0] & 1) | leaf[1] | leaf[2]);
}

static GP_INLINE gp_idle_cells *idle_cells(gp_walker *walker, uint32_t call, uint32_t word) {
  gp_idle_cells *idle = &walker->idle[(call + 5 * word) % GP_IDLE_PLACES];
  const bool is_current = (idle->walk == walker->walks) & (idle->call == call) & (idle->word == word);
  idle->cells = is_current ? idle->cells : 0;
  idle->walk = walker->walks;
  idle->call = call;
  idle->word = word;
  return idle;
}

/* Where a call for each cell first has something to do. */
typedef struct first_work {
  uint32_t cell; /* GP_NO_SLOT if nowhere */
  uint32_t reference;
} first_work;

static GP_INLINE first_work pass_idle_in_word(gp_walker *walker, const uint32_t *site,
                                              uint32_t word, uint64_t cells,
                                              const bool is_reversed) {
  const uint32_t *code = walker->trees->code;
  const uint32_t root = gp_branch(code, code, site[GP_SUBJECT]);
  const uint64_t written = walker->grid.written;
  gp_idle_cells *idle = idle_cells(walker, site[GP_SUBJECT], word);
  for (uint64_t known = cells & idle->cells; known; known &= known - 1) {
    const uint32_t bit = gp_lowest_bit(known);
    cells ^= (uint64_t)!(idle->reads[bit] & written) << bit;
  }
  while (cells) {
    const uint32_t bit = is_reversed ? gp_highest_bit(cells) : gp_lowest_bit(cells);
    const uint32_t cell = 64 * word + bit;
    uint64_t reads = 0;
    const uint32_t reference = pass_marking(walker, gp_tree_for_cell(code, root, cell), &reads);
    if (!is_idle(code, reference)) return (first_work){cell, reference};
    if (!(reads & written)) {
      idle->cells |= 1ULL << bit;
      idle->reads[bit] = reads;
    }
    cells ^= 1ULL << bit;
  }
  return (first_work){GP_NO_SLOT, 0};
}

/* Most of a move is settling things that stay as they are, and that takes no frame and no list. */
static GP_INLINE first_work pass_idle(gp_walker *walker, const uint32_t *site,
                                      const bool is_reversed) {
  gp_grid *grid = &walker->grid;
  const gp_set *set = &grid->alphabet->sets[site[GP_CALL_SET]];
  for (uint32_t passed = 0; passed < grid->words; passed++) {
    const uint32_t word = is_reversed ? grid->words - 1 - passed : passed;
    const uint64_t cells = gp_grid_matches(grid, set, word);
    if (!cells) continue;
    walker->work += gp_bit_count(cells);
    const first_work work = pass_idle_in_word(walker, site, word, cells, is_reversed);
    if (work.cell != GP_NO_SLOT) return work;
  }
  return (first_work){GP_NO_SLOT, 0};
}

/* NOLINTBEGIN(misc-no-recursion): GP_MAX_CHOICES bounds it. */

static GP_INLINE gp_walk_status take_branch(gp_walker *walker, cursor at, uint32_t choice) {
  at.reference = pass_tests(walker, at.reference);
  if (gp_type_of(at.reference) == GP_NODE_REFUSE && !walker->on_refusal) return GP_WALK_DONE;
  if (++walker->work > GP_MAX_WORK) return stop_in(walker, at.frame, GP_WALK_RUNAWAY);
  const size_t logged = walker->grid.logged, named = walker->named;
  const double cost = walker->cost;
  const uint64_t written = walker->grid.written;
  const uint32_t chosen = walker->chosen++;
  walker->choices[chosen] = choice;
  const gp_walk_status status = walk(walker, at);
  if (status != GP_WALK_DONE || walker->follows) return status;
  gp_grid_undo(&walker->grid, logged);
  walker->grid.written = written;
  walker->chosen = chosen;
  walker->named = named;
  walker->cost = cost;
  return GP_WALK_DONE;
}

static GP_INLINE uint32_t first_choice(const gp_walker *walker) {
  return walker->chosen < walker->forced ? walker->choices[walker->chosen] : 0;
}

static GP_INLINE gp_walk_status choose(gp_walker *walker, cursor at, const uint32_t *node) {
  for (uint32_t choice = first_choice(walker); choice < node[0]; choice++) {
    at.reference = node[1 + choice];
    const gp_walk_status status = take_branch(walker, at, choice);
    if (status != GP_WALK_DONE || walker->follows) return status;
    walker->forced = 0;
  }
  return GP_WALK_DONE;
}

static GP_INLINE gp_walk_status choose_cell(gp_walker *walker, cursor at, const uint32_t *node) {
  gp_grid *grid = &walker->grid;
  const gp_set *set = &grid->alphabet->sets[node[GP_SUBJECT]];
  const uint32_t first = first_choice(walker);
  uint64_t wanted = UINT64_MAX << first % 64;
  for (uint32_t word = first / 64; word < grid->words; wanted = UINT64_MAX) {
    for (uint64_t cells = gp_grid_matches(grid, set, word) & wanted; cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      at.reference = gp_branch(walker->trees->code, node, cell);
      const gp_walk_status status = take_branch(walker, at, cell);
      if (status != GP_WALK_DONE || walker->follows) return status;
      walker->forced = 0;
    }
    word = gp_grid_next_word(grid, set, word + 1);
  }
  return GP_WALK_DONE;
}

/* Puts a set's cells in a new frame's list. False if there is no room for them. */
static GP_INLINE bool list_cells(gp_walker *walker, gp_frame *frame, const gp_set *set,
                                 bool is_reversed) {
  gp_grid *grid = &walker->grid;
  uint32_t *lists = walker->lists, end = frame->end;
  for (uint32_t word = 0; word < grid->words; word = gp_grid_next_word(grid, set, word + 1)) {
    for (uint64_t cells = gp_grid_matches(grid, set, word); cells; cells &= cells - 1) {
      if (end == walker->room) return false;
      lists[end++] = 64 * word + gp_lowest_bit(cells);
    }
  }
  frame->end = frame->lists_used = end;
  for (uint32_t low = frame->next; is_reversed && low + 1 < end; low++) {
    const uint32_t cell = lists[--end];
    lists[end] = lists[low];
    lists[low] = cell;
  }
  return true;
}

static GP_INLINE gp_walk_status enter(gp_walker *walker, cursor *at) {
  gp_frame *frame = &walker->frames[at->frame];
  frame->logged = (uint32_t)walker->grid.logged;
  frame->chosen = walker->chosen;
  at->reference = gp_branch(walker->trees->code, walker->trees->code, frame->call);
  return ++walker->work > GP_MAX_WORK ? stop_in(walker, at->frame, GP_WALK_RUNAWAY) : GO_ON;
}

/* Calls the frame's step for the next cell of its list that still holds a value of the set. */
static GP_INLINE gp_walk_status enter_next(gp_walker *walker, cursor *at) {
  const uint32_t *site = walker->trees->code + walker->frames[at->frame].site;
  const gp_set *set = &walker->grid.alphabet->sets[site[GP_CALL_SET]];
  if (at->frame <= at->floor) {
    if (at->floor + 1 == walker->room) return GP_WALK_CRAMPED;
    walker->frames[at->floor + 1] = walker->frames[at->frame];
    walker->frames[at->floor + 1].lists_used = walker->frames[at->floor].lists_used;
    at->frame = at->floor + 1;
  }
  gp_frame *frame = &walker->frames[at->frame];
  while (frame->next < frame->end) {
    frame->cell = walker->lists[frame->next++];
    if (gp_set_has(set, walker->grid.values[frame->cell])) return enter(walker, at);
  }
  at->reference = gp_branch(walker->trees->code, site, 0);
  at->frame = frame->parent;
  return GO_ON;
}

/* Gives the call at the cursor a frame. */
static GP_INLINE gp_walk_status push_frame(gp_walker *walker, cursor *at, const uint32_t *node) {
  const uint32_t below = at->frame > at->floor ? at->frame : at->floor;
  const uint32_t used = walker->frames[below].lists_used;
  if (below + 1 == walker->room) return GP_WALK_CRAMPED;
  gp_frame *frame = &walker->frames[below + 1];
  *frame = (gp_frame){.call = node[GP_SUBJECT],
                      .cell = GP_NO_SLOT,
                      .site = at->reference >> 4,
                      .parent = at->frame,
                      .next = used,
                      .end = used,
                      .lists_used = used,
                      .nesting = walker->frames[at->frame].nesting + 1};
  at->frame = below + 1;
  return frame->nesting > GP_MAX_NESTING ? stop_in(walker, at->frame, GP_WALK_RUNAWAY) : GO_ON;
}

/* Calls a step for each of a set's cells, from `first` on if that is one. */
static GP_INLINE gp_walk_status call_from(gp_walker *walker, cursor *at, const uint32_t *node,
                                          uint32_t first) {
  const gp_walk_status status = push_frame(walker, at, node);
  if (status != GO_ON) return status;
  gp_frame *frame = &walker->frames[at->frame];
  const gp_set *set = &walker->grid.alphabet->sets[node[GP_CALL_SET]];
  if (!list_cells(walker, frame, set, node[GP_CALL_REVERSED])) return GP_WALK_CRAMPED;
  while (first != GP_NO_SLOT && walker->lists[frame->next] != first) frame->next++;
  return enter_next(walker, at);
}

static GP_INLINE gp_walk_status call_for_each(gp_walker *walker, cursor *at, const uint32_t *node) {
  const uint32_t *code = walker->trees->code;
  if (walker->grid.words > GP_IDLE_PLACES) return call_from(walker, at, node, GP_NO_SLOT);
  const first_work work =
      node[GP_CALL_REVERSED] ? pass_idle(walker, node, true) : pass_idle(walker, node, false);
  if (work.cell == GP_NO_SLOT) {
    at->reference = gp_branch(code, node, 0);
    return GO_ON;
  }
  const uint32_t *leaf = code + (work.reference >> 4);
  const bool ends_call = gp_type_of(work.reference) == GP_NODE_RETURN && leaf[0] & 1;
  if (!ends_call) return call_from(walker, at, node, work.cell);
  at->reference = gp_branch(code, node, leaf[0]);
  const bool has_room = add_name(walker, leaf[1]) && gp_make_writes(&walker->grid, leaf + 2);
  return has_room ? GO_ON : GP_WALK_CRAMPED;
}

static GP_INLINE gp_walk_status call(gp_walker *walker, cursor *at, const uint32_t *node) {
  if (!add_name(walker, node[GP_CALL_NAME])) return GP_WALK_CRAMPED;
  if (node[GP_CALL_SET] != GP_NO_SET) return call_for_each(walker, at, node);
  const gp_walk_status status = push_frame(walker, at, node);
  return status == GO_ON ? enter(walker, at) : status;
}

/* Writes wait while the callers do nothing but return, since a visitor can often use them as they
 * are, and they then need no undoing. */
static GP_INLINE gp_walk_status leave(gp_walker *walker, cursor *at, const uint32_t *leaf) {
  const uint32_t *code = walker->trees->code, *writes = leaf + 2;
  for (;;) {
    if (!add_name(walker, leaf[1])) return GP_WALK_CRAMPED;
    if (!at->frame) return walker->on_return(walker, leaf[0], writes);
    const gp_frame *frame = &walker->frames[at->frame];
    if (frame->cell != GP_NO_SLOT && !(leaf[0] & 1)) {
      return gp_make_writes(&walker->grid, writes) ? enter_next(walker, at) : GP_WALK_CRAMPED;
    }
    at->reference = gp_branch(code, code + frame->site, leaf[0]);
    at->frame = frame->parent;
    leaf = code + (at->reference >> 4);
    if (gp_type_of(at->reference) != GP_NODE_RETURN || leaf[2]) {
      return gp_make_writes(&walker->grid, writes) ? GO_ON : GP_WALK_CRAMPED;
    }
  }
}

static GP_INLINE uint32_t answer(gp_walker *walker, const cursor *at, const uint32_t *node) {
  gp_grid *grid = &walker->grid;
  const gp_set *sets = grid->alphabet->sets;
  switch (gp_type_of(at->reference)) {
  case GP_NODE_FIND: return gp_grid_find(grid, &sets[node[GP_SUBJECT]], 0) + 1;
  case GP_NODE_COUNT: return gp_grid_count(grid, &sets[node[GP_SUBJECT]], UINT32_MAX);
  case GP_NODE_HAS: return gp_grid_find(grid, &sets[node[GP_SUBJECT]], 0) != GP_NO_SLOT;
  default: return walker->frames[at->frame].cell + 1;
  }
}

static GP_INLINE gp_walk_status advance(gp_walker *walker, cursor *at) {
  at->reference = pass_tests(walker, at->reference);
  const uint32_t *code = walker->trees->code, *node = code + (at->reference >> 4);
  double cost = 0;
  switch (gp_type_of(at->reference)) {
  case GP_NODE_MISSING: return stop_in(walker, at->frame, GP_WALK_MISSED);
  case GP_NODE_CALL: return call(walker, at, node);
  case GP_NODE_RETURN: return leave(walker, at, node);
  case GP_NODE_WRITE:
    at->reference = node[0];
    return gp_make_writes(&walker->grid, node + 1) ? GO_ON : GP_WALK_CRAMPED;
  case GP_NODE_COST:
    memcpy(&cost, node + 1, sizeof cost);
    walker->cost += cost;
    at->reference = node[0];
    return GO_ON;
  case GP_NODE_REFUSE:
    if (!walker->on_refusal) return GP_WALK_DONE;
    return add_name(walker, node[1]) ? walker->on_refusal(walker, node[0]) : GP_WALK_CRAMPED;
  case GP_NODE_CHOOSE:
  case GP_NODE_CHOOSE_CELL:
    if (walker->chosen == GP_MAX_CHOICES) return stop_in(walker, at->frame, GP_WALK_RUNAWAY);
    if (at->frame > at->floor) at->floor = at->frame;
    return gp_type_of(at->reference) == GP_NODE_CHOOSE ? choose(walker, *at, node)
                                                       : choose_cell(walker, *at, node);
  default: at->reference = gp_branch(code, node, answer(walker, at, node)); return GO_ON;
  }
}

static gp_walk_status walk(gp_walker *walker, cursor at) {
  gp_walk_status status = GO_ON;
  while (status == GO_ON) status = advance(walker, &at);
  return status;
}

/* NOLINTEND(misc-no-recursion) */

gp_walk_status gp_walk_call(gp_walker *walker, uint32_t call, uint32_t cell) {
  assert(gp_grid_fits(&walker->grid) && walker->room);
  cursor at = {0};
  walker->frames[0] = (gp_frame){.call = call, .cell = cell};
  walker->named = walker->work = 0;
  walker->grid.written = 0;
  walker->walks++;
  enter(walker, &at);
  return walk(walker, at);
}

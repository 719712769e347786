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

/* NOLINTBEGIN(misc-no-recursion): GP_MAX_CHOICES bounds it. */

static GP_INLINE gp_walk_status take_branch(gp_walker *walker, cursor at, uint32_t choice) {
  at.reference = gp_pass_tests(&walker->player, at.reference);
  if (gp_type_of(at.reference) == GP_NODE_REFUSE && !walker->on_refusal) return GP_WALK_DONE;
  if (++walker->player.work > GP_MAX_WORK) return stop_in(walker, at.frame, GP_WALK_RUNAWAY);
  const size_t logged = walker->grid.logged, named = walker->named;
  const double cost = walker->player.cost;
  const uint64_t written = walker->grid.written;
  const uint32_t chosen = walker->chosen++;
  walker->has_given_up = false;
  walker->choices[chosen] = choice;
  const gp_walk_status status = walk(walker, at);
  if (status != GP_WALK_DONE || walker->follows) return status;
  gp_grid_undo(&walker->grid, logged);
  walker->grid.written = written;
  walker->chosen = chosen;
  walker->named = named;
  walker->player.cost = cost;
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
  return ++walker->player.work > GP_MAX_WORK ? stop_in(walker, at->frame, GP_WALK_RUNAWAY) : GO_ON;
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

/* Whether to let the player try a step that has come to this node. A leaf is not worth it. */
static GP_INLINE bool suits_player(const gp_walker *walker, const cursor *at, uint32_t reference) {
  const gp_node_type type = gp_type_of(reference);
  if (type == GP_NODE_RETURN || type == GP_NODE_CHOOSE) return false;
  const bool has_room = walker->frames[at->frame].nesting + GP_PLAYED_DEPTH < GP_MAX_NESTING;
  return has_room && !walker->on_refusal && !walker->has_given_up;
}

/* Lets the player finish the call of the cursor's frame, which has written nothing yet. */
static GP_INLINE gp_walk_status play(gp_walker *walker, cursor *at, const uint32_t *site) {
  gp_player *player = &walker->player;
  const size_t logged = walker->grid.logged;
  const double cost = player->cost;
  const uint32_t result = site[GP_CALL_SET] == GP_NO_SET ? gp_play_tree(player, at->reference)
                                                         : gp_play_each(player, site);
  if (result == GP_PLAY_REFUSED) return GP_WALK_DONE;
  walker->has_given_up = result == GP_PLAY_GAVE_UP;
  if (walker->has_given_up) {
    gp_grid_undo(&walker->grid, logged);
    player->cost = cost;
    return GO_ON;
  }
  at->reference = gp_branch(player->code, site, result);
  at->frame = walker->frames[at->frame].parent;
  return GO_ON;
}

static GP_INLINE gp_walk_status call_once(gp_walker *walker, cursor *at, const uint32_t *site) {
  const gp_walk_status status = enter(walker, at);
  if (status != GO_ON) return status;
  at->reference = gp_pass_tests(&walker->player, at->reference);
  return suits_player(walker, at, at->reference) ? play(walker, at, site) : GO_ON;
}

static GP_INLINE gp_walk_status call_for_each(gp_walker *walker, cursor *at, const uint32_t *site) {
  if (suits_player(walker, at, at->reference)) {
    const gp_walk_status status = play(walker, at, site);
    if (!walker->has_given_up) return status;
  }
  const gp_set *set = &walker->grid.alphabet->sets[site[GP_CALL_SET]];
  if (!list_cells(walker, &walker->frames[at->frame], set, site[GP_CALL_REVERSED])) {
    return GP_WALK_CRAMPED;
  }
  return enter_next(walker, at);
}

static GP_INLINE gp_walk_status call(gp_walker *walker, cursor *at, const uint32_t *node) {
  const uint32_t below = at->frame > at->floor ? at->frame : at->floor;
  const uint32_t used = walker->frames[below].lists_used;
  if (below + 1 == walker->room || !add_name(walker, node[GP_CALL_NAME])) return GP_WALK_CRAMPED;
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
  if (frame->nesting > GP_MAX_NESTING) return stop_in(walker, at->frame, GP_WALK_RUNAWAY);
  if (node[GP_CALL_SET] == GP_NO_SET) return call_once(walker, at, node);
  return call_for_each(walker, at, node);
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
  const gp_node_type type = gp_type_of(at->reference);
  if (type == GP_NODE_CELL) return walker->frames[at->frame].cell + 1;
  return gp_survey(&walker->grid, type, &walker->player.sets[node[GP_SUBJECT]]);
}

static GP_INLINE gp_walk_status advance(gp_walker *walker, cursor *at) {
  at->reference = gp_pass_tests(&walker->player, at->reference);
  const uint32_t *code = walker->trees->code, *node = code + (at->reference >> 4);
  switch (gp_type_of(at->reference)) {
  case GP_NODE_MISSING: return stop_in(walker, at->frame, GP_WALK_MISSED);
  case GP_NODE_CALL: return call(walker, at, node);
  case GP_NODE_RETURN: return leave(walker, at, node);
  case GP_NODE_WRITE:
    at->reference = node[0];
    return gp_make_writes(&walker->grid, node + 1) ? GO_ON : GP_WALK_CRAMPED;
  case GP_NODE_COST:
    walker->player.cost += gp_cost_of(node);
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
  walker->named = 0;
  walker->has_given_up = false;
  gp_player_begin(&walker->player, &walker->grid, walker->trees);
  enter(walker, &at);
  return walk(walker, at);
}

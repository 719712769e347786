#include "grid/sliced_walk.h"

/* Depth bounds the C stack, of which a call or a choice takes several kilobytes. */
enum { MOST_DEPTH = 160, DEPTH_OF_A_CALL = 5 };
enum { MOST_WORK = 1 << 18, MOST_VISITS = 4096, KEPT_LISTS = 12, COUNT_BITS = 11 };

/* Some lanes that have come to a call, or to a question about the whole board. */
typedef struct site {
  uint64_t lanes;
  const uint32_t *node;
  gp_node_type type;
} site;

/* Sites that all ask the same. */
typedef struct group {
  uint64_t lanes;
  size_t count;
  site sites[GP_SLICES];
} group;

typedef struct frame {
  const struct frame *parent;
  const group *callers;
  uint32_t cell;
  gp_listing cells; /* that it is yet to be called for */
  size_t logged;    /* when those were listed */
} frame;

/* The lanes that have returned from a step, by result. */
typedef struct results {
  size_t count;
  uint32_t values[GP_SLICES];
  uint64_t lanes[GP_SLICES];
} results;

/* One step in progress. Its lanes wait at sites, so that those which ask the same go together. */
typedef struct run {
  const frame *at;
  results *returned;
  size_t waiting;
  /* A step often asks of the same pieces again, so it keeps its lists, from `first_visit` on. */
  size_t kept, first_visit;
  gp_listing lists[KEPT_LISTS];
  site sites[GP_SLICES];
} run;

gp_sliced_walker *gp_sliced_walker_new(const gp_codec *codec, const gp_alphabet *alphabet,
                                       const gp_trees *trees, size_t capacity, gp_memory *memory) {
  gp_sliced_walker *walker = gp_alloc(memory, 1, sizeof *walker);
  if (!walker || !gp_sliced_init(&walker->board, codec, alphabet, memory)) return NULL;
  walker->trees = trees;
  walker->predicates = gp_predicates_new(trees, codec->cells, memory);
  if (!walker->predicates) return NULL;
  walker->positions = 0;
  walker->capacity = capacity;
  walker->keys = gp_alloc(memory, capacity, codec->words * sizeof *walker->keys);
  walker->lanes = gp_alloc(memory, capacity, sizeof *walker->lanes);
  walker->order = gp_alloc(memory, capacity, sizeof *walker->order);
  walker->visits = gp_alloc(memory, MOST_VISITS, sizeof *walker->visits);
  return walker->keys && walker->lanes && walker->order && walker->visits ? walker : NULL;
}

static GP_INLINE void add_result(results *list, uint32_t value, uint64_t lanes) {
  size_t at = 0;
  while (at < list->count && list->values[at] != value) at++;
  if (at == list->count) list->values[list->count] = value, list->lanes[list->count++] = 0;
  list->lanes[at] |= lanes;
}

static GP_INLINE const gp_set *set_of(const gp_sliced_walker *walker, uint32_t set) {
  return &walker->board.alphabet->sets[set];
}

/* Writes that are given are not yet made on the board. */
static void add_moves(gp_sliced_walker *walker, uint64_t lanes, const uint32_t *writes) {
  if (walker->capacity - walker->count < GP_SLICES) {
    walker->left_out |= lanes;
    return;
  }
  uint64_t *keys = walker->keys + walker->count * walker->board.codec->words;
  if (writes) gp_sliced_keys_after(&walker->board, lanes, writes, keys);
  if (!writes) walker->left_out |= gp_sliced_keys(&walker->board, lanes, keys);
  uint8_t *out = walker->lanes + walker->count;
  for (; lanes; lanes &= lanes - 1) *out++ = (uint8_t)gp_lowest_bit(lanes);
  walker->count = (size_t)(out - walker->lanes);
}

/* Whether all the callers do no more than return, once a step has returned this. */
static GP_INLINE bool ends_move(const uint32_t *code, const frame *at, uint32_t result) {
  for (; at->parent; at = at->parent) {
    if (at->cell != GP_NO_SLOT || at->callers->count > 1) return false;
    const uint32_t next = gp_branch(code, at->callers->sites[0].node, result);
    const uint32_t *leaf = code + (next >> 4);
    if (gp_type_of(next) != GP_NODE_RETURN || leaf[2]) return false;
    result = leaf[0];
  }
  return true;
}

static GP_INLINE bool make_writes(gp_sliced_walker *walker, const uint32_t *writes,
                                  uint64_t lanes) {
  walker->written |= lanes;
  return gp_sliced_write(&walker->board, writes, lanes);
}

static GP_INLINE void leave(gp_sliced_walker *walker, const uint32_t *leaf, uint64_t lanes,
                            run *step) {
  const uint32_t *writes = leaf + 2;
  if (writes[0] && walker->makes_moves && gp_can_fold(&walker->board, writes) &&
      ends_move(walker->trees->code, step->at, leaf[0])) {
    add_moves(walker, lanes, writes);
  } else if (!writes[0] || make_writes(walker, writes, lanes)) {
    add_result(step->returned, leaf[0], lanes);
  } else {
    walker->left_out |= lanes;
  }
}

static GP_INLINE void begin(run *step, const frame *at, results *returned) {
  step->at = at;
  step->returned = returned;
  step->waiting = 0;
  returned->count = 0;
}

static GP_INLINE bool asks_the_same(const site *a, const site *b) {
  if (a->type != b->type || a->node[GP_SUBJECT] != b->node[GP_SUBJECT]) return false;
  if (a->type != GP_NODE_CALL) return true;
  return a->node[GP_CALL_SET] == b->node[GP_CALL_SET] &&
         a->node[GP_CALL_REVERSED] == b->node[GP_CALL_REVERSED];
}

/* Takes the site that has waited longest, and all that are like it. */
static GP_INLINE void take_group(run *step, group *taken) {
  size_t kept = 0;
  taken->sites[0] = step->sites[0];
  taken->lanes = step->sites[0].lanes;
  taken->count = 1;
  for (size_t i = 1; i < step->waiting; i++) {
    if (asks_the_same(&step->sites[i], &taken->sites[0])) {
      taken->lanes |= step->sites[i].lanes;
      taken->sites[taken->count++] = step->sites[i];
    } else {
      step->sites[kept++] = step->sites[i];
    }
  }
  step->waiting = kept;
}

/* NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it. */

/* Takes lanes as far as their leaves or sites. */
static void descend(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes, run *step);
static void serve(gp_sliced_walker *walker, run *step);

static GP_INLINE void finish(gp_sliced_walker *walker, run *step) {
  step->kept = 0;
  step->first_visit = walker->visit_count;
  while (step->waiting) serve(walker, step);
  walker->visit_count = step->first_visit;
}

static GP_INLINE void run_tree(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                               const frame *at, results *returned) {
  run step;
  begin(&step, at, returned);
  descend(walker, reference, lanes, &step);
  finish(walker, &step);
}

/* Follows tests for as long as the lanes agree, or some are refused, which most of a walk is. */
static GP_INLINE uint32_t pass_tests(const gp_sliced_walker *walker, uint32_t reference,
                                     uint64_t *lanes, uint64_t *yes) {
  while (gp_type_of(reference) == GP_NODE_IS) {
    const uint32_t *node = walker->trees->code + (reference >> 4);
    *yes = gp_sliced_is(&walker->board, node[0], set_of(walker, node[1])) & *lanes;
    if (!*yes || gp_type_of(node[3]) == GP_NODE_REFUSE) {
      *lanes &= ~*yes;
      reference = *lanes ? node[2] : node[3];
    } else if (*yes == *lanes || gp_type_of(node[2]) == GP_NODE_REFUSE) {
      *lanes = *yes;
      reference = node[3];
    } else {
      break;
    }
  }
  return reference;
}

static GP_INLINE void take_case(gp_sliced_walker *walker, const uint32_t *node, uint32_t key,
                                uint64_t lanes, run *step) {
  if (lanes) descend(walker, gp_branch(walker->trees->code, node, key), lanes, step);
}

/* Gives an answer to some lanes of a group, each at its own site. */
static GP_INLINE void answer(gp_sliced_walker *walker, const group *askers, uint32_t key,
                             uint64_t lanes, run *step) {
  for (const site *each = askers->sites; lanes; each++) {
    take_case(walker, each->node, key, lanes & each->lanes, step);
    lanes &= ~each->lanes;
  }
}

/* Takes a case for each number that these bits spell in some lane. */
static void split_by_bits(gp_sliced_walker *walker, const uint32_t *node, const uint64_t *bits,
                          uint32_t count, uint64_t lanes, run *step) {
  while (lanes) {
    uint64_t alike = lanes;
    const uint32_t value = gp_take_alike(bits, count, &alike);
    lanes &= ~alike;
    take_case(walker, node, value, alike, step);
  }
}

static void get(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes, run *step) {
  const gp_sliced_board *board = &walker->board;
  const uint32_t slot = node[GP_SUBJECT];
  if (slot < board->cells) {
    split_by_bits(walker, node, gp_sliced_value(board, slot), board->value_bits, lanes, step);
    return;
  }
  const gp_key_field *field = &board->codec->variables[slot - board->cells];
  if (!field->mask) {
    take_case(walker, node, board->codec->start[slot - board->cells], lanes, step);
    return;
  }
  split_by_bits(walker, node, gp_sliced_field(board, field), gp_bit_count(field->mask), lanes,
                step);
}

/* Adds a set's cells to `visits`. If there is no room, it lists none and gives the lanes up. */
static GP_INLINE gp_listing list_cells(gp_sliced_walker *walker, uint32_t set, uint64_t lanes) {
  gp_holding *first = walker->visits + walker->visit_count;
  if (MOST_VISITS - walker->visit_count < walker->board.cells) {
    walker->left_out |= lanes;
  } else {
    walker->visit_count += gp_sliced_list(&walker->board, set_of(walker, set), lanes, first);
  }
  return (gp_listing){first, walker->visits + walker->visit_count, lanes, set};
}

static GP_INLINE gp_listing recall_cells(gp_sliced_walker *walker, run *step, uint32_t set,
                                         uint64_t lanes) {
  for (size_t index = step->kept; index--;) {
    const gp_listing *old = &step->lists[index];
    if (old->set == set && !(lanes & ~old->lanes)) {
      return (gp_listing){old->first, old->end, lanes, set};
    }
  }
  if (step->kept == KEPT_LISTS || walker->visit_count > MOST_VISITS / 2) {
    step->kept = 0;
    walker->visit_count = step->first_visit;
  }
  step->lists[step->kept] = list_cells(walker, set, lanes);
  return step->lists[step->kept++];
}

static void count(gp_sliced_walker *walker, const group *askers, run *step) {
  const gp_listing cells =
      recall_cells(walker, step, askers->sites[0].node[GP_SUBJECT], askers->lanes);
  uint64_t bits[COUNT_BITS] = {0};
  for (const gp_holding *each = cells.first; each < cells.end; each++) {
    uint64_t carry = each->lanes;
    for (size_t bit = 0; bit < COUNT_BITS; bit++) {
      bits[bit] ^= carry;
      carry &= ~bits[bit];
    }
  }
  for (const site *asker = askers->sites; asker < askers->sites + askers->count; asker++) {
    split_by_bits(walker, asker->node, bits, COUNT_BITS, asker->lanes, step);
  }
}

static void find(gp_sliced_walker *walker, const group *askers, run *step) {
  const gp_listing cells =
      recall_cells(walker, step, askers->sites[0].node[GP_SUBJECT], askers->lanes);
  const bool tells_where = askers->sites[0].type == GP_NODE_FIND;
  uint64_t left = askers->lanes;
  for (const gp_holding *each = cells.first; left && each < cells.end; each++) {
    if (tells_where) answer(walker, askers, each->cell + 1, each->lanes & left, step);
    left &= ~each->lanes;
  }
  if (!tells_where) answer(walker, askers, 1, askers->lanes & ~left, step);
  answer(walker, askers, 0, left, step);
}

/* Follows a test on one side of which a step does nothing, and keeps the lanes of the other. */
static GP_INLINE uint32_t pass_idle(const gp_sliced_walker *walker, uint32_t reference,
                                    uint64_t *lanes) {
  const uint32_t *node = walker->trees->code + (reference >> 4);
  if (gp_type_of(reference) == GP_NODE_IS && (node[2] == GP_IDLE_LEAF || node[3] == GP_IDLE_LEAF)) {
    const uint64_t yes = gp_sliced_is(&walker->board, node[0], set_of(walker, node[1]));
    *lanes &= node[2] == GP_IDLE_LEAF ? yes : ~yes;
    reference = node[2] == GP_IDLE_LEAF ? node[3] : node[2];
  }
  if (reference == GP_IDLE_LEAF) *lanes = 0;
  return reference;
}

/* Adds the true results to a list, and returns the lanes of the others. */
static GP_INLINE uint64_t add_true_results(results *list, const results *own) {
  uint64_t others = 0;
  for (size_t i = 0; i < own->count; i++) {
    if (own->values[i] & 1) add_result(list, own->values[i], own->lanes[i]);
    if (!(own->values[i] & 1)) others |= own->lanes[i];
  }
  return others;
}

/* Calls a step for the rest of a frame's cells, in the lanes whose results so far are false. */
static void visit_rest(gp_sliced_walker *walker, frame *at, uint64_t lanes, results *returned) {
  const uint32_t *code = walker->trees->code, *node = at->callers->sites[0].node;
  const uint32_t root = gp_branch(code, code, node[GP_SUBJECT]);
  const gp_set *set = set_of(walker, node[GP_CALL_SET]);
  while (lanes && at->cells.first < at->cells.end) {
    const gp_holding visit = node[GP_CALL_REVERSED] ? *--at->cells.end : *at->cells.first++;
    uint64_t called = visit.lanes & lanes;
    if (!called) continue;
    const uint32_t reference = pass_idle(walker, gp_tree_for_cell(code, root, visit.cell), &called);
    if (!called) continue;
    if (walker->board.logged != at->logged) called &= gp_sliced_is(&walker->board, visit.cell, set);
    lanes &= ~called;
    const uint32_t *leaf = code + (reference >> 4);
    if (called && gp_type_of(reference) == GP_NODE_RETURN && leaf[0] & 1 && !leaf[2]) {
      add_result(returned, leaf[0], called);
    } else if (called) {
      results own;
      at->cell = visit.cell;
      run_tree(walker, reference, called, at, &own);
      lanes |= add_true_results(returned, &own);
    }
  }
  if (lanes) add_result(returned, 0, lanes);
}

static GP_INLINE void go_on(gp_sliced_walker *walker, const group *callers, const results *own,
                            run *step) {
  for (size_t i = 0; i < own->count; i++) {
    answer(walker, callers, own->values[i], own->lanes[i], step);
  }
}

static GP_INLINE void call_for_each(gp_sliced_walker *walker, frame *at, results *returned) {
  const uint32_t *node = at->callers->sites[0].node;
  const uint64_t lanes = at->callers->lanes;
  at->logged = walker->board.logged;
  const gp_verdict verdict =
      gp_predicates_ask(walker->predicates, &walker->board, node[GP_SUBJECT], &at->cells);
  const uint64_t is_false = lanes & ~verdict.is_true & ~verdict.is_open;
  returned->count = 0;
  if (verdict.is_true) add_result(returned, verdict.result, verdict.is_true);
  if (is_false) add_result(returned, 0, is_false);
  if (verdict.is_open) visit_rest(walker, at, verdict.is_open, returned);
}

static void call(gp_sliced_walker *walker, const group *callers, run *step) {
  const uint32_t *code = walker->trees->code, *node = callers->sites[0].node;
  frame callee = {.parent = step->at, .callers = callers, .cell = GP_NO_SLOT};
  results own;
  if (node[GP_CALL_SET] == GP_NO_SET) {
    run_tree(walker, gp_branch(code, code, node[GP_SUBJECT]), callers->lanes, &callee, &own);
  } else {
    callee.cells = recall_cells(walker, step, node[GP_CALL_SET], callers->lanes);
    call_for_each(walker, &callee, &own);
  }
  go_on(walker, callers, &own, step);
}

static void serve(gp_sliced_walker *walker, run *step) {
  group askers;
  const uint64_t written = walker->written;
  walker->written = 0;
  take_group(step, &askers);
  walker->depth += DEPTH_OF_A_CALL;
  switch (askers.sites[0].type) {
  case GP_NODE_CALL: call(walker, &askers, step); break;
  case GP_NODE_COUNT: count(walker, &askers, step); break;
  default: find(walker, &askers, step); break;
  }
  walker->depth -= DEPTH_OF_A_CALL;
  for (size_t index = 0; walker->written && index < step->kept; index++) {
    step->lists[index].lanes &= ~walker->written;
  }
  walker->written |= written;
}

/* Takes one branch of a choice to the end of the move, through all the callers, and undoes it. */
static void complete(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                     const frame *at) {
  const size_t logged = walker->board.logged;
  results lists[2], *own = &lists[0], *next = &lists[1], *spare = NULL;
  walker->depth += DEPTH_OF_A_CALL;
  run_tree(walker, reference, lanes, at, own);
  for (; at->parent && own->count; at = at->parent) {
    if (at->cell != GP_NO_SLOT) {
      frame rest = *at;
      next->count = 0;
      visit_rest(walker, &rest, add_true_results(next, own), next);
      spare = own, own = next, next = spare;
    }
    run caller;
    begin(&caller, at->parent, next);
    go_on(walker, at->callers, own, &caller);
    finish(walker, &caller);
    spare = own, own = next, next = spare;
  }
  for (size_t i = 0; i < own->count; i++) {
    if (walker->makes_moves) add_moves(walker, own->lanes[i], NULL);
    if (own->values[i] & 1) walker->won |= own->lanes[i];
  }
  walker->depth -= DEPTH_OF_A_CALL;
  if (walker->board.logged > logged) gp_sliced_undo(&walker->board, logged);
}

static GP_INLINE void take_branch(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                                  const frame *at) {
  uint64_t yes = 0;
  reference = pass_tests(walker, reference, &lanes, &yes);
  if (gp_type_of(reference) != GP_NODE_REFUSE) complete(walker, reference, lanes, at);
}

static void choose_cell(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes,
                        const frame *at) {
  const size_t visit_count = walker->visit_count;
  const gp_listing cells = list_cells(walker, node[GP_SUBJECT], lanes);
  for (const gp_holding *each = cells.first; each < cells.end; each++) {
    take_branch(walker, gp_branch(walker->trees->code, node, each->cell), each->lanes, at);
  }
  walker->visit_count = visit_count;
}

/* Handles a node after which the lanes part, wait or end. */
static GP_INLINE void branch(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                             run *step) {
  const uint32_t *node = walker->trees->code + (reference >> 4);
  switch (gp_type_of(reference)) {
  case GP_NODE_REFUSE: break;
  case GP_NODE_RETURN: leave(walker, node, lanes, step); break;
  case GP_NODE_GET: get(walker, node, lanes, step); break;
  case GP_NODE_FIND:
  case GP_NODE_HAS:
  case GP_NODE_COUNT:
  case GP_NODE_CALL:
    step->sites[step->waiting++] = (site){lanes, node, gp_type_of(reference)};
    break;
  case GP_NODE_CHOOSE_CELL: choose_cell(walker, node, lanes, step->at); break;
  case GP_NODE_CHOOSE:
    for (uint32_t i = 0; i < node[0]; i++) take_branch(walker, node[1 + i], lanes, step->at);
    break;
  default: walker->left_out |= lanes; break;
  }
}

static void descend(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes, run *step) {
  if (++walker->work > MOST_WORK || walker->depth >= MOST_DEPTH) reference = GP_NODE_MISSING;
  walker->depth++;
  for (;;) {
    uint64_t yes = 0;
    reference = pass_tests(walker, reference, &lanes, &yes);
    const uint32_t *node = walker->trees->code + (reference >> 4);
    const gp_node_type type = gp_type_of(reference);
    if (type == GP_NODE_IS) {
      descend(walker, node[3], yes, step);
      lanes &= ~yes;
      reference = node[2];
    } else if (type == GP_NODE_COST ||
               (type == GP_NODE_WRITE && make_writes(walker, node + 1, lanes))) {
      reference = node[0];
    } else {
      break;
    }
  }
  branch(walker, reference, lanes, step);
  walker->depth--;
}

/* NOLINTEND(misc-no-recursion) */

static void walk(gp_sliced_walker *walker, uint32_t call_number, uint64_t lanes) {
  const uint32_t *code = walker->trees->code;
  const frame root = {.cell = GP_NO_SLOT};
  walker->makes_moves = call_number == GP_MOVE_CALL;
  walker->left_out = walker->won = walker->written = 0;
  walker->visit_count = walker->depth = walker->work = 0;
  if (lanes) complete(walker, gp_branch(code, code, call_number), lanes, &root);
}

uint64_t gp_sliced_test_goal(gp_sliced_walker *walker, const uint64_t *keys, size_t count) {
  gp_sliced_load(&walker->board, keys, count);
  walk(walker, GP_WIN_CALL, UINT64_MAX >> (64 - count));
  return walker->won | walker->left_out;
}

void gp_sliced_expand(gp_sliced_walker *walker, const uint64_t *keys, size_t count,
                      uint64_t lanes) {
  gp_sliced_load(&walker->board, keys, count);
  walker->count = 0;
  walk(walker, GP_MOVE_CALL, lanes);
  walker->positions = count;
  walker->unlisted = walker->left_out;
  uint32_t ends[GP_SLICES] = {0};
  for (size_t i = 0; i < walker->count; i++) ends[walker->lanes[i]]++;
  walker->starts[0] = 0;
  for (size_t lane = 0; lane < GP_SLICES; lane++) {
    walker->starts[lane + 1] = walker->starts[lane] + ends[lane];
    ends[lane] = walker->starts[lane];
  }
  for (uint32_t i = 0; i < walker->count; i++) walker->order[ends[walker->lanes[i]]++] = i;
}

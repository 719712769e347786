#include "grid/sliced_walk.h"

enum { MOST_DEPTH = 120, MOST_WORK = 1 << 18, MOST_VISITS = 4096, COUNT_BITS = 11 };

typedef struct gp_visit {
  uint64_t lanes;
  uint32_t cell;
} gp_visit;

typedef struct frame {
  const struct frame *parent;
  const uint32_t *site; /* its CALL node */
  uint32_t cell;
  size_t next, end; /* in `visits`: the cells that it is yet to be called for */
} frame;

/* The lanes that have returned from a step, by result. */
typedef struct results {
  size_t count;
  uint32_t values[GP_SLICES];
  uint64_t lanes[GP_SLICES];
} results;

gp_sliced_walker *gp_sliced_walker_new(const gp_codec *codec, const gp_alphabet *alphabet,
                                       const gp_trees *trees, size_t capacity, gp_memory *memory) {
  gp_sliced_walker *walker = gp_alloc(memory, 1, sizeof *walker);
  if (!walker || !gp_sliced_init(&walker->board, codec, memory)) return NULL;
  walker->trees = trees;
  walker->alphabet = alphabet;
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

static GP_INLINE uint64_t set_of(const gp_sliced_walker *walker, uint32_t set) {
  return walker->alphabet->sets[set].bits[0];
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
    const uint32_t next = gp_branch(code, at->site, result), *leaf = code + (next >> 4);
    if (at->cell != GP_NO_SLOT || gp_type_of(next) != GP_NODE_RETURN || leaf[2]) return false;
    result = leaf[0];
  }
  return true;
}

static GP_INLINE void leave(gp_sliced_walker *walker, const uint32_t *leaf, uint64_t lanes,
                            const frame *at, results *returned) {
  const uint32_t *writes = leaf + 2;
  if (writes[0] && walker->makes_moves && gp_can_fold(&walker->board, writes) &&
      ends_move(walker->trees->code, at, leaf[0])) {
    add_moves(walker, lanes, writes);
  } else if (!writes[0] || gp_sliced_write(&walker->board, writes, lanes)) {
    add_result(returned, leaf[0], lanes);
  } else {
    walker->left_out |= lanes;
  }
}

/* NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it. */

static void descend(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes, const frame *at,
                    results *returned);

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
                                uint64_t lanes, const frame *at, results *returned) {
  if (lanes) descend(walker, gp_branch(walker->trees->code, node, key), lanes, at, returned);
}

/* Takes a case for each number that these bits spell in some lane. */
static void split_by_bits(gp_sliced_walker *walker, const uint32_t *node, const uint64_t *bits,
                          uint32_t count, uint64_t lanes, const frame *at, results *returned) {
  while (lanes) {
    uint64_t alike = lanes;
    const uint32_t value = gp_take_alike(bits, count, &alike);
    lanes &= ~alike;
    take_case(walker, node, value, alike, at, returned);
  }
}

static void get(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes, const frame *at,
                results *returned) {
  const gp_sliced_board *board = &walker->board;
  const uint32_t slot = node[GP_SUBJECT];
  if (slot < board->cells) {
    for (uint64_t set = board->present[slot]; lanes && set; set &= set - 1) {
      const uint64_t alike = gp_sliced_cell(board, slot)[gp_lowest_bit(set)] & lanes;
      lanes &= ~alike;
      take_case(walker, node, gp_lowest_bit(set), alike, at, returned);
    }
    return;
  }
  const gp_key_field *field = &board->codec->variables[slot - board->cells];
  if (!field->mask) {
    take_case(walker, node, board->codec->start[slot - board->cells], lanes, at, returned);
    return;
  }
  const uint64_t *bits = board->key_bits + 64 * (size_t)field->word + field->shift;
  split_by_bits(walker, node, bits, gp_bit_count(field->mask), lanes, at, returned);
}

static void count(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes, const frame *at,
                  results *returned) {
  const gp_sliced_board *board = &walker->board;
  const uint64_t set = set_of(walker, node[GP_SUBJECT]);
  uint64_t bits[COUNT_BITS] = {0};
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = gp_sliced_candidates(board, word, set); cells; cells &= cells - 1) {
      uint64_t carry = gp_sliced_is(board, 64 * word + gp_lowest_bit(cells), set);
      for (size_t bit = 0; bit < COUNT_BITS; bit++) {
        bits[bit] ^= carry;
        carry &= ~bits[bit];
      }
    }
  }
  split_by_bits(walker, node, bits, COUNT_BITS, lanes, at, returned);
}

static void find(gp_sliced_walker *walker, const uint32_t *node, bool tells_where, uint64_t lanes,
                 const frame *at, results *returned) {
  const gp_sliced_board *board = &walker->board;
  const uint64_t set = set_of(walker, node[GP_SUBJECT]);
  uint64_t left = lanes;
  for (uint32_t word = 0; left && word < board->cell_words; word++) {
    for (uint64_t cells = gp_sliced_candidates(board, word, set); left && cells;
         cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      const uint64_t found = gp_sliced_is(board, cell, set) & left;
      left &= ~found;
      if (tells_where) take_case(walker, node, cell + 1, found, at, returned);
    }
  }
  if (!tells_where) take_case(walker, node, 1, lanes & ~left, at, returned);
  take_case(walker, node, 0, left, at, returned);
}

/* Calls a step for the rest of a frame's cells, in the lanes whose results so far are false. */
static void visit_rest(gp_sliced_walker *walker, frame *at, uint64_t lanes, results *returned) {
  const uint32_t *code = walker->trees->code;
  const uint32_t root = gp_branch(code, code, at->site[GP_SUBJECT]);
  const uint64_t set = set_of(walker, at->site[GP_CALL_SET]);
  while (lanes && at->next < at->end) {
    const gp_visit visit = walker->visits[at->next++];
    if (!(visit.lanes & lanes)) continue;
    const uint64_t called = visit.lanes & lanes & gp_sliced_is(&walker->board, visit.cell, set);
    results own;
    own.count = 0;
    at->cell = visit.cell;
    lanes &= ~called;
    if (called) descend(walker, root, called, at, &own);
    for (size_t i = 0; i < own.count; i++) {
      if (own.values[i] & 1) add_result(returned, own.values[i], own.lanes[i]);
      if (!(own.values[i] & 1)) lanes |= own.lanes[i];
    }
  }
  if (lanes) add_result(returned, 0, lanes);
}

static void go_on(gp_sliced_walker *walker, const frame *callee, const results *own,
                  results *returned) {
  for (size_t i = 0; i < own->count; i++) {
    take_case(walker, callee->site, own->values[i], own->lanes[i], callee->parent, returned);
  }
}

/* Lists a set's cells, each with its lanes. False if there is no room. */
static bool list_visits(gp_sliced_walker *walker, uint64_t set, uint64_t lanes, bool is_reversed) {
  const gp_sliced_board *board = &walker->board;
  gp_visit *first = walker->visits + walker->visit_count, *end = first;
  if (MOST_VISITS - walker->visit_count <= board->cells) return false;
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = gp_sliced_candidates(board, word, set); cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      if (!(set & 1) && !(lanes & ~gp_sliced_cell(board, cell)[0])) continue;
      *end = (gp_visit){gp_sliced_is(board, cell, set) & lanes, cell};
      end += end->lanes != 0;
    }
  }
  walker->visit_count += (size_t)(end - first);
  for (; is_reversed && first + 1 < end; first++) {
    const gp_visit last = *--end;
    *end = *first;
    *first = last;
  }
  return true;
}

/* Takes lanes through a tree that only tests, and then returns true or does nothing. Returns those
 * that are done with the call; any that need more than that join `busy`. */
static uint64_t glance(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes, uint64_t *busy,
                       results *returned) {
  const gp_sliced_board *board = &walker->board;
  const uint32_t *code = walker->trees->code;
  uint64_t done = 0;
  for (;;) {
    const uint32_t *node = code + (reference >> 4);
    uint64_t part = 0;
    uint32_t branch = 0;
    if (gp_type_of(reference) == GP_NODE_IS) {
      part = gp_sliced_is(board, node[0], set_of(walker, node[1])) & lanes;
      branch = node[2 + (part != 0)];
    } else if (gp_type_of(reference) == GP_NODE_GET && node[GP_SUBJECT] < board->cells) {
      const uint64_t *values = gp_sliced_cell(board, node[GP_SUBJECT]);
      uint64_t set = board->present[node[GP_SUBJECT]];
      while (!(values[gp_lowest_bit(set)] & lanes)) set &= set - 1;
      part = values[gp_lowest_bit(set)] & lanes;
      branch = gp_branch(code, node, gp_lowest_bit(set));
    } else {
      break;
    }
    if (part && part != lanes) {
      done |= glance(walker, branch, part, busy, returned);
      lanes &= ~part;
      if (gp_type_of(reference) == GP_NODE_IS) reference = node[2];
    } else {
      reference = branch;
    }
  }
  const uint32_t *leaf = code + (reference >> 4);
  if (gp_type_of(reference) == GP_NODE_RETURN && !(leaf[0] & 1) && !leaf[2]) return done;
  if (gp_type_of(reference) != GP_NODE_RETURN || !(leaf[0] & 1) ||
      (leaf[2] && !gp_sliced_write(&walker->board, leaf + 2, lanes))) {
    *busy |= lanes;
    return done;
  }
  add_result(returned, leaf[0], lanes);
  return done | lanes;
}

/* Makes a call for each cell as far as `glance` can, which needs no list. Returns the cell at which
 * it had to stop, if any, and keeps the lanes that have no true result. */
static GP_INLINE uint32_t glance_at_each(gp_sliced_walker *walker, const uint32_t *site,
                                         uint64_t *lanes, results *returned) {
  const gp_sliced_board *board = &walker->board;
  const uint32_t *code = walker->trees->code;
  const uint32_t root = gp_branch(code, code, site[GP_SUBJECT]);
  const uint64_t set = set_of(walker, site[GP_CALL_SET]);
  const bool is_reversed = site[GP_CALL_REVERSED];
  for (uint32_t passed = 0; *lanes && passed < board->cell_words; passed++) {
    const uint32_t word = is_reversed ? board->cell_words - 1 - passed : passed;
    for (uint64_t cells = gp_sliced_candidates(board, word, set); cells;) {
      const uint32_t bit = is_reversed ? gp_highest_bit(cells) : gp_lowest_bit(cells);
      const uint32_t cell = 64 * word + bit;
      cells ^= 1ULL << bit;
      if (!(set & 1) && !(*lanes & ~gp_sliced_cell(board, cell)[0])) continue;
      const uint64_t called = gp_sliced_is(board, cell, set) & *lanes;
      if (!called) continue;
      uint64_t busy = 0;
      *lanes &= ~glance(walker, gp_tree_for_cell(code, root, cell), called, &busy, returned);
      if (busy) return cell;
      if (!*lanes) break;
    }
  }
  return GP_NO_SLOT;
}

static GP_INLINE void call_for_each(gp_sliced_walker *walker, frame *callee, uint64_t lanes,
                                    results *own) {
  const uint32_t *site = callee->site;
  const size_t first = walker->visit_count;
  const uint32_t stop = glance_at_each(walker, site, &lanes, own);
  if (stop == GP_NO_SLOT) {
    if (lanes) add_result(own, 0, lanes);
  } else if (list_visits(walker, set_of(walker, site[GP_CALL_SET]), lanes, site[GP_CALL_REVERSED])) {
    callee->next = first;
    callee->end = walker->visit_count;
    while (walker->visits[callee->next].cell != stop) callee->next++;
    visit_rest(walker, callee, lanes, own);
    walker->visit_count = first;
  } else {
    walker->left_out |= lanes;
  }
}

static void call(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes, const frame *at,
                 results *returned) {
  frame callee = {.parent = at, .site = node, .cell = GP_NO_SLOT};
  results own;
  own.count = 0;
  if (node[GP_CALL_SET] == GP_NO_SET) {
    take_case(walker, walker->trees->code, node[GP_SUBJECT], lanes, &callee, &own);
  } else {
    call_for_each(walker, &callee, lanes, &own);
  }
  go_on(walker, &callee, &own, returned);
}

/* Takes one branch of a choice to the end of the move, through all the callers, and undoes it. */
static void complete(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                     const frame *at) {
  const size_t logged = walker->board.logged;
  results lists[2], *own = &lists[0], *next = &lists[1], *spare = NULL;
  own->count = 0;
  descend(walker, reference, lanes, at, own);
  for (; at->parent && own->count; at = at->parent) {
    if (at->cell != GP_NO_SLOT) {
      frame rest = *at;
      lanes = next->count = 0;
      for (size_t i = 0; i < own->count; i++) {
        if (own->values[i] & 1) add_result(next, own->values[i], own->lanes[i]);
        if (!(own->values[i] & 1)) lanes |= own->lanes[i];
      }
      visit_rest(walker, &rest, lanes, next);
      spare = own, own = next, next = spare;
    }
    next->count = 0;
    go_on(walker, at, own, next);
    spare = own, own = next, next = spare;
  }
  for (size_t i = 0; i < own->count; i++) {
    if (walker->makes_moves) add_moves(walker, own->lanes[i], NULL);
    if (own->values[i] & 1) walker->won |= own->lanes[i];
  }
  gp_sliced_undo(&walker->board, logged);
}

static GP_INLINE void take_branch(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                                  const frame *at) {
  uint64_t yes = 0;
  reference = pass_tests(walker, reference, &lanes, &yes);
  if (gp_type_of(reference) != GP_NODE_REFUSE) complete(walker, reference, lanes, at);
}

static void choose_cell(gp_sliced_walker *walker, const uint32_t *node, uint64_t lanes,
                        const frame *at) {
  const gp_sliced_board *board = &walker->board;
  const uint64_t set = set_of(walker, node[GP_SUBJECT]);
  for (uint32_t word = 0; word < board->cell_words; word++) {
    for (uint64_t cells = gp_sliced_candidates(board, word, set); cells; cells &= cells - 1) {
      const uint32_t cell = 64 * word + gp_lowest_bit(cells);
      const uint64_t holding = gp_sliced_is(board, cell, set) & lanes;
      if (holding) take_branch(walker, gp_branch(walker->trees->code, node, cell), holding, at);
    }
  }
}

/* Handles a node after which the lanes part, or end. */
static GP_INLINE void branch(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes,
                             const frame *at, results *returned) {
  const uint32_t *node = walker->trees->code + (reference >> 4);
  switch (gp_type_of(reference)) {
  case GP_NODE_REFUSE: break;
  case GP_NODE_RETURN: leave(walker, node, lanes, at, returned); break;
  case GP_NODE_GET: get(walker, node, lanes, at, returned); break;
  case GP_NODE_FIND: find(walker, node, true, lanes, at, returned); break;
  case GP_NODE_HAS: find(walker, node, false, lanes, at, returned); break;
  case GP_NODE_COUNT: count(walker, node, lanes, at, returned); break;
  case GP_NODE_CALL: call(walker, node, lanes, at, returned); break;
  case GP_NODE_CHOOSE_CELL: choose_cell(walker, node, lanes, at); break;
  case GP_NODE_CHOOSE:
    for (uint32_t i = 0; i < node[0]; i++) take_branch(walker, node[1 + i], lanes, at);
    break;
  default: walker->left_out |= lanes; break;
  }
}

static void descend(gp_sliced_walker *walker, uint32_t reference, uint64_t lanes, const frame *at,
                    results *returned) {
  if (++walker->work > MOST_WORK || walker->depth == MOST_DEPTH) reference = GP_NODE_MISSING;
  walker->depth++;
  for (;;) {
    uint64_t yes = 0;
    reference = pass_tests(walker, reference, &lanes, &yes);
    const uint32_t *node = walker->trees->code + (reference >> 4);
    const gp_node_type type = gp_type_of(reference);
    if (type == GP_NODE_IS) {
      descend(walker, node[3], yes, at, returned);
      lanes &= ~yes;
      reference = node[2];
    } else if (type == GP_NODE_CELL) {
      reference = gp_branch(walker->trees->code, node, at->cell + 1);
    } else if (type == GP_NODE_COST ||
               (type == GP_NODE_WRITE && gp_sliced_write(&walker->board, node + 1, lanes))) {
      reference = node[0];
    } else {
      break;
    }
  }
  branch(walker, reference, lanes, at, returned);
  walker->depth--;
}

/* NOLINTEND(misc-no-recursion) */

static void walk(gp_sliced_walker *walker, uint32_t call_number, uint64_t lanes) {
  const uint32_t *code = walker->trees->code;
  const frame root = {.cell = GP_NO_SLOT};
  walker->makes_moves = call_number == GP_MOVE_CALL;
  walker->left_out = walker->won = 0;
  walker->count = walker->visit_count = walker->depth = walker->work = 0;
  if (lanes) complete(walker, gp_branch(code, code, call_number), lanes, &root);
}

void gp_sliced_test_goal(gp_sliced_walker *walker, const uint64_t *keys, size_t count) {
  gp_sliced_load(&walker->board, keys, count);
  walk(walker, GP_WIN_CALL, UINT64_MAX >> (64 - count));
}

void gp_sliced_expand(gp_sliced_walker *walker, const uint64_t *keys, size_t count,
                      uint64_t lanes) {
  gp_sliced_load(&walker->board, keys, count);
  walk(walker, GP_MOVE_CALL, lanes);
  uint32_t ends[GP_SLICES] = {0};
  for (size_t i = 0; i < walker->count; i++) ends[walker->lanes[i]]++;
  walker->starts[0] = 0;
  for (size_t lane = 0; lane < GP_SLICES; lane++) {
    walker->starts[lane + 1] = walker->starts[lane] + ends[lane];
    ends[lane] = walker->starts[lane];
  }
  for (uint32_t i = 0; i < walker->count; i++) walker->order[ends[walker->lanes[i]]++] = i;
}

#include "grid/record.h"

enum { FIRST_ROOM = 256, FREE_QUESTIONS_PER_CELL = 256 };

static bool fail(gp_recorder *recorder, gp_record_status status) {
  if (recorder->status == GP_RECORD_OK) recorder->status = status;
  return false;
}

static bool fail_for_trees(gp_recorder *recorder) {
  return fail(recorder, recorder->trees.is_full ? GP_RECORD_FULL : GP_RECORD_NO_MEMORY);
}

static bool fit(gp_recorder *recorder, size_t room) {
  return gp_walker_fit(&recorder->walker, &recorder->alphabet, room, recorder->trees.memory) ||
         fail(recorder, GP_RECORD_NO_MEMORY);
}

static bool add_room(gp_recorder *recorder) {
  if (recorder->walker.room >= GP_MAX_WORK) return fail(recorder, GP_RECORD_RUNAWAY);
  return fit(recorder, 4 * recorder->walker.room);
}

bool gp_recorder_init(gp_recorder *recorder, uint32_t top_cells, uint32_t layers,
                      gp_memory *memory) {
  gp_alphabet *alphabet = &recorder->alphabet;
  *alphabet = (gp_alphabet){.cells = top_cells * layers, .top_cells = top_cells, .values = 1};
  alphabet->is_used = gp_alloc_zeroed(memory, gp_slot_count(alphabet), sizeof *alphabet->is_used);
  if (!alphabet->is_used) return false;
  for (uint32_t cell = 0; cell < top_cells; cell++) gp_use_slot(alphabet, cell);
  recorder->trees = (gp_trees){.memory = memory, .most_bytes = SIZE_MAX};
  recorder->walker.trees = &recorder->trees;
  recorder->status = GP_RECORD_IDLE;
  recorder->memos = gp_alloc_zeroed(memory, gp_slot_count(alphabet), sizeof(gp_memo));
  recorder->writes = gp_grow(memory, NULL, &recorder->writes_capacity, 1, sizeof(uint32_t));
  return recorder->memos && recorder->writes && gp_trees_clear(&recorder->trees) &&
         fit(recorder, FIRST_ROOM);
}

/* The board has changed, or may have. */
static void forget(gp_recorder *recorder) {
  recorder->epoch++;
  recorder->writes[0] = 0;
}

void gp_record_load(gp_recorder *recorder, gp_entries position) {
  gp_grid_load(&recorder->walker.grid, position);
  recorder->walker.chosen = 0;
  recorder->walker.player.cost = 0;
  recorder->status = GP_RECORD_IDLE;
  recorder->depth = recorder->questions = 0;
  forget(recorder);
}

gp_walk_status gp_record_walk(gp_recorder *recorder, uint32_t call, gp_entries position) {
  gp_record_load(recorder, position);
  recorder->walker.follows = false;
  const gp_walk_status status = gp_walk_call(&recorder->walker, call, GP_NO_SLOT);
  if (status != GP_WALK_CRAMPED) return status;
  recorder->status = GP_RECORD_OK;
  recorder->walker.forced = 0;
  recorder->walker.frame = recorder->walker.frames[0];
  if (add_room(recorder)) recorder->status = GP_RECORD_IDLE;
  return recorder->status == GP_RECORD_RUNAWAY ? GP_WALK_RUNAWAY : GP_WALK_CRAMPED;
}

static gp_activation *innermost(const gp_recorder *recorder) {
  return &recorder->stack[recorder->depth - 1];
}

/* Whether a node holds these words. Those of a switch's table change, and are left out. */
static bool is_same(const uint32_t *node, gp_node_type type, const uint32_t *words, size_t count) {
  const bool is_switch = type >= GP_NODE_GET && type <= GP_NODE_CALL;
  const bool begins_with_branch = type == GP_NODE_WRITE || type == GP_NODE_COST;
  for (size_t at = begins_with_branch; at < count; at++) {
    if (node[at] != words[at] && !(is_switch && at > GP_SUBJECT && at < GP_SWITCH_WORDS)) {
      return false;
    }
  }
  return true;
}

/* The index of the run's next node, which begins with these words; 0 if none is recorded. */
static uint32_t visit(gp_recorder *recorder, gp_node_type type, const uint32_t *words, size_t count,
                      size_t size) {
  gp_trees *trees = &recorder->trees;
  const uint32_t edge = innermost(recorder)->edge;
  if (!edge || recorder->status != GP_RECORD_OK) return 0;
  uint32_t reference = trees->code[edge];
  if (!reference) {
    reference = gp_trees_add(trees, type, words, count, size);
    if (!reference) return fail_for_trees(recorder);
    gp_trees_set(trees, edge, reference);
  } else if (gp_type_of(reference) != type ||
             !is_same(trees->code + (reference >> 4), type, words, count)) {
    return fail(recorder, GP_RECORD_IMPURE);
  }
  return reference >> 4;
}

static void take_case(gp_recorder *recorder, uint32_t node, uint32_t key) {
  innermost(recorder)->edge = gp_trees_edge(&recorder->trees, node, key);
  if (!innermost(recorder)->edge) fail_for_trees(recorder);
}

static void visit_switch(gp_recorder *recorder, gp_node_type type, uint32_t subject, uint32_t key) {
  const uint32_t node = visit(recorder, type, &subject, 1, GP_SWITCH_WORDS);
  if (node) take_case(recorder, node, key);
}

static void activate(gp_recorder *recorder, const uint32_t *call, uint32_t cell) {
  gp_activation *stack = gp_grow(recorder->trees.memory, recorder->stack, &recorder->stack_capacity,
                                 recorder->depth + 1, sizeof *stack);
  if (stack) recorder->stack = stack;
  if (!stack || recorder->depth > GP_MAX_NESTING) {
    fail(recorder, stack ? GP_RECORD_RUNAWAY : GP_RECORD_NO_MEMORY);
    return;
  }
  const size_t used = recorder->depth ? innermost(recorder)->end : 0;
  stack[recorder->depth++] =
      (gp_activation){.next = used, .end = used, .is_for_cell = cell != GP_NO_SLOT};
  forget(recorder);
  if (call) take_case(recorder, 0, *call);
  if (call && cell != GP_NO_SLOT) visit_switch(recorder, GP_NODE_CELL, 0, cell + 1);
}

void gp_record_begin_missed(gp_recorder *recorder) {
  gp_walker *walker = &recorder->walker;
  gp_grid_undo(&walker->grid, walker->frame.logged);
  walker->forced = walker->chosen;
  walker->chosen = walker->frame.chosen;
  recorder->status = GP_RECORD_OK;
  recorder->runs_all_in_lua = false;
  activate(recorder, &walker->frame.call, walker->frame.cell);
}

void gp_record_begin(gp_recorder *recorder, const uint32_t *call) {
  recorder->status = GP_RECORD_OK;
  recorder->runs_all_in_lua = true;
  activate(recorder, call, GP_NO_SLOT);
}

/* Counting every question, recorded or not, ends a loop that goes round and round the board.
 * A run that records nothing, such as a set-up, may have much to ask of every cell. */
static bool may_ask(gp_recorder *recorder) {
  if (recorder->status != GP_RECORD_OK) return false;
  if (++recorder->questions <= GP_MAX_WORK) return true;
  const size_t for_cells = (size_t)FREE_QUESTIONS_PER_CELL * recorder->alphabet.cells;
  if (!recorder->stack[0].edge && recorder->questions <= GP_MAX_WORK + for_cells) return true;
  return fail(recorder, GP_RECORD_RUNAWAY);
}

static gp_memo *memo_of(const gp_recorder *recorder, uint32_t slot) {
  gp_memo *memo = &recorder->memos[slot];
  if (memo->epoch != recorder->epoch) *memo = (gp_memo){.epoch = recorder->epoch, .set = GP_NO_SET};
  return memo;
}

/* Where the value that the run sees in a slot comes from. */
static uint32_t source_of(const gp_recorder *recorder, uint32_t slot) {
  const gp_memo *memo = memo_of(recorder, slot);
  const uint32_t source = memo->is_written ? memo->source : slot | GP_COPY;
  const bool is_known = source & GP_COPY && memo_of(recorder, source & ~GP_COPY)->is_read;
  return is_known ? gp_source_value(&recorder->walker.grid, source) : source;
}

bool gp_record_is(gp_recorder *recorder, uint32_t slot, uint32_t set) {
  if (!may_ask(recorder)) return false;
  const uint32_t source = source_of(recorder, slot), words[] = {source & ~GP_COPY, set};
  const uint32_t value = gp_source_value(&recorder->walker.grid, source);
  const bool answer = gp_set_has(&recorder->alphabet.sets[set], value);
  if (!(source & GP_COPY) || memo_of(recorder, words[0])->set == set) return answer;
  memo_of(recorder, words[0])->set = set;
  memo_of(recorder, words[0])->is_read = answer && !set;
  const uint32_t node = visit(recorder, GP_NODE_IS, words, 2, 4);
  if (node) innermost(recorder)->edge = node + 2 + answer;
  return answer;
}

uint32_t gp_record_get(gp_recorder *recorder, uint32_t slot) {
  if (!may_ask(recorder)) return 0;
  const uint32_t source = source_of(recorder, slot);
  const uint32_t value = gp_source_value(&recorder->walker.grid, source);
  if (!(source & GP_COPY)) return value;
  memo_of(recorder, source & ~GP_COPY)->is_read = true;
  visit_switch(recorder, GP_NODE_GET, source & ~GP_COPY, value);
  return value;
}

/* The first words of `writes` are kept for the leaf that they may become. */
enum { LEAF_WORDS = 2 };

void gp_record_write(gp_recorder *recorder, uint32_t slot, uint32_t source) {
  if (!may_ask(recorder)) return;
  if (source & GP_COPY) source = source_of(recorder, source & ~GP_COPY);
  gp_memo *memo = memo_of(recorder, slot);
  memo->source = source;
  if (memo->is_written) return;
  const size_t count = recorder->writes[0];
  uint32_t *writes = gp_grow(recorder->trees.memory, recorder->writes, &recorder->writes_capacity,
                             2 * count + 3 + LEAF_WORDS, sizeof *writes);
  if (!writes) {
    fail(recorder, GP_RECORD_NO_MEMORY);
    return;
  }
  recorder->writes = writes;
  writes[1 + 2 * writes[0]++] = slot;
  memo->is_written = true;
}

/* Gives the waiting writes their sources, and drops those that are known to change nothing.
 * Returns their size in words. */
static size_t settle_writes(gp_recorder *recorder) {
  uint32_t *writes = recorder->writes, kept = 0;
  gp_alphabet *alphabet = &recorder->alphabet;
  for (size_t i = 0; i < writes[0]; i++) {
    const uint32_t slot = writes[1 + 2 * i], source = source_of(recorder, slot);
    const bool is_read = memo_of(recorder, slot)->is_read;
    if (source == (is_read ? recorder->walker.grid.values[slot] : slot | GP_COPY)) continue;
    writes[1 + 2 * kept] = slot;
    writes[2 + 2 * kept++] = source;
    if (!innermost(recorder)->edge) continue;
    if (source) gp_use_slot(alphabet, slot);
    if (slot < alphabet->cells) continue;
    uint32_t *range = &alphabet->ranges[slot - alphabet->cells];
    if (source >= *range) *range = source + 1;
  }
  writes[0] = kept;
  return 1 + 2 * (size_t)kept;
}

/* Records a node that ends in the waiting writes, after `count` words of its own, and makes them.
 */
static uint32_t visit_writes(gp_recorder *recorder, gp_node_type type, const uint32_t *words,
                             size_t count) {
  const size_t size = settle_writes(recorder);
  uint32_t *writes = recorder->writes;
  while (!gp_make_writes(&recorder->walker.grid, writes)) {
    if (!add_room(recorder)) return 0;
  }
  if (!recorder->stack[0].edge) recorder->walker.grid.logged = 0;
  memmove(writes + count, writes, size * sizeof *writes);
  memcpy(writes, words, count * sizeof *writes);
  const uint32_t node = visit(recorder, type, writes, count + size, count + size);
  forget(recorder);
  return node;
}

void gp_record_flush(gp_recorder *recorder) {
  if (recorder->status != GP_RECORD_OK || !recorder->writes[0]) return;
  const uint32_t next = 0, node = visit_writes(recorder, GP_NODE_WRITE, &next, 1);
  if (node) innermost(recorder)->edge = node;
}

uint32_t gp_record_search(gp_recorder *recorder, gp_node_type type, uint32_t set) {
  gp_record_flush(recorder);
  if (!may_ask(recorder)) return 0;
  const uint32_t answer = gp_survey(&recorder->walker.grid, type, &recorder->alphabet.sets[set]);
  if (type == GP_NODE_FIND && answer) memo_of(recorder, answer - 1)->set = set;
  visit_switch(recorder, type, set, answer);
  return answer;
}

/* The place in the path for the next choice, which holds the first branch to consider. */
static uint32_t *next_choice(gp_recorder *recorder) {
  gp_walker *walker = &recorder->walker;
  if (walker->chosen == GP_MAX_CHOICES) fail(recorder, GP_RECORD_RUNAWAY);
  if (!may_ask(recorder)) return NULL;
  if (walker->chosen >= walker->forced) walker->choices[walker->chosen] = 0;
  return &walker->choices[walker->chosen++];
}

uint32_t gp_record_choose(gp_recorder *recorder, uint32_t count) {
  const uint32_t *choice = next_choice(recorder);
  if (!choice || *choice >= count) return fail(recorder, GP_RECORD_IMPURE);
  const uint32_t node = visit(recorder, GP_NODE_CHOOSE, &count, 1, 1 + (size_t)count);
  if (node) innermost(recorder)->edge = node + 1 + *choice;
  innermost(recorder)->choice = node;
  return *choice;
}

void gp_record_other_return(gp_recorder *recorder, uint32_t branch, uint32_t result,
                            uint32_t name) {
  if (recorder->status != GP_RECORD_OK) return;
  gp_trees *trees = &recorder->trees;
  const uint32_t choice = innermost(recorder)->choice;
  if (!choice || branch >= trees->code[choice]) return;
  const uint32_t words[LEAF_WORDS] = {result, name};
  const size_t size = settle_writes(recorder);
  const uint32_t leaf = gp_trees_add(trees, GP_NODE_RETURN, words, LEAF_WORDS, LEAF_WORDS + size);
  if (!leaf) return; /* a run of its own will find that there is no room */
  memcpy(trees->code + (leaf >> 4) + LEAF_WORDS, recorder->writes, size * sizeof *trees->code);
  gp_trees_set(trees, choice + 1 + branch, leaf);
}

uint32_t gp_record_choose_cell(gp_recorder *recorder, uint32_t set) {
  gp_record_flush(recorder);
  uint32_t *choice = next_choice(recorder);
  if (!choice) return 0;
  const uint32_t node = visit(recorder, GP_NODE_CHOOSE_CELL, &set, 1, GP_SWITCH_WORDS);
  const uint32_t cell =
      gp_grid_find(&recorder->walker.grid, &recorder->alphabet.sets[set], *choice);
  if (cell == GP_NO_SLOT) return fail(recorder, GP_RECORD_REFUSED);
  memo_of(recorder, cell)->set = set;
  if (node) take_case(recorder, node, cell);
  *choice = cell;
  return cell + 1;
}

void gp_record_cost(gp_recorder *recorder, double cost) {
  if (!may_ask(recorder)) return;
  uint32_t words[3] = {0};
  memcpy(words + 1, &cost, sizeof cost);
  const uint32_t node = visit(recorder, GP_NODE_COST, words, 3, 3);
  if (node) innermost(recorder)->edge = node;
}

static gp_walk_status keep_result(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  ((gp_recorder *)walker)->result = result;
  return gp_make_writes(&walker->grid, writes) ? GP_WALK_STOPPED : GP_WALK_CRAMPED;
}

/* Plays a call on its tree, if that knows the way. It then says true, and sets `result`. */
static bool replay(gp_recorder *recorder, uint32_t call, uint32_t cell) {
  gp_walker *walker = &recorder->walker;
  const size_t logged = walker->grid.logged;
  const uint32_t chosen = walker->chosen;
  walker->on_return = keep_result;
  walker->on_refusal = NULL;
  walker->follows = true;
  while (!recorder->runs_all_in_lua && recorder->status == GP_RECORD_OK) {
    const gp_walk_status status = gp_walk_call(walker, call, cell);
    recorder->questions += walker->player.work;
    if (status == GP_WALK_STOPPED) return true;
    gp_grid_undo(&walker->grid, logged);
    walker->chosen = chosen;
    if (status == GP_WALK_MISSED) break;
    if (status == GP_WALK_CRAMPED) add_room(recorder);
    if (status == GP_WALK_DONE) fail(recorder, GP_RECORD_REFUSED);
    if (status == GP_WALK_RUNAWAY) fail(recorder, GP_RECORD_RUNAWAY);
  }
  return false;
}

static gp_called end_call(gp_recorder *recorder, uint32_t result) {
  gp_activation *caller = innermost(recorder);
  caller->next = caller->end = recorder->depth > 1 ? caller[-1].end : 0;
  forget(recorder);
  if (caller->site) take_case(recorder, caller->site, result);
  return (gp_called){.result = result};
}

static gp_called hand_to_lua(gp_recorder *recorder, uint32_t cell) {
  const gp_activation caller = *innermost(recorder);
  if (recorder->status == GP_RECORD_OK) activate(recorder, caller.edge ? &caller.call : NULL, cell);
  return (gp_called){.needs_lua = true, .cell = cell};
}

static gp_called call_for_next_cell(gp_recorder *recorder) {
  gp_activation *caller = innermost(recorder);
  while (caller->next < caller->end) {
    const uint32_t cell = recorder->cells[caller->next++];
    const uint32_t value = recorder->walker.grid.values[cell];
    if (!gp_set_has(&recorder->alphabet.sets[caller->set], value)) continue;
    if (!replay(recorder, caller->call, cell)) return hand_to_lua(recorder, cell);
    if (recorder->result & 1) return end_call(recorder, recorder->result);
  }
  return end_call(recorder, 0);
}

static bool list_cells(gp_recorder *recorder, const gp_set *set, bool is_reversed) {
  gp_activation *caller = innermost(recorder);
  gp_grid *grid = &recorder->walker.grid;
  const size_t count = gp_grid_count(grid, set);
  uint32_t *cells = gp_grow(recorder->trees.memory, recorder->cells, &recorder->cells_capacity,
                            caller->end + count, sizeof *cells);
  if (!cells) return fail(recorder, GP_RECORD_NO_MEMORY);
  recorder->cells = cells;
  for (uint32_t i = 0, from = 0; i < count; i++, from++) {
    from = gp_grid_find(grid, set, from);
    cells[caller->end + (is_reversed ? count - 1 - i : i)] = from;
  }
  caller->end += count;
  return true;
}

gp_called gp_record_call(gp_recorder *recorder, const uint32_t site[GP_CALL_WORDS]) {
  gp_record_flush(recorder);
  if (!may_ask(recorder)) return (gp_called){0};
  gp_activation *caller = innermost(recorder);
  caller->site = visit(recorder, GP_NODE_CALL, site, GP_CALL_WORDS, GP_CALL_WORDS);
  caller->call = site[GP_SUBJECT];
  caller->set = site[GP_CALL_SET];
  if (caller->set != GP_NO_SET) {
    list_cells(recorder, &recorder->alphabet.sets[caller->set], site[GP_CALL_REVERSED]);
    return call_for_next_cell(recorder);
  }
  if (replay(recorder, caller->call, GP_NO_SLOT)) return end_call(recorder, recorder->result);
  return hand_to_lua(recorder, GP_NO_SLOT);
}

gp_called gp_record_return(gp_recorder *recorder, uint32_t result, uint32_t name) {
  if (recorder->status != GP_RECORD_OK) return (gp_called){0};
  if (innermost(recorder)->is_for_cell && !(result & 1)) result = 0; /* no caller sees it */
  const uint32_t words[LEAF_WORDS] = {result, name};
  visit_writes(recorder, GP_NODE_RETURN, words, LEAF_WORDS);
  if (recorder->status != GP_RECORD_OK || recorder->depth == 1) {
    fail(recorder, GP_RECORD_IDLE);
    return (gp_called){0};
  }
  recorder->depth--;
  const bool goes_on = innermost(recorder)->set != GP_NO_SET && !(result & 1);
  return goes_on ? call_for_next_cell(recorder) : end_call(recorder, result);
}

void gp_record_refuse(gp_recorder *recorder, uint32_t reason, uint32_t name) {
  if (recorder->status != GP_RECORD_OK) return;
  const uint32_t words[] = {reason, name};
  visit(recorder, GP_NODE_REFUSE, words, 2, 2);
  fail(recorder, GP_RECORD_REFUSED);
}

#include "grid/space.h"

#include "base/clock.h"
#include "grid/race.h"

/* Fewer positions than this are walked one by one. */
enum { WORTH_SLICING = 6 };

/* After a position that took this many steps, it pays to look at the clock. */
enum { SLOW_WORK = 256 };

/* One thread's scratch. */
typedef struct gp_grid_scratch {
  gp_walker walker; /* first, too */
  const gp_grid_space *space;
  uint64_t *shown; /* the key of the position on the board */
  gp_batch *batch; /* that takes the moves being made */
  uint32_t parent;
  /* NULL where slicing does not suit. Moves that it has listed outlast a suspension. */
  gp_sliced_walker *sliced;
  uint32_t first_sliced; /* the position in its first lane */
  gp_race race; /* Its way is true for walking one by one, which some rules make the quicker. */
} gp_grid_scratch;

static void *new_scratch(const gp_space *base, gp_memory *memory) {
  const gp_grid_space *space = (const gp_grid_space *)base;
  const gp_codec *codec = &space->codec;
  gp_grid_scratch *scratch = gp_alloc_zeroed(memory, 1, sizeof *scratch);
  if (!scratch || !gp_walker_fit(&scratch->walker, space->alphabet, space->room, memory)) {
    return NULL;
  }
  scratch->walker.trees = space->trees;
  scratch->space = space;
  for (size_t index = 0; index < GP_MAX_VARIABLES; index++) {
    const bool changes = codec->variables[index].mask;
    scratch->walker.grid.values[codec->cells + index] = changes ? 0 : codec->start[index];
  }
  scratch->shown = gp_alloc_zeroed(memory, codec->words, sizeof *scratch->shown);
  if (!scratch->shown) return NULL;
  if (base->has_costs || !gp_slicing_suits(space->alphabet)) return scratch;
  const size_t moves = 2 * (size_t)GP_SLICES * base->most_moves;
  scratch->sliced = gp_sliced_walker_new(codec, space->alphabet, space->trees, moves, memory);
  return scratch->sliced ? scratch : NULL;
}

bool gp_grid_scratch_fits(const void *scratch) {
  return gp_grid_fits(&((const gp_grid_scratch *)scratch)->walker.grid);
}

static GP_INLINE gp_walk_status walk_from(gp_grid_scratch *scratch, const uint64_t *key,
                                          uint32_t call) {
  const gp_codec *codec = &scratch->space->codec;
  gp_walker *walker = &scratch->walker;
  gp_show_key(codec, &walker->grid, scratch->shown, key);
  for (size_t word = 0; word < codec->words; word++) scratch->shown[word] = key[word];
  walker->chosen = 0;
  walker->player.cost = 0;
  const gp_walk_status status = gp_walk_call(walker, call, GP_NO_SLOT);
  gp_grid_undo(&walker->grid, 0);
  return status;
}

static gp_walk_status stop_if_true(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)walker, (void)writes;
  return result & 1 ? GP_WALK_STOPPED : GP_WALK_DONE;
}

/* DONE, with `*is_won` set, or what stopped the walk. */
static gp_walk_status test_goal(gp_grid_scratch *scratch, const uint64_t *key, bool *is_won) {
  scratch->walker.on_return = stop_if_true;
  const gp_walk_status status = walk_from(scratch, key, GP_WIN_CALL);
  *is_won = status == GP_WALK_STOPPED;
  return *is_won ? GP_WALK_DONE : status;
}

static size_t find_win(const gp_space *space, void *work, const uint64_t *keys, size_t count,
                       int *cause) {
  gp_grid_scratch *scratch = work;
  for (size_t first = 0; first < count; first += GP_SLICES) {
    const size_t size = gp_smaller(count - first, GP_SLICES);
    uint64_t open = UINT64_MAX >> (64 - size);
    if (scratch->sliced && size >= WORTH_SLICING) {
      open = gp_sliced_test_goal(scratch->sliced, keys + first * space->words, size);
    }
    for (; open; open &= open - 1) {
      const size_t index = first + gp_lowest_bit(open);
      bool is_won = false;
      *cause = (int)test_goal(scratch, keys + index * space->words, &is_won);
      if (is_won || *cause) return index;
    }
  }
  return count;
}

/* The key that a move leads to. STOPPED if the move is none. */
static GP_INLINE gp_walk_status arrive(gp_grid_scratch *scratch, const uint32_t *writes,
                                       uint64_t *key) {
  const gp_grid_space *space = scratch->space;
  gp_grid *grid = &scratch->walker.grid;
  const gp_walk_status status = gp_next_key(&space->codec, grid, scratch->shown, writes, key);
  uint64_t changes = 0;
  for (size_t word = 0; word < space->codec.words; word++) {
    changes |= key[word] ^ scratch->shown[word];
  }
  return status != GP_WALK_DONE || changes ? status : GP_WALK_STOPPED;
}

static gp_walk_status add_arrival(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)result;
  gp_grid_scratch *scratch = (gp_grid_scratch *)walker;
  const gp_space *space = &scratch->space->space;
  gp_batch *batch = scratch->batch;
  const size_t count = batch->next.count;
  if (count == batch->capacity * space->most_moves) return GP_WALK_BATCH_FULL;
  const gp_walk_status status = arrive(scratch, writes, batch->next.keys + count * space->words);
  batch->next.parents[count] = scratch->parent;
  if (space->has_costs) batch->next.costs[count] = scratch->space->move_cost + walker->player.cost;
  batch->next.count = count + (status == GP_WALK_DONE);
  return status == GP_WALK_STOPPED ? GP_WALK_DONE : status;
}

/* The lane in which the batch's next position has been expanded, or GP_SLICES if in none. */
static size_t lane_of_next(gp_grid_scratch *scratch, const gp_batch *batch) {
  gp_sliced_walker *sliced = scratch->sliced;
  if (!sliced) return GP_SLICES;
  const uint32_t id = batch->first + (uint32_t)batch->done;
  const size_t size = gp_smaller(batch->count - batch->done, GP_SLICES);
  if (id - scratch->first_sliced >= sliced->positions) {
    if (size < WORTH_SLICING || scratch->race.way) return GP_SLICES;
    uint64_t lanes = 0;
    for (size_t lane = 0; lane < size; lane++) {
      lanes |= (uint64_t)(batch->masks[batch->done + lane] != GP_MASK_WON) << lane;
    }
    gp_sliced_expand(sliced, batch->keys + batch->done * sliced->board.codec->words, size, lanes);
    scratch->first_sliced = id;
  }
  const size_t lane = id - scratch->first_sliced;
  return sliced->unlisted >> lane & 1 ? GP_SLICES : lane;
}

static GP_INLINE gp_walk_status copy_moves(const gp_grid_scratch *scratch, size_t lane,
                                           gp_batch *batch, const size_t words) {
  const gp_sliced_walker *sliced = scratch->sliced;
  const uint32_t first = sliced->starts[lane], end = sliced->starts[lane + 1];
  const uint64_t *from = batch->keys + batch->done * words;
  size_t count = batch->next.count;
  if (count + end - first > batch->capacity * scratch->space->space.most_moves) {
    return GP_WALK_BATCH_FULL;
  }
  for (uint32_t i = first; i < end; i++) {
    const uint64_t *key = sliced->keys + sliced->order[i] * words;
    uint64_t changes = 0;
    for (size_t word = 0; word < words; word++) {
      changes |= key[word] ^ from[word];
      batch->next.keys[count * words + word] = key[word];
    }
    batch->next.parents[count] = scratch->parent;
    count += changes != 0;
  }
  batch->next.count = count;
  return GP_WALK_DONE;
}

static gp_walk_status expand_next(gp_grid_scratch *scratch, gp_batch *batch, size_t words) {
  const size_t lane = lane_of_next(scratch, batch);
  scratch->parent = batch->first + (uint32_t)batch->done;
  if (lane == GP_SLICES) return walk_from(scratch, batch->keys + batch->done * words, GP_MOVE_CALL);
  switch (words) {
  case 1: return copy_moves(scratch, lane, batch, 1);
  case 2: return copy_moves(scratch, lane, batch, 2);
  case 3: return copy_moves(scratch, lane, batch, 3);
  default: return copy_moves(scratch, lane, batch, words);
  }
}

static void count_time(gp_grid_scratch *scratch, double seconds, size_t positions) {
  gp_race_count(&scratch->race, seconds, positions);
  if (scratch->race.way) scratch->sliced->positions = 0;
}

static void expand(const gp_space *space, void *work, gp_batch *batch) {
  gp_grid_scratch *scratch = work;
  scratch->walker.on_return = add_arrival;
  scratch->batch = batch;
  batch->next.count = 0;
  batch->cause = 0;
  const bool is_timed = scratch->sliced && batch->count >= gp_smaller(batch->capacity, GP_SLICES);
  const double began = is_timed ? gp_now() : 0;
  for (batch->done = 0; batch->done < batch->count; batch->done++) {
    if (batch->masks[batch->done] == GP_MASK_WON) continue;
    if (batch->done && scratch->walker.player.work > SLOW_WORK && gp_now() >= batch->deadline)
      break;
    const size_t count = batch->next.count;
    batch->cause = (int)expand_next(scratch, batch, space->words);
    if (!batch->cause) continue;
    batch->next.count = count;
    if (batch->cause != GP_WALK_MISSED || !batch->may_put_off) break;
    batch->masks[batch->done] = GP_MASK_PUT_OFF;
    batch->has_put_off = true;
    batch->cause = 0;
  }
  if (is_timed) count_time(scratch, gp_now() - began, batch->done);
  gp_grid_swap_kinds(scratch->space, batch->next.keys, batch->next.count);
  memset(batch->next.masks, 0, batch->next.count);
}

static double lower_bound(const gp_space *base, const uint64_t *key) {
  const gp_grid_space *space = (const gp_grid_space *)base;
  const gp_codec *codec = &space->codec;
  double sum = 0;
  if (!space->bounds) return 0;
  if (codec->is_sparse) {
    for (uint32_t field = 0; field < codec->pieces; field++) {
      const gp_entry piece = gp_entry_in(codec, key, field);
      sum += space->bounds[piece.value][piece.slot];
    }
    return sum;
  }
  for (size_t cell = 0; cell < codec->cells; cell++) {
    sum += space->bounds[gp_get_field(key, &codec->fields[cell])][cell];
  }
  return sum;
}

static size_t list_facts(const gp_space *space, const uint64_t *key, gp_fact *facts) {
  return gp_decode(&((const gp_grid_space *)space)->codec, key, facts);
}

void gp_grid_space_init(gp_grid_space *space, const gp_alphabet *alphabet, gp_trees *trees) {
  *space = (gp_grid_space){.space = {.most_moves = 8,
                                     .cells = alphabet->cells,
                                     .update_copy = gp_grid_update_copy,
                                     .new_scratch = new_scratch,
                                     .expand = expand,
                                     .find_win = find_win,
                                     .lower_bound = lower_bound,
                                     .list_facts = list_facts},
                           .alphabet = alphabet,
                           .trees = trees,
                           .room = 256};
}

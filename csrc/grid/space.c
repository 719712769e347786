#include "grid/space.h"

#include "search/search.h"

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
  return scratch->shown ? scratch : NULL;
}

static GP_INLINE gp_walk_status walk_from(gp_grid_scratch *scratch, const uint64_t *key,
                                          uint32_t call) {
  const gp_codec *codec = &scratch->space->codec;
  gp_walker *walker = &scratch->walker;
  gp_show_key(codec, &walker->grid, scratch->shown, key);
  for (size_t word = 0; word < codec->words; word++) scratch->shown[word] = key[word];
  walker->chosen = 0;
  walker->cost = 0;
  const gp_walk_status status = gp_walk_call(walker, call, GP_NO_SLOT);
  gp_grid_undo(&walker->grid, 0);
  return status;
}

static gp_walk_status stop_if_true(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)walker, (void)writes;
  return result & 1 ? GP_WALK_STOPPED : GP_WALK_DONE;
}

gp_walk_status gp_grid_test_goal(gp_grid_scratch *scratch, const uint64_t *key, bool *is_won) {
  scratch->walker.on_return = stop_if_true;
  const gp_walk_status status = walk_from(scratch, key, GP_WIN_CALL);
  *is_won = status == GP_WALK_STOPPED;
  return *is_won ? GP_WALK_DONE : status;
}

gp_walk_status gp_grid_walk_moves(gp_grid_scratch *scratch, const uint64_t *key) {
  return walk_from(scratch, key, GP_MOVE_CALL);
}

static size_t find_win(const gp_space *space, void *scratch, const uint64_t *keys, size_t count,
                       int *cause) {
  for (size_t index = 0; index < count; index++) {
    bool is_won = false;
    *cause = (int)gp_grid_test_goal(scratch, keys + index * space->words, &is_won);
    if (is_won || *cause) return index;
  }
  return count;
}

static gp_walk_status add_arrival(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)result;
  gp_grid_scratch *scratch = (gp_grid_scratch *)walker;
  const gp_space *space = &scratch->space->space;
  gp_batch *batch = scratch->target;
  const size_t count = batch->next.count;
  if (count == batch->capacity * space->most_moves) return GP_WALK_BATCH_FULL;
  const gp_walk_status status =
      gp_grid_arrive(scratch, writes, batch->next.keys + count * space->words);
  batch->next.parents[count] = scratch->parent;
  batch->next.count = count + (status == GP_WALK_DONE);
  return status == GP_WALK_STOPPED ? GP_WALK_DONE : status;
}

static void expand(const gp_space *space, void *work, gp_batch *batch) {
  gp_grid_scratch *scratch = work;
  scratch->walker.on_return = add_arrival;
  scratch->target = batch;
  batch->next.count = 0;
  for (batch->done = 0; batch->done < batch->count; batch->done++) {
    if (batch->masks[batch->done] == GP_MASK_WON) continue;
    const size_t count = batch->next.count;
    scratch->parent = batch->first + (uint32_t)batch->done;
    batch->cause = (int)gp_grid_walk_moves(scratch, batch->keys + batch->done * space->words);
    if (!batch->cause) continue;
    batch->next.count = count;
    break;
  }
  memset(batch->next.masks, 0, batch->next.count);
}

void gp_grid_space_init(gp_grid_space *space, const gp_alphabet *alphabet, const gp_trees *trees) {
  *space = (gp_grid_space){.space = {.most_moves = 8,
                                     .worth_threads = 1 << 10,
                                     .new_scratch = new_scratch,
                                     .expand = expand,
                                     .find_win = find_win},
                           .alphabet = alphabet,
                           .trees = trees,
                           .room = 256};
}

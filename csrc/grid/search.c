#include "grid/search.h"

#include <math.h>

#include "base/clock.h"

enum { STRETCH = 1 << 12 };

/* The threads' copy of the trees may take only one part in this many from the positions. */
enum { COPY_SHARE = 8 };

static bool run_out_of_memory(gp_grid_search *self) {
  self->search->status = GP_OUT_OF_MEMORY;
  return false;
}

gp_entries gp_grid_search_position(gp_grid_search *self, uint32_t id) {
  const gp_codec *codec = id < self->old_keys ? &self->old_codec : &self->space.codec;
  const size_t bytes = codec->words * sizeof *self->key;
  memcpy(self->key, self->search->store.keys + id * bytes, bytes);
  return (gp_entries){self->entries, gp_decode(codec, self->key, self->entries)};
}

/* Says whether every key is in the present codec. It works from the last, since keys may grow. */
static bool repack(gp_grid_search *self, double deadline) {
  const gp_store *store = &self->search->store;
  for (size_t count = 1; self->old_keys; self->old_keys--, count++) {
    if (count % STRETCH == 0 && gp_now() >= deadline) return false;
    const uint32_t id = (uint32_t)self->old_keys - 1;
    gp_encode(&self->space.codec, gp_grid_search_position(self, id), self->key);
    memcpy(store->keys + id * store->width, self->key, store->width);
  }
  gp_codec_free(&self->old_codec, store->memory);
  return true;
}

static bool change_codec(gp_grid_search *self, const uint32_t *start) {
  gp_store *store = &self->search->store;
  gp_grid_space *space = &self->space;
  gp_codec codec;
  if (!gp_codec_init(&codec, space->alphabet, start, self->pieces, space->codec.words,
                     store->memory)) {
    return false;
  }
  const size_t most = codec.pieces > space->codec.pieces ? codec.pieces : space->codec.pieces;
  gp_entry *entries =
      gp_resize(store->memory, self->entries, most + GP_MAX_VARIABLES, sizeof *entries);
  if (entries) self->entries = entries;
  uint64_t *key = gp_resize(store->memory, self->key, codec.words, sizeof *key);
  if (key) self->key = key;
  if (!entries || !key) return false;
  if (store->count && !gp_store_widen(store, codec.words * sizeof *key)) return false;
  store->width = codec.words * sizeof *key;
  self->old_codec = space->codec;
  self->old_keys = store->count;
  space->codec = codec;
  space->space.words = codec.words;
  space->space.key_bits = 64 * codec.words;
  space->space.most_facts = codec.pieces + GP_MAX_VARIABLES;
  self->needs_refit = true;
  return true;
}

/* Dense keys hold any number of pieces, so the most that they have held is not known. */
static void count_pieces(gp_grid_search *self) {
  const gp_codec *codec = &self->space.codec;
  if (codec->is_sparse && codec->pieces > self->pieces) self->pieces = codec->pieces;
  if (!codec->is_sparse) self->pieces = codec->cells;
}

/* Brings the keys and the workspace up to what has been learned. False if they are not ready. */
static bool prepare(gp_grid_search *self, double deadline) {
  const gp_codec *codec = &self->space.codec;
  if (!repack(self, deadline)) return false;
  if (!gp_codec_fits(codec, self->space.alphabet) || self->pieces > codec->pieces) {
    gp_solver_stop_threads(self->solver);
    if (self->search->store.count > 1) count_pieces(self);
    if (!change_codec(self, codec->start)) return run_out_of_memory(self);
    if (!repack(self, deadline)) return false;
  }
  if (!self->needs_refit && gp_grid_scratch_fits(self->solver->scratch)) return true;
  self->needs_refit = false;
  return gp_solver_refit(self->solver) || run_out_of_memory(self);
}

bool gp_grid_search_begin(gp_grid_search *self, gp_entries start, const gp_method *method,
                          size_t threads) {
  const uint32_t cells = self->space.alphabet->cells;
  uint32_t variables[GP_MAX_VARIABLES] = {0};
  for (size_t index = 0; index < start.count; index++) {
    const gp_entry entry = gp_entry_at(start, index);
    if (entry.slot >= cells) variables[entry.slot - cells] = entry.value;
    self->pieces += entry.slot < cells;
  }
  self->space.most_copied_bytes = self->search->store.memory->cap / COPY_SHARE;
  if (!change_codec(self, variables)) return false;
  self->needs_refit = false;
  gp_encode(&self->space.codec, start, self->key);
  gp_grid_order_kinds(&self->space, start);
  gp_grid_swap_kinds(&self->space, self->key, 1);
  self->solver = gp_solver_new(method, self->search, &self->space.space, threads);
  if (self->solver) method->add_start(self->solver, self->key);
  return self->solver != NULL;
}

/* Resumes a search that only lacked room. */
static void make_room(gp_grid_search *self) {
  gp_grid_space *space = &self->space;
  if (self->search->status != GP_SUSPENDED) return;
  if (self->search->cause == GP_WALK_KEY_FULL) {
    self->pieces =
        gp_smaller(space->codec.pieces + space->codec.pieces / 4 + 1, space->codec.cells);
  } else if (self->search->cause == GP_WALK_BATCH_FULL) {
    space->space.most_moves *= 2;
  } else if (self->search->cause == GP_WALK_CRAMPED && space->room < GP_MAX_WORK) {
    space->room *= 4;
  } else {
    return;
  }
  self->needs_refit = true;
  self->search->status = GP_RUNNING;
}

void gp_grid_search_run(gp_grid_search *self, double deadline) {
  while (self->search->status == GP_RUNNING && prepare(self, deadline)) {
    gp_solver_run(self->solver, deadline);
    make_room(self);
    if (gp_now() >= deadline) return;
  }
}

uint32_t gp_grid_search_step(gp_grid_search *self) {
  if (!prepare(self, HUGE_VAL)) return GP_NO_ID;
  const uint32_t id = gp_solver_step(self->solver);
  make_room(self);
  return id;
}

uint32_t gp_grid_search_find(gp_grid_search *self, gp_entries position) {
  repack(self, HUGE_VAL);
  gp_store *store = &self->search->store;
  gp_store_room room = GP_STORE_BUSY;
  while (room == GP_STORE_BUSY) room = gp_store_reserve(store, 0, 0);
  const bool has_key = gp_encode(&self->space.codec, position, self->key);
  gp_grid_swap_kinds(&self->space, self->key, has_key);
  return has_key ? gp_store_find_words(store, self->key) : GP_NO_ID;
}

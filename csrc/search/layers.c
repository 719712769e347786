#include "search/layers.h"

#include <assert.h>
#include <string.h>

#include "base/clock.h"
#include "base/sizes.h"

enum {
  WORDS_A_BATCH = 1 << 10,
  WORTH_THREADS = 1 << 14, /* positions left in a pass */
  LEAST_SHARE = 64,
  STRETCH = 1 << 17,
  USEFUL_THREADS = 4, /* one thread does all the storing, and more could not be kept busy */
};

/* Starting the threads takes about a tenth of the first, and a batch about the second. */
static const double WORTH_SECONDS = 6e-4, SHARE_SECONDS = 2e-4;

bool gp_layers_init(gp_layers *layers, gp_search *search, const gp_space *space, size_t f_value) {
  search->store.width = space->key_bits <= 32 ? sizeof(uint32_t) : space->words * sizeof(uint64_t);
  search->store.keeps_masks = space->uses_masks || search->records_graph;
  search->store.forgets_ids = search->store.width == sizeof(uint32_t) && !search->records_graph;
  *layers = (gp_layers){.search = search,
                        .space = space,
                        .f_value = f_value,
                        .delta = !space->has_bound,
                        .unsuspended = WORTH_THREADS};
  return gp_layers_refit(layers);
}

bool gp_layers_refit(gp_layers *layers) {
  const gp_space *space = layers->space;
  gp_memory *memory = &layers->search->workspace;
  size_t capacity = WORDS_A_BATCH / (space->most_moves * space->words);
  if (space->most_moves > 4) capacity *= 4;
  gp_memory_release(memory);
  layers->pool = NULL;
  layers->scratch = space->new_scratch(space, memory);
  return layers->scratch && gp_batch_init(&layers->batch, space, memory, capacity ? capacity : 1);
}

static void suspend(gp_layers *layers, size_t id, int cause) {
  gp_search *search = layers->search;
  if (search->status != GP_RUNNING && search->status != GP_SUSPENDED) {
    layers->deferred = search->status;
  }
  search->status = GP_SUSPENDED;
  search->last = (uint32_t)id;
  search->cause = cause;
  layers->unsuspended = 0;
}

/* Moves `tested` up to the next position that meets the goal, and says whether there is one. */
static bool find_candidate(gp_layers *layers) {
  const gp_store *store = &layers->search->store;
  const gp_space *space = layers->space;
  while (layers->tested < store->count && layers->search->status != GP_SOLVED) {
    size_t count = gp_smaller(store->count - layers->tested, layers->batch.capacity);
    int cause = 0;
    gp_store_read(store, layers->tested, count, layers->batch.keys);
    size_t passed = space->find_win(space, layers->scratch, layers->batch.keys, count, &cause);
    layers->tested += passed;
    if (cause) suspend(layers, layers->tested, cause);
    if (passed < count) return !cause;
  }
  return false;
}

uint32_t gp_layers_take_candidate(gp_layers *layers) {
  return find_candidate(layers) ? (uint32_t)layers->tested++ : GP_NO_ID;
}

static void accept_wins(gp_layers *layers) {
  while (!layers->has_predicate && find_candidate(layers)) {
    gp_search_accept(layers->search, (uint32_t)layers->tested++);
  }
}

/* False if the search ran out of memory, or the deadline came first. */
static bool make_room(gp_search *search, size_t count, double deadline) {
  for (;;) {
    gp_store_room room = gp_store_reserve(&search->store, count, 0);
    if (room == GP_STORE_FULL) search->status = GP_OUT_OF_MEMORY;
    if (room != GP_STORE_BUSY) return room == GP_STORE_READY;
    if (deadline > 0 && gp_now() >= deadline) return false;
  }
}

static void store_arrivals(gp_search *search, gp_arrivals *arrivals) {
  if (gp_store_add_all(&search->store, arrivals, search->max_states) < arrivals->count) {
    search->status = GP_OUT_OF_STATES;
  }
}

void gp_layers_add_start(gp_layers *layers, const uint64_t *key) {
  if (layers->search->status != GP_RUNNING || !make_room(layers->search, 1, 0)) return;
  assert(!layers->space->has_bound || !layers->search->store.count);
  gp_arrivals *start = &layers->batch.next;
  memcpy(start->keys, key, layers->space->words * sizeof *key);
  start->count = 1;
  start->parents[0] = GP_NO_ID;
  start->masks[0] = 0;
  store_arrivals(layers->search, start);
  accept_wins(layers);
}

static size_t pass_end(const gp_layers *layers) {
  return layers->delta ? layers->stretch_end : layers->search->store.count;
}

static size_t cursor(const gp_layers *layers) {
  return layers->cursors[layers->delta];
}

static void begin_layer(gp_layers *layers) {
  gp_search *search = layers->search;
  layers->starts[1] = layers->starts[0];
  layers->starts[0] = search->store.count;
  if (layers->cursors[layers->space->has_bound ? 2 : 1] == search->store.count) {
    search->status = GP_EXHAUSTED;
  } else if (++layers->f_value > search->max_moves) {
    search->status = GP_OUT_OF_MOVES;
  }
}

/* False if this layer has none left. */
static bool begin_stretch(gp_layers *layers) {
  for (int delta = layers->space->has_bound ? 2 : 1; delta; delta--) {
    if (layers->cursors[delta] == layers->starts[delta - 1]) continue;
    layers->delta = delta;
    layers->stretch_end = layers->starts[delta - 1];
    if (layers->space->has_bound) {
      layers->stretch_end = gp_smaller(layers->stretch_end, cursor(layers) + STRETCH);
    }
    return true;
  }
  return false;
}

/* Moves on to a pass that has work left, and says whether there may be work now. */
static bool find_work(gp_layers *layers) {
  gp_search *search = layers->search;
  if (layers->has_predicate && find_candidate(layers)) return false;
  accept_wins(layers);
  if (search->status == GP_RUNNING) search->status = layers->deferred;
  if (search->status == GP_RUNNING && layers->f_value > search->max_moves) {
    search->status = GP_OUT_OF_MOVES;
  }
  while (search->status == GP_RUNNING && cursor(layers) == pass_end(layers)) {
    if (layers->space->has_bound && layers->delta) {
      layers->delta = 0;
    } else if (!begin_stretch(layers)) {
      begin_layer(layers);
    }
  }
  return search->status == GP_RUNNING;
}

static void fill(const gp_layers *layers, gp_batch *batch, size_t first, size_t most,
                 double deadline) {
  const gp_store *store = &layers->search->store;
  batch->first = (uint32_t)first;
  batch->count = gp_smaller(pass_end(layers) - first, most);
  batch->delta = layers->delta;
  batch->deadline = deadline;
  gp_store_read(store, first, batch->count, batch->keys);
  if (store->masks) {
    memcpy(batch->masks, store->masks + first, batch->count);
  } else {
    memset(batch->masks, 0, batch->count);
  }
}

static void record_moves(gp_search *search, const gp_batch *batch) {
  if (!gp_graph_reserve(&search->graph, search->store.memory, batch->done, batch->next.count)) {
    search->status = GP_OUT_OF_MEMORY;
    return;
  }
  size_t move = 0;
  for (size_t id = batch->first; id < batch->first + batch->done; id++) {
    for (; move < batch->next.count && batch->next.parents[move] == id; move++) {
      gp_graph_add_move(&search->graph, batch->next.ids[move]);
    }
    gp_graph_end_position(&search->graph);
  }
}

/* Stores what an expanded batch leads to. Says whether the next batch may follow it. */
static bool absorb(gp_layers *layers, gp_batch *batch, double deadline) {
  gp_search *search = layers->search;
  assert(batch->first == cursor(layers) && batch->done <= batch->count);
  assert(batch->next.count <= batch->capacity * layers->space->most_moves);
  if (!make_room(search, batch->next.count, deadline)) return false;
  store_arrivals(search, &batch->next);
  layers->cursors[layers->delta] += batch->done;
  layers->unsuspended += batch->done;
  if (search->status == GP_RUNNING && search->records_graph) record_moves(search, batch);
  if (search->status == GP_RUNNING && batch->done < batch->count && batch->cause) {
    suspend(layers, cursor(layers), batch->cause);
  }
  accept_wins(layers);
  return batch->done == batch->count;
}

static void work_alone(gp_layers *layers, size_t most, double deadline) {
  gp_batch *batch = &layers->batch;
  fill(layers, batch, cursor(layers), most, deadline);
  const double began = gp_now();
  layers->space->expand(layers->space, layers->scratch, batch);
  if (batch->done == batch->capacity)
    layers->seconds_each = (gp_now() - began) / (double)batch->done;
  absorb(layers, batch, deadline);
}

static bool start_pool(gp_layers *layers) {
  /* A suspension drops the batches that the threads have expanded ahead. */
  const size_t likely_run = gp_smaller(pass_end(layers) - cursor(layers), layers->unsuspended);
  const bool is_worth_it =
      likely_run >= WORTH_THREADS || (double)likely_run * layers->seconds_each >= WORTH_SECONDS;
  if (layers->has_predicate || !is_worth_it) return false;
  if (!layers->threads) layers->threads = gp_smaller(gp_processor_count(), USEFUL_THREADS);
  if (layers->threads > 1 && !layers->pool) {
    gp_memory *memory = &layers->search->workspace;
    layers->pool = gp_pool_new(layers->space, memory, layers->scratch, layers->threads);
    if (!layers->pool) layers->threads = 1;
  }
  return layers->pool && gp_pool_start(layers->pool);
}

static void work_with_pool(gp_layers *layers, double deadline) {
  size_t posted = cursor(layers), share = LEAST_SHARE;
  while (share < WORTH_THREADS && (double)share * layers->seconds_each < SHARE_SECONDS) share *= 2;
  do {
    gp_batch *blank = NULL;
    while (posted < pass_end(layers) && (blank = gp_pool_blank(layers->pool))) {
      fill(layers, blank, posted, gp_smaller(blank->capacity, share), deadline);
      posted += blank->count;
      gp_pool_post(layers->pool);
    }
  } while (absorb(layers, gp_pool_collect(layers->pool), deadline) &&
           layers->search->status == GP_RUNNING && cursor(layers) < pass_end(layers) &&
           gp_now() < deadline);
  gp_pool_stop(layers->pool);
}

void gp_layers_run(gp_layers *layers, double deadline) {
  while (find_work(layers)) {
    if (start_pool(layers)) {
      work_with_pool(layers, deadline);
    } else {
      work_alone(layers, layers->batch.capacity, deadline);
    }
    if (gp_now() >= deadline) return;
  }
}

uint32_t gp_layers_step(gp_layers *layers) {
  if (!find_work(layers)) return GP_NO_ID;
  gp_store_recall_ids(&layers->search->store); /* whoever steps will look positions up */
  work_alone(layers, 1, 0);
  return layers->batch.first;
}

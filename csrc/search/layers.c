#include "search/layers.h"

#include <string.h>

#include "base/clock.h"
#include "base/sizes.h"

enum {
  WORDS_A_BATCH = 1 << 10,
  WORTH_THREADS = 1 << 14, /* positions left in a pass */
  STRETCH = 1 << 17,
  USEFUL_THREADS = 4, /* one thread does all the storing, and more could not be kept busy */
};

bool gp_layers_init(gp_layers *layers, gp_search *search, const gp_space *space, size_t rank) {
  gp_memory *memory = search->store.memory;
  search->store.width = space->key_bits <= 32 ? sizeof(uint32_t) : space->words * sizeof(uint64_t);
  search->store.keeps_notes = space->uses_notes || search->maps;
  search->store.forgets_ids = search->store.width == sizeof(uint32_t) && !search->maps;
  *layers = (gp_layers){.search = search, .space = space, .rank = rank, .rise = !space->has_bound};
  size_t capacity = WORDS_A_BATCH / (space->most_moves * space->words);
  if (space->most_moves > 4) capacity *= 4;
  layers->scratch = space->new_scratch(space, memory);
  return layers->scratch && gp_batch_init(&layers->batch, space, memory, capacity ? capacity : 1);
}

/* Moves `judged` up to the next position that meets the goal, and says whether there is one. */
static bool find_candidate(gp_layers *layers) {
  const gp_store *store = &layers->search->store;
  while (layers->judged < store->count && layers->search->status != GP_SOLVED) {
    size_t count = gp_smaller(store->count - layers->judged, layers->batch.capacity);
    gp_store_read(store, layers->judged, count, layers->batch.keys);
    size_t passed = layers->space->find_win(layers->space, layers->batch.keys, count);
    layers->judged += passed;
    if (passed < count) return true;
  }
  return false;
}

uint32_t gp_layers_take_candidate(gp_layers *layers) {
  return find_candidate(layers) ? (uint32_t)layers->judged++ : GP_NO_ID;
}

static void accept_wins(gp_layers *layers) {
  while (!layers->is_judged && find_candidate(layers)) {
    gp_search_accept(layers->search, (uint32_t)layers->judged++);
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
  gp_arrivals *start = &layers->batch.next;
  memcpy(start->keys, key, layers->space->words * sizeof *key);
  start->count = 1;
  start->parents[0] = GP_NO_ID;
  start->notes[0] = 0;
  store_arrivals(layers->search, start);
  accept_wins(layers);
}

static size_t pass_end(const gp_layers *layers) {
  return layers->rise ? layers->stretch_end : layers->search->store.count;
}

static size_t cursor(const gp_layers *layers) {
  return layers->cursors[layers->rise];
}

static void begin_layer(gp_layers *layers) {
  gp_search *search = layers->search;
  layers->starts[1] = layers->starts[0];
  layers->starts[0] = search->store.count;
  if (layers->cursors[layers->space->has_bound ? 2 : 1] == search->store.count) {
    search->status = GP_EXHAUSTED;
  } else if (++layers->rank > search->max_moves) {
    search->status = GP_OUT_OF_MOVES;
  }
}

/* False if this layer has none left. */
static bool begin_stretch(gp_layers *layers) {
  for (int rise = layers->space->has_bound ? 2 : 1; rise; rise--) {
    if (layers->cursors[rise] == layers->starts[rise - 1]) continue;
    layers->rise = rise;
    layers->stretch_end = layers->starts[rise - 1];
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
  if (layers->is_judged && find_candidate(layers)) return false;
  if (search->status == GP_RUNNING && layers->rank > search->max_moves) {
    search->status = GP_OUT_OF_MOVES;
  }
  while (search->status == GP_RUNNING && cursor(layers) == pass_end(layers)) {
    if (layers->space->has_bound && layers->rise) {
      layers->rise = 0;
    } else if (!begin_stretch(layers)) {
      begin_layer(layers);
    }
  }
  return search->status == GP_RUNNING;
}

static void fill(const gp_layers *layers, gp_batch *batch, size_t first, size_t most) {
  const gp_store *store = &layers->search->store;
  batch->first = (uint32_t)first;
  batch->count = gp_smaller(pass_end(layers) - first, most);
  batch->rise = layers->rise;
  gp_store_read(store, first, batch->count, batch->keys);
  if (store->notes) {
    memcpy(batch->notes, store->notes + first, batch->count);
  } else {
    memset(batch->notes, 0, batch->count);
  }
}

static void record_moves(gp_search *search, const gp_batch *batch) {
  if (!gp_graph_reserve(&search->graph, search->store.memory, batch->count, batch->next.count)) {
    search->status = GP_OUT_OF_MEMORY;
    return;
  }
  size_t move = 0;
  for (size_t id = batch->first; id < batch->first + batch->count; id++) {
    for (; move < batch->next.count && batch->next.parents[move] == id; move++) {
      gp_graph_add_move(&search->graph, batch->next.ids[move]);
    }
    gp_graph_end_position(&search->graph);
  }
}

/* Stores what an expanded batch leads to. If it says false, the batch counts as not done. */
static bool absorb(gp_layers *layers, gp_batch *batch, double deadline) {
  gp_search *search = layers->search;
  if (!make_room(search, batch->next.count, deadline)) return false;
  store_arrivals(search, &batch->next);
  layers->cursors[layers->rise] += batch->count;
  if (search->status == GP_RUNNING && batch->failed != GP_NO_ID) {
    search->status = GP_RULE_FAILED;
    search->last = batch->failed;
  }
  if (search->status == GP_RUNNING && search->maps) record_moves(search, batch);
  accept_wins(layers);
  return true;
}

static void work_alone(gp_layers *layers, size_t most, double deadline) {
  fill(layers, &layers->batch, cursor(layers), most);
  layers->space->expand(layers->space, layers->scratch, &layers->batch);
  absorb(layers, &layers->batch, deadline);
}

static bool start_crew(gp_layers *layers) {
  if (layers->is_judged || pass_end(layers) - cursor(layers) < WORTH_THREADS) return false;
  if (!layers->threads) layers->threads = gp_smaller(gp_processor_count(), USEFUL_THREADS);
  if (layers->threads > 1 && !layers->crew) {
    gp_memory *memory = layers->search->store.memory;
    layers->crew = gp_crew_new(layers->space, memory, layers->scratch, layers->threads);
    if (!layers->crew) layers->threads = 1;
  }
  return layers->crew && gp_crew_start(layers->crew);
}

static void work_with_crew(gp_layers *layers, double deadline) {
  size_t posted = cursor(layers);
  do {
    gp_batch *blank = NULL;
    while (posted < pass_end(layers) && (blank = gp_crew_blank(layers->crew))) {
      fill(layers, blank, posted, blank->capacity);
      posted += blank->count;
      gp_crew_post(layers->crew);
    }
  } while (absorb(layers, gp_crew_collect(layers->crew), deadline) &&
           layers->search->status == GP_RUNNING && cursor(layers) < pass_end(layers) &&
           gp_now() < deadline);
  gp_crew_stop(layers->crew);
}

void gp_layers_run(gp_layers *layers, double deadline) {
  while (find_work(layers)) {
    if (start_crew(layers)) {
      work_with_crew(layers, deadline);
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

#include "search/layers.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/sizes.h"

enum {
  WORTH_THREADS = 1 << 14, /* positions left in a pass */
  LEAST_SHARE = 64,
  STRETCH = 1 << 17,
};

/* Starting the threads takes about a tenth of the first, and a batch about the second. */
static const double WORTH_SECONDS = 6e-4, SHARE_SECONDS = 2e-4;

typedef struct gp_layers {
  gp_solver solver;
  double seconds_each; /* to expand a position, which decides only how work is shared */
  size_t f_value;
  size_t starts[2];  /* of this layer and the last */
  size_t cursors[3]; /* the next position of each pass */
  int delta;
  size_t stretch_end;
} gp_layers;

static void add_start(gp_solver *solver, const uint64_t *key) {
  gp_layers *layers = (gp_layers *)solver;
  const gp_space *space = solver->space;
  gp_store *store = &solver->search->store;
  assert(!space->has_unit_bound || !store->count);
  if (!store->count) {
    const double bound = space->has_unit_bound ? space->lower_bound(space, key) : 0;
    layers->f_value = bound < HUGE_VAL ? (size_t)bound : 0;
    layers->delta = !space->has_unit_bound;
    store->forgets_ids = store->width == sizeof(uint32_t) && !solver->search->records_graph;
  }
  if (gp_solver_store_start(solver, key)) gp_solver_test_goals(solver);
}

static size_t pass_end(const gp_layers *layers) {
  return layers->delta ? layers->stretch_end : layers->solver.search->store.count;
}

static size_t cursor(const gp_layers *layers) {
  return layers->cursors[layers->delta];
}

static void begin_layer(gp_layers *layers) {
  gp_search *search = layers->solver.search;
  layers->starts[1] = layers->starts[0];
  layers->starts[0] = search->store.count;
  if (layers->cursors[layers->solver.space->has_unit_bound ? 2 : 1] == search->store.count) {
    search->status = GP_EXHAUSTED;
  } else if (++layers->f_value > search->max_moves) {
    search->status = GP_OUT_OF_MOVES;
  }
}

/* False if this layer has none left. */
static bool begin_stretch(gp_layers *layers) {
  for (int delta = layers->solver.space->has_unit_bound ? 2 : 1; delta; delta--) {
    if (layers->cursors[delta] == layers->starts[delta - 1]) continue;
    layers->delta = delta;
    layers->stretch_end = layers->starts[delta - 1];
    if (layers->solver.space->has_unit_bound) {
      layers->stretch_end = gp_smaller(layers->stretch_end, cursor(layers) + STRETCH);
    }
    return true;
  }
  return false;
}

/* Moves on to a pass that has work left, and says whether there may be work now. */
static bool find_work(gp_layers *layers) {
  gp_search *search = layers->solver.search;
  if (!gp_solver_test_goals(&layers->solver)) return false;
  if (layers->f_value > search->max_moves) search->status = GP_OUT_OF_MOVES;
  while (search->status == GP_RUNNING && cursor(layers) == pass_end(layers)) {
    if (layers->solver.space->has_unit_bound && layers->delta) {
      layers->delta = 0;
    } else if (!begin_stretch(layers)) {
      begin_layer(layers);
    }
  }
  return search->status == GP_RUNNING;
}

static void fill(const gp_layers *layers, gp_batch *batch, size_t first, size_t most,
                 double deadline) {
  const gp_store *store = &layers->solver.search->store;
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
  gp_search *search = layers->solver.search;
  assert(batch->first == cursor(layers) && batch->done <= batch->count);
  assert(batch->next.count <= batch->capacity * layers->solver.space->most_moves);
  if (!gp_solver_make_room(&layers->solver, batch->next.count, deadline)) return false;
  gp_solver_store(&layers->solver, &batch->next);
  layers->cursors[layers->delta] += batch->done;
  layers->solver.unsuspended += batch->done;
  if (search->status == GP_RUNNING && search->records_graph) record_moves(search, batch);
  if (search->status == GP_RUNNING && batch->done < batch->count && batch->cause) {
    gp_solver_suspend(&layers->solver, cursor(layers), batch->cause, false);
  }
  gp_solver_test_goals(&layers->solver);
  return batch->done == batch->count;
}

/* Says whether it has expanded any position. */
static bool work_alone(gp_layers *layers, size_t most, double deadline) {
  gp_batch *batch = &layers->solver.batch;
  fill(layers, batch, cursor(layers), most, deadline);
  const double began = gp_now();
  layers->solver.space->expand(layers->solver.space, layers->solver.scratch, batch);
  if (batch->done == batch->capacity)
    layers->seconds_each = (gp_now() - began) / (double)batch->done;
  absorb(layers, batch, deadline);
  return batch->done > 0;
}

static bool start_pool(gp_layers *layers) {
  /* A suspension drops the batches that the threads have expanded ahead. */
  const size_t likely_run =
      gp_smaller(pass_end(layers) - cursor(layers), layers->solver.unsuspended);
  const bool is_worth_it =
      likely_run >= WORTH_THREADS || (double)likely_run * layers->seconds_each >= WORTH_SECONDS;
  return is_worth_it && gp_solver_start_pool(&layers->solver);
}

static void work_with_pool(gp_layers *layers, double deadline) {
  size_t posted = cursor(layers), share = LEAST_SHARE;
  while (share < WORTH_THREADS && (double)share * layers->seconds_each < SHARE_SECONDS) share *= 2;
  do {
    gp_batch *blank = NULL;
    while (posted < pass_end(layers) && (blank = gp_pool_blank(layers->solver.pool))) {
      fill(layers, blank, posted, gp_smaller(blank->capacity, share), deadline);
      posted += blank->count;
      gp_pool_post(layers->solver.pool);
    }
  } while (absorb(layers, gp_pool_collect(layers->solver.pool), deadline) &&
           layers->solver.search->status == GP_RUNNING && cursor(layers) < pass_end(layers) &&
           gp_now() < deadline);
  gp_pool_stop(layers->solver.pool);
}

static void run(gp_solver *solver, double deadline) {
  gp_layers *layers = (gp_layers *)solver;
  while (find_work(layers)) {
    if (start_pool(layers)) {
      work_with_pool(layers, deadline);
    } else {
      work_alone(layers, solver->batch.capacity, deadline);
    }
    if (gp_now() >= deadline) return;
  }
}

static uint32_t step(gp_solver *solver) {
  gp_layers *layers = (gp_layers *)solver;
  if (!find_work(layers)) return GP_NO_ID;
  gp_store_recall_ids(&solver->search->store); /* whoever steps will look positions up */
  return work_alone(layers, 1, HUGE_VAL) ? solver->batch.first : GP_NO_ID;
}

const gp_method gp_by_layers = {sizeof(gp_layers), add_start, run, step};

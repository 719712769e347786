#include "search/layers.h"

#include <assert.h>
#include <math.h>

#include "base/sizes.h"

enum { STRETCH = 1 << 17 };

typedef struct gp_layers {
  gp_solver solver;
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
    gp_search_prove(solver->search, (double)layers->f_value);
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
  gp_search_prove(search, (double)layers->f_value);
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
static bool find_work(gp_solver *solver) {
  gp_layers *layers = (gp_layers *)solver;
  gp_search *search = solver->search;
  if (!gp_solver_test_goals(solver)) return false;
  if (layers->f_value > search->max_moves) search->status = GP_OUT_OF_MOVES;
  while (search->status == GP_RUNNING && cursor(layers) == pass_end(layers)) {
    if (layers->solver.space->has_unit_bound && layers->delta) {
      layers->delta = 0;
    } else if (!begin_stretch(layers)) {
      begin_layer(layers);
    }
  }
  solver->cursor = cursor(layers);
  solver->end = pass_end(layers);
  solver->delta = layers->delta;
  return search->status == GP_RUNNING;
}

static void record_moves(gp_search *search, const gp_batch *batch) {
  if (!gp_graph_reserve(&search->graph, search->store.memory, batch->done, batch->next.count)) {
    search->status = GP_OUT_OF_MEMORY;
    return;
  }
  gp_graph_add_costs(&search->graph, batch->next.costs, batch->next.count);
  size_t move = 0;
  for (size_t id = batch->first; id < batch->first + batch->done; id++) {
    for (; move < batch->next.count && batch->next.parents[move] == id; move++) {
      gp_graph_add_move(&search->graph, batch->next.ids[move]);
    }
    gp_graph_end_position(&search->graph);
  }
}

static void absorb(gp_solver *solver, gp_batch *batch) {
  gp_layers *layers = (gp_layers *)solver;
  gp_search *search = solver->search;
  gp_solver_store(solver, &batch->next);
  layers->cursors[layers->delta] = solver->cursor;
  solver->end = pass_end(layers);
  if (search->status == GP_RUNNING && search->records_graph) record_moves(search, batch);
  gp_solver_test_goals(solver);
}

const gp_method gp_by_layers = {sizeof(gp_layers), add_start, find_work, absorb};

#include "search/best_first.h"

#include <math.h>

#include "base/clock.h"
#include "base/sizes.h"
#include "search/frontier.h"

/* Once the store has outgrown the cache, positions of one f-value are taken in rounds, so that the
 * space can move them together and their look-ups overlap. */
enum { ROUND = 256, LARGE = 1 << 16 };

typedef struct best_first {
  gp_solver solver;
  gp_frontier frontier;
  bool has_begun;
  uint32_t round[ROUND];
  size_t taken, tested, expanded; /* how far the round has come */
  uint32_t serial;                /* positions expanded in all, which numbers the batches */
} best_first;

static void add_start(gp_solver *solver, const uint64_t *key) {
  gp_frontier *frontier = &((best_first *)solver)->frontier;
  gp_frontier_init(frontier, solver->search, true);
  if (!gp_frontier_reserve(frontier, 1)) solver->search->status = GP_OUT_OF_MEMORY;
  if (gp_solver_store_start(solver, key)) gp_frontier_improve(frontier, 0, true, 0);
}

static void queue(best_first *self, uint32_t id, const uint64_t *key) {
  const double bound = self->solver.space->lower_bound(self->solver.space, key);
  if (bound < HUGE_VAL) gp_frontier_queue(&self->frontier, id, bound);
}

static void take_round(best_first *self) {
  const gp_search *search = self->solver.search;
  if (!self->has_begun) {
    /* The space has its bounds only by now. */
    gp_store_read(&search->store, 0, 1, self->solver.batch.keys);
    queue(self, 0, self->solver.batch.keys);
    self->has_begun = true;
  }
  /* Under a limit on moves, a win changes the queue, and so must be met alone. */
  const size_t most = search->store.count >= LARGE && search->max_moves == SIZE_MAX ? ROUND : 1;
  self->taken = self->tested = self->expanded = 0;
  uint32_t id = gp_frontier_take(&self->frontier);
  while (id != GP_NO_ID) {
    self->round[self->taken++] = id;
    id = self->taken < most ? gp_frontier_take_equal(&self->frontier) : GP_NO_ID;
  }
}

/* Fills the batch from the round. */
static gp_batch *fill(best_first *self, size_t first, size_t most) {
  gp_batch *batch = &self->solver.batch;
  batch->count = gp_smaller(self->taken - first, gp_smaller(batch->capacity, most));
  for (size_t index = 0; index < batch->count; index++) {
    gp_store_read(&self->solver.search->store, self->round[first + index], 1,
                  batch->keys + index * self->solver.space->words);
    batch->masks[index] = 0;
  }
  return batch;
}

static void test_goals(best_first *self) {
  const gp_space *space = self->solver.space;
  const gp_batch *batch = fill(self, self->tested, ROUND);
  int cause = 0;
  const size_t passed =
      space->find_win(space, self->solver.scratch, batch->keys, batch->count, &cause);
  self->tested += passed;
  if (cause) {
    gp_solver_suspend(&self->solver, self->round[self->tested], cause, true);
    return;
  }
  const bool is_won = passed < batch->count;
  if (is_won) self->frontier.current = self->round[self->tested];
  if (!gp_frontier_test_goal(&self->frontier, is_won)) self->taken = self->tested = 0;
}

/* Stores where the batch's moves lead, and queues what is new or now cheaper. */
static void absorb(best_first *self, const gp_batch *batch) {
  const gp_arrivals *next = &batch->next;
  size_t known = self->solver.search->store.count;
  const size_t count = gp_solver_store(&self->solver, next);
  for (size_t index = 0; index < count; index++) {
    GP_PREFETCH(&self->frontier.routes[next->ids[index]]);
  }
  for (size_t index = 0; index < count; index++) {
    const uint32_t id = next->ids[index];
    const bool is_new = id == known;
    const double cost = next->costs ? next->costs[index] : 1;
    known += is_new;
    self->frontier.current = self->round[self->expanded + (next->parents[index] - batch->first)];
    if (!gp_frontier_improve(&self->frontier, id, is_new, cost)) continue;
    queue(self, id, next->keys + index * self->solver.space->words);
  }
}

static void expand(best_first *self, size_t most, double deadline) {
  gp_solver *solver = &self->solver;
  gp_search *search = solver->search;
  gp_batch *batch = fill(self, self->expanded, most);
  batch->first = self->serial;
  batch->deadline = deadline;
  solver->space->expand(solver->space, solver->scratch, batch);
  if (!gp_solver_make_room(solver, batch->next.count, deadline)) return;
  if (!gp_frontier_reserve(&self->frontier, search->store.count + batch->next.count)) {
    search->status = GP_OUT_OF_MEMORY;
    return;
  }
  absorb(self, batch);
  self->expanded += batch->done;
  self->serial += (uint32_t)batch->done;
  if (search->status == GP_RUNNING && batch->done < batch->count && batch->cause) {
    gp_solver_suspend(solver, self->round[self->expanded], batch->cause, false);
  }
}

/* Says whether the round has a position that is ready to be expanded. */
static bool find_work(best_first *self) {
  const gp_search *search = self->solver.search;
  if (self->expanded == self->taken) take_round(self);
  while (search->status == GP_RUNNING && self->tested < self->taken) test_goals(self);
  return search->status == GP_RUNNING && self->expanded < self->taken;
}

static void run(gp_solver *solver, double deadline) {
  best_first *self = (best_first *)solver;
  do {
    if (find_work(self)) expand(self, ROUND, deadline);
  } while (solver->search->status == GP_RUNNING && gp_now() < deadline);
}

static uint32_t step(gp_solver *solver) {
  best_first *self = (best_first *)solver;
  if (!find_work(self)) return GP_NO_ID;
  const size_t index = self->expanded;
  expand(self, 1, HUGE_VAL);
  return self->expanded > index ? self->round[index] : GP_NO_ID;
}

const gp_method gp_best_first = {sizeof(best_first), add_start, run, step};

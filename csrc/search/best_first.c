#include "search/best_first.h"

#include <math.h>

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
  size_t taken, tested; /* until the round is handed to the solver */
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
  uint32_t id = gp_frontier_take(&self->frontier);
  while (id != GP_NO_ID) {
    self->round[self->taken++] = id;
    id = self->taken < most ? gp_frontier_take_equal(&self->frontier) : GP_NO_ID;
  }
}

static void test_goals(best_first *self) {
  const gp_space *space = self->solver.space;
  uint64_t *keys = self->solver.batch.keys;
  const size_t count = gp_smaller(self->taken - self->tested, self->solver.batch.capacity);
  gp_store_gather(&self->solver.search->store, self->round + self->tested, count, keys);
  int cause = 0;
  const size_t passed = space->find_win(space, self->solver.scratch, keys, count, &cause);
  self->tested += passed;
  if (cause) {
    gp_solver_suspend(&self->solver, self->round[self->tested], cause, true);
    return;
  }
  const bool is_won = passed < count;
  if (is_won) self->frontier.current = self->round[self->tested];
  if (!gp_frontier_test_goal(&self->frontier, is_won)) self->taken = self->tested = 0;
}

static bool find_work(gp_solver *solver) {
  best_first *self = (best_first *)solver;
  if (solver->cursor < solver->end) return true;
  if (!self->taken) take_round(self);
  while (solver->search->status == GP_RUNNING && self->tested < self->taken) test_goals(self);
  if (solver->search->status != GP_RUNNING || !self->taken) return false;
  gp_solver_list(solver, self->round, self->taken);
  self->taken = self->tested = 0;
  return true;
}

/* Queues what is new, or now cheaper. */
static void absorb(gp_solver *solver, gp_batch *batch) {
  best_first *self = (best_first *)solver;
  const gp_arrivals *next = &batch->next;
  size_t known = solver->search->store.count;
  if (!gp_frontier_reserve(&self->frontier, known + next->count)) {
    solver->search->status = GP_OUT_OF_MEMORY;
    return;
  }
  const size_t count = gp_solver_store(solver, next);
  for (size_t index = 0; index < count; index++) {
    GP_PREFETCH(&self->frontier.routes[next->ids[index]]);
  }
  for (size_t index = 0; index < count; index++) {
    const uint32_t id = next->ids[index];
    const bool is_new = id == known;
    const double cost = next->costs ? next->costs[index] : 1;
    known += is_new;
    self->frontier.current = gp_solver_id(solver, next->parents[index]);
    if (!gp_frontier_improve(&self->frontier, id, is_new, cost)) continue;
    queue(self, id, next->keys + index * solver->space->words);
  }
}

const gp_method gp_best_first = {sizeof(best_first), add_start, find_work, absorb};

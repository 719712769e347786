#include "search/solver.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/sizes.h"

enum {
  WORDS_A_BATCH = 1 << 10,
  USEFUL_THREADS = 4,      /* one thread does all the storing, and more could not be kept busy */
  WORTH_THREADS = 1 << 14, /* positions that wait */
  LEAST_SHARE = 64,
};

/* Less work than the first does not repay starting the threads. A batch takes about the second. */
static const double WORTH_SECONDS = 2e-3, SHARE_SECONDS = 2e-4;
static const double FORGETTING = 0.9;

gp_solver *gp_solver_new(const gp_method *method, gp_search *search, const gp_space *space,
                         size_t threads) {
  gp_store *store = &search->store;
  store->width = space->key_bits <= 32 ? sizeof(uint32_t) : space->words * sizeof(uint64_t);
  store->keeps_masks = space->uses_masks || search->records_graph;
  gp_solver *solver = gp_alloc_zeroed(store->memory, 1, method->size);
  if (!solver) return NULL;
  *solver = (gp_solver){.method = method,
                        .search = search,
                        .space = space,
                        .threads = threads,
                        .delta = GP_ANY_DELTA};
  return gp_solver_refit(solver) ? solver : NULL;
}

void gp_solver_stop_threads(gp_solver *solver) {
  if (solver->ahead) gp_pool_stop(solver->pool);
  solver->ahead = NULL;
}

bool gp_solver_refit(gp_solver *solver) {
  const gp_space *space = solver->space;
  gp_memory *memory = &solver->search->workspace;
  size_t capacity = WORDS_A_BATCH / (space->most_moves * space->words);
  if (space->most_moves > 4) capacity *= 4;
  gp_solver_stop_threads(solver);
  gp_memory_release(memory);
  solver->pool = NULL;
  solver->scratch = space->new_scratch(space, memory);
  return solver->scratch && gp_batch_init(&solver->batch, space, memory, capacity ? capacity : 1);
}

void gp_solver_list(gp_solver *solver, const uint32_t *ids, size_t count) {
  solver->list = ids;
  solver->listed = solver->cursor = solver->end;
  solver->end += count;
}

void gp_solver_suspend(gp_solver *solver, size_t id, int cause, bool was_testing) {
  gp_search *search = solver->search;
  if (search->status != GP_RUNNING && search->status != GP_SUSPENDED) {
    solver->deferred = search->status;
  }
  search->status = GP_SUSPENDED;
  search->last = (uint32_t)id;
  search->cause = cause;
  search->was_testing = was_testing;
}

/* Moves `tested` up to the next position that meets the goal, and says whether there is one. */
static bool find_candidate(gp_solver *solver) {
  const gp_store *store = &solver->search->store;
  const gp_space *space = solver->space;
  while (solver->tested < store->count && solver->search->status != GP_SOLVED) {
    size_t count = gp_smaller(store->count - solver->tested, solver->batch.capacity);
    int cause = 0;
    gp_store_read(store, solver->tested, count, solver->batch.keys);
    size_t passed = space->find_win(space, solver->scratch, solver->batch.keys, count, &cause);
    solver->tested += passed;
    if (cause) gp_solver_suspend(solver, solver->tested, cause, true);
    if (passed < count) return !cause;
  }
  return false;
}

uint32_t gp_solver_take_candidate(gp_solver *solver) {
  return find_candidate(solver) ? (uint32_t)solver->tested++ : GP_NO_ID;
}

bool gp_solver_test_goals(gp_solver *solver) {
  gp_search *search = solver->search;
  while (find_candidate(solver)) {
    if (solver->space->has_predicate) return false;
    gp_search_accept(search, (uint32_t)solver->tested++);
  }
  if (search->status == GP_RUNNING) search->status = solver->deferred;
  return search->status == GP_RUNNING;
}

/* False if memory ran out, or the deadline came first. */
static bool make_room(gp_solver *solver, size_t count, double deadline) {
  for (;;) {
    gp_store_room room = gp_store_reserve(&solver->search->store, count, 0);
    if (room == GP_STORE_FULL) solver->search->status = GP_OUT_OF_MEMORY;
    if (room != GP_STORE_BUSY) return room == GP_STORE_READY;
    if (gp_now() >= deadline) return false;
  }
}

size_t gp_solver_store(gp_solver *solver, const gp_arrivals *arrivals) {
  gp_search *search = solver->search;
  const size_t handled = gp_store_add_all(&search->store, arrivals, search->max_states);
  if (handled < arrivals->count) search->status = GP_OUT_OF_STATES;
  return handled;
}

bool gp_solver_store_start(gp_solver *solver, const uint64_t *key) {
  if (solver->search->status != GP_RUNNING) return false;
  if (!make_room(solver, 1, HUGE_VAL)) return false;
  gp_arrivals *start = &solver->batch.next;
  memcpy(start->keys, key, solver->space->words * sizeof *key);
  start->count = 1;
  start->parents[0] = GP_NO_ID;
  start->masks[0] = 0;
  return gp_solver_store(solver, start) == 1;
}

static void fill(const gp_solver *solver, gp_batch *batch, size_t first, size_t most,
                 double deadline) {
  const gp_store *store = &solver->search->store;
  batch->first = (uint32_t)first;
  batch->count = gp_smaller(solver->end - first, most);
  batch->delta = solver->delta;
  batch->deadline = deadline;
  batch->may_put_off = batch != &solver->batch;
  batch->has_put_off = false;
  if (solver->list) {
    gp_store_gather(store, solver->list + (first - solver->listed), batch->count, batch->keys);
  } else {
    gp_store_read(store, first, batch->count, batch->keys);
  }
  if (store->masks && !solver->list) {
    memcpy(batch->masks, store->masks + first, batch->count);
  } else {
    memset(batch->masks, 0, batch->count);
  }
}

/* Hands an expanded batch to the method. Says whether the next batch may follow it. */
static bool absorb(gp_solver *solver, gp_batch *batch, double deadline) {
  assert(batch->first == (uint32_t)solver->cursor && batch->done <= batch->count);
  assert(batch->next.count <= batch->capacity * solver->space->most_moves);
  if (!make_room(solver, batch->next.count, deadline)) return false;
  solver->cursor += batch->done;
  solver->method->absorb(solver, batch);
  if (solver->search->status == GP_RUNNING && batch->done < batch->count && batch->cause) {
    gp_solver_suspend(solver, gp_solver_id(solver, (uint32_t)solver->cursor), batch->cause, false);
  }
  return batch->done == batch->count;
}

static void work_alone(gp_solver *solver, size_t most, double deadline) {
  gp_batch *batch = &solver->batch;
  fill(solver, batch, solver->cursor, most, deadline);
  const bool is_timed = batch->count >= gp_smaller(batch->capacity, LEAST_SHARE);
  const double began = is_timed ? gp_now() : 0;
  solver->space->expand(solver->space, solver->scratch, batch);
  if (is_timed && batch->done >= gp_smaller(batch->count, LEAST_SHARE)) {
    solver->seconds_each = (gp_now() - began) / (double)batch->done;
  }
  absorb(solver, batch, deadline);
}

static bool start_pool(gp_solver *solver) {
  const size_t waiting = solver->end - solver->cursor;
  const bool is_worth_it =
      waiting >= WORTH_THREADS || (double)waiting * solver->seconds_each >= WORTH_SECONDS;
  if (solver->space->has_predicate || !is_worth_it) return false;
  if (!solver->threads) solver->threads = gp_smaller(gp_processor_count(), USEFUL_THREADS);
  if (solver->threads > 1 && !solver->pool) {
    gp_memory *memory = &solver->search->workspace;
    solver->pool = gp_pool_new(solver->space, memory, solver->scratch, solver->threads);
    if (!solver->pool) solver->threads = 1;
  }
  if (!solver->pool || !gp_pool_start(solver->pool)) return false;
  solver->posted = solver->cursor;
  /* The threads are not timed, so one batch that was held up must not keep them in use. */
  solver->seconds_each *= FORGETTING;
  return true;
}

/* The positions of `ahead` from the cursor up to the next that was put off, with their moves. */
static gp_batch next_stretch(const gp_solver *solver) {
  const gp_batch *whole = solver->ahead;
  const size_t words = solver->space->words, move = solver->ahead_move;
  const size_t first = (uint32_t)solver->cursor - whole->first;
  if (!whole->has_put_off) return *whole;
  gp_batch part = *whole;
  part.first = (uint32_t)solver->cursor;
  part.keys += first * words;
  part.masks += first;
  part.done = 0;
  while (first + part.done < whole->done && part.masks[part.done] != GP_MASK_PUT_OFF) part.done++;
  part.count = first + part.done < whole->done ? part.done : whole->count - first;
  part.next = gp_arrivals_from(&whole->next, move, words);
  const size_t moves = part.next.count;
  part.next.count = 0;
  while (part.next.count < moves && part.next.parents[part.next.count] - part.first < part.done) {
    part.next.count++;
  }
  return part;
}

/* Absorbs some of `ahead`, and says whether the rest, and the batches after it, are still of use.
 */
static bool absorb_ahead(gp_solver *solver, double deadline) {
  gp_batch part = next_stretch(solver);
  if (!part.count) {
    work_alone(solver, 1, deadline);
    return true;
  }
  solver->ahead_move += part.next.count;
  return absorb(solver, &part, deadline);
}

static bool is_ahead_spent(const gp_solver *solver) {
  return !solver->ahead || (uint32_t)solver->cursor - solver->ahead->first == solver->ahead->count;
}

/* Gives the pool all the work that it has room for, and takes back the oldest. */
static void exchange_batches(gp_solver *solver, double deadline) {
  size_t share = LEAST_SHARE;
  while (share < WORTH_THREADS && (double)share * solver->seconds_each < SHARE_SECONDS) share *= 2;
  gp_batch *blank = NULL;
  while (solver->posted < solver->end && (blank = gp_pool_blank(solver->pool))) {
    fill(solver, blank, solver->posted, gp_smaller(blank->capacity, share), deadline);
    solver->posted += blank->count;
    gp_pool_post(solver->pool);
  }
  solver->ahead = gp_pool_collect(solver->pool);
  solver->ahead_move = 0;
}

static void work_with_pool(gp_solver *solver, double deadline) {
  bool is_of_use = true;
  do {
    if (is_ahead_spent(solver)) exchange_batches(solver, deadline);
    is_of_use = absorb_ahead(solver, deadline) && solver->cursor < solver->end;
  } while (is_of_use && solver->search->status == GP_RUNNING && gp_now() < deadline);
  if (!is_of_use) gp_solver_stop_threads(solver);
}

/* Whether the method has passed over the work that the pool was given before a suspension. */
static bool has_jumped(const gp_solver *solver) {
  return solver->ahead && (uint32_t)solver->cursor - solver->ahead->first > solver->ahead->count;
}

void gp_solver_run(gp_solver *solver, double deadline) {
  while (solver->method->find_work(solver)) {
    if (has_jumped(solver)) gp_solver_stop_threads(solver);
    if (solver->ahead || start_pool(solver)) {
      work_with_pool(solver, deadline);
    } else {
      work_alone(solver, solver->batch.capacity, deadline);
    }
    if (solver->search->status != GP_RUNNING || gp_now() >= deadline) break;
  }
  if (solver->search->status != GP_SUSPENDED) gp_solver_stop_threads(solver);
}

uint32_t gp_solver_step(gp_solver *solver) {
  gp_solver_stop_threads(solver);
  if (!solver->method->find_work(solver)) return GP_NO_ID;
  gp_store_recall_ids(&solver->search->store); /* whoever steps will look positions up */
  const size_t number = solver->cursor;
  work_alone(solver, 1, HUGE_VAL);
  return solver->cursor > number ? gp_solver_id(solver, (uint32_t)number) : GP_NO_ID;
}

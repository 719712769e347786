#include "search/finder.h"

#include <math.h>
#include <stdlib.h>

#include "base/heap.h"
#include "base/sizes.h"
#include "search/ranker.h"

typedef struct tactic {
  size_t size; /* of its first round */
  gp_weights weights;
  float mobility; /* taken off a score for each move that the parent has */
  float detour;   /* added for each move since the best solution was left */
  /* A beam goes layer by layer, and keeps the best `size` of each. Else the best of all that wait
   * go first, until `size` are stored. */
  bool is_beam;
  bool finds, shortens; /* whether it has turns before the first win, and after */
} tactic;

static const tactic TACTICS[] = {
    /* Follows the guess. */
    {.size = 100, .weights = {.guess = 1}, .is_beam = true, .finds = true, .shortens = true},
    /* Goes for what is new, at any depth. */
    {.size = 20000,
     .weights = {.guess = 1, .staleness = 2, .crowding = 1, .frequency = 0.5F},
     .finds = true},
    /* Follows the guess, but keeps room for what is new. */
    {.size = 100, .weights = {.guess = 1, .staleness = 3}, .is_beam = true, .finds = true},
    /* Stirs what seldom moves, and keeps many moves open. */
    {.size = 100,
     .weights = {.guess = 0.3F, .frequency = 1},
     .mobility = 0.3F,
     .is_beam = true,
     .finds = true,
     .shortens = true},
    /* Looks for short cuts beside the best solution. */
    {.size = 100, .weights = {.guess = 1}, .detour = 0.3F, .is_beam = true, .shortens = true},
};

enum {
  TACTIC_COUNT = sizeof TACTICS / sizeof *TACTICS,
  GROWTH = 3,
  /* The layers that a beam goes on with no progress, besides as many as it has come; and how many
   * more it gets with each round. */
  PATIENCE = 50,
  MORE_PATIENCE = 5,
  MOST_AT_ONCE = 256, /* positions that any other round takes together */
};

/* The `detour` of a position of the best solution, until the round gets there. */
#define UNREACHED UINT32_MAX

typedef struct route {
  double cost;
  uint32_t detour;
} route;

typedef struct finder {
  gp_solver solver;
  gp_ranker ranker;
  size_t rounds, sizes[TACTIC_COUNT];
  uint64_t efforts[TACTIC_COUNT], work, most_work;

  /* The best solution is the first `length` positions; until there is one, the start alone. */
  size_t length;
  double best, *best_costs;

  const tactic *tactic; /* of this round; NULL between rounds */
  size_t depth, expanded, depth_of_progress;
  float lowest_guess;
  bool is_cut;
  gp_heap waiting;
  route *routes; /* by id */
  uint32_t *ids; /* those being expanded */
  size_t routes_capacity, ids_capacity;
} finder;

static gp_memory *memory_of(const finder *self) {
  return self->solver.search->store.memory;
}

static bool end_search(finder *self, gp_status status) {
  self->solver.search->status = self->solver.deferred = status;
  return false;
}

static bool reserve(finder *self, size_t routes, size_t ids) {
  route *more_routes =
      gp_grow(memory_of(self), self->routes, &self->routes_capacity, routes, sizeof(route));
  if (more_routes) self->routes = more_routes;
  uint32_t *more_ids =
      gp_grow(memory_of(self), self->ids, &self->ids_capacity, ids, sizeof(uint32_t));
  if (more_ids) self->ids = more_ids;
  return (more_routes && more_ids) || end_search(self, GP_OUT_OF_MEMORY);
}

static bool wait_turn(finder *self, uint32_t id, double score) {
  /* Ties in a beam go by chance, or it would keep the children of a few parents. */
  const double tie_break = self->tactic->is_beam ? (double)(gp_mix(id) >> 32) : 0;
  return gp_heap_push(&self->waiting, memory_of(self), (gp_heap_entry){score, tie_break, id}) ||
         end_search(self, GP_OUT_OF_MEMORY);
}

static void add_start(gp_solver *solver, const uint64_t *key) {
  finder *self = (finder *)solver;
  for (size_t index = 0; index < TACTIC_COUNT; index++) self->sizes[index] = TACTICS[index].size;
  self->most_work =
      solver->search->max_states == SIZE_MAX ? UINT64_MAX : solver->search->max_states;
  solver->search->max_states = SIZE_MAX;
  self->length = 1;
  self->best = HUGE_VAL;
  if (reserve(self, 1, 1) && gp_solver_store_start(solver, key)) self->routes[0] = (route){0};
}

static const tactic *least_tried(const finder *self) {
  const tactic *least = NULL;
  for (const tactic *each = TACTICS; each < TACTICS + TACTIC_COUNT; each++) {
    if (!(self->best < HUGE_VAL ? each->shortens : each->finds)) continue;
    if (!least || self->efforts[each - TACTICS] < self->efforts[least - TACTICS]) least = each;
  }
  return least;
}

static bool begin_round(finder *self) {
  gp_solver *solver = &self->solver;
  gp_search *search = solver->search;
  self->tactic = least_tried(self);
  const size_t size = self->sizes[self->tactic - TACTICS];
  const size_t positions = self->tactic->is_beam ? gp_smaller(size, 1 << 20) * 1000 : size;
  if (!gp_ranker_begin(&self->ranker, self->tactic->weights, positions, memory_of(self))) {
    return end_search(self, GP_OUT_OF_MEMORY);
  }
  gp_store_truncate(&search->store, self->length);
  solver->tested = self->length;
  for (uint32_t id = 1; id < self->length; id++) {
    search->store.parents[id] = id - 1;
    self->routes[id] = (route){self->best_costs[id], UNREACHED};
  }
  gp_store_read(&search->store, 0, 1, solver->batch.keys);
  gp_search_prove(search, solver->space->lower_bound(solver->space, solver->batch.keys));
  self->depth = self->expanded = self->depth_of_progress = 0;
  self->lowest_guess = HUGE_VALF;
  self->is_cut = false;
  self->waiting.count = 0;
  return wait_turn(self, 0, 0);
}

static void end_round(finder *self, size_t stored, bool has_gained) {
  const size_t index = (size_t)(self->tactic - TACTICS);
  self->work += stored + self->expanded;
  self->efforts[index] += stored + self->expanded;
  /* Beside a new solution, a round of the same size has new ground to search. */
  const bool may_repeat = has_gained && self->tactic->detour > 0;
  if (!may_repeat) self->sizes[index] = gp_smaller(self->sizes[index], SIZE_MAX / GROWTH) * GROWTH;
  self->rounds++;
  self->tactic = NULL;
}

static int compare_ids(const void *first, const void *second) {
  const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

static bool take_best(finder *self) {
  const size_t most = self->tactic->is_beam ? self->sizes[self->tactic - TACTICS]
                                            : gp_smaller(1 + self->expanded / 128, MOST_AT_ONCE);
  const size_t count = gp_smaller(self->waiting.count, most);
  if (!reserve(self, 0, count)) return false;
  for (size_t i = 0; i < count; i++) self->ids[i] = (uint32_t)gp_heap_pop(&self->waiting).value;
  /* Positions that were stored side by side are alike, and so quicker to move together. */
  qsort(self->ids, count, sizeof *self->ids, compare_ids);
  if (self->tactic->is_beam) {
    self->is_cut |= self->waiting.count > 0;
    self->waiting.count = 0;
  }
  self->depth++;
  self->expanded += count;
  gp_solver_list(&self->solver, self->ids, count);
  return true;
}

static bool is_round_over(const finder *self) {
  if (!self->waiting.count) return true;
  if (!self->tactic->is_beam) {
    return self->solver.search->store.count > self->sizes[self->tactic - TACTICS];
  }
  const size_t patience = self->depth_of_progress + PATIENCE + MORE_PATIENCE * self->rounds;
  return self->is_cut && self->best == HUGE_VAL && self->depth > self->depth_of_progress + patience;
}

/* Draws what follows from the positions so far, and says whether the search goes on. */
static bool take_stock(finder *self) {
  gp_search *search = self->solver.search;
  const route last = self->routes[self->length - 1];
  if (self->length > 1 && last.cost < self->best) {
    gp_search_accept(search, (uint32_t)self->length - 1);
    return false;
  }
  const bool is_complete = !self->is_cut && !self->waiting.count;
  if (self->tactic->is_beam && !self->is_cut && !self->solver.space->has_costs) {
    gp_search_prove(search, fmin(is_complete ? HUGE_VAL : (double)self->depth + 1, self->best));
  }
  if (is_complete) return end_search(self, GP_EXHAUSTED);
  const bool has_work_left = self->work + search->store.count + self->expanded < self->most_work;
  return has_work_left || end_search(self, GP_OUT_OF_STATES);
}

/* As `gp_solver_test_goals`, but passes over wins that are no better than the best. */
static bool test_goals(finder *self) {
  gp_search *search = self->solver.search;
  while (!gp_solver_test_goals(&self->solver)) {
    if (search->status != GP_SOLVED || self->routes[search->last].cost < self->best) return false;
    search->status = GP_RUNNING;
  }
  return true;
}

static bool find_work(gp_solver *solver) {
  finder *self = (finder *)solver;
  if (!test_goals(self)) return false;
  if (solver->cursor < solver->end) return true;
  if (self->tactic && !take_stock(self)) return false;
  if (self->tactic && is_round_over(self)) end_round(self, solver->search->store.count, false);
  return (self->tactic || begin_round(self)) && take_best(self);
}

static void rank(finder *self, uint32_t id, const uint64_t *key, size_t siblings) {
  const gp_space *space = self->solver.space;
  const tactic *how = self->tactic;
  const route way = self->routes[id];
  const double bound = space->lower_bound(space, key);
  if (way.cost + bound >= self->best) return;
  double score = gp_ranker_score(&self->ranker, space, key, (float)fmin(bound, 1e30));
  score += how->detour * (double)way.detour - how->mobility * (double)siblings;
  if (how->is_beam) score += how->weights.guess * way.cost;
  if (self->ranker.guess < self->lowest_guess) {
    self->lowest_guess = self->ranker.guess;
    self->depth_of_progress = self->depth;
  }
  wait_turn(self, id, score);
}

/* A move to a position of the best solution may be a short cut. */
static void rejoin(finder *self, uint32_t id, uint32_t parent, double cost) {
  if (id >= self->length || self->routes[id].detour != UNREACHED) return;
  if (cost > self->routes[id].cost) return;
  self->solver.search->store.parents[id] = parent;
  self->routes[id] = (route){cost, 0};
  if (id + 1 < self->length) wait_turn(self, id, -HUGE_VAL);
}

/* Takes the moves of one position, from `first` up to `end`. New ids begin at `*fresh`. */
static void absorb_moves(finder *self, const gp_batch *batch, size_t first, size_t end,
                         uint32_t *fresh) {
  const gp_arrivals *next = &batch->next;
  const gp_space *space = self->solver.space;
  const uint32_t parent = gp_solver_id(&self->solver, next->parents[first]);
  const route from = self->routes[parent];
  const size_t index_in_batch = next->parents[first] - batch->first;
  gp_ranker_set_parent(&self->ranker, space, batch->keys + index_in_batch * space->words);
  for (size_t index = first; index < end; index++) {
    const uint32_t id = next->ids[index];
    const double cost = from.cost + (next->costs ? next->costs[index] : 1);
    if (id != *fresh) {
      rejoin(self, id, parent, cost);
      continue;
    }
    ++*fresh;
    self->solver.search->store.parents[id] = parent;
    self->routes[id] = (route){cost, from.detour + 1};
    rank(self, id, next->keys + index * space->words, end - first);
  }
}

static void absorb(gp_solver *solver, gp_batch *batch) {
  finder *self = (finder *)solver;
  const gp_arrivals *next = &batch->next;
  uint32_t fresh = (uint32_t)solver->search->store.count;
  if (!reserve(self, fresh + next->count, 0)) return;
  if (!gp_ranker_fit(&self->ranker, solver->space, memory_of(self))) {
    end_search(self, GP_OUT_OF_MEMORY);
    return;
  }
  const size_t count = gp_solver_store(solver, next);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && next->parents[end] == next->parents[first]) end++;
    absorb_moves(self, batch, first, end, &fresh);
  }
  test_goals(self);
}

const gp_method gp_finder = {sizeof(finder), add_start, find_work, absorb};

gp_guide *gp_finder_guide(gp_solver *solver) {
  return &((finder *)solver)->ranker.guide;
}

/* Moves the way to a win to the front of the store, as the best solution. */
static bool keep_solution(finder *self, uint32_t win) {
  gp_store *store = &self->solver.search->store;
  size_t length = 0;
  for (uint32_t id = win; id != GP_NO_ID; id = store->parents[id]) length++;
  double *costs = gp_resize(store->memory, self->best_costs, length, sizeof *costs);
  if (!costs) return false;
  self->best_costs = costs;
  if (!reserve(self, 0, length)) return false;
  size_t index = length;
  for (uint32_t id = win; id != GP_NO_ID; id = store->parents[id]) {
    self->ids[--index] = id;
    costs[index] = self->routes[id].cost;
  }
  if (self->best == HUGE_VAL) {
    for (index = 0; index < TACTIC_COUNT; index++) self->efforts[index] = 0;
  }
  self->best = self->routes[win].cost;
  self->length = length;
  return gp_store_bring_forward(store, self->ids, length);
}

void gp_finder_go_on(gp_solver *solver) {
  finder *self = (finder *)solver;
  gp_search *search = solver->search;
  if (search->status != GP_SOLVED) return;
  const uint32_t win = search->last;
  if (!self->tactic) {
    search->status = GP_EXHAUSTED; /* the start is won */
    return;
  }
  search->status = solver->deferred;
  if (search->status != GP_RUNNING || self->routes[win].cost >= self->best) return;
  /* How many positions were stored after a new win depends on the batches. */
  end_round(self, win >= self->length ? win : search->store.count, true);
  solver->cursor = solver->end;
  if (!keep_solution(self, win)) end_search(self, GP_OUT_OF_MEMORY);
  solver->tested = search->store.count;
}

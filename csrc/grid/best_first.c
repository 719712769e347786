/* Dijkstra's search and A* on a grid. A position that is suspended half-way is expanded again from
 * its first move, which does no harm: a route that is offered twice is no better the second time.
 */
#include <math.h>

#include "grid/search.h"

static GP_INLINE double bound_of(const gp_grid_search *self, const uint64_t *key, uint32_t field) {
  const gp_entry piece = gp_entry_in(&self->space.codec, key, field);
  return self->bounds[piece.value] ? self->bounds[piece.value][piece.slot] : 0;
}

static double lower_bound(const gp_grid_search *self, const uint64_t *key) {
  double sum = 0;
  for (uint32_t i = 0; self->bounds && i < self->space.codec.pieces; i++) {
    sum += bound_of(self, key, i);
  }
  return sum;
}

/* The same after a move, from the cells that it changed; but only where nothing is rounded, since
 * the order of positions must not depend on the form of the keys. */
static double next_bound(const gp_grid_search *self, const uint64_t *key) {
  const gp_codec *codec = &self->space.codec;
  const double cost = self->frontier.routes[self->frontier.current].cost;
  if (!self->bounds || codec->is_sparse || self->has_fractions || !gp_adds_exactly(cost)) {
    return lower_bound(self, key);
  }
  const uint64_t *from = self->scratch->shown;
  double sum = self->frontier.f_value - cost;
  for (size_t word = 0; word < codec->words; word++) {
    for (uint64_t changes = from[word] ^ key[word]; changes;) {
      const uint32_t slot = codec->slot_of_bit[64 * word + gp_lowest_bit(changes)];
      if (slot < codec->cells) sum += bound_of(self, key, slot) - bound_of(self, from, slot);
      changes &= ~codec->fields[slot].mask;
    }
  }
  return sum;
}

static void queue(gp_grid_search *self, uint32_t id, double bound) {
  if (bound < HUGE_VAL) gp_frontier_queue(&self->frontier, id, bound);
}

static void offer_waiting(gp_grid_search *self) {
  for (size_t index = 0; index < self->waiting; index++) {
    const uint64_t *key = self->key + index * self->space.codec.words;
    const uint32_t id =
        gp_frontier_offer(&self->frontier, key, self->search->store.width, self->costs[index]);
    if (id != GP_NO_ID) queue(self, id, next_bound(self, key));
  }
  self->waiting = 0;
}

/* No route is the better for it, and a look-up would cost more than this. */
static bool is_move_back(const gp_grid_search *self, const uint64_t *key) {
  const gp_store *store = &self->search->store;
  const uint32_t parent = store->parents[self->frontier.current];
  if (parent == GP_NO_ID) return false;
  uint64_t first = 0;
  memcpy(&first, store->keys + parent * store->width, sizeof first);
  return first == *key && (store->width == sizeof first ||
                           !memcmp(store->keys + parent * store->width, key, store->width));
}

/* A few moves wait while their places in the index are fetched. */
static gp_walk_status add_move(gp_walker *walker, uint32_t result, const uint32_t *writes) {
  (void)result;
  gp_grid_scratch *scratch = (gp_grid_scratch *)walker;
  gp_grid_search *self = scratch->target;
  uint64_t *key = self->key + self->waiting * self->space.codec.words;
  const gp_walk_status status = gp_grid_arrive(scratch, writes, key);
  if (status != GP_WALK_DONE) return status == GP_WALK_STOPPED ? GP_WALK_DONE : status;
  gp_grid_swap_kinds(&self->space, key, 1);
  if (is_move_back(self, key)) return GP_WALK_DONE;
  gp_store_prefetch(&self->search->store, key, self->search->store.width);
  self->costs[self->waiting++] = self->move_cost + walker->cost;
  if (self->waiting == GP_WAITING_MOVES) offer_waiting(self);
  return GP_WALK_DONE;
}

static uint32_t suspend(gp_grid_search *self, gp_walk_status cause) {
  self->search->status = GP_SUSPENDED;
  self->search->cause = (int)cause;
  self->search->last = self->frontier.current;
  return GP_NO_ID;
}

uint32_t gp_grid_best_first(gp_grid_search *self) {
  const gp_store *store = &self->search->store;
  if (!self->has_begun) {
    /* Lua has by now given the bounds. */
    self->has_begun = true;
    gp_store_read(store, 0, 1, self->key);
    queue(self, 0, lower_bound(self, self->key));
  }
  if (!self->is_taken && gp_frontier_take(&self->frontier) == GP_NO_ID) return GP_NO_ID;
  self->is_taken = true;
  gp_store_read(store, self->frontier.current, 1, self->key);
  if (self->frontier.current) gp_store_prefetch_key(store, store->parents[self->frontier.current]);
  if (!self->is_tested) {
    bool is_won = false;
    const gp_walk_status status = gp_grid_test_goal(self->scratch, self->key, &is_won);
    if (status != GP_WALK_DONE) return suspend(self, status);
    self->is_taken = self->is_tested = gp_frontier_test_goal(&self->frontier, is_won);
    if (!self->is_tested) return GP_NO_ID;
  }
  self->scratch->walker.on_return = add_move;
  self->scratch->target = self;
  const gp_walk_status status = gp_grid_walk_moves(self->scratch, self->key);
  offer_waiting(self);
  if (status != GP_WALK_DONE && self->search->status == GP_RUNNING) return suspend(self, status);
  self->is_taken = self->is_tested = false;
  return self->frontier.current;
}

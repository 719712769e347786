/* Fills a search from a space, by one of several methods. Here is what the methods share.
 *
 * A suspension changes nothing but time: the work stops before the position that needs Lua, and
 * goes on from there. Other threads expand what lies beyond it meanwhile. */
#ifndef GP_SOLVER_H
#define GP_SOLVER_H

#include "search/pool.h"
#include "search/search.h"

typedef struct gp_solver gp_solver;

/* A method's own struct begins with a `gp_solver`. */
typedef struct gp_method {
  size_t size;
  /* Adds a position to start from. */
  void (*add_start)(gp_solver *solver, const uint64_t *key);
  /* Sees to it that `cursor` is below `end`, and says whether there may be work now. */
  bool (*find_work)(gp_solver *solver);
  /* Takes what an expanded batch leads to. The store has room for it. */
  void (*absorb)(gp_solver *solver, gp_batch *batch);
} gp_method;

struct gp_solver {
  const gp_method *method;
  gp_search *search;
  const gp_space *space;
  void *scratch;
  gp_batch batch;
  gp_pool *pool;
  double seconds_each; /* to expand a position, which decides only how work is shared */
  size_t threads;      /* 0 until it matters, if left to the search */
  size_t posted;       /* the pool has been given the positions below this */
  gp_batch *ahead;   /* of the pool's, the one being absorbed; NULL while its threads are stopped */
  size_t ahead_move; /* its first move that is left */

  /* The positions to expand next are numbered from `cursor` up to `end`. Those are their ids,
   * unless there is a list of ids, whose first has the number `listed`. */
  size_t cursor, end, listed;
  const uint32_t *list;
  int delta; /* for their batches */

  size_t tested;      /* positions below this have had their goal test */
  gp_status deferred; /* how the search ends if the goal tests that are left find no win */
};

/* NULL if there is no memory. */
gp_solver *gp_solver_new(const gp_method *method, gp_search *search, const gp_space *space,
                         size_t threads);

/* Makes its batches and scratch anew, for a space that has changed. */
bool gp_solver_refit(gp_solver *solver);

/* Works until the search ends or needs Lua, or the clock passes `deadline`. Only a suspension
 * leaves other threads running. */
void gp_solver_run(gp_solver *solver, double deadline);

/* Ends any such threads. It must come before the space is changed but by learning, or freed. */
void gp_solver_stop_threads(gp_solver *solver);

/* Expands one position, and returns it; GP_NO_ID if none could be. */
uint32_t gp_solver_step(gp_solver *solver);

/* Takes the next position that awaits the space's predicate, or GP_NO_ID. */
uint32_t gp_solver_take_candidate(gp_solver *solver);

/* The rest is for the methods. */

/* Makes these positions the next to expand. */
void gp_solver_list(gp_solver *solver, const uint32_t *ids, size_t count);

/* The id of the position with a number of a batch's. */
static inline uint32_t gp_solver_id(const gp_solver *solver, uint32_t number) {
  return solver->list ? solver->list[number - (uint32_t)solver->listed] : number;
}

void gp_solver_suspend(gp_solver *solver, size_t id, int cause, bool was_testing);

/* Tests the goal on the positions that are new in the store, and says whether work may go on. */
bool gp_solver_test_goals(gp_solver *solver);

/* Stores the arrivals, as far as `max_states` allows, and returns how many that is. */
size_t gp_solver_store(gp_solver *solver, const gp_arrivals *arrivals);

/* Stores a position that has no parent, and says whether the search goes on. */
bool gp_solver_store_start(gp_solver *solver, const uint64_t *key);

#endif

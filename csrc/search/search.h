/* What every search has: its positions, limits and outcome, and on request their graph.
 * A `solver` fills it where C can apply the rules, and else Lua does, through a `frontier`. */
#ifndef GP_SEARCH_H
#define GP_SEARCH_H

#include "search/graph.h"
#include "search/store.h"

typedef enum {
  GP_RUNNING,
  GP_SOLVED,
  GP_EXHAUSTED,
  GP_OUT_OF_MOVES,
  GP_OUT_OF_STATES,
  GP_OUT_OF_MEMORY,
  GP_SUSPENDED, /* only Lua can tell what the rules do at `last`; then it resumes the search */
} gp_status;

typedef struct gp_search {
  gp_store store;
  gp_status status;
  uint32_t last;       /* the position that won, or the one that suspended the search */
  int cause;           /* of a suspension, in the rules' own terms */
  bool was_testing;    /* the suspension came from the goal test, and not from the moves */
  gp_memory workspace; /* for batches and threads, which are made anew if the keys change */
  size_t max_moves, max_states;
  double at_least;    /* no win costs less */
  bool records_graph; /* goes on past wins, and records every move in `graph` */
  gp_graph graph;
} gp_search;

static inline void gp_search_prove(gp_search *search, double at_least) {
  if (at_least > search->at_least) search->at_least = at_least;
}

static inline void gp_search_accept(gp_search *search, uint32_t id) {
  if (search->records_graph) {
    search->store.masks[id] = GP_MASK_WON;
  } else {
    search->status = GP_SOLVED;
    search->last = id;
  }
}

#endif

/* What every search has: its positions, limits and outcome, and on request their graph.
 * Two drivers fill it: `layers` for rules that C can apply, and `frontier` for rules in Lua. */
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
  GP_RULE_FAILED,
} gp_status;

/* A position's note is this if it is not played on; otherwise its meaning is the rules' own. */
enum { GP_NOTE_WON = 0xFF };

typedef struct gp_search {
  gp_store store;
  gp_status status;
  uint32_t last; /* the position that won, or the one at which a rule failed */
  size_t max_moves, max_states;
  bool maps; /* goes on past wins, and records every move in `graph` */
  gp_graph graph;
} gp_search;

static inline void gp_search_accept(gp_search *search, uint32_t id) {
  if (search->maps) {
    search->store.notes[id] = GP_NOTE_WON;
  } else {
    search->status = GP_SOLVED;
    search->last = id;
  }
}

#endif

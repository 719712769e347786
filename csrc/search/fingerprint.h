/* Tells whether two graphs play alike, by colour refinement. Each round gives every position a
 * hash of its own colour, and of the costs and the targets' colours of its moves. Once a round
 * splits no colour, graphs with equal sums answer each other move for move. */
#ifndef GP_FINGERPRINT_H
#define GP_FINGERPRINT_H

#include "search/graph.h"

typedef struct gp_fingerprint {
  size_t colours;
  uint64_t sum;
} gp_fingerprint;

/* One more round on a graph that is swept. False if memory runs out. */
bool gp_graph_refine(gp_graph *graph, const gp_store *store, gp_fingerprint *fingerprint);

#endif

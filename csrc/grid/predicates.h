/* Steps that only test a cell and return, such as "is there ground below?". Called for each of some
 * cells, they can be answered from a table in any order, and with no branch to mispredict. */
#ifndef GP_PREDICATES_H
#define GP_PREDICATES_H

#include "grid/sliced_board.h"

typedef struct gp_predicates gp_predicates;

typedef struct gp_verdict {
  uint64_t is_true, is_open; /* the lanes that get `result`, and those that need the trees */
  uint32_t result;
} gp_verdict;

/* NULL if there is no memory. */
gp_predicates *gp_predicates_new(const gp_trees *trees, uint32_t cells, gp_memory *memory);

/* What a call for the listed cells comes to. In the other lanes it is false. */
gp_verdict gp_predicates_ask(gp_predicates *predicates, const gp_sliced_board *board, uint32_t call,
                             const gp_listing *cells);

#endif

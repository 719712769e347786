/* Dijkstra's search and A*, for any costs and any lower bound. It takes one start, and a space
 * that has neither a predicate nor a unit bound. */
#ifndef GP_BEST_FIRST_H
#define GP_BEST_FIRST_H

#include "search/solver.h"

extern const gp_method gp_best_first;

#endif

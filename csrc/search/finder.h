/* Finds some solution where no proof is in reach, and then shorter ones.
 *
 * No way of ranking positions wins everywhere, so a few tactics take turns, each in ever larger
 * rounds. A round begins with a store that holds only the best solution so far. The search is
 * GP_SOLVED at each win, and GP_EXHAUSTED once a round has left nothing out. It takes one start,
 * and no limit on moves. `max_states` roughly bounds its work: the positions stored and expanded in
 * all rounds. What it does depends on no clock, batch or thread. */
#ifndef GP_FINDER_H
#define GP_FINDER_H

#include "search/guide.h"
#include "search/solver.h"

extern const gp_method gp_finder;

/* The rest take a solver of this method. */

/* To be filled in before a value is first met. */
gp_guide *gp_finder_guide(gp_solver *solver);

/* Lets a search that is GP_SOLVED go on, to look for a cheaper win. */
void gp_finder_go_on(gp_solver *solver);

#endif

/* Every way to set a board's pieces on a list of cells, for a search from all starts at once. */
#ifndef GP_PLACEMENTS_H
#define GP_PLACEMENTS_H

#include "pieces/board.h"
#include "search/solver.h"

/* `cells` must rise. Stops when the search does, so its limits bound the work. */
void gp_add_placements(gp_solver *solver, const gp_board *board, const uint32_t *cells,
                       size_t count);

#endif

/* Breadth-first search and A* in one, with the store as the only queue.
 *
 * A position's f-value is the moves made plus its lower bound, and a layer holds one f-value. A
 * move raises the f-value by a delta of 0, 1 or 2, so a layer is filled by three passes: over the
 * layer before last (delta 2), over the last (delta 1), and over itself (delta 0). Each position is
 * thus stored once, when it is reached by fewest moves, and none of a higher f-value is stored
 * early. With no bound, only the middle pass is left, which is breadth-first search. The pass of
 * delta 0 catches up after every stretch of the others, since it finds the win, and the last layer
 * is the largest.
 *
 * It takes no costs, and uses the lower bound only if that is a unit bound. Without one it may have
 * several starts. */
#ifndef GP_LAYERS_H
#define GP_LAYERS_H

#include "search/solver.h"

extern const gp_method gp_by_layers;

#endif

/* Where one move might take a lone piece, if flags and other pieces were as it liked: it may stop
 * anywhere on its way, and every branch of every rule is open. No real move does more, so what is
 * out of reach here is out of reach in the game. */
#ifndef GP_REACH_H
#define GP_REACH_H

#include "pieces/board.h"

enum { GP_FAR = 63 }; /* distances are cut off here, which keeps them lower bounds */

typedef struct gp_reach {
  const gp_board *board;
  gp_memory *memory;
  uint8_t *habitable;
  /* Each move is on the list of the cell it leaves and of the cell it reaches. */
  struct gp_hop *hops;
  uint32_t *leaving, *arriving, *queue, *visited;
  size_t hop_count, hop_capacity, work;
  size_t kind, cleared, surveyed; /* how far a survey has come */
  size_t queued, taken;           /* and a measurement */
} gp_reach;

/* Whether the rules are of a form for which the above holds. */
bool gp_reach_suits(const gp_board *board);

bool gp_reach_init(gp_reach *reach, const gp_board *board, const gp_position *start,
                   gp_memory *memory);

/* Surveying and measuring go in short steps: call each again for as long as it is busy. */
typedef enum { GP_REACH_BUSY, GP_REACH_DONE, GP_REACH_FAILED } gp_reach_status;

/* Lists the moves of a kind. It fails if memory runs out, or they are too many to be worth it. */
void gp_reach_begin_survey(gp_reach *reach, size_t kind);
gp_reach_status gp_reach_survey(gp_reach *reach);

/* Turns `distances` from 0 on the goals and UINT8_MAX elsewhere into moves to a goal, leaving
 * UINT8_MAX where there is no way. With `both_ways`, moves may also be taken backwards. */
void gp_reach_begin_measure(gp_reach *reach, const uint8_t *distances);
gp_reach_status gp_reach_measure(gp_reach *reach, uint8_t *distances, bool both_ways);

#endif

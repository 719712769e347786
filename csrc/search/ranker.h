/* Ranks positions for the finder, from their facts alone. A lower score goes first.
 *
 * A position's class is its count of each piece on each kind of floor, and its variables; where
 * classes take turns, its guessed distance too. Tables are indexed by hashes, since a collision
 * only changes an order. */
#ifndef GP_RANKER_H
#define GP_RANKER_H

#include "search/guide.h"

/* How much each measure adds to a score. */
typedef struct gp_weights {
  float guess;     /* the lower bound, and the guide's guess */
  float staleness; /* 0 if a move shows a fact that is new in its class, 1 if a new pair, else 2 */
  float crowding;  /* the logarithm of how many of its class came before, so classes take turns */
  float frequency; /* the logarithm of how often its facts have been seen, so rare ones go first */
} gp_weights;

enum {
  GP_PAIR_BITS = 24,
  GP_CLASS_BITS = 14,
  GP_FACT_BITS = 14,
};

typedef struct gp_ranker {
  gp_guide guide;
  gp_weights weights;
  float guess; /* of the position last scored */

  gp_fact *facts;
  uint32_t *hashes;
  size_t capacity;
  uint64_t *seen; /* a bit for each fact and each pair in each class; NULL until needed */
  unsigned seen_bits;
  uint32_t parent, scored;
  uint32_t marks[1 << GP_FACT_BITS]; /* the last parent that had each fact */
  uint32_t frequencies[1 << GP_FACT_BITS];
  uint32_t crowds[1 << GP_CLASS_BITS];
} gp_ranker;

/* Forgets what it has seen, to rank about so many positions. False if there is no memory. */
bool gp_ranker_begin(gp_ranker *ranker, gp_weights weights, size_t positions, gp_memory *memory);

/* Makes room for the space's facts. False if there is no memory. */
bool gp_ranker_fit(gp_ranker *ranker, const gp_space *space, gp_memory *memory);

/* Names the position that the next ones to be scored were reached from. */
void gp_ranker_set_parent(gp_ranker *ranker, const gp_space *space, const uint64_t *key);

float gp_ranker_score(gp_ranker *ranker, const gp_space *space, const uint64_t *key, float bound);

#endif

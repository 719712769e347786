/* What the finder is told of the rules: which floors and pieces are alike, and a guess at the
 * distance to the goal, which is no bound.
 *
 * A target is a cell that some piece should come to. The guess adds up how far the nearest such
 * piece is from each target, and a weight for each piece where it stands. */
#ifndef GP_GUIDE_H
#define GP_GUIDE_H

#include "search/space.h"

enum { GP_MAX_TARGETS = 32, GP_GUIDED_VALUES = 1024, GP_NO_WAY = UINT8_MAX };

/* What one value on one cell adds. */
typedef struct gp_bearing {
  uint8_t distances[GP_MAX_TARGETS]; /* GP_NO_WAY to a target that is not for it */
  int32_t weight;
} gp_bearing;

typedef struct gp_guide {
  const uint8_t *floors; /* by cell, a number for its kind of floor; NULL if all are alike */
  uint16_t
      wholes[GP_GUIDED_VALUES]; /* for a part of a piece, a value that stands for all its parts */
  bool has_bearings;
  gp_bearing *bearings[GP_GUIDED_VALUES]; /* by value, then cell; NULL for a value that adds none */
} gp_guide;

/* Gives a value bearings that add nothing, to be filled in. NULL if there is no memory. */
gp_bearing *gp_guide_add(gp_guide *guide, size_t value, size_t cells, gp_memory *memory);

float gp_guess(const gp_guide *guide, size_t cells, const gp_fact *facts, size_t count);

#endif

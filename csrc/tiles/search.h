/* A search for a path over a wall of tiles, which can stop after any edge that it tries.
 *
 * Tiles lie in reading order, with one unused slot after each row and a margin above and below.
 * A long row and a short one then take 2 * cols + 1 slots together, so the six neighbours are at
 * the same distances from every tile, and no step needs a test for the wall's edge. */
#ifndef GP_TILES_SEARCH_H
#define GP_TILES_SEARCH_H

#include <stdint.h>

#include "base/heap.h"

enum { GP_TILES_SIDE_MAX = 1 << 14, GP_TILES_WAYS = 6, GP_TILES_PAIRS = 256 * 256 };

enum { GP_TILES_FAN = 8 }; /* the ways, rounded up to whole vectors */

enum { GP_TILES_SLOT_BITS = 29 }; /* a way fits in the rest of 32 bits */

_Static_assert((GP_TILES_SIDE_MAX + 3) * (GP_TILES_SIDE_MAX + 1) < 1 << GP_TILES_SLOT_BITS,
               "the largest wall's slots, margins included, must fit in their bits");

/* A slot's mark is one of these, or that of the way by which the search came to it. All are odd
 * but the first. */
enum { GP_TILES_UNSEEN = 0, GP_TILES_START = 2 * GP_TILES_WAYS + 1, GP_TILES_NO_TILE = 0xFF };

static inline uint8_t gp_tiles_mark(uint32_t way) {
  return (uint8_t)(2 * way + 1);
}

typedef struct gp_tiles_problem {
  uint32_t rows, cols;
  uint32_t start, goal; /* tile numbers */
  size_t max_moves, max_states;
  const uint8_t *halves;
  /* Both are indexed by from << 8 | to. Without `matches`, equal halves match. */
  const uint8_t *matches;
  const unsigned char *costs; /* doubles, which need no alignment; NULL for the fewest tiles */
} gp_tiles_problem;

typedef enum gp_tiles_event {
  GP_TILES_VISIT,
  GP_TILES_SEEN,
  GP_TILES_NO_MATCH,
  /* The search is over. */
  GP_TILES_SOLVED,
  GP_TILES_PARTIAL,
  GP_TILES_MAX_MOVES,
  GP_TILES_MAX_STATES,
  GP_TILES_NO_MEMORY
} gp_tiles_event;

/* A step onto `slot`. */
typedef struct gp_tiles_edge {
  double cost;
  uint32_t slot, depth, way;
} gp_tiles_edge;

/* The offsets of some ways, each with its way above the bits of a slot. */
typedef struct gp_tiles_fan {
  uint32_t steps[GP_TILES_FAN], count;
} gp_tiles_fan;

typedef struct gp_tiles {
  gp_memory *memory;
  uint32_t cols, count;
  uint32_t start, goal; /* slots */
  size_t max_moves, max_states;
  int32_t offsets[GP_TILES_WAYS]; /* in rising order; an odd way leaves by the right half */
  gp_tiles_fan *fans;             /* by set of ways */
  uint8_t *marks;
  uint8_t *open_ways; /* a bit for each way whose halves match; any, where it leads to no tile */
  uint8_t *halves;    /* kept only for the costs */
  double *costs;

  gp_tiles_event event; /* the latest, with its edge */
  gp_tiles_edge tried;
  gp_tiles_edge here; /* the tile whose ways are being tried */
  uint32_t next_way;
  size_t states;
  gp_tiles_edge highest; /* how the highest tile so far, or else the goal, was reached */

  /* Breadth first: a queue, whose tiles before `level_end` are as deep as `here`. */
  uint32_t *queue;
  size_t head, level_end, tail, queue_capacity;
  /* Cheapest first: the edges offered and not yet taken. */
  gp_heap heap;
  uint32_t offered;
} gp_tiles;

static inline bool gp_tiles_is_over(const gp_tiles *search) {
  return search->event >= GP_TILES_SOLVED;
}

/* The slot that a way leads to. */
static inline uint32_t gp_tiles_along(const gp_tiles *search, uint32_t slot, uint32_t way) {
  return slot + (uint32_t)search->offsets[way];
}

/* Ways come in opposite pairs, from the outside in. */
static inline uint32_t gp_tiles_back(const gp_tiles *search, uint32_t slot, uint32_t way) {
  return gp_tiles_along(search, slot, GP_TILES_WAYS - 1 - way);
}

uint32_t gp_tiles_count(uint32_t rows, uint32_t cols);
uint32_t gp_tiles_slot(uint32_t cols, uint32_t number);
uint32_t gp_tiles_number(uint32_t cols, uint32_t slot);

/* Copies what it needs. NULL if there is no memory. */
gp_tiles *gp_tiles_new(gp_memory *memory, const gp_tiles_problem *problem);

/* Goes on to the next event. */
void gp_tiles_step(gp_tiles *search);

/* Goes on until it is over or has visited `states` tiles, but returns after a few milliseconds. */
void gp_tiles_run(gp_tiles *search, size_t states);

#endif

/* What the layered search needs of rules that C can apply: keys in, keys out. */
#ifndef GP_SPACE_H
#define GP_SPACE_H

#include "search/store.h"

typedef struct gp_batch {
  size_t capacity;
  uint32_t first; /* the id of the first position */
  size_t count;
  uint64_t *keys;
  uint8_t *notes;
  /* Only moves by which (moves made + lower bound) goes up this much are wanted. */
  int rise;

  gp_arrivals next; /* where the moves lead, in order of position and then of move */
  uint32_t failed;  /* the position at which a rule failed and work stopped, or GP_NO_ID */
} gp_batch;

typedef struct gp_space {
  size_t words, key_bits, most_moves;
  bool uses_notes;
  bool has_bound; /* a lower bound that no move changes by more than one */

  /* Each thread has a scratch of its own; the space itself is only read. */
  void *(*new_scratch)(const struct gp_space *space, gp_memory *memory);
  void (*expand)(const struct gp_space *space, void *scratch, gp_batch *batch);
  /* The index of the first key that meets the goal, or `count`. */
  size_t (*find_win)(const struct gp_space *space, const uint64_t *keys, size_t count);
} gp_space;

/* Room for `capacity` positions and all their moves. */
bool gp_batch_init(gp_batch *batch, const gp_space *space, gp_memory *memory, size_t capacity);

#endif

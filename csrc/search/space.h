/* All that a search knows of rules that C can apply: keys in, keys out. */
#ifndef GP_SPACE_H
#define GP_SPACE_H

#include "search/store.h"

enum { GP_ANY_DELTA = -1 };
enum { GP_MASK_PUT_OFF = 0xFE };

typedef struct gp_batch {
  size_t capacity;
  uint32_t first; /* the positions' numbers, which `next.parents` gives, run on from this */
  size_t count;
  uint64_t *keys;
  uint8_t *masks;
  /* With `has_unit_bound`, only moves that raise the f-value by this much are wanted, unless it
   * is GP_ANY_DELTA. */
  int delta;
  double deadline; /* slow positions may be left, after the first, once this has passed */
  /* If so, a position that needs Lua may be given GP_MASK_PUT_OFF and no moves, and count as done.
   */
  bool may_put_off;

  gp_arrivals next; /* where the moves lead, in order of position and then of move */
  size_t done;      /* positions expanded; perhaps not all */
  bool has_put_off;
  int cause; /* if so, why the next one suspends the search, or 0 if time ran out */
} gp_batch;

/* One thing that holds in a position: a piece on a cell, or the value of a variable or a flag. */
typedef struct gp_fact {
  uint32_t slot, value;
} gp_fact;

typedef struct gp_space {
  size_t words, key_bits;
  size_t most_moves; /* from one position; or on average, if a full batch suspends the search */
  size_t most_facts;
  size_t cells; /* the first so many slots; the rest are variables or flags */
  bool uses_masks;
  bool has_costs;
  bool has_unit_bound; /* the lower bound is whole, and no move changes it by more than one */
  bool has_predicate;  /* Lua has the last word on a position that meets the goal */

  /* Only for a space that Lua changes during a suspension, while other threads work on a copy.
   * It makes one if given NULL, and returns NULL if there is no memory for that. A copy that is
   * behind is still right, but puts more positions off. */
  struct gp_space *(*update_copy)(const struct gp_space *space, struct gp_space *copy,
                                  gp_memory *memory);
  /* Each thread has a scratch of its own; the space itself is only read. */
  void *(*new_scratch)(const struct gp_space *space, gp_memory *memory);
  void (*expand)(const struct gp_space *space, void *scratch, gp_batch *batch);
  /* The index of the first key that meets the goal or, with `*cause` not 0, that suspends the
   * search; `count` if there is none. */
  size_t (*find_win)(const struct gp_space *space, void *scratch, const uint64_t *keys,
                     size_t count, int *cause);
  /* No win costs less than this; HUGE_VAL if there is none. */
  double (*lower_bound)(const struct gp_space *space, const uint64_t *key);
  /* Lists the slots that hold something other than 0, and returns how many. */
  size_t (*list_facts)(const struct gp_space *space, const uint64_t *key, gp_fact *facts);
} gp_space;

/* Room for `capacity` positions and all their moves. */
bool gp_batch_init(gp_batch *batch, const gp_space *space, gp_memory *memory, size_t capacity);

#endif

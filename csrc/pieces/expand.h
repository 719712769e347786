/* Makes every wanted move from a batch of positions, in lanes or in the ordered loop. */
#ifndef GP_EXPAND_H
#define GP_EXPAND_H

#include "pieces/lanes.h"
#include "pieces/space.h"

/* One thread's scratch. */
typedef struct gp_expander {
  const gp_piece_space *pieces;
  gp_mover mover;
  gp_position from;
  bool wanted[GP_MAX_PIECES];                  /* the slots that this pass moves */
  uint16_t moves[GP_HEADINGS * GP_MAX_PIECES]; /* and their moves */
  size_t move_count;

  gp_lanes *lanes;
  /* An outcome's number is its lane, plus GP_LANES times its place in `moves`. */
  uint16_t *events, *kept;
  gp_word_column *keys;
} gp_expander;

/* As `gp_space` asks. */
void *gp_expander_new(const gp_space *space, gp_memory *memory);
void gp_expand(const gp_space *space, void *expander, gp_batch *batch);

#endif

/* Many positions side by side: a column holds one 16-bit number for each, in its lane.
 * The loops over columns are ordinary ones that the compiler turns into vector code. They run over
 * whole vectors, so that they need no tail; spare lanes hold harmless leftovers. */
#ifndef GP_COLUMNS_H
#define GP_COLUMNS_H

#include "pieces/runs.h"

enum { GP_LANES = 256, GP_MAX_LANE_PIECES = 32 };

typedef gp_lane gp_column[GP_LANES];

/* One word of each lane's key. */
typedef union gp_word_column {
  uint64_t words[GP_LANES];
  uint16_t quarters[4 * GP_LANES];
} gp_word_column;

static inline size_t gp_whole_vectors(size_t count) {
  return (count + 15) & ~(size_t)15;
}

/* Puts the lower number of each lane in `low`, and the higher in `high`. */
void gp_order_columns(gp_lane *restrict low, gp_lane *restrict high, size_t count);

/* Sorts each lane across the columns. */
void gp_sort_columns(gp_column *columns, size_t column_count, size_t count);

/* Keys to a column of cells for each slot, and to their first word of flags. */
void gp_unpack_columns(const gp_board *board, const uint64_t *keys, size_t count, gp_column *cells,
                       uint64_t *flags);

/* The reverse, to a column for each word of the keys. */
void gp_pack_columns(const gp_board *board, const gp_lane *const *cells, const uint64_t *flags,
                     size_t count, gp_word_column *keys);

#endif

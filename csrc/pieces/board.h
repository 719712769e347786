/* One level under one rulebook: its cells, its pieces and its goal. Read-only once built.
 *
 * Cells are numbered from 0 in reading order, and a removed piece is on cell `cells`.
 * Each piece has a slot. A group is a run of slots whose pieces are interchangeable, and is kept
 * sorted by cell. A key holds each slot's cell in `cell_bits` bits, never across two words, and
 * then the flags: the level's first, then each cell's own. */
#ifndef GP_BOARD_H
#define GP_BOARD_H

#include "pieces/rulebook.h"

enum {
  GP_MAX_SIDE = 1024,
  GP_MAX_PIECES = 255,
  GP_FLAG_WORDS = 16,
  GP_MAX_KEY_WORDS = GP_MAX_PIECES / 3 + GP_FLAG_WORDS,
};
enum { GP_THIN_WALLS = 0x0F, GP_FORBIDDEN = 0x10 }; /* a cell's marks */
#define GP_NO_CELL UINT32_MAX

typedef struct gp_position {
  uint64_t flags[GP_FLAG_WORDS];
  uint32_t cells[GP_MAX_PIECES];
} gp_position;

/* The slots from `first` up to `end`. */
typedef struct gp_group {
  uint8_t first, end;
} gp_group;

/* A piece of `kind` must be on the cell, or in a shape that far from the shape's first piece. */
typedef struct gp_site {
  uint32_t kind;
  int32_t row, col;
} gp_site;

typedef struct gp_goal {
  uint64_t named_kinds;           /* a bit for each kind that the goal speaks of */
  uint8_t *allowed[GP_MAX_KINDS]; /* where all pieces of a kind must be; NULL for anywhere */
  gp_site *covers, *shape;
  size_t cover_count, shape_count;
  uint64_t flag_mask[GP_FLAG_WORDS], flag_values[GP_FLAG_WORDS];
  bool reads_flags, has_predicate;
} gp_goal;

typedef struct gp_board {
  const gp_rulebook *book;
  uint32_t rows, cols, cells;
  int32_t strides[GP_HEADINGS];
  uint8_t *terrain, *marks;
  uint64_t *exempt;     /* by cell, a bit for each kind that it is not forbidden to; or NULL */
  uint8_t *borders;     /* the headings that leave the board */
  uint16_t *own_flags;  /* the bit at which a cell's flags begin */
  uint32_t (*twins)[2]; /* the first two cells of each terrain, if the rules teleport */
  /* By kind and cell: the headings in which a piece simply moves on (low four bits) or simply
   * cannot (high four). For the others the rulebook must be asked. */
  const uint8_t *passages[GP_MAX_KINDS];

  size_t pieces;
  uint8_t kind_of[GP_MAX_PIECES];
  gp_group kinds[GP_MAX_KINDS];
  gp_group classes[GP_MAX_KINDS]; /* a kind's slots with those of all that the search may swap */
  gp_goal goal;

  unsigned cell_bits, cells_a_word, flag_bits, flag_shift;
  size_t words, flag_word, flag_words, key_bits;
} gp_board;

/* A board is built in this order. Each step says false if memory runs out. */
bool gp_board_lay_cells(gp_board *board, gp_memory *memory, const char *picture, const char *marks);
/* ...then `goal` is filled in, and then: */
void gp_board_place_pieces(gp_board *board, const uint32_t *kinds_and_cells, gp_position *start);

/* The cell beside `cell`, round the edge if the rules wrap, or GP_NO_CELL. */
static inline uint32_t gp_beside(const gp_board *board, uint32_t cell, unsigned heading) {
  uint32_t stride = (uint32_t)board->strides[heading];
  if (!(board->borders[cell] >> heading & 1)) return cell + stride;
  if (!(board->book->style & GP_WRAPS)) return GP_NO_CELL;
  return cell - stride * ((heading < GP_UP ? board->cols : board->rows) - 1);
}

/* Where a piece on `cell` lands when it teleports to `terrain`, or GP_NO_CELL. */
static inline uint32_t gp_twin(const gp_board *board, uint32_t cell, size_t terrain) {
  return board->twins[terrain][board->twins[terrain][0] == cell];
}

static inline const gp_answer *gp_ask(const gp_board *board, size_t kind, uint32_t cell,
                                      size_t side, unsigned heading, const uint64_t *flags) {
  const gp_answer *tree = gp_tree(board->book, kind, board->terrain[cell], side, heading);
  return gp_decide(board->book, tree, flags, board->own_flags[cell]);
}

#endif

/* The snake's board, a byte a cell. It is cut into square patches that exist only once something
 * has been in them, so a huge board costs what the game touches. Rows and columns count from 0. */
#ifndef GP_SNAKE_BOARD_H
#define GP_SNAKE_BOARD_H

#include <stdint.h>

#include "base/memory.h"

enum { GP_SNAKE_SIDE_MAX = 1 << 15, GP_PATCH_SIDE = 64 };
enum { GP_SNAKE_EMPTY, GP_SNAKE_BODY, GP_SNAKE_APPLE, GP_SNAKE_WALL };

/* Clockwise, so that a turn is an addition. */
enum { GP_SNAKE_RIGHT, GP_SNAKE_DOWN, GP_SNAKE_LEFT, GP_SNAKE_UP, GP_SNAKE_HEADINGS };

typedef struct gp_snake_board {
  gp_memory *memory;
  int size[2];   /* rows, then columns */
  int *items[2]; /* the apples and walls in each row, and in each column */
  size_t patches_across;
  uint8_t **patches;
} gp_snake_board;

/* A cell and a heading: the snake's head, or its tail. */
typedef struct gp_walker {
  int at[2];
  int heading;
} gp_walker;

/* The coordinate that a heading changes, and whether it grows. */
static inline int gp_walker_axis(const gp_walker *walker) {
  return ~walker->heading & 1;
}

static inline int gp_walker_sign(const gp_walker *walker) {
  return 1 - (walker->heading & 2);
}

/* From a cell's byte to the next one's, within a patch. */
static inline ptrdiff_t gp_walker_stride(const gp_walker *walker) {
  return (ptrdiff_t)gp_walker_sign(walker) * (gp_walker_axis(walker) ? 1 : GP_PATCH_SIDE);
}

/* The steps that a walker can take without leaving the board. */
static inline int gp_board_to_edge(const gp_snake_board *board, const gp_walker *walker) {
  int axis = gp_walker_axis(walker);
  return gp_walker_sign(walker) > 0 ? board->size[axis] - 1 - walker->at[axis] : walker->at[axis];
}

/* The steps that it can take without leaving either the board or its patch. */
static inline int gp_board_room(const gp_snake_board *board, const gp_walker *walker) {
  int inside = walker->at[gp_walker_axis(walker)] & (GP_PATCH_SIDE - 1);
  int room = gp_walker_sign(walker) > 0 ? GP_PATCH_SIDE - 1 - inside : inside;
  int edge = gp_board_to_edge(board, walker);
  return room < edge ? room : edge;
}

/* Moves a walker on, coming round at the edges. */
static inline void gp_board_walk(const gp_snake_board *board, gp_walker *walker, int64_t steps) {
  int axis = gp_walker_axis(walker), size = board->size[axis];
  int64_t to = walker->at[axis] + gp_walker_sign(walker) * steps;
  if (to < 0 || to >= size) to = (to % size + size) % size;
  walker->at[0] = axis ? walker->at[0] : (int)to;
  walker->at[1] = axis ? (int)to : walker->at[1];
}

static inline uint8_t **gp_board_patch(const gp_snake_board *board, const int at[2]) {
  size_t row = (size_t)at[0] / GP_PATCH_SIDE, col = (size_t)at[1] / GP_PATCH_SIDE;
  return &board->patches[row * board->patches_across + col];
}

static inline size_t gp_patch_offset(const int at[2]) {
  return (size_t)at[0] % GP_PATCH_SIDE * GP_PATCH_SIDE + (size_t)at[1] % GP_PATCH_SIDE;
}

/* A cell whose patch is known to exist. */
static inline uint8_t *gp_board_cell(const gp_snake_board *board, const int at[2]) {
  return *gp_board_patch(board, at) + gp_patch_offset(at);
}

/* Any cell, or NULL if there is no memory for its patch. */
static inline uint8_t *gp_board_touch(gp_snake_board *board, const int at[2]) {
  uint8_t **patch = gp_board_patch(board, at);
  if (!*patch) *patch = gp_alloc_zeroed(board->memory, GP_PATCH_SIDE, GP_PATCH_SIDE);
  return *patch ? *patch + gp_patch_offset(at) : NULL;
}

bool gp_board_init(gp_snake_board *board, gp_memory *memory, int rows, int cols);
uint8_t gp_board_peek(const gp_snake_board *board, const int at[2]);

/* Notes that an apple or a wall has come (1) or gone (-1). */
void gp_board_count_item(gp_snake_board *board, const int at[2], int change);

/* How many cells ahead, up to `most`, hold no apple or wall. Comes round at the edges. */
int64_t gp_board_clear_ahead(const gp_snake_board *board, gp_walker from, int64_t most);

/* Sets `count` cells in a line, the walker's own first. False if memory ran out. */
bool gp_board_fill(gp_snake_board *board, gp_walker from, int64_t count, uint8_t value);

#endif

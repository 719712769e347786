#include "snake/board.h"

static size_t patches_for(int cells) {
  return ((size_t)cells + GP_PATCH_SIDE - 1) / GP_PATCH_SIDE;
}

bool gp_board_init(gp_snake_board *board, gp_memory *memory, int rows, int cols) {
  *board = (gp_snake_board){memory, {rows, cols}, {NULL, NULL}, patches_for(cols), NULL};
  board->items[0] = gp_alloc_zeroed(memory, (size_t)rows, sizeof(int));
  board->items[1] = gp_alloc_zeroed(memory, (size_t)cols, sizeof(int));
  size_t patches = patches_for(rows) * patches_for(cols);
  board->patches = (uint8_t **)gp_alloc_zeroed(memory, patches, sizeof *board->patches);
  return board->items[0] && board->items[1] && board->patches;
}

uint8_t gp_board_peek(const gp_snake_board *board, const int at[2]) {
  return *gp_board_patch(board, at) ? *gp_board_cell(board, at) : GP_SNAKE_EMPTY;
}

void gp_board_count_item(gp_snake_board *board, const int at[2], int change) {
  board->items[0][at[0]] += change;
  board->items[1][at[1]] += change;
}

int64_t gp_board_clear_ahead(const gp_snake_board *board, gp_walker from, int64_t most) {
  int across = !gp_walker_axis(&from);
  if (!board->items[across][from.at[across]]) return most;
  ptrdiff_t stride = gp_walker_stride(&from);
  for (int64_t clear = 0; clear < most;) {
    gp_board_walk(board, &from, 1);
    int room = gp_board_room(board, &from);
    const uint8_t *cell = *gp_board_patch(board, from.at) ? gp_board_cell(board, from.at) : NULL;
    for (int i = 0; cell && i <= room && clear + i < most; i++)
      if (cell[i * stride] > GP_SNAKE_BODY) return clear + i;
    clear += room + 1;
    gp_board_walk(board, &from, room);
  }
  return most;
}

bool gp_board_fill(gp_snake_board *board, gp_walker from, int64_t count, uint8_t value) {
  ptrdiff_t stride = gp_walker_stride(&from);
  while (count > 0) {
    uint8_t *cell = gp_board_touch(board, from.at);
    if (!cell) return false;
    int64_t span = gp_board_room(board, &from) + 1;
    if (span > count) span = count;
    for (int i = 0; i < span; i++) cell[i * stride] = value;
    gp_board_walk(board, &from, span);
    count -= span;
  }
  return true;
}

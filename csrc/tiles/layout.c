/* Lays a problem out in slots, as search.h describes. */
#include <assert.h>
#include <string.h>

#include "tiles/search.h"

static uint32_t margin(uint32_t cols) {
  return cols + 1;
}

uint32_t gp_tiles_count(uint32_t rows, uint32_t cols) {
  return rows * cols - rows / 2;
}

uint32_t gp_tiles_slot(uint32_t cols, uint32_t number) {
  uint32_t index = number - 1, two_rows = 2 * cols - 1;
  return margin(cols) + index + index / two_rows * 2 + (index % two_rows >= cols);
}

uint32_t gp_tiles_number(uint32_t cols, uint32_t slot) {
  uint32_t index = slot - margin(cols), two_rows = 2 * cols + 1;
  return 1 + index - index / two_rows * 2 - (index % two_rows > cols);
}

static void copy_rows(gp_tiles *search, const gp_tiles_problem *problem) {
  const uint8_t *halves = problem->halves;
  size_t slot = margin(problem->cols);
  for (uint32_t row = 0; row < problem->rows; row++) {
    size_t tiles = problem->cols - row % 2;
    memcpy(search->halves + 2 * slot, halves, 2 * tiles);
    memset(search->marks + slot, GP_TILES_UNSEEN, tiles);
    halves += 2 * tiles, slot += tiles + 1;
  }
}

static void *copy_pairs(gp_memory *memory, const void *table, size_t size) {
  void *copy = table ? gp_alloc(memory, GP_TILES_PAIRS, size) : NULL;
  return copy ? memcpy(copy, table, GP_TILES_PAIRS * size) : NULL;
}

static bool list_fans(gp_tiles *search) {
  search->fans = gp_alloc_zeroed(search->memory, 1 << GP_TILES_WAYS, sizeof *search->fans);
  for (size_t ways = 0; search->fans && ways < 1 << GP_TILES_WAYS; ways++) {
    gp_tiles_fan *fan = &search->fans[ways];
    for (uint32_t way = 0; way < GP_TILES_WAYS; way++) {
      if (ways >> way & 1)
        fan->steps[fan->count++] = gp_tiles_along(search, way << GP_TILES_SLOT_BITS, way);
    }
  }
  return search->fans != NULL;
}

gp_tiles *gp_tiles_new(gp_memory *memory, const gp_tiles_problem *problem) {
  assert(problem->rows <= GP_TILES_SIDE_MAX && problem->cols <= GP_TILES_SIDE_MAX);
  assert(problem->start - 1 < gp_tiles_count(problem->rows, problem->cols));
  assert(problem->goal - 1 < gp_tiles_count(problem->rows, problem->cols));
  gp_tiles *search = gp_alloc(memory, 1, sizeof *search);
  if (!search) return NULL;
  int32_t cols = (int32_t)problem->cols;
  *search = (gp_tiles){.memory = memory,
                       .cols = problem->cols,
                       .count = gp_tiles_count(problem->rows, problem->cols),
                       .start = gp_tiles_slot(problem->cols, problem->start),
                       .goal = gp_tiles_slot(problem->cols, problem->goal),
                       .max_moves = problem->max_moves,
                       .max_states = problem->max_states,
                       .offsets = {-cols - 1, -cols, -1, 1, cols, cols + 1}};
  size_t slots = (size_t)search->count + problem->rows + (size_t)2 * margin(problem->cols);
  search->marks = gp_alloc(memory, slots, 1);
  search->halves = search->marks ? gp_alloc_zeroed(memory, slots, 2) : NULL;
  if (!search->halves || !list_fans(search)) return NULL;
  memset(search->marks, GP_TILES_NO_TILE, slots);
  copy_rows(search, problem);
  search->matches = copy_pairs(memory, problem->matches, 1);
  search->costs = copy_pairs(memory, problem->costs, sizeof *search->costs);
  if ((problem->matches && !search->matches) || (problem->costs && !search->costs)) return NULL;
  return search;
}

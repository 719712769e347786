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

/* Sets a way's bit for each of `count` tiles whose half in `own` matches the one in `other`. */
static void open_way(uint8_t *restrict open_ways, const uint8_t *own, const uint8_t *other,
                     size_t count, const uint8_t *matches, uint8_t bit) {
  if (matches) {
    for (size_t i = 0; i < count; i++)
      open_ways[i] |= matches[own[2 * i] << 8 | other[2 * i]] ? bit : 0;
  } else {
    for (size_t i = 0; i < count; i++) open_ways[i] |= own[2 * i] == other[2 * i] ? bit : 0;
  }
}

/* A row's tiles are those from index `first` up to `end`. Without the unused slots, too, a way
 * leads the same distance from every tile. */
static void lay_row(gp_tiles *search, const gp_tiles_problem *problem, int32_t first, int32_t end) {
  const int32_t cols = (int32_t)problem->cols, count = (int32_t)search->count;
  const int32_t distances[GP_TILES_WAYS] = {-cols, 1 - cols, -1, 1, cols - 1, cols};
  const size_t slot = gp_tiles_slot(problem->cols, (uint32_t)first + 1);
  const size_t tiles = (size_t)(end - first);
  memset(search->marks + slot, GP_TILES_UNSEEN, tiles);
  if (search->halves)
    memcpy(search->halves + 2 * slot, problem->halves + 2 * (size_t)first, 2 * tiles);
  for (size_t way = 0; way < GP_TILES_WAYS; way++) {
    const int32_t distance = distances[way];
    const int32_t from = first + distance < 0 ? -distance : first;
    const int32_t to = end + distance > count ? count - distance : end;
    if (from >= to) continue;
    open_way(search->open_ways + slot + (from - first),
             problem->halves + 2 * (size_t)from + way % 2,
             problem->halves + 2 * (size_t)(from + distance) + 1 - way % 2, (size_t)(to - from),
             problem->matches, (uint8_t)(1U << way));
  }
}

static bool keep_costs(gp_tiles *search, const gp_tiles_problem *problem, size_t slots) {
  search->halves = gp_alloc(search->memory, slots, 2);
  search->costs = gp_alloc(search->memory, GP_TILES_PAIRS, sizeof *search->costs);
  if (!search->halves || !search->costs) return false;
  memcpy(search->costs, problem->costs, GP_TILES_PAIRS * sizeof *search->costs);
  return true;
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
  search->open_ways = search->marks ? gp_alloc_zeroed(memory, slots, 1) : NULL;
  if (!search->open_ways || !list_fans(search)) return NULL;
  if (problem->costs && !keep_costs(search, problem, slots)) return NULL;
  memset(search->marks, GP_TILES_NO_TILE, slots);
  for (int32_t row = 0, first = 0; row < (int32_t)problem->rows; first += cols - row++ % 2)
    lay_row(search, problem, first, first + cols - row % 2);
  return search;
}

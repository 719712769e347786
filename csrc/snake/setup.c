/* Everything that reaches a game from outside: its rules, its apples and walls, and its turns. */
#include <assert.h>
#include <string.h>

#include "base/scan.h"
#include "snake/game.h"

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

gp_snake *gp_snake_new(gp_memory *memory, gp_snake_rules rules) {
  assert(rules.start.at[0] >= 0 && rules.start.at[0] < rules.rows);
  assert(rules.start.at[1] >= 0 && rules.start.at[1] < rules.cols);
  gp_snake *game = gp_alloc(memory, 1, sizeof *game);
  if (!game) return NULL;
  *game = (gp_snake){.rules = rules, .head = rules.start, .tail = rules.start, .length = 1};
  if (!gp_board_init(&game->board, memory, rules.rows, rules.cols)) return NULL;
  return gp_board_fill(&game->board, rules.start, 1, GP_SNAKE_BODY) ? game : NULL;
}

size_t gp_snake_place(gp_snake *game, const unsigned char *cells, size_t count, uint8_t item) {
  assert(game->time == 0);
  for (size_t i = 0; i < count; i++) {
    uint64_t pair = 0;
    memcpy(&pair, cells + i * sizeof pair, sizeof pair);
    uint64_t row = (pair >> GP_PAIR_SHIFT) - 1, col = (pair & GP_PAIR_SECOND_MAX) - 1;
    if (row >= (uint64_t)game->rules.rows || col >= (uint64_t)game->rules.cols) return i;
    const int at[2] = {(int)row, (int)col};
    uint8_t *cell = gp_board_touch(&game->board, at);
    if (!cell) game->status = GP_SNAKE_NO_MEMORY;
    if (!cell || *cell != GP_SNAKE_EMPTY) return i;
    *cell = item;
    gp_board_count_item(&game->board, at, 1);
  }
  return count;
}

/* The index of the first turn that is not later than the one before it, or `count`. */
static size_t first_disorder(const uint64_t *turns, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (turns[i] >> GP_PAIR_SHIFT <= turns[i - 1] >> GP_PAIR_SHIFT) return i;
  return count;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift) {
  size_t starts[RADIX + 1] = {0};
  for (size_t i = 0; i < count; i++) starts[(from[i] >> shift) % RADIX + 1]++;
  for (int digit = 0; digit < RADIX; digit++) starts[digit + 1] += starts[digit];
  for (size_t i = 0; i < count; i++) to[starts[(from[i] >> shift) % RADIX]++] = from[i];
}

static bool sort_turns(gp_snake *game, size_t count) {
  uint64_t *spare = gp_alloc(game->board.memory, count, sizeof *spare), bits = 0;
  if (!spare) return false;
  for (size_t i = 0; i < count; i++) bits |= game->turns[i];
  for (int shift = GP_PAIR_SHIFT; shift < 64 && bits >> shift; shift += RADIX_BITS) {
    uint64_t *sorted = spare;
    sort_by_digit(game->turns, sorted, count, shift);
    spare = game->turns, game->turns = sorted;
  }
  gp_free(game->board.memory, spare);
  return true;
}

static bool load_turns(gp_snake *game, const unsigned char *turns, size_t count) {
  game->turns = gp_alloc(game->board.memory, count, sizeof *game->turns);
  if (!game->turns) return false;
  memcpy(game->turns, turns, count * sizeof *game->turns);
  game->turn_capacity = count;
  return first_disorder(game->turns, count) == count || sort_turns(game, count);
}

int64_t gp_snake_script(gp_snake *game, const unsigned char *turns, size_t count) {
  assert(game->time == 0 && !game->turns);
  if (!load_turns(game, turns, count)) {
    game->status = GP_SNAKE_NO_MEMORY;
    return 0;
  }
  size_t repeat = first_disorder(game->turns, count);
  if (repeat < count) return (int64_t)(game->turns[repeat] >> GP_PAIR_SHIFT);
  game->turn_count = game->rules.steered ? 0 : count;
  return 0;
}

/* A bot may play for ever, so the turns that the tail has passed are let go. */
static void forget_old_turns(gp_snake *game) {
  if (game->tail_turn <= game->turn_count / 2) return;
  game->turn_count -= game->tail_turn;
  memmove(game->turns, game->turns + game->tail_turn, game->turn_count * sizeof *game->turns);
  game->head_turn = game->turn_count;
  game->tail_turn = 0;
}

void gp_snake_face(gp_snake *game, int heading) {
  assert(game->rules.steered);
  if (game->status != GP_SNAKE_PLAYING || heading == game->head.heading) return;
  forget_old_turns(game);
  uint64_t *turns = gp_grow(game->board.memory, game->turns, &game->turn_capacity,
                            game->turn_count + 1, sizeof *turns);
  if (!turns) {
    game->status = GP_SNAKE_NO_MEMORY;
    return;
  }
  uint64_t quarters = (uint64_t)(heading - game->head.heading) % GP_SNAKE_HEADINGS;
  turns[game->turn_count++] = (uint64_t)game->time << GP_PAIR_SHIFT | quarters;
  game->turns = turns;
  game->head_turn = game->turn_count;
  game->head.heading = heading;
}

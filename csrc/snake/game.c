/* `step` plays one second by the full rules. `crawl` and `glide` play many uneventful ones. */
#include "snake/game.h"

#include <assert.h>

#include "base/scan.h"

/* Work is counted in cells touched, with a flat charge for each round of the loop. */
enum { WORK_SLICE = 1 << 22, ROUND_WORK = 16, WORTH_CRAWLING = 4, WORTH_GLIDING = 64 };

static inline int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t turn_time(const gp_snake *game, size_t turn) {
  return turn < game->turn_count ? (int64_t)(game->turns[turn] >> GP_PAIR_SHIFT) : INT64_MAX;
}

/* The second at which the head was where the tail is now. */
static inline int64_t tail_time(const gp_snake *game) {
  return game->time - game->length + 1;
}

static inline void take_turns(const gp_snake *game, gp_walker *walker, size_t *turn, int64_t time) {
  for (; turn_time(game, *turn) <= time; ++*turn)
    walker->heading = (int)(((uint64_t)walker->heading + game->turns[*turn]) % GP_SNAKE_HEADINGS);
}

static inline int lap_length(const gp_snake *game) {
  return game->board.size[gp_walker_axis(&game->head)];
}

/* One lap after its last turn, a snake has met every apple and wall that it ever will. If it then
 * survives one second more, it fits in the lap, and so survives them all. */
static inline int64_t proof_time(const gp_snake *game) {
  if (!game->rules.wrap || game->rules.steered || game->head_turn < game->turn_count)
    return INT64_MAX;
  return (game->turn_count ? turn_time(game, game->turn_count - 1) : 0) + lap_length(game) + 1;
}

static inline gp_snake_status step(gp_snake *game) {
  gp_snake_board *board = &game->board;
  gp_walker next = game->head;
  if (!game->rules.wrap && !gp_board_to_edge(board, &next)) return GP_SNAKE_HIT_WALL;
  gp_board_walk(board, &next, 1);
  uint8_t *cell = gp_board_touch(board, next.at), *tail = gp_board_cell(board, game->tail.at);
  if (!cell) return GP_SNAKE_NO_MEMORY;
  if (*cell == GP_SNAKE_WALL) return GP_SNAKE_HIT_WALL;
  bool eats = *cell == GP_SNAKE_APPLE, grows = eats || game->rules.always_grows;
  bool vacated = cell == tail && game->rules.tail_first && !grows;
  if (*cell == GP_SNAKE_BODY && !vacated) return GP_SNAKE_HIT_BODY;
  if (eats) {
    game->eaten++;
    gp_board_count_item(board, next.at, -1);
  }
  if (grows) {
    game->length++;
  } else {
    *tail = GP_SNAKE_EMPTY;
    gp_board_walk(board, &game->tail, 1);
  }
  *cell = GP_SNAKE_BODY;
  game->head = next;
  game->time++;
  return GP_SNAKE_PLAYING;
}

/* Plays while the cell ahead is empty and neither end turns or leaves its patch. */
static inline int64_t crawl(gp_snake *game, int64_t most) {
  gp_snake_board *board = &game->board;
  uint8_t *head = gp_board_cell(board, game->head.at), *tail = gp_board_cell(board, game->tail.at);
  ptrdiff_t ahead = gp_walker_stride(&game->head), behind = gp_walker_stride(&game->tail);
  int64_t done = 0;
  most = least(most, gp_board_room(board, &game->head));
  if (game->rules.always_grows) {
    for (; done < most && head[ahead] == GP_SNAKE_EMPTY; done++) *(head += ahead) = GP_SNAKE_BODY;
    game->length += done;
  } else {
    most = least(most, gp_board_room(board, &game->tail));
    most = least(most, turn_time(game, game->tail_turn) - tail_time(game));
    for (; done < most && head[ahead] == GP_SNAKE_EMPTY; done++, tail += behind) {
      *(head += ahead) = GP_SNAKE_BODY;
      *tail = GP_SNAKE_EMPTY;
    }
    gp_board_walk(board, &game->tail, done);
  }
  gp_board_walk(board, &game->head, done);
  game->time += done;
  return done;
}

/* A straight snake cannot meet itself, unless it fills a whole lap. */
static inline bool can_glide(const gp_snake *game) {
  return game->tail_turn == game->head_turn && !game->rules.always_grows &&
         (game->length < lap_length(game) || game->rules.tail_first);
}

/* Lifts a straight snake, and puts it down short of the next apple, wall or edge. */
static int64_t glide(gp_snake *game, int64_t most) {
  gp_snake_board *board = &game->board;
  if (!game->rules.wrap) most = least(most, gp_board_to_edge(board, &game->head));
  int64_t distance = gp_board_clear_ahead(board, game->head, most);
  int64_t moved = least(distance, game->length);
  gp_walker front = game->head;
  gp_board_walk(board, &front, distance - moved + 1);
  if (!gp_board_fill(board, game->tail, moved, GP_SNAKE_EMPTY) ||
      !gp_board_fill(board, front, moved, GP_SNAKE_BODY)) {
    game->status = GP_SNAKE_NO_MEMORY;
    return 0;
  }
  gp_board_walk(board, &game->head, distance);
  gp_board_walk(board, &game->tail, distance);
  game->time += distance;
  return least(distance, lap_length(game));
}

void gp_snake_run(gp_snake *game, int64_t until) {
  int64_t work = 0;
  while (game->status == GP_SNAKE_PLAYING && game->time < until && work < WORK_SLICE) {
    int64_t stop = least(least(until, turn_time(game, game->head_turn)), proof_time(game));
    take_turns(game, &game->tail, &game->tail_turn, tail_time(game));
    if (stop - game->time >= WORTH_GLIDING && can_glide(game)) {
      work += glide(game, stop - game->time);
    } else if (stop - game->time >= WORTH_CRAWLING) {
      work += crawl(game, stop - game->time);
      take_turns(game, &game->tail, &game->tail_turn, tail_time(game));
    }
    if (game->status == GP_SNAKE_PLAYING && game->time < stop) game->status = step(game);
    take_turns(game, &game->head, &game->head_turn, game->time);
    if (game->time == proof_time(game)) game->status = GP_SNAKE_ENDLESS;
    work += ROUND_WORK;
  }
  assert(game->tail_turn <= game->head_turn && game->length <= game->time + 1);
}

/* A game of snake that can stop after any second.
 *
 * The body is not listed anywhere. The tail is a second walker that repeats the head's turns,
 * `length - 1` seconds later, and clears the cells that the head has marked. */
#ifndef GP_SNAKE_GAME_H
#define GP_SNAKE_GAME_H

#include "snake/board.h"

typedef struct gp_snake_rules {
  int rows, cols;
  gp_walker start;
  bool wrap, tail_first, always_grows;
  bool steered; /* by gp_snake_face, so there is no last turn to prove anything from */
} gp_snake_rules;

typedef enum gp_snake_status {
  GP_SNAKE_PLAYING,
  GP_SNAKE_HIT_WALL,
  GP_SNAKE_HIT_BODY,
  GP_SNAKE_ENDLESS,
  GP_SNAKE_NO_MEMORY
} gp_snake_status;

typedef struct gp_snake {
  gp_snake_rules rules;
  gp_snake_board board;
  gp_snake_status status;
  gp_walker head, tail;
  int64_t time; /* seconds survived */
  int64_t length, eaten;
  uint64_t *turns; /* pairs (see base/scan.h) of a second and quarter turns clockwise, in order */
  size_t turn_count, turn_capacity;
  size_t head_turn, tail_turn; /* the next turn of each */
} gp_snake;

/* NULL if there is no memory. The start must be on the board. */
gp_snake *gp_snake_new(gp_memory *memory, gp_snake_rules rules);

/* Puts an apple or a wall on each cell, a pair counted from 1. Returns how many it placed: it stops
 * at a cell that is taken or off the board, or with GP_SNAKE_NO_MEMORY. Only before the start. */
size_t gp_snake_place(gp_snake *game, const unsigned char *cells, size_t count, uint8_t item);

/* Sets the turns, given in any order. Returns a second that has two, or 0. Only before the start.
 */
int64_t gp_snake_script(gp_snake *game, const unsigned char *turns, size_t count);

/* Turns a steered snake now. */
void gp_snake_face(gp_snake *game, int heading);

/* Plays up to second `until`, but returns sooner after a few milliseconds of work. */
void gp_snake_run(gp_snake *game, int64_t until);

#endif

/* One move, with every effect in its official order. This is what a move means: the faster loops
 * hand over whatever they cannot do, and property tests hold them equal to it. */
#ifndef GP_ORDERED_H
#define GP_ORDERED_H

#include "pieces/board.h"

typedef enum {
  GP_MOVED,
  GP_STILL,      /* nothing changed */
  GP_OVERRULED,  /* a rule lost the game or refused the move: see `culprit` */
  GP_TRESPASSED, /* a piece entered a forbidden cell */
  GP_ENDLESS,
  GP_FAILED,  /* a rule's error was reached: see `culprit` */
  GP_RUNAWAY, /* a slide that neither ended nor repeated within any sane length */
} gp_verdict;

/* The corners of the pieces' paths, for animation. */
enum { GP_MAX_WAYPOINTS = 1024 };
typedef struct gp_trail {
  size_t count;
  struct {
    uint32_t slot, cell;
    bool jumped;
  } points[GP_MAX_WAYPOINTS];
} gp_trail;

typedef struct gp_mover {
  const gp_board *board;
  uint8_t *occupant; /* by cell, a slot plus one; all 0 between moves */
  gp_trail *trail;   /* or NULL */
  gp_position position, landmark;
  gp_verdict verdict;
  const gp_answer *culprit;
  size_t culprit_slot;
  size_t steps; /* runs and ruled steps, for the caller to read and reset */
} gp_mover;

bool gp_mover_init(gp_mover *mover, const gp_board *board, gp_memory *memory);

/* A move's number is its heading, plus four times the slot where a piece is chosen. */
static inline size_t gp_move_count(const gp_board *board) {
  return GP_HEADINGS * (board->book->style & GP_CHOSEN ? board->pieces : 1);
}

/* If it says GP_MOVED, `key` is where the move leads, sorted within `groups`. */
gp_verdict gp_make_move(gp_mover *mover, const gp_position *from, size_t move,
                        const gp_group *groups, uint64_t *key);

#endif

#ifndef GP_GOAL_H
#define GP_GOAL_H

#include "pieces/board.h"

/* One demand of a goal. */
typedef enum {
  GP_CLAUSE_CONFINE,   /* kind: its pieces must be on allowed cells */
  GP_CLAUSE_ALLOW,     /* kind, cell: allows one; the cell after the last allows being gone */
  GP_CLAUSE_COVER,     /* kind, cell */
  GP_CLAUSE_SHAPE,     /* kind, rows down, columns right */
  GP_CLAUSE_FLAG,      /* bit, value */
  GP_CLAUSE_OWN_FLAG,  /* cell, bit: it is set */
  GP_CLAUSE_PREDICATE, /* Lua has the last word */
} gp_clause_type;

typedef struct gp_clause {
  int32_t type, subject, a, b;
} gp_clause;

bool gp_clause_fits(const gp_board *board, const gp_clause *clause);

/* Takes clauses that fit. False if memory runs out. */
bool gp_board_set_goal(gp_board *board, gp_memory *memory, const gp_clause *clauses, size_t count);

/* The index of the first of `count` keys that meets the goal, or `count`. */
size_t gp_find_win(const gp_board *board, const uint64_t *keys, size_t count);

/* The cell of a site of the shape whose first site is on `anchor`, or GP_NO_CELL. */
uint32_t gp_shape_cell(const gp_board *board, uint32_t anchor, const gp_site *site);

#endif

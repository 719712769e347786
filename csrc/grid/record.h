/* Answers a rule while Lua runs it, and holds it to its tree: a question adds a node where the tree
 * ends, and must be that node where it does not. A rule that asks anything else is impure.
 *
 * Which questions become nodes depends only on what the run has asked and written so far, never on
 * what has been learned, or the same rule would seem to ask different things. */
#ifndef GP_RECORD_H
#define GP_RECORD_H

#include "grid/walk.h"

typedef enum {
  GP_RECORD_OK,
  GP_RECORD_IMPURE,
  GP_RECORD_RUNAWAY,
  GP_RECORD_FULL, /* the trees are at their cap */
  GP_RECORD_NO_MEMORY,
  GP_RECORD_REFUSED, /* a step has refused the move */
  GP_RECORD_IDLE,    /* no run is in progress */
} gp_record_status;

enum { GP_MAX_BRANCHES = 1 << 16 };

/* What the run has seen of a slot and written there, since the board last changed. */
typedef struct gp_memo {
  uint64_t epoch;
  uint32_t set; /* the last that was asked about; GP_NO_SET for none */
  bool is_read, is_written;
  uint32_t source;
} gp_memo;

/* A step that Lua is running. */
typedef struct gp_activation {
  uint32_t edge;         /* where in the trees its next node goes; 0 if nothing is recorded */
  uint32_t call, set;    /* what it is calling */
  uint32_t site, choice; /* its latest CALL and CHOOSE nodes */
  size_t next, end;      /* in `cells` */
  bool is_for_cell;
} gp_activation;

typedef struct gp_recorder {
  gp_walker walker; /* first, so that either pointer gives the other */
  gp_alphabet alphabet;
  gp_trees trees;

  gp_record_status status; /* a failure lasts until the next run begins */
  bool runs_all_in_lua;
  gp_activation *stack;
  size_t depth, stack_capacity;
  uint32_t *cells;
  size_t cells_capacity;
  gp_memo *memos;
  uint64_t epoch;
  uint32_t *writes; /* those that wait, as a leaf holds them */
  size_t writes_capacity, questions;
  uint32_t result;
} gp_recorder;

/* What a call came to: a result, or with `needs_lua` the cell that Lua must run the step for. */
typedef struct gp_called {
  bool needs_lua;
  uint32_t result, cell;
} gp_called;

/* Needs `recorder` zeroed. */
bool gp_recorder_init(gp_recorder *recorder, uint32_t top_cells, uint32_t layers,
                      gp_memory *memory);

/* Ends any run, and sets up a position. The path that `walker.forced` gives stays. */
void gp_record_load(gp_recorder *recorder, gp_entries position);

/* Walks a call from the loaded position, with as much room as that needs. */
gp_walk_status gp_record_walk(gp_recorder *recorder, uint32_t call, gp_entries position);

/* Begins a run of the step that the last walk missed, from where that step began. */
void gp_record_begin_missed(gp_recorder *recorder);

/* Begins a run in which Lua runs every step. Only with a call is it held to the trees. */
void gp_record_begin(gp_recorder *recorder, const uint32_t *call);

/* These do nothing, and answer 0, unless the status is OK. */
bool gp_record_is(gp_recorder *recorder, uint32_t slot, uint32_t set);
uint32_t gp_record_get(gp_recorder *recorder, uint32_t slot);
uint32_t gp_record_search(gp_recorder *recorder, gp_node_type type, uint32_t set);
uint32_t gp_record_choose(gp_recorder *recorder, uint32_t count);
uint32_t gp_record_choose_cell(gp_recorder *recorder, uint32_t set); /* plus one */
void gp_record_write(gp_recorder *recorder, uint32_t slot, uint32_t source);
void gp_record_cost(gp_recorder *recorder, double cost);
void gp_record_flush(gp_recorder *recorder);

/* Gives a branch of the step's latest choice a leaf, as if a run had taken it and then returned. */
void gp_record_other_return(gp_recorder *recorder, uint32_t branch, uint32_t result, uint32_t name);

gp_called gp_record_call(gp_recorder *recorder, const uint32_t site[GP_CALL_WORDS]);

/* Each ends the innermost step. After a return, what its caller's call has come to. */
gp_called gp_record_return(gp_recorder *recorder, uint32_t result, uint32_t name);
void gp_record_refuse(gp_recorder *recorder, uint32_t reason, uint32_t name);

#endif

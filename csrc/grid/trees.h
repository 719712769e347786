/* What a rule did each time that Lua ran it, as decision trees.
 *
 * Each call of a step, with its arguments, has a tree. A node is a few words of `code`, and a
 * reference to it is its index above its type, so 0 is a branch that has not been learned. Between
 * two calls a tree sees the board as it was before its own writes: they stand at its leaves, or in
 * a WRITE node where a call or a question about the whole board needs them made. */
#ifndef GP_TREES_H
#define GP_TREES_H

#include "base/hints.h"
#include "grid/alphabet.h"

typedef enum {
  GP_NODE_MISSING,
  GP_NODE_IS,          /* slot, set, branch if not, branch if so */
  GP_NODE_GET,         /* a switch on a slot's value */
  GP_NODE_FIND,        /* a switch on a set's first cell, plus one */
  GP_NODE_COUNT,       /* a switch on the number of a set's cells */
  GP_NODE_HAS,         /* the same, counting to one */
  GP_NODE_CELL,        /* a switch on the cell that the step is called for */
  GP_NODE_CHOOSE_CELL, /* a switch whose branch is taken for each of a set's cells */
  GP_NODE_CALL,        /* a switch on the call's result; then name, set, whether reversed */
  GP_NODE_CHOOSE,      /* count, branches */
  GP_NODE_WRITE,       /* next, writes */
  GP_NODE_COST,        /* next, a double */
  GP_NODE_RETURN,      /* result, name, writes */
  GP_NODE_REFUSE,      /* reason, name */
} gp_node_type;

/* A switch begins with these. Most have only one key, so the first that was learned stands in the
 * node. Its table holds each other key and its branch, in one of `mask + 1` places. */
enum { GP_SUBJECT, GP_KEY, GP_BRANCH, GP_TABLE_MASK, GP_TABLE, GP_TABLE_COUNT, GP_SWITCH_WORDS };
enum { GP_CALL_NAME = GP_SWITCH_WORDS, GP_CALL_SET, GP_CALL_REVERSED, GP_CALL_WORDS };

/* Writes are a count, and then a slot and a source for each. They are all made at once. A source is
 * a value, or with this bit the slot whose value is copied. */
#define GP_COPY 0x80000000U
#define GP_NO_KEY UINT32_MAX
#define GP_NO_SET UINT32_MAX

/* Lua numbers the calls and the results. A result's number is odd if Lua holds it true.
 * It numbers the reasons too. A branch that is refused for reason 0 is no move at all. */
enum { GP_WIN_CALL, GP_MOVE_CALL };

/* The leaf of every step that returns nothing, and neither writes nor adds to the move's name. */
enum { GP_IDLE_NODE = GP_SWITCH_WORDS + 2, GP_IDLE_LEAF = GP_IDLE_NODE << 4 | GP_NODE_RETURN };

enum { GP_JOURNAL_LENGTH = 1 << 10 };

typedef struct gp_trees {
  gp_memory *memory;
  uint32_t *code; /* begins with a switch on calls, whose branches are the roots */
  size_t length, capacity;
  size_t most_bytes;
  uint32_t clearings;
  bool is_full; /* a node was refused for `most_bytes`, and not for want of memory */

  /* Where the latest changes were made to words that some copy has, so that it can catch up. */
  size_t copied_length;
  uint64_t changes;
  uint32_t journal[GP_JOURNAL_LENGTH];
} gp_trees;

static inline gp_node_type gp_type_of(uint32_t reference) {
  return (gp_node_type)(reference & 15);
}

static GP_INLINE uint32_t gp_branch(const uint32_t *code, const uint32_t *node, uint32_t key) {
  if (node[GP_KEY] == key) return node[GP_BRANCH];
  const uint32_t *table = code + node[GP_TABLE];
  size_t at = key & node[GP_TABLE_MASK];
  while (GP_SELDOM(table[2 * at] != key) && table[2 * at] != GP_NO_KEY) {
    at = (at + 1) & node[GP_TABLE_MASK];
  }
  return table[2 * at + 1];
}

static inline double gp_cost_of(const uint32_t *node) {
  double cost = 0;
  memcpy(&cost, node + 1, sizeof cost);
  return cost;
}

/* The tree of a step that is called for a cell. */
static GP_INLINE uint32_t gp_tree_for_cell(const uint32_t *code, uint32_t root, uint32_t cell) {
  return gp_type_of(root) == GP_NODE_CELL ? gp_branch(code, code + (root >> 4), cell + 1) : root;
}

/* Forgets all that was learned. It sets up trees that have only their `memory`, too. */
bool gp_trees_clear(gp_trees *trees);

/* Adds a node with these first words, and zeros up to `size`. Returns 0 if there is no room. */
uint32_t gp_trees_add(gp_trees *trees, gp_node_type type, const uint32_t *words, size_t count,
                      size_t size);

/* The only way to change a word of a node that has been added. */
static inline void gp_trees_set(gp_trees *trees, size_t index, uint32_t word) {
  trees->code[index] = word;
  if (index >= trees->copied_length) return;
  trees->journal[trees->changes++ % GP_JOURNAL_LENGTH] = (uint32_t)index;
}

/* Brings a copy up to date, which at first has only its `memory` and `most_bytes`. If there is no
 * room, it says false and leaves the copy as it was. */
bool gp_trees_copy(gp_trees *copy, gp_trees *trees);

/* The index in `code` of a switch's branch for a key, or 0 if there is no room for it. The next
 * new key of that switch may move it. */
uint32_t gp_trees_edge(gp_trees *trees, uint32_t node, uint32_t key);

#endif

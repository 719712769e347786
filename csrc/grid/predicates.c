#include "grid/predicates.h"

enum { MOST_PLACES = 256, MOST_TESTS = 1 << 15 };

enum { UNKNOWN, IS_FALSE, IS_TRUE };

/* What the step does for one cell. */
typedef struct test {
  uint16_t cell;      /* that it looks at */
  uint8_t answers[2]; /* if that holds no value of the set, and if it does */
} test;

/* A call whose tests all ask about one set, and whose true results are all the same. */
typedef struct predicate {
  uint32_t call, clearings;
  uint32_t set, result; /* GP_NO_SET and 0 until one has been met */
  bool is_refuted;      /* the step does more than that */
} predicate;

struct gp_predicates {
  const gp_trees *trees;
  uint32_t cells, places;
  predicate calls[MOST_PLACES];
  test *tests; /* by place, and then by cell */
};

gp_predicates *gp_predicates_new(const gp_trees *trees, uint32_t cells, gp_memory *memory) {
  gp_predicates *predicates = gp_alloc_zeroed(memory, 1, sizeof *predicates);
  if (!predicates) return NULL;
  predicates->trees = trees;
  predicates->cells = cells;
  predicates->places = MOST_PLACES;
  while (predicates->places * cells > MOST_TESTS) predicates->places /= 2;
  predicates->tests = gp_alloc(memory, (size_t)predicates->places * cells, sizeof(test));
  return predicates->tests ? predicates : NULL;
}

static uint8_t read_leaf(const uint32_t *code, uint32_t reference, predicate *step) {
  const uint32_t *leaf = code + (reference >> 4);
  if (gp_type_of(reference) == GP_NODE_MISSING) return UNKNOWN;
  if (gp_type_of(reference) != GP_NODE_RETURN || leaf[2]) {
    step->is_refuted = true;
    return UNKNOWN;
  }
  if (!(leaf[0] & 1)) return IS_FALSE;
  if (!step->result) step->result = leaf[0];
  if (step->result != leaf[0]) step->is_refuted = true;
  return IS_TRUE;
}

static test read_test(const uint32_t *code, predicate *step, uint32_t cell) {
  const uint32_t reference = gp_tree_for_cell(code, gp_branch(code, code, step->call), cell);
  const uint32_t *node = code + (reference >> 4);
  if (gp_type_of(reference) != GP_NODE_IS) {
    const uint8_t answer = read_leaf(code, reference, step);
    return (test){.answers = {answer, answer}};
  }
  if (step->set == GP_NO_SET) step->set = node[1];
  if (step->set != node[1]) step->is_refuted = true;
  test own = {.cell = (uint16_t)node[0]};
  own.answers[false] = read_leaf(code, node[2], step);
  own.answers[true] = read_leaf(code, node[3], step);
  return own;
}

/* The lanes that get an answer, given those in which the test holds. Comparing would be slower. */
static GP_INLINE uint64_t lanes_with(const test *own, uint64_t yes, uint8_t answer) {
  static const uint64_t IF_SAME[3][3] = {{UINT64_MAX}, {0, UINT64_MAX}, {0, 0, UINT64_MAX}};
  return (~yes & IF_SAME[answer][own->answers[false]]) |
         (yes & IF_SAME[answer][own->answers[true]]);
}

static GP_INLINE gp_verdict look_up(const gp_sliced_board *board, const predicate *step,
                                    const test *tests, const gp_listing *cells) {
  const gp_set *set = &board->alphabet->sets[step->set == GP_NO_SET ? 0 : step->set];
  gp_verdict verdict = {.result = step->result};
  for (const gp_holding *each = cells->first; each < cells->end; each++) {
    const test *own = &tests[each->cell];
    const uint64_t yes = gp_sliced_is(board, own->cell, set);
    verdict.is_true |= each->lanes & lanes_with(own, yes, IS_TRUE);
    verdict.is_open |= each->lanes & lanes_with(own, yes, UNKNOWN);
  }
  verdict.is_open &= cells->lanes;
  verdict.is_true &= cells->lanes & ~verdict.is_open;
  return verdict;
}

gp_verdict gp_predicates_ask(gp_predicates *predicates, const gp_sliced_board *board, uint32_t call,
                             const gp_listing *cells) {
  const gp_trees *trees = predicates->trees;
  const size_t place = call & (predicates->places - 1);
  predicate *step = &predicates->calls[place];
  test *tests = predicates->tests + place * predicates->cells;
  if (step->call != call || step->clearings != trees->clearings) {
    *step = (predicate){.call = call, .clearings = trees->clearings, .set = GP_NO_SET};
    memset(tests, 0, predicates->cells * sizeof *tests);
  }
  if (step->is_refuted) return (gp_verdict){.is_open = cells->lanes};
  const gp_verdict verdict = look_up(board, step, tests, cells);
  for (const gp_holding *each = cells->first; verdict.is_open && each < cells->end; each++) {
    tests[each->cell] = read_test(trees->code, step, each->cell);
  }
  return verdict;
}

/* The answers that a Lua rule gave, for one set of characters and kinds of piece.
 *
 * Each question (terrain, enter or leave, kind, heading) has a tree in `answers`. An inner node
 * reads one flag or counter and has a child for each value; a leaf is an effect and some writes.
 * Terrain 0 is the board's edge. */
#ifndef GP_RULEBOOK_H
#define GP_RULEBOOK_H

#include <stdint.h>

#include "base/memory.h"

enum { GP_LEFT, GP_RIGHT, GP_UP, GP_DOWN, GP_HEADINGS }; /* the reverse of h is h ^ 1 */
enum { GP_ENTER, GP_LEAVE };
enum { GP_EDGE, GP_MAX_TERRAINS = 256, GP_MAX_KINDS = 64 };
enum { GP_CHOSEN = 1, GP_WRAPS = 2 };                  /* how the rules move pieces */
enum { GP_MOVES = 1, GP_SLIDES = 2, GP_PUSHABLE = 4 }; /* traits of a kind */

enum { GP_ANSWER_WIDTH = 7, GP_WRITE_WIDTH = 6 }; /* integers that Lua gives for each */

typedef enum {
  GP_PASS,
  GP_BLOCK,
  GP_STOP,
  GP_TURN,
  GP_TELEPORT,
  GP_REMOVE,
  GP_LOSE,
  GP_REFUSE,
  GP_FAIL, /* the rule raised, or gave nonsense */
  GP_ASK,
} gp_effect;

/* Bits of the first word of flags, or one bit of the cell's own. */
typedef struct gp_field {
  bool own;
  uint8_t shift, width;
} gp_field;

/* The field becomes `amount`, or moves by it, within 0..most. */
typedef struct gp_write {
  gp_field field;
  bool adds;
  int amount, most;
} gp_write;

/* What any leaf below a node may do. */
typedef struct gp_summary {
  uint16_t effects;  /* a bit for each gp_effect */
  uint8_t turns;     /* a bit for each heading */
  uint8_t own_flags; /* how many the cell needs */
  int teleport;      /* the terrain; 0 for none, and -1 for several */
} gp_summary;

typedef struct gp_answer {
  uint8_t effect;
  uint8_t argument;      /* a heading to turn to, or a terrain to teleport to */
  gp_field field;        /* GP_ASK */
  uint32_t first, count; /* children, or writes */
  gp_summary summary;
} gp_answer;

/* Masks of headings for which a terrain's answer needs no looking up. */
typedef struct gp_simple {
  uint8_t enters, blocks, leaves;
} gp_simple;

typedef struct gp_rulebook {
  unsigned style, push;
  size_t terrains, kinds, answer_count, write_count;
  uint8_t terrain_of[GP_MAX_TERRAINS]; /* by character; 0 if it is none */
  uint8_t traits[GP_MAX_KINDS];
  uint32_t *roots;
  gp_answer *answers;
  gp_write *writes;

  /* Derived by `gp_rulebook_finish`. */
  unsigned level_bits, effects;
  bool leaves_astray; /* some rule for leaving turns or teleports */
  uint8_t own_flags[GP_MAX_TERRAINS];
  uint8_t alike[GP_MAX_KINDS]; /* the first kind that the rules treat in just the same way */
  gp_simple *simple;           /* by kind, then terrain */
} gp_rulebook;

/* Checks that the trees are sound, and fills in the rest. Needs `simple` allocated and zeroed. */
bool gp_rulebook_finish(gp_rulebook *book);

static inline size_t gp_question_count(const gp_rulebook *book) {
  return book->kinds * book->terrains * 2 * GP_HEADINGS;
}

static inline const gp_answer *gp_tree(const gp_rulebook *book, size_t kind, size_t terrain,
                                       size_t side, size_t heading) {
  size_t question = ((kind * book->terrains + terrain) * 2 + side) * GP_HEADINGS + heading;
  return &book->answers[book->roots[question]];
}

static inline bool gp_may(const gp_answer *tree, gp_effect effect) {
  return tree->summary.effects >> effect & 1;
}

/* `own` is the bit at which the cell's own flags begin. */
static inline unsigned gp_read_field(gp_field field, const uint64_t *flags, unsigned own) {
  unsigned bit = field.shift + (field.own ? own : 0);
  return (unsigned)(flags[bit / 64] >> bit % 64) & ((1U << field.width) - 1);
}

static inline const gp_answer *gp_decide(const gp_rulebook *book, const gp_answer *tree,
                                         const uint64_t *flags, unsigned own) {
  while (tree->effect == GP_ASK) {
    tree = &book->answers[tree->first + gp_read_field(tree->field, flags, own)];
  }
  return tree;
}

static inline void gp_apply_writes(const gp_rulebook *book, const gp_answer *leaf, uint64_t *flags,
                                   unsigned own) {
  for (uint32_t i = 0; i < leaf->count; i++) {
    const gp_write *write = &book->writes[leaf->first + i];
    unsigned bit = write->field.shift + (write->field.own ? own : 0);
    int old = (int)gp_read_field(write->field, flags, own);
    int value = write->amount + (write->adds ? old : 0);
    value = value < 0 ? 0 : value > write->most ? write->most : value;
    flags[bit / 64] ^= (uint64_t)(old ^ value) << bit % 64;
  }
}

#endif

/* Bulk scanning for the Lua parsers. These know no format and report no error: each stops before
 * the first word that does not fit, and leaves the explanation to Lua. */
#ifndef GP_SCAN_H
#define GP_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The unread part of a text. `*end` must be a readable NUL, as it is in a Lua string. */
typedef struct gp_scanner {
  const unsigned char *at, *end;
} gp_scanner;

/* A pair is one number: its first member, shifted, above its second. */
enum { GP_PAIR_SHIFT = 16, GP_PAIR_SECOND_MAX = (1 << GP_PAIR_SHIFT) - 1 };
#define GP_PAIR_FIRST_MAX (INT64_MAX >> GP_PAIR_SHIFT)

/* Members are numbers from 1 to their maximum. With `letters`, the second is a character instead,
 * and stands for its nonzero entry in that table of 256. */
typedef struct gp_pair_shape {
  uint64_t first_max, second_max;
  const unsigned char *letters;
} gp_pair_shape;

/* Stores a pair as item `index` of `out`, unless it does not fit the shape. */
static inline bool gp_put_pair(unsigned char *out, size_t index, gp_pair_shape shape,
                               uint64_t first, uint64_t second) {
  if (first - 1 >= shape.first_max || second - 1 >= shape.second_max) return false;
  uint64_t pair = first << GP_PAIR_SHIFT | second;
  memcpy(out + index * sizeof pair, &pair, sizeof pair);
  return true;
}

/* Whether every byte is ASCII and none is NUL, Ctrl-Z or a carriage return. */
bool gp_is_ascii(const unsigned char *text, size_t length);

/* Copies the text with "\n" for every kind of line end, and returns the new length. */
size_t gp_unify_line_ends(const unsigned char *text, size_t length, unsigned char *out);

/* Reads one word of decimal digits. */
bool gp_scan_number(gp_scanner *scanner, uint64_t *value);

/* Each reads up to `count` items into `out`, which needs no alignment, and returns how many. */
size_t gp_scan_bytes(gp_scanner *scanner, size_t count, unsigned char *out);
size_t gp_scan_pairs(gp_scanner *scanner, size_t count, gp_pair_shape shape, unsigned char *out);
size_t gp_scan_words(gp_scanner *scanner, size_t count, size_t width, unsigned char *out);

void gp_skip_spaces(gp_scanner *scanner);

size_t gp_count_byte(const unsigned char *text, size_t length, unsigned char byte);

#endif

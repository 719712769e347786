#include "base/scan.h"

enum { CTRL_Z = 26, COUNT_BLOCK = 240, DIGIT_BLOCK = 64 };

static inline bool is_space(unsigned char byte) {
  return byte == ' ' || (unsigned char)(byte - '\t') <= '\r' - '\t';
}

static inline bool is_digit(unsigned char byte) {
  return (unsigned char)(byte - '0') <= 9;
}

static inline const unsigned char *past_spaces(const unsigned char *at) {
  while (is_space(*at)) at++;
  return at;
}

static inline bool ends_word(const unsigned char *at, const unsigned char *end) {
  return is_space(*at) || at == end;
}

/* Returns the end of the digits, or NULL if there are none or far too many. */
static inline const unsigned char *read_digits(const unsigned char *at, uint64_t *value) {
  if (!is_digit(*at)) return NULL;
  uint64_t sum = 0;
  do {
    if (sum >= INT64_MAX / 10) return NULL;
    sum = sum * 10 + (uint64_t)(*at++ - '0');
  } while (is_digit(*at));
  *value = sum;
  return at;
}

bool gp_is_ascii(const unsigned char *text, size_t length) {
  unsigned char unusual = 0;
  for (size_t i = 0; i < length; i++)
    unusual |=
        (unsigned char)(((signed char)text[i] <= 0) | (text[i] == '\r') | (text[i] == CTRL_Z));
  return !unusual;
}

size_t gp_unify_line_ends(const unsigned char *text, size_t length, unsigned char *out) {
  size_t written = 0;
  for (size_t i = 0; i < length; i++) {
    out[written++] = text[i] == '\r' ? '\n' : text[i];
    if (text[i] != '\r') continue;
    /* CR CR LF is a CRLF file that was converted a second time. */
    size_t next = i + 1 < length && text[i + 1] == '\r' ? i + 2 : i + 1;
    if (next < length && text[next] == '\n') i = next;
  }
  return written;
}

void gp_skip_spaces(gp_scanner *scanner) {
  scanner->at = past_spaces(scanner->at);
}

bool gp_scan_number(gp_scanner *scanner, uint64_t *value) {
  const unsigned char *after = read_digits(past_spaces(scanner->at), value);
  if (!after || !ends_word(after, scanner->end)) return false;
  scanner->at = after;
  return true;
}

/* Whether a whole block of words are single digits, each with one space after it. */
static inline bool read_single_digits(const unsigned char *at, unsigned char *restrict out) {
  unsigned char all = 1;
  for (size_t i = 0; i < DIGIT_BLOCK; i++) {
    const unsigned char digit = (unsigned char)(at[2 * i] - '0'), after = at[2 * i + 1];
    all &= (unsigned char)((digit <= 9) & ((after == ' ') | (after == '\n')));
    out[i] = digit;
  }
  return all;
}

size_t gp_scan_bytes(gp_scanner *scanner, size_t count, unsigned char *out) {
  const ptrdiff_t block_bytes = (ptrdiff_t)2 * DIGIT_BLOCK;
  gp_scanner rest = *scanner;
  size_t read = 0;
  for (; read < count; read++) {
    while (read % DIGIT_BLOCK == 0 && count - read > DIGIT_BLOCK &&
           rest.end - rest.at >= block_bytes && read_single_digits(rest.at, out + read))
      read += DIGIT_BLOCK, rest.at += block_bytes;
    if (is_digit(rest.at[0]) && is_space(rest.at[1])) {
      out[read] = (unsigned char)(rest.at[0] - '0');
      rest.at += 2;
      continue;
    }
    uint64_t value = 0;
    const unsigned char *after = read_digits(past_spaces(rest.at), &value);
    if (!after || !ends_word(after, rest.end) || value > UINT8_MAX) break;
    out[read] = (unsigned char)value;
    rest.at = after + (after != rest.end);
  }
  *scanner = rest;
  return read;
}

size_t gp_scan_pairs(gp_scanner *scanner, size_t count, gp_pair_shape shape, unsigned char *out) {
  gp_scanner rest = *scanner;
  size_t read = 0;
  for (; read < count; read++) {
    uint64_t first = 0, second = 0;
    const unsigned char *at = read_digits(past_spaces(rest.at), &first);
    if (!at) break;
    at = past_spaces(at);
    if (at == rest.end) break;
    if (shape.letters) {
      second = shape.letters[*at++];
    } else {
      at = read_digits(at, &second);
    }
    if (!at || !ends_word(at, rest.end) || !gp_put_pair(out, read, shape, first, second)) break;
    rest.at = at + (at != rest.end);
  }
  *scanner = rest;
  return read;
}

static bool all_visible(const unsigned char *text, size_t length) {
  unsigned char least = UINT8_MAX;
  for (size_t i = 0; i < length; i++) least = text[i] < least ? text[i] : least;
  return least > ' ';
}

static size_t copy_words(gp_scanner *scanner, size_t count, size_t width, unsigned char *out) {
  size_t read = 0;
  for (; read < count; read++) {
    const unsigned char *word = past_spaces(scanner->at);
    if ((size_t)(scanner->end - word) < width || !ends_word(word + width, scanner->end)) break;
    memcpy(out + read * width, word, width);
    scanner->at = word + width;
  }
  return read;
}

/* Copies first and checks afterwards, since one long check is much quicker than many short ones. */
size_t gp_scan_words(gp_scanner *scanner, size_t count, size_t width, unsigned char *out) {
  gp_scanner start = *scanner;
  size_t read = copy_words(scanner, count, width, out), whole = 0;
  if (all_visible(out, read * width)) return read;
  while (all_visible(out + whole * width, width)) whole++;
  *scanner = start;
  return copy_words(scanner, whole, width, out);
}

size_t gp_count_byte(const unsigned char *text, size_t length, unsigned char byte) {
  size_t total = 0;
  while (length) {
    /* A sum that fits in a byte keeps all the lanes of a vector busy. */
    size_t block = length < COUNT_BLOCK ? length : COUNT_BLOCK;
    unsigned char sum = 0;
    for (size_t i = 0; i < block; i++) sum = (unsigned char)(sum + (text[i] == byte));
    total += sum, text += block, length -= block;
  }
  return total;
}

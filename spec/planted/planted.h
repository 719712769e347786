// Solutions written as a student would, each with the bugs that its first argument names.
#ifndef PLANTED_H
#define PLANTED_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *planted = "";

static inline bool bug(const char *name) {
  return strstr(planted, name) != NULL;
}

static inline const char *read_word(void) {
  static char word[16];
  size_t length = 0;
  int c = getchar();
  while (c == ' ' || c == '\n') c = getchar();
  for (; c > ' ' && length + 1 < sizeof word; c = getchar()) word[length++] = (char)c;
  word[length] = '\0';
  return word;
}

// Holding the tests to the judge's bounds: a program that is given more exits with status 9.
static inline void require(bool holds) {
  if (!holds) exit(9);
}

static inline int read_number(int low, int high) {
  long number = strtol(read_word(), NULL, 10);
  require(number >= low && number <= high);
  return (int)number;
}

#endif

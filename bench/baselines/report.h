/* Ends a baseline's output as bench/side.lua does. */
#ifndef REPORT_H
#define REPORT_H

#include <stdio.h>
#include <time.h>

static inline void report(size_t work, clock_t began) {
  printf("\n%zu %f\n", work, (double)(clock() - began) / CLOCKS_PER_SEC);
}

#endif

#ifndef GP_SIZES_H
#define GP_SIZES_H

#include <stddef.h>

static inline size_t gp_smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

#endif

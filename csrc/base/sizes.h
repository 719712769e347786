#ifndef GP_SIZES_H
#define GP_SIZES_H

#include <stddef.h>
#include <stdint.h>

static inline size_t gp_smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

/* `bits` must not be 0. */
static inline uint32_t gp_lowest_bit(uint64_t bits) {
  return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t gp_highest_bit(uint64_t bits) {
  return 63 ^ (uint32_t)__builtin_clzll(bits);
}

/* The builtin would be a call, on a processor that is not known to have the instruction. */
static inline uint32_t gp_bit_count(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* A hash, whose high bits are the good ones. */
static inline uint64_t gp_mix(uint64_t word) {
  word *= 0x9E3779B97F4A7C15U;
  return (word ^ word >> 32) * 0xD6E8FEB86659FD93U;
}

#endif

/* Compiler hints, which change speed and never meaning. */
#ifndef GP_HINTS_H
#define GP_HINTS_H

#ifdef __GNUC__
#define GP_INLINE inline __attribute__((always_inline))
#define GP_PREFETCH(address) __builtin_prefetch(address)
#define GP_SELDOM(condition) __builtin_expect(condition, 0)
#define GP_UNROLL _Pragma("GCC unroll 4")
#else
#define GP_INLINE inline
#define GP_PREFETCH(address) ((void)(address))
#define GP_SELDOM(condition) (condition)
#define GP_UNROLL
#endif

#endif

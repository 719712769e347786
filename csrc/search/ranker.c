#include "search/ranker.h"

#include <math.h>
#include <string.h>

#include "base/sizes.h"

enum { LEAST_PAIR_BITS = 16, BITS_A_POSITION = 32 };

bool gp_ranker_begin(gp_ranker *ranker, gp_weights weights, size_t positions, gp_memory *memory) {
  ranker->weights = weights;
  ranker->scored = 0;
  memset(ranker->frequencies, 0, sizeof ranker->frequencies);
  memset(ranker->crowds, 0, sizeof ranker->crowds);
  gp_free(memory, ranker->seen);
  ranker->seen = NULL;
  if (weights.staleness == 0) return true;
  unsigned bits = LEAST_PAIR_BITS;
  while (bits < GP_PAIR_BITS && (1U << bits) / BITS_A_POSITION < positions) bits++;
  ranker->seen_bits = bits;
  ranker->seen = gp_alloc_zeroed(memory, (1U << bits) / 64, sizeof *ranker->seen);
  return ranker->seen != NULL;
}

bool gp_ranker_fit(gp_ranker *ranker, const gp_space *space, gp_memory *memory) {
  gp_fact *facts = gp_grow(memory, ranker->facts, &ranker->capacity, space->most_facts,
                           sizeof *facts + sizeof *ranker->hashes);
  if (!facts) return false;
  ranker->facts = facts;
  ranker->hashes = (uint32_t *)(facts + ranker->capacity);
  return true;
}

static inline uint32_t hash_of(uint32_t first, uint32_t second) {
  return (uint32_t)(gp_mix((uint64_t)first << 32 | second) >> 32);
}

static inline uint32_t index_of(uint32_t hash, unsigned bits) {
  return hash * 0x9E3779B1U >> (32 - bits);
}

/* To within a tenth, from the bits of a float. Unlike log2f it is the same on every machine. */
static inline float rough_log2(uint32_t count) {
  const float number = (float)count;
  uint32_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return (float)bits / (1 << 23) - 127;
}

static void hash_facts(gp_ranker *ranker, size_t count) {
  for (size_t i = 0; i < count; i++) {
    ranker->hashes[i] = hash_of(ranker->facts[i].slot, ranker->facts[i].value);
  }
}

void gp_ranker_set_parent(gp_ranker *ranker, const gp_space *space, const uint64_t *key) {
  if (!ranker->seen) return;
  const size_t count = space->list_facts(space, key, ranker->facts);
  hash_facts(ranker, count);
  ranker->parent++;
  for (size_t i = 0; i < count; i++) {
    ranker->marks[index_of(ranker->hashes[i], GP_FACT_BITS)] = ranker->parent;
  }
}

static uint32_t class_of(const gp_ranker *ranker, const gp_space *space, size_t count) {
  const float guess = ranker->weights.crowding > 0 ? ranker->guess : 0;
  uint32_t class = (uint32_t)(int32_t)fmaxf(fminf(guess, 1e9F), -1e9F);
  for (size_t i = 0; i < count; i++) {
    const gp_fact fact = ranker->facts[i];
    if (fact.slot >= space->cells) {
      class += ranker->hashes[i];
      continue;
    }
    const uint32_t floor = ranker->guide.floors ? ranker->guide.floors[fact.slot] : 0;
    const uint32_t whole = ranker->guide.wholes[fact.value];
    class += hash_of(~floor, whole ? whole : fact.value);
  }
  return class;
}

/* Notes it as seen, and says whether it is new. */
static inline bool see(const gp_ranker *ranker, uint32_t hash) {
  const uint32_t index = index_of(hash, ranker->seen_bits);
  const uint64_t bit = 1ULL << index % 64;
  const bool is_new = !(ranker->seen[index / 64] & bit);
  ranker->seen[index / 64] |= bit;
  return is_new;
}

/* Only what the move brought can be new, since the parent has been seen. */
static uint32_t staleness_of(const gp_ranker *ranker, uint32_t class, size_t count) {
  const uint32_t *hashes = ranker->hashes;
  bool has_new_fact = false, has_new_pair = false;
  for (size_t i = 0; i < count; i++) {
    if (ranker->marks[index_of(hashes[i], GP_FACT_BITS)] == ranker->parent) continue;
    has_new_fact |= see(ranker, hashes[i] ^ class);
    for (size_t j = 0; j < count; j++) has_new_pair |= see(ranker, (hashes[i] + hashes[j]) ^ class);
  }
  if (has_new_fact) return 0;
  return has_new_pair ? 1 : 2;
}

static float frequency_of(gp_ranker *ranker, size_t count) {
  float sum = -(float)count * rough_log2(++ranker->scored);
  for (size_t i = 0; i < count; i++) {
    sum += rough_log2(++ranker->frequencies[index_of(ranker->hashes[i], GP_FACT_BITS)]);
  }
  return sum;
}

float gp_ranker_score(gp_ranker *ranker, const gp_space *space, const uint64_t *key, float bound) {
  const gp_weights *weights = &ranker->weights;
  const bool explores = weights->frequency > 0 || ranker->seen;
  const size_t count =
      explores || ranker->guide.has_bearings ? space->list_facts(space, key, ranker->facts) : 0;
  ranker->guess = bound;
  if (ranker->guide.has_bearings) {
    ranker->guess += gp_guess(&ranker->guide, space->cells, ranker->facts, count);
  }
  float score = weights->guess * ranker->guess;
  if (!explores) return score;
  hash_facts(ranker, count);
  score += weights->frequency * frequency_of(ranker, count);
  if (!ranker->seen) return score;
  const uint32_t class = class_of(ranker, space, count);
  const uint32_t staleness = staleness_of(ranker, class, count);
  const uint32_t crowd = ++ranker->crowds[index_of(hash_of(class, staleness), GP_CLASS_BITS)];
  return score + weights->staleness * (float)staleness + weights->crowding * rough_log2(crowd);
}

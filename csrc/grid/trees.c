#include "grid/trees.h"

#include "base/sizes.h"

enum { MOST_WORDS = 1 << 28, KEPT_WORDS = 1 << 10 };

/* A table of one place that is empty, which every switch has until its second branch. */
enum { EMPTY_TABLE = GP_SWITCH_WORDS, FIRST_NODE = GP_IDLE_NODE + 3 };

static bool reserve(gp_trees *trees, size_t length) {
  const size_t most = gp_smaller(trees->most_bytes / sizeof *trees->code, MOST_WORDS);
  trees->is_full = length > most;
  if (trees->is_full) return false;
  if (length <= trees->capacity) return true;
  const size_t capacity = gp_smaller(length + length / 2, most);
  uint32_t *code = gp_resize(trees->memory, trees->code, capacity, sizeof *code);
  if (!code) return false;
  trees->code = code;
  trees->capacity = capacity;
  return true;
}

/* Returns the index of `size` new words, or 0. */
static uint32_t take(gp_trees *trees, size_t size) {
  if (!reserve(trees, trees->length + size)) return 0;
  trees->length += size;
  return (uint32_t)(trees->length - size);
}

bool gp_trees_clear(gp_trees *trees) {
  if (!trees->code || trees->capacity > trees->most_bytes / sizeof *trees->code) {
    uint32_t *code = gp_resize(trees->memory, trees->code, KEPT_WORDS, sizeof *code);
    if (code) trees->code = code;
    if (code) trees->capacity = KEPT_WORDS;
    if (!trees->code) return false;
  }
  const uint32_t start[FIRST_NODE] = {
      [GP_KEY] = GP_NO_KEY, [GP_TABLE] = EMPTY_TABLE, [EMPTY_TABLE] = GP_NO_KEY};
  memcpy(trees->code, start, sizeof start);
  trees->length = FIRST_NODE;
  trees->copied_length = 0;
  trees->clearings++;
  return true;
}

uint32_t gp_trees_add(gp_trees *trees, gp_node_type type, const uint32_t *words, size_t count,
                      size_t size) {
  if (type == GP_NODE_RETURN && size == 3 && !words[0] && !words[1]) return GP_IDLE_LEAF;
  const uint32_t index = take(trees, size);
  if (!index) return 0;
  uint32_t *node = trees->code + index;
  for (size_t at = 0; at < size; at++) node[at] = at < count ? words[at] : 0;
  if (type >= GP_NODE_GET && type <= GP_NODE_CALL) {
    node[GP_KEY] = GP_NO_KEY;
    node[GP_TABLE] = EMPTY_TABLE;
  }
  return index << 4 | type;
}

static uint32_t *place_of(const gp_trees *trees, const uint32_t *node, uint32_t key) {
  for (uint32_t at = key;; at++) {
    uint32_t *place = trees->code + node[GP_TABLE] + 2 * (size_t)(at & node[GP_TABLE_MASK]);
    if (place[0] == key || place[0] == GP_NO_KEY) return place;
  }
}

static bool grow_table(gp_trees *trees, uint32_t index) {
  const size_t old_size = trees->code[index + GP_TABLE_MASK] + (size_t)1, size = 2 * old_size;
  const uint32_t table = take(trees, 2 * size);
  if (!table) return false;
  uint32_t *node = trees->code + index;
  const uint32_t *old = trees->code + node[GP_TABLE];
  for (size_t at = 0; at < 2 * size; at++) trees->code[table + at] = at % 2 ? 0 : GP_NO_KEY;
  gp_trees_set(trees, index + GP_TABLE, table);
  gp_trees_set(trees, index + GP_TABLE_MASK, (uint32_t)size - 1);
  for (size_t at = 0; at < 2 * old_size; at += 2) {
    if (old[at] != GP_NO_KEY) memcpy(place_of(trees, node, old[at]), old + at, 2 * sizeof *old);
  }
  return true;
}

/* A key that is not in its own place costs a mispredicted branch, so tables grow to avoid that
 * until they are a quarter full. */
static bool is_crowded(const gp_trees *trees, const uint32_t *node, uint32_t key) {
  const size_t size = node[GP_TABLE_MASK] + (size_t)1, count = node[GP_TABLE_COUNT] + (size_t)1;
  const bool collides = trees->code[node[GP_TABLE] + 2 * (key & (size - 1))] != GP_NO_KEY;
  return 4 * count > 3 * size || (collides && size < 4 * count);
}

uint32_t gp_trees_edge(gp_trees *trees, uint32_t node, uint32_t key) {
  if (trees->code[node + GP_KEY] == GP_NO_KEY) gp_trees_set(trees, node + GP_KEY, key);
  if (trees->code[node + GP_KEY] == key) return node + GP_BRANCH;
  uint32_t *place = place_of(trees, trees->code + node, key);
  if (place[0] != key) {
    while (is_crowded(trees, trees->code + node, key)) {
      if (!grow_table(trees, node)) return 0;
    }
    place = place_of(trees, trees->code + node, key);
    gp_trees_set(trees, (size_t)(place - trees->code), key);
    gp_trees_set(trees, node + GP_TABLE_COUNT, trees->code[node + GP_TABLE_COUNT] + 1);
  }
  return (uint32_t)(place - trees->code) + 1;
}

bool gp_trees_copy(gp_trees *copy, gp_trees *trees) {
  if (!reserve(copy, trees->length)) return false;
  uint32_t *code = copy->code;
  const bool is_near =
      copy->clearings == trees->clearings && trees->changes - copy->changes <= GP_JOURNAL_LENGTH;
  const size_t kept = is_near ? copy->length : 0;
  memcpy(code + kept, trees->code + kept, (trees->length - kept) * sizeof *code);
  for (uint64_t change = copy->changes; is_near && change < trees->changes; change++) {
    const uint32_t index = trees->journal[change % GP_JOURNAL_LENGTH];
    code[index] = trees->code[index];
  }
  copy->length = trees->length;
  copy->clearings = trees->clearings;
  copy->changes = trees->changes;
  trees->copied_length = trees->length;
  return true;
}

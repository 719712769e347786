#include "grid/player.h"

/* A call for each cell of a board of more words than this is left to `walk.c`. */
enum { MOST_WORDS = 16 };

/* Those of some idle cells whose steps read none of these slots. */
static GP_INLINE uint64_t untouched(const gp_idle_cells *idle, uint64_t cells, uint64_t slots) {
  for (uint64_t each = cells; each; each &= each - 1) {
    const uint32_t bit = gp_lowest_bit(each);
    cells ^= (uint64_t)((idle->reads[bit] & slots) != 0) << bit;
  }
  return cells;
}

void gp_player_begin(gp_player *player, gp_grid *grid, const gp_trees *trees) {
  const bool keeps = player->clearings == trees->clearings;
  for (uint32_t places = player->idle_places; places; places &= places - 1) {
    gp_idle_cells *idle = &player->idle[gp_lowest_bit(places)];
    idle->cells = keeps ? untouched(idle, idle->cells, grid->written) : 0;
    if (!idle->cells) player->idle_places ^= 1U << gp_lowest_bit(places);
  }
  grid->written = 0;
  player->grid = grid;
  player->code = trees->code;
  player->sets = grid->alphabet->sets;
  player->clearings = trees->clearings;
  player->work = 0;
}

static GP_INLINE uint32_t idle_place(uint32_t call, uint32_t word) {
  return (call + 5 * word) % GP_IDLE_PLACES;
}

static GP_INLINE uint64_t idle_tag(uint32_t call, uint32_t word) {
  return (uint64_t)call * MOST_WORDS + word;
}

/* Those of some cells for which a call is not known to do nothing. */
static GP_INLINE uint64_t without_idle(const gp_player *player, uint32_t call, uint32_t word,
                                       uint64_t cells) {
  const gp_idle_cells *idle = &player->idle[idle_place(call, word)];
  if (idle->tag != idle_tag(call, word)) return cells;
  return cells ^ untouched(idle, cells & idle->cells, player->grid->written);
}

static GP_INLINE void keep_idle(gp_player *player, uint32_t call, uint32_t cell, uint64_t reads) {
  /* One test is as quickly made again. */
  if (!(reads & (reads - 1)) || reads & player->grid->written) return;
  const uint32_t place = idle_place(call, cell / 64);
  gp_idle_cells *idle = &player->idle[place];
  if (idle->tag != idle_tag(call, cell / 64)) idle->cells = 0;
  idle->tag = idle_tag(call, cell / 64);
  idle->cells |= 1ULL << cell % 64;
  idle->reads[cell % 64] = reads;
  player->idle_places |= 1U << place;
}

/* NOLINTBEGIN(misc-no-recursion): GP_PLAYED_DEPTH bounds it. */

static uint32_t play(gp_player *player, uint32_t reference, uint32_t depth);

static GP_INLINE uint32_t finish(gp_player *player, const uint32_t *leaf) {
  return gp_make_writes(player->grid, leaf + 2) ? leaf[0] : GP_PLAY_GAVE_UP;
}

/* Many steps only test and return, and those need no call of their own. */
static GP_INLINE uint32_t play_tested(gp_player *player, uint32_t reference, uint32_t depth) {
  if (gp_type_of(reference) != GP_NODE_RETURN) return play(player, reference, depth + 1);
  return finish(player, player->code + (reference >> 4));
}

static GP_INLINE uint32_t play_word(gp_player *player, const uint32_t *site, uint32_t word,
                                    uint64_t cells, uint32_t depth, const bool is_reversed) {
  const uint32_t *code = player->code, *values = player->grid->values;
  const gp_set *set = &player->sets[site[GP_CALL_SET]];
  const uint32_t call = site[GP_SUBJECT], root = gp_branch(code, code, call);
  for (uint64_t open = without_idle(player, call, word, cells); open;) {
    const uint32_t bit = is_reversed ? gp_highest_bit(open) : gp_lowest_bit(open);
    const uint32_t cell = 64 * word + bit;
    open ^= 1ULL << bit;
    if (!gp_set_has(set, values[cell])) continue;
    uint64_t reads = 0;
    const uint32_t reference = gp_pass_marking(player, gp_tree_for_cell(code, root, cell), &reads);
    player->work++;
    if (reference == GP_IDLE_LEAF) {
      keep_idle(player, call, cell, reads);
      continue;
    }
    const uint32_t result = play_tested(player, reference, depth);
    if (result & 1) return result;
    const uint64_t ahead = is_reversed ? (1ULL << bit) - 1 : ~1ULL << bit;
    open = without_idle(player, call, word, cells & ahead);
  }
  return 0;
}

static GP_INLINE uint32_t play_words(gp_player *player, const uint32_t *site, uint32_t depth,
                                     const bool is_reversed) {
  const uint32_t words = player->grid->words;
  const gp_set *set = &player->sets[site[GP_CALL_SET]];
  uint64_t cells[MOST_WORDS];
  for (uint32_t word = 0; word < words; word++) {
    cells[word] = gp_grid_matches(player->grid, set, word);
  }
  for (uint32_t passed = 0; passed < words; passed++) {
    const uint32_t word = is_reversed ? words - 1 - passed : passed;
    if (!cells[word]) continue;
    const uint32_t result = play_word(player, site, word, cells[word], depth, is_reversed);
    if (result) return result;
  }
  return 0;
}

static uint32_t play_each(gp_player *player, const uint32_t *site, uint32_t depth) {
  if (player->grid->words > MOST_WORDS) return GP_PLAY_GAVE_UP;
  return site[GP_CALL_REVERSED] ? play_words(player, site, depth, true)
                                : play_words(player, site, depth, false);
}

static GP_INLINE uint32_t play_call(gp_player *player, const uint32_t *site, uint32_t depth) {
  if (++player->work > GP_MAX_WORK || depth == GP_PLAYED_DEPTH) return GP_PLAY_GAVE_UP;
  if (site[GP_CALL_SET] != GP_NO_SET) return play_each(player, site, depth);
  const uint32_t root = gp_branch(player->code, player->code, site[GP_SUBJECT]);
  return play_tested(player, gp_pass_tests(player, root), depth);
}

/* The tests at `reference` have been passed. */
static uint32_t play(gp_player *player, uint32_t reference, uint32_t depth) {
  for (;; reference = gp_pass_tests(player, reference)) {
    const uint32_t *node = player->code + (reference >> 4);
    const gp_node_type type = gp_type_of(reference);
    if (type == GP_NODE_CALL) {
      const uint32_t result = play_call(player, node, depth);
      if (result >= GP_PLAY_REFUSED) return result;
      reference = gp_branch(player->code, node, result);
    } else if (type == GP_NODE_RETURN) {
      return finish(player, node);
    } else if (type == GP_NODE_FIND || type == GP_NODE_COUNT || type == GP_NODE_HAS) {
      const uint32_t answer = gp_survey(player->grid, type, &player->sets[node[GP_SUBJECT]]);
      reference = gp_branch(player->code, node, answer);
    } else if (type == GP_NODE_WRITE && gp_make_writes(player->grid, node + 1)) {
      reference = node[0];
    } else if (type == GP_NODE_COST) {
      player->cost += gp_cost_of(node);
      reference = node[0];
    } else {
      return type == GP_NODE_REFUSE ? GP_PLAY_REFUSED : GP_PLAY_GAVE_UP;
    }
  }
}

/* NOLINTEND(misc-no-recursion) */

uint32_t gp_play_tree(gp_player *player, uint32_t reference) {
  return play(player, reference, 0);
}

uint32_t gp_play_each(gp_player *player, const uint32_t *site) {
  return play_call(player, site, 0);
}

#include "pieces/goal.h"

#include "pieces/position.h"

static bool is_below(int32_t value, size_t end) {
  return value >= 0 && (size_t)value < end;
}

bool gp_clause_fits(const gp_board *board, const gp_clause *clause) {
  bool is_kind = is_below(clause->subject, board->book->kinds);
  switch (clause->type) {
  case GP_CLAUSE_CONFINE: return is_kind;
  case GP_CLAUSE_ALLOW: return is_kind && is_below(clause->a, board->cells + (size_t)1);
  case GP_CLAUSE_COVER: return is_kind && is_below(clause->a, board->cells);
  case GP_CLAUSE_SHAPE: return is_kind;
  case GP_CLAUSE_FLAG: return is_below(clause->subject, board->book->level_bits);
  case GP_CLAUSE_OWN_FLAG:
    return is_below(clause->subject, board->cells) &&
           is_below(clause->a, board->book->own_flags[board->terrain[clause->subject]]);
  default: return clause->type == GP_CLAUSE_PREDICATE;
  }
}

static void demand_flag(gp_goal *goal, uint32_t bit, bool value) {
  goal->reads_flags = true;
  goal->flag_mask[bit / 64] |= (uint64_t)1 << bit % 64;
  goal->flag_values[bit / 64] |= (uint64_t)value << bit % 64;
}

static bool add_site(gp_memory *memory, gp_site **sites, size_t *count, size_t most, gp_site site) {
  if (!*sites) *sites = gp_alloc(memory, most, sizeof site);
  if (*sites) (*sites)[(*count)++] = site;
  return *sites != NULL;
}

static bool add_clause(gp_board *board, gp_memory *memory, const gp_clause *clause, size_t most) {
  gp_goal *goal = &board->goal;
  const uint32_t subject = (uint32_t)clause->subject;
  const int32_t cols = (int32_t)board->cols;
  if (clause->type <= GP_CLAUSE_SHAPE) goal->named_kinds |= (uint64_t)1 << subject;
  switch (clause->type) {
  case GP_CLAUSE_CONFINE:
  case GP_CLAUSE_ALLOW: {
    uint8_t **allowed = &goal->allowed[subject];
    if (!*allowed) *allowed = gp_alloc_zeroed(memory, board->cells + (size_t)1, 1);
    if (*allowed && clause->type == GP_CLAUSE_ALLOW) (*allowed)[clause->a] = 1;
    return *allowed != NULL;
  }
  case GP_CLAUSE_COVER:
    return add_site(memory, &goal->covers, &goal->cover_count, most,
                    (gp_site){subject, clause->a / cols, clause->a % cols});
  case GP_CLAUSE_SHAPE:
    return add_site(memory, &goal->shape, &goal->shape_count, most,
                    (gp_site){subject, clause->a, clause->b});
  case GP_CLAUSE_FLAG: demand_flag(goal, subject, clause->a); return true;
  case GP_CLAUSE_OWN_FLAG:
    demand_flag(goal, board->own_flags[subject] + (uint32_t)clause->a, true);
    return true;
  default: goal->has_predicate = true; return true;
  }
}

bool gp_board_set_goal(gp_board *board, gp_memory *memory, const gp_clause *clauses, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!add_clause(board, memory, &clauses[i], count)) return false;
  }
  return true;
}

uint32_t gp_shape_cell(const gp_board *board, uint32_t anchor, const gp_site *site) {
  const gp_site *first = board->goal.shape;
  int64_t row = (int64_t)(anchor / board->cols) + site->row - first->row;
  int64_t col = (int64_t)(anchor % board->cols) + site->col - first->col;
  if (row < 0 || row >= board->rows || col < 0 || col >= board->cols) return GP_NO_CELL;
  return (uint32_t)(row * board->cols + col);
}

static bool holds(const gp_board *board, const gp_position *position, size_t kind, uint32_t cell) {
  for (size_t slot = board->kinds[kind].first; slot < board->kinds[kind].end; slot++) {
    if (position->cells[slot] == cell) return true;
  }
  return false;
}

static bool has_shape(const gp_board *board, const gp_position *position) {
  const gp_site *shape = board->goal.shape, *end = shape + board->goal.shape_count;
  gp_group anchors = board->kinds[shape->kind];
  for (size_t slot = anchors.first; slot < anchors.end; slot++) {
    uint32_t anchor = position->cells[slot];
    const gp_site *site = shape + 1;
    while (site < end && holds(board, position, site->kind, gp_shape_cell(board, anchor, site))) {
      site++;
    }
    if (site == end && anchor < board->cells) return true;
  }
  return false;
}

static bool meets_goal(const gp_board *board, const uint64_t *key) {
  const gp_goal *goal = &board->goal;
  gp_position position;
  gp_unpack(board, key, &position);
  for (size_t slot = 0; slot < board->pieces; slot++) {
    const uint8_t *allowed = goal->allowed[board->kind_of[slot]];
    if (allowed && !allowed[position.cells[slot]]) return false;
  }
  for (size_t i = 0; goal->reads_flags && i < board->flag_words; i++) {
    if ((position.flags[i] & goal->flag_mask[i]) != goal->flag_values[i]) return false;
  }
  for (size_t i = 0; i < goal->cover_count; i++) {
    const gp_site *site = &goal->covers[i];
    uint32_t cell = (uint32_t)site->row * board->cols + (uint32_t)site->col;
    if (!holds(board, &position, site->kind, cell)) return false;
  }
  return !goal->shape_count || has_shape(board, &position);
}

size_t gp_find_win(const gp_board *board, const uint64_t *keys, size_t count) {
  /* One piece out of place rules out nearly every key, without unpacking it. */
  size_t slot = 0;
  while (slot + 1 < board->pieces && !board->goal.allowed[board->kind_of[slot]]) slot++;
  const uint8_t *allowed = board->goal.allowed[board->kind_of[slot]];
  for (size_t i = 0; i < count; i++) {
    const uint64_t *key = keys + i * board->words;
    if ((!allowed || allowed[gp_cell_in_key(board, key, slot)]) && meets_goal(board, key)) return i;
  }
  return count;
}

#include "pieces/rulebook.h"

#include <string.h>

enum { MAX_OWN_FLAGS = 8, MAX_FIELD_WIDTH = 8 };

static bool include_field(gp_rulebook *book, gp_summary *summary, gp_field field) {
  unsigned end = (unsigned)field.shift + field.width;
  if (field.own) {
    if (end > summary->own_flags) summary->own_flags = (uint8_t)end;
    return field.width == 1 && end <= MAX_OWN_FLAGS;
  }
  if (end > book->level_bits) book->level_bits = end;
  return field.width >= 1 && field.width <= MAX_FIELD_WIDTH && end <= 64;
}

static void widen(gp_summary *summary, const gp_summary *child) {
  summary->effects |= child->effects;
  summary->turns |= child->turns;
  if (child->own_flags > summary->own_flags) summary->own_flags = child->own_flags;
  if (child->teleport && child->teleport != summary->teleport) {
    summary->teleport = summary->teleport ? -1 : child->teleport;
  }
}

static bool survey_leaf(gp_rulebook *book, gp_answer *leaf) {
  leaf->summary.effects = (uint16_t)(1U << leaf->effect);
  if (leaf->effect == GP_TURN) {
    if (leaf->argument >= GP_HEADINGS) return false;
    leaf->summary.turns = (uint8_t)(1U << leaf->argument);
  }
  if (leaf->effect == GP_TELEPORT) {
    if (leaf->argument == GP_EDGE || leaf->argument >= book->terrains) return false;
    leaf->summary.teleport = leaf->argument;
  }
  if ((uint64_t)leaf->first + leaf->count > book->write_count) return false;
  for (uint32_t i = 0; i < leaf->count; i++) {
    const gp_write *write = &book->writes[leaf->first + i];
    if (!include_field(book, &leaf->summary, write->field)) return false;
    if (write->most < 0 || write->most >> write->field.width) return false;
  }
  return true;
}

/* Children come before their parent, so one pass does all and no tree can hold a cycle. */
static bool survey(gp_rulebook *book, size_t index) {
  gp_answer *answer = &book->answers[index];
  answer->summary = (gp_summary){0};
  if (answer->effect != GP_ASK) return answer->effect < GP_ASK && survey_leaf(book, answer);
  if (!include_field(book, &answer->summary, answer->field)) return false;
  if (answer->count != 1U << answer->field.width) return false;
  if ((uint64_t)answer->first + answer->count > index) return false;
  for (uint32_t i = 0; i < answer->count; i++) {
    widen(&answer->summary, &book->answers[answer->first + i].summary);
  }
  return true;
}

static unsigned is_just(const gp_answer *tree, gp_effect effect) {
  return tree->effect == effect && !tree->count;
}

static void survey_terrain(gp_rulebook *book, size_t kind, size_t terrain) {
  gp_simple *simple = &book->simple[kind * book->terrains + terrain];
  gp_summary both = {.own_flags = book->own_flags[terrain]};
  for (unsigned heading = 0; heading < GP_HEADINGS; heading++) {
    const gp_answer *enter = gp_tree(book, kind, terrain, GP_ENTER, heading);
    const gp_answer *leave = gp_tree(book, kind, terrain, GP_LEAVE, heading);
    simple->enters |= (uint8_t)(is_just(enter, GP_PASS) << heading);
    simple->blocks |= (uint8_t)(is_just(enter, GP_BLOCK) << heading);
    simple->leaves |= (uint8_t)(is_just(leave, GP_PASS) << heading);
    book->leaves_astray |= gp_may(leave, GP_TURN) || gp_may(leave, GP_TELEPORT);
    widen(&both, &enter->summary);
    widen(&both, &leave->summary);
  }
  book->own_flags[terrain] = both.own_flags;
  book->effects |= both.effects;
}

static bool are_alike(const gp_rulebook *book, size_t a, size_t b) {
  size_t each = gp_question_count(book) / book->kinds;
  return book->traits[a] == book->traits[b] &&
         !memcmp(book->roots + a * each, book->roots + b * each, each * sizeof *book->roots);
}

bool gp_rulebook_finish(gp_rulebook *book) {
  for (size_t i = 0; i < book->answer_count; i++) {
    if (!survey(book, i)) return false;
  }
  for (size_t i = 0; i < gp_question_count(book); i++) {
    if (book->roots[i] >= book->answer_count) return false;
  }
  for (size_t kind = 0; kind < book->kinds; kind++) {
    for (size_t terrain = 0; terrain < book->terrains; terrain++) {
      survey_terrain(book, kind, terrain);
    }
    while (!are_alike(book, book->alike[kind], kind)) book->alike[kind]++;
  }
  return !book->own_flags[GP_EDGE];
}

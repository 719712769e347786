#include "pieces/reach.h"

#include <string.h>

#include "base/sizes.h"

enum { MOST_WORK = 1 << 21, NONE = 0, STEP = 1 << 12, CLEAR_STEP = 1 << 17 };

typedef struct gp_hop {
  uint32_t from, to, next_leaving, next_arriving;
} gp_hop;

bool gp_reach_suits(const gp_board *board) {
  const gp_rulebook *book = board->book;
  /* Pruning must not hide a rule's error, which may lie on the only way to win. */
  if (book->leaves_astray || book->effects >> GP_FAIL & 1) return false;
  for (size_t i = 0; i < book->answer_count; i++) {
    if (book->answers[i].summary.teleport < 0) return false;
  }
  return true;
}

static void find_habitable(gp_reach *reach, const gp_position *start) {
  const gp_board *board = reach->board;
  const gp_rulebook *book = board->book;
  bool holds_pieces[GP_MAX_TERRAINS] = {false};
  for (size_t kind = 0; kind < book->kinds; kind++) {
    for (size_t at = 0; at < book->terrains * GP_HEADINGS; at++) {
      const gp_answer *enter = gp_tree(book, kind, at / GP_HEADINGS, GP_ENTER, at % GP_HEADINGS);
      holds_pieces[at / GP_HEADINGS] |=
          gp_may(enter, GP_PASS) || gp_may(enter, GP_STOP) || gp_may(enter, GP_TURN);
      holds_pieces[enter->summary.teleport] = true;
    }
  }
  for (uint32_t cell = 0; cell < board->cells; cell++) {
    reach->habitable[cell] = holds_pieces[board->terrain[cell]];
  }
  for (size_t slot = 0; slot < board->pieces; slot++) reach->habitable[start->cells[slot]] = true;
}

bool gp_reach_init(gp_reach *reach, const gp_board *board, const gp_position *start,
                   gp_memory *memory) {
  const size_t nodes = board->cells + (size_t)1;
  *reach = (gp_reach){.board = board, .memory = memory};
  reach->leaving = gp_alloc(memory, nodes, (2 + 2 * GP_HEADINGS) * sizeof(uint32_t) + 1);
  if (!reach->leaving) return false;
  reach->arriving = reach->leaving + nodes;
  reach->visited = reach->arriving + nodes;
  reach->queue = reach->visited + GP_HEADINGS * nodes;
  reach->habitable = (uint8_t *)(reach->queue + GP_HEADINGS * nodes);
  find_habitable(reach, start);
  return true;
}

/* All that one move from `origin` may do: a search over (cell, heading). */
typedef struct flight {
  gp_reach *reach;
  size_t kind, queued;
  uint32_t origin;
  bool failed;
} flight;

static void may_rest(flight *piece, uint32_t cell) {
  gp_reach *reach = piece->reach;
  gp_hop *hops =
      gp_grow(reach->memory, reach->hops, &reach->hop_capacity, reach->hop_count + 1, sizeof *hops);
  if (hops) reach->hops = hops;
  piece->failed |= !hops || ++reach->work > MOST_WORK;
  if (piece->failed) return;
  hops[reach->hop_count] =
      (gp_hop){piece->origin, cell, reach->leaving[piece->origin], reach->arriving[cell]};
  reach->leaving[piece->origin] = reach->arriving[cell] = (uint32_t)++reach->hop_count;
}

static void enqueue(flight *piece, uint32_t cell, unsigned heading) {
  uint32_t node = cell * GP_HEADINGS + heading;
  if (piece->reach->visited[node] == piece->origin + 1) return;
  piece->reach->visited[node] = piece->origin + 1;
  piece->reach->queue[piece->queued++] = node;
}

static void may_pass(flight *piece, uint32_t cell, unsigned heading) {
  if (cell == GP_NO_CELL) return;
  may_rest(piece, cell);
  if (piece->reach->board->book->traits[piece->kind] & GP_SLIDES) enqueue(piece, cell, heading);
}

static void take_step(flight *piece, uint32_t cell, unsigned heading) {
  const gp_board *board = piece->reach->board;
  if (board->marks[cell] >> heading & 1) return;
  uint32_t next = gp_beside(board, cell, heading);
  size_t terrain = next == GP_NO_CELL ? GP_EDGE : board->terrain[next];
  const gp_answer *leave =
      gp_tree(board->book, piece->kind, board->terrain[cell], GP_LEAVE, heading);
  const gp_answer *enter = gp_tree(board->book, piece->kind, terrain, GP_ENTER, heading);
  if (gp_may(leave, GP_REMOVE) || gp_may(enter, GP_REMOVE)) may_rest(piece, board->cells);
  if (next == GP_NO_CELL || !(gp_may(leave, GP_PASS) || gp_may(leave, GP_STOP))) return;
  if (gp_may(enter, GP_STOP)) may_rest(piece, next);
  if (gp_may(enter, GP_PASS)) may_pass(piece, next, heading);
  if (gp_may(enter, GP_TELEPORT)) {
    may_pass(piece, gp_twin(board, next, (size_t)enter->summary.teleport), heading);
  }
  for (unsigned turn = 0; turn < GP_HEADINGS; turn++) {
    if (enter->summary.turns >> turn & 1) may_pass(piece, next, turn);
  }
}

/* A piece that does not move by itself needs room for a pusher behind it. */
static bool may_set_off(const gp_reach *reach, size_t kind, uint32_t cell, unsigned heading) {
  const gp_board *board = reach->board;
  if (board->book->traits[kind] & GP_MOVES) return true;
  if (!board->book->push || !(board->book->traits[kind] & GP_PUSHABLE)) return false;
  uint32_t behind = gp_beside(board, cell, heading ^ 1);
  return behind != GP_NO_CELL && reach->habitable[behind] && !(board->marks[behind] >> heading & 1);
}

void gp_reach_begin_survey(gp_reach *reach, size_t kind) {
  reach->kind = kind;
  reach->hop_count = reach->cleared = reach->surveyed = 0;
}

gp_reach_status gp_reach_survey(gp_reach *reach) {
  /* `leaving`, `arriving` and `visited` lie side by side, before the queue. */
  const size_t uncleared = (size_t)(reach->queue - reach->leaving) - reach->cleared;
  const size_t clear = gp_smaller(uncleared, CLEAR_STEP), kind = reach->kind;
  memset(reach->leaving + reach->cleared, 0, clear * sizeof *reach->leaving);
  reach->cleared += clear;
  if (clear < uncleared) return GP_REACH_BUSY;
  const size_t end = reach->work + reach->surveyed + STEP;
  for (; reach->surveyed < reach->board->cells; reach->surveyed++) {
    if (reach->work + reach->surveyed >= end) return GP_REACH_BUSY;
    const uint32_t cell = (uint32_t)reach->surveyed;
    flight piece = {.reach = reach, .kind = kind, .origin = cell};
    for (unsigned heading = 0; reach->habitable[cell] && heading < GP_HEADINGS; heading++) {
      if (may_set_off(reach, kind, cell, heading)) enqueue(&piece, cell, heading);
    }
    for (size_t taken = 0; taken < piece.queued && !piece.failed; taken++) {
      take_step(&piece, reach->queue[taken] / GP_HEADINGS, reach->queue[taken] % GP_HEADINGS);
    }
    if (piece.failed) return GP_REACH_FAILED;
  }
  return GP_REACH_DONE;
}

void gp_reach_begin_measure(gp_reach *reach, const uint8_t *distances) {
  reach->queued = reach->taken = 0;
  for (uint32_t cell = 0; cell <= reach->board->cells; cell++) {
    if (!distances[cell]) reach->queue[reach->queued++] = cell;
  }
}

gp_reach_status gp_reach_measure(gp_reach *reach, uint8_t *distances, bool both_ways) {
  uint32_t *queue = reach->queue;
  size_t queued = reach->queued, taken = reach->taken;
  for (size_t work = 0; taken < queued && work < STEP; taken++, work++) {
    uint32_t cell = queue[taken];
    uint8_t further = (uint8_t)(distances[cell] + (distances[cell] < GP_FAR));
    for (int forwards = 0; forwards <= both_ways; forwards++) {
      for (uint32_t at = (forwards ? reach->leaving : reach->arriving)[cell]; at != NONE; work++) {
        const gp_hop *hop = &reach->hops[at - 1];
        uint32_t other = forwards ? hop->to : hop->from;
        at = forwards ? hop->next_leaving : hop->next_arriving;
        if (distances[other] != UINT8_MAX) continue;
        distances[other] = further;
        queue[queued++] = other;
      }
    }
  }
  reach->queued = queued;
  reach->taken = taken;
  return taken < queued ? GP_REACH_BUSY : GP_REACH_DONE;
}

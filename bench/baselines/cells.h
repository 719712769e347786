/* Breadth-first search over boards of a byte a cell, kept in a hash set. It counts the moves and
 * keeps no paths, which is less than gridpuzzle has to do. */
#ifndef CELLS_H
#define CELLS_H

#include <stdint.h>

#include "pictures.h"

enum { MOST_CELLS = MOST_SIDE * MOST_SIDE, MARGIN = 2 * MOST_SIDE };

/* A wall follows each row of a board, and two rows of walls lie above it and below it. */
static int width, area, steps[4];
static char frame[MARGIN + MOST_CELLS + MARGIN], *const board = frame + MARGIN;

static char *queue;
static uint32_t *table;
static size_t count, slots;

static inline char *stored(size_t index) {
  return queue + index * (size_t)area;
}

static inline uint32_t *slot_for(const char *cells) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (int at = 0; at < area; at++) hash = (hash ^ (uint8_t)cells[at]) * 0x100000001B3U;
  for (size_t at = (size_t)(hash ^ hash >> 29);; at++) {
    uint32_t *slot = &table[at & (slots - 1)];
    if (!*slot || !memcmp(stored(*slot - 1), cells, (size_t)area)) return slot;
  }
}

/* Queues the board as it stands, if it is new. */
static inline void visit(void) {
  if (2 * count == slots) {
    slots = slots ? 2 * slots : 4096;
    queue = resized(queue, slots / 2 * (size_t)area);
    free(table);
    table = calloc(slots, sizeof *table);
    if (!table) abort();
    for (uint32_t index = 0; index < count; index++) *slot_for(stored(index)) = index + 1;
  }
  uint32_t *slot = slot_for(board);
  if (*slot) return;
  memcpy(stored(count), board, (size_t)area);
  *slot = (uint32_t)++count;
}

static inline void lay_out(const picture *level) {
  width = level->width + 1;
  area = level->height * width - 1;
  memcpy(steps, (int[]){-1, 1, -width, width}, sizeof steps);
  memset(frame, '#', sizeof frame);
  for (int row = 0, at = 0; row < level->height; row++, at += width) {
    memcpy(board + at, level->rows[row], (size_t)level->width);
  }
}

/* `expand` says whether the board is won, and otherwise visits what each move makes of it. */
static inline outcome search(int (*expand)(void)) {
  count = slots = 0;
  visit();
  for (size_t taken = 0, depth = 0; taken < count; depth++) {
    for (const size_t end = count; taken < end; taken++) {
      memcpy(board, stored(taken), (size_t)area);
      if (expand()) return (outcome){(int)depth, count};
    }
  }
  return (outcome){-1, count};
}

#endif

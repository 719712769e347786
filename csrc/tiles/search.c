#include "tiles/search.h"

#include <assert.h>
#include <string.h>

#include "base/sizes.h"

enum { EVENT_SLICE = 1 << 16, SWEEP = 256 };

static double price(const gp_tiles *search, size_t from, size_t to, uint32_t way) {
  const uint8_t *halves = search->halves;
  return search->costs[(size_t)halves[2 * from + way % 2] << 8 | halves[2 * to + 1 - way % 2]];
}

/* Of edges that cost the same, the first offered is the first taken. */
static bool offer_edge(gp_tiles *search, gp_tiles_edge edge) {
  uint64_t packed = (uint64_t)edge.depth << 32 | edge.way << GP_TILES_SLOT_BITS | edge.slot;
  gp_heap_entry entry = {edge.cost, search->offered++, packed};
  return gp_heap_push(&search->heap, search->memory, entry);
}

static gp_tiles_edge take_cheapest(gp_tiles *search) {
  gp_heap_entry entry = gp_heap_pop(&search->heap);
  uint32_t step = (uint32_t)entry.value;
  return (gp_tiles_edge){.cost = entry.priority,
                         .slot = step % (1U << GP_TILES_SLOT_BITS),
                         .depth = (uint32_t)(entry.value >> 32),
                         .way = step >> GP_TILES_SLOT_BITS};
}

/* Makes room for all the neighbours of a tile, first by dropping what has been taken. */
static bool reserve_queue(gp_tiles *search) {
  if (search->tail + GP_TILES_FAN <= search->queue_capacity) return true;
  size_t waiting = search->tail - search->head;
  if (waiting) memmove(search->queue, search->queue + search->head, waiting * sizeof(uint32_t));
  search->level_end -= search->head;
  search->head = 0, search->tail = waiting;
  uint32_t *queue = gp_grow(search->memory, search->queue, &search->queue_capacity,
                            2 * waiting + search->cols + GP_TILES_FAN, sizeof *queue);
  if (queue) search->queue = queue;
  return queue != NULL;
}

static gp_tiles_event visit(gp_tiles *search) {
  gp_tiles_edge edge = search->tried;
  if (search->marks[edge.slot] != GP_TILES_UNSEEN) return GP_TILES_SEEN;
  if (edge.depth > search->max_moves) return GP_TILES_MAX_MOVES;
  if (search->states == search->max_states) return GP_TILES_MAX_STATES;
  search->marks[edge.slot] = gp_tiles_mark(edge.way);
  if (edge.slot > search->highest.slot || edge.slot == search->goal) search->highest = edge;
  if (search->costs || !search->states) {
    search->here = edge, search->next_way = 0;
  } else {
    assert(search->tail < search->queue_capacity);
    search->queue[search->tail++] = edge.slot;
  }
  search->states++;
  return GP_TILES_VISIT;
}

static void open_level(gp_tiles *search) {
  if (search->head < search->level_end) return;
  search->here.depth++;
  search->level_end = search->tail;
}

static void take_from_queue(gp_tiles *search) {
  assert(search->head <= search->level_end && search->level_end <= search->tail);
  open_level(search);
  search->here.slot = search->queue[search->head++];
  search->next_way = 0;
}

/* Tries the next way out of `here`. False if there is nothing to tell of it. */
static bool try_way(gp_tiles *search) {
  uint32_t way = search->next_way++, to = gp_tiles_along(search, search->here.slot, way);
  if (search->marks[to] == GP_TILES_NO_TILE) return false;
  search->tried = (gp_tiles_edge){.slot = to, .depth = search->here.depth + 1, .way = way};
  if (!(search->open_ways[search->here.slot] >> way & 1)) {
    search->event = GP_TILES_NO_MATCH;
  } else if (!search->costs || search->marks[to] != GP_TILES_UNSEEN) {
    search->event = visit(search);
  } else {
    search->tried.cost = search->here.cost + price(search, search->here.slot, to, way);
    if (offer_edge(search, search->tried)) return false;
    search->event = GP_TILES_NO_MEMORY;
  }
  return true;
}

static gp_tiles_event next_event(gp_tiles *search) {
  if (!search->states) {
    search->tried = (gp_tiles_edge){.slot = search->start, .way = GP_TILES_WAYS};
    return visit(search);
  }
  if (search->marks[search->goal] != GP_TILES_UNSEEN) return GP_TILES_SOLVED;
  for (;;) {
    if (!search->costs && !search->next_way && !reserve_queue(search)) return GP_TILES_NO_MEMORY;
    while (search->next_way < GP_TILES_WAYS)
      if (try_way(search)) return search->event;
    if (search->heap.count) {
      search->tried = take_cheapest(search);
      return visit(search);
    }
    if (search->head == search->tail) return GP_TILES_PARTIAL;
    take_from_queue(search);
  }
}

void gp_tiles_step(gp_tiles *search) {
  if (!gp_tiles_is_over(search)) search->event = next_event(search);
}

static inline uint64_t two_bytes(const uint8_t *at) {
  return (uint16_t)(at[0] | at[1] << 8);
}

/* A bit for each way that leads to a marked slot. The six marks are the bytes of one word, and a
 * product gathers their lowest bits. */
static inline uint64_t marked_ways(const uint8_t *own, size_t cols) {
  const uint64_t around = two_bytes(own - cols - 1) | (uint64_t)own[-1] << 16 |
                          (uint64_t)own[1] << 24 | two_bytes(own + cols) << 32;
  return (around & 0x010101010101U) * 0x0102040810200000U >> 56;
}

/* Breadth first with no events, and no branch on the halves, which no processor could predict.
 * It takes up to `most` tiles of the current level, and stops before any that touches the goal.
 * One loop lists their steps to unmarked tiles, and another keeps the first step to each: were
 * the marks written in the loop that reads them, every load would wait for the stores before it. */
static void sweep(gp_tiles *search, size_t most) {
  const gp_tiles fixed = *search; /* a store to a byte could otherwise alias its fields */
  uint32_t steps[SWEEP * GP_TILES_FAN], highest = fixed.highest.slot;
  size_t taken = 0, listed = 0, tail = fixed.tail;
  assert(most <= SWEEP && tail + most * GP_TILES_FAN <= fixed.queue_capacity);
  for (; taken < most; taken++) {
    const uint32_t from = fixed.queue[fixed.head + taken];
    const uint32_t gap = from > fixed.goal ? from - fixed.goal : fixed.goal - from;
    if (gap == 1 || gap - fixed.cols <= 1) break;
    gp_tiles_fan fan =
        fixed.fans[fixed.open_ways[from] & ~marked_ways(fixed.marks + from, fixed.cols)];
    for (size_t i = 0; i < GP_TILES_FAN; i++) fan.steps[i] += from;
    memcpy(steps + listed, fan.steps, sizeof fan.steps);
    listed += fan.count;
  }
  for (size_t i = 0; i < listed; i++) {
    const uint32_t slot = steps[i] % (1U << GP_TILES_SLOT_BITS), mark = fixed.marks[slot];
    const uint32_t is_new = mark == GP_TILES_UNSEEN;
    fixed.marks[slot] = (uint8_t)(mark | (gp_tiles_mark(steps[i] >> GP_TILES_SLOT_BITS) & -is_new));
    fixed.queue[tail] = slot;
    tail += is_new;
    highest = slot > highest ? slot : highest;
  }
  if (highest != fixed.highest.slot)
    search->highest = (gp_tiles_edge){.slot = highest, .depth = fixed.here.depth + 1};
  search->states += tail - fixed.tail;
  search->head += taken, search->tail = tail;
}

/* Sweeps as far as no limit can interfere, and returns the number of tiles taken. */
static size_t try_sweep(gp_tiles *search, size_t states) {
  if (search->costs || search->next_way < GP_TILES_WAYS || search->head == search->tail) return 0;
  if (search->marks[search->goal] != GP_TILES_UNSEEN) return 0;
  open_level(search);
  size_t room = gp_smaller(gp_smaller(states, search->max_states) - search->states,
                           search->queue_capacity - search->tail);
  size_t most =
      gp_smaller(search->level_end - search->head, gp_smaller(room / GP_TILES_FAN, SWEEP));
  size_t head = search->head;
  if (search->here.depth >= search->max_moves) return 0;
  sweep(search, most);
  return search->head - head;
}

void gp_tiles_run(gp_tiles *search, size_t states) {
  for (size_t work = 0; work < EVENT_SLICE && search->states < states; work++) {
    if (gp_tiles_is_over(search)) return;
    size_t swept = try_sweep(search, states);
    if (!swept) gp_tiles_step(search);
    work += swept;
  }
}

#include "tiles/search.h"

#include <assert.h>
#include <string.h>

#include "base/hints.h"
#include "base/sizes.h"

enum { EVENT_SLICE = 1 << 16, SWEEP = 256 };

/* The two halves that meet on a way, as an index of the tables. */
static inline size_t touching(const uint8_t *halves, size_t from, size_t to, uint32_t way) {
  return (size_t)halves[2 * from + way % 2] << 8 | halves[2 * to + 1 - way % 2];
}

/* Zero if the halves that meet on a way match. */
static inline uint8_t mismatch(const uint8_t *halves, const uint8_t *matches, size_t from,
                               size_t to, uint32_t way) {
  if (matches) return !matches[touching(halves, from, to, way)];
  return halves[2 * from + way % 2] ^ halves[2 * to + 1 - way % 2];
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
  size_t pair = touching(search->halves, search->here.slot, to, way);
  search->tried = (gp_tiles_edge){.slot = to, .depth = search->here.depth + 1, .way = way};
  if (mismatch(search->halves, search->matches, search->here.slot, to, way)) {
    search->event = GP_TILES_NO_MATCH;
  } else if (!search->costs || search->marks[to] != GP_TILES_UNSEEN) {
    search->event = visit(search);
  } else {
    search->tried.cost = search->here.cost + search->costs[pair];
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

static GP_INLINE uint64_t two_bytes(const uint8_t *at) {
  return (uint16_t)(at[0] | at[1] << 8);
}

static GP_INLINE void set_two_bytes(uint8_t *at, uint64_t bits) {
  const uint64_t bytes = two_bytes(at) | bits;
  at[0] = (uint8_t)bytes, at[1] = (uint8_t)(bytes >> 8);
}

/* What lies along each of the six ways, as the low bytes of one word. */
static GP_INLINE uint64_t around(const uint8_t *above, uint8_t left, uint8_t right,
                                 const uint8_t *below) {
  return two_bytes(above) | (uint64_t)left << 16 | (uint64_t)right << 24 | two_bytes(below) << 32;
}

/* A byte for each way out of a tile, which is zero if the halves match. */
static GP_INLINE uint64_t mismatches(const gp_tiles *search, const uint8_t *matches, size_t from) {
  const uint8_t *own = search->halves + 2 * from;
  const size_t row = 2 * (size_t)search->cols;
  const uint64_t mine = two_bytes(own) * 0x100010001U;
  const uint64_t theirs = around(own - row - 1, own[-1], own[2], own + row + 1);
  if (!matches) return mine ^ theirs;
  uint64_t bytes = 0;
  for (unsigned shift = 0; shift < 8 * GP_TILES_WAYS; shift += 8) {
    bytes |= (uint64_t)!matches[(mine >> shift & 0xFF) << 8 | (theirs >> shift & 0xFF)] << shift;
  }
  return bytes;
}

/* Marks the tile's neighbours as seen, and returns a bit for each way that led somewhere new.
 * The six ways are tried at once, in the bytes of a word. */
static GP_INLINE uint8_t try_all_ways(const gp_tiles *search, const uint8_t *matches, size_t from) {
  const uint64_t ones = 0x010101010101U, low_bits = 0x7F * ones;
  const uint64_t differ = mismatches(search, matches, from);
  const uint64_t open = ~(((differ & low_bits) + low_bits) | differ) >> 7 & ones;
  uint8_t *own = search->marks + from, *above = own - search->cols - 1, *below = own + search->cols;
  const uint64_t is_new = open & ~around(above, own[-1], own[1], below);
  set_two_bytes(above, open);
  own[-1] |= (uint8_t)(open >> 16), own[1] |= (uint8_t)(open >> 24);
  set_two_bytes(below, open >> 32);
  return (uint8_t)(is_new * 0x0102040810200000U >> 56);
}

/* Breadth first with no events, and no branch on the halves, which no processor could predict.
 * It takes up to `most` tiles of the current level, and stops before any that touches the goal.
 * Each job has its own loop, so that no load waits for the address of a store to the queue. */
static GP_INLINE void sweep(gp_tiles *search, const uint8_t *matches, size_t most) {
  const gp_tiles fixed = *search; /* a store to a byte could otherwise alias its fields */
  uint32_t *queue = search->queue, highest = search->highest.slot;
  const uint32_t *taken = queue + search->head;
  uint8_t new_ways[SWEEP];
  size_t count = 0, tail = search->tail;
  assert(most <= SWEEP && tail + most * GP_TILES_FAN <= search->queue_capacity);
  for (; count < most; count++) {
    const size_t from = taken[count],
                 gap = from > fixed.goal ? from - fixed.goal : fixed.goal - from;
    if (gap == 1 || gap - fixed.cols <= 1) break;
    new_ways[count] = try_all_ways(&fixed, matches, from);
  }
  for (size_t at = 0; at < count; at++) {
    gp_tiles_fan fan = fixed.fans[new_ways[at]];
    for (size_t i = 0; i < GP_TILES_FAN; i++) fan.steps[i] += taken[at];
    memcpy(queue + tail, fan.steps, sizeof fan.steps);
    tail += fan.count;
  }
  for (size_t i = search->tail; i < tail; i++) {
    const uint32_t slot = queue[i] % (1U << GP_TILES_SLOT_BITS);
    fixed.marks[slot] = gp_tiles_mark(queue[i] >> GP_TILES_SLOT_BITS);
    highest = slot > highest ? slot : highest;
  }
  for (size_t i = search->tail; i < tail; i++) queue[i] %= 1U << GP_TILES_SLOT_BITS;
  if (highest != search->highest.slot)
    search->highest = (gp_tiles_edge){.slot = highest, .depth = search->here.depth + 1};
  search->states += tail - search->tail;
  search->head += count, search->tail = tail;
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
  if (search->matches) {
    sweep(search, search->matches, most);
  } else {
    sweep(search, NULL, most);
  }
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

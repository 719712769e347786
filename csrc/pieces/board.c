#include "pieces/board.h"

#include <string.h>

static unsigned bits_for(uint32_t largest) {
  unsigned bits = 1;
  while (largest >> bits) bits++;
  return bits;
}

static void mark_borders(gp_board *board) {
  for (uint32_t first = 0; first < board->cells; first += board->cols) {
    board->borders[first] |= 1 << GP_LEFT;
    board->borders[first + board->cols - 1] |= 1 << GP_RIGHT;
  }
  for (uint32_t col = 0; col < board->cols; col++) {
    board->borders[col] |= 1 << GP_UP;
    board->borders[board->cells - board->cols + col] |= 1 << GP_DOWN;
  }
}

/* Leaves `flag_bits` above the maximum if the cells need more, for the caller to refuse. */
static void read_terrain(gp_board *board, const char *picture) {
  const gp_rulebook *book = board->book;
  unsigned bits = book->level_bits;
  for (uint32_t cell = 0; cell < board->cells; cell++) {
    uint8_t terrain = book->terrain_of[(unsigned char)picture[cell]];
    board->terrain[cell] = terrain;
    board->own_flags[cell] = (uint16_t)bits;
    bits += book->own_flags[terrain];
  }
  board->flag_bits = bits;
}

static bool find_twins(gp_board *board, gp_memory *memory) {
  if (!(board->book->effects >> GP_TELEPORT & 1)) return true;
  board->twins = gp_alloc(memory, board->book->terrains, sizeof *board->twins);
  if (!board->twins) return false;
  memset(board->twins, 0xFF, board->book->terrains * sizeof *board->twins);
  for (uint32_t cell = board->cells; cell--;) {
    uint32_t *twins = board->twins[board->terrain[cell]];
    twins[1] = twins[0];
    twins[0] = cell;
  }
  return true;
}

/* `welcomes` has a margin of one row on either side, so that no neighbour needs a test. */
static void find_passages(const gp_board *board, size_t kind, uint8_t *restrict welcomes,
                          uint8_t *restrict passages) {
  const gp_simple *simple = board->book->simple + kind * board->book->terrains;
  const uint8_t *terrain = board->terrain, *marks = board->marks, *borders = board->borders;
  const ptrdiff_t cells = board->cells, cols = board->cols;
  for (ptrdiff_t cell = 0; cell < cells; cell++) {
    const gp_simple *here = &simple[terrain[cell]];
    welcomes[cell] = (uint8_t)(here->blocks << 4 | (marks[cell] & GP_FORBIDDEN ? 0 : here->enters));
    passages[cell] = here->leaves;
  }
  const uint8_t edge = (uint8_t)(board->book->style & GP_WRAPS ? 0 : simple[GP_EDGE].blocks << 4);
  for (ptrdiff_t cell = 0; cell < cells; cell++) {
    uint8_t ahead = (welcomes[cell - 1] & 0x11) | (welcomes[cell + 1] & 0x22) |
                    (welcomes[cell - cols] & 0x44) | (welcomes[cell + cols] & 0x88);
    uint8_t off = (uint8_t)(borders[cell] * 0x11), walls = marks[cell] & GP_THIN_WALLS;
    ahead = (uint8_t)((ahead & ~off) | (edge & off));
    ahead = (uint8_t)((ahead & ~walls) | walls << 4);
    passages[cell] = ahead & (uint8_t)(passages[cell] * 0x11);
  }
}

static bool find_all_passages(gp_board *board, gp_memory *memory) {
  const gp_rulebook *book = board->book;
  size_t distinct = 0;
  for (size_t kind = 0; kind < book->kinds; kind++) distinct += book->alike[kind] == kind;
  size_t margins = 2 * (size_t)board->cols;
  uint8_t *welcomes = gp_alloc_zeroed(memory, (distinct + 1) * board->cells + margins, 1);
  if (!welcomes) return false;
  uint8_t *next = welcomes + board->cells + margins;
  for (size_t kind = 0; kind < book->kinds; kind++) {
    if (book->alike[kind] != kind) {
      board->passages[kind] = board->passages[book->alike[kind]];
      continue;
    }
    find_passages(board, kind, welcomes + board->cols, next);
    board->passages[kind] = next;
    next += board->cells;
  }
  return true;
}

bool gp_board_lay_cells(gp_board *board, gp_memory *memory, const char *picture,
                        const char *marks) {
  const size_t cells = board->cells = board->rows * board->cols;
  const int32_t strides[] = {-1, 1, -(int32_t)board->cols, (int32_t)board->cols};
  memcpy(board->strides, strides, sizeof strides);
  board->own_flags = gp_alloc_zeroed(memory, cells, sizeof *board->own_flags + 3);
  if (!board->own_flags) return false;
  board->terrain = (uint8_t *)(board->own_flags + cells);
  board->marks = board->terrain + cells;
  board->borders = board->marks + cells;
  if (marks) memcpy(board->marks, marks, cells);
  mark_borders(board);
  read_terrain(board, picture);
  return find_twins(board, memory) && find_all_passages(board, memory);
}

static void plan_key(gp_board *board) {
  bool removes = board->book->effects >> GP_REMOVE & 1;
  board->cell_bits = bits_for(board->cells - !removes);
  board->cells_a_word = 64 / board->cell_bits;
  size_t last = (board->pieces - 1) / board->cells_a_word;
  unsigned used = (unsigned)(board->pieces - last * board->cells_a_word) * board->cell_bits;
  bool flags_fit = used + board->flag_bits <= 64;
  board->flag_words = (board->flag_bits + 63) / 64;
  board->flag_word = flags_fit ? last : last + 1;
  board->flag_shift = flags_fit && board->flag_bits ? used : 0;
  board->words = flags_fit ? last + 1 : last + 1 + board->flag_words;
  board->key_bits = board->words == 1 ? used + board->flag_bits : 64 * board->words;
}

/* Kinds may be swapped if neither the rules nor the goal can tell them apart. */
static bool may_swap(const gp_board *board, size_t a, size_t b) {
  bool is_named = board->exempt || board->goal.has_predicate ||
                  (board->goal.named_kinds >> a & 1) || (board->goal.named_kinds >> b & 1);
  return a == b || (!is_named && board->book->alike[a] == board->book->alike[b]);
}

void gp_board_place_pieces(gp_board *board, const uint32_t *kinds_and_cells, gp_position *start) {
  uint64_t placed = 0;
  uint8_t slot = 0;
  for (size_t leader = 0; leader < board->book->kinds; leader++) {
    uint64_t before = placed;
    gp_group class = {.first = slot};
    for (size_t kind = leader; kind < board->book->kinds; kind++) {
      if (placed >> kind & 1 || !may_swap(board, leader, kind)) continue;
      placed |= (uint64_t)1 << kind;
      board->kinds[kind].first = slot;
      for (size_t piece = 0; piece < board->pieces; piece++) {
        if (kinds_and_cells[2 * piece] != kind) continue;
        board->kind_of[slot] = (uint8_t)kind;
        start->cells[slot++] = kinds_and_cells[2 * piece + 1];
      }
      board->kinds[kind].end = class.end = slot;
    }
    for (size_t kind = leader; kind < board->book->kinds; kind++) {
      if ((placed ^ before) >> kind & 1) board->classes[kind] = class;
    }
  }
  plan_key(board);
  memset(start->flags, 0, sizeof start->flags);
}

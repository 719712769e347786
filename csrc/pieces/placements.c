#include "pieces/placements.h"

#include "pieces/position.h"

static bool is_free(const size_t *choices, size_t slot) {
  for (size_t other = 0; other < slot; other++) {
    if (choices[other] == choices[slot]) return false;
  }
  return true;
}

void gp_add_placements(gp_solver *solver, const gp_board *board, const uint32_t *cells,
                       size_t count) {
  size_t choices[GP_MAX_PIECES] = {0}, slot = 0;
  gp_position position = {0};
  uint64_t key[GP_MAX_KEY_WORDS];
  if (count < board->pieces) return;
  while (solver->search->status == GP_RUNNING) {
    /* Like pieces take rising cells, so each leaves room for those after it. */
    size_t followers = board->kinds[board->kind_of[slot]].end - slot - 1;
    if (choices[slot] + followers >= count) {
      if (!slot) return;
      choices[--slot]++;
    } else if (!is_free(choices, slot)) {
      choices[slot]++;
    } else if (slot + 1 < board->pieces) {
      position.cells[slot] = cells[choices[slot]];
      choices[slot + 1] = followers ? choices[slot] + 1 : 0;
      slot++;
    } else {
      position.cells[slot] = cells[choices[slot]++];
      gp_pack(board, board->kinds, &position, key);
      solver->method->add_start(solver, key);
    }
  }
}

/* A space for other threads, with its own copy of all that learning changes. */
#include "grid/space.h"

typedef struct copied_space {
  gp_grid_space space;
  gp_alphabet alphabet;
  gp_trees trees;
} copied_space;

static copied_space *new_copy(const gp_grid_space *space, gp_memory *memory) {
  copied_space *copy = gp_alloc_zeroed(memory, 1, sizeof *copy);
  if (!copy) return NULL;
  copy->space = *space;
  copy->space.alphabet = &copy->alphabet;
  copy->space.trees = &copy->trees;
  copy->alphabet = *space->alphabet;
  copy->alphabet.sets = NULL;
  copy->alphabet.set_count = copy->alphabet.set_capacity = 0;
  copy->trees.memory = memory;
  copy->trees.most_bytes = space->most_copied_bytes;
  return copy;
}

static bool copy_sets(gp_alphabet *copy, const gp_alphabet *alphabet, gp_memory *memory) {
  gp_set *sets =
      gp_grow(memory, copy->sets, &copy->set_capacity, alphabet->set_count, sizeof *sets);
  if (!sets) return false;
  copy->sets = sets;
  for (; copy->set_count < alphabet->set_count; copy->set_count++) {
    sets[copy->set_count] = alphabet->sets[copy->set_count];
  }
  return true;
}

/* The alphabet can only have gained sets, since after any other change the pool is made anew. */
gp_space *gp_grid_update_copy(const gp_space *base, gp_space *old, gp_memory *memory) {
  const gp_grid_space *space = (const gp_grid_space *)base;
  copied_space *copy = old ? (copied_space *)old : new_copy(space, memory);
  if (!copy || !copy_sets(&copy->alphabet, space->alphabet, memory)) return NULL;
  return gp_trees_copy(&copy->trees, space->trees) ? &copy->space.space : NULL;
}

/* Threads that expand batches ahead of the calling thread, which takes them back in order, so the
 * answer is the same at any thread count. No thread outlives the C call that started it. */
#ifndef GP_CREW_H
#define GP_CREW_H

#include "search/space.h"

enum { GP_MAX_THREADS = 16 };

typedef struct gp_crew gp_crew;

/* `threads` counts the calling thread, which works with `scratch`. NULL without memory. */
gp_crew *gp_crew_new(const gp_space *space, gp_memory *memory, void *scratch, size_t threads);

/* If it says true, `gp_crew_stop` must follow. Stopping drops the batches not yet collected. */
bool gp_crew_start(gp_crew *crew);
void gp_crew_stop(gp_crew *crew);

/* A batch to fill and then post, or NULL if all are in use. */
gp_batch *gp_crew_blank(gp_crew *crew);
void gp_crew_post(gp_crew *crew);

/* The oldest posted batch, expanded. It is valid until the next call of `gp_crew_blank`. */
gp_batch *gp_crew_collect(gp_crew *crew);

size_t gp_processor_count(void);

#endif

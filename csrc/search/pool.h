/* A pool of threads that expand batches ahead of the calling thread, which takes them back in
 * order, so the answer is the same at any thread count. They go on while Lua serves a suspension,
 * so they read only the pool's own memory and what cannot change meanwhile. */
#ifndef GP_POOL_H
#define GP_POOL_H

#include "search/space.h"

enum { GP_MAX_THREADS = 16 };

typedef struct gp_pool gp_pool;

/* `threads` counts the calling thread, which works with `scratch`. NULL without memory. */
gp_pool *gp_pool_new(const gp_space *space, gp_memory *memory, void *scratch, size_t threads);

/* If it says true, `gp_pool_stop` must follow. Starting drops the batches not yet collected. */
bool gp_pool_start(gp_pool *pool);
void gp_pool_stop(gp_pool *pool);

/* A batch to fill and then post, or NULL if all are in use. */
gp_batch *gp_pool_blank(gp_pool *pool);
void gp_pool_post(gp_pool *pool);

/* The oldest posted batch, expanded, or NULL. It is valid until the next call of `gp_pool_blank`.
 */
gp_batch *gp_pool_collect(gp_pool *pool);

/* The processors that this thread may run on. */
size_t gp_processor_count(void);

#endif

#include "search/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

enum { RING = 2 * GP_MAX_THREADS, BATCHES_A_THREAD = 6, WORDS_A_BATCH = 1 << 13 };

typedef struct worker {
  gp_pool *pool;
  const gp_space *space;
  void *scratch;
  pthread_t thread;
} worker;

struct gp_pool {
  gp_memory *memory;
  gp_space *copy;                 /* of the space, where it has need of one */
  worker workers[GP_MAX_THREADS]; /* the first is the calling thread */
  size_t threads, started;
  gp_batch batches[RING];
  size_t ring, collected;
  size_t put_off; /* batches that have had such positions, since the copy was brought up to date */

  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  bool expanded[RING], stopping, is_held;
  size_t posted, claimed, busy;
};

gp_pool *gp_pool_new(const gp_space *space, gp_memory *memory, void *scratch, size_t threads) {
  gp_pool *pool = gp_alloc_zeroed(memory, 1, sizeof *pool);
  if (!pool) return NULL;
  pool->memory = memory;
  pool->threads = threads;
  pool->ring = threads * BATCHES_A_THREAD < RING ? threads * BATCHES_A_THREAD : RING;
  if (space->update_copy) pool->copy = space->update_copy(space, NULL, memory);
  if (space->update_copy && !pool->copy) return NULL;
  const gp_space *shared = pool->copy ? pool->copy : space;
  pool->workers[0] = (worker){.pool = pool, .space = space, .scratch = scratch};
  for (size_t i = 1; i < threads; i++) {
    pool->workers[i] = (worker){.pool = pool, .space = shared};
    pool->workers[i].scratch = space->new_scratch(shared, memory);
    if (!pool->workers[i].scratch) return NULL;
  }
  size_t capacity = WORDS_A_BATCH / (space->most_moves * space->words);
  for (size_t i = 0; i < pool->ring; i++) {
    if (!gp_batch_init(&pool->batches[i], space, memory, capacity ? capacity : 1)) return NULL;
  }
  return pool;
}

/* With the lock held: expands the oldest unclaimed batch, or else waits for a change. */
static void work_or_wait(const worker *self) {
  gp_pool *pool = self->pool;
  if (pool->claimed == pool->posted || pool->is_held) {
    pthread_cond_wait(&pool->changed, &pool->lock);
    return;
  }
  size_t at = pool->claimed++ % pool->ring;
  pool->busy++;
  pthread_mutex_unlock(&pool->lock);
  self->space->expand(self->space, self->scratch, &pool->batches[at]);
  pthread_mutex_lock(&pool->lock);
  pool->busy--;
  pool->expanded[at] = true;
  pthread_cond_broadcast(&pool->changed);
}

static void *work(void *argument) {
  const worker *self = argument;
  pthread_mutex_lock(&self->pool->lock);
  while (!self->pool->stopping) work_or_wait(self);
  pthread_mutex_unlock(&self->pool->lock);
  return NULL;
}

/* No other thread may be expanding. */
static void update_copy(gp_pool *pool) {
  const gp_space *space = pool->workers[0].space;
  if (pool->copy) space->update_copy(space, pool->copy, pool->memory);
  pool->put_off = 0;
}

static void hold_and_update(gp_pool *pool) {
  pool->is_held = true;
  while (pool->busy) pthread_cond_wait(&pool->changed, &pool->lock);
  update_copy(pool);
  pool->is_held = false;
  pthread_cond_broadcast(&pool->changed);
}

bool gp_pool_start(gp_pool *pool) {
  if (pthread_mutex_init(&pool->lock, NULL)) return false;
  if (pthread_cond_init(&pool->changed, NULL)) {
    pthread_mutex_destroy(&pool->lock);
    return false;
  }
  pool->posted = pool->claimed = pool->collected = 0;
  pool->stopping = false;
  update_copy(pool);
  /* The host's signal handlers must keep running on the host's own threads. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  for (pool->started = 1; pool->started < pool->threads; pool->started++) {
    worker *next = &pool->workers[pool->started];
    if (pthread_create(&next->thread, NULL, work, next)) break;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return true;
}

void gp_pool_stop(gp_pool *pool) {
  pthread_mutex_lock(&pool->lock);
  pool->stopping = true;
  pthread_cond_broadcast(&pool->changed);
  pthread_mutex_unlock(&pool->lock);
  for (size_t i = 1; i < pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->changed);
  pthread_mutex_destroy(&pool->lock);
}

gp_batch *gp_pool_blank(gp_pool *pool) {
  if (pool->posted - pool->collected == pool->ring) return NULL;
  return &pool->batches[pool->posted % pool->ring];
}

void gp_pool_post(gp_pool *pool) {
  pthread_mutex_lock(&pool->lock);
  pool->expanded[pool->posted++ % pool->ring] = false;
  /* Waking a thread costs about as much as a batch, so let work pile up first. */
  bool worth_waking = pool->posted - pool->claimed >= pool->ring / 2;
  pthread_mutex_unlock(&pool->lock);
  if (worth_waking) pthread_cond_broadcast(&pool->changed);
}

gp_batch *gp_pool_collect(gp_pool *pool) {
  if (pool->collected == pool->posted) return NULL;
  size_t at = pool->collected++ % pool->ring;
  pthread_mutex_lock(&pool->lock);
  if (pool->put_off >= (pool->busy ? pool->ring : 1)) hold_and_update(pool);
  while (!pool->expanded[at]) work_or_wait(&pool->workers[0]);
  pool->put_off += pool->batches[at].has_put_off;
  pthread_mutex_unlock(&pool->lock);
  return &pool->batches[at];
}

size_t gp_processor_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (size_t)CPU_COUNT(&allowed);
#endif
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 1 ? (size_t)count : 1;
}

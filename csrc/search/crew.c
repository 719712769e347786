#include "search/crew.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { RING = 2 * GP_MAX_THREADS, BATCHES_A_THREAD = 6, WORDS_A_BATCH = 1 << 13 };

typedef struct worker {
  gp_crew *crew;
  void *scratch;
  pthread_t thread;
} worker;

struct gp_crew {
  const gp_space *space;
  worker workers[GP_MAX_THREADS]; /* the first is the calling thread */
  size_t threads, started;
  gp_batch batches[RING];
  size_t ring, collected;

  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  bool expanded[RING], stopping;
  size_t posted, claimed;
};

gp_crew *gp_crew_new(const gp_space *space, gp_memory *memory, void *scratch, size_t threads) {
  gp_crew *crew = gp_alloc_zeroed(memory, 1, sizeof *crew);
  if (!crew) return NULL;
  crew->space = space;
  crew->threads = threads;
  crew->ring = threads * BATCHES_A_THREAD < RING ? threads * BATCHES_A_THREAD : RING;
  for (size_t i = 0; i < threads; i++) {
    crew->workers[i].crew = crew;
    crew->workers[i].scratch = i ? space->new_scratch(space, memory) : scratch;
    if (!crew->workers[i].scratch) return NULL;
  }
  size_t capacity = WORDS_A_BATCH / (space->most_moves * space->words);
  for (size_t i = 0; i < crew->ring; i++) {
    if (!gp_batch_init(&crew->batches[i], space, memory, capacity ? capacity : 1)) return NULL;
  }
  return crew;
}

/* With the lock held: expands the oldest unclaimed batch, or else waits for a change. */
static void work_or_wait(const worker *self) {
  gp_crew *crew = self->crew;
  if (crew->claimed == crew->posted) {
    pthread_cond_wait(&crew->changed, &crew->lock);
    return;
  }
  size_t at = crew->claimed++ % crew->ring;
  pthread_mutex_unlock(&crew->lock);
  crew->space->expand(crew->space, self->scratch, &crew->batches[at]);
  pthread_mutex_lock(&crew->lock);
  crew->expanded[at] = true;
  pthread_cond_broadcast(&crew->changed);
}

static void *work(void *argument) {
  const worker *self = argument;
  pthread_mutex_lock(&self->crew->lock);
  while (!self->crew->stopping) work_or_wait(self);
  pthread_mutex_unlock(&self->crew->lock);
  return NULL;
}

bool gp_crew_start(gp_crew *crew) {
  if (pthread_mutex_init(&crew->lock, NULL)) return false;
  if (pthread_cond_init(&crew->changed, NULL)) {
    pthread_mutex_destroy(&crew->lock);
    return false;
  }
  crew->posted = crew->claimed = crew->collected = 0;
  crew->stopping = false;
  /* The host's signal handlers must keep running on the host's own threads. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  for (crew->started = 1; crew->started < crew->threads; crew->started++) {
    worker *next = &crew->workers[crew->started];
    if (pthread_create(&next->thread, NULL, work, next)) break;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return true;
}

void gp_crew_stop(gp_crew *crew) {
  pthread_mutex_lock(&crew->lock);
  crew->stopping = true;
  pthread_cond_broadcast(&crew->changed);
  pthread_mutex_unlock(&crew->lock);
  for (size_t i = 1; i < crew->started; i++) pthread_join(crew->workers[i].thread, NULL);
  pthread_cond_destroy(&crew->changed);
  pthread_mutex_destroy(&crew->lock);
}

gp_batch *gp_crew_blank(gp_crew *crew) {
  if (crew->posted - crew->collected == crew->ring) return NULL;
  return &crew->batches[crew->posted % crew->ring];
}

void gp_crew_post(gp_crew *crew) {
  pthread_mutex_lock(&crew->lock);
  crew->expanded[crew->posted++ % crew->ring] = false;
  /* Waking a thread costs about as much as a batch, so let work pile up first. */
  bool worth_waking = crew->posted - crew->claimed >= crew->ring / 2;
  pthread_mutex_unlock(&crew->lock);
  if (worth_waking) pthread_cond_broadcast(&crew->changed);
}

gp_batch *gp_crew_collect(gp_crew *crew) {
  size_t at = crew->collected++ % crew->ring;
  pthread_mutex_lock(&crew->lock);
  while (!crew->expanded[at]) work_or_wait(&crew->workers[0]);
  pthread_mutex_unlock(&crew->lock);
  return &crew->batches[at];
}

size_t gp_processor_count(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 1 ? (size_t)count : 1;
}

/* Runs a student's program for the offline judge, and tells what it used.
 *
 * A process's peak memory counts that of the process which it was forked from. So the judge starts
 * a new interpreter for each run, which loads this function alone: the module does not offer it. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "binding/handle.h"

enum { REPORT = 3, NOT_STARTED = 127 };

#ifdef __APPLE__
enum { MAXRSS_UNIT = 1 };
#else
enum { MAXRSS_UNIT = 1024 };
#endif

/* As large a stack as is wanted and allowed, and no core dump of it in the student's folder. */
static void set_limits(rlim_t stack) {
  struct rlimit limit = {0, 0};
  (void)setrlimit(RLIMIT_CORE, &limit);
  if (getrlimit(RLIMIT_STACK, &limit) != 0) return;
  limit.rlim_cur = stack < limit.rlim_max ? stack : limit.rlim_max;
  (void)setrlimit(RLIMIT_STACK, &limit);
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
int gp_supervise(lua_State *L);

/* Takes the stack's size in bytes, and the words of a command. Writes one line to descriptor 3:
 * "failed ERRNO TEXT" if it cannot be started, or "ended STATUS SIGNAL CPU_SECONDS PEAK_BYTES". */
int gp_supervise(lua_State *L) {
  const rlim_t stack = (rlim_t)gp_check_range(L, 1, 1, LUA_MAXINTEGER);
  const int count = lua_gettop(L) - 1;
  luaL_checkstring(L, 2);
  char **words = (char **)lua_newuserdatauv(L, (size_t)(count + 1) * sizeof *words, 0);
  for (int i = 0; i < count; i++) words[i] = (char *)luaL_checkstring(L, i + 2);
  words[count] = NULL;
  (void)fcntl(REPORT, F_SETFD, FD_CLOEXEC);
  const pid_t child = fork();
  if (child == 0) {
    set_limits(stack);
    execvp(words[0], words);
  }
  int status = 0;
  struct rusage usage;
  if (child <= 0 || wait4(child, &status, 0, &usage) < 0) {
    dprintf(REPORT, "failed %d %s\n", errno, strerror(errno)); /* NOLINT(concurrency-mt-unsafe) */
    _exit(NOT_STARTED);
  }
  dprintf(REPORT, "ended %d %d %f %lld\n", WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
          (long long)usage.ru_maxrss * MAXRSS_UNIT);
  return 0;
}

/* Services of the C library that Lua's own libraries lack. */
#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/clock.h"
#include "binding/handle.h"
#include "binding/module.h"

static int now(lua_State *L) {
  lua_pushnumber(L, gp_now());
  return 1;
}

/* The command's other way to ask, luv, takes a tenth of its quickest run to load. */
static int is_terminal(lua_State *L) {
  lua_pushboolean(L, isatty((int)gp_check_range(L, 1, STDIN_FILENO, STDERR_FILENO)));
  return 1;
}

static int ignores_signal(lua_State *L) {
  struct sigaction action;
  const int number = (int)gp_check_range(L, 1, 1, INT_MAX);
  lua_pushboolean(L, sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN);
  return 1;
}

static int reuse_freed_memory(lua_State *L) {
  (void)L;
#ifdef __GLIBC__
  /* NOLINTBEGIN(concurrency-mt-unsafe): the command calls this before it starts any thread. */
  (void)mallopt(M_MMAP_THRESHOLD, 8 << 20);
  (void)mallopt(M_TRIM_THRESHOLD, 64 << 20);
  /* NOLINTEND(concurrency-mt-unsafe) */
#endif
  return 0;
}

static int to_utf8(lua_State *L) {
  size_t unread = 0;
  char *in = (char *)gp_check_bytes(L, 1, &unread);
  const char *encoding = luaL_checkstring(L, 2);
  luaL_argcheck(L, unread < SIZE_MAX / 3, 1, "too long");
  /* Nothing may raise while the converter is open, so all the room that it can need comes first. */
  const size_t size = unread * 3;
  size_t room = size;
  luaL_Buffer buffer;
  char *out = luaL_buffinitsize(L, &buffer, size);
  iconv_t converter = iconv_open("UTF-8", encoding);
  luaL_argcheck(L, (intptr_t)converter != -1, 2, "the C library cannot convert this encoding");
  (void)iconv(converter, &in, &unread, &out, &room);
  (void)iconv_close(converter);
  luaL_pushresultsize(&buffer, size - room);
  lua_pushboolean(L, unread == 0);
  return 2;
}

static const char *check_path(lua_State *L) {
  size_t length = 0;
  const char *path = gp_check_bytes(L, 1, &length);
  luaL_argcheck(L, strlen(path) == length, 1, "a path cannot hold a NUL");
  return path;
}

static int file_status(lua_State *L) {
  struct stat status;
  if (stat(check_path(L), &status) != 0) return luaL_fileresult(L, 0, NULL);
  const char *kind = "other";
  if (S_ISREG(status.st_mode)) kind = "file";
  if (S_ISDIR(status.st_mode)) kind = "folder";
  lua_pushstring(L, kind);
  lua_pushfstring(L, "%I:%I", (lua_Integer)status.st_dev, (lua_Integer)status.st_ino);
  return 2;
}

static int may_write(lua_State *L) {
  return luaL_fileresult(L, access(check_path(L), W_OK) == 0, NULL);
}

static int read_link(lua_State *L) {
  char target[PATH_MAX];
  ssize_t length = readlink(check_path(L), target, sizeof target);
  if (length < 0) return luaL_fileresult(L, 0, NULL);
  lua_pushlstring(L, target, (size_t)length);
  return 1;
}

/* Returns 0 or an errno. `old` is the status of the file that this one will replace, if any. */
static int write_draft(const char *path, const char *bytes, size_t length, const struct stat *old) {
  FILE *stream = fopen(path, "wb");
  if (!stream) return errno;
  int error = fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0 ? 0 : errno;
  if (!error && old) {
    /* Some file systems have no owners or modes, and only root may give a file away. */
    const int descriptor = fileno(stream);
    (void)(fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, old->st_gid) == 0);
    (void)fchmod(descriptor, old->st_mode & 07777);
    /* Otherwise a power cut could leave neither the old text nor the new. */
    if (fsync(descriptor) != 0 && errno != EINVAL) error = errno;
  }
  if (fclose(stream) != 0 && !error) error = errno;
  return error;
}

/* The draft lies in a private folder, where it can take its mode from the umask and not be seen. */
static int replace_file(lua_State *L) {
  size_t length = 0;
  const char *path = check_path(L);
  const char *bytes = gp_check_bytes(L, 2, &length);
  const char *slash = strrchr(path, '/');
  char folder[PATH_MAX], draft[PATH_MAX + sizeof "/draft"];
  (void)snprintf(folder, sizeof folder, "%.*s.XXXXXX", slash ? (int)(slash - path) + 1 : 0, path);
  if (!mkdtemp(folder)) return luaL_fileresult(L, 0, NULL);
  (void)snprintf(draft, sizeof draft, "%s/draft", folder);
  struct stat old;
  int error = write_draft(draft, bytes, length, stat(path, &old) == 0 ? &old : NULL);
  if (!error && rename(draft, path) != 0) error = errno;
  if (error) (void)unlink(draft);
  (void)rmdir(folder);
  errno = error;
  return luaL_fileresult(L, !error, NULL);
}

void gp_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {{"now", now},
                                       {"is_terminal", is_terminal},
                                       {"ignores_signal", ignores_signal},
                                       {"reuse_freed_memory", reuse_freed_memory},
                                       {"to_utf8", to_utf8},
                                       {"file_status", file_status},
                                       {"may_write", may_write},
                                       {"read_link", read_link},
                                       {"replace_file", replace_file},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The name is short and owes nothing to the file's, which may be as long as a name can be. This is
 * not mkstemp, because a new file must get its mode from the umask. */
static int open_draft(const char *path, mode_t mode, char draft[PATH_MAX]) {
  const char *slash = strrchr(path, '/');
  int folder = slash ? (int)(slash - path) + 1 : 0;
  for (unsigned attempt = 0;; attempt++) {
    int length =
        snprintf(draft, PATH_MAX, "%.*s.%ld-%u.part", folder, path, (long)getpid(), attempt);
    if (length < 0 || length >= PATH_MAX) {
      errno = ENAMETOOLONG;
      return -1;
    }
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

static bool write_all(int descriptor, const char *bytes, size_t length) {
  while (length) {
    ssize_t written = write(descriptor, bytes, length);
    if (written < 0) return false;
    bytes += written, length -= (size_t)written;
  }
  return true;
}

/* Some file systems have no owners or modes, and only root may give a file away. */
static void copy_permissions(int descriptor, const struct stat *old) {
  (void)(fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
         fchown(descriptor, (uid_t)-1, old->st_gid) == 0);
  (void)fchmod(descriptor, old->st_mode & 07777);
}

int gp_replace_file(const char *path, const char *bytes, size_t length) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  char draft[PATH_MAX];
  int descriptor = open_draft(path, exists ? 0600 : 0666, draft);
  if (descriptor < 0) return errno;
  int error = write_all(descriptor, bytes, length) ? 0 : errno;
  if (!error && exists) {
    copy_permissions(descriptor, &old);
    /* Otherwise a power cut could leave neither the old text nor the new. */
    if (fsync(descriptor) != 0 && errno != EINVAL) error = errno;
  }
  if (close(descriptor) != 0 && !error) error = errno;
  if (!error && rename(draft, path) != 0) error = errno;
  if (error) (void)unlink(draft);
  return error;
}

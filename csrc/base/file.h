/* What safe writing needs from POSIX, which Lua's `io` and `os` do not offer. */
#ifndef GP_FILE_H
#define GP_FILE_H

#include <stddef.h>

/* Gives the file at `path` these bytes, whole or not at all, by renaming a draft beside it. A file
 * that is replaced keeps its mode and, where we may set it, its owner. Returns 0 or an errno. */
int gp_replace_file(const char *path, const char *bytes, size_t length);

#endif

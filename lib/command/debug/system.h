/* What the editor needs of the operating system, beyond path.h. */
#ifndef DEBUG_SYSTEM_H
#define DEBUG_SYSTEM_H

#include <stddef.h>

/* With / between its names. The caller frees it. */
char *new_absolute_path(const char *path);

/* These return 0 or an `errno`. */

/* Writes a file so that a reader gets all of the old bytes or all of the new, even after a crash.
 * It goes through a link, keeps the file's permissions, and refuses a file that is read-only. */
int save_file(const char *path, const void *bytes, size_t size);
/* Bytes that no other program can guess. */
int get_random_bytes(unsigned char *bytes, size_t size);

#endif

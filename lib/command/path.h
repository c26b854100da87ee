/* Files by their paths in UTF-8, which the command's arguments are on Windows too. The C library's
 * own calls would read them in the system's code page there. */
#ifndef COMMAND_PATH_H
#define COMMAND_PATH_H

#include <stdio.h>

/* As fopen() with "rb" and "wb", and as tmpfile(). */
FILE *open_for_reading(const char *path);
FILE *open_for_writing(const char *path);
FILE *open_temporary(void);

/* These return 0 or an `errno`. */

/* Renames a file in one step, over any file that is at `to`. */
int replace_file(const char *from, const char *to);
int remove_file(const char *path);
/* Gives EEXIST if something is there. */
int make_folder(const char *path);
/* Gives EISDIR for a folder, and ESPIPE for a pipe or a device. */
int check_regular_file(const char *path);

#endif

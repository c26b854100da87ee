/* Runs the hero from its chart's file, in place of the generated code, and follows the edits. */
#ifndef PLATFORMER_RELOADING_H
#define PLATFORMER_RELOADING_H

#include "game.h"

/* Set `path`, and leave the rest zero. */
struct watched_file {
    const char *path;
    char *text; /* as it was last read, or NULL */
};

/* Does nothing if the file is as it was. Returns false, and keeps the old chart, if the file has
 * errors or cannot be read. It prints the errors of each version once. */
bool reload_hero(struct game *game, struct watched_file *file);
void watched_file_free(struct watched_file *file);

#endif

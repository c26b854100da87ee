/* A recording on disk, which a game may be adding to, or may begin anew. */
#ifndef DEBUG_FOLLOWER_H
#define DEBUG_FOLLOWER_H

#include "timeline.h"

#include <stdio.h>
#include <time.h>

typedef struct follower {
    const char *path;
    FILE *file;
    timeline timeline;
    sling_status status; /* of the last look at the file */
    uint64_t size;
    time_t changed_at;
    uint64_t revision;
    uint32_t run; /* how often the recording has begun anew */
} follower;

/* Returns 0, or the `errno` that says why the file cannot be read. Close it either way. */
int open_follower(follower *f, const char *path);
void close_follower(follower *f);

/* Takes in a part of what is new. Returns whether there is more. */
int follow(follower *f);

/* The members of the page's Status that depend on the kind of file. */
json_t *describe_follower(const follower *f);

#endif

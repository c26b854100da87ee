/* The files that a chart is loaded from: as they are on disk, and as the page has edited them. */
#ifndef DEBUG_SOURCES_H
#define DEBUG_SOURCES_H

#include "json.h"

#include <stateling.h>

typedef struct source {
    char *path;
    char *name; /* the path as the page knows it */
    char *bytes;
    size_t size;
    int error; /* the `errno` of the last try to read it */
} source;

/* The first is the chart's own file. The others are parts that some load has asked for. */
typedef struct sources {
    source *items;
    size_t count;
    size_t capacity;
    json_t *drafts; /* texts that are not saved, by name */
} sources;

int is_named_as_a_chart(const char *path);

/* Returns 0, or why the file cannot be read. Close them either way. */
int open_sources(sources *s, const char *path);
void close_sources(sources *s);

/* Reads the files again. */
void refresh_sources(sources *s);
/* Of all that a load would get from them and their drafts. */
uint64_t hash_sources(const sources *s);
/* Call it before each load. A path that is being typed names many files that do not exist. */
void forget_missing(sources *s);
/* A file_reader, with the sources as its context. */
sling_status read_source(const char *path, const void **bytes, size_t *size, void *context);

/* These give the page's answers: `files`, `file`, and that to `save`. The last two give NULL for a
 * name that is not a source's. */
json_t *list_sources(const sources *s);
json_t *describe_source(const sources *s, const char *name);
/* Refuses unless the file still has the bytes that `hash` stands for. */
json_t *save_source(sources *s, const char *name, const char *hash, const json_t *text);

#endif

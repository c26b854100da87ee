/* The files of the page. bundle.js writes their definition. */
#ifndef DEBUG_PAGE_H
#define DEBUG_PAGE_H

#include <stddef.h>

typedef struct page_file {
    const char *name;           /* NULL ends the list */
    const unsigned char *bytes; /* compressed with gzip */
    size_t size;
} page_file;

extern const page_file page_files[];

/* What to say if the list is empty. */
#define NO_PAGE                                                                                  \
    "this build has no page, as it lacked Node.js or npm's packages; in the source folder, run " \
    "npm ci --prefix lib/command/debug, then configure and build again"

#endif

/* HTTP on the loopback address, for one user's browser. Every path begins with a random secret. It
 * serves the page, which is built into the program, and hands each path under api/ to a callback.
 * It opens no files. */
#ifndef DEBUG_SERVER_H
#define DEBUG_SERVER_H

#include "json.h"

enum { SECRET_LENGTH = 32 };

typedef struct request {
    const char *name; /* what follows api/ */
    const json_t *query;
    const json_t *body; /* NULL unless it is a POST */
} request;

typedef struct server {
    /* Returns JSON, which the server frees; or NULL if there is no such thing. */
    char *(*answer)(const request *asked, void *context);
    void *context;
    uint16_t port; /* 0 asks for any that is free */
    char secret[SECRET_LENGTH + 1];
    /* It leads to the secret, once. A browser is started with it, as other users can see the
     * arguments of a program. */
    char ticket[SECRET_LENGTH + 1];
    struct MHD_Daemon *daemon;
} server;

/* Returns 0 and sets the port and the secrets, or returns an `errno`. */
int start_server(server *s);
/* Answers what has been asked, having waited up to so long for a request. */
void serve(server *s, int milliseconds);
void stop_server(server *s);

#endif

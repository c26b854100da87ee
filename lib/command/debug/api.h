/* The paths under /api/. */
#ifndef DEBUG_API_H
#define DEBUG_API_H

#include "follower.h"
#include "player.h"
#include "server.h"

/* What is being debugged: it has a follower or a player. */
typedef struct debuggee {
    const char *path; /* absolute */
    follower *follower;
    player *player;
} debuggee;

/* `context` is a debuggee. */
char *answer_request(const request *asked, void *context);

#endif

/* What play_charts.c shares with the code that players.sh writes for each chart. */
#ifndef TESTS_PLAYERS_H
#define TESTS_PLAYERS_H

#include <stateling.h>
#include <stateling/scxml.h>

enum { CHARACTER_BYTES = 128 };

typedef struct player {
    const char *file;
    sling_chart *(*build)(const sling_options *options);
    sling_chart *(*load)(const char *path, const sling_options *options,
                         const sling_scxml_options *how);
    sling_status (*step)(sling_machine *m, uint32_t ticks, float dt);
    sling_status (*send)(sling_machine *m, sling_event_id event);
} player;

extern const player *const players[]; /* NULL ends them */

/* The game's functions. The first only reads, and is not logged: how often it is asked may differ.
 */
int host_asks(const void *character, const char *name, double number, const char *text);
int host_acts(const void *character, const char *name, double number, const char *text);

/* A chart may call one function with different numbers of arguments. */
#define BY_COUNT(stem, ...) WITH_COUNT(stem, __VA_ARGS__, 6, 5, 4, 3, 2, 1, 0)(__VA_ARGS__)
#define WITH_COUNT(stem, a, b, c, d, e, f, count, ...) stem##count

#endif

/* A chart file with one machine, which the page drives by the steps of `stateling run`. The machine
 * is recorded, so the page sees it as it would a game's.
 *
 * After an edit, a new machine takes the same steps again. So all of the timeline is always that of
 * the chart as it is now. */
#ifndef DEBUG_PLAYER_H
#define DEBUG_PLAYER_H

#include "../session.h"
#include "sources.h"
#include "timeline.h"

typedef struct player {
    sources sources;
    uint64_t sources_hash; /* of the texts that were last tried */
    session *session;      /* on the last of them that had no errors; or NULL */
    int is_current;
    json_t *findings; /* from the last load */

    json_t *steps;    /* those taken, as the page's Steps */
    int can_lengthen; /* the last is a frame of Play in which nothing happened */
    json_t *problems; /* from the last command */

    void *ring;
    sling_recorder *recorder;
    unsigned char *recorded;
    size_t recorded_size;
    size_t recorded_capacity;
    timeline timeline;
    uint32_t effect_count; /* since the timeline was last brought up to date */

    uint64_t revision;
    uint32_t run;
} player;

/* Returns 0, or the `errno` that says why the file cannot be read. It may have errors. Close the
 * player either way. */
int open_player(player *p, const char *path);
void close_player(player *p);

/* Loads the files again, if they or their drafts have changed. */
void reload_if_changed(player *p);

/* Takes steps until one has a problem. Returns the end of `text` that it has not taken. */
const char *play_steps(player *p, const char *text);
/* Likewise for one frame of Play. Frames in which nothing happens become one step. */
const char *play_frame(player *p, const char *text);
/* Starts the chart again, and takes these steps in place of the old ones. */
void replay(player *p, const char *text);

/* In renames.c. The steps as one text, with the names that an edit has changed replaced. The caller
 * frees it. `old` may be NULL. */
char *new_renamed_steps(const json_t *steps, const chart_file *old, const chart_file *edited);

/* In player_report.c. The members of the page's Status that depend on the kind of file. */
json_t *describe_player(const player *p);
/* Writes the steps, and what they lead to, to a new file beside the chart, for `stateling test`. */
json_t *save_scenario(player *p);

#endif

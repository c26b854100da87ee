/* Slimes and bats: the agents of one crowd. */
#ifndef PLATFORMER_ENEMY_H
#define PLATFORMER_ENEMY_H

#include "body.h"
#include "canvas.h"

#include <stateling.h>

struct enemy {
    struct body body;
    const struct sprite *sprite;
};

enum enemy_state { HOSTILE = 1, SLIME, PATROL, NOTICE, CHARGE, REST, BAT, DIVE, CLIMB, POP, GONE };

enum enemy_event {
    SAW_HERO = 1, /* payload: the hero's x, a float */
    MET_EDGE,
    MET_HERO,
    STRUCK
};

sling_chart *enemy_chart_new(void);

/* Enters and actions. */
void stroll(const sling_call *call);
void startle(const sling_call *call);
void rush(const sling_call *call);
void stand(const sling_call *call);
void turn_back(const sling_call *call);

/* Updates, each for all the enemies in a state. */
void watch_step(const sling_batch *batch);
void slide(const sling_batch *batch);
void swoop(const sling_batch *batch);

#endif

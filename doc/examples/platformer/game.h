/* The game as a whole is a machine too. All input goes to it, and it decides what reaches the hero
 * and which way time runs. */
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include "controls.h"
#include "past.h"
#include "world.h"

enum game_state { PLAYING = 1, REWINDING, QUIT };
/* The game also takes the hero's events, whose ids are lower. */
enum game_event { REWIND_PRESSED = 1000, REWIND_RELEASED, RESTART_PRESSED, QUIT_ASKED };

struct game {
    sling_chart *chart, *hero_chart, *enemy_chart;
    sling_machine *machine;
    struct controls controls;
    struct world world;
    struct world beginning;
    struct past past;
};

/* Returns NULL if memory runs out. */
struct game *game_new(void);
void game_free(struct game *game);

/* Takes what is in SDL's event queue, and runs one fixed step. Does nothing once it has quit. */
void game_step(struct game *game);

#endif

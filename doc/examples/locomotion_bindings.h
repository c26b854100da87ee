/* The character of locomotion.c, and the names by which locomotion.scxml knows its parts. */
#ifndef LOCOMOTION_BINDINGS_H
#define LOCOMOTION_BINDINGS_H

#include <stateling/scxml.h>

/* That example is one file with a `main`. In a game, these functions would have a header. */
int locomotion_main(int argc, char **argv);
#define main locomotion_main
#include "locomotion.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

static const sling_scxml_binding bindings[] = {
    /* Only what the program names needs an id. It names no state, so the file may change them. */
    {"sprint", .event = SPRINT_PRESSED},
    {"jump", .event = JUMP_PRESSED},

    {"stand", .action = stand},
    {"start_walking", .action = start_walking},
    {"start_running", .action = start_running},
    {"stop_footsteps", .action = stop_footsteps},
    {"take_off", .action = take_off},
    {"land", .action = land},
    {"steer", .action = steer},
    {"fly", .action = fly},

    {"stick_pushed", .guard = stick_pushed},
    {"stick_released", .guard = stick_released},
    {"off_ground", .guard = off_ground},
    {"on_ground", .guard = on_ground},
    {"past_apex", .guard = past_apex},
};

#endif

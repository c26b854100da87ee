/* The enemies' chart. With `batch` callbacks, one call updates all that are in a state. */
#include "../example.h"
#include "animation.h"
#include "enemy.h"
#include "step.h"

static const sling_state_def states[] = {
    {.id = HOSTILE, .name = "Hostile", .batch[ANIMATION] = pose_enemies},

    {.id = SLIME,
     .name = "Slime",
     .parent = HOSTILE,
     .batch = {[LOGIC] = watch_step, [PHYSICS] = slide}},
    {.id = PATROL, .name = "Patrol", .parent = SLIME, .enter = stroll},
    {.id = NOTICE, .name = "Notice", .parent = SLIME, .enter = startle},
    {.id = CHARGE, .name = "Charge", .parent = SLIME, .enter = rush},
    {.id = REST, .name = "Rest", .parent = SLIME, .enter = stand},

    {.id = BAT, .name = "Bat", .parent = HOSTILE},
    {.id = DIVE, .name = "Dive", .parent = BAT, .batch[PHYSICS] = swoop},
    {.id = CLIMB, .name = "Climb", .parent = BAT, .batch[PHYSICS] = swoop},

    {.id = POP, .name = "Pop", .batch[ANIMATION] = pose_enemies},
    /* A final state at the top stops the agent, so the crowd passes it by. */
    {.id = GONE, .name = "Gone", .kind = SLING_FINAL},
};

static const sling_transition_def transitions[] = {
    {.from = PATROL, .on = MET_EDGE, .action = turn_back},
    /* `after` with an event is a window: a slime that has just rested looks up only later. */
    {.from = PATROL, .on = SAW_HERO, .after = 400, .to = NOTICE},
    {.from = NOTICE, .after = 450, .to = CHARGE},
    {.from = CHARGE, .on = MET_EDGE, .to = REST},
    {.from = CHARGE, .on = MET_HERO, .to = REST},
    {.from = CHARGE, .after = 800, .to = REST},
    {.from = REST, .after = 900, .to = PATROL},

    {.from = DIVE, .after = 1000, .to = CLIMB},
    {.from = CLIMB, .after = 1000, .to = DIVE},

    {.from = HOSTILE, .on = STRUCK, .to = POP},
    {.from = POP, .after = 300, .to = GONE},
};

sling_chart *enemy_chart_new(void)
{
    sling_builder *builder = sling_builder_new(NULL);
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_transitions(builder, SLING_ROWS(transitions));
    return finish_chart(builder);
}

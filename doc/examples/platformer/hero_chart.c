/* The hero's chart: every rule about what the hero may do, and when. Times are in milliseconds.
 * The callbacks, in hero.c, only push the body about; none of them asks what state it is in. */
#include "../example.h"
#include "animation.h"
#include "hero.h"
#include "step.h"

/* A parent's first child is where it starts, and a parent's updates serve all of its children. */
static const sling_state_def states[] = {
    {.id = HERO, .name = "Hero", .update[ANIMATION] = pose_hero},

    /* Three regions run side by side, so the hero can slash in mid-air while blinking. */
    {.id = ALIVE, .name = "Alive", .parent = HERO, .kind = SLING_PARALLEL},

    {.id = MOTION, .name = "Motion", .parent = ALIVE},
    {.id = GROUNDED,
     .name = "Grounded",
     .parent = MOTION,
     .update = {[LOGIC] = steer, [PHYSICS] = tread}},
    {.id = IDLE, .name = "Idle", .parent = GROUNDED},
    {.id = WALK, .name = "Walk", .parent = GROUNDED},
    {.id = RUN, .name = "Run", .parent = GROUNDED},
    {.id = AIR, .name = "Air", .parent = MOTION, .update = {[LOGIC] = steer, [PHYSICS] = fly}},
    {.id = JUMP, .name = "Jump", .parent = AIR, .enter = take_off},
    {.id = BOUNCE, .name = "Bounce", .parent = AIR, .enter = rebound},
    {.id = COYOTE, .name = "Coyote", .parent = AIR},
    {.id = FALL, .name = "Fall", .parent = AIR},
    {.id = HURT, .name = "Hurt", .parent = MOTION, .enter = recoil, .update[PHYSICS] = tumble},

    {.id = WEAPON, .name = "Weapon", .parent = ALIVE},
    {.id = READY, .name = "Ready", .parent = WEAPON},
    {.id = ATTACK, .name = "Attack", .parent = WEAPON},
    {.id = WINDUP, .name = "Windup", .parent = ATTACK},
    {.id = SLASH, .name = "Slash", .parent = ATTACK},
    {.id = RECOVER, .name = "Recover", .parent = ATTACK},

    {.id = HEALTH, .name = "Health", .parent = ALIVE},
    {.id = VULNERABLE, .name = "Vulnerable", .parent = HEALTH},
    {.id = BLINKING, .name = "Blinking", .parent = HEALTH, .enter = lose_heart},

    {.id = DEAD, .name = "Dead", .parent = HERO, .enter = die},
    {.id = WON, .name = "Won", .parent = HERO, .enter = halt, .update[PHYSICS] = tumble},
};

static const sling_event_def events[] = {
    {.id = STEERED, .name = "steer"},
    {.id = JUMP_PRESSED, .name = "jump"},
    {.id = JUMP_RELEASED, .name = "release"},
    {.id = ATTACK_PRESSED, .name = "attack"},
    {.id = LANDED, .name = "land"},
    {.id = LEFT_GROUND, .name = "ledge"},
    {.id = BOUNCED, .name = "bounce"},
    /* The names make a family: a row for "hit" takes all three. */
    {.id = HIT, .name = "hit"},
    {.id = HIT_BY_ENEMY, .name = "hit.enemy"},
    {.id = HIT_BY_SPIKES, .name = "hit.spikes"},
    {.id = WOUNDED, .name = "wound"},
    {.id = FELL_IN_WATER, .name = "water"},
    {.id = FOUND_COIN, .name = "coin"},
    {.id = REACHED_FLAG, .name = "flag"},
};

static const sling_transition_def transitions[] = {
    /* The stick sets the pace. A row to a child that is active already is not taken. */
    {.from = HERO, .on = STEERED, .action = read_stick},
    {.from = GROUNDED, .to = IDLE, .guard = is_still},
    {.from = GROUNDED, .to = WALK, .guard = is_walking},
    {.from = GROUNDED, .to = RUN, .guard = is_running},

    /* Jumping. A press is sent buffered, so one that comes just before landing needs no row. */
    {.from = GROUNDED, .on = JUMP_PRESSED, .to = JUMP},
    {.from = JUMP, .on = JUMP_RELEASED, .action = cut_jump},
    {.from = JUMP, .to = FALL, .guard = past_apex},
    {.from = AIR, .on = LANDED, .to = GROUNDED},

    /* Coyote time: for a moment after running off a ledge, a jump still works. */
    {.from = GROUNDED, .on = LEFT_GROUND, .to = COYOTE},
    {.from = COYOTE, .on = JUMP_PRESSED, .to = JUMP},
    {.from = COYOTE, .after = 100, .to = FALL},

    /* Off a spring or an enemy's head. Unlike a jump, it cannot be cut short. */
    {.from = MOTION, .on = BOUNCED, .to = BOUNCE},
    {.from = BOUNCE, .to = FALL, .guard = past_apex},

    /* The sword cuts only during Slash. */
    {.from = READY, .on = ATTACK_PRESSED, .to = ATTACK},
    {.from = WINDUP, .after = 50, .to = SLASH},
    {.from = SLASH, .after = 130, .to = RECOVER},
    {.from = RECOVER, .after = 120, .to = READY},

    /* Blinking has no row for a hit, and that is all there is to invulnerability. Entering it
     * raises a wound, which the other two regions each take in their own way. */
    {.from = VULNERABLE, .on = HIT, .to = BLINKING},
    {.from = BLINKING, .after = 1200, .to = VULNERABLE},
    {.from = ATTACK, .on = WOUNDED, .to = READY},
    {.from = MOTION, .on = WOUNDED, .to = HURT},
    {.from = HURT, .after = 300, .to = FALL},

    /* Written once, for whatever the three regions are doing. */
    {.from = ALIVE, .on = FOUND_COIN, .action = pocket_coin},
    {.from = ALIVE, .on = REACHED_FLAG, .to = WON},
    {.from = ALIVE, .on = FELL_IN_WATER, .to = DEAD},
    {.from = ALIVE, .to = DEAD, .guard = out_of_hearts},
};

sling_chart *hero_chart_new(sling_trace_fn trace, void *trace_context)
{
    const sling_options options = {.size = sizeof options,
                                   .trace = trace,
                                   .trace_context = trace_context,
                                   .payload_size = sizeof(float),
                                   .store_length = 2 /* a buffered jump and a buffered attack */};
    sling_builder *builder = sling_builder_new(&options);
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_events(builder, SLING_ROWS(events));
    sling_add_transitions(builder, SLING_ROWS(transitions));
    return finish_chart(builder);
}

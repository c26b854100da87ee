#include "character_chart.h"

static void nothing_more(character *c)
{
    (void)c;
}

/* Defines enter_<name> and exit_<name>. */
#define DEFINE_STATE(name, id, hash, also_on_entering) \
    static void enter_##name(const sling_call *call)   \
    {                                                  \
        character *c = call->user;                     \
        stir_entry(&c->hash, id);                      \
        also_on_entering(c);                           \
    }                                                  \
    static void exit_##name(const sling_call *call)    \
    {                                                  \
        character *c = call->user;                     \
        stir_exit(&c->hash, id);                       \
    }

/* Defines update_<name> and batch_<name>. */
#define DEFINE_UPDATE(name, body)                                  \
    static void update_##name(const sling_call *call)              \
    {                                                              \
        body(call->user);                                          \
    }                                                              \
    static void batch_##name(const sling_batch *batch)             \
    {                                                              \
        character *characters = batch->users;                      \
        const uint32_t *indices = batch->agents;                   \
        for (uint32_t i = 0, count = batch->count; i < count; i++) \
            body(&characters[indices[i]]);                         \
    }

#define DEFINE_GUARD(name, condition)           \
    static int32_t name(const sling_call *call) \
    {                                           \
        const character *c = call->user;        \
        return condition;                       \
    }

DEFINE_STATE(idle, W3_IDLE, motion, stand_still)
DEFINE_STATE(walk, W3_WALK, motion, nothing_more)
DEFINE_STATE(run, W3_RUN, motion, nothing_more)
DEFINE_STATE(jump, W3_JUMP, motion, take_off)
DEFINE_STATE(fall, W3_FALL, motion, nothing_more)
DEFINE_STATE(grounded, W3_GROUNDED, motion, touch_down)
DEFINE_STATE(air, W3_AIR, motion, nothing_more)
DEFINE_STATE(ready, W3_READY, weapon, nothing_more)
DEFINE_STATE(windup, W3_WINDUP, weapon, nothing_more)
DEFINE_STATE(slash, W3_SLASH, weapon, nothing_more)
DEFINE_STATE(recover, W3_RECOVER, weapon, nothing_more)
DEFINE_STATE(vulnerable, W3_VULNERABLE, health, nothing_more)
DEFINE_STATE(blinking, W3_BLINKING, health, lose_hp)
DEFINE_STATE(dead, W3_DEAD, health, nothing_more)
DEFINE_STATE(alive, W3_ALIVE, health, restore_hp)

DEFINE_UPDATE(walk, keep_walking)
DEFINE_UPDATE(run, keep_running)
DEFINE_UPDATE(grounded, move_on_ground)
DEFINE_UPDATE(air, move_in_air)
DEFINE_UPDATE(slash, heat_weapon)

DEFINE_GUARD(stick_tilted, c->stick > 0)
DEFINE_GUARD(stick_released, c->stick == 0)
DEFINE_GUARD(stick_full, c->stick > 1)
DEFINE_GUARD(stick_eased, c->stick < 2)
DEFINE_GUARD(past_apex, c->vy <= 0)
DEFINE_GUARD(on_floor, c->y <= 0)
DEFINE_GUARD(out_of_hp, c->hp <= 0)

static void on_ledge(const sling_call *call)
{
    leave_ledge(call->user);
}

#define CALLBACKS(name) .enter = enter_##name, .exit = exit_##name
#define UPDATES(name) .update = {update_##name}, .batch = {batch_##name}

static void add_states(sling_builder *builder, uint32_t style)
{
    sling_state_def states[] = {
        {.id = W3_ALIVE, .name = "Alive", .kind = SLING_PARALLEL, CALLBACKS(alive)},
        {.id = W3_MOTION, .name = "Motion", .parent = W3_ALIVE},
        {.id = W3_GROUNDED,
         .name = "Grounded",
         .parent = W3_MOTION,
         CALLBACKS(grounded),
         UPDATES(grounded)},
        {.id = W3_IDLE, .name = "Idle", .parent = W3_GROUNDED, CALLBACKS(idle)},
        {.id = W3_WALK, .name = "Walk", .parent = W3_GROUNDED, CALLBACKS(walk), UPDATES(walk)},
        {.id = W3_RUN, .name = "Run", .parent = W3_GROUNDED, CALLBACKS(run), UPDATES(run)},
        {.id = W3_AIR, .name = "Air", .parent = W3_MOTION, CALLBACKS(air), UPDATES(air)},
        {.id = W3_JUMP, .name = "Jump", .parent = W3_AIR, CALLBACKS(jump)},
        {.id = W3_FALL, .name = "Fall", .parent = W3_AIR, CALLBACKS(fall)},
        {.id = W3_WEAPON, .name = "Weapon", .parent = W3_ALIVE},
        {.id = W3_READY, .name = "Ready", .parent = W3_WEAPON, CALLBACKS(ready)},
        {.id = W3_WINDUP, .name = "Windup", .parent = W3_WEAPON, CALLBACKS(windup)},
        {.id = W3_SLASH, .name = "Slash", .parent = W3_WEAPON, CALLBACKS(slash), UPDATES(slash)},
        {.id = W3_RECOVER, .name = "Recover", .parent = W3_WEAPON, CALLBACKS(recover)},
        {.id = W3_HEALTH, .name = "Health", .parent = W3_ALIVE},
        {.id = W3_VULNERABLE, .name = "Vulnerable", .parent = W3_HEALTH, CALLBACKS(vulnerable)},
        {.id = W3_BLINKING, .name = "Blinking", .parent = W3_HEALTH, CALLBACKS(blinking)},
        {.id = W3_DEAD, .name = "Dead", CALLBACKS(dead)},
    };
    if (!(style & CHARACTER_BATCHES))
        for (size_t i = 0; i < sizeof states / sizeof *states; i++)
            states[i].batch[0] = NULL;
    sling_add_states(builder, SLING_ROWS(states));
}

static const sling_transition_def event_and_timer_rows[] = {
    {.from = W3_GROUNDED, .on = W3_ON_JUMP, .to = W3_JUMP},
    {.from = W3_GROUNDED, .on = W3_ON_LEDGE, .to = W3_FALL, .action = on_ledge},
    {.from = W3_FALL, .on = W3_ON_JUMP, .until = COYOTE_TICKS, .to = W3_JUMP},
    {.from = W3_READY, .on = W3_ON_ATTACK, .to = W3_WINDUP},
    {.from = W3_WINDUP, .after = WINDUP_TICKS, .to = W3_SLASH},
    {.from = W3_SLASH, .after = SLASH_TICKS, .to = W3_RECOVER},
    {.from = W3_RECOVER, .after = RECOVER_TICKS, .to = W3_READY},
    {.from = W3_RECOVER, .on = W3_ON_ATTACK, .after = COMBO_TICKS, .to = W3_WINDUP},
    {.from = W3_VULNERABLE, .on = W3_ON_HIT, .to = W3_BLINKING},
    {.from = W3_BLINKING, .after = BLINKING_TICKS, .to = W3_VULNERABLE},
    {.from = W3_DEAD, .after = DEAD_TICKS, .to = W3_ALIVE},
};

/* The polled rows stand apart, so that a style can put others in their place. */
static const sling_transition_def rows_with_guard_callbacks[] = {
    {.from = W3_IDLE, .guard = stick_tilted, .to = W3_WALK},
    {.from = W3_WALK, .guard = stick_released, .to = W3_IDLE},
    {.from = W3_WALK, .guard = stick_full, .to = W3_RUN},
    {.from = W3_RUN, .guard = stick_eased, .to = W3_WALK},
    {.from = W3_JUMP, .guard = past_apex, .to = W3_FALL},
    {.from = W3_FALL, .guard = on_floor, .to = W3_GROUNDED},
    {.from = W3_ALIVE, .guard = out_of_hp, .to = W3_DEAD},
};

static void add_conditions(sling_builder *builder)
{
    static const sling_variable_def fields[] = {{SLING_FIELD_OF(character, stick)},
                                                {SLING_FIELD_OF(character, hp)},
                                                {SLING_FIELD_OF(character, y)},
                                                {SLING_FIELD_OF(character, vy)}};
    static const sling_transition_def rows[] = {
        {.from = W3_IDLE, .when = "stick > 0", .to = W3_WALK},
        {.from = W3_WALK, .when = "stick == 0", .to = W3_IDLE},
        {.from = W3_WALK, .when = "stick > 1", .to = W3_RUN},
        {.from = W3_RUN, .when = "stick < 2", .to = W3_WALK},
        {.from = W3_JUMP, .when = "vy <= 0", .to = W3_FALL},
        {.from = W3_FALL, .when = "y <= 0", .to = W3_GROUNDED},
        {.from = W3_ALIVE, .when = "hp <= 0", .to = W3_DEAD},
    };
    sling_add_variables(builder, SLING_ROWS(fields));
    sling_add_transitions(builder, SLING_ROWS(rows));
}

void add_character_rows(sling_builder *builder, uint32_t style)
{
    add_states(builder, style);
    sling_add_transitions(builder, SLING_ROWS(event_and_timer_rows));
    if (!(style & CHARACTER_CONDITIONS))
        sling_add_transitions(builder, SLING_ROWS(rows_with_guard_callbacks));
    else
        add_conditions(builder);
}

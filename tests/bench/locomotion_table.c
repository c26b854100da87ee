/* The least that any library with callbacks could do: look up a list of functions and call them.
 * It checks nothing, keeps no clocks or previous state, and is not safe to call from a callback. */
#include "locomotion.h"
#include "locomotion_actions.h"

enum { IDLE, WALK, RUN, JUMPING, FALLING, DEAD, LEAVES, LONGEST_LIST = 4 };

typedef struct cell {
    sling_action_fn list[LONGEST_LIST + 1];
    sling_guard_fn guard;
    uint32_t leaf;
} cell;

typedef struct bare_machine {
    sling_call call;
    const cell (*table)[NOISE + 1];
    uint32_t leaf;
} bare_machine;

#define IN_ALIVE(self, exit_leaf, exit_parent)                                            \
    [HIT] = {{on_take_hit}, NULL, self}, [DIE] = {{exit_leaf, exit_parent, on_exit_alive, \
                                                   on_enter_dead},                        \
                                                  NULL,                                   \
                                                  DEAD}
#define IN_GROUNDED(self, exit_leaf)                                          \
    IN_ALIVE(self, exit_leaf, on_exit_grounded),                              \
        [JUMP] = {{exit_leaf, on_exit_grounded, on_enter_air, on_enter_jump}, \
                  has_stamina,                                                \
                  JUMPING},                                                   \
        [LEDGE] = {{exit_leaf, on_exit_grounded, on_enter_air, on_enter_fall}, NULL, FALLING}
#define IN_AIR(self, exit_leaf)                                                                   \
    IN_ALIVE(self, exit_leaf, on_exit_air), [LAND] = {{exit_leaf, on_exit_air, on_enter_grounded, \
                                                       on_enter_idle},                            \
                                                      NULL,                                       \
                                                      IDLE}

static const cell table[LEAVES][NOISE + 1] = {
    [IDLE] = {IN_GROUNDED(IDLE, on_exit_idle), [MOVE] = {{on_exit_idle, on_enter_walk},
                                                         NULL,
                                                         WALK}},
    [WALK] = {IN_GROUNDED(WALK, on_exit_walk), [STOP] = {{on_exit_walk, on_enter_idle}, NULL, IDLE},
              [SPRINT] = {{on_exit_walk, on_enter_run}, NULL, RUN}},
    [RUN] = {IN_GROUNDED(RUN, on_exit_run), [STOP] = {{on_exit_run, on_enter_idle}, NULL, IDLE},
             [MOVE] = {{on_exit_run, on_enter_walk}, NULL, WALK}},
    [JUMPING] = {IN_AIR(JUMPING, on_exit_jump), [APEX] = {{on_exit_jump, on_enter_fall},
                                                          NULL,
                                                          FALLING}},
    [FALLING] = {IN_AIR(FALLING, on_exit_fall)},
    [DEAD] = {[RESPAWN] = {{on_exit_dead, on_enter_alive, on_enter_grounded, on_enter_idle},
                           NULL,
                           IDLE}},
};

static NEVER_INLINE void send(bare_machine *m, uint32_t event)
{
    const cell *found = &m->table[m->leaf][event];
    if (!found->list[0] || (found->guard && !found->guard(&m->call)))
        return;
    m->leaf = found->leaf;
    for (const sling_action_fn *callback = found->list; *callback; callback++)
        (*callback)(&m->call);
}

lap bare_table_events(const void *input, const void *variant)
{
    (void)variant;
    const event_stream stream = *(const event_stream *)input;
    agent a = {0};
    bare_machine m = {{.user = &a}, table, IDLE};
    on_enter_alive(&m.call);
    on_enter_grounded(&m.call);
    on_enter_idle(&m.call);

    const double start = bench_now();
    for (size_t i = 0; i < stream.count; i++)
        send(&m, stream.events[i]);
    return finish_lap(start, &a, 1);
}

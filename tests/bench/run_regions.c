/* One character that moves and shoots at once. Each frame has an event, 16 ticks and an update.
 *
 *   Legs   { Stand, Stride, Dash }: a dash ends by itself
 *   Weapon { Ready, Firing, Cooling }: a shot and its cooling each end by themselves
 *
 * Only the legs run a callback when a timer fires, so the code by hand need not order the timers.
 */
#include "callbacks.h"
#include "workload.h"

#include <stdlib.h>

enum { SOLDIER = 1, LEGS, STAND, STRIDE, DASH, WEAPON, READY, FIRING, COOLING };
enum { FIRE = JUMP };
enum { FRAME_TICKS = 16, DASH_TICKS = 120, FIRING_TICKS = 50, COOLING_TICKS = 170 };

static inline void spend_round(agent *a)
{
    a->stamina -= 1;
}
static inline void heat_up(agent *a)
{
    a->y += DT;
}
static inline void cool_down(agent *a)
{
    a->y -= a->y * 0.125F;
}

typedef struct soldier {
    agent *body;
    int legs, weapon;
    int legs_left, weapon_left; /* ticks */
} soldier;

static NEVER_INLINE void soldier_send(soldier *s, uint32_t event)
{
    if (event == MOVE && s->legs == STAND) {
        s->legs = STRIDE;
        enter_walk(s->body);
    } else if (event == STOP && s->legs == STRIDE) {
        s->legs = STAND;
        enter_idle(s->body);
    } else if (event == SPRINT && s->legs == STRIDE) {
        s->legs = DASH;
        s->legs_left = DASH_TICKS;
        enter_run(s->body);
    } else if (event == FIRE && s->weapon == READY) {
        s->weapon = FIRING;
        s->weapon_left = FIRING_TICKS;
        spend_round(s->body);
    }
}

/* Every timer is longer than a frame, so a region changes at most once. */
static NEVER_INLINE void soldier_advance(soldier *s, int ticks)
{
    if (s->legs == DASH) {
        s->legs_left -= ticks;
        if (s->legs_left <= 0) {
            s->legs = STRIDE;
            enter_walk(s->body);
        }
    }
    if (s->weapon != READY) {
        s->weapon_left -= ticks;
        if (s->weapon_left <= 0) {
            s->weapon = s->weapon == FIRING ? COOLING : READY;
            s->weapon_left += COOLING_TICKS;
        }
    }
}

static NEVER_INLINE void soldier_update(const soldier *s)
{
    update_grounded(s->body);
    if (s->legs == STAND)
        update_idle(s->body);
    else if (s->legs == STRIDE)
        update_walk(s->body);
    else
        update_run(s->body);
    if (s->weapon == FIRING)
        heat_up(s->body);
    else if (s->weapon == COOLING)
        cool_down(s->body);
}

static lap play_by_hand(const void *input, const void *variant)
{
    (void)variant;
    const event_stream stream = *(const event_stream *)input;
    agent a = {0};
    soldier s = {&a, STAND, READY, 0, 0};
    enter_idle(&a);

    const double start = bench_now();
    for (size_t i = 0; i < stream.count; i++) {
        soldier_send(&s, stream.events[i]);
        soldier_advance(&s, FRAME_TICKS);
        soldier_update(&s);
    }
    return finish_lap(start, &a, 1);
}

DEFINE_ACTION(enter_idle)
DEFINE_ACTION(enter_walk)
DEFINE_ACTION(enter_run)
DEFINE_ACTION(update_grounded)
DEFINE_ACTION(update_idle)
DEFINE_ACTION(update_walk)
DEFINE_ACTION(update_run)
DEFINE_ACTION(spend_round)
DEFINE_ACTION(heat_up)
DEFINE_ACTION(cool_down)

static const sling_state_def states[] = {
    {.id = SOLDIER, .kind = SLING_PARALLEL},
    {.id = LEGS, .parent = SOLDIER, .update = {on_update_grounded}},
    {.id = STAND, .parent = LEGS, .enter = on_enter_idle, .update = {on_update_idle}},
    {.id = STRIDE, .parent = LEGS, .enter = on_enter_walk, .update = {on_update_walk}},
    {.id = DASH, .parent = LEGS, .enter = on_enter_run, .update = {on_update_run}},
    {.id = WEAPON, .parent = SOLDIER},
    {.id = READY, .parent = WEAPON},
    {.id = FIRING, .parent = WEAPON, .enter = on_spend_round, .update = {on_heat_up}},
    {.id = COOLING, .parent = WEAPON, .update = {on_cool_down}},
};

static const sling_transition_def transitions[] = {
    {.from = STAND, .on = MOVE, .to = STRIDE},
    {.from = STRIDE, .on = STOP, .to = STAND},
    {.from = STRIDE, .on = SPRINT, .to = DASH},
    {.from = DASH, .after = DASH_TICKS, .to = STRIDE},
    {.from = READY, .on = FIRE, .to = FIRING},
    {.from = FIRING, .after = FIRING_TICKS, .to = COOLING},
    {.from = COOLING, .after = COOLING_TICKS, .to = READY},
};

static lap play_machine(const void *input, const void *chart)
{
    const event_stream stream = *(const event_stream *)input;
    agent a = {0};
    sling_machine *machine = bench_start_machine(chart, &a);

    const double start = bench_now();
    for (size_t i = 0; i < stream.count; i++) {
        sling_send(machine, stream.events[i]);
        sling_advance(machine, FRAME_TICKS);
        sling_update(machine, 0, DT);
    }
    const lap result = finish_lap(start, &a, 1);

    sling_machine_free(machine);
    return result;
}

static void run_regions(bench *b)
{
    sling_chart *chart = bench_chart(states, COUNT(states), transitions, COUNT(transitions));
    const event_stream stream = random_events(b->quick ? 2000 : 1000000);
    const contender contenders[] = {
        {"ifs and countdowns", play_by_hand, NULL, 1},
        {"Stateling", play_machine, chart, 0},
    };
    const race r = {"regions", "ns per frame", (double)stream.count, 1, 0, &stream};
    bench_race(b, &r, contenders, COUNT(contenders));
    bench_size("bytes per machine", (double)sling_machine_size(chart));
    free(stream.events);
    sling_chart_free(chart);
}

BENCH_GROUP("regions", run_regions, "one machine with two regions and three timers")

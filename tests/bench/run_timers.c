/* W2's script on guards who rest, patrol and chase in turn, each for a set time. STOP, MOVE and
 * SPRINT begin those states afresh, which puts the guards' timers out of step. */
#include "callbacks.h"
#include "crowd.h"

enum { REST = 1, PATROL, CHASE };
enum { FRAME_TICKS = 16, REST_TICKS = 300, PATROL_TICKS = 700, CHASE_TICKS = 450 };

typedef struct countdown {
    int16_t left; /* ticks */
    uint8_t leaf;
} countdown;

/* `late` is zero or less: how far past its deadline the last timer was noticed. */
static ALWAYS_INLINE void begin(agent *a, countdown *c, int leaf, int late)
{
    c->leaf = (uint8_t)leaf;
    if (leaf == REST) {
        c->left = (int16_t)(late + REST_TICKS);
        enter_idle(a);
    } else if (leaf == PATROL) {
        c->left = (int16_t)(late + PATROL_TICKS);
        enter_walk(a);
    } else {
        c->left = (int16_t)(late + CHASE_TICKS);
        enter_run(a);
    }
}

/* Every timer is longer than a frame, so at most one fires. */
static ALWAYS_INLINE void count_down(agent *a, countdown *c, int ticks)
{
    c->left = (int16_t)(c->left - ticks);
    if (c->left <= 0)
        begin(a, c, c->leaf == CHASE ? REST : c->leaf + 1, c->left);
}

static void open_by_hand(world *w)
{
    countdown *countdowns = bench_allocate(w->count, sizeof *countdowns);
    for (uint32_t i = 0; i < w->count; i++)
        begin(&w->agents[i], &countdowns[i], REST, 0);
    w->own = countdowns;
}

static void deliver_by_hand(const world *w, const sling_message *messages, size_t count)
{
    agent *agents = w->agents;
    countdown *countdowns = w->own;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = messages[i].agent;
        if (messages[i].event == STOP)
            begin(&agents[index], &countdowns[index], REST, 0);
        else if (messages[i].event == MOVE)
            begin(&agents[index], &countdowns[index], PATROL, 0);
        else if (messages[i].event == SPRINT)
            begin(&agents[index], &countdowns[index], CHASE, 0);
    }
}

/* One pass serves both the timers and the updates. */
static void frame_by_hand(const world *w)
{
    agent *agents = w->agents;
    countdown *countdowns = w->own;
    for (uint32_t i = 0, count = w->count; i < count; i++) {
        count_down(&agents[i], &countdowns[i], FRAME_TICKS);
        if (countdowns[i].leaf == REST)
            update_idle(&agents[i]);
        else if (countdowns[i].leaf == PATROL)
            update_walk(&agents[i]);
        else
            update_run(&agents[i]);
    }
}

static void tick_by_hand(const world *w)
{
    agent *agents = w->agents;
    countdown *countdowns = w->own;
    for (uint32_t i = 0, count = w->count; i < count; i++)
        count_down(&agents[i], &countdowns[i], 1);
}

DEFINE_ACTION(enter_idle)
DEFINE_ACTION(enter_walk)
DEFINE_ACTION(enter_run)
DEFINE_BATCH(update_idle)
DEFINE_BATCH(update_walk)
DEFINE_BATCH(update_run)

static void open_guards(world *w)
{
    static const sling_state_def states[] = {
        {.id = REST, .enter = on_enter_idle, .batch = {batch_update_idle}},
        {.id = PATROL, .enter = on_enter_walk, .batch = {batch_update_walk}},
        {.id = CHASE, .enter = on_enter_run, .batch = {batch_update_run}},
    };
    static const sling_transition_def transitions[] = {
        {.from = REST, .after = REST_TICKS, .to = PATROL},
        {.from = PATROL, .after = PATROL_TICKS, .to = CHASE},
        {.from = CHASE, .after = CHASE_TICKS, .to = REST},
        {.on = STOP, .to = REST, .flags = SLING_REENTER},
        {.on = MOVE, .to = PATROL, .flags = SLING_REENTER},
        {.on = SPRINT, .to = CHASE, .flags = SLING_REENTER},
    };
    crowd_open(w, bench_chart(states, COUNT(states), transitions, COUNT(transitions)));
}

static void frame_of_guards(const world *w)
{
    bench_check(sling_crowd_advance(w->crowd, FRAME_TICKS));
    crowd_update(w);
}

static void tick_of_guards(const world *w)
{
    bench_check(sling_crowd_advance(w->crowd, 1));
}

/* No events and no updates: single ticks, which stop one short of the first deadline. */
static void race_with_nothing_due(bench *b, uint32_t agents)
{
    static const crowd_driver by_hand = {open_by_hand, deliver_by_hand, tick_by_hand, NULL};
    static const crowd_driver guards = {open_guards, crowd_deliver, tick_of_guards, NULL};
    static const contender contenders[] = {
        {"countdowns", play_crowd, &by_hand, 1},
        {"Stateling", play_crowd, &guards, 0},
    };
    crowd_script script = crowd_script_new(agents, 1);
    script.frames = REST_TICKS - 1;
    script.messages_per_frame = 0;
    const race r = {"nothing due", "ns per advance", script.frames, agents, 0, &script};
    bench_race(b, &r, contenders, COUNT(contenders));
    crowd_script_free(&script);
}

static void run_timers(bench *b)
{
    static const crowd_driver by_hand = {open_by_hand, deliver_by_hand, frame_by_hand, NULL};
    static const crowd_driver guards = {open_guards, crowd_deliver, frame_of_guards, NULL};
    static const contender contenders[] = {
        {"countdowns", play_crowd, &by_hand, 1},
        {"Stateling, batch callbacks", play_crowd, &guards, 0},
    };
    race_crowds(b, "timers", (crowd_size){b->quick ? 200 : 100000, 100, 0}, contenders,
                COUNT(contenders));
    race_with_nothing_due(b, b->quick ? 200 : 10000);
    if (!b->quick)
        race_with_nothing_due(b, 1000000);
}

BENCH_GROUP("timers", run_timers, "a crowd in which every agent has a timer running")

/* Enemies with holds, history, a handler, two phases and kept events. As in W3, one in twenty gets
 * an input in each frame. */
#include "enemy.h"

#include <stdlib.h>

static enemy_script script_new(uint32_t agents, uint32_t timed_frames)
{
    static const uint8_t deck[16] = {ENEMY_NOISE,     ENEMY_NOISE,  ENEMY_NOISE, ENEMY_ORDER,
                                     ENEMY_ORDER,     ENEMY_ORDER,  ENEMY_HIT,   ENEMY_HIT,
                                     ENEMY_HIT,       ENEMY_POISON, PLAYER_NEAR, PLAYER_IN_SIGHT,
                                     PLAYER_IN_SIGHT, PLAYER_GONE,  PLAYER_GONE, PLAYER_GONE};
    const uint32_t frame_count = WARM_UP_FRAMES + timed_frames;
    const size_t count = (size_t)frame_count * (agents / AGENTS_PER_EVENT);
    sling_message *messages = bench_allocate(count, sizeof *messages);

    uint32_t state = SEED;
    for (size_t i = 0; i < count; i++) {
        const uint32_t first = (uint32_t)(i * AGENTS_PER_EVENT % agents);
        messages[i].agent = first + draw(&state) % AGENTS_PER_EVENT;
        messages[i].event = deck[draw(&state) >> 28];
    }
    return (enemy_script){agents, frame_count, messages};
}

static void race_at(bench *b, uint32_t agents, uint32_t frames, uint64_t checksum)
{
    const contender contenders[] = {
        {"Stateling, machines", play_enemy_machines, NULL, 0},
        {"Stateling, crowd", play_enemy_crowd, NULL, 0},
    };
    if (!bench_wants(b, "enemy", agents))
        return;

    const enemy_script script = script_new(agents, frames);
    const race r = {"enemy", "ns per agent and frame", (double)agents * frames, agents, checksum,
                    &script};
    bench_race(b, &r, contenders, COUNT(contenders));
    free(script.messages);
}

/* Shows that the run meets what it is there to measure. */
static void report_census(void)
{
    const enemy_script script = script_new(100, 500);
    const enemy_census census = take_enemy_census(&script);
    free(script.messages);

    bench_size("% of the time with any event kept", 100 * census.any_kept);
    bench_size("% with one deferred", 100 * census.deferred);
    bench_size("% with one buffered", 100 * census.buffered);
    bench_size("% with one delayed", 100 * census.delayed);
    bench_size("% with a state held", 100 * census.held);
    bench_size("% with a transition waiting", 100 * census.waiting);
}

static void run_enemies(bench *b)
{
    if (b->quick) {
        race_at(b, 100, 500, 0x1f89e759506ccc2fU);
    } else {
        race_at(b, 1000, 500, 0x4633a9ff84af5523U);
        race_at(b, 10000, 50, 0x3eda737bc96e3f49U);
    }

    /* Whoever picks a contender may be profiling it. */
    if (b->only.contender_count == 0)
        report_census();
    sling_chart *chart = enemy_chart();
    bench_chart_sizes(chart);
    sling_chart_free(chart);
}

BENCH_GROUP("enemy", run_enemies, "holds, history, a handler, two phases and kept events")

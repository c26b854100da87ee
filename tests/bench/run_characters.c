/* W3: characters with regions, timers, windows and polled conditions. A frame sends its events,
 * moves its sticks, advances everyone by one tick and updates everyone. */
#include "character_race.h"

#include <stdlib.h>

/* A card of the deck is an event, or else a position of the stick. */
typedef struct card {
    uint8_t event;
    uint8_t stick;
} card;

static const card deck[16] = {
    {W3_ON_JUMP, 0},   {W3_ON_JUMP, 0},   {W3_ON_LEDGE, 0},  {W3_ON_ATTACK, 0},
    {W3_ON_ATTACK, 0}, {W3_ON_ATTACK, 0}, {W3_ON_ATTACK, 0}, {W3_ON_HIT, 0},
    {W3_ON_HIT, 0},    {W3_ON_NOISE, 0},  {.stick = 0},      {.stick = 0},
    {.stick = 1},      {.stick = 1},      {.stick = 2},      {.stick = 2},
};

character_script character_script_new(uint32_t agents, uint32_t timed_frames)
{
    const uint32_t frame_count = WARM_UP_FRAMES + timed_frames;
    const size_t cards = (size_t)frame_count * (agents / AGENTS_PER_EVENT);
    const character_script script = {
        agents, frame_count, bench_allocate(frame_count, sizeof(character_frame)),
        bench_allocate(cards, sizeof(sling_message)), bench_allocate(cards, sizeof(stick_move))};

    uint32_t state = SEED;
    sling_message *message = script.messages;
    stick_move *move = script.moves;
    for (character_frame *frame = script.frames; frame < script.frames + frame_count; frame++) {
        frame->messages = message;
        frame->moves = move;
        for (uint32_t first = 0; first < agents; first += AGENTS_PER_EVENT) {
            const uint32_t index = first + draw(&state) % AGENTS_PER_EVENT;
            const card drawn = deck[draw(&state) >> 28];
            if (drawn.event)
                *message++ = (sling_message){index, drawn.event};
            else
                *move++ = (stick_move){index, drawn.stick};
        }
        frame->message_count = (uint32_t)(message - frame->messages);
        frame->move_count = (uint32_t)(move - frame->moves);
    }
    return script;
}

void character_script_free(const character_script *script)
{
    free(script->frames);
    free(script->messages);
    free(script->moves);
}

enum {
    BY_BRANCHES,
    BY_TABLE,
    MACHINES,
    BATCH_CROWD,
    PER_AGENT_CROWD,
    CONDITION_MACHINES,
    CONDITION_CROWD,
    GENERATED_MACHINES,
    GENERATED_CROWD
};

static standings race_at(bench *b, uint32_t agents, uint32_t frames, uint64_t checksum)
{
    static const uint32_t per_agent = 0;
    static const uint32_t batches = CHARACTER_BATCHES;
    static const uint32_t conditions = CHARACTER_CONDITIONS;
    static const uint32_t both = CHARACTER_CONDITIONS | CHARACTER_BATCHES;

    const contender contenders[] = {
        [BY_BRANCHES] = {"by hand, updates by branches", play_characters_by_branches, NULL, 1},
        [BY_TABLE] = {"by hand, updates by table", play_characters_by_table, NULL, 1},
        [MACHINES] = {"Stateling, machines", play_character_machines, &per_agent, 0},
        [BATCH_CROWD] = {"Stateling, crowd, batch updates", play_character_crowd, &batches, 0},
        [PER_AGENT_CROWD] = {"Stateling, crowd, per-agent updates", play_character_crowd,
                             &per_agent, 0},
        [CONDITION_MACHINES] = {"Stateling, conditions, machines", play_character_machines,
                                &conditions, 0},
        [CONDITION_CROWD] = {"Stateling, conditions, crowd, batch updates", play_character_crowd,
                             &both, 0},
#ifdef BENCH_SCXML
        [GENERATED_MACHINES] = {"Stateling, generated, machines", play_character_machines,
                                &(const uint32_t){CHARACTER_GENERATED}, 0},
        [GENERATED_CROWD] = {"Stateling, generated, crowd", play_character_crowd,
                             &(const uint32_t){CHARACTER_GENERATED}, 0},
#endif
    };
    if (!bench_wants(b, "W3", agents))
        return (standings){0};

    const character_script script = character_script_new(agents, frames);
    const race r = {"W3",   "ns per agent and frame", (double)agents * frames, agents, checksum,
                    &script};
    const standings result = bench_race(b, &r, contenders, COUNT(contenders));
    character_script_free(&script);
    return result;
}

/* Generated code branches on the state, so its bounds are against code that does too. */
static double against_branches(const standings *result, size_t contender_index)
{
    return result->ratio[BY_BRANCHES] > 0
               ? result->ratio[contender_index] / result->ratio[BY_BRANCHES]
               : 0;
}

static void run_characters(bench *b)
{
    if (b->quick) {
        race_at(b, 20, 1000, 0x598c3859a0eb282cU);
        race_at(b, 100, 500, 0xb989864cc79790f2U);
    } else {
        const standings small = race_at(b, 1000, 2000, 0xc095606120e76309U);
        bench_time_bound(b, "machines / by hand", small.ratio[MACHINES], 7);
        bench_time_bound(b, "conditions, machines / by hand", small.ratio[CONDITION_MACHINES], 3.9);
        bench_time_bound(b, "generated machines / by branches",
                         against_branches(&small, GENERATED_MACHINES), 1.3);
        race_at(b, 10000, 200, 0x38119327ce37270eU);
        const standings large = race_at(b, 100000, 50, 0x6375b19dde733978U);
        bench_time_bound(b, "crowd, batch updates / by hand", large.ratio[BATCH_CROWD], 4);
        bench_time_bound(b, "conditions, crowd / by hand", large.ratio[CONDITION_CROWD], 1.9);
        bench_time_bound(b, "generated crowd / by branches",
                         against_branches(&large, GENERATED_CROWD), 0.6);
    }

    sling_chart *chart = character_chart(CHARACTER_BATCHES);
    bench_chart_sizes(chart);
    sling_chart_free(chart);
}

BENCH_GROUP("w3", run_characters, "characters with regions, timers, windows and polled guards")

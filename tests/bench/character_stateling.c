/* W3 in Stateling, through its public API with the default options. */
#include "character_race.h"

#include <stdlib.h>

#ifdef BENCH_SCXML
#include "w3.h"
#endif

sling_chart *character_chart(uint32_t style)
{
#ifdef BENCH_SCXML
    if (style & CHARACTER_GENERATED)
        return w3_build(NULL);
#endif
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, style);
    return bench_build(builder);
}

static void move_sticks(character *characters, const character_frame *frame)
{
    for (uint32_t i = 0; i < frame->move_count; i++)
        characters[frame->moves[i].agent].stick = frame->moves[i].stick;
}

static NEVER_INLINE void play_machines_frame(machine_array machines, character *characters,
                                             const character_frame *frame)
{
    for (uint32_t i = 0; i < frame->message_count; i++)
        sling_send(machine_at(machines, frame->messages[i].agent), frame->messages[i].event);
    move_sticks(characters, frame);
    for (uint32_t i = 0; i < machines.count; i++) {
        sling_machine *machine = machine_at(machines, i);
        sling_advance(machine, 1);
        sling_update(machine, 0, CHARACTER_DT);
    }
}

#ifdef BENCH_SCXML
static NEVER_INLINE void play_generated_frame(machine_array machines, character *characters,
                                              const character_frame *frame)
{
    for (uint32_t i = 0; i < frame->message_count; i++)
        w3_send(machine_at(machines, frame->messages[i].agent), frame->messages[i].event);
    move_sticks(characters, frame);
    for (uint32_t i = 0; i < machines.count; i++)
        w3_step(machine_at(machines, i), 1, CHARACTER_DT);
}
#else
#define play_generated_frame play_machines_frame
#endif

lap play_character_machines(const void *input, const void *variant)
{
    const character_script *script = input;
    character *characters = bench_allocate(script->agents, sizeof *characters);
    sling_chart *chart = character_chart(*(const uint32_t *)variant);
    const machine_array machines =
        bench_start_machines(chart, script->agents, characters, sizeof *characters);

    double start = 0;
    for (uint32_t i = 0; i < script->frame_count; i++) {
        if (i == WARM_UP_FRAMES)
            start = bench_now();
        if (*(const uint32_t *)variant & CHARACTER_GENERATED)
            play_generated_frame(machines, characters, &script->frames[i]);
        else
            play_machines_frame(machines, characters, &script->frames[i]);
    }
    const lap result = finish_lap_over(start, characters, script->agents * sizeof *characters);

    free(machines.block);
    sling_chart_free(chart);
    free(characters);
    return result;
}

static NEVER_INLINE void play_crowd_frame(sling_crowd *crowd, character *characters,
                                          const character_frame *frame)
{
    bench_check(sling_crowd_send_many(crowd, frame->messages, frame->message_count,
                                      sizeof *frame->messages));
    move_sticks(characters, frame);
    bench_check(sling_crowd_advance(crowd, 1));
    bench_check(sling_crowd_update(crowd, 0, CHARACTER_DT));
}

lap play_character_crowd(const void *input, const void *variant)
{
    const character_script *script = input;
    character *characters = bench_allocate(script->agents, sizeof *characters);
    sling_chart *chart = character_chart(*(const uint32_t *)variant);
    sling_crowd *crowd = bench_start_crowd(chart, script->agents, characters, sizeof *characters);

    double start = 0;
    for (uint32_t i = 0; i < script->frame_count; i++) {
        if (i == WARM_UP_FRAMES)
            start = bench_now();
        play_crowd_frame(crowd, characters, &script->frames[i]);
    }
    const lap result = finish_lap_over(start, characters, script->agents * sizeof *characters);

    sling_crowd_free(crowd);
    sling_chart_free(chart);
    free(characters);
    return result;
}

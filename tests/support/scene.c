#include "support/scene.h"

test_scene scene;
sling_machine *hero;
figure *const player = &scene.figures[HERO];

static void format_record(const sling_trace *record, void *context)
{
    char line[256];
    (void)context;
    if (sling_trace_format(record, line, sizeof line) == 0)
        ck_abort_msg("a record of kind %u has no text", (unsigned)record->kind);
}

void open_scene(unsigned way)
{
    memset(&scene, 0, sizeof scene);
    reset_stories();
    hero = NULL;
    scene.way = way;
    scene.options = allocator_options(&scene.allocator);
    if (way & (WAY_TRACED_MACHINE | WAY_TRACED_AGENT))
        scene.options.trace = format_record;
}

static void free_chart_and_hero(void)
{
    if (scene.machine)
        ck_assert_int_eq(sling_machine_free(scene.machine), SLING_OK);
    sling_crowd_free(scene.crowd);
    sling_chart_free(scene.chart);
    scene.machine = NULL;
    scene.crowd = NULL;
    scene.chart = NULL;
}

void close_scene(void)
{
    free_chart_and_hero();
    sling_builder_free(scene.builder);
    ck_assert_uint_eq(scene.allocator.live_blocks, 0);
}

void add_state(sling_state_def row)
{
    ck_assert_uint_lt(scene.state_count, COUNT(scene.states));
    if (!row.name && row.id)
        row.name = cast_state_name(row.id);
    if (row.kind != SLING_HISTORY && row.kind != SLING_DEEP_HISTORY) {
        row.enter = record_enter;
        row.exit = record_exit;
        if (scene.way == WAY_BATCHED_AGENT)
            row.batch[0] = record_batch_as_update;
        else
            row.update[0] = record_update;
    }
    scene.states[scene.state_count++] = row;
}

void add_row(sling_transition_def row)
{
    ck_assert_uint_lt(scene.row_count, COUNT(scene.rows));
    scene.rows[scene.row_count++] = row;
}

sling_state_def *state(sling_state_id id)
{
    size_t i = 0;
    while (i < scene.state_count && scene.states[i].id != id)
        i++;
    ck_assert_uint_lt(i, scene.state_count);
    return &scene.states[i];
}

sling_builder *builder(void)
{
    if (!scene.builder) {
        scene.builder = sling_builder_new(&scene.options);
        sling_add_states(scene.builder, scene.states, scene.state_count, sizeof scene.states[0]);
        sling_add_transitions(scene.builder, scene.rows, scene.row_count, sizeof scene.rows[0]);
    }
    return scene.builder;
}

void build(void)
{
    free_chart_and_hero();
    scene.chart = sling_build(builder());
    ck_assert_msg(scene.chart, "%s", sling_builder_error(builder()));
    if (scene.way & AGENT_WAYS) {
        scene.crowd = sling_crowd_new(scene.chart, CROWD_SIZE, scene.figures, sizeof(figure));
        hero = sling_crowd_machine(scene.crowd, HERO, &scene.room);
    } else {
        hero = scene.machine = sling_machine_new(scene.chart, player);
    }
    ck_assert_ptr_nonnull(hero);
}

void forget_story(void)
{
    for (size_t i = 0; i < CROWD_SIZE; i++)
        scene.figures[i].story[0] = '\0';
}

void start(void)
{
    build();
    ck_assert_int_eq(sling_start(hero), SLING_OK);
    forget_story();
}

void go_to(sling_state_id target)
{
    ck_assert_int_eq(sling_change(hero, target, SLING_FORCE), SLING_OK);
    forget_story();
}

sling_status update(uint32_t phase)
{
    const float dt = 0.25F;
    return scene.crowd ? sling_crowd_update(scene.crowd, phase, dt) : sling_update(hero, phase, dt);
}

sling_status advance(uint32_t ticks)
{
    return scene.crowd ? sling_crowd_advance(scene.crowd, ticks) : sling_advance(hero, ticks);
}

sling_status tick(float seconds)
{
    return scene.crowd ? sling_crowd_tick(scene.crowd, seconds) : sling_tick(hero, seconds);
}

void watch_allocator(void)
{
    scene.calls_before = scene.allocator.calls;
}

const char *story_of(sling_status status)
{
    if (scene.allocator.calls != scene.calls_before)
        note(player, "ALLOCATED");
    return take_story(player, status);
}

const char *names_of(const uint32_t *ids, size_t count, const char *(*name_of)(uint32_t))
{
    static figure list;
    for (size_t i = 0; i < count; i++)
        note(&list, name_of(ids[i]));
    return take_story(&list, SLING_OK);
}

const char *listed(size_t (*lister)(const sling_machine *, uint32_t *, size_t),
                   const char *(*name_of)(uint32_t))
{
    uint32_t ids[32];
    const size_t count = lister(hero, ids, COUNT(ids));
    ck_assert_uint_le(count, COUNT(ids));

    /* With less room, the count is the same and nothing is written past the end. */
    uint32_t first[2] = {0, UINT32_MAX};
    ck_assert_uint_eq(lister(hero, NULL, 0), count);
    ck_assert_uint_eq(lister(hero, first, 1), count);
    ck_assert_uint_eq(first[0], count ? ids[0] : 0);
    ck_assert_uint_eq(first[1], UINT32_MAX);
    return names_of(ids, count, name_of);
}

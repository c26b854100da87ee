#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

test_fixture fixture;
sling_machine *hero;
test_user *const player = &fixture.users[HERO];

static void format_record(const sling_trace *record, void *context)
{
    char line[256];
    (void)context;
    if (sling_trace_format(record, line, sizeof line) == 0)
        ck_abort_msg("a record of kind %u has no text", (unsigned)record->kind);
}

void set_up(unsigned mode)
{
    memset(&fixture, 0, sizeof fixture);
    reset_scripts();
    hero = NULL;
    fixture.mode = mode;
    fixture.options = allocator_options(&fixture.allocator);
    if (mode & (MODE_TRACED_MACHINE | MODE_TRACED_AGENT))
        fixture.options.trace = format_record;
}

static void free_chart_and_hero(void)
{
    if (fixture.machine)
        ck_assert_int_eq(sling_machine_free(fixture.machine), SLING_OK);
    sling_crowd_free(fixture.crowd);
    sling_chart_free(fixture.chart);
    fixture.machine = NULL;
    fixture.crowd = NULL;
    fixture.chart = NULL;
}

void tear_down(void)
{
    free_chart_and_hero();
    sling_builder_free(fixture.builder);
    ck_assert_uint_eq(fixture.allocator.live_blocks, 0);
}

void add_state(sling_state_def row)
{
    ck_assert_uint_lt(fixture.state_count, COUNT(fixture.states));
    if (!row.name && row.id)
        row.name = sample_state_name(row.id);
    if (row.kind != SLING_HISTORY && row.kind != SLING_DEEP_HISTORY) {
        row.enter = record_enter;
        row.exit = record_exit;
        if (fixture.mode == MODE_BATCHED_AGENT)
            row.batch[0] = record_batch_as_update;
        else
            row.update[0] = record_update;
    }
    fixture.states[fixture.state_count++] = row;
}

void add_row(sling_transition_def row)
{
    ck_assert_uint_lt(fixture.row_count, COUNT(fixture.rows));
    fixture.rows[fixture.row_count++] = row;
}

sling_state_def *state(sling_state_id id)
{
    size_t i = 0;
    while (i < fixture.state_count && fixture.states[i].id != id)
        i++;
    ck_assert_uint_lt(i, fixture.state_count);
    return &fixture.states[i];
}

sling_builder *builder(void)
{
    if (!fixture.builder) {
        fixture.builder = sling_builder_new(&fixture.options);
        sling_add_states(fixture.builder, fixture.states, fixture.state_count,
                         sizeof fixture.states[0]);
        sling_add_transitions(fixture.builder, fixture.rows, fixture.row_count,
                              sizeof fixture.rows[0]);
    }
    return fixture.builder;
}

void build(void)
{
    free_chart_and_hero();
    fixture.chart = sling_build(builder());
    ck_assert_msg(fixture.chart, "%s", sling_builder_error(builder()));
    if (fixture.mode & AGENT_MODES) {
        fixture.crowd =
            sling_crowd_new(fixture.chart, CROWD_SIZE, fixture.users, sizeof(test_user));
        hero = sling_crowd_machine(fixture.crowd, HERO, &fixture.stand_in);
    } else {
        hero = fixture.machine = sling_machine_new(fixture.chart, player);
    }
    ck_assert_ptr_nonnull(hero);
}

void clear_logs(void)
{
    for (size_t i = 0; i < CROWD_SIZE; i++)
        fixture.users[i].call_log[0] = '\0';
}

void start(void)
{
    build();
    ck_assert_int_eq(sling_start(hero), SLING_OK);
    clear_logs();
}

void go_to(sling_state_id target)
{
    ck_assert_int_eq(sling_change(hero, target, SLING_FORCE), SLING_OK);
    clear_logs();
}

sling_status update(uint32_t phase)
{
    const float dt = 0.25F;
    return fixture.crowd ? sling_crowd_update(fixture.crowd, phase, dt)
                         : sling_update(hero, phase, dt);
}

sling_status advance(uint32_t ticks)
{
    return fixture.crowd ? sling_crowd_advance(fixture.crowd, ticks) : sling_advance(hero, ticks);
}

sling_status tick(float seconds)
{
    return fixture.crowd ? sling_crowd_tick(fixture.crowd, seconds) : sling_tick(hero, seconds);
}

void watch_allocator(void)
{
    fixture.calls_before = fixture.allocator.calls;
}

const char *log_of(sling_status status)
{
    if (fixture.allocator.calls != fixture.calls_before)
        note(player, "ALLOCATED");
    return take_log(player, status);
}

const char *without_polls(const char *log, int buffer)
{
    static char texts[2][256];
    size_t length = 0;
    for (const char *word = log; *word; word += strspn(word, " ")) {
        const int size = (int)strcspn(word, " ");
        if (!fixture.crowd || word[size - 1] != '?')
            length += (size_t)snprintf(texts[buffer] + length, sizeof texts[0] - length, "%.*s ",
                                       size, word);
        ck_assert_uint_lt(length, sizeof texts[0]);
        word += size;
    }
    texts[buffer][length] = '\0';
    return texts[buffer];
}

const char *names_of(const uint32_t *ids, size_t count, const char *(*name_of)(uint32_t))
{
    static test_user list;
    for (size_t i = 0; i < count; i++)
        note(&list, name_of(ids[i]));
    return take_log(&list, SLING_OK);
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

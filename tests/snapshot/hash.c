/* What sling_chart_hash() and the checksum notice of a chart, and what they leave out. */
#include "saved.h"

typedef struct hashed_rows {
    sling_options options;
    sling_state_def states[4];
    sling_transition_def rows[3];
    sling_event_def events[2];
    sling_variable_def variables[3];
    sling_payload_def fields[1];
} hashed_rows;

static void act(const sling_call *call)
{
    (void)call;
}

static void act_otherwise(const sling_call *call)
{
    note(call->user, "otherwise");
}

static int32_t allow(const sling_call *call)
{
    return call != NULL;
}

static hashed_rows usual_rows(void)
{
    return (hashed_rows){
        fixture.options,
        {{.id = IDLE, .name = "Idle", .enter = act},
         {.id = AIR, .name = "Air"},
         {.id = JUMP, .name = "Jump", .parent = AIR},
         {.id = FALL, .name = "Fall", .parent = AIR}},
        {{.from = IDLE, .on = LEAP, .to = AIR, .when = "hp > LOW", .script = "hp--"},
         {.from = IDLE, .on = LEAP, .to = FALL, .guard = allow, .guard_name = "dizzy"},
         {.from = JUMP, .after = 100, .to = FALL}},
        {{.id = LEAP, .name = "leap"}, {.id = HIT, .name = "hit"}},
        {{.name = "LOW", .flags = SLING_CONSTANT, .value = 10},
         {.name = "hp", .type = SLING_INT32},
         {.name = "speed", .type = SLING_FLOAT, .flags = SLING_FIELD}},
        {{.event = HIT, .name = "damage", .type = SLING_INT32}}};
}

typedef struct hashes {
    uint64_t chart, checksum;
} hashes;

static hashes hashes_of(const hashed_rows *r)
{
    sling_builder *b = sling_builder_new(&r->options);
    sling_add_states(b, SLING_ROWS(r->states));
    sling_add_transitions(b, SLING_ROWS(r->rows));
    sling_add_events(b, SLING_ROWS(r->events));
    sling_add_variables(b, SLING_ROWS(r->variables));
    sling_add_payloads(b, SLING_ROWS(r->fields));
    sling_chart *chart = sling_build(b);
    ck_assert_msg(chart, "%s", sling_builder_error(b));
    sling_machine *m = sling_machine_new(chart, NULL);
    const hashes found = {sling_chart_hash(chart), sling_checksum(m)};
    sling_machine_free(m);
    sling_chart_free(chart);
    sling_builder_free(b);
    return found;
}

#define EXPECT_CHANGE(edit, in_hash, in_checksum)                                   \
    do {                                                                            \
        hashed_rows r = usual_rows();                                               \
        const hashes before = hashes_of(&r);                                        \
        (edit);                                                                     \
        const hashes after = hashes_of(&r);                                         \
        ck_assert_msg((before.chart != after.chart) == (in_hash), #edit);           \
        ck_assert_msg((before.checksum != after.checksum) == (in_checksum), #edit); \
    } while (0)

TEST(the_hash_and_the_checksum_notice_all_that_decides_which_rows_are_taken)
{
    EXPECT_CHANGE(r.variables[0].value = 11, 1, 1);
    EXPECT_CHANGE(r.variables[1].value = 1, 1, 1);
    EXPECT_CHANGE(r.variables[1].initial = "speed", 1, 1);
    EXPECT_CHANGE(r.variables[1].type = SLING_INT8, 1, 1);
    EXPECT_CHANGE(r.variables[1].flags = SLING_FIELD, 1, 1);
    EXPECT_CHANGE(r.options.ticks_per_second = 60, 1, 1);
    EXPECT_CHANGE(r.options.flags = SLING_POLL_ONCE, 1, 1);
    EXPECT_CHANGE(r.states[1].initial = FALL, 1, 1);
    EXPECT_CHANGE(r.states[1].hold = 5, 1, 1);
    EXPECT_CHANGE(r.states[3].parent = 0, 1, 1);
    EXPECT_CHANGE(r.rows[0].when = "hp >= LOW", 1, 1);
    EXPECT_CHANGE(r.rows[1].when = "hp > LOW", 1, 1);
    EXPECT_CHANGE(r.rows[0].flags = SLING_FORCE, 1, 1);
    EXPECT_CHANGE(r.rows[2].after = 101, 1, 1);
    EXPECT_CHANGE((r.rows[0] = r.rows[1], r.rows[1] = usual_rows().rows[0]), 1, 1);
    EXPECT_CHANGE(r.events[1].family = LEAP, 1, 1);
}

TEST(only_the_hash_notices_actions_tags_limits_and_ids)
{
    static const sling_tag tags[] = {{"anim", "idle"}, {0}};
    EXPECT_CHANGE(r.rows[0].script = "hp -= 2", 1, 0);
    EXPECT_CHANGE(r.rows[0].blend = 0.25F, 1, 0);
    EXPECT_CHANGE(r.rows[0].action = act, 1, 0);
    EXPECT_CHANGE(r.rows[1].guard_name = "tired", 1, 0);
    EXPECT_CHANGE(r.states[0].enter = NULL, 1, 0);
    EXPECT_CHANGE(r.states[0].update[1] = act, 1, 0);
    EXPECT_CHANGE(r.states[0].exit_script = "hp = 0", 1, 0);
    EXPECT_CHANGE(r.states[0].tags = tags, 1, 0);
    EXPECT_CHANGE(r.options.queue_length = 3, 1, 0);
    EXPECT_CHANGE(r.fields[0].type = SLING_FLOAT, 1, 0);
    EXPECT_CHANGE(r.states[2].id = r.rows[2].from = 99, 1, 0);
}

TEST(neither_notices_addresses_offsets_or_how_a_constant_is_written)
{
    EXPECT_CHANGE(r.states[0].enter = act_otherwise, 0, 0);
    EXPECT_CHANGE(r.states[0].data = &r, 0, 0);
    EXPECT_CHANGE(r.variables[2].offset = 8, 0, 0);
    EXPECT_CHANGE(r.fields[0].offset = 100, 0, 0);
    EXPECT_CHANGE((r.variables[0].value = 0, r.variables[0].initial = "5 + 5"), 0, 0);
    ck_assert_uint_eq(sling_chart_hash(NULL), 0);
}

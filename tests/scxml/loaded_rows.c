/* A program edits the rows that a file gave. */
#include "support/test.h"

#include <stateling.h>
#include <stateling/scxml.h>

#include <stdio.h>
#include <string.h>

enum { A = 1, INNER, B, SPARE };
enum { GO = 1, OTHER, RAISED };

static const char DOOR[] =
    "<scxml xmlns:sling='urn:stateling:1'>"
    "<state id='A' sling:update='tick' sling:update1='tock'>"
    "<onentry><script>in1() in2()</script></onentry><onexit><script>out()</script></onexit>"
    "<initial><transition target='Inner'><script>first() in2()</script></transition></initial>"
    "<transition event='go' cond='yes and In(Inner) and not no' target='B'>"
    "<script>act()</script><raise event='raised'/></transition><state id='Inner'/></state>"
    "<state id='B'><transition event='raised'><script>heard()</script></transition></state>"
    "</scxml>";

static struct {
    sling_builder *builder;
    sling_chart *chart;
    sling_state_def a;
    sling_transition_def go;
    char log[256];
} t;

static void note(const char *word)
{
    const size_t length = strlen(t.log);
    snprintf(t.log + length, sizeof t.log - length, "%s%s", length ? " " : "", word);
}

static void note_data(const sling_call *call)
{
    note(call->data);
}

static int32_t answer(const sling_call *call)
{
    note(call->data);
    return strcmp(call->data, "yes") == 0;
}

static void note_batch(const sling_batch *batch)
{
    note(batch->data);
}

static void mine(const sling_call *call)
{
    (void)call;
    note("mine");
}

static int32_t my_guard(const sling_call *call)
{
    mine(call);
    return 1;
}

/* Leaves a builder that has the file's rows, and copies of two of them. */
static void load(void)
{
    static const sling_scxml_binding bindings[] = {
        {.name = "A", .state = A},
        {.name = "Inner", .state = INNER},
        {.name = "B", .state = B},
        {.name = "go", .event = GO},
        {.name = "other", .event = OTHER},
        {.name = "raised", .event = RAISED},
        {.name = "yes", .guard = answer, .data = "yes"},
        {.name = "no", .guard = answer, .data = "no"},
        {.name = "in1", .action = note_data, .data = "in1"},
        {.name = "in2", .action = note_data, .data = "in2"},
        {.name = "out", .action = note_data, .data = "out"},
        {.name = "first", .action = note_data, .data = "first"},
        {.name = "act", .action = note_data, .data = "act"},
        {.name = "heard", .action = note_data, .data = "heard"},
        {.name = "tick", .action = note_data, .data = "tick"},
        {.name = "tock", .batch = note_batch, .data = "tock"}};
    const sling_scxml_options options = {sizeof options, .bindings = SLING_ROWS(bindings)};
    memset(&t, 0, sizeof t);
    sling_builder *b = sling_builder_new(NULL);
    ck_assert_int_eq(sling_scxml_load_buffer(b, DOOR, strlen(DOOR), "door", &options), SLING_OK);
    t.chart = sling_build(b);
    sling_builder_free(b);
    ck_assert_int_eq(sling_chart_state(t.chart, A, &t.a, sizeof t.a), SLING_OK);
    ck_assert_int_eq(sling_chart_transition(t.chart, 0, &t.go, sizeof t.go), SLING_OK);
    t.builder = sling_builder_from(t.chart, NULL);
}

static void put_back(void)
{
    ck_assert_int_eq(sling_replace_states(t.builder, &t.a, 1, sizeof t.a), SLING_OK);
    ck_assert_int_eq(sling_splice_transitions(t.builder, 0, 1, &t.go, 1, sizeof t.go), SLING_OK);
}

/* The edited chart outlives the loaded one, and both builders. */
static void build(void)
{
    sling_chart *edited = sling_build(t.builder);
    ck_assert_msg(edited, "%s", sling_builder_error(t.builder));
    sling_builder_free(t.builder);
    sling_chart_free(t.chart);
    t.chart = edited;
}

/* Of a machine, and then of an agent. */
static void expect_log(sling_event_id event, const char *expected)
{
    build();
    sling_machine *m = sling_machine_new(t.chart, NULL);
    ck_assert_int_eq(sling_start(m), SLING_OK);
    ck_assert_int_ge(sling_update(m, 0, 0), 0);
    ck_assert_int_ge(sling_update(m, 1, 0), 0);
    ck_assert_int_ge(sling_send(m, event), 0);
    ck_assert_str_eq(t.log, expected);
    sling_machine_free(m);

    char user = 0;
    t.log[0] = '\0';
    sling_crowd *crowd = sling_crowd_new(t.chart, 1, &user, sizeof user);
    sling_stand_in handle;
    sling_machine *agent = sling_crowd_machine(crowd, 0, &handle);
    ck_assert_int_eq(sling_start(agent), SLING_OK);
    ck_assert_int_ge(sling_crowd_update(crowd, 0, 0), 0);
    ck_assert_int_ge(sling_crowd_update(crowd, 1, 0), 0);
    ck_assert_int_ge(sling_send(agent, event), 0);
    ck_assert_str_eq(t.log, expected);
    sling_crowd_free(crowd);
    sling_chart_free(t.chart);
}

TEST(a_loaded_row_that_is_edited_and_put_back_keeps_its_code)
{
    load();
    t.go.on = OTHER;
    t.go.guard_name = t.go.action_name = "renamed";
    put_back();
    expect_log(OTHER, "in1 in2 first in2 tick tock yes no out act heard");
}

TEST(a_copy_of_a_loaded_transition_has_its_code)
{
    load();
    t.go.on = OTHER;
    ck_assert_int_eq(sling_add_transitions(t.builder, &t.go, 1, sizeof t.go), SLING_OK);
    expect_log(OTHER, "in1 in2 first in2 tick tock yes no out act heard");
}

TEST(a_copy_of_a_loaded_state_has_its_code)
{
    load();
    const sling_transition_def row = {.from = A, .on = OTHER, .to = SPARE};
    t.a.id = SPARE;
    t.a.name = "Spare";
    t.a.initial = 0;
    t.a.initial_script = NULL;
    ck_assert_int_eq(sling_add_states(t.builder, &t.a, 1, sizeof t.a), SLING_OK);
    ck_assert_int_eq(sling_add_transitions(t.builder, &row, 1, sizeof t.go), SLING_OK);
    expect_log(OTHER, "in1 in2 first in2 tick tock out in1 in2");
}

TEST(a_loaded_row_shows_its_condition_and_script)
{
    load();
    ck_assert_ptr_nonnull(strstr(t.go.when, "Inner"));
    ck_assert_ptr_nonnull(t.go.script);
    t.a.enter_script = t.go.when = NULL;
    t.a.enter = mine;
    t.go.guard = my_guard;
    put_back();
    expect_log(GO, "mine first in2 tick tock mine out act heard");
}

TEST(a_fresh_row_has_none_of_the_loaded_code)
{
    load();
    t.a = (sling_state_def){.id = A, .name = "A"};
    t.go = (sling_transition_def){.from = A, .on = GO, .to = B};
    put_back();
    expect_log(GO, "");
}

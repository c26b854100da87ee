/* Attaching a trace hook to some characters and not to others. */
#include "tape.h"

#include <stdio.h>
#include <string.h>

static char heard[1024];

static void hear(const sling_trace *record, void *context)
{
    char line[128];
    const size_t length = strlen(heard);
    sling_trace_format(record, line, sizeof line);
    (void)snprintf(heard + length, sizeof heard - length, "%s%s; ", (const char *)context, line);
}

static void expect_heard(const char *expected)
{
    ck_assert_str_eq(heard, expected);
    heard[0] = '\0';
}

TEST(a_tracer_hears_only_its_machine_and_only_while_attached)
{
    sling_tracer *tracer = sling_tracer_new(chart, hear, "", 0);
    sling_machine *other = sling_machine_new(chart, NULL);
    sling_start(other);
    ck_assert_int_eq(sling_tracer_attach(tracer, hero), SLING_OK);
    ck_assert_int_eq(sling_tracer_attach(tracer, hero), SLING_IGNORED);
    ck_assert_ptr_eq(sling_machine_chart(hero), chart);
    sling_send(other, LEAP);
    sling_send(hero, LAND);
    sling_set_number(hero, JUMPS, 2);
    ck_assert_int_eq(sling_detach_tracer(hero), SLING_OK);
    ck_assert_int_eq(sling_detach_tracer(hero), SLING_IGNORED);
    sling_send(hero, LEAP);
    expect_heard("event land; ignored land; jumps = 2; ");
    sling_machine_free(other);
    sling_tracer_free(tracer);
}

TEST(one_agent_is_heard_while_its_crowd_is_polled_in_groups)
{
    static body bodies[200];
    sling_stand_in stand_in;
    sling_tracer *tracer = sling_tracer_new(chart, hear, "", SLING_WITH_POLLS);
    sling_crowd *crowd = sling_crowd_new(chart, COUNT(bodies), bodies, sizeof *bodies);
    for (uint32_t agent = 0; agent < COUNT(bodies); agent++)
        sling_crowd_start(crowd, agent);
    sling_crowd_send_all(crowd, LEAP, NULL, 0);
    sling_tracer_attach(tracer, sling_crowd_machine(crowd, 130, &stand_in));
    sling_crowd_update(crowd, 0, 0);
    expect_heard("vy < 0 is false: vy is 0; vy < 0 is false: vy is 0; ");
    sling_crowd_send_all(crowd, LAND, NULL, 0);
    expect_heard("event land; transition Air -> Idle on land; exit Jump; exit Air; enter Idle; "
                 "jumps = 0; ");
    ck_assert_int_eq(sling_crowd_send(crowd, 200, LAND), SLING_ERROR_AGENT);
    ck_assert_int_eq(sling_crowd_send_many(crowd, &(sling_message){200, LAND}, 1, 8),
                     SLING_ERROR_AGENT);

    ck_assert_int_eq(
        sling_tracer_attach(tracer, sling_crowd_machine(crowd, 0, &(sling_stand_in){{0}})),
        SLING_OK);
    sling_crowd_send(crowd, 0, LAND);
    ck_assert_int_eq(sling_crowd_detach_tracer(crowd), SLING_OK);
    sling_tracer_free(tracer);
    sling_crowd_send(crowd, 130, LAND);
    expect_heard("event land; ignored land; ");
    sling_crowd_free(crowd);
}

TEST(the_hook_of_the_chart_goes_on_hearing_everything)
{
    const sling_options options = {.size = sizeof options, .trace = hear, .trace_context = "own "};
    sling_chart *hooked = built(sling_builder_from(chart, &options));
    sling_machine *m = sling_machine_new(hooked, NULL);
    sling_tracer *tracer = sling_tracer_new(hooked, hear, "", 0);
    sling_start(m);
    heard[0] = '\0';
    sling_tracer_attach(tracer, m);
    sling_send(m, LAND);
    expect_heard("own event land; event land; own Idle passes land on; own ignored land; "
                 "ignored land; ");
    sling_machine_free(m);
    sling_tracer_free(tracer);
    sling_chart_free(hooked);
}

static void try_to_detach(const sling_trace *record, void *status)
{
    *(sling_status *)status = sling_detach_tracer((sling_machine *)record->machine);
}

TEST(attaching_is_refused_where_it_cannot_work)
{
    sling_stand_in stand_in;
    sling_status inside = SLING_OK;
    sling_chart *other = built(hero_builder());
    sling_crowd *crowd = sling_crowd_new(chart, 2, NULL, 0);
    sling_tracer *tracer = sling_tracer_new(chart, try_to_detach, &inside, 0);
    sling_tracer *second = sling_tracer_new(chart, hear, "", 0);
    sling_tracer *foreign = sling_tracer_new(other, hear, "", 0);
    ck_assert_ptr_null(sling_tracer_new(NULL, hear, NULL, 0));
    ck_assert_ptr_null(sling_tracer_new(chart, NULL, NULL, 0));
    ck_assert_ptr_null(sling_tracer_new(chart, hear, NULL, 4));
    allocator_fail(&allocator, 1);
    ck_assert_ptr_null(sling_tracer_new(chart, hear, NULL, 0));
    ck_assert_int_eq(sling_tracer_attach(NULL, hero), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_tracer_attach(tracer, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_crowd_detach_tracer(NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_tracer_attach(foreign, hero), SLING_ERROR_MISMATCH);

    sling_tracer_attach(tracer, hero);
    sling_tracer_attach(tracer, sling_crowd_machine(crowd, 0, &stand_in));
    ck_assert_int_eq(sling_tracer_attach(second, hero), SLING_ERROR_ATTACHED);
    ck_assert_int_eq(sling_tracer_attach(second, sling_crowd_machine(crowd, 1, &stand_in)),
                     SLING_ERROR_ATTACHED);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, crowd, ""), SLING_ERROR_ATTACHED);
    sling_send(hero, LAND);
    ck_assert_int_eq(inside, SLING_ERROR_BUSY);

    sling_detach_tracer(hero);
    sling_crowd_free(crowd);
    sling_tracer_free(tracer);
    sling_tracer_free(second);
    sling_tracer_free(foreign);
    sling_tracer_free(NULL);
    sling_chart_free(other);
}

static sling_crowd *doomed_crowd;
static sling_tracer *doomed_tracer;

static void free_everything(const sling_call *call)
{
    const sling_chart *doomed_chart = sling_machine_chart(call->machine);
    if (doomed_crowd)
        sling_crowd_free(doomed_crowd);
    else
        sling_machine_free(call->machine);
    sling_tracer_free(doomed_tracer);
    sling_chart_free((sling_chart *)doomed_chart);
}

/* As a machine and as an agent, with a tracer and with the recorder. */
LOOP_TEST(a_callback_may_free_its_machine_then_the_tracer_and_the_chart, 4)
{
    sling_stand_in stand_in;
    sling_builder *b = hero_builder();
    sling_add_transitions(b, &(sling_transition_def){.on = LAND, .action = free_everything}, 1,
                          sizeof(sling_transition_def));
    sling_chart *doomed_chart = built(b);
    doomed_tracer = sling_tracer_new(doomed_chart, hear, "", 0);
    doomed_crowd = _i % 2 ? sling_crowd_new(doomed_chart, 1, NULL, 0) : NULL;
    sling_machine *m = doomed_crowd ? sling_crowd_machine(doomed_crowd, 0, &stand_in)
                                    : sling_machine_new(doomed_chart, NULL);
    sling_start(m);
    ck_assert_int_eq(_i < 2 ? sling_tracer_attach(doomed_tracer, m)
                            : sling_recorder_attach(recorder, m, NULL),
                     SLING_OK);
    ck_assert_int_eq(sling_send(m, LAND), SLING_GONE);
    if (_i < 2)
        expect_heard("event land; transition (any) -> (stay) on land; "
                     "action: (any) -> (stay) on land; ");
    else
        ck_assert_ptr_nonnull(strstr(news(), "on land; detached"));
}

/* Errors while an expression runs: each names its cause, and changes nothing. */
#include "variables.h"

#include <math.h>
#include <stdio.h>

static char cause[300];

static void keep_cause(const sling_trace *record, void *context)
{
    (void)context;
    ck_assert_uint_eq(record->kind, SLING_TRACE_ERROR);
    sling_trace_format(record, cause, sizeof cause);
}

static void fail_with_reason(const sling_call *call, const sling_value *arguments, uint32_t count,
                             sling_value *result)
{
    (void)call, (void)arguments, (void)count;
    *result = (sling_value){.type = SLING_FAILED, .text = "no such method"};
}

static void set_only_number(const sling_call *call, const sling_value *arguments, uint32_t count,
                            sling_value *result)
{
    (void)call, (void)count;
    result->number = arguments[0].number;
}

static void give_untyped(const sling_call *call, const sling_value *arguments, uint32_t count,
                         sling_value *result)
{
    (void)call, (void)count;
    *result = (sling_value){.number = arguments[0].number, .text = arguments[0].text};
}

static void add_symbols(void)
{
    fixture.options.on_error = keep_cause;
    *cause = '\0';
    VARIABLE("hp", .type = SLING_INT32, .value = 100);
    VARIABLE("speed", .type = SLING_FLOAT, .value = 100);
    VARIABLE("any", .value = 100);
    VARIABLE("word", .type = SLING_TEXT);
    PAYLOAD(HIT, "damage", SLING_INT32);
    FUNCTION("broken", fail_with_reason);
    FUNCTION("number", set_only_number);
    FUNCTION("untyped", give_untyped);
    FUNCTION("say", say);
}

static void expect_cause(const char *words)
{
    ck_assert_msg(strstr(cause, words), "\"%s\" lacks \"%s\"", cause, words);
}

static const struct {
    const char *script, *cause;
} failures[] = {
    {"hp -= _event.data.damage", "in Idle: the event has no _event.data.damage, which"},
    {"speed -= _event.data.damage", "no _event.data.damage"},
    {"any += _event.data.damage", "no _event.data.damage"},
    {"speed = _event.data.damage", "no _event.data.damage"},
    {"any = Math.max(0, hp ? _event.data.damage : 1)", "no _event.data.damage"},
    {"hp = 0 / 0", "hp is an integer"},
    {"hp = 'many'", "hp is an integer"},
    {"word = hp", "word holds only texts"},
    {"any = broken()", "broken() failed: no such method"},
};

LOOP_TEST(a_failing_script_names_the_cause_and_changes_nothing, COUNT(failures))
{
    char script[100];
    (void)snprintf(script, sizeof script, "%s; any = 0", failures[_i].script);
    hero_states();
    ROW(IDLE, HIT, WALK, .script = script);
    add_symbols();
    start();
    ck_assert_int_eq(sling_send(hero, HIT), SLING_ERROR_VALUE);
    expect_cause(failures[_i].cause);
    expect_value("hp", "100");
    expect_value("speed", "100");
    expect_value("any", "100");
    ck_assert_uint_eq(sling_current(hero), WALK);
}

RULE(a_missing_field_can_be_tested_kept_and_passed_on)
{
    hero_states();
    ROW(IDLE, HIT, 0,
        .script = "any = _event.data.damage; hp -= _event.data.damage || 1;"
                  "say(_event.data.damage === undefined, _event.data.damage == null,"
                  "typeof _event.data.damage, _event.data.damage > 0, _event.data.damage)");
    add_symbols();
    start();
    expect(sling_send(hero, HIT), "true true undefined false undefined");
    expect_value("any", "undefined");
    expect_value("hp", "99");
}

RULE(a_condition_that_fails_is_false_and_is_reported)
{
    hero_states();
    ROW(IDLE, HIT, WALK, .when = "!(_event.data.damage * 2 > 5)");
    ROW(IDLE, 0, WALK, .when = "hp < 100 && not broken()");
    add_symbols();
    start();
    ck_assert_int_eq(sling_send(hero, HIT), SLING_ERROR_VALUE);
    expect_cause("no _event.data.damage");
    sling_set_number(hero, id_of("hp"), 1);
    ck_assert_int_eq(update(0), SLING_ERROR_VALUE);
    expect_cause("broken() failed");
    ck_assert_uint_eq(sling_current(hero), IDLE);
}

TEST(the_host_cannot_put_nan_in_an_integer)
{
    int32_t damage = 5;
    hero_states();
    add_symbols();
    start();
    ck_assert_int_eq(sling_set_number(hero, id_of("hp"), NAN), SLING_ERROR_VALUE);
    expect_value("hp", "100");
    ck_assert_int_eq(sling_payload_set(sling_machine_chart(hero), HIT, "damage", &(sling_value){0},
                                       &damage, sizeof damage),
                     SLING_ERROR_VALUE);
    ck_assert_int_eq(damage, 5);
}

TEST(evaluating_gives_the_cause_in_its_note)
{
    sling_value value;
    hero_states();
    add_symbols();
    start();
    ck_assert_int_eq(sling_evaluate(hero, "-_event.data.damage", &value, cause, sizeof cause),
                     SLING_ERROR_VALUE);
    expect_cause("no _event.data.damage");
}

RULE(a_result_without_a_type_has_that_of_its_value)
{
    hero_states();
    ROW(IDLE, HIT, 0, .script = "say(number(0), number(7), untyped(7), untyped('a'), untyped(0))");
    ROW(IDLE, 0, WALK, .after_expr = "number(250)");
    add_symbols();
    start();
    expect(sling_send(hero, HIT), "0 7 7 a undefined");
    ck_assert_uint_eq(sling_next_deadline(hero), 250);
}

static const struct {
    const char *time, *cause;
    uint64_t ticks;
} bad_times[] = {
    {"any * 1e8", "in Walk: a computed time is over", SLING_NEVER},
    {"(any - 100) / 0", "a computed time is NaN", 1},
    {"_event.data.damage", "no _event.data.damage", 1},
};

LOOP_TEST(a_time_that_cannot_be_kept_is_an_error, COUNT(bad_times))
{
    hero_states();
    ROW(IDLE, HIT, WALK);
    ROW(WALK, 0, IDLE, .after_expr = bad_times[_i].time);
    add_symbols();
    start();
    ck_assert_int_eq(sling_send(hero, HIT), _i < 2 ? SLING_ERROR_TIME : SLING_ERROR_VALUE);
    expect_cause(bad_times[_i].cause);
    ck_assert_uint_eq(sling_next_deadline(hero), bad_times[_i].ticks);
}

static sling_status status_in_hook;

static void try_to_send(const sling_trace *record, void *context)
{
    (void)record, (void)context;
    status_in_hook = sling_send(hero, PING);
}

TEST(the_error_hook_may_only_read_the_machine)
{
    hero_states();
    ROW(IDLE, HIT, WALK, .script = "-_event.data");
    fixture.options.on_error = try_to_send;
    PAYLOAD(HIT, NULL, SLING_INT32);
    start();
    ck_assert_int_eq(sling_send(hero, HIT), SLING_ERROR_VALUE);
    ck_assert_int_eq(status_in_hook, SLING_ERROR_READ_ONLY);
}

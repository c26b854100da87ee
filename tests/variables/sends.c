/* Scripts that send events to their own machine, and host functions that are guards or actions. */
#include "variables.h"

#include <stateling/loader.h>

static char cause[300];

static void keep_cause(const sling_trace *record, void *context)
{
    (void)context;
    sling_trace_format(record, cause, sizeof cause);
}

static int32_t is_rested(const sling_call *call)
{
    note(call->user, call->data);
    return 7;
}

static void say_data(const sling_call *call)
{
    note(call->user, call->data);
}

/* GO runs the script, PING and PONG say what they carry, and only Walk takes STOP. */
static void describe(const char *script)
{
    static const sling_event_def events[] = {
        {.id = PING, .name = "ping"}, {.id = PONG, .name = "pong"}, {.id = STOP, .name = "stop"}};
    fixture.options.on_error = keep_cause;
    hero_chart();
    ROW(ALIVE, GO, 0, .script = script);
    ROW(ALIVE, PING, 0, .script = "say('ping', _event.data.power, _event.data.kind)");
    ROW(ALIVE, PONG, 0, .script = "say('pong')");
    sling_add_events(builder(), SLING_ROWS(events));
    PAYLOAD(PING, "power", SLING_INT8);
    PAYLOAD(PING, "kind", SLING_ANY, 8);
    VARIABLE("n", .value = 2);
    FUNCTION("say", say);
    FUNCTION("is-rested", .guard = is_rested, .data = "asked");
    FUNCTION("throw", .guard = is_rested, .data = "throw?");
    FUNCTION("throw", .action = say_data, .data = "thrown");
    FUNCTION("unheard", .flags = SLING_OPTIONAL);
}

static const struct {
    const char *script, *at_once, *after_five_ticks;
} sends[] = {
    {"sling.send('pong'); sling.raise('ping'); say(1)", "1 ping undefined undefined pong", ""},
    {"sling.raise('ping', {power: n * 100, 'kind': 'fire',})", "ping 127 fire", ""},
    {"sling.send('ping', '5ms', {power: 1}); sling.send('pong', 6)", "", "ping 1 undefined"},
    {"sling.send('po' + 'ng', n + 'ms'); sling.send('ping', Infinity)", "", "pong"},
    {"sling.send('pong', -n)", "pong", ""},
    {"sling.send('ping', 1, 'a2'); sling.send('pong', 1, 'b'); sling.cancel('a' + n)", "", "pong"},
    {"sling.send('ping', 1, 7); sling.send('pong', 1, 8); sling.cancel(7)", "", "pong"},
    {"if (is-rested && throw()) throw() throw(); say(is-rested())",
     "asked throw? thrown thrown asked true", ""},
    {"say(unheard(say(1), n++), n, In(Idle))", "undefined 2 true", ""},
};

LOOP_TEST_IN(a_script_sends_and_calls_what_it_says, ALL_MODES, COUNT(sends))
{
    describe(sends[_i].script);
    start();
    expect(sling_send(hero, GO), sends[_i].at_once);
    expect(advance(5), sends[_i].after_five_ticks);
}

RULE(a_buffered_event_waits_for_a_state_that_takes_it)
{
    describe("sling.buffer('stop', n * 5)");
    start();
    sling_send(hero, GO);
    advance(9);
    expect(sling_send(hero, MOVE), "-Idle +Walk -Walk +Idle");
    sling_send(hero, GO);
    advance(11);
    expect(sling_send(hero, MOVE), "-Idle +Walk");
}

RULE(a_full_store_is_an_error_and_the_script_goes_on)
{
    fixture.options.store_length = 1;
    describe("sling.send('pong', 1); sling.send('pong', 1); n++");
    start();
    ck_assert_int_eq(sling_send(hero, GO), SLING_ERROR_STORE_FULL);
    expect_value("n", "3");
}

static const struct {
    const char *script, *cause;
} failures[] = {
    {"sling.raise(n)", "not the name of one"},
    {"sling.send('pong', 1, n)", "the computed id"},
    {"sling.send('pong', n + 'x')", "not a time"},
    {"sling.send('pong', n + '000d')", "is over"},
    {"sling.send('pong', {power: 1})", "no field \"power\""},
    {"sling.send('ping', {power: NaN})", "power is an integer"},
};

LOOP_TEST(a_send_that_cannot_be_made_names_its_cause_and_sends_nothing, COUNT(failures))
{
    describe(failures[_i].script);
    start();
    ck_assert_int_lt(sling_send(hero, GO), 0);
    ck_assert_msg(strstr(cause, failures[_i].cause), "%s", cause);
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
}

static const struct {
    const char *script, *message;
} mistakes[] = {
    {"sling.raise('pung')", "column 13: no event \"pung\""},
    {"sling.send('ping', 'soon')", "\"soon\" is not a time"},
    {"sling.cancel(0)", "a tag is from 1"},
    {"sling.cancel('a', 1)", "expected \")\""},
    {"sling.raise('ping', 5)", "expected \"{\""},
    {"sling.raise('ping', {5: 1})", "a field's name"},
    {"sling.raise('ping', {powr: 1})", "did you mean \"power\"?"},
    {"is-rested(1)", "takes no arguments"},
    {"n = throw() say()", "expected an operator"},
};

LOOP_TEST(a_mistake_in_a_literal_is_a_build_error, COUNT(mistakes))
{
    describe(mistakes[_i].script);
    ck_assert_ptr_null(sling_build(builder()));
    const char *error = sling_builder_error(builder());
    ck_assert_msg(strstr(error, mistakes[_i].message), "%s", error);
}

static void note_error(const sling_error_place *place, void *context)
{
    note(context, place->member);
}

TEST(one_check_lists_the_mistakes_of_all_expressions)
{
    const sling_transition_def rows[] = {{.on = BACK, .when = "sling.raise('ping')"},
                                         {.from = IDLE, .after_expr = "1 +"}};
    describe("m++");
    sling_add_transitions(builder(), SLING_ROWS(rows));
    VARIABLE("K", .flags = SLING_CONSTANT, .initial = "L");
    ck_assert_str_eq(take_log(player, sling_list_errors(builder(), note_error, player)),
                     "initial when script after_expr");
    FUNCTION("both", say, .guard = is_rested);
    ck_assert_int_eq(sling_list_errors(builder(), note_error, player), SLING_ERROR_CHART);
    ck_assert_ptr_nonnull(strstr(sling_builder_error(builder()), "clash"));
}

TEST(var_declares_after_a_function_that_is_named_with_a_keyword)
{
    hero_states();
    ROW(IDLE, PING, 0, .script = "throw(1); try-jump(2); var n = 3; throw(n)",
        .name_prefix = "Left.");
    FUNCTION("throw", say);
    FUNCTION("Left.try-jump", say);
    start();
    expect(sling_send(hero, PING), "1 2 3");
}

TEST(a_time_with_many_digits_is_too_long_at_any_tick_rate)
{
    fixture.options.ticks_per_second = 1;
    describe("sling.send('ping', '10000000000000000ms')");
    ck_assert_ptr_null(sling_build(builder()));
    ck_assert_ptr_nonnull(strstr(sling_builder_error(builder()), "is not a time of at most"));
}

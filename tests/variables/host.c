/* What the host sees: fields, setters, payloads by name, host functions, parts and editing. */
#include "variables.h"

#include <stdio.h>

static const struct {
    uint32_t type;
    const char *script, *said;
} stores[] = {
    {SLING_INT8, "say(x = 300, x); x = -300; say(x); x = -1.9; say(x); x = NaN",
     "300 127 -128 -1 -1"},
    {SLING_UINT8, "x = -1; say(x); x = Infinity", "0 255"},
    {SLING_INT16, "x = -1e9", "-32768"},
    {SLING_UINT16, "x = 1e9", "65535"},
    {SLING_INT32, "x = -1e99; say(x); x = '12'", "-2147483648 12"},
    {SLING_UINT32, "x = 1e99", "4294967295"},
    {SLING_INT64, "x = 1 / 0; say(x); x = -1e99; say(x); x = 5e12 + 0.5",
     "9223372036854775000 -9223372036854776000 5000000000000"},
    {SLING_FLOAT, "x = 1e99; say(x); x = -Infinity; say(x); x = 0.1",
     "3.4028234663852886e+38 -Infinity 0.10000000149011612"},
    {SLING_DOUBLE, "x = true; say(x); x = undefined", "1 NaN"},
    {SLING_BOOL, "x = 'yes'; say(x); x = NaN", "true false"},
};

/* It lies at an odd address, in the unused end of the call log. */
enum { FIELD_AT = sizeof(((test_user *)0)->call_log) - 9 };

LOOP_TEST_IN(a_value_is_made_to_fit_a_field_or_an_owned_variable, MODE_MACHINE | MODE_AGENT,
             2 * COUNT(stores))
{
    const int is_field = _i % 2;
    hero_states();
    ROW(IDLE, PING, 0, .script = stores[_i / 2].script);
    VARIABLE("x", .type = stores[_i / 2].type, .flags = is_field ? SLING_FIELD : 0,
             .offset = is_field ? FIELD_AT : 0);
    FUNCTION("say", say);
    start();
    sling_send(hero, PING);
    note(player, value_in(hero, "x"));
    expect(SLING_OK, stores[_i / 2].said);
}

LOOP_TEST_IN(an_agent_that_is_new_or_freed_is_seeded_from_its_index, MODE_MACHINE, 2)
{
    sling_stand_in handle;
    hero_states();
    ROW(IDLE, PING, 0, .script = "var luck = Math.random()");
    start();
    sling_crowd *three = sling_crowd_new(fixture.chart, 3, player, 0);
    for (uint32_t agent = 0; agent < 3; agent++) {
        sling_machine *m = sling_crowd_machine(three, agent, &handle);
        if (_i) {
            sling_seed(m, 99);
            sling_machine_free(m);
        }
        sling_start(m);
        sling_send(m, PING);
        sling_seed(hero, agent);
        sling_send(hero, PING);
        ck_assert(sling_get_number(m, id_of("luck")) == sling_get_number(hero, id_of("luck")));
    }
    sling_crowd_free(three);
}

CROWD_TEST(seeding_a_crowd_gives_each_agent_the_seed_plus_its_index)
{
    sling_stand_in handle;
    hero_states();
    ROW(IDLE, PING, 0, .script = "var luck = Math.random()");
    start();
    sling_crowd *pair = sling_crowd_new(sling_machine_chart(hero), 2, player, 0);
    ck_assert_int_eq(sling_crowd_seed(NULL, 7), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_crowd_seed(pair, 7), SLING_OK);
    for (uint32_t agent = 0; agent < 2; agent++) {
        sling_machine *m = sling_crowd_machine(pair, agent, &handle);
        sling_start(m);
        sling_send(m, PING);
        sling_seed(hero, 7 + agent);
        sling_send(hero, PING);
        ck_assert(sling_get_number(m, id_of("luck")) > 0);
        ck_assert(sling_get_number(m, id_of("luck")) == sling_get_number(hero, id_of("luck")));
    }
    sling_crowd_free(pair);
}

CROWD_TEST(each_agent_has_its_own_variables_and_fields)
{
    sling_stand_in stand_in;
    hero_states();
    ROW(IDLE, 0, WALK, .when = "shows_time + boost > 1", .script = "boost = 9");
    VARIABLE("shows_time", .type = SLING_INT32, .flags = SLING_FIELD,
             .offset = offsetof(test_user, shows_time));
    VARIABLE("boost", .value = 1);
    start();
    sling_machine *other = sling_crowd_machine(fixture.crowd, HERO + 1, &stand_in);
    sling_start(other);
    fixture.users[HERO + 1].shows_time = 1;
    update(0);
    ck_assert(sling_current(hero) == IDLE && sling_current(other) == WALK);
    expect_value("boost", "1");
    ck_assert_str_eq(value_in(other, "boost"), "9");
}

static void try_to_set(const sling_call *call, const sling_value *arguments, uint32_t count,
                       sling_value *result)
{
    (void)arguments;
    (void)count;
    note(call->user, sling_status_name(sling_set_number(call->machine, 7, 1)));
    *result = (sling_value){0, call->data, SLING_TEXT};
}

RULE(setters_refuse_what_cannot_be_set)
{
    hero_states();
    ROW(IDLE, PING, 0, .when = "probe == 'yes'", .script = "probe()");
    VARIABLE("n", .id = 7, .type = SLING_INT32);
    VARIABLE("K", .flags = SLING_CONSTANT, .initial = "'yes'");
    VARIABLE("mood", .type = SLING_TEXT);
    FUNCTION("probe", try_to_set, "yes", .flags = SLING_BARE_CALL);
    start();
    expect(sling_send(hero, PING), "SLING_ERROR_READ_ONLY SLING_OK");
    ck_assert(sling_get_number(hero, 7) == 1);
    expect(sling_set(hero, 7, &(sling_value){.text = "42", .type = SLING_TEXT}), "");
    expect_value("n", "42");
    expect(sling_set_number(hero, 8, 1), "ERROR_UNKNOWN_VARIABLE");
    expect(sling_set_number(hero, id_of("K"), 1), "ERROR_CONSTANT");
    expect(sling_set_number(hero, id_of("mood"), 1), "ERROR_VALUE");
    expect(sling_set(hero, id_of("mood"), &(sling_value){.text = NULL, .type = SLING_TEXT}),
           "ERROR_ARGUMENT");
    expect(sling_set_number(NULL, 7, 1), "ERROR_ARGUMENT");
    expect(sling_set(hero, id_of("mood"), &(sling_value){.text = "new", .type = SLING_TEXT}),
           "PARTIAL");
    expect_value("mood", "(unknown text)");
    expect(sling_seed(hero, 1), "IGNORED");
}

static void die(const sling_call *call, const sling_value *arguments, uint32_t count,
                sling_value *result)
{
    (void)arguments;
    (void)count;
    (void)result;
    sling_machine_free(call->machine);
    sling_chart_free(fixture.chart);
    fixture.machine = NULL;
    fixture.chart = NULL;
}

MACHINE_TEST(a_host_function_can_free_its_machine_and_chart)
{
    hero_states();
    state(WALK)->enter_script = "x = die(); say(1)";
    state(WALK)->hold_expr = "x";
    ROW(IDLE, MOVE, WALK);
    VARIABLE("x");
    FUNCTION("die", die);
    FUNCTION("say", say);
    start();
    expect(sling_send(hero, MOVE), "-Idle GONE");
}

RULE(a_payload_is_packed_by_name_and_a_family_has_its_fields)
{
    const sling_event_def events[] = {{.id = HIT, .name = "hit"}, {.id = GO, .name = "hit.fire"}};
    const sling_value fire = {0, "fire", SLING_TEXT};
    unsigned char payload[16] = {0};
    sling_value value;
    hero_states();
    ROW(IDLE, HIT, 0, .script = "say(_event.data.kind == 'fire', _event.data.power, _event.name)");
    PAYLOAD(HIT, "kind");
    PAYLOAD(0, "power", .offset = 8);
    FUNCTION("say", say);
    sling_add_events(builder(), SLING_ROWS(events));
    start();
    expect(sling_payload_set(fixture.chart, GO, "kind", &fire, payload, sizeof payload), "");
    expect(sling_send_with(hero, GO, payload, sizeof payload), "true undefined hit.fire");
    expect(sling_payload_get(fixture.chart, GO, "kind", &value, payload, sizeof payload), "");
    ck_assert_str_eq(value.text, "fire");
    expect(sling_payload_set(fixture.chart, GO, "power", &fire, payload, 15), "ERROR_BUFFER");
    expect(sling_payload_get(fixture.chart, MOVE, "kind", &value, payload, 16),
           "ERROR_UNKNOWN_VARIABLE");
}

RULE(an_expression_can_be_tried_on_a_machine)
{
    sling_value value;
    char why[128];
    hero_states();
    VARIABLE("jumps", .value = 2);
    build();
    ck_assert_int_eq(sling_evaluate(hero, "1", &value, NULL, 0), SLING_ERROR_STOPPED);
    sling_start(hero);
    ck_assert_int_eq(
        sling_evaluate(hero, "In('Jump') && jumps == 1 || jumps > '5'", &value, why, sizeof why),
        SLING_OK);
    ck_assert(value.type == SLING_BOOL && value.number == 0);
    ck_assert_str_eq(why, "In('Jump') is false, jumps is 2");
    ck_assert_int_eq(sling_evaluate(hero, "jump", &value, why, sizeof why), SLING_ERROR_EXPRESSION);
    ck_assert_str_eq(why, "column 1: no variable \"jump\"; did you mean \"jumps\"?");
    ck_assert_int_eq(sling_evaluate(hero, "since('Run')", &value, NULL, 0), SLING_ERROR_EXPRESSION);
}

TEST(names_in_a_part_mean_its_own_first)
{
    const sling_state_def states[] = {{.id = 1, .name = "Ready", .enter_script = "var shots = 0"}};
    const sling_transition_def rows[] = {
        {.from = 1, .on = 1, .when = "In('Ready')", .script = "shots++; total++"}};
    STATE(BODY, 0, .kind = SLING_PARALLEL);
    VARIABLE("total");
    for (uint32_t hand = 0; hand < 2; hand++) {
        const sling_part part = {
            sizeof part, hand ? "Right." : "Left.", NULL, BODY, 100 + hand, hand, 0};
        sling_add_part(builder(), &part, SLING_ROWS(states), SLING_ROWS(rows));
    }
    start();
    sling_send(hero, 1);
    sling_send(hero, 2);
    sling_send(hero, 2);
    expect_value("Left.shots", "1");
    expect_value("Right.shots", "2");
    expect_value("total", "3");
}

TEST(the_new_rows_can_be_read_back_and_edited)
{
    sling_variable_def variable;
    sling_function_def function;
    sling_payload_def field;
    hero_states();
    VARIABLE("K", .id = 3, .flags = SLING_CONSTANT, .value = 1);
    FUNCTION("say", say);
    PAYLOAD(HIT, "power");
    sling_set_start_script(builder(), "var twice = 2 * K");
    build();
    sling_builder *b = sling_builder_from(fixture.chart, NULL);
    ck_assert_int_eq(sling_chart_variable(fixture.chart, 3, &variable, sizeof variable), SLING_OK);
    variable.value = 5;
    sling_replace_variables(b, &variable, 1, sizeof variable);
    sling_chart *edited = sling_build(b);
    variable.name = "gone";
    ck_assert_int_eq(sling_replace_variables(b, &variable, 1, sizeof variable),
                     SLING_ERROR_UNKNOWN_VARIABLE);
    sling_builder_free(b);
    sling_machine *m = sling_machine_new(edited, player);
    sling_start(m);
    ck_assert_str_eq(value_in(m, "twice"), "10");
    ck_assert_uint_eq(sling_chart_variables(edited, NULL, 0), 2);
    ck_assert_int_eq(sling_chart_function(edited, 0, &function, sizeof function), SLING_OK);
    ck_assert_int_eq(sling_chart_payload(edited, 0, &field, sizeof field), SLING_OK);
    ck_assert(function.function == say && field.event == HIT);
    ck_assert_int_eq(sling_chart_payload(edited, 1, &field, sizeof field), SLING_ERROR_ARGUMENT);
    sling_machine_free(m);
    sling_chart_free(edited);
}

static char joined_texts[2][1100];

static void copy_texts(const sling_call *call, const sling_value *arguments, uint32_t count,
                       sling_value *result)
{
    (void)call;
    (void)result;
    for (uint32_t i = 0; i < count; i++)
        sling_value_format(&arguments[i], joined_texts[i], sizeof joined_texts[i]);
}

LOOP_TEST(a_long_joined_text_is_cut_between_characters, 4)
{
    const char *smiley = "\xF0\x9F\x98\x80";
    const int padding = 997 + _i;
    char script[1100];
    (void)snprintf(script, sizeof script, "copy('%*s' + '%s' + 'more', 'a' + 1)", padding, "",
                   smiley);
    hero_states();
    FUNCTION("copy", copy_texts, .flags = SLING_JOINS_TEXTS);
    sling_set_start_script(builder(), script);
    start();
    ck_assert_uint_eq(strspn(joined_texts[0], " "), (size_t)padding);
    ck_assert_str_eq(joined_texts[0] + padding, padding < 1000 ? smiley : "");
    ck_assert_str_eq(joined_texts[1], "");
}

TEST(constants_are_worked_out_after_an_optional_call_that_is_left_out)
{
    hero_states();
    ROW(IDLE, PING, 0, .script = "unheard(x + x + x); say(Math.pow(2, 3))");
    VARIABLE("x");
    FUNCTION("unheard", .flags = SLING_OPTIONAL);
    FUNCTION("say", say);
    start();
    expect(sling_send(hero, PING), "8");
}

static int32_t is_never_ready(const sling_call *call)
{
    (void)call;
    return 0;
}

static int32_t is_always_ready(const sling_call *call)
{
    (void)call;
    return 1;
}

TEST(replacing_a_function_leaves_the_guard_that_has_its_name)
{
    hero_states();
    ROW(IDLE, PING, 0, .when = "ready", .script = "ready('new')");
    FUNCTION("ready", .guard = is_always_ready);
    FUNCTION("ready", .flags = SLING_OPTIONAL);
    sling_replace_functions(builder(), ONE_ROW(sling_function_def, "ready", .function = say));
    start();
    expect(sling_send(hero, PING), "new");
}

TEST(replacing_a_guard_replaces_the_row_of_each_file_that_brought_it)
{
    hero_states();
    ROW(IDLE, PING, 0, .when = "ready", .script = "ready('kept')");
    FUNCTION("ready", say);
    FUNCTION("ready", .guard = is_never_ready);
    FUNCTION("ready", .guard = is_never_ready);
    sling_replace_functions(builder(),
                            ONE_ROW(sling_function_def, "ready", .guard = is_always_ready));
    start();
    expect(sling_send(hero, PING), "kept");
}

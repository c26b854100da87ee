/* Mistakes in expressions and in the rows of variables, and what the builder says of them. */
#include "chart/refusal.h"
#include "variables.h"

#include <stateling/loader.h>

#include <stdio.h>
#include <stdlib.h>

static void add_names(void)
{
    VARIABLE("stamina");
    VARIABLE("COST", .flags = SLING_CONSTANT, .value = 18);
    FUNCTION("play", say, .min_arguments = 1);
    PAYLOAD(HIT, "power");
}

static const struct {
    const char *when, *script, *message;
} mistakes[] = {
    {"1 < stamna", NULL,
     "transition Idle -> Walk on #1 (row 0): `when`, column 5: no variable \"stamna\"; did you "
     "mean \"stamina\"?"},
    {"True", NULL, "did you mean \"true\"?"},
    {"fire", NULL, "no variable \"fire\"; add it to the chart, or put a text in quotes"},
    {"In('Wlak')", NULL, "column 4: no state \"Wlak\"; did you mean \"Walk\"?"},
    {"In()", NULL, "expected a state's name in quotes"},
    {"_event.data.powr", NULL, "did you mean \"power\"?"},
    {"_event.data", NULL, "no payload field \"_event.data\""},
    {"_event.type", NULL, "use _event.name or _event.data"},
    {"abs(stamina)", NULL, "did you mean \"Math.abs\"?"},
    {"stamina()", NULL, "\"stamina\" is a variable; remove the brackets"},
    {"play", NULL, "add () to call it"},
    {"stamina = 18", NULL, "a condition cannot change \"stamina\"; compare with =="},
    {"stamina + 1 = 18", NULL, "column 13: only a variable can be assigned"},
    {"Math.random() < 0.5", NULL, "a condition cannot draw"},
    {"Math.pow(2, stamina)", NULL, "needs a constant, whole exponent"},
    {"not stamina > 1", NULL, "write not (a > b)"},
    {"(stamina > 1", NULL, "column 13: it ends too early; add \")\""},
    {"stamina 1", NULL, "expected an operator or the end, but found \"1\""},
    {"stamina & 1", NULL, "\"&\" is not supported; use &&"},
    {"stamina === null", NULL, "\"null\" is not supported; test with == null or != null"},
    {"stamina == null + 1", NULL, "column 12: \"null\" is not supported"},
    {"1 < null == stamina", NULL, "column 5: \"null\" is not supported"},
    {"!null", NULL, "\"null\" is not supported"},
    {"stamina > 0.1f", NULL, "\"0.1f\" is not a number"},
    {"stamina > 010", NULL, "remove the leading 0"},
    {"'\xC3\xA9' == \xE2\x80\x98", NULL, "column 8: \"\xE2\x80\x98\" is a curly quote"},
    {"\xE9", NULL, "\"\\xe9\" is not UTF-8"},
    {"'a", NULL, "is not closed"},
    {"'\\u0041'", NULL, "type the character itself"},
    {"1 /* ", NULL, "end the comment"},
    {NULL, "stamina = 1\r\n  COST--", "`script`, line 2, column 3: \"COST\" is a constant"},
    {NULL, "NaN = 1", "cannot be assigned"},
    {NULL, "++1", "expected a variable"},
    {NULL, "var 1", "expected a name"},
    {NULL, "play()", "\"play\" needs 1 argument, but has 0"},
    {NULL, "play('run' + stamina)", "column 12: joining texts is not supported"},
    {NULL, "stamina = 1\n(2)", "line 2, column 1"},
    {NULL, "play(1) play(2)", "expected an operator or \";\""},
    {NULL, "while (1) {}", "\"while\" is not supported; there are no loops"},
    {NULL, "}", "expected a statement"},
};

LOOP_TEST(a_mistake_in_a_source_is_named_with_its_column, COUNT(mistakes))
{
    hero_states();
    ROW(IDLE, MOVE, WALK, .when = mistakes[_i].when, .script = mistakes[_i].script);
    add_names();
    expect_refusal(mistakes[_i].message);
}

TEST(a_mistake_in_an_any_state_row_names_its_member)
{
    hero_states();
    ROW(0, HIT, FALL, .when = "hp <");
    expect_refusal("transition (any) -> Fall", "(row 0): `when`, column 1");
}

static const struct {
    sling_variable_def row;
    const char *message;
} bad_variables[] = {
    {{.id = 1}, "it has no name"},
    {{.name = "stamina"}, "two have this name"},
    {{.name = "In"}, "the language uses this name"},
    {{.name = "x", .flags = SLING_FIELD | SLING_CONSTANT}, "flags are unknown or clash"},
    {{.name = "x", .type = 99}, "type is unknown"},
    {{.name = "x", .flags = SLING_FIELD}, "a field must be a number or a bool"},
    {{.name = "x", .type = SLING_BOOL, .flags = SLING_FIELD, .value = 1}, "is the struct's"},
    {{.name = "x", .offset = 4}, "add SLING_FIELD"},
    {{.name = "x", .initial = "1", .value = 1}, "clash"},
    {{.name = "x", .type = SLING_TEXT, .initial = "1"}, "is not a text"},
    {{.name = "x", .state = NOWHERE}, "names no state"},
    {{.name = "x", .flags = SLING_CONSTANT, .state = IDLE}, "remove `state`"},
    {{.name = "x", .flags = SLING_CONSTANT, .initial = "stamina"}, "can use only constants"},
    {{.name = "x", .flags = SLING_CONSTANT, .initial = "COST + x"},
     "variable x: `initial`, column 8"},
};

LOOP_TEST(a_bad_variable_is_refused, COUNT(bad_variables))
{
    hero_states();
    add_names();
    sling_add_variables(builder(), &bad_variables[_i].row, 1, sizeof(sling_variable_def));
    expect_refusal(bad_variables[_i].message);
}

TEST(bad_functions_and_payload_fields_are_refused)
{
    hero_states();
    FUNCTION("play");
    expect_refusal("function play", "set `function`");
    sling_replace_functions(builder(), ONE_ROW(sling_function_def, "play", .function = say));
    PAYLOAD(HIT, "power", .offset = 4090);
    expect_refusal("payload field power", "lower its offset");
}

TEST(a_payload_field_has_one_row_and_sets_the_payloads_size)
{
    hero_states();
    PAYLOAD(0, NULL, .offset = 200);
    build();
    ck_assert_uint_eq(sling_payload_size(fixture.chart, HIT), 208);
    PAYLOAD(0, NULL);
    expect_refusal("_event.data of all events: it has two rows");
}

TEST(nesting_has_a_limit_that_a_chain_of_else_if_does_not_count_toward)
{
    static char source[40000];
    hero_states();
    memset(source, '(', SLING_MAX_EXPRESSION_DEPTH + 1);
    sling_set_start_script(builder(), source);
    expect_refusal("the start script", "nested more than 512 deep");
    size_t length = 0;
    for (int i = 0; i < 3 * SLING_MAX_EXPRESSION_DEPTH; i++)
        length += (size_t)sprintf(source + length, "if (x == %d) {} else ", i);
    (void)sprintf(source + length, "var x = 7");
    sling_set_start_script(builder(), source);
    start();
    expect_value("x", "7");
}

TEST(a_loader_learns_where_a_mistake_lies)
{
    sling_error_place place = {.size = sizeof place};
    hero_states();
    state(WALK)->hold_expr = "1 +\n time";
    ck_assert_int_eq(sling_builder_error_place(builder(), &place), SLING_IGNORED);
    expect_refusal("state Walk: `hold_expr`, line 2, column 2");
    ck_assert_int_eq(sling_builder_error_place(builder(), &place), SLING_OK);
    ck_assert(place.state == WALK && place.row == SLING_NO_ROW && place.offset == 5);
    ck_assert_str_eq(place.member, "hold_expr");
    ck_assert_str_eq(place.reason,
                     "no variable \"time\"; add it to the chart, or put a text in quotes");
}

static void note_name(const char *name, uint32_t use, size_t offset, void *context)
{
    char word[64];
    (void)snprintf(word, sizeof word, "%c:%s@%zu", " radcpst"[use], name, offset);
    note(context, word);
}

TEST(a_loader_learns_which_names_a_source_uses)
{
    hero_states();
    const char *script = "var a = b; c++; f('x' + _event.data.d, In('S'))";
    ck_assert_str_eq(
        take_log(player, sling_list_names(builder(), script, SLING_SCRIPT, note_name, player)),
        "d:a@4 r:b@8 a:c@11 c:f@16 t:x@18 p:d@24 s:S@42");
    ck_assert_int_eq(sling_list_names(builder(), "a; b", SLING_EXPRESSION, NULL, NULL),
                     SLING_ERROR_EXPRESSION);
    ck_assert_str_eq(sling_builder_error(builder()),
                     "column 4: expected an operator or the end, but found \"b\"");
    build();
}

TEST(running_out_of_memory_while_compiling_is_an_error)
{
    hero_states();
    state(IDLE)->tags = (const sling_tag[]){{"anim", "idle"}, {0}};
    for (int i = 0; i < 30; i++)
        ROW(IDLE, HIT, WALK, .when = "since('Run') > COST && _event.data.power != 'x'",
            .script = "var n = Math.random(); play(typeof n)", .after_expr = "stamina",
            .name_prefix = "P.");
    add_names();
    sling_chart *chart = NULL;
    for (size_t nth = 1; !chart; nth++) {
        allocator_fail(&fixture.allocator, nth);
        chart = sling_build(builder());
        ck_assert_int_eq(sling_builder_status(builder()), chart ? SLING_OK : SLING_ERROR_MEMORY);
        ck_assert_uint_eq(fixture.allocator.failures, chart ? nth - 1 : nth);
    }
    sling_chart_free(chart);
}

TEST(a_source_past_the_limit_is_refused)
{
    char *source = calloc(SLING_MAX_SOURCE_LENGTH + 2, 1);
    sling_builder *b = sling_builder_new(NULL);
    memset(source, ';', SLING_MAX_SOURCE_LENGTH + 1);
    ck_assert_int_eq(sling_list_names(b, source, SLING_SCRIPT, NULL, NULL), SLING_ERROR_EXPRESSION);
    ck_assert_ptr_nonnull(strstr(sling_builder_error(b), "longer than 134217728 bytes"));
    sling_builder_free(b);
    free(source);
}

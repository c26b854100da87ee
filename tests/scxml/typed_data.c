/* sling:field and sling:local, and bindings that a file no longer matches. */
#include "fixture.h"

#include <stddef.h>
#include <string.h>

#define DATA(rows) "<datamodel>" rows "</datamodel>"
#define FIELDS                                                                                     \
    CHART(DATA(                                                                                    \
        "<data id='hp' sling:field='int8' expr='7'/><data id='vy' sling:field='float'/>") "<state" \
                                                                                          "><"     \
                                                                                          "transi" \
                                                                                          "tion "  \
                                                                                          "event=" \
                                                                                          "'go'><" \
                                                                                          "script" \
                                                                                          ">hp = " \
                                                                                          "hp * "  \
                                                                                          "100.5<" \
                                                                                          "/scrip" \
                                                                                          "t></"   \
                                                                                          "transi" \
                                                                                          "tion><" \
                                                                                          "/state" \
                                                                                          ">")

typedef struct hero {
    float vy;
    int8_t hp;
} hero;

static sling_variable_def variable_named(const char *name)
{
    sling_variable_def row;
    ck_assert_int_eq(
        sling_chart_variable(f.chart, sling_find_variable(f.chart, name), &row, sizeof row),
        SLING_OK);
    return row;
}

static double number(const char *name)
{
    return sling_get_number(f.machine, variable_named(name).id);
}

TEST(an_unbound_field_is_an_owned_variable_of_its_type)
{
    start(FIELDS);
    ck_assert(number("hp") == 7 && number("vy") == 0);
    ck_assert(variable_named("vy").type == SLING_FLOAT && !variable_named("vy").flags);
    play("go");
    ck_assert(number("hp") == INT8_MAX);
}

static void place_field(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    ck_assert(use == SLING_SCXML_VARIABLE && binding->type == SLING_FLOAT);
    binding->flags = SLING_FIELD;
    binding->offset = offsetof(hero, vy);
}

TEST(a_binding_or_the_resolver_puts_a_field_in_the_struct)
{
    const sling_scxml_binding bindings[] = {
        {"hp", .type = SLING_INT8, .flags = SLING_FIELD, .offset = offsetof(hero, hp)}};
    hero player = {.vy = 2.5F, .hp = -1};
    BIND(bindings);
    f.options.resolve = place_field;
    start(FIELDS);
    sling_set_user(f.machine, &player);
    play("go");
    ck_assert(player.hp == -100 && number("vy") == 2.5);
}

TEST(a_local_variable_gets_its_first_value_at_each_entry)
{
    start(CHART(DATA("<data id='all' expr='0' sling:local='true'/>") "<state id='A'>" DATA(
        "<data id='hits' expr='all' sling:local='true'/>") "<transition event='hit'><script>hits "
                                                           "+= 10; "
                                                           "all++</script></transition><transition "
                                                           "event='again' target='A'/></state>"));
    play("hit hit");
    ck_assert(number("hits") == 20);
    play("again");
    ck_assert(number("hits") == 2 && number("all") == 2);
}

#define USING(content) CHART("<state><transition event='e'>" content "</transition></state>")

static const struct {
    sling_scxml_binding binding;
    const char *xml, *message;
} mismatches[] = {
    {{"hp", .type = SLING_INT32, .flags = SLING_FIELD},
     FIELDS,
     "t:2:12: error: \"hp\" has the type int8 here, but the program binds it with another; change "
     "one\n"},
    {{"e", .event = 1},
     CHART(DATA("<data id='a' sling:field='int'/>") "<state><transition event='e'/></state>"),
     "t:2:12: error: sling:field cannot be \"int\"; it is float, double, bool, int8, int16, int32, "
     "uint8, uint16 or uint32\n"},
    {{"a", .variable = 1},
     CHART(DATA("<data id='a' sling:field='bool' sling:local='true'/>") "<state/>"),
     "t:2:12: error: a <data> can have only one of sling:field, sling:constant and sling:local\n"},
    {{"a", .type = SLING_FLOAT, .flags = SLING_FIELD},
     CHART("<state>" DATA("<data id='a' sling:local='true'/>") "</state>"),
     "t:2:19: error: the program keeps the value of \"a\", so entering cannot reset it; remove "
     "sling:local, and assign it in <onentry>\n"},
    {{"speed", .type = SLING_FLOAT, .flags = SLING_FIELD},
     CHART(DATA("<data id='pace' expr='0'/>") "<state><transition cond='pace > 1'/></state>"),
     "t:1:1: warning: the program binds the variable \"speed\", which is not here; add a <data> "
     "for it, or correct or remove its binding\n"},
    {{"jump", .event = 1},
     USING(""),
     "t:1:1: warning: the program has an id for the event \"jump\", which is not here; add a "
     "transition for it, or correct or remove its binding\n"},
    {{"_event.data.damage", .type = SLING_INT32},
     USING("<log expr='_event.data.harm'/>"),
     "t:1:1: warning: the program binds the events' field \"damage\", which is not here; correct "
     "or remove its binding\n"},
    {{"e.member", .event = 1}, USING(""), ""},
    {{"any", .event = 1}, CHART("<state><transition event='*'/></state>"), ""},
    {{"vy", .type = SLING_FLOAT, .flags = SLING_FIELD}, USING("<script>vy = 6</script>"), ""},
};

LOOP_TEST(a_binding_that_does_not_match_the_file_is_reported, COUNT(mismatches))
{
    const sling_scxml_binding bindings[] = {mismatches[_i].binding};
    BIND(bindings);
    load(mismatches[_i].xml);
    ck_assert_str_eq(text_of(&f.messages), mismatches[_i].message);
}

static void accept_variable(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    if (use == SLING_SCXML_VARIABLE)
        binding->type = SLING_DOUBLE;
}

TEST(the_resolver_is_offered_a_name_that_is_only_assigned)
{
    f.options.resolve = accept_variable;
    start(CHART(
        DATA("<data id='velocity.x'/>") "<script>velocity.x = velocity.y = 3</script><state/>"));
    ck_assert(number("velocity.y") == 3);
}

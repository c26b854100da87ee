/* Things of the host's, and fields that hold any value. */
#include "variables.h"

/* It lies in the unused end of the call log. */
enum { FIELD_AT = sizeof(((test_user *)0)->call_log) - sizeof(sling_value) - 1 };

static const struct {
    sling_value held;
    const char *script;
    sling_status status;
    const char *said;
} uses[] = {
    {{7, NULL, SLING_OBJECT},
     "say(x, typeof x, !x, x != null)",
     SLING_OK,
     "(object) object false true"},
    {{0, NULL, SLING_OBJECT},
     "var y = x; say(y == x, x == 'a', x === 0)",
     SLING_OK,
     "true false false"},
    {{7, "a", SLING_OBJECT}, "say(x, x == 'a')", SLING_OK, "a true"},
    {{7, "b", SLING_OBJECT}, "say(x, x == 'a')", SLING_OK, "(object) false"},
    {{7, NULL, SLING_OBJECT}, "say(x == 7)", SLING_ERROR_VALUE, ""},
    {{7, NULL, SLING_OBJECT}, "say(x + 1)", SLING_ERROR_VALUE, ""},
    {{-7, NULL, SLING_OBJECT}, "say(!x, x != null)", SLING_OK, "true true"},
    {{1e14, NULL, SLING_OBJECT}, "say(x)", SLING_ERROR_VALUE, ""},
    {{0, "it is gone", SLING_FAILED}, "say(1); say(!x)", SLING_ERROR_VALUE, "1"},
    {{0, "it is gone", SLING_FAILED}, "x = 'a'; say(x); x = 2.5; say(x)", SLING_OK, "a 2.5"},
};

LOOP_TEST_IN(a_field_holds_any_value, MODE_MACHINE | MODE_AGENT, COUNT(uses))
{
    hero_states();
    ROW(IDLE, PING, 0, .script = uses[_i].script);
    VARIABLE("x", .type = SLING_VALUE, .flags = SLING_FIELD, .offset = FIELD_AT);
    FUNCTION("say", say);
    start();
    memcpy((char *)player + FIELD_AT, &uses[_i].held, sizeof(sling_value));
    ck_assert_int_eq(sling_send(hero, PING), uses[_i].status);
    expect(SLING_OK, uses[_i].said);
}

TEST(a_host_is_told_of_each_assignment_to_a_field)
{
    hero_states();
    ROW(IDLE, PING, 0, .script = "var own = x = 2; say(own); x++; say(x)");
    VARIABLE("x", .id = 9, .type = SLING_VALUE, .flags = SLING_FIELD, .offset = FIELD_AT);
    FUNCTION("say", say);
    FUNCTION(SLING_FIELD_ASSIGNED, say);
    start();
    ck_assert_int_eq(sling_send(hero, PING), SLING_OK);
    expect(SLING_OK, "9 2 9 3");
}

TEST(an_object_keeps_its_id_in_a_payload_a_variable_and_a_save)
{
    hero_states();
    ROW(IDLE, PING, 0, .script = "var who = _event.data");
    PAYLOAD(PING, .type = SLING_ANY);
    start();
    const sling_value given = {-1e13, NULL, SLING_OBJECT};
    uint64_t payload = 0;
    sling_payload_set(sling_machine_chart(hero), PING, NULL, &given, &payload, sizeof payload);
    sling_send_with(hero, PING, &payload, sizeof payload);

    char save[256];
    size_t size = 0;
    ck_assert_int_eq(sling_save(hero, save, sizeof save, &size), SLING_OK);
    sling_set_number(hero, id_of("who"), 0);
    ck_assert_int_eq(sling_load(hero, save, size), SLING_OK);
    sling_value got;
    sling_get(hero, id_of("who"), &got);
    ck_assert(got.type == SLING_OBJECT && got.number == given.number);
}

TEST(a_field_that_cannot_be_read_hides_no_other_value_in_an_explanation)
{
    char said[128];
    sling_value value;
    hero_states();
    VARIABLE("x", .type = SLING_VALUE, .flags = SLING_FIELD, .offset = FIELD_AT);
    VARIABLE("hp", .value = 3);
    start();
    memcpy((char *)player + FIELD_AT, &(sling_value){0, "it is gone", SLING_FAILED}, sizeof value);
    ck_assert_int_eq(sling_evaluate(hero, "In('Walk') && x && hp", &value, said, sizeof said),
                     SLING_OK);
    ck_assert_str_eq(said, "In('Walk') is false, x is undefined, hp is 3");
}

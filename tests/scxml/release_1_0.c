/* A file that release 1.0.0 loaded does what it did. */
#include "fixture.h"

static const char OLD_FILE[] =
    "<scxml xmlns:g='g'><datamodel><data id='list' expr='[1, 2]'/><data id='far' src='a.json'/>"
    "<data id='tree'><a/></data><data id='list'/><data id='n' expr='0'/></datamodel><state id='"
    "A' g:anim='a'><onentry><send event='late' id='i' delay='1s'/><log expr='n'/><script>one() "
    "two-step()</script></onentry><transition event='go' cond='not (no or In(B)) and yes' targe"
    "t='B'><raise event='r'/></transition></state><state id='B'><transition cond='false'/><tran"
    "sition event='r' cond='yes'><script>one()</script></transition></state></scxml>";

static void go(void)
{
    f.true_guards = "yes";
    start(OLD_FILE);
    sling_send(f.machine, event_named("go"));
}

TEST(the_save_that_an_old_file_gave_still_loads)
{
    static const char save[] =
        "SLNG\x01\x00\x01\x00\x3f\x00\x00\x00\x00\x00\x00\x00\x2b\x0b\x4e\x43\x1c\xb0\x03\x36"
        "\xb2\xfd\x87\x6e\xd0\x91\xec\x9a\x01\xe8\x07\x00\x01\x01\x03\x41\x00\x02\x03\x42\x00"
        "\x00\x00\x07\x09late\x00\xe8\x07\xc4\xeb\xb0\xe0\x0e\x00\x00";
    go();
    sling_stop(f.machine);
    ck_assert_int_ge(sling_load(f.machine, save, sizeof save - 1), SLING_OK);
    ck_assert(sling_is_in(f.machine, state_named("B").id));
    play("@1");
    ck_assert_uint_eq(sling_next_deadline(f.machine), 999);
}

TEST(an_old_host_does_not_get_custom_actions)
{
    const sling_scxml_binding bindings[] = {{"fire", .action = note_action}};
    BIND(bindings);
    load(CHART("<state id='A'><onentry><g:fire xmlns:g='g'/></onentry></state>"));
    ck_assert_str_eq(start_loaded(), "+A");
}

TEST(two_files_can_share_a_builder)
{
    static const char second[] =
        CHART("<state id='B'><onentry><script>b() a()</script></onentry></state>");
    const sling_scxml_binding bindings[] = {{"a", .action = note_action, .data = "a"},
                                            {"b", .action = note_action, .data = "b"}};
    BIND(bindings);
    load(CHART("<state id='A'><onentry><script>a() b()</script></onentry></state>"));
    f.options.first_state = 2;
    ck_assert_int_eq(sling_scxml_load_buffer(f.builder, second, sizeof second, "u", &f.options),
                     SLING_OK);
    ck_assert_str_eq(start_loaded(), "+A a() b()");
    sling_change(f.machine, 2, 0);
    ck_assert_str_eq(noted(), "-A +B b() a()");
}

TEST(the_deepest_cond_works_in_the_deepest_if)
{
    enum { IFS = SLING_SCXML_MAX_NESTING - 5 };
    text xml = {0};
    append(&xml, "<scxml><state id='A'><onentry>");
    for (int i = 0; i < IFS; i++)
        append(&xml, "<if cond='true'>");
    append(&xml, "<if cond='");
    for (int i = 0; i < SLING_SCXML_MAX_NESTING; i++)
        append(&xml, "!(");
    append(&xml, "!g");
    for (int i = 0; i < SLING_SCXML_MAX_NESTING; i++)
        append(&xml, ")");
    append(&xml, "'><log label='deep'/></if>");
    for (int i = 0; i < IFS; i++)
        append(&xml, "</if>");
    append(&xml, "</onentry></state></scxml>");
    ck_assert_str_eq(start(xml.start), "+A g? deep");
    free_text(&xml);
}

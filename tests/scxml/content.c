/* Executable content. */
#include "fixture.h"

#include <stateling/snapshot.h>

#include <string.h>

TEST(several_handlers_run_in_document_order)
{
    ck_assert_str_eq(start(CHART("<state id='A'>"
                                 " <onentry><log label='1'/><script>two()</script></onentry>"
                                 " <onexit><log label='4'/></onexit>"
                                 " <transition event='go' target='A'/>"
                                 " <onentry/><onentry><log label='3'/></onentry>"
                                 " <onexit><log label='5'/></onexit>"
                                 "</state>")),
                     "+A 1 two() 3");
    ck_assert_str_eq(play("go"), "-A 4 5 +A 1 two() 3");
}

TEST(eventless_transitions_come_first_then_raised_events_then_sent_ones)
{
    ck_assert_str_eq(
        start(CHART(
            "<state id='P'>"
            " <transition event='sent'><log label='sent'/></transition>"
            " <transition event='typed'><log label='typed'/></transition>"
            " <transition event='raised'><log label='raised'/><raise event='more'/></transition>"
            " <transition event='inner'><log label='inner'/></transition>"
            " <transition event='more'><log label='more'/></transition>"
            " <state id='A'><transition target='B'/><onentry>"
            "  <send event='sent' delay='0s'/>"
            "  <send event='typed' type='http://www.w3.org/TR/scxml/#SCXMLEventProcessor'/>"
            "  <raise event='raised'/>"
            "  <send event='inner' target='#_internal' type='scxml'/>"
            " </onentry></state><state id='B'/>"
            "</state>")),
        "+P +A -A +B raised inner more sent typed");
}

static const struct {
    const char *true_guards;
    const char *history;
} branches[] = {
    {"a b", "+A a? 1 end"},   {"b", "+A a? b? c? 2n 2 end"}, {"b c", "+A a? b? c? 2y 2 end"},
    {"d", "+A a? b? d? end"}, {"", "+A a? b? d? 3 end"},
};

LOOP_TEST(an_if_runs_only_its_first_true_branch, COUNT(branches))
{
    f.true_guards = branches[_i].true_guards;
    ck_assert_str_eq(start(CHART("<state id='A'><onentry>"
                                 "<if cond='a'><log label='1'/>"
                                 "<elseif cond='b'/>"
                                 " <if cond='c'><log label='2y'/><else/><log label='2n'/></if>"
                                 " <log label='2'/>"
                                 "<elseif cond='d'/>"
                                 "<else/><log label='3'/>"
                                 "</if><if cond='false'><log label='never'/></if><log label='end'/>"
                                 "</onentry></state>")),
                     branches[_i].history);
}

TEST(a_log_passes_its_texts_on_unchanged)
{
    ck_assert_str_eq(start(CHART("<state id='A'><onentry>"
                                 "<log label='a' expr=\"'x' + 1 &lt; 3\"/><log expr=' 2 '/>"
                                 "</onentry></state>")),
                     "+A a='x' + 1 < 3 = 2 ");
}

static void note_call(const sling_call *call, const sling_value *arguments, uint32_t count,
                      sling_value *result)
{
    (void)call;
    (void)arguments;
    (void)count;
    (void)result;
    note("", "called", "");
}

TEST(a_log_without_a_callback_is_not_worked_out_and_leaves_the_chart_the_same)
{
    static const char xml[] = CHART("<datamodel><data id='n' expr='1'/></datamodel><state id='A'>"
                                    "<onentry><log label='a' expr='f(n)'/></onentry></state>");
    const sling_scxml_binding bindings[] = {{"f", .function = note_call}};
    BIND(bindings);
    ck_assert_str_eq(start(xml), "+A called a=f(n)");
    const uint64_t hash = sling_chart_hash(f.chart);
    f.options.log_value = NULL;
    ck_assert_str_eq(start(xml), "+A");
    ck_assert_uint_eq(sling_chart_hash(f.chart), hash);
}

TEST(a_script_may_have_several_calls_and_comments)
{
    ck_assert_str_eq(
        start(CHART("<script> </script><state id='A'><onentry><script/>"
                    "<script>\n  a ( ) ; // b()\n  /* c() */ sfx.play-step();;\n</script>"
                    "<script><![CDATA[d]]>(<!-- e -->)</script>"
                    "</onentry></state>")),
        "+A a() sfx.play-step() d()");
}

TEST(rows_have_names_for_traces_and_diagrams)
{
    start(CHART(
        "<state id='A'>"
        "<transition event='a' cond=' x and not y '><script>land()</script></transition>"
        "<transition event='b' cond='true'><raise event='r'/><send event='s' id='i'/>"
        " <cancel sendid='i'/><if cond='x'><script>hidden()</script></if><log label='l'/><log/>"
        "</transition></state>"));
    ck_assert_str_eq(row_number(0).guard_name, "x and not y");
    ck_assert_str_eq(row_number(0).action_name, "land");
    ck_assert(!row_number(1).guard && !row_number(1).guard_name);
    ck_assert_str_eq(row_number(1).action_name, "raise r, send s, cancel i, if, log l, log");
}

static void destroy_all(const sling_call *call)
{
    sling_machine_free(call->machine);
    ck_assert_ptr_null(call->machine);
    sling_chart_free(f.chart);
    f.machine = NULL;
    f.chart = NULL;
}

TEST(content_stops_when_an_action_frees_the_machine_and_its_chart)
{
    const sling_scxml_binding bindings[] = {{"die", .action = destroy_all}};
    BIND(bindings);
    start(CHART("<state id='A'><transition event='go'>"
                "<log label='before'/><script>die(); after()</script><raise event='go'/>"
                "</transition></state>"));
    ck_assert_int_eq(sling_send(f.machine, event_named("go")), SLING_GONE);
    ck_assert_str_eq(noted(), "before");
}

TEST(content_runs_for_each_agent_of_a_crowd)
{
    char characters[3];
    f.chart_options.trace = NULL;
    start(CHART(
        "<state id='A' sling:update='think'><onexit><send event='late' delay='2ms'/></onexit>"
        "<transition event='go' cond='In(A)' target='B'><raise event='soon'/></transition></state>"
        "<state id='B'><transition event='soon late'><script>a() "
        "b()</script></transition></state>"));
    sling_crowd *crowd = sling_crowd_new(f.chart, COUNT(characters), characters, 1);
    for (uint32_t agent = 0; agent < COUNT(characters); agent++)
        sling_crowd_start(crowd, agent);
    ck_assert_int_eq(sling_crowd_send(crowd, 1, event_named("go")), SLING_OK);
    ck_assert_str_eq(noted(), "a() b()");
    ck_assert_int_eq(sling_crowd_update(crowd, 0, 0), SLING_OK);
    ck_assert_str_eq(noted(), "think() think()");
    ck_assert_int_eq(sling_crowd_advance(crowd, 2), SLING_OK);
    ck_assert_str_eq(noted(), "a() b()");
    sling_crowd_free(crowd);
}

/* 500 regions that each queue events on entry, and a state that counts them. */
static void start_regions(const char *content)
{
    text xml = {0};
    append(&xml, "<scxml><parallel id='P'><transition event='e'><log label='e'/></transition>");
    for (int i = 0; i < 500; i++)
        append(&xml, "<state><onentry>%s%s%s</onentry></state>", content, content, content);
    append(&xml, "</parallel></scxml>");
    f.chart_options.trace = NULL;
    ck_assert_int_eq(load(xml.start), SLING_OK);
    free_text(&xml);
}

TEST(the_queue_has_room_for_all_that_one_step_raises)
{
    start_regions("<raise event='e'/>");
    ck_assert_uint_eq(strlen(start_loaded()), (2 * 1500) - 1);
}

TEST(the_store_has_room_for_all_that_one_step_delays)
{
    start_regions("<send event='e' delay='1ms'/>");
    ck_assert_str_eq(start_loaded(), "");
    ck_assert_uint_eq(strlen(play("@1")), (2 * 1500) - 1);
}

TEST(a_chart_that_delays_nothing_has_the_default_store)
{
    sling_options options = {.size = sizeof options};
    start(CHART("<state><onentry><raise event='a'/><send event='b'/></onentry></state>"));
    sling_chart_options(f.chart, &options);
    ck_assert_uint_eq(options.store_length, 4);
    ck_assert_uint_eq(options.queue_length, 64);
}

TEST(a_full_store_is_an_error_for_the_caller)
{
    start(CHART_WITH("sling:store='2'", "<state><transition event='go'><send event='e' delay='1s'/>"
                                        "</transition></state>"));
    play("go go");
    ck_assert_int_eq(sling_send(f.machine, event_named("go")), SLING_ERROR_STORE_FULL);
}

TEST(a_full_queue_is_an_error_for_the_caller)
{
    f.chart_options.queue_length = 1;
    start(CHART_WITH(
        "sling:queue='2'",
        "<state><transition event='two'><raise event='e'/><raise event='e'/></transition>"
        "<transition event='three'><raise event='two'/><send event='e'/></transition>"
        "</state>"));
    play("two");
    ck_assert_int_eq(sling_send(f.machine, event_named("three")), SLING_ERROR_QUEUE_FULL);
}

TEST(the_internal_target_needs_no_hash_sign)
{
    ck_assert_str_eq(start(CHART("<state id='A'><onentry><send event='outer'/><send event='inner' "
                                 "target='_internal'/></onentry>"
                                 "<transition event='inner' target='B'/><transition event='outer' "
                                 "target='A'/></state><state id='B'/>")),
                     "+A -A +B");
}

TEST(a_file_never_lowers_the_store_length_that_the_hosts_store_bytes_give)
{
    sling_options in_force = {.size = sizeof in_force};
    f.chart_options.store_bytes = 200 * 24;
    start(CHART("<state id='a'><onentry><send event='go' delay='1s'/></onentry></state>"));
    sling_chart_options(f.chart, &in_force);
    ck_assert_uint_eq(in_force.store_length, 200);
}

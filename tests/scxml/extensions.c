/* The attributes of Stateling's own namespace. */
#include "fixture.h"

#include "support/choices.h"

TEST(skip_exit_drops_the_exit_of_the_sibling_being_left)
{
    start(CHART("<state id='P'>"
                " <transition event='back' target='A' sling:skip-exit='true' type='external'/>"
                " <state id='A'><onexit><log label='x'/></onexit>"
                "  <transition event='skip' target='B' sling:skip-exit='true'/>"
                "  <transition event='walk' target='B' sling:skip-exit='false'/></state>"
                " <state id='B'/>"
                "</state>"));
    ck_assert_str_eq(play("skip"), "~A +B");
    ck_assert_str_eq(play("back"), "~B +A");
    ck_assert_str_eq(play("walk"), "-A x +B");
}

TEST(the_prefix_is_the_authors_choice)
{
    start("<scxml xmlns:x='urn:stateling:1' xmlns:sling='urn:other'><state id='A' sling:hold='1s'>"
          "<transition event='go' target='B' x:skip-exit='true'/></state><state id='B'/></scxml>");
    ck_assert_str_eq(play("go"), "~A +B");
}

TEST(scope_does_the_least_or_reenters_only_the_target)
{
    start(CHART("<state id='P'>"
                " <transition event='least' target='B1' sling:scope='least' type='external'/>"
                " <transition event='again' target='B1' sling:scope='reenter'/>"
                " <state id='A'/><state id='B'><state id='B1'/></state>"
                "</state>"));
    ck_assert_str_eq(play("least least"), "-A +B +B1");
    ck_assert_str_eq(play("again"), "-B1 +B1");
}

TEST(after_makes_a_timer)
{
    start(
        CHART("<state id='A'><transition sling:after='0.5s' target='B'/></state><state id='B'/>"));
    ck_assert_str_eq(play("@499"), "");
    ck_assert_str_eq(play("@1"), "-A +B");
}

TEST(after_and_until_make_a_window)
{
    start(CHART("<state id='A'><transition event='go' sling:after='10ms' sling:until='20ms'>"
                "<log label='in'/></transition></state>"));
    ck_assert_str_eq(play("@9 go"), "");
    ck_assert_str_eq(play("@1 go @9 go"), "in in");
    ck_assert_str_eq(play("@1 go"), "");
}

TEST(a_hold_delays_all_but_forced_transitions)
{
    start(CHART("<state id='A' sling:hold='30ms'><transition event='go' target='B'/></state>"
                "<state id='B' sling:hold-until-ready='true'><transition event='go' target='A'/>"
                "<transition event='die' target='A' sling:force='true'/></state>"));
    ck_assert_str_eq(play("go @29"), "");
    ck_assert_str_eq(play("@1 go @1000"), "-A +B");
    sling_ready(f.machine, state_named("B").id);
    ck_assert_str_eq(noted(), "-B +A");
    ck_assert_str_eq(play("@30 go die"), "-A +B -B +A");
}

TEST(a_deferred_event_comes_back_after_a_change)
{
    start(CHART("<state id='A'><transition event='fire' sling:defer='true'/>"
                "<transition event='go' target='B'/></state>"
                "<state id='B'><transition event='fire'><log label='bang'/></transition></state>"));
    ck_assert_str_eq(play("fire fire go"), "-A +B bang bang");
}

TEST(a_buffered_event_waits_for_its_lifetime)
{
    start(CHART("<transition event='press'><send event='fire' sling:buffer='10ms'/></transition>"
                "<state id='A'><transition event='go' target='B'/></state>"
                "<state id='B'><transition event='fire' target='A'/></state>"));
    ck_assert_str_eq(play("press @9 go"), "-A +B -B +A");
    ck_assert_str_eq(play("press @10 go"), "-A +B");
}

TEST(each_phase_has_its_own_update)
{
    start(CHART("<state id='A' sling:update='u0()' sling:update1='u1' sling:update2='u2' "
                "sling:update3='u3' sling:update4='u4' sling:update5='u5' sling:update6='u6' "
                "sling:update7='u7'><state sling:update2='inner'/></state>"));
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++)
        ck_assert_int_eq(sling_update(f.machine, phase, 0.5F), SLING_OK);
    ck_assert_str_eq(noted(), "u0() u1() u2() inner() u3() u4() u5() u6() u7()");
}

static void write_random_transition(test_choices *choices, text *to)
{
    static const char *const targets[] = {"", "S", "A", "B", "H", "P", "L", "R", "L1", "L1 R", "F"};
    static const char *const attributes[] = {
        "event='e *'",        "cond='g'",           "type='internal'",   "sling:skip-exit='true'",
        "sling:force='true'", "sling:defer='true'", "sling:after='2ms'", "sling:until='3ms'"};
    static const char *const scopes[] = {"", "", "least", "reenter"};
    append(to, "<transition target='%s'", targets[choose_below(choices, COUNT(targets))]);
    append(to, " sling:scope='%s'", scopes[choose_below(choices, COUNT(scopes))]);
    for (size_t i = 0; i < COUNT(attributes); i++)
        append(to, " %s", chance(choices, 30) ? attributes[i] : "");
    append(to, "/>");
}

/* The builder's errors have no line numbers, so the loader must find them first. */
TEST(whatever_loads_also_builds)
{
    static const char *const parts[] = {"<scxml xmlns:sling='urn:stateling:1'>",
                                        "<state id='S'>",
                                        "<history id='H'/><state id='A'>",
                                        "</state><state id='B'/><parallel id='P'>",
                                        "<state id='L'>",
                                        "<state id='L1'>"};
    test_choices choices = choices_seeded(1);
    size_t built = 0;
    for (size_t trial = 0; trial < 10000; trial++) {
        text xml = {0};
        for (size_t i = 0; i < COUNT(parts); i++) {
            append(&xml, "%s", parts[i]);
            if (i == trial % COUNT(parts))
                write_random_transition(&choices, &xml);
        }
        append(&xml, "</state></state><state id='R'/></parallel></state><final id='F'/></scxml>");
        if (load(xml.start) == SLING_OK) {
            f.chart = sling_build(f.builder);
            ck_assert_msg(f.chart, "%s\n%s", xml.start, sling_builder_error(f.builder));
            built++;
        }
        free_text(&xml);
    }
    ck_assert_uint_gt(built, 3000);
}

TEST(first_lets_a_parents_transition_win_over_a_childs)
{
    start(CHART("<state id='Alive'>"
                " <transition event='hit' target='Dead' sling:first='true'/>"
                " <state id='Idle'><transition event='hit' target='Idle'/></state>"
                "</state><state id='Dead'/>"));
    ck_assert_str_eq(play("hit"), "-Idle -Alive +Dead");
}

TEST(resume_makes_a_history_go_on_with_its_timers)
{
    start(CHART("<state id='Work'><transition event='stun' target='Stunned'/>"
                " <history id='H' sling:resume='true'><transition target='Patrol'/></history>"
                " <state id='Patrol'><transition sling:after='5s' target='Rest'/></state>"
                " <state id='Rest'/>"
                "</state><state id='Stunned'><transition event='wake' target='H'/></state>"));
    play("@4000 stun @9000 wake");
    ck_assert_str_eq(play("@999"), "");
    ck_assert_str_eq(play("@1"), "-Patrol +Rest");
}

TEST(poll_once_takes_one_step_in_an_update)
{
    f.true_guards = "key";
    start(CHART_WITH("sling:poll='once'",
                     "<state id='A'><transition cond='key()' target='B'/></state>"
                     "<state id='B'><transition cond='key()' target='A'/></state>"));
    ck_assert_int_eq(sling_update(f.machine, 0, 0), SLING_OK);
    ck_assert_str_eq(noted(), "key? -A +B");
}

#define BUFFERED_DASH                                                         \
    "<state id='A'><onentry><send event='dash' sling:buffer='1s'/></onentry>" \
    " <transition event='dash' cond='rested()' target='B'/></state><state id='B'/>"

LOOP_TEST(the_host_is_asked_again_about_a_kept_event_with_or_without_retry, 2)
{
    start(_i ? CHART_WITH("sling:retry='true'", BUFFERED_DASH) : CHART(BUFFERED_DASH));
    f.true_guards = "rested";
    sling_update(f.machine, 0, 0);
    ck_assert_str_eq(noted(), "rested? -A +B");
}

TEST(a_files_flags_join_the_hosts_and_outlast_an_edit_with_other_options)
{
    sling_options options = {.size = sizeof options};
    f.chart_options.flags = SLING_TIME_SCALES;
    start(CHART_WITH("sling:poll='once'", "<state id='A'/>"));
    sling_builder *b = sling_builder_from(f.chart, &options);
    sling_builder_options(b, &options);
    ck_assert_uint_eq(options.flags, SLING_TIME_SCALES | SLING_POLL_ONCE);
    sling_builder_free(b);
}

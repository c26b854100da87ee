/* Delays, and cancelling them. */
#include "fixture.h"

static const struct {
    const char *attribute;
    uint32_t ticks_per_second;
    uint32_t ticks;
} delays[] = {
    {"delay='250ms'", 1000, 250},
    {"delay='2s'", 1000, 2000},
    {"delay='1.5s'", 1000, 1500},
    {"delay='.5s'", 1000, 500},
    {"delay='1.s'", 1000, 1000},
    {"delay=' 007 MS '", 1000, 7},
    {"delay='1.001s'", 1000, 1001},
    {"delay='0.1s'", 60, 6},
    {"delay='0.100000000000000000000s'", 60, 6},
    {"delay='0.100000000000000000001s'", 60, 7},
    {"delay='1.2ms'", 1000, 2},
    {"delay='2m'", 1000, 120000},
    {"delay='.5m'", 60, 1800},
    {"delay='1h'", 1000, 3600000},
    {"delay='1.25d'", 1000, 108000000},
    {"delay='0.0000000001ms'", 1000, 1},
    {"delay='1234.567ms'", 1000000, 1234567},
    {"delay='4294967295ms'", 1000, UINT32_MAX},
    {"delay='12ticks'", 60, 12},
    {"delayexpr=\"'1s'\"", 1000, 1000},
    {"delayexpr=' \"30ms\" '", 1000, 30},
};

LOOP_TEST(a_delay_ends_at_the_first_tick_that_is_not_early, COUNT(delays))
{
    text xml = {0};
    append(&xml,
           CHART("<state id='A'><onentry><send event='e' %s/></onentry>"
                 "<transition event='e' target='B'/></state><state id='B'/>"),
           delays[_i].attribute);
    f.chart_options.ticks_per_second = delays[_i].ticks_per_second;
    start(xml.start);
    ck_assert_int_eq(sling_advance(f.machine, delays[_i].ticks - 1), SLING_OK);
    ck_assert_str_eq(noted(), "");
    ck_assert_str_eq(play("@1"), "-A +B");
    free_text(&xml);
}

#define LOGGING(body)                                           \
    CHART("<state id='P'>"                                      \
          "<transition event='a'><log label='a'/></transition>" \
          "<transition event='b'><log label='b'/></transition>" \
          "<transition event='c'><log label='c'/></transition>" body "</state>")

TEST(a_delay_without_a_unit_is_in_milliseconds)
{
    ck_assert_int_eq(load(LOGGING("<onentry><send event='a' delay='3'/></onentry>")), SLING_OK);
    start_loaded();
    ck_assert_str_eq(play("@2"), "");
    ck_assert_str_eq(play("@1"), "a");
}

TEST(delays_that_round_to_one_tick_keep_their_order)
{
    f.chart_options.ticks_per_second = 10;
    start(LOGGING(
        "<onentry><send event='c' delay='90ms'/><log/><send event='a' delay='10ms'/></onentry>"
        "<onentry><send event='b' delay='10ms'/></onentry>"));
    ck_assert_str_eq(play("@1"), "a b c");
}

TEST(a_delayed_event_outlives_the_state_that_sent_it)
{
    start(LOGGING("<state id='A'><onentry><send event='a' delay='5ms'/></onentry>"
                  "<transition event='go' target='B'/></state><state id='B'/>"));
    ck_assert_str_eq(play("go @5"), "-A +B a");
}

TEST(a_guard_that_changed_takes_effect_before_a_delayed_event)
{
    start(LOGGING("<state id='A'><onentry><send event='a' delay='5ms'/></onentry>"
                  "<transition cond='g' target='B'/></state><state id='B'/>"));
    f.true_guards = "g";
    ck_assert_str_eq(play("@4"), "");
    ck_assert_str_eq(play("@1"), "g? -A +B a");
}

TEST(cancel_forgets_every_send_with_its_id_and_no_other)
{
    start(
        LOGGING("<onentry><send event='a' id='x' delay='1ms'/><send event='b' id='y' delay='2ms'/>"
                "<send event='c' id='x' delay='3ms'/><send event='c' delay='4ms'/></onentry>"
                "<transition event='stop'><cancel sendid='x'/></transition>"));
    ck_assert_str_eq(play("stop @9 stop"), "b c");
}

TEST(cancel_and_send_keep_their_order_in_a_block)
{
    start(LOGGING("<onentry><send event='a' id='x' delay='1ms'/><cancel sendid='x'/>"
                  "<send event='b' id='x' delay='1ms'/></onentry>"));
    ck_assert_str_eq(play("@1"), "b");
}

TEST(a_delayed_send_stays_in_its_branch)
{
    start(LOGGING("<onentry><send event='a' delay='1ms'/>"
                  "<if cond='false'><send event='b' delay='1ms'/>"
                  "<elseif cond='true'/><send event='c' delay='1ms'/>"
                  "<else/><send event='b' delay='1ms'/></if></onentry>"));
    ck_assert_str_eq(play("@1"), "a c");
}

TEST(ids_with_the_same_hash_are_cancelled_apart)
{
    start(LOGGING("<onentry><send event='a' id='costarring' delay='1ms'/>"
                  "<send event='b' id='liquid' delay='1ms'/><cancel sendid='liquid'/></onentry>"));
    ck_assert_str_eq(play("@1"), "a");
}

TEST(a_tag_depends_only_on_the_id)
{
    /* FNV-1a of "foobar" is 0xBF9CF968. Saves hold tags, so this must never change. */
    start(LOGGING("<onentry><send event='b' id='other' delay='1ms'/>"
                  "<send event='a' id='foobar' delay='1ms'/></onentry>"));
    ck_assert_int_eq(sling_cancel(f.machine, 0, 0xBF9CF968U), SLING_OK);
    ck_assert_str_eq(play("@1"), "b");
}

LOOP_TEST(a_blend_is_seconds_at_any_tick_rate, 2)
{
    f.chart_options.ticks_per_second = _i ? 8 : 1000;
    start(CHART("<state><transition event='a' sling:blend='150ms'/><transition event='b' "
                "sling:blend='2ticks'/><transition event='c'/></state>"));
    ck_assert(row_number(0).blend == 0.15F && row_number(2).blend == 0);
    ck_assert(row_number(1).blend == (_i ? 0.25F : 0.002F));
}

/* Conditions and scripts on rows and states, and the variables that they use. */
#include "variables.h"

RULE(a_condition_decides_whether_a_row_is_taken)
{
    hero_states();
    ROW(IDLE, LEAP, JUMP, .when = "jumps > 0", .script = "jumps--");
    ROW(JUMP, LAND, IDLE);
    VARIABLE("jumps", .type = SLING_INT32, .value = 1);
    start();
    expect(sling_send(hero, LEAP), "-Idle -Grounded +Air +Jump");
    expect_value("jumps", "0");
    expect(sling_send(hero, LAND), "-Jump -Air +Grounded +Idle");
    expect(sling_send(hero, LEAP), "IGNORED");
}

RULE(a_condition_without_an_event_is_checked_in_each_update)
{
    hero_states();
    ROW(IDLE, 0, WALK, .when = "speed > LIMIT");
    VARIABLE("speed");
    VARIABLE("LIMIT", .flags = SLING_CONSTANT, .value = 0.1);
    start();
    expect(update(0), "~Alive ~Grounded ~Idle");
    expect(sling_set_number(hero, id_of("speed"), 0.2), "");
    expect(update(0), "-Idle +Walk ~Alive ~Grounded ~Walk");
}

RULE(a_guard_is_asked_only_if_the_condition_holds)
{
    hero_states();
    ROW(IDLE, MOVE, WALK, .when = "ready", ASK("rested"));
    VARIABLE("ready", .type = SLING_BOOL);
    start();
    expect(sling_send(hero, MOVE), "IGNORED");
    sling_set_bool(hero, id_of("ready"), 7);
    expect(sling_send(hero, MOVE), "rested? IGNORED");
    turn_on("rested");
    expect(sling_send(hero, MOVE), "rested? -Idle +Walk");
}

RULE(each_script_runs_just_before_its_callback)
{
    hero_states();
    state(IDLE)->exit_script = "say('exit')";
    state(AIR)->enter_script = "say('enter')";
    state(AIR)->initial_script = "say('initial')";
    state(AIR)->initial_action = record_initial;
    state(WALK)->enter_script = "say('walk')";
    ROW(IDLE, LEAP, AIR, .script = "say('row')", DO("ouch"));
    ROW(IDLE, MOVE, WALK, .script = "say(1, true)");
    FUNCTION("say", say);
    start();
    expect(sling_send(hero, LEAP),
           "exit -Idle -Grounded row ouch enter +Air initial Air:initial +Jump");
    go_to(IDLE);
    expect(sling_send(hero, MOVE), "exit -Idle 1 true walk +Walk");
}

RULE(skipping_an_exit_skips_its_script_but_the_state_counts_as_left)
{
    hero_states();
    state(IDLE)->exit_script = "say('exit')";
    ROW(IDLE, MOVE, WALK, .flags = SLING_SKIP_EXIT);
    ROW(WALK, PING, 0,
        .script = "say(since('Idle'), since('Run'), timeIn('Walk'), timeIn('Idle'))");
    FUNCTION("say", say);
    start();
    expect(sling_send(hero, MOVE), "+Walk");
    expect(advance(30), "");
    expect(sling_send(hero, PING), "30 Infinity 30 0");
}

RULE(a_preview_tests_conditions_and_runs_no_script)
{
    sling_state_id leaf = 0;
    hero_states();
    state(WALK)->enter_script = "steps++";
    ROW(IDLE, MOVE, RUN, .when = "steps > 0");
    ROW(IDLE, MOVE, WALK, .script = "steps++");
    VARIABLE("steps");
    start();
    expect(sling_preview(hero, MOVE, NULL, 0, &leaf, 1, NULL), "");
    ck_assert_uint_eq(leaf, WALK);
    expect_value("steps", "0");
}

RULE(a_held_row_tests_its_condition_again_when_it_is_released)
{
    hero_states();
    state(IDLE)->hold = 10;
    ROW(IDLE, MOVE, WALK, .when = "wanted");
    VARIABLE("wanted", .value = 1);
    start();
    expect(sling_send(hero, MOVE), "BLOCKED");
    sling_set_number(hero, id_of("wanted"), 0);
    expect(advance(10), "");
    ck_assert_uint_eq(sling_waiting(hero, NULL, 0), 0);
}

RULE(starting_resets_the_variables_that_were_not_set_while_stopped)
{
    hero_states();
    ROW(IDLE, HIT, 0, .script = "hp -= 1; combo++");
    VARIABLE("hp", .value = 3);
    VARIABLE("combo", .initial = "hp * 10");
    build();
    expect_value("hp", "3");
    ck_assert_int_eq(sling_set_number(hero, id_of("hp"), 5), SLING_OK);
    sling_start(hero);
    expect_value("combo", "50");
    sling_send(hero, HIT);
    sling_stop(hero);
    expect_value("hp", "4");
    sling_set_number(hero, id_of("combo"), 7);
    sling_start(hero);
    expect_value("hp", "3");
    expect_value("combo", "7");
}

RULE(a_late_variable_gets_its_value_when_its_state_first_enters)
{
    hero_states();
    state(WALK)->enter_script = "steps++";
    VARIABLE("steps", .value = 10, .state = WALK);
    start();
    expect_value("steps", "undefined");
    go_to(WALK);
    expect_value("steps", "11");
    go_to(IDLE);
    go_to(WALK);
    expect_value("steps", "12");
}

RULE(the_start_script_runs_before_any_state_and_var_declares)
{
    hero_states();
    FUNCTION("say", say);
    VARIABLE("hp", .value = 3);
    sling_set_start_script(builder(), "var hp, mood = 'calm', none\nsay(hp, mood, none)");
    build();
    expect(sling_start(hero), "3 calm undefined +Alive +Grounded +Idle");
    expect_value("mood", "calm");
}

RULE(a_payload_is_read_by_its_fields)
{
    const struct hit {
        int16_t power;
        float push;
    } hit = {30, 1.5F};
    hero_states();
    ROW(IDLE, HIT, 0, .when = "_event.data.power > 10",
        .script = "say(_event.name, _event.data.push)");
    ROW(IDLE, HIT, 0, .script = "say(_event.data.power)");
    PAYLOAD(HIT, "power", SLING_INT16, offsetof(struct hit, power));
    PAYLOAD(HIT, "push", SLING_FLOAT, offsetof(struct hit, push));
    FUNCTION("say", say);
    sling_add_events(builder(), ONE_ROW(sling_event_def, HIT, "hit", 0));
    start();
    expect(sling_send_with(hero, HIT, &hit, sizeof hit), "hit 1.5");
    expect(sling_send_with(hero, HIT, &hit, sizeof hit - 1), "hit undefined");
    expect(sling_send(hero, HIT), "undefined");
}

RULE(joining_texts_at_run_time_ends_the_script_with_an_error)
{
    hero_states();
    ROW(IDLE, MOVE, WALK, .script = "say(1); x = x + 1; say(2)", DO("ouch"));
    ROW(IDLE, LEAP, JUMP, .when = "x + 1");
    ROW(WALK, PING, 0, .script = "log('x is ' + x + ', ' + (1 + 2), 1 + 2 + x); log(x + x)");
    VARIABLE("x", .initial = "'a'");
    FUNCTION("say", say);
    FUNCTION("log", say, .flags = SLING_JOINS_TEXTS);
    start();
    expect(sling_send(hero, LEAP), "ERROR_VALUE");
    expect(sling_send(hero, MOVE), "-Idle 1 ouch +Walk ERROR_VALUE");
    expect_value("x", "a");
    expect(sling_send(hero, PING), "x is a, 3 3a aa");
}

RULE(the_deepest_active_tag_counts)
{
    hero_states();
    state(ALIVE)->tags = (const sling_tag[]){{"anim", "idle"}, {"mortal", NULL}, {0}};
    state(RUN)->tags = (const sling_tag[]){{"anim", "run"}, {0}};
    start();
    ck_assert_str_eq(sling_active_tag(hero, "anim"), "idle");
    go_to(RUN);
    ck_assert_str_eq(sling_active_tag(hero, "anim"), "run");
    ck_assert_str_eq(sling_active_tag(hero, "mortal"), "");
    ck_assert_ptr_null(sling_state_tag(fixture.chart, RUN, "mortal"));
    ck_assert_str_eq(sling_state_tag(fixture.chart, RUN, "anim"), "run");
    go_to(DEAD);
    ck_assert_ptr_null(sling_active_tag(hero, "anim"));
}

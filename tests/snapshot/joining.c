/* A load with SLING_MAP_CALLBACKS: the exits and enters that lead to the saved states. */
#include "saved.h"
#include "variables/variables.h"

static const sling_mapping with_callbacks = {.size = sizeof with_callbacks,
                                             .flags = SLING_MAP_CALLBACKS};

#define join(save) sling_load_mapped(hero, (save).bytes, (save).size, &with_callbacks)
#define join_crowd(save) \
    sling_crowd_load_mapped(fixture.crowd, (save).bytes, (save).size, &with_callbacks)

static saved save_in(sling_state_id leaf)
{
    start();
    go_to(leaf);
    advance(7);
    return save_of(hero);
}

RULE(a_fresh_machine_enters_all_the_saved_states)
{
    hero_chart();
    const saved save = save_in(WALK);
    build();
    player->shows_time = 1;
    expect(join(save), "+Alive@7 +Grounded@7 +Walk@7");
}

RULE(a_running_machine_leaves_and_enters_only_what_differs)
{
    hero_chart();
    const saved falling = save_in(FALL);
    const saved walking = save_in(WALK);
    expect(join(walking), "");
    expect(join(falling), "-Walk -Grounded +Air +Fall");
    build();
    const saved stopped = save_of(hero);
    start();
    expect(join(stopped), "-Idle -Grounded -Alive");
    ck_assert_uint_eq(sling_checksum(hero), (build(), sling_checksum(hero)));
}

static sling_status send_later(sling_machine *m)
{
    return sling_send_delayed(m, HIT, 5, 0, NULL, 0);
}

RULE(what_the_enters_did_to_the_saved_machine_is_not_done_twice)
{
    fixture.options.store_length = 2;
    hero_chart();
    state(WALK)->enter_script = "steps++";
    ROW(WALK, 0, RUN, .when = "steps > 0"); /* true, but the owner has not checked it yet */
    VARIABLE("steps", .value = -1);
    save_in(WALK);
    sling_set_number(hero, id_of("steps"), 1);
    const saved save = save_of(hero);
    const uint64_t checksum = sling_checksum(hero);
    sling_stop(hero);
    clear_logs();
    when("+Walk", SEND(DIE));
    when("+Grounded", CALL(send_later));
    expect(join(save), "+Alive +Grounded (KEPT) +Walk (QUEUED)");
    ck_assert_uint_eq(sling_checksum(hero), checksum);
}

RULE(an_error_from_the_steps_after_a_load_is_no_refusal)
{
    hero_chart();
    saved save = save_in(WALK);
    VARIABLE("hp", .type = SLING_INT32, .value = 3);
    sling_add_transitions(builder(), ONE_ROW(sling_transition_def, .from = WALK, .to = RUN,
                                             .when = "hp > 0", .script = "hp = 0 / 0"));
    start();
    const sling_status status = join(save);
    ck_assert_int_eq(status, SLING_ERROR_VALUE);
    ck_assert(!sling_is_refusal(status) && sling_is_in(hero, RUN));
    save.size--;
    ck_assert(sling_is_refusal(join(save)) && sling_is_in(hero, RUN));
}

static sling_status kill_the_hero(sling_machine *m)
{
    (void)m;
    return sling_crowd_send(fixture.crowd, HERO, DIE);
}

CROWD_TEST(a_crowd_ends_as_it_was_saved_whatever_its_agents_tell_each_other)
{
    hero_chart();
    start();
    sling_crowd_start(fixture.crowd, HERO + 1);
    const saved save = save_of_crowd(fixture.crowd);
    const uint64_t checksum = sling_crowd_checksum(fixture.crowd);
    build();
    sling_crowd_start(fixture.crowd, HERO + 2);
    clear_logs();
    when_user(player + 1, "+Idle", CALL(kill_the_hero));
    ck_assert_int_eq(join_crowd(save), SLING_OK);
    ck_assert_str_eq(player[1].call_log, "+Alive +Grounded +Idle (OK)");
    ck_assert_str_eq(player[2].call_log, "-Idle -Grounded -Alive");
    ck_assert_uint_eq(sling_crowd_checksum(fixture.crowd), checksum);
}

LOOP_TEST_IN(an_agent_that_frees_itself_during_a_load_stays_freed, MODE_AGENT, 2)
{
    hero_chart();
    save_in(FALL);
    sling_crowd_start(fixture.crowd, HERO + 1);
    const saved save = save_of_crowd(fixture.crowd);
    start();
    when(_i ? "+Air" : "-Idle", CALL(sling_machine_free));
    expect(join_crowd(save), _i ? "-Idle -Grounded +Air (OK)" : "-Idle (OK)");
    ck_assert(!sling_is_in(hero, 0));
    ck_assert_uint_eq(leaf_of_agent(fixture.crowd, HERO + 1), IDLE);
}

static sling_status free_everything(sling_machine *m)
{
    if (fixture.crowd)
        sling_crowd_free(fixture.crowd);
    else
        sling_machine_free(m);
    sling_chart_free(fixture.chart);
    fixture.machine = NULL;
    fixture.crowd = NULL;
    fixture.chart = NULL;
    return SLING_OK;
}

LOOP_TEST_IN(a_callback_of_a_load_may_free_the_machine_and_its_chart, MODE_MACHINE | MODE_AGENT, 4)
{
    hero_chart();
    const saved save = save_in(FALL);
    const saved all = fixture.crowd ? save_of_crowd(fixture.crowd) : save;
    start();
    when(_i & 1 ? "+Air" : "-Idle", CALL(free_everything));
    const sling_status status = _i & 2 && fixture.crowd ? join_crowd(all) : join(save);
    ck_assert_str_eq(take_log(player, status),
                     _i & 1 ? "-Idle -Grounded +Air (OK) GONE" : "-Idle (OK) GONE");
}

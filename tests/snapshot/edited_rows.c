/* Which row of an edited chart a fired timer, a computed time or a waiting transition belongs to.
 */
#include "saved.h"
#include "variables/variables.h"

static void insert_row(size_t number, sling_transition_def row)
{
    memmove(&fixture.rows[number + 1], &fixture.rows[number],
            (fixture.row_count++ - number) * sizeof row);
    fixture.rows[number] = row;
}

/* Two timers that only their times tell apart, of which the first has fired. */
static void start_between_two_timers(void)
{
    hero_states();
    ROW(IDLE, 0, 0, .after = 100, DO("first"));
    ROW(IDLE, 0, 0, .after = 200, DO("second"));
    start();
    expect(advance(150), "first");
}

static const uint32_t retuned[][2] = {{120, 200}, {300, 200}, {200, 400}, {50, 100}, {7, 7}};

LOOP_TEST_IN(a_timer_that_has_fired_stays_so_when_it_is_retuned, MODE_MACHINE | MODE_AGENT,
             MEANS *COUNT(retuned))
{
    start_between_two_timers();
    fixture.rows[0].after = retuned[_i / MEANS][0];
    fixture.rows[1].after = retuned[_i / MEANS][1];
    ck_assert_int_eq(carry_by(_i % MEANS, reporting(0)), SLING_OK);
    expect(advance(1000), "second");
}

EDIT_TEST(it_stays_so_at_another_tick_rate_however_its_time_is_rounded)
{
    start_between_two_timers();
    fixture.options.ticks_per_second = 64;
    fixture.rows[0].after = 7;
    fixture.rows[1].after = 13;
    expect_carry(reporting(0), "");
    expect(advance(1000), "second");
}

EDIT_TEST(it_stays_so_when_timers_are_added_swapped_or_removed)
{
    start_between_two_timers();
    insert_row(0, (sling_transition_def){.from = IDLE, .after = 50, DO("added")});
    expect_carry(reporting(0), "");
    insert_row(0, fixture.rows[--fixture.row_count]);
    expect_carry(reporting(0), "");
    insert_row(3, (sling_transition_def){.from = IDLE, .after = 100, DO("twin")});
    expect_carry(reporting(0), "");
    expect(advance(1), "added twin");
    fixture.row_count = 1;
    expect_carry(reporting(0), "");
    expect(advance(1000), "second");
}

EDIT_TEST(it_stays_so_when_its_action_changes)
{
    start_between_two_timers();
    fixture.rows[0].script = fixture.rows[1].script = "1";
    expect_carry(reporting(0), "");
    fixture.row_count = 1;
    expect_carry(reporting(0), "");
    fixture.rows[0] = (sling_transition_def){.from = IDLE, .after_expr = "500", DO("again")};
    expect_carry(reporting(0), "");
    expect(advance(1000), "");
}

TEST(a_retuned_timer_of_an_older_save_stays_fired_if_it_is_the_only_one)
{
    static const char body[] = "\x00\xE8\x07\x00\x01"
                               "\x02\x09Idle\0\x64\x00"
                               "\x03\x09Idle\0\x00\x0A\x00"
                               "\x00";
    const saved save = forged(1, body, sizeof body - 1);
    hero_states();
    ROW(IDLE, 0, 0, .after = 20, DO("yawn"));
    build();
    expect(sling_load(hero, save.bytes, save.size), "");
    expect(advance(1), "");
}

static void start_with_a_paused_timer(void)
{
    hero_states();
    STATE(PAST, GROUNDED, .kind = SLING_HISTORY, .flags = SLING_RESUME);
    ROW(IDLE, 0, WALK, .after = 500);
    start();
    advance(100);
    go_to(DEAD);
    fixture.rows[0] = (sling_transition_def){.from = IDLE, .after_expr = "300", .to = WALK};
}

EDIT_TEST(a_computed_time_that_an_edit_gives_a_paused_state_is_worked_out_when_it_resumes)
{
    start_with_a_paused_timer();
    expect_carry(reporting(0), "");
    expect_carry(reporting(0), "");
    go_to(PAST);
    expect(advance(199), "");
    expect(advance(1), "-Idle +Walk");
}

TEST(so_is_one_that_format_2_called_endless)
{
    static const char body[] = "\x00\xE8\x07\x00\x01"
                               "\x02\x09"
                               "Dead\0\x00\x00"
                               "\x04\x11Grounded\0\x09Idle\0"
                               "\x10\x11Grounded\0\x09Idle\0\x64"
                               "\x12\x09Idle\0\x09Walk\0\x00\xFF\xFF\xFF\xFF\x0F\x01"
                               "\x00";
    const saved save = forged(2, body, sizeof body - 1);
    start_with_a_paused_timer();
    edit_chart();
    free_old_chart();
    expect(sling_load(hero, save.bytes, save.size), "");
    go_to(PAST);
    expect(advance(200), "-Idle +Walk");
}

EDIT_TEST(a_computed_time_stays_with_its_row_when_another_goes_above)
{
    hero_states();
    ROW(IDLE, 0, 0, .after_expr = "100", DO("old"));
    start();
    insert_row(0, (sling_transition_def){.from = IDLE, .after_expr = "300", DO("new")});
    expect_carry(reporting(0), "");
    expect(advance(100), "old");
    expect(advance(200), "new");
}

static void start_waiting(void)
{
    hero_states();
    state(IDLE)->hold = 10;
    ROW(IDLE, MOVE, WALK, IF("yes"));
    start();
    turn_on("yes");
    expect(sling_send(hero, MOVE), "BLOCKED");
}

EDIT_TEST(a_waiting_row_still_goes_when_another_is_put_above_it)
{
    start_waiting();
    insert_row(0, (sling_transition_def){.from = IDLE, .on = MOVE, .to = WALK, .when = "false"});
    expect_carry(reporting(0), "");
    insert_row(0, (sling_transition_def){
                      .from = IDLE, .on = MOVE, .to = WALK, IF("no"), .guard_name = "no"});
    expect_carry(reporting(0), "");
    expect(advance(10), "-Idle +Walk");
}

EDIT_TEST(if_only_their_callbacks_differ_a_move_finds_it_and_a_load_reports_it)
{
    start_waiting();
    insert_row(0, (sling_transition_def){.from = IDLE, .on = MOVE, .to = WALK, IF("no")});
    expect_carry(reporting(0), _i == BY_MOVE ? "" : "lost-waiting:Walk PARTIAL");
    expect(advance(10), _i == BY_MOVE ? "-Idle +Walk" : "");
}

RULE(after_a_constant_is_edited_the_first_tick_checks_the_rows)
{
    hero_states();
    ROW(IDLE, 0, WALK, .when = "LIMIT < 5");
    VARIABLE("LIMIT", .flags = SLING_CONSTANT, .value = 10);
    start();
    const saved save = save_of(hero);
    sling_replace_variables(builder(),
                            ONE_ROW(sling_variable_def, .name = "LIMIT", .flags = SLING_CONSTANT));
    build();
    expect(sling_load(hero, save.bytes, save.size), "");
    expect(advance(1), "-Idle +Walk");
}

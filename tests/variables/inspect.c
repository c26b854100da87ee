/* Expressions in traces, diagrams and checks. */
#include "variables.h"

static void note_record(const sling_trace *record, void *context)
{
    char line[128];
    (void)context;
    sling_trace_format(record, line, sizeof line);
    if (record->kind == SLING_TRACE_CONDITION || record->kind == SLING_TRACE_ASSIGN)
        note(record->user, line);
}

TEST_IN(a_trace_shows_assignments_and_why_a_condition_failed, MODE_MACHINE | MODE_AGENT)
{
    fixture.options.trace = note_record;
    hero_states();
    ROW(IDLE, GO, 0, .when = "stamina\n    >= 18", .script = "var mood = 'keen'");
    VARIABLE("stamina", .value = 12);
    start();
    expect(sling_send(hero, GO), "stamina >= 18 is false: stamina is 12 IGNORED");
    expect(sling_set_number(hero, id_of("stamina"), 18.5), "stamina = 18.5");
    expect(sling_send(hero, GO), "stamina >= 18 is true: stamina is 18.5 mood = 'keen'");
}

static sling_trace kept[2];

static void keep_record(const sling_trace *record, void *context)
{
    if (record->kind == SLING_TRACE_CONDITION || record->kind == SLING_TRACE_ASSIGN)
        kept[record->kind == SLING_TRACE_ASSIGN] = *record;
    (void)context;
}

TEST_IN(a_copy_of_a_record_is_formatted_without_its_machine, MODE_MACHINE | MODE_AGENT)
{
    char line[128];
    fixture.options.trace = keep_record;
    hero_states();
    ROW(IDLE, GO, 0, .when = "stamina >= 18", .script = "stamina = 0");
    VARIABLE("stamina", .value = 20);
    start();
    expect(sling_send(hero, GO), "");
    sling_trace_format(&kept[0], line, sizeof line);
    ck_assert_str_eq(line, "stamina >= 18 is true");
    sling_trace_format(&kept[1], line, sizeof line);
    ck_assert_str_eq(line, "stamina is assigned");
}

TEST(a_diagram_shows_conditions_and_scripts)
{
    static char text[8192];
    hero_states();
    state(WALK)->enter_script = "\n  x = 1\n  x++\n";
    ROW(IDLE, 0, WALK, .when = "x == 2", .after_expr = "x * 5", .script = "x--");
    VARIABLE("x");
    build();
    ck_assert_int_eq(sling_draw(fixture.chart, NULL, SLING_DOT, text, sizeof text, NULL), SLING_OK);
    ck_assert_ptr_nonnull(strstr(text, "after x * 5 [x == 2] / x--"));
    ck_assert_ptr_nonnull(strstr(text, "entry / x = 1 x++"));
}

static void note_finding(const sling_finding *finding, void *context)
{
    char line[128];
    sling_finding_format(finding, line, sizeof line);
    note(context, line);
}

TEST(a_check_finds_unread_variables_and_takes_a_condition_for_a_guard)
{
    STATE(IDLE, 0);
    STATE(WALK, 0);
    ROW(IDLE, 0, WALK, .when = "speed > 0", .script = "steps++; steps += 2; speed = turns++");
    ROW(IDLE, 0, WALK, .after_expr = "speed");
    ROW(IDLE, 0, WALK, .after = 5);
    ROW(WALK, 0, IDLE, .when = "speed < 0");
    VARIABLE("speed");
    VARIABLE("steps");
    VARIABLE("turns");
    build();
    ck_assert_str_eq(
        take_log(player, sling_check(fixture.chart, NULL, 0, note_finding, player)),
        "no expression reads the variable \"steps\"; remove it, unless the host reads it");
}

TEST(a_field_that_a_script_only_assigns_is_there_for_the_game_to_read)
{
    STATE(IDLE, 0);
    ROW(IDLE, GO, 0, .script = "hp -= 1; alarm = true");
    VARIABLE("hp", .type = SLING_FLOAT, .flags = SLING_FIELD);
    VARIABLE("alarm", .type = SLING_BOOL, .flags = SLING_FIELD, .offset = 4);
    VARIABLE("spare", .type = SLING_BOOL, .flags = SLING_FIELD, .offset = 5);
    build();
    ck_assert_str_eq(
        take_log(player, sling_check(fixture.chart, NULL, 0, note_finding, player)),
        "no expression reads the variable \"spare\"; remove it, unless the host reads it");
}

LOOP_TEST(a_row_does_not_repeat_if_entering_sets_what_its_condition_reads, 3)
{
    STATE(IDLE, 0);
    ROW(IDLE, 0, IDLE, .when = "hits >= 3");
    ROW(IDLE, GO, 0, .after_expr = _i == 2 ? "hits = 0" : "hits");
    VARIABLE("hits", .state = IDLE, .flags = _i == 1 ? SLING_RESET_ON_ENTRY : 0);
    build();
    const char *said = take_log(player, sling_check(fixture.chart, NULL, 0, note_finding, player));
    ck_assert_int_eq(strstr(said, "endless loop") == NULL, _i > 0);
}

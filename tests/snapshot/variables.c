/* Saves in format 2: variables, computed times and the generator. Every later release must load
 * the files of format-2 whole, so neither they nor add_format_2_rows() may ever change. */
#include "variables/variables.h"
#include "saved.h"

static void add_format_2_rows(void)
{
    hero_states();
    state(WALK)->hold_expr = "hp * 10";
    ROW(IDLE, MOVE, WALK, .script = "hp -= 0.5; mood = 'keen'; roll = Math.random(); late = 4");
    ROW(WALK, 0, RUN, .after_expr = "hp * 100", .until_expr = "Infinity");
    ROW(0, PING, 0, .script = "say(hp, mood, roll, late, since('Idle'), Math.random())");
    VARIABLE("hp", .value = 3);
    VARIABLE("mood", .type = SLING_TEXT);
    VARIABLE("roll");
    VARIABLE("late", .value = 1, .state = DEAD);
    FUNCTION("say", say);
}

static void play(void)
{
    add_format_2_rows();
    start();
    sling_seed(hero, 5);
    sling_send(hero, MOVE);
    advance(10);
    clear_logs();
}

static void expect_played(void)
{
    expect(sling_send(hero, PING), "2.5 keen 0.386768045983934 4 10 0.7523070158382239");
    ck_assert_uint_eq(sling_next_deadline(hero), 15);
    expect(advance(239), "");
    expect(advance(1), "-Walk +Run");
}

TEST_IN(format_2_loads_whole, MODE_MACHINE | MODE_AGENT)
{
    add_format_2_rows();
    build();
    const saved save =
        read_fixture(fixture.crowd ? "format-2/crowd.save" : "format-2/machine.save");
    expect(fixture.crowd ? sling_crowd_load(fixture.crowd, save.bytes, save.size)
                         : sling_load(hero, save.bytes, save.size),
           "");
    expect_played();
}

RULE(a_load_brings_back_all_that_expressions_keep)
{
    play();
    const saved save = save_of(hero);
    const uint64_t checksum = sling_checksum(hero);
    expect_played();
    expect(sling_load(hero, save.bytes, save.size), "");
    ck_assert_uint_eq(sling_checksum(hero), checksum);
    expect_played();
}

RULE(a_copy_has_the_same_future_on_another_clock)
{
    play();
    sling_machine *copy = sling_machine_new(fixture.chart, player);
    sling_machine_copy(copy, hero);
    expect_played();
    sling_machine_copy(hero, copy);
    sling_machine_free(copy);
    expect_played();
}

RULE(variables_and_the_generator_count_in_the_checksum)
{
    play();
    const uint64_t first = sling_checksum(hero);
    sling_set_number(hero, id_of("hp"), 1);
    const uint64_t second = sling_checksum(hero);
    sling_seed(hero, 6);
    ck_assert(first != second && second != sling_checksum(hero));
}

RULE(a_stopped_machine_keeps_what_was_set_on_it)
{
    add_format_2_rows();
    build();
    sling_set_number(hero, id_of("hp"), 8);
    const saved save = save_of(hero);
    build();
    expect(sling_load(hero, save.bytes, save.size), "");
    sling_start(hero);
    expect_value("hp", "8");
}

TEST(format_1_cannot_have_the_records_of_format_2)
{
    play();
    saved save = read_fixture("format-2/machine.save");
    save.bytes[4] = 1;
    seal(&save);
    expect(sling_load(hero, save.bytes, save.size), "ERROR_SAVE_DAMAGED");
}

RULE(variables_move_to_an_edited_chart_by_name)
{
    const sling_rename renames[] = {
        {.old_name = "hp", .new_name = "life", .kind = SLING_RENAME_VARIABLE}};
    sling_mapping mapping = reporting(0);
    mapping.renames = renames;
    mapping.rename_count = COUNT(renames);
    mapping.rename_size = sizeof renames[0];
    play();
    const saved save = save_of(hero);
    forget_builder();
    fixture.options.ticks_per_second = 100;
    fixture.row_count = 0;
    state(WALK)->hold_expr = NULL;
    ROW(WALK, 0, RUN, .after_expr = "1");
    ROW(WALK, 0, 0, .after_expr = "fresh * 5", DO("new"));
    VARIABLE("fresh", .initial = "life * 10");
    VARIABLE("life", .type = SLING_INT32);
    VARIABLE("mood", .type = SLING_TEXT, .initial = "0 ? 'keen' : 'calm'");
    VARIABLE("roll", .type = SLING_TEXT);
    build();
    expect(sling_load(hero, save.bytes, save.size), "ERROR_MISMATCH");
    expect(sling_load_mapped(hero, save.bytes, save.size, &mapping),
           "lost-variable:roll lost-variable:late PARTIAL");
    expect_value("life", "2");
    expect_value("mood", "keen");
    expect(advance(8), "");
    expect(advance(1), "new");
    expect(advance(14), "");
    expect(advance(1), "-Walk +Run");
}

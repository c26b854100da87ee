/* The locomotion example's chart as a file, against its tables in C. */
#include "fixture.h"

#include "../../doc/examples/locomotion_bindings.h"
#include "support/choices.h"

static void write_record(const sling_trace *record, void *context)
{
    const struct hero *hero = record->user;
    char line[128];
    if (record->kind == SLING_TRACE_GUARD || record->kind == SLING_TRACE_CONDITION)
        snprintf(line, sizeof line, "row from %u to %u: %d", (unsigned)record->source,
                 (unsigned)record->target,
                 (int)record->result); /* a file asks guards in its conds */
    else
        sling_trace_format(record, line, sizeof line);
    append(context, "%s at %a %a\n", line, (double)hero->x, (double)hero->y);
}

/* Plays the example's script and then random input, and returns the states that frames ended in. */
static unsigned play_on(const sling_chart *chart)
{
    static const char *const commands[] = {"left", "right", "stop", "sprint", "jump"};
    struct hero hero = {.y = PLATFORM_HEIGHT};
    sling_machine *machine = sling_machine_new(chart, &hero);
    test_choices choices = choices_seeded(1);
    unsigned visited = 0;
    ck_assert_int_eq(sling_start(machine), SLING_OK);
    play_script(machine);
    for (int frame = 0; frame < 20000; frame++) {
        if (frame % 500 == 0) /* back to the ledge, for coyote time */
            hero = (struct hero){.x = LEDGE_X - 0.5F, .y = PLATFORM_HEIGHT, .stick = 1.0F};
        if (chance(&choices, 5))
            obey(machine, commands[choose_below(&choices, COUNT(commands))]);
        run_frame(machine);
        visited |= 1U << sling_current(machine);
    }
    sling_machine_free(machine);
    return visited;
}

static void assert_same_lines(const char *expected, const char *found)
{
    size_t same = 0;
    while (expected[same] && expected[same] == found[same])
        same++;
    const size_t from = same < 200 ? 0 : same - 200;
    ck_assert_msg(expected[same] == found[same], "tables:\n%.400s\nfile:\n%.400s", expected + from,
                  found + from);
}

TEST(the_file_gives_the_same_trace_as_the_tables)
{
    text from_tables = {0};
    text from_file = {0};
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stdout)); /* the example talks */
    sling_chart *tables = build_chart(write_record, &from_tables);
    f.chart_options.trace = write_record;
    f.chart_options.trace_context = &from_file;
    f.options.resolve = NULL;
    BIND(bindings);
    ck_assert_int_eq(load_shipped("doc/examples/locomotion.scxml"), SLING_OK);
    ck_assert_str_eq(text_of(&f.messages), "");
    f.chart = sling_build(f.builder);

    ck_assert_uint_eq(play_on(tables),
                      1U << IDLE | 1U << WALK | 1U << RUN | 1U << JUMP | 1U << FALL | 1U << COYOTE);
    play_on(f.chart);
    assert_same_lines(text_of(&from_tables), text_of(&from_file));
    sling_chart_free(tables);
    free_text(&from_tables);
    free_text(&from_file);
}

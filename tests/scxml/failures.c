/* Memory that runs out, and files that cannot or must not be read. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Small pieces come from shared blocks, so a failure only meets the piece that needs a new block.
 * A longer name for one binding shifts them all, until each piece has had its turn. */
enum { MOST_PADDING = 4096 };

#define RICH_CHART                                                                           \
    CHART_WITH(                                                                              \
        "initial='A B'",                                                                     \
        "<datamodel><data id='d'/></datamodel><parallel sling:update='u' sling:update1='v'>" \
        "<state id='A'><history/><onentry><if cond='g or In(B)'><log label='l' expr='x'/>"   \
        "<else/><script>a() b()</script></if><send event='e' id='i' delay='1ms'/></onentry>" \
        "<state><transition event='e f.*' cond='!g' target='Z'><cancel sendid='i'/>"         \
        "<raise event='r'/></transition></state><final id='Z'/></state>"                     \
        "<state id='B'><!-- \xC3\xA9 --></state></parallel>")

static const struct {
    const char *xml;
    sling_status status;
} starved[] = {
    {RICH_CHART, SLING_OK},
    {CHART("<state id='A' initial='a'><stat/><onexit><cancel sendid='i'/></onexit></state>"),
     SLING_ERROR_CHART},
};

static void assert_nothing_builds(void)
{
    sling_builder_clear_error(f.builder);
    ck_assert_ptr_null(sling_build(f.builder));
}

static void fail_each_allocation(const char *xml, sling_status otherwise)
{
    for (size_t nth = 1;; nth++) {
        unload();
        ck_assert_uint_eq(f.allocator.live_blocks, 0);
        f.builder = sling_builder_new(&f.chart_options);
        const size_t failures = f.allocator.failures;
        allocator_fail(&f.allocator, nth);
        const sling_status status =
            sling_scxml_load_buffer(f.builder, xml, strlen(xml), "t", &f.options);
        f.allocator.fail_at = 0;
        const int has_failed = f.allocator.failures > failures;
        ck_assert_int_eq(status, has_failed ? SLING_ERROR_MEMORY : otherwise);
        if (!has_failed)
            return;
        ck_assert_ptr_nonnull(strstr(text_of(&f.messages), "memory"));
        assert_nothing_builds();
    }
}

LOOP_TEST(each_allocation_may_fail_without_a_leak_or_half_a_chart, COUNT(starved))
{
    for (int padding = 1; padding < MOST_PADDING; padding += 8) {
        text name = {0};
        append(&name, "%0*d", padding, 0);
        const sling_scxml_binding bindings[] = {
            {name.start, .event = 9}, {"B", .state = 9}, {"a", .action = note_action, .data = "a"}};
        BIND(bindings);
        fail_each_allocation(starved[_i].xml, starved[_i].status);
        free_text(&name);
    }
}

TEST(memory_may_run_out_while_a_suggestion_is_sought)
{
    text xml = {0};
    append(&xml, "<scxml initial='z1'>");
    for (int i = 0; i < 200; i++)
        append(&xml, "<state id='s%d'/>", i);
    append(&xml, "</scxml>");
    fail_each_allocation(xml.start, SLING_ERROR_CHART);
    free_text(&xml);
}

TEST(a_builder_takes_a_good_file_after_a_bad_one)
{
    static const char good[] = CHART("<state id='A'/>");
    ck_assert_int_eq(load(CHART("<state id='B'/><state id='A' initial='x'/>")), SLING_ERROR_CHART);
    ck_assert_int_eq(sling_scxml_load_buffer(f.builder, good, sizeof good, "t", &f.options),
                     SLING_OK);
    ck_assert_str_eq(start_loaded(), "+A");
    ck_assert_uint_eq(sling_chart_states(f.chart, NULL, 0), 1);
}

static const char PATH_PATTERN[] = "scxml-test-XXXXXX";
static char path[sizeof PATH_PATTERN];

/* Pads the file with zeros, which a load ignores, to `size` if that is more. */
static void write_file(const char *xml, off_t size)
{
    const int file = mkstemp(memcpy(path, PATH_PATTERN, sizeof path));
    ck_assert_int_eq(write(file, xml, strlen(xml)), (ssize_t)strlen(xml));
    ck_assert(!size || ftruncate(file, size) == 0);
    close(file);
}

static sling_status load_as_file(const char *xml, off_t size)
{
    write_file(xml, size);
    const sling_status status = load_path(path);
    remove(path);
    return status;
}

TEST(a_file_too_large_is_refused_unread)
{
    ck_assert_int_eq(load_as_file(CHART("<state/>"), SLING_SCXML_MAX_BYTES + 1), SLING_ERROR_LIMIT);
    ck_assert_uint_lt(f.allocator.peak_bytes, 10000);
    ck_assert_int_eq(load_as_file(CHART("<state/>"), SLING_SCXML_MAX_BYTES), SLING_OK);
}

TEST(memory_may_run_out_while_a_file_is_read)
{
    f.builder = sling_builder_new(&f.chart_options);
    write_file(CHART("<state/>"), 0);
    allocator_fail(&f.allocator, 1);
    const sling_status status = sling_scxml_load_file(f.builder, path, &f.options);
    remove(path);
    ck_assert_int_eq(status, SLING_ERROR_MEMORY);
}

TEST(a_missing_file_a_folder_and_an_empty_file_are_told_apart)
{
    ck_assert_int_eq(load_path("no such.scxml"), SLING_ERROR_FILE);
    ck_assert_str_eq(text_of(&f.messages),
                     "no such.scxml: error: cannot read the file: No such file or directory\n");
    ck_assert_int_eq(load_path("."), SLING_ERROR_FILE);
    ck_assert_str_eq(text_of(&f.messages), ".: error: cannot read the file: Is a directory\n");
    ck_assert_int_eq(load_as_file("", 0), SLING_ERROR_CHART);
}

TEST(a_pipe_is_read_to_its_end)
{
    int ends[2];
    text xml = {0};
    text name = {0};
    append(&xml, "<scxml>%10000s<state id='A'/></scxml>", "");
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], xml.start, xml.length), (ssize_t)xml.length);
    close(ends[1]);
    append(&name, "/dev/fd/%d", ends[0]);
    ck_assert_int_eq(load_path(name.start), SLING_OK);
    ck_assert_str_eq(start_loaded(), "+A");
    close(ends[0]);
    free_text(&xml);
    free_text(&name);
}

/* Each would load if the other file, which the `@` names, were read. */
static const struct {
    const char *other_file;
    const char *xml;
    const char *message;
} outside_references[] = {
    {"<state/>", "<!DOCTYPE scxml [<!ENTITY e SYSTEM '@'>]><scxml>&e;</scxml>", "is never read"},
    {"<!ENTITY e 'A'>", "<!DOCTYPE scxml SYSTEM '@'><scxml><state id='&e;'/></scxml>",
     "undefined entity"},
    {"<!ENTITY e 'A'>",
     "<!DOCTYPE scxml [<!ENTITY % p SYSTEM '@'>%p;]><scxml><state id='&e;'/></scxml>",
     "undefined entity"},
    {"<state/>", "<scxml><include xmlns='http://www.w3.org/2001/XInclude' href='@'/></scxml>",
     "the chart is empty"},
};

LOOP_TEST(no_other_file_is_ever_read, COUNT(outside_references))
{
    const char *pattern = outside_references[_i].xml;
    const char *mark = strchr(pattern, '@');
    text xml = {0};
    write_file(outside_references[_i].other_file, 0);
    append(&xml, "%.*s%s%s", (int)(mark - pattern), pattern, path, mark + 1);
    const sling_status status = load(xml.start);
    remove(path);
    ck_assert_int_eq(status, SLING_ERROR_CHART);
    ck_assert_msg(strstr(f.messages.start, outside_references[_i].message), "%s", f.messages.start);
    free_text(&xml);
}

TEST(options_with_a_size_that_no_release_could_have_are_refused)
{
    static sling_scxml_options options[1000];
    options->size = sizeof options;
    sling_builder *b = sling_builder_new(NULL);
    const char *xml = CHART("<state/>");
    ck_assert_int_eq(sling_scxml_load_buffer(b, xml, strlen(xml), NULL, options),
                     SLING_ERROR_ARGUMENT);
    sling_builder_free(b);
}

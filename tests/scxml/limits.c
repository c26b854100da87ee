/* Each limit, at it and past it; and the cost of large files. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024, MOST_MESSAGES = 100000 };

/* A file made of `head`, `opening` so many times, `middle`, `closing` as often, and `tail`. Each
 * `@` in an opening stands for its number. */
typedef struct shape {
    const char *head, *opening, *middle, *closing, *tail;
} shape;

static sling_status load_shape(const shape *parts, int count)
{
    text xml = {0};
    append(&xml, "<scxml xmlns:s='urn:stateling:1' xmlns:x='x'>%s", parts->head);
    for (int i = 0; i < count; i++) {
        const char *rest = parts->opening;
        for (const char *mark; (mark = strchr(rest, '@')) != NULL; rest = mark + 1)
            append(&xml, "%.*s%d", (int)(mark - rest), rest, i);
        append(&xml, "%s", rest);
    }
    append(&xml, "%s", parts->middle);
    for (int i = 0; i < count; i++)
        append(&xml, "%s", parts->closing);
    append(&xml, "%s</scxml>", parts->tail);
    const sling_status status = load(xml.start);
    free_text(&xml);
    return status;
}

static void assert_only_message(const char *part)
{
    const char *said = text_of(&f.messages);
    ck_assert_msg(strstr(said, part) && !strchr(said, '\n')[1], "%.400s", said);
}

static const struct {
    shape file;
    int most;
    sling_status refusal;
    const char *message;
} limits[] = {
    {{"<state xmlns:y='", "n", "", "", "'><y:y xmlns=''/></state>"},
     LONGEST_NAME,
     SLING_ERROR_LIMIT,
     "at most 1024 bytes in the name of a namespace"},
    {{"", "<state/>", "", "", ""}, SLING_MAX_STATES, SLING_ERROR_LIMIT, "at most 65535 states"},
    {{"", "<state>", "", "</state>", ""},
     SLING_MAX_DEPTH,
     SLING_ERROR_LIMIT,
     "at most 64 levels of nested states"},
    {{"<state/>", "<x:x>", "", "</x:x>", ""},
     SLING_SCXML_MAX_NESTING - 1,
     SLING_ERROR_LIMIT,
     "at most 256 levels of nested elements"},
    {{"<state><onentry>", "<if cond='true'>", "", "</if>", "</onentry></state>"},
     SLING_SCXML_MAX_NESTING - 3,
     SLING_ERROR_LIMIT,
     "at most 256 levels of nested elements"},
    {{"<state><transition cond='", "(", "false", ")", "'/></state>"},
     SLING_MAX_EXPRESSION_DEPTH,
     SLING_ERROR_CHART,
     "nested more than 512 deep"},
    {{"<state><transition event='", "e@ ", "", "", "'/></state>"},
     SLING_MAX_EVENTS,
     SLING_ERROR_LIMIT,
     "at most 65535 events"},
    {{"<state id='", "n", "", "", "'><state><final/></state></state>"},
     LONGEST_NAME,
     SLING_ERROR_CHART,
     "the most is 1024 bytes"},
    {{"<state><transition event='", "n", "", "", "'/></state>"},
     LONGEST_NAME,
     SLING_ERROR_CHART,
     "the most is 1024 bytes"},
};

LOOP_TEST(a_file_runs_at_a_limit_and_is_refused_past_it, COUNT(limits))
{
    f.chart_options.trace = NULL;
    ck_assert_int_eq(load_shape(&limits[_i].file, limits[_i].most), SLING_OK);
    start_loaded();
    ck_assert_int_eq(load_shape(&limits[_i].file, limits[_i].most + 1), limits[_i].refusal);
    assert_only_message(limits[_i].message);
}

TEST(transitions_are_limited_counting_each_event)
{
    shape file = {"<state>", "<transition event='a b c d e f g h i j k l m n o p q r s t'/>", "",
                  "", "</state>"};
    ck_assert_int_eq(load_shape(&file, SLING_MAX_TRANSITIONS / 20), SLING_OK);
    file.middle = "<transition event='a'/>";
    ck_assert_int_eq(load_shape(&file, SLING_MAX_TRANSITIONS / 20), SLING_ERROR_LIMIT);
    assert_only_message("at most 1000000 transitions");
}

TEST(a_buffer_loads_up_to_the_largest_size)
{
    static const char xml[] = "<scxml><state/></scxml>";
    char *bytes = malloc(SLING_SCXML_MAX_BYTES + 1);
    memset(bytes, ' ', SLING_SCXML_MAX_BYTES + 1);
    memcpy(bytes, xml, sizeof xml - 1);
    ck_assert_int_eq(load_bytes(bytes, SLING_SCXML_MAX_BYTES + 1), SLING_ERROR_LIMIT);
    ck_assert_str_eq(text_of(&f.messages), "t: error: a file may have at most 64 MiB\n");
    ck_assert_uint_lt(f.allocator.peak_bytes, 10000);
    ck_assert_int_eq(load_bytes(bytes, SLING_SCXML_MAX_BYTES), SLING_OK);
    free(bytes);
}

static const struct {
    const char *at_limit;
    const char *past_limit;
    const char *message;
} values[] = {
    {CHART_WITH("sling:queue='16384'", "<state/>"), CHART_WITH("sling:queue='16385'", "<state/>"),
     "from 1 to 16384"},
    {CHART_WITH("sling:store='16384'", "<state/>"), CHART_WITH("sling:store='16385'", "<state/>"),
     "from 1 to 16384"},
    {CHART_WITH("sling:store='1'", "<state/>"), CHART_WITH("sling:store='0'", "<state/>"),
     "from 1 to 16384"},
    {CHART_WITH("sling:store='2'", "<state/>"), CHART_WITH("sling:store='2.5'", "<state/>"),
     "a whole number"},
    {CHART("<state sling:hold='4294967.295s'/>"), CHART("<state sling:hold='4294967.2951s'/>"),
     "the most is 4294967s"},
    {CHART("<state sling:hold='4294967295ticks'/>"),
     CHART("<state sling:hold='18446744073709551617ticks'/>"), "is too long"},
};

LOOP_TEST(a_value_is_taken_at_its_limit_and_refused_past_it, COUNT(values))
{
    start(values[_i].at_limit);
    ck_assert_int_eq(load(values[_i].past_limit), SLING_ERROR_CHART);
    assert_only_message(values[_i].message);
}

TEST(large_payloads_shorten_the_queue_that_a_file_gets)
{
    const shape file = {"", "<state><onexit><raise event='e'/></onexit></state>", "", "", ""};
    f.chart_options.payload_size = SLING_MAX_PAYLOAD_SIZE;
    ck_assert_int_eq(load_shape(&file, 1000), SLING_OK);
    start_loaded();
    ck_assert_int_eq(load(CHART_WITH("sling:queue='257'", "<state/>")), SLING_ERROR_CHART);
    assert_only_message("from 1 to 256");
}

TEST(ids_run_out_above_the_largest)
{
    f.options.first_state = UINT32_MAX;
    start(CHART("<state/>"));
    ck_assert_uint_eq(sling_current(f.machine), UINT32_MAX);
    ck_assert_int_eq(load(CHART("<state/><state/><state/>")), SLING_ERROR_LIMIT);
    assert_only_message("no ids are left");
}

TEST(messages_are_limited_and_say_so)
{
    const shape file = {"<state>", "<if/>", "", "", "</state>"};
    ck_assert_int_eq(load_shape(&file, MOST_MESSAGES), SLING_ERROR_CHART);
    ck_assert(!strstr(f.messages.start, "left out"));
    const size_t length = f.messages.length;
    ck_assert_int_eq(load_shape(&file, MOST_MESSAGES + 9), SLING_ERROR_CHART);
    ck_assert_str_eq(strchr(f.messages.start + length, ' '),
                     " error: more than 100000 of these; the rest are left out\n");
}

TEST(a_long_cond_is_whole_though_its_label_is_cut)
{
    const shape file = {"<state><transition event='go' cond='", "false or ", "last'>",
                        "<script>a()</script>", "</transition></state>"};
    ck_assert_int_eq(load_shape(&file, 1000), SLING_OK);
    start_loaded();
    ck_assert_str_eq(play("go"), "last?");
    ck_assert_str_eq(row_number(0).guard_name + 200, "...");
    ck_assert_str_eq(row_number(0).action_name + 200, "...");
}

static const char *const expansions[] = {"<state id='&e;'/>", "<x:x>&e;</x:x>", "<final/>",
                                         "<x:y/>"};

LOOP_TEST(a_dtd_cannot_blow_a_file_up, COUNT(expansions))
{
    text xml = {0};
    append(&xml,
           "<!DOCTYPE scxml [<!ENTITY e '%010000d'><!ATTLIST final x:a CDATA '&e;'><!ATTLIST x:y a "
           "CDATA '&e;'>]><scxml "
           "xmlns:x='x'>",
           0);
    for (int i = 0; i < 500; i++)
        append(&xml, "%s", expansions[_i]);
    append(&xml, "</scxml>");
    ck_assert_int_eq(load(xml.start), SLING_ERROR_LIMIT);
    assert_only_message("more than double the file");
    free_text(&xml);
}

#define BUSY_STATE                                                                                 \
    "<state id='s@'><onentry><send event='e@' id='i@' delay='1s'/><script>a@()</script></onentry>" \
    "<transition event='e@.x go' cond='g@ and not In(s0)' target='s@'><cancel "                    \
    "sendid='i@'/></transition></state>"

static const struct {
    shape file;
    sling_status status;
} large_files[] = {
    {{"", "<state/>", "", "", ""}, SLING_OK},
    {{"", BUSY_STATE, "", "", ""}, SLING_OK},
    {{"<parallel>", BUSY_STATE, "", "", "</parallel>"}, SLING_OK},
    {{"<parallel>", "<state><history type='deep'/><final/></state>", "", "", "</parallel>"},
     SLING_OK},
    {{"", "<state id='state@'><transition target='stale@'/></state>", "", "", ""},
     SLING_ERROR_CHART},
};

static size_t peak_bytes(const shape *file, int count, sling_status status)
{
    unload();
    f.allocator.peak_bytes = 0;
    ck_assert_int_eq(load_shape(file, count), status);
    f.chart = sling_build(f.builder);
    ck_assert_int_eq(f.chart != NULL, status == SLING_OK);
    return f.allocator.peak_bytes;
}

/* Lists double as they grow, so the cost of a state may differ by that much. */
LOOP_TEST(ten_thousand_states_take_memory_in_proportion, COUNT(large_files))
{
    const size_t small = peak_bytes(&large_files[_i].file, 1000, large_files[_i].status);
    const size_t large = peak_bytes(&large_files[_i].file, 10000, large_files[_i].status);
    ck_assert_uint_lt(large / 10000, 2 * small / 1000);
    ck_assert_uint_lt(large / 10000, 8000);
}

TEST(a_block_may_have_very_many_actions)
{
    const shape file = {"<state><onentry>", "<log label='@'/>", "", "", "</onentry></state>"};
    ck_assert_int_eq(load_shape(&file, 150000), SLING_OK);
}

/* Unshared, these rows would have 250 MB of script. */
TEST(the_events_of_a_transition_share_its_cond_and_content)
{
    enum { COUNT_OF_EACH = 5000 };
    text xml = {0};
    append(&xml, "<scxml><state id='a'><transition cond='In(a)' event='");
    for (int i = 0; i < COUNT_OF_EACH; i++)
        append(&xml, "e%d ", i);
    append(&xml, "' target='b'>");
    for (int i = 0; i < COUNT_OF_EACH; i++)
        append(&xml, "<cancel sendid='s'/>");
    append(&xml,
           "<raise event='on'/></transition></state><state id='b'>"
           "<transition event='on' target='c'><send id='s' event='on' delay='1s'/></transition>"
           "</state><state id='c'/></scxml>");
    start(xml.start);
    free_text(&xml);
    ck_assert_uint_lt(sling_chart_size(f.chart), 8U << 20);
    ck_assert_int_eq(sling_send(f.machine, event_named("e4321")), SLING_OK);
    ck_assert_uint_eq(sling_current(f.machine), sling_find_state(f.chart, "c"));
}

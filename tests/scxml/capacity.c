/* What the queue that the loader reserves holds, and what it costs. */
#include "fixture.h"

static sling_options load_ring(const char *attributes, int count)
{
    text file = {0};
    append(&file,
           "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:sling='urn:stateling:1' %s>",
           attributes);
    for (int i = 0; i < count; i++)
        append(&file,
               "<state id='s%d'><onentry><raise event='e'/></onentry>"
               "<transition event='go' target='s%d'/></state>",
               i, (i + 1) % count);
    append(&file, "</scxml>");
    ck_assert_int_eq(load(text_of(&file)), SLING_OK);
    free_text(&file);
    start_loaded();
    sling_options options = {.size = sizeof options};
    sling_chart_options(f.chart, &options);
    return options;
}

TEST(a_large_file_keeps_its_long_queue_and_the_hosts_room_for_payloads)
{
    sling_options options = load_ring("", 500);
    ck_assert_uint_eq(options.queue_length, 1024);
    ck_assert_uint_eq(options.queue_payload_bytes, 4096);
    ck_assert_uint_lt(sling_stack_size(f.chart), 22000);

    f.chart_options.queue_length = 500;
    options = load_ring("", 500);
    ck_assert_uint_eq(options.queue_length, 1024);
    ck_assert_uint_eq(options.queue_payload_bytes, 32000);
}

TEST(payloads_get_all_the_room_that_is_cheap)
{
    sling_options options = load_ring("", 112);
    ck_assert_uint_eq(options.queue_length, 256);
    ck_assert_uint_eq(options.queue_payload_bytes, 0);
    options = load_ring("", 240);
    ck_assert_uint_eq(options.queue_length, 512);
    ck_assert_uint_eq(options.queue_payload_bytes, 12288);
}

TEST(a_hosts_own_bound_on_payloads_stands)
{
    f.chart_options.queue_payload_bytes = 128;
    ck_assert_uint_eq(load_ring("", 100).queue_payload_bytes, 128);
}

TEST(a_queue_that_the_file_asks_for_has_room_for_every_payload)
{
    const sling_options options = load_ring("sling:queue='2000'", 500);
    ck_assert_uint_eq(options.queue_length, 2000);
    ck_assert_uint_eq(options.queue_payload_bytes, 0);
}

TEST(one_delayed_send_costs_under_512_bytes_and_can_be_outstanding_twelve_times)
{
    start(CHART("<state><transition event='go'><send event='e' delay='1s'/></transition>"
                "<transition event='e'><log label='e'/></transition></state>"));
    ck_assert_uint_lt(sling_machine_size(f.chart), 512);
    play("go go go go go go go go go go go go");
    ck_assert_int_eq(sling_send(f.machine, event_named("go")), SLING_ERROR_STORE_FULL);
    ck_assert_str_eq(play("@1000"), "e e e e e e e e e e e e");
}

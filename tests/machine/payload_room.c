/* A queue with less room for payloads than it has places for events. */
#include "support/fixture.h"

static int with_payload, without;

/* Queues `with_payload` events of the largest size, and then counts how many plain ones fit. */
static void flood(const sling_call *call)
{
    static const char payload[64];
    for (int i = 0; i < with_payload; i++)
        ck_assert_int_eq(sling_send_with(call->machine, PING, payload, sizeof payload),
                         SLING_QUEUED);
    for (without = 0; sling_raise(call->machine, PING) == SLING_QUEUED;)
        without++;
}

static void expect_room(int payloads, int length)
{
    start();
    with_payload = payloads;
    ck_assert_int_eq(sling_send(hero, GO), SLING_ERROR_QUEUE_FULL);
    ck_assert_int_eq(payloads + without, length);
}

static void flooding_chart(void)
{
    STATE(A, 0);
    ROW(A, GO, 0, .action = flood);
}

RULE(every_place_can_be_used_while_the_payloads_fit)
{
    fixture.options.queue_length = 100;
    fixture.options.queue_payload_bytes = 3 * 64;
    flooding_chart();
    expect_room(0, 100);
    expect_room(3, 100);
    expect_room(4, 96);
}

RULE(reserved_places_have_room_for_their_payloads)
{
    fixture.options.queue_length = 164;
    fixture.options.queue_payload_bytes = 70 * 64;
    flooding_chart();
    expect_room(70, 164);
    ck_assert_int_eq(sling_reserve(builder(), 100, 0), SLING_OK);
    expect_room(100, 164);
}

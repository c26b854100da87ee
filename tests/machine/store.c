/* Events that wait: deferred, buffered and delayed. */
#include "support/fixture.h"

static void start_with_store(uint32_t length)
{
    fixture.options.store_length = length;
    hero_chart();
    start();
}

static sling_status delay(sling_event_id event, uint32_t ticks, const char *text)
{
    return sling_send_delayed(hero, event, ticks, 0, text, text ? strlen(text) : 0);
}

static sling_status buffer(sling_event_id event, uint32_t lifetime, const char *text)
{
    return sling_send_buffered(hero, event, lifetime, text, text ? strlen(text) : 0);
}

RULE(deferred_events_come_back_in_order_of_arrival)
{
    char payload[] = "1";
    ROW(AIR, HIT, 0, .flags = SLING_DEFER);
    start_with_store(0);
    go_to(JUMP);
    expect(sling_send_with(hero, HIT, payload, 1), "KEPT");
    payload[0] = '2';
    expect(sling_send_with(hero, HIT, payload, 1), "KEPT");
    expect(sling_send(hero, APEX), "-Jump +Fall");
    expect(sling_send(hero, LAND), "-Fall -Air +Grounded +Idle ouch'1' ouch'2'");
    ck_assert_uint_eq((uintptr_t)player->last_call.payload % 8, 0);
    expect_events(sling_kept_events, "");
}

RULE(an_event_deferred_twice_keeps_its_place)
{
    STATE(A, 0);
    STATE(B, 0);
    STATE(C, 0);
    STATE(D, 0);
    ROW(A, 0, 0, .flags = SLING_DEFER | SLING_ANY_EVENT);
    ROW(B, PING, 0, .flags = SLING_DEFER);
    ROW(B, GO, C);
    ROW(C, 0, 0, DO("got"), .flags = SLING_ANY_EVENT);
    start();
    expect(sling_send_with(hero, PING, "1", 1), "KEPT");
    expect(sling_send(hero, GO), "KEPT");
    expect(sling_send_with(hero, PONG, "2", 1), "KEPT");
    expect(sling_change(hero, B, 0), "-A +B -B +C got'1' got'2'");
}

RULE(a_deferred_event_leaves_once_it_is_not_deferred_again)
{
    ROW(IDLE, PING, 0, .flags = SLING_DEFER);
    start_with_store(0);
    expect(sling_send(hero, PING), "KEPT");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
    expect_events(sling_kept_events, "");
}

RULE(a_deferred_event_is_offered_again_whenever_its_guard_may_have_changed)
{
    ROW(GROUNDED, PING, 0, ASK("busy"), .flags = SLING_DEFER);
    turn_on("busy");
    start_with_store(0);
    expect(sling_send(hero, PING), "busy? KEPT");
    expect(sling_send(hero, HIT), "ouch busy?");
    expect(update(1), "busy? busy?");
    expect(advance(100), "");
    expect(sling_send(hero, MOVE), "-Idle +Walk busy?");
    turn_off("busy");
    expect(sling_send(hero, PING), "busy? IGNORED");
    expect_events(sling_kept_events, "ping");
}

RULE(an_event_that_another_region_handles_is_not_deferred)
{
    body_states();
    ROW(STAND, GO, 0, .flags = SLING_DEFER);
    ROW(REST, GO, AIM);
    start();
    expect(sling_send(hero, GO), "-Rest +Aim");
    expect_events(sling_kept_events, "");
    expect(sling_send(hero, GO), "KEPT");
}

RULE(a_deferred_event_comes_back_when_the_deferring_window_closes)
{
    ROW(IDLE, HIT, 0, .until = 40, .flags = SLING_DEFER);
    start_with_store(0);
    player->shows_time = 1;
    expect(sling_send(hero, HIT), "KEPT");
    ck_assert_uint_eq(sling_next_deadline(hero), 40);
    expect(advance(100), "ouch@40");
}

RULE(a_deferred_event_that_meets_a_hold_becomes_a_waiting_transition)
{
    ROW(IDLE, SPRINT, 0, .flags = SLING_DEFER);
    hero_chart();
    state(WALK)->hold = 10;
    start();
    expect(sling_send_with(hero, SPRINT, "x", 1), "KEPT");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
    expect_events(sling_kept_events, "");
    expect(advance(10), "-Walk'x' +Run'x'");
}

RULE(a_jump_pressed_before_landing_fires_once_on_landing)
{
    start_with_store(1);
    go_to(FALL);
    expect(buffer(LEAP, 100, NULL), "KEPT");
    expect(advance(80), "");
    expect(sling_send(hero, LAND), "-Fall -Air +Grounded +Idle -Idle -Grounded +Air +Jump");
    expect(sling_send(hero, LAND), "-Jump -Air +Grounded +Idle");
}

RULE(a_buffered_event_that_is_handled_at_once_is_not_kept)
{
    start_with_store(1);
    expect(buffer(MOVE, 100, "x"), "-Idle'x' +Walk'x'");
    expect_events(sling_kept_events, "");
}

RULE(a_buffered_event_outlasts_changes_until_its_lifetime_is_up)
{
    start_with_store(1);
    expect(buffer(RESPAWN, 100, NULL), "KEPT");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
    expect(advance(99), "");
    expect_events(sling_kept_events, "respawn");
    ck_assert_uint_eq(sling_next_deadline(hero), 1);
    expect(advance(1), "");
    expect_events(sling_kept_events, "");
}

LOOP_TEST_IN(a_buffered_event_expires_before_the_timers_of_that_tick, ALL_MODES, 2)
{
    ROW(IDLE, 0, WALK, .after = 100);
    start_with_store(1);
    expect(buffer(SPRINT, 100 + (uint32_t)_i, NULL), "KEPT");
    expect(advance(200), _i ? "-Idle +Walk -Walk +Run" : "-Idle +Walk");
}

RULE(a_buffered_event_is_tried_when_a_window_opens)
{
    ROW(IDLE, GO, RUN, .after = 30, .until = 40);
    start_with_store(1);
    player->shows_time = 1;
    expect(buffer(GO, 100, "x"), "KEPT");
    ck_assert_uint_eq(sling_next_deadline(hero), 30);
    expect(advance(100), "-Idle'x'@30 +Run'x'@30");
}

RULE(a_buffered_event_is_tried_when_a_hold_ends)
{
    fixture.options.store_length = 1;
    hero_chart();
    state(IDLE)->hold = 30;
    start();
    player->shows_time = 1;
    expect(buffer(MOVE, 100, NULL), "KEPT");
    expect(advance(100), "-Idle@30 +Walk@30");
}

RULE(deferring_a_buffered_event_does_not_stretch_its_life)
{
    ROW(IDLE, HIT, 0, .flags = SLING_DEFER);
    start_with_store(0);
    expect(buffer(HIT, 10, NULL), "KEPT");
    expect_events(sling_kept_events, "hit");
    expect(advance(10), "");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
}

RULE(no_lifetime_or_delay_is_a_plain_send_and_needs_no_store)
{
    fixture.options.flags = SLING_NO_STORE;
    start_with_store(0);
    expect(buffer(HIT, 0, "b"), "ouch'b'");
    expect(delay(HIT, 0, "d"), "ouch'd'");
    expect(buffer(NOISE, 0, NULL), "IGNORED");
    expect(buffer(NOISE, 1, NULL), "ERROR_STORE_FULL");
    expect(delay(HIT, 1, NULL), "ERROR_STORE_FULL");
    expect(sling_cancel(hero, 0, 0), "IGNORED");
    expect_events(sling_kept_events, "");
}

RULE(delayed_events_come_by_deadline_then_as_sent_whatever_the_state)
{
    start_with_store(3);
    expect(delay(HIT, 20, "second"), "KEPT");
    expect(delay(HIT, 20, "third"), "KEPT");
    expect(delay(HIT, 10, "first"), "KEPT");
    ck_assert_uint_eq(sling_next_deadline(hero), 10);
    expect(sling_send(hero, MOVE), "-Idle +Walk");
    player->shows_time = 1;
    expect(advance(100), "ouch'first'@10 ouch'second'@20 ouch'third'@20");
}

RULE(a_delayed_event_is_offered_once)
{
    start_with_store(1);
    expect(delay(SPRINT, 10, NULL), "KEPT");
    expect(advance(10), "");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
}

RULE(a_delayed_event_may_be_deferred_in_a_store_that_it_filled)
{
    ROW(IDLE, HIT, 0, .flags = SLING_DEFER);
    start_with_store(1);
    expect(delay(HIT, 10, "x"), "KEPT");
    expect(advance(20), "");
    expect(sling_send(hero, MOVE), "-Idle +Walk ouch'x'");
}

RULE(a_timeout_and_a_delayed_event_do_not_overwrite_each_other)
{
    ROW(IDLE, 0, WALK, .after = 20);
    start_with_store(3);
    expect(delay(HIT, 10, NULL), "KEPT");
    expect(delay(HIT, 20, NULL), "KEPT");
    expect(delay(HIT, 30, NULL), "KEPT");
    player->shows_time = 1;
    expect(advance(100), "ouch@10 -Idle@20 +Walk@20 ouch@20 ouch@30");
}

RULE(kept_events_stay_right_past_32_bits)
{
    start_with_store(2);
    expect(advance(UINT32_MAX - 5), "");
    expect(delay(MOVE, UINT32_MAX - 1, NULL), "KEPT");
    expect(buffer(SPRINT, UINT32_MAX, NULL), "KEPT");
    expect(advance(UINT32_MAX - 2), "");
    expect(advance(1), "-Idle +Walk -Walk +Run");
}

static sling_status delay_a_hit(sling_machine *m)
{
    return sling_send_delayed(m, HIT, 10, 7, "again", 5);
}

static sling_status buffer_a_respawn(sling_machine *m)
{
    return sling_send_buffered(m, RESPAWN, 10, "b", 1);
}

static sling_status cancel_hits(sling_machine *m)
{
    return sling_cancel(m, HIT, 0);
}

RULE(callbacks_may_delay_buffer_and_cancel)
{
    start_with_store(2);
    when("+Walk", CALL(delay_a_hit));
    when("+Walk", CALL(buffer_a_respawn));
    expect(sling_send(hero, MOVE), "-Idle +Walk (KEPT) (QUEUED)");
    expect_events(sling_kept_events, "hit respawn");
    when("+Dead", CALL(cancel_hits));
    expect(sling_send(hero, DIE), "-Walk -Grounded -Alive +Dead (OK) "
                                  "-Dead'b' +Alive'b' +Grounded'b' +Idle'b'");
    expect(advance(100), "");
}

RULE(a_delayed_event_frees_its_room_but_keeps_its_payload)
{
    start_with_store(1);
    expect(delay(MOVE, 5, "first"), "KEPT");
    when("-Idle", CALL(delay_a_hit));
    player->shows_time = 1;
    expect(advance(100), "-Idle'first'@5 (KEPT) +Walk'first'@5 ouch'again'@15");
}

static sling_status cancel_all(sling_machine *m)
{
    return sling_cancel(m, 0, 0);
}

RULE(an_event_may_be_cancelled_while_it_is_being_tried_again)
{
    fixture.options.store_length = 2;
    hero_chart();
    state(WALK)->on_event = decline_event;
    start();
    expect(buffer(PING, 100, "1"), "KEPT");
    expect(buffer(PONG, 100, "2"), "KEPT");
    when("@Walk", CALL(cancel_all));
    when("@Walk", CALL(delay_a_hit));
    expect(sling_send(hero, MOVE), "-Idle +Walk @Walk'1' (OK) (KEPT)");
    expect_events(sling_kept_events, "hit");
}

RULE(cancel_matches_by_event_and_tag)
{
    ROW(IDLE, PONG, 0, .flags = SLING_DEFER);
    start_with_store(6);
    expect(sling_send_delayed(hero, HIT, 10, 1, NULL, 0), "KEPT");
    expect(sling_send_delayed(hero, HIT, 10, 2, NULL, 0), "KEPT");
    expect(sling_send(hero, PONG), "KEPT");
    expect(sling_send_delayed(hero, DIE, 10, 2, NULL, 0), "KEPT");
    expect(buffer(PING, 10, NULL), "KEPT");
    expect(sling_cancel(hero, DIE, 1), "IGNORED");
    expect(sling_cancel(hero, HIT, 2), "");
    expect_events(sling_kept_events, "hit pong die ping");
    expect(sling_cancel(hero, 0, 2), "");
    expect(sling_cancel(hero, PONG, 0), "");
    expect_events(sling_kept_events, "hit ping");
    expect(sling_cancel(hero, 0, 0), "");
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
}

RULE(a_full_store_refuses_the_new_event_and_keeps_the_old_ones)
{
    ROW(IDLE, HIT, 0, .flags = SLING_DEFER);
    start_with_store(2);
    expect(sling_send_with(hero, HIT, "1", 1), "KEPT");
    expect(delay(MOVE, 10, NULL), "KEPT");
    expect(sling_send(hero, HIT), "ERROR_STORE_FULL");
    expect(delay(DIE, 5, NULL), "ERROR_STORE_FULL");
    expect(buffer(SPRINT, 50, NULL), "ERROR_STORE_FULL");
    expect(advance(10), "-Idle +Walk ouch'1'");
}

RULE(a_queued_event_that_finds_the_store_full_fails_the_outermost_call)
{
    ROW(WALK, PING, 0, .flags = SLING_DEFER);
    start_with_store(1);
    when("+Walk", SEND(PING));
    when("+Walk", SEND(PING));
    expect(sling_send(hero, MOVE), "-Idle +Walk (QUEUED) (QUEUED) ERROR_STORE_FULL");
}

RULE(a_kept_payload_must_fit)
{
    fixture.options.payload_size = 3;
    ROW(IDLE, HIT, 0, .flags = SLING_DEFER);
    start_with_store(0);
    expect(sling_send_with(hero, HIT, "four", 4), "ERROR_PAYLOAD");
    expect(delay(HIT, 10, "four"), "ERROR_PAYLOAD");
    expect(buffer(PING, 10, "four"), "ERROR_PAYLOAD");
    expect(delay(MOVE, 10, "fit"), "KEPT");
    expect(advance(10), "-Idle'fit' +Walk'fit'");
}

RULE(a_stop_empties_the_store)
{
    start_with_store(2);
    expect(delay(HIT, 10, NULL), "KEPT");
    when("-Idle", CALL(delay_a_hit));
    expect(sling_stop(hero), "-Idle (KEPT) -Grounded -Alive");
    expect_events(sling_kept_events, "");
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
    expect(sling_start(hero), "+Alive +Grounded +Idle");
    expect(advance(100), "");
}

LOOP_TEST_IN(a_callbacks_send_that_finds_the_store_full_fails_the_outermost_call, ALL_MODES, 2)
{
    fixture.options.flags = SLING_NO_STORE;
    start_with_store((uint32_t)_i);
    delay(DIE, 100, NULL);
    when("+Walk", CALL(delay_a_hit));
    expect(sling_send(hero, MOVE), "-Idle +Walk (ERROR_STORE_FULL) ERROR_STORE_FULL");
    when("~Walk", CALL(delay_a_hit));
    expect(update(0), "~Alive ~Grounded ~Walk (ERROR_STORE_FULL) ERROR_STORE_FULL");
}

RULE(kept_events_and_waiting_transitions_are_cancelled_apart)
{
    busy_chart();
    start();
    make_busy();
    expect(sling_cancel(hero, 0, 0), "");
    expect_states(sling_waiting, "Stand");
    expect(delay(HIT, 10, NULL), "KEPT");
    expect(sling_cancel_waiting(hero), "");
    expect_events(sling_kept_events, "hit");
}

RULE(a_default_chart_keeps_four_events)
{
    start_with_store(0);
    expect(buffer(LAND, 50, NULL), "KEPT");
    for (uint32_t i = 1; i <= 3; i++)
        expect(delay(HIT, 10 * i, NULL), "KEPT");
    expect(delay(HIT, 40, NULL), "ERROR_STORE_FULL");
    expect(advance(30), "ouch ouch ouch");
    expect_events(sling_kept_events, "land");
}

LOOP_TEST_IN(the_default_store_takes_a_payload_of_any_allowed_size, ALL_MODES, 2)
{
    static const char payload[1000] = "x";
    const uint32_t size = fixture.options.payload_size = _i ? sizeof payload : 64;
    start_with_store(0);
    expect(sling_send_delayed(hero, PING, 10, 0, payload, size), "KEPT");
    expect(sling_send_delayed(hero, PING, 10, 0, payload, size), "ERROR_STORE_FULL");
}

RULE(the_default_store_is_small_and_can_be_left_out)
{
    start_with_store(0);
    const size_t with = sling_machine_size(fixture.chart);
    fixture.options.flags = SLING_NO_STORE;
    sling_builder_set_options(builder(), &fixture.options);
    start();
    ck_assert_uint_eq(with - sling_machine_size(fixture.chart), 144);
    expect(buffer(PING, 10, NULL), "ERROR_STORE_FULL");
}

RULE(a_transition_waits_without_a_store_for_events)
{
    fixture.options.flags = SLING_NO_STORE;
    STATE(A, 0, .hold = 10);
    STATE(B, 0);
    ROW(A, GO, B);
    start();
    expect(sling_send_with(hero, GO, "x", 1), "BLOCKED");
    expect(advance(10), "-A'x' +B'x'");
}

RULE(kept_events_share_store_bytes)
{
    fixture.options.payload_size = 16;
    fixture.options.store_bytes = 3 * 24 + 16;
    start_with_store(0);
    expect(delay(HIT, 30, "first"), "KEPT");
    expect(delay(HIT, 10, "ninebytes"), "KEPT");
    expect(delay(HIT, 20, NULL), "ERROR_STORE_FULL");
    expect(advance(10), "ouch'ninebytes'");
    expect(delay(HIT, 20, "second"), "KEPT");
    expect(delay(HIT, 5, NULL), "KEPT");
    expect(advance(20), "ouch ouch'first' ouch'second'");
}

static void note_arrival(const sling_call *call)
{
    uint32_t *last = call->data;
    uint32_t key;
    memcpy(&key, call->payload, sizeof key);
    ck_assert_uint_gt(key, last[0]);
    last[0] = key;
    last[1]++;
}

/* A key is the due time, and then the number of the send. */
RULE(many_delayed_events_come_by_due_time_and_then_as_sent)
{
    enum { LENGTH = 100, SENDS = 2000 };
    uint32_t last[2] = {0};
    uint32_t now = 0;
    uint32_t cancelled = 0;
    fixture.options.store_length = LENGTH;
    fixture.options.payload_size = sizeof now;
    STATE(A, 0);
    ROW(A, PING, 0, .action = note_arrival, .data = last);
    start();
    for (uint32_t i = 1; i <= SENDS; i++) {
        for (; sling_kept_events(hero, NULL, 0) == LENGTH; now++)
            advance(1);
        const uint32_t ticks = 1 + i * 7919 % 37;
        const uint32_t key = (now + ticks) * (SENDS + 1) + i;
        ck_assert_int_eq(sling_send_delayed(hero, PING, ticks, i, &key, sizeof key), SLING_KEPT);
        cancelled += i % 5 == 0 && sling_cancel(hero, PING, i - 3) == SLING_OK;
    }
    advance(100);
    ck_assert_uint_eq(last[1] + cancelled, SENDS);
}

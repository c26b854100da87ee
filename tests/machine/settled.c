/* Animation by layer: what on_settled is told, and a tag asked of one region. */
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>

static char told[256];
static void (*then)(sling_machine *m); /* runs once, in the next call of the hook */

static const char *name_or_dash(sling_state_id id)
{
    return id ? sample_state_name(id) : "-";
}

static void write_down(const sling_call *call)
{
    const size_t length = strlen(told);
    void (*const action)(sling_machine *) = then;
    ck_assert_ptr_eq(call->data, told);
    ck_assert_ptr_eq(call->user, player);
    (void)snprintf(told + length, sizeof told - length, "[%s: %s>%s %g]", name_or_dash(call->state),
                   name_or_dash(call->source), name_or_dash(call->target), call->dt);
    then = NULL;
    if (action)
        action(call->machine);
}

#define expect_told(call, text)       \
    do {                              \
        told[0] = '\0';               \
        (void)(call);                 \
        ck_assert_str_eq(told, text); \
    } while (0)

static void listen(void)
{
    fixture.options.on_settled = write_down;
    fixture.options.settled_data = told;
}

RULE(two_steps_in_one_check_are_one_change_with_the_last_rows_blend)
{
    listen();
    hero_states();
    ROW(IDLE, 0, WALK, ASK("fast"), .blend = 0.5F);
    ROW(WALK, 0, RUN, ASK("fast"), .blend = 0.25F);
    expect_told(start(), "[-: ->Idle 0]");
    expect_told(update(0), "");
    turn_on("fast");
    expect_told(update(0), "[-: Idle>Run 0.25]");
    expect_told(sling_stop(hero), "[-: Run>- 0]");
}

RULE(a_switch_in_the_character_turns_the_hook_off_and_on)
{
    listen();
    fixture.options.settled_switch = offsetof(test_user, shows_time);
    hero_states();
    expect_told(start(), "");
    memset(&player->shows_time, 1, sizeof player->shows_time);
    expect_told(sling_change(hero, WALK, 0), "[-: Idle>Walk 0]");
}

RULE(a_reentry_counts_and_a_row_that_stays_does_not)
{
    listen();
    hero_states();
    ROW(IDLE, MOVE, IDLE, .blend = 2);
    ROW(IDLE, HIT, 0, DO("ouch"));
    ROW(IDLE, 0, WALK, .after = 10);
    start();
    expect_told(sling_send(hero, MOVE), "[-: Idle>Idle 2]");
    expect_told(sling_send(hero, HIT), "");
    expect_told(sling_preview(hero, MOVE, NULL, 0, NULL, 0, NULL), "");
    expect_told(advance(10), "[-: Idle>Walk 0]");
}

RULE(each_region_is_told_of_its_own_leaves)
{
    listen();
    body_states();
    ROW(REST, GO, AIM, .blend = 1);
    ROW(BODY, BACK, MENU, .blend = 3);
    expect_told(start(), "[Legs: ->Stand 0][Arms: ->Rest 0]");
    expect_told(sling_send(hero, GO), "[Arms: Rest>Aim 1]");
    expect_told(sling_send(hero, BACK), "[Legs: Stand>- 3][-: ->Menu 3][Arms: Aim>- 3]");
}

static void send_sprint(sling_machine *m)
{
    ck_assert_int_eq(sling_send(m, SPRINT), SLING_QUEUED);
}

RULE(what_the_hook_sends_is_taken_and_reported_in_the_same_call)
{
    listen();
    hero_states();
    ROW(IDLE, MOVE, WALK);
    ROW(WALK, SPRINT, RUN);
    start();
    then = send_sprint;
    expect_told(sling_send(hero, MOVE), "[-: Idle>Walk 0][-: Walk>Run 0]");
}

static void free_machine(sling_machine *m)
{
    sling_machine_free(m);
    fixture.machine = NULL;
}

RULE(the_hook_may_free_its_machine)
{
    listen();
    body_states();
    ROW(BODY, BACK, MENU);
    start();
    then = free_machine;
    told[0] = '\0';
    ck_assert_int_eq(sling_send(hero, BACK), SLING_GONE);
    ck_assert_str_eq(told, "[Legs: Stand>- 0]");
}

RULE(a_load_with_callbacks_reports_the_regions_that_it_changes)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    char save[512];
    size_t size = 0;
    listen();
    body_states();
    start();
    go_to(AIM);
    ck_assert_int_eq(sling_save(hero, save, sizeof save, &size), SLING_OK);
    go_to(REST);
    expect_told(sling_load_mapped(hero, save, size, &mapping), "[Arms: Rest>Aim 0]");
    go_to(REST);
    expect_told(sling_load(hero, save, size), "");
}

LOOP_TEST(a_blend_must_be_a_time, 3)
{
    const float blends[] = {-1, NAN, INFINITY};
    hero_states();
    ROW(IDLE, MOVE, WALK, .blend = blends[_i]);
    ck_assert_ptr_null(sling_build(builder()));
    ck_assert_ptr_nonnull(strstr(sling_builder_error(builder()), "`blend` must be"));
}

RULE(a_tag_is_asked_of_one_region)
{
    static const sling_tag body[] = {{"anim", "body"}, {0}};
    static const sling_tag stand[] = {{"anim", "stand"}, {0}};
    static const sling_tag aim[] = {{"anim", "aim"}, {0}};
    body_states();
    state(BODY)->tags = body;
    state(STAND)->tags = stand;
    state(AIM)->tags = aim;
    start();
    ck_assert_ptr_null(sling_active_tag_in(hero, ARMS, "anim"));
    go_to(AIM);
    ck_assert_str_eq(sling_active_tag(hero, "anim"), "stand");
    ck_assert_str_eq(sling_active_tag_in(hero, ARMS, "anim"), "aim");
    ck_assert_ptr_null(sling_active_tag_in(hero, MENU, "anim"));
    go_to(STEP);
    go_to(REST);
    ck_assert_str_eq(sling_active_tag_in(hero, BODY, "anim"), "body");
}

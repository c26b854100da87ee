/* Kept payloads, on a chart whose fields an edit has changed. */
#include "saved.h"
#include "variables/variables.h"

typedef struct blow {
    int32_t unlisted, damage;
    float push;
    int32_t last;
} blow;

static const sling_payload_def damage = {HIT, "damage", SLING_INT32, .offset = 4};
static const sling_payload_def push = {HIT, "push", SLING_FLOAT, .offset = 8};
static blow received;

static void receive(const sling_call *call)
{
    memcpy(&received, call->payload, sizeof received.unlisted);
}

static void keep_a_blow(blow kept)
{
    hero_states();
    ROW(0, HIT, 0, .action = receive);
    sling_add_payloads(builder(), &damage, 1, sizeof damage);
    sling_add_payloads(builder(), &push, 1, sizeof push);
    start();
    expect(sling_send_delayed(hero, HIT, 5, 0, &kept, sizeof kept), "KEPT");
}

/* Loads the hero's save on a chart with these fields, whose row says their values. */
static const char *load_with(const sling_payload_def *fields, size_t count, const char *script,
                             sling_mapping mapping)
{
    const saved save = save_of(hero);
    forget_builder();
    fixture.rows[0].script = script;
    sling_add_payloads(builder(), fields, count, sizeof *fields);
    FUNCTION("say", say);
    build();
    const sling_status status = sling_load_mapped(hero, save.bytes, save.size, &mapping);
    advance(5);
    return take_log(player, status);
}

#define expect_with(fields, values, call_log) \
    ck_assert_str_eq(load_with(fields, COUNT(fields), "say(" values ")", reporting(0)), call_log)

RULE(fields_keep_their_values_at_other_offsets_and_in_other_types)
{
    const sling_payload_def fields[] = {{HIT, "push", SLING_INT16, .offset = 4},
                                        {HIT, "added", SLING_ANY, .offset = 8},
                                        {HIT, "damage", SLING_DOUBLE, .offset = 72}};
    keep_a_blow((blow){77, 5, 900.5F, 0});
    expect_with(fields, "_event.data.damage, _event.data.push, _event.data.added",
                "5 900 undefined");
    ck_assert_int_eq(received.unlisted, 77);
}

RULE(a_newly_listed_field_finds_the_bytes_that_were_there)
{
    const sling_payload_def fields[] = {damage, push, {HIT, "last", SLING_INT32, .offset = 12}};
    keep_a_blow((blow){77, 5, 900, 3});
    expect_with(fields, "_event.data.last", "3");
}

RULE(a_field_that_is_gone_or_cannot_hold_its_value_is_reported)
{
    const sling_payload_def fields[] = {{HIT, "harm", SLING_INT32, .offset = 4},
                                        {HIT, "push", SLING_TEXT, .offset = 8}};
    keep_a_blow((blow){0, 5, 900, 0});
    expect_with(fields, "_event.data.harm, _event.data.push",
                "lost-field:damage lost-field:push 0 undefined PARTIAL");
}

RULE(so_are_unlisted_bytes_after_a_field_that_has_moved)
{
    const sling_payload_def fields[] = {damage, {HIT, "push", SLING_DOUBLE, .offset = 8}};
    keep_a_blow((blow){0, 5, 900, 3});
    expect_with(fields, "_event.data.push", "lost-field:0 900 PARTIAL");
}

RULE(a_rename_carries_a_field)
{
    const sling_payload_def fields[] = {{HIT, "harm", SLING_INT32, .offset = 12}, push};
    const sling_rename renames[] = {
        {.old_name = "damage", .new_name = "harm", .kind = SLING_RENAME_FIELD}};
    const sling_mapping mapping = {.size = sizeof mapping, .renames = SLING_ROWS(renames)};
    keep_a_blow((blow){0, 5, 900, 0});
    ck_assert_str_eq(load_with(fields, COUNT(fields), "say(_event.data.harm)", mapping), "5");
}

RULE(a_move_carries_the_fields_of_a_waiting_row_and_of_a_family)
{
    static const sling_event_def events[] = {{.id = PING, .family = HIT}};
    const int32_t payload[] = {0, 5};
    hero_states();
    state(IDLE)->hold = 10;
    ROW(IDLE, HIT, DEAD, .script = "say(_event.data.damage)");
    FUNCTION("say", say);
    sling_add_events(builder(), SLING_ROWS(events));
    sling_add_payloads(builder(), &damage, 1, sizeof damage);
    start();
    expect(sling_send_with(hero, PING, payload, sizeof payload), "BLOCKED");
    forget_builder();
    FUNCTION("say", say);
    sling_add_events(builder(), SLING_ROWS(events));
    PAYLOAD(0, "damage", SLING_FLOAT);
    sling_chart *edited = sling_build(builder());
    sling_machine *moved = sling_machine_new(edited, player);
    expect(sling_move(moved, hero, NULL), "");
    sling_advance(moved, 10);
    ck_assert_ptr_nonnull(strstr(take_log(player, SLING_OK), " 5 +Dead"));
    sling_machine_free(moved);
    sling_chart_free(edited);
}

/* What the host ties to names, and what the loader tells it. */
#include "fixture.h"

#include <string.h>

enum { IDLE = 10, WALK = 20, MOVE = 5, HIT_FIRE = 7 };

TEST(tied_names_get_the_hosts_ids_and_others_come_above)
{
    const sling_scxml_binding bindings[] = {{"Idle", .state = IDLE},
                                            {"Walk", .state = WALK, .event = MOVE},
                                            {"Idle", .state = IDLE},
                                            {"hit.fire", .event = HIT_FIRE}};
    BIND(bindings);
    start(
        CHART("<state id='Top'><transition event='hit' target='Idle'/>"
              "<state id='Idle'><transition event='Walk' target='Walk'/></state><state id='Walk'/>"
              "</state>"));
    ck_assert_uint_eq(state_named("Top").id, WALK + 1);
    ck_assert_uint_eq(sling_find_event(f.chart, "hit"), HIT_FIRE + 1);
    sling_send(f.machine, MOVE);
    ck_assert_uint_eq(sling_current(f.machine), WALK);
    sling_send(f.machine, HIT_FIRE); /* not in the file, but in the family of one that is */
    ck_assert_uint_eq(sling_current(f.machine), IDLE);
}

TEST(a_file_can_share_a_builder_with_rows_in_c)
{
    const sling_state_def states[] = {{.id = 1, .name = "Dead"}};
    const sling_transition_def rows[] = {{.on = 1, .to = 1}};
    f.options.first_state = 100;
    f.options.first_event = 200;
    ck_assert_int_eq(load(CHART("<state id='A'><transition event='go' target='A'/></state>")),
                     SLING_OK);
    sling_add_states(f.builder, SLING_ROWS(states));
    sling_add_transitions(f.builder, SLING_ROWS(rows));
    start_loaded();
    ck_assert_uint_eq(sling_current(f.machine), 100);
    sling_send(f.machine, 200);
    sling_send(f.machine, 1);
    ck_assert_str_eq(noted(), "-A +A -A +Dead");
}

TEST(a_chart_made_from_a_loaded_one_keeps_its_programs)
{
    start(CHART("<state id='A'><onentry><log label='a'/><script>b()</script></onentry></state>"));
    sling_builder *copy = sling_builder_from(f.chart, NULL);
    unload();
    f.builder = copy;
    ck_assert_str_eq(start_loaded(), "+A a b()");
}

TEST(rows_show_the_files_code_and_a_name_may_serve_in_several_ways)
{
    char data[] = "d";
    const sling_scxml_binding bindings[] = {{"x", note_guard, note_action, .data = data}};
    BIND(bindings);
    f.true_guards = "d";
    start(CHART("<state id='A' sling:update='x'><onentry><script>x()</script></onentry>"
                "<transition event='go' cond='x()'><script>x()</script><send event='e' id='i' "
                "delay='2s'/><cancel sendid='i'/></transition></state>"));
    ck_assert(state_named("A").update[0] == note_action && state_named("A").data == data);
    ck_assert_str_eq(state_named("A").enter_script, "x()");
    ck_assert_str_eq(row_number(0).when, "x()");
    ck_assert_str_eq(row_number(0).script, "x(); sling.send('e', '2s', 'i'); sling.cancel('i')");
    ck_assert(!row_number(0).guard && !row_number(0).action && !row_number(0).data);
    ck_assert_str_eq(play("go"), "d? d()");
}

TEST(callbacks_of_one_row_each_get_their_own_data)
{
    f.true_guards = "g";
    start(CHART("<state id='A'><onentry><script>init()</script></onentry>"
                "<onexit><script>out()</script></onexit>"
                "<transition event='go' cond='g' target='A'><script>act()</script></transition>"
                "</state>"));
    ck_assert_str_eq(play("go"), "g? -A out() act() +A init()");
}

static void check_call(const sling_call *call)
{
    ck_assert_ptr_eq(call->machine, f.machine);
    ck_assert_uint_eq(call->event, event_named("go"));
    ck_assert_uint_eq(call->target, state_named("B").id);
    note("", call->payload, "");
}

TEST(an_action_in_a_block_sees_the_event_and_its_payload)
{
    const sling_scxml_binding bindings[] = {{"check", .action = check_call}};
    BIND(bindings);
    start(CHART("<state id='A'><transition event='go' target='B'><script>check() check()</script>"
                "</transition></state><state id='B'/>"));
    sling_send_with(f.machine, event_named("go"), "load", sizeof "load");
    ck_assert_str_eq(noted(), "-A load load +B");
}

static void note_batch(const sling_batch *batch)
{
    note("", batch->data, "[]");
}

TEST(an_update_may_be_a_batch)
{
    char data[] = "all";
    const sling_scxml_binding bindings[] = {{"move", .batch = note_batch, .data = data}};
    BIND(bindings);
    start(CHART("<state id='A' sling:update1='move'><state id='B' sling:update1='move'>"
                "<onexit><log/></onexit></state></state>"));
    ck_assert(state_named("A").batch[1] == note_batch && !state_named("B").update[1]);
    sling_update(f.machine, 1, 0);
    ck_assert_str_eq(noted(), "all[] all[]");
}

static void note_question(uint32_t use, sling_scxml_binding *binding, void *context)
{
    static const char *const uses[] = {"", "guard:", "action:", "update:"};
    ck_assert_ptr_eq(context, &f);
    note(uses[use], binding->name, "");
    binding->guard = note_guard;
    binding->action = use == SLING_SCXML_ACTION ? note_action : NULL;
    binding->batch = note_batch;
}

TEST(the_resolver_is_asked_once_for_each_use_that_is_not_bound)
{
    const sling_scxml_binding bindings[] = {{"bound", .guard = note_guard}};
    BIND(bindings);
    f.options.resolve = note_question;
    f.options.context = &f;
    ck_assert_int_eq(
        load(CHART("<state sling:update='x' sling:update1='x'>"
                   "<transition cond='x or bound or x'><script>x() bound() x()</script>"
                   "</transition></state>")),
        SLING_OK);
    ck_assert_str_eq(noted(), "guard:x action:x action:bound update:x");
}

TEST(a_bound_guard_may_share_its_name_with_data)
{
    char data[] = "alive";
    const sling_scxml_binding bindings[] = {{"alive", .guard = note_guard, .data = data}};
    BIND(bindings);
    start(CHART("<datamodel><data id='alive' expr='true'/></datamodel>"
                "<state><transition event='go' cond='alive'/></state>"));
    ck_assert_str_eq(play("go"), "alive?");
}

static void note_place(const sling_scxml_place *place, void *context)
{
    (void)context;
    append(&f.history, "%c%u/%u@%u:%u ", " STDU"[place->kind], (unsigned)place -> state,
           (unsigned)place -> number, (unsigned)place -> line, (unsigned)place -> column);
}

TEST(states_and_rows_are_located)
{
    f.options.locate = note_place;
    load(CHART("<state id='\xC3\xA9'><state>\n\t<transition event='a b'/></state>\n"
               "  <transition event='c'/></state><final sling:update2='u'/>\n"
               "<datamodel><data id='d'/></datamodel>"));
    ck_assert_str_eq(
        noted(), "S1/0@2:1 T1/0@4:3 S2/0@2:15 T2/1@3:2 T2/2@3:2 S3/0@4:34 U3/2@4:34 D0/0@5:12 ");
}

static void check_message(const sling_scxml_message *message, void *context)
{
    (void)context;
    append(&f.history, "%s|%u|%u|%u|%.8s ", message->file, (unsigned)message->line,
           (unsigned)message->column, (unsigned)message->severity, message->text);
}

TEST(a_message_comes_in_parts_too)
{
    f.options.report = check_message;
    load(CHART("<state initial='x'>oops</state>"));
    ck_assert_str_eq(noted(), "t|2|1|2|no state t|2|20|1|the text ");
}

TEST(options_may_be_left_out)
{
    static const char xml[] = CHART("<state id='A'><onentry><log/></onentry></state>");
    f.builder = sling_builder_new(&f.chart_options);
    ck_assert_int_eq(sling_scxml_load_buffer(f.builder, "<scxml>", 7, NULL, NULL),
                     SLING_ERROR_CHART);
    ck_assert_int_eq(sling_scxml_load_buffer(f.builder, xml, sizeof xml, NULL, NULL), SLING_OK);
    ck_assert_str_eq(start_loaded(), "+A");
}

static const struct {
    sling_scxml_binding rows[2];
    const char *error;
} bad_bindings[] = {
    {{{"a", .state = 1}, {NULL, .state = 2}},
     "bindings[1] needs a name, and a callback, a type or an id from 1"},
    {{{"", .state = 1}, {"a", .state = 2}},
     "bindings[0] needs a name, and a callback, a type or an id from 1"},
    {{{"a", .state = 0}, {"b", .state = 1}},
     "bindings[0] needs a name, and a callback, a type or an id from 1"},
    {{{"a", .state = 1}, {"a", .state = 2}},
     "the bindings give \"a\" two different ids; remove one"},
    {{{"a", .event = 1}, {"b", .event = 1}},
     "the bindings tie both \"a\" and \"b\" to event 1; an id has one name"},
    {{{"a", .action = note_action}, {"a", .action = check_call}},
     "the bindings give \"a\" two different callbacks; remove one"},
    {{{"a", .guard = note_guard}, {"a", .guard = note_guard, .data = &f}},
     "the bindings give \"a\" two different callbacks; remove one"},
};

LOOP_TEST(bad_bindings_are_refused, COUNT(bad_bindings))
{
    text expected = {0};
    append(&expected, "t: error: %s\n", bad_bindings[_i].error);
    BIND(bad_bindings[_i].rows);
    ck_assert_int_eq(load(CHART("<state/>")), SLING_ERROR_ARGUMENT);
    ck_assert_str_eq(text_of(&f.messages), expected.start);
    free_text(&expected);
}

TEST(bad_arguments_are_refused)
{
    ck_assert_int_eq(load_path(NULL), SLING_ERROR_ARGUMENT);
    ck_assert_str_eq(text_of(&f.messages), "<file>: error: the path is NULL\n");
    ck_assert_int_eq(load_bytes(NULL, 1), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(load_bytes(NULL, 0), SLING_ERROR_CHART);
    ck_assert_int_eq(sling_scxml_load_file(NULL, "x", NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_scxml_load_buffer(NULL, "", 0, NULL, &f.options), SLING_ERROR_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(text_of(&f.messages), "<buffer>: error: there is no builder"));
    f.options.binding_count = 1;
    ck_assert_int_eq(load(CHART("<state/>")), SLING_ERROR_ARGUMENT);
    f.options.size = 0;
    ck_assert_int_eq(load(CHART("<state/>")), SLING_ERROR_ARGUMENT);
}

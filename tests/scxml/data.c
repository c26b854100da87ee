/* Variables, expressions and events with data. */
#include "fixture.h"

#include <stddef.h>
#include <string.h>

#define DATA(rows) "<datamodel>" rows "</datamodel>"
#define ENTRY(content) "<state id='A'><onentry>" content "</onentry></state>"
/* A state that does `content`, and then logs `expr` for each event. */
#define SENDS(content, expr)                                                              \
    "<state id='A'><onentry>" content "</onentry><transition event='*'><log expr=\"" expr \
    "\"/></transition></state>"

static void note_value(const char *name, const sling_value *value)
{
    char shown[64] = "(none)";
    if (value)
        sling_value_format(value, shown, sizeof shown);
    note(name ? name : "", value && value->text ? "'" : "", shown);
}

static void note_log(const sling_call *call, const char *label, const char *expr,
                     const sling_value *value, void *context)
{
    (void)call;
    (void)expr;
    (void)context;
    note_value(label, value);
}

static void note_arguments(const sling_call *call, const sling_value *arguments, uint32_t count,
                           sling_value *result)
{
    for (uint32_t i = 0; i < count; i++)
        note_value(call->data, &arguments[i]);
    *result = (sling_value){.number = count, .type = SLING_DOUBLE};
}

static void note_event(const sling_call *call, const sling_scxml_event *event, void *context)
{
    (void)call;
    (void)context;
    note("^", event->name, "");
    for (uint32_t i = 0; i < event->count; i++)
        note_value(event->fields[i], &event->values[i]);
}

static const struct {
    const char *xml, *steps, *history;
} runs[] = {
    {CHART(DATA("<data id='a' expr='2'/><data id='b' expr='a * 3'/><data id='c'/>")
               ENTRY("<assign location='a' expr='b + 1; '/><log expr='a'/><log expr='c'/>")),
     "", "7 undefined"},
    {CHART(DATA("<data id='a'> -1.5e2 </data><data id='b'> it's\n a\\b </data>"
                "<data id='c'>\"true\"</data><data id='d'>007</data>")
               ENTRY("<script>show(a, b, c, d)</script>")),
     "", "-150 'it's a\\b 'true '007"},
    {CHART(ENTRY("<log expr='v'/>") "<script>var v = w + 1 // note</script>"
                                    "<datamodel><data id='w' expr='1'/></datamodel>"),
     "", "2"},
#define BINDS                                                                              \
    "<state id='A'><transition event='go' target='B'><log expr='n'/></transition></state>" \
    "<state id='B'>" DATA(                                                                 \
        "<data id='n' expr='1'/>") "<onentry><script>show(n++)</script>"                   \
                                   "</onentry><transition event='go' target='A'/></state>"
    {CHART(BINDS), "go go go", "1 1 2 2"},
    {CHART_WITH("binding='late'", BINDS), "go go go", "undefined 1 2 2"},
    {CHART(DATA("<data id='n' expr='1'/>")
               ENTRY("<if cond='t and n > 1'><log label='a'/><elseif cond='n // c'/>"
                     "<script>act(); n = show(4, 5)</script></if><log expr=\"'n: ' + n\"/>")),
     "", "t? act() 4 5 'n: 2"},
    {CHART(DATA("<data id='n' expr='1'/>")
               SENDS("<send event='a' namelist='n'><param name='m' location='n'/></send>"
                     "<send event='b' delay='1ms'><param name='m' expr=\"'x'\"/></send>"
                     "<send event='c' target='#_internal'><content>5</content></send>"
                     "<assign location='n'>9</assign>",
                     "_event.name + _event.data.n + _event.data.m + !!_event.data")),
     "@1", "'cundefinedundefinedtrue 'a11true 'bundefinedxtrue"},
    {CHART(DATA("<data id='e' expr=\"'x.y'\"/><data id='t' expr='2'/>") SENDS(
         "<send eventexpr='e' delayexpr=\"t + 'ms'\"/><send event='now' delayexpr='-t'/>"
         "<send event='two' delayexpr='t * 0.7'/><send event='no' id='x.y' delay='1ms'/>"
         "<send event='never' delayexpr='t / 0'/>"
         "<cancel sendidexpr='e'/><cancel sendidexpr=\"'other'\"/>",
         "_event.name + timeIn('A')")),
     "@9", "'now0 'x.y2 'two2"},
    {CHART("<state id='P'><transition event='done.state.P' target='End'><log expr='_event.data.n'/>"
           "</transition><final><onentry><log label='in'/></onentry><donedata><param name='n' "
           "expr='3'/></donedata></final></state><final id='End'><onentry><send event='bye' "
           "target='#_parent'><param name='p' expr='1'/></send></onentry><donedata><content>ok"
           "</content></donedata></final>"),
     "", "in(none) 3 ^bye p1 ^done.invoke 'ok"},
    {CHART("<state id='P'><transition event='done.state'><log label='done'/></transition><final/>"
           "<final><donedata><content/></donedata></final></state>"),
     "", "done(none)"},
    {CHART_WITH("xmlns:g='g'", ENTRY("<g:show b='2' a=\"'); act(); ('&#10;\"/>"
                                     "<g:pair second='true'/>")),
     "", "2 ''); act(); ('\n undefined true"},
    {CHART("<state id='A'><transition event='hit' target='B'/></state>"
           "<state id='B' sling:hold='T * 2'><transition event='go' target='C'/>"
           "<transition event='late' sling:until='T'><log label='late'/></transition></state>"
           "<state id='C'><onentry><log expr=\"since('A')\"/></onentry><transition "
           "sling:after='2 * T' target='A'><log expr=\"since('A')\"/></transition></state>" DATA(
               "<data id='T' expr='5' sling:constant='true'/>")),
     "hit go @4 late @1 late @50", "late(none) 10 20"},
};

LOOP_TEST(a_file_with_data_runs_as_scxml_says, COUNT(runs))
{
    const sling_scxml_binding bindings[] = {
        {"show", .function = note_arguments},
        {"pair", .function = note_arguments, .parameters = "first second"}};
    text history = {0};
    BIND(bindings);
    f.true_guards = "t";
    f.chart_options.trace = NULL;
    f.options.log_value = note_log;
    f.options.send_to_parent = note_event;
    append(&history, "%s", start(runs[_i].xml));
    const char *rest = play(runs[_i].steps);
    append(&history, "%s%s", history.length && *rest ? " " : "", rest);
    ck_assert_str_eq(text_of(&history), runs[_i].history);
    free_text(&history);
}

typedef struct hero {
    int16_t padding;
    float stamina;
} hero;

TEST(the_host_binds_fields_constants_variables_and_payloads)
{
    enum { HIT = 1, KEPT = 7 };
    const sling_scxml_binding bindings[] = {
        {"stamina", .type = SLING_FLOAT, .flags = SLING_FIELD, .offset = offsetof(hero, stamina)},
        {"COST", .flags = SLING_CONSTANT, .value = 3},
        {"kept", .variable = KEPT},
        {"hit", .event = HIT},
        {"_event.data.power", .event = HIT, .type = SLING_INT16, .offset = 2}};
    BIND(bindings);
    start(CHART_WITH("xmlns:g='g' xmlns:h='h'",
                     DATA("<data id='stamina' expr='99'/><data id='COST' expr='1'/><data id='kept' "
                          "expr='4'/>") "<state id='A' g:mood='calm' h:mood='wild' "
                                        "sling:anim='idle'><transition event='hit' "
                                        "cond='stamina'><script>stamina -= COST * "
                                        "_event.data.power</script></transition></state>"));
    hero player = {.stamina = 20};
    const int16_t payload[] = {0, 5};
    sling_set_user(f.machine, &player);
    ck_assert_int_eq(sling_send_with(f.machine, HIT, payload, sizeof payload), SLING_OK);
    ck_assert(player.stamina == 5 && sling_get_number(f.machine, KEPT) == 4);
    ck_assert_uint_eq(sling_payload_size(f.chart, HIT), sizeof payload);
    ck_assert_str_eq(sling_active_tag(f.machine, "mood"), "calm");
    ck_assert_str_eq(sling_active_tag(f.machine, "anim"), "idle");
}

static const char *const wrong_sends[] = {
    "<send eventexpr='1'/>", "<send eventexpr=\"'a' + 'b'\"/>",
    "<send event='e' delayexpr=\"'so' + 'on'\"/>", "<cancel sendidexpr='1'/>"};

LOOP_TEST(a_send_that_cannot_be_made_ends_the_content_with_an_error, COUNT(wrong_sends))
{
    text xml = {0};
    append(&xml, CHART("<state><transition event='go'>%s<log label='x'/></transition></state>"),
           wrong_sends[_i]);
    start(xml.start);
    ck_assert_int_eq(sling_send(f.machine, event_named("go")),
                     strstr(wrong_sends[_i], "delay") ? SLING_ERROR_TIME : SLING_ERROR_VALUE);
    ck_assert_str_eq(noted(), "");
    free_text(&xml);
}

TEST(a_log_that_cannot_be_worked_out_still_loads_with_its_text)
{
    f.options.log_value = note_log;
    ck_assert_int_eq(load(CHART(DATA("<data id='list' expr='[]'/><data id='n' expr='1'/>")
                                    ENTRY("<log expr='list'/><log expr='n++'/><log expr='_event'/>"
                                          "<log expr='Math.pow(2, n)'/><log expr='n'/>"))),
                     SLING_OK);
    ck_assert_ptr_nonnull(strstr(text_of(&f.messages), "warning: this log shows the text"));
    ck_assert_str_eq(start_loaded(), "+A (none) (none) (none) (none) 1");
}

TEST(an_id_or_a_label_never_becomes_code)
{
    ck_assert_str_eq(
        start(CHART(
            "<state id='A'><onentry><log label=\"');x()//\\\"/><raise event=\"');x('\\\"/>"
            "<send event='e' id=\"');x('\" delay='1s'><param name=\"':x(),'\" expr='1'/></send>"
            "</onentry><transition event=\"');x('\\\"><log label='heard'/></transition></state>")),
        "+A ');x()//\\ heard");
}

static void note_other(const sling_call *call, const sling_value *arguments, uint32_t count,
                       sling_value *result)
{
    note("", "other", "");
    note_arguments(call, arguments, count, result);
}

static void resolve_by_use(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    if (use != SLING_SCXML_ACTION)
        binding->function = use == SLING_SCXML_ELEMENT ? note_other : note_arguments;
}

TEST(a_custom_action_may_have_any_name)
{
    f.options.resolve = resolve_by_use;
    ck_assert_str_eq(
        start(CHART_WITH("xmlns:g='g'",
                         ENTRY("<g:if a='1'/><g:play-2 a='2'/><g:play-it a='3'/>"
                               "<g:f a='4'/><script>f(5)</script><g:sling.log a='6'/>"))),
        "+A other 1 other 2 other 3 other 4 5 other 6");
}

TEST(a_computed_delay_is_rounded_as_a_timer_is)
{
    f.chart_options.ticks_per_second = 60;
    start(CHART(ENTRY("<send event='e' delayexpr='125 / 3'/>")));
    ck_assert_uint_eq(sling_next_deadline(f.machine), 3);
    start(CHART("<state sling:hold='0ms'><transition sling:after='125 / 3'/></state>"));
    ck_assert_uint_eq(sling_next_deadline(f.machine), 3);
}

TEST(a_diagram_shows_conditions_and_entry_actions_as_the_file_has_them)
{
    char drawn[2000];
    start(CHART(DATA("<data id='n'/>") "<state id='A'><onentry><assign location='n' expr='1'/>"
                                       "<raise event='e'/></onentry><onexit><script>out()</script>"
                                       "</onexit><transition cond='n == 2' target='A'/></state>"));
    sling_draw(f.chart, NULL, SLING_DOT, drawn, sizeof drawn, NULL);
    ck_assert_msg(strstr(drawn, "entry / n = 1, raise e") && strstr(drawn, "exit / out") &&
                      strstr(drawn, "[n == 2]"),
                  "%s", drawn);
}

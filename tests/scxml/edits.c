/* What a character keeps when its file is edited and loaded again. */
#include "fixture.h"

#include <stateling/snapshot.h>

static const enum method { BY_MOVE, BY_SAVE } methods[] = {BY_MOVE, BY_SAVE};

/* Puts the running character on another file, and returns the callbacks that that ran. Nothing may
 * be dropped. */
static const char *reload(const char *xml, enum method method)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    sling_chart *old_chart = f.chart;
    sling_machine *old_machine = f.machine;
    f.chart = NULL;
    f.machine = NULL;
    ck_assert_int_eq(load(xml), SLING_OK);
    f.chart = sling_build(f.builder);
    f.machine = sling_machine_new(f.chart, NULL);

    unsigned char save[1024];
    size_t size = 0;
    ck_assert_int_eq(sling_save(old_machine, save, sizeof save, &size), SLING_OK);
    ck_assert_int_eq(method == BY_MOVE ? sling_move(f.machine, old_machine, &mapping)
                                       : sling_load_mapped(f.machine, save, size, &mapping),
                     SLING_OK);
    sling_machine_free(old_machine);
    sling_chart_free(old_chart);
    return noted();
}

#define BOMB                                                                                  \
    "<onentry><send event='bang' id='fuse' delay='9ms'/><send event='beep' id='clock' "       \
    "delay='5ms'/></onentry>"                                                                 \
    "<transition event='bang'><log label='bang'/></transition><transition event='beep'><log " \
    "label='beep'/></transition>"                                                             \
    "<transition event='defuse'><cancel sendid='fuse'/></transition>"

LOOP_TEST(a_delayed_event_keeps_its_time_and_its_id_when_others_are_added_before_it, COUNT(methods))
{
    start(CHART("<state id='Armed'>" BOMB "</state>"));
    play("@2");
    reload(CHART("<state id='New'><onexit><send event='new' id='new' delay='1s'/>"
                 "<cancel sendid='clock'/></onexit></state><state id='Armed'>" BOMB "</state>"),
           methods[_i]);
    ck_assert_str_eq(play("defuse @2"), "");
    ck_assert_str_eq(play("@1"), "beep");
    ck_assert_str_eq(play("@9"), "");
}

#define REGION(name)                                                    \
    "<state><state id='" name "1'><transition event='go' target='" name \
    "2'/></state><state id='" name "2'/></state>"

LOOP_TEST(regions_without_ids_may_be_reordered_and_added_to, COUNT(methods))
{
    start(CHART("<parallel id='P'>" REGION("A") REGION("B") "</parallel>"));
    play("go");
    ck_assert_str_eq(
        reload(CHART("<parallel id='P'>" REGION("C") REGION("B") REGION("A") "</parallel>"),
               methods[_i]),
        methods[_i] == BY_MOVE ? "+state(C1) +C1"
                               : "+P +state(B1) +B2 +state(A1) +A2 +state(C1) +C1");
}

LOOP_TEST(a_leaf_without_an_id_keeps_its_clock_when_other_states_come_before_it, COUNT(methods))
{
#define WAITING "<state><transition sling:after='9ms' target='End'/></state><final id='End'/>"
    start(CHART("<state id='P'>" WAITING "</state>"));
    play("@8");
    ck_assert_str_eq(reload(CHART("<state/><state id='P'><state id='New'/><final/>" REGION("A")
                                      WAITING "</state>"),
                            methods[_i]),
                     methods[_i] == BY_MOVE ? "" : "+P +state#1@P");
    ck_assert_str_eq(play("@1"), "-state#1@P +End");
}

TEST(a_state_without_an_id_is_named_by_what_it_holds_or_else_by_its_place)
{
    ck_assert_str_eq(
        start(CHART("<parallel><state/><state><state id='S'><final/></state><state id='T'/></state>"
                    "<state><state/></state></parallel>")),
        "+parallel(state(S)) +state#1@parallel(state(S)) +state(S) +S +final#1@S "
        "+state#2@parallel(state(S)) +state#1@state#2@parallel(state(S))");
}

TEST(a_made_up_name_gives_way_to_an_id)
{
    ck_assert_str_eq(start(CHART("<state/><state id='state#1'/>")), "+state#1'");
}

TEST(a_made_up_name_is_in_no_ids_family)
{
    ck_assert_str_eq(
        start(CHART("<state id='a'><transition event='done.state.a' target='End'/>"
                    "<state id='a.b'><state><final/></state></state><final id='End'/></state>")),
        "+a +a.b +state#1@a.b +final#1@state#1@a.b");
}

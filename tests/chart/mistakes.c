/* Rows that are not a chart. Each message names the state or row and says how to fix it. */
#include "chart/refusal.h"

TEST(an_empty_chart_is_refused)
{
    expect_refusal("the chart is empty; add states with sling_add_states");
    ck_assert_int_eq(sling_builder_status(builder()), SLING_ERROR_CHART);
}

#define ODD .id = A, .name = "Odd"
#define ODD_HISTORY ODD, .parent = AIR, .kind = SLING_HISTORY
#define NEVER_ACTIVE "state Odd: a history state is never active; remove its callbacks and hold"

static const struct {
    sling_state_def row; /* added to the hero's and the body's states */
    const char *message;
} bad_states[] = {
    {{.id = 0, .name = "Zero"}, "state Zero in row 0: id 0 means the root; number them from 1"},
    {{.id = WALK, .name = "Stroll"},
     "state Stroll: id 4 is also that of Walk; give each state its own"},
    {{.id = 4711, .name = "Walk"}, "state Walk: both #4 and #4711 have this name; rename one"},
    {{.id = 4711, .parent = 4712},
     "state #4711: its parent #4712 is unknown; add it, or use 0 for the top"},
    {{ODD, .parent = A},
     "state Odd: it is its own ancestor, through its parent Odd; break the cycle"},
    {{ODD, .kind = 5}, "state Odd: kind 5 is unknown; use SLING_PARALLEL or the like, or 0"},
    {{ODD, .flags = SLING_FORCE},
     "state Odd: flags 0x10 are unknown; a state takes SLING_HOLD_UNTIL_READY"},
    {{ODD, .initial = 4711},
     "state Odd: `initial` names the unknown state #4711; add it, or correct the id"},
    {{ODD, .initial = A}, "state Odd: its initial state Odd is not below Odd; name a descendant"},
    {{ODD, .initial = WALK},
     "state Odd: its initial state Walk is not below Odd; name a descendant"},
    {{ODD, .parent = BODY, .kind = SLING_FINAL},
     "state Odd: a final state cannot be a region of Body; put it inside one"},
    {{ODD, .parent = DEAD, .kind = SLING_HISTORY},
     "state Odd: its parent Dead has no other children to remember; add some"},
    {{ODD, .kind = SLING_HISTORY}, "state Odd: a history state needs a parent to remember"},
    {{ODD_HISTORY, .initial = WALK},
     "state Odd: its initial state Walk is not below Air; name a descendant"},
    {{ODD_HISTORY, .initial = A},
     "state Odd: its default is a history of the same parent; name a real state"},
    {{ODD_HISTORY, .enter = record_enter}, NEVER_ACTIVE},
    {{ODD_HISTORY, .exit = record_exit}, NEVER_ACTIVE},
    {{ODD_HISTORY, .update = {record_update}}, NEVER_ACTIVE},
    {{ODD_HISTORY, .on_event = accept_event}, NEVER_ACTIVE},
    {{ODD_HISTORY, .hold = 5}, NEVER_ACTIVE}};

LOOP_TEST(a_bad_state_is_refused_by_name, COUNT(bad_states))
{
    hero_states();
    body_states();
    sling_add_states(builder(), &bad_states[_i].row, 1, sizeof bad_states[_i].row);
    expect_refusal(bad_states[_i].message);
    ck_assert_int_eq(sling_builder_status(builder()), SLING_ERROR_CHART);
}

TEST(a_cycle_of_parents_is_refused)
{
    hero_states();
    state(ALIVE)->parent = AIR;
    expect_refusal("Alive", "its own ancestor", "break the cycle");
}

LOOP_TEST(final_and_history_states_have_no_children, 3)
{
    hero_states();
    STATE(PAST, AIR, .kind = SLING_FINAL + (uint32_t)_i);
    STATE(A, PAST);
    expect_refusal("Past");
}

TEST(initial_states_must_be_able_to_be_active_together)
{
    hero_states();
    state(ALIVE)->initial = WALK;
    state(ALIVE)->also_initial = LIST(FALL);
    expect_refusal("Alive", "Walk", "Fall");
}

TEST(more_initial_states_need_a_first)
{
    body_states();
    state(BODY)->also_initial = LIST(AIM);
    expect_refusal("Body", "initial");
}

TEST(the_states_that_a_machine_starts_in_are_checked)
{
    hero_states();
    sling_set_initial(builder(), LIST(4711), 1);
    expect_refusal("4711");
    sling_set_initial(builder(), LIST(WALK, DEAD), 2);
    expect_refusal("Walk", "Dead");
}

TEST(history_defaults_cannot_lead_to_each_other)
{
    hero_states();
    STATE(PAST, AIR, .kind = SLING_HISTORY, .initial = END);
    STATE(END, AIR, .kind = SLING_HISTORY, .initial = PAST);
    expect_refusal("Past");
}

#define GO_ROW(source, ...)                           \
    {                                                 \
        .from = (source), .on = GO, .to = __VA_ARGS__ \
    }
#define SKIP(source, ...) GO_ROW(source, __VA_ARGS__, .flags = SLING_SKIP_EXIT)

static const struct {
    sling_transition_def row;
    const char *subject, *complaint;
} bad_rows[] = {
    {GO_ROW(4711, WALK), "transition #4711 -> Walk on #12 (row 12): ",
     "`from` names the unknown state #4711; add it, or correct the id"},
    {GO_ROW(IDLE, 4711), "Idle -> #4711", "`to` names the unknown state #4711; add it"},
    {GO_ROW(IDLE, AIM, .also_to = LIST(4711)), "Idle -> Aim", "`also_to` names the unknown state"},
    {GO_ROW(PAST, WALK), "Past -> Walk", "never active; give it an `initial` instead"},
    {{.from = IDLE, .to = WALK},
     "Idle -> Walk (row 12)",
     "number events from 1, or add SLING_ALWAYS"},
    {{.to = WALK, .until = 5}, "(any) -> Walk", "it has no event, guard or `after`"},
    {GO_ROW(IDLE, WALK, .after = 5, .until = 5), "Idle", "make `until` (5) more than `after` (5)"},
    {SKIP(IDLE, JUMP), "Idle -> Jump",
     "SLING_SKIP_EXIT needs siblings, but Idle is in Grounded and Jump is in Air"},
    {SKIP(IDLE, IDLE), "Idle -> Idle", "SLING_SKIP_EXIT needs two different siblings; remove it"},
    {SKIP(IDLE, GROUNDED), "Idle -> Grounded", "Idle is in Grounded and Grounded is in Alive"},
    {SKIP(ALIVE, WALK), "Alive -> Walk", "Alive is in the root and Walk is in Grounded"},
    {SKIP(0, WALK), "(any) -> Walk", "put the row on Grounded or a child"},
    {SKIP(IDLE, 0), "Idle -> (stay)", "it has no target; set `to`"},
    {SKIP(LEGS, ARMS), "Legs -> Arms", "siblings that take turns, but Body is parallel"},
    {SKIP(BODY, ARMS), "Body -> Arms", "siblings that take turns, but Body is parallel"},
    {SKIP(LEGS, PAST), "Legs -> Past", "one real sibling as its target"},
    {SKIP(STAND, STEP, .also_to = LIST(AIM)), "Stand -> Step", "one real sibling as its target"},
    {GO_ROW(GROUNDED, WALK, .flags = SLING_SKIP_EXIT | SLING_EXTERNAL), "Grounded -> Walk",
     "SLING_SKIP_EXIT clashes with SLING_EXTERNAL"},
    {GO_ROW(IDLE, WALK, .flags = 1U << 9), "Idle", "flags 0x200 are unknown; remove them"},
    {GO_ROW(ALIVE, WALK, .flags = SLING_LOCAL | SLING_EXTERNAL), "Alive", "clash; keep one"},
    {GO_ROW(ALIVE, WALK, .flags = SLING_LOCAL | SLING_REENTER), "Alive", "clash; keep one"},
    {GO_ROW(IDLE, WALK, .flags = SLING_ALWAYS), "Idle", "SLING_ALWAYS clashes with its event"},
    {GO_ROW(IDLE, WALK, .flags = SLING_ANY_EVENT), "Idle", "SLING_ANY_EVENT clashes with `on`"},
    {GO_ROW(IDLE, WALK, .flags = SLING_DEFER), "Idle", "remove `to` and `action`"},
    {GO_ROW(IDLE, 0, DO("act"), .flags = SLING_DEFER), "Idle", "remove `to` and `action`"},
    {{.from = IDLE, .after = 5, .flags = SLING_DEFER}, "Idle", "SLING_DEFER needs an event"},
    {GO_ROW(IDLE, STAND, .also_to = LIST(STEP)), "Idle", "Stand and Step are not in different"},
    {GO_ROW(IDLE, STAND, .also_to = LIST(MENU)), "Idle", "Stand and Menu are not in different"},
    {GO_ROW(IDLE, LEGS, .also_to = LIST(STEP)), "Idle", "Legs and Step are not in different"},
    {GO_ROW(IDLE, STEP, .also_to = LIST(AIM, STEP)), "Idle", "Step and Step are not in different"},
    {GO_ROW(IDLE, PAST, .also_to = LIST(AIM)), "Idle", "Aim and Past are not in different"},
    {GO_ROW(IDLE, 0, .also_to = LIST(STEP)), "Idle", "`also_to` needs `to` to be set first"}};

LOOP_TEST(a_bad_transition_is_refused_by_name, COUNT(bad_rows))
{
    hero_chart();
    body_states();
    STATE(PAST, BODY, .kind = SLING_HISTORY);
    add_row(bad_rows[_i].row);
    expect_refusal(bad_rows[_i].subject, bad_rows[_i].complaint);
}

static const struct {
    sling_event_def rows[2];
    const char *text;
} bad_events[] = {{{{.id = GO}, {.id = 0, .name = "zero"}},
                   "event zero in row 1: id 0 means no event; number them from 1"},
                  {{{.id = GO, .name = "go"}, {.id = GO, .name = "walk"}},
                   "event walk: id 12 has a row already; give each event its own"},
                  {{{.id = GO, .name = "twice"}, {.id = BACK, .name = "twice"}},
                   "event twice: both #12 and #13 have this name; rename one"},
                  {{{.id = GO}, {.id = BACK, .name = "back", .family = BACK}},
                   "event back: it is in its own family; break the cycle"},
                  {{{.id = GO, .name = "hit", .family = BACK}, {.id = BACK, .name = "hit.fire"}},
                   "event hit: it is in its own family"}};

LOOP_TEST(a_bad_event_is_refused_by_name, COUNT(bad_events))
{
    hero_states();
    sling_add_events(builder(), SLING_ROWS(bad_events[_i].rows));
    expect_refusal(bad_events[_i].text);
}

TEST(a_long_or_strange_name_leaves_the_message_one_line)
{
    static char name[5000] = "%s\n%n";
    memset(name + strlen(name), 'x', sizeof name - strlen(name) - 1);
    STATE(A, 4711, .name = name);
    expect_refusal("%s", "4711");
    ck_assert_ptr_null(strchr(sling_builder_error(builder()), '\n'));
}

TEST(a_long_name_is_cut_between_characters)
{
    static char name[300] = "x";
    for (size_t at = 1; at + 2 < sizeof name; at += 2)
        memcpy(name + at, "\xc3\xa9", sizeof "\xc3\xa9");
    STATE(A, 4711, .name = name);
    expect_refusal("\xc3\xa9...: its parent");
}

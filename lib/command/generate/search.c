/* The candidates of each leaf, as a chain of tests. Each region finds its first true one. If they
 * all agree on one row, that is taken. */
#include "c_names.h"
#include "plans.h"

static const char *both(generator *g, const char *first, const char *second)
{
    return strcmp(first, "1") == 0 ? second : c_format(g, "%s && %s", first, second);
}

static const char *age_of(generator *g, uint32_t state)
{
    return c_format(g, "$now - $words[%u]", (unsigned)g->chart->nodes[state].clock);
}

static const char *time_of(generator *g, uint32_t cell, uint32_t ticks)
{
    return cell ? c_format(g, "sling_duration($cells, %u)", (unsigned)cell)
                : c_format(g, "%uU", (unsigned)ticks);
}

static const char *window_of(generator *g, const sli_row *row)
{
    const char *test =
        row->fired_cell ? c_format(g, "!$cells[%u]", (unsigned)row->fired_cell) : "1";
    if (sli_has_after(row->def))
        test = both(g, test,
                    c_format(g, "%s >= %s", age_of(g, row->source),
                             time_of(g, row->after_cell, row->def->after)));
    if (sli_has_until(row->def))
        test = both(g, test,
                    c_format(g, "%s < %s", age_of(g, row->source),
                             time_of(g, row->until_cell, row->def->until)));
    return test;
}

const char *test_of_row(plan_printer *p, const sli_row *row)
{
    if (!sli_is_guarded(row->def))
        return window_of(p->g, row);
    const char *condition = condition_of_row(p, row);
    return condition ? both(p->g, window_of(p->g, row), condition) : NULL;
}

const char *any_poll_of(plan_printer *p, uint32_t leaf, const char *is_interrupted)
{
    generator *g = p->g;
    const char *any = NULL;
    for (const sli_poll *poll = g->chart->plans.polls[leaf]; poll->candidate; poll++) {
        const char *test = poll->candidate->row ? test_of_row(p, poll->candidate->row) : NULL;
        test = c_format(g, "(%s)", test ? test : "1");
        if (uses_run(g, test)) /* a call may have freed what the next test reads */
            test = c_format(g, "%s || %s", test, is_interrupted);
        any = any ? c_format(g, "%s || %s", any, test) : test;
    }
    return any;
}

typedef struct search {
    uint32_t trigger;
    int has_timers;  /* any may be due */
    int has_regions; /* more than one slot is searched */
} search;

static int is_offered(const search *s, const sli_candidate *candidate)
{
    const sli_row *row = candidate->row;
    if (s->trigger != SLI_EVENTLESS || !row)
        return 1;
    const int is_there_already =
        candidate->operations && row->reach == SLI_LEAST_EXITS && candidate->domain == SLI_NONE;
    return !is_there_already && (s->has_timers || !row->fired_cell);
}

/* Which of two due timers goes first is the engine's to say. */
static void print_timer_count(generator *g, c_text *out, const sli_candidate *candidate)
{
    const sli_candidate *first = candidate;
    uint32_t count = 0;
    for (; candidate; candidate = candidate->next)
        count += candidate->row && candidate->row->fired_cell;
    if (count < 2)
        return;
    c_line(g, out, "$due = 0;");
    for (candidate = first; candidate; candidate = candidate->next)
        if (candidate->row && candidate->row->fired_cell)
            c_line(g, out, "$due += %s;", window_of(g, candidate->row));
    c_line(g, out, "if ($due > 1)\n    return SLING_UNDECIDED;");
}

static const char *outcome_of(plan_printer *p, const search *s, const sli_candidate *candidate,
                              int is_own)
{
    const char *take_row = is_own ? transition_for(p, candidate) : "sling_leave_to_library";
    if (s->has_regions)
        return c_format(p->g, "sling_find(&$found, %u, %s);", (unsigned)candidate->row->number,
                        take_row);
    return c_format(p->g, "return sling_take($run, %s);", take_row);
}

/* NULL for a handler, or a row that only the library can ask. */
static const char *test_of_candidate(plan_printer *p, const search *s,
                                     const sli_candidate *candidate)
{
    const char *test = candidate->row ? test_of_row(p, candidate->row) : NULL;
    if (!test || s->trigger != SLI_EVENTLESS || !may_be_held(candidate))
        return test;
    return both(p->g, test,
                c_format(p->g, "!sling_do($run, SLING_DO_FIND_HOLDER, %zu, 0, 0)",
                         (size_t)(candidate->row - p->g->chart->rows)));
}

static void print_candidates(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const sling_chart *chart = g->chart;
    const search *s = context;
    const sli_candidate *candidate =
        s->trigger == SLI_EVENTLESS ? chart->plans.eventless[leaf]
                                    : chart->plans.by_event[leaf * chart->event_count + s->trigger];
    const char *word = "if";
    int may_be_gone = 0; /* a condition's call can free the crowd, and its characters */
    if (s->has_timers)
        print_timer_count(g, out, candidate);
    for (; candidate; candidate = candidate->next) {
        if (!is_offered(s, candidate))
            continue;
        /* An earlier region has met a shared state's rows, unless it found something first. */
        const int is_own = chart->nodes[candidate->state].slot == chart->nodes[leaf].slot;
        const char *test = test_of_candidate(p, s, candidate);
        const char *outcome =
            test ? outcome_of(p, s, candidate, is_own) : "return SLING_UNDECIDED;";
        test = test ? test : "1";
        if (may_be_gone && strcmp(test, "1") != 0)
            test = c_format(g, "!sling_is_gone($run) && %s", test);
        may_be_gone |= uses_run(g, test);
        if (candidate->row && candidate->row->is_polled_once)
            test = c_format(g, "$is_update && %s", test);
        if (candidate->row && !is_own)
            test = c_format(g, "$found.take && %s", test);
        if (strcmp(test, "1") == 0) {
            c_line(g, out, "%s%s", *word == 'i' ? "" : "else\n    ", outcome);
            return;
        }
        c_line(g, out, "%s (%s)\n    %s", word, test, outcome);
        word = "else if";
    }
}

static void print_search(plan_printer *p, c_text *out, search s, sli_range slots)
{
    s.has_regions = slots.end - slots.first > 1;
    for (uint32_t slot = slots.first; slot < slots.end; slot++) {
        c_text tests = {0};
        print_leaf_switch(p, &tests, slot, print_candidates, &s);
        c_nest(p->g, out, &tests);
        if (slot + 1 < slots.end && c_mentions(&tests, c_format(p->g, "$run")))
            c_line(p->g, out,
                   "if (SLING_RARELY(sling_is_gone($run)))\n    return SLING_FOUND_NOTHING;");
    }
}

static void print_search_function(plan_printer *p, c_text *out, const char *head,
                                  const char *parameters, c_text *tests)
{
    generator *g = p->g;
    c_text body = {0};
    const int has_regions = c_mentions(tests, c_format(g, "$found"));
    declare_locals(g, &body, tests, spelled_by_run(g));
    if (has_regions)
        c_line(g, &body, "sling_found $found = {NULL, 0};");
    if (c_mentions(tests, c_format(g, "$due")))
        c_line(g, &body, "int $due = 0;");
    c_line(g, &body, "$run->stage = SLING_READING;");
    c_nest(g, &body, tests);
    if (has_regions)
        c_line(g, &body, "if ($found.take)\n    return sling_take($run, $found.take);");
    c_line(g, &body, "return SLING_FOUND_NOTHING;");
    print_function(g, out, head, parameters, &body);
}

/* With a leaf, it searches from that one alone. */
static void print_event_switch(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const sling_chart *chart = g->chart;
    c_text cases = {.depth = 1};
    c_text others = {0};
    (void)context;
    for (uint32_t index = 0; index < chart->event_count; index++) {
        const sli_event *event = &chart->events[index];
        const sli_range slots = {event->slots.first,
                                 event->is_shared ? chart->layout.slot_count : event->slots.end};
        c_text tests = {0};
        if (leaf)
            print_candidates(p, &tests, leaf, &(search){.trigger = index});
        else
            print_search(p, &tests, (search){.trigger = index}, slots);
        if (index == 0) { /* the events that the chart does not know */
            others = tests;
        } else if (tests.bytes.count > 0 || others.bytes.count > 0) {
            c_line(g, &cases, "case %s:", g->events[index]);
            print_case_body(g, &cases, &tests);
        }
    }
    print_switch(g, out, c_format(g, "$event"), &cases, &others);
}

const char *print_offer(plan_printer *p, c_text *out)
{
    generator *g = p->g;
    const char *name = file_name(g, "offer");
    c_text tests = {0};
    /* The leaf is easier to predict than the event, and leaves few events to choose from. */
    if (!g->chart->plans.by_event)
        c_line(g, &tests, "if ($event)\n    return SLING_UNDECIDED;");
    else if (g->chart->layout.slot_count == 1)
        print_leaf_switch(p, &tests, 0, print_event_switch, NULL);
    else
        print_event_switch(p, &tests, SLI_ROOT, NULL);
    c_blank(g, out);
    c_comment(g, out, "Finds the row for an event, and takes it.");
    print_search_function(
        p, out,
        c_format(g, "static inline int32_t %s(sling_run *$run, sling_event_id $event)", name), "",
        &tests);
    return name;
}

const char *print_check(plan_printer *p, c_text *out)
{
    generator *g = p->g;
    const char *name = file_name(g, "check");
    const sling_chart *chart = g->chart;
    const sli_range all = {0, chart->layout.slot_count};
    c_text tests = {0};
    if (chart->has_timers) {
        c_line(g, &tests, "if ($cells[SLING_CELL_STATUS] & SLING_STATUS_OVERDUE) {");
        print_search(p, &tests, (search){.trigger = SLI_EVENTLESS, .has_timers = 1}, all);
        c_line(g, &tests, "} else {");
    }
    print_search(p, &tests, (search){.trigger = SLI_EVENTLESS}, all);
    if (chart->has_timers)
        c_line(g, &tests, "}");
    c_blank(g, out);
    c_comment(g, out, "The same for the rows without an event.");
    print_search_function(
        p, out, c_format(g, "static int32_t %s(sling_run *$run, int32_t $is_update)", name),
        "is_update", &tests);
    return name;
}

static void print_timers_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const sling_chart *chart = g->chart;
    (void)context;
    for (uint32_t state = chart->nodes[leaf].timed; state != SLI_NONE;
         state = sli_next_timed(chart, &chart->nodes[state])) {
        const sli_node *node = &chart->nodes[state];
        if (node->moments) {
            c_line(g, out, "$ticks = 0;");
            return;
        }
        if (sli_holds_for_time(node->def)) {
            const char *hold = time_of(g, node->hold_cell, node->def->hold);
            c_line(g, out,
                   "if (!($cells[%u] & SLING_HOLD_CANCELLED) && %s < %s)\n"
                   "    $ticks = sling_sooner($ticks, %s, %s);",
                   (unsigned)node->flags_cell, age_of(g, state), hold, age_of(g, state), hold);
        }
        for (const sli_row *row = chart->rows + node->first_eventless;
             row < chart->rows + node->row_end; row++)
            if (row->fired_cell)
                c_line(g, out, "if (!$cells[%u])\n    $ticks = sling_sooner($ticks, %s, %s);",
                       (unsigned)row->fired_cell, age_of(g, row->source),
                       time_of(g, row->after_cell, row->def->after));
    }
}

const char *print_deadline(plan_printer *p, c_text *out)
{
    generator *g = p->g;
    if (g->chart->layout.tree_width)
        return NULL;
    const char *name = file_name(g, "deadline");
    c_text body = {0};
    c_line(g, &body, "uint64_t $ticks = SLING_NEVER;");
    for (uint32_t slot = 0; slot < g->chart->layout.slot_count; slot++)
        print_leaf_switch(p, &body, slot, print_timers_of, NULL);
    c_line(g, &body, "return sling_deadline($now, $ticks);");
    c_blank(g, out);
    c_comment(g, out, "The time of the next timer or hold, or 0 if the library must look.");
    print_function(
        g, out,
        c_format(
            g,
            "static uint64_t %s(const sling_cell *$cells, const sling_word *$words, uint64_t $now)",
            name),
        "cells words", &body);
    return name;
}

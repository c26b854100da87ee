/* The frame and the send of a machine of its own. Both open a lazy run, and leave all that is not
 * usual to sling_finish_run(). */
#include "c_names.h"
#include "plans.h"

/* With room for on_settled, and for a platform whose structs are larger. */
unsigned scratch_words(const sling_chart *chart)
{
    return (chart->layout.scratch_words + 2 * chart->layout.slot_count + 127) / 64 * 64;
}

static machine_spelling spelled_by_machine(generator *g)
{
    return (machine_spelling){
        c_format(g, "sling_header_of($m)->user"), c_format(g, "sling_cells_of($m)"),
        c_format(g, "sling_words_of($m, %u)", (unsigned)g->chart->layout.cell_count),
        c_format(g, "sling_header_of($m)->now")};
}

static void print_open_run(generator *g, c_text *out, const char *event)
{
    c_line(g, out, "uint64_t $scratch[%u];\nsling_run $lazy;\nsling_run *const $run = &$lazy;",
           scratch_words(g->chart));
    c_line(g, out, "sling_open_run($run, $m, %s, $scratch, %u);", event, scratch_words(g->chart));
}

static const char *finish_at(generator *g, const char *point)
{
    return c_format(g, "return sling_finish_run($run, %s, $dt);", point);
}

/* `context` is the statement to run if a check may find a row, or a condition has called the
 * library. */
static void print_polls_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const char *any = NULL;
    for (const sli_poll *poll = g->chart->plans.polls[leaf]; poll->candidate; poll++) {
        const char *test = poll->candidate->row ? test_of_row(p, poll->candidate->row) : NULL;
        test = c_format(g, "(%s)", test ? test : "1");
        any = any ? c_format(g, "%s || %s", any, test) : test;
    }
    if (any && uses_run(g, any)) {
        c_line(g, out, "$run->stage = SLING_READING;");
        any = c_format(g, "%s || $run->pending != SLING_RUN_LAZY", any);
    }
    if (any)
        c_line(g, out, "if (SLING_RARELY(%s))\n    %s", any, (const char *)context);
}

/* After an update that has called the library, a frame finishes. Without `context`, the printed
 * function returns that state. */
static void print_updates_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const uint16_t *const *by_leaf = g->chart->plans.phases[0].by_leaf;
    for (const uint16_t *state = by_leaf ? by_leaf[leaf] : NULL; state && *state; state++) {
        const char *point = c_format(g, "%u", (unsigned)*state);
        c_line(g, out, "%s($_, $dt);\nif (SLING_RARELY($run->pending != SLING_RUN_LAZY))\n    %s",
               g->updates[(size_t)*state * SLING_MAX_PHASES]->identifier,
               context ? finish_at(g, point) : c_format(g, "return %s;", point));
    }
}

/* Defines a function with a switch for each slot from `first`, and returns its name; or NULL if
 * there is nothing to do. */
static const char *define_for_slots(plan_printer *p, c_text *out, const char *words, uint32_t first,
                                    leaf_printer print, const void *context)
{
    generator *g = p->g;
    c_text switches = {0};
    c_text body = {0};
    for (uint32_t slot = first; slot < g->chart->layout.slot_count; slot++)
        print_leaf_switch(p, &switches, slot, print, context);
    if (switches.bytes.count == 0)
        return NULL;
    declare_locals(g, &body, &switches, spelled_by_machine(g));
    c_nest(g, &body, &switches);
    c_line(g, &body, "return 0;");
    const char *name = file_name(g, words);
    c_blank(g, out);
    print_function(
        g, out,
        c_format(g, "static inline uint32_t %s(sling_run *$run, sling_machine *$m, float $dt)",
                 name),
        "run m dt", &body);
    return name;
}

/* The functions for all regions but the first. Either may be NULL. */
typedef struct other_regions {
    const char *polls, *updates;
} other_regions;

static void print_check_in(plan_printer *p, c_text *out, uint32_t leaf, const other_regions *others,
                           const char *point)
{
    const char *finish = finish_at(p->g, point);
    print_polls_of(p, out, leaf, finish);
    if (others->polls)
        c_line(p->g, out, "if (SLING_RARELY(%s($run, $m, $dt)))\n    %s", others->polls, finish);
}

/* One case has the whole frame, so that the first region's leaf costs one branch and not three. */
static void print_frame_in(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const other_regions *others = context;
    c_text updates = {0};
    print_updates_of(p, &updates, leaf, others);
    if (others->updates)
        c_line(g, &updates, "$stopped = %s($run, $m, $dt);\nif (SLING_RARELY($stopped))\n    %s",
               others->updates, finish_at(g, c_format(g, "$stopped")));
    print_check_in(p, out, leaf, others, "SLING_BEFORE_UPDATES");
    if (updates.bytes.count > 0)
        c_line(g, out, "$run->stage = SLING_AT_REST;");
    c_nest(g, out, &updates);
    if (!sli_chart_has(g->chart, SLING_POLL_ONCE))
        print_check_in(p, out, leaf, others, "SLING_AFTER_UPDATES");
}

void print_frame(plan_printer *p, c_text *out, const char *name)
{
    generator *g = p->g;
    other_regions others;
    others.polls = define_for_slots(p, out, "poll regions", 1, print_polls_of, "return 1;");
    others.updates = define_for_slots(p, out, "update regions", 1, print_updates_of, NULL);
    c_text steps = {0};
    c_text body = {0};
    print_open_run(g, &steps, "0");
    if (others.updates)
        c_line(g, &steps, "uint32_t $stopped;");
    print_leaf_switch(p, &steps, 0, print_frame_in, &others);
    c_line(g, &steps, "sling_close_run($run, $m);\nreturn SLING_OK;");
    declare_locals(g, &body, &steps, spelled_by_machine(g));
    c_nest(g, &body, &steps);
    c_blank(g, out);
    c_comment(g, out,
              "Phase 0 of a frame in which nothing changes. The library goes on with any other.");
    print_function(g, out,
                   c_format(g, "SLING_INLINE sling_status %s(sling_machine *$m, float $dt)", name),
                   "dt", &body);
}

void print_send_body(plan_printer *p, c_text *out, const char *name, const char *offer,
                     const char *ticks_left)
{
    generator *g = p->g;
    const char *finish =
        c_format(g, "return sling_finish_run($run, SLING_AFTER_SEARCH + (uint32_t)$result, 0);");
    const char *polls = g->chart->plans.rechecked_slots.end > 0
                            ? define_for_slots(p, out, "polls", 0, print_polls_of, "return 1;")
                            : NULL;
    c_blank(g, out);
    c_line(g, out, "SLING_NOINLINE sling_status %s(sling_machine *$m, sling_event_id $event)\n{",
           name);
    print_open_run(g, out, c_format(g, "$event"));
    c_line(g, out, "sling_fill_run($run, $m, %u);", (unsigned)g->chart->layout.cell_count);
    c_line(g, out, "const int32_t $result = %s($run, $event);", offer);
    c_line(g, out,
           "if (SLING_RARELY($result == SLING_UNDECIDED || $run->pending != SLING_RUN_LAZY%s))\n"
           "    %s",
           polls ? c_format(g, " || %s($run, $m, 0)", polls) : "", finish);
    c_line(g, out, "if (%s[SLING_CELL_STATUS] && !sling_reschedule($run, %s))\n    %s",
           spelled_by_machine(g).cells,
           ticks_left ? c_format(g, "%s($run->cells, $run->words, $run->now)", ticks_left) : "0",
           finish);
    c_line(g, out, "sling_close_run($run, $m);");
    c_line(g, out, "return $result == SLING_TOOK_ROW ? SLING_OK : SLING_IGNORED;\n}");
}

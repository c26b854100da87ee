/* The updates and the send of a machine of its own. Both open a lazy run, and leave all that is not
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

/* Defines a part of a call, which returns the point where the library must go on, or else 0. Gives
 * a call of it; or NULL if it has no statements. */
static const char *define_part(generator *g, c_text *out, const char *storage, const char *words,
                               const c_text *statements)
{
    if (statements->bytes.count == 0)
        return NULL;
    const char *name = file_name(g, words);
    const int has_dt = c_mentions(statements, c_format(g, "$dt"));
    c_text body = {0};
    declare_locals(g, &body, statements, spelled_by_machine(g));
    if (c_mentions(statements, c_format(g, "$stopped")))
        c_line(g, &body, "uint32_t $stopped;");
    c_nest(g, &body, statements);
    c_line(g, &body, "return 0;");
    c_blank(g, out);
    print_function(g, out,
                   c_format(g, "%s uint32_t %s(sling_run *$run, sling_machine *$m%s)", storage,
                            name, has_dt ? c_format(g, ", float $dt") : ""),
                   "run m", &body);
    return c_format(g, "%s($run, $m%s)", name, has_dt ? c_format(g, ", $dt") : "");
}

/* The same for all regions but the first, with a switch for each. Each leaf of the first calls
 * it, so forcing it inline would multiply the code. */
static const char *define_for_regions(plan_printer *p, c_text *out, const char *words,
                                      leaf_printer print, const void *context)
{
    c_text switches = {0};
    for (uint32_t slot = 1; slot < p->g->chart->layout.slot_count; slot++)
        print_leaf_switch(p, &switches, slot, print, context);
    return define_part(p->g, out, "static inline", words, &switches);
}

/* Returns the point `context` if a check may find a row, or a condition has called the library. */
static void print_polls_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const char *any = any_poll_of(p, leaf, c_format(g, "sling_is_awake($run)"));
    if (any && uses_run(g, any))
        c_line(g, out, "$run->stage = SLING_READING;");
    if (any)
        c_line(g, out, "if (SLING_RARELY(%s))\n    return %s;", any, (const char *)context);
}

static void print_check_in(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    print_polls_of(p, out, leaf, context);
    if (p->region_polls)
        c_line(p->g, out, "if (SLING_RARELY(%s))\n    return %s;", p->region_polls,
               (const char *)context);
}

static const char *define_ignored(generator *g, c_text *out)
{
    uint32_t any = 0;
    for (uint32_t state = 0; state < g->chart->node_count; state++)
        any |= g->chart->plans.ignored[state];
    if (!any)
        return "0";
    const char *name = file_name(g, "ignored");
    c_blank(g, out);
    c_comment(g, out, "By leaf. Bit `id %% 16` is set if events with such an id are ignored.");
    c_line(g, out, "static const uint16_t %s[] = {", name);
    for (uint32_t state = 0; state < g->chart->node_count; state++)
        c_line(g, out, "0x%04x, %s", (unsigned)g->chart->plans.ignored[state],
               state_remark(g, state));
    c_line(g, out, "};");
    return c_format(g, "%s[sling_cells_of($m)[SLING_CELL_LEAVES]]", name);
}

void print_shared_parts(plan_printer *p, c_text *out)
{
    p->ignored = define_ignored(p->g, out);
    p->region_polls = define_for_regions(p, out, "poll regions", print_polls_of, "1");
}

typedef struct phase_printer {
    uint32_t phase;
    const char *region_updates; /* a call, or NULL */
} phase_printer;

/* Returns the state whose update has called the library. */
static void print_updates_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const uint32_t phase = ((const phase_printer *)context)->phase;
    const uint16_t *const *by_leaf = g->chart->plans.phases[phase].by_leaf;
    for (const uint16_t *state = by_leaf ? by_leaf[leaf] : NULL; state && *state; state++)
        c_line(g, out, "%s($_, $dt);\nif (SLING_RARELY(sling_is_awake($run)))\n    return %u; %s",
               update_of(g, *state, phase)->identifier, (unsigned)*state, state_remark(g, *state));
}

/* One case has the whole phase, so that the first region's leaf costs one branch and not three. */
static void print_phase_in(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    const phase_printer *phase = context;
    c_text updates = {0};
    print_updates_of(p, &updates, leaf, phase);
    if (phase->region_updates)
        c_line(g, &updates, "$stopped = %s;\nif (SLING_RARELY($stopped))\n    return $stopped;",
               phase->region_updates);
    print_check_in(p, out, leaf, "SLING_BEFORE_UPDATES");
    if (updates.bytes.count > 0)
        c_line(g, out, "$run->stage = SLING_AT_REST;");
    c_nest(g, out, &updates);
    if (updates.bytes.count > 0 && !sli_chart_has(g->chart, SLING_POLL_ONCE))
        print_check_in(p, out, leaf, "SLING_AFTER_UPDATES");
}

const char *print_phase(plan_printer *p, c_text *out, uint32_t number)
{
    generator *g = p->g;
    phase_printer phase = {.phase = number};
    phase.region_updates = define_for_regions(
        p, out, c_format(g, "update %u in regions", (unsigned)number), print_updates_of, &phase);
    c_text cases = {0};
    print_leaf_switch(p, &cases, 0, print_phase_in, &phase);
    const char *quietly = define_part(g, out, "SLING_INLINE",
                                      c_format(g, "update %u quietly", (unsigned)number), &cases);

    const char *name = file_name(g, c_format(g, "update %u", (unsigned)number));
    c_blank(g, out);
    c_comment(g, out, "Runs phase %u while nothing changes. The library goes on from there.",
              (unsigned)number);
    c_line(g, out, "SLING_INLINE sling_status %s(sling_machine *$m, float $dt)\n{", name);
    print_open_run(g, out, "0");
    c_line(g, out, "const uint32_t $stopped = %s;", quietly ? quietly : "0");
    c_line(g, out,
           "if (SLING_RARELY($stopped))\n    return sling_finish_run($run, $stopped, %u, $dt);",
           (unsigned)number);
    c_line(g, out, "sling_close_run($run, $m, %s);\nreturn SLING_OK;\n}", p->ignored);
    return name;
}

void print_send(plan_printer *p, c_text *out, const char *offer, const char *deadline)
{
    generator *g = p->g;
    c_text cases = {0};
    if (g->chart->plans.rechecked_slots.end > 0)
        print_leaf_switch(p, &cases, 0, print_check_in, "1");
    const char *polls = define_part(g, out, "static inline", "polls", &cases);

    const char *name = file_name(g, "send event");
    const char *finish =
        c_format(g, "return sling_finish_run($run, SLING_AFTER_SEARCH + (uint32_t)$result, 0, 0);");
    c_blank(g, out);
    c_line(g, out, "SLING_NOINLINE sling_status %s(sling_machine *$m, sling_event_id $event)\n{",
           name);
    print_open_run(g, out, c_format(g, "$event"));
    c_line(g, out, "sling_fill_run($run, $m, %u);", (unsigned)g->chart->layout.cell_count);
    c_line(g, out, "const int32_t $result = %s($run, $event);", offer);
    c_line(g, out,
           "if (SLING_RARELY($result == SLING_UNDECIDED || sling_is_awake($run)%s))\n    %s",
           polls ? c_format(g, " || %s", polls) : "", finish);
    c_line(g, out, "if (%s[SLING_CELL_STATUS] && !sling_reschedule($run, %s))\n    %s",
           spelled_by_machine(g).cells,
           deadline ? c_format(g, "%s($run->cells, $run->words, $run->now)", deadline) : "0",
           finish);
    c_line(g, out, "sling_close_run($run, $m, %s);", p->ignored);
    c_line(g, out, "return $result == SLING_TOOK_ROW ? SLING_OK : SLING_IGNORED;\n}");

    c_blank(g, out);
    c_line(g, out, "sling_status %s_send(sling_machine *$m, sling_event_id $event)\n{", g->prefix);
    c_line(g, out, "if (sling_ignores($m, $event))\n    return SLING_IGNORED;");
    c_line(g, out,
           "if (SLING_RARELY(!sling_is_quick($m, &%s) || sling_cells_of($m)[SLING_CELL_STATUS] || "
           "!$event))\n"
           "    return sling_send($m, $event);",
           p->code);
    c_line(g, out, "return %s($m, $event);\n}", name);
}

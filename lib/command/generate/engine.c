/* A machine's frame and its send, and the table that attaches all printed code to the chart. */
#include "../../chart/hash.h"
#include "c_names.h"
#include "plans.h"

#include <inttypes.h>

typedef struct function_names {
    const char *offer, *check, *ticks_left, *polls, *frame, *update, *send, *poll_agents,
        *update_agents;
} function_names;

static int has_fields(const sling_chart *chart)
{
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++)
        if (chart->symbols.variables[i].def.flags & SLING_FIELD)
            return 1;
    return 0;
}

/* With room for on_settled, and for a platform whose structs are larger. */
static unsigned scratch_words(const sling_chart *chart)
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

static void print_polls_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    (void)context;
    for (const sli_poll *poll = p->g->chart->plans.polls[leaf]; poll->candidate; poll++) {
        const char *test = poll->candidate->row ? test_of_row(p, poll->candidate->row) : NULL;
        c_line(p->g, out, "if (SLING_RARELY(%s))\n    return 1;", test ? test : "1");
    }
}

static void print_polls(plan_printer *p, c_text *out, const char *name)
{
    generator *g = p->g;
    c_text tests = {0};
    c_text body = {0};
    for (sli_range slots = g->chart->plans.polled_slots; slots.first < slots.end; slots.first++)
        print_leaf_switch(p, &tests, slots.first, print_polls_of, NULL);
    declare_locals(g, &body, &tests, spelled_by_machine(g));
    if (c_mentions(&tests, c_format(g, "$run")))
        c_line(g, &body, "$run->stage = SLING_READING;");
    c_nest(g, &body, &tests);
    c_line(g, &body, "return %s;",
           c_mentions(&tests, c_format(g, "$run")) ? c_format(g, "$run->pending != SLING_RUN_LAZY")
                                                   : "0");
    c_blank(g, out);
    c_comment(g, out, "Whether a check may find a row, or a condition has called the library.");
    print_function(g, out,
                   c_format(g, "SLING_INLINE int %s(sling_run *$run, sling_machine *$m)", name),
                   "run m", &body);
}

static void print_updates_of(plan_printer *p, c_text *out, uint32_t leaf, const void *context)
{
    generator *g = p->g;
    (void)context;
    for (const uint16_t *state = g->chart->plans.phases[0].by_leaf[leaf]; *state; state++)
        c_line(g, out,
               "%s($_, $dt);\nif (SLING_RARELY($run.pending != SLING_RUN_LAZY))\n    return "
               "sling_finish_run(&$run, %u, $dt);",
               g->updates[(size_t)*state * SLING_MAX_PHASES]->identifier, (unsigned)*state);
}

static void print_open_run(generator *g, c_text *out, const char *event)
{
    c_line(g, out, "uint64_t $scratch[%u];\nsling_run $run;", scratch_words(g->chart));
    c_line(g, out, "sling_open_run(&$run, $m, %s, $scratch, %u);", event, scratch_words(g->chart));
}

static void print_frame(plan_printer *p, c_text *out, const function_names *names)
{
    generator *g = p->g;
    c_text steps = {0};
    c_text body = {0};
    print_open_run(g, &steps, "0");
    c_line(g, &steps,
           "if (SLING_RARELY(%s(&$run, $m)))\n    return sling_finish_run(&$run, "
           "SLING_BEFORE_UPDATES, $dt);",
           names->polls);
    c_line(g, &steps, "$run.stage = SLING_AT_REST;");
    for (sli_range slots = g->chart->plans.phases[0].slots; slots.first < slots.end; slots.first++)
        print_leaf_switch(p, &steps, slots.first, print_updates_of, NULL);
    if (!sli_chart_has(g->chart, SLING_POLL_ONCE))
        c_line(g, &steps,
               "if (SLING_RARELY(%s(&$run, $m)))\n    return sling_finish_run(&$run, "
               "SLING_AFTER_UPDATES, $dt);",
               names->polls);
    c_line(g, &steps, "sling_close_run(&$run, $m);\nreturn SLING_OK;");
    declare_locals(g, &body, &steps, spelled_by_machine(g));
    c_nest(g, &body, &steps);
    c_blank(g, out);
    c_comment(g, out,
              "Phase 0 of a frame in which nothing changes. The library goes on with any other.");
    print_function(
        g, out,
        c_format(g, "SLING_INLINE sling_status %s(sling_machine *$m, float $dt)", names->frame), "",
        &body);
    c_blank(g, out);
    c_line(g, out,
           "static sling_status %s(sling_machine *$m, float $dt)\n{\nreturn %s($m, $dt);\n}",
           names->update, names->frame);
}

static void print_send_body(generator *g, c_text *out, const function_names *names)
{
    const machine_spelling machine = spelled_by_machine(g);
    c_blank(g, out);
    c_line(g, out, "SLING_NOINLINE sling_status %s(sling_machine *$m, sling_event_id $event)\n{",
           names->send);
    print_open_run(g, out, c_format(g, "$event"));
    c_line(g, out, "sling_fill_run(&$run, $m, %u);", (unsigned)g->chart->layout.cell_count);
    c_line(g, out, "const int32_t $result = %s(&$run, $event);", names->offer);
    c_line(g, out,
           "if (SLING_RARELY($result == SLING_UNDECIDED || $run.pending != SLING_RUN_LAZY%s))\n"
           "    return sling_finish_run(&$run, SLING_AFTER_SEARCH + (uint32_t)$result, 0);",
           g->chart->plans.rechecked_slots.end > 0 ? c_format(g, " || %s(&$run, $m)", names->polls)
                                                   : "");
    c_line(g, out,
           "if (%s[SLING_CELL_STATUS] && !sling_reschedule(&$run, %s))\n"
           "    return sling_finish_run(&$run, SLING_AFTER_SEARCH + (uint32_t)$result, 0);",
           machine.cells,
           names->ticks_left
               ? c_format(g, "%s($run.cells, $run.words, $run.now)", names->ticks_left)
               : "0");
    c_line(g, out, "sling_close_run(&$run, $m);");
    c_line(g, out, "return $result == SLING_TOOK_ROW ? SLING_OK : SLING_IGNORED;\n}");
}

static void print_code_table(plan_printer *p, c_text *out, const function_names *names)
{
    generator *g = p->g;
    const sli_layout *layout = &g->chart->layout;
    c_blank(g, out);
    c_line(g, out, "static const sling_code %s = {", p->code);
    c_line(g, out, "UINT64_C(0x%016" PRIx64 "), %u, %u, %u, %d,", sli_hash_for_code(g->chart),
           (unsigned)layout->cell_count, (unsigned)layout->word_count, scratch_words(g->chart),
           has_fields(g->chart));
    c_line(g, out, "%s, %s, %s, %s, %s, %s\n};", names->offer, names->check,
           names->ticks_left ? names->ticks_left : "NULL", names->update, names->poll_agents,
           names->update_agents);
    c_blank(g, out);
    c_line(g, out, "static void %s_attach(sling_chart *$chart)\n{", g->prefix);
    c_line(g, out, "if (SLING_PLAIN_MATH_IS_EXACT)\n    sling_attach_code($chart, &%s);\n}",
           p->code);
}

static void print_step(plan_printer *p, c_text *out, const function_names *names)
{
    generator *g = p->g;
    const char *slowly = file_name(g, "step in library");
    c_blank(g, out);
    c_line(g, out,
           "SLING_NOINLINE sling_status %s(sling_machine *$m, uint32_t $ticks, float $dt)\n{",
           slowly);
    c_line(g, out, "const sling_status $advanced = sling_advance($m, $ticks);");
    c_line(g, out, "if ($advanced == SLING_GONE || !sling_current($m))\n    return $advanced;");
    c_line(g, out, "const sling_status $updated = sling_update($m, 0, $dt);");
    c_line(g, out,
           "return $updated == SLING_GONE || ($advanced >= 0 && $updated < 0) ? $updated : "
           "$advanced;\n}");
    c_blank(g, out);
    c_line(g, out, "sling_status %s_step(sling_machine *$m, uint32_t $ticks, float $dt)\n{",
           g->prefix);
    c_line(g, out,
           "if (SLING_RARELY(!sling_is_quick($m, &%s) || !sling_is_plain_dt($dt) || "
           "!sling_pass_quietly($m, %u, $ticks)))\n"
           "    return %s($m, $ticks, $dt);",
           p->code, (unsigned)g->chart->layout.cell_count, slowly);
    c_line(g, out, "return %s($m, $dt);\n}", names->frame);
}

static void print_send(plan_printer *p, c_text *out, const function_names *names)
{
    generator *g = p->g;
    const sling_chart *chart = g->chart;
    c_blank(g, out);
    c_line(g, out, "sling_status %s_send(sling_machine *$m, sling_event_id $event)\n{", g->prefix);
    if (chart->layout.slot_count == 1) {
        c_comment(g, out, "By leaf. Bit `id %% 16` is set if events with such an id are ignored.");
        c_line(g, out, "static const uint16_t $ignored[] = {");
        for (uint32_t state = 0; state < chart->node_count; state++)
            c_line(g, out, "0x%04x, %s", (unsigned)chart->plans.ignored[state],
                   state_remark(g, state));
        c_line(g, out, "};");
    }
    c_line(g, out,
           "if (SLING_RARELY(!sling_is_quick($m, &%s) || sling_cells_of($m)[SLING_CELL_STATUS] || "
           "!$event))\n"
           "    return sling_send($m, $event);",
           p->code);
    if (chart->layout.slot_count == 1)
        c_line(g, out,
               "if ($ignored[sling_cells_of($m)[SLING_CELL_LEAVES]] >> $event %% 16 & 1)\n    "
               "return SLING_IGNORED;");
    c_line(g, out, "return %s($m, $event);\n}", names->send);
}

void print_engine(generator *g, c_text *out)
{
    plan_printer p = {.g = g, .code = file_name(g, "code")};
    function_names names = {.offer = file_name(g, "offer")};
    names.check = file_name(g, "check");
    names.ticks_left = file_name(g, "ticks left");
    names.polls = file_name(g, "polls");
    names.frame = file_name(g, "frame");
    names.update = file_name(g, "update machine");
    names.send = file_name(g, "send event");
    names.poll_agents = file_name(g, "poll agents");
    names.update_agents = file_name(g, "update agents");

    c_text functions = {0};
    print_offer(&p, &functions, names.offer);
    print_check(&p, &functions, names.check);
    if (!print_ticks_left(&p, &functions, names.ticks_left))
        names.ticks_left = NULL;
    print_polls(&p, &functions, names.polls);
    print_frame(&p, &functions, &names);
    print_send_body(g, &functions, &names);
    print_poll_agents(&p, &functions, names.poll_agents);
    print_update_agents(&p, &functions, names.update_agents);
    print_code_table(&p, &functions, &names);
    print_step(&p, &functions, &names);
    print_send(&p, &functions, &names);

    c_blank(g, out);
    c_line(g, out,
           "#if SLING_GENERATED_RELEASE != %d\n#error \"Another release of Stateling wrote this "
           "file. Run stateling generate again.\"\n#endif",
           SLING_GENERATED_RELEASE);
    c_blank(g, out);
    c_nest(g, out, &p.helpers);
    c_blank(g, out);
    c_nest(g, out, &functions);
}

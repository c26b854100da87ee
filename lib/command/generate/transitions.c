/* A plan's operations, one after the other. */
#include "../../engine/script.h"
#include "c_names.h"
#include "code.h"
#include "plans.h"

const char *state_remark(generator *g, uint32_t state)
{
    const char *name = g->chart->nodes[state].def->name;
    return c_remark(g, name ? name : "none");
}

static void print_set(generator *g, c_text *out, const sli_operation *operation, const sli_row *row)
{
    const unsigned cell = operation->cell;
    const unsigned slot = cell - SLI_FIRST_SLOT_CELL;
    const char *value =
        c_format(g, "%u; %s", (unsigned)operation->value, state_remark(g, operation->value));
    if (cell == SLI_PREVIOUS_CELL)
        c_line(g, out, "$cells[SLING_CELL_PREVIOUS] = %s", value);
    else if (slot < g->chart->layout.slot_count)
        c_line(g, out, "$cells[SLING_CELL_LEAVES + %u] = %s", slot, value);
    else if (cell == row->fired_cell)
        c_line(g, out, "$cells[%u] = 1; /* the timer has fired */", cell);
    else
        c_line(g, out, "$cells[%u] = %u; /* the region's previous leaf */", cell,
               (unsigned)operation->value);
}

static void print_library_call(generator *g, c_text *out, const char *what, uint32_t state,
                               uint32_t detail)
{
    c_line(g, out, "if (!sling_do($run, %s, %u, %u, 0)) %s\n    return SLING_TOOK_ROW;", what,
           (unsigned)state, (unsigned)detail, state_remark(g, state));
}

static void print_effect(generator *g, c_text *out, const sli_operation *operation,
                         const sli_row *row)
{
    static const char *const rare[] = {[SLI_DO_RECORD_HISTORY] = "record history",
                                       [SLI_DO_RESCHEDULE] = "reschedule",
                                       [SLI_DO_PAUSE_CLOCKS] = "pause clocks",
                                       [SLI_DO_RESUME_CLOCK] = "resume the clock",
                                       [SLI_DO_NOTE_LEAVING] = "note the time of leaving",
                                       [SLI_DO_DROP_WAITING] = "drop what waits",
                                       [SLI_DO_COMPLETE] = "complete the parent",
                                       [SLI_DO_EXIT_REGIONS] = "exit the regions",
                                       [SLI_DO_RECALL_HISTORY] = "recall history"};
    const sli_node *node = &g->chart->nodes[operation->value];
    if (operation->kind <= SLI_DO_ACTIVATE)
        print_set(g, out, operation, row);
    if (operation->kind == SLI_DO_ACTIVATE) {
        c_line(g, out, "$words[%u] = $now;", (unsigned)operation->clock);
        if (node->flag_cell_count == 1)
            c_line(g, out, "$cells[%u] = 0;", (unsigned)node->flags_cell);
        else if (operation->has_flags)
            c_line(g, out, "memset($cells + %u, 0, %u * sizeof *$cells);",
                   (unsigned)node->flags_cell, (unsigned)node->flag_cell_count);
    } else if (operation->kind == SLI_DO_RESCHEDULE && !g->chart->layout.tree_width) {
        c_line(g, out, "$cells[SLING_CELL_STATUS] |= SLING_STATUS_STALE;");
    } else if (operation->kind > SLI_DO_NOTHING) {
        print_library_call(
            g, out, c_format(g, "%u /* %s */", (unsigned)operation->kind, rare[operation->kind]),
            operation->value, operation->cell);
    }
}

/* Returns 0 for a callback that no file can have. */
static int print_callback(plan_printer *p, c_text *out, const sli_operation *operation,
                          const sli_candidate *plan)
{
    static const char *const stages[] = {[SLI_EXITING] = "SLING_EXITING",
                                         [SLI_ACTING] = "SLING_ACTING",
                                         [SLI_ENTERING] = "SLING_ENTERING"};
    generator *g = p->g;
    const uint32_t state = sli_state_index(g->chart, operation->callee.state);
    if (operation->callback == sli_run_script) {
        const char *call = call_of_script(p, plan->row, operation);
        const int calls_out = calls_host(operation->callee.data) || uses_run(g, call);
        if (calls_out)
            c_line(g, out, "$run->stage = %s;", stages[operation->stage]);
        c_line(g, out, "%s", call);
        if (calls_out && operation + 1 != plan->end)
            c_line(g, out, "if (SLING_RARELY(sling_is_gone($run)))\n    return SLING_TOOK_ROW;");
    } else if (operation->callback == sli_give_first_values) {
        print_library_call(g, out, "SLING_DO_FIRST_VALUES", state, 0);
    } else if (operation->callback == sli_work_out_durations) {
        print_library_call(g, out, "SLING_DO_DURATIONS", state, 0);
    } else {
        return !operation->callback;
    }
    return 1;
}

static int print_operations(plan_printer *p, c_text *out, const sli_candidate *plan)
{
    generator *g = p->g;
    const sli_row *row = plan->row;
    const char *is_refused = c_format(
        g, "!sling_do($run, SLING_DO_BEGIN, %zu, %s, 0)", (size_t)(row - g->chart->rows),
        plan->domain == SLI_NONE ? "UINT32_MAX" : c_format(g, "%u", (unsigned)plan->domain));
    /* A row without an event is not found while it is held. */
    const int must_ask = may_be_held(plan) && row->trigger != SLI_EVENTLESS;
    c_line(g, out, "if (%s%s)\n    return SLING_UNDECIDED;",
           must_ask ? "" : c_format(g, "sling_is_watched($run) && "), is_refused);
    c_line(g, out, "$run->call.source = %u;\n$run->call.target = %u;", (unsigned)row->def->from,
           (unsigned)row->def->to);
    for (const sli_operation *operation = plan->operations; operation != plan->end; operation++) {
        print_effect(g, out, operation, row);
        if (!print_callback(p, out, operation, plan))
            return 0;
    }
    c_line(g, out, "return SLING_TOOK_ROW;");
    return 1;
}

const char *transition_for(plan_printer *p, const sli_candidate *candidate)
{
    generator *g = p->g;
    c_text operations = {0};
    if (!candidate->operations || !print_operations(p, &operations, candidate))
        return "sling_leave_to_library";
    const char *key =
        c_format(g, "%.*s", (int)operations.bytes.count, (const char *)operations.bytes.items);
    const char *name = sli_names_get(&p->bodies, sli_span_of(key));
    if (name)
        return name;

    const sling_transition_def *def = candidate->row->def;
    const char *from = def->from ? sling_state_name(g->chart, def->from) : "any";
    name = file_name(g, def->to ? c_format(g, "%s to %s", from, sling_state_name(g->chart, def->to))
                                : c_format(g, "%s stays", from));
    put_name(g, &p->bodies, key, (void *)name);
    c_text body = {0};
    declare_locals(g, &body, &operations, spelled_by_run(g));
    c_nest(g, &body, &operations);
    c_blank(g, &p->helpers);
    print_function(g, &p->helpers, c_format(g, "static int32_t %s(sling_run *$run)", name), "",
                   &body);
    return name;
}

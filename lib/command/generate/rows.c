#include "rows.h"

#include "c_names.h"
#include "c_text.h"

#include <inttypes.h>
#include <stateling/scxml.h>

const char *state_in_c(const generator *g, sling_state_id state)
{
    return g->states[sli_state_index(g->chart, state)];
}

const char *event_in_c(const generator *g, sling_event_id event)
{
    return g->events[sli_event_index(g->chart, event)];
}

const char *type_in_c(uint32_t type)
{
    static const char *const names[] = {
        [SLING_DOUBLE] = "SLING_DOUBLE", [SLING_BOOL] = "SLING_BOOL",
        [SLING_TEXT] = "SLING_TEXT",     [SLING_FLOAT] = "SLING_FLOAT",
        [SLING_INT8] = "SLING_INT8",     [SLING_UINT8] = "SLING_UINT8",
        [SLING_INT16] = "SLING_INT16",   [SLING_UINT16] = "SLING_UINT16",
        [SLING_INT32] = "SLING_INT32",   [SLING_UINT32] = "SLING_UINT32",
        [SLING_INT64] = "SLING_INT64"};
    return names[type];
}

const char *define_states(generator *g, c_text *out, const sling_state_id *states)
{
    if (!states || !*states)
        return NULL;
    const char *name = file_name(g, "state list");
    c_line(g, out, "static const sling_state_id %s[] = {", name);
    for (; *states; states++)
        c_line(g, out, "%s,", state_in_c(g, *states));
    c_line(g, out, "0\n};");
    return name;
}

static const char *define_tags(generator *g, c_text *out, uint32_t state)
{
    const sling_tag *tag = g->chart->nodes[state].def->tags;
    if (!tag || !tag->name)
        return NULL;
    const char *name =
        file_name(g, c_format(g, "tags of %s", g->states[state] + strlen(g->prefix)));
    c_line(g, out, "static const sling_tag %s[] = {", name);
    for (; tag->name; tag++)
        c_line(g, out, "{%s, %s},", c_string(g, tag->name), c_string(g, tag->value));
    c_line(g, out, "{NULL, NULL}\n};");
    return name;
}

/* A time that is the same at both rates was written in ticks. */
static void set_time(generator *g, c_table *table, const char *member, uint64_t ticks,
                     uint64_t finer)
{
    const uint64_t million = 1000000;
    const uint64_t rate = g->chart->description.options.ticks_per_second;
    const uint64_t finer_rate = g->finer_chart->description.options.ticks_per_second;
    uint64_t microseconds = finer * million / finer_rate;
    if (finer_rate < rate || (microseconds * rate + million - 1) / million != ticks)
        microseconds = ticks * million / rate;
    const char *time = c_format(g, "SLING_MICROSECONDS(%" PRIu64 ")", microseconds);
    if (ticks == finer && rate != finer_rate)
        time = c_format(g, "SLING_TICKS(%" PRIu64 ")", ticks);
    else if (microseconds % 1000 == 0)
        time = c_format(g, "SLING_MILLISECONDS(%" PRIu64 ")", microseconds / 1000);
    set_cell(g, table, TIME_TYPE, member, ticks ? time : NULL);
}

static void set_id(generator *g, c_table *table, const char *member, const char *constant)
{
    set_cell(g, table, "uint32_t ", member, constant);
}

static void tabulate_state(generator *g, c_text *out, c_table *table, size_t number)
{
    static const char *const kinds[] = {NULL, "SLING_PARALLEL", "SLING_FINAL", "SLING_HISTORY",
                                        "SLING_DEEP_HISTORY"};
    const sling_state_def *def = &sli_state_defs(&g->chart->description)[number];
    const uint32_t index = sli_state_index(g->chart, def->id);
    set_id(g, table, "id", g->states[index]);
    set_text(g, table, "name", def->name);
    set_id(g, table, "parent", state_in_c(g, def->parent));
    set_id(g, table, "initial", state_in_c(g, def->initial));
    set_cell(g, table, "const sling_state_id *", "also_initial",
             define_states(g, out, def->also_initial));
    set_id(g, table, "kind", kinds[def->kind]);
    set_number(g, table, "flags", def->flags);
    set_time(g, table, "hold", def->hold,
             sli_state_defs(&g->finer_chart->description)[number].hold);
    set_text(g, table, "hold_expr", def->hold_expr);
    set_id(g, table, "done", event_in_c(g, def->done));
    for (unsigned phase = 0; phase < SLING_MAX_PHASES; phase++) {
        const game_function *update = update_of(g, index, phase);
        if (update)
            set_cell(g, table, "sling_action_fn ", c_format(g, "update[%u]", phase),
                     update->as_update);
    }
    set_text(g, table, "enter_script", def->enter_script);
    set_text(g, table, "exit_script", def->exit_script);
    set_text(g, table, "initial_script", def->initial_script);
    set_text(g, table, "enter_name", def->enter_name);
    set_text(g, table, "exit_name", def->exit_name);
    set_text(g, table, "name_prefix", def->name_prefix);
    set_cell(g, table, "const sling_tag *", "tags", define_tags(g, out, index));
}

/* The rows for the events of one <transition> share their lists and texts, which may be long. */
typedef struct shared_members {
    sling_transition_def def;
    const char *also_to, *when, *script;
} shared_members;

static void tabulate_transition(generator *g, c_text *out, c_table *table, size_t number,
                                shared_members *last)
{
    const sling_transition_def *def = &sli_transition_defs(&g->chart->description)[number];
    const sling_transition_def *finer = &sli_transition_defs(&g->finer_chart->description)[number];
    if (def->also_to != last->def.also_to)
        last->also_to = define_states(g, out, def->also_to);
    if (def->when != last->def.when)
        last->when = def->when ? c_string(g, def->when) : NULL;
    if (def->script != last->def.script)
        last->script = def->script ? c_string(g, def->script) : NULL;
    last->def = *def;
    set_id(g, table, "from", def->from ? state_in_c(g, def->from) : "0");
    set_id(g, table, "on", event_in_c(g, def->on));
    set_id(g, table, "to", state_in_c(g, def->to));
    set_cell(g, table, "const sling_state_id *", "also_to", last->also_to);
    set_number(g, table, "flags", def->flags);
    set_time(g, table, "after", def->after, finer->after);
    set_time(g, table, "until", def->until, finer->until);
    set_cell(g, table, "float ", "blend", def->blend > 0 ? c_float(g, def->blend) : NULL);
    set_text(g, table, "after_expr", def->after_expr);
    set_text(g, table, "until_expr", def->until_expr);
    set_cell(g, table, "const char *", "when", last->when);
    set_cell(g, table, "const char *", "script", last->script);
    set_text(g, table, "guard_name", def->guard_name);
    set_text(g, table, "action_name", def->action_name);
    set_text(g, table, "name_prefix", def->name_prefix);
}

static void tabulate_event(generator *g, c_table *table, const sling_event_def *def)
{
    set_id(g, table, "id", event_in_c(g, def->id));
    set_text(g, table, "name", def->name);
    set_id(g, table, "family", event_in_c(g, def->family));
}

void set_variable(generator *g, c_table *table, const char *id_member, uint32_t index)
{
    const sli_variable *variable = &g->chart->symbols.variables[index];
    set_id(g, table, id_member, has_own_id(variable) ? g->variables[index] : NULL);
    if (!g->members[index])
        return;
    set_id(g, table, "type", type_in_c(variable->def.type));
    set_id(g, table, "flags", "SLING_FIELD");
    set_cell(g, table, "size_t ", "offset",
             c_format(g, "offsetof(%s, %s)", g->user_type, g->members[index]));
}

static void tabulate_variable(generator *g, c_table *table, uint32_t index)
{
    const sling_variable_def *def = &g->chart->symbols.variables[index].def;
    set_text(g, table, "name", def->name);
    set_variable(g, table, "id", index);
    if (g->members[index])
        return;
    set_id(g, table, "type", type_in_c(def->type));
    set_number(g, table, "flags", def->flags);
    set_text(g, table, "initial", def->initial);
    set_id(g, table, "state", state_in_c(g, def->state));
}

const char *listener_macro(generator *g, const sling_function_def *row)
{
    return macro_name(g, strcmp(row->name, SLING_SCXML_LOG) == 0 ? "LOG" : "SEND_TO_PARENT");
}

/* The calls of a row without a callback are left out of the programs. The printed code has those
 * for the parent, and not those for the log. */
static const char *listener_for(generator *g, c_text *out, const sling_function_def *row)
{
    const char *macro = listener_macro(g, row);
    const char *name = macro_name(g, c_format(g, "%s_CALLBACK", macro + strlen(g->prefix) + 1));
    c_line(g, out, "#ifdef %s\n#define %s %s\n#else", macro, name, macro);
    c_line(g, out, "#define %s %s\n#endif", name, row->function ? "sling_ignore_call" : "NULL");
    return name;
}

static void tabulate_function(generator *g, c_text *out, c_table *table, size_t number)
{
    const sling_function_def *def = &sli_function_defs(&g->chart->description)[number];
    const game_function *function = g->functions[number];
    set_text(g, table, "name", def->name);
    set_number(g, table, "min_arguments", def->min_arguments);
    set_number(g, table, "flags", def->flags);
    if (!function)
        set_cell(g, table, "sling_host_fn ", "function", listener_for(g, out, def));
    else if (def->guard)
        set_cell(g, table, "sling_guard_fn ", "guard", function->as_guard);
    else if (def->action)
        set_cell(g, table, "sling_action_fn ", "action", function->as_action);
    else
        set_cell(g, table, "sling_host_fn ", "function", function->as_function);
}

static void tabulate_payload(generator *g, c_table *table, const sling_payload_def *def)
{
    set_text(g, table, "name", def->name);
    set_cell(g, table, "size_t ", "offset", c_format(g, "%lu", (unsigned long)def->offset));
}

void tabulate_rows(generator *g, c_text *out, c_table tables[SLI_TABLE_KINDS])
{
    const sli_description *description = &g->chart->description;
    shared_members last = {0};
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++) {
        c_table *table = &tables[kind];
        for (uint32_t i = 0; i < description->tables[kind].count; i++) {
            begin_row(table);
            if (kind == SLI_STATES)
                tabulate_state(g, out, table, i);
            else if (kind == SLI_TRANSITIONS)
                tabulate_transition(g, out, table, i, &last);
            else if (kind == SLI_EVENTS)
                tabulate_event(g, table, &sli_event_defs(description)[i]);
            else if (kind == SLI_VARIABLES)
                tabulate_variable(g, table, i + 1);
            else if (kind == SLI_FUNCTIONS)
                tabulate_function(g, out, table, i);
            else
                tabulate_payload(g, table, &sli_payload_defs(description)[i]);
        }
    }
}

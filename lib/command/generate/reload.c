/* hero_load(), which loads the file with the same ids, fields and functions. */
#include "c_names.h"
#include "c_text.h"
#include "load.h"
#include "rows.h"

#include <inttypes.h>
#include <stateling/scxml.h>

static void tabulate_binding(generator *g, c_table *table, const bound_name *bound)
{
    const game_function *function = bound->function;
    set_text(g, table, "name", bound->name);
    set_cell(g, table, "uint32_t ", "state", state_in_c(g, bound->state));
    set_cell(g, table, "uint32_t ", "event", event_in_c(g, bound->event));
    if (bound->is_payload) {
        set_number(g, table, "variable", bound->variable);
        set_cell(g, table, "size_t ", "offset", c_format(g, "%lu", (unsigned long)bound->offset));
    } else if (bound->variable) {
        set_variable(g, table, "variable",
                     sli_ids_find(&g->chart->symbols.variable_ids, bound->variable));
    } else if (function) {
        set_cell(g, table, "sling_host_fn ", "function", function->as_function);
        set_cell(g, table, "sling_guard_fn ", "guard", function->as_guard);
        set_cell(g, table, "sling_action_fn ", "action",
                 function->as_update ? function->as_update : function->as_action);
    }
}

/* Declares a copy of some options, which may be NULL. */
static void print_copy(generator *g, c_text *out, const char *type, const char *copy,
                       const char *given)
{
    c_line(g, out, "%s %s;\nmemset(&%s, 0, sizeof %s);", type, copy, copy, copy);
    c_line(g, out, "%s.size = sizeof %s;\nif (%s)\n    %s = *%s;", copy, copy, given, copy, given);
}

/* The loader wants one, even if the game's macro then replaces it. */
static const char *define_parent(generator *g, c_text *out)
{
    const char *name = file_name(g, "no parent");
    c_blank(g, out);
    c_line(
        g, out,
        "static void %s(const sling_call *$call, const sling_scxml_event *$event, void *$context)",
        name);
    c_line(g, out, "{\n(void)$call, (void)$event, (void)$context;\n}");
    return name;
}

static void print_listeners(generator *g, c_text *out)
{
    for (uint32_t i = 0; i < g->chart->description.tables[SLI_FUNCTIONS].count; i++) {
        const sling_function_def *row = &sli_function_defs(&g->chart->description)[i];
        if (g->functions[i])
            continue;
        c_line(g, out, "#ifdef %s\nif ($status == SLING_OK)", listener_macro(g, row));
        c_line(g, out, "    sling_listen($builder, %s, %s);\n#endif", c_string(g, row->name),
               listener_macro(g, row));
    }
}

void print_load(generator *g, c_text *out)
{
    c_table table = {.name = "bindings", .row_type = "sling_scxml_binding"};
    const unsigned long count = (unsigned long)g->bindings.count;
    for (size_t i = 0; i < count; i++) {
        begin_row(&table);
        tabulate_binding(g, &table, (const bound_name *)g->bindings.items + i);
    }
    c_blank(g, out);
    c_line(g, out, "#ifdef %s", macro_name(g, "RELOADS"));
    print_table(g, out, &table);
    const char *parent = sends_to_parent(g) ? define_parent(g, out) : NULL;
    c_blank(g, out);
    c_line(g, out,
           "sling_chart *%s_load(const char *$path, const sling_options *$options, const "
           "sling_scxml_options *$how)\n{",
           g->prefix);
    print_copy(g, out, "sling_scxml_options", c_format(g, "$bound"), c_format(g, "$how"));
    if (parent)
        c_line(g, out, "if (!$bound.send_to_parent)\n    $bound.send_to_parent = %s;", parent);
    print_copy(g, out, "sling_options", c_format(g, "$settings"), c_format(g, "$options"));
    c_line(g, out,
           "if (!$settings.ticks_per_second)\n    $settings.ticks_per_second = %" PRIu32 ";",
           g->file_options.ticks_per_second);
    c_line(
        g, out,
        "sling_scxml_binding *$bindings = (sling_scxml_binding *)malloc(%lu * sizeof *$bindings);",
        count + 1);
    c_line(g, out, "if (!$bindings)\n    return NULL;");
    print_loop(g, out, &table, c_format(g, "$bindings[$i] = $row;"));
    c_line(g, out, "$bound.bindings = $bindings;");
    c_line(g, out, "$bound.binding_count = %lu;\n$bound.binding_size = sizeof *$bindings;", count);
    c_line(g, out, "sling_builder *$builder = sling_builder_new(&$settings);");
    c_line(g, out, "const sling_status $status = sling_scxml_load_file($builder, $path, &$bound);");
    print_listeners(g, out);
    c_line(g, out, "sling_chart *$chart = $status == SLING_OK ? sling_build($builder) : NULL;");
    c_line(g, out, "sling_builder_free($builder);\nfree($bindings);\nreturn $chart;\n}");
    c_blank(g, out);
    c_line(g, out, "#endif");
}

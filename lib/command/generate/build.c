/* hero_build(), which adds the chart's rows as a program in C would. */
#include "c_names.h"
#include "c_text.h"
#include "rows.h"

#include <inttypes.h>

static void print_raise(generator *g, c_text *out, const char *member, uint32_t value)
{
    c_line(g, out, "if ($settings.%s < %" PRIu32 ")\n    $settings.%s = %" PRIu32 ";", member,
           value, member, value);
}

/* Room for payloads is the file's only if the game asks for nothing. Left at 0, it is the most that
 * can be needed. */
static void print_room(generator *g, c_text *out, const char *member, uint32_t bytes,
                       const char *length)
{
    if (bytes == 0)
        return;
    c_line(g, out, "if (!$options || (!$options->%s && !$options->%s && !$options->payload_size))",
           member, length);
    c_line(g, out, "    $settings.%s = %" PRIu32 ";", member, bytes);
}

static void print_options(generator *g, c_text *out)
{
    const sling_options *wanted = &g->file_options;
    c_line(g, out, "sling_options $settings;\nmemset(&$settings, 0, sizeof $settings);");
    c_line(g, out, "$settings.size = sizeof $settings;");
    c_line(g, out, "if (sling_builder_options($builder, &$settings) != SLING_OK)\n    return 0;");
    c_line(g, out, "if (!$options || !$options->ticks_per_second)");
    c_line(g, out, "    $settings.ticks_per_second = %" PRIu32 ";", wanted->ticks_per_second);
    if (wanted->queue_length > g->default_queue_length)
        print_raise(g, out, "queue_length", wanted->queue_length);
    if (wanted->store_length)
        print_raise(g, out, "store_length", wanted->store_length);
    print_room(g, out, "queue_payload_bytes", wanted->queue_payload_bytes, "queue_length");
    print_room(g, out, "store_bytes", wanted->store_bytes, "store_length");
    if (wanted->flags)
        c_line(g, out, "$settings.flags |= 0x%" PRIX32 ";", wanted->flags);
    c_line(g, out, "int $fits = sling_builder_set_options($builder, &$settings) == SLING_OK;");
}

static const char *define_initial_states(generator *g, c_text *out, size_t *count)
{
    const sling_state_def *root = &g->chart->description.root;
    const size_t more = root->also_initial ? sli_list_length(root->also_initial) : 0;
    sling_state_id *states = take(g, more + 2, sizeof *states);
    states[0] = root->initial;
    for (size_t i = 0; i < more; i++)
        states[i + 1] = root->also_initial[i];
    *count = more + 1;
    return define_states(g, out, states);
}

void print_build(generator *g, c_text *out)
{
    c_table tables[SLI_TABLE_KINDS] = {
        [SLI_STATES] = {.name = "states", .row_type = "sling_state_def"},
        [SLI_TRANSITIONS] = {.name = "transitions", .row_type = "sling_transition_def"},
        [SLI_EVENTS] = {.name = "events", .row_type = "sling_event_def"},
        [SLI_VARIABLES] = {.name = "variables", .row_type = "sling_variable_def"},
        [SLI_FUNCTIONS] = {.name = "functions", .row_type = "sling_function_def"},
        [SLI_PAYLOADS] = {.name = "payloads", .row_type = "sling_payload_def"}};
    const sling_state_def *root = &g->chart->description.root;
    size_t initial_count = 0;
    c_blank(g, out);
    c_comment(g, out, "The chart's rows.");
    c_blank(g, out);
    tabulate_rows(g, out, tables);
    const char *initial = define_initial_states(g, out, &initial_count);
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++)
        print_table(g, out, &tables[kind]);

    c_blank(g, out);
    c_comment(
        g, out,
        "Returns 0 for options that the chart cannot have. The builder keeps any other error.");
    c_line(g, out,
           "static int %s_add_rows(sling_builder *$builder, const sling_options *$options)\n{",
           g->prefix);
    print_options(g, out);
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++)
        print_loop(
            g, out, &tables[kind],
            c_format(g, "sling_add_%s($builder, &$row, 1, sizeof $row);", tables[kind].name));
    if (initial)
        c_line(g, out, "sling_set_initial($builder, %s, %lu);", initial,
               (unsigned long)initial_count);
    if (root->enter_script)
        c_line(g, out, "sling_set_start_script($builder, %s);", c_string(g, root->enter_script));
    c_line(g, out, "return $fits;\n}");

    c_blank(g, out);
    c_line(g, out, "sling_chart *%s_build(const sling_options *$options)\n{", g->prefix);
    c_line(g, out, "sling_builder *$builder = sling_builder_new($options);");
    c_line(g, out,
           "sling_chart *$chart = %s_add_rows($builder, $options) ? sling_build($builder) : NULL;",
           g->prefix);
    c_line(g, out, "sling_builder_free($builder);");
    c_line(g, out, "#ifdef %s", macro_name(g, "LOG"));
    c_line(g, out, "(void)%s_attach; %s", g->prefix,
           c_remark(g, "only the engine's programs have the logs"));
    c_line(g, out, "#else\nif ($chart)\n    %s_attach($chart);\n#endif\nreturn $chart;\n}",
           g->prefix);
}

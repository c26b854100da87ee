/* The file is first loaded with any name accepted, which shows what it needs. It is then loaded
 * with just those bindings, as hero_load() will load it, and that chart is printed. */
#include "load.h"

#include "../output.h"
#include "c_text.h"

#include <stateling/scxml.h>

typedef struct loading {
    generator *g;
    const char *path;
    sli_names declared; /* the variables that have a <data> or a `var` */
    sli_list updates;   /* sling_scxml_place, with a lasting name */
    uint32_t variable_count;
    int shows_warnings;
} loading;

/* These stand for the game's callbacks. No machine runs. */

static int32_t some_guard(const sling_call *call)
{
    return call != NULL;
}

static void some_action(const sling_call *call)
{
    (void)call;
}

static void some_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                          sling_value *result)
{
    (void)call, (void)arguments, (void)count, (void)result;
}

static void some_parent(const sling_call *call, const sling_scxml_event *event, void *context)
{
    (void)call, (void)event, (void)context;
}

static game_function *function_named(generator *g, const char *name)
{
    game_function *function = sli_names_get(&g->game_functions, sli_span_of(name));
    if (function)
        return function;
    function = take(g, 1, sizeof *function);
    function->name = c_format(g, "%s", name);
    put_name(g, &g->game_functions, function->name, function);
    return function;
}

/* NULL for the loader's own rows, for logs and for the parent. */
static game_function *function_of(const sling_function_def *row)
{
    return row->flags & SLING_OPTIONAL ? NULL : row->data;
}

static void bind_uses(sling_scxml_binding *binding, game_function *function, uint32_t uses)
{
    binding->data = function;
    binding->guard = uses >> SLING_SCXML_GUARD & 1 ? some_guard : NULL;
    binding->action =
        uses & (1U << SLING_SCXML_ACTION | 1U << SLING_SCXML_UPDATE) ? some_action : NULL;
    binding->function = uses >> SLING_SCXML_FUNCTION & 1 ? some_function : NULL;
}

static void accept_name(uint32_t use, sling_scxml_binding *binding, void *context)
{
    loading *l = context;
    if (use != SLING_SCXML_VARIABLE) {
        bind_uses(binding, function_named(l->g, binding->name),
                  1U << (use == SLING_SCXML_ELEMENT ? SLING_SCXML_FUNCTION : use));
        return;
    }
    binding->variable = ++l->variable_count;
    binding->flags = binding->type ? SLING_FIELD : 0;
}

static void print_message(const sling_scxml_message *message, void *context)
{
    const loading *l = context;
    if (l->shows_warnings || message->severity == SLING_SCXML_ERROR)
        print_error("%s", message->formatted);
}

static void note_place(const sling_scxml_place *place, void *context)
{
    loading *l = context;
    sling_scxml_place kept = *place;
    kept.name = place->name ? c_format(l->g, "%s", place->name) : NULL;
    if (place->kind == SLING_SCXML_AT_UPDATE)
        or_exit(sli_list_append(&l->g->arena, &l->updates, &kept, 1, sizeof kept));
    else if (place->kind == SLING_SCXML_AT_DATA && kept.name &&
             !sli_names_get(&l->declared, sli_span_of(kept.name)))
        put_name(l->g, &l->declared, kept.name, l);
}

static sling_chart *load(loading *l, sling_scxml_options how, uint32_t ticks_per_second,
                         sling_options *raised)
{
    const sling_options options = {.size = sizeof options, .ticks_per_second = ticks_per_second};
    sling_builder *builder = or_exit(sling_builder_new(&options));
    sling_chart *chart = NULL;
    *raised = options;
    sling_builder_options(builder, raised);
    l->g->default_queue_length = raised->queue_length;
    how.size = sizeof how;
    how.context = l;
    how.send_to_parent = some_parent;
    if (sling_scxml_load_file(builder, l->path, &how) == SLING_OK) {
        sling_builder_options(builder, raised);
        chart = sling_build(builder);
        if (!chart && how.report)
            print_error("%s: error: %s", l->path, sling_builder_error(builder));
    }
    sling_builder_free(builder);
    return chart;
}

static void bind(generator *g, bound_name bound)
{
    if (!bound.name)
        return;
    bound.name = c_format(g, "%s", bound.name);
    or_exit(sli_list_append(&g->arena, &g->bindings, &bound, 1, sizeof bound));
}

static void bind_variables(loading *l, const sling_chart *chart)
{
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++) {
        const sling_variable_def *def = &chart->symbols.variables[i].def;
        const int is_field = (def->flags & SLING_FIELD) != 0;
        bind(l->g, (bound_name){def->name, .variable = i, .field_type = is_field ? def->type : 0});
        if (!sli_names_get(&l->declared, sli_span_of(def->name)))
            print_error("%s: warning: \"%s\" has no <data>, so it is a variable that starts at 0; "
                        "declare it, with sling:field if the character has it, or call it with ()",
                        l->path, def->name);
    }
}

/* Only the uses that ended up in the chart count: the loader asks about others too. */
static void bind_functions(loading *l, const sling_chart *chart)
{
    generator *g = l->g;
    const sling_scxml_place *updates = l->updates.items;
    for (uint32_t i = 0; i < chart->description.tables[SLI_FUNCTIONS].count; i++) {
        const sling_function_def *def = &sli_function_defs(&chart->description)[i];
        const uint32_t plain_use = def->guard ? SLING_SCXML_GUARD : SLING_SCXML_ACTION;
        if (function_of(def))
            function_of(def)->uses |= 1U << (def->function ? SLING_SCXML_FUNCTION : plain_use);
    }
    for (size_t i = 0; i < l->updates.count; i++)
        function_named(g, updates[i].name)->uses |= 1U << SLING_SCXML_UPDATE;

    const sli_names asked = g->game_functions;
    g->game_functions = (sli_names){0};
    for (size_t i = 0; i < asked.entries.count; i++) {
        game_function *function = ((const sli_name_entry *)asked.entries.items)[i].value.pointer;
        if (!function->uses)
            continue;
        put_name(g, &g->game_functions, function->name, function);
        bind(g, (bound_name){function->name, .function = function});
    }
}

static void bind_all(loading *l, const sling_chart *chart)
{
    generator *g = l->g;
    for (uint32_t i = 1; i < chart->node_count; i++)
        bind(g, (bound_name){chart->nodes[i].def->name, .state = chart->nodes[i].id});
    for (uint32_t i = 1; i < chart->event_count; i++)
        bind(g, (bound_name){chart->events[i].name, .event = chart->events[i].id});
    bind_variables(l, chart);
    /* Without a type, it is an id that makes such a binding a field. */
    for (uint32_t i = 0; i < chart->description.tables[SLI_PAYLOADS].count; i++) {
        const sling_payload_def *def = &sli_payload_defs(&chart->description)[i];
        bind(g, (bound_name){c_format(g, "_event.data%s%s", def->name ? "." : "",
                                      def->name ? def->name : ""),
                             .variable = 1, .is_payload = 1, .offset = def->offset});
    }
    bind_functions(l, chart);
}

static sling_scxml_options with_bindings(generator *g)
{
    sling_scxml_binding *rows = take(g, g->bindings.count, sizeof *rows);
    for (size_t i = 0; i < g->bindings.count; i++) {
        const bound_name *bound = (const bound_name *)g->bindings.items + i;
        rows[i] = (sling_scxml_binding){.name = bound->name,
                                        .state = bound->state,
                                        .event = bound->event,
                                        .variable = bound->variable,
                                        .type = bound->field_type,
                                        .flags = bound->field_type ? SLING_FIELD : 0,
                                        .offset = bound->field_type ? 8 * i : bound->offset};
        if (bound->function)
            bind_uses(&rows[i], bound->function, bound->function->uses);
    }
    return (sling_scxml_options){
        .bindings = rows, .binding_count = g->bindings.count, .binding_size = sizeof *rows};
}

static void index_functions(const loading *l)
{
    generator *g = l->g;
    const sling_chart *chart = g->chart;
    const sling_scxml_place *updates = l->updates.items;
    const uint32_t count = chart->description.tables[SLI_FUNCTIONS].count;
    g->functions = (game_function **)take(g, count, sizeof(game_function *));
    g->updates = (game_function **)take(g, (size_t)chart->node_count * SLING_MAX_PHASES,
                                        sizeof(game_function *));
    for (uint32_t i = 0; i < count; i++)
        g->functions[i] = function_of(&sli_function_defs(&chart->description)[i]);
    for (size_t i = 0; i < l->updates.count; i++)
        g->updates[(sli_state_index(chart, updates[i].state) * SLING_MAX_PHASES) +
                   updates[i].number] = function_named(g, updates[i].name);
}

/* The highest other rate at which the file's times fit. */
static const sling_chart *load_finer(loading *l, sling_scxml_options how, uint32_t ticks_per_second)
{
    sling_options raised;
    for (uint32_t rate = SLING_MAX_TICKS_PER_SECOND; rate > 0; rate /= 10) {
        const sling_chart *chart = rate == ticks_per_second ? NULL : load(l, how, rate, &raised);
        if (chart)
            return chart;
    }
    return l->g->chart;
}

int load_charts(generator *g, const char *path, uint32_t ticks_per_second)
{
    loading l = {.g = g, .path = path, .shows_warnings = 1};
    sling_chart *first =
        load(&l,
             (sling_scxml_options){
                 .resolve = accept_name, .report = print_message, .locate = note_place},
             ticks_per_second, &g->file_options);
    if (!first)
        return 0;
    bind_all(&l, first);
    sling_chart_free(first);

    const sling_scxml_options bound = with_bindings(g);
    sling_scxml_options how = bound;
    how.report = print_message;
    how.locate = note_place;
    l.shows_warnings = 0;
    l.updates.count = 0;
    g->chart = load(&l, how, ticks_per_second, &g->file_options);
    if (!g->chart)
        return 0;
    index_functions(&l);
    g->finer_chart = load_finer(&l, bound, g->file_options.ticks_per_second);
    return 1;
}

int sends_to_parent(const generator *g)
{
    return sli_names_find(&g->chart->symbols.function_names, SLING_SCXML_SEND_TO_PARENT) != 0;
}

void free_charts(generator *g)
{
    if (g->finer_chart != g->chart)
        sling_chart_free((sling_chart *)g->finer_chart);
    sling_chart_free((sling_chart *)g->chart);
}

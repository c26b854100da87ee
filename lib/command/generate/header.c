/* hero.h, and the checks that the character has the fields that the file names. */
#include "c_names.h"
#include "c_text.h"
#include "load.h"
#include "rows.h"

#include <stateling/scxml.h>

static void print_constant(generator *g, c_text *out, const char *constant, uint32_t id,
                           const char *name)
{
    c_line(g, out, "%s = %lu, %s", constant, (unsigned long)id, c_remark(g, name ? name : "no id"));
}

/* C has no empty enum. */
static void print_enum(generator *g, c_text *out, const char *tag, const char *purpose,
                       const c_text *constants)
{
    if (constants->bytes.count == 0)
        return;
    c_blank(g, out);
    c_comment(g, out, "%s", purpose);
    c_line(g, out, "enum %s {", file_name(g, tag));
    c_append(g, out, constants);
    c_line(g, out, "};");
}

static void print_enums(generator *g, c_text *out)
{
    const sling_chart *chart = g->chart;
    c_text states = {.depth = 1};
    c_text events = {.depth = 1};
    c_text variables = {.depth = 1};
    for (uint32_t i = 1; i < chart->node_count; i++)
        print_constant(g, &states, g->states[i], chart->nodes[i].id, chart->nodes[i].def->name);
    for (uint32_t i = 1; i < chart->event_count; i++)
        print_constant(g, &events, g->events[i], chart->events[i].id, chart->events[i].name);
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++) {
        const sli_variable *variable = &chart->symbols.variables[i];
        if (has_own_id(variable))
            print_constant(g, &variables, g->variables[i], variable->def.id, variable->def.name);
    }
    print_enum(g, out, "state id", "States.", &states);
    print_enum(g, out, "event id", "Events.", &events);
    print_enum(g, out, "variable id", "Variables, for sling_get() and sling_set().", &variables);
}

/* The loader lays the fields out one after another. */
static void print_payload(generator *g, c_text *out)
{
    const sli_description *description = &g->chart->description;
    sli_names members = {0};
    if (description->tables[SLI_PAYLOADS].count == 0)
        return;
    c_blank(g, out);
    c_comment(g, out,
              "The payload of any event, for sling_send_with(). Zero it, and set its fields with "
              "sling_pack_number(), sling_pack_bool() or sling_pack_text().");
    c_line(g, out, "typedef struct %s_payload {", g->prefix);
    for (uint32_t i = 0; i < description->tables[SLI_PAYLOADS].count; i++) {
        const char *name = sli_payload_defs(description)[i].name;
        const char *member =
            claim_in(g, &members, as_identifier(g, sli_span_of(name ? name : "data")));
        c_line(g, out, "sling_packed %s; %s", member,
               c_remark(g, c_format(g, "_event.data%s%s", name ? "." : "", name ? name : "")));
    }
    c_line(g, out, "} %s_payload;", g->prefix);
}

static void print_needs(generator *g, c_text *out, const game_function *function)
{
    const char *start = c_format(g, "%s(%s *", function->identifier, g->user_type);
    const sli_name_entry *entries = function->signatures.entries.items;
    for (size_t i = 0; i < function->signatures.entries.count; i++) {
        const char *call = start;
        for (const char *letter = entries[i].name.start; *letter; letter++)
            call = c_format(g, "%s, %s", call, *letter == 't' ? "text" : "number");
        c_line(g, out, " *   %s)%s", call, function->gives_value ? ", which returns a value" : "");
    }
    if (has_use(function, SLING_SCXML_UPDATE))
        c_line(g, out, " *   %s, float dt)", start);
}

static void print_prototypes(generator *g, c_text *out)
{
    const char *prefix = g->prefix;
    c_blank(g, out);
    c_comment(g, out,
              "Builds the chart. `options` may be NULL. Returns NULL if they are wrong, or memory "
              "runs out.");
    c_line(g, out, "sling_chart *%s_build(const sling_options *options);", prefix);
    c_comment(g, out, "As sling_advance(), and then sling_update() for phase 0.");
    c_line(g, out, "sling_status %s_step(sling_machine *m, uint32_t ticks, float dt);", prefix);
    c_comment(g, out, "As sling_send().");
    c_line(g, out, "sling_status %s_send(sling_machine *m, sling_event_id event);", prefix);
    c_blank(g, out);
    c_comment(g, out,
              "Loads the file as it is now, with the same ids, fields and functions. Returns NULL "
              "after an error, which `how->report` gets. Both pointers to options may be NULL. It "
              "needs libstateling-scxml, and %s defined where %s.c is compiled.",
              macro_name(g, "RELOADS"), g->stem);
    c_line(g, out, "struct sling_scxml_options;");
    c_line(g, out,
           "sling_chart *%s_load(const char *path, const sling_options *options, const struct "
           "sling_scxml_options *how);",
           prefix);
}

void print_header(generator *g, c_text *out)
{
    const sli_name_entry *functions = g->game_functions.entries.items;
    const char *guard = macro_name(g, "GENERATED_H");
    if (g->game_functions.entries.count > 0) {
        c_blank(g, out);
        c_line(g, out, "/* The chart calls these functions of the game:");
        for (size_t i = 0; i < g->game_functions.entries.count; i++)
            print_needs(g, out, functions[i].value.pointer);
        c_line(g, out, " */");
    }
    if (sends_to_parent(g))
        c_comment(g, out,
                  "It sends events to its parent. To get them, define %s as a sling_host_fn.",
                  macro_name(g, "SEND_TO_PARENT"));
    c_line(g, out, "#ifndef %s\n#define %s", guard, guard);
    c_blank(g, out);
    c_line(g, out, "#include <stateling.h>\n#include <stateling/generated_values.h>");
    c_blank(g, out);
    c_line(g, out, "#ifdef __cplusplus\nextern \"C\" {\n#endif");
    out->depth = 0;
    print_enums(g, out);
    print_payload(g, out);
    print_prototypes(g, out);
    c_blank(g, out);
    c_line(g, out, "#ifdef __cplusplus\n}\n#endif\n#endif");
}

void print_field_checks(generator *g, c_text *out)
{
    const sli_symbols *symbols = &g->chart->symbols;
    const char *heading =
        "If one of these does not compile, that field has another type in the file.";
    for (uint32_t i = 1; i <= symbols->variable_count; i++) {
        const char *type = type_in_c(symbols->variables[i].def.type);
        if (!g->members[i])
            continue;
        if (heading) {
            c_blank(g, out);
            c_comment(g, out, "%s", heading);
        }
        heading = NULL;
        c_line(g, out, "typedef char %s[SLING_TYPE_OF(%s, %s) == %s ? 1 : -1];",
               file_name(g, c_format(g, "%s must be %s", g->members[i], type + strlen("SLING_"))),
               g->user_type, g->members[i], type);
    }
}

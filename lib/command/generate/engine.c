/* A chart's step, and the table that attaches all printed code to the chart. */
#include "../../chart/hash.h"
#include "c_names.h"
#include "plans.h"

#include <inttypes.h>

typedef struct function_names {
    const char *offer, *check, *deadline, *poll_agents;
    const char *update[SLING_MAX_PHASES], *update_agents[SLING_MAX_PHASES];
} function_names;

static int has_fields(const sling_chart *chart)
{
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++)
        if (chart->symbols.variables[i].def.flags & SLING_FIELD)
            return 1;
    return 0;
}

static const char *by_phase(generator *g, const char *const names[SLING_MAX_PHASES])
{
    const char *list = names[0];
    for (uint32_t phase = 1; phase < SLING_MAX_PHASES; phase++)
        list = c_format(g, "%s, %s", list, names[phase]);
    return list;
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
    c_line(g, out, "%s, %s, %s, %s,\n{%s},\n{%s}\n};", names->offer, names->check,
           names->deadline ? names->deadline : "NULL", names->poll_agents,
           by_phase(g, names->update), by_phase(g, names->update_agents));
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
    c_line(g, out, "return %s($m, $dt);\n}", names->update[0]);
}

void print_engine(generator *g, c_text *out)
{
    plan_printer p = {.g = g, .code = file_name(g, "code")};
    c_text functions = {0};
    function_names names = {.offer = print_offer(&p, &functions)};
    names.check = print_check(&p, &functions);
    names.deadline = print_deadline(&p, &functions);
    print_shared_parts(&p, &functions);
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        const int is_used = phase == 0 || (g->chart->phases >> phase & 1);
        names.update[phase] = is_used ? print_phase(&p, &functions, phase) : "NULL";
        names.update_agents[phase] = print_update_agents(&p, &functions, phase);
    }
    names.poll_agents = print_poll_agents(&p, &functions);
    print_code_table(&p, &functions, &names);
    print_step(&p, &functions, &names);
    print_send(&p, &functions, names.offer, names.deadline);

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

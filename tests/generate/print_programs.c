/* print_programs SEED: writes the chart's random programs as C. */
#include "programs.h"

#include "../../lib/command/generate/c_names.h"
#include "../../lib/command/generate/c_text.h"
#include "../../lib/command/generate/code.h"

#include <stdio.h>
#include <stdlib.h>

static void name_everything(generator *g)
{
    const uint32_t count = g->chart->description.tables[SLI_FUNCTIONS].count;
    g->functions = (game_function **)take(g, count, sizeof(game_function *));
    for (uint32_t i = 0; i < count; i++) {
        game_function *function = g->functions[i] = take(g, 1, sizeof *function);
        function->name = sli_function_defs(&g->chart->description)[i].name;
        put_name(g, &g->game_functions, function->name, function);
    }
    g->prefix = "printed";
    g->user_type = "world";
    name_chart(g);
    find_signatures(g);
}

static void print_programs(generator *g, c_text *out)
{
    const code_spelling spelling = {.character = "w",
                                    .cell = "w->cells[%u]",
                                    .word = "w->words[%u]",
                                    .now = "w->now",
                                    .payload = "w->payload",
                                    .payload_size = "w->payload_size",
                                    .evaluate = "evaluate_part(w, %u, %u)",
                                    .after_call = "(void)w;"};
    for (unsigned i = 0; i < PROGRAM_COUNT; i++) {
        const sli_row *row = &g->chart->rows[i];
        c_comment(g, out, "%s", row->def->when);
        c_line(g, out, "static int condition_%u(world *w)\n{\n(void)w;", i);
        c_line(g, out, "return %s;\n}", condition_in_c(g, &spelling, row->when));
        c_comment(g, out, "%s", row->def->script);
        c_line(g, out, "static void script_%u(world *w)\n{\n(void)w;", i);
        print_script(g, out, &spelling, row->script);
        c_line(g, out, "}");
    }
}

static void print_list(generator *g, c_text *out, const char *type, const char *kind)
{
    c_line(g, out, "%s (*const printed_%ss[PROGRAM_COUNT])(world *w) = {", type, kind);
    for (unsigned i = 0; i < PROGRAM_COUNT; i++)
        c_line(g, out, "%s_%u,", kind, i);
    c_line(g, out, "};");
}

int main(int argc, char **argv)
{
    generator g;
    c_text out = {0};
    sling_chart *chart = chart_of_programs(argc > 1 ? strtoul(argv[1], NULL, 10) : 1);
    begin_generator(&g);
    g.chart = chart;
    name_everything(&g);
    c_line(&g, &out, "#include \"programs.h\"\n#include <stateling/generated_values.h>");
    c_line(&g, &out, "SLING_QUIET_BEGIN");
    print_programs(&g, &out);
    print_list(&g, &out, "int", "condition");
    print_list(&g, &out, "void", "script");
    c_line(&g, &out, "SLING_QUIET_END");
    const int is_written = fwrite(out.bytes.items, out.bytes.count, 1, stdout) == 1;
    end_generator(&g);
    sling_chart_free(chart);
    return !is_written;
}

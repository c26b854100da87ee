/* `stateling generate` */
#include "../command.h"
#include "../output.h"
#include "c_names.h"
#include "c_text.h"
#include "files.h"
#include "load.h"

#include <stdlib.h>

static int has_only(const char *text, const char *signs)
{
    for (const char *c = text; *c; c++)
        if (!is_identifier_character(*c) && !strchr(signs, *c))
            return 0;
    return *text != '\0';
}

/* An #include has no escapes. */
static int can_be_included(const char *path)
{
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '"')
            return 0;
    return *path && !strstr(path, "??");
}

static void name_files(generator *g, const char *path)
{
    g->file = path;
    for (const char *c = path; *c; c++)
        g->file = *c == '/' || *c == '\\' ? c + 1 : g->file;
    const char *dot = strrchr(g->file, '.');
    g->stem = c_format(
        g, "%.*s", (int)(dot && dot > g->file ? dot - g->file : (long)strlen(g->file)), g->file);
    name_prefix(g);
}

static int check_chart_needs(const generator *g, const arguments *args)
{
    const sli_name_entry *functions = g->game_functions.entries.items;
    const char *path = args->operands[0];
    for (uint32_t i = 1; i <= g->chart->symbols.variable_count && !args->user_type; i++) {
        if (!g->members[i])
            continue;
        print_error("%s: error: \"%s\" is a field of the character; give the character's type with "
                    "--user, and its header with --include",
                    path, g->chart->symbols.variables[i].def.name);
        return 0;
    }
    if (!args->include && g->game_functions.entries.count > 0)
        print_error("%s: warning: the chart calls \"%s\"; give the header that declares it with "
                    "--include",
                    path, functions[0].name.start);
    for (size_t i = 0; i < g->game_functions.entries.count; i++)
        if (((const game_function *)functions[i].value.pointer)->signatures.entries.count > 1)
            print_error(
                "%s: warning: the calls of \"%s\" differ in their number or types of arguments; "
                "make them alike, or overload it in C++",
                path, functions[i].name.start);
    return 1;
}

static void print_title(generator *g, c_text *out)
{
    c_comment(g, out, GENERATED_MARK " %s from %s. Edit that file, and not this one.",
              sling_version(), g->file);
}

static void print_source(generator *g, c_text *out)
{
    c_text body = {0};
    print_field_checks(g, &body);
    print_callbacks(g, &body);
    print_engine(g, &body);
    print_build(g, &body);
    print_load(g, &body);

    c_line(g, out, "#include \"%s.h\"", g->stem);
    c_blank(g, out);
    c_line(g, out, "#include <stateling/generated.h>");
    c_line(g, out, "#ifdef %s\n#include <stateling/scxml.h>\n#include <stdlib.h>\n#endif",
           macro_name(g, "RELOADS"));
    c_blank(g, out);
    if (g->include)
        c_line(g, out, *g->include == '<' ? "#include %s" : "#include \"%s\"", g->include);
    c_blank(g, out);
    c_line(g, out, "SLING_QUIET_BEGIN");
    c_blank(g, out);
    c_append(g, out, &g->text_section);
    c_blank(g, out);
    c_append(g, out, &body);
    c_blank(g, out);
    c_line(g, out, "SLING_QUIET_END");
}

static int generate(generator *g, const arguments *args, uint32_t ticks_per_second)
{
    const char *folder = args->folder ? args->folder : ".";
    g->user_type = args->user_type ? args->user_type : "void";
    g->include = args->include;
    name_files(g, args->operands[0]);
    if (!load_charts(g, args->operands[0], ticks_per_second))
        return 0;
    if (!can_be_included(g->stem)) {
        print_error("%s: error: an #include cannot name this file; rename it", args->operands[0]);
        return 0;
    }
    name_chart(g);
    find_signatures(g);
    if (!check_chart_needs(g, args))
        return 0;

    output_file files[] = {{.path = c_format(g, "%s/%s.h", folder, g->stem)},
                           {.path = c_format(g, "%s/%s.c", folder, g->stem)}};
    print_title(g, &files[0].text);
    print_header(g, &files[0].text);
    print_title(g, &files[1].text);
    print_source(g, &files[1].text);
    return write_files(g, folder, files, sizeof files / sizeof *files);
}

int generate_command(const arguments *args)
{
    const char *rate = args->tick_rate ? args->tick_rate : "1000";
    const unsigned long ticks_per_second =
        rate[strspn(rate, "0123456789")] ? 0 : strtoul(rate, NULL, 10);
    if (args->operand_count > 1)
        return usage_error("generate takes one SCXML file; run it once for each");
    if (args->user_type && !has_only(args->user_type, " :"))
        return usage_error("--user needs the name of a type, such as Hero or \"struct hero\"");
    if (args->include && !can_be_included(args->include))
        return usage_error("--include needs the name of a header, without quotes");
    if (args->folder && !*args->folder)
        return usage_error("-o needs a folder; give . for this one");
    if (ticks_per_second < 1 || ticks_per_second > SLING_MAX_TICKS_PER_SECOND)
        return usage_error("--tick-rate needs a whole number from 1 to %d",
                           SLING_MAX_TICKS_PER_SECOND);
    generator g;
    begin_generator(&g);
    const int is_done = generate(&g, args, (uint32_t)ticks_per_second);
    free_charts(&g);
    end_generator(&g);
    return is_done ? STATUS_OK : STATUS_FAILED;
}

/* `stateling draw` */
#include "chart_file.h"
#include "command.h"
#include "graphviz.h"
#include "hints.h"
#include "output.h"
#include "path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int convert_to_svg(FILE *dot, FILE *svg)
{
    int has_failed = 0;
    const int error = run_dot(dot, svg, &has_failed);
    if (error == ENOENT)
        print_error("stateling: error: SVG needs Graphviz, and its dot is not on the PATH; install "
                    "the graphviz package, or use --format dot or mermaid");
    else if (error)
        print_error("stateling: error: cannot run Graphviz's dot: %s", strerror(error));
    else if (has_failed)
        print_error(
            "stateling: error: Graphviz's dot failed; --format dot shows what it was given");
    return !error && !has_failed;
}

static int copy_to_output(FILE *file)
{
    char buffer[1024];
    rewind(file);
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, file)) && !output_error();)
        fwrite(buffer, 1, size, stdout);
    output_error();
    if (ferror(file))
        print_error("stateling: error: cannot read what dot wrote: %s", strerror(errno));
    return !ferror(file);
}

/* Temporary files on both sides cannot deadlock, and a failure leaves no half picture. */
static int print_svg(const char *text)
{
    FILE *dot = open_temporary();
    FILE *svg = dot ? open_temporary() : NULL;
    const int is_ready = svg && fputs(text, dot) != EOF && fseek(dot, 0, SEEK_SET) == 0;
    if (!is_ready)
        print_error("stateling: error: cannot write a temporary file: %s", strerror(errno));
    const int printed = is_ready && convert_to_svg(dot, svg) && copy_to_output(svg);
    if (dot)
        fclose(dot);
    if (svg)
        fclose(svg);
    return printed;
}

static void report_unknown_state(const chart_file *file, const char *name)
{
    const sli_guess nearest = guess_state(file, name);
    if (nearest.best.start)
        print_error("%s: error: no state \"%s\"; did you mean \"%s\"?", file->path, name,
                    nearest.best.start);
    else
        print_error("%s: error: no state \"%s\"; give --state the id of a state", file->path, name);
}

/* A NULL `name` means the whole chart. */
static int print_diagram(const chart_file *file, const char *name, uint32_t language, int as_svg)
{
    const sling_state_id state = name ? sling_find_state(file->chart, name) : 0;
    if (name && !state) {
        report_unknown_state(file, name);
        return 0;
    }
    size_t length = 0;
    sling_status status = sling_draw_state(file->chart, NULL, state, language, NULL, 0, &length);
    char *text = resize(NULL, length + 1, 1);
    if (status == SLING_OK)
        status = sling_draw_state(file->chart, NULL, state, language, text, length + 1, NULL);

    const int printed =
        succeeded(file, status) && (as_svg ? print_svg(text) : fputs(text, stdout) != EOF);
    output_error();
    free(text);
    return printed;
}

int draw_command(const arguments *args)
{
    const char *format = args->format ? args->format : "dot";
    const int as_svg = strcmp(format, "svg") == 0;
    const int as_mermaid = strcmp(format, "mermaid") == 0;
    if (!as_svg && !as_mermaid && strcmp(format, "dot") != 0)
        return usage_error("unknown format \"%s\"; give dot, mermaid or svg", format);
    if (args->operand_count > 1)
        return usage_error("draw takes one file, but \"%s\" follows it", args->operands[1]);

    chart_file file;
    const int drawn =
        open_chart_file(&file, args->operands[0], NULL) &&
        print_diagram(&file, args->state, as_mermaid ? SLING_MERMAID : SLING_DOT, as_svg);
    close_chart_file(&file);
    return drawn ? STATUS_OK : STATUS_FAILED;
}

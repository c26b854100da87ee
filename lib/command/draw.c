/* `stateling draw` */
#define _POSIX_C_SOURCE 200809L

#include "chart_file.h"
#include "command.h"
#include "output.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Returns 0, or the `errno` that kept dot from running. */
static int run_dot(FILE *input, FILE *output, int *wait_status)
{
    char program[] = "dot";
    char as_svg[] = "-Tsvg";
    char *const words[] = {program, as_svg, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;

    /* If our parent left this signal ignored, there would be no status to wait for. */
    signal(SIGCHLD, SIG_DFL);
    pid_t child = 0;
    error = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(&child, program, &actions, NULL, words, environ);
    if (!error && waitpid(child, wait_status, 0) < 0)
        error = errno;
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int convert_to_svg(FILE *dot, FILE *svg)
{
    enum { NOT_FOUND = 127 }; /* how some systems report a failed spawn */
    int wait_status = 0;
    const int error = run_dot(dot, svg, &wait_status);
    if (error == ENOENT || (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == NOT_FOUND))
        complain("stateling: error: SVG needs Graphviz, and its dot is not on the PATH; install "
                 "the graphviz package, or use --format dot or mermaid");
    else if (error)
        complain("stateling: error: cannot run Graphviz's dot: %s", strerror(error));
    else if (wait_status)
        complain("stateling: error: Graphviz's dot failed; --format dot shows what it was given");
    return !error && !wait_status;
}

static int copy_to_output(FILE *file)
{
    char buffer[BUFSIZ];
    rewind(file);
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, file)) && !output_error();)
        fwrite(buffer, 1, size, stdout);
    output_error();
    if (ferror(file))
        complain("stateling: error: cannot read what dot wrote: %s", strerror(errno));
    return !ferror(file);
}

/* Temporary files on both sides cannot deadlock, and a failure leaves no half picture. */
static int print_svg(const char *text)
{
    FILE *dot = tmpfile();
    FILE *svg = dot ? tmpfile() : NULL;
    const int is_ready = svg && fputs(text, dot) != EOF && fseek(dot, 0, SEEK_SET) == 0;
    if (!is_ready)
        complain("stateling: error: cannot write a temporary file: %s", strerror(errno));
    const int printed = is_ready && convert_to_svg(dot, svg) && copy_to_output(svg);
    if (dot)
        fclose(dot);
    if (svg)
        fclose(svg);
    return printed;
}

static int print_diagram(const chart_file *file, uint32_t language, int as_svg)
{
    size_t length = 0;
    sling_status status = sling_draw(file->chart, NULL, language, NULL, 0, &length);
    char *text = resize(NULL, length + 1, 1);
    if (status == SLING_OK)
        status = sling_draw(file->chart, NULL, language, text, length + 1, NULL);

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
    const int drawn = open_chart_file(&file, args->operands[0], NULL) &&
                      print_diagram(&file, as_mermaid ? SLING_MERMAID : SLING_DOT, as_svg);
    close_chart_file(&file);
    return drawn ? STATUS_OK : STATUS_FAILED;
}

/* The `stateling` command: reads the arguments and picks a subcommand. */
#include "command.h"
#include "output.h"
#include "spelling.h"

#include <stateling.h>

#include <string.h>

static const char help[] =
    "Usage: stateling check FILE...\n"
    "       stateling run [--brief] FILE [STEP...]\n"
    "       stateling draw [--format dot|mermaid|svg] FILE\n"
    "Check, run or draw a statechart that is saved as SCXML.\n"
    "\n"
    "  check   report errors, unreachable states and shadowed transitions\n"
    "  run     start the chart, take the steps, and explain what happens;\n"
    "          with no STEP, read steps from standard input\n"
    "  draw    write a diagram to standard output\n"
    "\n"
    "Steps:\n"
    "  NAME                   send an event\n"
    "  @250ms, @1.5s          let time pass\n"
    "  NAME=true, NAME=false  set a guard; all are false at first\n"
    "  STATE=ready            release a state that holds its exit until ready\n"
    "\n"
    "Options:\n"
    "  --brief          run: print only 'log LABEL' and 'config STATE...' lines\n"
    "  --format FORMAT  draw: dot (the default), mermaid, or svg (needs Graphviz)\n"
    "  -h, --help       print this help\n"
    "  --version        print the version\n"
    "  --               take all that follows as files and steps\n"
    "\n"
    "Exit status: 0 on success, 1 for a bad chart or run, 2 for bad usage.\n";

typedef struct subcommand {
    const char *name;
    int (*run)(const arguments *args);
} subcommand;

static const subcommand subcommands[] = {
    {"check", check_command},
    {"run", run_command},
    {"draw", draw_command},
};

/* In place of an exit status, when the command should go on. */
enum { GO_ON = -1 };

static int refuse_option(const char *option)
{
    static const char *const options[] = {"--brief", "--format", "--help", "--version"};
    suggestion nearest = {.typed = option};
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++)
        consider(&nearest, options[i]);
    if (nearest.name)
        return usage_error("unknown option \"%s\"; did you mean \"%s\"?", option, nearest.name);
    return usage_error("unknown option \"%s\"; put -- before a file or step that starts with -",
                       option);
}

/* Takes the option at `**next`, with its value. */
static int take_option(char ***next, arguments *args)
{
    static const char format_is[] = "--format=";
    const char *option = *(*next)++;
    if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
        fputs(help, stdout);
        return STATUS_OK;
    }
    if (strcmp(option, "--version") == 0) {
        print_line("stateling %s", sling_version());
        return STATUS_OK;
    }
    if (strcmp(option, "--brief") == 0)
        args->is_brief = 1;
    else if (strncmp(option, format_is, sizeof format_is - 1) == 0)
        args->format = option + sizeof format_is - 1;
    else if (strcmp(option, "--format") != 0)
        return refuse_option(option);
    else if (**next)
        args->format = *(*next)++;
    else
        return usage_error("--format needs a value: dot, mermaid or svg");
    return GO_ON;
}

/* Options may stand anywhere, so the operands are moved together at the front of `words`. */
static int take_arguments(char **words, arguments *args)
{
    int takes_options = 1;
    args->operands = words;
    while (*words) {
        if (takes_options && strcmp(*words, "--") == 0) {
            takes_options = 0;
            words++;
        } else if (takes_options && (*words)[0] == '-' && (*words)[1]) {
            const int status = take_option(&words, args);
            if (status != GO_ON)
                return status;
        } else {
            args->operands[args->operand_count++] = *words++;
        }
    }
    return GO_ON;
}

static int run_subcommand(const subcommand *command, const arguments *args)
{
    if (args->is_brief && command->run != run_command)
        return usage_error("--brief belongs to run, not to %s", command->name);
    if (args->format && command->run != draw_command)
        return usage_error("--format belongs to draw, not to %s", command->name);
    if (!args->operand_count)
        return usage_error("%s needs an SCXML file", command->name);
    return command->run(args);
}

static int dispatch(arguments *args)
{
    if (!args->operand_count)
        return usage_error("no command; give check, run or draw");
    const char *name = *args->operands++;
    args->operand_count--;

    suggestion nearest = {.typed = name};
    for (size_t i = 0; i < sizeof subcommands / sizeof subcommands[0]; i++) {
        if (strcmp(name, subcommands[i].name) == 0)
            return run_subcommand(&subcommands[i], args);
        consider(&nearest, subcommands[i].name);
    }
    if (nearest.name)
        return usage_error("unknown command \"%s\"; did you mean \"%s\"?", name, nearest.name);
    return usage_error("unknown command \"%s\"; give check, run or draw", name);
}

int main(int argc, char **argv)
{
    arguments args = {0};
    int status = take_arguments(argc ? argv + 1 : argv, &args);
    if (status == GO_ON)
        status = dispatch(&args);

    fflush(stdout);
    if (output_error()) {
        complain("stateling: error: cannot write the output: %s", strerror(output_error()));
        return STATUS_FAILED;
    }
    return status;
}

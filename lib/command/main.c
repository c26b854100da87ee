/* The `stateling` command: reads the arguments and picks a subcommand. */
#include "../base/spelling.h"
#include "command.h"
#include "output.h"

#include <stateling.h>

#include <getopt.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

static const char help[] =
    "Usage: stateling check [--sizes] FILE...\n"
    "       stateling run [--brief] FILE [STEP...]\n"
    "       stateling test [--tap] FILE SCENARIO...\n"
    "       stateling draw [--format dot|mermaid|svg] [--state NAME] FILE\n"
    "       stateling edit|debug [--no-open] [--port NUMBER] FILE\n"
    "Check, run, test, draw, edit or debug a statechart that is saved as SCXML.\n"
    "\n"
    "  check   report errors, endless loops, and parts that have no effect\n"
    "  run     start the chart, take the steps, and explain what happens;\n"
    "          with no STEP, read steps from standard input\n"
    "  test    run files of steps and of lines such as: expect In('Jump')\n"
    "  draw    write a diagram to standard output\n"
    "  edit    draw and run a chart in the browser; the file may be new\n"
    "  debug   show a game's recording there; a chart opens as with edit\n"
    "\n"
    "Steps:\n"
    "  NAME                   send an event\n"
    "  NAME~150ms             send it buffered: it is tried again for that long\n"
    "  NAME:power=30,kind=ice send an event with fields\n"
    "  @250ms, @1.5s, @2m     let time pass, and then check the conditions\n"
    "  NAME=true, NAME=false  set a guard; all are false at first\n"
    "  NAME=3.5, NAME=text    set a variable, or what a function gives; 0 if undeclared\n"
    "  STATE=ready            release a state that holds its exit until ready\n"
    "  @start                 start only here, after the values that are set before it\n"
    "\n"
    "Options:\n"
    "  --sizes          check: print the memory that a chart needs, and how to lower it\n"
    "  --brief          run: print only 'log LABEL' and 'config STATE...' lines\n"
    "  --tap            test: write the results in the Test Anything Protocol\n"
    "  --format FORMAT  draw: dot (the default), mermaid, or svg (needs Graphviz)\n"
    "  --state NAME     draw: only this state, and what is inside it\n"
    "  --no-open        edit, debug: print the address, but open no browser\n"
    "  --port NUMBER    edit, debug: listen on this port\n"
    "  -h, --help       print this help\n"
    "  --version        print the version\n"
    "  --               take all that follows as files and steps\n"
    "\n"
    "Exit status: 0 on success, 1 for a bad chart, run or test, 2 for bad usage.\n";

typedef struct subcommand {
    const char *name;
    int (*run)(const arguments *args);
} subcommand;

static const subcommand subcommands[] = {
    {"check", check_command}, {"run", run_command},   {"test", test_command},
    {"draw", draw_command},   {"edit", edit_command}, {"debug", debug_command},
};

/* In place of an exit status, when the command should go on. */
enum { GO_ON = -1 };

/* What getopt_long() returns. */
enum {
    OPERAND = 1,
    BRIEF = 'b',
    FORMAT = 'f',
    HELP = 'h',
    NO_OPEN = 'n',
    PORT = 'p',
    SIZES = 's',
    STATE = 'S',
    TAP = 't',
    VERSION_OPTION = 'v',
    NO_VALUE = ':'
};

static const struct option options[] = {{"brief", no_argument, NULL, BRIEF},
                                        {"format", required_argument, NULL, FORMAT},
                                        {"help", no_argument, NULL, HELP},
                                        {"no-open", no_argument, NULL, NO_OPEN},
                                        {"port", required_argument, NULL, PORT},
                                        {"sizes", no_argument, NULL, SIZES},
                                        {"state", required_argument, NULL, STATE},
                                        {"tap", no_argument, NULL, TAP},
                                        {"version", no_argument, NULL, VERSION_OPTION},
                                        {0}};

static int refuse_option(const char *word)
{
    const char *name = word + strspn(word, "-");
    sli_guess nearest = {.word = {name, strcspn(name, "=")}};
    for (const struct option *known = options; known->name; known++)
        sli_consider(&nearest, sli_span_of(known->name));
    if (nearest.best.start)
        return usage_error("unknown option \"%s\"; did you mean \"--%s\"?", word,
                           nearest.best.start);
    return usage_error("unknown option \"%s\"; put -- before a file or step that starts with -",
                       word);
}

static int take_option(int option, const char *word, arguments *args)
{
    switch (option) {
    case OPERAND:
        args->operands[args->operand_count++] = optarg;
        return GO_ON;
    case BRIEF:
        args->is_brief = 1;
        return GO_ON;
    case SIZES:
        args->shows_sizes = 1;
        return GO_ON;
    case TAP:
        args->writes_tap = 1;
        return GO_ON;
    case FORMAT:
        args->format = optarg;
        return GO_ON;
    case STATE:
        args->state = optarg;
        return GO_ON;
    case PORT:
        args->port = optarg;
        return GO_ON;
    case NO_OPEN:
        args->opens_no_browser = 1;
        return GO_ON;
    case HELP:
        if (word[1] == 'h' && word[2]) /* a step such as -hit */
            return refuse_option(word);
        fputs(help, stdout);
        return STATUS_OK;
    case VERSION_OPTION:
        print_line("stateling %s", sling_version());
        return STATUS_OK;
    case NO_VALUE:
        return usage_error("%s needs a value%s", word,
                           optopt == FORMAT ? ": dot, mermaid or svg" : "");
    default:
        return refuse_option(word);
    }
}

/* Moves the operands together at the front of `argv`. The "-" in the list of short options lets
 * options stand anywhere, even if POSIXLY_CORRECT is set. */
static int take_arguments(int argc, char **argv, arguments *args)
{
    int status = GO_ON;
    args->operands = argv + 1;
    while (status == GO_ON && optind < argc) {
        const char *word = argv[optind];
        const int option = getopt_long(argc, argv, "-:h", options, NULL);
        if (option == -1)
            break;
        status = take_option(option, word, args);
    }
    while (optind < argc)
        args->operands[args->operand_count++] = argv[optind++];
    return status;
}

static int run_subcommand(const subcommand *command, const arguments *args)
{
    if (args->is_brief && command->run != run_command)
        return usage_error("--brief belongs to run, not to %s", command->name);
    if (args->shows_sizes && command->run != check_command)
        return usage_error("--sizes belongs to check, not to %s", command->name);
    if (args->writes_tap && command->run != test_command)
        return usage_error("--tap belongs to test, not to %s", command->name);
    if (args->format && command->run != draw_command)
        return usage_error("--format belongs to draw, not to %s", command->name);
    if (args->state && command->run != draw_command)
        return usage_error("--state belongs to draw, not to %s", command->name);
    if ((args->port || args->opens_no_browser) && command->run != debug_command &&
        command->run != edit_command)
        return usage_error("%s belongs to edit and debug, not to %s",
                           args->port ? "--port" : "--no-open", command->name);
    if (!args->operand_count)
        return usage_error("%s needs an SCXML file%s", command->name,
                           command->run == debug_command ? " or a recording" : "");
    return command->run(args);
}

static int dispatch(arguments *args)
{
    if (!args->operand_count)
        return usage_error("no command; give check, run, test, draw, edit or debug");
    const char *name = *args->operands++;
    args->operand_count--;

    sli_guess nearest = {.word = sli_span_of(name)};
    for (size_t i = 0; i < sizeof subcommands / sizeof subcommands[0]; i++) {
        if (strcmp(name, subcommands[i].name) == 0)
            return run_subcommand(&subcommands[i], args);
        sli_consider(&nearest, sli_span_of(subcommands[i].name));
    }
    if (nearest.best.start)
        return usage_error("unknown command \"%s\"; did you mean \"%s\"?", name,
                           nearest.best.start);
    return usage_error("unknown command \"%s\"; give check, run, test, draw, edit or debug", name);
}

static int run_main(int argc, char **argv)
{
    arguments args = {0};
    int status = take_arguments(argc, argv, &args);
    if (status == GO_ON)
        status = dispatch(&args);

    fflush(stdout);
    if (output_error()) {
        print_error("stateling: error: cannot write the output: %s", strerror(output_error()));
        return STATUS_FAILED;
    }
    return status;
}

int main(int argc, char **argv)
{
#ifdef _WIN32
    /* Those arguments are in the system's code page, which lacks most characters. */
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    if (!wide)
        return STATUS_FAILED;
    argv = resize(NULL, (size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = resize(NULL, (size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
    }
    argv[argc] = NULL;
    LocalFree(wide);
#endif
    return run_main(argc, argv);
}

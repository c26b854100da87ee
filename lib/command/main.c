/* The `stateling` command: reads the arguments and picks a subcommand. */
#include "../base/spelling.h"
#include "command.h"
#include "output.h"

#include <stateling.h>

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
    "       stateling generate [--user TYPE] [--include HEADER] [--tick-rate N]\n"
    "                          [-o FOLDER] FILE\n"
    "Check, run, test, draw, edit or debug a statechart that is saved as SCXML.\n"
    "\n"
    "  check   report errors, endless loops, and parts that have no effect\n"
    "  run     start the chart, take the steps, and explain what happens;\n"
    "          with no STEP, read steps from standard input\n"
    "  test    run files of steps and of lines such as: expect In('Jump')\n"
    "  draw    write a diagram to standard output\n"
    "  edit    draw and run a chart in the browser; the file may be new\n"
    "  debug   show a game's recording there; a chart opens as with edit\n"
    "  generate  write the chart as a C file and a header\n"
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
    "  --user TYPE      generate: the type of the game's character\n"
    "  --include HEADER generate: the header that declares it, and the functions\n"
    "  --tick-rate N    generate: the game's ticks in a second; 1000 by default\n"
    "  -o FOLDER        generate: where to write; this folder by default\n"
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
    {"check", check_command},       {"run", run_command},   {"test", test_command},
    {"draw", draw_command},         {"edit", edit_command}, {"debug", debug_command},
    {"generate", generate_command},
};

/* In place of an exit status, when the command should go on. */
enum { GO_ON = -1 };

typedef struct option {
    const char *word;
    const char *commands; /* those that take it */
    size_t member;        /* of `arguments`: a text if it has a `value`, and otherwise an int */
    const char *value;    /* what must follow it, or NULL */
} option;

static const option options[] = {
    {"--brief", "run", offsetof(arguments, is_brief), NULL},
    {"--format", "draw", offsetof(arguments, format), "dot, mermaid or svg"},
    {"--include", "generate", offsetof(arguments, include), "the name of a header"},
    {"--no-open", "edit and debug", offsetof(arguments, opens_no_browser), NULL},
    {"--port", "edit and debug", offsetof(arguments, port), "a number"},
    {"--sizes", "check", offsetof(arguments, shows_sizes), NULL},
    {"--state", "draw", offsetof(arguments, state), "the id of a state"},
    {"--tap", "test", offsetof(arguments, writes_tap), NULL},
    {"--tick-rate", "generate", offsetof(arguments, tick_rate), "a number"},
    {"--user", "generate", offsetof(arguments, user_type), "the name of a type"},
    {"-o", "generate", offsetof(arguments, folder), "a folder"},
};
enum { OPTION_COUNT = sizeof options / sizeof options[0] };

static int print_help(void)
{
    fputs(help, stdout);
    return STATUS_OK;
}

static int is_given(const option *known, const arguments *args)
{
    const void *member = (const char *)args + known->member;
    return known->value ? *(const char *const *)member != NULL : *(const int *)member;
}

static int refuse_option(const char *word)
{
    const char *name = word + strspn(word, "-");
    sli_guess nearest = {.word = {name, strcspn(name, "=")}};
    sli_consider(&nearest, sli_span_of("help"));
    sli_consider(&nearest, sli_span_of("version"));
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (options[i].word[1] == '-')
            sli_consider(&nearest, sli_span_of(options[i].word + 2));
    if (nearest.best.start)
        return usage_error("unknown option \"%s\"; did you mean \"--%s\"?", word,
                           nearest.best.start);
    return usage_error("unknown option \"%s\"; put -- before a file or step that starts with -",
                       word);
}

/* Its value follows an = or is the next of the `rest`, which then moves on. */
static int take_option(const char *word, char ***rest, arguments *args)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        return print_help();
    if (strcmp(word, "--version") == 0) {
        print_line("stateling %s", sling_version());
        return STATUS_OK;
    }
    const sli_span name = {word, strcspn(word, "=")};
    const char *value = word[name.length] ? word + name.length + 1 : NULL;
    const option *known = options;
    while (known < options + OPTION_COUNT && !sli_span_is(name, known->word))
        known++;
    if (known == options + OPTION_COUNT || (value && !known->value))
        return refuse_option(word);

    void *member = (char *)args + known->member;
    if (!known->value)
        *(int *)member = 1;
    else if (value || **rest)
        *(const char **)member = value ? value : *(*rest)++;
    else
        return usage_error("%s needs a value: %s", word, known->value);
    return GO_ON;
}

/* Moves the operands together at the front of `words`. MSVC has no getopt_long(). */
static int take_arguments(char **words, arguments *args)
{
    int status = GO_ON;
    int takes_options = 1;
    args->operands = words;
    while (status == GO_ON && *words) {
        char *word = *words++;
        if (!takes_options || word[0] != '-' || !word[1])
            args->operands[args->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            takes_options = 0;
        else
            status = take_option(word, &words, args);
    }
    return status;
}

static int run_subcommand(const subcommand *command, const arguments *args)
{
    for (const option *known = options; known < options + OPTION_COUNT; known++)
        if (is_given(known, args) && !sli_is_among(sli_span_of(command->name), known->commands))
            return usage_error("%s belongs to %s, not to %s", known->word, known->commands,
                               command->name);
    if (!args->operand_count)
        return usage_error("%s needs an SCXML file%s", command->name,
                           command->run == debug_command ? " or a recording" : "");
    return command->run(args);
}

static int dispatch(arguments *args)
{
    if (!args->operand_count)
        return usage_error("no command; give check, run, test, draw, edit, debug or generate");
    const char *name = *args->operands++;
    args->operand_count--;
    if (strcmp(name, "help") == 0)
        return print_help();

    sli_guess nearest = {.word = sli_span_of(name)};
    for (size_t i = 0; i < sizeof subcommands / sizeof subcommands[0]; i++) {
        if (strcmp(name, subcommands[i].name) == 0)
            return run_subcommand(&subcommands[i], args);
        sli_consider(&nearest, sli_span_of(subcommands[i].name));
    }
    if (nearest.best.start)
        return usage_error("unknown command \"%s\"; did you mean \"%s\"?", name,
                           nearest.best.start);
    return usage_error(
        "unknown command \"%s\"; give check, run, test, draw, edit, debug or generate", name);
}

static int run_main(int argc, char **argv)
{
    arguments args = {0};
    int status = take_arguments(argv + (argc > 0), &args);
    if (status == GO_ON)
        status = dispatch(&args);

    fflush(stdout);
    if (output_error()) {
        print_error("stateling: error: cannot write the output: %s", strerror(output_error()));
        return STATUS_FAILED;
    }
    return status;
}

#ifdef _WIN32
/* Windows' shells leave `*.scenario` to the program. This has MinGW's C library expand it. */
int _dowildcard = -1;

/* The arguments of main() would be in the system's code page, which lacks most characters. */
int wmain(int argc, wchar_t **wide);
int wmain(int argc, wchar_t **wide)
{
    char **argv = resize(NULL, (size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = resize(NULL, (size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
    }
    argv[argc] = NULL;

    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = run_main(argc, argv);
    SetConsoleOutputCP(code_page);
    return status;
}
#else
int main(int argc, char **argv)
{
    return run_main(argc, argv);
}
#endif

/* A chart of random conditions and scripts, over variables of every type. */
#include "programs.h"

#include "../../lib/base/text.h"
#include "../support/random.h"

#include <stateling/generated_values.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOURCE_SIZE = 20000 };

static test_random choices_made;
static sli_text source;

uint32_t draw_below(uint32_t limit)
{
    return random_below(&choices_made, limit);
}

static void write_one_of(const char *words)
{
    sli_span chosen = sli_next_word(&words);
    uint32_t count = 1;
    for (sli_span word; (word = sli_next_word(&words)).length > 0;)
        chosen = draw_below(++count) == 0 ? word : chosen;
    sli_text_span(&source, chosen);
}

static void write_pattern(const char *pattern, uint32_t depth);

static void write_value(uint32_t depth)
{
    static const char *const patterns[] = {
        "(E A E)",     "(E A E)", "(E A E)", "(E A N)", "(E C E)",   "(V C N)",
        "(E L E)",     "!E",      "-(E)",    "+(E)",    "Math.F(E)", "Math.G(E, E)",
        "(E ? E : E)", "(V Q K)", "(E Q K)", "peek(E)", "(V A V)",   "(V C V)"};
    static const char *const leaves[] = {"V", "V", "V", "V", "N", "N", "R", "_event.data.b"};
    if (depth == 0 || draw_below(5) == 0)
        write_pattern(leaves[draw_below(sizeof leaves / sizeof *leaves)], 0);
    else
        write_pattern(patterns[draw_below(sizeof patterns / sizeof *patterns)], depth - 1);
}

static void write_statement(uint32_t depth)
{
    static const char *const patterns[] = {
        "V = E;",
        "V = E;",
        "V = N;",
        "V A= E;",
        "V A= N;",
        "V++;",
        "--V;",
        "act(E, 'a');",
        "poke();",
        "x = K;",
        "V = poke() + V;",
        "V = V = E;",
        "if (E) S",
        "if (E) {S S}",
        "if (E) {S} else {S}",
        "if (E) {} else {}",
        "if (!poke()) S",
        "if (E) {S} else if (E) {S} else if (poke()) {S} else {S}",
        "E && poke();",
        "E ? poke() : V++;"};
    enum { PLAIN_COUNT = 12 };
    write_pattern(patterns[draw_below(depth ? sizeof patterns / sizeof *patterns : PLAIN_COUNT)],
                  depth ? depth - 1 : 0);
}

/* In a pattern, E is an expression, S a statement, and these letters are one of their words. */
static const char *const choices[128] = {
    ['V'] = "d f g i i u h b on x x y typed",
    ['N'] = "0 1 1 2 (-1) (-0) 0.1 (-2.5) 255 2147483647 4294967296 1e39 NaN Infinity true false",
    ['R'] =
        "In('Inner') In('Outer') timeIn('Inner') since('Other') _event.data.a ready() undefined",
    ['K'] = "'a' '1' '' undefined true false",
    ['A'] = "+ + - - * * / %",
    ['C'] = "< <= > >= == != === !==",
    ['Q'] = "== != === !==",
    ['L'] = "&& ||",
    ['F'] = "abs sign floor ceil round trunc sqrt fround",
    ['G'] = "min max",
};

static void write_pattern(const char *pattern, uint32_t depth)
{
    for (const char *c = pattern; *c; c++) {
        if (*c == 'E')
            write_value(strpbrk(pattern, ";S{") ? draw_below(3) : depth);
        else if (*c == 'S')
            write_statement(depth);
        else if (choices[(int)*c])
            write_one_of(choices[(int)*c]);
        else
            sli_text_char(&source, *c);
    }
}

void act(world *w, double number, const char *text)
{
    w->calls = (w->calls * 31) + sling_number_word(number) + (unsigned char)*text;
}

/* It changes what the rest of its script reads, and even a variable's type. */
int poke(world *w)
{
    for (size_t i = 0; i < MOST_WORDS; i++)
        if (w->words[i] == SLING_WORD_TRUE || w->words[i] == sling_number_word(1))
            w->words[i] ^= SLING_WORD_TRUE ^ sling_number_word(1);
    w->calls++;
    w->i /= 2;
    return w->i & 1;
}

float peek(world *w, double number)
{
    return number > 0 ? w->f : w->g;
}

bool ready(world *w)
{
    return w->b & 1;
}

/* As the generator's own callbacks do, it refuses arguments of the wrong types. */
static void call_game(const sling_call *call, const sling_value *arguments, uint32_t count,
                      sling_value *result)
{
    const char *name = call->data;
    *result = sling_wrong_arguments();
    if (strcmp(name, "act") == 0 && sling_arguments_are("nt", arguments, count)) {
        act(call->user, arguments[0].number, arguments[1].text);
        *result = (sling_value){0};
    } else if (strcmp(name, "peek") == 0 && sling_arguments_are("n", arguments, count)) {
        *result = SLING_RESULT(peek(call->user, arguments[0].number));
    } else if (strcmp(name, "poke") == 0) {
        *result = SLING_RESULT(poke(call->user));
    } else if (strcmp(name, "ready") == 0) {
        *result = SLING_RESULT(ready(call->user));
    }
}

static void add_symbols(sling_builder *b)
{
    const sling_variable_def variables[] = {{SLING_FIELD_OF(world, d)},
                                            {SLING_FIELD_OF(world, f)},
                                            {SLING_FIELD_OF(world, g)},
                                            {SLING_FIELD_OF(world, i)},
                                            {SLING_FIELD_OF(world, u)},
                                            {SLING_FIELD_OF(world, h)},
                                            {SLING_FIELD_OF(world, b)},
                                            {SLING_FIELD_OF(world, on)},
                                            {.name = "x"},
                                            {.name = "y"},
                                            {.name = "typed", .type = SLING_INT8}};
    const sling_function_def functions[] = {{"act", call_game, .data = "act"},
                                            {"poke", call_game, .data = "poke"},
                                            {"peek", call_game, .data = "peek"},
                                            {"ready", call_game, .data = "ready"}};
    const sling_payload_def payloads[] = {{.name = "a"}, {.name = "b", .offset = 8}};
    const sling_state_def states[] = {{.id = 1, .name = "Outer"},
                                      {.id = 2, .name = "Inner", .parent = 1},
                                      {.id = 3, .name = "Sibling", .parent = 1},
                                      {.id = 4, .name = "Other"}};
    sling_add_variables(b, SLING_ROWS(variables));
    sling_add_functions(b, SLING_ROWS(functions));
    sling_add_payloads(b, SLING_ROWS(payloads));
    sling_add_states(b, SLING_ROWS(states));
}

sling_chart *chart_of_programs(uint64_t seed)
{
    static char when[SOURCE_SIZE];
    static char script[SOURCE_SIZE];
    const sling_options options = {.size = sizeof options,
                                   .ticks_per_second = seed % 2 ? 1000 : 60};
    sling_builder *b = sling_builder_new(&options);
    choices_made.state = seed;
    add_symbols(b);
    for (uint32_t i = 0; i < PROGRAM_COUNT; i++) {
        source = sli_text_begin(when, sizeof when);
        write_value(1 + (i % 3));
        source = sli_text_begin(script, sizeof script);
        write_pattern("S S", i % 3);
        const sling_transition_def row = {.from = 1, .on = 1, .when = when, .script = script};
        sling_add_transitions(b, &row, 1, sizeof row);
    }
    sling_chart *chart = sling_build(b);
    if (!chart) {
        fprintf(stderr, "%s\n", sling_builder_error(b));
        exit(1);
    }
    sling_builder_free(b);
    return chart;
}

/* Each condition and script that is not short is printed once, as a function of what it uses. */
#include "c_names.h"
#include "code.h"
#include "plans.h"

enum { LONGEST_INLINE = 70 };

machine_spelling spelled_by_run(generator *g)
{
    return (machine_spelling){c_format(g, "$run->call.user"), c_format(g, "$run->cells"),
                              c_format(g, "$run->words"), c_format(g, "$run->now")};
}

static int uses(generator *g, const c_text *body, const char *local)
{
    return c_mentions(body, local_name(g, sli_span_of(local)));
}

int uses_run(generator *g, const char *c)
{
    c_text text = {0};
    c_line(g, &text, "%s", c);
    return uses(g, &text, "run");
}

void declare_locals(generator *g, c_text *out, const c_text *body, machine_spelling from)
{
    if (uses(g, body, "_"))
        c_line(g, out, "%s *const $_ = (%s *)%s;", g->user_type, g->user_type, from.user);
    if (uses(g, body, "cells"))
        c_line(g, out, "sling_cell *const $cells = %s;", from.cells);
    if (uses(g, body, "words"))
        c_line(g, out, "sling_word *const $words = %s;", from.words);
    if (uses(g, body, "now"))
        c_line(g, out, "const uint64_t $now = %s;", from.now);
}

void print_function(generator *g, c_text *out, const char *head, const char *parameters,
                    const c_text *body)
{
    c_line(g, out, "%s\n{", head);
    for (sli_span word = sli_next_word(&parameters); word.length; word = sli_next_word(&parameters))
        if (!c_mentions(body, local_name(g, word)))
            c_line(g, out, "(void)%s;", local_name(g, word));
    c_nest(g, out, body);
    c_line(g, out, "}");
}

/* Defines a function whose parameters are the locals that its body uses, and returns a call. */
static const char *define_helper(plan_printer *p, const char *type, const char *words,
                                 const c_text *body)
{
    generator *g = p->g;
    const char *const locals[] = {"run", "_", "cells", "words", "now"};
    const char *const types[] = {"sling_run *", c_format(g, "%s *", g->user_type), "sling_cell *",
                                 "sling_word *", "uint64_t "};
    const char *name = file_name(g, words);
    const char *parameters = "";
    const char *arguments = "";
    for (size_t i = 0; i < sizeof locals / sizeof *locals; i++) {
        const char *local = local_name(g, sli_span_of(locals[i]));
        const char *comma = *arguments ? ", " : "";
        if (!c_mentions(body, local))
            continue;
        parameters = c_format(g, "%s%s%s%s", parameters, comma, types[i], local);
        arguments = c_format(g, "%s%s%s", arguments, comma, local);
    }
    print_function(
        g, &p->helpers,
        c_format(g, "static inline %s %s(%s)", type, name, *parameters ? parameters : "void"), "",
        body);
    return c_format(g, "%s(%s)", name, arguments);
}

static code_spelling spelling_for(generator *g, const char *what, size_t subject, int has_event)
{
    return (code_spelling){
        .character = c_format(g, "$_"),
        .cell = "$cells[%u]",
        .word = "$words[%u]",
        .now = c_format(g, "$now"),
        .payload = has_event ? c_format(g, "$run->call.payload") : "NULL",
        .payload_size = has_event ? c_format(g, "$run->call.payload_size") : "0",
        .evaluate = c_format(g, "sling_do($run, %s, %zu, %%u, %%u)", what, subject),
        .after_call = c_format(g, "if (SLING_RARELY(sling_is_gone($run)))\n    return;"),
        .is_alive = c_format(g, "!sling_is_gone($run)")};
}

static const char *key_of(generator *g, const sli_program *program)
{
    return c_format(g, "%p", (const void *)program);
}

static const char *known_call(const plan_printer *p, const char *key)
{
    return sli_names_get(&p->calls, sli_span_of(key));
}

static const char *remember_call(plan_printer *p, const char *key, const char *call)
{
    put_name(p->g, &p->calls, key, (void *)call);
    return call;
}

static const char *name_of_state(const generator *g, uint32_t state)
{
    const char *name = g->chart->nodes[state].def->name;
    return name ? name : "chart";
}

const char *condition_of_row(plan_printer *p, const sli_row *row)
{
    generator *g = p->g;
    if (row->def->guard)
        return NULL;
    const char *key = key_of(g, row->when);
    if (known_call(p, key))
        return known_call(p, key);
    const code_spelling spelling = spelling_for(
        g, "SLING_DO_CONDITION", (size_t)(row - g->chart->rows), row->trigger != SLI_EVENTLESS);
    const char *condition = condition_in_c(g, &spelling, row->when);
    if (calls_host(row->when)) /* an earlier one may have freed the crowd */
        condition = c_format(g, "%s && %s", spelling.is_alive, condition);
    if (strlen(condition) <= LONGEST_INLINE)
        return remember_call(p, key, condition);
    c_text body = {0};
    c_line(g, &body, "return %s;", condition);
    c_blank(g, &p->helpers);
    c_comment(g, &p->helpers, "%s", row->def->when);
    return remember_call(
        p, key,
        define_helper(p, "int", c_format(g, "when %s", name_of_state(g, row->source)), &body));
}

const char *call_of_script(plan_printer *p, const sli_row *row, const sli_operation *operation)
{
    generator *g = p->g;
    const sli_program *program = operation->callee.data;
    const char *key = key_of(g, program);
    if (known_call(p, key))
        return known_call(p, key);

    const uint32_t state = sli_state_index(g->chart, operation->callee.state);
    const sling_state_def *def = g->chart->nodes[state].def;
    const struct {
        const char *what, *word, *source;
    } kinds[] = {{"SLING_DO_SCRIPT", "action", row->def->script},
                 {"SLING_DO_EXIT_SCRIPT", "exit", def->exit_script},
                 {"SLING_DO_INITIAL_SCRIPT", "initial", def->initial_script},
                 {"SLING_DO_ENTER_SCRIPT", "enter", def->enter_script}};
    const size_t kind = program == row->script ? 0 : 1 + (size_t)(operation->stage - SLI_EXITING);
    const code_spelling spelling =
        spelling_for(g, kinds[kind].what, kind == 0 ? (size_t)(row - g->chart->rows) : state, 1);
    c_text body = {0};
    print_script(g, &body, &spelling, program);
    const char *text = c_contents(g, &body);
    const size_t first_line = strcspn(text, "\n");
    if (first_line + 1 == strlen(text) && first_line <= LONGEST_INLINE)
        return remember_call(p, key, c_format(g, "%.*s", (int)first_line, text));
    c_blank(g, &p->helpers);
    c_comment(g, &p->helpers, "%s", kinds[kind].source);
    const char *words = c_format(g, "%s %s", kinds[kind].word, name_of_state(g, state));
    return remember_call(p, key, c_format(g, "%s;", define_helper(p, "void", words, &body)));
}

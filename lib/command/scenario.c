#include "scenario.h"
#include "../base/utf8.h"
#include "describe.h"
#include "hints.h"
#include "output.h"
#include "scenario_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_LINES_SHOWN = 10, NOTE_SIZE = 1000 };

typedef struct runner {
    session *session;
    scenario_file file;
    verdict verdict;
    char *trace[TRACE_LINES_SHOWN]; /* a ring of the last lines */
    size_t trace_count;             /* of all lines so far */
    int shows_trace;
} runner;

static void add_message(runner *r, char *text)
{
    line_list *list = &r->verdict.messages;
    list->lines = resize(list->lines, list->count + 1, sizeof *list->lines);
    list->lines[list->count++] = text;
}

/* Takes the lines that `stateling run` would print. Messages get the scenario's line in place of
 * the command's name. */
static void keep_line(const char *line, int is_error, void *context)
{
    static const char own_name[] = "stateling: ";
    runner *r = context;
    if (!is_error) {
        char **oldest = &r->trace[r->trace_count++ % TRACE_LINES_SHOWN];
        free(*oldest);
        *oldest = new_text("%s", line);
    } else if (strncmp(line, own_name, strlen(own_name)) != 0) {
        add_message(r, new_text("%s", line));
    } else if (r->file.line_number) {
        add_message(
            r, new_text("%s:%lu: %s", r->file.path, r->file.line_number, line + strlen(own_name)));
    } else {
        add_message(r, new_text("%s: %s", r->file.path, line + strlen(own_name)));
    }
}

/* Returns 0. */
SLI_PRINTF(1)
static int fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    print_error("stateling: error: %s", text);
    free(text);
    return 0;
}

static int check_encoding(const char *text)
{
    uint32_t code = 0;
    for (sli_span rest = sli_span_of(text); rest.length;) {
        const size_t size = sli_utf8_decode(rest, &code);
        if (!size)
            return fail("\"%s\" is not valid UTF-8; save the file as UTF-8", text);
        rest = sli_span_after(rest, size);
    }
    return 1;
}

/* An event that the chart never names may be meant for its family or for `*`, unless it looks like
 * a typing mistake. */
static int check_event(const session *s, const char *name)
{
    if (sling_find_event(s->file.chart, name))
        return 1;
    sli_guess keyword = {.word = sli_span_of(name)};
    sli_consider(&keyword, sli_span_of("expect"));
    char *advice = advise_on_event(&s->file, name);
    if (!advice && keyword.best.start)
        advice = new_text("did you mean \"expect\"?");
    if (!advice && (sling_match_event(s->file.chart, name) || takes_any_event(s->file.chart)))
        return 1;
    fail("the chart has no event \"%s\"; %s", name,
         advice ? advice : "check its spelling, or start a comment with #");
    free(advice);
    return 0;
}

/* The session finds other wrong names itself, but only until the chart has finished. */
static int check_name(const session *s, const step *next)
{
    char *name = new_step_name(next);
    int is_good = 1;
    if (next->kind == STEP_EVENT) {
        is_good = check_event(s, name);
    } else if (next->fields && !sling_find_state(s->file.chart, name)) { /* as hit:mode=ready */
        name[next->fields - 1 - next->text] = '\0';
        is_good = check_event(s, name);
    } else if (next->kind != STEP_TIME && sling_finished(s->machine)) {
        is_good = fail("the chart has finished, so \"%s\" cannot be set", name);
    }
    free(name);
    return is_good;
}

static int run_step(runner *r, const char *word)
{
    if (!check_encoding(word))
        return 0;
    step next;
    const char *problem = parse_step(word, &next);
    if (problem)
        return fail("bad step \"%s\": %s", word, problem);
    if (!check_name(r->session, &next))
        return 0;
    if (!take_step(r->session, &next)) {
        r->shows_trace = 1;
        return fail("the step \"%s\" stopped the chart", word);
    }
    if (r->session->misspelt_a_field)
        return fail("the step \"%s\" has a misspelt field", word);
    return !r->session->missed_a_step;
}

static int fail_expectation(runner *r, const char *expression, const char *values)
{
    fail("expected %s", expression);
    if (*values)
        print_error("  but %s", values);
    char *states = describe_configuration(r->session->machine);
    print_error("  %s at %" PRIu64 " ms:%s",
                sling_finished(r->session->machine) ? "finished" : "active",
                r->session->printer.now, states);
    free(states);
    r->shows_trace = 1;
    return 0;
}

/* A machine that has finished is in no state, but people expect it in the one that it ended in. */
static sling_status evaluate(const session *s, const char *expression, sling_value *value,
                             char note[NOTE_SIZE])
{
    char *source = new_text("%s", expression);
    const char *final = sling_state_name(s->file.chart, sling_finished(s->machine));
    if (final)
        assume_in_state(source, final);
    const sling_status status = sling_evaluate(s->machine, source, value, note, NOTE_SIZE);
    free(source);
    return status;
}

static int says_missing(const char *reason, const char *kind, const char *name)
{
    char *complaint = new_text("no %s \"%s\"", kind, name);
    const int is_said = strstr(reason, complaint) != NULL;
    free(complaint);
    return is_said;
}

/* Returns whether the expression has this name without the prefix of its part, having said so. */
static int lacks_prefix(const char *reason, const char *kind, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || !says_missing(reason, kind, dot + 1))
        return 0;
    fail("no %s \"%s\"; for one in a part, write its whole name, such as %s", kind, dot + 1, name);
    return 1;
}

static int refuse_expression(const chart_file *file, const char *expression, const char *reason)
{
    if (sling_find_state(file->chart, expression))
        return fail("%s is a state; write expect In('%s')", expression, expression);
    /* The loader leaves out a <data> that nothing uses. */
    for (size_t i = 0; i < file->declaration_count; i++)
        if (says_missing(reason, "variable", file->declarations[i].name))
            return fail("no expression of the chart uses \"%s\", so it has no value",
                        file->declarations[i].name);
    for (size_t i = 0; i < file->declaration_count; i++)
        if (lacks_prefix(reason, "variable", file->declarations[i].name))
            return 0;
    /* The loader numbers states from 1. */
    for (sling_state_id id = 1; sling_state_name(file->chart, id); id++)
        if (lacks_prefix(reason, "state", sling_state_name(file->chart, id)))
            return 0;
    return fail("in \"%s\": %s", expression, reason);
}

static int run_expectation(runner *r, const char *expression)
{
    if (!*expression)
        return fail("expect needs a condition on its line, such as In('Idle')");
    if (!check_encoding(expression))
        return 0;
    if (!r->session->has_started)
        return fail("expect comes before @start; move it");
    sling_value value;
    char note[NOTE_SIZE];
    const sling_status status = evaluate(r->session, expression, &value, note);
    if (status != SLING_OK)
        return refuse_expression(&r->session->file, expression,
                                 *note ? note : sling_status_message(status));
    if (value.type != SLING_BOOL) /* or `expect 'Jump'` would always pass */
        return fail("%s is neither true nor false; compare it with ==, or use In()", expression);
    if (value.number < 1)
        return fail_expectation(r, expression, note);
    r->verdict.expectation_count++;
    return 1;
}

static int run_line(runner *r, char *line)
{
    for (;;) {
        const char *expression = cut_expectation(line);
        if (expression)
            return run_expectation(r, expression);
        const char *word = next_word(&line);
        if (!word)
            return 1;
        if (!run_step(r, word))
            return 0;
    }
}

static int run_file(runner *r, const char *path)
{
    const char *problem = open_scenario_file(&r->file, path);
    if (problem)
        return fail("cannot read the scenario: %s", problem);
    if (!has_start_step(&r->file) && !start_session(r->session)) {
        r->shows_trace = 1;
        return fail("the chart cannot start");
    }
    for (char *line; (line = next_line(&r->file));)
        if (!run_line(r, line))
            return 0;
    r->file.line_number = 0;
    return r->verdict.expectation_count ||
           fail("the scenario expects nothing; add a line such as: expect In('STATE')");
}

static void add_trace(runner *r)
{
    const size_t count = r->trace_count;
    add_message(r, new_text("  the trace ends with:"));
    for (size_t i = count > TRACE_LINES_SHOWN ? count - TRACE_LINES_SHOWN : 0; i < count; i++)
        add_message(r, new_text("    %s", r->trace[i % TRACE_LINES_SHOWN]));
}

verdict run_scenario(session *s, const char *path)
{
    runner r = {.session = s};
    redirect_lines(keep_line, &r);
    const int has_passed = run_file(&r, path);
    redirect_lines(NULL, NULL);
    r.verdict.has_passed = has_passed;
    if (r.shows_trace)
        add_trace(&r);
    for (size_t i = 0; i < TRACE_LINES_SHOWN; i++)
        free(r.trace[i]);
    close_scenario_file(&r.file);
    return r.verdict;
}

void free_verdict(verdict *v)
{
    for (size_t i = 0; i < v->messages.count; i++)
        free(v->messages.lines[i]);
    free(v->messages.lines);
}

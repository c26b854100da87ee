/* `stateling run`: where the steps come from. */
#define _POSIX_C_SOURCE 200809L

#include "command.h"
#include "hints.h"
#include "output.h"
#include "session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

typedef struct reader {
    session *session;
    unsigned long line_number;
    int is_terminal;
} reader;

static int run_step(session *s, const step *next)
{
    s->has_bad_guard_value = 0;
    if (!take_step(s, next))
        return STATUS_FAILED;
    return s->has_bad_guard_value ? STATUS_USAGE : STATUS_OK;
}

static int take_line(const reader *r, char *line, size_t length)
{
    if (strlen(line) != length) {
        print_error(
            "<stdin>:%lu: error: the steps hold a null byte; save them as UTF-8, not UTF-16",
            r->line_number);
        return STATUS_USAGE;
    }
    for (const char *word; (word = next_word(&line));) {
        step next;
        const char *problem = parse_step(word, &next);
        if (problem) {
            print_error("<stdin>:%lu: error: bad step \"%s\": %s", r->line_number, word, problem);
            return STATUS_USAGE;
        }
        const int status = run_step(r->session, &next);
        if (status != STATUS_OK)
            return status;
    }
    return STATUS_OK;
}

/* As getline(), which Windows lacks. Returns the length, which is 0 only at the end or an error. */
static size_t read_line(char **line, size_t *capacity)
{
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = getchar()) != EOF;) {
        *line = make_room(*line, length + 1, capacity, 1);
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length;
}

static int take_input(session *s)
{
    reader r = {.session = s, .is_terminal = isatty(fileno(stdin))};
    if (r.is_terminal) {
        print_error("Type an event, @250ms or GUARD=true. Ctrl-D ends the run.");
        list_steps(&s->file);
    }
    char *line = NULL;
    size_t capacity = 0;
    int status = STATUS_OK;
    while (status == STATUS_OK) {
        fflush(stdout); /* another program may be waiting for the answer */
        if (output_error())
            break;
        if (r.is_terminal)
            fputs("stateling> ", stderr);
        const size_t length = read_line(&line, &capacity);
        if (ferror(stdin)) {
            print_error("stateling: error: cannot read the steps: %s", strerror(errno));
            status = STATUS_FAILED;
        }
        if (!length || status != STATUS_OK)
            break;
        r.line_number++;
        status = take_line(&r, line, length);
        /* Whoever typed a wrong step has seen the message, and can try again. */
        if (r.is_terminal && status != STATUS_FAILED) {
            status = STATUS_OK;
            s->missed_a_step = 0;
        }
    }
    if (r.is_terminal && status == STATUS_OK)
        fputc('\n', stderr);
    free(line);
    return status;
}

static int take_steps(session *s, const step *steps, size_t count)
{
    int status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        status = run_step(s, &steps[i]);
    return status;
}

static int run_chart(const arguments *args, const step *steps, size_t count)
{
    session s;
    int status = STATUS_FAILED;
    int starts_later = 0;
    for (size_t i = 0; i < count; i++)
        starts_later |= steps[i].kind == STEP_START;
    if (load_session(&s, args->operands[0], args->is_brief) && (starts_later || start_session(&s)))
        status = count ? take_steps(&s, steps, count) : take_input(&s);
    if (status == STATUS_OK && s.missed_a_step)
        status = STATUS_FAILED;
    close_session(&s);
    return status;
}

int run_command(const arguments *args)
{
    const size_t count = args->operand_count - 1;
    step *steps = resize(NULL, count, sizeof *steps);
    int status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        const char *problem = parse_step(args->operands[i + 1], &steps[i]);
        if (problem)
            status = usage_error("bad step \"%s\": %s", steps[i].text, problem);
    }
    if (status == STATUS_OK)
        status = run_chart(args, steps, count);
    free(steps);
    return status;
}

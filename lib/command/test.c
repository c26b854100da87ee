/* `stateling test`: runs each scenario, and reports the results and what none of them reached. */
#include "command.h"
#include "describe.h"
#include "output.h"
#include "scenario.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct suite {
    session session;
    sling_coverage *coverage;
    int writes_tap;
    const char *remark; /* starts each line that is not a result */
    size_t failure_count;
} suite;

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* TAP would not count the failure of a file that has "# TODO" in its name, so # is escaped. */
static void print_tap_result(const verdict *v, size_t number, const char *path)
{
    char *escaped = new_text("%s", "");
    for (; *path; path++)
        append_text(&escaped, "%s%c", *path == '#' || *path == '\\' ? "\\" : "", *path);
    print_line("%s %zu - %s", v->has_passed ? "ok" : "not ok", number, escaped);
    free(escaped);
}

static void print_verdict(const suite *all, const verdict *v, size_t number, const char *path)
{
    if (all->writes_tap)
        print_tap_result(v, number, path);
    else if (v->has_passed)
        print_line("PASS %s (%lu expectation%s)", path, v->expectation_count,
                   plural(v->expectation_count));
    else
        print_line("FAIL %s", path);
    for (size_t i = 0; i < v->messages.count; i++)
        (all->writes_tap ? print_line : print_error)("%s%s", all->remark, v->messages.lines[i]);
}

static void run_scenarios(suite *all, char *const *paths, size_t count)
{
    session *s = &all->session;
    sling_tracer *counter =
        or_exit(sling_tracer_new(s->file.chart, sling_coverage_count, all->coverage, 0));
    for (size_t i = 0; i < count; i++) {
        reset_session(s, 0);
        sling_tracer_attach(counter, s->machine);
        verdict v = run_scenario(s, paths[i]);
        sling_detach_tracer(s->machine);
        print_verdict(all, &v, i + 1, paths[i]);
        all->failure_count += !v.has_passed;
        free_verdict(&v);
    }
    sling_tracer_free(counter);
}

/* These two return how many were reached. A scenario that fails stops early, so then they list
 * nothing. */
static size_t list_missed_states(const suite *all, size_t count)
{
    const chart_file *file = &all->session.file;
    sling_state_id *states = resize(NULL, count, sizeof *states);
    sling_chart_states(file->chart, states, count);
    size_t reached = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = sling_state_name(file->chart, states[i]);
        char *line = describe_place(place_of_state(file, states[i]));
        if (sling_coverage_of_state(all->coverage, states[i]))
            reached++;
        else if (!all->failure_count)
            print_line("%snever reached: %s (%s)", all->remark, name ? name : "(unnamed)", line);
        free(line);
    }
    free(states);
    return reached;
}

static void print_missed_row(const suite *all, uint32_t number)
{
    const chart_file *file = &all->session.file;
    sling_transition_def row = {0};
    sling_chart_transition(file->chart, number, &row, sizeof row);
    const char *event = row.flags & SLING_ANY_EVENT ? "*" : sling_event_name(file->chart, row.on);
    char *text = describe_row(file, number, &row);
    print_line("%snever taken: %s%s%s", all->remark, text, event ? " on " : "", event ? event : "");
    free(text);
}

static size_t list_missed_rows(const suite *all, size_t count)
{
    size_t taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (sling_coverage_of_row(all->coverage, i))
            taken++;
        else if (!all->failure_count)
            print_missed_row(all, i);
    }
    return taken;
}

static void print_summary(const suite *all, size_t count)
{
    const size_t state_count = sling_chart_states(all->session.file.chart, NULL, 0);
    const size_t row_count = sling_chart_transition_count(all->session.file.chart);
    const size_t reached = list_missed_states(all, state_count);
    const size_t taken = list_missed_rows(all, row_count);
    print_line("%s%zu of %zu scenario%s passed, reaching %zu of %zu state%s and %zu of %zu "
               "transition%s",
               all->remark, count - all->failure_count, count, plural(count), reached, state_count,
               plural(state_count), taken, row_count, plural(row_count));
}

static int run_suite(suite *all, char *const *paths, size_t count)
{
    if (all->writes_tap)
        print_line("1..%zu", count);
    all->coverage = or_exit(sling_coverage_new(all->session.file.chart));
    run_scenarios(all, paths, count);
    print_summary(all, count);
    sling_coverage_free(all->coverage);
    return all->failure_count ? STATUS_FAILED : STATUS_OK;
}

int test_command(const arguments *args)
{
    if (args->operand_count < 2)
        return usage_error("test needs an SCXML file, and then at least one scenario");
    suite all = {.writes_tap = args->writes_tap, .remark = args->writes_tap ? "# " : ""};
    int status = STATUS_FAILED;
    if (open_chart_file(&all.session.file, args->operands[0], &trace_printer_hooks))
        status = run_suite(&all, args->operands + 1, args->operand_count - 1);
    else if (all.writes_tap)
        print_line("Bail out! %s cannot be loaded", args->operands[0]);
    close_session(&all.session);
    return status;
}

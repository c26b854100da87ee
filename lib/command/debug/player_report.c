/* What a player tells the page, and its steps as a scenario. */
#include "../output.h"
#include "../path.h"
#include "player.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>

static const char *outcome_of(const sling_machine *m, sling_event_id event)
{
    const sling_status status = sling_preview(m, event, NULL, 0, NULL, 0, NULL);
    if (status == SLING_BLOCKED || status == SLING_KEPT)
        return "waits";
    return status == SLING_OK ? "taken" : "ignored";
}

static json_t *list_events(const session *s)
{
    size_t count = 0;
    sling_event_id *ids = new_id_list(s->file.chart, sling_chart_events, &count);
    json_t *events = json_array();
    for (size_t i = 0; i < count; i++) {
        const char *name = sling_event_name(s->file.chart, ids[i]);
        if (name)
            json_array_append_new(events, json_pack("{so ss}", "name", json_text(name), "outcome",
                                                    outcome_of(s->machine, ids[i])));
    }
    free(ids);
    return events;
}

static json_t *list_fields(const sling_chart *chart)
{
    json_t *fields = json_array();
    sling_payload_def row;
    for (size_t i = 0; sling_chart_payload(chart, i, &row, sizeof row) == SLING_OK; i++)
        if (row.name)
            json_array_append_new(fields, json_text(row.name));
    return fields;
}

static json_t *list_stubs(const stub_list *stubs)
{
    json_t *names = json_array();
    for (size_t i = 0; i < stubs->count; i++)
        json_array_append_new(names, json_text(stubs->items[i]->name));
    return names;
}

static json_t *list_holds(const session *s)
{
    size_t count = 0;
    sling_state_id *ids = new_id_list(s->file.chart, sling_chart_states, &count);
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++) {
        sling_state_def state = {0};
        sling_chart_state(s->file.chart, ids[i], &state, sizeof state);
        if ((state.flags & SLING_HOLD_UNTIL_READY) && sling_is_in(s->machine, ids[i]))
            json_array_append_new(names, json_text(state.name));
    }
    free(ids);
    return names;
}

json_t *describe_player(const player *p)
{
    const session *s = p->session ? p->session : &(session){0};
    const uint64_t deadline = s->machine ? sling_next_deadline(s->machine) : SLING_NEVER;
    json_t *own = json_pack(
        "{so sO sb sb sO so so so so so sI}", "files", list_sources(&p->sources), "findings",
        p->findings, "isCurrent", p->is_current, "isRunning", p->session != NULL, "steps", p->steps,
        "events", list_events(s), "fields", list_fields(s->file.chart), "guards",
        list_stubs(&s->file.guards), "functions", list_stubs(&s->file.functions), "holds",
        list_holds(s), "deadline", deadline == SLING_NEVER ? 0 : (json_int_t)deadline);
    return json_pack("{sI sI sO so}", "revision", (json_int_t)p->revision, "run",
                     (json_int_t)p->run, "problems", p->problems, "player", own);
}

static void write_quoted(sli_text *text, const char *name)
{
    const char quote = strchr(name, '\'') ? '"' : '\'';
    sli_text_char(text, quote);
    for (; *name; name++)
        sli_text_format(text, "%s%c", *name == quote || *name == '\\' ? "\\" : "", *name);
    sli_text_char(text, quote);
}

static void write_expectation(sli_text *text, const sling_machine *m)
{
    const size_t count = sling_finished(m) ? 1 : sling_active_leaves(m, NULL, 0);
    sling_state_id *leaves = resize(NULL, count + 1, sizeof *leaves);
    leaves[0] = sling_finished(m);
    sling_active_leaves(m, leaves, count);
    for (size_t i = 0; i < count; i++) {
        sli_text_string(text, i ? " && In(" : "expect In(");
        write_quoted(text, sling_state_name(sling_machine_chart(m), leaves[i]));
        sli_text_string(text, i + 1 < count ? ")" : ")\n");
    }
    free(leaves);
}

static void write_scenario(sli_text *text, const player *p)
{
    sli_text_string(text,
                    "# Saved by stateling edit. Run it with: stateling test CHART SCENARIO\n");
    for (size_t i = 0; i < json_array_size(p->steps); i++)
        sli_text_format(text, "%s\n", query_text(json_array_get(p->steps, i), "text"));
    write_expectation(text, p->session->machine);
}

static char *new_scenario(const player *p)
{
    sli_text text = sli_text_begin(NULL, 0);
    write_scenario(&text, p);
    text = sli_text_begin(resize(NULL, text.length + 1, 1), text.length + 1);
    write_scenario(&text, p);
    return text.buffer;
}

/* hero.scenario, hero-2.scenario, and so on: the first that does not exist. */
static char *new_scenario_path(const char *chart)
{
    const int length =
        (int)(is_named_as_a_chart(chart) ? strrchr(chart, '.') - chart : (ptrdiff_t)strlen(chart));
    char *path = new_text("%.*s.scenario", length, chart);
    for (unsigned number = 2;; number++) {
        const int error = check_regular_file(path);
        if (error && error != EISDIR && error != ESPIPE)
            return path;
        free(path);
        path = new_text("%.*s-%u.scenario", length, chart, number);
    }
}

json_t *save_scenario(player *p)
{
    if (!p->is_current)
        return json_error(new_text("the chart has errors. Mend them first."));
    char *steps = new_renamed_steps(p->steps, NULL, NULL);
    replay(p, steps);
    free(steps);
    if (json_array_size(p->problems))
        return json_error(new_text("it would fail, as a step has a problem on this chart. Step "
                                   "back to before it, or restart."));
    char *path = new_scenario_path(p->sources.items[0].path);
    char *text = new_scenario(p);
    const int error = save_file(path, text, strlen(text));
    json_t *answer = error ? json_error(new_text("cannot write %s: %s.", path, strerror(error)))
                           : json_pack("{so}", "path", json_text(path));
    free(text);
    free(path);
    return answer;
}

#include "player.h"
#include "../hints.h"
#include "../output.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RING_SIZE = 16 << 20, MOST_EFFECTS_IN_A_STEP = 1000 };

static void note_problem(const char *line, int is_error, void *problems)
{
    static const char own_name[] = "stateling: ";
    if (strncmp(line, own_name, strlen(own_name)) == 0)
        line += strlen(own_name);
    const char *last = json_string_value(json_array_get(problems, json_array_size(problems) - 1));
    if (is_error && (!last || strcmp(last, line) != 0))
        json_array_append_new(problems, json_text(line));
}

static void collect_problems(json_t *problems)
{
    json_array_clear(problems);
    redirect_lines(note_problem, problems);
}

static void free_session(session *s)
{
    if (s)
        close_session(s);
    free(s);
}

/* NULL if the files have errors. */
static session *new_session(player *p)
{
    session *s = resize(NULL, 1, sizeof *s);
    forget_missing(&p->sources);
    collect_problems(p->findings);
    redirect_files(read_source, &p->sources);
    const int is_loaded = load_session(s, p->sources.items[0].path, 0);
    redirect_files(NULL, NULL);
    if (is_loaded)
        check_chart(&s->file);
    redirect_lines(NULL, NULL);
    if (is_loaded)
        return s;
    free_session(s);
    return NULL;
}

static int32_t write_recorded(const void *bytes, size_t size, void *context)
{
    player *p = context;
    if (size > p->recorded_capacity - p->recorded_size) {
        p->recorded_capacity = 2 * (p->recorded_size + size);
        p->recorded = resize(p->recorded, p->recorded_capacity, 1);
    }
    memcpy(p->recorded + p->recorded_size, bytes, size);
    p->recorded_size += size;
    return 1;
}

static size_t read_recorded(void *buffer, size_t size, uint64_t offset, void *context)
{
    const player *p = context;
    if (offset >= p->recorded_size)
        return 0;
    const size_t left = p->recorded_size - (size_t)offset;
    memcpy(buffer, p->recorded + offset, size < left ? size : left);
    return size < left ? size : left;
}

static void note_effect(const char *line, void *context)
{
    player *p = context;
    if (p->effect_count > MOST_EFFECTS_IN_A_STEP)
        return;
    const int is_too_many = ++p->effect_count > MOST_EFFECTS_IN_A_STEP;
    sling_recorder_flush(p->recorder, write_recorded, p);
    add_effect_to_timeline(&p->timeline,
                           is_too_many ? "... (the other logs and calls of this step are left out)"
                                       : line);
}

static void update_timeline(player *p)
{
    p->effect_count = 0;
    sling_sample(p->session->machine);
    sling_recorder_flush(p->recorder, write_recorded, p);
    p->timeline.least_end_time = p->session->printer.now * 1000;
    while (extend_timeline(&p->timeline) == SLING_PARTIAL)
        continue;
    p->revision++;
}

/* Such a step would do nothing, and `stateling test` would refuse the saved scenario. */
static int refuse_if_no_effect(const session *s, const step *next)
{
    if (sling_finished(s->machine)) {
        print_error("error: the chart has finished; step back, or restart");
        return 1;
    }
    char *name = new_step_name(next);
    const int is_unknown = next->kind == STEP_EVENT && !sling_match_event(s->file.chart, name) &&
                           !takes_any_event(s->file.chart);
    if (is_unknown) {
        char *advice = advise_on_event(&s->file, name);
        print_error("error: the chart has no event \"%s\"; %s", name,
                    advice ? advice : "check its spelling");
        free(advice);
    }
    free(name);
    return is_unknown;
}

/* Returns whether the step counts as taken. One that ends in an endless loop does. */
static int take(player *p, const char *text)
{
    step next;
    const char *problem = parse_step(text, &next);
    if (problem) {
        print_error("error: bad step \"%s\": %s", text, problem);
        return 0;
    }
    if (refuse_if_no_effect(p->session, &next))
        return 0;
    p->session->missed_a_step = 0;
    take_step(p->session, &next);
    update_timeline(p);
    return !p->session->missed_a_step;
}

static void add_step(player *p, const char *text, uint64_t from)
{
    json_array_append_new(p->steps, json_pack("{so sI sI sI}", "text", json_text(text), "from",
                                              (json_int_t)from, "to", (json_int_t)p->timeline.end,
                                              "time", (json_int_t)p->session->printer.now));
    p->can_lengthen = 0;
}

const char *play_steps(player *p, const char *text)
{
    collect_problems(p->problems);
    char *line = new_text("%s", text);
    char *rest = line;
    size_t taken = 0;
    if (!p->session)
        print_error("error: the chart cannot start until its errors are mended");
    for (const char *word;
         p->session && !json_array_size(p->problems) && (word = next_word(&rest));) {
        const uint64_t from = p->timeline.end;
        if (!take(p, word))
            break;
        add_step(p, word, from);
        taken = (size_t)(rest - line);
    }
    free(line);
    redirect_lines(NULL, NULL);
    p->revision++;
    return json_array_size(p->problems) ? text + taken : "";
}

static json_int_t number_in_step(const player *p, size_t index, const char *name)
{
    return json_integer_value(json_object_get(json_array_get(p->steps, index), name));
}

/* A frame in which nothing happens leaves the machine as one long frame would find it. */
const char *play_frame(player *p, const char *text)
{
    const size_t count = json_array_size(p->steps);
    const uint64_t from = p->timeline.end;
    const int can_lengthen = p->can_lengthen;
    const char *rest = play_steps(p, text);
    if (json_array_size(p->steps) != count + 1 || *text != '@')
        return rest;
    if (can_lengthen) {
        const json_int_t start = count > 1 ? number_in_step(p, count - 2, "time") : 0;
        const json_int_t first = number_in_step(p, count - 1, "from");
        char *whole = new_text("@%" PRIu64 "ms", p->session->printer.now - (uint64_t)start);
        json_array_remove(p->steps, count);
        json_array_remove(p->steps, count - 1);
        add_step(p, whole, (uint64_t)first);
        free(whole);
    }
    p->can_lengthen = 1;
    for (uint64_t position = from; position < p->timeline.end; position++)
        p->can_lengthen &= entry_after(&p->timeline, position)->line->is_failed_poll;
    return rest;
}

static int has_start_step(const char *text)
{
    char *line = new_text("%s", text);
    char *rest = line;
    const char *word = NULL;
    while ((word = next_word(&rest)) && strcmp(word, START_STEP) != 0)
        continue;
    const int is_found = word != NULL;
    free(line);
    return is_found;
}

static void begin_run(player *p, int starts)
{
    session *s = p->session;
    reset_session(s, 1);
    s->printer.on_effect = note_effect;
    s->printer.effect_context = p;
    close_timeline(&p->timeline);
    open_timeline(&p->timeline, read_recorded, p);
    p->timeline.file = &s->file;
    p->recorded_size = 0;
    p->recorder = sling_recorder_init(p->ring, RING_SIZE, SLING_WITH_POLLS);
    p->run++;
    succeeded(&s->file, sling_recorder_attach(p->recorder, s->machine, "machine"));
    if (starts)
        start_session(s);
    update_timeline(p);
}

/* A step that the chart cannot take stays in the list, as the next edit may mend that. */
void replay(player *p, const char *text)
{
    if (!p->session)
        return;
    collect_problems(p->problems);
    begin_run(p, !has_start_step(text));
    json_array_clear(p->steps);
    p->can_lengthen = 0;
    char *line = new_text("%s", text);
    char *rest = line;
    for (const char *word; (word = next_word(&rest));) {
        const uint64_t from = p->timeline.end;
        take(p, word);
        add_step(p, word, from);
    }
    free(line);
    redirect_lines(NULL, NULL);
}

void reload_if_changed(player *p)
{
    refresh_sources(&p->sources);
    if (hash_sources(&p->sources) == p->sources_hash && p->revision)
        return;
    session *s = new_session(p);
    /* The load may have found more parts. */
    p->sources_hash = hash_sources(&p->sources);
    p->is_current = s != NULL;
    p->revision++;
    if (!s)
        return;
    char *steps = new_renamed_steps(p->steps, p->session ? &p->session->file : NULL, &s->file);
    free_session(p->session);
    p->session = s;
    replay(p, steps);
    free(steps);
}

int open_player(player *p, const char *path)
{
    *p = (player){.steps = json_array(),
                  .findings = json_array(),
                  .problems = json_array(),
                  .ring = resize(NULL, RING_SIZE, 1)};
    open_timeline(&p->timeline, read_recorded, p);
    const int error = open_sources(&p->sources, path);
    reload_if_changed(p);
    return error;
}

void close_player(player *p)
{
    free_session(p->session);
    close_sources(&p->sources);
    close_timeline(&p->timeline);
    json_decref(p->steps);
    json_decref(p->findings);
    json_decref(p->problems);
    free(p->ring);
    free(p->recorded);
}

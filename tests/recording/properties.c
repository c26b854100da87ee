/* On random charts: attaching changes nothing, a tracer hears what a chart's own hook does, and a
 * recording knows the state that the machine had at every moment. */
#include "model/scenario.h"
#include "tape.h"

#include <stdlib.h>
#include <string.h>

enum { AGENTS = 3, STEPS = 150, EVERYTHING = SLING_WITH_POLLS | SLING_WITH_BUBBLING };
enum { FEATURES = WITH_ALL | WITH_EXPRESSIONS | WITH_OPTIONS };

/* A machine, or the middle agent of a crowd whose others stay stopped. */
typedef struct subject {
    transcript lines, records;
    random_user users[AGENTS];
    sling_chart *chart;
    sling_crowd *crowd;
    sling_stand_in stand_in;
    sling_machine *machine;
} subject;

static void transcribe(const sling_trace *record, void *context)
{
    subject *s = context;
    if (record->chart != s->chart || sling_machine_chart(record->machine) != s->chart)
        ck_abort_msg("a record shows a chart that is not the user's");
    TRANSCRIBE(&s->records, "record", "kind state source target event row result size",
               record->kind, record->state, record->source, record->target, record->event,
               record->row, record->result, record->payload_size);
}

static void begin(subject *s, uint64_t seed, random_chart *rows, sling_trace_fn trace)
{
    *s = (subject){0};
    rows->options.trace = trace;
    rows->options.trace_context = s;
    s->chart = random_chart_build(rows);
    s->users[1] = random_user_new(seed, rows, &s->lines);
    if (seed % 2) {
        s->machine = sling_machine_new(s->chart, &s->users[1]);
        return;
    }
    s->users[1].kinds = AGENT_REQUESTS;
    s->users[1].hides_guards = 1;
    s->crowd = sling_crowd_new(s->chart, AGENTS, s->users, sizeof *s->users);
    s->machine = sling_crowd_machine(s->crowd, 1, &s->stand_in);
}

static void act(subject *s, uint32_t step)
{
    const random_chart *rows = s->users[1].chart;
    random_user_act(&s->users[1], s->machine);
    if (!s->crowd)
        return;
    s->users[1].calls_left = 2;
    if (step % 3 == 0)
        sling_crowd_advance(s->crowd, step % 7 * rows->time_unit);
    else if (step % 3 == 1)
        sling_crowd_update(s->crowd, 0, 0.5F);
    else
        sling_crowd_send(s->crowd, 1, rows->events[step % rows->event_count].id);
}

static void end(subject *s)
{
    if (s->crowd)
        sling_crowd_free(s->crowd);
    else
        sling_machine_free(s->machine);
    sling_chart_free(s->chart);
    transcript_free(&s->lines);
    transcript_free(&s->records);
}

static void attach_and_detach(uint64_t seed)
{
    random_chart *rows = random_chart_new(seed, random_features(seed / 2, FEATURES), 0);
    subject plain;
    subject watched;
    begin(&plain, seed, rows, NULL);
    begin(&watched, seed, rows, NULL);
    sling_tracer *tracer = sling_tracer_new(watched.chart, transcribe, &watched, seed / 2 % 4);
    use_recorder(1 << 16, seed / 8 % 4);
    for (uint32_t step = 0; step < CALLS_PER_SEED; step++) {
        if (step % 5 == 0)
            sling_detach_tracer(watched.machine);
        if (step % 15 == 0 && sling_tracer_attach(tracer, watched.machine) != SLING_OK)
            expect_no_fault(&watched.users[1], "the tracer is refused");
        if (step % 15 == 5 && sling_recorder_attach(recorder, watched.machine, "") != SLING_OK)
            expect_no_fault(&watched.users[1], "the recorder is refused");
        act(&plain, step);
        act(&watched, step);
    }
    expect_same_lines(&plain.users[1], &watched.users[1]);
    if (sling_checksum(plain.machine) != sling_checksum(watched.machine))
        expect_no_fault(&watched.users[1], "the checksums differ");
    end(&plain);
    end(&watched);
    sling_tracer_free(tracer);
    free(rows);
}

TEST(attaching_and_detaching_change_no_callback)
{
    for_seeds(400, attach_and_detach);
}

static void compare_with_own_hook(uint64_t seed)
{
    random_chart *rows = random_chart_new(seed, random_features(seed / 2, FEATURES), 0);
    subject hooked;
    subject attached;
    begin(&hooked, seed, rows, transcribe);
    begin(&attached, seed, rows, NULL);
    sling_tracer *tracer = sling_tracer_new(attached.chart, transcribe, &attached, EVERYTHING);
    sling_tracer_attach(tracer, attached.machine);
    for (uint32_t step = 0; step < CALLS_PER_SEED; step++) {
        act(&hooked, step);
        act(&attached, step);
    }
    expect_no_fault(&attached.users[1], transcript_difference(&hooked.records, &attached.records));
    end(&hooked);
    end(&attached);
    sling_tracer_free(tracer);
    free(rows);
}

TEST(a_tracer_hears_all_that_the_hook_of_a_chart_does)
{
    for_seeds(400, compare_with_own_hook);
}

static char *drawing_of(const sling_chart *drawn)
{
    size_t length = 0;
    sling_draw(drawn, NULL, SLING_DOT, NULL, 0, &length);
    char *text = malloc(length + 1);
    sling_draw(drawn, NULL, SLING_DOT, text, length + 1, NULL);
    return text;
}

static unsigned long lost_records, moments_compared;

/* A diagram joins rows only if they have the same `data`, which a recording cannot know. */
static void expect_same_chart(const subject *s, random_chart *rows)
{
    for (uint32_t i = 0; i < rows->row_count; i++)
        rows->rows[i].data = NULL;
    sling_chart *without_data = random_chart_build(rows);
    char *original = drawing_of(without_data);
    sling_chart_free(without_data);
    char *rebuilt = drawing_of(sling_recording_chart(recording, 0));
    expect_no_fault(&s->users[1], strcmp(original, rebuilt) ? "the drawings differ" : NULL);
    free(original);
    free(rebuilt);
}

static uint64_t active_digest(const sling_machine *m)
{
    sling_state_id states[RANDOM_MAX_STATES];
    const size_t count = sling_active_states(m, states, COUNT(states));
    /* An idle character's clock is not recorded, so ages count from the outermost state's. */
    uint64_t digest = m != NULL;
    for (size_t i = 0; i < count; i++)
        digest =
            mix(mix(digest, states[i]), sling_time_in(m, states[0]) - sling_time_in(m, states[i]));
    return digest;
}

static void expect_moments(const subject *s, const uint64_t *digests, const int *is_kept)
{
    for (uint32_t i = 0; i < STEPS; i++) {
        const uint32_t step = i * 37 % STEPS;
        if (!is_kept[step])
            continue;
        sling_cursor_seek_time(cursor, (step + 1) * UINT64_C(1000000));
        if (active_digest(sling_cursor_machine(cursor, 0)) != digests[step])
            expect_no_fault(&s->users[1], "the recording has another state");
        moments_compared++;
    }
}

static void record_and_read(uint64_t seed)
{
    random_chart *rows = random_chart_new(seed, random_features(seed / 2, FEATURES), 0);
    subject s;
    uint64_t digests[STEPS];
    int is_kept[STEPS];
    begin(&s, seed, rows, NULL);
    sling_machine *checkpoint = sling_machine_new(s.chart, NULL);
    const uint32_t period = seed % 3 ? 1 : 50;
    use_recorder(period > 1 ? SLING_MIN_RECORDER_SIZE : 1 << 22, seed / 8 % 4);
    tape.size = 0;
    sling_recorder_attach(recorder, s.machine, "hero");
    for (uint32_t step = 0; step < STEPS; step++) {
        sling_recorder_tick(recorder, 1);
        act(&s, step);
        if (step % 11 == 0)
            sling_machine_copy(step % 22 ? s.machine : checkpoint,
                               step % 22 ? checkpoint : s.machine);
        digests[step] = active_digest(s.machine);
        is_kept[step] = step % period == period - 1;
        if (is_kept[step])
            flush();
    }
    expect_no_fault(&s.users[1], open_tape() == SLING_OK ? NULL : summary().error);
    expect_same_chart(&s, rows);
    expect_moments(&s, digests, is_kept);
    lost_records += sling_recorder_lost(recorder);
    if (summary().lost_count != sling_recorder_lost(recorder))
        expect_no_fault(&s.users[1], "the losses differ");
    sling_machine_free(checkpoint);
    end(&s);
    free(rows);
}

TEST(a_recording_knows_the_state_at_every_moment)
{
    lost_records = moments_compared = 0;
    if (for_seeds(200, record_and_read)) {
        ck_assert_uint_gt(lost_records, 1000);
        ck_assert_uint_gt(moments_compared, 10000);
    }
}

static void expect_no_restoring(uint64_t seed)
{
    random_chart *rows = random_chart_new(seed, random_features(seed / 2, FEATURES), 0);
    subject s;
    begin(&s, seed, rows, NULL);
    use_recorder(1 << 20, 0);
    tape.size = 0;
    sling_recorder_attach(recorder, s.machine, NULL);
    for (uint32_t step = 0; step < CALLS_PER_SEED; step++) {
        act(&s, step);
        sling_sample(s.machine);
        flush();
    }
    open_tape();
    for (sling_record record = {.size = sizeof record};
         sling_cursor_next(cursor, &record) == SLING_OK;)
        if (record.trace->kind == SLING_RECORD_RESTORED)
            expect_no_fault(&s.users[1], "the recorder was surprised");
    end(&s);
    free(rows);
}

TEST(the_records_alone_account_for_every_change_of_state)
{
    for_seeds(300, expect_no_restoring);
}

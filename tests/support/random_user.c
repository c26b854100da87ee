#include "support/random_user.h"

enum { CALLS_GRANTED = 8 };

random_user random_user_new(uint64_t seed, const random_chart *chart, transcript *lines)
{
    static const uint32_t request_percent[] = {0, 5, 15, 40};
    const random_user self = {.chart = chart,
                              .lines = lines,
                              .driver = &library_driver,
                              .choices = choices_seeded(~seed),
                              .guard_seed = seed,
                              .kinds = LASTING_REQUESTS,
                              .request_percent = request_percent[mix(4, seed) % 4],
                              .calls_left = CALLS_GRANTED};
    return self;
}

/* A short list of small ids reads as itself: 1, 12, 3 gives 11203. */
static int64_t list_digest(const id_list *list)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < list->count; i++)
        digest = (digest * 100 + list->ids[i]) % 9999999999999937U;
    return (int64_t)digest;
}

/* Covers the payload's alignment, and whether there is one. */
static int64_t payload_digest(const void *payload, uint32_t size)
{
    uint64_t digest = (uintptr_t)payload % 8;
    for (uint32_t i = 0; i < size; i++)
        digest = mix(digest, ((const unsigned char *)payload)[i]);
    return payload ? 1 + (int64_t)(digest % 9999) : 0;
}

static void look(random_user *self, const sling_machine *m, sling_state_id state, view *seen)
{
    self->driver->observe(m, state, seen);
    TRANSCRIBE(self->lines, "  sees",
               "current previous finished active leaves waiting kept deadline about is_in is_held "
               "time_in timer_left hold_left previous_in delay_left scale",
               seen->current, seen->previous, seen->finished, list_digest(&seen->active_states),
               list_digest(&seen->active_leaves), list_digest(&seen->waiting),
               list_digest(&seen->kept_events),
               seen->next_deadline == SLING_NEVER ? 0 : (int64_t)seen->next_deadline, state,
               seen->is_in, seen->is_held, (int64_t)seen->time_in, (int64_t)seen->timer_left,
               (int64_t)seen->hold_left, seen->previous_in, (int64_t)seen->delay_left,
               (int64_t)(seen->time_scale * 256));
}

/* By turns the root, any state, and `likely`. */
static sling_state_id state_to_ask_about(const random_user *self, sling_state_id likely)
{
    const uint64_t drawn = mix(self->guard_seed, likely);
    const sling_state_id any = self->chart->states[drawn / 4 % self->chart->state_count].id;
    const sling_state_id choices[] = {0, any, likely, likely};
    return choices[drawn % 4];
}

void random_user_look(random_user *self, const sling_machine *m)
{
    view seen;
    self->driver->observe(m, 0, &seen);
    look(self, m, state_to_ask_about(self, seen.current), &seen);
}

sling_status random_user_perform(random_user *self, sling_machine *m, const request *r)
{
    TRANSCRIBE(self->lines, request_name(r->kind),
               "event state flags ticks tag phase dt size other", r->event, r->state, r->flags,
               r->ticks, r->tag, r->phase, (int64_t)(r->seconds * 256), r->payload_size,
               r->other_state);
    request copy = *r;
    const sling_status status = self->driver->perform(m, &copy);
    /* A payload that the machine failed to copy now shows. */
    for (size_t i = 0; i < REQUEST_MAX_PAYLOAD / 8; i++)
        ((volatile uint64_t *)copy.payload)[i] = 0;
    self->freed |= r->kind == DO_FREE && status == SLING_OK;
    TRANSCRIBE(self->lines, sling_status_name(status), "", 0);
    return status;
}

request random_user_choose(random_user *self, const sling_machine *m)
{
    view seen;
    self->driver->observe(m, 0, &seen);
    self->calls_left = CALLS_GRANTED;
    if (chance(&self->choices, 40))
        self->guard_seed = mix(self->guard_seed, 0);
    return random_request(&self->choices, self->chart, &seen, self->kinds, 0);
}

sling_status random_user_act(random_user *self, sling_machine *m)
{
    const request r = random_user_choose(self, m);
    const sling_status status = random_user_perform(self, m, &r);
    if (!self->freed)
        random_user_look(self, m);
    return status;
}

static void note_call(const char *title, const sling_call *call, view *seen)
{
    random_user *self = call->user;
    TRANSCRIBE(self->lines, title, "state data source target event size payload dt phase",
               call->state, *(const uint32_t *)call->data, call->source, call->target, call->event,
               call->payload_size, payload_digest(call->payload, call->payload_size),
               (int64_t)(call->dt * 4096), call->phase);
    look(self, call->machine, state_to_ask_about(self, call->state), seen);
}

static void react(const char *title, const sling_call *call)
{
    random_user *self = call->user;
    view seen;
    note_call(title, call, &seen);
    self->guard_seed = mix(self->guard_seed, call->state);
    for (uint32_t percent = self->request_percent;
         self->calls_left > 0 && !self->freed && chance(&self->choices, percent); percent = 40) {
        const request r = random_request(&self->choices, self->chart, &seen, self->kinds, 1);
        self->calls_left--;
        random_user_perform(self, call->machine, &r);
    }
    if (self->after_callback)
        self->after_callback(self, call->machine);
}

void random_user_enter(const sling_call *call)
{
    react("on enter", call);
}

void random_user_exit(const sling_call *call)
{
    react("on exit", call);
}

void random_user_action(const sling_call *call)
{
    react("on action", call);
}

void random_user_initial_action(const sling_call *call)
{
    react("on initial", call);
}

void random_user_update(const sling_call *call)
{
    react("on update", call);
}

void random_user_late_update(const sling_call *call)
{
    react("on late update", call);
}

void random_user_batch(const sling_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        sling_stand_in stand_in;
        const uint32_t agent = batch->agents[i];
        random_user *self = (random_user *)((char *)batch->users + agent * batch->stride);
        if (self->freed)
            continue; /* with its crowd, earlier in this batch */
        const sling_call call = {
            .user = self,
            .machine = batch->crowd ? sling_batch_machine(batch, agent, &stand_in) : batch->machine,
            .data = batch->data,
            .state = batch->state,
            .dt = batch->dt,
            .phase = batch->phase};
        (batch->phase == 0 ? random_user_update : random_user_late_update)(&call);
    }
}

/* Asking a guard changes nothing in the user, so its answer stands until another callback runs. */
int32_t random_user_guard(const sling_call *call)
{
    random_user *self = call->user;
    test_choices choices = choices_seeded(mix(self->guard_seed, *(const uint32_t *)call->data));
    const size_t line_count = self->lines->count;
    view seen;
    self->is_in_guard = 1;
    note_call("on guard", call, &seen);
    if (chance(&choices, self->request_percent / 5)) {
        const request r = random_request(&choices, self->chart, &seen, self->kinds, 1);
        random_user_perform(self, call->machine, &r);
    }
    const int holds = chance(&choices, call->event ? 60 : 30);
    TRANSCRIBE(self->lines, holds ? "  holds" : "  fails", "", 0);
    if (self->after_callback)
        self->after_callback(self, call->machine);
    if (self->hides_guards)
        self->lines->count = line_count;
    self->is_in_guard = 0;
    return holds ? -2 : 0; /* any value but 0 must do */
}

sling_status random_user_handler(const sling_call *call)
{
    static const sling_status answers[] = {SLING_IGNORED, SLING_IGNORED, SLING_IGNORED, SLING_OK,
                                           SLING_QUEUED};
    random_user *self = call->user;
    const sling_status answer = answers[choose_below(&self->choices, 5)];
    const char *title = answer == SLING_IGNORED ? "on event, passing" : "on event, handling";
    react(title, call);
    return answer;
}

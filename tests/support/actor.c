#include "support/actor.h"

enum { CALLS_GRANTED = 8 };

actor actor_new(uint64_t seed, const random_chart *chart, transcript *lines)
{
    static const uint32_t meddling[] = {0, 5, 15, 40};
    const actor self = {.chart = chart,
                        .lines = lines,
                        .driver = &library_driver,
                        .dice = dice_seeded(~seed),
                        .mood = seed,
                        .kinds = LASTING_REQUESTS,
                        .meddling = meddling[mix(4, seed) % 4],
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

static void look(actor *self, const sling_machine *m, sling_state_id state, view *seen)
{
    self->driver->observe(m, state, seen);
    TRANSCRIBE(self->lines, "  sees",
               "current previous finished active leaves waiting kept deadline about is_in is_held "
               "time_in",
               seen->current, seen->previous, seen->finished, list_digest(&seen->active_states),
               list_digest(&seen->active_leaves), list_digest(&seen->waiting),
               list_digest(&seen->kept_events),
               seen->next_deadline == SLING_NEVER ? 0 : (int64_t)seen->next_deadline, state,
               seen->is_in, seen->is_held, (int64_t)seen->time_in);
}

/* By turns the root, any state, and `likely`. */
static sling_state_id state_to_ask_about(const actor *self, sling_state_id likely)
{
    const uint64_t drawn = mix(self->mood, likely);
    const sling_state_id any = self->chart->states[drawn / 4 % self->chart->state_count].id;
    const sling_state_id choices[] = {0, any, likely, likely};
    return choices[drawn % 4];
}

void actor_look(actor *self, const sling_machine *m)
{
    view seen;
    self->driver->observe(m, 0, &seen);
    look(self, m, state_to_ask_about(self, seen.current), &seen);
}

sling_status actor_perform(actor *self, sling_machine *m, const request *r)
{
    TRANSCRIBE(self->lines, request_name(r->kind), "event state flags ticks tag phase dt size",
               r->event, r->state, r->flags, r->ticks, r->tag, r->phase,
               (int64_t)(r->seconds * 256), r->payload_size);
    request copy = *r;
    const sling_status status = self->driver->perform(m, &copy);
    /* A payload that the machine failed to copy now shows. */
    for (size_t i = 0; i < REQUEST_MAX_PAYLOAD / 8; i++)
        ((volatile uint64_t *)copy.payload)[i] = 0;
    self->freed |= r->kind == DO_FREE && status == SLING_OK;
    TRANSCRIBE(self->lines, sling_status_name(status), "", 0);
    return status;
}

request actor_choose(actor *self, const sling_machine *m)
{
    view seen;
    self->driver->observe(m, 0, &seen);
    self->calls_left = CALLS_GRANTED;
    if (chance(&self->dice, 40))
        self->mood = mix(self->mood, 0);
    return random_request(&self->dice, self->chart, &seen, self->kinds, 0);
}

sling_status actor_act(actor *self, sling_machine *m)
{
    const request r = actor_choose(self, m);
    const sling_status status = actor_perform(self, m, &r);
    if (!self->freed)
        actor_look(self, m);
    return status;
}

static void note_call(const char *title, const sling_call *call, view *seen)
{
    actor *self = call->user;
    TRANSCRIBE(self->lines, title, "state data source target event size payload dt", call->state,
               *(const uint32_t *)call->data, call->source, call->target, call->event,
               call->payload_size, payload_digest(call->payload, call->payload_size),
               (int64_t)(call->dt * 256));
    look(self, call->machine, state_to_ask_about(self, call->state), seen);
}

static void react(const char *title, const sling_call *call)
{
    actor *self = call->user;
    view seen;
    note_call(title, call, &seen);
    self->mood = mix(self->mood, call->state);
    for (uint32_t percent = self->meddling;
         self->calls_left > 0 && !self->freed && chance(&self->dice, percent); percent = 40) {
        const request r = random_request(&self->dice, self->chart, &seen, self->kinds, 1);
        self->calls_left--;
        actor_perform(self, call->machine, &r);
    }
    if (self->after_callback)
        self->after_callback(self, call->machine);
}

void actor_enter(const sling_call *call)
{
    react("on enter", call);
}

void actor_exit(const sling_call *call)
{
    react("on exit", call);
}

void actor_action(const sling_call *call)
{
    react("on action", call);
}

void actor_initial_action(const sling_call *call)
{
    react("on initial", call);
}

void actor_update(const sling_call *call)
{
    react("on update", call);
}

void actor_late_update(const sling_call *call)
{
    react("on late update", call);
}

void actor_batch(const sling_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        sling_stand_in room;
        const uint32_t agent = batch->agents[i];
        actor *self = (actor *)((char *)batch->users + agent * batch->stride);
        if (self->freed)
            continue; /* with its crowd, earlier in this batch */
        const sling_call call = {.user = self,
                                 .machine = batch->crowd ? sling_batch_machine(batch, agent, &room)
                                                         : batch->machine,
                                 .data = batch->data,
                                 .state = batch->state,
                                 .dt = batch->dt};
        (batch->phase == 0 ? actor_update : actor_late_update)(&call);
    }
}

/* Asking a guard changes nothing in the actor, so its answer stands until another callback runs. */
int32_t actor_guard(const sling_call *call)
{
    actor *self = call->user;
    test_dice dice = dice_seeded(mix(self->mood, *(const uint32_t *)call->data));
    view seen;
    note_call("on guard", call, &seen);
    if (chance(&dice, self->meddling / 5)) {
        const request r = random_request(&dice, self->chart, &seen, self->kinds, 1);
        actor_perform(self, call->machine, &r);
    }
    const int holds = chance(&dice, call->event ? 60 : 30);
    TRANSCRIBE(self->lines, holds ? "  holds" : "  fails", "", 0);
    if (self->after_callback)
        self->after_callback(self, call->machine);
    return holds ? -2 : 0; /* any value but 0 must do */
}

sling_status actor_handler(const sling_call *call)
{
    static const sling_status answers[] = {SLING_IGNORED, SLING_IGNORED, SLING_IGNORED, SLING_OK,
                                           SLING_QUEUED};
    actor *self = call->user;
    const sling_status answer = answers[roll(&self->dice, 5)];
    const char *title = answer == SLING_IGNORED ? "on event, passing" : "on event, handling";
    react(title, call);
    return answer;
}

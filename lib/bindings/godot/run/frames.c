#include "frames.h"
#include "../chart/convert.h"
#include "batches.h"
#include "runner.h"

enum { FRAMES_BETWEEN_CHECKS = 7 };

static int is_started(const instance *running)
{
    return running && (running->crowd || sling_is_in(running->machine, 0));
}

sling_status advance_clock(instance *running, double seconds)
{
    const double rounding_error = 1e-4; /* so that three sixtieths of a second are 50 ticks */
    double *spare = &running->runner->spare_ticks;
    *spare += seconds * TICKS_PER_SECOND;
    const uint32_t ticks = *spare < UINT32_MAX ? (uint32_t)(*spare + rounding_error) : UINT32_MAX;
    *spare -= ticks;
    if (!is_started(running))
        return SLING_IGNORED;
    return running->crowd ? sling_crowd_advance(running->crowd, ticks)
                          : sling_advance(running->machine, ticks);
}

static sling_status update(instance *running, uint32_t phase, double seconds)
{
    if (!is_started(running))
        return SLING_IGNORED;
    return running->crowd ? update_crowd(running, phase, (float)seconds)
                          : sling_update(running->machine, phase, (float)seconds);
}

static sling_status tick(instance *running, double seconds)
{
    advance_recording(&running->runner->recording, seconds);
    if (!is_started(running))
        return SLING_IGNORED;
    return running->crowd ? tick_crowd(running, (float)seconds)
                          : sling_tick(running->machine, (float)seconds);
}

/* Events come from anywhere in Godot's frame. The clock moves last, so a state gets its first
 * update at time 0 whoever has entered it. It also keeps pace with an animation that began with it.
 */
static sling_status run_frame(instance *running, double seconds)
{
    const sling_status updated = update(running, CLOCK_PHASE, seconds);
    advance_recording(&running->runner->recording, seconds);
    const sling_status advanced = advance_clock(running, seconds);
    return updated < 0 ? updated : advanced;
}

/* A crowd's updates run outside the engine, so it cannot refuse a tick from one of them. */
static int is_nested(const runner *self)
{
    return self->depth > 1;
}

static sling_status pass_time(runner *self, double seconds,
                              sling_status (*pass)(instance *running, double seconds))
{
    instance *running = begin_step(self, EVERY_AGENT);
    sling_status status = is_nested(self) ? SLING_ERROR_BUSY : SLING_IGNORED;
    if (running && !is_nested(self)) {
        status = pass(running, seconds);
        flush_recording(&self->recording, running);
        if (self->animation.drives_tree)
            advance_trees(&self->animation, seconds);
    }
    return end_call(self, EVERY_AGENT, "tick", status);
}

sling_status tick_node(runner *self, double seconds)
{
    return pass_time(self, seconds, tick);
}

sling_status update_node(runner *self, uint32_t phase, double seconds)
{
    instance *running = begin_step(self, EVERY_AGENT);
    return end_call(self, EVERY_AGENT, "update",
                    is_nested(self) ? SLING_ERROR_BUSY : update(running, phase, seconds));
}

/* Asking Godot about a connection would add a sixth to the cost of each frame. */
static void follow_loop(runner *self, double seconds)
{
    const int checks = self->frames_to_check-- == 0;
    if (checks) {
        check_ignored_connection(self);
        self->frames_to_check = FRAMES_BETWEEN_CHECKS;
    }
    note_frame(self);
    pass_time(self, seconds, run_frame);
    if (checks)
        sleep_if_idle(self, seconds);
}

void run_physics_frame(runner *self)
{
    follow_loop(self, gd_physics_delta(self->object));
}

void run_idle_frame(runner *self)
{
    const double seconds = gd_process_delta(self->object);
    if (self->loop == PROCESS_IDLE)
        follow_loop(self, seconds);
    if (self->is_in_tree && self->running && self->running->program->has_frame_updates)
        update_node(self, FRAME_PHASE, seconds);
}

#include "sleep.h"
#include "frames.h"
#include "runner.h"

/* Godot sorts all its processing nodes when one joins them, so short naps would cost more than they
 * save. */
enum { IDLE_FRAMES_BEFORE_SLEEP = 30 };
enum { PROCESS_MODE_ALWAYS = 3, INTERNAL_MODE_BACK = 2 };

typedef struct loop_clock {
    uint64_t frame;
    double time;    /* at the end of the last frame */
    gd_value woken; /* null, or an Array with the ids of nodes that woke in this frame */
} loop_clock;

static struct {
    GDObjectInstanceID id;
    int is_in_tree;
    loop_clock loops[PROCESS_MANUAL];
} timekeeper = {.loops = {{.frame = 1}, {.frame = 1}}};

/* One that waits for a timer is not idle: waking many at different times would cost a sort in most
 * frames, which takes twice as long as running them all. */
static int is_idle(const runner *self)
{
    const instance *running = self->running;
    if (!running || running->crowd || self->start_is_due || self->recording.file ||
        self->animation.is_due || self->animation.drives_tree)
        return 0;
    for (sling_state_id state = 0; state <= running->source->states.names.count; state++)
        if (running->program->states[state].is_busy && sling_is_in(running->machine, state))
            return 0;
    return sling_next_deadline(running->machine) == SLING_NEVER &&
           sling_kept_events(running->machine, NULL, 0) == 0;
}

void note_frame(runner *self)
{
    self->sleep.last_frame = timekeeper.loops[self->loop].frame;
}

static void add_timekeeper(const runner *self)
{
    const gd_value node = gd_create_node(&TIMEKEEPER_CLASS);
    timekeeper.id = gd_id_of(&node);
    GD_DO(&node, "set_name", gd_name(TIMEKEEPER_CLASS.name));
    GD_DO(&node, "set_process_mode", gd_int(PROCESS_MODE_ALWAYS));
    GD_DO(&node, "set_process_priority", gd_int(INT32_MAX));
    GD_DO(&node, "set_physics_process_priority", gd_int(INT32_MAX));
    GD_DO(&node, "set_process_internal", gd_bool(1));
    GD_DO(&node, "set_physics_process_internal", gd_bool(1));
    const gd_value tree = gd_call(&self->node, "get_tree");
    const gd_value root = gd_call(&tree, "get_root");
    GD_DO(&root, "add_child", node, gd_bool(0), gd_int(INTERNAL_MODE_BACK));
}

void sleep_if_idle(runner *self, double seconds)
{
    sleeper *state = &self->sleep;
    if (state->changes_seen != self->changes || !self->is_in_tree || self->loop == PROCESS_MANUAL ||
        !is_idle(self)) {
        state->changes_seen = self->changes;
        state->busy_frame = state->last_frame;
        return;
    }
    if (!gd.object_get_instance_from_id(timekeeper.id))
        add_timekeeper(self);
    if (state->last_frame - state->busy_frame < IDLE_FRAMES_BEFORE_SLEEP ||
        !timekeeper.is_in_tree || !gd_take_bool(gd_call(&self->node, "can_process")))
        return;
    state->is_asleep = 1;
    state->time = timekeeper.loops[self->loop].time + seconds;
    choose_loops(self);
}

void catch_up(runner *self)
{
    sleeper *state = &self->sleep;
    if (!state->is_asleep)
        return;
    const double now = timekeeper.loops[self->loop].time;
    if (now > state->time) {
        advance_clock(self->running, now - state->time);
        state->time = now;
    }
}

void wake(runner *self)
{
    if (!self->sleep.is_asleep)
        return;
    catch_up(self);
    self->sleep.is_asleep = 0;
    self->sleep.busy_frame = timekeeper.loops[self->loop].frame;
    choose_loops(self);
    gd_value *woken = &timekeeper.loops[self->loop].woken;
    if (!timekeeper.is_in_tree)
        return;
    if (gd_type_of(woken) == GD_NIL)
        *woken = gd_new(GD_ARRAY);
    GD_DO(woken, "append", gd_int((int64_t)gd_id_of(&self->node)));
}

void wake_if_busy(runner *self)
{
    if (self->sleep.is_asleep && !is_idle(self))
        wake(self);
}

/* The timekeeper */

/* Godot chooses the nodes for a frame as it begins, and so leaves out those that wake later. */
static void run_if_left_out(GDObjectInstanceID id, process_callback loop)
{
    runner *woken = runner_with_id(id);
    if (woken && woken->is_in_tree && woken->loop == loop &&
        woken->sleep.last_frame != timekeeper.loops[loop].frame &&
        gd_take_bool(gd_call(&woken->node, "can_process")))
        (loop == PROCESS_PHYSICS ? run_physics_frame : run_idle_frame)(woken);
}

static void end_frame(process_callback loop, double seconds)
{
    loop_clock *clock = &timekeeper.loops[loop];
    if (gd_type_of(&clock->woken) != GD_NIL) {
        for (size_t i = 0; i < gd_size(&clock->woken); i++)
            run_if_left_out((GDObjectInstanceID)gd_element(&clock->woken, i).as.integer, loop);
        gd_assign(&clock->woken, GD_NULL);
    }
    clock->time += seconds;
    clock->frame++;
}

static void leave_tree(void)
{
    timekeeper.is_in_tree = 0;
    for (runner *each = nodes_in_tree.first; each; each = each->next_in_tree)
        wake(each);
    gd_assign(&timekeeper.loops[PROCESS_PHYSICS].woken, GD_NULL);
    gd_assign(&timekeeper.loops[PROCESS_IDLE].woken, GD_NULL);
}

static void notify(GDExtensionClassInstancePtr object, int32_t what, GDExtensionBool is_reversed)
{
    (void)is_reversed;
    if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
        end_frame(PROCESS_PHYSICS, gd_physics_delta(object));
    else if (what == NOTIFICATION_INTERNAL_PROCESS)
        end_frame(PROCESS_IDLE, gd_process_delta(object));
    else if (what == NOTIFICATION_ENTER_TREE)
        timekeeper.is_in_tree = 1;
    else if (what == NOTIFICATION_EXIT_TREE)
        leave_tree();
}

const gd_class TIMEKEEPER_CLASS = {.name = "StatelingTimekeeper",
                                   .native = "Node",
                                   .is_hidden = 1,
                                   .create = gd_create_nothing,
                                   .destroy = gd_destroy_nothing,
                                   .hooks.notification_func = notify};

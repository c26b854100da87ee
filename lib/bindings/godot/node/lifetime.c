/* A node from its creation to its end. */
#include "../run/missing.h"
#include "node.h"

enum { CONNECT_ONE_SHOT = 4 };

runner *create_node(GDExtensionObjectPtr object, int is_crowd)
{
    runner *self = gd_allocate(1, sizeof *self);
    *self = (runner){.object = object,
                     .node = gd_object(object),
                     .is_crowd = is_crowd,
                     .size = 1,
                     .autostart = 1,
                     .time_scale = 1,
                     .constants = gd_new(GD_DICTIONARY),
                     .callables = gd_new(GD_DICTIONARY),
                     .animation = {.players = gd_typed_dictionary(GD_NAME, GD_NODE_PATH),
                                   .tag = gd_name("anim")},
                     .recording.path = gd_new(GD_STRING)};
    return self;
}

void destroy_node(void *node)
{
    runner *self = node;
    drop_layers(&self->animation);
    instance_free(self->running);
    clear_payloads(&self->payloads);
    clear_objects(&self->objects);
    gd_drop_all(GD_LIST(self->resource, self->constants, self->callables, self->animation.tag,
                        self->animation.players, self->recording.path, self->later_signals,
                        self->entry_signals, self->exit_signals));
    gd_release(self);
}

/* A script may free the node from one of its callbacks. Godot's functions that led there still use
 * the object, as does the engine. So it stays until the end of the frame, and calls no more
 * scripts. It leaves its parent all the same. */
static void delay_free(runner *self)
{
    if (self->depth == 0)
        return;
    gd_drop(gd_call(&self->node, "cancel_free"));
    if (!self->is_freed)
        gd_drop(gd_call(&self->node, "queue_free"));
    self->is_freed = 1;
}

void start_if_due(runner *self)
{
    if (!self->is_ready || !self->start_is_due)
        return;
    begin_step(self, EVERY_AGENT);
    end_call(self, EVERY_AGENT, "start", SLING_OK);
}

void apply_settings(runner *self, const char *method)
{
    if (!self->running || self->depth > 0)
        return;
    begin_call(self, EVERY_AGENT);
    end_call(self, EVERY_AGENT, method, SLING_OK);
}

/* A parent is ready after its children, and the first states may need what its _ready() sets. */
static void wait_for_host(runner *self)
{
    self->start_is_due = self->autostart && !self->has_started;
    const gd_value host = runner_host(self);
    const gd_value on_ready = gd_method_of(&self->node, "_host_is_ready");
    if (!gd_is_true(&host) || gd_take_bool(gd_call(&host, "is_node_ready")))
        gd_drop(gd_call(&on_ready, "call"));
    else if (!gd_take_bool(GD_CALL(&host, "is_connected", gd_name("ready"), gd_copy(&on_ready))))
        GD_DO(&host, "connect", gd_name("ready"), gd_copy(&on_ready), gd_int(CONNECT_ONE_SHOT));
    gd_drop(on_ready);
}

static void follow_parent(runner *self)
{
    const gd_value host = runner_host(self);
    self->is_stale |= self->running && self->running->host_id != gd_id_of(&host);
}

static void enter_tree(runner *self)
{
    runner *before = nodes_in_tree.last;
    self->is_in_tree = 1;
    self->previous_in_tree = before;
    self->next_in_tree = NULL;
    *(before ? &before->next_in_tree : &nodes_in_tree.first) = self;
    nodes_in_tree.last = self;
}

static void exit_tree(runner *self)
{
    wake(self);
    runner *before = self->previous_in_tree;
    runner *after = self->next_in_tree;
    self->is_in_tree = 0;
    *(before ? &before->next_in_tree : &nodes_in_tree.first) = after;
    *(after ? &after->previous_in_tree : &nodes_in_tree.last) = before;
}

/* The node uses Godot's internal loops, which leaves _process() to a script that extends it. */
void notify_node(GDExtensionClassInstancePtr node, int32_t what, GDExtensionBool is_reversed)
{
    (void)is_reversed;
    runner *self = node;
    if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
        run_physics_frame(self);
    else if (what == NOTIFICATION_INTERNAL_PROCESS)
        run_idle_frame(self);
    else if (what == NOTIFICATION_ENTER_TREE)
        enter_tree(self);
    else if (what == NOTIFICATION_EXIT_TREE)
        exit_tree(self);
    else if (what == NOTIFICATION_PAUSED || what == NOTIFICATION_DISABLED)
        wake(self); /* as a sleeper's clock would go on */
    else if (what == NOTIFICATION_PARENTED)
        follow_parent(self);
    else if (what == NOTIFICATION_READY && !gd_is_editor())
        wait_for_host(self);
    else if (what == NOTIFICATION_PREDELETE)
        delay_free(self);
}

/* The root of an edited scene has the editor for its parent. */
static int is_scene_root(const runner *self)
{
    return !self->host && !gd_take_bool(gd_call(&self->node, "get_owner"));
}

static gd_value get_configuration_warnings(const gd_invocation *call)
{
    const runner *self = call->self;
    gd_value warnings = gd_new(GD_STRINGS);
    if (!self->chart || !self->is_in_tree)
        return warnings;
    chart_watch_file(self->chart);
    const definition *source = chart_definition(self->chart);
    const gd_value host = runner_host(self);
    if (self->chart->revision && !self->chart->is_valid)
        GD_DO(&warnings, "append", gd_string("The chart has errors. Its inspector lists them."));
    else if (source && gd_is_true(&host) && !is_scene_root(self))
        list_missing(source, &host, &warnings);
    return warnings;
}

const gd_method NODE_OVERRIDES[] = {
    {"_get_configuration_warnings", get_configuration_warnings, .result.type = GD_STRINGS}, {0}};

/* StatelingMachine: the node for one character. */
#include "../run/player.h"
#include "node.h"

static gd_value get_time_scale(const gd_invocation *call)
{
    return gd_float(((const runner *)call->self)->time_scale);
}

static gd_value set_time_scale(const gd_invocation *call)
{
    runner *self = call->self;
    const double scale = gd_number(call->arguments);
    if (!(scale >= 0 && scale <= SLING_MAX_TIME_SCALE)) {
        gd_error(runner_place(self), "time_scale must be from 0 to %d", SLING_MAX_TIME_SCALE);
        return GD_NULL;
    }
    if (scale == self->time_scale)
        return GD_NULL;
    wake(self);
    self->time_scale = scale;
    if (self->running && sling_is_in(self->running->machine, 0))
        report_status(self, "set_time_scale",
                      sling_set_time_scale(self->running->machine, (float)scale));
    self->animation.is_due = 1;
    apply_settings(self, "set_time_scale");
    return GD_NULL;
}

static gd_value get_animation_player(const gd_invocation *call)
{
    return gd_object_with_id(((const runner *)call->self)->animation.player);
}

/* A player that comes late joins in where the clocks are. */
static gd_value follow_animation_settings(runner *self)
{
    note_new_layers(&self->animation);
    if (self->running && sling_is_in(self->running->machine, 0))
        note_jump(&self->animation);
    apply_settings(self, "set");
    return GD_NULL;
}

static gd_value set_animation_player(const gd_invocation *call)
{
    runner *self = call->self;
    if (gd_is_true(call->arguments) && !can_be_player(call->arguments)) {
        gd_error(runner_place(self), "animation_player must be " PLAYER_KINDS);
        return GD_NULL;
    }
    self->animation.player = gd_id_of(call->arguments);
    return follow_animation_settings(self);
}

static gd_value get_animation_layers(const gd_invocation *call)
{
    return gd_call(&((const runner *)call->self)->animation.players, "duplicate");
}

static gd_value set_animation_layers(const gd_invocation *call)
{
    runner *self = call->self;
    GD_DO(&self->animation.players, "assign", gd_call(call->arguments, "duplicate"));
    return follow_animation_settings(self);
}

static gd_value get_animation_tag(const gd_invocation *call)
{
    return gd_copy(&((const runner *)call->self)->animation.tag);
}

static gd_value set_animation_tag(const gd_invocation *call)
{
    runner *self = call->self;
    gd_assign(&self->animation.tag, gd_copy(call->arguments));
    return follow_animation_settings(self);
}

static void *create(GDExtensionObjectPtr object)
{
    return create_node(object, 0);
}

static const gd_property PROPERTIES[] = {
    {{"time_scale", .type = GD_FLOAT},
     get_time_scale,
     set_time_scale,
     GD_HINT_RANGE,
     .hint_text = "0,4,0.01,or_greater"},
    {{"animation_player", GD_OBJECT, .class_name = "Node"},
     get_animation_player,
     set_animation_player,
     GD_HINT_NODE_TYPE,
     .hint_text = "AnimationPlayer,AnimationTree,AnimatedSprite2D,AnimatedSprite3D"},
    {{"animation_layers", .type = GD_DICTIONARY},
     get_animation_layers,
     set_animation_layers,
     GD_HINT_DICTIONARY_TYPE,
     .hint_text = "StringName;NodePath"},
    {{"animation_tag", .type = GD_NAME}, .get = get_animation_tag, .set = set_animation_tag},
    {.is.name = NULL}};

const gd_class MACHINE_CLASS = {.name = "StatelingMachine",
                                .parent = "StatelingNode",
                                .native = "Node",
                                .create = create,
                                .destroy = destroy_node,
                                .overrides = NODE_OVERRIDES,
                                .properties = PROPERTIES,
                                .indexed_methods = CHARACTER_METHODS,
                                .signals = CHARACTER_SIGNALS,
                                .hooks = NODE_HOOKS};

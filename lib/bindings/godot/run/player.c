#include "player.h"
#include "../gd/engine.h"

#include <math.h>

enum { PROCESS_MODE_PHYSICS, PROCESS_MODE_IDLE, PROCESS_MODE_MANUAL };
enum { LOOP_PINGPONG = 2, TRACK_METHOD = 5, TRACK_AUDIO = 7 };

static int is_a(const gd_value *object, const char *class_name)
{
    return gd_is_true(object) && gd_take_bool(GD_CALL(object, "is_class", gd_string(class_name)));
}

static double ask_number(const gd_value *object, const char *method)
{
    return gd_take_number(gd_call(object, method));
}

int can_be_player(const gd_value *node)
{
    return is_a(node, "AnimationMixer") || is_a(node, "AnimatedSprite2D") ||
           is_a(node, "AnimatedSprite3D");
}

/* Trees */

static gd_value playback_of(const gd_value *tree, const gd_value *branch)
{
    gd_value path = gd_string("parameters");
    if (gd_is_true(branch))
        gd_assign(&path, GD_CALL(&path, "path_join", gd_copy(branch)));
    gd_assign(&path, GD_CALL(&path, "path_join", gd_string("playback")));
    return GD_CALL(tree, "get", path);
}

int has_branch(const gd_value *node, const gd_value *branch)
{
    return is_a(node, "AnimationTree") && gd_take_bool(playback_of(node, branch));
}

/* The AnimationNodeStateMachine, if it has the clip; or null. */
static gd_value machine_with(const gd_value *tree, const gd_value *branch, const gd_value *clip)
{
    gd_value machine = has_branch(tree, branch) ? gd_call(tree, "get_tree_root") : GD_NULL;
    if (gd_is_true(&machine) && gd_is_true(branch))
        gd_assign(&machine, GD_CALL(&machine, "get_node", gd_copy(branch)));
    if (gd_is_true(&machine) && !gd_take_bool(GD_CALL(&machine, "has_node", gd_copy(clip))))
        gd_assign(&machine, GD_NULL);
    return machine;
}

static gd_value find_transition(const gd_value *machine, const gd_value *from, const gd_value *to)
{
    const int64_t count = (int64_t)ask_number(machine, "get_transition_count");
    for (int64_t i = 0; i < count; i++) {
        const gd_value ends[] = {GD_CALL(machine, "get_transition_from", gd_int(i)),
                                 GD_CALL(machine, "get_transition_to", gd_int(i))};
        const int is_found = gd_equal(&ends[0], from) && gd_equal(&ends[1], to);
        gd_drop_all(GD_LIST(ends[0], ends[1]));
        if (is_found)
            return GD_CALL(machine, "get_transition", gd_int(i));
    }
    return GD_NULL;
}

/* A fade's time is a property of a transition, and other characters share those. So the transition
 * is changed, or added, only until the tree has begun the fade. */
static void fade_in_tree(const gd_value *tree, const gd_value *machine, const gd_value *from,
                         const gd_value *to, double blend)
{
    gd_value transition = find_transition(machine, from, to);
    const int is_added = !gd_is_true(&transition);
    if (is_added) {
        transition = gd_instantiate("AnimationNodeStateMachineTransition");
        GD_DO(machine, "add_transition", gd_copy(from), gd_copy(to), gd_copy(&transition));
    }
    const gd_value own_time = gd_call(&transition, "get_xfade_time");
    GD_DO(&transition, "set_xfade_time", gd_float(blend));
    GD_DO(tree, "advance", gd_float(0));
    GD_DO(&transition, "set_xfade_time", own_time);
    if (is_added)
        GD_DO(machine, "remove_transition", gd_copy(from), gd_copy(to));
    gd_drop(transition);
}

static int play_in_tree(const gd_value *tree, const gd_value *branch, const gd_value *clip,
                        double blend, int restarts)
{
    const gd_value machine = machine_with(tree, branch, clip);
    if (!gd_is_true(&machine))
        return 0;
    const gd_value playback = playback_of(tree, branch);
    const gd_value current = gd_call(&playback, "get_current_node");
    if (restarts || !gd_take_bool(gd_call(&playback, "is_playing")) || gd_equal(&current, clip)) {
        GD_DO(&playback, "start", gd_copy(clip));
    } else {
        GD_DO(&playback, "travel", gd_copy(clip));
        if (gd_take_bool(gd_call(&playback, "get_fading_from_node")))
            gd_drop(gd_call(&playback, "next")); /* or it would wait for that fade to end */
        if (blend > 0)
            fade_in_tree(tree, &machine, &current, clip, blend);
    }
    gd_drop_all(GD_LIST(machine, playback, current));
    return 1;
}

/* Returns an Array with the Callables that undo it. */
static gd_value silence(const gd_value *tree)
{
    const gd_value undo = gd_new(GD_ARRAY);
    const gd_value names = gd_call(tree, "get_animation_list");
    for (size_t i = 0; i < gd_size(&names); i++) {
        const gd_value clip = GD_CALL(tree, "get_animation", gd_element(&names, i));
        const gd_value enable = gd_method_of(&clip, "track_set_enabled");
        for (int64_t track = (int64_t)ask_number(&clip, "get_track_count"); track-- > 0;) {
            const double type = gd_take_number(GD_CALL(&clip, "track_get_type", gd_int(track)));
            if ((type != TRACK_METHOD && type != TRACK_AUDIO) ||
                !gd_take_bool(GD_CALL(&clip, "track_is_enabled", gd_int(track))))
                continue;
            GD_DO(&enable, "call", gd_int(track), gd_bool(0));
            GD_DO(&undo, "append", GD_CALL(&enable, "bind", gd_int(track), gd_bool(1)));
        }
        gd_drop_all(GD_LIST(enable, clip));
    }
    gd_drop(names);
    return undo;
}

/* A tree cannot seek. The first advance starts the clips that wait. */
void skip_in_tree(const player *self, double seconds)
{
    const gd_value tree = gd_object_with_id(self->id);
    if (!gd_is_true(&tree))
        return;
    const gd_value undo = silence(&tree);
    GD_DO(&tree, "advance", gd_float(0));
    GD_DO(&tree, "advance", gd_float(seconds));
    for (size_t i = 0; i < gd_size(&undo); i++) {
        const gd_value step = gd_element(&undo, i);
        gd_drop(gd_call(&step, "call"));
        gd_drop(step);
    }
    gd_drop(undo);
}

/* An inactive tree is in no loop. */
static double own_loop(const gd_value *tree)
{
    return gd_take_bool(gd_call(tree, "is_active")) ? ask_number(tree, "get_callback_mode_process")
                                                    : PROCESS_MODE_MANUAL;
}

/* Setting its process mode instead would send its state machines back to their starts. */
static void let_tree_run(const gd_value *tree, int runs)
{
    const double loop = own_loop(tree);
    GD_DO(tree, "set_physics_process_internal", gd_bool(runs && loop == PROCESS_MODE_PHYSICS));
    GD_DO(tree, "set_process_internal", gd_bool(runs && loop == PROCESS_MODE_IDLE));
}

void advance_tree(const player *self, double seconds)
{
    const gd_value tree = gd_object_with_id(self->id);
    if (!gd_is_true(&tree) || self->scale == 1 || own_loop(&tree) == PROCESS_MODE_MANUAL)
        return;
    let_tree_run(&tree, 0); /* Godot turns its loop on again whenever it is set active */
    GD_DO(&tree, "advance", gd_float(seconds * self->scale));
}

/* The other players */

static int has_clip(const player *self, const gd_value *node, const gd_value *clip)
{
    const gd_value holder =
        self->kind == ANIMATED_SPRITE ? gd_call(node, "get_sprite_frames") : gd_copy(node);
    const int is_there =
        gd_is_true(&holder) && gd_take_bool(GD_CALL(&holder, "has_animation", gd_copy(clip)));
    gd_drop(holder);
    return is_there;
}

static void seek_player(const gd_value *node, const gd_value *name, double seconds)
{
    const gd_value clip = GD_CALL(node, "get_animation", gd_copy(name));
    const double length = ask_number(&clip, "get_length");
    const double loop_mode = ask_number(&clip, "get_loop_mode");
    const gd_value current = gd_call(node, "get_assigned_animation");
    const gd_value wanted = gd_convert(name, gd_type_of(&current));
    const int has_ended = loop_mode == 0 && seconds >= length;
    const int goes_on = gd_equal(&current, &wanted) && loop_mode != LOOP_PINGPONG && !has_ended;
    gd_drop_all(GD_LIST(clip, current, wanted));
    if (!goes_on) {
        GD_DO(node, "stop", gd_bool(1));
        GD_DO(node, "set_assigned_animation", gd_copy(name));
    }
    const int is_returning = loop_mode == LOOP_PINGPONG && fmod(seconds, 2 * length) > length;
    const double position = has_ended ? length : fmod(seconds, length);
    GD_DO(node, "seek", gd_float(is_returning ? length - position : position), gd_bool(1),
          gd_bool(1));
    if (!has_ended)
        GD_DO(node, "play", gd_copy(name), gd_float(0), gd_float(is_returning ? -1 : 1));
}

static void seek_sprite(const gd_value *node, const gd_value *name, double seconds)
{
    const gd_value clips = gd_call(node, "get_sprite_frames");
    const int64_t count =
        (int64_t)gd_take_number(GD_CALL(&clips, "get_frame_count", gd_copy(name)));
    double length = 0;
    for (int64_t i = 0; i < count; i++)
        length += gd_take_number(GD_CALL(&clips, "get_frame_duration", gd_copy(name), gd_int(i)));
    double left = seconds * gd_take_number(GD_CALL(&clips, "get_animation_speed", gd_copy(name)));
    if (length > 0 && gd_take_bool(GD_CALL(&clips, "get_animation_loop", gd_copy(name))))
        left = fmod(left, length);
    GD_DO(node, "play", gd_copy(name));
    for (int64_t i = 0; i < count; i++) {
        const double duration =
            gd_take_number(GD_CALL(&clips, "get_frame_duration", gd_copy(name), gd_int(i)));
        if (left < duration || i == count - 1) {
            GD_DO(node, "set_frame_and_progress", gd_int(i), gd_float(fmin(left / duration, 1)));
            break;
        }
        left -= duration;
    }
    gd_drop(clips);
}

/* All kinds */

player player_for(const gd_value *node, gd_value branch)
{
    player made = {gd_id_of(node), ANIMATED_SPRITE, branch, .scale = 1};
    if (is_a(node, "AnimationMixer"))
        made.kind = is_a(node, "AnimationTree") ? ANIMATION_TREE : ANIMATION_PLAYER;
    if (!has_branch(node, &branch))
        gd_assign(&made.branch, GD_NULL);
    return made;
}

int play_clip(const player *self, const gd_value *clip, double blend, int restarts)
{
    const gd_value node = gd_object_with_id(self->id);
    if (!gd_is_true(&node))
        return 1;
    if (self->kind == ANIMATION_TREE)
        return play_in_tree(&node, &self->branch, clip, blend, restarts);
    if (!has_clip(self, &node, clip))
        return 0;
    if (restarts)
        gd_drop(gd_call(&node, "stop"));
    if (self->kind == ANIMATION_PLAYER && blend > 0)
        GD_DO(&node, "play", gd_copy(clip), gd_float(blend));
    else
        GD_DO(&node, "play", gd_copy(clip));
    return 1;
}

int resume_clip(const player *self, const gd_value *clip, double seconds)
{
    const gd_value node = gd_object_with_id(self->id);
    if (!gd_is_true(&node) || self->kind == ANIMATION_TREE)
        return play_clip(self, clip, 0, 1);
    if (!has_clip(self, &node, clip))
        return 0;
    const double speed = self->scale != 1 ? self->own_speed : ask_number(&node, "get_speed_scale");
    (self->kind == ANIMATION_PLAYER ? seek_player : seek_sprite)(&node, clip,
                                                                 seconds * fabs(speed));
    return 1;
}

void scale_player(player *self, double scale)
{
    const gd_value node = gd_object_with_id(self->id);
    if (!gd_is_true(&node) || scale == self->scale)
        return;
    if (self->kind == ANIMATION_TREE) {
        let_tree_run(&node, scale == 1);
    } else {
        const double speed = ask_number(&node, "get_speed_scale");
        if (self->scale == 1 || (float)speed != (float)(self->own_speed * self->scale))
            self->own_speed = speed; /* also if the game has set another meanwhile */
        GD_DO(&node, "set_speed_scale", gd_float(self->own_speed * scale));
    }
    self->scale = scale;
}

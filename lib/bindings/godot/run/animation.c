#include "animation.h"
#include "../chart/convert.h"
#include "player.h"
#include "runner.h"

#include <math.h>

typedef struct layer {
    sling_state_id region;
    player output;
    int leads; /* it is the first with its node, and so sets that node's speed */

    sling_state_id tagged; /* the state whose clip it plays */
    gd_value clip;         /* StringName, or null */
    int is_off;            /* no state names a clip now, and `clip` is the last */
    int has_reentered;
    double blend;
    double seconds_to_skip;
} layer;

/* Layers */

static void add_layer(animation *self, const instance *running, sling_state_id region,
                      const gd_value *node)
{
    self->layers = gd_reserve(self->layers, &self->capacity, self->layer_count + 1, sizeof(layer));
    layer added = {region, player_for(node, name_of(&running->source->states, region)), .leads = 1};
    for (size_t i = 0; i < self->layer_count; i++)
        added.leads &= self->layers[i].output.id != added.output.id;
    self->layers[self->layer_count++] = added;
}

/* The node that the user has given a region; or else the main player, if it is a tree with a state
 * machine of that name. */
static gd_value player_of(const animation *self, const instance *running, const gd_value *region)
{
    const gd_value path = GD_CALL(&self->players, "get", gd_copy(region));
    if (gd_type_of(&path) == GD_NIL) {
        const gd_value main = gd_object_with_id(self->player);
        return has_branch(&main, region) ? main : GD_NULL;
    }
    const gd_value node = GD_CALL(&running->runner->node, "get_node_or_null", gd_copy(&path));
    sli_arena scratch = GD_ARENA;
    if (!can_be_player(&node))
        report_once(running->source,
                    "animation_layers has no player at \"%s\"; give the path from "
                    "the machine to " PLAYER_KINDS,
                    gd_text(&scratch, &path));
    sli_arena_release(&scratch);
    gd_drop(path);
    return can_be_player(&node) ? node : GD_NULL;
}

static void check_regions(const animation *self, const definition *source)
{
    const gd_value regions = gd_call(&self->players, "keys");
    for (size_t i = 0; i < gd_size(&regions); i++) {
        gd_value region = gd_element(&regions, i);
        gd_assign(&region, gd_convert(&region, GD_NAME));
        if (!number_of(&source->states, &region))
            report_unknown(source, "state", &source->states, &region);
        gd_drop(region);
    }
    gd_drop(regions);
}

static void release(layer *layers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scale_player(&layers[i].output, 1);
        gd_drop(layers[i].output.branch);
        gd_drop(layers[i].clip);
    }
    gd_release(layers);
}

void drop_layers(animation *self)
{
    release(self->layers, self->layer_count);
    self->layers = NULL;
    self->layer_count = self->capacity = 0;
    self->drives_tree = 0;
}

/* A clip goes on through a reload of the chart. */
static void inherit(layer *fresh, const layer *old, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (old[i].output.id == fresh->output.id &&
            gd_equal(&old[i].output.branch, &fresh->output.branch)) {
            gd_assign(&fresh->clip, gd_copy(&old[i].clip));
            fresh->is_off = old[i].is_off;
        }
    }
}

static void find_layers(animation *self, const instance *running)
{
    layer *old = self->layers;
    const size_t old_count = self->layer_count;
    self->layers = NULL;
    self->layer_count = self->capacity = 0;
    const gd_value main = gd_object_with_id(self->player);
    if (gd_is_true(&main) || gd_is_true(&self->players)) {
        check_regions(self, running->source);
        add_layer(self, running, 0, &main);
    }
    for (sling_state_id id = 1; self->layers && id <= running->source->states.names.count; id++) {
        const gd_value region = name_of(&running->source->states, id);
        const gd_value node = player_of(self, running, &region);
        if (gd_is_true(&node))
            add_layer(self, running, id, &node);
        gd_drop(region);
    }
    for (size_t i = 0; i < self->layer_count; i++)
        inherit(&self->layers[i], old, old_count);
    release(old, old_count);
}

static layer *layer_of(const animation *self, const sling_chart *compiled, sling_state_id state)
{
    for (; state; state = sling_state_parent(compiled, state))
        for (size_t i = 1; i < self->layer_count; i++)
            if (self->layers[i].region == state)
                return &self->layers[i];
    return self->layers;
}

/* Notes */

void note_entry(animation *self, sling_state_id state)
{
    for (size_t i = 0; i < self->layer_count; i++)
        self->layers[i].has_reentered |= self->layers[i].tagged == state;
}

void note_leaf(animation *self, const instance *running, sling_state_id leaf, double blend)
{
    if (!self->layers || self->needs_layers)
        return;
    layer *changed = layer_of(self, running->program->chart, leaf);
    if (blend > 0)
        changed->blend = blend;
    self->is_due = 1;
}

/* Playing */

/* The layer's deepest active state with the tag, or 0. Of two equally deep, the first wins. The
 * engine's sling_active_tag_in() would count the layers inside, and not say whose clock it is. */
static sling_state_id find_tagged(const animation *self, const instance *running,
                                  const layer *which, const char *tag)
{
    const sling_chart *compiled = running->program->chart;
    sling_state_id found = 0;
    size_t found_depth = 0;
    for (sling_state_id id = 1; id <= running->source->states.names.count; id++) {
        if (!sling_is_in(running->machine, id) || !sling_state_tag(compiled, id, tag) ||
            layer_of(self, compiled, id) != which)
            continue;
        size_t depth = 0;
        for (sling_state_id above = id; above; above = sling_state_parent(compiled, above))
            depth++;
        if (depth > found_depth) {
            found = id;
            found_depth = depth;
        }
    }
    return found;
}

static void play_layer(const animation *self, const instance *running, layer *which,
                       const char *tag, int seeks)
{
    const sling_state_id tagged = find_tagged(self, running, which, tag);
    const char *name = sling_state_tag(running->program->chart, tagged, tag);
    const int is_new_stay = which->has_reentered || which->is_off;
    const double blend = which->blend;
    const double seconds = (double)sling_time_in(running->machine, tagged) / TICKS_PER_SECOND;
    which->tagged = tagged;
    which->is_off = !name || !*name;
    which->has_reentered = 0;
    which->blend = 0;
    which->seconds_to_skip = seconds;
    if (which->is_off)
        return;
    const gd_value clip = gd_name(name);
    const int restarts = gd_equal(&clip, &which->clip);
    gd_assign(&which->clip, clip);
    if (restarts && !is_new_stay && !seeks)
        return;
    if (!(seeks ? resume_clip(&which->output, &clip, seconds)
                : play_clip(&which->output, &clip, blend, restarts)))
        report_once(running->source,
                    "the player has no animation \"%s\", which the state \"%s\" names; add it%s",
                    name, sling_state_name(running->program->chart, tagged),
                    which->output.kind == ANIMATION_TREE
                        ? " to a state machine that is the tree's root, or has a region's name"
                        : ", or correct the tag");
}

/* The longest time under `limit` that a layer of this tree must skip; 0 if there is none. */
static double longest_skip(const animation *self, const player *tree, double limit)
{
    double longest = 0;
    for (const layer *each = self->layers; each < self->layers + self->layer_count; each++)
        if (each->output.id == tree->id && each->seconds_to_skip < limit)
            longest = fmax(longest, each->seconds_to_skip);
    return longest;
}

/* A tree moves all its layers at once, so the younger ones start again on the way. */
static void seek_tree(const animation *self, const player *tree)
{
    for (double left = longest_skip(self, tree, INFINITY); left > 0;) {
        const double next = longest_skip(self, tree, left);
        skip_in_tree(tree, left - next);
        for (const layer *each = self->layers; each < self->layers + self->layer_count; each++)
            if (each->output.id == tree->id && each->seconds_to_skip <= next && !each->is_off)
                resume_clip(&each->output, &each->clip, 0);
        left = next;
    }
}

void play_animations(animation *self, const instance *running)
{
    const int seeks = self->needs_seek;
    if (self->needs_layers)
        find_layers(self, running);
    self->is_due = self->needs_layers = self->needs_seek = self->drives_tree = 0;
    if (!self->layers)
        return;
    sli_arena scratch = GD_ARENA;
    const char *tag = gd_text(&scratch, &self->tag);
    for (size_t i = 0; i < self->layer_count; i++)
        play_layer(self, running, &self->layers[i], tag, seeks);
    sli_arena_release(&scratch);
    for (layer *each = self->layers; each < self->layers + self->layer_count; each++) {
        const int is_tree = each->output.kind == ANIMATION_TREE;
        if (!each->leads)
            continue;
        scale_player(&each->output, running->runner->time_scale);
        self->drives_tree |= is_tree && each->output.scale != 1;
        if (is_tree && seeks)
            seek_tree(self, &each->output);
    }
}

void advance_trees(const animation *self, double seconds)
{
    for (const layer *each = self->layers; each < self->layers + self->layer_count; each++)
        if (each->leads && each->output.kind == ANIMATION_TREE)
            advance_tree(&each->output, seconds);
}

/* Playing the animations that a tag of the active states names. A layer is a state, usually a
 * region, with a player of its own. The root's layer has all the states that are in no other. */
#ifndef GODOT_ANIMATION_H
#define GODOT_ANIMATION_H

#include "instance.h"

typedef struct animation {
    /* What the user has set */
    GDObjectInstanceID player;
    gd_value players; /* Dictionary: a NodePath for each region */
    gd_value tag;     /* StringName */

    int is_due;       /* for play_animations() */
    int needs_layers; /* as the settings or the chart have changed */
    int needs_seek;   /* as the clocks have jumped */
    int drives_tree;  /* in each frame */
    struct layer *layers;
    size_t layer_count, capacity;
} animation;

static inline void note_new_layers(animation *self)
{
    self->is_due = self->needs_layers = 1;
}

static inline void note_jump(animation *self)
{
    self->is_due = self->needs_seek = 1;
}

/* Entering again restarts a state's clip, even where its leaves are others than before. */
void note_entry(animation *self, sling_state_id state);
/* A region has settled in this leaf; or it has been left, and is given in place of one. */
void note_leaf(animation *self, const instance *running, sling_state_id leaf, double blend);

/* Follows those notes, and the node's time scale. Call it between steps. */
void play_animations(animation *self, const instance *running);
void advance_trees(const animation *self, double seconds);
/* It gives the players their own speeds back. */
void drop_layers(animation *self);

#endif

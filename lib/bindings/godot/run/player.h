/* One way to work Godot's kinds of animation player. */
#ifndef GODOT_PLAYER_H
#define GODOT_PLAYER_H

#include "../gd/value.h"

typedef enum player_kind { ANIMATION_PLAYER, ANIMATED_SPRITE, ANIMATION_TREE } player_kind;

typedef struct player {
    GDObjectInstanceID id;
    player_kind kind;
    gd_value branch; /* the name of a state machine in a tree's root; null for the root itself */
    double scale;
    double own_speed; /* while `scale` is not 1 */
} player;

int can_be_player(const gd_value *node);
#define PLAYER_KINDS "an AnimationPlayer, an AnimationTree or an animated sprite"

/* It takes the branch, which only a tree uses, and only if it has it. */
player player_for(const gd_value *node, gd_value branch);
/* Whether a node is a tree with a state machine there. */
int has_branch(const gd_value *node, const gd_value *branch);

/* A `blend` of 0 leaves that to the player. Returns 0 if it has no such animation. */
int play_clip(const player *self, const gd_value *clip, double blend, int restarts);
/* Shows a clip as it is after some seconds, and makes none of its calls or sounds. For a tree it
 * only starts the clip, which skip_in_tree() then moves on. */
int resume_clip(const player *self, const gd_value *clip, double seconds);
void skip_in_tree(const player *self, double seconds);

/* A scale of 1 gives the player its own speed back. A tree has no speed, so while it is slowed it
 * moves only by advance_tree(). */
void scale_player(player *self, double scale);
void advance_tree(const player *self, double seconds);

#endif

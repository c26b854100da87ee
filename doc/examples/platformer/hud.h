/* Draws the words and figures over the level, and the keys below it. */
#ifndef PLATFORMER_HUD_H
#define PLATFORMER_HUD_H

#include "canvas.h"
#include "game.h"

void draw_hud(struct canvas *canvas, const struct game *game);

#endif

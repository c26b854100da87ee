/* Draws a whole frame. It only reads the game. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "canvas.h"
#include "game.h"

void draw_game(struct canvas *canvas, const struct game *game);

#endif

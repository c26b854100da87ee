/* Draws the live state trees and the trace. It knows no state by name: it reads the charts. */
#ifndef PLATFORMER_PANEL_H
#define PLATFORMER_PANEL_H

#include "canvas.h"
#include "game.h"

void draw_panel(struct canvas *canvas, const struct game *game);

#endif

/* Draws what does not take part: the sky, the hills, the map and the water. `camera` is the x of
 * the view's left edge, and `ms` the world's time, so that clouds and waves rewind too. */
#ifndef PLATFORMER_SCENERY_H
#define PLATFORMER_SCENERY_H

#include "canvas.h"

void draw_scenery(struct canvas *canvas, int camera, int ms);

#endif

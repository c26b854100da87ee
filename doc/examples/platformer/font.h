/* A small proportional font. */
#ifndef PLATFORMER_FONT_H
#define PLATFORMER_FONT_H

#include "canvas.h"

enum { LINE_HEIGHT = 9 };

/* x, y is the top left. A character that the font lacks is a space. Returns the x after the text.
 */
int write_text(struct canvas *canvas, int x, int y, const char *text, uint32_t colour);
/* Centred on x, `scale` times the size, with a shadow. */
void write_title(struct canvas *canvas, int x, int y, const char *text, uint32_t colour, int scale);
int text_width(const char *text);

#endif

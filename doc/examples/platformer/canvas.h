/* Pixels, and the few ways of painting them. Colours are 0xRRGGBB. All drawing is clipped. */
#ifndef PLATFORMER_CANVAS_H
#define PLATFORMER_CANVAS_H

#include <stdint.h>

enum { CANVAS_WIDTH = 640, CANVAS_HEIGHT = 320 };
/* The level's part of the canvas, from its top left. */
enum { VIEW_WIDTH = 384, VIEW_HEIGHT = 304 };

enum { INK = 0x1a1830, PAPER = 0xfff6e0, GOLD = 0xffd04a, MINT = 0x7cf0b0, MIST = 0x8c8cb4 };

struct canvas {
    uint32_t pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
};

/* Text art: one letter of the palette for each pixel, row after row. It faces right. */
struct sprite {
    int width;
    const char *art;
};

void fill(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour);
/* As fill(), but only `percent` opaque. */
void tint(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour, int percent);
void fill_disc(struct canvas *canvas, int x, int y, int radius, uint32_t colour);
/* Stands a sprite with the middle of its base at x, y; mirrored if `facing` is negative. */
void stamp(struct canvas *canvas, const struct sprite *sprite, int x, int y, int facing);
uint32_t mix(uint32_t from, uint32_t to, int percent);

#endif

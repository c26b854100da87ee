#include "canvas.h"

#include <string.h>

static const uint32_t palette[128] = {
    ['k'] = INK,      ['w'] = PAPER,    ['y'] = GOLD,     ['Y'] = 0xd08a28, ['o'] = 0xf58a3c,
    ['O'] = 0xc2562c, ['r'] = 0xf0485c, ['R'] = 0xa82848, ['g'] = 0x7ad858, ['G'] = 0x3c9c50,
    ['c'] = 0x58e0e8, ['C'] = 0x2890c0, ['p'] = 0xb070e8, ['P'] = 0x5c3498, ['s'] = 0xd8e0f0,
    ['S'] = MIST,     ['b'] = 0xc08c58, ['B'] = 0x70452f,
};

static int clamp(int value, int most)
{
    if (value < 0)
        return 0;
    return value < most ? value : most;
}

uint32_t mix(uint32_t from, uint32_t to, int percent)
{
    const uint32_t share = (uint32_t)percent;
    uint32_t mixed = 0;
    for (uint32_t channel = 0xffU; channel <= 0xff0000U; channel <<= 8U)
        mixed |= ((((from & channel) * (100 - share)) + ((to & channel) * share)) / 100) & channel;
    return mixed;
}

void tint(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour, int percent)
{
    const int left = clamp(x, CANVAS_WIDTH);
    const int right = clamp(x + width, CANVAS_WIDTH);
    const int bottom = clamp(y + height, CANVAS_HEIGHT);
    for (int row = clamp(y, CANVAS_HEIGHT); row < bottom; row++) {
        uint32_t *pixels = canvas->pixels[row];
        for (int column = left; column < right; column++)
            pixels[column] = percent == 100 ? colour : mix(pixels[column], colour, percent);
    }
}

void fill(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour)
{
    tint(canvas, x, y, width, height, colour, 100);
}

void fill_disc(struct canvas *canvas, int x, int y, int radius, uint32_t colour)
{
    int half = radius;
    for (int rise = 0; rise < radius; rise++) {
        while ((half * half) + (rise * rise) > radius * (radius + 1))
            half--;
        fill(canvas, x - half, y - rise - 1, 2 * half, 1, colour);
        fill(canvas, x - half, y + rise, 2 * half, 1, colour);
    }
}

void stamp(struct canvas *canvas, const struct sprite *sprite, int x, int y, int facing)
{
    const int width = sprite->width;
    const int size = (int)strlen(sprite->art);
    for (int i = 0; i < size; i++) {
        const int column = facing < 0 ? width - 1 - (i % width) : i % width;
        if (sprite->art[i] != ' ')
            fill(canvas, x - (width / 2) + column, y - (size / width) + (i / width), 1, 1,
                 palette[(unsigned char)sprite->art[i]]);
    }
}

#include "scenery.h"

#include "level.h"
#include "sprites.h"

#include <math.h>

enum { DUSK = 0x3c4494, GLOW = 0xffb88c, SOIL = 0x8c5a3c, DARK_SOIL = 0x5c3830 };

/* The same small number for the same place, every time. */
static int noise(int a, int b, int range)
{
    const uint32_t seed = ((uint32_t)a * 73856093U) ^ ((uint32_t)b * 19349663U);
    return (int)(((seed * 2654435761U) >> 16U) % (uint32_t)range);
}

static void draw_sky(struct canvas *canvas, int camera, int ms)
{
    for (int y = 0; y < VIEW_HEIGHT; y += 8)
        fill(canvas, 0, y, VIEW_WIDTH, 8, mix(DUSK, GLOW, y < 200 ? y / 2 : 100));
    for (int star = 0; star < 30; star++)
        tint(canvas, noise(star, 1, VIEW_WIDTH), noise(star, 2, 70), 1, 1, PAPER,
             ((ms / 300) + star) % 5 ? 60 : 100);
    fill_disc(canvas, 300, 168, 34, 0xffcc98);
    fill_disc(canvas, 300, 168, 27, 0xffecc0);
    for (int cloud = 0; cloud < 5; cloud++) {
        const int span = VIEW_WIDTH + 160;
        const int x = span - 80 - (((cloud * 113) + (camera / 8) + (ms / 250)) % span);
        const int y = 44 + (cloud * 37 % 90);
        tint(canvas, x - 10, y - 8, 22, 4, PAPER, 30);
        tint(canvas, x - 22, y - 4, 42, 4, PAPER, 30);
        tint(canvas, x - 32, y, 68, 4, PAPER, 30);
    }
}

static void draw_hills(struct canvas *canvas, int scroll, int base, float height, uint32_t colour)
{
    for (int x = 0; x < VIEW_WIDTH; x++) {
        const float along = (float)(x + scroll) / height;
        const int top = base - (int)(height * (fabsf(fmodf(along / 3, 2) - 1) + sinf(along) / 5));
        fill(canvas, x, top, 1, VIEW_HEIGHT - top, colour);
    }
}

static void draw_ground(struct canvas *canvas, int column, int row, int x, int y)
{
    fill(canvas, x, y, TILE, TILE, SOIL);
    for (int pebble = 0; pebble < 3; pebble++)
        fill(canvas, x + noise(column, row + (pebble * 50), 13),
             y + noise(column + (pebble * 500), row + 7, 14), 3 - pebble, 2,
             pebble == 1 ? 0xb07c50 : 0x74482f);
    if (level_tile(column - 1, row) != TILE_GROUND)
        fill(canvas, x, y, 2, TILE, DARK_SOIL);
    if (level_tile(column + 1, row) != TILE_GROUND)
        fill(canvas, x + TILE - 2, y, 2, TILE, DARK_SOIL);
    if (level_tile(column, row + 1) != TILE_GROUND)
        fill(canvas, x, y + TILE - 2, TILE, 2, DARK_SOIL);
    tint(canvas, x, y, TILE, TILE, INK, row > 12 ? (row - 12) * 7 : 0);

    const char above = level_tile(column, row - 1);
    if (above != TILE_GROUND)
        stamp(canvas, &turf_art, x + (TILE / 2), y + 7, 1);
    if (above == TILE_EMPTY && noise(column, row, 2))
        stamp(canvas, noise(column, 3, 3) ? &tuft_art : &flowers_art, x + (TILE / 2), y, 1);
}

static void draw_tree(struct canvas *canvas, int x, int y)
{
    fill(canvas, x - 3, y - 30, 6, 30, DARK_SOIL);
    fill(canvas, x + 1, y - 30, 2, 30, SOIL);
    fill_disc(canvas, x - 11, y - 34, 12, 0x286c58);
    fill_disc(canvas, x + 11, y - 35, 12, 0x286c58);
    fill_disc(canvas, x, y - 46, 15, 0x286c58);
    fill_disc(canvas, x + 13, y - 38, 8, 0x3c9058);
    fill_disc(canvas, x + 3, y - 49, 11, 0x3c9058);
    fill_disc(canvas, x + 6, y - 53, 5, 0x68b860);
}

static void draw_tile(struct canvas *canvas, int column, int row, int camera, int ms)
{
    const int x = (column * TILE) - camera;
    const int y = row * TILE;
    const int middle = x + (TILE / 2);
    switch (level_tile(column, row)) {
    case TILE_GROUND:
        draw_ground(canvas, column, row, x, y);
        break;
    case TILE_PLANK:
        stamp(canvas, &plank_art, middle, y + 5, 1);
        break;
    case TILE_SPIKES:
        stamp(canvas, &spikes_art, middle, y + TILE, 1);
        break;
    case TILE_SPRING:
        stamp(canvas, &spring_art, middle, y + TILE, 1);
        break;
    case TILE_TREE:
        draw_tree(canvas, middle, y + TILE);
        break;
    case TILE_FLAG:
        fill(canvas, middle - 1, y, 2, TILE, PAPER);
        if (level_tile(column, row - 1) != TILE_FLAG) {
            fill_disc(canvas, middle, y, 3, GOLD);
            stamp(canvas, ms / 250 % 2 ? &flag_out_art : &flag_slack_art, middle + 9, y + 12, 1);
        }
        break;
    default:
        break;
    }
}

static void draw_water(struct canvas *canvas, int camera, int ms)
{
    for (int x = 0; x < VIEW_WIDTH; x++) {
        const float wave = sinf(((float)(x + camera) / 7.0F) + ((float)ms / 300.0F));
        const int top = WATER_LINE + (int)lroundf(wave * 1.4F);
        fill(canvas, x, top, 1, VIEW_HEIGHT - top, 0x2c68b8);
        fill(canvas, x, top, 1, 5, 0x4898e0);
        fill(canvas, x, top, 1, 1, 0xc8f0ff);
    }
}

void draw_scenery(struct canvas *canvas, int camera, int ms)
{
    draw_sky(canvas, camera, ms);
    draw_hills(canvas, camera / 6, 205, 52.0F, 0xc08ca0);
    draw_hills(canvas, (camera / 3) + 90, 232, 38.0F, 0x8470a0);
    draw_hills(canvas, (camera / 2) + 40, 256, 26.0F, 0x505888);
    draw_water(canvas, camera, ms);
    /* Two more columns on each side, for the trees that lean into view. */
    for (int column = (camera / TILE) - 2; column <= ((camera + VIEW_WIDTH) / TILE) + 2; column++)
        for (int row = 0; row < LEVEL_ROWS; row++)
            draw_tile(canvas, column, row, camera, ms);
}

#include "hud.h"

#include "../example.h"
#include "font.h"
#include "sprites.h"

enum { MIDDLE = VIEW_WIDTH / 2 };

static void draw_score(struct canvas *canvas, const struct world *world)
{
    const struct hero *hero = &world->scene.hero;
    for (int heart = 0; heart < FULL_HEARTS; heart++)
        stamp(canvas, heart < hero->hearts ? &heart_full_art : &heart_empty_art, 12 + (heart * 11),
              15, 1);

    char text[32];
    stamp(canvas, &coin_face_art, 58, 15, 1);
    snprintf(text, sizeof text, "%d/%d", hero->coins, hero->coins + world->scene.coin_count);
    write_text(canvas, 66, 7, text, PAPER);

    /* The clock stops when the hero does. */
    const uint64_t ms =
        sling_time_in(world->hero, HERO_STATE_HERO) -
        (sling_time_in(world->hero, HERO_STATE_WON) + sling_time_in(world->hero, HERO_STATE_DEAD));
    snprintf(text, sizeof text, "%.1f s", (double)ms / 1000.0);
    write_text(canvas, VIEW_WIDTH - 8 - text_width(text), 7, text, PAPER);
}

static void draw_banner(struct canvas *canvas, const char *title, const char *hint, uint32_t colour)
{
    tint(canvas, 0, 34, VIEW_WIDTH, 50, INK, 55);
    write_title(canvas, MIDDLE, 41, title, colour, 3);
    write_title(canvas, MIDDLE, 70, hint, PAPER, 1);
}

static void draw_rewind(struct canvas *canvas, const struct past *past)
{
    for (int y = 0; y < VIEW_HEIGHT; y += 2)
        tint(canvas, 0, y, VIEW_WIDTH, 1, 0x2040c0, 45);
    write_title(canvas, MIDDLE, 41, "<< REWIND", PAPER, 2);
    fill(canvas, MIDDLE - 51, 60, 102, 5, INK);
    fill(canvas, MIDDLE - 50, 61, past->count * 100 / PAST_STEPS, 3, MINT);
}

static void draw_keys(struct canvas *canvas)
{
    static const char *const keys[][2] = {
        {"Arrows", " move"}, {"Shift", " run"},     {"Space", " jump"},
        {"X", " attack"},    {"hold R", " rewind"}, {"Enter", " restart"},
    };
    fill(canvas, 0, VIEW_HEIGHT, VIEW_WIDTH, CANVAS_HEIGHT - VIEW_HEIGHT, INK);
    int x = 8;
    for (size_t i = 0; i < COUNT(keys); i++) {
        x = write_text(canvas, x, VIEW_HEIGHT + 4, keys[i][0], GOLD);
        x = write_text(canvas, x, VIEW_HEIGHT + 4, keys[i][1], MIST) + 13;
    }
}

void draw_hud(struct canvas *canvas, const struct game *game)
{
    const struct world *world = &game->world;
    if (sling_is_in(game->machine, REWINDING))
        draw_rewind(canvas, &game->past);
    else if (sling_is_in(world->hero, HERO_STATE_DEAD))
        draw_banner(canvas, "Not like that", "Hold R to take it back, or press Enter", 0xff8090);
    else if (sling_is_in(world->hero, HERO_STATE_WON))
        draw_banner(canvas, "You made it!", "Press Enter for more coins in less time", GOLD);
    else if (sling_time_in(world->hero, HERO_STATE_ALIVE) < 2000)
        write_title(canvas, MIDDLE, 41, "Reach the flag ->", PAPER, 2);
    draw_score(canvas, world);
    draw_keys(canvas);
}

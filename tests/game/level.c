/* The whole level, and what the window shows of it. */
#include "../../doc/examples/platformer/level.h"
#include "../../doc/examples/platformer/font.h"
#include "replay.h"

static const struct input walk_through[] = {
    KEY(RIGHT, 0, 11840),     KEY(SPACE, 960, 1120),    KEY(X, 1760, 1920),
    KEY(SPACE, 3360, 3520),   KEY(SPACE, 4640, 4960),   KEY(X, 5120, 5280),
    KEY(SPACE, 7200, 7360),   KEY(SPACE, 8000, 8160),   KEY(X, 8960, 9120),
    KEY(SPACE, 9600, 9760),   KEY(SPACE, 10560, 10880), KEY(SPACE, 11360, 11840),
    KEY(RIGHT, 12000, 15520), KEY(X, 14400, 14560),     KEY(RIGHT, 15680, 31200),
    KEY(X, 16000, 16160),     KEY(SPACE, 17600, 18080), KEY(SPACE, 18720, 19200),
    KEY(X, 19680, 19840),     KEY(SPACE, 20000, 20160), KEY(X, 20320, 20480),
    KEY(SPACE, 20480, 20640), KEY(X, 22080, 22240),     KEY(SPACE, 22720, 22880),
    KEY(SPACE, 23840, 24000), KEY(SPACE, 24480, 24960), KEY(X, 27040, 27200),
    KEY(SPACE, 27360, 27520), KEY(SPACE, 30240, 30560), {0}};

static const struct input run_through[] = {KEY(LSHIFT, 0, 19000),
                                           KEY(RIGHT, 0, 9120),
                                           KEY(SPACE, 640, 800),
                                           KEY(SPACE, 1440, 1760),
                                           KEY(SPACE, 2720, 3040),
                                           KEY(SPACE, 4320, 4480),
                                           KEY(SPACE, 4800, 4960),
                                           KEY(X, 4960, 5120),
                                           KEY(SPACE, 5600, 5760),
                                           KEY(SPACE, 6240, 6400),
                                           KEY(X, 6400, 6560),
                                           KEY(X, 6880, 7040),
                                           KEY(SPACE, 7040, 7200),
                                           KEY(X, 8640, 8800),
                                           KEY(RIGHT, 9280, 18720),
                                           KEY(X, 10080, 10240),
                                           KEY(SPACE, 10560, 10720),
                                           KEY(SPACE, 11040, 11520),
                                           KEY(SPACE, 11680, 11840),
                                           KEY(X, 12000, 12160),
                                           KEY(SPACE, 12160, 12320),
                                           KEY(X, 12320, 12480),
                                           KEY(SPACE, 14240, 14400),
                                           KEY(X, 14400, 14560),
                                           KEY(SPACE, 14880, 15040),
                                           KEY(X, 15040, 15200),
                                           KEY(SPACE, 16800, 17120),
                                           KEY(X, 17920, 18080),
                                           {0}};

static void assert_won_unhurt(void)
{
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_WON));
    ck_assert_str_eq(hero_states(HERO_STATE_HEALTH), "Vulnerable");
}

TEST(the_level_can_be_won_at_a_walk)
{
    replay(walk_through, 32000);
    assert_won_unhurt();
    ck_assert_int_eq(game->world.scene.hero.coins, 36);
}

TEST(the_level_can_be_won_at_a_run)
{
    replay(run_through, 19500);
    assert_won_unhurt();
    ck_assert_int_eq(game->world.scene.hero.coins, 33);
}

TEST(everything_on_the_map_is_spawned)
{
    size_t enemies = 0;
    int coins = 0;
    for (int i = 0; i < LEVEL_COLUMNS * LEVEL_ROWS; i++) {
        const char tile = level_tile(i % LEVEL_COLUMNS, i / LEVEL_COLUMNS);
        enemies += tile == TILE_SLIME || tile == TILE_BAT;
        coins += tile == TILE_COIN;
    }
    ck_assert_uint_eq(sling_crowd_agents_in(game->world.enemies, HOSTILE, NULL, 0), enemies);
    ck_assert_int_eq(game->world.scene.coin_count, coins);
}

/* The window is twice the size of the canvas. */
static uint32_t colour_at(const SDL_Surface *shot, int x, int y)
{
    const uint32_t *pixels = shot->pixels;
    return pixels[(2 * y * shot->w) + (2 * x)] & 0xffffffU;
}

/* This also saves the picture that the README shows. */
TEST(the_panel_lights_the_active_states_and_no_others)
{
    replay(walk_through, 27128);
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_SLASH));
    SDL_Surface *shot = take_screenshot();
    ck_assert_msg(SDL_SaveBMP(shot, "platformer.bmp") == 0, "%s", SDL_GetError());

    enum { TREE_RIGHT = VIEW_WIDTH + 123, TREE_TOP = 18 };
    const uint32_t backdrop = colour_at(shot, VIEW_WIDTH, 0);
    sling_state_id states[HERO_STATE_WON];
    ck_assert_uint_eq(sling_chart_states(game->hero_chart, states, HERO_STATE_WON), HERO_STATE_WON);
    for (int i = 0; i < HERO_STATE_WON; i++)
        ck_assert_int_eq(colour_at(shot, TREE_RIGHT, TREE_TOP + (i * LINE_HEIGHT)) != backdrop,
                         sling_is_in(game->world.hero, states[i]));
    SDL_FreeSurface(shot);
}

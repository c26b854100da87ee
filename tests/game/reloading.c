/* The hero's file, loaded in place of the generated chart and edited while the game runs. */
#include "../../doc/examples/platformer/reloading.h"
#include "replay.h"

#include <stdio.h>

/* Writes the hero's file with its first `old` replaced, and has the game look at it. */
static bool reload_with(const char *old, const char *replacement)
{
    const char *folder = SDL_getenv("srcdir");
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/doc/examples/platformer/hero.scxml", folder ? folder : ".");
    char *text = SDL_LoadFile(path, NULL);
    ck_assert_msg(text, "cannot read %s", path);
    const char *place = SDL_strstr(text, old);
    FILE *edited = fopen("edited-hero.scxml", "wb");
    ck_assert(place && edited);
    fprintf(edited, "%.*s%s%s", (int)(place - text), text, replacement, place + SDL_strlen(old));
    fclose(edited);
    SDL_free(text);

    struct watched_file file = {.path = "edited-hero.scxml"};
    const bool is_good = reload_hero(game, &file);
    const sling_chart *chart = game->hero_chart;
    reload_hero(game, &file);
    ck_assert_ptr_eq(game->hero_chart, chart); /* the file is as it was */
    watched_file_free(&file);
    return is_good;
}

TEST(the_file_takes_over_from_the_generated_chart_in_mid_jump)
{
    const struct input *jump = RECORDING(KEY(SPACE, 96, 600));
    replay(jump, 200);
    const uint64_t checksum = sling_checksum(game->world.hero);
    ck_assert(reload_with("", ""));
    ck_assert_uint_eq(sling_checksum(game->world.hero), checksum);
    replay(jump, 1000);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle");
}

TEST(an_edit_reaches_the_hero_and_outlasts_a_rewind_and_a_restart)
{
    const struct input *keys =
        RECORDING(KEY(R, 400, 500), KEY(RETURN, 600, 650), KEY(SPACE, 704, 900));
    replay(keys, 400);
    ck_assert(reload_with("\"295\"", "\"100\""));
    replay(keys, 712);
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_JUMP));
    ck_assert_float_eq_tol(game->world.scene.hero.body.vy, -100, 15);
}

TEST(a_file_with_an_error_leaves_the_game_on_its_chart)
{
    const sling_chart *chart = game->hero_chart;
    ck_assert(!reload_with("target=\"Walk\"", "target=\"Wlak\""));
    ck_assert(!reload_hero(game, &(struct watched_file){.path = "no-such-file.scxml"}));
    ck_assert_ptr_eq(game->hero_chart, chart);
    replay(RECORDING(KEY(SPACE, 96, 600)), 1000);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle");
}

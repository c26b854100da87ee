/* Walking and jumping. Walking right from 100 ms, the hero leaves a ledge at 1,016. */
#include "replay.h"

TEST(the_hero_idles_walks_and_runs)
{
    replay(RECORDING(KEY(D, 100, 600), KEY(LSHIFT, 200, 400)), 800);
    ck_assert_str_eq(hero_states(0), "Idle Walk Run Walk Idle");
}

TEST(a_jump_rises_falls_and_lands)
{
    replay(RECORDING(KEY(SPACE, 96, 2000)), 2000);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle");
}

TEST(letting_go_cuts_a_jump_short)
{
    const struct input *held_then_tapped = RECORDING(KEY(SPACE, 0, 600), KEY(SPACE, 1000, 1050));
    replay(held_then_tapped, 300);
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_JUMP));
    replay(held_then_tapped, 1300);
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_FALL));
}

TEST(a_jump_works_until_the_end_of_coyote_time)
{
    replay(RECORDING(KEY(RIGHT, 100, 1200), KEY(SPACE, 1112, 1500)), 1200);
    ck_assert_str_eq(hero_states(0), "Idle Walk Coyote Jump");
}

TEST(a_jump_after_coyote_time_does_not_stop_the_fall)
{
    replay(RECORDING(KEY(RIGHT, 100, 1200), KEY(SPACE, 1128, 1500)), 1200);
    ck_assert_str_eq(hero_states(0), "Idle Walk Coyote Fall");
}

/* From the ground, and in coyote time. */
LOOP_TEST(a_jump_that_a_ceiling_cuts_short_allows_no_second_one, 2)
{
    const int at = _i ? 1024 : 200;
    const struct input *twice =
        RECORDING(KEY(RIGHT, 100, 1200), KEY(SPACE, at, at + 48), KEY(SPACE, at + 72, at + 200));
    replay(twice, at + 40);
    game->world.scene.hero.body.vy = 0.0F; /* as a ceiling does */
    replay(twice, at + 96);
    ck_assert_str_eq(hero_states(0), _i ? "Idle Walk Coyote Jump Fall" : "Idle Walk Jump Fall");
}

TEST(a_jump_pressed_just_before_landing_is_buffered)
{
    replay(RECORDING(KEY(SPACE, 96, 600), KEY(SPACE, 680, 1300)), 1600);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Jump Fall Idle");
}

TEST(a_jump_pressed_too_early_expires)
{
    replay(RECORDING(KEY(SPACE, 96, 600), KEY(SPACE, 656, 1300)), 1600);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle");
}

TEST(mashing_jump_in_the_air_is_one_jump_on_landing)
{
    replay(RECORDING(KEY(UP, 96, 600), KEY(UP, 704, 712), KEY(UP, 720, 728), KEY(UP, 736, 744),
                     KEY(UP, 752, 760)),
           1600);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Jump Fall Idle");
}

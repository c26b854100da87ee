/* Rewinding, which runs at twice the speed of play, and restarting. */
#include "replay.h"

#include <string.h>

struct fingerprint {
    uint64_t hero, enemies;
    unsigned char scene[sizeof(struct scene)];
};

static struct fingerprint fingerprint(void)
{
    struct fingerprint now = {.hero = sling_checksum(game->world.hero),
                              .enemies = sling_crowd_checksum(game->world.enemies)};
    memcpy(now.scene, &game->world.scene, sizeof now.scene);
    return now;
}

static void assert_world_is(const struct fingerprint *then)
{
    const struct fingerprint now = fingerprint();
    ck_assert_uint_eq(now.hero, then->hero);
    ck_assert_uint_eq(now.enemies, then->enemies);
    ck_assert_mem_eq(now.scene, then->scene, sizeof now.scene);
}

TEST(a_rewind_passes_back_through_each_state)
{
    replay(RECORDING(KEY(SPACE, 96, 600), KEY(R, 1000, 2000)), 2100);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle Fall Jump Idle");
    ck_assert_str_eq(game_states(), "Playing Rewinding Playing");
}

TEST(a_rewind_restores_the_whole_world)
{
    const struct input *fight =
        RECORDING(KEY(RIGHT, 100, 1500), KEY(X, 2150, 2200), KEY(R, 3200, 3800));
    replay(fight, 2000);
    const struct fingerprint before = fingerprint();
    replay(fight, 3200);
    ck_assert_uint_ne(fingerprint().enemies, before.enemies);
    replay(fight, 3800);
    assert_world_is(&before);
}

TEST(a_rewind_undoes_a_death_however_long_ago)
{
    const struct input *drowning =
        RECORDING(KEY(LSHIFT, 0, 5000), KEY(RIGHT, 100, 5000), KEY(R, 16000, 16304));
    replay(drowning, 16000);
    ck_assert(sling_is_in(game->world.hero, HERO_STATE_DEAD));
    replay(drowning, 17000);
    ck_assert_str_eq(strstr(hero_states(0), "Dead"), "Dead Fall Coyote Run Idle");
    ck_assert_int_eq(game->world.scene.hero.hearts, 1);
}

TEST(a_buffered_jump_is_rewound_too)
{
    replay(RECORDING(KEY(SPACE, 96, 600), KEY(SPACE, 720, 840), KEY(R, 840, 880)), 1000);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Jump Fall Jump");
}

TEST(a_rewind_reaches_back_ten_seconds)
{
    replay(RECORDING(KEY(R, 12000, 18000)), 18000);
    ck_assert_uint_eq(sling_time_in(game->world.hero, HERO_STATE_HERO), 2000);
}

TEST(a_restart_begins_again_with_no_past)
{
    const struct fingerprint beginning = fingerprint();
    replay(RECORDING(KEY(RIGHT, 100, 1500), KEY(RETURN, 7000, 7100), KEY(R, 7200, 8000)), 8000);
    ck_assert_str_eq(strstr(hero_states(0), "Dead"), "Dead Idle");
    assert_world_is(&beginning);
}

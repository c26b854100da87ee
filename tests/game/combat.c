/* Sword, wounds and death. Walking right until 1,500 ms stops in the path of a slime's charge. */
#include "replay.h"

TEST(an_attack_runs_beside_a_jump)
{
    replay(RECORDING(KEY(SPACE, 96, 600), KEY(X, 200, 1000)), 1000);
    ck_assert_str_eq(hero_states(0), "Idle Jump Fall Idle");
    ck_assert_str_eq(hero_states(HERO_STATE_WEAPON), "Ready Windup Slash Recover Ready");
}

TEST(an_attack_pressed_while_recovering_follows_at_once)
{
    replay(RECORDING(KEY(X, 96, 150), KEY(X, 320, 350)), 1000);
    ck_assert_str_eq(hero_states(HERO_STATE_WEAPON),
                     "Ready Windup Slash Recover Windup Slash Recover Ready");
}

TEST(a_slash_pops_a_slime)
{
    replay(RECORDING(KEY(RIGHT, 100, 1500), KEY(X, 2150, 2200)), 3000);
    ck_assert_str_eq(enemy_states(), "Patrol Notice Charge Pop Gone");
    ck_assert_str_eq(hero_states(HERO_STATE_HEALTH), "Vulnerable");
}

TEST(a_stomp_pops_a_slime_and_bounces)
{
    replay(RECORDING(KEY(RIGHT, 100, 1500), KEY(SPACE, 1960, 2010)), 3200);
    ck_assert_str_eq(enemy_states(), "Patrol Notice Charge Pop Gone");
    ck_assert_str_eq(hero_states(0), "Idle Walk Coyote Fall Walk Idle Jump Fall Bounce Fall Idle");
}

TEST(a_hit_hurts_costs_a_heart_and_breaks_off_an_attack)
{
    replay(RECORDING(KEY(RIGHT, 100, 1500), KEY(X, 2280, 2300)), 3550);
    ck_assert_str_eq(hero_states(0), "Idle Walk Coyote Fall Walk Idle Hurt Fall Idle");
    ck_assert_str_eq(hero_states(HERO_STATE_WEAPON), "Ready Windup Ready");
    ck_assert_str_eq(hero_states(HERO_STATE_HEALTH), "Vulnerable Blinking Vulnerable");
    ck_assert_str_eq(enemy_states(), "Patrol Notice Charge Rest Patrol");
    ck_assert_int_eq(game->world.scene.hero.hearts, FULL_HEARTS - 1);
}

TEST(the_third_hit_kills_and_the_dead_ignore_input)
{
    replay(RECORDING(KEY(RIGHT, 100, 1500), KEY(SPACE, 6500, 6600), KEY(LEFT, 6500, 7000)), 7000);
    ck_assert_str_eq(hero_states(0),
                     "Idle Walk Coyote Fall Walk Idle Hurt Fall Idle Hurt Fall Idle Dead");
}

TEST(spikes_hurt_a_blinking_hero_no_further_and_water_kills)
{
    const struct input *headlong = RECORDING(KEY(LSHIFT, 0, 5000), KEY(RIGHT, 100, 5000));
    replay(headlong, 4200); /* past a slime, into the spikes, and through them */
    ck_assert_int_eq(game->world.scene.hero.hearts, 1);
    replay(headlong, 5000);
    ck_assert_str_eq(hero_states(0),
                     "Idle Run Coyote Fall Run Hurt Fall Run Hurt Fall Run Coyote Fall Dead");
}

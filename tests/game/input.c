/* The gamepad, several keys at once, and leaving. */
#include "../../doc/examples/example.h"
#include "../../doc/examples/platformer/level.h"
#include "replay.h"

#include <string.h>

TEST(the_stick_has_a_dead_zone_a_walk_and_a_run)
{
    const struct input *tilts =
        RECORDING(STICK(15, 100, 200), STICK(50, 300, 400), STICK(-100, 500, 800));
    const float start = game->world.scene.hero.body.x;
    replay(tilts, 900);
    ck_assert_str_eq(hero_states(0), "Idle Walk Idle Run Idle");
    ck_assert_float_lt(game->world.scene.hero.body.x, start);
}

TEST(gamepad_buttons_run_jump_attack_and_rewind)
{
    replay(RECORDING(BUTTON(DPAD_RIGHT, 100, 300), BUTTON(RIGHTSHOULDER, 200, 400),
                     BUTTON(A, 400, 900), BUTTON(X, 500, 600), BUTTON(LEFTSHOULDER, 1200, 1350)),
           1350);
    ck_assert_str_eq(hero_states(0), "Idle Walk Run Idle Jump Fall Idle Fall");
    ck_assert_str_eq(hero_states(HERO_STATE_WEAPON), "Ready Windup Slash Recover Ready");
    ck_assert_str_eq(game_states(), "Playing Rewinding");
}

TEST(unplugging_the_gamepad_lets_go_of_it)
{
    const struct input *held = RECORDING(STICK(100, 100, 9000));
    replay(held, 300);
    unplug_gamepad(0);
    replay(held, 400);
    ck_assert_str_eq(hero_states(0), "Idle Run Idle");
}

/* Inside the dead zone and outside it, and with either gamepad as the one that drifts. */
LOOP_TEST(another_gamepads_drift_does_not_cancel_the_stick, 2)
{
    replay(RECORDING(STICK_OF(_i, 100, 100, 900), STICK_OF(1 - _i, 4, 200, 300),
                     STICK_OF(1 - _i, -30, 400, 500)),
           600);
    ck_assert_str_eq(hero_states(0), "Idle Run");
}

TEST(either_gamepad_can_steer)
{
    replay(
        RECORDING(STICK_OF(0, 4, 50, 900), STICK_OF(1, 50, 100, 200), STICK_OF(1, 100, 300, 400)),
        500);
    ck_assert_str_eq(hero_states(0), "Idle Walk Idle Run Idle");
}

TEST(a_button_is_held_while_any_gamepad_holds_it)
{
    replay(RECORDING(BUTTON_OF(0, DPAD_RIGHT, 100, 900), BUTTON_OF(1, DPAD_RIGHT, 200, 300)), 500);
    ck_assert_str_eq(hero_states(0), "Idle Walk");
}

TEST(unplugging_a_gamepad_does_not_let_go_of_another)
{
    const struct input *both = RECORDING(STICK_OF(0, 100, 100, 9000), STICK_OF(1, 50, 200, 9000));
    replay(both, 300);
    unplug_gamepad(0);
    replay(both, 400);
    ck_assert_str_eq(hero_states(0), "Idle Run Walk");
}

TEST(a_gamepad_works_however_often_it_is_plugged_in)
{
    for (int i = 1; i <= 2 * MAX_DEVICES; i++) {
        const int ms = i * 4 * STEP_MS;
        const struct input *tilt = RECORDING(STICK(i % 2 ? 50 : -50, ms - STEP_MS, 9000));
        replay(tilt, ms + STEP_MS);
        ck_assert(sling_is_in(game->world.hero, HERO_STATE_WALK));
        unplug_gamepad(0);
        plug_gamepad(0);
    }
}

TEST(a_control_is_held_while_any_of_its_keys_is)
{
    replay(RECORDING(KEY(RIGHT, 100, 300), KEY(D, 200, 600)), 500);
    ck_assert_str_eq(hero_states(0), "Idle Walk");
}

TEST(opposite_keys_cancel_out)
{
    replay(RECORDING(KEY(RIGHT, 100, 600), KEY(LEFT, 200, 300)), 500);
    ck_assert_str_eq(hero_states(0), "Idle Walk Idle Walk");
}

TEST(escape_quits_whatever_follows_it)
{
    replay(RECORDING(KEY(ESCAPE, 100, 200), KEY(SPACE, 100, 200)), 300);
    ck_assert_str_eq(game_states(), "Playing Quit");
    ck_assert_str_eq(hero_states(0), "Idle");
}

TEST(closing_the_window_quits_during_a_rewind)
{
    const struct input *rewinding = RECORDING(KEY(R, 100, 900));
    replay(rewinding, 200);
    ck_assert_int_eq(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}), 1);
    replay(rewinding, 300);
    ck_assert_str_eq(game_states(), "Playing Rewinding Quit");
}

/* The game exits on any error from the library, so reaching the end also shows there was none. */
TEST(mashed_keys_never_put_the_hero_in_the_ground)
{
    enum { PRESSES = 300, EVERY_MS = 100 };
    static const int keys[] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D,      SDL_SCANCODE_D,
                               SDL_SCANCODE_A,     SDL_SCANCODE_SPACE,  SDL_SCANCODE_W,
                               SDL_SCANCODE_X,     SDL_SCANCODE_LSHIFT, SDL_SCANCODE_R};
    struct input mashing[PRESSES + 1] = {0};
    uint32_t seed = 6; /* one that survives for the whole replay */
    for (int i = 0; i < PRESSES; i++) {
        const int key = keys[roll(&seed, COUNT(keys))];
        const int length = (int)roll(&seed, key == SDL_SCANCODE_R ? 200 : 600);
        mashing[i] = (struct input){KEY_INPUT, key, i * EVERY_MS, (i * EVERY_MS) + length, 0};
    }
    const struct body *body = &game->world.scene.hero.body;
    for (int ms = 0; ms < PRESSES * EVERY_MS; ms += STEP_MS) {
        replay(mashing, ms);
        ck_assert_int_ne(level_at(body->x, body->y - 1.0F), TILE_GROUND);
        ck_assert_int_ne(level_at(body->x, body->y - body->height + 1.0F), TILE_GROUND);
    }
    ck_assert_ptr_nonnull(strstr(hero_states(0), "Hurt"));
}

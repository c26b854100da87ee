#include "replay.h"

#include "../../doc/examples/platformer/view.h"

struct sequence {
    sling_state_id last;
    char text[4096];
};

struct game *game;
struct window window;

static struct {
    SDL_JoystickID gamepads[2];
    int now_ms;
    struct sequence hero[HERO_STATE_WON + 1], game, enemy;
} session;

static void follow(struct sequence *sequence, const sling_machine *machine, sling_state_id region)
{
    const sling_chart *chart = sling_machine_chart(machine);
    const sling_state_id end = sling_finished(machine);
    const sling_state_id leaf = end ? end : sling_current_in(machine, region);
    if (!leaf || leaf == sequence->last)
        return;
    if (sequence->last)
        SDL_strlcat(sequence->text, " ", sizeof sequence->text);
    SDL_strlcat(sequence->text, sling_state_name(chart, leaf), sizeof sequence->text);
    sequence->last = leaf;
}

static void follow_all(void)
{
    static const sling_state_id regions[] = {0, HERO_STATE_WEAPON, HERO_STATE_HEALTH};
    for (size_t i = 0; i < SDL_arraysize(regions); i++)
        follow(&session.hero[regions[i]], game->world.hero, regions[i]);
    follow(&session.game, game->machine, 0);
    sling_stand_in stand_in;
    follow(&session.enemy, sling_crowd_machine(game->world.enemies, 0, &stand_in), 0);
}

void set_up(unsigned mode)
{
    (void)mode;
    SDL_SetMainReady();
    SDL_zero(session);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    /* The dummy driver's window never has the focus. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ck_assert(window_open(&window));
    plug_gamepad(0);
    plug_gamepad(1);
    game = game_new();
    ck_assert_ptr_nonnull(game);
    follow_all();
}

void tear_down(void)
{
    game_free(game);
    window_close(&window);
}

static void push_key(int code, bool down, bool repeat)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down,
                               .repeat = repeat,
                               .keysym.scancode = (SDL_Scancode)code}};
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

/* The gamepad is there only once the game has opened it, in its first step. */
static void set_input(const struct input *input, bool held)
{
    SDL_Joystick *gamepad = SDL_JoystickFromInstanceID(session.gamepads[input->gamepad]);
    if (input->kind == KEY_INPUT)
        push_key(input->code, held, false);
    else if (input->kind == BUTTON_INPUT)
        ck_assert_int_eq(SDL_JoystickSetVirtualButton(gamepad, input->code, held), 0);
    else
        ck_assert_int_eq(SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX,
                                                    (Sint16)(held ? input->code : 0)),
                         0);
}

static bool is_held(const struct input *input, int ms)
{
    return input->from_ms <= ms && ms < input->until_ms;
}

void replay(const struct input *recording, int until_ms)
{
    for (; session.now_ms < until_ms; session.now_ms += STEP_MS) {
        for (const struct input *input = recording; input->kind; input++) {
            const bool held = is_held(input, session.now_ms);
            if (held != is_held(input, session.now_ms - STEP_MS))
                set_input(input, held);
            else if (held && input->kind == KEY_INPUT)
                push_key(input->code, true, true); /* as a keyboard does */
        }
        game_step(game);
        follow_all();
    }
}

void plug_gamepad(int gamepad)
{
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    ck_assert_msg(index >= 0, "no virtual gamepad: %s", SDL_GetError());
    session.gamepads[gamepad] = SDL_JoystickGetDeviceInstanceID(index);
}

void unplug_gamepad(int gamepad)
{
    int index = SDL_NumJoysticks() - 1;
    while (index >= 0 && SDL_JoystickGetDeviceInstanceID(index) != session.gamepads[gamepad])
        index--;
    ck_assert_int_eq(SDL_JoystickDetachVirtual(index), 0);
}

const char *hero_states(sling_state_id region)
{
    return session.hero[region].text;
}

const char *game_states(void)
{
    return session.game.text;
}

const char *enemy_states(void)
{
    return session.enemy.text;
}

SDL_Surface *take_screenshot(void)
{
    static struct canvas canvas;
    draw_game(&canvas, game);
    window_paint(&window, &canvas);

    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window.renderer, &width, &height);
    SDL_Surface *shot =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    ck_assert_ptr_nonnull(shot);
    ck_assert_int_eq(SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_RGB888,
                                          shot->pixels, shot->pitch),
                     0);
    return shot;
}

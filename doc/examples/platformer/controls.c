#include "controls.h"

#include "../example.h"
#include "game.h"

#include <SDL.h>
#include <math.h>

static const float WALKING_STICK = 0.6F;
static const float DEAD_ZONE = 0.25F;

enum { KEYBOARD = -1 }; /* SDL's ids for gamepads are never negative */
enum input_type { KEY, BUTTON, AXIS };
enum control { LEFT, RIGHT, STICK, HURRY, LEAP, SWING, REWIND, RESTART, LEAVE, CONTROL_COUNT };

/* Keys go by their place on the keyboard, whatever its layout. */
static const struct binding {
    enum input_type type;
    int code;
    enum control control;
} bindings[] = {
    {KEY, SDL_SCANCODE_LEFT, LEFT},
    {KEY, SDL_SCANCODE_A, LEFT},
    {KEY, SDL_SCANCODE_RIGHT, RIGHT},
    {KEY, SDL_SCANCODE_D, RIGHT},
    {KEY, SDL_SCANCODE_LSHIFT, HURRY},
    {KEY, SDL_SCANCODE_RSHIFT, HURRY},
    {KEY, SDL_SCANCODE_SPACE, LEAP},
    {KEY, SDL_SCANCODE_UP, LEAP},
    {KEY, SDL_SCANCODE_W, LEAP},
    {KEY, SDL_SCANCODE_X, SWING},
    {KEY, SDL_SCANCODE_J, SWING},
    {KEY, SDL_SCANCODE_R, REWIND},
    {KEY, SDL_SCANCODE_RETURN, RESTART},
    {KEY, SDL_SCANCODE_ESCAPE, LEAVE},
    {AXIS, SDL_CONTROLLER_AXIS_LEFTX, STICK},
    {BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT, LEFT},
    {BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, RIGHT},
    {BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, HURRY},
    {BUTTON, SDL_CONTROLLER_BUTTON_A, LEAP},
    {BUTTON, SDL_CONTROLLER_BUTTON_X, SWING},
    {BUTTON, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, REWIND},
    {BUTTON, SDL_CONTROLLER_BUTTON_START, RESTART},
};
SDL_COMPILE_TIME_ASSERT(bindings_fit, COUNT(bindings) <= MAX_BINDINGS);

static const struct {
    sling_event_id pressed, released;
} events[CONTROL_COUNT] = {
    [LEAP] = {HERO_EVENT_JUMP, HERO_EVENT_RELEASE},
    [SWING] = {HERO_EVENT_ATTACK, 0},
    [REWIND] = {REWIND_PRESSED, REWIND_RELEASED},
    [RESTART] = {RESTART_PRESSED, 0},
    [LEAVE] = {QUIT_ASKED, 0},
};

/* The strongest reading wins, so a control is held for as long as any key or button holds it. */
static float reading_of(const struct controls *controls, enum control control)
{
    float strongest = 0.0F;
    for (size_t device = 0; device < MAX_DEVICES; device++) {
        const float *readings = controls->devices[device].readings;
        for (size_t i = 0; i < COUNT(bindings); i++)
            if (bindings[i].control == control && fabsf(readings[i]) > fabsf(strongest))
                strongest = readings[i];
    }
    return strongest;
}

static float controls_stick(const struct controls *controls)
{
    const float tilt = reading_of(controls, STICK);
    if (fabsf(tilt) > DEAD_ZONE)
        return tilt;
    const float pace = reading_of(controls, HURRY) != 0.0F ? 1.0F : WALKING_STICK;
    return pace * (reading_of(controls, RIGHT) - reading_of(controls, LEFT));
}

void controls_send_stick(const struct controls *controls, sling_machine *machine)
{
    const hero_payload payload = {.stick = sling_pack_number(controls_stick(controls))};
    check(sling_send_with(machine, HERO_EVENT_STEER, &payload, sizeof payload));
}

/* Only changes become events, so a key's auto-repeat is not a second press. */
static void take_reading(struct controls *controls, sling_machine *game, struct device *device,
                         size_t binding, float reading)
{
    const enum control control = bindings[binding].control;
    const float stick_before = controls_stick(controls);
    const float reading_before = reading_of(controls, control);
    device->readings[binding] = reading;

    if (controls_stick(controls) != stick_before)
        controls_send_stick(controls, game);

    const sling_event_id event =
        reading != 0.0F ? events[control].pressed : events[control].released;
    if (event && reading_of(controls, control) != reading_before)
        check(sling_send(game, event));
}

/* A new device takes a free place. Returns NULL if there is none. */
static struct device *device_with(struct controls *controls, int32_t id)
{
    struct device *unused = NULL;
    for (size_t i = 0; i < MAX_DEVICES; i++) {
        struct device *device = &controls->devices[i];
        if (!device->in_use)
            unused = device;
        else if (device->id == id)
            return device;
    }
    if (unused)
        *unused = (struct device){.in_use = true, .id = id};
    return unused;
}

static void take_input(struct controls *controls, sling_machine *game, int32_t id,
                       enum input_type type, int code, float reading)
{
    struct device *device = device_with(controls, id);
    for (size_t i = 0; device && i < COUNT(bindings); i++)
        if (bindings[i].type == type && bindings[i].code == code)
            take_reading(controls, game, device, i, reading);
}

static void remove_gamepad(struct controls *controls, sling_machine *game, int32_t id)
{
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    struct device *device = device_with(controls, id);
    if (!device)
        return;
    for (size_t i = 0; i < COUNT(bindings); i++)
        take_reading(controls, game, device, i, 0.0F);
    device->in_use = false;
}

void controls_poll(struct controls *controls, sling_machine *game)
{
    SDL_Event event;
    while (!sling_finished(game) && SDL_PollEvent(&event)) {
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            take_input(controls, game, KEYBOARD, KEY, (int)event.key.keysym.scancode,
                       event.key.state);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            take_input(controls, game, event.cbutton.which, BUTTON, event.cbutton.button,
                       event.cbutton.state);
            break;
        case SDL_CONTROLLERAXISMOTION:
            take_input(controls, game, event.caxis.which, AXIS, event.caxis.axis,
                       (float)event.caxis.value / 32768.0F);
            break;
        case SDL_CONTROLLERDEVICEADDED:
            SDL_GameControllerOpen(event.cdevice.which);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            remove_gamepad(controls, game, event.cdevice.which);
            break;
        case SDL_QUIT:
            check(sling_send(game, QUIT_ASKED));
            break;
        default:
            break;
        }
    }
}

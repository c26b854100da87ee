#include "game.h"

#include "../example.h"

enum { BUFFER_MS = 120, REWIND_SPEED = 2 };

static void play(const sling_call *call)
{
    struct game *game = call->user;
    /* However long the player stares at the end, a rewind starts from just before it. */
    if (sling_is_in(game->world.hero, HERO_STATE_ALIVE))
        past_remember(&game->past, &game->world);
    world_step(&game->world);
}

static void go_back(const sling_call *call)
{
    struct game *game = call->user;
    for (int i = 0; i < REWIND_SPEED; i++)
        past_recall(&game->past, &game->world);
}

/* A hero from the past remembers the stick as it was then. */
static void resend_stick(const sling_call *call)
{
    struct game *game = call->user;
    controls_send_stick(&game->controls, game->world.hero);
}

static void restart(const sling_call *call)
{
    struct game *game = call->user;
    world_copy(&game->world, &game->beginning);
    past_forget(&game->past);
}

/* A press that comes a little early is kept until it can be taken. Only the latest one counts. */
static void buffer_press(const sling_call *call)
{
    struct game *game = call->user;
    check(sling_cancel(game->world.hero, call->event, 0));
    check(sling_send_buffered(game->world.hero, call->event, BUFFER_MS, NULL, 0));
}

static void pass_on(const sling_call *call)
{
    struct game *game = call->user;
    check(sling_send_with(game->world.hero, call->event, call->payload, call->payload_size));
}

static const sling_state_def states[] = {
    {.id = PLAYING, .name = "Playing", .enter = resend_stick, .update = {play}},
    {.id = REWINDING, .name = "Rewinding", .update = {go_back}},
    {.id = QUIT, .name = "Quit", .kind = SLING_FINAL},
};

static const sling_transition_def transitions[] = {
    {.from = PLAYING, .on = HERO_EVENT_STEER, .action = pass_on},
    {.from = PLAYING, .on = HERO_EVENT_RELEASE, .action = pass_on},
    {.from = PLAYING, .on = HERO_EVENT_JUMP, .action = buffer_press},
    {.from = PLAYING, .on = HERO_EVENT_ATTACK, .action = buffer_press},
    {.from = PLAYING, .on = RESTART_PRESSED, .to = PLAYING, .action = restart},
    {.from = PLAYING, .on = REWIND_PRESSED, .to = REWINDING},
    {.from = REWINDING, .on = REWIND_RELEASED, .to = PLAYING},
    {.on = QUIT_ASKED, .to = QUIT},
};

static sling_chart *game_chart_new(void)
{
    sling_builder *builder = sling_builder_new(NULL);
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_transitions(builder, SLING_ROWS(transitions));
    return finish_chart(builder);
}

struct game *game_new(void)
{
    struct game *game = calloc(1, sizeof *game);
    if (!game)
        return NULL;
    game->chart = game_chart_new();
    game->hero_chart = hero_build(NULL);
    game->enemy_chart = enemy_chart_new();
    game->machine = sling_machine_new(game->chart, game);
    if (!game->machine || !world_init(&game->world, game->hero_chart, game->enemy_chart) ||
        !world_init(&game->beginning, game->hero_chart, game->enemy_chart) ||
        !past_init(&game->past, game->hero_chart, game->enemy_chart)) {
        game_free(game);
        return NULL;
    }
    world_populate(&game->world);
    world_copy(&game->beginning, &game->world);
    check(sling_start(game->machine));
    return game;
}

void game_free(struct game *game)
{
    past_free(&game->past);
    world_free(&game->beginning);
    world_free(&game->world);
    sling_machine_free(game->machine);
    sling_chart_free(game->enemy_chart);
    sling_chart_free(game->hero_chart);
    sling_chart_free(game->chart);
    free(game);
}

void game_step(struct game *game)
{
    controls_poll(&game->controls, game->machine);
    if (!sling_finished(game->machine))
        check(sling_tick(game->machine, STEP_SECONDS));
}

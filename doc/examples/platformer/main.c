/* A small platformer. Start reading at hero.scxml. */
#include "game.h"
#include "recording.h"
#include "reloading.h"
#include "view.h"
#include "window.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: platformer [--record FILE] [--reload CHART]\n"
    "Reach the flag, with as many coins as you can.\n"
    "--record writes a recording, which `stateling debug FILE` shows.\n"
    "--reload runs the hero from a file such as hero.scxml, and takes up each edit.\n"
    "\n"
    "            keyboard          gamepad\n"
    "  move      arrows, A, D      left stick, pad\n"
    "  run       Shift             stick at full tilt, right shoulder\n"
    "  jump      Space, up, W      A\n"
    "  attack    X, J              X\n"
    "  rewind    hold R            hold left shoulder\n"
    "  restart   Enter             Start\n"
    "  quit      Escape\n";

/* After a longer stall the game goes on from where it was, rather than racing to catch up. */
enum { LONGEST_FRAME_MS = 100 };
enum { RELOAD_EVERY_MS = 250 };

static void run(struct game *game, struct window *window, struct recording *recording,
                struct watched_file *chart)
{
    static struct canvas canvas;
    uint32_t then = SDL_GetTicks();
    uint32_t owed_ms = 0;
    while (!sling_finished(game->machine)) {
        const uint32_t now = SDL_GetTicks();
        owed_ms += SDL_min(now - then, LONGEST_FRAME_MS);
        if (chart->path && now / RELOAD_EVERY_MS != then / RELOAD_EVERY_MS)
            reload_hero(game, chart);
        then = now;
        if (owed_ms < STEP_MS) {
            SDL_Delay(1);
            continue;
        }
        for (; owed_ms >= STEP_MS; owed_ms -= STEP_MS) {
            recording_begin_step(recording);
            game_step(game);
            recording_end_step(recording);
        }
        draw_game(&canvas, game);
        window_paint(window, &canvas);
        SDL_RenderPresent(window->renderer);
    }
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    struct watched_file chart = {0};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 < argc && SDL_strcmp(argv[i], "--record") == 0) {
            path = argv[i + 1];
        } else if (i + 1 < argc && SDL_strcmp(argv[i], "--reload") == 0) {
            chart.path = argv[i + 1];
        } else {
            const bool asked = SDL_strcmp(argv[i], "--help") == 0 || SDL_strcmp(argv[i], "-h") == 0;
            fputs(usage, asked ? stdout : stderr);
            return asked ? EXIT_SUCCESS : 2;
        }
    }
    struct window window;
    if (!window_open(&window))
        return EXIT_FAILURE;
    struct game *game = game_new();
    if (!game) {
        fputs("platformer: out of memory\n", stderr);
        window_close(&window);
        return EXIT_FAILURE;
    }
    const bool has_chart = !chart.path || reload_hero(game, &chart);
    if (!has_chart && !chart.text)
        fprintf(stderr, "platformer: cannot read %s\n", chart.path);
    struct recording *recording = has_chart && path ? recording_open(path, &game->world) : NULL;
    const bool can_play = has_chart && (recording || !path);
    if (can_play)
        run(game, &window, recording, &chart);
    watched_file_free(&chart);
    recording_close(recording);
    game_free(game);
    window_close(&window);
    return can_play ? EXIT_SUCCESS : EXIT_FAILURE;
}

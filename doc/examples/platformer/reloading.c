#include "reloading.h"

#include "../example.h"

#include <SDL.h>
#include <stateling/scxml.h>

static void print_message(const sling_scxml_message *message, void *context)
{
    (void)context;
    fprintf(stderr, "%s\n", message->formatted);
}

/* The past moves too, so that a rewind or a restart also runs on the new chart. */
static void move_heroes(struct game *game, const sling_chart *chart)
{
    check(world_move_hero(&game->beginning, chart, 0));
    for (int i = 0; i < PAST_STEPS; i++)
        check(world_move_hero(&game->past.steps[i], chart, 0));
    check(world_move_hero(&game->world, chart, SLING_MAP_CALLBACKS));
}

bool reload_hero(struct game *game, struct watched_file *file)
{
    char *text = SDL_LoadFile(file->path, NULL);
    if (!text) /* an editor may be replacing it just now */
        return false;
    const bool is_same = file->text && SDL_strcmp(text, file->text) == 0;
    SDL_free(file->text);
    file->text = text;
    if (is_same)
        return true;

    const sling_scxml_options how = {.size = sizeof how, .report = print_message};
    sling_chart *chart = hero_load(file->path, &usual_options, &how);
    if (!chart)
        return false;
    move_heroes(game, chart);
    sling_chart_free(game->hero_chart);
    game->hero_chart = chart;
    return true;
}

void watched_file_free(struct watched_file *file)
{
    SDL_free(file->text);
    file->text = NULL;
}

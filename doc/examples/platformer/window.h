/* SDL's window, which shows a canvas at any size. */
#ifndef PLATFORMER_WINDOW_H
#define PLATFORMER_WINDOW_H

#include "canvas.h"

#include <SDL.h>
#include <stdbool.h>

struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
};

/* Starts SDL too. On failure it says why on standard error, and there is nothing to close. */
bool window_open(struct window *window);
void window_close(struct window *window);
/* Fills the renderer's next frame; SDL_RenderPresent() shows it. */
void window_paint(struct window *window, const struct canvas *canvas);

#endif

// The display can go away at any moment: its server crashes, the session ends, or the window is
// killed. Left alone, the library that talks to it would end the program on the spot.
#pragma once

#include <SDL_video.h>

typedef struct {
    // Called from the middle of some call to SDL, so it must make none. It must not return.
    void (*on_loss)(void *data);
    void *data;
} DisplayLoss;

// Borrows `loss` until SDL is shut down. A loss that can be lived through arrives as SDL_QUIT.
void display_loss_watch(SDL_Window *window, DisplayLoss *loss);

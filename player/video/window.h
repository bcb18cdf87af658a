// The game's window, and SDL with it: free the Input before closing it.
#pragma once

#include <SDL_video.h>
#include <glib.h>
#include <stdbool.h>

// It starts hidden. Fails, saying so, when there is no display.
SDL_Window *window_open(SDL_Point size, bool fullscreen, GError **error);
void window_show(SDL_Window *window);
void window_close(SDL_Window *window);

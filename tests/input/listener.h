// An Input in play, with its threads running, and what its listener and its queue have been given:
// "+1" is key 1 down. Nothing here depends on how fast the machine is.
#pragma once

#include "input/input.h"

#include <SDL.h>
#include <stdatomic.h>

enum { LISTENER_MOST_KEYS = 512 };

typedef struct {
    SDL_Window *window;
    Input *input;
    InputEvent heard[LISTENER_MOST_KEYS];
    atomic_int heard_count;
    int checked_count;
} Listener;

void listener_open(Listener *listener, const char *bindings);
void listener_close(Listener *listener);
// Goes back into play, after another scene.
void listener_play(Listener *listener);

// Waits, with no pumping, for the next key to be this one. It must have been timed between
// `since_us` and now.
void listener_expect(Listener *listener, Key key, bool down, int64_t since_us);

// Pumps, as a frame does, and returns the keys and menu actions that come out.
char *listener_pump(Listener *listener);

#define assert_pumped(listener, expected)                  \
    G_STMT_START {                                         \
        g_autofree char *pumped = listener_pump(listener); \
        g_assert_cmpstr(pumped, ==, expected);             \
    }                                                      \
    G_STMT_END

#include "listener.h"

static void hear(void *data, Key key, bool down, int64_t system_us) {
    Listener *listener = data;
    g_assert_cmpint(listener->heard_count, <, LISTENER_MOST_KEYS);
    listener->heard[listener->heard_count] =
        (InputEvent){.key = key, .down = down, .system_us = system_us};
    listener->heard_count++;
}

void listener_play(Listener *listener) {
    input_set_scene(listener->input, INPUT_IN_PLAY);
    input_set_listener(listener->input, (KeyListener){hear, listener});
}

void listener_open(Listener *listener, const char *bindings) {
    // Only the virtual joysticks, whatever is plugged into this machine.
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    g_assert_cmpint(SDL_Init(SDL_INIT_VIDEO), ==, 0);
    listener->window = SDL_CreateWindow("Test", 0, 0, 100, 100, 0);
    listener->input = input_new();
    Bindings parsed;
    g_assert_true(bindings_parse(&parsed, (Layout)MODE_7K, bindings, NULL));
    input_set_bindings(listener->input, &parsed);
    input_use_threads(listener->input, listener->window);
    listener_play(listener);
}

void listener_close(Listener *listener) {
    input_free(listener->input);
    SDL_DestroyWindow(listener->window);
    SDL_Quit();
}

void listener_expect(Listener *listener, Key key, bool down, int64_t since_us) {
    enum { PATIENCE_US = 30000000, STAMP_STEP_US = 2000 };
    while (listener->heard_count == listener->checked_count) {
        g_assert_cmpint(g_get_monotonic_time(), <, since_us + PATIENCE_US);
        g_usleep(200);
    }
    const InputEvent *heard = &listener->heard[listener->checked_count++];
    g_assert_cmpint(heard->key, ==, key);
    g_assert_cmpint(heard->down, ==, down);
    g_assert_cmpint(heard->system_us, >=, since_us - STAMP_STEP_US);
    g_assert_cmpint(heard->system_us, <=, g_get_monotonic_time());
}

char *listener_pump(Listener *listener) {
    SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, 0, SDL_LASTEVENT) > 0;)
        input_handle(listener->input, &event);
    GString *seen = g_string_new(NULL);
    for (InputEvent event; input_next(listener->input, &event);) {
        if (event.type == INPUT_KEY)
            g_string_append_printf(seen, " %c%s", event.down ? '+' : '-', key_name(event.key));
        else if (event.type == INPUT_ACTION)
            g_string_append(seen, " <action>");
    }
    return g_strchug(g_string_free(seen, false));
}

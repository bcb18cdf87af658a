#include "video/window.h"

#include "base/error.h"
#include "platform/platform.h"

#include <SDL.h>

enum { MIN_WIDTH = 320, MIN_HEIGHT = 180 };

static bool can_show(const char *driver) {
    // With no display SDL falls back to these, which would look like a hang.
    static const char *const BLIND[] = {"offscreen", "dummy", "evdev", NULL};
    return !g_strv_contains(BLIND, driver) && platform_can_try_video_driver(driver);
}

// The SDL_VIDEODRIVER variable overrides this.
static void choose_drivers(void) {
    g_autoptr(GString) drivers = g_string_new(NULL);
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
        if (can_show(SDL_GetVideoDriver(i)))
            g_string_append_printf(drivers, "%s%s", drivers->len ? "," : "", SDL_GetVideoDriver(i));
    SDL_SetHint(SDL_HINT_VIDEODRIVER, drivers->str);
}

SDL_Window *window_open(SDL_Point size, bool fullscreen, GError **error) {
    choose_drivers();
    SDL_SetHint(SDL_HINT_APP_NAME, "Beatfall");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        error_set(error, ERROR_FAILED,
                  "there is no display to open a window on; play and shmup also run --headless");
        return NULL;
    }
    // Otherwise SDL shows what our rasteriser draws through OpenGL, which is slow or absent then.
    if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN |
                     (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *window = SDL_CreateWindow("Beatfall", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, size.x, size.y, flags);
    if (!window) {
        error_set(error, ERROR_FAILED, "cannot open a window: %s", SDL_GetError());
        SDL_Quit();
        return NULL;
    }
    SDL_SetWindowMinimumSize(window, MIN_WIDTH, MIN_HEIGHT);
    return window;
}

void window_show(SDL_Window *window) {
    platform_set_window_title(window, "Beatfall");
    SDL_ShowWindow(window);
}

void window_close(SDL_Window *window) {
    SDL_DestroyWindow(window);
    SDL_Quit();
}

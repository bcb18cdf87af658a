#include "platform/platform.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <locale.h>
#include <signal.h>

bool platform_can_try_video_driver(const char *driver) {
    return !g_str_equal(driver, "wayland") || g_getenv("XDG_RUNTIME_DIR") != NULL;
}

// On X11 SDL labels the title with the locale's encoding, and xdotool and its like can read only
// the label that the plain locale gives.
void platform_set_window_title(SDL_Window *window, const char *title) {
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C");
    SDL_SetWindowTitle(window, title);
    setlocale(LC_CTYPE, locale);
}

// ---- Losing the display ----

// Xlib's own handler would exit before the next one is reached.
static int pass_over(Display *display) {
    return 0;
}

static void on_connection_lost(Display *display, void *data) {
    const PlatformDisplayLoss *loss = data;
    loss->on_loss(loss->data);
}

// Another program has destroyed the window, say. Xlib would exit, but the connection still works.
static int on_request_refused(Display *display, XErrorEvent *event) {
    enum { CAUSE_BYTES = 128 };
    char cause[CAUSE_BYTES] = "";
    XGetErrorText(display, event->error_code, cause, sizeof cause);
    (void)fprintf(stderr, "beatfall: warning: the display refused a request: %s\n", cause);
    (void)raise(SIGTERM);
    return 0;
}

// Only X11 needs this: SDL turns the end of a Wayland compositor into SDL_QUIT by itself.
void platform_watch_display(SDL_Window *window, PlatformDisplayLoss *loss) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11)
        return;
    XSetErrorHandler(on_request_refused);
    XSetIOErrorHandler(pass_over);
    XSetIOErrorExitHandler(system.info.x11.display, on_connection_lost, loss);
}

// ---- SDL keeps the screen awake, and these desktops have no such prompts ----

PlatformDesktopGuard *platform_desktop_guard_new(void) {
    return NULL;
}

void platform_desktop_guard_set(PlatformDesktopGuard *guard, PlatformAttention attention) {}

void platform_desktop_guard_free(PlatformDesktopGuard *guard) {}

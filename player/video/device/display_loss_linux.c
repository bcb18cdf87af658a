// Only X11 needs this: SDL turns the end of a Wayland compositor into SDL_QUIT by itself.
#include "video/device/display_loss.h"

#include <SDL_syswm.h>
#include <signal.h>

// Xlib's own handler would exit before the next one is reached.
static int pass_over(Display *display) {
    return 0;
}

static void on_connection_lost(Display *display, void *data) {
    const DisplayLoss *loss = data;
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

void display_loss_watch(SDL_Window *window, DisplayLoss *loss) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11)
        return;
    XSetErrorHandler(on_request_refused);
    XSetIOErrorHandler(pass_over);
    XSetIOErrorExitHandler(system.info.x11.display, on_connection_lost, loss);
}

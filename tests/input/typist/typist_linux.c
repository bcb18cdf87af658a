#include "support/support.h"
#include "typist.h"

#include <SDL_syswm.h>
#include <X11/extensions/XTest.h>
#include <unistd.h>

struct Typist {
    Display *display;
};

bool typist_find_desktop(char **argv) {
    if (g_getenv("BEATFALL_IN_DESKTOP") != NULL)
        return true;
    g_autofree char *screen = g_find_program_in_path("Xvfb");
    g_autofree char *sound = g_find_program_in_path("pulseaudio");
    g_autofree char *desktop = support_source_path("tests/virtual-desktop");
    g_setenv("BEATFALL_IN_DESKTOP", "1", true);
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true); // Xlib is unloaded before it could be excused
    if (screen != NULL && sound != NULL)
        execl(desktop, desktop, argv[0], (char *)NULL);
    return false;
}

Typist *typist_new(void) {
    return g_memdup2(&(Typist){XOpenDisplay(NULL)}, sizeof(Typist));
}

void typist_free(Typist *typist) {
    XCloseDisplay(typist->display);
    g_free(typist);
}

void typist_press(Typist *typist, unsigned code, bool down) {
    XTestFakeKeyEvent(typist->display, code + 8, down, CurrentTime);
    XSync(typist->display, False);
}

unsigned typist_code(unsigned index) {
    return index < 127 ? index + 1 : 0;
}

void typist_focus(Typist *typist, SDL_Window *window) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    g_assert_true(SDL_GetWindowWMInfo(window, &system));
    XSetInputFocus(typist->display, system.info.x11.window, RevertToNone, CurrentTime);
    XSync(typist->display, False);
}

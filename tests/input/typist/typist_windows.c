#include "typist.h"

#include <glib.h>
#include <windows.h>

bool typist_find_desktop(char **argv) {
    HWND window = CreateWindowW(L"Static", NULL, WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    return window != NULL && DestroyWindow(window);
}

Typist *typist_new(void) {
    return NULL;
}

void typist_free(Typist *typist) {}

void typist_press(Typist *typist, unsigned code, bool down) {
    INPUT key = {.type = INPUT_KEYBOARD,
                 .ki = {.wVk = (WORD)MapVirtualKeyW(code, MAPVK_VSC_TO_VK_EX),
                        .wScan = LOBYTE(code),
                        .dwFlags = (HIBYTE(code) != 0 ? KEYEVENTF_EXTENDEDKEY : 0) |
                                   (down ? 0 : KEYEVENTF_KEYUP)}};
    g_assert_cmpuint(SendInput(1, &key, sizeof key), ==, 1);
}

// None that the desktop would act on.
unsigned typist_code(unsigned index) {
    enum { LAST_IN_ROWS = 0x36 };
    static const unsigned OTHERS[] = {0x39,   0x4A,   0x4E,   0x56,   0xE01C, 0xE01D,
                                      0xE035, 0xE047, 0xE048, 0xE049, 0xE04B, 0xE04D,
                                      0xE04F, 0xE050, 0xE051, 0xE052, 0xE053, 0};
    return index < LAST_IN_ROWS ? index + 1 : OTHERS[index - LAST_IN_ROWS];
}

void typist_focus(Typist *typist, SDL_Window *window) {
    SDL_RaiseWindow(window);
}

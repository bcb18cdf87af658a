#include "platform/platform.h"

#include <SDL.h>
#include <windows.h>

bool platform_can_try_video_driver(const char *driver) {
    return true;
}

void platform_set_window_title(SDL_Window *window, const char *title) {
    SDL_SetWindowTitle(window, title);
}

// The display outlives every program here.
void platform_watch_display(SDL_Window *window, PlatformDisplayLoss *loss) {}

// ---- Keeping the desktop out of the game ----

// Five presses of Shift, holding Shift, and holding Num Lock. Each setting is a size and then
// flags, of which the two that matter here have the same values in all three.
static const struct {
    UINT get, set, size;
} SHORTCUTS[] = {
    {SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, sizeof(STICKYKEYS)},
    {SPI_GETFILTERKEYS, SPI_SETFILTERKEYS, sizeof(FILTERKEYS)},
    {SPI_GETTOGGLEKEYS, SPI_SETTOGGLEKEYS, sizeof(TOGGLEKEYS)},
};

struct PlatformDesktopGuard {
    PlatformAttention attention;
    bool is_switched_off[G_N_ELEMENTS(SHORTCUTS)]; // by us
};

// Whether it changed. Whoever has the aid itself on keeps its shortcut. Nothing is saved, so even
// after a crash the shortcut is back at the next sign-in.
static bool switch_shortcut(size_t index, bool is_on) {
    FILTERKEYS setting = {.cbSize = SHORTCUTS[index].size}; // the largest of the three
    if (!SystemParametersInfoW(SHORTCUTS[index].get, setting.cbSize, &setting, 0) ||
        (!is_on && setting.dwFlags & FKF_FILTERKEYSON) ||
        is_on == ((setting.dwFlags & FKF_HOTKEYACTIVE) != 0))
        return false;
    setting.dwFlags ^= FKF_HOTKEYACTIVE;
    return SystemParametersInfoW(SHORTCUTS[index].set, setting.cbSize, &setting, 0);
}

// A keyboard hook would delay every key. A process has one registration for the keyboard, so this
// keeps whatever else has been asked of it.
static void switch_windows_key(bool is_on) {
    enum { DESKTOP_PAGE = 1, KEYBOARD = 6, MOST_DEVICES = 16 };
    RAWINPUTDEVICE devices[MOST_DEVICES] = {0};
    GetRegisteredRawInputDevices(devices, &(UINT){MOST_DEVICES}, sizeof *devices);
    RAWINPUTDEVICE keyboard = {.usUsagePage = DESKTOP_PAGE, .usUsage = KEYBOARD};
    for (size_t i = 0; i < MOST_DEVICES; i++)
        if (devices[i].usUsagePage == DESKTOP_PAGE && devices[i].usUsage == KEYBOARD)
            keyboard = devices[i];
    keyboard.dwFlags = (keyboard.dwFlags & ~RIDEV_NOHOTKEYS) | (is_on ? 0 : RIDEV_NOHOTKEYS);
    RegisterRawInputDevices(&keyboard, 1, sizeof keyboard);
}

PlatformDesktopGuard *platform_desktop_guard_new(void) {
    return g_new0(PlatformDesktopGuard, 1);
}

void platform_desktop_guard_set(PlatformDesktopGuard *guard, PlatformAttention attention) {
    if (attention == guard->attention)
        return;
    bool is_away = attention == PLATFORM_AWAY, is_playing = attention == PLATFORM_PLAYING;
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++) {
        if (is_away && guard->is_switched_off[i])
            switch_shortcut(i, true);
        guard->is_switched_off[i] =
            !is_away && (guard->is_switched_off[i] || switch_shortcut(i, false));
    }
    if (is_playing || guard->attention == PLATFORM_PLAYING)
        switch_windows_key(!is_playing);
    // SDL turns the screen saver away, but a controller does not count as use for sleep.
    SetThreadExecutionState(ES_CONTINUOUS |
                            (is_playing ? ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED : 0));
    guard->attention = attention;
}

void platform_desktop_guard_free(PlatformDesktopGuard *guard) {
    if (guard != NULL)
        platform_desktop_guard_set(guard, PLATFORM_AWAY);
    g_free(guard);
}

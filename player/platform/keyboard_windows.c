// A window's messages wait for the thread that draws it, and their time moves in steps of 10 to
// 16 ms. So Raw Input is sent to a hidden window on a thread of its own, and timed as it arrives.
#include "platform/key_places.h"
#include "platform/platform.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <windows.h>

struct PlatformKeyboard {
    PlatformKeySink sink;
    HWND game;
    HWND receiver; // NULL if it could not be made
    HANDLE is_ready, is_to_stop;
    GThread *thread;
    bool is_held_elsewhere[SDL_NUM_SCANCODES];
};

void platform_enable_key_times(void) {}

bool platform_key_time(const SDL_Event *event, int64_t now_us, int64_t *system_us) {
    return false;
}

// A process has one registration for the keyboard, and this keeps what the desktop guard has asked
// of it. Ordinary key messages go on as before.
static bool send_raw_keys_to(HWND receiver) {
    enum { DESKTOP_PAGE = 1, KEYBOARD = 6, MOST_DEVICES = 16 };
    RAWINPUTDEVICE devices[MOST_DEVICES] = {0};
    GetRegisteredRawInputDevices(devices, &(UINT){MOST_DEVICES}, sizeof *devices);
    RAWINPUTDEVICE keyboard = {.usUsagePage = DESKTOP_PAGE,
                               .usUsage = KEYBOARD,
                               .dwFlags = receiver != NULL ? RIDEV_INPUTSINK : 0,
                               .hwndTarget = receiver};
    for (size_t i = 0; i < MOST_DEVICES; i++)
        if (devices[i].usUsagePage == DESKTOP_PAGE && devices[i].usUsage == KEYBOARD)
            keyboard.dwFlags |= devices[i].dwFlags & RIDEV_NOHOTKEYS;
    return RegisterRawInputDevices(&keyboard, 1, sizeof keyboard);
}

// Every key of the desktop arrives here. One that goes down while the game is not in front counts
// as up, also if it still repeats when the game is.
static void take_raw_input(PlatformKeyboard *self, HRAWINPUT handle) {
    enum { E0_PREFIX = 0xE000 };
    int64_t now_us = g_get_monotonic_time();
    RAWINPUT input = {0};
    if (GetRawInputData(handle, RID_INPUT, &input, &(UINT){sizeof input}, sizeof input.header) ==
            (UINT)-1 ||
        input.header.dwType != RIM_TYPEKEYBOARD)
        return;
    const RAWKEYBOARD *key = &input.data.keyboard;
    SDL_Scancode scancode =
        key_place(KEY_CODES_WINDOWS, key->MakeCode | (key->Flags & RI_KEY_E0 ? E0_PREFIX : 0));
    bool down = !(key->Flags & RI_KEY_BREAK);
    bool is_pause_key = key->Flags & RI_KEY_E1; // which begins with Ctrl's code
    if (scancode == SDL_SCANCODE_UNKNOWN || is_pause_key)
        return;
    bool *is_elsewhere = &self->is_held_elsewhere[scancode];
    *is_elsewhere = down && (*is_elsewhere || GetForegroundWindow() != self->game);
    self->sink.take(self->sink.data, scancode, down && !*is_elsewhere, now_us);
}

static void take_messages(PlatformKeyboard *self) {
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        if (message.message == WM_INPUT)
            take_raw_input(self, (HRAWINPUT)message.lParam);
        DispatchMessageW(&message);
    }
}

static void *read_keys(void *data) {
    PlatformKeyboard *self = data;
    platform_raise_thread_priority(platform_thread_id());
    self->receiver =
        CreateWindowExW(0, L"Message", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    SetEvent(self->is_ready);
    if (self->receiver == NULL)
        return NULL;
    while (MsgWaitForMultipleObjectsEx(1, &self->is_to_stop, INFINITE, QS_ALLINPUT,
                                       MWMO_INPUTAVAILABLE) == WAIT_OBJECT_0 + 1)
        take_messages(self);
    take_messages(self);
    DestroyWindow(self->receiver);
    return NULL;
}

PlatformKeyboard *platform_keyboard_start(SDL_Window *window, PlatformKeySink sink) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_WINDOWS)
        return NULL;
    PlatformKeyboard *self = g_new(PlatformKeyboard, 1);
    *self = (PlatformKeyboard){.sink = sink,
                               .game = system.info.win.window,
                               .is_ready = CreateEventW(NULL, TRUE, FALSE, NULL),
                               .is_to_stop = CreateEventW(NULL, TRUE, FALSE, NULL)};
    self->thread = g_thread_new("keyboard", read_keys, self);
    WaitForSingleObject(self->is_ready, INFINITE);
    if (self->receiver != NULL && send_raw_keys_to(self->receiver))
        return self;
    platform_keyboard_stop(self);
    return NULL;
}

void platform_keyboard_stop(PlatformKeyboard *keyboard) {
    send_raw_keys_to(NULL);
    SetEvent(keyboard->is_to_stop);
    g_thread_join(keyboard->thread);
    CloseHandle(keyboard->is_ready);
    CloseHandle(keyboard->is_to_stop);
    g_free(keyboard);
}

// X11 and Wayland both send a window's keys to every listener that asks, and only while it has the
// focus. So the thread is a second listener beside SDL, and needs no access to the devices.
#include "platform/key_places.h"
#include "platform/platform.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <wayland-client.h>

enum { X11_KEYCODE_COUNT = 256, X11_FIRST_KEYCODE = 8 };

typedef struct {
    Display *display; // a connection of our own
    bool is_lost;
    SDL_Scancode scancodes[X11_KEYCODE_COUNT];
    bool is_down[X11_KEYCODE_COUNT];
} X11Keys;

typedef struct {
    struct wl_display *display;   // SDL's
    struct wl_event_queue *queue; // ours
    struct wl_registry *registry;
    struct wl_seat *seat;
    struct wl_keyboard *keyboard;
} WaylandKeys;

struct PlatformKeyboard {
    PlatformKeySink sink;
    int stop_signal; // an eventfd
    GThreadFunc read_keys;
    GThread *thread;
    int64_t thread_id;
    X11Keys x11;
    WaylandKeys wayland;
};

// ---- The time of a key ----

// Both systems count CLOCK_MONOTONIC in 32 bits of whole milliseconds, rounded down.
static bool time_of_stamp(uint32_t stamp_ms, int64_t now_us, int64_t *system_us) {
    // Older than this, the stamp is from another clock: the server is on another machine.
    enum { MAX_AGE_MS = 2000, PROMPT_US = 1250 };
    int64_t now_ms = now_us / 1000;
    uint32_t age_ms = (uint32_t)now_ms - stamp_ms;
    if (age_ms > MAX_AGE_MS)
        return false;
    // A key that is read promptly is timed more finely by the reading than by its stamp.
    int64_t stamp_us = (now_ms - age_ms) * 1000;
    *system_us = now_us - stamp_us < PROMPT_US ? MIN(now_us, stamp_us + 999) : stamp_us + 500;
    return true;
}

void platform_enable_key_times(void) {
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

bool platform_key_time(const SDL_Event *event, int64_t now_us, int64_t *system_us) {
    if (event->type != SDL_SYSWMEVENT || event->syswm.msg->subsystem != SDL_SYSWM_X11)
        return false;
    const XEvent *native = &event->syswm.msg->msg.x11.event;
    return (native->type == KeyPress || native->type == KeyRelease) &&
           time_of_stamp((uint32_t)native->xkey.time, now_us, system_us);
}

// ---- The thread ----

// A stamp of 0 is none.
static void report(const PlatformKeyboard *self, SDL_Scancode scancode, bool down,
                   uint32_t stamp_ms) {
    int64_t system_us = g_get_monotonic_time();
    if (stamp_ms != 0)
        time_of_stamp(stamp_ms, system_us, &system_us);
    if (scancode != SDL_SCANCODE_UNKNOWN)
        self->sink.take(self->sink.data, scancode, down, system_us);
}

// False once the thread is to stop.
static bool wait_for_events(const PlatformKeyboard *self, int connection) {
    struct pollfd watched[] = {{.fd = self->stop_signal, .events = POLLIN},
                               {.fd = connection, .events = POLLIN}};
    return poll(watched, G_N_ELEMENTS(watched), -1) < 0 || watched[0].revents == 0;
}

// ---- X11 ----

// SDL follows these where the player has moved them, as in making Caps Lock a Ctrl.
static const struct {
    KeySym symbol;
    SDL_Scancode scancode;
} MOVABLE_KEYS[] = {
    {XK_Caps_Lock, SDL_SCANCODE_CAPSLOCK}, {XK_Control_L, SDL_SCANCODE_LCTRL},
    {XK_Control_R, SDL_SCANCODE_RCTRL},    {XK_Shift_L, SDL_SCANCODE_LSHIFT},
    {XK_Shift_R, SDL_SCANCODE_RSHIFT},     {XK_Alt_L, SDL_SCANCODE_LALT},
    {XK_Alt_R, SDL_SCANCODE_RALT},         {XK_Super_L, SDL_SCANCODE_LGUI},
    {XK_Super_R, SDL_SCANCODE_RGUI},
};

// False for a server that does not number its keys as Linux does, as some remote ones do not.
static bool map_x11_keys(X11Keys *x11) {
    for (unsigned code = X11_FIRST_KEYCODE; code < X11_KEYCODE_COUNT; code++) {
        KeySym symbol = XkbKeycodeToKeysym(x11->display, (KeyCode)code, 0, 0);
        x11->scancodes[code] = key_place(KEY_CODES_LINUX, code - X11_FIRST_KEYCODE);
        for (size_t i = 0; i < G_N_ELEMENTS(MOVABLE_KEYS); i++) {
            if (MOVABLE_KEYS[i].symbol == symbol)
                x11->scancodes[code] = MOVABLE_KEYS[i].scancode;
        }
    }
    return x11->scancodes[XKeysymToKeycode(x11->display, XK_Home)] == SDL_SCANCODE_HOME;
}

static void set_x11_key(PlatformKeyboard *self, unsigned code, bool down, Time stamp_ms) {
    if (code >= X11_KEYCODE_COUNT || self->x11.is_down[code] == down)
        return;
    self->x11.is_down[code] = down;
    report(self, self->x11.scancodes[code], down, (uint32_t)stamp_ms);
}

static bool is_in_keymap(const char *keymap, unsigned code) {
    return keymap[code / CHAR_BIT] & 1 << code % CHAR_BIT;
}

// The keyboard is back from another program. A key that went down there will repeat here, and is
// to count as up until it is pressed again.
static void take_x11_keymap(PlatformKeyboard *self, const char *keymap) {
    for (unsigned code = X11_FIRST_KEYCODE; code < X11_KEYCODE_COUNT; code++) {
        if (self->x11.is_down[code] == is_in_keymap(keymap, code))
            continue;
        self->x11.is_down[code] = is_in_keymap(keymap, code);
        report(self, self->x11.scancodes[code], false, 0);
    }
}

static void take_x11_event(PlatformKeyboard *self, const XEvent *event) {
    if (event->type == KeyPress || event->type == KeyRelease) {
        // It may have been held since before we listened.
        if (event->type == KeyRelease && event->xkey.keycode < X11_KEYCODE_COUNT)
            self->x11.is_down[event->xkey.keycode] = true;
        set_x11_key(self, event->xkey.keycode, event->type == KeyPress, event->xkey.time);
    } else if (event->type == KeymapNotify) {
        take_x11_keymap(self, event->xkeymap.key_vector);
    }
}

static void take_x11_events(PlatformKeyboard *self) {
    while (!self->x11.is_lost && XPending(self->x11.display) > 0) {
        XEvent event;
        XNextEvent(self->x11.display, &event);
        take_x11_event(self, &event);
    }
}

static void *read_x11(void *data) {
    PlatformKeyboard *self = data;
    X11Keys *x11 = &self->x11;
    do
        take_x11_events(self);
    while (!x11->is_lost && wait_for_events(self, ConnectionNumber(x11->display)));
    if (!x11->is_lost)
        XSync(x11->display, False);
    take_x11_events(self);
    // Not from another thread: after a loss, Xlib leaves the display locked to this one.
    XCloseDisplay(x11->display);
    return NULL;
}

// In place of Xlib's exit. The main thread meets the same loss, and saves what it must.
static void note_x11_loss(Display *display, void *data) {
    ((X11Keys *)data)->is_lost = true;
}

// Their presses came through SDL, or went to another program.
static void note_held_x11_keys(X11Keys *x11) {
    char keymap[X11_KEYCODE_COUNT / CHAR_BIT] = {0};
    XQueryKeymap(x11->display, keymap);
    for (unsigned code = X11_FIRST_KEYCODE; code < X11_KEYCODE_COUNT; code++)
        x11->is_down[code] = is_in_keymap(keymap, code);
}

static bool open_x11(X11Keys *x11, Display *of_sdl, Window window) {
    x11->display = XOpenDisplay(DisplayString(of_sdl));
    if (x11->display == NULL)
        return false;
    XSetIOErrorExitHandler(x11->display, note_x11_loss, x11);
    // Otherwise a held key repeats as releases and presses.
    Bool hides_repeats = False;
    XkbSetDetectableAutoRepeat(x11->display, True, &hides_repeats);
    if (hides_repeats && map_x11_keys(x11)) {
        note_held_x11_keys(x11);
        XSelectInput(x11->display, window, KeyPressMask | KeyReleaseMask | KeymapStateMask);
        XSync(x11->display, False);
        if (!x11->is_lost)
            return true;
    }
    XCloseDisplay(x11->display);
    return false;
}

// ---- Wayland ----

// The first in which a seat can be let go.
enum { SEAT_VERSION = 5 };

static void on_keymap(void *data, struct wl_keyboard *keyboard, uint32_t format, int32_t file,
                      uint32_t size) {
    close(file);
}

static void on_enter(void *data, struct wl_keyboard *keyboard, uint32_t serial,
                     struct wl_surface *surface, struct wl_array *keys) {}

static void on_leave(void *data, struct wl_keyboard *keyboard, uint32_t serial,
                     struct wl_surface *surface) {}

static void on_key(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t stamp_ms,
                   uint32_t code, uint32_t state) {
    report(data, key_place(KEY_CODES_LINUX, code), state != WL_KEYBOARD_KEY_STATE_RELEASED,
           stamp_ms);
}

static void on_modifiers(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t held,
                         uint32_t latched, uint32_t locked, uint32_t group) {}

static void on_repeat(void *data, struct wl_keyboard *keyboard, int32_t rate, int32_t delay) {}

static void on_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
    static const struct wl_keyboard_listener LISTENER = {on_keymap, on_enter,     on_leave,
                                                         on_key,    on_modifiers, on_repeat};
    WaylandKeys *wayland = &((PlatformKeyboard *)data)->wayland;
    if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD)) {
        g_clear_pointer(&wayland->keyboard, wl_keyboard_release);
    } else if (wayland->keyboard == NULL) {
        wayland->keyboard = wl_seat_get_keyboard(seat);
        wl_keyboard_add_listener(wayland->keyboard, &LISTENER, data);
    }
}

static void on_seat_name(void *data, struct wl_seat *seat, const char *name) {}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version) {
    static const struct wl_seat_listener LISTENER = {on_capabilities, on_seat_name};
    WaylandKeys *wayland = &((PlatformKeyboard *)data)->wayland;
    if (wayland->seat != NULL || !g_str_equal(interface, wl_seat_interface.name) ||
        version < SEAT_VERSION)
        return;
    wayland->seat = wl_registry_bind(registry, name, &wl_seat_interface, SEAT_VERSION);
    wl_seat_add_listener(wayland->seat, &LISTENER, data);
}

static void on_global_gone(void *data, struct wl_registry *registry, uint32_t name) {}

static void close_wayland(WaylandKeys *wayland) {
    g_clear_pointer(&wayland->keyboard, wl_keyboard_release);
    g_clear_pointer(&wayland->seat, wl_seat_release);
    wl_registry_destroy(wayland->registry);
    wl_event_queue_destroy(wayland->queue);
}

// Whichever thread reads the connection sorts its events into both SDL's queue and ours.
static void *read_wayland(void *data) {
    PlatformKeyboard *self = data;
    WaylandKeys *wayland = &self->wayland;
    while (wl_display_dispatch_queue_pending(wayland->display, wayland->queue) >= 0) {
        if (wl_display_prepare_read_queue(wayland->display, wayland->queue) != 0)
            continue;
        wl_display_flush(wayland->display);
        if (!wait_for_events(self, wl_display_get_fd(wayland->display))) {
            wl_display_cancel_read(wayland->display);
            wl_display_roundtrip_queue(wayland->display, wayland->queue);
            break;
        }
        wl_display_read_events(wayland->display);
    }
    close_wayland(wayland);
    return NULL;
}

static bool open_wayland(PlatformKeyboard *self, struct wl_display *display) {
    static const struct wl_registry_listener LISTENER = {on_global, on_global_gone};
    WaylandKeys *wayland = &self->wayland;
    wayland->display = display;
    wayland->queue = wl_display_create_queue(display);
    struct wl_display *on_our_queue = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)on_our_queue, wayland->queue);
    wayland->registry = wl_display_get_registry(on_our_queue);
    wl_proxy_wrapper_destroy(on_our_queue);
    wl_registry_add_listener(wayland->registry, &LISTENER, self);
    wl_display_roundtrip_queue(display, wayland->queue);
    if (wayland->seat == NULL)
        close_wayland(wayland);
    return wayland->seat != NULL;
}

// ---- Starting and stopping ----

static GThreadFunc open_keys(PlatformKeyboard *self, SDL_Window *window) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system))
        return NULL;
    if (system.subsystem == SDL_SYSWM_X11 &&
        open_x11(&self->x11, system.info.x11.display, system.info.x11.window))
        return read_x11;
    if (system.subsystem == SDL_SYSWM_WAYLAND && open_wayland(self, system.info.wl.display))
        return read_wayland;
    return NULL;
}

static void *raise_priority(void *data) {
    platform_raise_thread_priority(((const PlatformKeyboard *)data)->thread_id);
    return NULL;
}

// Keys must not pile up while a service is asked for the priority, so another thread asks.
static void *run(void *data) {
    PlatformKeyboard *self = data;
    self->thread_id = platform_thread_id();
    GThread *asker = g_thread_new("priority", raise_priority, self);
    self->read_keys(self);
    return g_thread_join(asker);
}

PlatformKeyboard *platform_keyboard_start(SDL_Window *window, PlatformKeySink sink) {
    g_autofree PlatformKeyboard *self = g_new0(PlatformKeyboard, 1);
    self->sink = sink;
    self->stop_signal = eventfd(0, EFD_CLOEXEC);
    if (self->stop_signal < 0)
        return NULL;
    self->read_keys = open_keys(self, window);
    if (self->read_keys == NULL) {
        close(self->stop_signal);
        return NULL;
    }
    self->thread = g_thread_new("keyboard", run, self);
    return g_steal_pointer(&self);
}

void platform_keyboard_stop(PlatformKeyboard *keyboard) {
    eventfd_write(keyboard->stop_signal, 1);
    g_thread_join(keyboard->thread);
    close(keyboard->stop_signal);
    g_free(keyboard);
}

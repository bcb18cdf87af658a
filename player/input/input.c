// Devices report changes; they are debounced, looked up in the bindings, and queued as events.
// All of that happens under one lock, on whichever thread has read the change.
#include "input/input.h"

#include "input/devices/debounce.h"
#include "input/devices/midi.h"
#include "input/devices/pads.h"
#include "input/menu_actions.h"
#include "platform/platform.h"

#include <SDL.h>
#include <string.h>

#define TURN_STEPS_PER_ROW 3
// SDL and PortMidi have nothing to wait on, so they are polled, well within a fast pad's 1 ms.
#define POLL_US 250
#define POLL_WITHOUT_DEVICES_US 1000

// A control that is holding a Key down.
typedef struct {
    Control control;
    Key key;
} Hold;

struct Input {
    // The main thread's.
    SDL_Window *window;
    PlatformKeyboard *keyboard;
    GThread *poller;   // NULL while there are no threads
    bool has_key_time; // the window system's, for the key event that comes next
    int64_t key_time_us;

    PlatformMutex *mutex; // for the rest
    bool is_polling;
    // The keyboard's thread has reported these, so SDL's events for them are only echoes. Any key
    // that it cannot see still works, through SDL.
    bool is_read_on_thread[SDL_NUM_SCANCODES];
    KeyListener listener;

    Pads *pads;
    Midi *midi;
    Debounce *debounce;
    const int64_t *test_clock_us;

    Bindings bindings;
    FlightLanes flight_lanes;
    Control steered_by[CONTROL_MAX_PADS + 1]; // by pad: the last control that only a stick has
    InputScene scene;
    Key capturing;   // KEY_COUNT when not
    GArray *pressed; // of ControlChange: every control that is down, bound or not
    GArray *holds;
    MenuRepeat repeat;
    int part_row; // turntable steps that have not yet scrolled; up is positive
    unsigned presses[DEVICE_KIND_COUNT];
    ControlChange last_press;

    GArray *events; // of InputEvent
    int64_t latest_us;
};

static void lock(const Input *input) {
    platform_mutex_lock(input->mutex);
}

static void unlock(const Input *input) {
    platform_mutex_unlock(input->mutex);
}

static int64_t now_us(const Input *input) {
    return input->test_clock_us != NULL ? *input->test_clock_us : g_get_monotonic_time();
}

static void queue(Input *input, InputEvent event) {
    event.system_us = input->latest_us = MAX(event.system_us, input->latest_us);
    if (event.type == INPUT_KEY && input->listener.take != NULL)
        input->listener.take(input->listener.data, event.key, event.down, event.system_us);
    g_array_append_val(input->events, event);
}

static InputEvent event_from(InputEventType type, ControlChange change) {
    return (InputEvent){.type = type,
                        .system_us = change.system_us,
                        .control = change.control,
                        .down = change.down,
                        .is_analog = change.is_analog,
                        .on_gamepad = change.on_gamepad,
                        .steps = change.steps};
}

// ---- Keys ----

static bool is_gamepad_by_number(ControlChange change) {
    ControlKind kind = change.control.kind;
    return change.on_gamepad && kind != CONTROL_GAMEPAD_BUTTON && kind != CONTROL_GAMEPAD_AXIS;
}

// A joystick does not say what it is, so it is a rhythm controller until it has steered.
static bool flies_by_lanes(const Input *input, ControlChange change) {
    return input->bindings.layout == LAYOUT_SHMUP && !change.on_gamepad &&
           flight_lanes_serve(&input->flight_lanes, change.control.device) &&
           !flight_lanes_steers(&input->flight_lanes, input->steered_by[change.control.pad]);
}

// The shmup's bindings have both names, for gamepads, and numbers, for other joysticks.
static bool find_key(const Input *input, ControlChange change, Key *key) {
    if (input->bindings.layout == LAYOUT_SHMUP && is_gamepad_by_number(change))
        return false;
    if (!flies_by_lanes(input, change))
        return bindings_find(&input->bindings, change.control, key);
    if (!flight_lanes_find(&input->flight_lanes, change.control, key))
        return false;
    *key = flight_lanes_key(*key);
    return true;
}

static bool is_down(const Input *input, Key key) {
    for (unsigned i = 0; i < input->holds->len; i++) {
        if (g_array_index(input->holds, Hold, i).key == key)
            return true;
    }
    return false;
}

bool input_is_down(const Input *input, Key key) {
    lock(input);
    bool answer = is_down(input, key);
    unlock(input);
    return answer;
}

static void queue_key(Input *input, Key key, ControlChange change) {
    InputEvent event = event_from(INPUT_KEY, change);
    event.key = key;
    queue(input, event);
}

static void hold_key(Input *input, Key key, Control control) {
    Hold hold = {.control = control, .key = key};
    g_array_append_val(input->holds, hold);
}

static void press_key(Input *input, Key key, ControlChange change) {
    if (!is_down(input, key))
        queue_key(input, key, change);
    hold_key(input, key, change.control);
    input->presses[change.control.device]++;
}

static void release_control(Input *input, ControlChange change) {
    menu_repeat_release(&input->repeat, change.control);
    for (unsigned i = input->pressed->len; i-- > 0;) {
        if (control_matches(g_array_index(input->pressed, ControlChange, i).control,
                            change.control))
            g_array_remove_index(input->pressed, i);
    }
    for (unsigned i = input->holds->len; i-- > 0;) {
        Hold hold = g_array_index(input->holds, Hold, i);
        if (!control_matches(hold.control, change.control))
            continue;
        g_array_remove_index(input->holds, i);
        if (!is_down(input, hold.key))
            queue_key(input, hold.key, change);
    }
}

// ---- Menu actions ----

// With Start or Select held, the lanes set options instead.
static bool lanes_steer_menu(const Input *input, ControlChange change) {
    if (input->scene == INPUT_IN_PLAY || change.on_gamepad || is_down(input, KEY_START) ||
        is_down(input, KEY_SELECT))
        return false;
    return change.control.device != DEVICE_KEYBOARD ||
           (input->scene == INPUT_IN_SONG_LIST && !SDL_IsTextInputActive());
}

// A rhythm controller steers every menu alike, whatever its keys do to the ship.
static bool action_of_key(const Input *input, ControlChange change, Key key, MenuAction *action) {
    if (flies_by_lanes(input, change))
        flight_lanes_find(&input->flight_lanes, change.control, &key);
    return menu_action_of_key(key, action);
}

// `key` is KEY_COUNT for a control that is not bound.
static bool find_action(const Input *input, ControlChange change, Key key, MenuAction *action) {
    bool has_own_meaning = input->scene == INPUT_IN_PLAY
                               ? change.control.device == DEVICE_KEYBOARD && key == KEY_COUNT
                               : !is_gamepad_by_number(change);
    if (has_own_meaning && menu_action_of_control(change.control, action))
        return true;
    return !change.is_analog && lanes_steer_menu(input, change) &&
           action_of_key(input, change, key, action);
}

static void take_turn(Input *input, ControlChange change) {
    InputEvent event = event_from(INPUT_TURN, change);
    if (input->capturing != KEY_COUNT || !find_key(input, change, &event.key))
        return;
    queue(input, event);

    event.type = INPUT_ACTION;
    if (!lanes_steer_menu(input, change) || !action_of_key(input, change, event.key, &event.action))
        return;
    int way = event.action == ACTION_UP ? 1 : -1;
    for (input->part_row += way * change.steps; way * input->part_row >= TURN_STEPS_PER_ROW;
         input->part_row -= way * TURN_STEPS_PER_ROW)
        queue(input, event);
}

// ---- Capturing ----

// One movement is reported in several ways; this picks the one that suits the key.
static bool suits_capture(const Input *input, ControlChange change) {
    bool is_shmup = input->bindings.layout == LAYOUT_SHMUP;
    if (change.on_gamepad && is_gamepad_by_number(change) == is_shmup)
        return false;
    Lane lane = LANE_1;
    bool is_scratch = key_to_lane(input->capturing, &lane) && lane_is_scratch(lane);
    is_scratch |= input->capturing == KEY_STRIKE && change.control.device == DEVICE_CONTROLLER;
    return change.control.kind != (is_scratch ? CONTROL_AXIS : CONTROL_TURNTABLE);
}

static void capture(Input *input, ControlChange change) {
    if (!suits_capture(input, change))
        return;
    bool is_escape =
        change.control.kind == CONTROL_KEY && change.control.index == SDL_SCANCODE_ESCAPE;
    InputEvent event = event_from(is_escape ? INPUT_CAPTURE_CANCELLED : INPUT_CAPTURED, change);
    event.key = input->capturing;
    // Only double play needs to tell pads apart.
    Layout layout = input->bindings.layout;
    if (layout == LAYOUT_SHMUP || mode_sides((Mode)layout) == 1)
        event.control.pad = 0;
    queue(input, event);
    input->capturing = KEY_COUNT;
}

void input_capture(Input *input, Key key) {
    lock(input);
    input->capturing = key;
    input->repeat.is_held = false;
    midi_scan(input->midi);
    unlock(input);
}

void input_cancel_capture(Input *input) {
    lock(input);
    input->capturing = KEY_COUNT;
    unlock(input);
}

// ---- From devices to events ----

static void press_control(Input *input, ControlChange change) {
    input->last_press = change;
    if (flight_lanes_may_steer(change.control))
        input->steered_by[change.control.pad] = change.control;
    g_array_append_val(input->pressed, change);
    Key key = KEY_COUNT;
    if (find_key(input, change, &key))
        press_key(input, key, change);
    InputEvent event = event_from(INPUT_ACTION, change);
    if (find_action(input, change, key, &event.action)) {
        queue(input, event);
        menu_repeat_press(&input->repeat, event);
    }
}

static void take_debounced(void *data, ControlChange change) {
    Input *input = data;
    if (!change.down)
        release_control(input, change);
    else if (input->capturing != KEY_COUNT)
        capture(input, change);
    else
        press_control(input, change);
}

static void take_from_device(void *data, ControlChange change) {
    Input *input = data;
    if (change.steps > 0)
        take_turn(input, change);
    else
        debounce_take(input->debounce, change);
}

static ControlChange key_change(int scancode, bool down, int64_t system_us) {
    return (ControlChange){
        .control = {.kind = CONTROL_KEY, .index = scancode}, .system_us = system_us, .down = down};
}

static bool is_echo(const Input *input, const SDL_KeyboardEvent *event) {
    return event->keysym.scancode < SDL_NUM_SCANCODES &&
           input->is_read_on_thread[event->keysym.scancode];
}

static void handle_key(Input *input, const SDL_KeyboardEvent *event) {
    int64_t system_us = input->has_key_time ? input->key_time_us : now_us(input);
    input->has_key_time = false;
    if (!event->repeat && event->keysym.scancode != SDL_SCANCODE_UNKNOWN && !is_echo(input, event))
        debounce_take(input->debounce,
                      key_change(event->keysym.scancode, event->state == SDL_PRESSED, system_us));
}

// When the focus goes SDL releases every key, but of these that would be taken for an echo.
static void release_keys_of_thread(Input *input) {
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        if (input->is_read_on_thread[scancode])
            debounce_take(input->debounce, key_change(scancode, false, now_us(input)));
    }
}

static void announce_pad(Input *input, InputEventType type, int pad) {
    if (pad == 0)
        return;
    input->steered_by[pad] = (Control){0};
    debounce_release_pad(input->debounce, pad, now_us(input));
    queue(input, (InputEvent){.type = type,
                              .system_us = now_us(input),
                              .control = {.device = DEVICE_CONTROLLER, .pad = pad}});
}

void input_handle(Input *input, const SDL_Event *event) {
    lock(input);
    switch (event->type) {
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            release_keys_of_thread(input);
        break;
    case SDL_SYSWMEVENT:
        input->has_key_time = platform_key_time(event, now_us(input), &input->key_time_us);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(input, &event->key);
        break;
    case SDL_JOYDEVICEADDED:
        announce_pad(input, INPUT_PLUGGED, pads_plug(input->pads, event->jdevice.which));
        break;
    case SDL_JOYDEVICEREMOVED:
        announce_pad(input, INPUT_UNPLUGGED, pads_unplug(input->pads, event->jdevice.which));
        break;
    default:
        pads_handle(input->pads, event, now_us(input));
        break;
    }
    unlock(input);
}

void input_handle_midi(Input *input, uint8_t status, uint8_t first, uint8_t second) {
    int64_t system_us = now_us(input);
    lock(input);
    midi_handle(input->midi, status, first, second, system_us);
    unlock(input);
}

static void pass_time(Input *input) {
    int64_t now = now_us(input);
    pads_pass_time(input->pads, now);
    midi_pass_time(input->midi, now);
    debounce_pass_time(input->debounce, now);
}

// After a slow frame a tap looks held, because its release is still waiting to be read. SDL is
// pumped with the lock open: it may be slow, or lose the display and never return.
static void repeat_held_action(Input *input) {
    int64_t now = now_us(input);
    if (!input->repeat.is_held || now < input->repeat.next_us)
        return;
    unlock(input);
    SDL_PumpEvents();
    bool release_may_be_waiting =
        SDL_HasEvent(SDL_KEYUP) || SDL_HasEvents(SDL_JOYAXISMOTION, SDL_JOYBUTTONUP);
    lock(input);
    InputEvent repeat;
    if (!release_may_be_waiting && menu_repeat_next(&input->repeat, now, &repeat))
        queue(input, repeat);
}

bool input_next(Input *input, InputEvent *event) {
    lock(input);
    if (input->events->len == 0) {
        pass_time(input);
        repeat_held_action(input);
    }
    bool has_event = input->events->len > 0;
    if (has_event) {
        *event = g_array_index(input->events, InputEvent, 0);
        g_array_remove_index(input->events, 0);
    }
    unlock(input);
    return has_event;
}

// ---- Threads ----

// The keyboard has one to itself, since SDL may take long over a pad that has just been plugged in.

// Keys that are not bound are left to the main thread, where a screen may take them as commands.
static void take_from_keyboard(void *data, int scancode, bool down, int64_t system_us) {
    Input *input = data;
    ControlChange change = key_change(scancode, down, system_us);
    Key key = KEY_COUNT;
    lock(input);
    input->is_read_on_thread[scancode] |= find_key(input, change, &key);
    if (input->is_read_on_thread[scancode])
        debounce_take(input->debounce, change);
    unlock(input);
}

static void *poll_devices(void *data) {
    Input *input = data;
    platform_raise_thread_priority(platform_thread_id());
    for (bool is_polling = true; is_polling;) {
        lock(input);
        pass_time(input);
        is_polling = input->is_polling;
        bool has_pads = pads_are_plugged_in(input->pads);
        bool has_devices = has_pads || midi_is_plugged_in(input->midi);
        unlock(input);
        platform_sleep_us(has_devices ? POLL_US : POLL_WITHOUT_DEVICES_US);
        if (has_pads)
            SDL_JoystickUpdate();
    }
    return NULL;
}

static void start_threads(Input *input) {
    lock(input);
    pads_start_watching(input->pads);
    input->is_polling = true;
    unlock(input);
    input->poller = g_thread_new("pads and MIDI", poll_devices, input);
    input->keyboard =
        platform_keyboard_start(input->window, (PlatformKeySink){take_from_keyboard, input});
}

static int is_no_echo(void *input, SDL_Event *event) {
    return (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) || !is_echo(input, &event->key);
}

// Echoes that SDL has not yet handed over are dropped, or the next screen would get them as new.
static void stop_threads(Input *input) {
    lock(input);
    input->is_polling = false;
    unlock(input);
    g_thread_join(g_steal_pointer(&input->poller));
    SDL_PumpEvents();
    g_clear_pointer(&input->keyboard, platform_keyboard_stop);

    lock(input);
    pads_stop_watching(input->pads);
    SDL_FilterEvents(is_no_echo, input);
    if (SDL_GetKeyboardFocus() == NULL) // the news of that may still be in the queue
        release_keys_of_thread(input);
    memset(input->is_read_on_thread, 0, sizeof input->is_read_on_thread);
    unlock(input);
}

static void start_or_stop_threads(Input *input) {
    bool wants_threads = input->window != NULL && input->scene == INPUT_IN_PLAY;
    if (wants_threads && input->poller == NULL)
        start_threads(input);
    else if (!wants_threads && input->poller != NULL)
        stop_threads(input);
}

void input_use_threads(Input *input, SDL_Window *window) {
    input->window = window;
    start_or_stop_threads(input);
}

void input_set_listener(Input *input, KeyListener listener) {
    lock(input);
    input->listener = listener;
    unlock(input);
}

void input_forget_listener(Input *input, const void *data) {
    if (input->listener.data == data)
        input_set_listener(input, (KeyListener){0});
}

// ---- Setting up ----

Input *input_new(void) {
    Input *input = g_new0(Input, 1);
    input->mutex = platform_mutex_new();
    input->pads = pads_new((ChangeSink){take_from_device, input});
    input->midi = midi_new((ChangeSink){take_from_device, input});
    input->debounce = debounce_new((ChangeSink){take_debounced, input});
    input->pressed = g_array_new(false, false, sizeof(ControlChange));
    input->holds = g_array_new(false, false, sizeof(Hold));
    input->events = g_array_new(false, false, sizeof(InputEvent));
    input->capturing = KEY_COUNT;
    input_set_debounce_ms(input, INPUT_DEFAULT_DEBOUNCE_MS);
    bindings_parse(&input->bindings, (Layout)MODE_7K, BINDINGS_DEFAULT, NULL);
    platform_enable_key_times();
    SDL_StopTextInput();
    return input;
}

void input_free(Input *input) {
    if (input == NULL)
        return;
    input_use_threads(input, NULL);
    pads_free(input->pads);
    midi_free(input->midi);
    debounce_free(input->debounce);
    g_array_unref(input->pressed);
    g_array_unref(input->holds);
    g_array_unref(input->events);
    platform_mutex_free(input->mutex);
    g_free(input);
}

void input_set_bindings(Input *input, const Bindings *bindings) {
    lock(input);
    input->bindings = *bindings;
    if (input->holds->len > 0) // or a held turntable would scroll the next screen too
        input->repeat.is_held = false;
    g_array_set_size(input->holds, 0);
    for (unsigned i = 0; i < input->pressed->len; i++) {
        ControlChange change = g_array_index(input->pressed, ControlChange, i);
        Key key = KEY_COUNT;
        if (find_key(input, change, &key))
            hold_key(input, key, change.control);
    }
    memset(input->presses, 0, sizeof input->presses);
    if (bindings_use_device(bindings, DEVICE_MIDI))
        midi_scan(input->midi);
    unlock(input);
}

void input_set_flight_lanes(Input *input, const FlightLanes *lanes) {
    lock(input);
    input->flight_lanes = *lanes;
    if (flight_lanes_serve(lanes, DEVICE_MIDI))
        midi_scan(input->midi);
    unlock(input);
}

bool input_flies_by_lanes(const Input *input) {
    lock(input);
    bool answer = flies_by_lanes(input, input->last_press);
    unlock(input);
    return answer;
}

const Bindings *input_bindings(const Input *input) {
    return &input->bindings;
}

void input_set_scene(Input *input, InputScene scene) {
    if (scene == input->scene)
        return;
    if (input->poller != NULL) // first, so that what they have read counts as play
        stop_threads(input);
    lock(input);
    input->repeat.is_held = false;
    input->listener = (KeyListener){0};
    input->scene = scene;
    unlock(input);
    start_or_stop_threads(input);
}

void input_set_debounce_ms(Input *input, int debounce_ms) {
    lock(input);
    debounce_set_window_us(input->debounce, (int64_t)debounce_ms * 1000);
    unlock(input);
}

void input_set_turntables(Input *input, TurntableSetup setup) {
    lock(input);
    pads_set_turntables(input->pads, setup);
    midi_set_turntables(input->midi, setup);
    unlock(input);
}

void input_set_clock(Input *input, const int64_t *clock_us) {
    input->test_clock_us = clock_us;
}

DeviceKind input_device_used(const Input *input) {
    DeviceKind most = DEVICE_KEYBOARD;
    lock(input);
    for (DeviceKind kind = 0; kind < DEVICE_KIND_COUNT; kind++) {
        if (input->presses[kind] > input->presses[most])
            most = kind;
    }
    unlock(input);
    return most;
}

DeviceKind input_device_last(const Input *input) {
    lock(input);
    DeviceKind last = input->last_press.control.device;
    unlock(input);
    return last;
}

const char *input_pad_name(const Input *input, int pad) {
    return pads_name(input->pads, pad);
}

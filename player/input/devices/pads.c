#include "input/devices/pads.h"

#include "input/devices/axis.h"
#include "platform/platform.h"

#include <glib.h>

#define MAX_AXES 16

typedef struct {
    int number;
    SDL_Joystick *joystick;      // NULL while the number is free
    SDL_GameController *gamepad; // NULL unless it is one
    Axis axes[MAX_AXES];
    Axis gamepad_axes[SDL_CONTROLLER_AXIS_MAX];
} Pad;

typedef struct {
    SDL_Event event;
    int64_t system_us;
} TimedEvent;

struct Pads {
    TurntableSetup turntables;
    ChangeSink sink;
    bool has_started;
    Pad pads[CONTROL_MAX_PADS];

    bool is_watching;
    // SDL holds its own locks when it calls the watch, so that takes this one and no other.
    PlatformMutex *mutex;
    GArray *arrived; // of TimedEvent; what the mutex is for
    GArray *spare;
};

Pads *pads_new(ChangeSink sink) {
    Pads *pads = g_new0(Pads, 1);
    pads->sink = sink;
    pads->mutex = platform_mutex_new();
    pads->arrived = g_array_new(false, false, sizeof(TimedEvent));
    pads->spare = g_array_new(false, false, sizeof(TimedEvent));
    // Or on Windows, some pads' reports would wait for the thread that draws.
    SDL_SetHint(SDL_HINT_JOYSTICK_THREAD, "1");
    // Rhythm controllers go on working while a stream's chat window has the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    pads->has_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    return pads;
}

static void close_pad(Pad *pad) {
    g_clear_pointer(&pad->gamepad, SDL_GameControllerClose);
    g_clear_pointer(&pad->joystick, SDL_JoystickClose);
}

void pads_free(Pads *pads) {
    for (int i = 0; i < CONTROL_MAX_PADS; i++)
        close_pad(&pads->pads[i]);
    if (pads->has_started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    platform_mutex_free(pads->mutex);
    g_array_unref(pads->arrived);
    g_array_unref(pads->spare);
    g_free(pads);
}

static Pad *find_pad(Pads *pads, SDL_JoystickID id) {
    for (Pad *pad = pads->pads; pad < pads->pads + CONTROL_MAX_PADS; pad++) {
        if (pad->joystick != NULL && SDL_JoystickInstanceID(pad->joystick) == id)
            return pad;
    }
    return NULL;
}

static Control control_on(const Pad *pad, ControlKind kind, int index, int way) {
    return (Control){
        .device = DEVICE_CONTROLLER, .pad = pad->number, .kind = kind, .index = index, .way = way};
}

// SDL guesses a gamepad layout for many rhythm controllers, so only known models count.
static bool is_gamepad(int device_index) {
    return SDL_IsGameController(device_index) &&
           SDL_GameControllerTypeForIndex(device_index) != SDL_CONTROLLER_TYPE_UNKNOWN;
}

int pads_plug(Pads *pads, int device_index) {
    int free_index = 0;
    while (free_index < CONTROL_MAX_PADS && pads->pads[free_index].joystick != NULL)
        free_index++;
    if (free_index == CONTROL_MAX_PADS ||
        find_pad(pads, SDL_JoystickGetDeviceInstanceID(device_index)) != NULL)
        return 0;

    Pad *pad = &pads->pads[free_index];
    *pad = (Pad){.number = free_index + 1, .joystick = SDL_JoystickOpen(device_index)};
    if (pad->joystick == NULL)
        return 0;
    if (is_gamepad(device_index))
        pad->gamepad = SDL_GameControllerOpen(device_index);
    for (int i = 0; i < MAX_AXES; i++)
        pad->axes[i] = (Axis){.control = control_on(pad, CONTROL_AXIS, i, 0),
                              .on_gamepad = pad->gamepad != NULL,
                              .setup = pads->turntables};
    for (int i = 0; i < SDL_CONTROLLER_AXIS_MAX; i++)
        pad->gamepad_axes[i] =
            (Axis){.control = control_on(pad, CONTROL_GAMEPAD_AXIS, i, 0), .on_gamepad = true};
    return pad->number;
}

void pads_set_turntables(Pads *pads, TurntableSetup setup) {
    pads->turntables = setup;
    for (Pad *pad = pads->pads; pad < pads->pads + CONTROL_MAX_PADS; pad++)
        for (int i = 0; i < MAX_AXES; i++)
            axis_set_up(&pad->axes[i], setup);
}

int pads_unplug(Pads *pads, SDL_JoystickID id) {
    Pad *pad = find_pad(pads, id);
    if (pad == NULL)
        return 0;
    close_pad(pad);
    return pad->number;
}

static void report(Pads *pads, const Pad *pad, Control control, bool down, int64_t system_us) {
    pads->sink.take(pads->sink.data, (ControlChange){.control = control,
                                                     .system_us = system_us,
                                                     .down = down,
                                                     .on_gamepad = pad->gamepad != NULL});
}

static const struct {
    SDL_EventType first, last;
} MOVES[] = {{SDL_JOYAXISMOTION, SDL_JOYBUTTONUP},
             {SDL_CONTROLLERAXISMOTION, SDL_CONTROLLERBUTTONUP}};

static bool is_move(const SDL_Event *event) {
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++) {
        if (event->type >= MOVES[i].first && event->type <= MOVES[i].last)
            return true;
    }
    return false;
}

static void take_move(Pads *pads, const SDL_Event *event, int64_t system_us) {
    // All of these events keep `which` in the same place.
    Pad *pad = find_pad(pads, event->jbutton.which);
    if (pad == NULL)
        return;
    switch (event->type) {
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        report(pads, pad, control_on(pad, CONTROL_BUTTON, event->jbutton.button, 0),
               event->jbutton.state == SDL_PRESSED, system_us);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        report(pads, pad, control_on(pad, CONTROL_GAMEPAD_BUTTON, event->cbutton.button, 0),
               event->cbutton.state == SDL_PRESSED, system_us);
        break;
    case SDL_JOYHATMOTION:
        for (int way = SDL_HAT_UP; way <= SDL_HAT_LEFT; way <<= 1)
            report(pads, pad, control_on(pad, CONTROL_HAT, event->jhat.hat, way),
                   (event->jhat.value & way) != 0, system_us);
        break;
    case SDL_JOYAXISMOTION:
        if (event->jaxis.axis < MAX_AXES)
            axis_move(&pad->axes[event->jaxis.axis], event->jaxis.value, system_us, pads->sink);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
            axis_move(&pad->gamepad_axes[event->caxis.axis], event->caxis.value, system_us,
                      pads->sink);
        break;
    default:
        break;
    }
}

void pads_handle(Pads *pads, const SDL_Event *event, int64_t system_us) {
    if (!pads->is_watching && is_move(event))
        take_move(pads, event, system_us);
}

// ---- Watching ----

static int watch(void *data, SDL_Event *event) {
    Pads *pads = data;
    if (!is_move(event))
        return 0;
    TimedEvent timed = {*event, g_get_monotonic_time()};
    platform_mutex_lock(pads->mutex);
    g_array_append_val(pads->arrived, timed);
    platform_mutex_unlock(pads->mutex);
    return 0;
}

static void take_watched_moves(Pads *pads) {
    platform_mutex_lock(pads->mutex);
    GArray *moves = pads->arrived;
    pads->arrived = g_array_set_size(pads->spare, 0);
    pads->spare = moves;
    platform_mutex_unlock(pads->mutex);
    for (unsigned i = 0; i < moves->len; i++) {
        const TimedEvent *timed = &g_array_index(moves, TimedEvent, i);
        take_move(pads, &timed->event, timed->system_us);
    }
}

void pads_start_watching(Pads *pads) {
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++) {
        for (SDL_Event event;
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, MOVES[i].first, MOVES[i].last) > 0;)
            take_move(pads, &event, g_get_monotonic_time());
    }
    SDL_AddEventWatch(watch, pads);
    pads->is_watching = true;
}

void pads_stop_watching(Pads *pads) {
    SDL_DelEventWatch(watch, pads);
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++)
        SDL_FlushEvents(MOVES[i].first, MOVES[i].last);
    take_watched_moves(pads);
    pads->is_watching = false;
}

bool pads_are_plugged_in(const Pads *pads) {
    for (int i = 0; i < CONTROL_MAX_PADS; i++) {
        if (pads->pads[i].joystick != NULL)
            return true;
    }
    return false;
}

void pads_pass_time(Pads *pads, int64_t now_us) {
    if (pads->is_watching)
        take_watched_moves(pads);
    for (Pad *pad = pads->pads; pad < pads->pads + CONTROL_MAX_PADS; pad++) {
        for (int i = 0; pad->joystick != NULL && i < MAX_AXES; i++)
            axis_pass_time(&pad->axes[i], now_us, pads->sink);
    }
}

const char *pads_name(const Pads *pads, int pad) {
    if (pad < 1 || pad > CONTROL_MAX_PADS || pads->pads[pad - 1].joystick == NULL)
        return NULL;
    const char *name = SDL_JoystickName(pads->pads[pad - 1].joystick);
    return name != NULL ? name : "Controller";
}

#include "input/devices/midi.h"

#include "input/devices/axis.h"
#include "platform/platform.h"

#include <glib.h>
#include <portmidi.h>

#define CONTROLLER_COUNT 128
#define QUEUED_MESSAGES 1024

// Of 8192 each way. A flick must count at once, and a wheel that rests a little off must not.
#define BEND_PRESS_AT 512
#define BEND_RELEASE_AT 256

enum {
    NOTE_OFF = 0x80,
    NOTE_ON = 0x90,
    CONTROL_CHANGE = 0xB0,
    PITCH_BEND = 0xE0,
    KIND_MASK = 0xF0,
    DATA_BITS = 7,
    DATA_MASK = 0x7F,
    BEND_CENTRE = 0x2000,
};

struct Midi {
    ChangeSink sink;
    GPtrArray *streams; // NULL until PortMidi is started
    Axis controllers[CONTROLLER_COUNT];
    int bending; // 1, -1 or 0
};

Midi *midi_new(ChangeSink sink) {
    Midi *midi = g_new0(Midi, 1);
    midi->sink = sink;
    for (int i = 0; i < CONTROLLER_COUNT; i++)
        midi->controllers[i].control =
            (Control){.device = DEVICE_MIDI, .kind = CONTROL_AXIS, .index = i};
    return midi;
}

static void close_stream(void *stream) {
    Pm_Close(stream);
}

static void stop(Midi *midi) {
    if (midi->streams == NULL)
        return;
    g_clear_pointer(&midi->streams, g_ptr_array_unref);
    Pm_Terminate();
}

void midi_free(Midi *midi) {
    stop(midi);
    g_free(midi);
}

// Given no clock, PortMidi would start a timer thread. Messages are timed as they are read.
static PmTimestamp no_time(void *data) {
    return 0;
}

void midi_scan(Midi *midi) {
    PlatformQuiet *quiet = platform_quiet_begin();
    stop(midi);
    if (Pm_Initialize() == pmNoError)
        midi->streams = g_ptr_array_new_with_free_func(close_stream);
    for (PmDeviceID id = 0; midi->streams != NULL && id < Pm_CountDevices(); id++) {
        PortMidiStream *stream = NULL;
        if (Pm_GetDeviceInfo(id)->input &&
            Pm_OpenInput(&stream, id, NULL, QUEUED_MESSAGES, no_time, NULL) == pmNoError) {
            Pm_SetFilter(stream, PM_FILT_REALTIME | PM_FILT_SYSTEMCOMMON | PM_FILT_AFTERTOUCH);
            g_ptr_array_add(midi->streams, stream);
        }
    }
    platform_quiet_end(quiet);
}

bool midi_is_plugged_in(const Midi *midi) {
    return midi->streams != NULL && midi->streams->len > 0;
}

static void report_bend(Midi *midi, bool down, int64_t system_us) {
    ControlChange change = {
        .control = {.device = DEVICE_MIDI, .kind = CONTROL_PITCH_WHEEL, .way = midi->bending},
        .system_us = system_us,
        .down = down,
    };
    midi->sink.take(midi->sink.data, change);
}

static void bend(Midi *midi, int amount, int64_t system_us) {
    if (midi->bending * amount >= BEND_RELEASE_AT)
        return;
    if (midi->bending != 0)
        report_bend(midi, false, system_us);
    midi->bending = (amount >= BEND_PRESS_AT) - (amount <= -BEND_PRESS_AT);
    if (midi->bending != 0)
        report_bend(midi, true, system_us);
}

void midi_handle(Midi *midi, uint8_t status, uint8_t first, uint8_t second, int64_t system_us) {
    int kind = status & KIND_MASK;
    int index = first & DATA_MASK;
    int value = second & DATA_MASK;
    if (kind == NOTE_ON || kind == NOTE_OFF) {
        ControlChange change = {
            .control = {.device = DEVICE_MIDI, .kind = CONTROL_BUTTON, .index = index},
            .system_us = system_us,
            .down = kind == NOTE_ON && value > 0, // most keyboards release with velocity 0
        };
        midi->sink.take(midi->sink.data, change);
    } else if (kind == CONTROL_CHANGE) {
        int16_t position = (int16_t)(INT16_MIN + value * ((UINT16_MAX + 1) / CONTROLLER_COUNT));
        axis_move(&midi->controllers[index], position, system_us, midi->sink);
    } else if (kind == PITCH_BEND) {
        bend(midi, (value << DATA_BITS | index) - BEND_CENTRE, system_us);
    }
}

void midi_set_turntables(Midi *midi, TurntableSetup setup) {
    for (int i = 0; i < CONTROLLER_COUNT; i++)
        axis_set_up(&midi->controllers[i], setup);
}

void midi_pass_time(Midi *midi, int64_t now_us) {
    for (unsigned i = 0; midi->streams != NULL && i < midi->streams->len; i++) {
        for (PmEvent event; Pm_Read(midi->streams->pdata[i], &event, 1) == 1;)
            midi_handle(midi, (uint8_t)Pm_MessageStatus(event.message),
                        (uint8_t)Pm_MessageData1(event.message),
                        (uint8_t)Pm_MessageData2(event.message), now_us);
    }
    for (int i = 0; i < CONTROLLER_COUNT; i++)
        axis_pass_time(&midi->controllers[i], now_us, midi->sink);
}

// MIDI controllers, through PortMidi. All devices and channels are heard as one.
#pragma once

#include "input/devices/change.h"
#include "input/turntable.h"

typedef struct Midi Midi;

// With no device open yet.
Midi *midi_new(ChangeSink sink);
void midi_free(Midi *midi);

// Opens every input that is plugged in now. PortMidi cannot tell when one arrives.
void midi_scan(Midi *midi);

bool midi_is_plugged_in(const Midi *midi);

// Reports a note, a controller or the pitch wheel; other messages mean nothing here.
void midi_handle(Midi *midi, uint8_t status, uint8_t first, uint8_t second, int64_t system_us);

void midi_set_turntables(Midi *midi, TurntableSetup setup);

// Reads the open devices, and releases a turntable that has stood still.
void midi_pass_time(Midi *midi, int64_t now_us);

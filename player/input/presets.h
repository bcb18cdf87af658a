// The bindings that ship with the game. Released presets never change, because
// settings files store only how a player's keys differ from one.
#pragma once

#include "input/bindings.h"

typedef struct {
    const char *name;
    const char *keyboard; // each is text as in bindings.h
    const char *devices;
    int first_note; // unless 0, the keys also take MIDI notes in turn from this one
} Preset;

// A layout's presets, the default first. NULL past the last.
const Preset *preset_at(Layout layout, size_t index);

// Timed commands that wait for their frame: a binary heap of fixed size, so the
// audio thread may use it. Commands for one frame leave in the order they came.
#pragma once

#include "audio/mixing/mix_command.h"

#include <stddef.h>
#include <stdint.h>

#define AGENDA_CAPACITY 8192

typedef struct {
    MixCommand command;
    uint64_t order;
} AgendaEntry;

// All zeros is empty.
typedef struct {
    size_t count;
    uint64_t added;
    AgendaEntry entries[AGENDA_CAPACITY];
} Agenda;

// There must be room.
void agenda_add(Agenda *agenda, MixCommand command);

// The frame of the earliest command, or INT64_MAX if there is none.
int64_t agenda_next_frame(const Agenda *agenda);

// Removes the earliest command. There must be one.
MixCommand agenda_take(Agenda *agenda);

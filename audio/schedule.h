// Timed commands that wait for their frame: a binary heap of fixed size, so the
// audio thread may use it. Commands for one frame leave in the order they came.
#pragma once

#include "audio/mixer.h"

#include <stddef.h>
#include <stdint.h>

#define SCHEDULE_CAPACITY 8192

typedef struct {
    MixCommand command;
    uint64_t order;
} ScheduleEntry;

// All zeros is empty.
typedef struct {
    size_t count;
    uint64_t added;
    ScheduleEntry entries[SCHEDULE_CAPACITY];
} Schedule;

// There must be room.
void schedule_add(Schedule *schedule, MixCommand command);

// The frame of the earliest command, or INT64_MAX if there is none.
int64_t schedule_next_frame(const Schedule *schedule);

// Removes the earliest command. There must be one.
MixCommand schedule_take(Schedule *schedule);

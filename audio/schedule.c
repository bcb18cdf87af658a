#include "audio/schedule.h"

static bool is_before(const ScheduleEntry *a, const ScheduleEntry *b) {
    if (a->command.song_frame != b->command.song_frame)
        return a->command.song_frame < b->command.song_frame;
    return a->order < b->order;
}

void schedule_add(Schedule *schedule, MixCommand command) {
    ScheduleEntry entry = {.command = command, .order = schedule->added++};
    size_t hole = schedule->count++;
    while (hole > 0 && is_before(&entry, &schedule->entries[(hole - 1) / 2])) {
        schedule->entries[hole] = schedule->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    schedule->entries[hole] = entry;
}

int64_t schedule_next_frame(const Schedule *schedule) {
    return schedule->count > 0 ? schedule->entries[0].command.song_frame : INT64_MAX;
}

MixCommand schedule_take(Schedule *schedule) {
    ScheduleEntry *entries = schedule->entries;
    MixCommand earliest = entries[0].command;
    ScheduleEntry last = entries[--schedule->count];
    size_t hole = 0;
    for (size_t child = 1; child < schedule->count; child = 2 * hole + 1) {
        if (child + 1 < schedule->count && is_before(&entries[child + 1], &entries[child]))
            child++;
        if (!is_before(&entries[child], &last))
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return earliest;
}

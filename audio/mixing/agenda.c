#include "audio/mixing/agenda.h"

static bool is_before(const AgendaEntry *a, const AgendaEntry *b) {
    if (a->command.song_frame != b->command.song_frame)
        return a->command.song_frame < b->command.song_frame;
    return a->order < b->order;
}

void agenda_add(Agenda *agenda, MixCommand command) {
    AgendaEntry entry = {.command = command, .order = agenda->added++};
    size_t hole = agenda->count++;
    while (hole > 0 && is_before(&entry, &agenda->entries[(hole - 1) / 2])) {
        agenda->entries[hole] = agenda->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    agenda->entries[hole] = entry;
}

int64_t agenda_next_frame(const Agenda *agenda) {
    return agenda->count > 0 ? agenda->entries[0].command.song_frame : INT64_MAX;
}

MixCommand agenda_take(Agenda *agenda) {
    AgendaEntry *entries = agenda->entries;
    MixCommand earliest = entries[0].command;
    AgendaEntry last = entries[--agenda->count];
    size_t hole = 0;
    for (size_t child = 1; child < agenda->count; child = 2 * hole + 1) {
        if (child + 1 < agenda->count && is_before(&entries[child + 1], &entries[child]))
            child++;
        if (!is_before(&entries[child], &last))
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return earliest;
}

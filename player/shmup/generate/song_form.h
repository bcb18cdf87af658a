// The form of a song, as its chart tells it: where the music changes, which passages come back, and
// what each one is to the whole. It knows nothing of enemies.
#pragma once

#include "shmup/generate/instruments.h"
#include "shmup/stage.h"

// The indexes from `first` up to `end`.
typedef struct {
    size_t first, end;
} IndexRange;

// A section of some 7 to 18 s.
typedef struct {
    SectionKind kind;
    guint theme;     // passages that sound alike share one; numbered as they are first heard
    Moment from, to; // on quarters of a beat
    double seconds;
    IndexRange bars, notes, background;
    double energy; // up to 1: how much is played, and by how many instruments
    // Its tempo is one that a person could tap throughout. If not, `beat_s` is only a usual one.
    bool is_steady;
    double beat_s;
} Passage;

typedef struct {
    // The Moment at which each bar starts, then the end of the last. A bar is a measure, except
    // that very short ones are joined and very long ones cut.
    GArray *bars;
    GArray *passages; // they follow each other from the first sound to the last
} SongForm;

// The climax is up to three passages in a row. A song of one passage has none.
SongForm song_form_of(const Chart *chart, const Instruments *instruments);
void song_form_clear(SongForm *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SongForm, song_form_clear)

static inline Moment song_form_bar(const SongForm *form, size_t index) {
    return g_array_index(form->bars, Moment, index);
}

static inline Passage *song_form_passage(const SongForm *form, size_t index) {
    return &g_array_index(form->passages, Passage, index);
}

static inline size_t index_range_length(IndexRange range) {
    return range.end - range.first;
}

static inline double passage_notes_a_second(const Passage *passage) {
    return (double)index_range_length(passage->notes) / passage->seconds;
}

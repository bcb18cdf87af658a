// The lines that a listener would follow through one passage: the tune, the beat, and so on. A line
// is a list of cues and, where one can be had, the rule that says the same in a stage file.
#pragma once

#include "shmup/generate/song_form.h"

typedef struct {
    Moment at;
    double length_s; // of a long note, or 0
} Cue;

enum { LINE_INSTRUMENTS = 3 };

typedef struct {
    GArray *cues; // in time order, no two at once
    // The rule: these lanes or these instruments. A line with neither can only be listed.
    LaneSet lanes;
    guint instruments[LINE_INSTRUMENTS];
    int instrument_count;
    bool is_offbeat; // only in the second half of each beat
    double from, to; // beats
} Line;

#define ANY_LANE (~(LaneSet)0)

typedef struct {
    const Chart *chart;
    const Instruments *instruments;
    const SongForm *form;
    const Passage *passage;
} Excerpt;

// The caller clears each Line that these return. One with no cues is not heard in the passage.

// The melody: what most of the notes play.
Line line_of_lead(Excerpt excerpt);
// What keeps time under that, and what answers the two.
Line line_of_beat(Excerpt excerpt, const Line *lead);
Line line_of_counter(Excerpt excerpt, const Line *lead, const Line *beat);

Line line_of_notes(Excerpt excerpt);
Line line_of_scratches(Excerpt excerpt);
Line line_of_long_notes(Excerpt excerpt);
Line line_of_background(Excerpt excerpt);
// The thickest run of notes in the second half of any of these bars, if it stands out.
Line line_of_fill(Excerpt excerpt, IndexRange bars);
// The first sound of each of these bars that is a multiple of `every` from the first.
Line line_of_downbeats(Excerpt excerpt, IndexRange bars, size_t every);
// A note in each beat that has notes but none at one of `times`, a sorted array of seconds. Empty
// if there are few such beats.
Line line_of_strays(Excerpt excerpt, const GArray *times);

// The cues that are left when each must be `gap_s` after the last one kept.
GArray *line_thinned(const Line *line, double gap_s);

void line_clear(Line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

// A chart as one play presents it: each note in its final lane, with how it is judged, after the
// lane options, the assists and the practice range. Draw, judge and autoplay from this.
//
// The lists run parallel to the chart's: sheet->notes[i] is chart->notes[i], and so for mines and
// invisible notes. Times are song time, whatever the play's speed.
#pragma once

#include "rules/options.h"

typedef enum {
    NOTE_PLAIN,
    NOTE_LN,  // one judgement, at release or at the end
    NOTE_CN,  // start and end are two notes
    NOTE_HCN, // a CN whose body moves the gauge
} NoteKind;

typedef enum {
    NOTE_JUDGED,
    NOTE_AUTOMATIC, // auto scratch: drawn, never judged; schedule its sound like a background one
    NOTE_LEFT_OUT,  // outside the practice range: not drawn, not judged
} NoteRole;

typedef struct {
    int64_t time_us;
    int64_t end_us; // equals time_us for a plain note
    Lane lane;
    NoteKind kind;
    NoteRole role;
} SheetNote;

// A mine or an invisible note.
typedef struct {
    int64_t time_us;
    Lane lane;
    bool left_out;
} SheetMark;

typedef struct {
    const Chart *chart;
    PlayOptions options; // fitted to the chart

    SheetNote *notes;
    SheetMark *mines;
    SheetMark *invisible_notes;

    int counted_notes; // the judged ones; a CN or HCN counts twice
    int gauge_notes;   // the same over the whole chart, so that practice moves the gauge alike
    int64_t start_us;  // where the practice range starts, or 0
    int64_t end_us;    // where it or its last long note ends; otherwise the last note or mine

    // For the result's lane order: lane L shows what the chart has in lane_source[L]. It holds
    // only if `has_lane_order`, which the options that move each note on its own make false.
    bool has_lane_order;
    Lane lane_source[LANE_COUNT];
} Sheet;

// Borrows `chart`, which must outlive the sheet. The same seed gives the same lanes, in any
// practice range and in every release.
Sheet *sheet_new(const Chart *chart, const PlayOptions *options);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

// The lane order, such as "3614257" or, on a keyboard, "3,16,1,...", with `between` parting two
// sides. A turntable or a wheel is in it only if it has joined in. NULL if the sheet has none.
char *sheet_lane_order(const Sheet *sheet, char between);

static inline bool note_kind_is_charge(NoteKind kind) {
    return kind == NOTE_CN || kind == NOTE_HCN;
}

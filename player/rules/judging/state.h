// The inside of a Judge, shared by the files of this folder:
//
//   presses.c     which note a press takes
//   long_notes.c  holding, releasing, and the body of an HCN
//   timeline.c    what happens by itself as time passes
//   state.c       the clock's arithmetic, and the records that all of them write
//
// Nothing here looks at how far the caller has advanced. Whatever happens by itself has an exact
// time at which it is due, and is applied in the order of those times, before any key of the same
// microsecond. That is why the frame rate cannot matter.
#pragma once

#include "rules/judging/gauges.h"
#include "rules/tables/judge_rules.h"

#define NEVER INT64_MAX
enum { NO_NOTE = -1 };

// A note, mine or invisible note of one lane.
typedef struct {
    int64_t time_us;
    uint32_t index; // in the sheet
} LaneItem;

typedef struct {
    LaneItem *items; // in time order
    size_t count;
} LaneList;

// A long note between its press and its last judgement.
typedef struct {
    int32_t note;        // or NO_NOTE
    Key key;             // that took it; a turntable has two
    int64_t released_us; // of a release that a new press may still undo, or NEVER
} Hold;

// The body of an HCN as it passes.
typedef struct {
    int32_t note; // or NO_NOTE
    bool gains;
    int64_t balance_us; // time held less time let go, as of `since_us`
    int64_t since_us;
} Body;

typedef struct {
    Lane lane;
    const LaneWindows *windows;
    LaneList notes, mines, invisible_notes;
    // Positions in `notes`. Those from `first` up to `last` are judged in this play.
    size_t first, last;
    size_t front;     // the earliest that is still waiting
    size_t next_body; // the next HCN whose body has not begun
    size_t next_mine; // in `mines`

    bool forward_down, reverse_down;
    int64_t changed_us;
    int64_t covered_until_us; // the end of the last long note taken; no mine hurts until after it
    Hold hold;
    Body body;
    int64_t due_us; // of the next thing to happen by itself
} LaneState;

struct Judge {
    const Sheet *sheet;
    JudgeRules rules;
    LaneState lanes[LANE_COUNT];
    Lane lanes_end; // nothing happens in the lanes from here on
    Gauges gauges;
    Totals totals;
    int chart_combo; // the combo without what was carried in

    int64_t now_us;    // of the key or the due event being applied, or of the last one
    int64_t latest_us; // how far the caller has advanced
    bool failed;       // at now_us

    NoteOutcome *outcomes;
    bool *mines_exploded;
    GArray *events, *judgements, *sounds;
};

static inline bool lane_is_down(const LaneState *lane) {
    return lane->forward_down || lane->reverse_down;
}

// state.c

// How many items lie at or before `time_us`.
size_t lane_list_count_until(const LaneList *list, int64_t time_us);

// How late something at `time_us` is for `target_us`, as the rules compare times.
int64_t judge_offset_us(const Judge *judge, int64_t time_us, int64_t target_us);
// The same to the microsecond, for the records.
int32_t judge_error_us(const Judge *judge, int64_t time_us, int64_t target_us);
// The first song time that is more than `late_us` late for `target_us`.
int64_t judge_time_after(const Judge *judge, int64_t target_us, int64_t late_us);
// A real duration in song time.
int64_t judge_song_duration_us(const Judge *judge, int64_t real_us);

// Counts a judgement and moves the gauges. The caller fills in what, note, grade and the error.
void judge_record(Judge *judge, const LaneState *lane, Judgement judgement);
// Fails the play if the gauges say so.
void judge_check_gauges(Judge *judge);
// Sets off the lane's next mine.
void judge_explode_mine(Judge *judge, LaneState *lane);

void judge_cue_slot(Judge *judge, SoundSlot slot, bool stop);
void judge_cue_note(Judge *judge, uint32_t note, bool stop);

// presses.c

// A press on a lane that holds no long note.
void press_apply(Judge *judge, LaneState *lane, Key key);

// long_notes.c

void hold_begin(Judge *judge, LaneState *lane, uint32_t note, Key key);
void hold_press(Judge *judge, LaneState *lane, Key key);
void hold_release(Judge *judge, LaneState *lane, Key key);
int64_t hold_due_us(const Judge *judge, const LaneState *lane);
void hold_expire(Judge *judge, LaneState *lane);

// Brings the body's balance up to now, and sees whether it gains from here on.
void body_update(Judge *judge, LaneState *lane);
int64_t body_due_us(const Judge *judge, const LaneState *lane);
void body_step(Judge *judge, LaneState *lane);

// timeline.c

// Call after anything has changed in a lane.
void timeline_refresh(Judge *judge, LaneState *lane);
// Applies everything that is due at or before `time_us`.
void timeline_run(Judge *judge, int64_t time_us);

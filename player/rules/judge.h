// Turns key events into grades, a gauge and a lamp. It reads no clock, device or file, and how
// often it is advanced between events never changes the result.
//
// A session calls judge_key() for each event and judge_advance() once a frame, then reads what is
// new at the end of judge_judgements() and judge_sounds(). Both lists only grow; their addresses
// hold until the next call that changes the judge. Analysis calls judge_replay() instead.
//
// All times are song time. Errors are in real time, as the hand feels them; late is positive.
#pragma once

#include "rules/grade.h"
#include "rules/sheet.h"

typedef struct Judge Judge;

// A time after everything.
#define JUDGE_FOREVER INT64_MAX

typedef enum {
    JUDGED_NOTE,  // a plain note, a whole LN, or the start of a CN or HCN
    JUDGED_END,   // the end of a CN or HCN
    JUDGED_PRESS, // an empty POOR; `note` is the one that it was near
    JUDGED_MINE,  // `note` indexes the mines, and the grade is GRADE_NONE
} Judged;

typedef struct {
    int64_t time_us; // when it was given
    Judged what;
    uint32_t note; // index into the sheet's and the chart's notes
    Lane lane;     // as played
    Grade grade;
    bool has_error; // false for a note that passed untouched, and for a mine
    int32_t error_us;
    // After it:
    int combo;
    int ex_score;
    GaugeKind gauge_kind;
    double gauge;
    float gauges[GAUGE_COUNT]; // every kind, shown or not
} Judgement;

// A keysound, a release sound or a mine's sound to start, or a dropped long note's to stop.
typedef struct {
    int64_t time_us;
    SoundSlot slot; // never CHART_NO_SLOT
    bool stop;
} SoundCue;

typedef enum {
    NOTE_WAITING,
    NOTE_HELD,    // a long note that is being held
    NOTE_HIT,     // taken by a press (a long note: and seen through); no longer drawn
    NOTE_DROPPED, // a long note let go too early, or too late; it scrolls on
    NOTE_MISSED,  // passed untouched; it scrolls on
} NoteState;

typedef struct {
    NoteState state;
    Grade grade;     // GRADE_NONE until given. While an LN is held: what its start earned
    Grade end_grade; // of a CN or HCN; otherwise GRADE_NONE
    // Of the press and the release, where the grade is PGREAT to BAD.
    int32_t error_us, end_error_us;
} NoteOutcome;

typedef struct {
    bool down;          // either direction, for a turntable
    int64_t changed_us; // when `down` last changed, or a turntable was turned anew
    int32_t held_note;  // the long note being held, or -1
    int32_t body_note;  // the HCN whose body is passing, or -1
    bool body_gains;    // whether that body is filling the gauge, or draining it
} LaneStatus;

typedef struct {
    GaugeKind kind; // the one shown, which auto shift may change
    double percent;
    double border; // clears at or above this; 0 for a survival gauge
    double top;    // 100, or 120 in nine keys
    bool survival;
    bool clearing; // would clear if the song ended now
} GaugeStatus;

// Borrows `sheet`, which must outlive the judge.
Judge *judge_new(const Sheet *sheet);
void judge_free(Judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)

// Judges a whole play in one call. `until_us` is JUDGE_FOREVER, or the time at which the play was
// abandoned; later events are ignored.
Judge *judge_replay(const Sheet *sheet, const KeyEvent *events, size_t count, int64_t until_us);

// Applies one event after everything that was due by its time. Keys that are no lane of the mode,
// and all keys after a failure, are ignored. An event may be older than the last judge_advance():
// it keeps its time unless something has been judged since, and then moves up to that moment.
void judge_key(Judge *judge, KeyEvent event);
// Lets time pass: notes are missed, long notes end, mines go by.
void judge_advance(Judge *judge, int64_t time_us);

// The events as they were applied. Store these as the replay, with judge_time_us() if abandoned.
const KeyEvent *judge_events(const Judge *judge, size_t *count);
// A time by which every note has been dealt with, and past which no press is judged.
int64_t judge_end_us(const Judge *judge);
// The latest time that the judge has seen.
int64_t judge_time_us(const Judge *judge);

const Judgement *judge_judgements(const Judge *judge, size_t *count);
// For input known ahead, take these from a judge_replay() and start each on its exact frame.
const SoundCue *judge_sounds(const Judge *judge, size_t *count);

const Sheet *judge_sheet(const Judge *judge);
const Totals *judge_totals(const Judge *judge);
GaugeStatus judge_gauge(const Judge *judge);
LaneStatus judge_lane(const Judge *judge, Lane lane);
// One for each of the chart's notes. Those that are not NOTE_JUDGED wait for ever.
const NoteOutcome *judge_outcomes(const Judge *judge);
bool judge_mine_exploded(const Judge *judge, size_t mine);

// Whether a dead gauge has ended the play, and when; `time_us` may be NULL.
bool judge_failed(const Judge *judge, int64_t *time_us);
// Whether every note and mine has been dealt with. A failed play never completes.
bool judge_complete(const Judge *judge);
// The lamp of the play if it ended now: failed until it is complete.
Lamp judge_lamp(const Judge *judge);
// What the next chart of a course starts from.
PlayCarry judge_carry(const Judge *judge);

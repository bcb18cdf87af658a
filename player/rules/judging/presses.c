// Which note a press takes, under each rule set, and what it sounds like when it takes none.
#include "rules/judging/state.h"

#include <stdlib.h>

// A position in a lane's notes.
#define NOWHERE SIZE_MAX

static int64_t offset_us(const Judge *judge, const LaneState *lane, size_t position) {
    return judge_offset_us(judge, judge->now_us, lane->notes.items[position].time_us);
}

static Grade grade_at(const Judge *judge, const LaneState *lane, size_t position) {
    return windows_grade(&lane->windows->note, offset_us(judge, lane, position));
}

static const NoteOutcome *outcome_at(const Judge *judge, const LaneState *lane, size_t position) {
    return &judge->outcomes[lane->notes.items[position].index];
}

static bool is_plain(const Judge *judge, const LaneState *lane, size_t position) {
    return judge->sheet->notes[lane->notes.items[position].index].kind == NOTE_PLAIN;
}

static Judgement press_judgement(const Judge *judge, LaneItem note, Judged what, Grade grade) {
    return (Judgement){
        .what = what,
        .note = note.index,
        .grade = grade,
        .has_error = true,
        .error_us = judge_error_us(judge, judge->now_us, note.time_us),
    };
}

static void take_note(Judge *judge, LaneState *lane, size_t position, Key key) {
    LaneItem note = lane->notes.items[position];
    NoteKind kind = judge->sheet->notes[note.index].kind;
    Judgement judgement =
        press_judgement(judge, note, JUDGED_NOTE, grade_at(judge, lane, position));
    NoteOutcome *outcome = &judge->outcomes[note.index];
    outcome->grade = judgement.grade;
    outcome->error_us = judgement.error_us;
    judge_cue_note(judge, note.index, false);

    if (judgement.grade == GRADE_BAD && judge->rules.bad_leaves_note) {
        judge_record(judge, lane, judgement);
        return;
    }
    if (kind == NOTE_PLAIN)
        outcome->state = NOTE_HIT;
    else
        hold_begin(judge, lane, note.index, key);
    if (kind != NOTE_LN) {
        judge->totals.notes_judged++;
        judge_record(judge, lane, judgement);
    }
}

static void give_empty_poor(Judge *judge, LaneState *lane, size_t position) {
    LaneItem note = lane->notes.items[position];
    judge_cue_note(judge, note.index, false);
    judge_record(judge, lane, press_judgement(judge, note, JUDGED_PRESS, GRADE_EMPTY_POOR));
}

// The lane's latest past note or invisible note; before any, its first note.
static void sound_idle_press(Judge *judge, const LaneState *lane) {
    size_t notes = lane_list_count_until(&lane->notes, judge->now_us);
    size_t invisibles = lane_list_count_until(&lane->invisible_notes, judge->now_us);
    if (invisibles > 0) {
        LaneItem invisible = lane->invisible_notes.items[invisibles - 1];
        if (notes == 0 || invisible.time_us > lane->notes.items[notes - 1].time_us) {
            judge_cue_slot(judge, judge->sheet->chart->invisible_notes[invisible.index].sound,
                           false);
            return;
        }
    }
    if (lane->notes.count > 0)
        judge_cue_note(judge, lane->notes.items[notes > 0 ? notes - 1 : 0].index, false);
}

// LR2

static bool mine_is_first(const LaneState *lane) {
    if (lane->next_mine == lane->mines.count)
        return false;
    return lane->front == lane->last ||
           lane->mines.items[lane->next_mine].time_us <= lane->notes.items[lane->front].time_us;
}

static bool press_mine(Judge *judge, LaneState *lane) {
    int64_t mine_us = lane->mines.items[lane->next_mine].time_us;
    int64_t early_us = -judge_offset_us(judge, judge->now_us, mine_us);
    if (early_us >= lane->windows->note.grades[GRADE_GREAT].early_us)
        return false;
    judge_explode_mine(judge, lane);
    return true;
}

static bool bad_runs_on(const Judge *judge, const LaneState *lane, size_t taken) {
    size_t next = taken + 1;
    if (judge->failed || outcome_at(judge, lane, taken)->grade != GRADE_BAD || next == lane->last)
        return false;
    bool mine_between =
        lane->next_mine < lane->mines.count &&
        lane->mines.items[lane->next_mine].time_us <= lane->notes.items[next].time_us;
    return !mine_between && is_plain(judge, lane, taken) && is_plain(judge, lane, next) &&
           grade_at(judge, lane, next) != GRADE_NONE;
}

static bool press_earliest(Judge *judge, LaneState *lane, Key key) {
    if (mine_is_first(lane))
        return press_mine(judge, lane);
    size_t position = lane->front;
    if (position == lane->last)
        return false;
    if (grade_at(judge, lane, position) == GRADE_NONE) {
        if (!window_holds(lane->windows->note.empty_poor, offset_us(judge, lane, position)))
            return false;
        give_empty_poor(judge, lane, position);
        return true;
    }
    take_note(judge, lane, position, key);
    while (bad_runs_on(judge, lane, position))
        take_note(judge, lane, ++position, key);
    return true;
}

// beatoraja

// A note that has had its BAD, where that leaves it, can only be hit properly.
static bool can_take(const Judge *judge, const LaneState *lane, size_t position) {
    const NoteOutcome *outcome = outcome_at(judge, lane, position);
    Grade worst = outcome->grade == GRADE_BAD ? GRADE_GOOD : GRADE_BAD;
    return outcome->state == NOTE_WAITING && grade_at(judge, lane, position) <= worst;
}

static size_t next_takeable(const Judge *judge, const LaneState *lane, size_t from) {
    int64_t reach_us = lane->windows->note.grades[GRADE_BAD].early_us;
    for (size_t at = from; at < lane->last && offset_us(judge, lane, at) >= -reach_us; at++) {
        if (can_take(judge, lane, at))
            return at;
    }
    return NOWHERE;
}

static size_t choose_note(const Judge *judge, const LaneState *lane) {
    NotePriority priority = judge->sheet->options.priority;
    Window good = lane->windows->note.grades[GRADE_GOOD];
    // Once a press is no later than this for a note, the next cannot be the better choice.
    int64_t content_us = priority == PRIORITY_COMBO ? good.late_us : 0;

    size_t chosen = next_takeable(judge, lane, lane->front);
    while (chosen != NOWHERE && priority != PRIORITY_LOWEST) {
        int64_t late_us = offset_us(judge, lane, chosen);
        size_t next = late_us > content_us ? next_takeable(judge, lane, chosen + 1) : NOWHERE;
        if (next == NOWHERE)
            break;
        int64_t next_early_us = -offset_us(judge, lane, next);
        if (priority == PRIORITY_COMBO ? next_early_us > good.early_us : next_early_us >= late_us)
            break;
        chosen = next;
    }
    return chosen;
}

static bool gives_empty_poor(const Judge *judge, const LaneState *lane, size_t position) {
    return judge->rules.judged_notes_give_empty_poor ||
           outcome_at(judge, lane, position)->grade == GRADE_NONE;
}

// The nearest note to either side that makes this press an empty POOR.
static size_t find_empty_poor(const Judge *judge, const LaneState *lane) {
    Window window = lane->windows->note.empty_poor;
    size_t passed = lane_list_count_until(&lane->notes, judge->now_us);
    passed = CLAMP(passed, lane->first, lane->last);

    size_t found = NOWHERE;
    for (size_t at = passed; found == NOWHERE && at < lane->last; at++) {
        if (!window_holds(window, offset_us(judge, lane, at)))
            break;
        if (gives_empty_poor(judge, lane, at))
            found = at;
    }
    for (size_t at = passed; at-- > lane->first;) {
        int64_t late_us = offset_us(judge, lane, at);
        if (!window_holds(window, late_us))
            break;
        if (gives_empty_poor(judge, lane, at))
            return found == NOWHERE || late_us < llabs(offset_us(judge, lane, found)) ? at : found;
    }
    return found;
}

static bool press_by_priority(Judge *judge, LaneState *lane, Key key) {
    size_t position = choose_note(judge, lane);
    if (position != NOWHERE) {
        take_note(judge, lane, position, key);
        return true;
    }
    position = find_empty_poor(judge, lane);
    if (position != NOWHERE)
        give_empty_poor(judge, lane, position);
    return position != NOWHERE;
}

void press_apply(Judge *judge, LaneState *lane, Key key) {
    bool sounded = judge->rules.earliest_only ? press_earliest(judge, lane, key)
                                              : press_by_priority(judge, lane, key);
    if (!sounded)
        sound_idle_press(judge, lane);
}

// A long note from its press on: holding it, letting go, and the body of an HCN.
#include "rules/judging/state.h"

// An HCN's body moves the gauge by half a note for each such stretch held, or let go.
enum { BODY_STEP_US = 200000 };
static const double BODY_SHARE = 0.5;

static const SheetNote *held_note(const Judge *judge, const LaneState *lane) {
    return &judge->sheet->notes[lane->hold.note];
}

// A charge note on a turntable ends by turning the other way.
static bool ends_by_reversing(const Judge *judge, const LaneState *lane) {
    return lane_is_scratch(lane->lane) && note_kind_is_charge(held_note(judge, lane)->kind);
}

static Grade release_grade(const Judge *judge, const LaneState *lane, int64_t time_us) {
    int64_t offset_us = judge_offset_us(judge, time_us, held_note(judge, lane)->end_us);
    return windows_grade(&lane->windows->release, offset_us);
}

void hold_begin(Judge *judge, LaneState *lane, uint32_t note, Key key) {
    judge->outcomes[note].state = NOTE_HELD;
    lane->hold = (Hold){.note = (int32_t)note, .key = key, .released_us = NEVER};
    lane->covered_until_us = judge->sheet->notes[note].end_us;
}

static void finish(Judge *judge, LaneState *lane, Judgement judgement, bool kept) {
    judgement.note = (uint32_t)lane->hold.note;
    lane->hold.note = NO_NOTE;
    judge->outcomes[judgement.note].state = kept ? NOTE_HIT : NOTE_DROPPED;
    if (kept)
        judge_cue_slot(judge, judge->sheet->chart->notes[judgement.note].release_sound, false);
    else if (judgement.has_error && judgement.error_us < 0)
        judge_cue_note(judge, judgement.note, true);
    judge->totals.notes_judged++;
    judge_record(judge, lane, judgement);
}

// An LN gets the worse of its start's grade and its release's, with the error that earned it.
static void finish_ln(Judge *judge, LaneState *lane, int64_t released_us) {
    NoteOutcome *outcome = &judge->outcomes[lane->hold.note];
    Grade release = release_grade(judge, lane, released_us);
    bool kept = grade_is_hit(release);
    Judgement judgement = {.what = JUDGED_NOTE, .has_error = true, .error_us = outcome->error_us};
    outcome->end_error_us = judge_error_us(judge, released_us, held_note(judge, lane)->end_us);
    if (!kept || release > outcome->grade) {
        outcome->grade = MIN(release, GRADE_BAD);
        judgement.error_us = outcome->end_error_us;
    }
    judgement.grade = outcome->grade;
    finish(judge, lane, judgement, kept);
}

static void finish_charge(Judge *judge, LaneState *lane, int64_t released_us) {
    NoteOutcome *outcome = &judge->outcomes[lane->hold.note];
    Judgement judgement = {.what = JUDGED_END, .grade = GRADE_POOR};
    if (released_us != NEVER) {
        judgement.grade = MIN(release_grade(judge, lane, released_us), GRADE_POOR);
        judgement.has_error = true;
        judgement.error_us = judge_error_us(judge, released_us, held_note(judge, lane)->end_us);
    }
    outcome->end_grade = judgement.grade;
    outcome->end_error_us = judgement.error_us;
    finish(judge, lane, judgement, grade_is_hit(judgement.grade));
}

static void finish_released(Judge *judge, LaneState *lane, int64_t released_us) {
    const SheetNote *note = held_note(judge, lane);
    if (note->kind == NOTE_LN)
        finish_ln(judge, lane, MIN(released_us, note->end_us));
    else
        finish_charge(judge, lane, released_us);
}

void hold_press(Judge *judge, LaneState *lane, Key key) {
    if (ends_by_reversing(judge, lane) && key != lane->hold.key)
        finish_released(judge, lane, judge->now_us);
    else
        lane->hold.released_us = NEVER;
}

void hold_release(Judge *judge, LaneState *lane, Key key) {
    Grade grade = release_grade(judge, lane, judge->now_us);
    if (ends_by_reversing(judge, lane)) {
        // Near the end the turntable has to stop before it can turn back.
        if (key == lane->hold.key && grade == GRADE_NONE)
            finish_released(judge, lane, judge->now_us);
        return;
    }
    if (lane_is_down(lane))
        return;
    bool too_early = !grade_is_hit(grade) && judge->now_us < held_note(judge, lane)->end_us;
    if (too_early && judge->rules.release_grace_us > 0)
        lane->hold.released_us = judge->now_us;
    else
        finish_released(judge, lane, judge->now_us);
}

int64_t hold_due_us(const Judge *judge, const LaneState *lane) {
    if (lane->hold.note == NO_NOTE)
        return NEVER;
    const SheetNote *note = held_note(judge, lane);
    int64_t late_us = lane->windows->note.grades[GRADE_BAD].late_us;
    int64_t due_us =
        note->kind == NOTE_LN ? note->end_us : judge_time_after(judge, note->end_us, late_us);
    if (lane->hold.released_us == NEVER)
        return due_us;
    int64_t grace_us = judge->rules.release_grace_us;
    return MIN(due_us, judge_time_after(judge, lane->hold.released_us, grace_us));
}

void hold_expire(Judge *judge, LaneState *lane) {
    finish_released(judge, lane, lane->hold.released_us);
}

void body_update(Judge *judge, LaneState *lane) {
    Body *body = &lane->body;
    if (body->note == NO_NOTE)
        return;
    int64_t elapsed_us = judge->now_us - body->since_us;
    body->balance_us += body->gains ? elapsed_us : -elapsed_us;
    body->since_us = judge->now_us;
    body->gains = lane_is_down(lane) || grade_is_hit(judge->outcomes[body->note].end_grade);
}

static int64_t next_step_us(const Judge *judge, const Body *body) {
    int64_t towards_step_us = body->gains ? body->balance_us : -body->balance_us;
    return body->since_us + judge_song_duration_us(judge, BODY_STEP_US) - towards_step_us;
}

int64_t body_due_us(const Judge *judge, const LaneState *lane) {
    if (lane->body.note != NO_NOTE)
        return MIN(next_step_us(judge, &lane->body), judge->sheet->notes[lane->body.note].end_us);
    if (lane->next_body == lane->last)
        return NEVER;
    LaneItem next = lane->notes.items[lane->next_body];
    return judge->outcomes[next.index].state == NOTE_WAITING ? NEVER : next.time_us;
}

void body_step(Judge *judge, LaneState *lane) {
    Body *body = &lane->body;
    if (body->note == NO_NOTE) {
        uint32_t note = lane->notes.items[lane->next_body++].index;
        *body = (Body){.note = (int32_t)note, .since_us = judge->now_us};
    } else if (next_step_us(judge, body) <= judge->sheet->notes[body->note].end_us) {
        body->balance_us = 0;
        body->since_us = judge->now_us;
        gauges_apply_grade(&judge->gauges, body->gains ? GRADE_GREAT : GRADE_BAD, BODY_SHARE);
        judge_check_gauges(judge);
    } else {
        body->note = NO_NOTE;
    }
}

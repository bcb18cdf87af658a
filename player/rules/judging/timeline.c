// What happens by itself as time passes: notes are missed, long notes end, mines go by.
#include "rules/judging/state.h"

static int64_t miss_due_us(const Judge *judge, const LaneState *lane) {
    if (lane->front == lane->last)
        return NEVER;
    LaneItem note = lane->notes.items[lane->front];
    bool has_late_bad =
        judge->rules.long_start_has_late_bad || judge->sheet->notes[note.index].kind == NOTE_PLAIN;
    Window widest = lane->windows->note.grades[has_late_bad ? GRADE_BAD : GRADE_GOOD];
    return judge_time_after(judge, note.time_us, widest.late_us);
}

static void miss_note(Judge *judge, LaneState *lane) {
    uint32_t note = lane->notes.items[lane->front].index;
    NoteOutcome *outcome = &judge->outcomes[note];
    Judgement poor = {.what = JUDGED_NOTE, .note = note, .grade = GRADE_POOR};
    outcome->state = NOTE_MISSED;
    judge->totals.notes_judged++;
    if (outcome->grade == GRADE_NONE) { // or it has had a BAD that left it in place
        outcome->grade = GRADE_POOR;
        judge_record(judge, lane, poor);
    }
    if (note_kind_is_charge(judge->sheet->notes[note].kind) && !judge->failed) {
        outcome->end_grade = GRADE_POOR;
        poor.what = JUDGED_END;
        judge->totals.notes_judged++;
        judge_record(judge, lane, poor);
    }
}

static int64_t mine_due_us(const Judge *judge, const LaneState *lane) {
    return lane->next_mine < lane->mines.count ? lane->mines.items[lane->next_mine].time_us : NEVER;
}

static void pass_mine(Judge *judge, LaneState *lane) {
    if (lane_is_down(lane) && mine_due_us(judge, lane) > lane->covered_until_us)
        judge_explode_mine(judge, lane);
    else
        lane->next_mine++;
}

// Those due in the same microsecond happen in this order, and lanes in theirs.
static const struct {
    int64_t (*due_us)(const Judge *, const LaneState *);
    void (*apply)(Judge *, LaneState *);
} HAPPENINGS[] = {
    {body_due_us, body_step},
    {hold_due_us, hold_expire},
    {miss_due_us, miss_note},
    {mine_due_us, pass_mine},
};

void timeline_refresh(Judge *judge, LaneState *lane) {
    const LaneItem *notes = lane->notes.items;
    while (lane->front < lane->last &&
           judge->outcomes[notes[lane->front].index].state != NOTE_WAITING)
        lane->front++;
    while (lane->next_body < lane->last &&
           judge->sheet->notes[notes[lane->next_body].index].kind != NOTE_HCN)
        lane->next_body++;
    body_update(judge, lane);

    lane->due_us = NEVER;
    for (size_t i = 0; i < G_N_ELEMENTS(HAPPENINGS); i++) {
        int64_t due_us = HAPPENINGS[i].due_us(judge, lane);
        lane->due_us = MIN(lane->due_us, due_us);
    }
}

static LaneState *lane_due_first(Judge *judge) {
    LaneState *first = &judge->lanes[0];
    for (Lane lane = 1; lane < judge->lanes_end; lane++) {
        if (judge->lanes[lane].due_us < first->due_us)
            first = &judge->lanes[lane];
    }
    return first;
}

void timeline_run(Judge *judge, int64_t time_us) {
    while (!judge->failed) {
        LaneState *lane = lane_due_first(judge);
        if (lane->due_us == NEVER || lane->due_us > time_us)
            return;
        // Something can be overdue from birth: the end of a short long note that was pressed late.
        judge->now_us = MAX(judge->now_us, lane->due_us);
        size_t next = 0;
        while (HAPPENINGS[next].due_us(judge, lane) != lane->due_us)
            next++;
        HAPPENINGS[next].apply(judge, lane);
        timeline_refresh(judge, lane);
    }
}

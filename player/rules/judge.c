// Nothing here looks at how far the caller has advanced. Whatever happens by itself has an exact
// time at which it is due, and is applied in the order of those times, before any key of the same
// microsecond. That is why the frame rate cannot matter.
#include "rules/judge.h"

#include "rules/gauges.h"
#include "rules/judge_rules.h"
#include "rules/standing.h"

#include <stdlib.h>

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

// ---- The clock's arithmetic, and the records ----

// How many items lie at or before `time_us`.
static size_t lane_list_count_until(const LaneList *list, int64_t time_us) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle].time_us <= time_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// C's division rounds towards zero, which would treat the lead-in differently from the song.
static int64_t divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static int64_t real_time_us(const Judge *judge, int64_t song_us) {
    return divide_down(song_us * 100, judge->sheet->options.speed_percent);
}

static int64_t round_down(const Judge *judge, int64_t real_us) {
    return divide_down(real_us, judge->rules.resolution_us) * judge->rules.resolution_us;
}

// How late something at `time_us` is for `target_us`, as the rules compare times.
static int64_t judge_offset_us(const Judge *judge, int64_t time_us, int64_t target_us) {
    return round_down(judge, real_time_us(judge, time_us)) -
           round_down(judge, real_time_us(judge, target_us));
}

// The same to the microsecond, for the records.
static int32_t judge_error_us(const Judge *judge, int64_t time_us, int64_t target_us) {
    int64_t error_us = real_time_us(judge, time_us) - real_time_us(judge, target_us);
    return (int32_t)CLAMP(error_us, -INT32_MAX, INT32_MAX);
}

// The first song time that is more than `late_us` late for `target_us`.
static int64_t judge_time_after(const Judge *judge, int64_t target_us, int64_t late_us) {
    int64_t real_us = round_down(judge, real_time_us(judge, target_us)) +
                      round_down(judge, late_us) + judge->rules.resolution_us;
    return -divide_down(-real_us * judge->sheet->options.speed_percent, 100);
}

// A real duration in song time.
static int64_t judge_song_duration_us(const Judge *judge, int64_t real_us) {
    return real_us * judge->sheet->options.speed_percent / 100;
}

static void count_combo(Judge *judge, Grade grade) {
    Totals *totals = &judge->totals;
    if (grade_is_hit(grade)) {
        totals->combo++;
        judge->chart_combo++;
        totals->max_combo = MAX(totals->max_combo, judge->chart_combo);
        totals->max_course_combo = MAX(totals->max_course_combo, totals->combo);
    } else if (grade != GRADE_EMPTY_POOR || judge->rules.empty_poor_breaks_combo) {
        totals->combo = 0;
        judge->chart_combo = 0;
    }
}

static void count_grade(Judge *judge, const Judgement *judgement) {
    Totals *totals = &judge->totals;
    Grade grade = judgement->grade;
    totals->grades[grade]++;
    if (grade_is_hit(grade))
        totals->error_sum_us += judgement->error_us;
    if (grade >= GRADE_GREAT && grade <= GRADE_BAD)
        *(judgement->error_us < 0 ? &totals->fast : &totals->slow) += 1;
    count_combo(judge, grade);
    gauges_apply_grade(&judge->gauges, grade, 1);
}

// Fails the play if the gauges say so.
static void judge_check_gauges(Judge *judge) {
    judge->failed = gauges_end_play(&judge->gauges);
}

// Counts a judgement and moves the gauges. The caller fills in what, note, grade and the error.
static void judge_record(Judge *judge, const LaneState *lane, Judgement judgement) {
    if (judgement.grade != GRADE_NONE)
        count_grade(judge, &judgement);
    judge_check_gauges(judge);

    judgement.time_us = judge->now_us;
    judgement.lane = lane->lane;
    judgement.combo = judge->totals.combo;
    judgement.ex_score = totals_ex_score(&judge->totals);
    judgement.gauge_kind = judge->gauges.shown;
    judgement.gauge = judge->gauges.percent[judge->gauges.shown];
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++)
        judgement.gauges[kind] = (float)judge->gauges.percent[kind];
    g_array_append_val(judge->judgements, judgement);
}

static void judge_cue_slot(Judge *judge, SoundSlot slot, bool stop) {
    SoundCue cue = {.time_us = judge->now_us, .slot = slot, .stop = stop};
    if (slot != CHART_NO_SLOT)
        g_array_append_val(judge->sounds, cue);
}

// Sets off the lane's next mine.
static void judge_explode_mine(Judge *judge, LaneState *lane) {
    uint32_t index = lane->mines.items[lane->next_mine++].index;
    const ChartMine *mine = &judge->sheet->chart->mines[index];
    judge->mines_exploded[index] = true;
    judge->totals.mines_hit++;
    gauges_apply_damage(&judge->gauges, mine->damage);
    judge_cue_slot(judge, mine->sound, false);
    judge_record(judge, lane, (Judgement){.what = JUDGED_MINE, .note = index, .grade = GRADE_NONE});
}

static void judge_cue_note(Judge *judge, uint32_t note, bool stop) {
    const Chart *chart = judge->sheet->chart;
    for (uint32_t layer = 0; layer <= chart->notes[note].layer_count; layer++)
        judge_cue_slot(judge, chart_note_sound(chart, &chart->notes[note], layer), stop);
}

// ---- Long notes: holding, letting go, and the body of an HCN ----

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

static void hold_begin(Judge *judge, LaneState *lane, uint32_t note, Key key) {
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

static void hold_press(Judge *judge, LaneState *lane, Key key) {
    if (ends_by_reversing(judge, lane) && key != lane->hold.key)
        finish_released(judge, lane, judge->now_us);
    else
        lane->hold.released_us = NEVER;
}

static void hold_release(Judge *judge, LaneState *lane, Key key) {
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

static int64_t hold_due_us(const Judge *judge, const LaneState *lane) {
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

static void hold_expire(Judge *judge, LaneState *lane) {
    finish_released(judge, lane, lane->hold.released_us);
}

static void body_update(Judge *judge, LaneState *lane) {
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

static int64_t body_due_us(const Judge *judge, const LaneState *lane) {
    if (lane->body.note != NO_NOTE)
        return MIN(next_step_us(judge, &lane->body), judge->sheet->notes[lane->body.note].end_us);
    if (lane->next_body == lane->last)
        return NEVER;
    LaneItem next = lane->notes.items[lane->next_body];
    return judge->outcomes[next.index].state == NOTE_WAITING ? NEVER : next.time_us;
}

// Brings the body's balance up to now, and sees whether it gains from here on.
static void body_step(Judge *judge, LaneState *lane) {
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

// ---- Presses: which note one takes, and how it sounds when it takes none ----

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
    JudgeWindow good = lane->windows->note.grades[GRADE_GOOD];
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
    JudgeWindow window = lane->windows->note.empty_poor;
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

// A press on a lane that holds no long note.
static void apply_press(Judge *judge, LaneState *lane, Key key) {
    bool sounded = judge->rules.earliest_only ? press_earliest(judge, lane, key)
                                              : press_by_priority(judge, lane, key);
    if (!sounded)
        sound_idle_press(judge, lane);
}

// ---- Time passing: notes are missed, long notes end, mines go by ----

static int64_t miss_due_us(const Judge *judge, const LaneState *lane) {
    if (lane->front == lane->last)
        return NEVER;
    LaneItem note = lane->notes.items[lane->front];
    bool has_late_bad =
        judge->rules.long_start_has_late_bad || judge->sheet->notes[note.index].kind == NOTE_PLAIN;
    JudgeWindow widest = lane->windows->note.grades[has_late_bad ? GRADE_BAD : GRADE_GOOD];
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

// Call after anything has changed in a lane.
static void refresh_lane(Judge *judge, LaneState *lane) {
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

// Applies everything that is due at or before `time_us`.
static void run_until(Judge *judge, int64_t time_us) {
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
        refresh_lane(judge, lane);
    }
}

// ---- The judge ----

// Decades either side of any song, and small enough to be scaled by a percentage.
static const int64_t TIME_BOUND_US = INT64_C(1000000000000000);

static void lane_list_add(LaneList *list, int64_t time_us, size_t index) {
    bool is_full = (list->count & (list->count - 1)) == 0; // the capacity doubles
    if (is_full)
        list->items = g_renew(LaneItem, list->items, MAX(2 * list->count, 1));
    list->items[list->count++] = (LaneItem){.time_us = time_us, .index = (uint32_t)index};
}

static void sort_into_lanes(Judge *judge) {
    const Sheet *sheet = judge->sheet;
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        LaneState *lane = &judge->lanes[sheet->notes[i].lane];
        if (sheet->notes[i].role == NOTE_JUDGED) {
            if (lane->last == 0)
                lane->first = lane->notes.count;
            lane->last = lane->notes.count + 1;
        }
        lane_list_add(&lane->notes, sheet->notes[i].time_us, i);
        judge->outcomes[i] = (NoteOutcome){.grade = GRADE_NONE, .end_grade = GRADE_NONE};
    }
    for (size_t i = 0; i < sheet->chart->mine_count; i++) {
        SheetMark mine = sheet->mines[i];
        if (!mine.left_out)
            lane_list_add(&judge->lanes[mine.lane].mines, mine.time_us, i);
    }
    for (size_t i = 0; i < sheet->chart->invisible_note_count; i++) {
        SheetMark note = sheet->invisible_notes[i];
        lane_list_add(&judge->lanes[note.lane].invisible_notes, note.time_us, i);
    }
}

static void start_lane(Judge *judge, Lane name) {
    LaneState *lane = &judge->lanes[name];
    lane->lane = name;
    lane->windows = lane_is_scratch(name) ? &judge->rules.scratch : &judge->rules.key;
    lane->front = lane->first;
    lane->next_body = lane->first;
    lane->changed_us = -TIME_BOUND_US;
    lane->covered_until_us = -TIME_BOUND_US;
    lane->hold.note = NO_NOTE;
    lane->body.note = NO_NOTE;
    refresh_lane(judge, lane);
}

Judge *judge_new(const Sheet *sheet) {
    Judge *judge = g_new0(Judge, 1);
    judge->sheet = sheet;
    judge->lanes_end = mode_lanes_end(sheet->chart->mode);
    judge->rules = judge_rules_for(sheet->chart, &sheet->options);
    judge->now_us = -TIME_BOUND_US;
    judge->latest_us = -TIME_BOUND_US;
    gauges_init(&judge->gauges, sheet);
    judge->totals.notes = sheet->counted_notes;
    judge->totals.combo = sheet->options.carry.present ? sheet->options.carry.combo : 0;
    judge->totals.max_course_combo = judge->totals.combo;

    // Room for an ordinary play, so that a frame seldom allocates.
    guint room = 2 * (guint)sheet->counted_notes;
    judge->events = g_array_sized_new(false, false, sizeof(KeyEvent), 2 * room);
    judge->judgements = g_array_sized_new(false, false, sizeof(Judgement), room);
    judge->sounds = g_array_sized_new(false, false, sizeof(SoundCue), room);
    judge->outcomes = g_new(NoteOutcome, sheet->chart->note_count);
    judge->mines_exploded = g_new0(bool, sheet->chart->mine_count);

    sort_into_lanes(judge);
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        start_lane(judge, lane);
    return judge;
}

void judge_free(Judge *judge) {
    if (judge == NULL)
        return;
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        g_free(judge->lanes[lane].notes.items);
        g_free(judge->lanes[lane].mines.items);
        g_free(judge->lanes[lane].invisible_notes.items);
    }
    g_array_unref(judge->events);
    g_array_unref(judge->judgements);
    g_array_unref(judge->sounds);
    g_free(judge->outcomes);
    g_free(judge->mines_exploded);
    g_free(judge);
}

Judge *judge_replay(const Sheet *sheet, const KeyEvent *events, size_t count, int64_t until_us) {
    Judge *judge = judge_new(sheet);
    for (size_t i = 0; i < count && events[i].time_us <= until_us; i++)
        judge_key(judge, events[i]);
    judge_advance(judge, until_us);
    return judge;
}

static void apply_key(Judge *judge, LaneState *lane, KeyEvent event) {
    bool *down = event.key == lane_key(lane->lane) ? &lane->forward_down : &lane->reverse_down;
    bool was_down = *down;
    *down = event.down;
    bool holding = lane->hold.note != NO_NOTE;
    if (event.down) {
        lane->changed_us = judge->now_us;
        if (holding)
            hold_press(judge, lane, event.key);
        else
            apply_press(judge, lane, event.key);
    } else if (was_down) {
        if (!lane_is_down(lane))
            lane->changed_us = judge->now_us;
        if (holding)
            hold_release(judge, lane, event.key);
    }
    refresh_lane(judge, lane);
}

void judge_key(Judge *judge, KeyEvent event) {
    Lane lane = LANE_SCRATCH;
    if (!key_to_lane(event.key, &lane) || !mode_has_lane(judge->sheet->chart->mode, lane))
        return;
    event.time_us = CLAMP(event.time_us, judge->now_us, TIME_BOUND_US);
    run_until(judge, event.time_us);
    if (!judge->failed) {
        judge->now_us = event.time_us;
        g_array_append_val(judge->events, event);
        apply_key(judge, &judge->lanes[lane], event);
    }
    judge_advance(judge, event.time_us);
}

void judge_advance(Judge *judge, int64_t time_us) {
    judge->latest_us = MAX(judge->latest_us, time_us);
    run_until(judge, judge->latest_us);
}

const KeyEvent *judge_events(const Judge *judge, size_t *count) {
    *count = judge->events->len;
    return (const KeyEvent *)(const void *)judge->events->data;
}

int64_t judge_end_us(const Judge *judge) {
    const Windows *both[] = {&judge->rules.key.note, &judge->rules.scratch.note};
    int64_t late_us = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        late_us = MAX(late_us, both[i]->grades[GRADE_BAD].late_us);
        late_us = MAX(late_us, both[i]->empty_poor.late_us);
    }
    return judge_time_after(judge, judge->sheet->end_us, late_us);
}

int64_t judge_time_us(const Judge *judge) {
    return judge->latest_us;
}

const Judgement *judge_judgements(const Judge *judge, size_t *count) {
    *count = judge->judgements->len;
    return (const Judgement *)(const void *)judge->judgements->data;
}

const SoundCue *judge_sounds(const Judge *judge, size_t *count) {
    *count = judge->sounds->len;
    return (const SoundCue *)(const void *)judge->sounds->data;
}

const Sheet *judge_sheet(const Judge *judge) {
    return judge->sheet;
}

const Totals *judge_totals(const Judge *judge) {
    return &judge->totals;
}

GaugeStatus judge_gauge(const Judge *judge) {
    return gauges_status(&judge->gauges);
}

LaneStatus judge_lane(const Judge *judge, Lane lane) {
    const LaneState *state = &judge->lanes[lane];
    return (LaneStatus){
        .down = lane_is_down(state),
        .changed_us = state->changed_us,
        .held_note = state->hold.note,
        .body_note = state->body.note,
        .body_gains = state->body.note != NO_NOTE && state->body.gains,
    };
}

const NoteOutcome *judge_outcomes(const Judge *judge) {
    return judge->outcomes;
}

bool judge_mine_exploded(const Judge *judge, size_t mine) {
    return judge->mines_exploded[mine];
}

bool judge_failed(const Judge *judge, int64_t *time_us) {
    if (judge->failed && time_us != NULL)
        *time_us = judge->now_us;
    return judge->failed;
}

bool judge_complete(const Judge *judge) {
    for (Lane lane = 0; lane < judge->lanes_end; lane++) {
        if (judge->lanes[lane].due_us != NEVER)
            return false;
    }
    return !judge->failed;
}

static Lamp full_combo_lamp(const Totals *totals) {
    if (totals->grades[GRADE_GOOD] > 0)
        return LAMP_FULL_COMBO;
    return totals->grades[GRADE_GREAT] > 0 ? LAMP_PERFECT : LAMP_MAX;
}

Lamp judge_lamp(const Judge *judge) {
    if (!judge_complete(judge) || gauges_dead(&judge->gauges))
        return LAMP_FAILED;
    const Totals *totals = &judge->totals;
    bool clearing = judge_gauge(judge).clearing;
    bool full_combo = totals->notes > 0 && totals->max_combo == totals->notes &&
                      (clearing || !judge->rules.full_combo_needs_gauge);
    if (!clearing && !full_combo)
        return LAMP_FAILED;
    if (standing_is_assisted(&judge->sheet->options))
        return LAMP_ASSIST;
    return full_combo ? full_combo_lamp(totals) : gauges_clear_lamp(&judge->gauges);
}

PlayCarry judge_carry(const Judge *judge) {
    PlayCarry carry = {.present = true, .combo = judge->totals.combo};
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++)
        carry.gauges[kind] = judge->gauges.percent[kind];
    return carry;
}

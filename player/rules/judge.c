#include "rules/judge.h"

#include "rules/judging/state.h"
#include "rules/standing.h"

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
    timeline_refresh(judge, lane);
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
            press_apply(judge, lane, event.key);
    } else if (was_down) {
        if (!lane_is_down(lane))
            lane->changed_us = judge->now_us;
        if (holding)
            hold_release(judge, lane, event.key);
    }
    timeline_refresh(judge, lane);
}

void judge_key(Judge *judge, KeyEvent event) {
    Lane lane = LANE_SCRATCH;
    if (!key_to_lane(event.key, &lane) || !mode_has_lane(judge->sheet->chart->mode, lane))
        return;
    event.time_us = CLAMP(event.time_us, judge->now_us, TIME_BOUND_US);
    timeline_run(judge, event.time_us);
    if (!judge->failed) {
        judge->now_us = event.time_us;
        g_array_append_val(judge->events, event);
        apply_key(judge, &judge->lanes[lane], event);
    }
    judge_advance(judge, event.time_us);
}

void judge_advance(Judge *judge, int64_t time_us) {
    judge->latest_us = MAX(judge->latest_us, time_us);
    timeline_run(judge, judge->latest_us);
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

#include "session/survey.h"

#include "rules/trace.h"

#include <string.h>

enum { SAME_MISS_US = 200000 };

G_STATIC_ASSERT((int)SURVEY_POINTS == (int)TRACE_GAUGE_POINTS);

Survey *survey_new(int64_t start_us, int64_t end_us) {
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){.start_us = start_us,
                       .last_us = start_us,
                       .end_us = MAX(end_us, 1),
                       .misses_us = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                       .presses = g_array_new(FALSE, FALSE, sizeof(Press))};
    return survey;
}

void survey_free(Survey *survey) {
    if (!survey)
        return;
    g_clear_pointer(&survey->view, shmup_view_free);
    g_array_unref(survey->misses_us);
    g_array_unref(survey->presses);
    g_free(survey);
}

static void add_miss(Survey *survey, int64_t time_us) {
    GArray *misses = survey->misses_us;
    if (misses->len == 0 ||
        time_us - g_array_index(misses, int64_t, misses->len - 1) >= SAME_MISS_US)
        g_array_append_val(misses, time_us);
}

// ---- A play ----

static Press press_of(KeyEvent event, Lane lane, Grade grade, int64_t due_us, const Sheet *sheet) {
    int64_t error_us = (event.time_us - due_us) * 100 / sheet->options.speed_percent;
    return (Press){.time_us = event.time_us,
                   .due_us = due_us,
                   .lane = lane,
                   .kind = event.down ? PRESS_DOWN : PRESS_UP,
                   .grade = grade,
                   .error_us = (int32_t)CLAMP(error_us, -INT32_MAX, INT32_MAX)};
}

// An LN is judged only at its end, so its press is known by the hold that it begins.
static void take_key(Survey *survey, Judge *judge, KeyEvent event, Lane lane) {
    const Sheet *sheet = judge_sheet(judge);
    size_t before = 0, after = 0;
    judge_advance(judge, event.time_us);
    judge_judgements(judge, &before);
    int32_t was_held = judge_lane(judge, lane).held_note;
    judge_key(judge, event);
    const Judgement *judgements = judge_judgements(judge, &after);
    int32_t held = judge_lane(judge, lane).held_note;

    Press press = press_of(event, lane, GRADE_NONE, event.time_us, sheet);
    if (held >= 0 && held != was_held) {
        press = press_of(event, lane, judge_outcomes(judge)[held].grade, sheet->notes[held].time_us,
                         sheet);
    } else if (after > before) {
        const Judgement *last = &judgements[after - 1];
        if (last->what == JUDGED_PRESS || last->what == JUDGED_MINE)
            press.grade = GRADE_EMPTY_POOR;
        else
            press = press_of(event, lane, last->grade,
                             was_held >= 0 ? sheet->notes[last->note].end_us
                                           : sheet->notes[last->note].time_us,
                             sheet);
    }
    if (event.down || press.grade != GRADE_NONE)
        g_array_append_val(survey->presses, press);
}

static void add_missed_notes(Survey *survey, const Judge *judge) {
    const Sheet *sheet = judge_sheet(judge);
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        const SheetNote *note = &sheet->notes[i];
        Press none = {note->time_us, note->time_us, note->lane, PRESS_MISSED, GRADE_POOR, 0};
        if (judge_outcomes(judge)[i].state == NOTE_MISSED)
            g_array_append_val(survey->presses, none);
    }
}

// Presses start with their time.
static int earliest_first(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void add_misses(Survey *survey, const Judge *judge) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(int64_t));
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (size_t i = 0; i < count; i++) {
        const Judgement *each = &judgements[i];
        if (grade_is_hit(each->grade))
            continue;
        bool has_passed =
            each->what != JUDGED_MINE && judge_outcomes(judge)[each->note].state == NOTE_MISSED;
        bool is_note = each->what == JUDGED_NOTE || each->what == JUDGED_END;
        int64_t time_us =
            is_note && has_passed ? judge_sheet(judge)->notes[each->note].time_us : each->time_us;
        g_array_append_val(times, time_us);
    }
    g_array_sort(times, earliest_first);
    for (guint i = 0; i < times->len; i++)
        add_miss(survey, g_array_index(times, int64_t, i));
}

static void add_gauge(Survey *survey, const Judge *judge) {
    PlayTrace trace;
    trace_start(&trace, judge_sheet(judge));
    trace_update(&trace, judge, true);
    memcpy(survey->levels, trace.gauge, sizeof survey->levels);
    memcpy(survey->positions, trace.positions, sizeof survey->positions);
    survey->point_count = trace.point_count;
    survey->border = (float)trace.border;
    survey->end_us = MAX(seconds_to_us(trace.length_s), 1);
}

void survey_play(Survey *survey, const Sheet *sheet, const GArray *keys, int64_t until_us) {
    g_autoptr(Judge) judge = judge_new(sheet);
    for (guint i = 0; i < keys->len && !judge_failed(judge, NULL); i++) {
        KeyEvent event = g_array_index(keys, KeyEvent, i);
        Lane lane = LANE_1;
        if (event.time_us <= until_us && key_to_lane(event.key, &lane) &&
            mode_has_lane(sheet->chart->mode, lane))
            take_key(survey, judge, event, lane);
    }
    judge_advance(judge, until_us);
    add_missed_notes(survey, judge);
    g_array_sort(survey->presses, earliest_first);
    add_misses(survey, judge);
    add_gauge(survey, judge);
    survey->last_us = MIN(sheet->end_us, until_us);
    judge_failed(judge, &survey->last_us);
}

// ---- A run ----

void survey_run(Survey *survey, const Shmup *shmup, int64_t time_us) {
    int hits = shmup_result(shmup).hits;
    if (hits > survey->hits)
        add_miss(survey, MIN(time_us, shmup_time_us(shmup)));
    survey->hits = hits;
    survey->last_us = shmup_is_over(shmup) ? MIN(time_us, shmup_time_us(shmup)) : time_us;

    float position = (float)((double)survey->last_us / (double)survey->end_us);
    if (position * (SURVEY_POINTS - 2) < (float)survey->point_count && !shmup_is_over(shmup))
        return;
    if (!survey->view)
        survey->view = shmup_view_new();
    shmup_view_update(survey->view, shmup, time_us);
    int point = MIN(survey->point_count, SURVEY_POINTS - 1);
    survey->levels[point] = 100 * survey->view->status.health;
    survey->positions[point] = CLAMP(position, 0, 1);
    survey->point_count = point + 1;
}

static void add_unstruck_notes(Survey *survey, const StageNote *notes, int count) {
    for (int i = 0; i < count; i++) {
        Press none = {notes[i].time_us, notes[i].time_us, .kind = PRESS_MISSED,
                      .grade = GRADE_POOR};
        g_array_append_val(survey->presses, none);
    }
}

static void add_strike(Survey *survey, Striker *striker, int64_t time_us) {
    const StageNote *open = &striker->notes[striker->next];
    Strike strike = striker_press(striker, time_us);
    add_unstruck_notes(survey, open, strike.missed);
    Press press = {.time_us = time_us,
                   .due_us = strike.grade == GRADE_EMPTY_POOR ? time_us
                                                              : striker->notes[strike.note].time_us,
                   .kind = PRESS_DOWN,
                   .grade = strike.grade,
                   .error_us = (int32_t)strike.error_us};
    g_array_append_val(survey->presses, press);
}

void survey_strikes(Survey *survey, Striker striker, const GArray *keys) {
    if (striker.first == striker.end)
        return;
    bool is_held = false;
    for (guint i = 0; i < keys->len; i++) {
        KeyEvent event = g_array_index(keys, KeyEvent, i);
        if (event.key != KEY_STRIKE || event.down == is_held || event.time_us > survey->last_us)
            continue;
        is_held = event.down;
        if (event.down)
            add_strike(survey, &striker, event.time_us);
    }
    const StageNote *open = &striker.notes[striker.next];
    add_unstruck_notes(survey, open, striker_pass(&striker, survey->last_us));
    g_array_sort(survey->presses, earliest_first);
}

// ---- Looking ----

// Of a list whose entries start with their time.
static guint count_before(const GArray *list, size_t entry_size, int64_t time_us) {
    guint low = 0, high = list->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (earliest_first(list->data + middle * entry_size, &time_us) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint survey_misses_until(const Survey *survey, int64_t time_us) {
    return count_before(survey->misses_us, sizeof(int64_t), time_us + 1);
}

guint survey_presses_before(const Survey *survey, int64_t time_us) {
    return count_before(survey->presses, sizeof(Press), time_us);
}

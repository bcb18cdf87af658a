#include "rules/judging/state.h"

size_t lane_list_count_until(const LaneList *list, int64_t time_us) {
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

int64_t judge_offset_us(const Judge *judge, int64_t time_us, int64_t target_us) {
    return round_down(judge, real_time_us(judge, time_us)) -
           round_down(judge, real_time_us(judge, target_us));
}

int32_t judge_error_us(const Judge *judge, int64_t time_us, int64_t target_us) {
    int64_t error_us = real_time_us(judge, time_us) - real_time_us(judge, target_us);
    return (int32_t)CLAMP(error_us, -INT32_MAX, INT32_MAX);
}

int64_t judge_time_after(const Judge *judge, int64_t target_us, int64_t late_us) {
    int64_t real_us = round_down(judge, real_time_us(judge, target_us)) +
                      round_down(judge, late_us) + judge->rules.resolution_us;
    return -divide_down(-real_us * judge->sheet->options.speed_percent, 100);
}

int64_t judge_song_duration_us(const Judge *judge, int64_t real_us) {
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

void judge_check_gauges(Judge *judge) {
    judge->failed = gauges_end_play(&judge->gauges);
}

void judge_record(Judge *judge, const LaneState *lane, Judgement judgement) {
    if (judgement.grade != GRADE_NONE)
        count_grade(judge, &judgement);
    judge_check_gauges(judge);

    judgement.time_us = judge->now_us;
    judgement.lane = lane->lane;
    judgement.combo = judge->totals.combo;
    judgement.ex_score = totals_ex_score(&judge->totals);
    judgement.gauge_kind = judge->gauges.shown;
    judgement.gauge = judge->gauges.percent[judge->gauges.shown];
    g_array_append_val(judge->judgements, judgement);
}

void judge_explode_mine(Judge *judge, LaneState *lane) {
    uint32_t index = lane->mines.items[lane->next_mine++].index;
    const ChartMine *mine = &judge->sheet->chart->mines[index];
    judge->mines_exploded[index] = true;
    judge->totals.mines_hit++;
    gauges_apply_damage(&judge->gauges, mine->damage);
    judge_cue_slot(judge, mine->sound, false);
    judge_record(judge, lane, (Judgement){.what = JUDGED_MINE, .note = index, .grade = GRADE_NONE});
}

void judge_cue_slot(Judge *judge, SoundSlot slot, bool stop) {
    SoundCue cue = {.time_us = judge->now_us, .slot = slot, .stop = stop};
    if (slot != CHART_NO_SLOT)
        g_array_append_val(judge->sounds, cue);
}

void judge_cue_note(Judge *judge, uint32_t note, bool stop) {
    const Chart *chart = judge->sheet->chart;
    for (uint32_t layer = 0; layer <= chart->notes[note].layer_count; layer++)
        judge_cue_slot(judge, chart_note_sound(chart, &chart->notes[note], layer), stop);
}

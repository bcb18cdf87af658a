#include "shmup/striker.h"

#include <stdlib.h>

Striker striker_make(const StagePlan *plan, int64_t from_us, int64_t until_us, int speed_percent) {
    const StagePlanInfo *info = stage_plan_info(plan);
    PlayOptions options = play_options_default(info->chart->mode);
    JudgeRules rules = judge_rules_for(info->chart, &options);
    Striker striker = {.notes = info->notes,
                       .windows = rules.key.note,
                       .resolution_us = rules.resolution_us,
                       .speed_percent = speed_percent,
                       .jammed_until_us = INT64_MIN};
    for (size_t i = 0; i < info->note_count && info->notes[i].time_us < until_us; i++) {
        striker.first += info->notes[i].time_us < from_us;
        striker.end++;
    }
    striker.next = striker.first;
    return striker;
}

static int64_t real_us(const Striker *striker, int64_t song_us) {
    return song_us * 100 / striker->speed_percent;
}

static int64_t song_us(const Striker *striker, int64_t real_us) {
    return real_us * striker->speed_percent / 100;
}

static int64_t round_down(const Striker *striker, int64_t time_us) {
    int64_t real = real_us(striker, time_us);
    int64_t rest = real % striker->resolution_us;
    return real - (rest < 0 ? rest + striker->resolution_us : rest);
}

// As the rules compare times.
static int64_t lateness_us(const Striker *striker, size_t note, int64_t time_us) {
    return round_down(striker, time_us) - round_down(striker, striker->notes[note].time_us);
}

static Grade grade_for(const Striker *striker, size_t note, int64_t time_us) {
    return note < striker->end
               ? windows_grade(&striker->windows, lateness_us(striker, note, time_us))
               : GRADE_NONE;
}

int striker_pass(Striker *striker, int64_t time_us) {
    size_t before = striker->next;
    while (striker->next < striker->end && lateness_us(striker, striker->next, time_us) >
                                               striker->windows.grades[GRADE_BAD].late_us)
        striker->next++;
    return (int)(striker->next - before);
}

Strike striker_press(Striker *striker, int64_t time_us) {
    Strike strike = {.missed = striker_pass(striker, time_us)};
    bool is_jammed = time_us < striker->jammed_until_us;
    // A note that was let go by must not swallow the press that is meant for the next.
    while (!is_jammed && striker->next + 1 < striker->end &&
           lateness_us(striker, striker->next, time_us) >
               llabs(lateness_us(striker, striker->next + 1, time_us)) &&
           grade_for(striker, striker->next + 1, time_us) <
               MIN(grade_for(striker, striker->next, time_us), GRADE_BAD)) {
        striker->next++;
        strike.missed++;
    }
    strike.grade = is_jammed ? GRADE_NONE : grade_for(striker, striker->next, time_us);
    if (strike.grade == GRADE_NONE) {
        strike.grade = GRADE_EMPTY_POOR;
        striker->jammed_until_us = time_us + song_us(striker, STRIKER_JAM_US);
        return strike;
    }
    strike.note = striker->next++;
    strike.error_us = real_us(striker, time_us - striker->notes[strike.note].time_us);
    return strike;
}

int64_t striker_late_us(const Striker *striker) {
    return song_us(striker, striker->windows.grades[GRADE_GOOD].late_us);
}

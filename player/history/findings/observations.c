#include "history/findings/observations.h"

enum { JACK_US = 200000, DENSITY_REACH_US = 500000 };
#define DENSE_FACTOR 1.25

void accuracy_add(Accuracy *accuracy, Grade grade) {
    accuracy->notes++;
    accuracy->ex_score += grade_ex_score(grade);
    accuracy->misses += !grade_is_hit(grade);
}

double accuracy_score_rate(Accuracy accuracy) {
    return accuracy.notes ? 100.0 * accuracy.ex_score / (2.0 * accuracy.notes) : 0;
}

double accuracy_miss_rate(Accuracy accuracy) {
    return accuracy.notes ? 100.0 * accuracy.misses / accuracy.notes : 0;
}

// For each note, how many start in the second around it. Returns their mean.
static double count_densities(const SheetNote *notes, size_t count, int *densities) {
    double sum = 0;
    for (size_t i = 0, first = 0, end = 0; i < count; i++) {
        while (notes[first].time_us < notes[i].time_us - DENSITY_REACH_US)
            first++;
        while (end < count && notes[end].time_us < notes[i].time_us + DENSITY_REACH_US)
            end++;
        densities[i] = (int)(end - first);
        sum += densities[i];
    }
    return count ? sum / (double)count : 0;
}

static unsigned patterns_of(const SheetNote *notes, size_t count, size_t index,
                            const SheetNote *before_in_lane) {
    const SheetNote *note = &notes[index];
    bool scratch = lane_is_scratch(note->lane);
    bool chord = (index > 0 && notes[index - 1].time_us == note->time_us) ||
                 (index + 1 < count && notes[index + 1].time_us == note->time_us);
    bool jack = !scratch && before_in_lane && note->time_us - before_in_lane->end_us <= JACK_US;
    unsigned patterns = (unsigned)chord << PATTERN_CHORD | (unsigned)jack << PATTERN_JACK |
                        (unsigned)scratch << PATTERN_SCRATCH |
                        (unsigned)(note->kind != NOTE_PLAIN) << PATTERN_LONG;
    return patterns ? patterns : 1U << PATTERN_SINGLE;
}

static void add_to_measures(ChartStats *chart, const Observation *seen, size_t count) {
    for (size_t i = 0; i < count;) {
        int number = seen[i].measure;
        if ((guint)number >= chart->measures->len)
            g_array_set_size(chart->measures, number + 1);
        MeasureStats *measure = &g_array_index(chart->measures, MeasureStats, number);
        int misses_before = measure->accuracy.misses;
        for (; i < count && seen[i].measure == number; i++)
            accuracy_add(&measure->accuracy, seen[i].grade);
        measure->attempts++;
        measure->attempts_with_miss += measure->accuracy.misses > misses_before;
    }
    chart->attempts++;
}

// A long note is as good as its worse end.
static Grade grade_of(const NoteOutcome *outcome) {
    return outcome->end_grade == GRADE_NONE ? outcome->grade
                                            : MAX(outcome->grade, outcome->end_grade);
}

void observations_add_play(GArray *observations, const StoredPlay *play, int play_number,
                           bool timed, ChartStats *chart) {
    const SheetNote *notes = play->sheet->notes;
    const NoteOutcome *outcomes = judge_outcomes(play->judge);
    size_t count = play->chart->note_count;
    g_autofree int *densities = g_new(int, count);
    double dense_from = DENSE_FACTOR * count_densities(notes, count, densities);

    guint first = observations->len;
    int last_missed_measure = -1;
    const SheetNote *latest[LANE_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        unsigned patterns = patterns_of(notes, count, i, latest[notes[i].lane]);
        latest[notes[i].lane] = &notes[i];
        if (outcomes[i].grade == GRADE_NONE)
            continue;
        Observation seen = {
            .chart = chart,
            .play = play_number,
            .measure = (int)chart_measure_at_beat(play->chart, play->chart->notes[i].at.beat),
            .mode = play->chart->mode,
            .lane = notes[i].lane,
            .grade = grade_of(&outcomes[i]),
            .patterns = patterns | (unsigned)(densities[i] >= dense_from) << PATTERN_DENSE,
            .density = densities[i],
            .timed = timed && grade_is_hit(outcomes[i].grade),
            .error_ms = (float)outcomes[i].error_us / 1000,
        };
        g_array_append_val(observations, seen);
        if (!grade_is_hit(seen.grade))
            last_missed_measure = seen.measure;
    }
    if (observations->len == first)
        return;
    add_to_measures(chart, &g_array_index(observations, Observation, first),
                    observations->len - first);
    if (last_missed_measure >= 0 && judge_failed(play->judge, NULL))
        g_array_index(chart->measures, MeasureStats, last_missed_measure).deaths++;
}

#include "history/findings/observations.h"

#include <math.h>

enum { JACK_US = 200000, DENSITY_REACH_US = 500000, HANDS_OFF_US = 5000000 };
// A measure is lost in one attempt if this share is missed, and so many times the rest's.
#define LOST_SHARE 0.15
#define LOST_FACTOR 2
#define DENSE_FACTOR 1.25

double accuracy_score_rate(Accuracy accuracy) {
    return accuracy.notes ? 100.0 * accuracy.ex_score / (2.0 * accuracy.notes) : 0;
}

double accuracy_miss_rate(Accuracy accuracy) {
    return accuracy.notes ? 100.0 * accuracy.misses / accuracy.notes : 0;
}

double measure_usual_miss_rate(const MeasureStats *measure) {
    return measure->accuracy.notes ? 100 * measure->usual_misses / measure->accuracy.notes : 0;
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

LaneSet chord_at(const Sheet *sheet, size_t index) {
    const SheetNote *notes = sheet->notes;
    size_t first = index;
    while (first > 0 && index - first < LANE_COUNT &&
           notes[first - 1].time_us == notes[index].time_us)
        first--;
    LaneSet chord = 0;
    for (size_t i = first; i < MIN(sheet->chart->note_count, index + LANE_COUNT) &&
                           notes[i].time_us == notes[index].time_us;
         i++)
        chord |= lane_bit(notes[i].lane);
    return chord;
}

// A bit for each Pattern of each note.
static unsigned *patterns_of_notes(const Sheet *sheet, int *densities) {
    size_t count = sheet->chart->note_count;
    double dense_from = DENSE_FACTOR * count_densities(sheet->notes, count, densities);
    unsigned *patterns = g_new(unsigned, count);
    const SheetNote *latest[LANE_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const SheetNote *note = &sheet->notes[i], *before = latest[note->lane];
        latest[note->lane] = note;
        bool scratch = lane_is_scratch(note->lane);
        bool chord = chord_at(sheet, i) != lane_bit(note->lane);
        bool jack = !scratch && before && note->time_us - before->end_us <= JACK_US;
        unsigned kinds = (unsigned)chord << PATTERN_CHORD | (unsigned)jack << PATTERN_JACK |
                         (unsigned)scratch << PATTERN_SCRATCH |
                         (unsigned)(note->kind != NOTE_PLAIN) << PATTERN_LONG;
        patterns[i] = (kinds ? kinds : 1U << PATTERN_SINGLE) |
                      (unsigned)(densities[i] >= dense_from) << PATTERN_DENSE;
    }
    return patterns;
}

double finding_share_of_chart(const Finding *finding, const Chart *chart) {
    PlayOptions options = play_options_default(chart->mode);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autofree int *densities = g_new(int, chart->note_count);
    g_autofree unsigned *patterns = patterns_of_notes(sheet, densities);
    double notes = 0;
    for (size_t i = 0; i < chart->note_count; i++)
        notes += finding->kind == FINDING_WEAK_PATTERN ? patterns[i] >> finding->pattern & 1
                                                       : sheet->notes[i].lane == finding->lane;
    return notes / fmax((double)chart->note_count, 1);
}

static void add_to_measures(ChartStats *chart, const Observation *seen, size_t count) {
    double all_misses = 0;
    for (size_t i = 0; i < count; i++)
        all_misses += seen[i].missed;
    for (size_t i = 0; i < count;) {
        int number = seen[i].measure;
        if ((guint)number >= chart->measures->len)
            g_array_set_size(chart->measures, number + 1);
        MeasureStats *measure = &g_array_index(chart->measures, MeasureStats, number);
        int notes = 0;
        double misses = 0;
        for (; i < count && seen[i].measure == number; i++, notes++) {
            measure->accuracy.ex_score += seen[i].ex_score;
            misses += seen[i].missed;
        }
        double usual = notes * (all_misses - misses) / fmax((double)count - notes, 1);
        measure->accuracy.notes += notes;
        measure->accuracy.misses += misses;
        measure->usual_misses += usual;
        measure->attempts++;
        measure->attempts_lost += misses >= fmax(LOST_SHARE * notes, LOST_FACTOR * usual);
    }
    chart->attempts++;
}

// A player who has given up lets notes go by until the gauge or the song ends, or until they
// leave. Those notes say nothing about their playing.
static size_t notes_attempted(const StoredPlay *play) {
    size_t count = 0;
    const KeyEvent *events = judge_events(play->judge, &count);
    while (count > 0 && !events[count - 1].down)
        count--;
    int64_t last_press_us = count > 0 ? events[count - 1].time_us : INT64_MIN / 2;

    const SheetNote *notes = play->sheet->notes;
    const NoteOutcome *outcomes = judge_outcomes(play->judge);
    size_t reached = play->chart->note_count;
    while (reached > 0 && outcomes[reached - 1].grade == GRADE_NONE)
        reached--;
    size_t tried = reached;
    while (tried > 0 && notes[tried - 1].time_us > last_press_us &&
           !grade_is_hit(outcomes[tried - 1].grade))
        tried--;
    bool gave_up =
        tried < reached && (play->record->abandoned ||
                            notes[reached - 1].time_us - notes[tried].time_us > HANDS_OFF_US);
    return gave_up ? tried : reached;
}

static void set_result(Observation *seen, const NoteOutcome *outcome) {
    Grade end = outcome->end_grade == GRADE_NONE ? outcome->grade : outcome->end_grade;
    seen->ex_score = (float)(grade_ex_score(outcome->grade) + grade_ex_score(end)) / 2;
    seen->missed = (float)(!grade_is_hit(outcome->grade) + !grade_is_hit(end)) / 2;
}

static int next_section(const GArray *observations) {
    if (observations->len == 0)
        return 0;
    return g_array_index(observations, Observation, observations->len - 1).passage /
               SECTION_PASSAGES +
           1;
}

void observations_add_play(GArray *observations, const StoredPlay *play, PlayPlace place,
                           ChartStats *chart) {
    const SheetNote *notes = play->sheet->notes;
    const NoteOutcome *outcomes = judge_outcomes(play->judge);
    size_t count = play->chart->note_count;
    g_autofree int *densities = g_new(int, count);
    g_autofree unsigned *patterns = patterns_of_notes(play->sheet, densities);

    guint first = observations->len;
    int first_passage = next_section(observations) * SECTION_PASSAGES;
    int last_missed_measure = -1;
    size_t attempted = notes_attempted(play);
    for (size_t i = 0; i < attempted; i++) {
        if (outcomes[i].grade == GRADE_NONE)
            continue;
        Observation seen = {
            .chart = chart,
            .play = place.play,
            .sitting = place.sitting,
            .passage = first_passage + (int)(observations->len - first) / PASSAGE_NOTES,
            .measure = (int)chart_measure_at_beat(play->chart, play->chart->notes[i].at.beat),
            .mode = play->chart->mode,
            .lane = notes[i].lane,
            .chord = chord_at(play->sheet, i),
            .patterns = patterns[i],
            .density = densities[i],
            .timed = place.timed && grade_is_hit(outcomes[i].grade),
            .error_ms = (float)outcomes[i].error_us / 1000,
        };
        set_result(&seen, &outcomes[i]);
        g_array_append_val(observations, seen);
        if (seen.missed > 0)
            last_missed_measure = seen.measure;
    }
    if (observations->len == first)
        return;
    add_to_measures(chart, &g_array_index(observations, Observation, first),
                    observations->len - first);
    bool died_trying = attempted == count || outcomes[attempted].grade == GRADE_NONE;
    if (last_missed_measure >= 0 && died_trying && judge_failed(play->judge, NULL))
        g_array_index(chart->measures, MeasureStats, last_missed_measure).deaths++;
}

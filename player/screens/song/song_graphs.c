#include "screens/song/song_graphs.h"

#include "rules/gauge_rules.h"
#include "screens/song/song_values.h"

#include <math.h>

// The rows of `notes_by_second`.
enum { ROW_LONG_END, ROW_LONG_BODY, ROW_PLAIN, ROWS_FOR_KEYS = 3, ROW_MINE = 6 };

static const float LEAST_TOP = 8; // so that an easy chart looks easy

SongSlices song_slices_of(const Chart *chart) {
    double seconds = floor(chart->notes_end_s / SONG_MOST_POINTS) + 1;
    return (SongSlices){(int)CLAMP(chart->notes_end_s / seconds + 1, 1, SONG_MOST_POINTS), seconds};
}

int song_slice_at(SongSlices slices, double time_s) {
    return (int)CLAMP(time_s / slices.seconds, 0, slices.count - 1);
}

static SkinSeries measure_density(const Chart *chart, float *density) {
    SongSlices slices = {SONG_DENSITY_POINTS, song_length_s(chart) / SONG_DENSITY_POINTS};
    SkinSeries series = {density, .count = slices.count, .max = LEAST_TOP};
    for (size_t i = 0; i < chart->note_count; i++) {
        float *point = &density[song_slice_at(slices, chart->notes[i].at.time_s)];
        *point += (float)(1 / slices.seconds);
        series.max = MAX(series.max, *point);
    }
    return series;
}

// A body is entered as a rise and a fall, so that a long one costs no more than a short one.
static void count_kinds(SongGraphs *graphs, const Chart *chart, SongSlices slices) {
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        float(*rows)[SONG_MOST_POINTS] =
            graphs->notes + (lane_is_key(note->lane) ? ROWS_FOR_KEYS : 0);
        int end = song_slice_at(slices, note->end.time_s);
        rows[note->is_long ? ROW_LONG_END : ROW_PLAIN][end]++;
        rows[ROW_LONG_BODY][song_slice_at(slices, note->at.time_s)]++;
        rows[ROW_LONG_BODY][end]--;
    }
    for (int i = 1; i < slices.count; i++)
        for (int row = ROW_LONG_BODY; row < ROW_MINE; row += ROWS_FOR_KEYS)
            graphs->notes[row][i] += graphs->notes[row][i - 1];
    for (size_t i = 0; i < chart->mine_count; i++)
        graphs->notes[ROW_MINE][song_slice_at(slices, chart->mines[i].at.time_s)]++;
}

// They share a top, so that they can be stacked.
static void fill_kinds(SongGraphs *graphs, const Chart *chart, SkinValue *values) {
    SongSlices slices = song_slices_of(chart);
    count_kinds(graphs, chart, slices);
    float top = LEAST_TOP;
    for (int i = 0; i < slices.count; i++) {
        float sum = 0;
        for (int row = 0; row < SONG_NOTE_KINDS; row++) {
            if (row % ROWS_FOR_KEYS != ROW_LONG_BODY)
                graphs->notes[row][i] /= (float)slices.seconds;
            sum += graphs->notes[row][i];
        }
        top = MAX(top, sum);
    }
    for (int row = 0; row < SONG_NOTE_KINDS; row++)
        values[SONG_NOTES_BY_SECOND + row].series =
            (SkinSeries){graphs->notes[row], .count = slices.count, .max = top};
}

static double notes_in(const SongGraphs *graphs, int slice) {
    double notes = 0;
    for (int row = 0; row < ROW_MINE; row++)
        notes += graphs->notes[row][slice];
    return notes;
}

static double end_density(const SongGraphs *graphs, const Chart *chart, SongSlices slices) {
    enum { SPAN = 5 };
    if (chart->note_count == 0)
        return 0;
    double notes = (double)chart->note_count;
    double total = gauge_total(chart, play_options_default(chart->mode).rules, notes);
    size_t first_note = (size_t)CLAMP(notes * (1 - 100 / MAX(total, 1)), 0, notes - 1);
    int span = MIN(SPAN, slices.count), last = slices.count - span;
    double most = 0;
    for (int from = MIN(song_slice_at(slices, chart->notes[first_note].at.time_s), last);
         from <= last; from++) {
        double sum = 0;
        for (int i = from; i < from + span; i++)
            sum += notes_in(graphs, i);
        most = MAX(most, sum / span);
    }
    return most;
}

static void fill_densities(const SongGraphs *graphs, const Chart *chart, SkinValue *values) {
    SongSlices slices = song_slices_of(chart);
    double nearly_empty = floor((double)chart->note_count / (slices.count * slices.seconds) / 4);
    double peak = 0, sum = 0;
    int counted = 0;
    for (int i = 0; i < slices.count; i++) {
        double notes = notes_in(graphs, i);
        peak = MAX(peak, notes);
        sum += notes >= nearly_empty ? notes : 0;
        counted += notes >= nearly_empty;
    }
    values[SONG_PEAK_DENSITY].number = peak;
    values[SONG_MEAN_DENSITY].number = sum / MAX(counted, 1);
    values[SONG_END_DENSITY].number = end_density(graphs, chart, slices);
}

// Of the changes that lie too close to be seen apart, the lowest, the highest and the last stay.
static void add_step(SongGraphs *graphs, SkinSeries *series, double position, double bpm) {
    enum { KEPT = 3, SLOTS = SONG_MOST_POINTS / KEPT - 1 };
    float *tempo = graphs->tempo, *positions = graphs->tempo_positions;
    int count = series->count, first = count - KEPT;
    float at = fmaxf((float)position, count > 0 ? positions[count - 1] : 0);
    if (count > 0 && tempo[count - 1] == (float)bpm)
        return;
    if (first >= 0 && floorf(at * SLOTS) <= floorf(positions[first] * SLOTS)) {
        const float *close = tempo + first;
        int middle = (close[0] > close[1]) != (close[0] > close[2])   ? 0
                     : (close[1] > close[0]) != (close[1] > close[2]) ? 1
                                                                      : 2;
        count--;
        for (int i = first + middle; i < count; i++) {
            tempo[i] = tempo[i + 1];
            positions[i] = positions[i + 1];
        }
    }
    tempo[count] = (float)bpm;
    positions[count] = at;
    series->count = count + 1;
}

// The main tempo runs through the middle, whatever a gimmick reaches.
static SkinSeries trace_tempo(SongGraphs *graphs, const Chart *chart) {
    SkinSeries series = {graphs->tempo, graphs->tempo_positions, .max = 2 * (float)chart->main_bpm};
    for (size_t i = 0; i < chart->tempo.segment_count; i++) {
        const TempoSegment *segment = &chart->tempo.segments[i];
        if (i > 0 && segment->at.time_s >= song_length_s(chart))
            break;
        if (segment->stop_s > 0)
            add_step(graphs, &series, song_progress_at(chart, segment->at.time_s), 0);
        add_step(graphs, &series, song_progress_at(chart, segment->at.time_s + segment->stop_s),
                 segment->bpm * segment->scroll);
    }
    return series;
}

static double outro_s(const Chart *chart) {
    size_t pictures = chart->picture_event_count;
    double last_picture_s = pictures > 0 ? chart->picture_events[pictures - 1].at.time_s : 0;
    return MAX(chart->end_s, last_picture_s) - chart->notes_end_s;
}

void song_graphs_fill(SongGraphs *graphs, const Chart *chart, SkinValue *values) {
    memset(graphs, 0, sizeof *graphs);
    values[SONG_DENSITY].series = measure_density(chart, graphs->density);
    values[SONG_TEMPO].series = trace_tempo(graphs, chart);
    values[SONG_OUTRO].number = outro_s(chart);
    fill_kinds(graphs, chart, values);
    fill_densities(graphs, chart, values);
}

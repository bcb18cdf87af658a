#include "screens/song/song_values.h"

#include "rules/trace.h"

enum { HIGHEST_DIFFICULTY = 5 };

double song_length_s(const Chart *chart) {
    return trace_length_s(chart);
}

double song_progress_at(const Chart *chart, double time_s) {
    double share = time_s / song_length_s(chart);
    return CLAMP(share, 0, 1);
}

int song_measure_at(const Chart *chart, double time_s) {
    return (int)chart_measure_at_beat(chart, tempo_map_at_time(&chart->tempo, time_s).beat);
}

void song_values_set_rank(SkinValue *values, int rank) {
    int flag = SONG_RANK_VERY_HARD + CLAMP(rank, 0, SONG_RANK_VERY_EASY - SONG_RANK_VERY_HARD);
    for (int each = SONG_RANK_VERY_HARD; each <= SONG_RANK_VERY_EASY; each++)
        values[each].on = each == flag;
    values[SONG_RANK_EASY].on = flag >= SONG_RANK_EASY;
}

// The #RANK whose windows are about as wide. Each is a quarter of #RANK 3's wider than the last.
static int rank_of(const ChartHeader *header) {
    if (header->rank_kind == CHART_RANK_LEVEL)
        return header->rank_level;
    double percent = header->rank * (header->rank_kind == CHART_RANK_DEFEXRANK ? 0.75 : 1);
    return (int)CLAMP((percent - 10) / 25, 0, 4);
}

static void count_notes(SkinValue *values, const Chart *chart) {
    for (int name = SONG_KEY_NOTES; name <= SONG_LONG_SCRATCH_NOTES; name++)
        values[name].number = 0;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        values[(lane_is_key(note->lane) ? SONG_KEY_NOTES : SONG_SCRATCH_NOTES) + note->is_long]
            .number++;
    }
    values[SONG_TOTAL_NOTES].number = (double)chart->note_count;
}

void song_values_fill(SkinValue *values, const Chart *chart, SongGraphs *graphs) {
    const ChartHeader *header = &chart->header;
    int difficulty = CLAMP(header->difficulty, 0, HIGHEST_DIFFICULTY);
    values[SONG_TITLE].text = header->title;
    values[SONG_SUBTITLE].text = *header->subtitle ? header->subtitle : header->chart_name;
    values[SONG_ARTIST].text = header->artist;
    values[SONG_SUBARTIST].text = header->subartist;
    values[SONG_GENRE].text = header->genre;
    values[SONG_MODE].text = mode_name(chart->mode);
    values[SONG_LEVEL].number = header->level;
    values[SONG_DIFFICULTY].number = difficulty;
    values[SONG_IS_UNDEFINED + difficulty].on = true;
    values[SONG_MIN_BPM].number = chart->min_bpm;
    values[SONG_MAX_BPM].number = chart->max_bpm;
    values[SONG_BPM_VARIES].on = chart->min_bpm != chart->max_bpm;
    values[SONG_MAIN_BPM].number = chart->main_bpm;
    values[SONG_TOTAL].number = header->total_kind == CHART_TOTAL_ABSOLUTE ? header->total : 0;
    values[SONG_LENGTH].number = song_length_s(chart);
    values[SONG_HAS_LONG_NOTES].on = chart->long_note_count > 0;
    values[SONG_HAS_MINES].on = chart->mine_count > 0;
    values[SONG_HAS_RANDOM].on = chart->random_count > 0;
    values[SONG_HAS_BGA].on = chart->picture_count > 0;
    for (size_t i = 0; i < chart->tempo.segment_count; i++)
        values[SONG_HAS_STOPS].on |= chart->tempo.segments[i].stop_s > 0;
    values[SONG_MD5].text = chart->md5;
    values[SONG_SHA256].text = chart->sha256;
    song_values_set_rank(values, rank_of(header));
    count_notes(values, chart);
    song_graphs_fill(graphs, chart, values);
}

void song_values_set_stills(SkinValue *values, BgaFrame frame) {
    values[SONG_STAGEFILE].picture = frame.stage_file;
    values[SONG_BANNER].picture = frame.banner;
    values[SONG_BACKBMP].picture = frame.back;
}

void song_values_set_pictures(SkinValue *values, BgaFrame frame) {
    song_values_set_stills(values, frame);
    values[SONG_HAS_BGA].on = frame.has_animation;
}

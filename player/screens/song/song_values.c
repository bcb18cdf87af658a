#include "screens/song/song_values.h"

enum { HIGHEST_DIFFICULTY = 5, EASIEST_RANK_FLAG = SONG_RANK_EASY - SONG_RANK_VERY_HARD };

double song_length_s(const Chart *chart) {
    return chart->notes_end_s + 1;
}

double song_progress_at(const Chart *chart, double time_s) {
    double share = time_s / song_length_s(chart);
    return CLAMP(share, 0, 1);
}

static SkinSeries measure_density(const Chart *chart, SongDensity *density) {
    const float least_top = 8; // so that an easy chart looks easy
    double slice_s = song_length_s(chart) / SONG_DENSITY_POINTS;
    SkinSeries series = {density->notes_per_second, .count = SONG_DENSITY_POINTS, .max = least_top};
    *density = (SongDensity){0};
    for (size_t i = 0; i < chart->note_count; i++) {
        int slice = (int)CLAMP(chart->notes[i].at.time_s / slice_s, 0, SONG_DENSITY_POINTS - 1);
        density->notes_per_second[slice] += (float)(1 / slice_s);
        series.max = MAX(series.max, density->notes_per_second[slice]);
    }
    return series;
}

void song_values_fill(SkinValue *values, const Chart *chart, SongDensity *density) {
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
    values[SONG_TOTAL_NOTES].number = (double)chart->note_count;
    values[SONG_LENGTH].number = song_length_s(chart);
    values[SONG_HAS_LONG_NOTES].on = chart->long_note_count > 0;
    values[SONG_HAS_MINES].on = chart->mine_count > 0;
    values[SONG_HAS_RANDOM].on = chart->random_count > 0;
    values[SONG_HAS_BGA].on = chart->picture_count > 0;
    values[SONG_RANK_VERY_HARD + CLAMP(header->rank_level, 0, EASIEST_RANK_FLAG)].on = true;
    values[SONG_DENSITY].series = measure_density(chart, density);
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

#include "library/scanned_file.h"

#include "base/error.h"
#include "chart/chart.h"
#include "library/titles.h"

#include <string.h>

enum {
    STRING_BLOCK_BYTES = 512,
    LONGEST_TEXT = 300, // in characters; a list has no room for more
};

// The stamp of no file, so that the next scan reads this one again.
static const FileStamp TRY_AGAIN = {.size = -1};

ScannedFile *scanned_file_new(const char *path, FileStamp stamp, const char *encoding) {
    ScannedFile *scanned = g_new0(ScannedFile, 1);
    scanned->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    scanned->file = (LibraryFile){
        .path = g_string_chunk_insert(scanned->strings, path),
        .stamp = stamp,
        .kind = LIBRARY_FILE_OTHER,
        .is_available = true,
        .encoding = encoding ? g_string_chunk_insert(scanned->strings, encoding) : NULL,
    };
    return scanned;
}

void scanned_file_free(ScannedFile *scanned) {
    g_string_chunk_free(scanned->strings);
    g_free(scanned);
}

static const char *keep(ScannedFile *scanned, const char *text) {
    const char *end = text;
    for (int count = 0; *end != '\0' && count < LONGEST_TEXT; count++)
        end = g_utf8_next_char(end);
    return g_string_chunk_insert_len(scanned->strings, text, end - text);
}

static const char *take(ScannedFile *scanned, char *text) {
    const char *kept = g_string_chunk_insert(scanned->strings, text);
    g_free(text);
    return kept;
}

static int guess_difficulty(const LibraryChart *chart) {
    static const int FEWEST_NOTES[] = {0, 250, 600, 1000, 2000};
    int difficulty = title_difficulty(chart->label);
    if (difficulty > 0)
        return difficulty;
    while (difficulty < (int)G_N_ELEMENTS(FEWEST_NOTES) && chart->notes >= FEWEST_NOTES[difficulty])
        difficulty++;
    return difficulty;
}

static void set_names(ScannedFile *scanned, const ChartHeader *header) {
    LibraryChart *chart = &scanned->chart;
    chart->title = keep(scanned, header->title);
    chart->subtitle = keep(scanned, header->subtitle);
    chart->artist = keep(scanned, header->artist);
    chart->subartist = keep(scanned, header->subartist);
    chart->genre = keep(scanned, header->genre);
    chart->level_text = keep(scanned, header->level_text);
    chart->stage_file = keep(scanned, header->stage_file);
    chart->banner = keep(scanned, header->banner);
    chart->preview = keep(scanned, header->preview);

    size_t song_length = title_song_length(chart->title);
    chart->song_title =
        take(scanned, song_length > 0 ? g_strndup(chart->title, song_length)
                                      : g_filename_display_basename(scanned->file.path));
    const char *label = keep(scanned, header->chart_name);
    if (*label == '\0')
        label = *chart->subtitle != '\0' ? chart->subtitle : chart->title + song_length;
    chart->label = take(scanned, title_strip_brackets(label));
    chart->title_key = take(scanned, title_fold(chart->song_title));
    chart->artist_key = take(scanned, title_fold(chart->artist));

    g_autofree char *words =
        g_strjoin("\n", song_length > 0 ? chart->title : chart->song_title, chart->subtitle,
                  keep(scanned, header->chart_name), chart->subartist, chart->genre, NULL);
    g_autofree char *folded = title_fold(words);
    chart->search_text = take(scanned, g_strjoin("\n", folded, chart->artist_key, NULL));
}

static uint8_t notes_per_second(int notes, double seconds) {
    return (uint8_t)MIN(notes / seconds + 0.5, UINT8_MAX);
}

static void count_notes(LibraryChart *record, const Chart *chart) {
    double bin_s = MAX(chart->notes_end_s, 1) / DENSITY_BINS;
    int all[DENSITY_BINS] = {0}, scratch[DENSITY_BINS] = {0};
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        int bin = MIN((int)(note->at.time_s / bin_s), DENSITY_BINS - 1);
        all[bin]++;
        scratch[bin] += !lane_is_key(note->lane);
    }
    for (size_t bin = 0; bin < DENSITY_BINS; bin++) {
        record->density.all[bin] = notes_per_second(all[bin], bin_s);
        record->density.scratch[bin] = notes_per_second(scratch[bin], bin_s);
        record->scratch_notes += scratch[bin];
    }
}

static void describe_chart(ScannedFile *scanned, const Chart *chart) {
    const ChartHeader *header = &chart->header;
    scanned->chart = (LibraryChart){
        .sha256 = keep(scanned, chart->sha256),
        .md5 = keep(scanned, chart->md5),
        .likely_encoding = chart->likely_encoding ? chart->likely_encoding : "",
        .level = header->level,
        .mode = (int)chart_listed_mode(chart),
        .rank = header->rank_level,
        .notes = (int)chart->note_count,
        .long_notes = (int)chart->long_note_count,
        .mines = (int)chart->mine_count,
        .has_random = chart->random_count > 0,
        .has_pictures = chart->picture_count > 0,
        .main_bpm = chart->main_bpm,
        .min_bpm = chart->min_bpm,
        .max_bpm = chart->max_bpm,
        .length_s = chart->notes_end_s,
        .total = header->total_kind == CHART_TOTAL_ABSOLUTE ? header->total : 0,
    };
    for (size_t i = 0; i < chart->tempo.segment_count; i++)
        scanned->chart.has_stops |= chart->tempo.segments[i].stop_s > 0;
    set_names(scanned, header);
    count_notes(&scanned->chart, chart);
    scanned->chart.difficulty =
        header->difficulty > 0 ? header->difficulty : guess_difficulty(&scanned->chart);
}

static void mark_broken(ScannedFile *scanned, const char *problem, bool may_mend_untouched) {
    scanned->file.kind = LIBRARY_FILE_BROKEN;
    scanned->file.problem = g_string_chunk_insert(scanned->strings, problem);
    if (may_mend_untouched)
        scanned->file.stamp = TRY_AGAIN;
}

// A permission can be mended without touching the file.
static void read_chart_file(ScannedFile *scanned) {
    g_autoptr(GError) error = NULL;
    const char *encoding = scanned->file.encoding ? scanned->file.encoding : CHART_ENCODING_AUTO;
    ChartOptions options = {.chosen_encoding = encoding, .skips_background = true};
    g_autoptr(Chart) chart = chart_load(scanned->file.path, &options, NULL, &error);
    if (chart == NULL) {
        mark_broken(scanned, error->message,
                    error->code != ERROR_BAD_INPUT && error->code != ERROR_LIMIT);
        return;
    }
    scanned->file.kind = LIBRARY_FILE_CHART;
    if (chart->garbling != NULL)
        scanned->garbling = g_string_chunk_insert(scanned->strings, chart->garbling);
    describe_chart(scanned, chart);
}

// So can a file that a stage includes.
static void read_stage_file(ScannedFile *scanned, StageReader *read_stage) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    if (read_stage(scanned->file.path, &scanned->stage, scanned->strings, diagnostics)) {
        scanned->file.kind = LIBRARY_FILE_STAGE;
        return;
    }
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    if (first == NULL)
        return;
    mark_broken(scanned, first->message, true);
    if (first->place.file != NULL)
        scanned->problem_place = (Place){g_string_chunk_insert(scanned->strings, first->place.file),
                                         first->place.line, first->place.column, NULL};
}

void scanned_file_read(ScannedFile *scanned, StageReader *read_stage) {
    scanned->problem_place = (Place){.file = scanned->file.path};
    if (chart_has_extension(scanned->file.path))
        read_chart_file(scanned);
    else if (read_stage != NULL)
        read_stage_file(scanned, read_stage);
}

#include "chart/chart_files.h"

#include "base/file_finder.h"

const char *const CHART_SOUND_EXTENSIONS[] = {".wav", ".flac", ".ogg", ".mp3", NULL};
const char *const CHART_PICTURE_EXTENSIONS[] = {
    ".png", ".jpg",  ".jpeg", ".bmp",  ".gif", ".tga", ".mp4", ".m4v",
    ".wmv", ".webm", ".mpg",  ".mpeg", ".m1v", ".m2v", ".avi", NULL,
};

// A chart copied without its song would otherwise bury every other warning.
enum { MOST_LISTED = 100 };

typedef struct {
    const Chart *chart;
    Diagnostics *diagnostics;
    FileFinder *finder;
    const char *kind;
    const char *const *extensions;
    size_t missing_files;
} FileCheck;

static bool check_file(FileCheck *check, const char *name, int line) {
    g_autofree char *found = file_finder_find(check->finder, name, check->extensions);
    Place place = {.file = check->chart->path, .line = line, .column = line > 0};
    if (found == NULL && ++check->missing_files <= MOST_LISTED)
        diagnostics_warn(check->diagnostics, place, "missing %s '%s'", check->kind, name);
    return found != NULL;
}

static void count_the_rest(const FileCheck *check) {
    if (check->missing_files > MOST_LISTED)
        diagnostics_warn(check->diagnostics, (Place){.file = check->chart->path},
                         "%zu more missing %ss", check->missing_files - MOST_LISTED, check->kind);
}

static size_t check_sounds(FileCheck check) {
    size_t missing_slots = 0;
    bool is_present = true;
    for (size_t i = 0; i < check.chart->sound_count; i++) {
        const ChartSound *sound = &check.chart->sounds[i];
        if (i == 0 || sound->file != sound[-1].file) // the slices of a file are neighbours
            is_present = check_file(&check, sound->file, sound->line);
        missing_slots += !is_present;
    }
    count_the_rest(&check);
    return missing_slots;
}

static void check_pictures(FileCheck check) {
    const ChartHeader *header = &check.chart->header;
    const char *names[] = {header->stage_file, header->banner, header->back_picture};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (*names[i] != '\0')
            check_file(&check, names[i], 0);
    for (size_t i = 0; i < check.chart->picture_count; i++)
        check_file(&check, check.chart->pictures[i].file, check.chart->pictures[i].line);
    count_the_rest(&check);
}

size_t chart_files_check(const Chart *chart, Diagnostics *diagnostics) {
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    FileCheck sounds = {chart, diagnostics, finder, "sound", CHART_SOUND_EXTENSIONS, 0};
    size_t missing_slots = check_sounds(sounds);
    if (*chart->header.preview != '\0')
        check_file(&sounds, chart->header.preview, 0);
    check_pictures((FileCheck){chart, diagnostics, finder, "picture", CHART_PICTURE_EXTENSIONS, 0});
    return missing_slots;
}

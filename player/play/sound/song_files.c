#include "play/sound/song_files.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "chart/chart_files.h"

#include <string.h>

static void clear_source(void *source) {
    g_free((char *)((SoundSource *)source)->path);
}

GArray *song_files_find(const Chart *chart) {
    GArray *sources = g_array_new(false, false, sizeof(SoundSource));
    g_array_set_clear_func(sources, clear_source);
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    // A chart that was unpacked from a database has no folder to look in.
    bool has_folder = chart->folder[0] != '\0';
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        const ChartSound *sound = &chart->sounds[slot];
        SoundSource source = {
            .path =
                has_folder ? file_finder_find(finder, sound->file, CHART_SOUND_EXTENSIONS) : NULL,
            .start_s = sound->start_s,
            .end_s = sound->end_s,
        };
        g_array_append_val(sources, source);
    }
    return sources;
}

static bool is_named_preview(const char *name) {
    const char *prefix = "preview";
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0)
        return false;
    for (const char *const *extension = CHART_SOUND_EXTENSIONS; *extension != NULL; extension++) {
        if (file_has_extension(name, *extension))
            return true;
    }
    return false;
}

char *song_files_find_preview(const Chart *chart) {
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    char *named = chart->header.preview[0] != '\0'
                      ? file_finder_find(finder, chart->header.preview, CHART_SOUND_EXTENSIONS)
                      : NULL;
    if (named != NULL)
        return named;

    g_autoptr(GDir) folder = g_dir_open(chart->folder, 0, NULL);
    g_autofree char *first = NULL;
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (is_named_preview(name) && (first == NULL || strcmp(name, first) < 0)) {
            g_free(first);
            first = g_strdup(name);
        }
    }
    return first != NULL ? file_finder_find(finder, first, NULL) : NULL;
}

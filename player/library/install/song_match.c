#include "library/install/song_match.h"

#include "base/error.h"
#include "base/io/files.h"
#include "chart/chart_files.h"
#include "library/titles.h"

#include <string.h>

enum { PROBED_SOUNDS = 3 };

// An extra chart often brings a few sounds of its own, or names some that the song never had.
#define LEAST_SHARE_FOUND (2.0 / 3)

static bool has_sound(FileFinder *finder, const char *name) {
    g_autofree char *path = file_finder_find(finder, name, CHART_SOUND_EXTENSIONS);
    return path != NULL;
}

GPtrArray *song_match_lacking_sounds(const Chart *chart) {
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (size_t i = 0; i < chart->sound_count; i++) {
        char *name = (char *)chart->sounds[i].file;
        if (g_hash_table_add(names, name) && !has_sound(finder, name))
            g_ptr_array_add(lacking, name);
    }
    return lacking->len * 2 > g_hash_table_size(names) ? g_steal_pointer(&lacking) : NULL;
}

// Listing every folder of a large library takes seconds, so first a few names are tried as they
// are spelt.
static bool passes_probe(const char *folder, const GPtrArray *sounds) {
    for (guint probe = 0; probe < MIN(PROBED_SOUNDS, sounds->len); probe++) {
        const char *name =
            sounds->pdata[(size_t)probe * sounds->len / MIN(PROBED_SOUNDS, sounds->len)];
        const char *extension = strrchr(name, '.');
        int stem_length = (int)(extension != NULL ? (size_t)(extension - name) : strlen(name));
        for (const char *const *other = CHART_SOUND_EXTENSIONS; *other != NULL; other++) {
            g_autofree char *path = g_strdup_printf("%s/%.*s%s", folder, stem_length, name, *other);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return true;
        }
    }
    return false;
}

typedef struct {
    const Catalog *catalog;
    const LibraryPlaces *places;
    const GPtrArray *sounds;
    const char *title_key;
    double bpm;
    const Song *best, *rival;
    size_t best_score;
} Search;

// Sounds count most; the title, and then the tempo, part songs whose sounds are merely numbered.
static size_t score_song(const Search *search, const Song *song, bool has_same_title) {
    g_autoptr(FileFinder) finder = file_finder_new(song->folder);
    size_t found = 0;
    for (guint i = 0; i < search->sounds->len; i++)
        found += has_sound(finder, search->sounds->pdata[i]);
    if ((double)found < LEAST_SHARE_FOUND * search->sounds->len)
        return 0;
    return 4 * found + 2 * (size_t)has_same_title + (song->charts->main_bpm == search->bpm);
}

static void try_songs(Search *search, bool probes_first) {
    for (size_t i = 0; i < search->catalog->song_count; i++) {
        const Song *song = &search->catalog->songs[i];
        bool has_same_title = g_str_has_prefix(search->title_key, song->charts->title_key);
        bool is_bundled = library_path_is_within(song->folder, search->places->bundled);
        if (is_bundled || !song->charts->is_available ||
            (probes_first && !has_same_title && !passes_probe(song->folder, search->sounds)))
            continue;
        size_t score = score_song(search, song, has_same_title);
        if (score > search->best_score) {
            search->best_score = score;
            search->best = song;
            search->rival = NULL;
        } else if (score > 0 && score == search->best_score &&
                   strcmp(song->folder, search->best->folder) != 0 &&
                   strcmp(song->charts->title_key, search->best->charts->title_key) != 0) {
            search->rival = song;
        }
    }
}

const char *song_match_find(const Catalog *catalog, const LibraryPlaces *places, const Chart *chart,
                            const GPtrArray *sounds, GError **error) {
    g_autofree char *title_key = title_fold(chart->header.title);
    Search search = {.catalog = catalog,
                     .places = places,
                     .sounds = sounds,
                     .title_key = title_key,
                     .bpm = chart->main_bpm};
    try_songs(&search, true);
    if (search.best == NULL)
        try_songs(&search, false);
    if (search.best == NULL)
        return NULL;
    if (search.rival == NULL)
        return search.best->folder;
    error_set(error, ERROR_BAD_INPUT,
              "both '%s' and '%s' have this chart's sounds; copy it into the right one",
              search.best->folder, search.rival->folder);
    return NULL;
}

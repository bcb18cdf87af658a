#include "library/install/song_match.h"

#include "base/error.h"
#include "base/file_finder.h"
#include "chart/chart_files.h"
#include "library/titles.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SONGS_READ = 24,
    PROBED_SOUNDS = 2,
    // With this many different words among them, sounds' names are a song's own.
    TELLING_WORDS = 8,
    TICKS_PER_SECOND = 100,
};

#define NEARLY_ALL 0.95
// Of a chart's sounds, those that another chart of its song starts at the same time.
#define LEAST_SHARE_IN_TIME 0.5

#define TITLE_ENDING_STARTS "[(<{~-\"*:_【〈《「『〜―‐"

static bool has_sound(FileFinder *finder, const char *name) {
    g_autofree char *path = file_finder_find(finder, name, CHART_SOUND_EXTENSIONS);
    return path != NULL;
}

static GHashTable *sound_names(const Chart *chart) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < chart->sound_count; i++)
        g_hash_table_add(names, (char *)chart->sounds[i].file);
    return names;
}

GPtrArray *song_match_lacking_sounds(const Chart *chart) {
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *lacking = g_ptr_array_new();
    for (size_t i = 0; i < chart->sound_count; i++) {
        char *name = (char *)chart->sounds[i].file;
        if (g_hash_table_add(seen, name) && !has_sound(finder, name))
            g_ptr_array_add(lacking, name);
    }
    return lacking;
}

bool song_match_lacks_most(const Chart *chart, const GPtrArray *lacking) {
    g_autoptr(GHashTable) names = sound_names(chart);
    return lacking->len * 2 > g_hash_table_size(names);
}

static int stem_length(const char *name) {
    const char *extension = strrchr(name, '.');
    return (int)(extension != NULL ? (size_t)(extension - name) : strlen(name));
}

// How many names differ by more than a number: "key01" and "key02" are one word, as are "0a"
// and "zz".
static guint count_words(const GPtrArray *names) {
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_path_get_basename(names->pdata[i]);
        int length = stem_length(name);
        GString *word = g_string_new(NULL);
        for (int at = 0; at < length && length > 2; at++)
            if (!g_ascii_isdigit(name[at]))
                g_string_append_c(word, g_ascii_tolower(name[at]));
        g_hash_table_add(words, g_string_free(word, false));
    }
    return g_hash_table_size(words);
}

// A chart's music: which sound starts when, on a key or not.
typedef struct {
    guint sound; // a hash of its name
    int64_t tick;
} Onset;

static int compare_onsets(gconstpointer left, gconstpointer right) {
    const Onset *a = left, *b = right;
    if (a->sound != b->sound)
        return a->sound < b->sound ? -1 : 1;
    return (a->tick > b->tick) - (a->tick < b->tick);
}

static GArray *list_onsets(const Chart *chart, int64_t *first_tick) {
    g_autofree guint *hashes = g_new(guint, chart->sound_count);
    for (size_t i = 0; i < chart->sound_count; i++) {
        g_autofree char *stem =
            g_ascii_strdown(chart->sounds[i].file, stem_length(chart->sounds[i].file));
        hashes[i] = g_str_hash(stem);
    }
    GArray *onsets = g_array_new(false, false, sizeof(Onset));
    *first_tick = G_MAXINT32;
    for (size_t i = 0; i < chart->note_count + chart->background_count; i++) {
        bool is_note = i < chart->note_count;
        size_t index = is_note ? i : i - chart->note_count;
        SoundSlot slot = is_note ? chart->notes[index].sound : chart->background[index].sound;
        Moment at = is_note ? chart->notes[index].at : chart->background[index].at;
        if (slot == CHART_NO_SLOT)
            continue;
        Onset onset = {hashes[slot], llround(at.time_s * TICKS_PER_SECOND)};
        *first_tick = MIN(*first_tick, onset.tick);
        g_array_append_val(onsets, onset);
    }
    g_array_sort(onsets, compare_onsets);
    return onsets;
}

static double share_in_time(const GArray *ours, GArray *theirs, int64_t shift) {
    size_t shared = 0;
    for (guint i = 0; i < ours->len; i++) {
        bool is_shared = false;
        for (int slack = -1; slack <= 1 && !is_shared; slack++) {
            Onset wanted = g_array_index(ours, Onset, i);
            wanted.tick += shift + slack;
            is_shared = g_array_binary_search(theirs, &wanted, compare_onsets, NULL);
        }
        shared += is_shared;
    }
    return (double)shared / MAX(ours->len, 1);
}

typedef enum {
    TITLE_DIFFERS,
    TITLE_BEGINS_ALIKE, // "Air" and "Air SP Insane"
    TITLE_SAME_CORE,    // "Air (mix) [7]" and "Air -hard-"
    TITLE_SAME,
} TitleLikeness;

// What is known of a song from the catalog, and then from its folder.
typedef struct {
    const Song *song;
    TitleLikeness title;
    bool has_same_artist, has_other_artist; // neither, if one names none
    bool has_same_tempo;
    const LibraryChart *nearest; // in length
    double length_gap_s;
    size_t found;
    bool has_same_music;
} Candidate;

typedef struct {
    const Chart *chart;
    const GPtrArray *lacking;
    guint words;
    char *title, *artist; // folded
    GArray *onsets;
    int64_t first_tick;
} Search;

static size_t core_length(const char *title) {
    const char *end = *title != '\0' ? g_utf8_next_char(title) : title;
    for (; *end != '\0'; end = g_utf8_next_char(end)) {
        // Within a word, as in "Aleph-0", a hyphen starts no ending.
        bool joins = strchr("-_:", *end) != NULL && end[-1] != ' ';
        if (!joins && !g_ascii_isalnum(*end) &&
            g_utf8_strchr(TITLE_ENDING_STARTS, -1, g_utf8_get_char(end)) != NULL)
            break;
    }
    while (end > title && end[-1] == ' ')
        end--;
    return (size_t)(end - title);
}

// What follows the shorter text in the longer, if they agree up to the end of a word; else NULL.
static const char *rest_after_shared(const char *a, const char *b) {
    size_t shared = 0;
    while (a[shared] != '\0' && a[shared] == b[shared])
        shared++;
    if (shared == 0 || (a[shared] != '\0' && b[shared] != '\0'))
        return NULL;
    const char *rest = (a[shared] != '\0' ? a : b) + shared;
    return g_unichar_isalnum(g_utf8_get_char(rest)) ? NULL : rest;
}

static TitleLikeness compare_titles(const char *ours, const char *theirs) {
    if (*ours == '\0' || *ours != *theirs)
        return TITLE_DIFFERS;
    if (strcmp(ours, theirs) == 0)
        return TITLE_SAME;
    size_t core = core_length(ours);
    if (core == core_length(theirs) && strncmp(ours, theirs, core) == 0)
        return TITLE_SAME_CORE;
    const char *rest = rest_after_shared(ours, theirs);
    bool is_sequel = rest != NULL && g_ascii_isdigit(rest[strspn(rest, " -")]);
    return rest != NULL && !is_sequel ? TITLE_BEGINS_ALIKE : TITLE_DIFFERS;
}

// The charter is added after the composer: "xi / obj: someone", "xi(obj:someone)".
static bool is_same_artist(const char *ours, const char *theirs) {
    size_t length = strcspn(ours, "/");
    return rest_after_shared(ours, theirs) != NULL ||
           (length > 0 && ours[length] == '/' && strncmp(ours, theirs, length + 1) == 0);
}

static bool is_same_tempo(const Chart *chart, const LibraryChart *other) {
    return fabs(chart->main_bpm - other->main_bpm) < 0.01 ||
           (chart->min_bpm == other->min_bpm && chart->max_bpm == other->max_bpm);
}

static Candidate look_up(const Search *search, const Song *song) {
    Candidate candidate = {.song = song, .length_gap_s = INFINITY};
    bool names_artist = false;
    for (const LibraryChart *chart = song->charts; chart < song->charts + song->chart_count;
         chart++) {
        TitleLikeness title = compare_titles(search->title, chart->title_key);
        candidate.title = MAX(candidate.title, title);
        candidate.has_same_artist |= is_same_artist(search->artist, chart->artist_key);
        candidate.has_same_tempo |= is_same_tempo(search->chart, chart);
        names_artist |= *chart->artist_key != '\0';
        double gap_s = fabs(chart->length_s - search->chart->notes_end_s);
        if (candidate.nearest == NULL || gap_s < candidate.length_gap_s) {
            candidate.nearest = chart;
            candidate.length_gap_s = gap_s;
        }
    }
    candidate.has_other_artist =
        names_artist && *search->artist != '\0' && !candidate.has_same_artist;
    return candidate;
}

// Whether the headers say that it is the same piece. Two songs may share a title.
static bool is_named_alike(const Search *search, const Candidate *candidate) {
    if (candidate->title >= TITLE_SAME_CORE)
        return candidate->has_same_tempo || !candidate->has_other_artist ||
               search->words >= TELLING_WORDS;
    return candidate->title == TITLE_BEGINS_ALIKE && candidate->has_same_tempo &&
           !candidate->has_other_artist;
}

// Whether it may be so under another title. The less the sounds' names tell, the more must agree.
static bool may_be_renamed(const Search *search, const Candidate *candidate) {
    if (search->words >= TELLING_WORDS)
        return candidate->has_same_tempo || candidate->has_same_artist ||
               candidate->title != TITLE_DIFFERS;
    return candidate->has_same_artist ||
           (search->words > 1 && candidate->has_same_tempo && !candidate->has_other_artist);
}

static int compare_headers(const Candidate *a, const Candidate *b) {
    if (a->title != b->title)
        return (int)b->title - (int)a->title;
    return (2 * b->has_same_artist + b->has_same_tempo) -
           (2 * a->has_same_artist + a->has_same_tempo);
}

static int compare_likeliest_first(gconstpointer left, gconstpointer right) {
    const Candidate *a = left, *b = right;
    int order = compare_headers(a, b);
    return order != 0 ? order
                      : (a->length_gap_s > b->length_gap_s) - (a->length_gap_s < b->length_gap_s);
}

static int compare_best_first(const Candidate *a, const Candidate *b) {
    if (a->has_same_music != b->has_same_music)
        return b->has_same_music - a->has_same_music;
    int order = compare_headers(a, b);
    return order != 0 ? order : (a->found < b->found) - (a->found > b->found);
}

// Far cheaper than listing the folder, but it knows a name only as it is spelt.
static bool passes_probe(const char *folder, const GPtrArray *sounds) {
    for (guint probe = 0; probe < PROBED_SOUNDS; probe++) {
        const char *name = sounds->pdata[(size_t)probe * sounds->len / PROBED_SOUNDS];
        for (const char *const *extension = (const char *const[]){".wav", ".ogg", NULL};
             *extension != NULL; extension++) {
            g_autofree char *path =
                g_strdup_printf("%s/%.*s%s", folder, stem_length(name), name, *extension);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return true;
        }
    }
    return false;
}

// Some extra charts begin a measure earlier or later than their song's own.
static bool has_same_music(const Search *search, const LibraryChart *other) {
    g_autoptr(Chart) chart = chart_load(other->path, NULL, NULL, NULL);
    if (chart == NULL)
        return false;
    int64_t first_tick = 0;
    g_autoptr(GArray) onsets = list_onsets(chart, &first_tick);
    return share_in_time(search->onsets, onsets, 0) >= LEAST_SHARE_IN_TIME ||
           share_in_time(search->onsets, onsets, first_tick - search->first_tick) >=
               LEAST_SHARE_IN_TIME;
}

static bool read_and_confirm(const Search *search, Candidate *candidate) {
    g_autofree char *note =
        g_build_filename(candidate->song->folder, SONG_MATCH_BORROWER_NOTE, NULL);
    if (g_file_test(note, G_FILE_TEST_EXISTS))
        return false;
    bool needs_music = !is_named_alike(search, candidate) && search->words < TELLING_WORDS;
    if (needs_music && !has_same_music(search, candidate->nearest)) // the quicker of the two tests
        return false;
    g_autoptr(FileFinder) finder = file_finder_new(candidate->song->folder);
    // Up to a third may be missing: charts name sounds that the song never had.
    for (guint i = 0; i < search->lacking->len; i++) {
        candidate->found += has_sound(finder, search->lacking->pdata[i]);
        if (3 * (i + 1 - candidate->found) > search->lacking->len)
            return false;
    }
    candidate->has_same_music = needs_music || has_same_music(search, candidate->nearest);
    return is_named_alike(search, candidate) || candidate->has_same_music ||
           (double)candidate->found >= NEARLY_ALL * search->lacking->len;
}

static GArray *list_candidates(const Search *search, const Catalog *catalog,
                               const LibraryConfig *config) {
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    for (size_t i = 0; i < catalog->song_count; i++) {
        const Song *song = &catalog->songs[i];
        if (library_path_is_within(song->folder, config->bundled) || !song->charts->is_available)
            continue;
        Candidate candidate = look_up(search, song);
        if (is_named_alike(search, &candidate) || may_be_renamed(search, &candidate))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_likeliest_first);
    return candidates;
}

static const char *choose(const Search *search, GArray *candidates, GError **error) {
    const Candidate *best = NULL, *rival = NULL;
    // The likeliest are read; of the others, as many again among those that pass a probe.
    for (guint i = 0, read = 0; i < candidates->len && read < 2 * MOST_SONGS_READ; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (i >= MOST_SONGS_READ && best != NULL)
            break;
        if (i >= MOST_SONGS_READ && !passes_probe(candidate->song->folder, search->lacking))
            continue;
        read++;
        if (!read_and_confirm(search, candidate))
            continue;
        int order = best != NULL ? compare_best_first(candidate, best) : -1;
        if (order < 0) {
            best = candidate;
            rival = NULL;
        } else if (order == 0 && strcmp(candidate->song->folder, best->song->folder) != 0 &&
                   strcmp(candidate->song->charts->title_key, best->song->charts->title_key) != 0) {
            rival = candidate;
        }
    }
    if (rival == NULL)
        return best != NULL ? best->song->folder : NULL;
    error_set(error, ERROR_BAD_INPUT,
              "both '%s' and '%s' have this chart's sounds; copy it into the right one",
              best->song->folder, rival->song->folder);
    return NULL;
}

const char *song_match_find(const Catalog *catalog, const LibraryConfig *config, const Chart *chart,
                            const GPtrArray *lacking, GError **error) {
    g_autofree char *song_title =
        g_strndup(chart->header.title, title_song_length(chart->header.title));
    g_autofree char *title = title_fold(song_title);
    g_autofree char *artist = title_fold(chart->header.artist);
    int64_t first_tick = 0;
    g_autoptr(GArray) onsets = list_onsets(chart, &first_tick);
    const Search search = {chart, lacking, count_words(lacking), title, artist, onsets, first_tick};
    g_autoptr(GArray) candidates = list_candidates(&search, catalog, config);
    return choose(&search, candidates, error);
}

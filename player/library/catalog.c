#include "library/catalog.h"

#include "base/keys.h"
#include "library/chart_dates.h"
#include "library/stage_versions.h"

#include <stdlib.h>
#include <string.h>

// ---- Grouping charts into songs ----

typedef struct {
    const LibraryChart *chart;
    size_t folder_length;
} Member;

typedef struct {
    Member *members;
    size_t count;
    const char *title_key;
} Group;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_folders(const Member *a, const Member *b) {
    int order = COMPARE(a->folder_length, b->folder_length);
    return order != 0 ? order : memcmp(a->chart->path, b->chart->path, a->folder_length);
}

static int compare_by_folder_and_title(const void *left, const void *right) {
    const Member *a = left, *b = right;
    int order = compare_folders(a, b);
    return order != 0 ? order : strcmp(a->chart->title_key, b->chart->title_key);
}

static int compare_by_difficulty(const void *left, const void *right) {
    const LibraryChart *a = ((const Member *)left)->chart, *b = ((const Member *)right)->chart;
    const int orders[] = {COMPARE(a->mode, b->mode), COMPARE(a->difficulty, b->difficulty),
                          COMPARE(a->level, b->level), COMPARE(a->notes, b->notes)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return strcmp(a->path, b->path);
}

static int compare_groups(const void *left, const void *right) {
    const Group *a = left, *b = right;
    int order = strcmp(a->title_key, b->title_key);
    return order != 0 ? order : strcmp(a->members->chart->path, b->members->chart->path);
}

// "aleph-0" is joined by "aleph-0 (long ver.)", but "air" not by "airborne".
static bool joins(const Group *group, const Member *member) {
    const char *key = member->chart->title_key;
    size_t length = strlen(group->title_key);
    return compare_folders(group->members, member) == 0 &&
           strncmp(key, group->title_key, length) == 0 &&
           !g_unichar_isalnum(g_utf8_get_char(key + length));
}

// The title that all the others begin with, if there is one, keeps an ending that is the song's
// own, as in "evangelize (blurry images)".
static const char *title_of(const Song *song) {
    const LibraryChart *shortest = song->charts;
    for (size_t i = 1; i < song->chart_count; i++)
        if (strlen(song->charts[i].title) < strlen(shortest->title))
            shortest = &song->charts[i];
    for (size_t i = 0; i < song->chart_count; i++)
        if (!g_str_has_prefix(song->charts[i].title, shortest->title))
            return shortest->song_title;
    return *shortest->title != '\0' ? shortest->title : shortest->song_title;
}

static void add_song(Catalog *catalog, const Group *group) {
    qsort(group->members, group->count, sizeof(Member), compare_by_difficulty);
    Song *song = &catalog->songs[catalog->song_count++];
    *song = (Song){
        .folder = g_string_chunk_insert_len(catalog->strings, group->members->chart->path,
                                            (gssize)group->members->folder_length),
        .charts = &catalog->charts[catalog->chart_count],
        .chart_count = group->count,
    };
    for (size_t i = 0; i < group->count; i++) {
        catalog->song_of_chart[catalog->chart_count] = song;
        catalog->charts[catalog->chart_count++] = *group->members[i].chart;
    }
    song->title = title_of(song);
}

// Sets the catalog's charts, songs and `song_of_chart`. The strings of `charts` are its own.
static void group_songs(Catalog *catalog, const LibraryChart *charts, size_t count) {
    if (count == 0)
        return;
    g_autofree Member *members = g_new(Member, count);
    for (size_t i = 0; i < count; i++) {
        const char *separator = strrchr(charts[i].path, G_DIR_SEPARATOR);
        members[i] =
            (Member){&charts[i], separator != NULL ? (size_t)(separator - charts[i].path) : 0};
    }
    qsort(members, count, sizeof *members, compare_by_folder_and_title);

    g_autofree Group *groups = g_new(Group, count);
    size_t group_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (group_count == 0 || !joins(&groups[group_count - 1], &members[i]))
            groups[group_count++] = (Group){&members[i], 0, members[i].chart->title_key};
        groups[group_count - 1].count++;
    }
    qsort(groups, group_count, sizeof *groups, compare_groups);

    catalog->charts = g_new(LibraryChart, count);
    catalog->song_of_chart = g_new(const Song *, count);
    catalog->songs = g_new(Song, group_count);
    for (size_t i = 0; i < group_count; i++)
        add_song(catalog, &groups[i]);
}

// ---- The catalog ----

enum { STRING_BLOCK_BYTES = 1 << 16 };

typedef struct {
    GStringChunk *strings;
    GArray *records;
} Loading;

static const char *keep(GStringChunk *strings, const char *text) {
    return *text == '\0' ? "" : g_string_chunk_insert(strings, text);
}

static const char *keep_text(GStringChunk *strings, const char *text) {
    if (g_utf8_validate(text, -1, NULL))
        return keep(strings, text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return keep(strings, valid);
}

static void keep_chart(const LibraryChart *borrowed, void *data) {
    Loading *loading = data;
    LibraryChart chart = *borrowed;
    chart.path = keep(loading->strings, chart.path);
    const char **texts[LIBRARY_CHART_TEXT_COUNT];
    library_chart_texts(&chart, texts);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = keep_text(loading->strings, *texts[i]);
    g_array_append_val(loading->records, chart);
}

static void keep_stage(const LibraryStage *borrowed, void *data) {
    Loading *loading = data;
    LibraryStage stage = {
        .path = keep(loading->strings, borrowed->path),
        .title = keep_text(loading->strings, borrowed->title),
        .chart_path = keep(loading->strings, borrowed->chart_path),
        .chart_sha256 = keep(loading->strings, borrowed->chart_sha256),
    };
    g_array_append_val(loading->records, stage);
}

static void index_charts(Catalog *catalog) {
    for (size_t i = 0; i < catalog->chart_count; i++) {
        LibraryChart *chart = &catalog->charts[i];
        if (chart->is_available || !g_hash_table_contains(catalog->by_hash, chart->sha256)) {
            g_hash_table_insert(catalog->by_hash, (char *)chart->sha256, chart);
            g_hash_table_insert(catalog->by_hash, (char *)chart->md5, chart);
        }
    }
    catalog->first_copies = g_new(size_t, catalog->chart_count);
    for (size_t i = 0; i < catalog->chart_count; i++)
        catalog->first_copies[i] =
            (size_t)(catalog_find_chart(catalog, catalog->charts[i].sha256) - catalog->charts);
}

// A stage's path to its chart is tried first, and then its hash.
static void attach_stages(Catalog *catalog) {
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < catalog->stage_count; i++)
        g_hash_table_insert(by_path, (char *)catalog->stages[i].chart_path, NULL);
    for (size_t i = 0; i < catalog->chart_count && catalog->stage_count > 0; i++)
        if (g_hash_table_contains(by_path, catalog->charts[i].path))
            g_hash_table_insert(by_path, (char *)catalog->charts[i].path, &catalog->charts[i]);

    catalog->chart_of_stage = g_new0(const LibraryChart *, catalog->stage_count);
    for (size_t i = 0; i < catalog->stage_count; i++) {
        LibraryStage *stage = &catalog->stages[i];
        const LibraryChart *chart = g_hash_table_lookup(by_path, stage->chart_path);
        if (chart == NULL)
            chart = catalog_find_chart(catalog, stage->chart_sha256);
        catalog->chart_of_stage[i] = chart;
        if (chart == NULL)
            continue;
        Song *song = (Song *)catalog_song_of(catalog, chart);
        if (song->stages == NULL)
            song->stages = g_ptr_array_new();
        g_ptr_array_add(song->stages, stage);
    }
}

Catalog *catalog_new_empty(void) {
    Catalog *catalog = g_atomic_rc_box_new0(Catalog);
    catalog->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    catalog->by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    return catalog;
}

// Checks and closes a connection, and discards the file if it has proved damaged.
static bool finish_reading(Database *db, const LibraryConfig *config, GError **error) {
    GError *cause = NULL;
    bool succeeded = database_check(db, &cause);
    database_close(db);
    if (!succeeded) {
        if (library_db_is_damage(cause))
            library_db_discard(config->database);
        g_propagate_error(error, cause);
    }
    return succeeded;
}

Catalog *catalog_load(const LibraryConfig *config, GError **error) {
    Database *db = library_db_open(config->database, error);
    if (db == NULL)
        return NULL;
    g_autoptr(Catalog) catalog = catalog_new_empty();
    g_autoptr(GArray) charts = g_array_new(false, false, sizeof(LibraryChart));
    g_autoptr(GArray) stages = g_array_new(false, false, sizeof(LibraryStage));
    library_db_each_chart(db, keep_chart, &(Loading){catalog->strings, charts});
    library_db_each_stage(db, keep_stage, &(Loading){catalog->strings, stages});
    if (!finish_reading(db, config, error))
        return NULL;

    group_songs(catalog, (const LibraryChart *)(void *)charts->data, charts->len);
    index_charts(catalog);
    chart_dates_apply(config, catalog->charts, catalog->chart_count);
    stage_versions_settle(config, stages, catalog->strings);
    catalog->stages = g_array_steal(stages, &catalog->stage_count);
    attach_stages(catalog);
    return g_steal_pointer(&catalog);
}

Catalog *catalog_ref(Catalog *catalog) {
    return g_atomic_rc_box_acquire(catalog);
}

static void clear_catalog(void *data) {
    Catalog *catalog = data;
    for (size_t i = 0; i < catalog->song_count; i++)
        g_clear_pointer(&catalog->songs[i].stages, g_ptr_array_unref);
    g_free(catalog->charts);
    g_free(catalog->songs);
    g_free(catalog->stages);
    g_free(catalog->song_of_chart);
    g_free(catalog->chart_of_stage);
    g_hash_table_unref(catalog->by_hash);
    g_free(catalog->first_copies);
    g_string_chunk_free(catalog->strings);
}

void catalog_unref(Catalog *catalog) {
    if (catalog != NULL)
        g_atomic_rc_box_release_full(catalog, clear_catalog);
}

const LibraryChart *catalog_find_chart(const Catalog *catalog, const char *hash) {
    return hash != NULL && *hash != '\0' ? g_hash_table_lookup(catalog->by_hash, hash) : NULL;
}

const Song *catalog_song_of(const Catalog *catalog, const LibraryChart *chart) {
    return catalog->song_of_chart[chart - catalog->charts];
}

const LibraryChart *catalog_chart_of_stage(const Catalog *catalog, const LibraryStage *stage) {
    return catalog->chart_of_stage[stage - catalog->stages];
}

size_t catalog_first_copy(const Catalog *catalog, const LibraryChart *chart) {
    return catalog->first_copies[chart - catalog->charts];
}

char *catalog_find_path(const LibraryConfig *config, const char *hash) {
    if (!g_file_test(config->database, G_FILE_TEST_EXISTS))
        return NULL;
    g_autoptr(Database) db = library_db_open(config->database, NULL);
    return db != NULL ? library_db_find_path(db, hash) : NULL;
}

#include "library/scan.h"
#include "base/unix_time.h"
#include "db/scores.h"
#include "library/score_charts.h"

#include "base/job_queue.h"
#include "chart/encoding_choices.h"
#include "library/chart_dates.h"
#include "library/folder_walk.h"
#include "library/scanned_file.h"

#include <errno.h>
#include <string.h>

enum {
    COMMIT_INTERVAL_US = 50000,
    FILES_BETWEEN_CLOCK_CHECKS = 64,
    STRING_BLOCK_BYTES = 1 << 16,
    NS_PER_SECOND = 1000000000,
};

// A file that library.db held when the scan began.
typedef struct {
    LibraryFile file;
    bool is_found;
    bool is_unchanged;
} KnownFile;

typedef struct {
    const LibraryConfig *config;
    const LibraryConfig *config_now; // while it finishes
    ScanOptions options;
    ScanResult *result;
    Diagnostics *diagnostics;
    Database *db;
    JobQueue *readers;
    atomic_bool skips_reading; // of the files that still wait
    GPtrArray *batch;          // of ScannedFile: read, and not yet stored
    EncodingChoices *encodings;
    GStringChunk *strings;
    GArray *known;
    GHashTable *known_by_path;
    GHashTable *chosen_by_likeness; // the paths of known files with a chosen encoding
    GHashTable *unreachable;        // of paths
    GPtrArray *settled_folders;     // those that an earlier scan has been through
    GPtrArray *arrivals;            // the SHA-256s of the charts that are new in them
    size_t files_walked;
    int64_t next_commit_us;
    GError *error;
} Scan;

static void keep_known_file(const LibraryFile *borrowed, void *data) {
    Scan *scan = data;
    KnownFile known = {.file = *borrowed};
    known.file.path = g_string_chunk_insert(scan->strings, borrowed->path);
    if (borrowed->problem != NULL)
        known.file.problem = g_string_chunk_insert(scan->strings, borrowed->problem);
    if (borrowed->encoding != NULL)
        known.file.encoding = g_string_chunk_insert_const(scan->strings, borrowed->encoding);
    g_array_append_val(scan->known, known);
    scan->result->charts += borrowed->kind == LIBRARY_FILE_CHART;
}

static bool is_over(const Scan *scan) {
    return scan->error != NULL || scan->options.progress->cancelled;
}

static void commit(Scan *scan, bool has_changed) {
    if (database_commit(scan->db, &scan->error) && has_changed)
        scan->options.progress->commits++;
}

static void report_broken(Scan *scan, const LibraryFile *file, Place place) {
    scan->result->failed++;
    diagnostics_warn(scan->diagnostics, place, "%s", file->problem);
}

static void store_file(Scan *scan, const ScannedFile *scanned) {
    const KnownFile *known = g_hash_table_lookup(scan->known_by_path, scanned->file.path);
    bool was_chart = known != NULL && known->file.kind == LIBRARY_FILE_CHART;
    bool is_chart = scanned->file.kind == LIBRARY_FILE_CHART;
    scan->result->added += is_chart && !was_chart;
    scan->result->updated += is_chart && was_chart;
    scan->result->removed += !is_chart && was_chart;
    if (scanned->file.kind == LIBRARY_FILE_BROKEN)
        report_broken(scan, &scanned->file, scanned->problem_place);
    if (scanned->garbling != NULL)
        diagnostics_warn(scan->diagnostics, scanned->problem_place, "%s", scanned->garbling);
    library_db_put(scan->db, &scanned->file, is_chart ? &scanned->chart : NULL,
                   scanned->file.kind == LIBRARY_FILE_STAGE ? &scanned->stage : NULL);
}

typedef struct {
    Scan *scan;
    ScannedFile *scanned;
} ReadJob;

static void read_file(void *data) {
    const ReadJob *job = data;
    if (job->scan->skips_reading)
        return;
    scanned_file_read(job->scanned, job->scan->config->read_stage);
    job->scan->options.progress->read++;
}

static void add_to_batch(void *data) {
    g_autofree ReadJob *job = data;
    g_ptr_array_add(job->scan->batch, job->scanned);
}

static void start_reading(Scan *scan, ScannedFile *scanned) {
    ReadJob job = {scan, scanned};
    scan->options.progress->found++;
    job_queue_add(scan->readers, read_file, add_to_batch, g_memdup2(&job, sizeof job));
}

// The write lock is held only while a finished batch goes in.
static void store_batch(Scan *scan, int64_t wait_us) {
    job_queue_wait(scan->readers, wait_us);
    job_queue_poll(scan->readers, false);
    GPtrArray *batch = scan->batch;
    if (batch->len > 0) {
        database_begin(scan->db);
        for (guint i = 0; i < batch->len; i++)
            store_file(scan, batch->pdata[i]);
        commit(scan, true);
        g_ptr_array_set_size(batch, 0);
    }
    scan->next_commit_us = g_get_monotonic_time() + COMMIT_INTERVAL_US;
    if (scan->options.on_progress != NULL)
        scan->options.on_progress(scan->options.progress, scan->options.data);
}

// What a move to another folder or disk leaves alone.
static char *likeness_of(const char *path, FileStamp stamp) {
    g_autofree char *name = g_path_get_basename(path);
    return g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", stamp.size,
                           stamp.modified_ns / NS_PER_SECOND, name);
}

static void follow_encoding(Scan *scan, const char *path, FileStamp stamp) {
    g_autofree char *likeness = likeness_of(path, stamp);
    const char *old_path = g_hash_table_lookup(scan->chosen_by_likeness, likeness);
    if (old_path != NULL && !g_file_test(old_path, G_FILE_TEST_EXISTS))
        encoding_choices_follow(scan->encodings, old_path, path);
}

static bool on_file(const char *path, FileStamp stamp, void *data) {
    Scan *scan = data;
    KnownFile *known = g_hash_table_lookup(scan->known_by_path, path);
    if (known == NULL && g_hash_table_size(scan->chosen_by_likeness) > 0)
        follow_encoding(scan, path, stamp);
    const char *encoding = encoding_choices_find(scan->encodings, path);
    if (known != NULL) {
        known->is_found = true;
        known->is_unchanged = known->file.stamp.size == stamp.size &&
                              known->file.stamp.modified_ns == stamp.modified_ns &&
                              g_strcmp0(known->file.encoding, encoding) == 0;
    }
    if (known == NULL || !known->is_unchanged)
        start_reading(scan, scanned_file_new(path, stamp, encoding));
    if (++scan->files_walked % FILES_BETWEEN_CLOCK_CHECKS == 0 &&
        g_get_monotonic_time() >= scan->next_commit_us)
        store_batch(scan, 0);
    return !is_over(scan);
}

static void on_unreachable(const char *path, int cause, void *data) {
    Scan *scan = data;
    g_hash_table_add(scan->unreachable, g_strdup(path));
    if (cause != 0)
        diagnostics_warn(scan->diagnostics, (Place){.file = path},
                         "cannot be read (%s); its songs stay in the library", g_strerror(cause));
}

// An unplugged drive often leaves its mount point behind: empty, and on another device.
static bool is_empty_mount_point(Scan *scan, const char *folder) {
    bool is_empty = true;
    int64_t device = folder_device(folder, &is_empty);
    if (!is_empty)
        library_db_set_folder_device(scan->db, folder, device);
    int64_t last_device = library_db_folder_device(scan->db, folder);
    return is_empty && device != 0 && last_device != 0 && device != last_device;
}

// The game's own folders come first, so that a song just installed is listed at once.
static char **list_roots(Scan *scan) {
    g_autoptr(GStrvBuilder) roots = g_strv_builder_new();
    g_autofree char *songs = library_config_data_path(scan->config, "songs");
    g_autofree char *stages = library_config_data_path(scan->config, "stages");
    const char *own[] = {scan->options.includes_bundled ? scan->config->bundled : NULL, songs,
                         stages};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i] != NULL && g_file_test(own[i], G_FILE_TEST_IS_DIR))
            g_strv_builder_add(roots, own[i]);

    for (char **folder = scan->config->folders; *folder != NULL; folder++) {
        if (is_empty_mount_point(scan, *folder))
            on_unreachable(*folder, ENODEV, scan);
        else
            g_strv_builder_add(roots, *folder);
    }
    return g_strv_builder_end(roots);
}

static bool is_unreachable(const Scan *scan, const char *path) {
    g_autofree char *ancestor = g_strdup(path);
    for (char *end = ancestor + strlen(ancestor); end != NULL;
         end = strrchr(ancestor, G_DIR_SEPARATOR)) {
        *end = '\0';
        if (g_hash_table_contains(scan->unreachable, ancestor))
            return true;
    }
    return false;
}

// What was not walked: the bundled songs, and a folder that another instance has just added.
static bool is_left_alone(const Scan *scan, const char *path) {
    bool is_bundled = library_path_is_within(path, scan->config->bundled);
    return !library_config_covers(scan->config, path) &&
           (is_bundled ? !scan->options.includes_bundled
                       : library_config_covers(scan->config_now, path));
}

// Deals with a file that was not read again. Returns whether that changed the database.
static bool settle_file(Scan *scan, const KnownFile *known) {
    const LibraryFile *file = &known->file;
    if (known->is_found ? !known->is_unchanged : is_left_alone(scan, file->path))
        return false;
    if (known->is_found && file->kind == LIBRARY_FILE_BROKEN)
        report_broken(scan, file, (Place){.file = file->path});
    if (!known->is_found && !is_unreachable(scan, file->path)) {
        library_db_remove(scan->db, file->path);
        scan->result->removed += file->kind == LIBRARY_FILE_CHART;
        return true;
    }
    scan->result->unavailable += !known->is_found && file->kind == LIBRARY_FILE_CHART;
    if (file->is_available == known->is_found)
        return false;
    library_db_set_available(scan->db, file->path, known->is_found);
    return true;
}

static void list_settled_folders(Scan *scan) {
    if (library_db_is_complete(scan->db))
        g_ptr_array_add(scan->settled_folders, library_config_data_path(scan->config, "songs"));
    for (char **folder = scan->config->folders; *folder != NULL; folder++)
        if (library_db_is_folder_complete(scan->db, *folder))
            g_ptr_array_add(scan->settled_folders, g_strdup(*folder));
}

static void on_arrival(const char *path, const char *sha256, void *data) {
    Scan *scan = data;
    for (guint i = 0; i < scan->settled_folders->len; i++) {
        if (library_path_is_within(path, scan->settled_folders->pdata[i]) &&
            !g_hash_table_contains(scan->known_by_path, path)) {
            g_ptr_array_add(scan->arrivals, g_strdup(sha256));
            return;
        }
    }
}

// Before the files that have gone are removed, so that a chart that has moved is not new.
static void date_arrivals(Scan *scan, int64_t mark) {
    if (scan->error != NULL || scan->result->added == 0 || scan->settled_folders->len == 0)
        return;
    library_db_each_arrival(scan->db, mark, on_arrival, scan);
    if (scan->arrivals->len == 0)
        return;
    g_autoptr(GError) error = NULL;
    if (chart_dates_add(scan->config, scan->arrivals, unix_now(), &error))
        scan->options.progress->commits++;
    else
        diagnostics_warn(scan->diagnostics, (Place){.file = scan->config->data},
                         "the dates of new charts are not saved: %s", error->message);
}

static void finish(Scan *scan) {
    g_autoptr(LibraryConfig) config_now = library_config_now(scan->config);
    scan->config_now = config_now;
    database_begin(scan->db);
    bool has_changed = false;
    for (guint i = 0; i < scan->known->len; i++)
        has_changed |= settle_file(scan, &g_array_index(scan->known, KnownFile, i));

    if (scan->result->unavailable > 0) {
        g_autoptr(GPtrArray) moved = library_db_moved_charts(scan->db);
        for (guint i = 0; i < moved->len; i++)
            library_db_remove(scan->db, moved->pdata[i]);
        scan->result->removed += moved->len;
        scan->result->unavailable -= MIN(moved->len, scan->result->unavailable);
        has_changed |= moved->len > 0;
    }
    for (char **folder = scan->config->folders; *folder != NULL; folder++)
        if (!is_unreachable(scan, *folder))
            library_db_set_folder_complete(scan->db, *folder);
    library_db_set_complete(scan->db);
    commit(scan, has_changed);
}

static void run_steps(Scan *scan) {
    library_db_each_file(scan->db, keep_known_file, scan);
    int64_t mark = library_db_last_id(scan->db);
    list_settled_folders(scan);
    g_auto(GStrv) roots = list_roots(scan);
    if (!database_check(scan->db, &scan->error))
        return;
    for (guint i = 0; i < scan->known->len; i++) {
        KnownFile *known = &g_array_index(scan->known, KnownFile, i);
        g_hash_table_insert(scan->known_by_path, (char *)known->file.path, known);
        if (known->file.encoding != NULL)
            g_hash_table_insert(scan->chosen_by_likeness,
                                likeness_of(known->file.path, known->file.stamp),
                                (char *)known->file.path);
    }

    folder_walk((const char *const *)roots, (FolderVisitor){on_file, on_unreachable, scan});
    scan->options.progress->has_found_all = true;
    g_autoptr(GError) unsaved = NULL;
    if (!encoding_choices_save_followed(scan->encodings, &unsaved))
        diagnostics_warn(scan->diagnostics, (Place){.file = scan->config->data},
                         "the encodings of moved songs are not saved: %s", unsaved->message);
    while (!is_over(scan) && job_queue_is_busy(scan->readers))
        store_batch(scan, COMMIT_INTERVAL_US);
    date_arrivals(scan, mark);
    if (!is_over(scan))
        finish(scan);
    scan->result->charts += scan->result->added - scan->result->removed;
}

static bool scan_once(const LibraryConfig *config, ScanOptions options, ScanResult *result,
                      Diagnostics *diagnostics, GError **error) {
    *result = (ScanResult){0};
    g_autoptr(Database) db = library_db_open(config->database, error);
    if (db == NULL)
        return false;
    JobQueueFlags priority = options.is_low_priority ? JOBS_LOW_PRIORITY : 0;
    g_autoptr(EncodingChoices) encodings = encoding_choices_load();
    Scan scan = {
        .config = config,
        .options = options,
        .result = result,
        .diagnostics = diagnostics,
        .db = db,
        .readers = job_queue_new("chart-reader", JOBS_ON_ALL_CORES | priority),
        .batch = g_ptr_array_new_with_free_func((GDestroyNotify)scanned_file_free),
        .encodings = encodings,
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
        .known = g_array_new(false, false, sizeof(KnownFile)),
        .known_by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .chosen_by_likeness = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .unreachable = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .settled_folders = g_ptr_array_new_with_free_func(g_free),
        .arrivals = g_ptr_array_new_with_free_func(g_free),
        .next_commit_us = g_get_monotonic_time() + COMMIT_INTERVAL_US,
    };
    run_steps(&scan);
    scan.skips_reading = true;
    job_queue_free(scan.readers);
    g_ptr_array_unref(scan.batch);
    g_ptr_array_unref(scan.settled_folders);
    g_ptr_array_unref(scan.arrivals);
    g_hash_table_unref(scan.unreachable);
    g_hash_table_unref(scan.chosen_by_likeness);
    g_hash_table_unref(scan.known_by_path);
    g_array_unref(scan.known);
    g_string_chunk_free(scan.strings);
    if (scan.error != NULL)
        g_propagate_error(error, scan.error);
    return scan.error == NULL;
}

static void identify_scores(const LibraryConfig *config, Diagnostics *diagnostics) {
    g_autofree char *path = scores_default_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    if (catalog != NULL && !score_charts_identify(config, catalog, &error)) {
        g_assert(error != NULL);
        diagnostics_warn(diagnostics, (Place){.file = path}, "%s", error->message);
    }
}

bool scan_run(const LibraryConfig *config, ScanOptions options, ScanResult *result,
              Diagnostics *diagnostics, GError **error) {
    ScanProgress unwatched = {0};
    if (options.progress == NULL)
        options.progress = &unwatched;

    GError *cause = NULL;
    if (!scan_once(config, options, result, diagnostics, &cause)) {
        if (!library_db_is_damage(cause)) {
            g_propagate_error(error, cause);
            return false;
        }
        g_error_free(cause);
        library_db_discard(config->database);
        if (!scan_once(config, options, result, diagnostics, error))
            return false;
    }
    if (result->added + result->updated > 0 && !options.progress->cancelled)
        identify_scores(config, diagnostics);
    if (config->review_rivals != NULL && !options.progress->cancelled)
        config->review_rivals(config, result->added + result->updated > 0,
                              &options.progress->cancelled);
    return true;
}

static bool needs_scan(const LibraryConfig *config) {
    g_autoptr(Database) db = library_db_open(config->database, NULL);
    return db == NULL || !library_db_is_complete(db);
}

Catalog *scan_load_catalog(const LibraryConfig *config, GError **error) {
    Catalog *catalog = needs_scan(config) ? NULL : catalog_load(config, NULL);
    ScanResult result;
    if (catalog == NULL && scan_run(config, (ScanOptions){0}, &result, NULL, error))
        catalog = catalog_load(config, error);
    return catalog;
}

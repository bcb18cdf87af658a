#include "library/library.h"

#include "base/job_queue.h"
#include "library/favourites.h"
#include "library/install/staging.h"
#include "library/listing_builder.h"
#include "library/scan.h"
#include "library/table_store.h"

#include <glib/gstdio.h>

// Three threads do the work, so that none waits for another:
//
//   the browser    answers queries, and writes favourites and saved queries
//   the scanner    scans, with a reader for each core
//   the installer  installs, and fetches tables and charts
struct Library {
    // The caller's thread alone.
    Listing *listing;
    uint64_t shown_query_number;
    GHashTable *favourite_changes; // by SHA-256: those that the listing may not have yet

    // The browser alone.
    ListingSources *sources;

    // The scanner alone.
    size_t listed_commits;
    int64_t next_listing_us;

    // Any thread.
    JobQueue *browser, *scanner, *installer;
    GAsyncQueue *notices;
    StageRatings *stage_ratings;
    ScanProgress progress;
    DownloadProgress download;
    atomic_bool is_closing;
    atomic_int pending_tasks;
    atomic_int pending_writes;
    atomic_int_least64_t catalog_load_us;

    // Under the lock, which is never held for longer than a copy takes.
    GMutex lock;
    LibraryConfig *config;
    char *spare_folder; // holds library.db where the cache folder cannot
    ListingQuery query; // owns its strings
    uint64_t query_number;
    SourceParts stale;
    bool wants_answer;
    bool is_answering;
    Listing *answer;
    uint64_t answered_query_number;
    bool wants_scan;
    bool is_scanning;
};

// A copy, for a job to use without the lock.
static LibraryConfig *copy_config(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    return library_config_copy(library->config);
}

// Takes the notice's strings.
static void post_notice(Library *library, LibraryNotice notice) {
    g_async_queue_push(library->notices, g_memdup2(&notice, sizeof notice));
}

static void post_failure(Library *library, const char *subject, const GError *error) {
    g_assert(error != NULL);
    post_notice(library, (LibraryNotice){.kind = LIBRARY_NOTICE_FAILED,
                                         .subject = g_utf8_make_valid(subject, -1),
                                         .cause = g_utf8_make_valid(error->message, -1)});
}

static void start_scan(Library *library, const LibraryConfig *config);

// ---- The browser ----

typedef struct {
    LibraryConfig *config;
    SourceParts stale;
    ListingQuery query;
    uint64_t query_number;
} BrowseRequest;

static ListingQuery copy_query(const ListingQuery *query) {
    ListingQuery copy = *query;
    copy.address = g_strdup(query->address);
    copy.search = g_strdup(query->search);
    copy.filter = g_strdup(query->filter);
    return copy;
}

static void clear_query(ListingQuery *query) {
    g_free((char *)query->address);
    g_free((char *)query->search);
    g_free((char *)query->filter);
}

static BrowseRequest take_request(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    BrowseRequest request = {
        .config = library_config_copy(library->config),
        .stale = library->stale,
        .query = copy_query(&library->query),
        .query_number = library->query_number,
    };
    library->stale = 0;
    library->wants_answer = false;
    library->is_answering = true;
    return request;
}

static void refresh_sources(Library *library, const BrowseRequest *request, GError **error) {
    int64_t started_us = g_get_monotonic_time();
    ListingSources *old = library->sources;
    library->sources = listing_sources_refresh(old, request->config, request->stale, error);
    listing_sources_unref(old);
    if (request->stale & SOURCE_CATALOG)
        library->catalog_load_us = g_get_monotonic_time() - started_us;
}

static Listing *build_answer(Library *library, const BrowseRequest *request) {
    g_autoptr(GError) error = NULL;
    if (request->stale != 0)
        refresh_sources(library, request, &error);
    if (library_db_is_damage(error))
        start_scan(library, NULL);
    return listing_build(library->sources, &request->query);
}

static void answer(void *data) {
    Library *library = data;
    BrowseRequest request = take_request(library);
    Listing *listing = library->is_closing ? NULL : build_answer(library, &request);

    g_mutex_lock(&library->lock);
    Listing *untaken = library->answer;
    library->answer = listing;
    library->answered_query_number = request.query_number;
    library->is_answering = false;
    g_mutex_unlock(&library->lock);

    listing_free(untaken);
    clear_query(&request.query);
    library_config_free(request.config);
}

// With the lock held. Requests that come while one waits are answered with it.
static void ask_for_answer(Library *library) {
    if (!library->wants_answer && !library->is_closing) {
        library->wants_answer = true;
        job_queue_add(library->browser, answer, NULL, library);
    }
}

// Has the browser read `stale` again, and answer the latest query.
static void mark_stale(Library *library, SourceParts stale) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    library->stale |= stale;
    ask_for_answer(library);
}

// Other listings take the news in when they are next made, so that no row moves under the cursor.
static void follow_stage_ratings(void *data) {
    Library *library = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    library->stale |= SOURCE_RATINGS;
    if (g_strcmp0(library->query.address, LISTING_STAGES) == 0)
        ask_for_answer(library);
}

void library_scores_changed(Library *library) {
    stage_ratings_doubt(library->stage_ratings, NULL); // an author saves a stage while flying it
    mark_stale(library, SOURCE_SCORES | SOURCE_FAVOURITES);
}

void library_measure_rating(Library *library, const LibraryChart *chart, int difficulty) {
    stage_ratings_measure(library->stage_ratings, chart, difficulty);
}

void library_reread_stage(Library *library, const LibraryStage *stage) {
    stage_ratings_doubt(library->stage_ratings, stage->path);
}

void library_open_listing(Library *library, const ListingQuery *query) {
    ListingQuery copy = copy_query(query);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    clear_query(&library->query);
    library->query = copy;
    library->query_number++;
    ask_for_answer(library);
}

static void free_listing(void *listing) {
    listing_free(listing);
}

bool library_update(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    if (library->answer == NULL)
        return false;
    // It may hold the last reference to a catalog, which takes too long to free within a frame.
    job_queue_add(library->browser, free_listing, NULL, library->listing);
    library->listing = g_steal_pointer(&library->answer);
    library->shown_query_number = library->answered_query_number;
    if (library->pending_writes == 0 && !library->wants_answer && !library->is_answering)
        g_hash_table_remove_all(library->favourite_changes);
    return true;
}

const Listing *library_listing(const Library *library) {
    return library->listing;
}

typedef struct {
    Library *library;
    char *sha256;
    char *title;
    bool is_favourite;
} FavouriteChange;

static void store_favourite(void *data) {
    g_autofree FavouriteChange *change = data;
    Library *library = change->library;
    g_autoptr(LibraryConfig) config = copy_config(library);
    g_autoptr(GError) error = NULL;
    if (!favourites_set(config, change->sha256, change->title, change->is_favourite, &error))
        post_failure(library, change->title, error);
    g_free(change->sha256);
    g_free(change->title);
    mark_stale(library, SOURCE_FAVOURITES);
    library->pending_writes--;
}

bool library_is_favourite(Library *library, const LibraryChart *chart) {
    void *is_favourite = NULL;
    if (g_hash_table_lookup_extended(library->favourite_changes, chart->sha256, NULL,
                                     &is_favourite))
        return is_favourite != NULL;
    return listing_is_favourite(library->listing, chart);
}

void library_set_favourite(Library *library, const LibraryChart *chart, bool is_favourite) {
    g_hash_table_insert(library->favourite_changes, g_strdup(chart->sha256),
                        GINT_TO_POINTER(is_favourite));
    FavouriteChange change = {library, g_strdup(chart->sha256), g_strdup(chart->title),
                              is_favourite};
    library->pending_writes++;
    job_queue_add(library->browser, store_favourite, NULL, g_memdup2(&change, sizeof change));
}

typedef struct {
    Library *library;
    char *query;
    bool is_saved;
} QueryChange;

static void store_query(void *data) {
    g_autofree QueryChange *change = data;
    Library *library = change->library;
    g_autoptr(LibraryConfig) config = copy_config(library);
    g_autoptr(GError) error = NULL;
    if (!saved_queries_set(config, change->query, change->is_saved, &error))
        post_failure(library, change->query, error);
    g_free(change->query);
    mark_stale(library, SOURCE_QUERIES);
    library->pending_writes--;
}

void library_save_query(Library *library, const char *query, bool is_saved) {
    QueryChange change = {library, g_strdup(query), is_saved};
    library->pending_writes++;
    job_queue_add(library->browser, store_query, NULL, g_memdup2(&change, sizeof change));
}

// ---- The scanner ----

// While a scan runs the list is read again now and then, but for at most a small part of the time.
enum { SHORTEST_LISTING_INTERVAL_US = 400000, LISTING_INTERVAL_FACTOR = 10 };

static void list_new_charts(Library *library) {
    if (library->listed_commits == library->progress.commits)
        return;
    library->listed_commits = library->progress.commits;
    int64_t interval_us = LISTING_INTERVAL_FACTOR * library->catalog_load_us;
    library->next_listing_us =
        g_get_monotonic_time() + MAX(interval_us, SHORTEST_LISTING_INTERVAL_US);
    mark_stale(library, SOURCE_CATALOG);
}

static void on_progress(const ScanProgress *progress, void *data) {
    Library *library = data;
    if (g_get_monotonic_time() >= library->next_listing_us)
        list_new_charts(library);
}

// With a read-only home the songs must still be listed, if only for this run.
static bool move_to_spare_folder(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    if (library->spare_folder != NULL)
        return false;
    library->spare_folder = g_dir_make_tmp("beatfall-XXXXXX", NULL);
    if (library->spare_folder == NULL)
        return false;
    g_free(library->config->database);
    library->config->database = g_build_filename(library->spare_folder, "library.db", NULL);
    return true;
}

static bool scan_and_report(Library *library) {
    g_autoptr(LibraryConfig) config = copy_config(library);
    ScanOptions options = {
        .includes_bundled = true,
        .is_low_priority = true,
        .progress = &library->progress,
        .on_progress = on_progress,
        .data = library,
    };
    ScanResult result;
    g_autoptr(GError) error = NULL;
    if (!scan_run(config, options, &result, NULL, &error)) {
        post_failure(library, config->database, error);
        return false;
    }
    list_new_charts(library);
    if (result.added + result.updated + result.removed == 0 || library->progress.cancelled)
        return true;
    mark_stale(library, SOURCE_SCORES); // imported ones may have met their charts
    if (library->download.charts_left > 0)
        return true; // the download tells of them all at its end
    post_notice(library, (LibraryNotice){.kind = LIBRARY_NOTICE_SCANNED,
                                         .subject = g_strdup(""),
                                         .added = result.added,
                                         .removed = result.removed,
                                         .failed = result.failed});
    return true;
}

static void scan(void *data) {
    Library *library = data;
    g_mutex_lock(&library->lock);
    library->wants_scan = false;
    library->is_scanning = true;
    library->progress.cancelled = library->is_closing;
    library->progress.has_found_all = false;
    library->progress.read = 0;
    library->progress.found = 0;
    g_mutex_unlock(&library->lock);

    if (!library->is_closing && !scan_and_report(library) && move_to_spare_folder(library))
        scan_and_report(library);

    g_mutex_lock(&library->lock);
    library->is_scanning = false;
    g_mutex_unlock(&library->lock);
}

// A scan that is running gives way to the new one, which takes up where it left off.
static void start_scan(Library *library, const LibraryConfig *config) {
    g_mutex_lock(&library->lock);
    if (config != NULL) {
        LibraryConfig *old = library->config;
        library->config = library_config_copy(config);
        if (library->spare_folder != NULL) {
            g_free(library->config->database);
            library->config->database = g_steal_pointer(&old->database);
        }
        library_config_free(old);
    }
    if (!library->wants_scan && !library->is_closing) {
        library->wants_scan = true;
        library->progress.cancelled = true;
        job_queue_add(library->scanner, scan, NULL, library);
    }
    g_mutex_unlock(&library->lock);
}

void library_rescan(Library *library, const LibraryConfig *config) {
    stage_ratings_doubt(library->stage_ratings, NULL);
    start_scan(library, config);
    mark_stale(library, SOURCE_ALL);
}

// ---- The installer ----

enum { MOST_WARNINGS_SHOWN = 3 };

typedef void TaskFunction(Library *library, const LibraryConfig *config, const char *subject);

typedef struct {
    Library *library;
    TaskFunction *run;
    char *subject;
} Task;

static void run_task(void *data) {
    g_autofree Task *task = data;
    Library *library = task->library;
    g_autoptr(LibraryConfig) config = copy_config(library);
    task->run(library, config, task->subject);
    g_free(task->subject);
    library->pending_tasks--;
}

static void add_task(Library *library, TaskFunction *run, const char *subject) {
    Task task = {library, run, g_strdup(subject)};
    library->pending_tasks++;
    job_queue_add(library->installer, run_task, NULL, g_memdup2(&task, sizeof task));
}

static void install(Library *library, const LibraryConfig *config, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    LibraryNotice notice = {.kind = LIBRARY_NOTICE_INSTALLED};
    g_autoptr(GError) error = NULL;
    g_autoptr(Diagnostics) warnings = diagnostics_new();
    bool succeeded =
        install_run(config, path, &library->is_closing, &notice.install, warnings, &error);
    for (size_t i = 0; i < MIN(diagnostics_count(warnings), MOST_WARNINGS_SHOWN); i++)
        post_failure(library, name, &(GError){.message = diagnostics_get(warnings, i)->message});
    if (!succeeded) {
        post_failure(library, name, error);
        return;
    }
    notice.subject = g_steal_pointer(&name);
    post_notice(library, notice);
    library_rescan(library, NULL);
}

// Only its content tells a table's file from a skin in JSON.
static void add_table(Library *library, const LibraryConfig *config, const char *source) {
    g_autofree char *pack = config->find_skin_pack != NULL && !table_is_web_address(source)
                                ? config->find_skin_pack(source)
                                : NULL;
    if (pack != NULL) {
        install(library, config, source);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_store_add(config, source, &library->is_closing, &error);
    if (table == NULL) {
        post_failure(library, source, error);
        return;
    }
    post_notice(library, (LibraryNotice){.kind = LIBRARY_NOTICE_TABLE_ADDED,
                                         .subject = g_strdup(table->name),
                                         .added = table->entry_count});
    mark_stale(library, SOURCE_TABLES);
}

// `subject` is the table's id, a space and its name.
static void remove_table(Library *library, const LibraryConfig *config, const char *subject) {
    g_auto(GStrv) parts = g_strsplit(subject, " ", 2);
    g_autoptr(GError) error = NULL;
    if (!table_store_remove(config, parts[0], &error)) {
        post_failure(library, parts[1], error);
        return;
    }
    post_notice(library, (LibraryNotice){.kind = LIBRARY_NOTICE_TABLE_REMOVED,
                                         .subject = g_strdup(parts[1])});
    mark_stale(library, SOURCE_TABLES);
}

static void remove_abandoned(void *library) {
    g_autoptr(LibraryConfig) config = copy_config(library);
    staging_remove_abandoned(config);
}

void library_install(Library *library, const char *path) {
    add_task(library, install, path);
}

void library_add_table(Library *library, const char *source) {
    add_task(library, add_table, source);
}

void library_remove_table(Library *library, const Table *table) {
    g_autofree char *subject = g_strconcat(table->id, " ", table->name, NULL);
    add_task(library, remove_table, subject);
}

static void add_course(Library *library, const LibraryConfig *config, const char *text) {
    json_t *course = json_loads(text, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (!own_courses_add(config, course, &error))
        post_failure(library, config->data, error);
    json_decref(course);
    mark_stale(library, SOURCE_TABLES);
}

static void remove_course(Library *library, const LibraryConfig *config, const char *name) {
    g_autoptr(GError) error = NULL;
    if (!own_courses_remove(config, name, &error))
        post_failure(library, name, error);
    mark_stale(library, SOURCE_TABLES);
}

void library_add_course(Library *library, json_t *course) {
    g_autofree char *text = json_dumps(course, JSON_COMPACT);
    json_decref(course);
    add_task(library, add_course, text);
}

void library_remove_course(Library *library, const TableCourse *course) {
    add_task(library, remove_course, course->name);
}

typedef struct {
    Library *library;
    ChartDownload *download;
} DownloadTask;

static void scan_and_wait(void *data) {
    enum { CANCEL_CHECK_US = 50000 };
    Library *library = data;
    start_scan(library, NULL);
    while (!library->download.cancelled && !job_queue_wait(library->scanner, CANCEL_CHECK_US))
        continue;
}

static void download_charts(void *data) {
    g_autofree DownloadTask *task = data;
    Library *library = task->library;
    g_autoptr(LibraryConfig) config = copy_config(library);
    DownloadResult result =
        chart_download_run(task->download, config, &library->download, scan_and_wait, library);
    post_notice(library, (LibraryNotice){.kind = LIBRARY_NOTICE_DOWNLOADED,
                                         .subject = result.title ? result.title : g_strdup(""),
                                         .cause = result.cause,
                                         .link = result.link,
                                         .added = result.added,
                                         .failed = result.failed});
    chart_download_free(task->download);
    library->pending_tasks--;
}

void library_download(Library *library, ChartDownload *download) {
    DownloadTask task = {library, download};
    library->pending_tasks++;
    library->download.charts_left += (int)chart_download_count(download);
    job_queue_add(library->installer, download_charts, NULL, g_memdup2(&task, sizeof task));
}

static void allow_downloads(void *data) {
    Library *library = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    library->download.cancelled = library->is_closing;
}

void library_stop_downloads(Library *library) {
    library->download.cancelled = true;
    job_queue_add(library->installer, allow_downloads, NULL, library);
}

// ---- The whole ----

Library *library_new(const LibraryConfig *config) {
    Library *library = g_new0(Library, 1);
    g_mutex_init(&library->lock);
    library->config = library_config_copy(config);
    library->query = (ListingQuery){.address = g_strdup(LISTING_TOP), .mode = LISTING_ANY_MODE};
    library->query_number = 1;
    library->favourite_changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    library->sources = listing_sources_new_empty(config);
    library->stage_ratings = stage_ratings_new(config, follow_stage_ratings, library);
    library->sources->stage_ratings = library->stage_ratings;
    library->listing = listing_new_empty(library->sources);
    library->notices = g_async_queue_new_full((GDestroyNotify)library_notice_free);
    library->browser = job_queue_new("library-browser", JOBS_IN_ORDER);
    library->scanner = job_queue_new("library-scanner", JOBS_LOW_PRIORITY);
    library->installer = job_queue_new("library-installer", JOBS_LOW_PRIORITY);

    library_rescan(library, NULL);
    job_queue_add(library->installer, remove_abandoned, NULL, library);
    return library;
}

void library_free(Library *library) {
    if (library == NULL)
        return;
    g_mutex_lock(&library->lock);
    library->is_closing = true; // from here on no thread gives another a job
    library->download.cancelled = true;
    library->progress.cancelled = true;
    g_mutex_unlock(&library->lock);
    stage_ratings_stop(library->stage_ratings);
    job_queue_free(library->installer);
    job_queue_free(library->scanner);
    job_queue_free(library->browser);

    if (library->spare_folder != NULL) {
        library_db_discard(library->config->database);
        g_rmdir(library->spare_folder);
        g_free(library->spare_folder);
    }
    listing_free(library->listing);
    listing_free(library->answer);
    listing_sources_unref(library->sources);
    stage_ratings_free(library->stage_ratings);
    g_hash_table_unref(library->favourite_changes);
    g_async_queue_unref(library->notices);
    library_config_free(library->config);
    clear_query(&library->query);
    g_mutex_clear(&library->lock);
    g_free(library);
}

LibraryStatus library_status(Library *library) {
    // In this order, work that one thread hands to the next is never seen as done in between.
    int pending_tasks = library->pending_tasks;
    bool has_jobs = pending_tasks + library->pending_writes > 0 ||
                    !stage_ratings_are_settled(library->stage_ratings);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    size_t files_read = library->progress.read;
    return (LibraryStatus){
        .is_loading = library->shown_query_number != library->query_number,
        .is_scanning = library->is_scanning || library->wants_scan,
        .is_settled = !has_jobs && !library->is_scanning && !library->wants_scan &&
                      !library->wants_answer && !library->is_answering && library->answer == NULL,
        .files_read = files_read,
        .files_found = library->progress.found,
        .has_found_all = library->progress.has_found_all,
        .pending_jobs = pending_tasks,
        .charts_to_download = library->download.charts_left,
        .bytes_received = library->download.file.received,
        .bytes_expected = library->download.file.expected,
    };
}

LibraryNotice *library_next_notice(Library *library) {
    return g_async_queue_try_pop(library->notices);
}

void library_notice_free(LibraryNotice *notice) {
    if (notice == NULL)
        return;
    g_free(notice->subject);
    g_free(notice->cause);
    g_free(notice->link);
    install_result_clear(&notice->install);
    g_free(notice);
}

#include "library/background/library_state.h"

// While a scan runs the list is read again now and then, but for at most a small part of the time.
enum { SHORTEST_LISTING_INTERVAL_US = 400000, LISTING_INTERVAL_FACTOR = 10 };

static void list_new_charts(Library *library) {
    if (library->listed_commits == library->progress.commits)
        return;
    library->listed_commits = library->progress.commits;
    int64_t interval_us = LISTING_INTERVAL_FACTOR * library->catalog_load_us;
    library->next_listing_us =
        g_get_monotonic_time() + MAX(interval_us, SHORTEST_LISTING_INTERVAL_US);
    library_mark_stale(library, SOURCE_CATALOG);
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
    g_autoptr(LibraryConfig) config = library_copy_config(library);
    ScanOptions options = {
        .includes_bundled = true,
        .progress = &library->progress,
        .on_progress = on_progress,
        .data = library,
    };
    ScanResult result;
    g_autoptr(GError) error = NULL;
    if (!scan_run(config, options, &result, NULL, &error)) {
        library_post_failure(library, config->database, error);
        return false;
    }
    list_new_charts(library);
    if (result.added + result.updated + result.removed == 0 || library->progress.cancelled)
        return true;
    library_mark_stale(library, SOURCE_SCORES); // imported ones may have met their charts
    library_post(library, (LibraryNotice){.kind = LIBRARY_NOTICE_SCANNED,
                                          .subject = g_strdup(""),
                                          .added = result.added,
                                          .removed = result.removed,
                                          .failed = result.failed});
    return true;
}

static void scan(void *owner, void *unused) {
    Library *library = owner;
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
void library_start_scan(Library *library, const LibraryConfig *config) {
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
        job_thread_give(library->scanner, scan, NULL);
    }
    g_mutex_unlock(&library->lock);
}

void library_rescan(Library *library, const LibraryConfig *config) {
    library_start_scan(library, config);
    library_mark_stale(library, SOURCE_ALL);
}

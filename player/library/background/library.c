#include "library/background/library_state.h"

#include <glib/gstdio.h>

Library *library_new(const LibraryConfig *config) {
    Library *library = g_new0(Library, 1);
    g_mutex_init(&library->lock);
    library->config = library_config_copy(config);
    library->query = (ListingQuery){.address = g_strdup(LISTING_TOP), .mode = LISTING_ANY_MODE};
    library->query_number = 1;
    library->favourite_changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    library->sources = listing_sources_new_empty(config);
    library->listing = listing_new_empty(library->sources);
    library->notices = g_async_queue_new_full((GDestroyNotify)library_notice_free);
    library->browser = job_thread_new("library-browser", library, false);
    library->scanner = job_thread_new("library-scanner", library, true);
    library->porter = job_thread_new("library-porter", library, true);

    library_rescan(library, NULL);
    library_tidy_up(library);
    return library;
}

void library_free(Library *library) {
    if (library == NULL)
        return;
    g_mutex_lock(&library->lock);
    library->is_closing = true; // from here on no thread gives another a job
    library->progress.cancelled = true;
    g_mutex_unlock(&library->lock);
    job_thread_free(library->porter);
    job_thread_free(library->scanner);
    job_thread_free(library->browser);

    if (library->spare_folder != NULL) {
        library_db_discard(library->config->database);
        g_rmdir(library->spare_folder);
        g_free(library->spare_folder);
    }
    listing_free(library->listing);
    listing_free(library->answer);
    listing_sources_unref(library->sources);
    g_hash_table_unref(library->favourite_changes);
    g_async_queue_unref(library->notices);
    library_config_free(library->config);
    g_free((char *)library->query.address);
    g_free((char *)library->query.search);
    g_mutex_clear(&library->lock);
    g_free(library);
}

LibraryConfig *library_copy_config(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    return library_config_copy(library->config);
}

LibraryStatus library_status(Library *library) {
    // In this order, work that one thread hands to the next is never seen as done in between.
    int pending_errands = library->pending_errands;
    bool has_jobs = pending_errands + library->pending_favourites > 0;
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
        .pending_jobs = pending_errands,
    };
}

void library_post(Library *library, LibraryNotice notice) {
    g_async_queue_push(library->notices, g_memdup2(&notice, sizeof notice));
}

void library_post_failure(Library *library, const char *subject, const GError *error) {
    g_assert(error != NULL);
    library_post(library, (LibraryNotice){.kind = LIBRARY_NOTICE_FAILED,
                                          .subject = g_utf8_make_valid(subject, -1),
                                          .cause = g_utf8_make_valid(error->message, -1)});
}

LibraryNotice *library_next_notice(Library *library) {
    return g_async_queue_try_pop(library->notices);
}

void library_notice_free(LibraryNotice *notice) {
    if (notice == NULL)
        return;
    g_free(notice->subject);
    g_free(notice->cause);
    install_result_clear(&notice->install);
    g_free(notice);
}

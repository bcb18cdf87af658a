#include "library/background/library_state.h"

#include <glib/gstdio.h>

Library *library_new(const LibraryPlaces *places) {
    Library *library = g_new0(Library, 1);
    g_mutex_init(&library->lock);
    library->places = library_places_copy(places);
    library->query = (ShelfQuery){.address = g_strdup(SHELF_TOP), .mode = SHELF_ANY_MODE};
    library->query_number = 1;
    library->favourite_changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    library->sources = shelf_sources_new_empty(places);
    library->shelf = shelf_new_empty(library->sources);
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
        library_db_discard(library->places->database);
        g_rmdir(library->spare_folder);
        g_free(library->spare_folder);
    }
    shelf_free(library->shelf);
    shelf_free(library->answer);
    shelf_sources_unref(library->sources);
    g_hash_table_unref(library->favourite_changes);
    g_async_queue_unref(library->notices);
    library_places_free(library->places);
    g_free((char *)library->query.address);
    g_free((char *)library->query.search);
    g_mutex_clear(&library->lock);
    g_free(library);
}

LibraryPlaces *library_copy_places(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    return library_places_copy(library->places);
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

#include "library/background/library_state.h"
#include "library/favourites.h"

typedef struct {
    LibraryConfig *config;
    SourceParts stale;
    ListingQuery query;
    uint64_t query_number;
} Question;

static ListingQuery copy_query(const ListingQuery *query) {
    ListingQuery copy = *query;
    copy.address = g_strdup(query->address);
    copy.search = g_strdup(query->search);
    return copy;
}

static void clear_query(ListingQuery *query) {
    g_free((char *)query->address);
    g_free((char *)query->search);
}

static Question take_question(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    Question question = {
        .config = library_config_copy(library->config),
        .stale = library->stale,
        .query = copy_query(&library->query),
        .query_number = library->query_number,
    };
    library->stale = 0;
    library->wants_answer = false;
    library->is_answering = true;
    return question;
}

static void refresh_sources(Library *library, const Question *question, GError **error) {
    int64_t started_us = g_get_monotonic_time();
    ListingSources *old = library->sources;
    library->sources = listing_sources_refresh(old, question->config, question->stale, error);
    listing_sources_unref(old);
    if (question->stale & SOURCE_CATALOG)
        library->catalog_load_us = g_get_monotonic_time() - started_us;
}

static bool is_blank(const char *text) {
    for (; text != NULL && *text != '\0'; text = g_utf8_next_char(text))
        if (!g_unichar_isspace(g_utf8_get_char(text)))
            return false;
    return true;
}

static Listing *build_answer(Library *library, const Question *question) {
    g_autoptr(GError) error = NULL;
    if (question->stale != 0)
        refresh_sources(library, question, &error);

    const Catalog *catalog = library->sources->catalog;
    g_autofree bool *matches = NULL;
    if (!is_blank(question->query.search)) {
        if (error == NULL)
            matches = catalog_search(catalog, question->config, question->query.search, &error);
        if (matches == NULL)
            matches = g_new0(bool, catalog->chart_count + 1);
    }
    if (library_db_is_damage(error))
        library_start_scan(library, NULL);
    return listing_build(library->sources, &question->query, matches);
}

static void answer(void *owner, void *unused) {
    Library *library = owner;
    Question question = take_question(library);
    Listing *listing = library->is_closing ? NULL : build_answer(library, &question);

    g_mutex_lock(&library->lock);
    Listing *untaken = library->answer;
    library->answer = listing;
    library->answered_query_number = question.query_number;
    library->is_answering = false;
    g_mutex_unlock(&library->lock);

    listing_free(untaken);
    clear_query(&question.query);
    library_config_free(question.config);
}

// With the lock held. Requests that come while one waits are answered with it.
static void ask_for_answer(Library *library) {
    if (!library->wants_answer && !library->is_closing) {
        library->wants_answer = true;
        job_thread_give(library->browser, answer, NULL);
    }
}

void library_mark_stale(Library *library, SourceParts stale) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    library->stale |= stale;
    ask_for_answer(library);
}

void library_scores_changed(Library *library) {
    library_mark_stale(library, SOURCE_SCORES);
}

void library_open_listing(Library *library, const ListingQuery *query) {
    ListingQuery copy = copy_query(query);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    clear_query(&library->query);
    library->query = copy;
    library->query_number++;
    ask_for_answer(library);
}

static void free_listing(void *owner, void *listing) {
    listing_free(listing);
}

bool library_update(Library *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library->lock);
    if (library->answer == NULL)
        return false;
    // It may hold the last reference to a catalog, which takes too long to free within a frame.
    job_thread_give(library->browser, free_listing, library->listing);
    library->listing = g_steal_pointer(&library->answer);
    library->shown_query_number = library->answered_query_number;
    if (library->pending_favourites == 0 && !library->wants_answer && !library->is_answering)
        g_hash_table_remove_all(library->favourite_changes);
    return true;
}

const Listing *library_listing(const Library *library) {
    return library->listing;
}

typedef struct {
    char *sha256;
    char *title;
    bool is_favourite;
} FavouriteChange;

static void store_favourite(void *owner, void *argument) {
    Library *library = owner;
    g_autofree FavouriteChange *change = argument;
    g_autoptr(LibraryConfig) config = library_copy_config(library);
    g_autoptr(GError) error = NULL;
    if (!favourites_set(config, change->sha256, change->title, change->is_favourite, &error))
        library_post_failure(library, change->title, error);
    g_free(change->sha256);
    g_free(change->title);
    library_mark_stale(library, SOURCE_FAVOURITES);
    library->pending_favourites--;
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
    FavouriteChange change = {g_strdup(chart->sha256), g_strdup(chart->title), is_favourite};
    library->pending_favourites++;
    job_thread_give(library->browser, store_favourite, g_memdup2(&change, sizeof change));
}

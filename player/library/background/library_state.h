// What the threads behind library.h share. There are three, so that none waits for another:
//
//   the browser  answers queries, and writes favourites      (library_browsing.c)
//   the scanner  scans, with a reader for each core          (library_scanning.c)
//   the porter   installs, and fetches tables                (library_errands.c)
#pragma once

#include "library/background/job_thread.h"
#include "library/library.h"
#include "library/scan/scan.h"
#include "library/shelves/shelf_builder.h"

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
    JobThread *browser, *scanner, *porter;
    GAsyncQueue *notices;
    ScanProgress progress;
    atomic_bool is_closing;
    atomic_int pending_errands;
    atomic_int pending_favourites;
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
LibraryConfig *library_copy_config(Library *library);

// library_rescan() without reading anything else again.
void library_start_scan(Library *library, const LibraryConfig *config);

// Has the porter remove what a killed install left.
void library_tidy_up(Library *library);

// Has the browser read `stale` again, and answer the latest query.
void library_mark_stale(Library *library, SourceParts stale);

// Takes the notice's strings.
void library_post(Library *library, LibraryNotice notice);
void library_post_failure(Library *library, const char *subject, const GError *error);

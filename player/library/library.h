// The library as the window uses it. Every call returns at once: scanning, searching, sorting,
// installing and downloading happen on threads of its own. Call it from one thread.
//
//     library_open_listing(library, &(ListingQuery){.address = LISTING_TOP, .mode =
//     LISTING_ANY_MODE}); each frame:
//         if (library_update(library))
//             cursor = listing_find_row(library_listing(library), key_of_selected_row, 0);
//         draw(library_listing(library));
#pragma once

#include "library/chart_download.h"
#include "library/install/install.h"
#include "library/listing.h"
#include "library/own_courses.h"

typedef struct Library Library;

// Copies `config`, and starts a scan that includes the bundled songs.
Library *library_new(const LibraryConfig *config);
// Stops what is running, and waits the moment that takes.
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

// Asks for a listing. Call it on every keystroke: only the latest query is answered. That query is
// answered again whenever a scan, a play, a table or a favourite changes the answer.
void library_open_listing(Library *library, const ListingQuery *query);

// Takes the newest listing, if there is one. When it returns true, all that the old listing pointed
// to is gone: copy the selected row's key beforehand.
bool library_update(Library *library);

// Never NULL; it has no rows until the first answer.
const Listing *library_listing(const Library *library);

typedef struct {
    bool is_loading; // the listing does not yet answer the latest query
    bool is_scanning;
    bool is_settled;                // nothing is running, and the listing is up to date
    size_t files_read, files_found; // new or changed ones, in this scan
    bool has_found_all;             // until then `files_found` still grows
    int pending_jobs;               // installs and table downloads
    int charts_to_download;
    size_t bytes_received, bytes_expected; // of the file that is coming; the second may be 0
} LibraryStatus;

LibraryStatus library_status(Library *library);

// Scans again, and reads the scores, tables and favourites, which another instance may have
// changed. `config` replaces the old ones, as after the song folders changed; or is NULL.
void library_rescan(Library *library, const LibraryConfig *config);

// Call after a play, a course or an import. A result may also have changed a favourite.
void library_scores_changed(Library *library);

// Has the rating of a chart's generated stage measured, if it is an estimate and nothing else is
// being measured. Call it in every frame while it is wanted.
void library_measure_rating(Library *library, const LibraryChart *chart, int difficulty);
// Looks whether a stage file has been edited, which gives it another rating and other bests.
void library_reread_stage(Library *library, const LibraryStage *stage);

bool library_is_favourite(Library *library, const LibraryChart *chart);
void library_set_favourite(Library *library, const LibraryChart *chart, bool is_favourite);

// Makes a query a folder of the top listing, or removes that folder.
void library_save_query(Library *library, const char *query, bool is_saved);

// Each ends in a notice. An install is followed by a scan.
void library_install(Library *library, const char *path);
void library_add_table(Library *library, const char *source); // also updates one
void library_remove_table(Library *library, const Table *table);
void library_download(Library *library, ChartDownload *download); // takes it
void library_stop_downloads(Library *library);

// Only a failure gives a notice. The first takes `course`, which is from own_course_new().
void library_add_course(Library *library, json_t *course);
void library_remove_course(Library *library, const TableCourse *course);

typedef enum {
    LIBRARY_NOTICE_SCANNED,   // only if something changed
    LIBRARY_NOTICE_INSTALLED, // see `install`: INSTALL_SONG_FOLDER asks something of the caller
    LIBRARY_NOTICE_TABLE_ADDED,
    LIBRARY_NOTICE_TABLE_REMOVED,
    LIBRARY_NOTICE_DOWNLOADED, // `subject`, `cause` and `link` are of the first chart that failed
    LIBRARY_NOTICE_FAILED,
} LibraryNoticeKind;

// Something to tell the player.
typedef struct {
    LibraryNoticeKind kind;
    char *subject;                 // the file or the table; "" for a scan
    char *cause;                   // of a failure; else NULL
    size_t added, removed, failed; // charts, in a scan or a download; `added` also of a table
    char *link;                    // a page where the player may find it; or NULL
    InstallResult install;
} LibraryNotice;

// The oldest notice not yet taken, or NULL.
LibraryNotice *library_next_notice(Library *library);
void library_notice_free(LibraryNotice *notice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibraryNotice, library_notice_free)

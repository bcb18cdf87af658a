// Fetches and installs the charts of a table that the player lacks.
#pragma once

#include "library/table.h"
#include "net/http.h"

// Whether either of an entry's links leads straight to an archive or a chart's file.
bool chart_download_is_direct(const TableEntry *entry);

// The charts to fetch. It keeps copies of what it needs.
typedef struct ChartDownload ChartDownload;

ChartDownload *chart_download_new(void);
void chart_download_free(ChartDownload *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChartDownload, chart_download_free)

// Passes over an entry that has no direct link.
void chart_download_add(ChartDownload *download, const Table *table, const TableEntry *entry);
size_t chart_download_count(const ChartDownload *download);

// Other threads may read it, and cancel.
typedef struct {
    atomic_bool cancelled;
    atomic_int charts_left;
    HttpProgress file;
} DownloadProgress;

typedef struct {
    size_t added, failed;
    char *title, *cause; // of the first that failed, or NULL; the caller frees all three
    char *link;          // likewise, for the player to try by hand
} DownloadResult;

// It blocks. `scan` brings library.db up to date after each install. Every chart is taken off
// `charts_left`, also once cancelled.
DownloadResult chart_download_run(const ChartDownload *download, const LibraryConfig *config,
                                  DownloadProgress *progress, void (*scan)(void *data), void *data);

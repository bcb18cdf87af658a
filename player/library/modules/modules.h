// The library's two loadable modules. libcurl and libarchive, with all that they link, would
// triple the time that every command takes to start, so each is loaded when first needed.
//
// A module sees GLib and this header, and nothing else of the program.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *address; // http or https; a redirect to anything else fails
    size_t most_bytes;
    int most_seconds;
    const atomic_bool *cancelled; // may be NULL

    GByteArray *body;    // the caller's; it is appended to
    char *final_address; // after redirects
} Download;

// Each function returns NULL, or the cause of its failure.
typedef struct {
    char *(*download)(Download *download);
} DownloadModule;

// The files of an archive are written into `folder` as "0", "1" and so on. Their own names, which
// may be in any encoding and lead anywhere, are only reported.
typedef struct {
    const char *const *volumes; // the archive, or its parts in order; ends with NULL
    const char *folder;
    uint64_t most_bytes;
    uint64_t free_bytes; // on the folder's disk
    size_t most_files;
    const atomic_bool *cancelled; // may be NULL

    // These add up, so that the limits hold over an archive and those inside it.
    uint64_t bytes;
    size_t entries;

    bool is_over_limit;   // that, or a full disk, is why it failed
    GPtrArray *names;     // the caller's; a string is added for each file
    size_t skipped_count; // links, devices and the like
} Extraction;

typedef struct {
    char *(*extract)(Extraction *extraction);
} ArchiveModule;

// A module stays loaded. NULL, with an error, if it is not installed.
const DownloadModule *modules_load_download(GError **error);
const ArchiveModule *modules_load_archive(GError **error);

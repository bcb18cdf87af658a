#include "library/chart_download.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "chart/chart.h"
#include "library/install/install.h"
#include "library/install/staging.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum { STRING_BLOCK_BYTES = 1 << 12, LONGEST_NAME = 60 };

typedef struct {
    TableEntry entry;
    bool is_from_internet;
} Wanted;

struct ChartDownload {
    GArray *wanted;
    GStringChunk *strings;
};

static bool is_installable(const char *name) {
    static const char *const ARCHIVES[] = {".zip", ".rar", ".7z",     ".lzh",
                                           ".tar", ".tgz", ".tar.gz", ".tar.xz"};
    for (size_t i = 0; i < G_N_ELEMENTS(ARCHIVES); i++)
        if (file_has_extension(name, ARCHIVES[i]))
            return true;
    return chart_has_extension(name);
}

// A safe name for the file that a link leads straight to, or NULL if it leads to a page.
static char *file_name_of(const char *link) {
    g_autofree char *escaped = http_escape_address(link);
    g_autofree char *path = NULL;
    if (!g_uri_split(escaped, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, &path, NULL, NULL,
                     NULL))
        return NULL;
    const char *slash = strrchr(g_strdelimit(path, "\\", '/'), '/');
    if (slash == NULL || !is_installable(slash + 1))
        return NULL;
    g_autofree char *name = g_utf8_make_valid(slash + 1, -1);
    long excess = MAX(g_utf8_strlen(name, -1) - LONGEST_NAME, 0);
    return file_portable_name(g_utf8_offset_to_pointer(name, excess));
}

static bool is_direct(const char *link) {
    g_autofree char *name = file_name_of(link);
    return name != NULL;
}

bool chart_download_is_direct(const TableEntry *entry) {
    return is_direct(entry->url) || is_direct(entry->url_diff);
}

ChartDownload *chart_download_new(void) {
    ChartDownload *download = g_new(ChartDownload, 1);
    *download = (ChartDownload){g_array_new(false, false, sizeof(Wanted)),
                                g_string_chunk_new(STRING_BLOCK_BYTES)};
    return download;
}

void chart_download_free(ChartDownload *download) {
    g_array_unref(download->wanted);
    g_string_chunk_free(download->strings);
    g_free(download);
}

void chart_download_add(ChartDownload *download, const Table *table, const TableEntry *entry) {
    if (!chart_download_is_direct(entry))
        return;
    GStringChunk *strings = download->strings;
    Wanted wanted = {
        .entry = {.sha256 = g_string_chunk_insert(strings, entry->sha256),
                  .md5 = g_string_chunk_insert(strings, entry->md5),
                  .title = g_string_chunk_insert(strings, entry->title),
                  .url = g_string_chunk_insert(strings, entry->url),
                  .url_diff = g_string_chunk_insert(strings, entry->url_diff)},
        .is_from_internet = table->is_from_internet,
    };
    g_array_append_val(download->wanted, wanted);
}

size_t chart_download_count(const ChartDownload *download) {
    return download->wanted->len;
}

typedef struct {
    const LibraryConfig *config;
    DownloadProgress *progress;
    void (*scan)(void *data);
    void *data;
    GHashTable *installed_songs; // by link: many charts of a level are of one song or pack
} DownloadRun;

// Into an install's scratch folder, which is cleared away even after a crash. Returns the path.
static char *fetch(const DownloadRun *run, const Wanted *wanted, const char *link, Staging *scratch,
                   GError **error) {
    g_autoptr(GPtrArray) no_files = g_ptr_array_new();
    if (!staging_copy(scratch, run->config, "", no_files, NULL, error))
        return NULL;
    g_autofree char *name = file_name_of(link);
    g_autofree char *path = g_build_filename(scratch->root, name, NULL);
    g_autofree char *address = http_escape_address(link);
    HttpRequest request = {
        .address = address,
        .most_bytes = LIMIT_DOWNLOAD_BYTES,
        .most_seconds = LIMIT_DOWNLOAD_SECONDS,
        .cancelled = &run->progress->cancelled,
        .is_from_internet = wanted->is_from_internet,
        .file = g_fopen(path, "wb"),
        .progress = &run->progress->file,
    };
    if (request.file == NULL) {
        error_set_errno(error, errno);
        return NULL;
    }
    bool succeeded = http_get(&request, error);
    g_free(request.final_address);
    if (fclose(request.file) != 0 && succeeded)
        succeeded = error_set_errno(error, errno);
    return succeeded ? g_steal_pointer(&path) : NULL;
}

static bool install(const DownloadRun *run, const char *path, GError **error) {
    g_auto(InstallResult) result = {0};
    if (!install_run(run->config, path, &run->progress->cancelled, &result, NULL, error))
        return false;
    run->scan(run->data);
    return true;
}

static bool is_owned(const DownloadRun *run, const TableEntry *entry) {
    g_autofree char *path = catalog_find_path(run->config, entry->sha256);
    if (path == NULL)
        path = catalog_find_path(run->config, entry->md5);
    return path != NULL;
}

// The extra chart comes first: it is small, and is all that is needed if its song is owned.
static bool get_chart(const DownloadRun *run, const Wanted *wanted, GError **error) {
    const TableEntry *entry = &wanted->entry;
    g_auto(Staging) extra_scratch = {0};
    g_autoptr(GError) cause = NULL;
    g_autofree char *extra = is_direct(entry->url_diff)
                                 ? fetch(run, wanted, entry->url_diff, &extra_scratch, &cause)
                                 : NULL;
    if (extra != NULL && install(run, extra, &cause) && is_owned(run, entry))
        return true;

    if (is_direct(entry->url) && !g_hash_table_contains(run->installed_songs, entry->url)) {
        g_auto(Staging) scratch = {0};
        g_autofree char *song = fetch(run, wanted, entry->url, &scratch, error);
        if (song == NULL || !install(run, song, error))
            return false;
        g_hash_table_add(run->installed_songs, (char *)entry->url);
        if (extra != NULL && !is_owned(run, entry)) {
            g_clear_error(&cause);
            install(run, extra, &cause);
        }
    }
    return is_owned(run, entry) ||
           error_set(error, ERROR_NOT_FOUND, "%s",
                     cause != NULL ? cause->message : _("the download does not hold this chart"));
}

DownloadResult chart_download_run(const ChartDownload *download, const LibraryConfig *config,
                                  DownloadProgress *progress, void (*scan)(void *data),
                                  void *data) {
    g_autoptr(GHashTable) installed_songs = g_hash_table_new(g_str_hash, g_str_equal);
    DownloadRun run = {config, progress, scan, data, installed_songs};
    DownloadResult result = {0};
    for (guint i = 0; i < download->wanted->len; i++, progress->charts_left--) {
        const Wanted *wanted = &g_array_index(download->wanted, Wanted, i);
        const TableEntry *entry = &wanted->entry;
        g_autoptr(GError) error = NULL;
        progress->file.received = progress->file.expected = 0;
        if (progress->cancelled)
            continue;
        if (is_owned(&run, entry) || get_chart(&run, wanted, &error)) {
            result.added++;
        } else if (!progress->cancelled && result.failed++ == 0 && error != NULL) {
            bool has_song_page = *entry->url != '\0' && !is_direct(entry->url);
            bool has_chart_page = *entry->url_diff != '\0' && !is_direct(entry->url_diff);
            result.title = g_strdup(*entry->title != '\0' ? entry->title : table_entry_hash(entry));
            result.cause = g_utf8_make_valid(error->message, -1);
            result.link = g_strdup(has_song_page    ? entry->url
                                   : has_chart_page ? entry->url_diff
                                                    : NULL);
        }
    }
    return result;
}

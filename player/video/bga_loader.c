#include "video/bga_loader.h"

#include "base/error.h"
#include "base/job_queue.h"
#include "base/limits.h"

#include <stdatomic.h>

// An animation may have a thousand frames, and is never drawn larger than this.
enum { MAX_SIDE = 2048, UPLOAD_BUDGET_US = 4000 };

typedef struct {
    BgaLoader *loader;
    BgaImage image;
    char *path;
    bool black_is_clear;
    // From the thread:
    Picture *decoded;
    Palette palette;
    Movie *opened;
    GError *error;
} Entry;

struct BgaLoader {
    Gallery *gallery;
    GHashTable *entries; // by option and path
    JobQueue *decoder;
    atomic_bool is_cancelled;
    size_t bytes, movies; // the thread's own
    guint taken, failures;
    const Entry *first_failure;
};

static void entry_free(void *pointer) {
    Entry *entry = pointer;
    movie_free(entry->opened);
    picture_free(entry->decoded);
    g_clear_error(&entry->error);
    g_free(entry->path);
    g_free(entry);
}

static void decode(BgaLoader *loader, Entry *entry) {
    if (!movie_has_extension(entry->path)) {
        PictureOptions options = {.has_color_key = entry->black_is_clear,
                                  .color_key = {0, 0, 0, 255},
                                  .max_side = MAX_SIDE};
        if (loader->bytes > LIMIT_SONG_PICTURE_BYTES)
            error_set(&entry->error, ERROR_LIMIT, "the song's pictures pass the limit of %zu MB",
                      LIMIT_SONG_PICTURE_BYTES / MEGABYTES(1));
        else if ((entry->decoded = picture_load_on_worker(entry->path, &options, &entry->error)))
            loader->bytes += sizeof(DrawColor) * entry->decoded->columns * entry->decoded->rows;
        if (entry->decoded && !entry->black_is_clear)
            entry->palette = palette_of(entry->decoded);
    } else if (++loader->movies > LIMIT_MOVIES) {
        error_set(&entry->error, ERROR_LIMIT, "the song passes the limit of %d videos",
                  LIMIT_MOVIES);
    } else {
        entry->opened = movie_open(entry->path, false, &entry->error);
    }
}

static void decode_job(void *data) {
    Entry *entry = data;
    if (!atomic_load(&entry->loader->is_cancelled))
        decode(entry->loader, entry);
}

static void take_in(void *data) {
    Entry *entry = data;
    BgaLoader *loader = entry->loader;
    if (atomic_load(&loader->is_cancelled))
        return;
    if (entry->decoded)
        entry->image = (BgaImage){gallery_add(loader->gallery, g_steal_pointer(&entry->decoded)),
                                  .palette = entry->palette};
    else if (entry->opened)
        entry->image =
            (BgaImage){movie_attach(entry->opened, loader->gallery), .movie = entry->opened};
    else if (loader->failures++ == 0)
        loader->first_failure = entry;
    loader->taken++;
}

BgaLoader *bga_loader_new(Video *video) {
    BgaLoader *loader = g_new0(BgaLoader, 1);
    loader->gallery = gallery_new(video);
    loader->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    loader->decoder = job_queue_new("bga-loader", JOBS_IN_ORDER);
    return loader;
}

void bga_loader_free(BgaLoader *loader) {
    if (!loader)
        return;
    atomic_store(&loader->is_cancelled, true);
    job_queue_free(loader->decoder);
    g_hash_table_unref(loader->entries);
    gallery_free(loader->gallery);
    g_free(loader);
}

const BgaImage *bga_loader_add(BgaLoader *loader, const char *path, bool black_is_clear) {
    g_autofree char *key = g_strdup_printf("%d%s", black_is_clear, path);
    Entry *entry = g_hash_table_lookup(loader->entries, key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->loader = loader;
        entry->path = g_strdup(path);
        entry->black_is_clear = black_is_clear;
        g_hash_table_insert(loader->entries, g_steal_pointer(&key), entry);
        job_queue_add(loader->decoder, decode_job, take_in, entry);
    }
    return &entry->image;
}

double bga_loader_poll(BgaLoader *loader, bool wait) {
    guint total = g_hash_table_size(loader->entries);
    int64_t deadline_us = g_get_monotonic_time() + UPLOAD_BUDGET_US;
    while (job_queue_poll_one(loader->decoder, wait) &&
           (wait || g_get_monotonic_time() < deadline_us))
        continue;
    return total == 0 ? 1 : (double)loader->taken / total;
}

void bga_loader_report_failures(BgaLoader *loader, Diagnostics *diagnostics) {
    const Entry *first = g_steal_pointer(&loader->first_failure);
    if (!first)
        return;
    g_autofree char *others = loader->failures > 1
                                  ? g_strdup_printf(" (and %u more)", loader->failures - 1)
                                  : g_strdup("");
    diagnostics_warn(diagnostics, (Place){.file = first->path}, "not shown%s: %s", others,
                     first->error->message);
}

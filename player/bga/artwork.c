#include "bga/artwork.h"

#include "base/error.h"
#include "base/limits.h"

#include <stdatomic.h>

// An animation may have a thousand frames, and is never drawn larger than this.
enum { MAX_SIDE = 2048, UPLOAD_BUDGET_US = 4000 };

typedef struct {
    Exhibit exhibit;
    char *path;
    bool black_is_clear;
    // From the thread:
    Picture *decoded;
    Movie *opened;
    GError *error;
} Entry;

struct Artwork {
    Gallery *gallery;
    GHashTable *entries; // by option and path
    GThreadPool *decoder;
    GAsyncQueue *decoded;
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

static void decode(Artwork *artwork, Entry *entry) {
    if (!movie_has_extension(entry->path)) {
        PictureOptions options = {.has_color_key = entry->black_is_clear,
                                  .color_key = {0, 0, 0, 255},
                                  .max_side = MAX_SIDE};
        if (artwork->bytes > LIMIT_SONG_PICTURE_BYTES)
            error_set(&entry->error, ERROR_LIMIT, "the song's pictures pass the limit of %zu MB",
                      LIMIT_SONG_PICTURE_BYTES / MEGABYTES(1));
        else if ((entry->decoded = picture_load_on_worker(entry->path, &options, &entry->error)))
            artwork->bytes += sizeof(DrawColor) * entry->decoded->columns * entry->decoded->rows;
    } else if (++artwork->movies > LIMIT_MOVIES) {
        error_set(&entry->error, ERROR_LIMIT, "the song passes the limit of %d videos",
                  LIMIT_MOVIES);
    } else {
        entry->opened = movie_open(entry->path, false, &entry->error);
    }
}

static void decode_job(void *entry, void *data) {
    Artwork *artwork = data;
    if (!atomic_load(&artwork->is_cancelled))
        decode(artwork, entry);
    g_async_queue_push(artwork->decoded, entry);
}

Artwork *artwork_new(Video *video) {
    Artwork *artwork = g_new0(Artwork, 1);
    artwork->gallery = gallery_new(video);
    artwork->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    artwork->decoded = g_async_queue_new();
    artwork->decoder = g_thread_pool_new(decode_job, artwork, 1, FALSE, NULL);
    return artwork;
}

void artwork_free(Artwork *artwork) {
    if (!artwork)
        return;
    atomic_store(&artwork->is_cancelled, true);
    g_thread_pool_free(artwork->decoder, FALSE, TRUE);
    g_async_queue_unref(artwork->decoded);
    g_hash_table_unref(artwork->entries);
    gallery_free(artwork->gallery);
    g_free(artwork);
}

const Exhibit *artwork_add(Artwork *artwork, const char *path, bool black_is_clear) {
    g_autofree char *key = g_strdup_printf("%d%s", black_is_clear, path);
    Entry *entry = g_hash_table_lookup(artwork->entries, key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->path = g_strdup(path);
        entry->black_is_clear = black_is_clear;
        g_hash_table_insert(artwork->entries, g_steal_pointer(&key), entry);
        g_thread_pool_push(artwork->decoder, entry, NULL);
    }
    return &entry->exhibit;
}

static void take_in(Artwork *artwork, Entry *entry) {
    if (entry->decoded)
        entry->exhibit.picture = gallery_add(artwork->gallery, g_steal_pointer(&entry->decoded));
    else if (entry->opened)
        entry->exhibit = (Exhibit){movie_attach(entry->opened, artwork->gallery), entry->opened};
    else if (artwork->failures++ == 0)
        artwork->first_failure = entry;
    artwork->taken++;
}

double artwork_load(Artwork *artwork, bool wait) {
    guint total = g_hash_table_size(artwork->entries);
    int64_t deadline_us = g_get_monotonic_time() + UPLOAD_BUDGET_US;
    while (artwork->taken < total && (wait || g_get_monotonic_time() < deadline_us)) {
        Entry *entry =
            wait ? g_async_queue_pop(artwork->decoded) : g_async_queue_try_pop(artwork->decoded);
        if (!entry)
            break;
        take_in(artwork, entry);
    }
    return total == 0 ? 1 : (double)artwork->taken / total;
}

void artwork_report_failures(Artwork *artwork, Diagnostics *diagnostics) {
    const Entry *first = g_steal_pointer(&artwork->first_failure);
    if (!first)
        return;
    g_autofree char *others = artwork->failures > 1
                                  ? g_strdup_printf(" (and %u more)", artwork->failures - 1)
                                  : g_strdup("");
    diagnostics_warn(diagnostics, (Place){.file = first->path}, "not shown%s: %s", others,
                     first->error->message);
}

#include "skin/beatoraja/storage.h"

#include "base/files.h"
#include "base/job_queue.h"
#include "base/limits.h"

#include <glib/gstdio.h>
#include <string.h>

enum { SAVE_INTERVAL_US = 200000 };

struct StoredFile {
    char *name;
    size_t size;    // on disk, until it is read
    GString *bytes; // NULL until then
    bool exists, has_changed;
};

struct SkinStorage {
    char *folder;
    bool saves;
    GHashTable *files; // by name; NULL until the first use
    size_t total_bytes;
    GPtrArray *changed;
    JobQueue *queue;
    int64_t saved_us;
};

static void file_free(void *data) {
    StoredFile *file = data;
    if (file->bytes)
        g_string_free(file->bytes, TRUE);
    g_free(file->name);
    g_free(file);
}

static StoredFile *add_file(SkinStorage *storage, const char *name, size_t size) {
    StoredFile *file = g_new(StoredFile, 1);
    *file = (StoredFile){.name = g_strdup(name), .size = size, .exists = true};
    g_hash_table_insert(storage->files, file->name, file);
    storage->total_bytes += size;
    return file;
}

static GHashTable *files_of(SkinStorage *storage) {
    if (storage->files)
        return storage->files;
    storage->files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_free);
    g_autoptr(GDir) entries = storage->folder ? g_dir_open(storage->folder, 0, NULL) : NULL;
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(storage->folder, name, NULL);
        GStatBuf status;
        if (g_stat(path, &status) == 0)
            add_file(storage, name, (size_t)status.st_size);
    }
    return storage->files;
}

SkinStorage *skin_storage_new(const char *folder, bool saves) {
    SkinStorage *storage = g_new0(SkinStorage, 1);
    storage->folder = g_strdup(folder);
    storage->saves = saves && folder;
    storage->changed = g_ptr_array_new();
    return storage;
}

static char *name_for(const char *key) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
}

StoredFile *skin_storage_find(SkinStorage *storage, const char *key) {
    g_autofree char *name = name_for(key);
    StoredFile *file = g_hash_table_lookup(files_of(storage), name);
    if (file && !file->bytes) {
        g_autofree char *path = g_build_filename(storage->folder, name, NULL);
        size_t size = 0;
        g_autofree char *bytes = file_read(path, file->size, &size, NULL);
        file->bytes = g_string_new_len(bytes, bytes ? (gssize)size : 0);
        storage->total_bytes -= file->size - file->bytes->len;
    }
    return file && file->exists ? file : NULL;
}

static void mark_changed(SkinStorage *storage, StoredFile *file) {
    if (!file->has_changed)
        g_ptr_array_add(storage->changed, file);
    file->has_changed = true;
}

static void empty_file(SkinStorage *storage, StoredFile *file, bool exists) {
    storage->total_bytes -= file->bytes ? file->bytes->len : file->size;
    if (file->bytes)
        g_string_free(file->bytes, TRUE);
    file->bytes = g_string_new(NULL);
    file->exists = exists;
    mark_changed(storage, file);
}

StoredFile *skin_storage_create(SkinStorage *storage, const char *key) {
    g_autofree char *name = name_for(key);
    StoredFile *file = g_hash_table_lookup(files_of(storage), name);
    if (!file && g_hash_table_size(storage->files) >= LIMIT_SKIN_STORED_FILES)
        return NULL;
    file = file ? file : add_file(storage, name, 0);
    empty_file(storage, file, true);
    return file;
}

void skin_storage_remove(SkinStorage *storage, StoredFile *file) {
    empty_file(storage, file, false);
}

const GString *stored_file_bytes(const StoredFile *file) {
    return file->bytes;
}

bool skin_storage_write(SkinStorage *storage, StoredFile *file, size_t at, const char *bytes,
                        size_t size) {
    at = MIN(at, file->bytes->len);
    size_t growth = at + size - MIN(at + size, file->bytes->len);
    if (storage->total_bytes + growth > LIMIT_SKIN_STORED_BYTES)
        return false;
    storage->total_bytes += growth;
    g_string_set_size(file->bytes, file->bytes->len + growth);
    memcpy(file->bytes->str + at, bytes, size);
    mark_changed(storage, file);
    return true;
}

typedef struct {
    char *path;
    GBytes *bytes; // NULL removes the file
} Saving;

static void save_file(void *data) {
    Saving *saving = data;
    if (saving->bytes) {
        size_t size = 0;
        const char *bytes = g_bytes_get_data(saving->bytes, &size);
        file_write(saving->path, bytes ? bytes : "", size, NULL);
        g_bytes_unref(saving->bytes);
    } else {
        g_remove(saving->path);
    }
    g_free(saving->path);
    g_free(saving);
}

static void save_changed(SkinStorage *storage) {
    for (guint i = 0; storage->saves && i < storage->changed->len; i++) {
        StoredFile *file = storage->changed->pdata[i];
        Saving *saving = g_new(Saving, 1);
        *saving = (Saving){g_build_filename(storage->folder, file->name, NULL),
                           file->exists ? g_bytes_new(file->bytes->str, file->bytes->len) : NULL};
        file->has_changed = false;
        if (!storage->queue)
            storage->queue = job_queue_new("skin files", JOBS_LOW_PRIORITY);
        job_queue_add(storage->queue, save_file, NULL, saving);
    }
    g_ptr_array_set_size(storage->changed, 0);
}

void skin_storage_save(SkinStorage *storage) {
    if (storage->changed->len == 0 || g_get_monotonic_time() < storage->saved_us + SAVE_INTERVAL_US)
        return;
    if (storage->queue)
        job_queue_poll(storage->queue, false);
    if (storage->queue && job_queue_is_busy(storage->queue))
        return;
    storage->saved_us = g_get_monotonic_time();
    save_changed(storage);
}

void skin_storage_free(SkinStorage *storage) {
    if (!storage)
        return;
    save_changed(storage);
    g_clear_pointer(&storage->queue, job_queue_free);
    g_clear_pointer(&storage->files, g_hash_table_unref);
    g_ptr_array_unref(storage->changed);
    g_free(storage->folder);
    g_free(storage);
}

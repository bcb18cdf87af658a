// A rescue file is a scores.db that holds one record. So it has no format of its own, any later
// release can migrate it, and taking it in twice adds nothing.
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "db/scores/internal.h"
#include "platform/platform.h"

#include <glib/gstdio.h>

#define RESCUE_PREFIX "rescued-"
#define RESCUE_SUFFIX ".db"

enum {
    RESERVE_BYTES = 512 * 1024, // several plays with their charts
    PRIVATE_FOLDER = 0700,
    PRIVATE_FILE = 0600,
};

// Where rescue files go when the database's own folder cannot be written to, the safer first.
static GStrv spare_folders(const char *path) {
    g_autofree char *absolute = file_absolute_path(path);
    g_autofree char *name = g_strdup_printf("beatfall-rescue-%08x", g_str_hash(absolute));
    g_autofree char *lasting = platform_lasting_temporary_folder();
    char *folders[] = {g_build_filename(lasting, name, NULL),
                       g_build_filename(g_get_tmp_dir(), name, NULL), NULL};
    return g_memdup2((void *)folders, sizeof folders);
}

static char *reserve_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, "rescue-reserve", NULL);
}

void rescue_reserve_room(const char *path) {
    g_autofree char *reserve = reserve_path(path);
    if (g_file_test(reserve, G_FILE_TEST_EXISTS))
        return;
    // Noise, because a file system that compresses would keep no room for zeros.
    g_autofree guint32 *noise = g_malloc(RESERVE_BYTES);
    g_autoptr(GRand) generator = g_rand_new_with_seed(0);
    for (size_t i = 0; i < RESERVE_BYTES / sizeof *noise; i++)
        noise[i] = g_rand_int(generator);
    if (!g_file_set_contents_full(reserve, (const char *)noise, RESERVE_BYTES,
                                  G_FILE_SET_CONTENTS_NONE, PRIVATE_FILE, NULL))
        g_remove(reserve);
}

static GBytes *database_of_one(const RecordTable *table, const void *record, GError **error) {
    g_autoptr(Database) db = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
    if (!db)
        return NULL;
    schema_prepare(db, true);
    record_insert(db, table, record, true);
    GBytes *bytes = database_to_bytes(db);
    return database_check(db, error) ? bytes : NULL;
}

static char *write_into(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool written = g_file_set_contents_full(
        path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, PRIVATE_FILE, error);
    return written ? g_steal_pointer(&path) : NULL;
}

// Named by the time, so that they are taken in in the order they were played.
static char *file_name(const void *record) {
    return g_strdup_printf(RESCUE_PREFIX "%" G_GINT64_FORMAT "-%.8s" RESCUE_SUFFIX,
                           g_get_real_time(),
                           G_STRUCT_MEMBER(const char *, record, offsetof(RecordHead, uid)));
}

bool rescue_write_into(const char *folder, const RecordTable *table, const void *record) {
    g_autoptr(GBytes) bytes = database_of_one(table, record, NULL);
    g_autofree char *name = file_name(record);
    g_autofree char *written = bytes ? write_into(folder, name, bytes, NULL) : NULL;
    return written != NULL;
}

char *rescue_write(const char *path, const RecordTable *table, const void *record, GError **error) {
    g_autoptr(GBytes) bytes = database_of_one(table, record, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = file_name(record);
    g_autofree char *beside = g_path_get_dirname(path);
    g_autofree char *reserve = reserve_path(path);
    g_autoptr(GError) refusal = NULL;
    char *written = write_into(beside, name, bytes, &refusal);
    if (!written && g_remove(reserve) == 0)
        written = write_into(beside, name, bytes, NULL);

    g_auto(GStrv) spares = spare_folders(path);
    for (char **spare = spares; !written && *spare; spare++) {
        g_mkdir(*spare, PRIVATE_FOLDER);
        written = platform_is_own_folder(*spare) ? write_into(*spare, name, bytes, NULL) : NULL;
    }
    if (!written)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return written;
}

GPtrArray *rescue_files_in(const char *folder) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_prefix(name, RESCUE_PREFIX) && g_str_has_suffix(name, RESCUE_SUFFIX))
            g_ptr_array_add(files, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(files, string_order);
    return files;
}

static void take_in_folder(Database *db, const char *folder) {
    g_autoptr(GPtrArray) files = rescue_files_in(folder);
    if (files->len > 0 && !scores_look_sound(db, NULL))
        return;
    for (guint i = 0; i < files->len; i++) {
        ImportCounts counts = {0};
        g_autoptr(GError) error = NULL;
        if (merge_file(db, files->pdata[i], &counts, &error))
            g_remove(files->pdata[i]);
        else if (g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_LOCKED))
            return; // each further file would wait as long
    }
}

void rescue_take_in(Database *db) {
    g_autofree char *beside = g_path_get_dirname(database_path(db));
    take_in_folder(db, beside);
    g_auto(GStrv) spares = spare_folders(database_path(db));
    for (char **spare = spares; *spare; spare++) {
        if (platform_is_own_folder(*spare)) {
            take_in_folder(db, *spare);
            g_rmdir(*spare);
        }
    }
}

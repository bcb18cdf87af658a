#include "db/scores/generations.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/unix_time.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

enum {
    SMALLEST_DATABASE_BYTES = 512,
    // A failing disk changes a file unseen. Up to this size, looking at every page before every
    // save takes a few hundredths of a second; a larger file waits for its next generation.
    ALWAYS_CHECKED_BYTES = 32 * 1024 * 1024,
};

static const char *const NOTED_NAMES[] = {
    [SCORES_SOUND] = "sound", [SCORES_BEHIND] = "behind", [SCORES_DAMAGED] = "damaged"};

char *scores_file_state(const char *path) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info = g_file_query_info(
        file, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ID_FILE ",etag::value", 0, NULL,
        NULL);
    if (!info)
        return NULL;
    g_autofree char *id = g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE);
    return g_strdup_printf("%s %" G_GOFFSET_FORMAT " %s", id ? id : "", g_file_info_get_size(info),
                           g_file_info_get_etag(info));
}

static char *note_path(const char *path) {
    g_autofree char *folder = generations_folder(path);
    return g_build_filename(folder, "checked", NULL);
}

static char *note_text(const char *path, ScoresCondition condition) {
    g_autofree char *state = scores_file_state(path);
    return g_strdup_printf("%s %s\n", NOTED_NAMES[condition], state ? state : "");
}

// A note that is lost or torn only costs a check.
void condition_note(const char *path, ScoresCondition condition) {
    g_autofree char *folder = generations_folder(path);
    g_autofree char *file = note_path(path);
    g_autofree char *text = note_text(path, condition);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

void condition_doubt(const char *path) {
    g_autofree char *file = note_path(path);
    g_remove(file);
}

static bool read_note(const char *path, ScoresCondition *condition) {
    g_autofree char *file = note_path(path);
    g_autofree char *noted = NULL;
    if (!g_file_get_contents(file, &noted, NULL, NULL))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(NOTED_NAMES); i++) {
        if (!g_str_has_prefix(noted, NOTED_NAMES[i]))
            continue;
        *condition = (ScoresCondition)i;
        g_autofree char *current = note_text(path, *condition);
        return g_str_equal(noted, current);
    }
    return false;
}

bool condition_is_empty(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) != 0 ||
           (S_ISREG(status.st_mode) && status.st_size < SMALLEST_DATABASE_BYTES);
}

bool condition_is_missing(const char *path) {
    // Twice, because another instance may just have saved the very first play.
    return condition_is_empty(path) && generations_exist(path) && condition_is_empty(path);
}

bool condition_is_known_damaged(const char *path) {
    ScoresCondition condition = SCORES_SOUND;
    return read_note(path, &condition) && condition == SCORES_DAMAGED;
}

static bool lacks_any_of(Database *db, const GPtrArray *backups) {
    for (guint i = 0; i < backups->len; i++)
        if (generations_compare(db, backups->pdata[i]) == HOLDS_LESS)
            return true;
    return false;
}

static ScoresCondition check_whole(Database *db) {
    integrity_check(db);
    g_autoptr(GPtrArray) generations = generations_list(database_path(db));
    g_autoptr(GPtrArray) recent = generations_list_recent(database_path(db));
    ScoresCondition condition =
        lacks_any_of(db, generations) || lacks_any_of(db, recent) ? SCORES_BEHIND : SCORES_SOUND;
    if (!database_failed(db))
        condition_note(database_path(db), condition);
    return condition;
}

// Damage is an error here.
static bool find_condition(Database *db, bool distrusts_note, ScoresCondition *condition,
                           GError **error) {
    const char *path = database_path(db);
    // Reading takes a lock, so that the file stands still.
    database_script(db, "BEGIN; SELECT count(*) FROM sqlite_master");
    if (!read_note(path, condition))
        *condition = check_whole(db);
    else if (*condition == SCORES_DAMAGED)
        database_fail(db, DATABASE_ERROR_DAMAGED, "the database is damaged");
    else if (distrusts_note && database_file_size(db) <= ALWAYS_CHECKED_BYTES)
        integrity_check_pages(db);

    g_autoptr(GError) failure = NULL;
    if (database_commit(db, &failure))
        return true;
    if (failure->code == DATABASE_ERROR_DAMAGED) {
        *condition = SCORES_DAMAGED;
        condition_note(path, SCORES_DAMAGED);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool condition_allows_writing(Database *db, ScoresCondition *condition, GError **error) {
    return find_condition(db, true, condition, error);
}

bool scores_examine(const char *path, ScoresCondition *condition, GError **error) {
    *condition = condition_is_missing(path) ? SCORES_MISSING : SCORES_SOUND;
    GStatBuf status;
    if (*condition == SCORES_MISSING || g_stat(path, &status) != 0 || status.st_size == 0)
        return true;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Database) db = scores_open_prepared(path, SCORES_OPEN_WAIT_MS, &failure);
    if (db && find_condition(db, false, condition, &failure))
        return true;
    if (failure->code == DATABASE_ERROR_DAMAGED) {
        *condition = SCORES_DAMAGED;
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

#define PREFIX "scores-"
#define SUFFIX ".db"
#define UNFINISHED ".part"

enum {
    KEPT = 4,
    ALWAYS_KEPT = 2, // the newest ones
    // A generation is due when a tenth of the records are new, so copying takes time in proportion
    // to playing.
    NEW_SHARE = 10,
    MOST_NEW = 100,
    PRIVATE_FOLDER = 0700,
};

char *generations_folder(const char *path) {
    size_t length = strlen(path) - (g_str_has_suffix(path, SUFFIX) ? strlen(SUFFIX) : 0);
    return g_strdup_printf("%.*s-backups", (int)length, path);
}

static char *recent_folder(const char *path) {
    g_autofree char *folder = generations_folder(path);
    return g_build_filename(folder, "recent", NULL);
}

FileLock *generations_lock(const char *path, GError **error) {
    g_autofree char *folder = generations_folder(path);
    return file_lock_take(folder, error);
}

char *generations_time_text(int64_t time_s) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(time_s);
    return time ? g_date_time_format(time, "%Y%m%dT%H%M%SZ") : g_strdup("");
}

// 0 for a file that is no generation.
static int64_t time_of(const char *file) {
    g_autofree char *name = g_path_get_basename(file);
    if (!g_pattern_match_simple(PREFIX "????????T??????Z" SUFFIX, name))
        return 0;
    name[strlen(name) - strlen(SUFFIX)] = '\0';
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(name + strlen(PREFIX), NULL);
    return time ? g_date_time_to_unix(time) : 0;
}

static int newest_first(const void *one, const void *other) {
    return string_order(other, one);
}

GPtrArray *generations_list(const char *path) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = generations_folder(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (time_of(name))
            g_ptr_array_add(files, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(files, newest_first);
    return files;
}

GPtrArray *generations_list_recent(const char *path) {
    g_autofree char *folder = recent_folder(path);
    return rescue_files_in(folder);
}

bool generations_exist(const char *path) {
    return scores_last_backup_time(path) != 0;
}

static int64_t changed_at_us(const char *path) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "time::*", 0, NULL, NULL);
    g_autoptr(GDateTime) time = info ? g_file_info_get_modification_date_time(info) : NULL;
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
                : 0;
}

static int64_t last_change_us(const GPtrArray *recent) {
    return recent->len ? changed_at_us(recent->pdata[recent->len - 1]) : 0;
}

int64_t scores_last_backup_time(const char *path) {
    // In this order, because a new generation is there before the recent files go.
    g_autoptr(GPtrArray) recent = generations_list_recent(path);
    int64_t record_s = last_change_us(recent) / G_USEC_PER_SEC;
    g_autoptr(GPtrArray) generations = generations_list(path);
    int64_t generation_s = generations->len ? time_of(generations->pdata[0]) : 0;
    return MAX(record_s, generation_s);
}

void generations_add_recent(const char *path, const RecordTable *table, const void *record) {
    g_autofree char *folder = recent_folder(path);
    if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) == 0)
        rescue_write_into(folder, table, record);
}

Holding generations_compare(Database *db, const char *backup) {
    g_autoptr(Database) other = database_open(backup, DATABASE_FOREIGN, 0, NULL);
    if (!other)
        return HOLDS_UNKNOWN;
    Holding holding = HOLDS_ALL;
    database_script(db, "SAVEPOINT comparing"); // one read lock, not one per record
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        if (!record_table_is_in(other, *table))
            continue;
        g_autofree char *all = g_strdup_printf("SELECT uid FROM %s", (*table)->name);
        g_autofree char *held = g_strdup_printf(
            "SELECT 1 FROM %s WHERE uid = ?1 UNION ALL SELECT 1 FROM forgotten WHERE uid = ?1",
            (*table)->name);
        g_autoptr(Query) uids = database_query(other, all, NULL);
        while (holding == HOLDS_ALL && query_next(uids))
            if (!database_number(db, held, DB_VALUES(query_value(uids, 0))))
                holding = HOLDS_LESS;
    }
    database_script(db, "RELEASE comparing");
    return database_failed(other) || database_failed(db) ? HOLDS_UNKNOWN : holding;
}

static bool copy_and_check(Database *db, const char *file, GError **error) {
    g_autoptr(Database) copy = database_open(file, DATABASE_WRITE, 0, error);
    if (!copy)
        return false;
    database_script(copy, "PRAGMA journal_mode = OFF"); // an unfinished copy is thrown away
    database_copy(db, copy);
    if (!database_check(db, error))
        return false;
    // The copy, because it is what must be right, and checking it keeps no save waiting.
    integrity_check(copy);
    return database_check(copy, error);
}

static bool put_in_place(const char *file, const char *target, GError **error) {
    GStatBuf old;
    if (g_stat(target, &old) == 0)
        g_chmod(file, (int)(old.st_mode & 0777));
    return file_rename(file, target, error);
}

bool generations_copy_checked(Database *db, const char *target, GError **error) {
    g_autofree char *unfinished = g_strdup_printf("%s.%08x" UNFINISHED, target, g_random_int());
    g_autoptr(GError) failure = NULL;
    if (copy_and_check(db, unfinished, &failure) && put_in_place(unfinished, target, &failure))
        return true;
    g_remove(unfinished);
    if (g_error_matches(failure, DATABASE_ERROR, DATABASE_ERROR_DAMAGED))
        condition_doubt(database_path(db));
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static void remove_unfinished(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, UNFINISHED))
            g_remove(file);
    }
}

// The oldest that is not the last of its day, or else the oldest: one busy evening then does not
// push out the days before.
static guint least_needed(const GPtrArray *files) {
    for (guint i = files->len - 1; i >= ALWAYS_KEPT; i--)
        if (time_of(files->pdata[i]) / DAY_S == time_of(files->pdata[i - 1]) / DAY_S)
            return i;
    return files->len - 1;
}

// Only what the newest generation holds too is ever dropped. So the backups of a database that was
// emptied or replaced push none of the good ones out.
static void drop_superseded(const char *path, const char *newest_file) {
    g_autoptr(Database) newest = database_open(newest_file, DATABASE_READ, 0, NULL);
    if (!newest)
        return;
    g_autoptr(GPtrArray) recent = generations_list_recent(path);
    for (guint i = 0; i < recent->len; i++)
        if (generations_compare(newest, recent->pdata[i]) == HOLDS_ALL)
            g_remove(recent->pdata[i]);

    g_autoptr(GPtrArray) files = generations_list(path);
    for (guint i = files->len; i-- > 1;)
        if (generations_compare(newest, files->pdata[i]) != HOLDS_ALL)
            g_ptr_array_remove_index(files, i);
    while (files->len > KEPT) {
        guint index = least_needed(files);
        g_remove(files->pdata[index]);
        g_ptr_array_remove_index(files, index);
    }
}

bool generations_add(const char *path, Database *db, GError **error) {
    g_autofree char *folder = generations_folder(path);
    if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) != 0)
        return error_set_errno(error, errno);
    remove_unfinished(folder);
    // The names keep their order even if the clock was set back.
    g_autoptr(GPtrArray) files = generations_list(path);
    int64_t earliest_s = files->len ? time_of(files->pdata[0]) + 1 : 0;
    int64_t now_s = unix_now();
    g_autofree char *time = generations_time_text(MAX(now_s, earliest_s));
    g_autofree char *name = g_strconcat(PREFIX, time, SUFFIX, NULL);
    g_autofree char *file = g_build_filename(folder, name, NULL);
    if (!generations_copy_checked(db, file, error))
        return false;
    drop_superseded(path, file);
    return true;
}

static int64_t count_records(Database *db) {
    int64_t count = 0;
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        g_autofree char *sql = g_strdup_printf("SELECT count(*) FROM %s", (*table)->name);
        count += database_number(db, sql, NULL);
    }
    return count;
}

static int64_t count_forgotten(Database *db) {
    return database_number(db, "SELECT count(*) FROM forgotten", NULL);
}

static bool is_due(const char *path, Database *db) {
    int64_t records = count_records(db), forgotten = count_forgotten(db);
    if (records + forgotten == 0)
        return false;
    g_autoptr(GPtrArray) files = generations_list(path);
    g_autoptr(Database) newest =
        files->len ? database_open(files->pdata[0], DATABASE_FOREIGN, 0, NULL) : NULL;
    if (!newest || !schema_is_current(newest))
        return true;
    int64_t added = records - count_records(newest);
    g_autoptr(GPtrArray) recent = generations_list_recent(path);
    bool has_no_second_copy = added < 0 || added > recent->len; // after an import, say
    if (has_no_second_copy || forgotten != count_forgotten(newest) || database_failed(newest))
        return true;
    // Records can change in place too, as when an import's rules are put right.
    int64_t now_us = g_get_real_time(), changed_us = changed_at_us(path);
    if (changed_us <= now_us &&
        changed_us > MAX(changed_at_us(files->pdata[0]), last_change_us(recent)))
        return true;
    bool is_old = now_us / G_USEC_PER_SEC - time_of(files->pdata[0]) >= DAY_S;
    return added >= (is_old ? 1 : CLAMP(records / NEW_SHARE, 1, MOST_NEW));
}

bool scores_keep_backups(const char *path, GError **error) {
    if (condition_is_empty(path))
        return true;
    g_autoptr(Database) db = scores_open_prepared(path, SCORES_OPEN_WAIT_MS, error);
    if (!db)
        return false;
    if (!is_due(path, db))
        return database_check(db, error);
    g_autoptr(FileLock) lock = generations_lock(path, error);
    if (!lock)
        return false;
    // Whoever held the lock may have made one, or put another file in this one's place.
    database_close(g_steal_pointer(&db));
    db = database_open(path, DATABASE_READ, SCORES_OPEN_WAIT_MS, error);
    return db && (is_due(path, db) ? generations_add(path, db, error) : database_check(db, error));
}

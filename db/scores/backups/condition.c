#include "db/scores/backups/condition.h"

#include "db/scores/backups/generations.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"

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

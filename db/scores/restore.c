// A sound database is only added to. In place of a damaged or missing one, another is built beside
// it, and takes its name only when it is whole and has been checked.
#include "base/error.h"
#include "base/files.h"
#include "base/unix_time.h"
#include "db/scores/corrections.h"
#include "db/scores/generations.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    const char *path, *own_backup;
    GPtrArray *generations;
    bool met_bad_backup; // then an older one may have replays to add
    GPtrArray *lossy;    // the backups with records that could not be read
    Restoration *result;
} Restore;

void restoration_clear(Restoration *restoration) {
    g_clear_pointer(&restoration->damaged_file, g_free);
}

static bool take_in(Restore *restore, Database *db, const char *file, GError **error) {
    ImportCounts counts = {0};
    bool is_present_file = file == restore->path;
    if (!merge_backup(db, file, is_present_file, &counts, error)) {
        if (!is_present_file)
            g_prefix_error(error, "%s: ", file);
        return false;
    }
    // The files share most of their records, so their losses do not add up.
    Restoration *result = restore->result;
    if (is_present_file) // which comes last
        result->unreadable = counts.unreadable;
    else if (counts.unreadable > 0)
        g_ptr_array_add(restore->lossy, g_strdup(file));
    result->without_replay = MAX(result->without_replay, counts.without_replay);
    restore->met_bad_backup |= counts.unreadable + counts.without_replay > 0;
    return true;
}

static bool take_in_each(Restore *restore, Database *db, const GPtrArray *files, GError **error) {
    for (guint i = 0; i < files->len; i++) {
        bool adds_nothing =
            !restore->met_bad_backup && generations_compare(db, files->pdata[i]) == HOLDS_ALL;
        if (!adds_nothing && !take_in(restore, db, files->pdata[i], error))
            return false;
    }
    return true;
}

static bool take_in_backups(Restore *restore, Database *db, GError **error) {
    g_autoptr(GPtrArray) recent = generations_list_recent(restore->path);
    return take_in_each(restore, db, restore->generations, error) &&
           take_in_each(restore, db, recent, error) &&
           (!restore->own_backup || take_in(restore, db, restore->own_backup, error));
}

// What one backup has lost, a file that was taken in later may well have had.
static bool count_losses(Restore *restore, Database *db, GError **error) {
    Restoration *result = restore->result;
    for (guint i = 0; i < restore->lossy->len; i++) {
        ImportCounts counts = {0};
        if (!merge_backup(db, restore->lossy->pdata[i], false, &counts, error))
            return false;
        result->unreadable = MAX(result->unreadable, counts.unreadable);
    }
    int64_t lacking = database_number(
        db,
        "SELECT (SELECT count(*) FROM play WHERE replay_id IS NULL AND source != 'beatoraja')"
        " + (SELECT count(*) FROM stage_run WHERE replay_id IS NULL)",
        NULL);
    result->without_replay = MIN(result->without_replay, lacking);
    return database_check(db, error);
}

static bool correct(Database *db, GError **error) {
    database_begin(db);
    corrections_apply(db);
    return database_commit(db, error);
}

static void remove_with_journal(const char *file) {
    g_autofree char *journal = g_strconcat(file, "-journal", NULL);
    g_remove(journal);
    g_remove(file);
}

// A copy keeps every id as it was, and is far quicker than a merge.
static bool start_from(const char *backup, const char *draft) {
    remove_with_journal(draft);
    g_autoptr(Database) source = database_open(backup, DATABASE_FOREIGN, 0, NULL);
    g_autoptr(Database) copy = database_open(draft, DATABASE_WRITE, 0, NULL);
    if (!source || !copy)
        return false;
    database_copy(source, copy);
    integrity_check(copy);
    return !database_failed(source) && !database_failed(copy);
}

static Database *start_draft(Restore *restore, const char *draft, GError **error) {
    bool started = false;
    for (guint i = 0; !started && i < restore->generations->len; i++) {
        started = start_from(restore->generations->pdata[i], draft);
        restore->met_bad_backup |= !started;
    }
    if (!started && !(restore->own_backup && start_from(restore->own_backup, draft)))
        remove_with_journal(draft);
    g_autoptr(Database) db = database_open(draft, DATABASE_WRITE, 0, error);
    if (!db)
        return NULL;
    schema_prepare(db, true);
    database_script(db, "PRAGMA secure_delete = ON");
    return database_check(db, error) ? g_steal_pointer(&db) : NULL;
}

static bool build(Restore *restore, const char *draft, GError **error) {
    g_autoptr(Database) db = start_draft(restore, draft, error);
    if (!db || !take_in_backups(restore, db, error))
        return false;
    if (!condition_is_empty(restore->path) && !take_in(restore, db, restore->path, error))
        return false;
    // As a generation it is checked whole, and outlives a kill between the two renames to come.
    return count_losses(restore, db, error) && correct(db, error) &&
           generations_add(restore->path, db, error);
}

// A name of the form NAME-TIME that nothing has yet.
static char *unused_name(const char *name) {
    for (int64_t time_s = unix_now();; time_s++) {
        g_autofree char *time = generations_time_text(time_s);
        g_autofree char *path = g_strconcat(name, "-", time, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
}

// SQLite would apply the old file's side files to the new one, so they go with it.
static bool move_away(const char *file, char **kept_as, GError **error) {
    static const char *const SIDE_FILES[] = {"-journal", "-wal", "-shm"};
    g_autofree char *stem = g_strconcat(file, ".damaged", NULL);
    g_autofree char *kept = unused_name(stem);
    for (size_t i = 0; i < G_N_ELEMENTS(SIDE_FILES); i++) {
        g_autofree char *from = g_strconcat(file, SIDE_FILES[i], NULL);
        g_autofree char *to = g_strconcat(kept, SIDE_FILES[i], NULL);
        if (!file_rename(from, to, NULL) && errno != ENOENT)
            return error_set_errno(error, errno);
    }
    GStatBuf status;
    if (g_stat(file, &status) != 0 || status.st_size == 0)
        return true;
    if (!file_rename(file, kept, error))
        return false;
    *kept_as = g_steal_pointer(&kept);
    return true;
}

static bool replace(Restore *restore, GError **error) {
    g_autofree char *file = file_real_path(restore->path);
    g_autofree char *draft = g_strconcat(file, ".restoring", NULL);
    bool done = build(restore, draft, error) &&
                move_away(file, &restore->result->damaged_file, error) &&
                file_rename(draft, file, error);
    if (done)
        condition_note(restore->path, SCORES_SOUND);
    else
        remove_with_journal(draft);
    return done;
}

static bool add_to(Restore *restore, GError **error) {
    g_autoptr(Database) db = scores_open_prepared(restore->path, SCORES_SAVE_WAIT_MS, error);
    return db && take_in_backups(restore, db, error) && count_losses(restore, db, error) &&
           correct(db, error);
}

// Opening it takes the rescue files in.
static bool count(const char *path, Restoration *result, GError **error) {
    g_autoptr(ScoreDb) scores = scores_open(path, error);
    if (!scores)
        return false;
    result->plays = database_number(scores->db, "SELECT count(*) FROM play", NULL);
    result->runs = database_number(scores->db, "SELECT count(*) FROM stage_run", NULL);
    return database_check(scores->db, error);
}

bool scores_restore(const char *path, const char *own_backup, Restoration *restoration,
                    GError **error) {
    *restoration = (Restoration){0};
    g_autoptr(FileLock) lock = generations_lock(path, error);
    if (!lock)
        return false;
    condition_doubt(path);
    ScoresCondition condition = SCORES_SOUND;
    if (!scores_examine(path, &condition, error))
        return false;
    if (condition == SCORES_SOUND && !own_backup && !generations_exist(path))
        return error_set(error, ERROR_NOT_FOUND, "there is no backup of it");

    g_autoptr(GPtrArray) generations = generations_list(path);
    g_autoptr(GPtrArray) lossy = g_ptr_array_new_with_free_func(g_free);
    Restore restore = {.path = path,
                       .own_backup = own_backup,
                       .generations = generations,
                       .lossy = lossy,
                       .result = restoration};
    bool is_usable = condition <= SCORES_BEHIND && !condition_is_empty(path);
    return (is_usable ? add_to(&restore, error) : replace(&restore, error)) &&
           count(path, restoration, error);
}

char *scores_set_backups_aside(const char *path, GError **error) {
    g_autoptr(FileLock) lock = generations_lock(path, error);
    ScoresCondition condition = SCORES_SOUND;
    if (!lock || !scores_examine(path, &condition, error))
        return NULL;
    if (condition == SCORES_DAMAGED || condition == SCORES_SOUND) {
        error_set(error, ERROR_FAILED,
                  condition == SCORES_SOUND ? "the database lacks nothing that a backup holds"
                                            : "a damaged database must be restored or moved away");
        return NULL;
    }
    g_autofree char *folder = generations_folder(path);
    g_autofree char *aside = unused_name(folder);
    bool done = file_rename(folder, aside, error);
    return done ? g_steal_pointer(&aside) : NULL;
}

bool scores_start_anew(const char *path, GError **error) {
    g_autoptr(FileLock) lock = generations_lock(path, error);
    g_autoptr(Database) db = lock ? scores_open_prepared(path, SCORES_OPEN_WAIT_MS, error) : NULL;
    return db != NULL;
}

// Backups are made unasked and never spoilt, and a restore brings everything back.
// With `-m slow`, the page test runs on 100 MB.
#include "db/scores/backups.h"
#include "db/scores/generations.h"
#include "db/scores/internal.h"
#include "sample_history.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/wait.h>
#endif

enum { PLAYS = 100, REPLAY_BYTES = 1500 };

static void keep(const char *path) {
    g_autoptr(GError) error = NULL;
    scores_keep_backups(path, &error);
    g_assert_no_error(error);
}

static char *backed_up_history(void) {
    char *path = scores_default_path();
    history_add(path, 1, PLAYS, REPLAY_BYTES);
    keep(path);
    return path;
}

static guint count_generations(const char *path) {
    g_autoptr(GPtrArray) files = generations_list(path);
    return files->len;
}

static char *generation(const char *path, guint age) {
    g_autoptr(GPtrArray) files = generations_list(path);
    return g_ptr_array_steal_index(files, age);
}

static ScoresCondition examine(const char *path) {
    ScoresCondition condition = SCORES_SOUND;
    g_autoptr(GError) error = NULL;
    scores_examine(path, &condition, &error);
    g_assert_no_error(error);
    return condition;
}

static Restoration restore(const char *path, const char *own_backup) {
    Restoration result = {0};
    g_autoptr(GError) error = NULL;
    scores_restore(path, own_backup, &result, &error);
    g_assert_no_error(error);
    g_assert_cmpint(examine(path), ==, SCORES_SOUND);
    return result;
}

static void assert_restores(const char *path, int plays) {
    g_auto(Restoration) result = restore(path, NULL);
    g_assert_cmpint(result.plays, ==, plays);
    g_assert_cmpint(result.unreadable, ==, 0);
}

static SaveStatus save(const char *path, int ex_score) {
    PlayRecord play = sample_play("easy", ex_score, 1, 1);
    play.played_at = 1 + ex_score;
    play.max_ex_score = 100000;
    g_auto(SaveOutcome) outcome = scores_save_play(path, &play);
    return outcome.status;
}

static void assert_same_bytes(const char *path, GBytes *expected) {
    g_autoptr(GBytes) bytes = sample_file_bytes(path);
    g_assert_true(g_bytes_equal(bytes, expected));
}

static void test_when_generations_are_made(void) {
    g_autofree char *path = scores_default_path();
    keep(path);
    scores_close(sample_open());
    keep(path);
    g_assert_cmpuint(count_generations(path), ==, 0);

    history_add(path, 1, PLAYS, REPLAY_BYTES);
    keep(path);
    save(path, 1000);
    keep(path);
    g_assert_cmpuint(count_generations(path), ==, 1);
    for (int i = 1; i <= PLAYS / 9; i++)
        save(path, 1000 + i);
    keep(path);
    g_assert_cmpuint(count_generations(path), ==, 2);
    g_autoptr(GPtrArray) recent = generations_list_recent(path);
    g_assert_cmpuint(recent->len, ==, 0);
}

static void test_a_change_in_place_is_backed_up(void) {
    g_autofree char *path = backed_up_history();
    g_autofree char *first = generation(path, 0);
    g_assert_cmpint(g_utime(first, &(struct utimbuf){0}), ==, 0); // whatever the clock's tick
    sample_run_sql(path, "UPDATE play SET rules = 'beatoraja'");
    keep(path);
    g_assert_cmpint(g_remove(path), ==, 0);
    assert_restores(path, PLAYS);
    sample_assert_rows("SELECT DISTINCT rules FROM play", "beatoraja");
}

static void test_earlier_days_outlast_a_busy_one(void) {
    g_autofree char *path = backed_up_history();
    g_autofree char *first = generation(path, 0);
    g_autofree char *folder = generations_folder(path);
    g_autofree char *old = g_build_filename(folder, "scores-20200101T000000Z.db", NULL);
    g_assert_cmpint(g_rename(first, old), ==, 0);
    save(path, 1000);
    keep(path);
    g_assert_cmpuint(count_generations(path), ==, 2);
    for (int i = 1; i <= 6; i++) {
        history_add(path, PLAYS + i, 1, REPLAY_BYTES);
        keep(path);
    }
    g_assert_cmpuint(count_generations(path), ==, 4);
    g_assert_true(g_file_test(old, G_FILE_TEST_EXISTS));
}

static void test_lost(const void *is_emptied) {
    g_autofree char *path = backed_up_history();
    g_assert_cmpint(save(path, 1000), ==, SAVE_STORED);
    g_assert_cmpint(is_emptied ? truncate(path, 0) : g_remove(path), ==, 0);
    g_assert_cmpint(examine(path), ==, SCORES_MISSING);
    g_autoptr(GError) error = NULL;
    g_assert_null(scores_open(path, &error));
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_MISSING);
    g_assert_cmpint(save(path, 1001), ==, SAVE_RESCUED);
    keep(path);
    assert_restores(path, PLAYS + 2);
    g_assert_cmpint(history_check(path, REPLAY_BYTES).with_replay, ==, PLAYS);
}

static void test_a_fresh_database_pushes_nothing_out(void) {
    g_autofree char *path = backed_up_history();
    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_true(scores_start_anew(path, NULL));
    for (int i = 0; i < 8; i++) {
        g_assert_cmpint(save(path, 1000 + i), ==, SAVE_STORED);
        keep(path);
    }
    g_assert_cmpint(examine(path), ==, SCORES_BEHIND);
    g_assert_cmpuint(count_generations(path), ==, 5);
    assert_restores(path, PLAYS + 8);
}

static void test_damaged_generation(void) {
    g_autofree char *path = backed_up_history();
    history_add(path, PLAYS + 1, 5, REPLAY_BYTES);
    keep(path);
    g_autofree char *newest = generation(path, 0);
    int64_t replay = history_find_page(newest, "blob", "overflow");
    history_damage_page(newest, history_find_page(newest, "play", "leaf"), 1);
    history_damage_page(newest, replay, 1);
    g_assert_cmpint(g_remove(path), ==, 0);
    assert_restores(path, PLAYS + 5);
    g_assert_cmpint(history_check(path, REPLAY_BYTES).with_replay, ==, PLAYS + 5);
}

// With no sound generation, the backup's losses are real only if the database has them too.
static void test_only_real_losses_are_counted(const void *is_gone) {
    g_autofree char *path = backed_up_history();
    g_autofree char *only = generation(path, 0);
    int64_t replay = history_find_page(only, "blob", "overflow");
    history_damage_page(only, history_find_page(only, "play", "leaf"), 1);
    history_damage_page(only, replay, 1);
    if (is_gone)
        g_assert_cmpint(g_remove(path), ==, 0);
    else
        history_damage_page(path, history_find_page(path, "best", "leaf"), 1);
    g_auto(Restoration) result = restore(path, NULL);
    g_assert_cmpint(result.plays + result.unreadable, ==, PLAYS);
    g_assert_cmpint(result.unreadable > 0, ==, is_gone != NULL);
    g_assert_cmpint(result.plays - result.without_replay, ==,
                    history_check(path, REPLAY_BYTES).with_replay);
}

static void test_no_backup(void) {
    g_autofree char *path = scores_default_path();
    g_assert_false(scores_restore(path, NULL, &(Restoration){0}, NULL));
    history_add(path, 1, PLAYS, REPLAY_BYTES);
    history_damage_page(path, history_find_page(path, "play", "leaf"), 1);
    g_auto(Restoration) result = restore(path, NULL);
    g_assert_cmpint(result.unreadable, >, 0);
    g_assert_cmpint(result.plays + result.unreadable, ==, PLAYS);
}

static void test_damage_in_a_large_file(void) {
    g_autofree char *path = backed_up_history();
    int64_t page = history_find_page(path, "blob", "overflow");
    sample_run_sql(path, "CREATE TABLE ballast AS SELECT zeroblob(34000000)");
    g_assert_cmpint(save(path, 1000), ==, SAVE_STORED);
    history_damage_page(path, page, 1);
    g_autoptr(GBytes) damaged = sample_file_bytes(path);
    g_assert_cmpint(save(path, 1001), ==, SAVE_RESCUED);
    g_autoptr(ScoreDb) scores = sample_open();
    PlayRecord play = sample_play("easy", 1, 1, 1);
    play.uid = "new";
    play.played_at = 1;
    g_assert_false(scores_add_plays(scores, &play, 1, NULL));
    assert_same_bytes(path, damaged);
}

static void test_damaged_file_is_not_migrated(void) {
    g_autofree char *released = support_source_path("tests/promises/scores.db");
    g_autofree char *path = scores_default_path();
    history_copy(released, path);
    history_damage_page(path, history_find_page(path, "play_by_time", "leaf"), 1);
    g_autoptr(GBytes) damaged = sample_file_bytes(path);
    g_assert_null(scores_open(path, NULL));
    assert_same_bytes(path, damaged);

    g_auto(Restoration) result = restore(path, released);
    g_autoptr(Database) original = database_open(released, DATABASE_FOREIGN, 0, NULL);
    g_assert_cmpint(result.plays, ==, database_number(original, "SELECT count(*) FROM play", NULL));
    sample_assert_rows("SELECT count(*) > 0, count(*) = count(stage_hash) FROM stage_run", "1|1");
}

static void forget_play(const char *path, int ex_score) {
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    database_begin(scores->db);
    database_run(scores->db, "INSERT INTO forgotten (uid) SELECT uid FROM play WHERE ex_score = ?1",
                 DB_VALUES(db_int(ex_score)));
    forget_tombstoned(scores->db);
    g_assert_true(database_commit(scores->db, NULL));
}

static void test_what_was_forgotten_stays_so(void) {
    g_autofree char *path = backed_up_history();
    g_autofree char *own = support_scratch_path("own.db");
    g_autofree char *older = support_scratch_path("older.db");
    history_copy(path, own);
    history_copy(path, older);
    forget_play(path, 1);
    g_assert_cmpint(examine(path), ==, SCORES_SOUND);
    g_autoptr(ScoreDb) scores = sample_open();
    g_assert_true(scores_back_up(scores, own, false, NULL));
    scores_close(g_steal_pointer(&scores));
    keep(path);
    forget_play(path, 2); // no generation knows of this one
    history_damage_page(path, history_find_page(path, "best", "leaf"), 1);
    g_auto(Restoration) result = restore(path, older);
    g_assert_cmpint(result.unreadable, ==, 0);
    sample_assert_rows("SELECT min(ex_score), count(*) FROM play", "3|98");
}

static void test_a_link_stays_one(void) {
    g_autofree char *path = backed_up_history();
    g_autofree char *elsewhere = support_scratch_path("elsewhere/scores.db");
    g_assert_cmpint(g_rename(path, elsewhere), ==, 0);
    if (!support_make_link(elsewhere, path))
        return;
    history_damage_page(path, 1, 1);
    assert_restores(path, PLAYS);
    g_assert_true(g_file_test(path, G_FILE_TEST_IS_SYMLINK));
}

#ifdef G_OS_UNIX
static pid_t start_restoring(const char *path) {
    pid_t child = fork();
    g_assert_cmpint(child, >=, 0);
    if (child == 0)
        _exit(!(scores_restore(path, NULL, &(Restoration){0}, NULL) &&
                save(path, 1000) != SAVE_FAILED && scores_keep_backups(path, NULL)));
    return child;
}

static void test_four_at_once(void) {
    g_autofree char *path = backed_up_history();
    history_damage_page(path, 1, 1);
    pid_t children[4];
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
        children[i] = start_restoring(path);
    int status = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
        g_assert_true(waitpid(children[i], &status, 0) == children[i] && status == 0);
    assert_restores(path, PLAYS + G_N_ELEMENTS(children));
}

// Each round has a play that only the damaged file holds. A restore makes a generation too.
static void test_killed_while_restoring(void) {
    enum { KILLS = 12 };
    g_autofree char *path = backed_up_history();
    int64_t life_us = 0;
    for (int round = 1; round <= KILLS; round++) {
        history_add(path, PLAYS + round, 1, REPLAY_BYTES);
        history_damage_page(path, 1, 1);
        pid_t child = fork();
        g_assert_cmpint(child, >=, 0);
        if (child == 0)
            _exit(!scores_restore(path, NULL, &(Restoration){0}, NULL));
        g_usleep((gulong)(life_us * round / KILLS));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        int64_t started_us = g_get_monotonic_time();
        assert_restores(path, PLAYS + round);
        life_us = MAX(life_us, g_get_monotonic_time() - started_us);
    }
}
#endif

typedef struct {
    const char *sound, *backup; // the backup lacks the last plays
    GBytes *backup_bytes;
    int plays, backed_up;
    size_t replay_bytes;
    int unreadable, without_replay; // over all places
} Trial;

// What SQLite itself still gives of the plays that are in no backup.
static int count_readable(const Trial *trial, const char *path, BlobLoading blobs) {
    g_autoptr(Database) db = database_open(path, DATABASE_FOREIGN, 0, NULL);
    int count = 0;
    for (int id = trial->backed_up + 1; id <= trial->plays; id++) {
        g_autoptr(PlayRecord) play = record_load(db, &PLAY_TABLE, blobs, id);
        count += database_check(db, NULL) && play;
    }
    return count;
}

static void remove_all(const char *path) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_all(inner);
    }
    g_remove(path);
}

static void try_place(Trial *trial, int64_t page, guint32 seed) {
    g_autofree char *path = scores_default_path();
    g_autofree char *folder = generations_folder(path);
    g_autofree char *automatic = g_build_filename(folder, "scores-20200101T000000Z.db", NULL);
    history_copy(trial->sound, path);
    history_copy(trial->backup, automatic);
    history_damage_page(path, page, seed);
    g_autoptr(GBytes) damaged = sample_file_bytes(path);
    int readable = trial->backed_up + count_readable(trial, path, WITHOUT_BLOBS);
    int replayable = trial->backed_up + count_readable(trial, path, WITH_BLOBS);

    ScoreDb *scores = scores_open(path, NULL);
    g_assert_false(scores && scores_back_up(scores, trial->backup, true, NULL));
    scores_close(scores);
    g_assert_false(scores_keep_backups(path, NULL));
    g_assert_cmpuint(count_generations(path), ==, 1);
    assert_same_bytes(trial->backup, trial->backup_bytes);
    assert_same_bytes(automatic, trial->backup_bytes);

    g_auto(Restoration) result = restore(path, NULL);
    HistoryCount found = history_check(path, trial->replay_bytes);
    g_assert_cmpint(found.plays, >=, readable);
    g_assert_cmpint(found.with_replay, >=, replayable);
    g_assert_cmpint(found.with_chart, ==, found.plays);
    g_assert_cmpint(found.plays + result.unreadable, ==, trial->plays);
    g_assert_cmpint(found.with_replay + result.without_replay, ==, found.plays);
    assert_same_bytes(result.damaged_file, damaged);
    g_test_message("page %d: %d plays were readable or backed up, and %d came back", (int)page,
                   readable, found.plays);
    trial->unreadable += (int)result.unreadable;
    trial->without_replay += (int)result.without_replay;
    g_autofree char *data = g_path_get_dirname(path);
    remove_all(data);
}

static void test_a_damaged_page_anywhere(void) {
    g_autofree char *sound = support_scratch_path("sound.db");
    g_autofree char *backup = support_scratch_path("backup.db");
    int places = g_test_slow() ? 50 : 20;
    Trial trial = {.sound = sound,
                   .backup = backup,
                   .plays = g_test_slow() ? 8000 : PLAYS,
                   .replay_bytes = g_test_slow() ? 12500 : REPLAY_BYTES};
    trial.backed_up = trial.plays * 9 / 10;
    history_add(sound, 1, trial.backed_up, trial.replay_bytes);
    history_copy(sound, backup);
    history_add(sound, trial.backed_up + 1, trial.plays - trial.backed_up, trial.replay_bytes);
    g_autoptr(GBytes) backup_bytes = sample_file_bytes(backup);
    trial.backup_bytes = backup_bytes;

    // Nearly all pages are replays', so the last of each other kind is picked out first.
    g_autoptr(Database) db = database_open(sound, DATABASE_READ, 0, NULL);
    int64_t pages = database_number(db, "PRAGMA page_count", NULL);
    g_autoptr(Query) kinds = database_query(
        db,
        "SELECT 1 UNION SELECT max(pageno) FROM dbstat WHERE ncell > 0 AND name IN"
        " ('play', 'blob', 'chart', 'best', 'sqlite_schema', 'sqlite_autoindex_play_1',"
        "  'sqlite_autoindex_blob_1') GROUP BY name, pagetype",
        NULL);
    int tried = 0;
    for (; query_next(kinds); tried++)
        try_place(&trial, query_int(kinds, 0), (guint32)tried);
    for (int spread = places - tried, i = 0; i < spread; i++)
        try_place(&trial, pages - pages * i / spread, (guint32)(i % 2 * i));
    g_test_message("%d pages; in all, %d plays and %d more replays lay on the damaged ones",
                   (int)pages, trial.unreadable, trial.without_replay);
}

// The file's times do not show it, so only the next backup does.
static void test_a_failing_disk(void) {
    g_autofree char *path = backed_up_history();
    history_add(path, PLAYS + 1, 1, REPLAY_BYTES);
    int64_t page = history_find_page(path, "blob", "overflow");
    g_assert_cmpint(examine(path), ==, SCORES_SOUND);
    history_rot_page(path, page, 1);
    g_assert_false(scores_keep_backups(path, NULL));
    g_assert_cmpint(examine(path), ==, SCORES_DAMAGED);
    assert_restores(path, PLAYS + 1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/backups/when-made", test_when_generations_are_made);
    g_test_add_func("/backups/change-in-place", test_a_change_in_place_is_backed_up);
    g_test_add_func("/backups/earlier-days", test_earlier_days_outlast_a_busy_one);
    g_test_add_data_func("/backups/missing", NULL, test_lost);
    g_test_add_data_func("/backups/emptied", "yes", test_lost);
    g_test_add_func("/backups/fresh-database", test_a_fresh_database_pushes_nothing_out);
    g_test_add_func("/backups/damaged-generation", test_damaged_generation);
    g_test_add_data_func("/backups/losses-made-good", NULL, test_only_real_losses_are_counted);
    g_test_add_data_func("/backups/real-losses", "yes", test_only_real_losses_are_counted);
    g_test_add_func("/backups/none", test_no_backup);
    g_test_add_func("/backups/large-file", test_damage_in_a_large_file);
    g_test_add_func("/backups/failing-disk", test_a_failing_disk);
    g_test_add_func("/backups/not-migrated", test_damaged_file_is_not_migrated);
    g_test_add_func("/backups/forgotten", test_what_was_forgotten_stays_so);
    g_test_add_func("/backups/link", test_a_link_stays_one);
    support_add_unix_test("/backups/four-at-once", test_four_at_once, "there is no fork()");
    support_add_unix_test("/backups/killed", test_killed_while_restoring, "there is no fork()");
    g_test_add_func("/backups/any-page", test_a_damaged_page_anywhere);
    return g_test_run();
}

// No play is lost, whatever is wrong with the database.
#include "db/scores/backups.h"
#include "db/scores/internal.h"
#include "sample_scores.h"

#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { PAGE_BYTES = 1024 };

static SaveOutcome save_play(int ex_score) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GBytes) replay = g_bytes_new(&ex_score, sizeof ex_score);
    PlayRecord play = sample_play("easy", ex_score, 1, 1);
    play.replay = replay;
    g_autofree char *long_path = g_strnfill(PAGE_BYTES, 'x'); // so that the file must grow
    play.chart_path = long_path;
    return scores_save_play(path, &play);
}

static void assert_rescued(int ex_score, const char *cause) {
    g_auto(SaveOutcome) outcome = save_play(ex_score);
    g_assert_cmpint(outcome.status, ==, SAVE_RESCUED);
    g_assert_cmpint(outcome.id, ==, 0);
    assert_contains(outcome.message, cause);
    assert_contains(outcome.message, "rescued-");
}

static void test_locked(void) {
    sample_save(sample_play("easy", 1, 1, 1));
    g_autofree char *path = scores_default_path();
    Database *other = database_open(path, DATABASE_WRITE, 0, NULL);
    database_script(other, "BEGIN EXCLUSIVE");
    assert_rescued(2, "locked");
    database_close(other);

    sample_assert_rows("SELECT id, ex_score, replay_id FROM play", "1|1|-\n2|2|1");
    sample_assert_rows("SELECT ex_score, plays FROM best_scores", "2|2");
}

static void assert_left_alone(const char *cause) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GBytes) before = sample_file_bytes(path);
    assert_rescued(2, cause);
    assert_rescued(3, cause);
    scores_close(scores_open(path, NULL));
    g_autoptr(GBytes) after = sample_file_bytes(path);
    g_assert_true(g_bytes_equal(before, after));

    g_assert_cmpint(g_remove(path), ==, 0);
    if (scores_last_backup_time(path))
        g_free(scores_set_backups_aside(path, NULL));
    sample_assert_rows("SELECT ex_score FROM play_history ORDER BY id", "2\n3");
}

static void scribble(const char *path, size_t from_end, size_t length) {
    gsize size = 0;
    g_autofree char *bytes = g_bytes_unref_to_data(sample_file_bytes(path), &size);
    memset(bytes + size - MIN(from_end, size), 'x', length);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void test_damaged_header(void) {
    sample_save(sample_play("easy", 1, 1, 1));
    g_autofree char *path = scores_default_path();
    scribble(path, SIZE_MAX, 100);
    assert_left_alone("damaged");
}

// Saving a play would not touch that page.
static void test_damaged_page(void) {
    sample_save(sample_play("easy", 1, 1, 1));
    g_autofree char *path = scores_default_path();
    scribble(path, (size_t)6 * PAGE_BYTES, PAGE_BYTES);
    assert_left_alone("damaged");
}

static void test_newer_version(void) {
    sample_save(sample_play("easy", 1, 1, 1));
    g_autofree char *path = scores_default_path();
    sample_run_sql(path, "PRAGMA user_version = 99");
    g_autoptr(GError) error = NULL;
    g_assert_null(scores_open(path, &error));
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_NEWER);
    assert_left_alone("newer version");
}

static void test_another_programs_file(void) {
    g_autofree char *path = scores_default_path();
    scores_close(sample_open());
    g_assert_cmpint(g_remove(path), ==, 0);
    sample_run_sql(path, "CREATE TABLE score (hash)");
    assert_left_alone("not a Beatfall score database");
}

#ifdef G_OS_UNIX
// A limit on the size of files stands in for a full disk.
static void test_full(void) {
    sample_save(sample_play("easy", 1, 1, 1));
    g_autofree char *path = scores_default_path();
    sample_run_sql(path, "CREATE TABLE ballast AS SELECT zeroblob(299999)");
    struct rlimit usual;
    g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)128 * 1024, usual.rlim_max});
    g_auto(SaveOutcome) outcome = save_play(2);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    g_auto(SaveOutcome) hopeless = save_play(3);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_contains(outcome.message, "the disk is full");
    g_assert_cmpint(outcome.status, ==, SAVE_RESCUED);
    g_assert_cmpint(hopeless.status, ==, SAVE_FAILED);
    assert_contains(hopeless.message, "could not be kept");
    sample_assert_rows("SELECT ex_score FROM play_history", "1\n2");
}
#endif

static void test_no_data_folder(void) {
    g_autofree char *path = scores_default_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
    g_assert_true(g_file_set_contents(folder, "in the way", -1, NULL));
    assert_rescued(2, "folder cannot be made");
    g_assert_cmpint(g_remove(folder), ==, 0);
    sample_assert_rows("SELECT ex_score FROM play_history", "2");
}

// The other program is in the middle of a write that has made no journal yet.
static void test_foreign_locks_are_kept(void) {
    g_autofree char *path = support_scratch_path("theirs.db");
    sample_run_sql(path, "CREATE TABLE score (hash)");
    g_autoptr(Database) theirs = database_open(path, DATABASE_WRITE, 0, NULL);
    database_script(theirs, "BEGIN EXCLUSIVE");
    g_autoptr(Database) reader = database_open(path, DATABASE_FOREIGN, 0, NULL);
    database_number(reader, "SELECT count(*) FROM score", NULL);
    g_autoptr(GError) error = NULL;
    database_check(reader, &error);
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_LOCKED);
}

static void migrate(const char *path, int version, bool should_work) {
    static const char *const ONE[] = {"CREATE TABLE t (a); INSERT INTO t VALUES (7)", NULL};
    static const char *const TWO[] = {"ALTER TABLE t ADD b", NULL};
    static const char *const BROKEN[] = {"DELETE FROM t", "nonsense", NULL};
    static const char *const *const STEPS[] = {ONE, TWO, BROKEN};
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, 0, NULL);
    schema_migrate(db, STEPS, version, false);
    g_assert_cmpint(database_check(db, NULL), ==, should_work);
}

static void assert_version(const char *path, int version) {
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    g_assert_cmpint(database_number(db, "PRAGMA user_version", NULL), ==, version);
    g_assert_cmpint(database_number(db, "SELECT a FROM t", NULL), ==, 7);
    g_assert_cmpint(database_number(db, "SELECT count(*) FROM pragma_table_info('t')", NULL), ==,
                    version);
}

static void test_migration(void) {
    g_autofree char *path = support_scratch_path("old.db");
    g_autofree char *backup = support_scratch_path("old.db.v1.bak");
    migrate(path, 1, true);
    g_assert_cmpint(g_mkdir(backup, 0700), ==, 0);
    migrate(path, 2, false); // no backup, no migration
    assert_version(path, 1);
    g_assert_cmpint(g_rmdir(backup), ==, 0);
    migrate(path, 2, true);
    assert_version(path, 2);
    assert_version(backup, 1);
    migrate(path, 3, false);
    assert_version(path, 2);
}

#ifdef G_OS_UNIX
// Saves plays numbered from `first`, and writes each number to the pipe once it is saved.
static pid_t start_saver(int first, int count, int pipe_end) {
    pid_t child = fork();
    g_assert_cmpint(child, >=, 0);
    if (child > 0)
        return child;
    for (int number = first; number < first + count; number++)
        if (save_play(number).status == SAVE_FAILED || write(pipe_end, &number, sizeof number) < 0)
            _exit(1);
    _exit(0);
}

// Returns how many were announced.
static int assert_all_announced_are_stored(int pipe_ends[2]) {
    close(pipe_ends[1]);
    g_autoptr(ScoreDb) scores = sample_open();
    g_assert_true(scores_check_integrity(scores, NULL));
    int announced = 0;
    for (int number; read(pipe_ends[0], &number, sizeof number) == sizeof number; announced++)
        g_assert_cmpint(database_number(scores->db,
                                        "SELECT count(*) FROM play JOIN blob ON blob.id = replay_id"
                                        " WHERE ex_score = ?1",
                                        DB_VALUES(db_int(number))),
                        ==, 1);
    close(pipe_ends[0]);
    sample_assert_rows("SELECT plays = (SELECT count(*) FROM play) FROM best_scores", "1");
    return announced;
}

static void test_eight_at_once(void) {
    enum { SAVERS = 8, EACH = 5 };
    int pipe_ends[2];
    g_assert_cmpint(pipe(pipe_ends), ==, 0);
    pid_t savers[SAVERS];
    for (int i = 0; i < SAVERS; i++) // they race to create the file, too
        savers[i] = start_saver(i * EACH, EACH, pipe_ends[1]);
    for (int i = 0, status = 0; i < SAVERS; i++)
        g_assert_true(waitpid(savers[i], &status, 0) == savers[i] && status == 0);
    g_assert_cmpint(assert_all_announced_are_stored(pipe_ends), ==, (int64_t)SAVERS * EACH);
}

// Each saver does nothing but save, so every kill lands somewhere in a save.
static void test_killed_while_saving(void) {
    enum { KILLS = 200, EACH = 50, LONGEST_LIFE_US = 50000 };
    int pipe_ends[2];
    g_assert_cmpint(pipe(pipe_ends), ==, 0);
    sample_save(sample_play("easy", -2, 1, 1));
    int64_t started_us = g_get_monotonic_time();
    sample_save(sample_play("easy", -2, 1, 1));
    int64_t life_us = MIN(2 * (g_get_monotonic_time() - started_us), LONGEST_LIFE_US);
    g_autofree char *path = scores_default_path();
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    int inside_a_transaction = 0;
    for (int i = 0; i < KILLS; i++) {
        pid_t saver = start_saver(i * EACH, EACH, pipe_ends[1]);
        g_usleep((gulong)(life_us * (i * 37 % KILLS) / KILLS));
        kill(saver, SIGKILL);
        waitpid(saver, NULL, 0);
        inside_a_transaction += g_file_test(journal, G_FILE_TEST_EXISTS);
    }
    waitpid(start_saver(KILLS * EACH, 1, pipe_ends[1]), NULL, 0);
    int announced = assert_all_announced_are_stored(pipe_ends);
    g_assert_cmpint(announced, >, 0);
    g_test_message("%d plays announced; %d kills left a journal", announced, inside_a_transaction);
}
#endif

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    support_add_unix_test("/rescue/eight-at-once", test_eight_at_once, "there is no fork()");
    support_add_unix_test("/rescue/killed-while-saving", test_killed_while_saving,
                          "there is no fork()");
    g_test_add_func("/rescue/locked", test_locked);
    g_test_add_func("/rescue/damaged-header", test_damaged_header);
    g_test_add_func("/rescue/damaged-page", test_damaged_page);
    g_test_add_func("/rescue/newer-version", test_newer_version);
    g_test_add_func("/rescue/another-programs-file", test_another_programs_file);
    support_add_unix_test("/rescue/full", test_full, "the size of files cannot be limited");
    g_test_add_func("/rescue/no-data-folder", test_no_data_folder);
    g_test_add_func("/rescue/migration", test_migration);
    g_test_add_func("/rescue/foreign-locks-are-kept", test_foreign_locks_are_kept);
    return g_test_run();
}

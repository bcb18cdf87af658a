// Every kind of record, and not only a play, comes through each way of keeping scores.
#include "db/scores/backups.h"
#include "db/scores/forget.h"
#include "db/scores/internal.h"
#include "db/scores/practice.h"
#include "db/scores/tours.h"
#include "sample_history.h"

#include <glib/gstdio.h>
#include <math.h>

static const char SCORES[] = "SELECT 'play', ex_score FROM play"
                             " UNION ALL SELECT 'run', score FROM stage_run"
                             " UNION ALL SELECT 'course', ex_score FROM course_result"
                             " UNION ALL SELECT 'pass', score FROM practice_pass"
                             " UNION ALL SELECT 'tour', score FROM tour_result";
static const char ALL_OF_THEM[] = "play|1\nrun|2\ncourse|3\npass|4\ntour|5";

static void assert_outcome(SaveOutcome outcome, SaveStatus status) {
    g_assert_cmpint(outcome.status, ==, status);
    save_outcome_clear(&outcome);
}

static void save_one_of_each(const char *path, SaveStatus status) {
    PlayRecord play = sample_play("easy", 1, 1, 1);
    RunRecord run = {.source = SCORE_SOURCE_LIVE,
                     .chart = play.chart,
                     .stage = "Stage",
                     .difficulty = "standard",
                     .ship = "swift",
                     .grade = "A",
                     .lamp = "normal",
                     .score = 2};
    CourseRecord course = {.source = SCORE_SOURCE_LIVE,
                           .course_key = "key",
                           .name = "Course",
                           .rules = "lr2",
                           .lamp = "normal",
                           .ex_score = 3};
    PassRecord pass = {.source = SCORE_SOURCE_LIVE,
                       .chart = play.chart,
                       .to_measure = 3,
                       .speed_percent = 100,
                       .score = 4,
                       .mean_error_ms = NAN,
                       .gauge = 80.5};
    TourRecord tour = {.source = SCORE_SOURCE_LIVE,
                       .course_key = "key",
                       .name = "Tour",
                       .difficulty = "standard",
                       .ship = "swift",
                       .lamp = "normal",
                       .grade = "A",
                       .score = 5};
    assert_outcome(scores_save_play(path, &play), status);
    assert_outcome(scores_save_run(path, &run), status);
    assert_outcome(scores_save_course(path, &course), status);
    assert_outcome(scores_save_pass(path, &pass), status);
    assert_outcome(scores_save_tour(path, &tour), status);
}

static void restore(const char *path) {
    g_auto(Restoration) restoration = {0};
    g_autoptr(GError) error = NULL;
    scores_restore(path, NULL, &restoration, &error);
    g_assert_no_error(error);
    g_assert_cmpint(restoration.unreadable, ==, 0);
}

static void test_rescued(void) {
    g_autofree char *path = scores_default_path();
    scores_close(sample_open());
    g_autoptr(Database) other = database_open(path, DATABASE_WRITE, 0, NULL);
    database_script(other, "PRAGMA user_version = 99"); // a later release's, so nothing goes in
    save_one_of_each(path, SAVE_RESCUED);
    g_autofree char *undo = g_strdup_printf("PRAGMA user_version = %d", schema_newest_version());
    database_script(other, undo);
    sample_assert_rows(SCORES, ALL_OF_THEM);
}

static void test_restored(const void *has_generation) {
    g_autofree char *path = scores_default_path();
    save_one_of_each(path, SAVE_STORED);
    if (has_generation)
        g_assert_true(scores_keep_backups(path, NULL));
    g_assert_cmpint(g_remove(path), ==, 0);
    restore(path);
    sample_assert_rows(SCORES, ALL_OF_THEM);
}

// With no header, only the shape of a row tells which table it is from.
static void test_salvaged(void) {
    g_autofree char *path = support_scratch_path("laptop/scores.db");
    save_one_of_each(path, SAVE_STORED);
    history_damage_page(path, 1, 7);
    g_autoptr(ScoreDb) scores = sample_open();
    ImportCounts counts = {0};
    g_assert_false(scores_import_file(scores, path, NULL, &counts, NULL));
    g_assert_cmpint(counts.unreadable, ==, 0);
    sample_assert_rows(SCORES, ALL_OF_THEM);
}

static void test_a_forgotten_tour(void) {
    g_autofree char *path = scores_default_path();
    save_one_of_each(path, SAVE_STORED);
    g_autoptr(ScoreDb) scores = sample_open();
    g_auto(Forgotten) forgotten = {0};
    g_assert_true(scores_forget(scores, FORGET_TOURS, &(int64_t){1}, 1, &forgotten, NULL));
    g_clear_pointer(&scores, scores_close);
    restore(path);
    sample_assert_rows(SCORES, "play|1\nrun|2\ncourse|3\npass|4");

    scores = sample_open();
    g_assert_true(scores_import_file(scores, forgotten.kept_in, NULL, &(ImportCounts){0}, NULL));
    sample_assert_rows(SCORES, ALL_OF_THEM);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/kinds/rescued", test_rescued);
    g_test_add_data_func("/kinds/restored-from-single-files", NULL, test_restored);
    g_test_add_data_func("/kinds/restored-from-a-generation", "yes", test_restored);
    g_test_add_func("/kinds/salvaged", test_salvaged);
    g_test_add_func("/kinds/a-forgotten-tour", test_a_forgotten_tour);
    return g_test_run();
}

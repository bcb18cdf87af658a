#include "db/scores/summaries.h"
#include "sample_scores.h"

#include <math.h>

static void test_play_comes_back_whole(void) {
    g_autofree char *long_text = g_strnfill(5000, 'n');
    g_autoptr(GBytes) replay = g_bytes_new_static("\0\1\2", 3);
    g_autoptr(GBytes) snapshot = g_bytes_new(long_text, 5000);
    PlayRecord saved = sample_play("hard", 1700, 12, 400);
    saved.chart.title = "'; DROP TABLE play; --";
    saved.played_at = 1767225600;
    saved.seed = UINT64_MAX;
    saved.random_branches = "2,1";
    saved.ended_us = -1500;
    saved.abandoned = true;
    saved.replay = replay;
    saved.chart_snapshot = snapshot;
    g_assert_cmpint(sample_save(saved), ==, 1);
    g_assert_cmpint(sample_save(saved), ==, 2);

    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(PlayRecord) play = scores_load_play(scores, 2, NULL);
    g_assert_cmpstr(play->chart.title, ==, saved.chart.title);
    g_assert_cmpuint(play->seed, ==, UINT64_MAX);
    g_assert_cmpint(play->played_at, ==, 1767225600);
    g_assert_cmpstr(play->random_branches, ==, "2,1");
    g_assert_cmpint(play->ended_us, ==, -1500);
    g_assert_true(play->abandoned && isnan(play->mean_error_ms) && !play->device);
    g_assert_true(g_bytes_equal(play->replay, replay));
    g_assert_true(g_bytes_equal(play->chart_snapshot, snapshot));
    sample_assert_rows("SELECT DISTINCT played_at FROM play_history", "2026-01-01T00:00:00Z");
    sample_assert_rows("SELECT count(*), sum(length(data)) < 100 FROM blob", "2|1");

    g_autoptr(GError) error = NULL;
    g_assert_null(scores_load_play(scores, 3, &error));
    g_assert_cmpstr(error->message, ==, "there is no play with the id 3");
}

static void test_a_keyboard_chart_played_with_seven_keys_sets_no_best(void) {
    PlayRecord old = sample_play("max", 2000, 0, 1000), real = sample_play("easy", 900, 40, 100);
    old.rules_version = 1;
    real.rules_version = 2;
    real.chart.mode = "24k";
    sample_save(old);
    g_autoptr(ScoreDb) scores = sample_open();
    ChartBests bests;
    g_assert_true(scores_chart_bests(scores, &real.chart, "lr2", "ln", &bests, NULL));
    g_assert_cmpint(bests.plays, ==, 0);

    g_assert_true(scores_identify_charts(scores, &real.chart, 1, NULL));
    sample_assert_rows("SELECT count(*) FROM best_scores", "0");
    sample_save(real);
    sample_save(old); // as from a backup
    sample_assert_rows("SELECT mode, lamp, ex_score, plays FROM best_scores", "24k|easy|900|1");
    sample_assert_rows("SELECT count(*) FROM play_history", "3");
}

static void test_bests_are_kept_apart(void) {
    g_autoptr(GBytes) replay = g_bytes_new_static("r", 1);
    PlayRecord plays[] = {
        sample_play("hard", 1500, 30, 200),   sample_play("easy", 1800, 40, 100),
        sample_play("failed", 900, 10, 150),  sample_play("normal", 1000, 50, 700),
        sample_play("assist", 2000, 0, 1000), sample_play("max", 2000, 0, 1000),
    };
    plays[4].assisted = true;
    plays[5].rules = "beatoraja";
    for (size_t i = 0; i < G_N_ELEMENTS(plays); i++) {
        plays[i].replay = replay;
        sample_save(plays[i]);
    }
    sample_assert_rows("SELECT rules, lamp, ex_score, bp, max_combo, plays FROM best_scores"
                       " ORDER BY rules",
                       "beatoraja|max|2000|0|1000|1\nlr2|hard|1800|10|700|5");

    g_autoptr(ScoreDb) scores = sample_open();
    ChartBests bests;
    g_assert_true(scores_chart_bests(scores, &plays[0].chart, "lr2", "ln", &bests, NULL));
    g_assert_cmpstr(bests.lamp, ==, "hard");
    g_assert_cmpint(bests.replay_id, ==, 2);
    g_assert_cmpint(bests.replay_ex_score, ==, 1800);
    g_assert_true(scores_chart_bests(scores, &plays[0].chart, "lr2", "cn", &bests, NULL));
    g_assert_true(!bests.lamp && bests.ex_score == SCORE_NONE && bests.plays == 0);

    g_autoptr(ScoreSummaries) summaries = scores_load_summaries(scores, NULL);
    const ChartSummary *summary = score_summaries_find(summaries, NULL, SAMPLE_MD5);
    g_assert_cmpstr(summary->lamp, ==, "max");
    g_assert_cmpstr(summary->rules, ==, "beatoraja");
    g_assert_cmpint(summary->plays, ==, 6);
    g_assert_null(score_summaries_find(summaries, "other", NULL));

    g_autoptr(GPtrArray) recent = scores_recent_plays(scores, 5, NULL);
    g_assert_cmpuint(recent->len, ==, 1);
    g_assert_cmpint(((PlayRecord *)recent->pdata[0])->id, ==, 6);
}

static void test_assisted_play_gives_only_its_lamp(void) {
    PlayRecord play = sample_play("assist", 1900, 1, 900);
    play.assisted = true;
    sample_save(play);
    sample_assert_rows("SELECT lamp, ex_score, bp, max_combo FROM best_scores", "assist|-|-|-");
}

static void test_runs_and_courses(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GBytes) stage = g_bytes_new_static("Stage comet {}", 14);
    RunRecord run = {.source = SCORE_SOURCE_INPUT,
                     .chart = sample_play(NULL, 0, 0, 0).chart,
                     .stage = "comet",
                     .difficulty = "hyper",
                     .score = 5000000000,
                     .hits = 3,
                     .cleared = true,
                     .stage_snapshot = stage};
    g_assert_cmpint(scores_save_run(path, &run).id, ==, 1);
    run.no_fail = true;
    run.score *= 2;
    g_assert_cmpint(scores_save_run(path, &run).id, ==, 2);
    CourseRecord course = {.source = SCORE_SOURCE_LIVE, .course_key = "first", .lamp = "normal"};
    g_assert_cmpint(scores_save_course(path, &course).id, ==, 1);
    course.lamp = "hard";
    g_assert_cmpint(scores_save_course(path, &course).id, ==, 2);

    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(RunRecord) loaded = scores_load_run(scores, 1, NULL);
    g_assert_true(g_bytes_equal(loaded->stage_snapshot, stage));
    StageBests bests;
    g_assert_true(scores_stage_bests(scores, SAMPLE_SHA256, loaded->stage_hash, &bests, NULL));
    g_assert_true(bests.score == 5000000000 && bests.runs == 2 && bests.cleared);
    g_autoptr(GPtrArray) results = scores_course_results(scores, "first", NULL);
    g_assert_cmpstr(((CourseRecord *)results->pdata[0])->lamp, ==, "hard");
}

static void assert_filter(ScoreFilter filter, const char *expected_ids) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_auto(ScoreRows) rows = {0};
    g_assert_true(scores_view_rows(scores, VIEW_PLAY_HISTORY, &filter, &rows, NULL));
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t i = 0; i < rows.count; i++) {
        json_t *row = score_rows_get(&rows, i);
        g_string_append_printf(ids, "%d", (int)json_integer_value(json_object_get(row, "id")));
        json_decref(row);
    }
    g_assert_cmpstr(ids->str, ==, expected_ids);

    json_t *stats = scores_stats(scores, &filter, NULL);
    g_assert_cmpint(json_integer_value(json_object_get(stats, "plays")), ==, (int)ids->len);
    json_decref(stats);
}

static void test_filters(void) {
    const int64_t new_year = 1767225600;
    const int64_t times[] = {new_year - 1, new_year, new_year + 86399, new_year + 86400};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        PlayRecord play = sample_play(i == 1 ? "hard" : "easy", 1000, 1, 1);
        play.played_at = times[i];
        if (i == 3)
            play.chart = (ChartRecord){.sha256 = "c", .md5 = "d", .title = "Ωｍｅｇａ 100%"};
        sample_save(play);
    }
    assert_filter((ScoreFilter){0}, "4321");
    assert_filter((ScoreFilter){.since = "2026-01-01", .until = "2026-01-01"}, "32");
    assert_filter((ScoreFilter){.lamp = "hard"}, "2");
    assert_filter((ScoreFilter){.limited = true, .limit = 2}, "43");
    assert_filter((ScoreFilter){.limited = true, .limit = 0}, "");
    assert_filter((ScoreFilter){.md5 = SAMPLE_MD5}, "321");
    assert_filter((ScoreFilter){.sha256 = "c"}, "4");
    assert_filter((ScoreFilter){.title = "ωMEGA"}, "4");
    assert_filter((ScoreFilter){.title = "%"}, "4");
    assert_filter((ScoreFilter){.title = "' OR 1 --"}, "");
}

static void test_queries_only_read(void) {
    sample_save(sample_play("easy", 1000, 1, 1));
    g_autoptr(ScoreDb) scores = sample_open();
    g_autofree char *outside = support_scratch_path("outside.db");
    g_autofree char *attach = g_strdup_printf("ATTACH '%s' AS other", outside);
    g_autofree char *vacuum = g_strdup_printf("VACUUM INTO '%s'", outside);
    const char *const refused[] = {
        "DELETE FROM play",
        "SELECT 1; DELETE FROM play",
        "PRAGMA user_version = 9",
        attach,
        vacuum,
        "WITH x AS (SELECT 1) UPDATE play SET bp = 0",
        "CREATE TEMP TABLE t (a)",
        "",
        "SELEC 1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_auto(ScoreRows) rows = {0};
        g_assert_false(scores_query_rows(scores, refused[i], &rows, NULL));
    }
    g_assert_false(g_file_test(outside, G_FILE_TEST_EXISTS));

    g_auto(ScoreRows) rows = {0};
    g_assert_true(
        scores_query_rows(scores, "SELECT bp, bp, x'0aff' AS b FROM play; -- end", &rows, NULL));
    g_assert_cmpuint(rows.count, ==, 1);
    json_t *row = score_rows_get(&rows, 0);
    char *text = json_dumps(row, JSON_COMPACT);
    json_decref(row);
    g_assert_cmpstr(text, ==, "{\"bp\":1,\"bp:2\":1,\"b\":\"0aff\"}");
    free(text);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/scores/play-comes-back-whole", test_play_comes_back_whole);
    g_test_add_func("/scores/bests-are-kept-apart", test_bests_are_kept_apart);
    g_test_add_func("/scores/assisted-gives-only-lamp", test_assisted_play_gives_only_its_lamp);
    g_test_add_func("/scores/runs-and-courses", test_runs_and_courses);
    g_test_add_func("/scores/filters", test_filters);
    g_test_add_func("/scores/queries-only-read", test_queries_only_read);
    g_test_add_func("/scores/misread-plays",
                    test_a_keyboard_chart_played_with_seven_keys_sets_no_best);
    return g_test_run();
}

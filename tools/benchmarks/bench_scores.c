// A long history costs the everyday commands nothing, and a play is small. The commands run as the
// real program; starting it would hide a slow query, so the queries are also timed alone.
#include "base/hash.h"
#include "base/paths.h"
#include "benchmarks/bench.h"
#include "db/scores/transfer.h"
#include "db/scores/views.h"
#include "platform/platform.h"
#include "simulation/simulated_player.h"

#include <glib/gstdio.h>
#include <math.h>

enum { FEW = 1000, MANY = 100000, PLAYS_PER_CHART = 20, RUNS = 30, LISTED = 20 };
enum { NEW_YEAR = 1767225600, PLAY_S = 200, SIZED_NOTES = 2000, SIZED_PLAYS = 50 };

typedef struct {
    char *home; // XDG_DATA_HOME
    char *path;
    ScoreDb *scores;
} History;

static History history_new(void) {
    History history = {.home = g_dir_make_tmp("bench-scores-XXXXXX", NULL)};
    history.path = g_build_filename(history.home, "beatfall", "scores.db", NULL);
    history.scores = scores_open(history.path, NULL);
    g_assert_nonnull(history.scores);
    return history;
}

static void history_clear(History *history) {
    scores_close(history->scores);
    g_autofree char *folder = g_path_get_dirname(history->path);
    g_remove(history->path);
    g_rmdir(folder);
    g_rmdir(history->home);
    g_free(history->path);
    g_free(history->home);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)

static const char *hash_of(int number, GStringChunk *texts) {
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(&number, sizeof number, sha256);
    return g_string_chunk_insert(texts, sha256);
}

// Every other play is of chart 0, the one that is asked for. Replays have a table of their own,
// which neither command reads, so these plays have none.
static void fill(const History *history, int count, GStringChunk *texts) {
    g_autofree PlayRecord *plays = g_new(PlayRecord, count);
    Rng rng = rng_new(1);
    for (int i = 0; i < count; i++) {
        int chart = i % 2 ? (int)rng_below(&rng, count / PLAYS_PER_CHART) : 0;
        plays[i] = (PlayRecord){
            .uid = hash_of(i, texts),
            .played_at = NEW_YEAR + (int64_t)i * PLAY_S,
            .source = SCORE_SOURCE_LIVE,
            .chart = {.sha256 = hash_of(chart, texts), .title = "Song", .mode = "7k"},
            .rules = "lr2",
            .ln = "ln",
            .lamp = LAMP_NAMES[rng_below(&rng, LAMP_COUNT)],
            .ex_score = (int)rng_below(&rng, 2 * SIZED_NOTES),
            .max_ex_score = 2 * SIZED_NOTES,
        };
    }
    g_assert_true(scores_add_plays(history->scores, plays, count, NULL));
}

typedef struct {
    const char *name;
    const char *arguments[3]; // of `beatfall scores`
    ScoreView view;
    ScoreFilter filter;
    size_t rows;
} Question;

static void ask_program(const History *history, const Question *question) {
    g_autofree char *folder = platform_program_folder();
    g_autofree char *program = g_build_filename(folder, "..", "beatfall", NULL);
    const char *const *words = question->arguments;
    const char *command[] = {program, "scores", words[0], words[1], words[2], NULL};
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "XDG_DATA_HOME", history->home, TRUE);
    int status = -1;
    g_spawn_sync(NULL, (char **)command, environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                 NULL, &status, NULL);
    g_assert_cmpint(status, ==, 0);
}

static void ask_database(const History *history, const Question *question) {
    g_autoptr(ScoreDb) scores = scores_open(history->path, NULL);
    g_auto(ScoreRows) rows = {0};
    g_assert_true(scores_view_rows(scores, question->view, &question->filter, &rows, NULL));
    g_assert_cmpuint(rows.count, ==, question->rows);
}

typedef void (*Asker)(const History *history, const Question *question);

static double milliseconds(Asker ask, const History *history, const Question *question) {
    double started = bench_wall_seconds();
    ask(history, question);
    return (bench_wall_seconds() - started) * 1e3;
}

static void compare(Asker ask, const Question *question, const History *few, const History *many) {
    g_autofree char *what = g_strdup_printf("`scores %s` with 100,000 plays%s", question->name,
                                            ask == ask_database ? ", the database's part" : "");
    BenchRow row = {what, "ms", INFINITY, "with 1,000", INFINITY, BENCH_RATIO_AT_MOST, 2};
    for (int run = 0; run < RUNS; run++) {
        row.measured = fmin(row.measured, milliseconds(ask, many, question));
        row.baseline = fmin(row.baseline, milliseconds(ask, few, question));
    }
    bench_report(row);
}

static void report_commands(void) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 20);
    g_auto(History) few = history_new();
    g_auto(History) many = history_new();
    fill(&few, FEW, texts);
    fill(&many, MANY, texts);
    const char *chart = hash_of(0, texts);
    const Question questions[] = {
        {"best --chart", {"best", "--chart", chart}, VIEW_BEST_SCORES, {.sha256 = chart}, 1},
        {"list --limit 20",
         {"list", "--limit", "20"},
         VIEW_PLAY_HISTORY,
         {.limited = true, .limit = LISTED},
         LISTED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        compare(ask_program, &questions[i], &few, &many);
        compare(ask_database, &questions[i], &few, &many);
    }
}

static double kilobytes(const History *history) {
    GStatBuf status;
    g_assert_cmpint(g_stat(history->path, &status), ==, 0);
    return (double)status.st_size / 1000;
}

static void report_size(void) {
    g_autoptr(Chart) chart = NULL;
    for (int measures = 1; !chart || chart->note_count < SIZED_NOTES; measures++) {
        g_clear_pointer(&chart, chart_free);
        chart = simulated_chart((ChartRecipe){"Song", "", 11, measures, 1});
    }
    g_auto(History) history = history_new();
    PlayOptions options = play_options_default(chart->mode);
    Rng rng = rng_new(1);
    double after_first = 0;
    for (int i = 0; i <= SIZED_PLAYS; i++) {
        simulated_play(history.scores, chart, &options, &(Habits){.spread_ms = 20}, NEW_YEAR, &rng);
        after_first = i == 0 ? kilobytes(&history) : after_first;
    }
    bench_report((BenchRow){.what = "A 2,000-note play in scores.db, beyond its chart's first",
                            .unit = "KB",
                            .measured = (kilobytes(&history) - after_first) / SIZED_PLAYS,
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 20});
}

int main(void) {
    report_commands();
    report_size();
    return 0;
}

// A long history costs the everyday commands no time and the others no memory, and a play is small.
// The commands run as the real program; starting it would hide a slow query, so the queries are
// also timed alone.
#include "base/hash.h"
#include "base/paths.h"
#include "benchmarks/bench.h"
#include "db/scores/transfer.h"
#include "db/scores/views.h"
#include "history/timeline.h"
#include "library/install/file_tree.h"
#include "simulation/simulated_player.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>

enum { FEW = 1000, SOME = 10000, MANY = 100000, PLAYS_PER_CHART = 20, RUNS = 30, LISTED = 20 };
enum {
    NEW_YEAR = 1420070400,
    PLAY_S = 200,
    SITTING_PLAYS = 30,
    SIZED_NOTES = 2000,
    SIZED_PLAYS = 50
};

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
    file_tree_remove(history->home);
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
// of which only the report reads a fixed number, so these plays have none.
static void fill(const History *history, int count, GStringChunk *texts) {
    g_autofree PlayRecord *plays = g_new(PlayRecord, count);
    Rng rng = rng_new(1);
    for (int i = 0; i < count; i++) {
        int chart = i % 2 ? (int)rng_below(&rng, count / PLAYS_PER_CHART) : 0;
        plays[i] = (PlayRecord){
            .uid = hash_of(i, texts),
            .played_at =
                NEW_YEAR + (int64_t)i * PLAY_S + (int64_t)(i / SITTING_PLAYS) * SITTING_GAP_S,
            .source = SCORE_SOURCE_LIVE,
            .chart = {.sha256 = hash_of(chart, texts), .title = "Song", .mode = "7k"},
            .rules = "lr2",
            .ln = "ln",
            .lamp = LAMP_NAMES[rng_below(&rng, LAMP_COUNT)],
            .ex_score = (int)rng_below(&rng, 2 * SIZED_NOTES),
            .max_ex_score = 2 * SIZED_NOTES,
            .pgreat = 1,
            .finished = true,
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
    const char *const *words = question->arguments;
    g_setenv("XDG_DATA_HOME", history->home, TRUE);
    bench_run_program(
        (const char *[]){support_program_path(), "scores", words[0], words[1], words[2], NULL});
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

static void report_questions(const History *few, const History *many, GStringChunk *texts) {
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
        compare(ask_program, &questions[i], few, many);
        compare(ask_database, &questions[i], few, many);
    }
}

// Through `time`, since a child of ours would count this program's memory as its own.
static double peak_megabytes(const History *history, const char *command_line) {
    g_autofree char *script = g_strconcat(
        "cd \"$XDG_DATA_HOME\" && env time -f %M -o peak \"$0\" scores ", command_line, NULL);
    g_setenv("XDG_DATA_HOME", history->home, TRUE);
    bench_run_program((const char *[]){"sh", "-c", script, support_program_path(), NULL});
    g_autofree char *path = g_build_filename(history->home, "peak", NULL);
    g_autofree char *kibibytes = NULL;
    g_assert_true(g_file_get_contents(path, &kibibytes, NULL, NULL));
    return g_ascii_strtod(kibibytes, NULL) * 1024 / 1e6;
}

static void report_memory(const History *some, const History *many) {
    static const char *const COMMANDS[] = {
        "list",  "export --format csv", "export --format json", "export --format tachi", "sittings",
        "stats", "report -o page.html",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autofree char *what =
            g_strdup_printf("Peak memory of `scores %s` with 100,000 plays", COMMANDS[i]);
        bench_report((BenchRow){what, "MB", peak_megabytes(many, COMMANDS[i]), "with 10,000",
                                peak_megabytes(some, COMMANDS[i]), BENCH_RATIO_AT_MOST, 1.5});
    }
}

static Chart *sized_chart(void) {
    Chart *chart = NULL;
    for (int measures = 1; !chart || chart->note_count < SIZED_NOTES; measures++) {
        chart_free(chart);
        chart = simulated_chart((ChartRecipe){"Song", "", 11, measures, 1});
    }
    return chart;
}

static double kilobytes(const History *history) {
    GStatBuf status;
    g_assert_cmpint(g_stat(history->path, &status), ==, 0);
    return (double)status.st_size / 1000;
}

static void report_size(const History *history, const Chart *chart) {
    PlayOptions options = play_options_default(chart->mode);
    Rng rng = rng_new(1);
    double after_first = 0;
    for (int i = 0; i <= SIZED_PLAYS; i++) {
        simulated_play(history->scores, chart, &options, &(Habits){.spread_ms = 20}, NEW_YEAR,
                       &rng);
        after_first = i == 0 ? kilobytes(history) : after_first;
    }
    bench_report((BenchRow){.what = "A 2,000-note play in scores.db, beyond its chart's first",
                            .unit = "KB",
                            .measured = (kilobytes(history) - after_first) / SIZED_PLAYS,
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 20});
}

static double save_ms(const History *history, PlayRecord *play) {
    play->uid = NULL;
    double started = bench_wall_seconds();
    g_auto(SaveOutcome) outcome = scores_save_play(history->path, play);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
    return (bench_wall_seconds() - started) * 1e3;
}

// The median, since only the first save looks the whole file over.
static void report_saving(const History *played, const History *few, const History *many) {
    double with_few[SIZED_PLAYS], with_many[SIZED_PLAYS];
    for (int i = 0; i < SIZED_PLAYS; i++) {
        g_autoptr(PlayRecord) play = scores_load_play(played->scores, i + 1, NULL);
        PlayRecord again = *play;
        with_few[i] = save_ms(few, &again);
        with_many[i] = save_ms(many, &again);
    }
    bench_report((BenchRow){"Saving it and its backup copy among 100,000 plays, median wall time",
                            "ms", bench_percentile(with_many, SIZED_PLAYS, 0.5), "among 1,000",
                            bench_percentile(with_few, SIZED_PLAYS, 0.5), BENCH_RATIO_AT_MOST, 2});
}

int main(void) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 20);
    g_auto(History) few = history_new();
    g_auto(History) some = history_new();
    g_auto(History) many = history_new();
    fill(&few, FEW, texts);
    fill(&some, SOME, texts);
    fill(&many, MANY, texts);
    report_questions(&few, &many, texts);
    report_memory(&some, &many);

    g_autoptr(Chart) chart = sized_chart();
    g_auto(History) played = history_new();
    report_size(&played, chart);
    report_saving(&played, &few, &many);
    return 0;
}

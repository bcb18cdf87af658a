// The commands that print rows of scores.db: `scores list`, `best`, `sql` and `export`.
#include "commands/command.h"
#include "commands/output.h"
#include "commands/player_data.h"
#include "commands/score_selection.h"
#include "history/stored_play.h"
#include "history/tachi.h"

static json_t *whole_row(const void *rows, size_t index) {
    return score_rows_get(rows, index);
}

// Even with no rows, CSV has its heading.
static void print_rows(const ScoreRows *rows, OutputFormat format) {
    if (format != OUTPUT_CSV || rows->count > 0) {
        output_rows((OutputRows){rows->count, whole_row, rows}, format);
        return;
    }
    for (size_t i = 0; i < json_array_size(rows->columns); i++)
        printf("%s%c", json_string_value(json_array_get(rows->columns, i)),
               i + 1 < json_array_size(rows->columns) ? ',' : '\n');
}

static const char *text_of(const json_t *row, const char *column) {
    return json_string_value(json_object_get(row, column));
}

static int number_of(const json_t *row, const char *column) {
    return (int)json_integer_value(json_object_get(row, column));
}

static json_t *title_cell(const json_t *row) {
    g_autofree char *label = chart_record_label(&(ChartRecord){.sha256 = text_of(row, "sha256"),
                                                               .md5 = text_of(row, "md5"),
                                                               .title = text_of(row, "title"),
                                                               .subtitle = text_of(row, "subtitle"),
                                                               .mode = text_of(row, "mode"),
                                                               .level = number_of(row, "level")});
    return json_string(label);
}

static json_t *rank_cell(const json_t *row) {
    int score = number_of(row, "ex_score"), maximum = number_of(row, "max_ex_score");
    if (maximum <= 0 || json_is_null(json_object_get(row, "ex_score")))
        return json_null();
    return json_sprintf("%-3s %6.2f%%", DJ_RANK_NAMES[dj_rank_of(score, maximum)],
                        100.0 * score / maximum);
}

static json_t *remarks_cell(const json_t *row) {
    g_autoptr(GString) remarks = g_string_new(NULL);
    const char *const flags[] = {"abandoned", "untouched", "assisted", "no_fail"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (number_of(row, flags[i]))
            g_string_append_printf(remarks, "%s ", flags[i]);
    const char *source = text_of(row, "source");
    const char *origin = text_of(row, "lamp_origin");
    if (source && strcmp(source, SCORE_SOURCE_LIVE) != 0)
        g_string_append_printf(remarks, "from %s", source);
    if (origin && strcmp(origin, "beatfall") != 0)
        g_string_append_printf(remarks, "lamp from %s", origin);
    return json_string(g_strchomp(remarks->str));
}

static json_t *cell_for_people(const json_t *row, const char *column) {
    if (g_str_equal(column, "title"))
        return title_cell(row);
    if (g_str_equal(column, "rank"))
        return rank_cell(row);
    if (g_str_equal(column, "remarks"))
        return remarks_cell(row);
    if (g_str_equal(column, "cleared"))
        return json_boolean(number_of(row, column));
    return json_incref(json_object_get(row, column));
}

typedef struct {
    const ScoreRows *rows;
    char **columns;
} NarrowRows;

static json_t *narrow_row(const void *data, size_t index) {
    const NarrowRows *narrow = data;
    g_autoptr(json_t) whole = score_rows_get(narrow->rows, index);
    json_t *row = json_object();
    for (char **column = narrow->columns; *column; column++)
        json_object_set_new(row, *column, cell_for_people(whole, *column));
    return row;
}

static void print_for_people(const ScoreRows *rows, ScoreView view) {
    static const char *const COLUMNS[] = {
        [VIEW_PLAY_HISTORY] =
            "id played_at title rules gauge_type lamp ex_score rank bp max_combo remarks",
        [VIEW_BEST_SCORES] =
            "title rules ln lamp ex_score rank bp max_combo plays last_played_at remarks",
        [VIEW_STAGE_HISTORY] =
            "id played_at title stage difficulty score hits grazes cleared remarks",
        [VIEW_COURSE_HISTORY] =
            "id played_at name rules lamp trophy ex_score rank bp charts_cleared charts",
        [VIEW_TOUR_HISTORY] =
            "id played_at name day difficulty lamp grade score hits stages_cleared stages",
    };
    g_auto(GStrv) columns = g_strsplit(COLUMNS[view], " ", -1);
    output_rows((OutputRows){rows->count, narrow_row, &(NarrowRows){rows, columns}}, OUTPUT_TEXT);
}

// Prints a view: every column for scripts, and for people those that fit a terminal.
static Status print_view(const ScoreSelection *selection, ScoreView view, OutputFormat format) {
    g_auto(ScoreRows) rows = {0};
    g_autoptr(GError) error = NULL;
    if (!scores_view_rows(selection->scores, view, &selection->filter, &rows, &error))
        return command_fail_scores(error);
    if (format != OUTPUT_TEXT)
        print_rows(&rows, format);
    else if (rows.count == 0)
        puts("No scores.");
    else
        print_for_people(&rows, view);
    return STATUS_DONE;
}

// ---- scores list ----

static Status run_scores_list(Invocation *invocation) {
    gboolean csv = FALSE, stages = FALSE, courses = FALSE, tours = FALSE;
    const GOptionEntry entries[] = {
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages, "List shmup runs instead of plays", NULL},
        {"courses", 0, 0, G_OPTION_ARG_NONE, &courses, "List attempts at courses instead of plays",
         NULL},
        {"tours", 0, 0, G_OPTION_ARG_NONE, &tours, "List attempts at shmup tours instead of plays",
         NULL},
        OUTPUT_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!output_choose_format(invocation, csv, &format))
        return STATUS_USAGE;
    if (stages + courses + tours > 1)
        return command_usage_error(invocation, "choose one of --stages, --courses and --tours");
    ScoreView view = stages    ? VIEW_STAGE_HISTORY
                     : courses ? VIEW_COURSE_HISTORY
                     : tours   ? VIEW_TOUR_HISTORY
                               : VIEW_PLAY_HISTORY;
    return print_view(&selection, view, format);
}

// ---- scores best ----

static Status run_scores_best(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {OUTPUT_CSV_OPTION(&csv), {0}};
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!output_choose_format(invocation, csv, &format))
        return STATUS_USAGE;
    return print_view(&selection, VIEW_BEST_SCORES, format);
}

// ---- scores sql ----

static Status run_scores_sql(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {OUTPUT_CSV_OPTION(&csv), {0}};
    OutputFormat format = OUTPUT_TEXT;
    if (!command_parse(invocation, entries) || !output_choose_format(invocation, csv, &format))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;

    g_auto(ScoreRows) rows = {0};
    g_autoptr(GError) error = NULL;
    if (!scores_query_rows(scores, invocation->arguments[0], &rows, &error))
        return command_fail_scores(error);
    print_rows(&rows, format);
    return STATUS_DONE;
}

// ---- scores export ----

typedef enum { FORMAT_TACHI, FORMAT_CSV, FORMAT_JSON, FORMAT_COUNT } Format;
static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"tachi", "csv", "json"};

static void warn_of_left_out(const int left_out[TACHI_REASON_COUNT], size_t plays) {
    g_autoptr(GString) reasons = g_string_new(NULL);
    int total = 0;
    for (int reason = 0; reason < TACHI_REASON_COUNT; reason++) {
        if (left_out[reason])
            g_string_append_printf(reasons, "%s%d %s", total ? ", " : "", left_out[reason],
                                   TACHI_REASONS[reason]);
        total += left_out[reason];
    }
    g_autofree char *path = scores_default_path();
    if (total)
        command_warn(path, "left out %d of %zu plays: %s", total, plays, reasons->str);
}

static json_t *tachi_row(const void *batch, size_t index) {
    return tachi_batch_score(batch, index);
}

static Status export_for_tachi(const ScoreSelection *selection) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RecordList) plays = scores_plays(selection->scores, &selection->filter, &error);
    if (!plays)
        return command_fail_scores(error);
    bool doubles = g_strcmp0(selection->filter.mode, mode_name(MODE_14K)) == 0;
    g_auto(TachiBatch) batch = tachi_batch(plays, doubles ? MODE_14K : tachi_usual_mode(plays));
    g_autoptr(json_t) heading = tachi_batch_heading(&batch);
    output_record_with_rows(heading, "scores", (OutputRows){batch.count, tachi_row, &batch});
    warn_of_left_out(batch.left_out, record_list_count(plays));
    return STATUS_DONE;
}

static Status run_scores_export(Invocation *invocation) {
    g_autofree char *format_name = NULL;
    gboolean stages = FALSE, bests = FALSE;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
         "The format: tachi (BATCH-MANUAL), csv, or json (an object a line)", "FORMAT"},
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages, "Export shmup runs instead of plays", NULL},
        {"bests", 0, 0, G_OPTION_ARG_NONE, &bests,
         "Export bests, imported ones too, instead of plays", NULL},
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    int format = invocation->json ? FORMAT_JSON : -1;
    if (!command_choose(invocation, "--format", format_name, FORMAT_NAMES, FORMAT_COUNT, &format))
        return STATUS_USAGE;
    if (format < 0)
        return command_usage_error(invocation, "expected --format tachi, csv or json");
    if (format == FORMAT_CSV && invocation->json)
        return command_usage_error(invocation, "choose one of --format csv and --json");
    if (stages + bests + (format == FORMAT_TACHI) > 1)
        return command_usage_error(invocation,
                                   "choose one of --stages, --bests and --format tachi");
    const char *mode = selection.filter.mode;
    if (format == FORMAT_TACHI && mode && !g_str_equal(mode, mode_name(MODE_7K)) &&
        !g_str_equal(mode, mode_name(MODE_14K)))
        return command_usage_error(invocation, "Tachi takes only --mode 7k or 14k");

    if (format == FORMAT_TACHI)
        return export_for_tachi(&selection);
    ScoreView view = stages ? VIEW_STAGE_HISTORY : bests ? VIEW_BEST_SCORES : VIEW_PLAY_HISTORY;
    return print_view(&selection, view, format == FORMAT_CSV ? OUTPUT_CSV : OUTPUT_JSON);
}

const Command SCORES_QUERY_COMMANDS[] = {
    {
        .name = "scores list",
        .summary = "List plays or shmup runs, newest first",
        .example = "scores list --lamp hard --since 2026-01-01 --limit 20",
        .run = run_scores_list,
    },
    {
        .name = "scores best",
        .summary = "List each chart's best lamp, EX score, BP and combo",
        .example = "scores best --chart song/another.bms",
        .run = run_scores_best,
    },
    {
        .name = "scores sql",
        .arguments = "QUERY",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Run a read-only query on the views of the scores, such as play_history",
        .example = "scores sql \"SELECT lamp, count(*) AS charts FROM best_scores GROUP BY lamp\"",
        .run = run_scores_sql,
    },
    {
        .name = "scores export",
        .summary = "Print every play for Tachi, a spreadsheet or a script",
        .example = "scores export --format tachi > tachi-7k.json",
        .run = run_scores_export,
    },
    {0},
};

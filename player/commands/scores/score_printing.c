#include "commands/scores/score_options.h"
#include "history/stored_play.h"

bool score_options_format(const Invocation *invocation, bool csv, OutputFormat *format) {
    *format = invocation->json ? OUTPUT_JSON : csv ? OUTPUT_CSV : OUTPUT_TEXT;
    if (csv && invocation->json)
        command_usage_error(invocation, "choose one of --csv and --json");
    return !(csv && invocation->json);
}

void score_rows_print(const ScoreRows *rows, OutputFormat format) {
    if (format != OUTPUT_CSV || json_array_size(rows->rows) > 0) {
        output_table(rows->rows, format);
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

static json_t *rows_for_people(const json_t *rows, ScoreView view) {
    static const char *const COLUMNS[] = {
        [VIEW_PLAY_HISTORY] =
            "id played_at title rules gauge_type lamp ex_score rank bp max_combo remarks",
        [VIEW_BEST_SCORES] =
            "title rules ln lamp ex_score rank bp max_combo plays last_played_at remarks",
        [VIEW_STAGE_HISTORY] =
            "id played_at title stage difficulty score hits grazes cleared remarks",
        [VIEW_COURSE_HISTORY] =
            "id played_at name rules lamp trophy ex_score rank bp charts_cleared charts",
    };
    g_auto(GStrv) columns = g_strsplit(COLUMNS[view], " ", -1);
    json_t *narrow_rows = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *narrow = json_object();
        for (char **column = columns; *column; column++)
            json_object_set_new(narrow, *column, cell_for_people(json_array_get(rows, i), *column));
        json_array_append_new(narrow_rows, narrow);
    }
    return narrow_rows;
}

Status score_view_print(const ScoreSelection *selection, ScoreView view, OutputFormat format) {
    g_auto(ScoreRows) rows = {0};
    g_autoptr(GError) error = NULL;
    if (!scores_view_rows(selection->scores, view, &selection->filter, &rows, &error))
        return score_options_fail(error);
    if (format != OUTPUT_TEXT) {
        score_rows_print(&rows, format);
    } else if (json_array_size(rows.rows) == 0) {
        puts("No scores.");
    } else {
        g_autoptr(json_t) narrow = rows_for_people(rows.rows, view);
        output_table(narrow, OUTPUT_TEXT);
    }
    return STATUS_DONE;
}

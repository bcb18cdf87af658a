// Released charts against the figures that two other parsers give for them.
#include "chart_story.h"
#include "support/support.h"

#include <math.h>

// Its plain notes lie on the heads of long notes. The two parsers disagree there, and the
// listed one's answer depends on the order of the lines.
#define DISPUTED_SONG "/parousia/"

typedef enum {
    COLUMN_FILE,
    COLUMN_SHA256,
    COLUMN_MD5,
    COLUMN_MODE,
    COLUMN_NOTES,
    COLUMN_LONG_NOTES,
    COLUMN_MINES,
    COLUMN_BPM,
    COLUMN_MIN_BPM,
    COLUMN_MAX_BPM,
    COLUMN_FIRST_S,
    COLUMN_LAST_S,
    COLUMN_SUM_S,
    COLUMN_TITLE,
    COLUMN_ARTIST,
    COLUMN_AGREED,
    COLUMN_COUNT,
} Column;

static void expect_number(char **row, Column column, double value, double tolerance) {
    if (!(fabs(value - g_ascii_strtod(row[column], NULL)) <= tolerance)) {
        g_test_message("%s, column %d: %.9g, not %s", row[COLUMN_FILE], column, value, row[column]);
        g_test_fail();
    }
}

static void expect_text(char **row, Column column, const char *value) {
    if (strcmp(value, row[column]) != 0) {
        g_test_message("%s, column %d: \"%s\", not \"%s\"", row[COLUMN_FILE], column, value,
                       row[column]);
        g_test_fail();
    }
}

static void check_row(const char *folder, char **row) {
    g_autofree char *path = g_build_filename(folder, row[COLUMN_FILE], NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, &error);
    g_assert_no_error(error);
    assert_chart_is_sound(chart);

    expect_text(row, COLUMN_SHA256, chart->sha256);
    expect_text(row, COLUMN_MD5, chart->md5);
    expect_text(row, COLUMN_MODE, mode_name(chart->mode));
    expect_text(row, COLUMN_TITLE, chart->header.title);
    g_assert_cmpstr(chart->garbling, ==, NULL);
    expect_text(row, COLUMN_ARTIST, chart->header.artist);
    expect_number(row, COLUMN_NOTES, (double)chart->note_count, 0);
    expect_number(row, COLUMN_LONG_NOTES, (double)chart->long_note_count, 0);
    expect_number(row, COLUMN_MINES, (double)chart->mine_count, 0);
    expect_number(row, COLUMN_BPM, chart->bpm, 1e-6);
    expect_number(row, COLUMN_MIN_BPM, chart->min_bpm, 1e-6);
    expect_number(row, COLUMN_MAX_BPM, chart->max_bpm, 1e-6);
    if (chart->note_count == 0)
        return;

    const double millisecond = 0.001;
    double sum_s = 0;
    for (size_t i = 0; i < chart->note_count; i++)
        sum_s += chart->notes[i].at.time_s;
    expect_number(row, COLUMN_FIRST_S, chart->notes[0].at.time_s, millisecond);
    expect_number(row, COLUMN_LAST_S, chart->notes[chart->note_count - 1].at.time_s, millisecond);
    expect_number(row, COLUMN_SUM_S, sum_s, millisecond * (double)chart->note_count);
}

static void check_table(const char *name, size_t fewest_rows) {
    g_autofree char *table_path = support_shared_path(name);
    if (table_path == NULL)
        return;
    g_autofree char *folder = support_shared_path("data/bms");
    g_autofree char *table = NULL;
    g_assert_true(g_file_get_contents(table_path, &table, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    size_t checked = 0;
    for (char **line = lines + 1; *line != NULL && **line != '\0'; line++, checked++) {
        g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
        g_assert_cmpuint(g_strv_length(row), ==, COLUMN_COUNT);
        if (strcmp(row[COLUMN_AGREED], "yes") == 0 || !strstr(row[COLUMN_FILE], DISPUTED_SONG))
            check_row(folder, row);
    }
    g_assert_cmpuint(checked, >=, fewest_rows);
}

static void test_every_row(void) {
    check_table("data/bms/expected.tsv", 300);
}

static void test_keyboard_charts(void) {
    check_table("data/bms/other_modes/expected.tsv", 6);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/real-charts/every-row", test_every_row);
    g_test_add_func("/real-charts/keyboards", test_keyboard_charts);
    return g_test_run();
}

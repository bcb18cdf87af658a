#include "chart_story.h"

#include "chart/chart_pack.h"
#include "support/support.h"

#include <math.h>

static void tell_sound(GString *story, const char *prefix, const Chart *chart, SoundSlot slot) {
    if (slot == CHART_NO_SLOT)
        return;
    const ChartSound *sound = &chart->sounds[slot];
    g_string_append_printf(story, "%s%s", prefix, sound->file);
    if (sound->start_s > 0 || isfinite(sound->end_s))
        g_string_append_printf(story, "[%g:%g]", sound->start_s, sound->end_s);
}

char *chart_story(const Chart *chart) {
    GString *story = g_string_new(mode_name(chart->mode));
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        g_string_append_printf(story, " %s@%g", lane_name(note->lane), note->at.time_s);
        if (note->is_long)
            g_string_append_printf(story, "-%g", note->end.time_s);
        for (uint32_t n = 0; n <= note->layer_count; n++)
            tell_sound(story, n == 0 ? "=" : "+", chart, chart_note_sound(chart, note, n));
        tell_sound(story, "^", chart, note->release_sound);
    }
    for (size_t i = 0; i < chart->mine_count; i++) {
        const ChartMine *mine = &chart->mines[i];
        g_string_append_printf(story, " *%s@%g:%g", lane_name(mine->lane), mine->at.time_s,
                               mine->damage);
        tell_sound(story, "=", chart, mine->sound);
    }
    for (size_t i = 0; i < chart->invisible_note_count; i++) {
        const ChartInvisibleNote *note = &chart->invisible_notes[i];
        g_string_append_printf(story, " ?%s@%g", lane_name(note->lane), note->at.time_s);
        tell_sound(story, "=", chart, note->sound);
    }
    for (size_t i = 0; i < chart->background_count; i++) {
        g_string_append_printf(story, " bg@%g", chart->background[i].at.time_s);
        tell_sound(story, "=", chart, chart->background[i].sound);
    }
    return g_string_free(story, false);
}

Chart *chart_from_text(const char *path, const char *text) {
    g_autoptr(GError) error = NULL;
    Chart *chart = chart_parse(path, text, strlen(text), NULL, NULL, &error);
    g_assert_no_error(error);
    return chart;
}

#define assert_same_moment(a, b) g_assert_cmpmem(&(a), sizeof(Moment), &(b), sizeof(Moment))

// The unpacker refuses a chart that breaks a promise, so a round trip checks them all.
void assert_chart_is_sound(const Chart *chart) {
    g_autoptr(GBytes) packed = chart_pack(chart);
    g_autoptr(GError) error = NULL;
    g_autoptr(Chart) copy =
        chart_unpack(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) repacked = chart_pack(copy);
    g_assert_true(g_bytes_equal(packed, repacked));

    g_assert_cmpuint(copy->note_count, ==, chart->note_count);
    for (size_t i = 0; i < chart->note_count; i++) {
        assert_same_moment(copy->notes[i].at, chart->notes[i].at);
        assert_same_moment(copy->notes[i].end, chart->notes[i].end);
        Moment looked_up = tempo_map_at_beat(&chart->tempo, chart->notes[i].at.beat);
        assert_same_moment(looked_up, chart->notes[i].at);
        g_assert_true(i == 0 || chart->notes[i - 1].at.time_s <= chart->notes[i].at.time_s);
    }
    g_assert_cmpuint(copy->measure_count, ==, chart->measure_count);
    for (size_t i = 0; i < chart->measure_count; i++)
        assert_same_moment(copy->measures[i], chart->measures[i]);
    g_assert_cmpfloat(copy->main_bpm, ==, chart->main_bpm);
    g_assert_cmpstr(copy->header.title, ==, chart->header.title);
}

typedef struct {
    const ChartCase *given;
    const char *extension;
} CaseTest;

static void run_case(gconstpointer data) {
    const CaseTest *test = data;
    const ChartCase *given = test->given;
    g_autofree char *path = g_strconcat(
        "chart", strchr(given->name, '.') ? strchr(given->name, '.') : test->extension, NULL);
    ChartOptions options = {.random_value = given->random, .for_authors = given->for_authors};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart =
        chart_parse(path, given->text, strlen(given->text), &options, diagnostics, NULL);

    g_autofree char *warnings = diagnostics_format(diagnostics);
    if (given->warning == NULL)
        g_assert_cmpstr(warnings, ==, "");
    else
        assert_contains(warnings, given->warning);
    g_autofree char *story = chart != NULL ? chart_story(chart) : g_strdup("refused");
    g_assert_cmpstr(story, ==, given->story);
    if (chart != NULL)
        assert_chart_is_sound(chart);
}

void chart_cases_add(const char *group, const char *extension, const ChartCase *cases,
                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("/%s/%s", group, cases[i].name);
        CaseTest test = {&cases[i], extension};
        g_test_add_data_func_full(name, g_memdup2(&test, sizeof test), run_case, g_free);
    }
}

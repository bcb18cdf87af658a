#include "chart/chart.h"

#include "base/files.h"
#include "base/limits.h"
#include "chart/bms.h"
#include "chart/bmson.h"
#include "chart/chart_text.h"
#include "chart/encoding_choices.h"
#include "chart/sorted_search.h"

#include <math.h>

void chart_free(Chart *chart) {
    if (chart == NULL)
        return;
    g_free(chart->tempo.segments);
    g_free(chart->tempo.speeds);
    g_free(chart->notes);
    g_free(chart->stray_ends);
    g_free(chart->mines);
    g_free(chart->invisible_notes);
    g_free(chart->background);
    g_free(chart->picture_events);
    g_free(chart->measures);
    g_free(chart->sounds);
    g_free(chart->layers);
    g_free(chart->pictures);
    g_free(chart->randoms);
    g_clear_pointer(&chart->strings, g_string_chunk_free);
    g_free(chart);
}

Mode chart_listed_mode(const Chart *chart) {
    return chart->is_unsupported ? MODE_UNSUPPORTED : chart->mode;
}

size_t chart_measure_at_beat(const Chart *chart, double beat) {
    return sorted_last_not_after(&chart->measures->beat, sizeof(Moment), chart->measure_count - 1,
                                 beat);
}

size_t chart_first_note_from(const Chart *chart, double time_s) {
    if (chart->note_count == 0)
        return 0;
    return sorted_count_before(&chart->notes->at.time_s, sizeof(ChartNote), chart->note_count,
                               time_s);
}

bool chart_has_extension(const char *path) {
    static const char *const EXTENSIONS[] = {".bms", ".bme", ".bml", ".pms", ".bmson"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++)
        if (file_has_extension(path, EXTENSIONS[i]))
            return true;
    return false;
}

static bool read_chart(ChartDraft *draft, const void *bytes, size_t size, GError **error) {
    Chart *chart = draft->chart;
    chart->format =
        file_has_extension(chart->path, ".bmson") ? CHART_FORMAT_BMSON : CHART_FORMAT_BMS;
    g_autofree char *text = chart_text_decode(draft, bytes, size, error);
    if (text == NULL)
        return false;
    bool was_read = chart->format == CHART_FORMAT_BMSON
                        ? bmson_read(draft, text, error)
                        : bms_read(draft, text, file_has_extension(chart->path, ".pms"), error);
    return was_read && chart_draft_finish(draft, error);
}

// Takes `cause`, and hands it to whichever of the two the caller listens to.
static void report_failure(GError *cause, Place place, Diagnostics *diagnostics, GError **error) {
    if (error == NULL)
        diagnostics_error(diagnostics, place, "%s", cause->message);
    else if (place.line > 0)
        g_prefix_error(&cause, "line %d: ", place.line);
    g_propagate_error(error, cause);
}

static const ChartOptions DEFAULT_OPTIONS = {0};

static void read_unchosen_title(Chart *chart, const void *bytes, size_t size,
                                ChartOptions options) {
    options.encoding = options.chosen_encoding = NULL;
    options.skips_background = true;
    g_autoptr(Chart) unchosen = chart_parse(chart->path, bytes, size, &options, NULL, NULL);
    if (unchosen != NULL)
        chart->unchosen_title = g_string_chunk_insert(chart->strings, unchosen->header.title);
}

Chart *chart_parse(const char *path, const void *bytes, size_t size, const ChartOptions *options,
                   Diagnostics *diagnostics, GError **error) {
    g_auto(ChartDraft) draft = {
        .chart = chart_new_empty(),
        .options = options != NULL ? options : &DEFAULT_OPTIONS,
        .diagnostics = diagnostics,
        .error_place = {.file = path},
    };
    g_autofree char *folder = g_path_get_dirname(path);
    draft.chart->path = g_string_chunk_insert(draft.chart->strings, path);
    draft.chart->folder = g_string_chunk_insert(draft.chart->strings, folder);

    GError *cause = NULL;
    if (!read_chart(&draft, bytes, size, &cause)) {
        g_assert(cause != NULL);
        report_failure(cause, draft.error_place, diagnostics, error);
        return NULL;
    }
    if (draft.chart->garbling != NULL)
        chart_draft_warn(&draft, 0, "%s", draft.chart->garbling);
    if ((draft.options->encoding || draft.options->chosen_encoding) &&
        !draft.options->skips_background)
        read_unchosen_title(draft.chart, bytes, size, *draft.options);
    hash_md5_and_sha256(bytes, size, draft.chart->md5, draft.chart->sha256);
    return g_steal_pointer(&draft.chart);
}

Chart *chart_load(const char *path, const ChartOptions *options, Diagnostics *diagnostics,
                  GError **error) {
    size_t size = 0;
    GError *cause = NULL;
    g_autofree char *bytes = file_read(path, LIMIT_CHART_BYTES, &size, &cause);
    if (bytes == NULL) {
        g_assert(cause != NULL);
        report_failure(cause, (Place){.file = path}, diagnostics, error);
        return NULL;
    }
    ChartOptions completed = options != NULL ? *options : DEFAULT_OPTIONS;
    g_autoptr(EncodingChoices) choices = NULL;
    if (completed.encoding == NULL && completed.chosen_encoding == NULL) {
        choices = encoding_choices_load();
        completed.chosen_encoding = encoding_choices_find(choices, path);
    }
    return chart_parse(path, bytes, size, &completed, diagnostics, error);
}

const char *chart_fixed_ln(const Chart *chart) {
    ChartLongKind strictest = CHART_LONG_LN;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        if (note->is_long && note->long_kind == CHART_LONG_OPEN)
            return NULL;
        if (note->is_long)
            strictest = MAX(strictest, note->long_kind);
    }
    return strictest == CHART_LONG_HCN ? "hcn" : strictest == CHART_LONG_CN ? "cn" : NULL;
}

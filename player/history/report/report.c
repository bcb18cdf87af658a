#include "history/report.h"

#include "history/report/sections.h"

static void report_clear(Report *report) {
    if (report->page)
        g_string_free(report->page, TRUE);
    json_decref(report->stats);
    g_clear_pointer(&report->sittings, g_array_unref);
    timeline_free(report->timeline);
    findings_free(report->findings);
    g_clear_pointer(&report->next_lamps, g_array_unref);
    g_clear_pointer(&report->runs, g_ptr_array_unref);
    score_rows_clear(&report->bests);
    score_rows_clear(&report->courses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

static bool gather(Report *report, ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    return (report->stats = scores_stats(scores, filter, error)) &&
           (report->timeline = timeline_load(scores, filter, error)) &&
           (report->findings = findings_load(scores, filter, error)) &&
           (report->next_lamps = next_lamps_load(scores, filter, error)) &&
           (report->runs = scores_runs(scores, filter, error)) &&
           scores_view_rows(scores, VIEW_BEST_SCORES, filter, &report->bests, error) &&
           scores_view_rows(scores, VIEW_COURSE_HISTORY, filter, &report->courses, error);
}

static void add_tile(GString *page, int64_t count, const char *label) {
    page_add(page, "<article><b>");
    page_add_count(page, count);
    page_add(page, "</b><span class=\"note\">%s</span></article>", label);
}

static int64_t stat_of(const Report *report, const char *name) {
    return json_integer_value(json_object_get(report->stats, name));
}

static void add_header(const Report *report) {
    GString *page = report->page;
    page_add(page,
             "<header><p class=\"brand\">BEATFALL</p><h1>Score history</h1><p class=\"lead\">");
    const GPtrArray *plays = report->timeline->plays;
    if (report->sittings->len > 0) {
        page_add_time(page, report->dates.first, "%-d %B %Y to ");
        page_add_time(page, report->dates.last, "%-d %B %Y");
    } else if (plays->len + report->timeline->imports->len + report->runs->len == 0) {
        page_add(page, "Nothing here yet. Play a chart, or bring your lamps along with "
                       "<code>beatfall scores import</code>.");
    }
    page_add(page, "</p><div class=\"grid tiles\">");
    add_tile(page, stat_of(report, "plays"), "plays");
    add_tile(page, stat_of(report, "charts"), "charts played");
    add_tile(page, level_now(report->levels->all).cleared, "charts cleared");
    add_tile(page, stat_of(report, "notes"), "notes");
    add_tile(page, report->sittings->len, "sittings");
    add_tile(page, stat_of(report, "stage_runs"), "shmup runs");
    page_add(page, "</div></header>\n");
}

char *report_html(ScoreDb *scores, const ScoreFilter *filter, Levels *levels, GError **error) {
    g_auto(Report) report = {.page = g_string_new(NULL), .levels = levels};
    if (!gather(&report, scores, filter, error))
        return NULL;
    levels_measure(levels, report.timeline);
    report.dates = date_span_of(report.timeline);
    report.sittings = timeline_sittings(report.timeline);

    page_add(report.page,
             "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<title>Beatfall score history</title>\n");
    page_add_style(report.page);
    page_add(report.page, "</head><body>\n");
    add_header(&report);
    report_add_progress(&report);
    report_add_advice(&report);
    report_add_levels(&report);
    report_add_timing(&report);
    report_add_accuracy(&report);
    report_add_charts(&report);
    report_add_sittings(&report);
    report_add_stages(&report);
    report_add_records(&report);
    page_add(report.page, "<footer>Written by <code>beatfall scores report</code>. Dates and times "
                          "are UTC. Point at a dot or a bar for its figures.</footer>\n"
                          "</body></html>\n");
    return g_utf8_make_valid(report.page->str, -1);
}

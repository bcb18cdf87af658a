// Sittings, courses and bests, as tables.
#include "history/report/sections.h"

enum { MOST_SITTINGS = 12, MOST_ROWS = 5000, ROWS_SHOWN_AT_ONCE = 20 };

static void add_sitting(GString *page, const Sitting *sitting) {
    page_add(page, "<tr><td class=\"tight\">");
    page_add_time(page, sitting->started_at, "%a %-d %b");
    page_add(page, " <span class=\"note wide\">");
    page_add_time(page, sitting->started_at, "%H:%M–");
    page_add_time(page, sitting->ended_at, "%H:%M");
    page_add(page, "</span><td class=\"number tight\">%d<td class=\"number tight wide\">",
             sitting->plays);
    page_add_count(page, sitting->notes);
    page_add(page, "<td class=\"number tight wide\">%d<td><ul>", sitting->new_scores);
    for (guint i = sitting->new_lamps->len; i-- > 0;) {
        const TimelineEntry *entry = sitting->new_lamps->pdata[i];
        g_autofree char *title = chart_record_label(entry->chart);
        page_add(page, "<li>");
        page_add_lamp(page, entry->result.lamp);
        page_add(page, " %s", title);
    }
    page_end(page, "ul");
}

void report_add_sittings(const Report *report) {
    GString *page = report->page;
    if (report->sittings->len == 0)
        return;
    page_begin_section(page, "Sittings", "The latest. A break of two hours starts a new one.");
    page_add(page, "<article><table><tr><th>When<th class=\"number\">Plays"
                   "<th class=\"number wide\">Notes<th class=\"number wide\">New scores"
                   "<th>New lamps");
    for (guint i = 0; i < report->sittings->len && i < MOST_SITTINGS; i++)
        add_sitting(page, &g_array_index(report->sittings, Sitting, i));
    page_add(page, "</table></article></section>\n");
}

static const char *text_of(const json_t *row, const char *column) {
    return json_string_value(json_object_get(row, column));
}

static void add_number_cell(GString *page, const json_t *row, const char *column,
                            const char *style) {
    const json_t *cell = json_object_get(row, column);
    page_add(page, "<td class=\"number %s\">", style);
    if (json_is_integer(cell))
        page_add_count(page, json_integer_value(cell));
}

// A row of best_scores or of course_history.
static void add_record(GString *page, const json_t *row) {
    bool is_course = json_object_get(row, "name") != NULL;
    ChartRecord chart = {.title = text_of(row, is_course ? "name" : "title"),
                         .subtitle = text_of(row, "subtitle"),
                         .sha256 = text_of(row, "sha256"),
                         .mode = text_of(row, "mode"),
                         .level = (int)json_integer_value(json_object_get(row, "level")),
                         .md5 = is_course ? "" : text_of(row, "md5")};
    g_autofree char *title = chart_record_label(&chart);
    const char *remark = text_of(row, is_course ? "trophy" : "artist");
    const char *rules = text_of(row, "rules");
    const char *date = text_of(row, is_course ? "played_at" : "last_played_at");
    page_add(page,
             "<tr><td>%s <span class=\"note wide\">%s</span><td class=\"tight note wide\">%s"
             "<td class=\"tight\">",
             title, remark ? remark : "", rules ? rules : "");
    page_add_lamp(page, lamp_from_name(text_of(row, "lamp")));
    add_number_cell(page, row, "ex_score", "");
    add_number_cell(page, row, "bp", "");
    add_number_cell(page, row, "max_combo", "wide");
    page_add(page, "<td class=\"number note wide\">%.10s\n", date ? date : "");
}

static void add_record_table(GString *page, const char *title, const json_t *rows) {
    size_t count = json_array_size(rows);
    if (count == 0)
        return;
    page_add(page, "<article><details%s><summary>%s (", count <= ROWS_SHOWN_AT_ONCE ? " open" : "",
             title);
    if (count > MOST_ROWS)
        page_add(page, "the latest %d of ", MOST_ROWS);
    page_add(
        page,
        "%zu)</summary><table><tr><th><th class=\"wide\">Rules<th>Lamp<th class=\"number\">EX"
        "<th class=\"number\">BP<th class=\"number wide\">Combo<th class=\"number wide\">Played",
        count);
    for (size_t i = 0; i < count && i < MOST_ROWS; i++)
        add_record(page, json_array_get(rows, i));
    page_add(page, "</table></details></article>\n");
}

void report_add_records(const Report *report) {
    if (json_array_size(report->bests.rows) + json_array_size(report->courses.rows) == 0)
        return;
    page_begin_section(report->page, "Records",
                       "The best lamp, EX score, BP and combo may each come from another play.");
    add_record_table(report->page, "Bests", report->bests.rows);
    add_record_table(report->page, "Courses", report->courses.rows);
    page_end(report->page, "section");
}

#include "screens/history/history_view.h"

#include "screens/history/history_progress.h"
#include "screens/history/history_reader.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_NEXT_LAMPS = 6 };

struct HistoryView {
    HistoryReader *reader;
    const HistoryRow *start;
    int start_index;
    bool has_shown_list;     // or why there is none
    const HistoryList *list; // NULL until it has been read
    ListCursor cursor;
    const HistoryRow *described;
    int findings_page;

    SkinValue values[HISTORY_NAME_COUNT];
    HistoryProgress progress;
    float skill_levels[SKILL_GAUGES][LEVEL_MOST_POINTS], skill_positions[LEVEL_MOST_POINTS];
    char *skill_since;
    GStringChunk *chosen_texts, *row_texts;
};

HistoryView *history_view_new(const ChartRecord *chart, const HistoryRow *start) {
    HistoryView *view = g_new0(HistoryView, 1);
    view->reader = history_reader_new(chart);
    view->start = start;
    view->cursor.never_wraps = true;
    view->chosen_texts = g_string_chunk_new(256);
    view->row_texts = g_string_chunk_new(256);
    view->values[HISTORY_LOADING].on = true;
    view->values[HISTORY_ONE_CHART].on = chart != NULL;
    view->values[HISTORY_CHART_TITLE].text = view->reader->title;
    return view;
}

void history_view_free(HistoryView *view) {
    if (!view)
        return;
    history_reader_free(view->reader);
    g_string_chunk_free(view->chosen_texts);
    g_string_chunk_free(view->row_texts);
    g_free(view->skill_since);
    g_free(view);
}

HistoryView *history_view_renew(HistoryView *view) {
    const HistoryReader *reader = view->reader;
    ChartRecord chart = {
        .sha256 = reader->filter.sha256, .md5 = reader->filter.md5, .title = reader->title};
    HistoryView *renewed = history_view_new(reader->title ? &chart : NULL, NULL);
    renewed->start_index = view->cursor.index;
    history_view_free(view);
    return renewed;
}

const SkinValue *history_view_values(const HistoryView *view) {
    return view->values;
}

bool history_view_is_of_one_chart(const HistoryView *view) {
    return view->reader->title != NULL;
}

const HistoryRow *history_view_chosen(const HistoryView *view) {
    return view->cursor.count ? &g_array_index(view->list->rows, HistoryRow, view->cursor.index)
                              : NULL;
}

ListCursor *history_view_cursor(HistoryView *view) {
    return &view->cursor;
}

static void describe_chosen(HistoryView *view) {
    const HistoryRow *chosen = history_view_chosen(view);
    if (chosen == view->described)
        return;
    view->described = chosen;
    g_string_chunk_clear(view->chosen_texts);
    memset(&view->values[HISTORY_CHOSEN], 0, HISTORY_ROW_FIELD_COUNT * sizeof(SkinValue));
    history_row_fill(*chosen, &view->values[HISTORY_CHOSEN], view->chosen_texts);
    history_progress_fill(&view->progress, view->list, *chosen, view->values, view->chosen_texts);
}

static void fill_play(void *data, int row, SkinValue *fields) {
    HistoryView *view = data;
    g_string_chunk_clear(view->row_texts);
    history_row_fill(g_array_index(view->list->rows, HistoryRow, row), fields, view->row_texts);
}

static void show_list(HistoryView *view) {
    SkinValue *values = view->values;
    view->has_shown_list = true;
    values[HISTORY_LOADING].on = false;
    const HistoryList *list = view->list = view->reader->list;
    if (!list) {
        values[HISTORY_PROBLEM].text = view->reader->error->message;
        return;
    }
    list_cursor_reset(&view->cursor, (int)list->rows->len, view->start_index);
    for (int i = 0; view->start && i < view->cursor.count; i++)
        if (history_rows_are_same(g_array_index(list->rows, HistoryRow, i), *view->start))
            view->cursor.index = i;
    values[HISTORY_PLAYS].list = (SkinList){.fill_row = fill_play, .data = view};
    values[HISTORY_PLAY_COUNT].number = (double)list->timeline->play_count;
    values[HISTORY_RUN_COUNT].number = list->runs->len;
    values[HISTORY_SITTINGS].number = list->sittings;
    values[HISTORY_RATE_GROWTH].number = list->growth.latest_rate - list->growth.first_rate;
    if (view->reader->title && view->cursor.count > 0 &&
        history_row_chart(*history_view_chosen(view))->title) {
        g_free(view->reader->title); // it may have been known only by a hash
        values[HISTORY_CHART_TITLE].text = view->reader->title =
            chart_record_label(history_row_chart(*history_view_chosen(view)));
    }
}

static int habit_count(const HistoryView *view) {
    return view->reader->findings ? (int)view->reader->findings->list->len : 0;
}

const Finding *history_view_timing_bias(const HistoryView *view) {
    for (int i = 0; view->reader->has_advice && i < habit_count(view); i++) {
        const Finding *finding = &g_array_index(view->reader->findings->list, Finding, i);
        if (finding->kind == FINDING_TIMING_BIAS)
            return finding;
    }
    return NULL;
}

// The habits come first, and then the lamps within reach.
static void fill_finding(void *data, int row, SkinValue *fields) {
    HistoryView *view = data;
    int index = view->findings_page * HISTORY_FINDINGS_PER_PAGE + row;
    if (index < habit_count(view)) {
        const Finding *finding = &g_array_index(view->reader->findings->list, Finding, index);
        fields[HISTORY_FINDING_HEADLINE].text = finding->headline;
        fields[HISTORY_FINDING_DETAIL].text = finding->detail;
        fields[HISTORY_FINDING_NOTES].number = finding->notes;
        return;
    }
    const NextLamp *next =
        &g_array_index(view->reader->next_lamps, NextLamp, index - habit_count(view));
    g_autofree char *title = chart_record_label(&next->play->chart);
    g_autofree char *words = next_lamp_words(next);
    g_autofree char *headline = g_strdup_printf("%s: %s", title, words);
    g_string_chunk_clear(view->row_texts);
    fields[HISTORY_FINDING_HEADLINE].text = g_string_chunk_insert(view->row_texts, headline);
    fields[HISTORY_FINDING_DETAIL].text =
        next->notes_short ? _("That is all that your cleanest play was short of the next lamp.")
                          : _("Your cleanest play would have earned it on that gauge.");
    fields[HISTORY_FINDING_NOTES].number = next->notes;
    fields[HISTORY_FINDING_IS_LAMP].on = true;
}

static void show_findings(HistoryView *view) {
    const GArray *next_lamps = view->reader->next_lamps;
    int count = habit_count(view) + (next_lamps ? MIN((int)next_lamps->len, MOST_NEXT_LAMPS) : 0);
    int pages = (count + HISTORY_FINDINGS_PER_PAGE - 1) / HISTORY_FINDINGS_PER_PAGE;
    view->findings_page %= MAX(pages, 1);
    int left = count - view->findings_page * HISTORY_FINDINGS_PER_PAGE;
    view->values[HISTORY_FINDINGS].list = (SkinList){.count = MIN(left, HISTORY_FINDINGS_PER_PAGE),
                                                     .selected = -1,
                                                     .fill_row = fill_finding,
                                                     .data = view};
    view->values[HISTORY_FINDINGS_READY].on = true;
    view->values[HISTORY_FINDINGS_PAGE].number = view->findings_page + 1;
    view->values[HISTORY_FINDINGS_PAGES].number = pages;
}

void history_view_turn_findings(HistoryView *view) {
    view->findings_page += view->reader->has_advice;
}

static void show_skill(HistoryView *view, const SkillCurve *curve) {
    const float margin = 0.25F; // of a level, so that no line lies on the edge
    SkinValue *values = view->values;
    values[HISTORY_SKILL_READY].on = true;
    if (!curve || curve->count == 0)
        return;
    const SkillPoint *first = curve->points, *last = &curve->points[curve->count - 1];
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < curve->count; i++) {
        view->skill_positions[i] =
            (float)(curve->points[i].time - first->time) / (float)MAX(last->time - first->time, 1);
        for (int gauge = 0; gauge < SKILL_GAUGES; gauge++) {
            view->skill_levels[gauge][i] = (float)curve->points[i].levels[gauge];
            low = fminf(low, view->skill_levels[gauge][i] - margin);
            high = fmaxf(high, view->skill_levels[gauge][i] + margin);
        }
    }
    values[HISTORY_SKILL_SCALE].text = curve->scale;
    for (int gauge = 0; gauge < SKILL_GAUGES; gauge++) {
        values[HISTORY_SKILL + gauge].text = last->labels[gauge];
        values[HISTORY_SKILL_HISTORY + gauge].series =
            (SkinSeries){view->skill_levels[gauge], view->skill_positions, curve->count, low, high};
    }
    values[HISTORY_SKILL_GAIN].number = last->levels[0] - first->levels[0];
    if (curve->count > 1)
        values[HISTORY_SKILL_SINCE].text = view->skill_since =
            timeline_format_time(first->time, "%F");
}

// The last play's graphs stay for the frame or two until the next one's are read.
static void show_graphs(HistoryView *view, bool are_wanted) {
    static const PlayGraphs NONE;
    bool has_graphs = are_wanted && view->reader->graphs;
    const PlayGraphs *graphs = has_graphs ? view->reader->graphs : &NONE;
    SkinValue *values = view->values;
    values[HISTORY_HAS_GRAPHS].on = has_graphs;
    values[HISTORY_GAUGE_HISTORY].series = graphs->gauge;
    values[HISTORY_MISS_HISTORY].series = graphs->misses;
    values[HISTORY_TIMING].series = graphs->timing;
    values[HISTORY_MEAN_ERROR].number = graphs->mean_error_ms;
    values[HISTORY_DEVIATION].number = graphs->deviation_ms;
}

void history_view_update(HistoryView *view, bool wait) {
    const HistoryRow *chosen = history_view_chosen(view);
    int64_t play_id = chosen && !chosen->run ? history_row_replay_id(*chosen) : 0;
    history_reader_poll(view->reader, play_id, wait);
    if (view->reader->has_list && !view->has_shown_list)
        show_list(view);
    describe_chosen(view);
    if (view->reader->has_advice)
        show_findings(view);
    if (view->reader->has_skill && !view->values[HISTORY_SKILL_READY].on)
        show_skill(view, view->reader->skill);
    show_graphs(view, play_id != 0);
}

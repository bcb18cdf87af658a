#include "screens/history/history_list.h"

#include <glib/gi18n.h>
#include <math.h>

static int64_t history_row_time(HistoryRow row) {
    return row.run ? row.run->played_at : row.entry->time;
}

const ChartRecord *history_row_chart(HistoryRow row) {
    return row.run ? &row.run->chart : row.entry->chart;
}

int64_t history_row_replay_id(HistoryRow row) {
    if (row.run)
        return row.run->id;
    return row.entry->play.has_replay ? row.entry->id : 0;
}

int history_row_lamp(HistoryRow row) {
    if (row.run)
        return 1 + (row.run->cleared ? LAMP_NORMAL : LAMP_FAILED);
    return 1 + row.entry->result.lamp;
}

bool history_rows_are_same(HistoryRow one, HistoryRow other) {
    if (one.run || other.run)
        return one.run && other.run && one.run->id == other.run->id;
    return one.entry->is_play == other.entry->is_play && one.entry->id == other.entry->id;
}

static int newest_first(const void *a, const void *b) {
    int64_t first = history_row_time(*(const HistoryRow *)a);
    int64_t second = history_row_time(*(const HistoryRow *)b);
    return (first < second) - (first > second);
}

HistoryList *history_list_load(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    g_autoptr(Timeline) timeline = timeline_load(scores, filter, error);
    g_autoptr(RecordList) stored_runs = timeline ? scores_runs(scores, filter, error) : NULL;
    if (!stored_runs)
        return NULL;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(HistoryRow));
    TimelineEntry *entries = g_new(TimelineEntry, timeline->count);
    for (size_t i = timeline->count; i-- > 0;) {
        entries[i] = timeline_entry(timeline, i);
        if (entries[i].is_play || filter->sha256 || filter->md5)
            g_array_append_vals(rows, &(HistoryRow){.entry = &entries[i]}, 1);
    }
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_record_free);
    for (size_t i = 0; i < record_list_count(stored_runs); i++) {
        g_ptr_array_add(runs, record_list_copy(stored_runs, i));
        g_array_append_vals(rows, &(HistoryRow){.run = runs->pdata[i]}, 1);
    }
    g_array_sort(rows, newest_first);

    g_autoptr(GArray) sittings = timeline_sittings(timeline);
    HistoryList *list = g_new(HistoryList, 1);
    *list = (HistoryList){.entries = entries,
                          .runs = runs,
                          .rows = rows,
                          .sittings = (int)sittings->len,
                          .growth = timeline_growth(timeline)};
    list->timeline = g_steal_pointer(&timeline);
    return list;
}

void history_list_free(HistoryList *list) {
    if (!list)
        return;
    g_array_unref(list->rows);
    g_ptr_array_unref(list->runs);
    g_free(list->entries);
    timeline_free(list->timeline);
    g_free(list);
}

// Takes `text`, which may come from another's database.
static const char *keep(GStringChunk *texts, char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_free(text);
    return g_string_chunk_insert(texts, valid);
}

const char *history_row_date(HistoryRow row, const char *format, GStringChunk *texts) {
    int64_t time = history_row_time(row);
    g_autoptr(GDateTime) date = time ? g_date_time_new_from_unix_local(time) : NULL;
    return date ? keep(texts, g_date_time_format(date, format)) : _("No date");
}

static char *options_of(const TimelineEntry *entry) {
    const PlayFacts *play = &entry->play;
    GString *options = g_string_new(entry->rules);
    if (!g_str_equal(entry->ln, LN_MODE_NAMES[LN_MODE_LN]))
        g_string_append_printf(options, " · %s", entry->ln);
    if (play->gauge_type)
        g_string_append_printf(options, " · %s", play->gauge_type);
    if (play->lanes && !g_str_equal(play->lanes, LANE_OPTION_NAMES[LANES_NORMAL]))
        g_string_append_printf(options, " · %s", play->lanes);
    return g_string_free(options, FALSE);
}

char *history_row_options(HistoryRow row) {
    const RunRecord *run = row.run;
    if (!run)
        return options_of(row.entry);
    return run->seed ? g_strdup_printf(_("%s · %s · seed %llu"), run->stage, run->difficulty,
                                       (unsigned long long)run->seed)
                     : g_strdup_printf("%s · %s", run->stage, run->difficulty);
}

static const char *remark_on(const TimelineEntry *entry) {
    const PlayFacts *play = &entry->play;
    if (!entry->is_play || g_str_equal(play->source, SCORE_SOURCE_BEATORAJA))
        return _("imported");
    if (play->untouched)
        return _("no note hit");
    if (play->abandoned)
        return _("given up");
    if (play->assisted)
        return _("assisted");
    if (!play->has_lamp)
        return _("in a course");
    return g_str_equal(play->source, SCORE_SOURCE_INPUT) ? _("scripted") : NULL;
}

static void fill_entry(const TimelineEntry *entry, SkinValue *fields) {
    const PlayFacts *play = &entry->play;
    Standings shown = entry->result;
    if (entry->is_play && !play->untouched) { // an assisted play's figures are shown too
        shown.ex_score = play->ex_score;
        shown.bp = play->bp;
    }
    double rate = standings_score_rate(shown);
    fields[HISTORY_ROW_REMARK].text = remark_on(entry);
    fields[HISTORY_ROW_SCORE].number = shown.ex_score;
    fields[HISTORY_ROW_RATE].number = isnan(rate) ? -1 : rate;
    fields[HISTORY_ROW_DJ_LEVEL].number =
        isnan(rate) ? DJ_RANK_F : dj_rank_of(shown.ex_score, shown.max_ex_score);
    fields[HISTORY_ROW_MISS_COUNT].number = shown.bp;
    fields[HISTORY_ROW_MAX_COMBO].number = entry->max_combo;
    fields[HISTORY_ROW_NEW_LAMP].on = entry->is_play && timeline_entry_is_new_lamp(entry);
    if (timeline_entry_is_new_score(entry))
        fields[HISTORY_ROW_GAIN].number = entry->result.ex_score - entry->before.ex_score;
}

static void fill_run(const RunRecord *run, SkinValue *fields) {
    fields[HISTORY_ROW_IS_RUN].on = true;
    fields[HISTORY_ROW_REMARK].text = run->abandoned ? _("given up")
                                      : run->no_fail ? _("no-fail")
                                                     : NULL;
    fields[HISTORY_ROW_SCORE].number = (double)run->score;
    fields[HISTORY_ROW_RATE].number = fields[HISTORY_ROW_MAX_COMBO].number = -1;
    fields[HISTORY_ROW_MISS_COUNT].number = run->hits;
    fields[HISTORY_ROW_GRAZES].number = run->grazes;
}

void history_row_fill(HistoryRow row, SkinValue *fields, GStringChunk *texts) {
    fields[HISTORY_ROW_TITLE].text = keep(texts, chart_record_label(history_row_chart(row)));
    fields[HISTORY_ROW_DATE].text = history_row_date(row, HISTORY_ROW_TIME_FORMAT, texts);
    fields[HISTORY_ROW_OPTIONS].text = keep(texts, history_row_options(row));
    fields[HISTORY_ROW_HAS_REPLAY].on = history_row_replay_id(row) != 0;
    fields[HISTORY_ROW_LAMP].number = history_row_lamp(row);
    if (row.run)
        fill_run(row.run, fields);
    else
        fill_entry(row.entry, fields);
}

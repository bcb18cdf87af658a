#include "screens/history/history_reader.h"

#include "history/stored_play.h"
#include "screens/coach.h"

// A connection belongs to one thread, so each job has its own.
static void read_list(void *data) {
    HistoryReader *reader = data;
    g_autoptr(ScoreDb) scores = scores_open_own(&reader->error);
    if (scores)
        reader->list = history_list_load(scores, &reader->filter, &reader->error);
}

static void read_advice(void *data) {
    HistoryReader *reader = data;
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    if (!scores)
        return;
    reader->findings = findings_load(scores, &reader->filter, NULL);
    reader->next_lamps = next_lamps_load(scores, &reader->filter, NEXT_LAMPS_USUAL_CHARTS, NULL);
}

static void read_skill(void *data) {
    HistoryReader *reader = data;
    g_autoptr(ScoreDb) scores = reader->is_closing ? NULL : scores_open_own(NULL);
    g_autoptr(Timeline) timeline = scores ? timeline_load(scores, &reader->filter, NULL) : NULL;
    if (timeline && !reader->is_closing)
        reader->skill = coach_read_skill(scores, timeline, &reader->is_closing);
}

static void take_skill(void *data) {
    ((HistoryReader *)data)->has_skill = true;
}

static void take_list(void *data) {
    ((HistoryReader *)data)->has_list = true;
}

static void take_advice(void *data) {
    ((HistoryReader *)data)->has_advice = true;
}

static void read_graphs(void *data) {
    HistoryReader *reader = data;
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    StoredPlay *play = scores ? stored_play_load(scores, reader->graphs_id, NULL) : NULL;
    reader->coming = play ? play_graphs_new(play->judge) : NULL;
    stored_play_free(play);
}

static void take_graphs(void *data) {
    HistoryReader *reader = data;
    g_free(reader->graphs);
    reader->graphs = g_steal_pointer(&reader->coming);
    reader->is_reading_graphs = false;
}

HistoryReader *history_reader_new(const ChartRecord *chart) {
    HistoryReader *reader = g_new0(HistoryReader, 1);
    if (chart) {
        reader->filter =
            (ScoreFilter){.sha256 = g_strdup(chart->sha256), .md5 = g_strdup(chart->md5)};
        reader->title = chart_record_label(chart);
    }
    reader->worker = job_queue_new("history-reader", JOBS_IN_ORDER);
    reader->slow_worker = job_queue_new("history-reader", JOBS_IN_ORDER);
    job_queue_add(reader->worker, read_list, take_list, reader);
    if (!chart)
        job_queue_add(reader->slow_worker, read_skill, take_skill, reader);
    job_queue_add(reader->slow_worker, read_advice, take_advice, reader);
    return reader;
}

void history_reader_poll(HistoryReader *reader, int64_t wanted_id, bool wait) {
    if (wanted_id && wanted_id != reader->graphs_id && !reader->is_reading_graphs) {
        reader->graphs_id = wanted_id;
        reader->is_reading_graphs = true;
        job_queue_add(reader->worker, read_graphs, take_graphs, reader);
    }
    job_queue_poll(reader->worker, wait);
    job_queue_poll(reader->slow_worker, wait);
}

void history_reader_free(HistoryReader *reader) {
    if (!reader)
        return;
    reader->is_closing = true;
    history_reader_poll(reader, 0, true);
    job_queue_free(reader->worker);
    job_queue_free(reader->slow_worker);
    g_free(reader->graphs);
    g_free(reader->skill);
    g_clear_pointer(&reader->next_lamps, g_array_unref);
    findings_free(reader->findings);
    g_clear_error(&reader->error);
    history_list_free(reader->list);
    g_free(reader->title);
    g_free((char *)reader->filter.sha256);
    g_free((char *)reader->filter.md5);
    g_free(reader);
}

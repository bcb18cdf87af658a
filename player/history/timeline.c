#include "history/timeline.h"

#include <math.h>

enum { GROWTH_PLAYS = 3 };

Standings standings_best_of(Standings one, Standings other) {
    Standings best = other.ex_score > one.ex_score ? other : one;
    best.lamp = MAX(one.lamp, other.lamp);
    best.max_ex_score =
        best.max_ex_score > 0 ? best.max_ex_score : MAX(one.max_ex_score, other.max_ex_score);
    bool both_have_bp = one.bp != SCORE_NONE && other.bp != SCORE_NONE;
    best.bp = both_have_bp ? MIN(one.bp, other.bp) : MAX(one.bp, other.bp);
    return best;
}

double standings_score_rate(Standings standings) {
    if (standings.ex_score == SCORE_NONE || standings.max_ex_score <= 0)
        return NAN;
    return fmin(100.0 * standings.ex_score / standings.max_ex_score, 100);
}

bool timeline_entry_is_new_lamp(const TimelineEntry *entry) {
    return entry->result.lamp > MAX(entry->before.lamp, LAMP_FAILED);
}

bool timeline_entry_is_new_score(const TimelineEntry *entry) {
    return entry->before.ex_score != SCORE_NONE && entry->result.ex_score > entry->before.ex_score;
}

// ---- Loading ----

static const char *keep(Timeline *timeline, const char *text) {
    return text ? g_string_chunk_insert(timeline->texts, text) : NULL;
}

// For the few names that recur, which then compare by their address.
static const char *keep_once(Timeline *timeline, const char *text) {
    return text ? g_string_chunk_insert_const(timeline->texts, text) : NULL;
}

static const ChartRecord *keep_chart(Timeline *timeline, const ChartRecord *chart) {
    ChartRecord *kept = g_hash_table_lookup(timeline->charts, chart_record_key(chart));
    if (kept)
        return kept;
    kept = g_new(ChartRecord, 1);
    *kept = (ChartRecord){.sha256 = keep(timeline, chart->sha256),
                          .md5 = keep(timeline, chart->md5),
                          .title = keep(timeline, chart->title),
                          .subtitle = keep(timeline, chart->subtitle),
                          .artist = keep(timeline, chart->artist),
                          .mode = keep_once(timeline, chart->mode),
                          .level = chart->level};
    g_hash_table_insert(timeline->charts, (char *)chart_record_key(kept), kept);
    return kept;
}

static Standings standings_of_play(const PlayRecord *play) {
    if (play_record_is_untouched(play) || play_record_is_misread(play))
        return NO_STANDINGS;
    return (Standings){.lamp = lamp_from_name(play->lamp),
                       .ex_score = play->assisted ? SCORE_NONE : play->ex_score,
                       .max_ex_score = play->max_ex_score,
                       .bp = play->assisted ? SCORE_NONE : play->bp};
}

static TimelineEntry entry_of_play(Timeline *timeline, const PlayRecord *play) {
    return (TimelineEntry){
        .time = play->played_at,
        .id = play->id,
        .chart = keep_chart(timeline, &play->chart),
        .rules = keep_once(timeline, play->rules),
        .ln = keep_once(timeline, play->ln),
        .max_combo = play->max_combo,
        .result = standings_of_play(play),
        .is_play = true,
        .play = {.source = keep_once(timeline, play->source),
                 .gauge_type = keep_once(timeline, play->gauge_type),
                 .lanes = keep_once(timeline, play->lanes),
                 .ex_score = play->ex_score,
                 .bp = play->bp,
                 .notes = play->pgreat + play->great + play->good + play->bad + play->poor,
                 .length_s = (int)(MAX(play->ended_us, 0) / G_USEC_PER_SEC),
                 .finished = play->finished,
                 .abandoned = play->abandoned,
                 .assisted = play->assisted,
                 .untouched = play_record_is_untouched(play),
                 .misread = play_record_is_misread(play),
                 .has_lamp = play->lamp != NULL,
                 .has_replay = play->options != NULL},
    };
}

static TimelineEntry entry_of_import(Timeline *timeline, const ImportedRecord *import) {
    return (TimelineEntry){
        .time = import->played_at,
        .id = import->id,
        .chart = keep_chart(timeline, &import->chart),
        .rules = keep_once(timeline, import->rules),
        .ln = keep_once(timeline, import->ln),
        .max_combo = import->max_combo,
        .result = {lamp_from_name(import->lamp), import->ex_score, import->max_ex_score,
                   import->bp},
    };
}

// The plays or the imports, as they are taken from the end of their lists: the oldest first.
typedef struct {
    RecordList *all;     // of the filter's charts
    RecordList *passing; // the whole filter; NULL where that is all of them
    size_t left, passing_left;
} Queue;

static void queue_clear(Queue *queue) {
    record_list_free(queue->all);
    record_list_free(queue->passing);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Queue, queue_clear)

typedef RecordList *(*RecordLoader)(ScoreDb *scores, const ScoreFilter *filter, GError **error);

static bool queue_load(Queue *queue, RecordLoader loader, ScoreDb *scores,
                       const ScoreFilter *filter, GError **error) {
    if (filter->since || filter->until || filter->lamp || filter->limited) {
        queue->passing = loader(scores, filter, error);
        if (!queue->passing)
            return false;
        queue->passing_left = record_list_count(queue->passing);
    }
    ScoreFilter charts = *filter;
    charts.since = charts.until = charts.lamp = NULL;
    charts.limited = false;
    queue->all = loader(scores, &charts, error);
    queue->left = queue->all ? record_list_count(queue->all) : 0;
    return queue->all != NULL;
}

static RecordHead head_of(RecordList *list, size_t index) {
    RecordHead head;
    memcpy(&head, record_list_get(list, index), sizeof head);
    return head;
}

static int64_t queue_next_time(const Queue *queue) {
    return queue->left > 0 ? head_of(queue->all, queue->left - 1).played_at : G_MAXINT64;
}

// A passing record may have been forgotten before `all` was read.
static bool queue_passes(Queue *queue, const TimelineEntry *entry) {
    for (; queue->passing_left > 0; queue->passing_left--) {
        RecordHead next = head_of(queue->passing, queue->passing_left - 1);
        if (next.played_at > entry->time || (next.played_at == entry->time && next.id >= entry->id))
            return next.id == entry->id;
    }
    return !queue->passing;
}

// What only a whole series can tell, and how it stands as its entries go by.
typedef struct {
    const ChartRecord *chart;
    const char *rules, *ln;
    int number;
    int max_ex_score;     // the latest known: a log entry does not say how many notes its chart has
    size_t imported_best; // the index of the last import that is no log entry, or 0
    Standings best;
} Series;

static guint series_hash(const void *series) {
    return g_direct_hash(((const Series *)series)->chart);
}

static gboolean series_equal(const void *a, const void *b) {
    const Series *one = a, *other = b;
    return one->chart == other->chart && one->rules == other->rules && one->ln == other->ln;
}

static Series *series_of(GHashTable *known, const TimelineEntry *entry) {
    Series first = {.chart = entry->chart,
                    .rules = entry->rules,
                    .ln = entry->ln,
                    .number = (int)g_hash_table_size(known),
                    .best = NO_STANDINGS};
    Series *series = g_hash_table_lookup(known, &first);
    if (!series) {
        series = g_memdup2(&first, sizeof first);
        g_hash_table_add(known, series);
    }
    return series;
}

// The entries in their order, each as its own record has it. A play comes before the log entry that
// it caused.
static Spool *merge(Timeline *timeline, Queue *plays, Queue *imports, GHashTable *all_series) {
    Spool *entries = spool_new();
    while (plays->left + imports->left > 0) {
        bool is_play = plays->left > 0 && queue_next_time(plays) <= queue_next_time(imports);
        Queue *queue = is_play ? plays : imports;
        const void *record = record_list_get(queue->all, --queue->left);
        TimelineEntry entry =
            is_play ? entry_of_play(timeline, record) : entry_of_import(timeline, record);
        entry.selected = queue_passes(queue, &entry);
        Series *series = series_of(all_series, &entry);
        if (entry.result.max_ex_score > 0)
            series->max_ex_score = entry.result.max_ex_score;
        if (!is_play && !((const ImportedRecord *)record)->is_log_entry)
            series->imported_best = spool_count(entries);
        spool_add(entries, &entry, sizeof entry);
    }
    return entries;
}

static void place_in_series(TimelineEntry *entry, size_t index, Series *series) {
    if (entry->result.max_ex_score <= 0 && series->max_ex_score > 0)
        entry->result.max_ex_score = series->max_ex_score;
    // Only beatoraja's bests of a later day can tell that a play which it did not clear was
    // unaided.
    if (g_strcmp0(entry->play.source, SCORE_SOURCE_BEATORAJA) == 0 &&
        entry->result.lamp <= LAMP_FAILED && series->imported_best <= index)
        entry->result.ex_score = entry->result.bp = SCORE_NONE;
    entry->series = series->number;
    entry->before = series->best;
    series->best = standings_best_of(series->best, entry->result);
}

Timeline *timeline_load(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    g_auto(Queue) plays = {0};
    g_auto(Queue) imports = {0};
    if (!queue_load(&plays, scores_plays, scores, filter, error) ||
        !queue_load(&imports, scores_imports, scores, filter, error))
        return NULL;

    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.count = plays.left + imports.left,
                           .play_count = plays.left,
                           .entries = spool_new(),
                           .charts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                           .texts = g_string_chunk_new(1 << 14)};
    g_autoptr(GHashTable) series = g_hash_table_new_full(series_hash, series_equal, g_free, NULL);
    g_autoptr(Spool) merged = merge(timeline, &plays, &imports, series);
    timeline->series_count = g_hash_table_size(series);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry entry = *(const TimelineEntry *)spool_get(merged, i);
        place_in_series(&entry, i, series_of(series, &entry));
        spool_add(timeline->entries, &entry, sizeof entry);
    }
    return timeline;
}

void timeline_free(Timeline *timeline) {
    if (!timeline)
        return;
    spool_free(timeline->entries);
    g_hash_table_unref(timeline->charts);
    g_string_chunk_free(timeline->texts);
    g_free(timeline);
}

TimelineEntry timeline_entry(const Timeline *timeline, size_t index) {
    return *(const TimelineEntry *)spool_get(timeline->entries, index);
}

// ---- Sittings ----

GArray *timeline_sittings(const Timeline *timeline) {
    GArray *sittings = g_array_new(FALSE, FALSE, sizeof(Sitting));
    int64_t next_play_at = 0;
    for (size_t i = timeline->count; i-- > 0;) {
        TimelineEntry entry = timeline_entry(timeline, i);
        if (!entry.is_play || !entry.selected)
            continue;
        if (sittings->len == 0 || next_play_at - entry.time >= SITTING_GAP_S)
            g_array_append_vals(sittings, &(Sitting){.ended_at = entry.time, .last = i}, 1);
        Sitting *sitting = &g_array_index(sittings, Sitting, sittings->len - 1);
        sitting->first = i;
        sitting->started_at = entry.time - entry.play.length_s;
        sitting->plays++;
        sitting->notes += entry.play.notes;
        sitting->new_scores += timeline_entry_is_new_score(&entry);
        next_play_at = entry.time;
    }
    return sittings;
}

static bool is_shown_new_lamp(const TimelineEntry *entry) {
    return entry->is_play && entry->selected && timeline_entry_is_new_lamp(entry);
}

GArray *timeline_new_lamps(const Timeline *timeline, const Sitting *sitting) {
    g_autoptr(GHashTable) last_by_chart = g_hash_table_new(NULL, NULL);
    for (size_t i = sitting->first; i <= sitting->last; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        if (is_shown_new_lamp(&entry))
            g_hash_table_insert(last_by_chart, (void *)entry.chart, GSIZE_TO_POINTER(i));
    }
    GArray *lamps = g_array_new(FALSE, FALSE, sizeof(TimelineEntry));
    for (size_t i = sitting->first; i <= sitting->last; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        if (is_shown_new_lamp(&entry) &&
            GPOINTER_TO_SIZE(g_hash_table_lookup(last_by_chart, entry.chart)) == i)
            g_array_append_val(lamps, entry);
    }
    return lamps;
}

// ---- Growth ----

// The finished plays at both ends of a series.
typedef struct {
    int count;
    Standings first[GROWTH_PLAYS];
    Standings latest[GROWTH_PLAYS]; // a ring
} SeriesEnds;

static void growth_add_series(Growth *sums, const SeriesEnds *ends) {
    int compared = MIN(ends->count / 2, GROWTH_PLAYS);
    for (int i = 0; i < compared; i++) {
        Standings first = ends->first[i];
        Standings latest = ends->latest[(ends->count - 1 - i) % GROWTH_PLAYS];
        sums->first_rate += standings_score_rate(first) / compared;
        sums->latest_rate += standings_score_rate(latest) / compared;
        sums->first_bp += (double)first.bp / compared;
        sums->latest_bp += (double)latest.bp / compared;
    }
    sums->charts += compared > 0;
}

Growth timeline_growth(const Timeline *timeline) {
    g_autofree SeriesEnds *series = g_new0(SeriesEnds, timeline->series_count);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        if (!entry.selected || !entry.play.finished || entry.result.bp == SCORE_NONE ||
            isnan(standings_score_rate(entry.result)))
            continue;
        SeriesEnds *ends = &series[entry.series];
        if (ends->count < GROWTH_PLAYS)
            ends->first[ends->count] = entry.result;
        ends->latest[ends->count++ % GROWTH_PLAYS] = entry.result;
    }
    Growth sums = {0};
    for (size_t i = 0; i < timeline->series_count; i++)
        growth_add_series(&sums, &series[i]);
    double count = MAX(sums.charts, 1);
    return (Growth){sums.charts, sums.first_rate / count, sums.latest_rate / count,
                    sums.first_bp / count, sums.latest_bp / count};
}

char *timeline_format_time(int64_t time, const char *format) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time);
    return date ? g_date_time_format(date, format) : g_strdup("?");
}

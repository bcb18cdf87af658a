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

char *timeline_entry_key(const TimelineEntry *entry) {
    return g_strjoin(" ", chart_record_key(entry->chart), entry->rules, entry->ln, NULL);
}

static Standings standings_of_play(const PlayRecord *play) {
    if (play_record_is_untouched(play) || play_record_is_misread(play))
        return NO_STANDINGS;
    return (Standings){.lamp = lamp_from_name(play->lamp),
                       .ex_score = play->assisted ? SCORE_NONE : play->ex_score,
                       .max_ex_score = play->max_ex_score,
                       .bp = play->assisted ? SCORE_NONE : play->bp};
}

static TimelineEntry entry_of_play(const PlayRecord *play) {
    return (TimelineEntry){
        .time = play->played_at,
        .play = play,
        .chart = &play->chart,
        .rules = play->rules,
        .ln = play->ln,
        .result = standings_of_play(play),
    };
}

static TimelineEntry entry_of_import(const ImportedRecord *import) {
    return (TimelineEntry){
        .time = import->played_at,
        .import = import,
        .chart = &import->chart,
        .rules = import->rules,
        .ln = import->ln,
        .result = {lamp_from_name(import->lamp), import->ex_score, import->max_ex_score,
                   import->bp},
    };
}

static int by_time(const void *a, const void *b) {
    int64_t first = ((const TimelineEntry *)a)->time, second = ((const TimelineEntry *)b)->time;
    return (first > second) - (first < second);
}

// A log entry does not say how many notes its chart has; the chart's other entries do.
static void share_maximums(Timeline *timeline) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry *entry = &timeline->entries[i];
        if (entry->result.max_ex_score > 0)
            g_hash_table_insert(known, timeline_entry_key(entry), entry);
    }
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry *entry = &timeline->entries[i];
        g_autofree char *key = entry->result.max_ex_score > 0 ? NULL : timeline_entry_key(entry);
        const TimelineEntry *other = key ? g_hash_table_lookup(known, key) : NULL;
        if (other)
            entry->result.max_ex_score = other->result.max_ex_score;
    }
}

// Only beatoraja's bests of a later day can tell that a play which it did not clear was unaided.
static void doubt_imported_failures(Timeline *timeline) {
    g_autoptr(GHashTable) has_later_best =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = timeline->count; i-- > 0;) {
        TimelineEntry *entry = &timeline->entries[i];
        if (entry->import && !entry->import->is_log_entry)
            g_hash_table_add(has_later_best, timeline_entry_key(entry));
        if (!entry->play || !g_str_equal(entry->play->source, SCORE_SOURCE_BEATORAJA) ||
            entry->result.lamp > LAMP_FAILED)
            continue;
        g_autofree char *key = timeline_entry_key(entry);
        if (!g_hash_table_contains(has_later_best, key))
            entry->result.ex_score = entry->result.bp = SCORE_NONE;
    }
}

static void link_bests(Timeline *timeline) {
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry *entry = &timeline->entries[i];
        char *key = timeline_entry_key(entry);
        const TimelineEntry *previous = g_hash_table_lookup(latest, key);
        entry->before =
            previous ? standings_best_of(previous->before, previous->result) : NO_STANDINGS;
        g_hash_table_insert(latest, key, entry);
    }
}

typedef GPtrArray *(*RecordLoader)(ScoreDb *scores, const ScoreFilter *filter, GError **error);

// Loads every record of the filter's charts, and the ids of those that pass all of it. `ids` stays
// NULL where that is all of them.
static GPtrArray *load(RecordLoader loader, ScoreDb *scores, const ScoreFilter *filter,
                       GHashTable **ids, GError **error) {
    if (filter->since || filter->until || filter->lamp || filter->limited) {
        g_autoptr(GPtrArray) passing = loader(scores, filter, error);
        if (!passing)
            return NULL;
        *ids = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
        for (guint i = 0; i < passing->len; i++) // a record begins with its id
            g_hash_table_add(*ids, g_memdup2(passing->pdata[i], sizeof(int64_t)));
    }
    ScoreFilter charts = *filter;
    charts.since = charts.until = charts.lamp = NULL;
    charts.limited = false;
    return loader(scores, &charts, error);
}

Timeline *timeline_load(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    g_autoptr(Timeline) timeline = g_new0(Timeline, 1);
    g_autoptr(GHashTable) play_ids = NULL;
    g_autoptr(GHashTable) import_ids = NULL;
    timeline->plays = load(scores_plays, scores, filter, &play_ids, error);
    if (!timeline->plays)
        return NULL;
    timeline->imports = load(scores_imports, scores, filter, &import_ids, error);
    if (!timeline->imports)
        return NULL;

    // The sort is stable, so a play comes before the log entry that it caused.
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(TimelineEntry));
    for (guint i = timeline->plays->len; i-- > 0;) {
        TimelineEntry entry = entry_of_play(timeline->plays->pdata[i]);
        entry.selected = !play_ids || g_hash_table_contains(play_ids, &entry.play->id);
        g_array_append_val(entries, entry);
    }
    for (guint i = timeline->imports->len; i-- > 0;) {
        const ImportedRecord *import = timeline->imports->pdata[i];
        TimelineEntry entry = entry_of_import(import);
        entry.selected = !import_ids || g_hash_table_contains(import_ids, &import->id);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, by_time);
    timeline->count = entries->len;
    timeline->entries = (TimelineEntry *)(void *)g_array_free(entries, FALSE);
    share_maximums(timeline);
    doubt_imported_failures(timeline);
    link_bests(timeline);
    return g_steal_pointer(&timeline);
}

void timeline_free(Timeline *timeline) {
    if (!timeline)
        return;
    g_clear_pointer(&timeline->plays, g_ptr_array_unref);
    g_clear_pointer(&timeline->imports, g_ptr_array_unref);
    g_free(timeline->entries);
    g_free(timeline);
}

static void sitting_clear(void *sitting) {
    g_ptr_array_unref(((Sitting *)sitting)->new_lamps);
}

static gboolean is_same_chart(const void *a, const void *b) {
    return g_str_equal(chart_record_key(((const TimelineEntry *)a)->chart),
                       chart_record_key(((const TimelineEntry *)b)->chart));
}

// Entries arrive newest first.
static void sitting_add(Sitting *sitting, const TimelineEntry *entry) {
    const PlayRecord *play = entry->play;
    sitting->started_at = entry->time - MAX(play->ended_us, 0) / G_USEC_PER_SEC;
    sitting->plays++;
    sitting->notes += play->pgreat + play->great + play->good + play->bad + play->poor;
    sitting->new_scores += timeline_entry_is_new_score(entry);
    if (timeline_entry_is_new_lamp(entry) &&
        !g_ptr_array_find_with_equal_func(sitting->new_lamps, entry, is_same_chart, NULL))
        g_ptr_array_add(sitting->new_lamps, (void *)entry);
}

GArray *timeline_sittings(const Timeline *timeline) {
    GArray *sittings = g_array_new(FALSE, FALSE, sizeof(Sitting));
    g_array_set_clear_func(sittings, sitting_clear);
    int64_t next_play_at = 0;
    for (size_t i = timeline->count; i-- > 0;) {
        const TimelineEntry *entry = &timeline->entries[i];
        if (!entry->play || !entry->selected)
            continue;
        if (sittings->len == 0 || next_play_at - entry->time >= SITTING_GAP_S) {
            Sitting sitting = {.ended_at = entry->time, .new_lamps = g_ptr_array_new()};
            g_array_append_val(sittings, sitting);
        }
        sitting_add(&g_array_index(sittings, Sitting, sittings->len - 1), entry);
        next_play_at = entry->time;
    }
    return sittings;
}

char *timeline_format_time(int64_t time, const char *format) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time);
    return date ? g_date_time_format(date, format) : g_strdup("?");
}

static void growth_add_chart(Growth *sums, const GPtrArray *plays) {
    guint compared = MIN(plays->len / 2, GROWTH_PLAYS);
    for (guint i = 0; i < compared; i++) {
        const TimelineEntry *first = plays->pdata[i], *latest = plays->pdata[plays->len - 1 - i];
        sums->first_rate += standings_score_rate(first->result) / compared;
        sums->latest_rate += standings_score_rate(latest->result) / compared;
        sums->first_bp += (double)first->result.bp / compared;
        sums->latest_bp += (double)latest->result.bp / compared;
    }
    sums->charts += compared > 0;
}

Growth timeline_growth(const Timeline *timeline) {
    g_autoptr(GHashTable) by_chart =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry *entry = &timeline->entries[i];
        if (!entry->selected || !entry->play || !entry->play->finished ||
            entry->result.bp == SCORE_NONE || isnan(standings_score_rate(entry->result)))
            continue;
        g_autofree char *key = timeline_entry_key(entry);
        if (!g_hash_table_contains(by_chart, key))
            g_hash_table_insert(by_chart, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_chart, key), entry);
    }
    Growth sums = {0};
    g_autoptr(GList) charts = g_hash_table_get_values(by_chart);
    for (GList *link = charts; link; link = link->next)
        growth_add_chart(&sums, link->data);
    double count = MAX(sums.charts, 1);
    return (Growth){sums.charts, sums.first_rate / count, sums.latest_rate / count,
                    sums.first_bp / count, sums.latest_bp / count};
}

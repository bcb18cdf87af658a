#include "history/levels.h"

#include "base/unix_time.h"
#include "history/date_span.h"

#include <math.h>

// A chart as the timeline goes by.
typedef struct {
    const ChartRecord *record;
    Standings best;
    GPtrArray *levels;
} Member;

static void level_free(void *pointer) {
    Level *level = pointer;
    g_free(level->table);
    g_free(level->name);
    g_array_unref(level->points);
    g_free(level);
}

static Level *level_new(const char *table, const char *name) {
    Level *level = g_new(Level, 1);
    *level = (Level){.table = g_strdup(table),
                     .name = g_strdup(name),
                     .points = g_array_new(FALSE, TRUE, sizeof(LevelPoint))};
    return level;
}

Levels *levels_new(void) {
    Levels *levels = g_new(Levels, 1);
    *levels = (Levels){
        .list = g_ptr_array_new_with_free_func(level_free),
        .all = level_new("", "all"),
        .members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref),
    };
    return levels;
}

void levels_free(Levels *levels) {
    if (!levels)
        return;
    g_hash_table_unref(levels->members);
    level_free(levels->all);
    g_ptr_array_unref(levels->list);
    g_free(levels);
}

Level *levels_add(Levels *levels, const char *table, const char *name) {
    Level *level = level_new(table, name);
    g_ptr_array_add(levels->list, level);
    return level;
}

static void add_hash(Levels *levels, Level *level, const char *hash) {
    if (!hash || !*hash)
        return;
    GPtrArray *of_hash = g_hash_table_lookup(levels->members, hash);
    if (!of_hash) {
        of_hash = g_ptr_array_new();
        g_hash_table_insert(levels->members, g_strdup(hash), of_hash);
    }
    g_ptr_array_add(of_hash, level);
}

void levels_add_chart(Levels *levels, Level *level, const char *sha256, const char *md5) {
    level->charts++;
    add_hash(levels, level, sha256);
    add_hash(levels, level, md5);
}

static void join_table_levels(Member *member, const Levels *levels, const char *hash) {
    const GPtrArray *of_hash = hash ? g_hash_table_lookup(levels->members, hash) : NULL;
    for (guint i = 0; of_hash && i < of_hash->len; i++)
        if (!g_ptr_array_find(member->levels, of_hash->pdata[i], NULL))
            g_ptr_array_add(member->levels, of_hash->pdata[i]);
}

static void member_free(void *member) {
    g_ptr_array_unref(((Member *)member)->levels);
    g_free(member);
}

static int by_mode_and_level(const void *a, const void *b) {
    const ChartRecord *first = ((const Member *)a)->record, *second = ((const Member *)b)->record;
    Mode first_mode = MODE_COUNT, second_mode = MODE_COUNT;
    if (first->mode)
        mode_from_name(first->mode, &first_mode);
    if (second->mode)
        mode_from_name(second->mode, &second_mode);
    if (first_mode != second_mode)
        return (int)first_mode - (int)second_mode;
    return (first->level > second->level) - (first->level < second->level);
}

static void add_play_levels(Levels *levels, GHashTable *members) {
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(members), by_mode_and_level);
    Level *level = NULL;
    for (GList *link = sorted; link; link = link->next) {
        Member *member = link->data;
        if (!member->record->mode || member->record->level == SCORE_NONE)
            continue;
        if (!level || by_mode_and_level(link->prev->data, member) != 0) {
            g_autofree char *table = g_strconcat(member->record->mode, " levels", NULL);
            g_autofree char *name = g_strdup_printf("%d", member->record->level);
            level = level_new(table, name);
            g_ptr_array_add(levels->list, level);
        }
        level->charts++;
        g_ptr_array_add(member->levels, level);
    }
}

static bool has_result(const TimelineEntry *entry) {
    return !entry->play.untouched && !entry->play.misread;
}

static GHashTable *gather_members(Levels *levels, const Timeline *timeline) {
    GHashTable *members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, member_free);
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        const ChartRecord *chart = entry.chart;
        if (!has_result(&entry) || g_hash_table_contains(members, chart_record_key(chart)))
            continue;
        Member *member = g_new(Member, 1);
        *member = (Member){.record = chart, .best = NO_STANDINGS, .levels = g_ptr_array_new()};
        g_ptr_array_add(member->levels, levels->all);
        join_table_levels(member, levels, chart->sha256);
        join_table_levels(member, levels, chart->md5);
        g_hash_table_insert(members, (char *)chart_record_key(chart), member);
    }
    levels->all->charts = (int)g_hash_table_size(members);
    add_play_levels(levels, members);
    return members;
}

// A LevelPoint while it is being added up.
typedef struct {
    LevelPoint point;
    int scored, with_bp;
} Sums;

static void sums_add(Sums *sums, Standings best) {
    if (best.lamp != NO_LAMP)
        sums->point.lamps[best.lamp]++;
    sums->point.cleared += best.lamp >= LAMP_EASY;
    if (!isnan(standings_score_rate(best))) {
        sums->point.score_rate += standings_score_rate(best);
        sums->scored++;
    }
    if (best.bp != SCORE_NONE) {
        sums->point.bp += best.bp;
        sums->with_bp++;
    }
}

static void append_point(Level *level, GHashTable *sums_by_level, int64_t time) {
    const Sums *found = g_hash_table_lookup(sums_by_level, level);
    Sums sums = found ? *found : (Sums){0};
    sums.point.time = time;
    sums.point.score_rate = sums.scored ? sums.point.score_rate / sums.scored : NAN;
    sums.point.bp = sums.with_bp ? sums.point.bp / sums.with_bp : NAN;
    g_array_append_val(level->points, sums.point);
}

static void take_points(Levels *levels, GHashTable *members, int64_t time) {
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GList) all = g_hash_table_get_values(members);
    for (GList *link = all; link; link = link->next) {
        const Member *member = link->data;
        for (guint i = 0; i < member->levels->len; i++) {
            Level *level = member->levels->pdata[i];
            if (!g_hash_table_contains(sums, level))
                g_hash_table_insert(sums, level, g_new0(Sums, 1));
            sums_add(g_hash_table_lookup(sums, level), member->best);
        }
    }
    append_point(levels->all, sums, time);
    for (guint i = 0; i < levels->list->len; i++)
        append_point(levels->list->pdata[i], sums, time);
}

// Numbered from 1970, the oldest first.
typedef struct {
    int64_t numbers[LEVEL_MOST_POINTS];
    int count;
} Days;

static GArray *days_played(const Timeline *timeline) {
    DateSpan span = date_span_of(timeline);
    GArray *days = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        int64_t day = entry.time / DAY_S;
        if (entry.selected && date_span_holds(span, entry.time) &&
            (days->len == 0 || day > g_array_index(days, int64_t, days->len - 1)))
            g_array_append_val(days, day);
    }
    return days;
}

// Days evenly apart, unless most would fall in long breaks: then evenly among the days played.
static Days choose_days(const int64_t *played, int count) {
    int64_t last = played[count - 1], step = (last - played[0]) / LEVEL_MOST_POINTS + 1;
    Days days = {.count = (int)((last - played[0]) / step) + 1};
    int busy_steps = 1;
    for (int i = 1; i < count; i++)
        busy_steps += (last - played[i]) / step != (last - played[i - 1]) / step;
    if (step == 1 || 2 * busy_steps > days.count) {
        for (int i = 0; i < days.count; i++)
            days.numbers[i] = last - (days.count - 1 - i) * step;
        return days;
    }
    days.count = MIN(count, LEVEL_MOST_POINTS);
    for (int i = 0; i < days.count; i++)
        days.numbers[i] = played[i * (count - 1) / MAX(days.count - 1, 1)];
    return days;
}

static void count_entry(GHashTable *members, const TimelineEntry *entry) {
    if (!has_result(entry))
        return;
    Member *member = g_hash_table_lookup(members, chart_record_key(entry->chart));
    member->best = standings_best_of(member->best, entry->result);
}

LevelDays level_days_of(const Timeline *timeline) {
    g_autoptr(GArray) played = days_played(timeline);
    if (played->len == 0)
        return (LevelDays){.count = 1};
    Days chosen = choose_days(&g_array_index(played, int64_t, 0), (int)played->len);
    LevelDays days = {.count = chosen.count};
    for (int i = 0; i < days.count; i++)
        days.ends[i] = (chosen.numbers[i] + 1) * DAY_S - 1;
    return days;
}

bool level_days_take(const LevelDays *days, int day, const Timeline *timeline, size_t *next,
                     TimelineEntry *entry) {
    while (*next < timeline->count) {
        *entry = timeline_entry(timeline, *next);
        if (entry->time > days->ends[day] && day + 1 < days->count)
            return false;
        ++*next;
        // A score that is dated in the future has been earned all the same.
        if (entry->time <= days->ends[day] || entry->selected)
            return true;
    }
    return false;
}

void levels_measure(Levels *levels, const Timeline *timeline) {
    LevelDays days = level_days_of(timeline);
    g_autoptr(GHashTable) members = gather_members(levels, timeline);
    size_t next = 0;
    for (int day = 0; day < days.count; day++) {
        for (TimelineEntry entry; level_days_take(&days, day, timeline, &next, &entry);)
            count_entry(members, &entry);
        take_points(levels, members, days.ends[day]);
    }
    g_hash_table_remove_all(levels->members);
    for (guint i = levels->list->len; i-- > 0;)
        if (level_point_played(level_now(levels->list->pdata[i])) == 0)
            g_ptr_array_remove_index(levels->list, i);
}

LevelPoint level_now(const Level *level) {
    return g_array_index(level->points, LevelPoint, level->points->len - 1);
}

int level_point_played(LevelPoint point) {
    int played = 0;
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++)
        played += point.lamps[lamp];
    return played;
}

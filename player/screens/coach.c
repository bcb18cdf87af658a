#include "screens/coach.h"

#include "base/unix_time.h"
#include "history/findings.h"
#include "history/next_lamps.h"
#include "library/table_store.h"

#include <math.h>

G_STATIC_ASSERT((int)SKILL_GAUGES == (int)GOAL_COUNT);

// ---- For the chances and Tonight ----

// Fewer than the history screen reads, since the player is waiting.
enum { ADVICE_PLAYS = 60, ADVICE_CHARTS = 40 };

static double measure_weakness(const void *finding, const Chart *chart) {
    return finding_share_of_chart(finding, chart);
}

static bool is_scratch(const Finding *finding) {
    return finding->kind == FINDING_WEAK_PATTERN ? finding->pattern == PATTERN_SCRATCH
                                                 : lane_is_scratch(finding->lane);
}

// A lane may be both unsteady and off, and the scratch is both a lane and a pattern.
static bool trains_the_same(const Finding *a, const Finding *b) {
    bool are_lanes = a->kind != FINDING_WEAK_PATTERN && b->kind != FINDING_WEAK_PATTERN;
    return (is_scratch(a) && is_scratch(b)) || (are_lanes && a->lane == b->lane);
}

static void add_aim(ReplayAdvice *advice, const Finding *finding) {
    for (int i = 0; i < advice->aim_count; i++)
        if (trains_the_same(advice->aims[i].subject, finding))
            return;
    Finding subject = {finding->kind, .lane = finding->lane, .pattern = finding->pattern};
    bool is_long = finding->kind == FINDING_WEAK_PATTERN && finding->pattern == PATTERN_LONG;
    advice->aims[advice->aim_count++] =
        (TrainingAim){g_strdup(finding->headline), g_memdup2(&subject, sizeof subject),
                      is_scratch(finding) ? WEAK_SCRATCH
                      : is_long           ? WEAK_LONG_NOTES
                                          : WEAK_OTHER};
}

// Weak patterns come first, and then the lanes that are unsteady or off.
void coach_read_advice(ReplayAdvice *advice) {
    static const FindingKind KINDS[] = {FINDING_WEAK_PATTERN, FINDING_LANE_SPREAD,
                                        FINDING_LANE_BIAS};
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    ScoreFilter latest = {.limited = true, .limit = ADVICE_PLAYS};
    g_autoptr(Findings) findings = scores ? findings_load(scores, &latest, NULL) : NULL;
    advice->measure = measure_weakness;
    for (size_t kind = 0; findings && kind < G_N_ELEMENTS(KINDS); kind++)
        for (guint i = 0; i < findings->list->len && advice->aim_count < MOST_TRAINING_AIMS; i++)
            if (g_array_index(findings->list, Finding, i).kind == KINDS[kind])
                add_aim(advice, &g_array_index(findings->list, Finding, i));
}

GPtrArray *coach_read_near_lamps(void) {
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    g_autoptr(GArray) lamps = scores ? next_lamps_load(scores, NULL, ADVICE_CHARTS, NULL) : NULL;
    GPtrArray *near_lamps = g_ptr_array_new_with_free_func(near_lamp_free);
    for (guint i = 0; lamps && i < lamps->len; i++) {
        const NextLamp *next = &g_array_index(lamps, NextLamp, i);
        NearLamp near = {g_strdup(next->play->chart.sha256), next_lamp_words(next),
                         (int)next->next + 1, next->notes_short};
        g_ptr_array_add(near_lamps, g_memdup2(&near, sizeof near));
    }
    return near_lamps;
}

// ---- Skill over time ----

static void add_entry(GArray *bests, GHashTable *places, const TimelineEntry *entry) {
    if (entry->result.lamp == NO_LAMP)
        return;
    if (!g_hash_table_contains(places, entry->chart)) {
        PastBest first = {entry->chart->sha256, entry->chart->md5, {.bp = SCORE_NONE}};
        g_hash_table_insert(places, (void *)entry->chart, GUINT_TO_POINTER(bests->len));
        g_array_append_val(bests, first);
    }
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, entry->chart));
    ChartSummary *best = &g_array_index(bests, PastBest, place).best;
    Standings now = standings_best_of(entry->before, entry->result);
    best->last_played_at = entry->time;
    if (now.lamp + 1 < best->lamp_rank) // under other rules
        return;
    best->lamp_rank = now.lamp + 1;
    best->bp = now.bp;
    best->max_ex_score = now.max_ex_score;
}

static void add_point(SkillCurve *curve, int64_t time, Skill skill) {
    SkillPoint *point = &curve->points[curve->count++];
    point->time = time;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        point->levels[goal] = skill.levels[goal];
        g_strlcpy(point->labels[goal], skill.labels[goal], sizeof point->labels[goal]);
    }
}

static bool is_set(const atomic_bool *flag) {
    return flag && *flag;
}

SkillCurve *coach_read_skill(ScoreDb *scores, const Timeline *timeline,
                             const atomic_bool *cancelled) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    g_autoptr(Catalog) catalog =
        g_file_test(config->database, G_FILE_TEST_EXISTS) ? catalog_load(config, NULL) : NULL;
    catalog = catalog ? catalog : catalog_new_empty();
    if (is_set(cancelled))
        return NULL;
    g_autoptr(GPtrArray) tables = table_store_load(config, NULL);
    g_autoptr(ScoreSummaries) summaries = scores_load_summaries(scores, NULL);
    if (is_set(cancelled))
        return NULL;
    g_autoptr(Chances) chances = chances_new(catalog, tables, summaries, unix_now());

    g_autofree SkillCurve *curve = g_new0(SkillCurve, 1);
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(PastBest));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    LevelDays days = level_days_of(timeline);
    size_t next = 0;
    for (int day = 0; day < days.count; day++) {
        if (is_set(cancelled))
            return NULL;
        for (TimelineEntry entry; level_days_take(&days, day, timeline, &next, &entry);)
            add_entry(bests, places, &entry);
        Skill skill = chances_past_skill(chances, bests);
        if (skill.scale) {
            g_utf8_strncpy(curve->scale, skill.scale, sizeof curve->scale / 4 - 1);
            add_point(curve, days.ends[day], skill);
        }
    }
    return g_steal_pointer(&curve);
}

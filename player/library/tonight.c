#include "library/tonight.h"

#include "base/rng.h"
#include "base/unix_time.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const PICK_KIND_NAMES[PICK_KINDS] = {"warm_up", "new_lamp", "training", "old_best"};

enum { WARM_UPS = 3, NEW_LAMPS = 6, NEAR_LAMPS = 3, TRAININGS = 4, OLD_BESTS = 3 };
enum { OLD_DAYS = 60, EASE_CLASSES = 12, CHARTS_READ = 96 };
#define LEAST_CHANCE 0.25 // of a lamp that is worth an evening

typedef struct {
    const LibraryChart *chart;
    const ChartChances *chances;
    double ease;  // of a chart like it: the sum of its usual chances
    double luck;  // 0 to 1, for this day
    double merit; // in the part that is being chosen; the highest first, and NAN never
    double shares[MOST_TRAINING_AIMS]; // of its notes, that each aim is about
} Candidate;

typedef struct {
    const Catalog *catalog;
    int64_t now, newest; // the second is that of the latest play
    Candidate *first, *end;
    GHashTable *songs; // that have a pick
    GArray *picks;
    double comfort; // the ease of the median chart that the player has cleared lately
    // The mean score rate of the latest bests, on charts no easier than each class; or NAN.
    double rates[EASE_CLASSES];
} Planner;

static int percent(double share) {
    return (int)CLAMP(lround(100 * share), 1, 99);
}

static bool is_cleared(const Candidate *candidate) {
    return chart_chances_next_goal(candidate->chances) > GOAL_EASY;
}

// ---- The candidates ----

// Those of the key modes that the player has been playing.
static GArray *gather(const Catalog *catalog, const Chances *chances, int64_t now) {
    double activity[MODE_COUNT] = {0}, most = 0;
    for (size_t i = 0; i < catalog->chart_count; i++) {
        const LibraryChart *chart = &catalog->charts[i];
        if (chart->mode >= 0 && chart->mode < MODE_COUNT) {
            activity[chart->mode] += chances_of_chart(chances, chart)->freshness;
            most = MAX(most, activity[chart->mode]);
        }
    }
    // A day begins at six in the morning, so that an evening keeps its charts past midnight.
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(now);
    int64_t local = now + (time ? g_date_time_get_utc_offset(time) / G_USEC_PER_SEC : 0);
    uint64_t day = (uint64_t)((local - DAY_S / 4) / DAY_S);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (size_t i = 0; i < catalog->chart_count; i++) {
        const LibraryChart *chart = &catalog->charts[i];
        const ChartChances *of_chart = chances_of_chart(chances, chart);
        if (!of_chart->is_known || !chart->is_available || chart->notes == 0 ||
            catalog_first_copy(catalog, chart) != i || chart->mode < 0 ||
            chart->mode >= MODE_COUNT || activity[chart->mode] < most / 4)
            continue;
        Rng rng = rng_keyed(day, g_str_hash(chart->sha256), 0);
        Candidate candidate = {chart, of_chart, .luck = rng_unit(&rng)};
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            candidate.ease += of_chart->usual[goal];
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}

static int easiest_first(const void *a, const void *b) {
    double first = (*(const Candidate *const *)a)->ease,
           second = (*(const Candidate *const *)b)->ease;
    return (first < second) - (first > second);
}

// The ease that this share of the player's clears exceed, with the fresh ones counting for more.
static double ease_of_clears(const Planner *planner, double share) {
    g_autoptr(GPtrArray) clears = g_ptr_array_new();
    double left = 0;
    for (Candidate *each = planner->first; each < planner->end; each++) {
        if (is_cleared(each)) {
            g_ptr_array_add(clears, each);
            left += share * each->chances->freshness;
        }
    }
    g_ptr_array_sort(clears, easiest_first);
    for (guint i = 0; i < clears->len; i++) {
        const Candidate *clear = clears->pdata[i];
        left -= clear->chances->freshness;
        if (left <= 0)
            return clear->ease;
    }
    return GOAL_COUNT;
}

static bool is_taken(const Planner *planner, const LibraryChart *chart) {
    return g_hash_table_contains(planner->songs, catalog_song_of(planner->catalog, chart));
}

// The candidate of most merit whose song has no pick yet, or NULL.
static const Candidate *find_best(const Planner *planner) {
    const Candidate *best = NULL;
    for (Candidate *each = planner->first; each < planner->end; each++) {
        if (each->merit > (best ? best->merit : -INFINITY) && !is_taken(planner, each->chart))
            best = each;
    }
    return best;
}

// Takes the pick's reason.
static void add_pick(Planner *planner, Pick pick) {
    g_hash_table_add(planner->songs, (Song *)catalog_song_of(planner->catalog, pick.chart));
    g_array_append_val(planner->picks, pick);
}

// A table's levels are far more reliable than a chart's own.
static double table_bonus(const Candidate *candidate) {
    return candidate->chances->level ? 0.2 : 0;
}

// ---- Warm-ups ----

static void pick_warm_ups(Planner *planner) {
    const double longest_s = 240;
    for (int i = 0; i < WARM_UPS; i++) {
        double ease = ease_of_clears(planner, 0.1 + 0.2 * i);
        for (Candidate *each = planner->first; each < planner->end; each++) {
            bool fits = is_cleared(each) && each->chart->length_s <= longest_s &&
                        each->ease >= planner->comfort;
            each->merit = fits ? 0.1 * each->luck - fabs(each->ease - ease) : NAN;
        }
        const Candidate *best = find_best(planner);
        if (best)
            add_pick(planner,
                     (Pick){best->chart, PICK_WARM_UP,
                            .reason = g_strdup(_("Cleared before, and below your limit"))});
    }
}

// ---- New lamps ----

// The hardest lamp that is likely, or else the next one.
static Goal goal_of(const Candidate *candidate) {
    Goal goal = chart_chances_next_goal(candidate->chances);
    while (goal + 1 < GOAL_COUNT && candidate->chances->goals[goal + 1] >= 0.7)
        goal++;
    return goal;
}

static double goal_chance(const Candidate *candidate) {
    Goal goal = goal_of(candidate);
    return goal < GOAL_COUNT ? candidate->chances->goals[goal] : NAN;
}

// Lamps above hard have no chance to go by.
static bool is_within_reach(const ChartChances *chart, const NearLamp *near) {
    Goal next = chart_chances_next_goal(chart);
    return chart->best && chart->best->lamp_rank < near->lamp_rank &&
           (next == GOAL_COUNT || chart->goals[next] >= LEAST_CHANCE);
}

static int pick_near_lamps(Planner *planner, const Chances *chances) {
    const GPtrArray *near_lamps = chances_near_lamps(chances);
    int count = 0;
    for (guint i = 0; near_lamps && i < near_lamps->len && count < NEAR_LAMPS; i++) {
        const NearLamp *near = near_lamps->pdata[i];
        const LibraryChart *chart = catalog_find_chart(planner->catalog, near->sha256);
        if (!chart || !chart->is_available || is_taken(planner, chart) ||
            !is_within_reach(chances_of_chart(chances, chart), near))
            continue;
        add_pick(planner, (Pick){chart, PICK_NEW_LAMP,
                                 g_strdup_printf(_("Your cleanest play: %s"), near->words),
                                 near->lamp_rank});
        count++;
    }
    return count;
}

// A chart that was never played, and is easier than most of the player's clears, is no news.
static void pick_new_lamps(Planner *planner, int count) {
    for (Candidate *each = planner->first; each < planner->end; each++) {
        bool fits = goal_chance(each) >= LEAST_CHANCE &&
                    (each->chances->best || each->ease <= planner->comfort);
        each->merit = fits ? goal_chance(each) + table_bonus(each) + 0.05 * each->luck : NAN;
    }
    for (const Candidate *best; count > 0 && (best = find_best(planner)); count--) {
        const ChartSummary *score = best->chances->best;
        const char *lamp = GOAL_NAMES[goal_of(best)];
        int chance = percent(goal_chance(best));
        char *reason =
            !score ? g_strdup_printf(_("%d%% for %s, and not played yet"), chance, lamp)
            : score->bp == SCORE_NONE
                ? g_strdup_printf(_("%d%% for %s"), chance, lamp)
                : g_strdup_printf(_("%d%% for %s, with your BP at %d"), chance, lamp, score->bp);
        add_pick(planner,
                 (Pick){best->chart, PICK_NEW_LAMP, reason, goal_lamp_rank(goal_of(best))});
    }
}

// ---- Training ----

static int by_merit(const void *a, const void *b) {
    double first = (*(const Candidate *const *)a)->merit,
           second = (*(const Candidate *const *)b)->merit;
    return (first < second) - (first > second);
}

// The charts that the player can get through, those around their level first.
static GPtrArray *list_trainable(Planner *planner) {
    GPtrArray *trainable = g_ptr_array_new();
    for (Candidate *each = planner->first; each < planner->end; each++) {
        each->merit = each->luck + table_bonus(each) - fabs(each->ease - planner->comfort);
        if (each->chances->usual[GOAL_EASY] >= 0.3 || is_cleared(each))
            g_ptr_array_add(trainable, each);
    }
    g_ptr_array_sort(trainable, by_merit);
    return trainable;
}

// How many of those are measured for an aim: few, where only their files tell.
static guint sample_size(const GPtrArray *trainable, const TrainingAim *aim) {
    guint most = aim->kind == WEAK_OTHER ? CHARTS_READ : MAX(trainable->len / 4, CHARTS_READ);
    return MIN(trainable->len, most);
}

static void measure_shares(const GPtrArray *trainable, const ReplayAdvice *advice) {
    for (guint i = 0; i < trainable->len; i++) {
        Candidate *each = trainable->pdata[i];
        const LibraryChart *listed = each->chart;
        g_autoptr(Chart) chart = NULL;
        for (int j = 0; j < advice->aim_count; j++) {
            const TrainingAim *aim = &advice->aims[j];
            if (i >= sample_size(trainable, aim))
                continue;
            if (aim->kind != WEAK_OTHER) {
                int notes = aim->kind == WEAK_SCRATCH ? listed->scratch_notes : listed->long_notes;
                each->shares[j] = (double)notes / listed->notes;
                continue;
            }
            if (!chart)
                chart =
                    chart_load(listed->path, &(ChartOptions){.skips_background = true}, NULL, NULL);
            each->shares[j] = chart ? advice->measure(aim->subject, chart) : 0;
        }
    }
}

// That which two thirds of the measured charts reach.
static double usual_share(const GPtrArray *trainable, const ReplayAdvice *advice, int aim) {
    g_autoptr(GPtrArray) sample = g_ptr_array_new();
    for (guint i = 0; i < sample_size(trainable, &advice->aims[aim]); i++) {
        Candidate *each = trainable->pdata[i];
        each->merit = each->shares[aim];
        g_ptr_array_add(sample, each);
    }
    g_ptr_array_sort(sample, by_merit);
    return sample->len > 0 ? ((Candidate *)sample->pdata[sample->len * 2 / 3])->merit : 0;
}

// The weaknesses take turns. A chart trains one only if it has clearly more of it than most do.
static void pick_training(Planner *planner, const ReplayAdvice *advice) {
    g_autoptr(GPtrArray) trainable = list_trainable(planner);
    measure_shares(trainable, advice);
    double too_easy = ease_of_clears(planner, 0.25);
    for (int turn = 0, count = 0; turn < TRAININGS * advice->aim_count && count < TRAININGS;
         turn++) {
        int aim = turn % advice->aim_count;
        double usual = usual_share(trainable, advice, aim);
        for (Candidate *each = planner->first; each < planner->end; each++)
            each->merit = each->shares[aim] > 1.1 * usual + 0.01
                              ? (each->shares[aim] - usual) * (each->ease > too_easy ? 0.5 : 1)
                              : NAN;
        const Candidate *best = find_best(planner);
        if (!best)
            continue;
        char *reason = g_strdup_printf(_("%s: %d%% of its notes"), advice->aims[aim].words,
                                       percent(best->shares[aim]));
        add_pick(planner, (Pick){best->chart, PICK_TRAINING, .reason = reason});
        count++;
    }
}

// ---- Old bests ----

static bool is_old(const Planner *planner, const Candidate *candidate) {
    const ChartSummary *best = candidate->chances->best;
    return best && planner->newest > 0 &&
           planner->newest - best->last_played_at >= (int64_t)OLD_DAYS * DAY_S;
}

static double rate_of(const Candidate *candidate) {
    const ChartSummary *best = candidate->chances->best;
    return best && best->ex_score > 0 && best->max_ex_score > 0
               ? (double)best->ex_score / best->max_ex_score
               : NAN;
}

static int class_of(const Candidate *candidate) {
    return (int)CLAMP(candidate->ease / GOAL_COUNT * EASE_CLASSES, 0, EASE_CLASSES - 1);
}

static void measure_rates(Planner *planner) {
    enum { LEAST_CHARTS = 5 };
    double sums[EASE_CLASSES] = {0}, counts[EASE_CLASSES] = {0}, sum = 0, count = 0;
    for (Candidate *each = planner->first; each < planner->end; each++) {
        if (is_cleared(each) && !is_old(planner, each) && !isnan(rate_of(each))) {
            sums[class_of(each)] += rate_of(each);
            counts[class_of(each)]++;
        }
    }
    for (int i = 0; i < EASE_CLASSES; i++) {
        sum += sums[i];
        count += counts[i];
        planner->rates[i] = count >= LEAST_CHARTS ? sum / count : NAN;
    }
}

static char *age_words(const Planner *planner, const ChartSummary *best) {
    int months = (int)((planner->now - best->last_played_at) / DAY_S / 30);
    return best->last_played_at > 0
               ? g_strdup_printf(ngettext("%d month ago", "%d months ago", months), months)
               : g_strdup(_("Imported"));
}

static void pick_old_bests(Planner *planner) {
    const double least_gain = 0.03, most_gain = 0.3;
    measure_rates(planner);
    for (Candidate *each = planner->first; each < planner->end; each++) {
        double gain = planner->rates[class_of(each)] - rate_of(each);
        double merit = goal_chance(each) >= 0.5                 ? goal_chance(each)
                       : is_cleared(each) && gain >= least_gain ? 0.3 + fmin(gain, most_gain)
                                                                : NAN;
        each->merit = is_old(planner, each) ? merit + table_bonus(each) + 0.2 * each->luck : NAN;
    }
    const Candidate *best = NULL;
    for (int i = 0; i < OLD_BESTS && (best = find_best(planner)); i++) {
        g_autofree char *age = age_words(planner, best->chances->best);
        Pick pick = {best->chart, .kind = PICK_OLD_BEST};
        if (goal_chance(best) >= 0.5) {
            pick.lamp_rank = goal_lamp_rank(goal_of(best));
            pick.reason = g_strdup_printf(_("%s, and now %d%% for %s"), age,
                                          percent(goal_chance(best)), GOAL_NAMES[goal_of(best)]);
        } else {
            pick.reason =
                g_strdup_printf(_("%s: you scored %d%%, and now get %d%% on its like"), age,
                                percent(rate_of(best)), percent(planner->rates[class_of(best)]));
        }
        add_pick(planner, pick);
    }
}

// ---- The plan ----

static void pick_clear(void *pick) {
    g_free(((Pick *)pick)->reason);
}

static int by_kind(const void *a, const void *b) {
    return (int)((const Pick *)a)->kind - (int)((const Pick *)b)->kind;
}

GArray *tonight_plan(const LibraryConfig *config, const Catalog *catalog, const Chances *chances,
                     int64_t now) {
    g_autoptr(GArray) candidates = gather(catalog, chances, now);
    g_autoptr(GHashTable) songs = g_hash_table_new(NULL, NULL);
    Planner planner = {catalog, now, .songs = songs,
                       .picks = g_array_new(FALSE, FALSE, sizeof(Pick))};
    g_array_set_clear_func(planner.picks, pick_clear);
    if (candidates->len == 0)
        return planner.picks;
    planner.first = &g_array_index(candidates, Candidate, 0);
    planner.end = planner.first + candidates->len;
    for (const Candidate *each = planner.first; each < planner.end; each++) {
        if (each->chances->best)
            planner.newest = CLAMP(each->chances->best->last_played_at, planner.newest, now);
    }
    planner.comfort = ease_of_clears(&planner, 0.5);

    ReplayAdvice advice = {0};
    if (config->read_advice)
        config->read_advice(&advice);
    // The parts with the fewest charts to choose from choose first.
    if (advice.aim_count > 0)
        pick_training(&planner, &advice);
    int near_lamps = pick_near_lamps(&planner, chances);
    pick_old_bests(&planner);
    pick_warm_ups(&planner);
    pick_new_lamps(&planner, NEW_LAMPS - near_lamps);
    g_array_sort(planner.picks, by_kind); // it is stable
    for (int i = 0; i < advice.aim_count; i++) {
        g_free(advice.aims[i].words);
        g_free(advice.aims[i].subject);
    }
    return planner.picks;
}

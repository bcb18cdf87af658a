#include "library/chances.h"

#include "base/modes.h"
#include "base/unix_time.h"

#include <math.h>

const char *const GOAL_NAMES[GOAL_COUNT] = {"easy", "normal", "hard"};

typedef struct {
    const char *name;
    const char *prefix; // before a number on it; NULL where the numbers only count named levels
    enum { LADDER_TABLE, LADDER_PLAY_LEVEL, LADDER_DENSITY } kind;
    GArray *rungs;
    GPtrArray *titles; // of a table's rungs
    GArray *members;   // of Member
    double lamps;      // that it rests on
    double activity;   // their freshness, summed
    double weight;     // against the other ladders of a chart
} Ladder;

typedef struct {
    ChartChances *chart;
    guint rung;
} Member;

struct Chances {
    const Catalog *catalog;
    // The catalog's come first, by index, of which only first copies are used. Then the tables'
    // other charts.
    ChartChances *charts;
    size_t count;
    GHashTable *unowned; // by either hash
    GHashTable *twins;   // a hash's other one, from the rows that give both
    GPtrArray *of_tables;
    GPtrArray *ladders;
    const Ladder *main;
    GPtrArray *near_lamps; // or NULL
    GStringChunk *texts;
    int64_t newest; // the time of the latest lamp
    double bp_trust;
};

static double logit(double chance) {
    chance = CLAMP(chance, 1e-4, 1 - 1e-4);
    return log(chance / (1 - chance));
}

static double logistic(double logit) {
    return 1 / (1 + exp(-logit));
}

// ---- The charts ----

static const char *hash_or_twin(const Chances *chances, const char *hash, const char *other) {
    if (hash && *hash)
        return hash;
    const char *twin = other ? g_hash_table_lookup(chances->twins, other) : NULL;
    return twin ? twin : "";
}

static ChartChances *find_chart(const Chances *chances, const char *sha256, const char *md5) {
    const char *hashes[] = {hash_or_twin(chances, sha256, md5), hash_or_twin(chances, md5, sha256)};
    for (size_t i = 0; i < G_N_ELEMENTS(hashes); i++) {
        const LibraryChart *owned = catalog_find_chart(chances->catalog, hashes[i]);
        ChartChances *chart = owned ? &chances->charts[catalog_first_copy(chances->catalog, owned)]
                                    : g_hash_table_lookup(chances->unowned, hashes[i]);
        if (chart)
            return chart;
    }
    return NULL;
}

static ChartChances *take_entry(Chances *chances, const TableLevel *level,
                                const TableEntry *entry) {
    ChartChances *chart = find_chart(chances, entry->sha256, entry->md5);
    if (!chart) {
        chart = &chances->charts[chances->count++];
        chart->sha256 = hash_or_twin(chances, entry->sha256, entry->md5);
        chart->md5 = hash_or_twin(chances, entry->md5, entry->sha256);
        if (*chart->sha256)
            g_hash_table_insert(chances->unowned, (char *)chart->sha256, chart);
        if (*chart->md5)
            g_hash_table_insert(chances->unowned, (char *)chart->md5, chart);
    }
    if (!chart->entry) {
        chart->entry = entry;
        chart->level = level;
        g_ptr_array_add(chances->of_tables, chart);
    }
    return chart;
}

// LR2's scores and older tables have only an MD5, and beatoraja's scores only a SHA-256. Returns
// how many rows the tables have.
static size_t pair_hashes(Chances *chances, const GPtrArray *tables) {
    size_t rows = 0;
    for (guint i = 0; i < tables->len; i++) {
        const GArray *levels = ((const Table *)tables->pdata[i])->levels;
        for (guint j = 0; j < levels->len; j++) {
            const GArray *entries = g_array_index(levels, TableLevel, j).entries;
            for (guint k = 0; k < entries->len; k++, rows++) {
                const TableEntry *entry = &g_array_index(entries, TableEntry, k);
                if (!*entry->sha256 || !*entry->md5)
                    continue;
                g_hash_table_insert(chances->twins, (char *)entry->sha256, (char *)entry->md5);
                g_hash_table_insert(chances->twins, (char *)entry->md5, (char *)entry->sha256);
            }
        }
    }
    return rows;
}

// ---- The ladders ----

static void ladder_free(void *data) {
    Ladder *ladder = data;
    g_array_unref(ladder->rungs);
    g_ptr_array_unref(ladder->titles);
    g_array_unref(ladder->members);
    g_free(ladder);
}

static Ladder *add_ladder(Chances *chances, Ladder named) {
    named.rungs = g_array_new(FALSE, TRUE, sizeof(Rung));
    named.titles = g_ptr_array_new();
    named.members = g_array_new(FALSE, FALSE, sizeof(Member));
    Ladder *ladder = g_memdup2(&named, sizeof named);
    g_ptr_array_add(chances->ladders, ladder);
    return ladder;
}

static Rung *rung_at(const Ladder *ladder, guint index) {
    return &g_array_index(ladder->rungs, Rung, index);
}

static void add_member(Ladder *ladder, ChartChances *chart, guint rung) {
    Member member = {chart, rung};
    g_array_append_val(ladder->members, member);
}

// A level's name, as in "11+", "-1" or "sub3". Some tables hold several series, each with its word.
typedef struct {
    const TableLevel *level;
    const char *series; // what stands before the number; NULL if there is none
    double number;
} LevelName;

static LevelName read_name(Chances *chances, const TableLevel *level) {
    g_autofree char *name = g_utf8_normalize(level->name, -1, G_NORMALIZE_NFKC);
    size_t start = name ? strcspn(name, "0123456789") : 0;
    if (!name || !name[start])
        return (LevelName){level, NULL, NAN};
    g_autofree char *digits = g_strndup(name + start, MIN(strspn(name + start, "0123456789."), 12));
    const char *rest = name + start + strlen(digits);
    bool is_negative = start == 1 && name[0] == '-';
    double shade = *rest == '+' ? 0.5 : g_str_equal(rest, "-") ? -0.25 : 0;
    name[is_negative ? 0 : start] = '\0';
    return (LevelName){level, g_string_chunk_insert_const(chances->texts, name),
                       g_ascii_strtod(digits, NULL) * (is_negative ? -1 : 1) + shade};
}

static int by_number(const void *a, const void *b) {
    double first = ((const LevelName *)a)->number, second = ((const LevelName *)b)->number;
    return isnan(first) || isnan(second) ? !isnan(second) - !isnan(first)
                                         : (first > second) - (first < second);
}

static int size_of_series(GHashTable *sizes, const char *series) {
    return series ? GPOINTER_TO_INT(g_hash_table_lookup(sizes, series)) : 0;
}

// The levels of a table with their numbers, and those without last. A table that mostly has none
// is one series in the order that it gives.
static GArray *number_levels(Chances *chances, const Table *table) {
    enum { SHORTEST_SERIES = 2, MOST_SERIES = 8 };
    GArray *names = g_array_new(FALSE, FALSE, sizeof(LevelName));
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < table->levels->len; i++) {
        LevelName name = read_name(chances, &g_array_index(table->levels, TableLevel, i));
        g_array_append_val(names, name);
        int size = size_of_series(sizes, name.series);
        if (name.series && (size > 0 || g_hash_table_size(sizes) < MOST_SERIES))
            g_hash_table_insert(sizes, (char *)name.series, GINT_TO_POINTER(size + 1));
    }
    guint numbered = 0;
    for (guint i = 0; i < names->len; i++) {
        LevelName *name = &g_array_index(names, LevelName, i);
        if (size_of_series(sizes, name->series) < SHORTEST_SERIES)
            *name = (LevelName){name->level, NULL, NAN};
        numbered += name->series != NULL;
    }
    for (guint i = 0; i < names->len && 2 * numbered < names->len; i++) {
        LevelName *name = &g_array_index(names, LevelName, i);
        *name = (LevelName){name->level, NULL, i};
    }
    g_array_sort(names, by_number);
    return names;
}

static const char *prefix_of(Chances *chances, const LevelName *name) {
    const TableLevel *level = name->level;
    g_autofree char *tag = g_strndup(level->title, strlen(level->title) - strlen(level->name));
    g_autofree char *prefix = g_strconcat(tag, name->series, NULL);
    return name->series ? g_string_chunk_insert(chances->texts, prefix) : NULL;
}

static void add_table(Chances *chances, const Table *table) {
    for (guint i = 0; i < table->levels->len; i++) { // in the table's own order
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        for (guint j = 0; j < level->entries->len; j++)
            take_entry(chances, level, &g_array_index(level->entries, TableEntry, j));
    }
    g_autoptr(GArray) names = number_levels(chances, table);
    g_autoptr(GHashTable) by_series = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < names->len; i++) {
        const LevelName *name = &g_array_index(names, LevelName, i);
        const char *series =
            name->series ? name->series : g_array_index(names, LevelName, 0).series;
        Ladder *ladder = g_hash_table_lookup(by_series, series);
        if (!ladder) {
            ladder = add_ladder(
                chances, (Ladder){table->name, prefix_of(chances, name), .kind = LADDER_TABLE});
            g_hash_table_insert(by_series, (char *)series, ladder);
        }
        for (guint j = 0; j < name->level->entries->len; j++) {
            const TableEntry *entry = &g_array_index(name->level->entries, TableEntry, j);
            add_member(ladder, take_entry(chances, name->level, entry), ladder->rungs->len);
        }
        g_array_append_vals(ladder->rungs, &(Rung){.number = name->number}, 1);
        g_ptr_array_add(ladder->titles, (char *)name->level->title);
    }
}

enum { HIGHEST_PLAY_LEVEL = 30, DENSITY_RUNGS = 24 };

// The two ladders of a key mode. A #PLAYLEVEL of 0 or 99 says nothing, and is rung 0.
static void add_mode(Chances *chances, Mode mode) {
    const Catalog *catalog = chances->catalog;
    Ladder *levels =
        add_ladder(chances, (Ladder){mode_name(mode), "Lv. ", .kind = LADDER_PLAY_LEVEL});
    Ladder *densities = add_ladder(chances, (Ladder){mode_name(mode), "", .kind = LADDER_DENSITY});
    int highest = 0;
    for (size_t i = 0; i < catalog->chart_count; i++) {
        const LibraryChart *chart = &catalog->charts[i];
        if (chart->mode != (int)mode || catalog_first_copy(catalog, chart) != i)
            continue;
        int level = chart->level > 0 && chart->level <= HIGHEST_PLAY_LEVEL ? chart->level : 0;
        highest = MAX(highest, level);
        add_member(levels, &chances->charts[i], (guint)level);
        // A note a second more is felt less, the more there are.
        double density = 3.5 * sqrt(MAX(chart->notes, 0) / MAX(chart->length_s, 1));
        add_member(densities, &chances->charts[i], (guint)MIN(density, DENSITY_RUNGS - 1));
    }
    for (int level = 0; level <= highest; level++)
        g_array_append_vals(levels->rungs, &(Rung){.number = level > 0 ? (double)level : NAN}, 1);
    for (int rung = 0; rung < DENSITY_RUNGS; rung++)
        g_array_append_vals(densities->rungs, &(Rung){.number = rung}, 1);
}

// ---- What a score says ----

#define HALF_LIFE_S (180.0 * DAY_S)
#define LEAST_FRESHNESS 0.1

static bool has_lamp(const ChartSummary *best) {
    return best && best->lamp_rank > 0;
}

// Ages count from the latest lamp, so a break forgets nothing. A lamp without a date is an old one,
// unless all are.
static double freshness_of(const ChartSummary *best, int64_t newest) {
    double age_s = fmax((double)(newest - best->last_played_at), 0);
    return LEAST_FRESHNESS + (1 - LEAST_FRESHNESS) * exp2(-age_s / HALF_LIFE_S);
}

// What the lowest BP says of a goal, in logits. NAN if it is unknown, or so high that it is
// probably that of a play which ended early, whose notes not reached count as missed.
static double bp_logit(const ChartSummary *best, Goal goal) {
    static const double EVEN_PERCENT[GOAL_COUNT] = {4.8, 3.6, 2.8};
    const double most_percent = 20, slope = 3.5, most_logits = 5;
    double percent = best->bp * 200.0 / MAX(best->max_ex_score, 1);
    if (best->bp == SCORE_NONE || best->max_ex_score <= 0 || percent > most_percent)
        return NAN;
    return fmin(slope * log(EVEN_PERCENT[goal] / fmax(percent, 0.1)), most_logits);
}

// BP counts as far as the charts with a low one were indeed cleared.
static double measure_bp_trust(const Chances *chances) {
    double low = 2, cleared = 2;
    for (size_t i = 0; i < chances->count; i++) {
        const ChartSummary *best = chances->charts[i].best;
        bool is_low = has_lamp(best) && bp_logit(best, GOAL_EASY) > 1.5;
        low += is_low;
        cleared += is_low && best->lamp_rank >= goal_lamp_rank(GOAL_EASY);
    }
    return CLAMP((cleared / low - 0.6) / 0.25, 0, 1);
}

typedef struct {
    guint rung;
    const ChartSummary *best;
    double freshness;
} Evidence;

static double goals_reached(const Evidence *lamp) {
    return CLAMP(lamp->best->lamp_rank + 1 - goal_lamp_rank(GOAL_EASY), 0, GOAL_COUNT) /
           (double)GOAL_COUNT;
}

// How plainly the player has changed, 0 to 1: whether the fresh lamps of a rung differ from its old
// ones. Worse ones must differ far more, since the latest are also those that had the fewest tries.
static double measure_change(guint rung_count, const Evidence *lamps, guint count) {
    typedef struct {
        double count, x, y, xx, xy, yy;
    } Moments;
    g_autofree Moments *sums = g_new0(Moments, rung_count);
    for (const Evidence *lamp = lamps; lamp < lamps + count; lamp++) {
        double x = lamp->freshness, y = goals_reached(lamp);
        sums[lamp->rung].count++;
        sums[lamp->rung].x += x;
        sums[lamp->rung].y += y;
        sums[lamp->rung].xx += x * x;
        sums[lamp->rung].xy += x * y;
        sums[lamp->rung].yy += y * y;
    }
    double covariance = 0, by_chance = 0, at_most = 0;
    for (guint i = 0; i < rung_count; i++) {
        double tries = fmax(sums[i].count, 1);
        double spreads = fmax((sums[i].xx - sums[i].x * sums[i].x / tries) *
                                  (sums[i].yy - sums[i].y * sums[i].y / tries),
                              0);
        covariance += sums[i].xy - sums[i].x * sums[i].y / tries;
        by_chance += spreads / fmax(tries - 1, 1);
        at_most += sqrt(spreads);
    }
    if (by_chance < 1e-6)
        return 0;
    double sureness = CLAMP((fabs(covariance) / sqrt(by_chance) - 1) / 2, 0, 1);
    return covariance > 0 ? sureness : sureness * CLAMP((-covariance / at_most - 0.3) / 0.2, 0, 1);
}

// A fresh lamp outweighs the old ones of its rung: a little, or tenfold if the player has changed.
// A rung with only old ones keeps most of its weight, as nothing else tells how they fare there.
static void count_lamps(Rung *rungs, guint rung_count, const GArray *evidence) {
    if (evidence->len == 0)
        return;
    const Evidence *lamps = &g_array_index(evidence, Evidence, 0), *end = lamps + evidence->len;
    double power = 0.15 + 0.85 * measure_change(rung_count, lamps, evidence->len);
    typedef struct {
        double sum, squares, most;
    } Weights;
    g_autofree Weights *ages = g_new0(Weights, rung_count);
    for (const Evidence *lamp = lamps; lamp < end; lamp++) {
        double weight = pow(lamp->freshness, power);
        ages[lamp->rung].sum += weight;
        ages[lamp->rung].squares += weight * weight;
        ages[lamp->rung].most = MAX(ages[lamp->rung].most, weight);
    }
    for (const Evidence *lamp = lamps; lamp < end; lamp++) {
        guint rung = lamp->rung;
        double scale = fmin(ages[rung].sum / ages[rung].squares, 2 / ages[rung].most);
        double weight = pow(lamp->freshness, power) * scale * (1 + ages[rung].most) / 2;
        rungs[rung].tries += weight;
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            rungs[rung].clears[goal] += weight * (lamp->best->lamp_rank >= goal_lamp_rank(goal));
    }
}

// All BPs together count as a few tries: they tell most while lamps are few.
static void count_bps(Rung *rungs, const GArray *evidence, double trust) {
    double weight = trust * fmin(0.3, 3.0 / MAX(evidence->len, 1));
    for (guint i = 0; i < evidence->len; i++) {
        const Evidence *lamp = &g_array_index(evidence, Evidence, i);
        if (isnan(bp_logit(lamp->best, GOAL_EASY)))
            continue;
        rungs[lamp->rung].tries += weight;
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            rungs[lamp->rung].clears[goal] +=
                weight * (lamp->best->lamp_rank >= goal_lamp_rank(goal)
                              ? 1
                              : logistic(bp_logit(lamp->best, goal)));
    }
}

// ---- Fitting ----

static void fit(Ladder *ladder) {
    ladder_fit(rung_at(ladder, 0), ladder->rungs->len);
    double sharpness = ladder_sharpness(rung_at(ladder, 0), ladder->rungs->len);
    ladder->weight = (ladder->lamps + 0.1) / (ladder->lamps + 20) * (0.02 + sharpness * sharpness);
}

static void count_ladder(const Chances *chances, Ladder *ladder) {
    g_autoptr(GArray) evidence = g_array_new(FALSE, FALSE, sizeof(Evidence));
    for (guint i = 0; i < ladder->members->len; i++) {
        const Member *member = &g_array_index(ladder->members, Member, i);
        Evidence lamp = {member->rung, member->chart->best, member->chart->freshness};
        if (has_lamp(lamp.best))
            g_array_append_val(evidence, lamp);
        ladder->activity += lamp.freshness;
    }
    ladder->lamps = evidence->len;
    count_lamps(rung_at(ladder, 0), ladder->rungs->len, evidence);
    count_bps(rung_at(ladder, 0), evidence, chances->bp_trust);
}

// What a chart's ladders say of it. Only those of the best standing are heard.
typedef struct {
    enum { UNHEARD, FROM_PRIOR, FROM_OWN_FIGURES, FROM_TABLE } standing;
    double weight, sums[GOAL_COUNT];
} Opinion;

static void hear(const Chances *chances, const Ladder *ladder, Opinion *opinions) {
    for (guint i = 0; i < ladder->members->len; i++) {
        const Member *member = &g_array_index(ladder->members, Member, i);
        const Rung *rung = rung_at(ladder, member->rung);
        bool is_placed = !isnan(rung->number) || rung->tries >= CHANCES_LEAST_LAMPS / 2.0;
        Opinion said = {.standing = ladder->lamps < CHANCES_LEAST_LAMPS || !is_placed ? FROM_PRIOR
                                    : ladder->kind == LADDER_TABLE                    ? FROM_TABLE
                                                                   : FROM_OWN_FIGURES};
        Opinion *opinion = &opinions[member->chart - chances->charts];
        if (said.standing > opinion->standing)
            *opinion = said;
        if (said.standing < opinion->standing)
            continue;
        opinion->weight += ladder->weight;
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            opinion->sums[goal] += ladder->weight * rung->chances[goal];
    }
}

enum { SELF_RELIANT_LAMPS = 30 };

// A table with few lamps learns from the charts that it shares with better known tables.
static void borrow(const Chances *chances, Ladder *ladder, const Opinion *opinions) {
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(Member));
    for (guint i = 0; i < ladder->members->len; i++) {
        const Member *member = &g_array_index(ladder->members, Member, i);
        if (opinions[member->chart - chances->charts].standing == FROM_TABLE &&
            !has_lamp(member->chart->best))
            g_array_append_val(shared, *member);
    }
    double tries = fmin(0.5 * shared->len, SELF_RELIANT_LAMPS - ladder->lamps);
    for (guint i = 0; i < shared->len; i++) {
        const Member *member = &g_array_index(shared, Member, i);
        const Opinion *opinion = &opinions[member->chart - chances->charts];
        Rung *rung = rung_at(ladder, member->rung);
        rung->tries += tries / shared->len;
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            rung->clears[goal] += tries / shared->len * opinion->sums[goal] / opinion->weight;
    }
    ladder->lamps += tries;
}

// People choose charts of a like challenge on every table, and keep to their gauges. So where a
// table has few lamps, those of the others count as some tries in the middle of them.
static void assume_habits(const Chances *chances, Ladder *ladder) {
    const double most_tries = 12;
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) played = g_array_new(FALSE, FALSE, sizeof(Member));
    for (guint i = 0; i < ladder->members->len; i++) {
        const Member *member = &g_array_index(ladder->members, Member, i);
        if (has_lamp(member->chart->best) && g_hash_table_add(own, member->chart))
            g_array_append_val(played, *member);
    }
    double lamps = 0, clears[GOAL_COUNT] = {0};
    for (guint i = 0; i < chances->of_tables->len; i++) {
        const ChartChances *chart = chances->of_tables->pdata[i];
        if (!has_lamp(chart->best) || g_hash_table_contains(own, chart))
            continue;
        lamps++;
        for (Goal goal = 0; goal < chart_chances_next_goal(chart); goal++)
            clears[goal]++;
    }
    const GArray *around = played->len > 0 ? played : ladder->members;
    if (around->len == 0)
        return;
    Rung *middle = rung_at(ladder, g_array_index(around, Member, around->len / 2).rung);
    if (isnan(middle->number))
        return;
    double share = (1 - ladder->lamps / SELF_RELIANT_LAMPS) * most_tries / (lamps + most_tries);
    middle->tries += share * lamps;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        middle->clears[goal] += share * clears[goal];
}

// A chart that was played and still lacks a lamp is harder for this player than its level says,
// unless its BP says otherwise. Both fade as the score grows old.
static double chance_after_playing(const Chances *chances, const ChartChances *chart, Goal goal) {
    if (chart->best->lamp_rank >= goal_lamp_rank(goal))
        return 1;
    Goal next = chart_chances_next_goal(chart); // the lamp that it has is a step on the way
    double usual = logit(chart->usual[goal] / (next > 0 ? fmax(chart->usual[next - 1], 1e-4) : 1));
    double by_bp = bp_logit(chart->best, goal);
    double heed = isnan(by_bp) ? 0 : 0.7 * chances->bp_trust;
    double own = heed > 0 ? heed * by_bp + (1 - heed) * (usual - 1) : usual - 1;
    return logistic(usual + (own - usual) * (0.3 + 0.7 * chart->freshness));
}

static void conclude(const Chances *chances, ChartChances *chart, const Opinion *opinion) {
    chart->is_known = opinion->standing > FROM_PRIOR;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        chart->usual[goal] =
            (float)(opinion->weight > 0 ? opinion->sums[goal] / opinion->weight : 0.5 / (1 + goal));
        chart->goals[goal] = has_lamp(chart->best)
                                 ? (float)chance_after_playing(chances, chart, goal)
                                 : chart->usual[goal];
    }
}

static bool is_better_scale(const Ladder *ladder, const Ladder *than) {
    if (ladder->lamps < CHANCES_LEAST_LAMPS || ladder->kind == LADDER_DENSITY ||
        isnan(rung_at(ladder, ladder->kind == LADDER_TABLE ? 0 : ladder->rungs->len - 1)->number))
        return false;
    return !than || (ladder->kind == than->kind ? ladder->activity > than->activity
                                                : ladder->kind == LADDER_TABLE);
}

static void fit_all(Chances *chances) {
    g_autofree Opinion *opinions = g_new0(Opinion, chances->count);
    g_autoptr(GPtrArray) borrowers = g_ptr_array_new();
    for (guint i = 0; i < chances->ladders->len; i++) {
        Ladder *ladder = chances->ladders->pdata[i];
        count_ladder(chances, ladder);
        if (is_better_scale(ladder, chances->main))
            chances->main = ladder;
        if (ladder->kind == LADDER_TABLE && ladder->lamps < SELF_RELIANT_LAMPS) {
            g_ptr_array_add(borrowers, ladder);
        } else if (ladder->kind == LADDER_TABLE || ladder->lamps >= CHANCES_LEAST_LAMPS) {
            fit(ladder);
            hear(chances, ladder, opinions);
        }
    }
    // The better known first, so that each can lend to the next.
    while (borrowers->len > 0) {
        guint next = 0;
        for (guint i = 1; i < borrowers->len; i++)
            if (((Ladder *)borrowers->pdata[i])->lamps > ((Ladder *)borrowers->pdata[next])->lamps)
                next = i;
        Ladder *ladder = g_ptr_array_remove_index(borrowers, next);
        borrow(chances, ladder, opinions);
        assume_habits(chances, ladder);
        fit(ladder);
        hear(chances, ladder, opinions);
    }
    for (size_t i = 0; i < chances->count; i++)
        conclude(chances, &chances->charts[i], &opinions[i]);
}

static void read_scores(Chances *chances, const ScoreSummaries *summaries, int64_t now) {
    const int64_t tomorrow = now + DAY_S; // a later date is a wrong clock's
    for (size_t i = 0; i < chances->count && summaries; i++) {
        ChartChances *chart = &chances->charts[i];
        chart->best =
            chart->sha256 ? score_summaries_find(summaries, chart->sha256, chart->md5) : NULL;
        if (has_lamp(chart->best) && chart->best->last_played_at <= tomorrow)
            chances->newest = MAX(chances->newest, chart->best->last_played_at);
    }
    for (size_t i = 0; i < chances->count; i++)
        if (has_lamp(chances->charts[i].best))
            chances->charts[i].freshness =
                (float)freshness_of(chances->charts[i].best, chances->newest);
    chances->bp_trust = measure_bp_trust(chances);
}

Chances *chances_new(const Catalog *catalog, const GPtrArray *tables,
                     const ScoreSummaries *summaries, int64_t now) {
    Chances *chances = g_atomic_rc_box_new(Chances);
    *chances = (Chances){
        .catalog = catalog,
        .count = catalog->chart_count,
        .unowned = g_hash_table_new(g_str_hash, g_str_equal),
        .twins = g_hash_table_new(g_str_hash, g_str_equal),
        .of_tables = g_ptr_array_new(),
        .ladders = g_ptr_array_new_with_free_func(ladder_free),
        .texts = g_string_chunk_new(256),
    };
    chances->charts = g_new0(ChartChances, catalog->chart_count + pair_hashes(chances, tables));
    for (size_t i = 0; i < catalog->chart_count; i++) {
        if (catalog_first_copy(catalog, &catalog->charts[i]) != i)
            continue;
        chances->charts[i].sha256 = catalog->charts[i].sha256;
        chances->charts[i].md5 = catalog->charts[i].md5;
    }
    for (guint i = 0; i < tables->len; i++)
        add_table(chances, tables->pdata[i]);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        add_mode(chances, mode);
    read_scores(chances, summaries, now);
    fit_all(chances);
    return chances;
}

void near_lamp_free(void *near_lamp) {
    NearLamp *near = near_lamp;
    g_free(near->sha256);
    g_free(near->words);
    g_free(near);
}

// A play that was good enough for a lamp outweighs its level and its BP, which cannot tell where
// the misses fell. By rule of thumb, four in five such plays can be repeated, and one in two that
// was three misses short can be bettered.
static void heed_near_lamp(Chances *chances, const NearLamp *near) {
    ChartChances *chart = find_chart(chances, near->sha256, NULL);
    double least = logistic(1.4 - 0.45 * near->notes_short);
    for (Goal goal = 0; chart && goal < GOAL_COUNT && goal_lamp_rank(goal) <= near->lamp_rank;
         goal++)
        chart->goals[goal] = fmaxf(chart->goals[goal], (float)least);
}

Chances *chances_load(const LibraryConfig *config, const Catalog *catalog, const GPtrArray *tables,
                      const ScoreSummaries *summaries) {
    Chances *chances = chances_new(catalog, tables, summaries, unix_now());
    chances->near_lamps = summaries && config->read_near_lamps ? config->read_near_lamps() : NULL;
    for (guint i = 0; chances->near_lamps && i < chances->near_lamps->len; i++)
        heed_near_lamp(chances, chances->near_lamps->pdata[i]);
    return chances;
}

Chances *chances_ref(Chances *chances) {
    return g_atomic_rc_box_acquire(chances);
}

static void chances_clear(void *data) {
    Chances *chances = data;
    g_free(chances->charts);
    g_hash_table_unref(chances->unowned);
    g_hash_table_unref(chances->twins);
    g_ptr_array_unref(chances->of_tables);
    g_ptr_array_unref(chances->ladders);
    g_clear_pointer(&chances->near_lamps, g_ptr_array_unref);
    g_string_chunk_free(chances->texts);
}

void chances_unref(Chances *chances) {
    if (chances)
        g_atomic_rc_box_release_full(chances, chances_clear);
}

// ---- Reading ----

Goal chart_chances_next_goal(const ChartChances *chart) {
    int rank = chart->best ? chart->best->lamp_rank : 0;
    return (Goal)CLAMP(rank + 1 - goal_lamp_rank(GOAL_EASY), 0, GOAL_COUNT);
}

const ChartChances *chances_of_chart(const Chances *chances, const LibraryChart *chart) {
    return &chances->charts[catalog_first_copy(chances->catalog, chart)];
}

const ChartChances *chances_of_entry(const Chances *chances, const TableEntry *entry) {
    return find_chart(chances, entry->sha256, entry->md5);
}

const GPtrArray *chances_of_tables(const Chances *chances) {
    return chances->of_tables;
}

const GPtrArray *chances_near_lamps(const Chances *chances) {
    return chances->near_lamps;
}

// A course gauge only has to last, which is a little easier than an easy clear. But a lamp is the
// best of many days, and a course needs all its charts on one, whether it is a good or a bad one.
double chances_of_course(const Chances *chances, const TableCourse *course) {
    static const double EARNED_LOGITS[GOAL_COUNT] = {2, 3, 4.5};
    static const struct {
        double logits, share;
    } DAYS[] = {{-1.7, 1 / 6.0}, {0, 4 / 6.0}, {1.7, 1 / 6.0}};
    double chance = 0;
    for (size_t day = 0; day < G_N_ELEMENTS(DAYS); day++) {
        double alive = DAYS[day].share;
        for (guint i = 0; i < course->charts->len; i++) {
            const ChartChances *chart =
                chances_of_entry(chances, &g_array_index(course->charts, TableEntry, i));
            Goal next = chart ? chart_chances_next_goal(chart) : GOAL_EASY;
            if (!chart || (!chart->is_known && next == GOAL_EASY))
                return NAN;
            double logits = logit(chart->goals[GOAL_EASY]) + 0.5;
            if (next > GOAL_EASY)
                logits = fmax(EARNED_LOGITS[next - 1], logit(chart->usual[GOAL_EASY]) + 0.5);
            alive *= logistic(logits + DAYS[day].logits);
        }
        chance += alive;
    }
    return chance;
}

static Skill skill_on(const Ladder *ladder, const Rung *rungs) {
    Skill skill = {.scale = ladder->name};
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        int beyond = 0;
        double level = skill.levels[goal] =
            ladder_even_at(rungs, ladder->rungs->len, goal, &beyond);
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, beyond ? "%g" : "%.1f", level);
        g_autofree char *label =
            g_strconcat(beyond > 0   ? ">"
                        : beyond < 0 ? "<"
                                     : "",
                        ladder->prefix ? ladder->prefix : ladder->titles->pdata[lround(level)],
                        ladder->prefix ? number : NULL, NULL);
        g_utf8_strncpy(skill.labels[goal], label, sizeof skill.labels[goal] / 4 - 1);
    }
    return skill;
}

Skill chances_skill(const Chances *chances) {
    return chances->main ? skill_on(chances->main, rung_at(chances->main, 0)) : (Skill){0};
}

Skill chances_past_skill(const Chances *chances, const GArray *past_bests) {
    const Ladder *ladder = chances->main;
    if (!ladder)
        return (Skill){0};
    g_autoptr(GHashTable) bests = g_hash_table_new(NULL, NULL);
    int64_t newest = 0;
    for (guint i = 0; i < past_bests->len; i++) {
        PastBest *past = &g_array_index(past_bests, PastBest, i);
        ChartChances *chart = find_chart(chances, past->sha256, past->md5);
        const ChartSummary *known = g_hash_table_lookup(bests, chart);
        if (chart && past->best.lamp_rank > (known ? known->lamp_rank : 0))
            g_hash_table_insert(bests, chart, &past->best);
        newest = MAX(newest, MIN(past->best.last_played_at, chances->newest));
    }
    g_autoptr(GArray) evidence = g_array_new(FALSE, FALSE, sizeof(Evidence));
    for (guint i = 0; i < ladder->members->len; i++) {
        const Member *member = &g_array_index(ladder->members, Member, i);
        const ChartSummary *best = g_hash_table_lookup(bests, member->chart);
        if (best)
            g_array_append_vals(evidence,
                                &(Evidence){member->rung, best, freshness_of(best, newest)}, 1);
    }
    if (evidence->len < CHANCES_LEAST_LAMPS)
        return (Skill){0};
    g_autofree Rung *rungs = g_new0(Rung, ladder->rungs->len);
    for (guint i = 0; i < ladder->rungs->len; i++)
        rungs[i].number = rung_at(ladder, i)->number;
    count_lamps(rungs, ladder->rungs->len, evidence);
    count_bps(rungs, evidence, chances->bp_trust);
    ladder_fit(rungs, ladder->rungs->len);
    return skill_on(ladder, rungs);
}

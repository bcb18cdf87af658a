// Simulated players with good and bad days, drift, fatigue and lopsided charts. None of that is a
// habit, and none of it may hide one. `-m thorough` prints the rates over many more players.
#include "history/findings.h"
#include "simulation/simulated_player.h"
#include "support/support.h"

#include <math.h>

enum { NEW_YEAR = 1767225600, DAY = 24 * 3600, DAYS = 6, PLAYS_A_DAY = 2, MEASURES = 32 };
enum { LEFT_HAND = 1 << 1 | 1 << 2 | 1 << 3, LAST_THIRD = 22 };

// How one play goes.
typedef struct {
    int day, number;
    double luck; // the day's, from -1 to 1
    bool on_leaning_chart;
    Habits habits;
    PlayOptions options;
} Occasion;

typedef struct {
    const char *name;
    Leaning leaning;
    void (*shape)(Occasion *play);
} Life;

static void is_steady(Occasion *play) {
    play->on_leaning_chart = play->number % 2;
}

static void has_a_late_day(Occasion *play) {
    play->on_leaning_chart = play->day == 2;
    play->habits.bias_ms += play->on_leaning_chart ? 35 : 0;
}

static void has_a_shaky_day(Occasion *play) {
    play->on_leaning_chart = play->day == 2;
    play->habits.spread_ms *= play->on_leaning_chart ? 3 : 1;
}

static void has_early_and_late_days(Occasion *play) {
    is_steady(play);
    play->habits.bias_ms += 15 * play->luck;
}

static void drifts(Occasion *play) {
    play->on_leaning_chart = true;
    play->habits.bias_ms -= 15;
    play->habits.drift_ms = 30;
}

static void tires(Occasion *play) {
    play->on_leaning_chart = true;
    play->habits.miss_chance = 0.002;
    play->habits.fatigue = 1;
}

static void stumbles(Occasion *play) {
    play->on_leaning_chart = play->number < 3;
    play->habits.stumble_chance = 0.06;
}

static void quits_on_bad_days(Occasion *play) {
    play->on_leaning_chart = true;
    play->habits.miss_chance = play->day < 4 ? 0.35 : 0.02;
    play->habits.gives_up_at = play->day < 4 ? 0.15 : 0;
}

static void lets_go_and_retries(Occasion *play) {
    play->on_leaning_chart = true;
    play->habits.lets_go_at = play->number % 4 ? 0.2 : 0;
    play->habits.gives_up_at = play->number % 4 ? 0.27 : 0;
}

static void leaves_untouched(Occasion *play) {
    play->on_leaning_chart = true;
    play->habits.miss_chance = play->number % 4 ? 1 : 0.02;
    play->habits.gives_up_at = play->number % 4 ? 0.1 : 0;
}

static void releases_like_pressing(Occasion *play) {
    play->on_leaning_chart = true;
    play->options.ln = LN_MODE_CN;
    play->habits.spread_ms = play->habits.release_spread_ms = 22;
}

static const Life LIVES[] = {
    {"steady", {0}, is_steady},
    {"late day, left hand", {.lanes = LEFT_HAND, .notes = true}, has_a_late_day},
    {"shaky day, left hand", {.lanes = LEFT_HAND, .notes = true}, has_a_shaky_day},
    {"shaky day, patterns", {.chords = true, .scratches = true, .notes = true}, has_a_shaky_day},
    {"early and late days", {.lanes = LEFT_HAND}, has_early_and_late_days},
    {"drift", {LAST_THIRD, .lanes = LEFT_HAND, .scratches = true}, drifts},
    {"fatigue, patterns", {LAST_THIRD, .chords = true, .scratches = true, .holds = true}, tires},
    {"fatigue, dense ending", {LAST_THIRD, .notes = true}, tires},
    {"stumbles", {0}, stumbles},
    {"quits on bad days", {0}, quits_on_bad_days},
    {"lets go and retries", {0}, lets_go_and_retries},
    {"leaves untouched", {0}, leaves_untouched},
    {"charge notes", {.holds = true}, releases_like_pressing},
};

static Findings *findings_of(const Life *life, Habits habits, uint64_t seed) {
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = support_scratch_path(name);
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    g_autoptr(Chart) even = simulated_chart((ChartRecipe){"Even", "", 5, MEASURES, seed});
    g_autoptr(Chart) leaning =
        simulated_leaning_chart((ChartRecipe){"Leaning", "", 5, MEASURES, ~seed}, life->leaning);
    habits.spread_ms = 14;
    habits.miss_chance = habits.miss_chance > 0 ? habits.miss_chance : 0.02;
    Rng rng = rng_new(seed);
    double luck = 0;
    for (int number = 0; number < DAYS * PLAYS_A_DAY; number++) {
        luck = number % PLAYS_A_DAY ? luck : rng_between(&rng, -1, 1);
        Occasion play = {number / PLAYS_A_DAY,         number, luck, false, habits,
                         play_options_default(MODE_7K)};
        life->shape(&play);
        simulated_play(scores, play.on_leaning_chart ? leaning : even, &play.options, &play.habits,
                       NEW_YEAR + play.day * DAY + number * 200, &rng);
    }
    return findings_load(scores, &(ScoreFilter){0}, NULL);
}

static int player_count(void) {
    return g_test_thorough() ? 40 : 1;
}

static void test_no_habit_is_invented(void) {
    int accused = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LIVES); i++) {
        int by_kind[FINDING_KIND_COUNT] = {0};
        for (int player = 0; player < player_count(); player++) {
            g_autoptr(Findings) findings = findings_of(&LIVES[i], (Habits){0}, 100 * i + player);
            bool has[FINDING_KIND_COUNT] = {0};
            for (guint j = 0; j < findings->list->len; j++)
                has[g_array_index(findings->list, Finding, j).kind] = true;
            for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
                by_kind[kind] += has[kind];
            accused += findings->list->len > 0;
        }
        g_autoptr(GString) told = g_string_new(NULL);
        for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
            g_string_append_printf(told, " %s %d", FINDING_KIND_NAMES[kind], by_kind[kind]);
        g_test_message("%-22s%s", LIVES[i].name, told->str);
    }
    g_test_message("%d of %zu players accused", accused, player_count() * G_N_ELEMENTS(LIVES));
    if (accused > player_count() / 4)
        g_test_fail();
}

static void test_a_habit_is_still_found(void) {
    static const struct {
        Habits habits;
        const char *headline; // a pattern
    } HABITS[] = {
        {{.bias_ms = 10}, "You play * ms late"},
        {{.lane_bias_ms[2] = 10}, "Lane 2 is * ms late"},
        {{.lane_bias_ms[6] = -10}, "Lane 6 is * ms early"},
        {{.lane_spread_ms[5] = 14}, "Lane 5 is unsteady"},
        {{.chord_spread_ms = 14}, "Chords cost*"},
        {{.jack_spread_ms = 20}, "Jacks cost*"},
        {{.hold_spread_ms = 30}, "Long notes cost*"},
        {{.strain = 1, .miss_chance = 1e-9}, "Dense passages cost*"},
        {{.weak_measure = 12, .weak_measure_miss_chance = 0.7}, "You lose measure 12 of *"},
    };
    static const Life LIFE = {"", {.lanes = LEFT_HAND, .holds = true}, has_a_late_day};
    for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++) {
        int found = 0, others = 0;
        for (int player = 0; player < player_count(); player++) {
            g_autoptr(Findings) findings = findings_of(&LIFE, HABITS[i].habits, 100 * i + player);
            int matches = 0;
            for (guint j = 0; j < findings->list->len; j++) {
                const char *headline = g_array_index(findings->list, Finding, j).headline;
                if (g_pattern_match_simple(HABITS[i].headline, headline))
                    matches++;
                else
                    g_test_message("  also: %s", headline);
            }
            found += matches > 0;
            others += (int)findings->list->len > matches;
        }
        g_test_message("%-26s found %d, with something else %d", HABITS[i].headline, found, others);
        if (found < 0.75 * player_count())
            g_test_fail();
    }
}

static void test_the_figures_are_as_fair(void) {
    g_autoptr(Findings) late = findings_of(&LIVES[1], (Habits){0}, 1);
    g_autoptr(Findings) shaky = findings_of(&LIVES[2], (Habits){0}, 2);
    for (Lane lane = 1; lane <= 7; lane++) {
        g_assert_cmpfloat_with_epsilon(late->lanes[MODE_7K][lane].mean_ms, 0, 2.5);
        g_assert_cmpfloat_with_epsilon(shaky->lanes[MODE_7K][lane].spread_ms,
                                       shaky->lanes[MODE_7K][4].spread_ms, 4);
    }
    g_autoptr(Findings) findings = findings_of(&LIVES[3], (Habits){0}, 3);
    double single = accuracy_score_rate(findings->patterns[PATTERN_SINGLE]);
    g_assert_cmpfloat_with_epsilon(accuracy_score_rate(findings->patterns[PATTERN_CHORD]), single,
                                   3);
    g_assert_cmpfloat_with_epsilon(accuracy_score_rate(findings->patterns[PATTERN_SCRATCH]), single,
                                   4);
    for (int bin = 0; bin < DENSITY_CLASSES; bin++)
        if (findings->densities[bin].notes >= 300)
            g_assert_cmpfloat_with_epsilon(accuracy_score_rate(findings->densities[bin]), single,
                                           6);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/fairness/no-habit", test_no_habit_is_invented);
    g_test_add_func("/fairness/habit", test_a_habit_is_still_found);
    g_test_add_func("/fairness/figures", test_the_figures_are_as_fair);
    return g_test_run();
}

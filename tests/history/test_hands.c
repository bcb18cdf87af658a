// A planted weak key or chord is found and loaded by the worst order, and none is made up.
#include "history/hands.h"
#include "simulation/simulated_player.h"
#include "support/support.h"

enum { NEW_YEAR = 1767225600, PLAYS = 16 };

// Its charts lean on some keys, and have their chords and jacks there.
static Hands hands_of(Habits habits, LaneOption lanes, uint64_t seed) {
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = support_scratch_path(name);
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    Rng rng = rng_new(seed);
    for (int i = 0; i < PLAYS; i++) {
        Leaning leaning = {.lanes = i % 3 == 0 ? 0x0E : 0, .chords = i % 3 == 0};
        g_autoptr(Chart) chart =
            simulated_leaning_chart((ChartRecipe){"Song", "", 8, 32, i}, leaning);
        PlayOptions options = play_options_default(MODE_7K);
        options.lanes = lanes;
        options.seed = rng_next(&rng);
        simulated_play(scores, chart, &options, &habits, NEW_YEAR + 200 * i, &rng);
    }
    g_assert_cmpint(hands_load(scores, MODE_14K, NULL).count, ==, 0);
    atomic_bool cancelled = true;
    g_assert_cmpint(hands_load(scores, MODE_7K, &cancelled).count, ==, 0);
    return hands_load(scores, MODE_7K, NULL);
}

static OrderRating rating_of(const Hands *hands, const Chart *chart, const LaneOrder *order) {
    PlayOptions options = play_options_default(MODE_7K);
    play_options_fix_order(&options, order, MODE_7K);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    OrderRating rating = {0};
    g_assert_true(hands_rate_order(hands, sheet, &rating));
    return rating;
}

// Returns the worst order for a chart that is mostly on these keys.
static LaneOrder assert_orders(const Hands *hands, unsigned busy_keys) {
    g_autoptr(Chart) chart = simulated_leaning_chart((ChartRecipe){"Other", "", 8, 32, 99},
                                                     (Leaning){.lanes = busy_keys, .chords = true});
    PlayOptions options = play_options_default(MODE_7K);
    options.lanes = LANES_MIRROR;
    LaneOrder worst, kindest;
    g_assert_true(hands_choose_orders(hands, chart, &options, &worst, &kindest));
    OrderRating harsh = rating_of(hands, chart, &worst), kind = rating_of(hands, chart, &kindest);
    g_assert_cmpfloat(harsh.kindness, <, 0.1);
    g_assert_cmpfloat(kind.kindness, >, 0.7);
    g_assert_cmpint(harsh.notes, >, 2 * (int64_t)harsh.usual_notes);
    g_assert_cmpint(kind.notes, <, kind.usual_notes);

    options.lanes = LANES_S_RANDOM;
    g_autoptr(Sheet) scattered = sheet_new(chart, &options);
    g_assert_false(hands_rate_order(hands, scattered, &kind));
    return worst;
}

static void test_weak_key(void) {
    Hands hands =
        hands_of((Habits){.spread_ms = 14, .lane_spread_ms = {[6] = 12}}, LANES_RANDOM, 1);
    g_assert_cmpint(hands.count, ==, 1);
    g_autofree char *label = weakness_label(hands.weaknesses);
    g_assert_cmpstr(label, ==, "key 6");
    g_assert_cmpint(assert_orders(&hands, 1 << 2).sources[0][5], ==, 2);
}

static void test_weak_chord(void) {
    Habits habits = {.spread_ms = 14, .shape = lane_bit(6) | lane_bit(7), .shape_spread_ms = 20};
    Hands hands = hands_of(habits, LANES_RANDOM, 2);
    g_assert_cmpint(hands.count, ==, 1);
    g_autofree char *label = weakness_label(hands.weaknesses);
    g_assert_cmpstr(label, ==, "keys 6+7");
    LaneOrder worst = assert_orders(&hands, 1 << 1 | 1 << 4);
    g_assert_cmpint(1 << worst.sources[0][5] | 1 << worst.sources[0][6], ==, 1 << 1 | 1 << 4);
}

static void test_no_weakness(void) {
    static const Habits EVEN_HANDS[] = {
        {.spread_ms = 20, .miss_chance = 0.01},
        {.spread_ms = 14, .chord_spread_ms = 12, .jack_spread_ms = 15},
        {.spread_ms = 14, .strain = 0.05, .fatigue = 0.5, .stumble_chance = 0.05},
    };
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Other", "", 8, 16, 99});
    PlayOptions options = play_options_default(MODE_7K);
    for (size_t i = 0; i < G_N_ELEMENTS(EVEN_HANDS); i++) {
        Hands hands = hands_of(EVEN_HANDS[i], LANES_NORMAL, i);
        g_assert_cmpint(hands.count, ==, 0);
        LaneOrder worst, kindest;
        g_assert_false(hands_choose_orders(&hands, chart, &options, &worst, &kindest));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/hands/weak-key", test_weak_key);
    g_test_add_func("/hands/weak-chord", test_weak_chord);
    g_test_add_func("/hands/no-weakness", test_no_weakness);
    return g_test_run();
}

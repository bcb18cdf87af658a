#include "simulation/simulated_player.h"

enum { STEPS = 16, LANES = 8, HOLD_STEPS = 6, PHRASE_MEASURES = 8 };

static const char LANE_CHANNELS[LANES + 1] = "61234589"; // the scratch, then keys 1 to 7

static void append_channel(GString *text, int measure, char kind, int lane, unsigned steps) {
    if (!steps)
        return;
    g_string_append_printf(text, "#%03d%c%c:", measure, kind, LANE_CHANNELS[lane]);
    for (int step = 0; step < STEPS; step++)
        g_string_append(text, steps >> step & 1 ? "01" : "00");
    g_string_append_c(text, '\n');
}

static int pick_key(Leaning leaning, Rng *rng) {
    bool leans = leaning.lanes && rng_unit(rng) < 0.9;
    for (;;) {
        int key = 1 + (int)rng_below(rng, LANES - 1);
        if (!leans || leaning.lanes >> key & 1)
            return key;
    }
}

static void append_measure(GString *text, int measure, double busyness, Leaning leaning, Rng *rng) {
    unsigned steps[LANES] = {0};
    int held_lane =
        rng_unit(rng) < (leaning.holds ? 1 : 0.3) ? 1 + (int)rng_below(rng, LANES - 1) : -1;
    for (int step = 0; step < STEPS; step++) {
        double chance = busyness * (step % 4 == 0 ? 3 : step % 2 == 0 ? 1.6 : 0.7);
        for (int note = 0; note < 3 && rng_unit(rng) < chance; note++) {
            steps[pick_key(leaning, rng)] |= 1U << step;
            chance = leaning.chords ? 0.8 : chance * 0.4;
        }
        if (leaning.scratches ? step % 2 == 0 : step % 4 == 0 && rng_unit(rng) < 0.25)
            steps[0] |= 1U << step;
    }
    for (int lane = 0; lane < LANES; lane++) {
        bool held = lane == held_lane;
        append_channel(text, measure, held ? '5' : '1', lane,
                       held ? 1 | 1 << HOLD_STEPS : steps[lane]);
    }
}

char *simulated_leaning_chart_text(ChartRecipe recipe, Leaning leaning) {
    Rng rng = rng_new(recipe.seed);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#TITLE %s\n#ARTIST %s\n#PLAYLEVEL %d\n#BPM %d\n#RANK 2\n#TOTAL 300\n",
                    recipe.title, recipe.artist, recipe.level, 130 + (int)rng_below(&rng, 40));
    double phrase = 1;
    for (int measure = 1; measure <= recipe.measures; measure++) {
        if (measure % PHRASE_MEASURES == 0)
            phrase = rng_between(&rng, 0.6, 1.4);
        Leaning here = measure >= leaning.from_measure ? leaning : (Leaning){0};
        double busyness = phrase * (0.1 + 0.07 * recipe.level) * (here.notes ? 2 : 1);
        append_measure(text, measure, busyness, here, &rng);
    }
    return g_string_free(text, FALSE);
}

char *simulated_chart_text(ChartRecipe recipe) {
    return simulated_leaning_chart_text(recipe, (Leaning){0});
}

Chart *simulated_chart(ChartRecipe recipe) {
    return simulated_leaning_chart(recipe, (Leaning){0});
}

Chart *simulated_leaning_chart(ChartRecipe recipe, Leaning leaning) {
    g_autofree char *text = simulated_leaning_chart_text(recipe, leaning);
    g_autoptr(GError) error = NULL;
    Chart *chart = chart_parse("simulated.bms", text, strlen(text), NULL, NULL, &error);
    g_assert_no_error(error);
    return chart;
}

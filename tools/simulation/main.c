// Fills a new data folder with some months of varied plays by a simulated player who improves,
// for work on the screens and the report.
//
//     build/bin/simulate_scores /tmp/demo charts/*/*.bms charts/*/*.stage
//     XDG_DATA_HOME=/tmp/demo build/beatfall history
#include "base/unix_time.h"
#include "simulation/simulated_pilot.h"
#include "simulation/simulated_player.h"

#include <math.h>

enum { DAYS = 120, EVENING_S = 19 * 60 * 60, PLAY_S = 170 };

static const ChartRecipe RECIPES[] = {
    {"Paper Satellites [NORMAL]", "Mira Quartz", 3, 56, 1},
    {"夜明けのシグナル [HYPER]", "青空通信", 5, 60, 2},
    {"Glasshouse [HYPER]", "Tenfold", 6, 64, 3},
    {"별빛 정거장 [HYPER]", "은하수", 7, 60, 4},
    {"Undertow [ANOTHER]", "Deep Field", 8, 72, 5},
    {"蒼天航路 -Extended Journey to the Far Side of the Sky- [ANOTHER]", "天球儀", 9, 80, 6},
    {"Voltage & Velvet [ANOTHER]", "Circuit Garden", 10, 68, 7},
    {"零式 Overdrive [INSANE]", "NULL SET", 11, 76, 8},
    {"Terminal Velocity [INSANE]", "Kestrel", 12, 72, 9},
};

typedef struct {
    Chart *chart;
    Lamp lamp; // the best so far
    int plays;
} Song;

static Habits habits_for(const Song *song, double progress, double form, Rng *rng) {
    double skill = 0.6 * progress + 0.4 * (1 - exp(-song->plays / 8.0));
    Habits habits = {
        .spread_ms = (24 - 10 * skill) * form,
        .bias_ms = 1,
        .lane_bias_ms = {[6] = 10, [2] = -2},
        .lane_spread_ms = {[LANE_SCRATCH] = 9},
        .miss_chance = 0.03 * pow(0.1, skill) * form * form,
        .strain = 0.055,
        .gives_up_at = rng_unit(rng) < 0.04 ? rng_between(rng, 0.2, 0.7) : 0,
    };
    if (song->chart->header.level >= 8 && song->chart->note_count % 2 == 0) {
        habits.weak_measure = (int)song->chart->measure_count * 3 / 4;
        habits.weak_measure_miss_chance = 0.55 - 0.35 * skill;
    }
    return habits;
}

// It goes for the next lamp more often than not.
static PlayOptions options_for(const Song *song, Rng *rng) {
    PlayOptions options = play_options_default(song->chart->mode);
    options.gauge = song->lamp < LAMP_EASY     ? GAUGE_EASY
                    : song->lamp < LAMP_NORMAL ? GAUGE_NORMAL
                    : song->lamp < LAMP_HARD   ? GAUGE_HARD
                                               : GAUGE_EXHARD;
    if (rng_unit(rng) < 0.55)
        options.gauge = MIN(options.gauge, GAUGE_NORMAL);
    if (rng_unit(rng) < 0.3)
        options.lanes = options.lanes_p2 = (LaneOption)rng_below(rng, LANES_S_RANDOM);
    if (song->chart->header.level == 7)
        options.rules = RULES_BEATORAJA;
    options.assists[ASSIST_AUTO_SCRATCH] = rng_unit(rng) < 0.02;
    options.seed = rng_below(rng, 1000000);
    return options;
}

// The level that it likes rises as it improves.
static Song *pick_song(GArray *songs, double progress, Rng *rng) {
    for (;;) {
        Song *song = &g_array_index(songs, Song, rng_below(rng, songs->len));
        double distance = (song->chart->header.level - (5 + 5 * progress)) / 3;
        if (rng_unit(rng) < 0.03 + exp(-distance * distance))
            return song;
    }
}

static int play_for_months(ScoreDb *scores, GArray *songs) {
    Rng rng = rng_new(1);
    int plays = 0;
    int64_t today = unix_now() / DAY_S;
    for (int day = 0; day < DAYS; day++) {
        double progress = (double)day / DAYS;
        int count = rng_unit(&rng) < 0.45 ? 3 + (int)rng_below(&rng, 11) : 0;
        int64_t time = (today - DAYS + day) * DAY_S + EVENING_S + rng_below(&rng, 7200);
        for (Song *song = NULL; count > 0; count--, plays++, song->plays++) {
            if (!song || rng_unit(&rng) < 0.7)
                song = pick_song(songs, progress, &rng);
            double form = rng_between(&rng, 0.88, 1.15);
            Habits habits = habits_for(song, progress, form, &rng);
            PlayOptions options = options_for(song, &rng);
            time += PLAY_S + rng_below(&rng, PLAY_S);
            Lamp lamp = simulated_play(scores, song->chart, &options, &habits, time, &rng);
            song->lamp = MAX(song->lamp, lamp);
        }
    }
    return plays;
}

static bool fly_for_months(const char *database, const char *stage_path, uint64_t seed) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(stage_path, diagnostics);
    g_autofree char *chart_path = stage ? stage_find_chart(stage) : NULL;
    g_autoptr(Chart) chart = chart_path ? chart_load(chart_path, NULL, NULL, NULL) : NULL;
    g_autoptr(StagePlan) plan =
        chart ? stage_plan_new(stage, chart, seed % DIFFICULTY_COUNT, 0, diagnostics) : NULL;
    diagnostics_print(diagnostics, stderr);
    Rng rng = rng_new(seed);
    int64_t today = unix_now() / DAY_S;
    for (int day = 1 + (int)rng_below(&rng, 8); plan && day < DAYS;
         day += 1 + (int)rng_below(&rng, 20))
        simulated_run(database, plan, day % 4 == 0, (today - day) * DAY_S + EVENING_S, &rng);
    return plan != NULL;
}

static void song_clear(void *song) {
    chart_free(((Song *)song)->chart);
}

static int fail(const char *file, const char *cause) {
    g_printerr("%s: error: %s\n", file, cause);
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        g_printerr("usage: simulate_scores XDG_DATA_HOME [CHART|STAGE...]\n");
        return 2;
    }
    g_autofree char *database = g_build_filename(argv[1], "beatfall", "scores.db", NULL);
    if (g_file_test(database, G_FILE_TEST_EXISTS))
        return fail(database, "it exists, and made-up plays go only into a new database");

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) songs = g_array_new(FALSE, FALSE, sizeof(Song));
    g_array_set_clear_func(songs, song_clear);
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++)
        g_array_append_vals(songs, &(Song){.chart = simulated_chart(RECIPES[i])}, 1);
    for (int i = 2; i < argc; i++) {
        g_autofree char *absolute = g_canonicalize_filename(argv[i], NULL);
        if (stage_has_extension(absolute)) {
            if (!fly_for_months(database, absolute, i))
                return fail(argv[i], "the stage cannot be played");
            continue;
        }
        Song song = {.chart = chart_load(absolute, NULL, NULL, &error)};
        if (!song.chart)
            return fail(argv[i], error->message);
        g_array_append_val(songs, song);
    }
    g_autoptr(ScoreDb) scores = scores_open(database, &error);
    if (!scores)
        return fail(database, error->message);
    g_print("%s: %d plays\n", database, play_for_months(scores, songs));
    return 0;
}

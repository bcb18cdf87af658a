// Whether striking is what wins the shmup, by simulated players on generated stages: the songs that
// come with their sounds, and a sample of the other real charts. With charts as arguments it takes
// those, and describes each stage on stderr.
#include "base/paths.h"
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "shmup/generate.h"
#include "simulation/simulated_pilot.h"
#include "support/support.h"

enum { SAMPLED_CHARTS = 16, MASHES_PER_SECOND = 11, BEGINNER_MS = 90, SKILLS = 6 };

typedef enum {
    FLAWLESS,
    EXTRA_KILLS,
    OVER_HOLDING,
    OVER_MASHING,
    MASHING_OVER_HOLDING,
    TIMING_STEP,
    EMPTY_BEATS,
    EASY_CLEARS,
    STANDARD_CLEARS,
    HYPER_CLEARS,
    SHIELD,
    SAMPLE_GAP,
    HIGHS_LOST,
    QUIETEST,
    FIGURE_COUNT,
} Figure;

typedef enum { LEAST, MEAN, MOST } Summary;

static const struct {
    const char *what, *unit;
    Summary summary;
    BenchGoal goal;
    double target;
} ROWS[FIGURE_COUNT] = {
    [FLAWLESS] = {"Proved paths that strike every note for all PGREATs and no hit, in each ship",
                  "%", MEAN, BENCH_VALUE_AT_LEAST, 100},
    [EXTRA_KILLS] = {"Their kills less those of holding fire, worst", "kills", LEAST,
                     BENCH_VALUE_AT_LEAST, 0},
    [OVER_HOLDING] = {"Their score over that of holding fire, worst", "times", LEAST,
                      BENCH_VALUE_AT_LEAST, 1.5},
    [OVER_MASHING] = {"Their score over that of mashing, worst", "times", LEAST,
                      BENCH_VALUE_AT_LEAST, 1.5},
    [MASHING_OVER_HOLDING] = {"Mashing's score over that of holding fire, best", "times", MOST,
                              BENCH_VALUE_AT_MOST, 1},
    [TIMING_STEP] = {"Gain in score for each 10 ms that timing tightens from 60 to 10, worst",
                     "times", LEAST, BENCH_VALUE_AT_LEAST, 1},
    [EMPTY_BEATS] = {"Longest that a broken phase shows no gold", "beats", MOST,
                     BENCH_VALUE_AT_MOST, 1},
    [EASY_CLEARS] = {"Easy stages cleared by a beginner who strikes loosely and never dodges", "%",
                     MEAN, BENCH_VALUE_AT_LEAST, 90},
    [STANDARD_CLEARS] = {"The same on standard", "%", MEAN, BENCH_NO_TARGET},
    [HYPER_CLEARS] = {"The same on hyper", "%", MEAN, BENCH_NO_TARGET},
    [SHIELD] = {"Hits that perfect strikes leave to a pilot who never dodges", "%", MEAN,
                BENCH_NO_TARGET},
    [SAMPLE_GAP] = {"A perfect run's sound against the chart's, furthest sample", "16-bit steps",
                    MOST, BENCH_VALUE_AT_MOST, 1},
    [HIGHS_LOST] = {"Highs lost with no strikes, least", "dB", LEAST, BENCH_VALUE_AT_LEAST, 1},
    [QUIETEST] = {"Level left in its worst tenth of a second", "%", LEAST, BENCH_VALUE_AT_LEAST,
                  15},
};

typedef struct {
    GArray *values[FIGURE_COUNT]; // doubles
    bool describes;
} Figures;

static void note(Figures *figures, Figure figure, double value) {
    g_array_append_val(figures->values[figure], value);
}

static double score_ratio(ShmupResult one, ShmupResult other) {
    return (double)one.score / (double)MAX(other.score, 1);
}

static void try_ship(Figures *figures, const GeneratedStage *stage, ShipKind ship) {
    ShmupOptions options = {.ship = ship};
    SimulatedPilot pilot = {.path = stage->dodge.keys, .per_second = MASHES_PER_SECOND};
    ShmupResult holding = simulated_pilot_fly(stage->plan, &options, pilot);
    pilot.habit = STRIKES_MASHED;
    ShmupResult mashing = simulated_pilot_fly(stage->plan, &options, pilot);
    pilot.habit = STRIKES_NOTES;
    ShmupResult perfect = simulated_pilot_fly(stage->plan, &options, pilot);
    note(figures, FLAWLESS, 100 * (perfect.hits == 0 && perfect.pgreat == perfect.notes));
    note(figures, EXTRA_KILLS, perfect.kills - holding.kills);
    note(figures, OVER_HOLDING, score_ratio(perfect, holding));
    note(figures, OVER_MASHING, score_ratio(perfect, mashing));
    note(figures, MASHING_OVER_HOLDING, score_ratio(mashing, holding));
    if (figures->describes)
        g_printerr(
            "  %s %.0fk (%.0f%% notes, %d gems and gold), kills %d/%d, phases %d/%d, hold %.0fk\n",
            perfect.ship, (double)perfect.score / 1000,
            100.0 * (double)perfect.points[POINTS_NOTES] / (double)MAX(perfect.score, 1),
            perfect.pickups, perfect.kills, holding.kills, perfect.phases_broken,
            holding.phases_broken, (double)holding.score / 1000);
}

static void try_skills(Figures *figures, const GeneratedStage *stage) {
    enum { RUNS = 3 };
    double before = 0;
    for (int skill = 0; skill < SKILLS; skill++) {
        SimulatedPilot pilot = {
            .path = stage->dodge.keys, .habit = STRIKES_NOTES, .spread_ms = 10 * (SKILLS - skill)};
        double score = 0;
        for (int run = 0; run < RUNS; run++) {
            pilot.seed = (uint64_t)run;
            score += (double)simulated_pilot_fly(stage->plan, NULL, pilot).score / RUNS;
        }
        if (skill > 0)
            note(figures, TIMING_STEP, score / before);
        before = score;
        if (figures->describes)
            g_printerr("  %.0f ms %.0fk%s", pilot.spread_ms, score / 1000,
                       skill + 1 < SKILLS ? "" : "\n");
    }
}

static void try_wandering(Figures *figures, const StagePlan *plan) {
    static const Figure CLEARS[DIFFICULTY_COUNT] = {[DIFFICULTY_EASY] = EASY_CLEARS,
                                                    [DIFFICULTY_STANDARD] = STANDARD_CLEARS,
                                                    [DIFFICULTY_HYPER] = HYPER_CLEARS};
    const ShmupOptions lenient = {.no_fail = true};
    SimulatedPilot beginner = {.habit = STRIKES_NOTES, .spread_ms = BEGINNER_MS};
    note(figures, CLEARS[stage_plan_info(plan)->difficulty],
         100 * simulated_pilot_fly(plan, NULL, beginner).cleared);
    int bare = simulated_pilot_fly(plan, &lenient, (SimulatedPilot){0}).hits;
    int shielded =
        simulated_pilot_fly(plan, &lenient, (SimulatedPilot){.habit = STRIKES_NOTES}).hits;
    if (bare > 0)
        note(figures, SHIELD, 100.0 * shielded / bare);
}

static void try_listening(Figures *figures, const StagePlan *plan) {
    enum { RATE_HZ = 44100, SECONDS = 90 };
    g_autoptr(SongSounds) sounds = song_sounds_find(stage_plan_info(plan)->chart, NULL);
    if (song_sounds_found_count(sounds) <= song_sounds_missing_count(sounds))
        return;
    song_sounds_load(sounds, (SampleFormat){.rate_hz = RATE_HZ}, false);
    song_sounds_wait(sounds);
    g_autoptr(GArray) chart = simulated_recording(plan, sounds, NULL, SECONDS);
    for (StrikeHabit habit = STRIKES_NONE; habit <= STRIKES_NOTES; habit++) {
        g_autoptr(GArray) keys = simulated_pilot_keys(plan, (SimulatedPilot){.habit = habit});
        g_autoptr(GArray) run = simulated_recording(plan, sounds, keys, SECONDS);
        RecordingChange change = recording_compare(chart, run);
        if (habit == STRIKES_NOTES) {
            note(figures, SAMPLE_GAP, change.largest_gap * INT16_MAX);
            continue;
        }
        note(figures, HIGHS_LOST, -change.highs_db);
        note(figures, QUIETEST, 100 * change.quietest_share);
        if (figures->describes)
            g_printerr("  no strikes: highs %.1f dB, quietest %.0f%%\n", change.highs_db,
                       100 * change.quietest_share);
    }
}

static void try_chart(Figures *figures, const char *path) {
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
    for (Difficulty difficulty = 0; chart && difficulty < DIFFICULTY_COUNT; difficulty++) {
        g_auto(GeneratedStage) stage = {0};
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        if (!stage_generate(chart, &(GenerateOptions){.difficulty = difficulty}, &stage,
                            diagnostics)) {
            note(figures, FLAWLESS, 0);
            continue;
        }
        if (figures->describes)
            g_printerr("%s %s: %zu notes\n", path, DIFFICULTY_NAMES[difficulty],
                       stage_plan_info(stage.plan)->note_count);
        for (ShipKind ship = 0; ship < SHIP_COUNT; ship++)
            try_ship(figures, &stage, ship);
        try_skills(figures, &stage);
        try_wandering(figures, stage.plan);
        SimulatedPilot perfect = {.path = stage.dodge.keys, .habit = STRIKES_NOTES};
        note(figures, EMPTY_BEATS, simulated_pilot_empty_beats(stage.plan, perfect));
        if (difficulty == DIFFICULTY_STANDARD)
            try_listening(figures, stage.plan);
    }
}

static GPtrArray *usual_charts(void) {
    static const char *const OURS[] = {"charts/first-light/hyper.bms",
                                       "charts/perihelion/hyper.bms",
                                       "charts/lantern-market/hyper.bms"};
    static const char *const REAL[] = {"data/bms/songs/chugga/hyper.bms",
                                       "data/bms/songs/j219/J219.bms",
                                       "data/bms/songs/heisan_energizer/heiseng7.bme"};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(OURS); i++)
        g_ptr_array_add(paths, paths_bundled(OURS[i]));
    g_autoptr(GPtrArray) all = real_charts_list_all();
    for (size_t i = 0; all->len > 0 && i < G_N_ELEMENTS(REAL); i++)
        g_ptr_array_add(paths, support_shared_path(REAL[i]));
    for (guint i = 0; all->len > 0 && i < SAMPLED_CHARTS; i++)
        g_ptr_array_add(paths, g_strdup(all->pdata[i * all->len / SAMPLED_CHARTS]));
    return paths;
}

static void report(Figure figure, GArray *values) {
    if (values->len == 0) {
        bench_skip(ROWS[figure].what, "no chart has its sounds");
        return;
    }
    double *all = &g_array_index(values, double, 0);
    double sum = 0;
    for (guint i = 0; i < values->len; i++)
        sum += all[i];
    double measured = sum / values->len;
    if (ROWS[figure].summary != MEAN)
        measured = bench_percentile(all, values->len, ROWS[figure].summary == MOST);
    bench_report((BenchRow){.what = ROWS[figure].what,
                            .unit = ROWS[figure].unit,
                            .measured = measured,
                            .goal = ROWS[figure].goal,
                            .target = ROWS[figure].target});
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) paths = argc > 1 ? g_ptr_array_new() : usual_charts();
    for (int i = 1; i < argc; i++)
        g_ptr_array_add(paths, argv[i]);
    Figures figures = {.describes = argc > 1};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures.values[figure] = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < paths->len; i++)
        try_chart(&figures, paths->pdata[i]);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        report(figure, figures.values[figure]);
        g_array_unref(figures.values[figure]);
    }
    return 0;
}

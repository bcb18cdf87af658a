// Whole steps of a real run that holds 100,000 plain bullets, against the least that
// moving and testing them could cost.
#include "benchmarks/bench.h"
#include "shmup/shmup.h"

#define BULLETS 100000
#define STEPS 480
#define RUNS 9
#define FIRED_BY_US 1000000

typedef struct {
    Shmup *start, *run;
} Engine;

typedef struct {
    float *x, *y, *dx, *dy, *radius;
    int hits;
} Flat;

// Only the steps are timed, not the copy that rewinds the run.
static double best_engine_seconds(Engine *engine) {
    double best = INFINITY;
    for (int i = 0; i < RUNS; i++) {
        shmup_copy(engine->run, engine->start);
        double start = bench_cpu_seconds();
        shmup_advance(engine->run, FIRED_BY_US + step_time_us(STEPS));
        best = fmin(best, bench_cpu_seconds() - start);
    }
    return best;
}

// The bullets creep, so that all stay in the field; none reaches the ship, because a
// ship that has just been hit is not tested.
static double engine_seconds(int bullets) {
    g_autofree char *text = g_strdup_printf(
        "Stage s { chart = \"s.bms\" Volley { beat = 0 at = (192, 180) Shot { count = 1000 repeat "
        "= %d "
        "interval = 1/48 bullet = pellet jitter = (360, 340) scatter = 360 speed = 1 } } }",
        bullets / 1000);
    static const char CHART[] = "#BPM 200\n#03011:01\n";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse("bench", text, NULL, diagnostics);
    g_autoptr(Chart) chart = chart_parse("s.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    g_autoptr(Shmup) start = shmup_new(plan, NULL);
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    shmup_advance(start, FIRED_BY_US);
    double seconds = best_engine_seconds(&(Engine){start, run});
    ShmupResult result = shmup_result(run);
    g_assert_true(result.bullets_fired == bullets && result.hits == 0);
    return seconds;
}

static int flat_step(float *restrict x, float *restrict y, const float *restrict dx,
                     const float *restrict dy, const float *restrict radius) {
    int hits = 0;
    for (int i = 0; i < BULLETS; i++) {
        x[i] += dx[i];
        y[i] += dy[i];
        float across = x[i] - 192;
        float down = y[i] - 384;
        hits += across * across + down * down < radius[i] * radius[i];
    }
    return hits;
}

static void run_flat(void *data) {
    Flat *flat = data;
    // Called through a pointer, so that the compiler cannot merge the steps.
    int (*volatile step)(float *, float *, const float *, const float *, const float *) = flat_step;
    for (int i = 0; i < STEPS; i++)
        flat->hits += step(flat->x, flat->y, flat->dx, flat->dy, flat->radius);
}

int main(void) {
    g_autofree float *numbers = g_new(float, 5 * BULLETS);
    for (int i = 0; i < 5 * BULLETS; i++)
        numbers[i] = (float)(i % 97) / 8;
    Flat flat = {.x = numbers,
                 .y = numbers + BULLETS,
                 .dx = numbers + 2 * (size_t)BULLETS,
                 .dy = numbers + 3 * (size_t)BULLETS,
                 .radius = numbers + 4 * (size_t)BULLETS};
    const double to_ms_a_step = 1000.0 / STEPS;
    double full_ms = engine_seconds(BULLETS) * to_ms_a_step;
    bench_report((BenchRow){.what = "100,000 plain bullets, move and hit test",
                            .unit = "ms",
                            .measured = full_ms,
                            .baseline_name = "a flat float loop",
                            .baseline = bench_best_of(RUNS, run_flat, &flat) * to_ms_a_step,
                            .goal = BENCH_RATIO_AT_MOST,
                            .target = 2.5});
    bench_report((BenchRow){.what = "A step with ten times the bullets",
                            .unit = "ms",
                            .measured = full_ms,
                            .baseline_name = "10,000 bullets",
                            .baseline = engine_seconds(BULLETS / 10) * to_ms_a_step,
                            .goal = BENCH_NO_TARGET});
    return 0;
}

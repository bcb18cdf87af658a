// A real run that holds 100,000 plain bullets: its whole steps against the least that moving and
// testing them could cost, and its frames up to the renderer against a memcpy of their vertices.
#include "benchmarks/bench.h"
#include "screens/shmup/field_painter.h"
#include "video/painter.h"

#include <math.h>

enum { BULLETS = 100000, STEPS = 480, STEP_RUNS = 9, FRAME_RUNS = 100, FIRED_BY_US = 1000000 };

typedef struct {
    double step_ms, frame_ms;
    double copy_ms; // of the frame's vertices
} Costs;

typedef struct {
    const Shmup *run;
    ShmupView *view;
    FieldPainter *painter;
    DrawList *list;
    Painter *canvas;
    Quad *quads, *copy;
    size_t quad_count;
} BulletFrame;

typedef struct {
    float *x, *y, *dx, *dy, *radius;
    int hits;
} Flat;

// Only the steps are timed, not the copy that rewinds the run.
static double step_ms(Shmup *run, const Shmup *start) {
    double best_s = INFINITY;
    for (int i = 0; i < STEP_RUNS; i++) {
        shmup_copy(run, start);
        double start_s = bench_cpu_seconds();
        shmup_advance(run, FIRED_BY_US + step_time_us(STEPS));
        best_s = fmin(best_s, bench_cpu_seconds() - start_s);
    }
    return 1000 * best_s / STEPS;
}

static void draw_nothing(Renderer *renderer, const DrawState *state, const Quad *quads,
                         size_t count) {}

static void draw_frame(void *data) {
    BulletFrame *frame = data;
    shmup_view_update(frame->view, frame->run, shmup_time_us(frame->run) + 1000);
    draw_list_clear(frame->list, FIELD_WIDTH, FIELD_HEIGHT);
    field_painter_draw(frame->painter, &(FieldFrame){.view = frame->view}, frame->list,
                       (DrawRect){0, 0, FIELD_WIDTH, FIELD_HEIGHT});
    painter_begin(frame->canvas, (SDL_Point){VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT});
    painter_paint(frame->canvas, frame->list);
    frame->quad_count = frame->canvas->batch->quads_drawn;
}

static void copy_vertices(void *data) {
    BulletFrame *frame = data;
    memcpy(frame->copy, frame->quads, frame->quad_count * sizeof(Quad));
}

static void measure_frames(const Shmup *run, size_t bullets, Costs *costs) {
    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    video_painter(video)->renderer->draw = draw_nothing;
    g_autoptr(FieldPainter) painter = field_painter_new(video, NULL);
    g_autoptr(ShmupView) view = shmup_view_new();
    g_autoptr(DrawList) list = draw_list_new();
    g_autofree Quad *quads = g_new(Quad, 4 * bullets);
    memset(quads, 1, 4 * bullets * sizeof *quads); // or all its pages would be the same one
    BulletFrame frame = {
        run, view, painter, list, video_painter(video), quads, .copy = quads + 2 * bullets};
    costs->frame_ms = 1000 * bench_best_of(FRAME_RUNS, draw_frame, &frame);
    costs->copy_ms = 1000 * bench_best_of(FRAME_RUNS, copy_vertices, &frame);
    g_assert_cmpuint(frame.quad_count, >=, bullets);
}

// The bullets creep, so that all stay in the field; none reaches the ship, because a
// ship that has just been hit is not tested.
static Costs measure(int bullets) {
    g_autofree char *text =
        g_strdup_printf("Stage s { chart = \"s.bms\" Volley { beat = 0 at = (192, 180) Shot { "
                        "count = 1000 repeat = %d interval = 1/48 bullet = rice "
                        "jitter = (360, 340) scatter = 360 speed = 1 } } }",
                        bullets / 1000);
    static const char CHART[] = "#BPM 200\n#03011:01\n";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse("bench", text, NULL, diagnostics);
    g_autoptr(Chart) chart = chart_parse("s.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    g_autoptr(Shmup) start = shmup_new(plan, NULL);
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    shmup_advance(start, FIRED_BY_US);
    Costs costs = {.step_ms = step_ms(run, start)};
    ShmupResult result = shmup_result(run);
    g_assert_true(result.bullets_fired == bullets && result.hits == 0);
    measure_frames(run, (size_t)bullets, &costs);
    return costs;
}

G_ALWAYS_INLINE static inline int flat_step(float *restrict x, float *restrict y,
                                            const float *restrict dx, const float *restrict dy,
                                            const float *restrict radius) {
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

static void step_flat(Flat *flat) {
    flat->hits += flat_step(flat->x, flat->y, flat->dx, flat->dy, flat->radius);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void step_flat_avx2(Flat *flat) {
    flat->hits += flat_step(flat->x, flat->y, flat->dx, flat->dy, flat->radius);
}
#endif

static void run_flat(void *flat) {
    // Called through a pointer, so that the compiler cannot merge the steps.
    void (*volatile step)(Flat *) = step_flat;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) // as the engine chooses
        step = step_flat_avx2;
#endif
    for (int i = 0; i < STEPS; i++)
        step(flat);
}

static double flat_step_ms(void) {
    const size_t count = BULLETS;
    g_autofree float *numbers = g_new(float, 5 * count);
    for (size_t i = 0; i < 5 * count; i++)
        numbers[i] = (float)(i % 97) / 8;
    Flat flat = {numbers, numbers + count, numbers + 2 * count, numbers + 3 * count,
                 .radius = numbers + 4 * count};
    return 1000 * bench_best_of(STEP_RUNS, run_flat, &flat) / STEPS;
}

int main(void) {
    const Costs full = measure(BULLETS);
    const Costs tenth = measure(BULLETS / 10);
    const BenchRow rows[] = {
        {"100,000 plain bullets, move and hit test", "ms", full.step_ms,
         "a flat float loop of the same vector width", flat_step_ms(), BENCH_RATIO_AT_MOST, 2.5},
        {"A frame of them, from the run's state to the renderer", "ms", full.frame_ms,
         "a memcpy of its vertices", full.copy_ms, BENCH_RATIO_AT_MOST, 4},
        {"A step with ten times the bullets", "ms", full.step_ms, "10,000 bullets", tenth.step_ms,
         BENCH_NO_TARGET, 0},
        {"A frame with ten times the bullets", "ms", full.frame_ms, "10,000 bullets",
         tenth.frame_ms, BENCH_NO_TARGET, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        bench_report(rows[i]);
    return 0;
}

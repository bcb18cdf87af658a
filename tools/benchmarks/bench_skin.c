// Loading and drawing a skin with ten times the elements.
#include "benchmarks/bench.h"
#include "screens/play/play_names.h"
#include "skin/skin.h"

enum { USUAL_ELEMENTS = 400, RUNS = 7, FRAMES = 100 };

typedef struct {
    GString *text;
    Skin *skin;
    DrawList *list;
} Job;

static void load(void *data) {
    Job *job = data;
    skin_free(job->skin);
    SkinSetup setup = {.scene = &play_names, .mode = MODE_7K};
    job->skin = skin_load_bytes("play.skin", job->text->str, job->text->len, &setup, NULL);
    g_assert(job->skin != NULL);
}

static void draw(void *data) {
    Job *job = data;
    SkinValue values[PLAY_NAME_COUNT] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        values[SKIN_SCENE_TIMER] = skin_timer((double)frame / FRAMES);
        skin_draw(job->skin, &(SkinState){.values = values}, job->list);
    }
}

static void measure(int elements, double *load_ms, double *frame_ms) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < elements; i++)
        g_string_append_printf(
            text,
            "%s <!auto> {x: %d, w: 9 + gauge, h: 9, y: (scene) {0: 0 (easeOutCubic), 1: 90}}\n",
            i % 4 == 0 ? "text('{combo}')" : "rect", i);
    g_autoptr(DrawList) list = draw_list_new();
    Job job = {text, NULL, list};
    *load_ms = 1000 * bench_best_of(RUNS, load, &job);
    *frame_ms = 1000 * bench_best_of(RUNS, draw, &job) / FRAMES;
    skin_free(job.skin);
}

int main(void) {
    BenchRow loading = {"Loading a skin of 4,000 moving elements", "ms",
                        .baseline_name = "400, as in a large real skin",
                        .goal = BENCH_RATIO_AT_MOST, .target = 12.5};
    BenchRow drawing = {"A frame of that skin, up to the draw list", "ms",
                        .baseline_name = "400, as in a large real skin",
                        .goal = BENCH_RATIO_AT_MOST, .target = 12.5};
    measure(USUAL_ELEMENTS, &loading.baseline, &drawing.baseline);
    measure(10 * USUAL_ELEMENTS, &loading.measured, &drawing.measured);
    bench_report(loading);
    bench_report(drawing);
    return 0;
}

// Building the vertices of 100,000 turned and tinted bullets, against a memcpy of those vertices.
#include <math.h>

#include "benchmarks/bench.h"
#include "video/paint/sprite_quads.h"

enum { BULLETS = 100000, LOOKS = 16, RUNS = 100 };

typedef struct {
    DrawSprite sprites[BULLETS];
    SpriteLook looks[LOOKS];
    Quad quads[BULLETS], copy[BULLETS];
} Scene;

static void build(void *data) {
    Scene *scene = data;
    SpriteStyle style = {.looks = scene->looks, .look_count = LOOKS, .scale = 1.5f};
    sprite_quads_build(scene->quads, scene->sprites, BULLETS, &style);
}

static void copy(void *data) {
    Scene *scene = data;
    memcpy(scene->copy, scene->quads, sizeof scene->quads);
}

int main(void) {
    g_autofree Scene *scene = g_new0(Scene, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < LOOKS; i++)
        scene->looks[i] = (SpriteLook){{8, 4}, {(float)i / LOOKS, 0, (float)(i + 1) / LOOKS, 1}};
    for (int i = 0; i < BULLETS; i++) {
        DrawSprite *sprite = &scene->sprites[i];
        sprite->x = (float)g_rand_double_range(random, 0, 384);
        sprite->y = (float)g_rand_double_range(random, 0, 448);
        sprite->axis_x = cosf((float)i);
        sprite->axis_y = sinf((float)i);
        sprite->tint = draw_color(g_rand_int(random));
        sprite->cell = g_rand_int_range(random, 0, LOOKS);
    }
    double build_s = bench_best_of(RUNS, build, scene);
    bench_report((BenchRow){.what = "Building the vertices of 100,000 bullets",
                            .unit = "ms",
                            .measured = build_s * 1000,
                            .baseline_name = "a memcpy of them",
                            .baseline = bench_best_of(RUNS, copy, scene) * 1000,
                            .goal = BENCH_RATIO_AT_MOST,
                            .target = 4});
    return 0;
}

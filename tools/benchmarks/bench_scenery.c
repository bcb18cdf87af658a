// A frame of the costliest land, with all that a chorus adds to it, against one of plain tiles.
#include "benchmarks/bench.h"
#include "screens/shmup/field_painter.h"
#include "video/painter.h"

#include <math.h>

enum { RUNS = 30, SEEN_AT_US = 4000000 };

typedef struct {
    Video *video;
    FieldPainter *painter;
    const ShmupView *view;
    DrawList *list;
} SceneFrame;

static void draw_nothing(Renderer *renderer, const DrawState *state, const Quad *quads,
                         size_t count) {}

static void draw_frame(void *data) {
    SceneFrame *frame = data;
    draw_list_clear(frame->list, VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT);
    field_painter_draw(frame->painter,
                       &(FieldFrame){.view = frame->view, .time_s = us_to_seconds(SEEN_AT_US)},
                       frame->list, (DrawRect){352, 24, 576, 672});
    video_begin(frame->video);
    video_draw(frame->video, frame->list);
}

static double frame_ms(const char *blocks, bool paints) {
    static const char CHART[] = "#BPM 120\n#03011:01\n";
    g_autofree char *text = g_strdup_printf("Stage s { chart = \"s.bms\" %s }", blocks);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse("bench", text, NULL, diagnostics);
    g_autoptr(Chart) chart = chart_parse("s.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    g_autoptr(ShmupView) view = shmup_view_new();
    shmup_advance(run, SEEN_AT_US);
    shmup_view_update(view, run, SEEN_AT_US);

    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    if (!paints)
        video_painter(video)->renderer->draw = draw_nothing;
    g_autoptr(FieldPainter) painter = field_painter_new(video, NULL);
    g_autoptr(DrawList) list = draw_list_new();
    field_painter_set_map(painter, view->lane.map, diagnostics);
    return 1000 * bench_best_of(RUNS, draw_frame, &(SceneFrame){video, painter, view, list});
}

static double costliest_ms(bool paints) {
    double most_ms = 0;
    for (Land land = LAND_MAP + 1; land < LAND_COUNT; land++) {
        g_autofree char *blocks = g_strdup_printf(
            "Scenery { land = %s  rise = 0.56  valley = 0.8  props = trees  overhead "
            "= clouds  weather = snow  light = neon } Landmark { beat = 8  kind = arena }",
            LAND_NAMES[land]);
        most_ms = fmax(most_ms, frame_ms(blocks, paints));
    }
    return most_ms;
}

int main(void) {
    bench_report((BenchRow){"A frame of scenery, up to the renderer", "ms", costliest_ms(false),
                            "plain tiles", frame_ms("", false), BENCH_NO_TARGET, 0});
    bench_report((BenchRow){"The same, painted in software", "ms", costliest_ms(true),
                            "plain tiles", frame_ms("", true), BENCH_NO_TARGET, 0});
    return 0;
}

// A play frame of the default skin under autoplay, with both sides full of notes.
#include "base/paths.h"
#include "benchmarks/bench.h"
#include "rules/autoplay.h"
#include "screens/play/play_view.h"
#include "skin/skin.h"
#include "support/heap_count.h"
#include "video/gallery.h"

enum { USUAL_MEASURES = 96, FRAMES = 2000, FRAME_US = 4000, RUNS = 10 };

typedef struct {
    double cpu_ms; // of one frame, in the best run
    int heap_calls;
    int draw_calls;
} Cost;

// 3,000 notes in the usual length: 26 a second.
static Chart *make_chart(int measures) {
    static const int CHANNELS[] = {11, 12, 13, 14, 15, 16, 18, 19, 21, 22, 23, 24, 25, 26, 28, 29};
    g_autoptr(GString) bms = g_string_new("#TITLE Benchmark\n#ARTIST ベンチ\n#BPM 200\n");
    for (int measure = 1; measure <= measures; measure++)
        for (int i = 0; i < (int)G_N_ELEMENTS(CHANNELS); i++)
            g_string_append_printf(bms, "#%03d%d:%.16s\n", measure, CHANNELS[i],
                                   &"000000010000000100000001"[(size_t)(i % 4) * 2]);
    return chart_parse("bench.bme", bms->str, bms->len, NULL, NULL, NULL);
}

static Cost measure_frames(int measures) {
    g_autoptr(Chart) chart = make_chart(measures);
    g_autoptr(Settings) settings = settings_new();
    PlayOptions options = play_options_default(chart->mode);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge = judge_new(sheet);
    g_autoptr(GArray) keys = autoplay_events(sheet);
    g_autofree SkinValue *values = g_new0(SkinValue, PLAY_NAME_COUNT);
    SkinState state = {.values = values};
    g_autoptr(PlayView) view = play_view_new(chart, settings, values);
    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    g_autoptr(Gallery) gallery = gallery_new(video);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *path = paths_bundled("skins/default/play.skin");
    SkinSetup setup = {.scene = &play_names, .mode = chart->mode, .host = gallery_host(gallery)};
    g_autoptr(Skin) skin = skin_load(path, &setup, diagnostics);
    g_autoptr(DrawList) list = draw_list_new();
    g_assert(skin != NULL);
    play_view_start(view, sheet, SOURCE_AUTO);
    values[SKIN_SCENE_TIMER] = values[PLAY_PLAYING] = skin_timer(9);

    g_assert_cmpint(heap_calls, >, 0); // or they are not being counted
    Cost cost = {.cpu_ms = G_MAXDOUBLE};
    int64_t time_us = sheet->end_us - (int64_t)(RUNS + 1) * FRAMES * FRAME_US;
    guint next_key = 0;
    for (int run = 0; run <= RUNS; run++) {
        double spent_s = 0;
        for (int frame = 0; frame < FRAMES; frame++, time_us += FRAME_US) {
            int calls_before = heap_calls;
            double start_s = bench_cpu_seconds();
            while (next_key < keys->len &&
                   g_array_index(keys, KeyEvent, next_key).time_us <= time_us)
                judge_key(judge, g_array_index(keys, KeyEvent, next_key++));
            judge_advance(judge, time_us);
            PlayMoment moment = {judge, NULL, us_to_seconds(time_us), time_us,
                                 .draw_time_us = time_us};
            play_view_update(view, &moment, &state);
            skin_draw(skin, &state, list);
            spent_s += bench_cpu_seconds() - start_s;
            cost.heap_calls += run > 0 ? heap_calls - calls_before : 0; // the first run warms up
        }
        cost.cpu_ms = MIN(cost.cpu_ms, spent_s * 1000 / FRAMES);
        video_begin(video);
        video_draw(video, list);
        cost.draw_calls = MAX(cost.draw_calls, video_stats(video).draw_calls);
    }
    return cost;
}

static void report_at_most(const char *what, const char *unit, double measured, double target) {
    bench_report((BenchRow){what, unit, measured, .goal = BENCH_VALUE_AT_MOST, .target = target});
}

int main(void) {
    Cost usual = measure_frames(USUAL_MEASURES), longer = measure_frames(USUAL_MEASURES * 10);
    report_at_most("A 14-key play frame of the default skin, from judging to the draw list", "ms",
                   usual.cpu_ms, 0.1);
    report_at_most("Its allocations, in 20,000 frames", "calls", usual.heap_calls, 0);
    report_at_most("Its draw calls", "calls", usual.draw_calls, 16);
    bench_report((BenchRow){"The same frame in a chart ten times as long", "ms", longer.cpu_ms,
                            "the usual length", usual.cpu_ms, BENCH_RATIO_AT_MOST, 1.25});
    return 0;
}

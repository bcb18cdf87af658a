// Judging grows no faster than the chart: a note of a long chart beside one of a short chart.
#include "benchmarks/bench.h"
#include "rules/autoplay.h"
#include "rules/judge.h"

enum { NOTES_PER_MEASURE = 20, SHORT_MEASURES = 99, RUNS = 15 };

static void play(void *chart) {
    PlayOptions options = play_options_default(MODE_5K);
    options.rules = RULES_BEATORAJA;
    options.lanes = LANES_S_RANDOM;
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(GArray) events = autoplay_events(sheet);
    g_autoptr(Judge) judge = judge_replay(sheet, (void *)events->data, events->len, JUDGE_FOREVER);
    g_assert_cmpint(judge_lamp(judge), ==, LAMP_MAX);
}

static double note_ns(int measures) {
    g_autoptr(GString) text = g_string_new("#BPM 150\n");
    for (int line = 0; line < 5 * measures; line++)
        g_string_append_printf(text, "#%03d1%d:01010101\n", line / 5, 1 + line % 5);
    g_autoptr(Chart) chart = chart_parse("bench.bms", text->str, text->len, NULL, NULL, NULL);
    return bench_best_of(RUNS, play, chart) * 1e9 / (measures * NOTES_PER_MEASURE);
}

int main(void) {
    bench_report((BenchRow){
        .what = "Shuffling, autoplaying and judging a note, among 20,000",
        .unit = "ns",
        .measured = note_ns(10 * SHORT_MEASURES),
        .baseline_name = "among 2,000",
        .baseline = note_ns(SHORT_MEASURES),
        .goal = BENCH_NO_TARGET,
    });
    return 0;
}

// `chart info` against reading and hashing the same files, and how cost grows with a chart.
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "chart/chart.h"
#include "support/support.h"

#include <math.h>

enum { RUNS = 25, LOOK_UPS = 1000000 };

static void bench_real_charts(const char *what, gboolean bmson, double target) {
    g_autoptr(GPtrArray) paths = real_charts_list(bmson);
    if (paths->len == 0) {
        bench_skip(what, "the released charts are absent");
        return;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, support_program_path(), "chart", "info", "--json", NULL);
    for (guint i = 0; i < paths->len; i++)
        g_strv_builder_add(builder, paths->pdata[i]);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    BenchRow row = {what,  "ms", INFINITY, "read + MD5 + SHA-256", INFINITY, BENCH_RATIO_AT_MOST,
                    target};
    for (int run = 0; run < RUNS; run++) {
        row.measured = fmin(row.measured, 1e3 * bench_run_program((const char *const *)command));
        row.baseline = fmin(row.baseline, 1e3 * real_charts_hash(paths, 1));
    }
    bench_report(row);
}

static void bench_start(void) {
    const char *const command[] = {support_program_path(), "--version", NULL};
    BenchRow row = {"Of each, starting the program", "ms", INFINITY, .goal = BENCH_NO_TARGET};
    for (int run = 0; run < RUNS; run++)
        row.measured = fmin(row.measured, 1e3 * bench_run_program(command));
    bench_report(row);
}

// Sixteen notes and sixteen stops in each measure.
static char *write_chart(int measures) {
    GString *text = g_string_new("#BPM 150\n#STOP01 1\n");
    const char *data = "01010101010101010101010101010101";
    for (int measure = 0; measure < measures; measure++)
        g_string_append_printf(text, "#%03d11:%s\n#%03d09:%s\n", measure, data, measure, data);
    return g_string_free(text, FALSE);
}

static void parse_text(void *text) {
    for (int i = 0; i < 20; i++)
        chart_free(chart_parse("a.bms", text, strlen(text), NULL, NULL, NULL));
}

static void look_up_times(void *data) {
    const Chart *chart = data;
    double position = 0;
    for (int i = 0; i < LOOK_UPS; i++)
        position += tempo_map_at_time(&chart->tempo, chart->end_s * i / LOOK_UPS).position;
    g_assert(position > 0);
}

static void bench_growth(void) {
    g_autofree char *usual = write_chart(100);
    g_autofree char *tenfold = write_chart(1000);
    BenchTimes times =
        bench_best_of_both(RUNS, (BenchJob){parse_text, tenfold}, (BenchJob){parse_text, usual});
    bench_report((BenchRow){
        .what = "Reading 16,000 notes and 16,000 stops, 20 times",
        .unit = "ms",
        .measured = 1e3 * times.measured_s,
        .baseline_name = "a tenth of them",
        .baseline = 1e3 * times.baseline_s,
        .goal = BENCH_NO_TARGET,
    });
    g_autoptr(Chart) small = chart_parse("a.bms", usual, strlen(usual), NULL, NULL, NULL);
    g_autoptr(Chart) large = chart_parse("a.bms", tenfold, strlen(tenfold), NULL, NULL, NULL);
    times = bench_best_of_both(RUNS, (BenchJob){look_up_times, large},
                               (BenchJob){look_up_times, small});
    bench_report((BenchRow){
        .what = "A tempo-map look-up among 16,000 stops",
        .unit = "ns",
        .measured = 1e9 / LOOK_UPS * times.measured_s,
        .baseline_name = "a tenth of them",
        .baseline = 1e9 / LOOK_UPS * times.baseline_s,
        .goal = BENCH_NO_TARGET,
    });
}

int main(void) {
    bench_real_charts("`chart info` over the released BMS charts, whole process", FALSE, 2.5);
    bench_real_charts("`chart info` over the released bmson charts, whole process", TRUE, 4);
    bench_start();
    bench_growth();
    return 0;
}

// The first scan of released charts.
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "chart/chart.h"
#include "library/install/file_tree.h"
#include "library/scan.h"
#include "platform/platform.h"

#include <math.h>

enum { RUNS = 21 };

static LibraryConfig *places_in(const char *scratch, const char *name, const char *folder) {
    LibraryConfig *config = library_config_new((const char *[]){folder, NULL});
    char **own_paths[] = {&config->bundled, &config->data, &config->database};
    for (size_t i = 0; i < G_N_ELEMENTS(own_paths); i++) {
        g_free(*own_paths[i]);
        *own_paths[i] = g_strdup_printf("%s/%s/%zu", scratch, name, i);
    }
    return config;
}

static void scan(void *config) {
    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){0}, &result, NULL, NULL));
}

static void scan_afresh(void *data) {
    LibraryConfig *config = data;
    library_db_discard(config->database);
    scan(config);
}

static void bench_first_scan(const char *scratch) {
    const char *what = "First scan of the released BMS charts, wall time";
    g_autoptr(GPtrArray) paths = real_charts_list(FALSE);
    if (paths->len == 0) {
        bench_skip(what, "the released charts are absent");
        return;
    }
    g_autofree char *folder = g_build_filename(scratch, "released", NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *copy =
            g_strdup_printf("%s/%u/chart%s", folder, i, strrchr(paths->pdata[i], '.'));
        g_assert_true(file_tree_make_parents(copy, NULL) &&
                      file_tree_copy_file(paths->pdata[i], copy, NULL));
    }
    g_autoptr(LibraryConfig) config = places_in(scratch, "real", folder);
    const int threads = (int)g_get_num_processors();
    BenchRow wall = {what,     "ms",
                     INFINITY, "read + MD5 + SHA-256 on as many threads",
                     INFINITY, BENCH_RATIO_AT_MOST,
                     2};
    BenchRow cpu = {"The same scan, CPU of all threads",
                    "ms",
                    INFINITY,
                    "the same",
                    INFINITY,
                    BENCH_NO_TARGET,
                    0};
    for (int run = 0; run < RUNS; run++) {
        double started_s = bench_wall_seconds();
        cpu.measured = fmin(cpu.measured, 1e3 * bench_best_of(1, scan_afresh, config));
        double scanned_s = bench_wall_seconds();
        cpu.baseline = fmin(cpu.baseline, 1e3 * real_charts_hash(paths, threads));
        wall.baseline = fmin(wall.baseline, 1e3 * (bench_wall_seconds() - scanned_s));
        wall.measured = fmin(wall.measured, 1e3 * (scanned_s - started_s));
    }
    bench_report(wall);
    bench_report(cpu);
}

int main(void) {
    platform_keep_freed_memory(); // as `beatfall scan` does
    g_autofree char *scratch = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    bench_first_scan(scratch);
    file_tree_remove(scratch);
    return 0;
}

// The first scan of released charts.
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "chart/chart.h"
#include "library/install/file_tree.h"
#include "library/scan.h"
#include "platform/platform.h"

#include <math.h>

enum { RUNS = 7 };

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
    double wall_s = INFINITY, cpu_s = INFINITY;
    for (int run = 0; run < 3 * RUNS; run++) {
        double started_s = bench_wall_seconds();
        cpu_s = fmin(cpu_s, bench_best_of(1, scan_afresh, config));
        wall_s = fmin(wall_s, bench_wall_seconds() - started_s);
    }
    const char *floor_name = "read + MD5 + SHA-256 on one thread";
    double floor_ms = 1e3 * bench_best_of(RUNS, real_charts_read_and_hash, paths);
    bench_report(
        (BenchRow){what, "ms", 1e3 * wall_s, floor_name, floor_ms, BENCH_RATIO_AT_MOST, 2});
    bench_report((BenchRow){"The same scan, CPU of all threads", "ms", 1e3 * cpu_s, floor_name,
                            floor_ms, BENCH_NO_TARGET, 0});
}

int main(void) {
    platform_keep_freed_memory();
    g_autofree char *scratch = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    bench_first_scan(scratch);
    file_tree_remove(scratch);
    return 0;
}

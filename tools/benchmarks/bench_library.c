// The first scan of released charts, and a made-up library of 70,000.
#include "base/rng.h"
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "chart/chart.h"
#include "library/install/file_tree.h"
#include "library/library.h"
#include "library/scan/scan.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>
#include <time.h>

enum {
    SONGS = 14000,
    CHARTS_PER_SONG = 5,
    SONGS_PER_PACK = 200,
    RUNS = 7,
    VISIBLE_ROWS = 20,
    FRAME_US = 4000
};

static LibraryPlaces *places_in(const char *scratch, const char *name, const char *folder) {
    LibraryPlaces *places = library_places_new((const char *[]){folder, NULL});
    char **own_paths[] = {&places->bundled, &places->data, &places->database, &places->scores};
    for (size_t i = 0; i < G_N_ELEMENTS(own_paths); i++) {
        g_free(*own_paths[i]);
        *own_paths[i] = g_strdup_printf("%s/%s/%zu", scratch, name, i);
    }
    return places;
}

static void scan(void *places) {
    ScanResult result;
    g_assert_true(scan_run(places, (ScanOptions){0}, &result, NULL, NULL));
}

static void bench_first_scan(const char *scratch) {
    const char *what = "First scan of the released charts, wall time";
    g_autofree char *folder = support_shared_path("data/bms/charts");
    if (folder == NULL) {
        bench_skip(what, "the released charts are absent");
        return;
    }
    g_autoptr(GPtrArray) paths = real_charts_list(FALSE);
    g_ptr_array_extend_and_steal(paths, real_charts_list(TRUE));
    g_autoptr(LibraryPlaces) places = places_in(scratch, "real", folder);
    double best_s = INFINITY;
    for (int run = 0; run < 3 * RUNS; run++) {
        library_db_discard(places->database);
        double started_s = bench_wall_seconds();
        scan(places);
        best_s = fmin(best_s, bench_wall_seconds() - started_s);
    }
    bench_report((BenchRow){what, "ms", 1e3 * best_s, "read + MD5 + SHA-256 on one thread",
                            1e3 * bench_best_of(RUNS, real_charts_read_and_hash, paths),
                            BENCH_RATIO_AT_MOST, 2});
}

static void append_words(GString *text, Rng *rng, int count) {
    static const char *const SYLLABLES[] = {"ka", "ri", "mon", "sto", "lu", "ver", "in",
                                            "da", "zo", "phi", "夜",  "桜", "の",  "シ",
                                            "ラ", "星", "ー",  "ん",  " ",  " "};
    for (; count > 0; count--)
        g_string_append(text, SYLLABLES[rng_below(rng, G_N_ELEMENTS(SYLLABLES))]);
}

static void write_library(const char *folder) {
    Rng rng = rng_new(1);
    for (int song = 0; song < SONGS; song++) {
        g_autofree char *song_folder =
            g_strdup_printf("%s/pack %d/song %d", folder, song / SONGS_PER_PACK, song);
        g_assert_cmpint(g_mkdir_with_parents(song_folder, 0700), ==, 0);
        g_autoptr(GString) names = g_string_new("#BPM 150\n#00118:0101\n#ARTIST ");
        append_words(names, &rng, 8);
        append_words(g_string_append(names, "\n#GENRE "), &rng, 5);
        append_words(g_string_append(names, "\n#TITLE "), &rng, 10);
        for (int chart = 0; chart < CHARTS_PER_SONG; chart++) {
            g_autofree char *path = g_strdup_printf("%s/%d.bms", song_folder, chart);
            g_autofree char *text = g_strdup_printf("%s [%d]\n#PLAYLEVEL %u\n", names->str, chart,
                                                    1 + rng_below(&rng, 12));
            g_assert_true(
                g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        }
    }
}

static double children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void bench_rescan(LibraryPlaces *places) {
    const char *find[] = {"find", places->folders[0], "-name", "*.bms", "-size", "-1", NULL};
    double find_s = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double before_s = children_cpu_seconds();
        g_assert_true(g_spawn_sync(NULL, (char **)find, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                   NULL, NULL, NULL));
        find_s = fmin(find_s, children_cpu_seconds() - before_s);
    }
    bench_report((BenchRow){"Rescan of 70,000 unchanged charts, CPU", "ms",
                            1e3 * bench_best_of(RUNS, scan, places), "`find` with a stat of each",
                            1e3 * find_s, BENCH_RATIO_AT_MOST, 2});
}

static double thread_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// What a frame of song select asks of the library. Returns its CPU time.
static double run_frame(Library *library, const ShelfQuery *query, size_t first_row) {
    double started_s = thread_cpu_seconds();
    if (query != NULL)
        library_open_shelf(library, query);
    library_update(library);
    library_status(library);
    const Shelf *shelf = library_shelf(library);
    for (size_t i = 0; i < VISIBLE_ROWS && shelf->row_count > 0; i++) {
        const ShelfRow *row = &shelf->rows[(first_row + i) % shelf->row_count];
        shelf_find_row(shelf, row->key, 0);
        for (size_t j = 0; j < row->chart_count; j++) {
            shelf_summary(shelf, row->charts[j]);
            library_is_favourite(library, row->charts[j]);
        }
    }
    return thread_cpu_seconds() - started_s;
}

static double time_to_first_frame(const LibraryPlaces *places) {
    double best_s = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double started_s = thread_cpu_seconds();
        g_autoptr(Library) library = library_new(places);
        run_frame(library, NULL, 0);
        best_s = fmin(best_s, thread_cpu_seconds() - started_s);
    }
    return best_s;
}

// Draws frames until the query is answered. Returns the CPU time of all threads.
static double await_answer(Library *library, const char *search, double *worst_frame_s) {
    double started_s = bench_cpu_seconds();
    ShelfQuery query = {
        .address = SHELF_ALL, .search = search, .sort = SHELF_SORT_LEVEL, .mode = SHELF_ANY_MODE};
    for (size_t frame = 0; frame == 0 || library_status(library).is_loading; frame++) {
        *worst_frame_s =
            fmax(*worst_frame_s, run_frame(library, frame == 0 ? &query : NULL, frame * 997));
        g_usleep(FRAME_US);
    }
    return bench_cpu_seconds() - started_s;
}

static void load_catalog(void *places) {
    catalog_unref(catalog_load(places, NULL));
}

static void bench_browsing(LibraryPlaces *places) {
    g_autoptr(Library) library = library_new(places);
    double worst_frame_s = 0, slowest_answer_s = 0;
    while (!library_status(library).is_settled)
        await_answer(library, "", &worst_frame_s);
    g_assert_cmpuint(library_shelf(library)->catalog->chart_count, ==,
                     (size_t)SONGS * CHARTS_PER_SONG);

    static const char *const KEYSTROKES[] = {"k",         "ka",     "kar", "kari", "kari 夜",
                                             "kari 夜桜", "夜桜の", "",    NULL};
    for (const char *const *search = KEYSTROKES; *search != NULL; search++)
        slowest_answer_s = fmax(slowest_answer_s, await_answer(library, *search, &worst_frame_s));
    bench_report((BenchRow){
        .what = "The library's worst share of a frame, scrolling and searching 70,000 charts, CPU",
        .unit = "ms",
        .measured = 1e3 * worst_frame_s,
        .goal = BENCH_VALUE_AT_MOST,
        .target = 2});
    bench_report((BenchRow){"The slowest search of 70,000 charts, off the frame, CPU", "ms",
                            1e3 * slowest_answer_s, "loading them all",
                            1e3 * bench_best_of(3, load_catalog, places), BENCH_NO_TARGET, 0});
}

int main(void) {
    chart_expect_many();
    g_autofree char *scratch = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    bench_first_scan(scratch);

    g_autofree char *folder = g_build_filename(scratch, "songs", NULL);
    write_library(folder);
    g_autoptr(LibraryPlaces) places = places_in(scratch, "large", folder);
    g_autoptr(LibraryPlaces) empty = places_in(scratch, "empty", NULL);
    scan(places);
    scan(empty);
    bench_rescan(places);
    bench_report((BenchRow){"The library's share of the first frame with 70,000 charts, CPU", "ms",
                            1e3 * time_to_first_frame(places), "with none",
                            1e3 * time_to_first_frame(empty), BENCH_RATIO_AT_MOST, 1.5});
    bench_browsing(places);
    file_tree_remove(scratch);
    return 0;
}

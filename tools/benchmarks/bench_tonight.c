// Opening Tonight with 70,000 charts, 100,000 plays and six tables. The player is weak at chords,
// so that charts have to be read too, which is the slowest case.
#include "base/hash.h"
#include "base/unix_time.h"
#include "benchmarks/bench.h"
#include "db/scores/transfer.h"
#include "library/folder_walk.h"
#include "library/install/file_tree.h"
#include "library/listing_sources.h"
#include "library/scan.h"
#include "library/table_store.h"
#include "screens/library_setup.h"
#include "screens/scenes.h"
#include "screens/select/select_screen.h"
#include "simulation/simulated_player.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <math.h>

enum { CHARTS = 70000, CHARTS_PER_SONG = 5, PLAYS = 100000, PLAYED_CHARTS = 10000, REPLAYS = 100 };
enum { TABLES = 6, TABLE_CHARTS = 2000, LEVELS = 12, MEASURES = 80, RUNS = 3, PLAY_S = 1000 };
enum { FRAME_US = 4000 };

// Charts of a level are links to one file of real size, and only library.db tells them apart.
static void copy_chart(const LibraryConfig *config, Database *db, const LibraryChart *model,
                       FileStamp stamp, int number) {
    char sha256[SHA256_HEX_SIZE], md5[MD5_HEX_SIZE];
    hash_sha256(&number, sizeof number, sha256);
    hash_md5(&number, sizeof number, md5);
    g_autofree char *folder =
        g_strdup_printf("%s/%d", config->folders[0], number / CHARTS_PER_SONG);
    g_autofree char *path = g_strdup_printf("%s/%d.bms", folder, number);
    g_autoptr(GFile) link = g_file_new_for_path(path);
    g_assert_true(g_mkdir_with_parents(folder, 0700) == 0 &&
                  g_file_make_symbolic_link(link, model->path, NULL, NULL));
    LibraryChart chart = *model;
    chart.sha256 = sha256;
    chart.md5 = md5;
    chart.title = chart.song_title = chart.title_key = "song";
    LibraryFile file = {
        .path = path, .kind = LIBRARY_FILE_CHART, .stamp = stamp, .is_available = true};
    library_db_put(db, &file, &chart, NULL);
}

static bool note_stamp(const char *path, FileStamp stamp, void *stamps) {
    g_hash_table_insert(stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
    return true;
}

static void fill_library(const LibraryConfig *config) {
    g_assert_cmpint(g_mkdir_with_parents(config->folders[0], 0700), ==, 0);
    for (int level = 1; level <= LEVELS; level++) {
        g_autofree char *path = g_strdup_printf("%s/%d.bms", config->folders[0], level);
        g_autofree char *text =
            simulated_chart_text((ChartRecipe){"Model", "", level, MEASURES, level});
        g_assert_true(g_file_set_contents(path, text, -1, NULL));
    }
    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){0}, &result, NULL, NULL));
    g_autoptr(Catalog) models = catalog_load(config, NULL);
    g_autoptr(Database) db = library_db_open(config->database, NULL);
    // With their files' stamps, song select's scan leaves the copies alone.
    g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    folder_walk((const char *const *)config->folders,
                (FolderVisitor){.on_file = note_stamp, .data = stamps});
    database_begin(db);
    for (int number = 0; number < CHARTS; number++) {
        const LibraryChart *model = &models->charts[number % LEVELS];
        copy_chart(config, db, model, *(FileStamp *)g_hash_table_lookup(stamps, model->path),
                   number);
    }
    g_assert_true(database_commit(db, NULL));
}

static void add_tables(const LibraryConfig *config, const Catalog *catalog) {
    for (int table = 0; table < TABLES; table++) {
        g_autofree char *source = g_strdup_printf("https://tables.example/%d", table);
        json_t *header = json_pack("{ss ss}", "name", source, "symbol", "t"), *rows = json_array();
        for (int i = 0; i < TABLE_CHARTS; i++) {
            const LibraryChart *chart = &catalog->charts[table * TABLE_CHARTS + i];
            json_array_append_new(
                rows, json_pack("{si ss}", "level", 2 * chart->level - i % 2, "md5", chart->md5));
        }
        table_free(table_store_put(config, source, header, rows, 0, NULL));
        json_decref(header);
        json_decref(rows);
    }
}

// Only the latest have replays, since no others are read.
static void add_plays(const Catalog *catalog) {
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autofree PlayRecord *plays = g_new(PlayRecord, PLAYS);
    g_autoptr(GPtrArray) uids = g_ptr_array_new_with_free_func(g_free);
    int64_t start = unix_now() - (int64_t)(PLAYS + REPLAYS) * PLAY_S;
    Rng rng = rng_new(1);
    for (int i = 0; i < PLAYS; i++) {
        const LibraryChart *chart = &catalog->charts[rng_below(&rng, PLAYED_CHARTS)];
        int lamp = 9 - chart->level + (int)rng_below(&rng, 3);
        g_ptr_array_add(uids, g_uuid_string_random());
        plays[i] = (PlayRecord){
            .uid = uids->pdata[i],
            .played_at = start + (int64_t)i * PLAY_S,
            .source = SCORE_SOURCE_LIVE,
            .chart = {.sha256 = chart->sha256, .md5 = chart->md5, .mode = "7k"},
            .rules = "lr2",
            .ln = "ln",
            .lamp = LAMP_NAMES[CLAMP(lamp, LAMP_FAILED, LAMP_HARD)],
            .ex_score = chart->notes,
            .max_ex_score = 2 * chart->notes,
            .bp = 10 * chart->level,
            .pgreat = 1,
            .finished = true,
        };
    }
    g_assert_true(scores_add_plays(scores, plays, PLAYS, NULL));
    PlayOptions options = play_options_default(MODE_7K);
    Habits habits = {.spread_ms = 12, .chord_spread_ms = 15, .miss_chance = 0.01};
    for (int i = 0; i < REPLAYS; i++) {
        g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Latest", "", 10, MEASURES, i});
        simulated_play(scores, chart, &options, &habits, start + (int64_t)(PLAYS + i) * PLAY_S,
                       &rng);
    }
}

static void load_catalog(void *config) {
    catalog_unref(catalog_load(config, NULL));
}

static void work_out_chances(void *data) {
    const ListingSources *sources = data;
    chances_unref(chances_load(sources->config, sources->catalog, sources->tables,
                               sources->scores->summaries));
}

// Up to the draw list. Returns its wall time, which shows any wait for another thread.
static double run_frame(App *app, DrawList *list, SelectCommand command) {
    double started_s = bench_wall_seconds();
    select_screen_give(app_top(app), command);
    app_frame(app);
    screen_draw(app_top(app), list);
    return bench_wall_seconds() - started_s;
}

// Returns the slowest frame until the list has followed.
static double give(App *app, DrawList *list, SelectCommand command) {
    double slowest_s = run_frame(app, list, command);
    for (; song_list_is_loading(select_screen_list(app_top(app))); g_usleep(FRAME_US))
        slowest_s = fmax(slowest_s, run_frame(app, list, COMMAND_NONE));
    return slowest_s;
}

typedef struct {
    double wall_s, cpu_s, slowest_frame_s;
} Opening;

static Opening least_of(Opening a, Opening b) {
    return (Opening){fmin(a.wall_s, b.wall_s), fmin(a.cpu_s, b.cpu_s),
                     fmin(a.slowest_frame_s, b.slowest_frame_s)};
}

static Opening open_selected(App *app, DrawList *list) {
    Opening started = {bench_wall_seconds(), .cpu_s = bench_cpu_seconds()};
    double slowest_s = give(app, list, COMMAND_CONFIRM);
    return (Opening){bench_wall_seconds() - started.wall_s, bench_cpu_seconds() - started.cpu_s,
                     slowest_s};
}

// In a new game each time, since one keeps its plan.
static void open_folders(const char *folder, Opening *all_songs, Opening *tonight) {
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){.headless = true}, NULL);
    g_autoptr(DrawList) list = draw_list_new();
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    settings_list_add(app_settings(app), SETTING_LIBRARY_FOLDERS, folder, NULL);
    Screen *select = select_screen_new(app);
    app_push(app, select);
    for (; !library_status(select_screen_library(select)).is_settled; g_usleep(FRAME_US))
        run_frame(app, list, COMMAND_NONE);
    while (!song_list_is_at_top(select_screen_list(select)))
        give(app, list, COMMAND_BACK);
    give(app, list, COMMAND_FIRST);
    *all_songs = least_of(*all_songs, open_selected(app, list));
    g_assert_cmpuint(song_list_listing(select_screen_list(select))->row_count, >=,
                     CHARTS / CHARTS_PER_SONG);
    give(app, list, COMMAND_BACK);
    give(app, list, COMMAND_DOWN);
    *tonight = least_of(*tonight, open_selected(app, list));

    const Listing *listing = song_list_listing(select_screen_list(select));
    int trainings = 0;
    for (size_t i = 0; i < listing->row_count; i++)
        trainings += listing->rows[i].pick && listing->rows[i].pick->kind == PICK_TRAINING;
    g_assert_cmpint(trainings, >, 0);
    give(app, list, COMMAND_BACK);
}

static void bench_opening(const char *folder) {
    Opening all_songs = {INFINITY, INFINITY, INFINITY}, tonight = all_songs;
    for (int run = 0; run < RUNS; run++)
        open_folders(folder, &all_songs, &tonight);
    const BenchRow rows[] = {
        {"From the key to Tonight's rows, with 70,000 charts and 100,000 plays, wall time", "ms",
         1e3 * tonight.wall_s, .goal = BENCH_VALUE_AT_MOST, .target = 1000},
        {"Its CPU, on all threads", "ms", 1e3 * tonight.cpu_s, "opening All songs",
         1e3 * all_songs.cpu_s, BENCH_NO_TARGET, 0},
        {"Its slowest frame, up to the draw list, wall time", "ms", 1e3 * tonight.slowest_frame_s,
         .goal = BENCH_VALUE_AT_MOST, .target = 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        bench_report(rows[i]);
}

int main(void) {
    g_autofree char *scratch = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    g_autofree char *data = g_build_filename(scratch, "data", NULL);
    g_autofree char *folder = g_build_filename(scratch, "songs", NULL);
    g_setenv("XDG_CACHE_HOME", scratch, TRUE);
    g_setenv("XDG_DATA_HOME", data, TRUE);
    g_autoptr(Settings) settings = settings_new();
    settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    fill_library(config);
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    add_tables(config, catalog);
    add_plays(catalog);
    bench_opening(folder);

    g_autoptr(ListingSources) none = listing_sources_new_empty(config);
    g_autoptr(ListingSources) sources = listing_sources_refresh(none, config, SOURCE_ALL, NULL);
    BenchTimes times = bench_best_of_both(RUNS, (BenchJob){work_out_chances, sources},
                                          (BenchJob){load_catalog, config});
    bench_report((BenchRow){"All their chances, with six tables, CPU off the frame", "ms",
                            1e3 * times.measured_s, "loading the library", 1e3 * times.baseline_s,
                            BENCH_RATIO_AT_MOST, 1});
    file_tree_remove(scratch);
    return 0;
}

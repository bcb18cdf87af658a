// Song select on a made-up library of 70,000 charts.
#include "base/paths.h"
#include "base/rng.h"
#include "benchmarks/bench.h"
#include "db/scores/rivals.h"
#include "library/install/file_tree.h"
#include "library/scan.h"
#include "library/table_store.h"
#include "screens/library_setup.h"
#include "screens/scenes.h"
#include "screens/select/select_names.h"
#include "screens/select/select_screen.h"

#include <glib/gstdio.h>
#include <math.h>

enum { SONGS = 14000, CHARTS_PER_SONG = 5, SONGS_PER_PACK = 200, RUNS = 7, FRAME_US = 4000 };

static void scan(void *config) {
    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){.includes_bundled = true}, &result, NULL, NULL));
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

static void bench_rescan(LibraryConfig *config) {
    const char *find[] = {"find", config->folders[0], "-name", "*.bms", "-size", "-1", NULL};
    double find_s = INFINITY;
    for (int run = 0; run < RUNS; run++)
        find_s = fmin(find_s, bench_run_program(find));
    bench_report((BenchRow){"Rescan of 70,000 unchanged charts, CPU", "ms",
                            1e3 * bench_best_of(RUNS, scan, config), "`find` with a stat of each",
                            1e3 * find_s, BENCH_RATIO_AT_MOST, 2});
}

typedef struct {
    App *app;
    Screen *select;
    DrawList *list;
} Game;

// `folder` may be NULL.
static Game open_game(const char *folder) {
    Game game = {.app = app_new(ALL_SCENES, &(AppOptions){.headless = true}, NULL),
                 .list = draw_list_new()};
    Settings *settings = app_settings(game.app);
    settings_set_on(settings, SETTING_LIBRARY_WELCOMED, true);
    if (folder)
        settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL);
    game.select = select_screen_new(game.app);
    app_push(game.app, game.select);
    return game;
}

static void close_game(Game game) {
    draw_list_free(game.list);
    app_free(game.app);
}

// Up to the draw list, with the event that came before it, if any. Returns this thread's CPU time.
static double run_frame(Game game, const SDL_Event *event, SelectCommand command) {
    double started_s = bench_thread_seconds();
    Screen *screen = game.select;
    if (event)
        screen_take_event(screen, event);
    select_screen_give(game.select, command);
    app_frame(game.app);
    screen_draw(screen, game.list);
    return bench_thread_seconds() - started_s;
}

static double paint(Game game) {
    double started_s = bench_thread_seconds();
    video_begin(app_video(game.app));
    video_draw(app_video(game.app), game.list);
    return bench_thread_seconds() - started_s;
}

typedef struct {
    double first_frame_s, list_s; // on the wall, from before the app is made
} StartTimes;

// Each library has a cache folder of its own, which stands in for the real one meanwhile.
static void time_start(const char *cache, const char *folder, StartTimes *best) {
    g_autofree char *real_cache = paths_cache(NULL);
    g_assert_cmpint(g_rename(cache, real_cache), ==, 0);
    double started_s = bench_wall_seconds();
    Game game = open_game(folder);
    run_frame(game, NULL, COMMAND_NONE);
    paint(game);
    best->first_frame_s = fmin(best->first_frame_s, bench_wall_seconds() - started_s);
    for (; song_list_is_loading(select_screen_list(game.select)); g_usleep(FRAME_US))
        run_frame(game, NULL, COMMAND_NONE);
    best->list_s = fmin(best->list_s, bench_wall_seconds() - started_s);
    close_game(game);
    g_assert_cmpint(g_rename(real_cache, cache), ==, 0);
}

static void bench_start(const char *scratch, const char *folder) {
    g_autofree char *real_cache = paths_cache(NULL);
    g_autofree char *large_cache = g_build_filename(scratch, "large", NULL);
    g_autofree char *empty_cache = g_build_filename(scratch, "empty", NULL);
    g_assert_true(g_rename(real_cache, large_cache) == 0 && g_mkdir(empty_cache, 0700) == 0);
    StartTimes large = {INFINITY, INFINITY}, empty = large;
    for (int run = 0; run < RUNS; run++) {
        time_start(empty_cache, NULL, &empty);
        time_start(large_cache, folder, &large);
    }
    g_assert_cmpint(g_rename(large_cache, real_cache), ==, 0);
    bench_report((BenchRow){"Song select's first frame with 70,000 charts, painted, wall time",
                            "ms", 1e3 * large.first_frame_s, "with none", 1e3 * empty.first_frame_s,
                            BENCH_RATIO_AT_MOST, 1.5});
    bench_report((BenchRow){"Until its list is filled", "ms", 1e3 * large.list_s, "with none",
                            1e3 * empty.list_s, BENCH_NO_TARGET, 0});
}

// The CPU times of frames, up to the draw list and with the painting.
typedef struct {
    GArray *listed, *painted;
} Frames;

static Frames frames_new(void) {
    return (Frames){g_array_new(FALSE, FALSE, sizeof(double)),
                    g_array_new(FALSE, FALSE, sizeof(double))};
}

static void add_frame(Frames frames, Game game, const SDL_Event *event, SelectCommand command) {
    double listed_s = run_frame(game, event, command), painted_s = listed_s + paint(game);
    g_array_append_val(frames.listed, listed_s);
    g_array_append_val(frames.painted, painted_s);
}

static double percentile_ms(GArray *seconds, double fraction) {
    return 1e3 * bench_percentile((double *)(void *)seconds->data, seconds->len, fraction);
}

// Returns the wall time of the slowest answer.
static double search(Frames frames, Game game) {
    static const char *const KEYSTROKES[] = {"k", "a", "r", "i", " ", "夜", "桜"};
    const int count = G_N_ELEMENTS(KEYSTROKES);
    double slowest_s = 0;
    select_screen_give(game.select, COMMAND_SEARCH);
    for (int i = 0; i < 2 * count; i++) {
        SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_BACKSPACE}};
        if (i < count) {
            event.text.type = SDL_TEXTINPUT;
            g_strlcpy(event.text.text, KEYSTROKES[i], sizeof event.text.text);
        }
        double started_s = bench_wall_seconds();
        add_frame(frames, game, &event, COMMAND_NONE);
        while (song_list_is_loading(select_screen_list(game.select)))
            add_frame(frames, game, NULL, COMMAND_NONE);
        slowest_s = fmax(slowest_s, bench_wall_seconds() - started_s);
    }
    return slowest_s;
}

static void bench_frames(const char *folder) {
    enum { RESTING_FRAMES = 40, SCROLLING_FRAMES = 100 };
    Game game = open_game(folder);
    for (; !library_status(select_screen_library(game.select)).is_settled; g_usleep(FRAME_US))
        run_frame(game, NULL, COMMAND_NONE);
    g_assert_cmpuint(song_list_listing(select_screen_list(game.select))->row_count, >=, SONGS);
    Frames resting = frames_new(), moving = frames_new();
    select_screen_give(game.select,
                       COMMAND_LAST); // where the titles are Japanese, and need a second font
    for (int i = 0; i < RESTING_FRAMES; i++)
        add_frame(resting, game, NULL, COMMAND_NONE);
    for (int i = 0; i < SCROLLING_FRAMES; i++)
        add_frame(moving, game, NULL, i % 2 == 0 ? COMMAND_UP : COMMAND_PAGE_UP);
    double slowest_search_s = search(moving, game);
    close_game(game);

    const BenchRow rows[] = {
        {"A resting frame of song select, up to the draw list, CPU", "ms",
         percentile_ms(resting.listed, 0.5), "with painting in software",
         percentile_ms(resting.painted, 0.5), BENCH_NO_TARGET, 0},
        {"What scrolling and searching 70,000 charts add to it at worst", "ms",
         percentile_ms(moving.listed, 1) - percentile_ms(resting.listed, 0.5),
         .goal = BENCH_VALUE_AT_MOST, .target = 2},
        {"What they add to the median frame with painting in software", "ms",
         percentile_ms(moving.painted, 0.5) - percentile_ms(resting.painted, 0.5),
         .goal = BENCH_VALUE_AT_MOST, .target = 2},
        {"From a keystroke to its search results, at worst, wall time", "ms",
         1e3 * slowest_search_s, "a resting frame with painting",
         percentile_ms(resting.painted, 0.5), BENCH_NO_TARGET, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        bench_report(rows[i]);
    GArray *arrays[] = {resting.listed, resting.painted, moving.listed, moving.painted};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
}

// A table of every tenth chart, in 20 levels.
static void add_table(const LibraryConfig *config) {
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    json_t *header = json_pack("{s:s, s:s}", "name", "Made up", "symbol", "sl");
    json_t *rows = json_array();
    for (size_t i = 0; i < catalog->chart_count; i += 10)
        json_array_append_new(rows, json_pack("{s:i, s:s}", "level", (int)(i / 10 % 20), "md5",
                                              catalog->charts[i].md5));
    table_free(table_store_put(config, "https://tables.example/t", header, rows, 0, NULL));
    json_decref(header);
    json_decref(rows);
}

// CPU time of all threads. The wait costs next to none.
static double time_query(Library *library, const char *text) {
    enum { POLL_US = 500 };
    clock_t started = clock();
    library_open_listing(library, &(ListingQuery){.search = text, .mode = LISTING_ANY_MODE});
    while (library_update(library) || !library_status(library).is_settled)
        g_usleep(POLL_US);
    g_assert_cmpuint(library_listing(library)->row_count, >, 0);
    return (double)(clock() - started) / CLOCKS_PER_SEC;
}

static void bench_queries(const LibraryConfig *config) {
    static const char *const QUERIES[] = {"sl5", "table:sl lamp<hard", "k", "夜桜 level>=10",
                                          "notes>0 lamp<hard sort:density"};
    add_table(config);
    g_autoptr(Library) library = library_new(config);
    double slowest_s = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        double best_s = INFINITY;
        for (int run = 0; run < RUNS; run++)
            best_s = fmin(best_s, time_query(library, QUERIES[i]));
        slowest_s = fmax(slowest_s, best_s);
    }
    bench_report((BenchRow){"The slowest of five queries on 70,000 charts, to its sorted list, CPU",
                            "ms", 1e3 * slowest_s, .goal = BENCH_VALUE_AT_MOST, .target = 33});
}

// The first charts of the list, so that every row in view has a score of every rival.
static void add_rivals(const Listing *listing) {
    enum { RIVALS = 20, BESTS = 10000 };
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autofree RivalBest *bests = g_new(RivalBest, BESTS);
    Rng rng = rng_new(2);
    for (int rival = 0; rival < RIVALS; rival++) {
        int count = 0;
        for (const ListingRow *row = listing->rows; count < BESTS; row++)
            for (size_t i = 0; i < row->chart_count && count < BESTS; i++)
                bests[count++] = (RivalBest){row->charts[i]->sha256,
                                             row->charts[i]->md5,
                                             "lr2",
                                             "ln",
                                             "hard",
                                             (int)rng_below(&rng, 2000),
                                             2000,
                                             10,
                                             100};
        g_autofree char *name = g_strdup_printf("Rival %d", rival);
        g_assert_true(scores_put_rival(scores, name, NULL, "lr2", bests, BESTS, NULL));
    }
}

static Game open_settled_game(const char *folder) {
    Game game = open_game(folder);
    for (; !library_status(select_screen_library(game.select)).is_settled; g_usleep(FRAME_US))
        run_frame(game, NULL, COMMAND_NONE);
    run_frame(game, NULL, COMMAND_FIRST);
    return game;
}

// Two games take turns frame by frame. The first read the scores before there was a rival.
static void bench_rivals(const char *folder) {
    enum { FRAMES = 400, FRAMES_PER_ROW = 4 };
    Game alone = open_settled_game(folder);
    add_rivals(song_list_listing(select_screen_list(alone.select)));
    Game games[] = {alone, open_settled_game(folder)};
    Frames frames[] = {frames_new(), frames_new()};
    for (int i = 0; i < 2 * FRAMES; i++)
        add_frame(frames[i % 2], games[i % 2], NULL,
                  i / 2 % FRAMES_PER_ROW == 0 ? COMMAND_DOWN : COMMAND_NONE);
    g_assert_cmpint(games[0].select->values[RANKING_RIVALS].list.count, ==, 0);
    g_assert_cmpint(games[1].select->values[RANKING_RIVALS].list.count, ==, 20);
    bench_report(
        (BenchRow){"A scrolling frame with 20 rivals of 10,000 bests, up to the draw list, CPU",
                   "ms", percentile_ms(frames[1].listed, 0.5), "with no rival",
                   percentile_ms(frames[0].listed, 0.5), BENCH_RATIO_AT_MOST, 1.2});
    bench_report((BenchRow){"The same with painting in software", "ms",
                            percentile_ms(frames[1].painted, 0.5), "with no rival",
                            percentile_ms(frames[0].painted, 0.5), BENCH_RATIO_AT_MOST, 1.2});
    for (int i = 1; i >= 0; i--) {
        close_game(games[i]);
        g_array_unref(frames[i].listed);
        g_array_unref(frames[i].painted);
    }
}

int main(void) {
    g_autofree char *scratch = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    g_setenv("XDG_CACHE_HOME", scratch, TRUE);
    g_autofree char *data = g_build_filename(scratch, "data", NULL);
    g_setenv("XDG_DATA_HOME", data, TRUE);
    g_autofree char *folder = g_build_filename(scratch, "songs", NULL);
    write_library(folder);
    g_autoptr(Settings) settings = settings_new();
    settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    scan(config);
    bench_rescan(config);
    bench_start(scratch, folder);
    bench_frames(folder);
    bench_queries(config);
    bench_rivals(folder);
    file_tree_remove(scratch);
    return 0;
}

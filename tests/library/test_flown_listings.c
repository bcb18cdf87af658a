// The library as the shmup sees it: ratings, the bests of stages, and the daily tour.
#include "db/scores/tours.h"
#include "library/daily_tour.h"
#include "library_fixture.h"

enum { STANDARD, HYPER, DAY_S = 86400, NOON = 1772366400 };

static atomic_int searches;

// A chart's tempo stands in for its density.
static int estimate(const LibraryChart *chart, int difficulty) {
    return (int)chart->main_bpm - 100 + 2 * difficulty;
}

static int rate(const char *path, const char *chart_path, int difficulty,
                const atomic_bool *cancelled) {
    searches++;
    return 12;
}

static LibraryConfig *shmup_config(void) {
    LibraryConfig *config = fixture_config();
    config->estimate_rating = estimate;
    config->rate_stage = rate;
    return config;
}

// About two minutes and 64 notes.
static const char *write_song(const char *title, int rating) {
    g_autofree char *name = g_strdup_printf("songs/%s/%d.bme", title, rating);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#TITLE %s\n#PLAYLEVEL %d\n#BPM %d\n#05011:", title, 50 - rating,
                    100 + rating);
    for (int note = 0; note < 63; note++)
        g_string_append(text, "01");
    return fixture_chart(name, text->str);
}

static void store(RunRecord run, const char *sha256) {
    run.source = SCORE_SOURCE_LIVE;
    run.chart = (ChartRecord){.sha256 = sha256};
    run.stage = "generated";
    run.difficulty = run.difficulty ? run.difficulty : "standard";
    run.stage_hash = run.stage_hash ? run.stage_hash : "1";
    g_autoptr(GBytes) replay = g_bytes_new_static("keys", 4);
    run.replay = replay;
    run.cleared = g_strcmp0(run.lamp, "failed") != 0;
    g_autofree char *path = scores_default_path();
    g_auto(SaveOutcome) outcome = scores_save_run(path, &run);
    g_assert_cmpstr(outcome.message, ==, NULL);
}

static const char *flown(Library *library, ListingQuery query) {
    query.address = query.address ? query.address : LISTING_ALL;
    query.mode = LISTING_ANY_MODE;
    query.is_flown = true;
    return fixture_titles(fixture_open(library, query));
}

static void test_sorts_and_filters_go_by_the_stage(void) {
    const char *a = write_song("A", 9), *b = write_song("B", 2), *c = write_song("C", 5);
    write_song("D", 7);
    g_autoptr(LibraryConfig) config = shmup_config();
    store((RunRecord){.lamp = "hard", .grade = "A"}, a);
    store((RunRecord){.lamp = "normal", .grade = "AAA", .hits = 3}, c);
    store((RunRecord){.lamp = "failed", .grade = "AA", .difficulty = "hyper"}, b);
    fixture_play(config, b, "max", 0);
    g_autoptr(Library) library = library_new(config);

    static const struct {
        ListingQuery query;
        const char *titles;
    } CASES[] = {
        {{.sort = LISTING_SORT_LEVEL}, "B|C|D|A"},
        {{.sort = LISTING_SORT_LAMP}, "B|D|C|A"},
        {{.sort = LISTING_SORT_RATE}, "C|A|B|D"},
        {{.min_level = 5, .max_level = 7}, "C|D"},
        {{.min_level = 5, .max_level = 7, .difficulty = HYPER}, "C"},
        {{.show = LISTING_SHOW_CLEARED}, "A|C"},
        {{.show = LISTING_SHOW_UNPLAYED, .difficulty = HYPER}, "A|C|D"},
        {{.search = "lamp>=normal grade>a"}, "C"},
        {{.search = "level:9 bp:0"}, "A"},
        {{.search = "stage_grade:aa stage_lamp:failed rating:4", .difficulty = HYPER}, "B"},
        {{.address = LISTING_LEVELS}, "Lv. 2(1)|Lv. 5(1)|Lv. 7(1)|Lv. 9(1)"},
        {{.address = LISTING_RECENT, .difficulty = HYPER}, "B"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_assert_cmpstr(flown(library, CASES[i].query), ==, CASES[i].titles);
    ListingQuery mixed = {.search = "lamp:none rating>4 stage_lamp>none sort:rating",
                          .mode = LISTING_ANY_MODE};
    g_assert_cmpstr(fixture_titles(fixture_open(library, mixed)), ==, "C|A");
}

static void test_what_counts_as_a_best(void) {
    const char *sha256 = write_song("A", 1);
    store((RunRecord){.played_at = NOON, .score = 900, .stage_hash = "old"}, sha256); // no lamp yet
    store((RunRecord){.lamp = "failed", .grade = "B", .score = 300}, sha256);
    store((RunRecord){.lamp = "failed", .grade = "C", .score = 400}, sha256);
    store((RunRecord){.lamp = "max", .grade = "AAA", .score = 999, .hits = 5, .no_fail = true},
          sha256);
    store((RunRecord){.lamp = "max", .grade = "AAA", .score = 999, .seed = 7}, sha256);
    store((RunRecord){.lamp = "hard", .grade = "AA", .stage_path = "own.stage", .stage_hash = "2"},
          sha256);
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autoptr(StageSummaries) all = scores_load_stage_summaries(scores, NULL);
    const StageSummary *best = stage_summary_at(stage_summaries_of_chart(all, sha256), STANDARD);
    g_assert_cmpstr(lamp_name_of_rank(best->lamp_rank), ==, "normal");
    g_assert_cmpint(best->grade, ==, 4);
    g_assert_cmpint(best->score, ==, 400);
    g_assert_cmpint(best->best_run_id, ==, 3);
    g_assert_cmpint(best->runs, ==, 4);
    g_assert_cmpint(stage_summaries_of_file(all, sha256, "2")->grade, ==, 6);
    g_assert_null(stage_summaries_of_file(all, sha256, "1"));
}

static void test_a_tours_bests_are_each_kept(void) {
    static const TourRecord ATTEMPTS[] = {
        {.lamp = "failed", .grade = "AA", .score = 900, .hits = 1, .stages_cleared = 2},
        {.lamp = "normal", .grade = "A", .score = 700, .hits = 6, .stages_cleared = 3},
    };
    g_autofree char *path = scores_default_path();
    for (size_t i = 0; i < G_N_ELEMENTS(ATTEMPTS); i++) {
        TourRecord tour = ATTEMPTS[i];
        tour.source = SCORE_SOURCE_LIVE;
        tour.course_key = "key";
        tour.difficulty = "hyper";
        tour.stages = 3;
        g_auto(SaveOutcome) outcome = scores_save_tour(path, &tour);
        g_assert_cmpstr(outcome.message, ==, NULL);
    }
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autoptr(StageSummaries) all = scores_load_stage_summaries(scores, NULL);
    const StageSummary *best = stage_summaries_of_tour(all, "key", HYPER);
    g_assert_cmpstr(lamp_name_of_rank(best->lamp_rank), ==, "normal");
    g_assert_cmpint(best->grade, ==, 6);
    g_assert_cmpint(best->score, ==, 900);
    g_assert_cmpint(best->hits, ==, 6);
    g_assert_null(stage_summaries_of_tour(all, "key", STANDARD));
}

static StageFacts first_rating(Library *library) {
    const Listing *listing = library_listing(library);
    return listing_stage_facts(listing, listing->rows[0].charts[0], NULL, STANDARD);
}

static void test_a_measured_rating_replaces_the_estimate_for_good(void) {
    write_song("A", 3);
    write_song("B", 4);
    g_autoptr(LibraryConfig) config = shmup_config();
    searches = 0;
    for (int sitting = 0; sitting < 2; sitting++) {
        g_autoptr(Library) library = library_new(config);
        flown(library, (ListingQuery){0});
        g_assert_cmpint(first_rating(library).rating, ==, sitting == 0 ? 3 : 12);
        g_assert_cmpint(first_rating(library).is_estimate, ==, sitting == 0);
        library_measure_rating(library, library_listing(library)->rows[0].charts[0], STANDARD);
        flown(library, (ListingQuery){0}); // waits for it
        g_assert_cmpstr(flown(library, (ListingQuery){.sort = LISTING_SORT_LEVEL}), ==, "B|A");
    }
    g_assert_cmpint(searches, ==, 1);
}

// Its titles; "" if there is no tour.
static const char *daily(const LibraryConfig *config, int day) {
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    g_autoptr(Table) table = daily_tour_load(config, catalog, NOON + (int64_t)day * DAY_S);
    if (!table)
        return "";
    const TableCourse *course = &g_array_index(table->courses, TableCourse, 0);
    g_autoptr(GHashTable) songs = g_hash_table_new(g_str_hash, g_str_equal);
    int rating = 0;
    for (guint i = 0; i < course->charts->len; i++) {
        const LibraryChart *chart =
            table_entry_chart(&g_array_index(course->charts, TableEntry, i), catalog);
        g_assert_cmpint(estimate(chart, STANDARD), >, rating);
        rating = estimate(chart, STANDARD);
        g_assert_true(g_hash_table_add(songs, (char *)chart->title));
    }
    return g_intern_string(course->name);
}

static void write_songs(char first, char last) {
    for (char title[] = {first, '\0'}; *title <= last; ++*title)
        for (int rating = 1 + *title % 2; rating <= 12; rating += 2)
            write_song(title, rating);
}

static void test_the_daily_tour_rises_and_changes_with_the_day(void) {
    write_songs('A', 'L');
    g_autoptr(LibraryConfig) config = shmup_config();
    fixture_scan(config);
    g_autoptr(GHashTable) tours = g_hash_table_new(NULL, NULL);
    for (int day = 0; day < 20; day++)
        g_hash_table_add(tours, (char *)daily(config, day));
    g_assert_cmpuint(g_hash_table_size(tours), >=, 18);
    g_assert_true(g_hash_table_contains(tours, daily(config, 0))); // drawn anew
}

static void test_the_daily_tour_lasts_the_day(void) {
    write_song("A", 6);
    write_song("B", 3);
    fixture_chart("songs/test/a.bme", "#TITLE Empty\n#00119:00");
    g_autoptr(LibraryConfig) config = shmup_config();
    write_song("C", 12);
    fixture_scan(config);
    g_assert_cmpstr(daily(config, 0), ==, "B → A → C");
    write_songs('D', 'H');
    fixture_scan(config);
    g_assert_cmpstr(daily(config, 0), ==, "B → A → C");

    g_autofree char *kept = library_config_data_path(config, "daily-tour.json");
    g_assert_true(g_file_set_contents(kept, "{\"header\": [", -1, NULL));
    g_assert_cmpuint(g_utf8_strlen(daily(config, 0), -1), ==, g_utf8_strlen("A → B → C → D", -1));
}

static void test_two_songs_make_no_tour(void) {
    write_songs('A', 'B');
    g_autoptr(LibraryConfig) config = shmup_config();
    g_autoptr(Library) library = library_new(config);
    g_assert_cmpstr(flown(library, (ListingQuery){.address = LISTING_TOURS}), ==, "");
    g_assert_nonnull(library_listing(library)->problem);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/flown/sorts-and-filters-go-by-the-stage",
                    test_sorts_and_filters_go_by_the_stage);
    g_test_add_func("/flown/what-counts-as-a-best", test_what_counts_as_a_best);
    g_test_add_func("/flown/a-tours-bests-are-each-kept", test_a_tours_bests_are_each_kept);
    g_test_add_func("/flown/a-measured-rating-replaces-the-estimate-for-good",
                    test_a_measured_rating_replaces_the_estimate_for_good);
    g_test_add_func("/flown/the-daily-tour-rises-and-changes-with-the-day",
                    test_the_daily_tour_rises_and_changes_with_the_day);
    g_test_add_func("/flown/the-daily-tour-lasts-the-day", test_the_daily_tour_lasts_the_day);
    g_test_add_func("/flown/two-songs-make-no-tour", test_two_songs_make_no_tour);
    return g_test_run();
}

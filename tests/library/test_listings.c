#include "base/keys.h"
#include "library/favourites.h"
#include "library/table_store.h"
#include "library/titles.h"
#include "library_fixture.h"

#include <glib/gstdio.h>
#include <utime.h>

#define assert_listing(library, expected, ...)                                            \
    g_assert_cmpstr(fixture_titles(fixture_open(                                          \
                        library, (ListingQuery){.mode = LISTING_ANY_MODE, __VA_ARGS__})), \
                    ==, expected)

static void test_titles(void) {
    static const char *const CASES[][3] = {
        {"Quark [14keys Hyper]", "Quark", "14keys Hyper"},
        {"曲　-HARD-", "曲", "HARD"},
        {"Curry (一辛）", "Curry", "一辛"},
        {"a (mix) ～EX～", "a (mix)", "EX"},
        {"Aleph-0 ANOTHER", "Aleph-0", "ANOTHER"},
        {"First Light", "First Light", ""},
        {"[only brackets]", "[only brackets]", ""},
        {"-", "-", ""},
        {"", "", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        size_t length = title_song_length(CASES[i][0]);
        g_autofree char *song = g_strndup(CASES[i][0], length);
        g_autofree char *label = title_strip_brackets(CASES[i][0] + length);
        g_assert_cmpstr(song, ==, CASES[i][1]);
        g_assert_cmpstr(label, ==, CASES[i][2]);
    }
}

typedef struct {
    LibraryConfig *config;
    Library *library;
    const char *air_normal, *air_another, *night;
} Fixture;

static bool read_stage(const char *path, LibraryStage *stage, GStringChunk *strings,
                       Diagnostics *diagnostics) {
    g_autofree char *sha256 = NULL;
    g_assert_true(g_file_get_contents(path, &sha256, NULL, NULL));
    sha256[strcspn(sha256, " ")] = '\0';
    *stage = (LibraryStage){
        .title = "Raid", .chart_path = "", .chart_sha256 = g_string_chunk_insert(strings, sha256)};
    return true;
}

static void set_up(Fixture *fixture, gconstpointer unused) {
    fixture->air_another = fixture_chart("songs/Pack 10/air/a.bms",
                                         "#TITLE Air [ANOTHER]\n#PLAYLEVEL 11\n#ARTIST Zed");
    fixture->air_normal =
        fixture_chart("songs/Pack 10/air/b.bms", "#TITLE Air [NORMAL]\n#PLAYLEVEL 3\n#ARTIST Zed\n"
                                                 "#00116:0101010101010101010101");
    fixture_chart("songs/Pack 10/air/loose.bms",
                  "#TITLE Airborne\n#PLAYLEVEL 3\n#ARTIST Amy\n#BPM 200");
    fixture->night = fixture_chart("songs/Pack 2/night/a.pms",
                                   "#TITLE 夜桜ﾜﾙﾂ \"5%\"\n#PLAYLEVEL 7\n#GENRE Ｗａｌｔｚ");
    fixture_chart("bundled/ours/a.bms", "#TITLE Ours\n#PLAYLEVEL 1\n#ARTIST Beatfall");
    g_free(support_write("songs/raid.stage", fixture->night));
    fixture->config = fixture_config();
    fixture->config->read_stage = read_stage;
    fixture->library = library_new(fixture->config);
}

static void tear_down(Fixture *fixture, gconstpointer unused) {
    library_free(fixture->library);
    library_config_free(fixture->config);
}

static void test_folders(Fixture *fixture, gconstpointer unused) {
    Library *library = fixture->library;
    assert_listing(
        library,
        "All songs(5)|Newest songs(4)|By level(5)|Shmup stages(1)|By density(5)|songs(4)|"
        "Beatfall originals(1)",
        .address = LISTING_TOP);
    assert_listing(library, "Pack 2(1)|Pack 10(3)",
                   .address = library_listing(library)->rows[5].key);
    assert_listing(library, "Air|Airborne", .address = library_listing(library)->rows[1].key);

    const ListingRow *air = &library_listing(library)->rows[0];
    g_assert_cmpuint(air->chart_count, ==, 2);
    g_assert_cmpstr(air->charts[0]->label, ==, "NORMAL");
    g_assert_cmpint(air->charts[1]->difficulty, ==, 4);
    g_assert_cmpint(air->charts[0]->scratch_notes, ==, 11);
    g_assert_cmpint(air->charts[0]->density.all[0], ==, 0);
    g_assert_cmpint(air->charts[0]->density.scratch[DENSITY_BINS - 1], ==, 17);
    g_assert_cmpuint(listing_random_song(library_listing(library), 3), ==, 1);

    assert_listing(library, "Lv. 1(1)|Lv. 3(2)|Lv. 7(1)|Lv. 11(1)", .address = LISTING_LEVELS);
    assert_listing(library, "Air|Airborne", .address = library_listing(library)->rows[1].key);
    assert_listing(library, "Raid", .address = LISTING_STAGES);
    g_assert_cmpstr(library_listing(library)->rows[0].charts[0]->sha256, ==, fixture->night);
    g_assert_cmpuint(library_listing(library)->rows[0].song->stages->len, ==, 1);
    assert_listing(library, "", .address = "table:gone");
}

#define NIGHT "夜桜ﾜﾙﾂ \"5%\""

static void test_search(Fixture *fixture, gconstpointer unused) {
    static const char *const CASES[][2] = {
        {"桜", NIGHT}, {"桜わるつ", NIGHT},   {"ワル　WALTZ", NIGHT}, {"\"5%\"", NIGHT},
        {"%", NIGHT},  {"IRB", "Airborne"},   {"air  zed", "Air"},    {"air OR ours", ""},
        {"a_r", ""},   {"'; DROP TABLE", ""}, {"\"\"\"* ^(", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_listing(fixture->library, CASES[i][1], .address = LISTING_STAGES,
                       .search = CASES[i][0]);
    assert_listing(fixture->library, "Raid", .address = LISTING_STAGES, .search = "　 ");
    assert_listing(fixture->library, "Air", .search = "another");
    g_assert_cmpuint(library_listing(fixture->library)->rows[0].chart_count, ==, 1);
}

static void test_sorts_and_filters(Fixture *fixture, gconstpointer unused) {
    Library *library = fixture->library;
    assert_listing(library, "Air|Airborne|Ours|" NIGHT, .address = LISTING_ALL);
    assert_listing(library, NIGHT "|Airborne|Ours|Air", .address = LISTING_ALL,
                   .sort = LISTING_SORT_ARTIST);
    assert_listing(library, "Ours|Airborne|" NIGHT "|Air", .address = LISTING_ALL,
                   .sort = LISTING_SORT_LEVEL);
    assert_listing(library, "Air|Ours|" NIGHT "|Airborne", .address = LISTING_ALL,
                   .sort = LISTING_SORT_BPM);
    assert_listing(library, NIGHT, .address = LISTING_ALL, .min_level = 4, .max_level = 10);
    const Listing *nine_keys =
        fixture_open(library, (ListingQuery){.address = LISTING_ALL, .mode = MODE_9K});
    g_assert_cmpstr(fixture_titles(nine_keys), ==, NIGHT);
}

static void test_lamps(Fixture *fixture, gconstpointer unused) {
    Library *library = fixture->library;
    fixture_play(fixture->config, fixture->air_normal, "failed", 1);
    fixture_play(fixture->config, fixture->air_another, "failed", 1); // its only note
    fixture_play(fixture->config, fixture->night, "hard", 0);
    library_scores_changed(library);
    assert_listing(library, NIGHT "|Air|Air", .address = LISTING_RECENT);
    assert_listing(library, "Air", .address = LISTING_CLOSE);
    g_assert_cmpstr(library_listing(library)->rows[0].charts[0]->sha256, ==, fixture->air_normal);
    assert_listing(library, NIGHT, .address = LISTING_ALL, .show = LISTING_SHOW_CLEARED);
    assert_listing(library, "Airborne|Ours", .address = LISTING_ALL, .show = LISTING_SHOW_UNPLAYED);

    g_autofree char *address = g_strconcat("folder:", fixture->config->folders[0], NULL);
    assert_listing(library, "Pack 2(1)|Pack 10(3)", .address = address);
    const ListingRow *rows = library_listing(library)->rows;
    g_assert_cmpint(rows[0].lamp_rank, ==, 5);
    g_assert_cmpint(rows[1].lamp_rank, ==, 0);
    g_assert_cmpuint(rows[1].tally->lamp_counts[1], ==, 2);

    fixture_play(fixture->config, fixture->air_normal, "max", 0);
    library_scores_changed(library);
    assert_listing(library, "Pack 2(1)|Pack 10(3)", .address = address);
    const ListingTally *tally = library_listing(library)->rows[1].tally;
    g_assert_cmpuint(tally->score_counts[0], ==, 2);
    g_assert_cmpuint(tally->score_counts[LISTING_SCORE_BANDS - 1], ==, 1);
}

static void test_favourites_are_kept(Fixture *fixture, gconstpointer unused) {
    const Listing *listing = fixture_open(
        fixture->library, (ListingQuery){.address = LISTING_ALL, .mode = LISTING_ANY_MODE});
    for (size_t i = 0; i < 3; i++)
        library_set_favourite(fixture->library, listing->rows[i].charts[0], true);
    library_set_favourite(fixture->library, listing->rows[1].charts[0], false);
    g_assert_true(library_is_favourite(fixture->library, listing->rows[0].charts[0]));

    library_free(fixture->library);
    fixture->library = library_new(fixture->config);
    assert_listing(fixture->library, "Air|Ours", .address = LISTING_FAVOURITES);
    g_assert_true(library_is_favourite(fixture->library,
                                       library_listing(fixture->library)->rows[1].charts[0]));
}

static void test_the_list_follows_an_install(Fixture *fixture, gconstpointer unused) {
    assert_listing(fixture->library, "", .search = "fresh");
    fixture_chart("downloads/new/a.bms", "#TITLE Fresh");
    library_install(fixture->library, fixture_path("downloads/new"));
    library_install(fixture->library, fixture_path("downloads/absent.zip"));
    assert_listing(fixture->library, "Fresh", .search = "fresh");

    int counts[LIBRARY_NOTICE_FAILED + 1] = {0};
    for (LibraryNotice *notice; (notice = library_next_notice(fixture->library)) != NULL;
         library_notice_free(notice))
        counts[notice->kind]++;
    g_assert_cmpint(counts[LIBRARY_NOTICE_INSTALLED], ==, 1);
    g_assert_cmpint(counts[LIBRARY_NOTICE_FAILED], ==, 1);
    g_assert_cmpint(counts[LIBRARY_NOTICE_SCANNED], ==, 2);
}

// The other instance has scanned too, so this one's scan finds nothing new.
static void test_a_rescan_follows_another_instance(Fixture *fixture, gconstpointer unused) {
    Library *library = fixture->library;
    const ListingQuery all = {.address = LISTING_ALL, .mode = LISTING_ANY_MODE};
    library_set_favourite(library, fixture_open(library, all)->rows[0].charts[0], true);
    assert_listing(library, "Air", .address = LISTING_FAVOURITES);

    const char *fresh = fixture_chart("songs/new/a.bms", "#TITLE Aa");
    fixture_scan(fixture->config);
    fixture_play(fixture->config, fresh, "hard", 0);
    g_assert_true(favourites_set(fixture->config, fresh, "", true, NULL));
    g_assert_true(favourites_set(fixture->config, fixture->air_normal, "", false, NULL));
    g_autofree char *header = support_write(
        "h.json",
        "{\"name\": \"Dan\", \"course\": [{\"md5\": [\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\"]}]}");
    table_free(table_store_add(fixture->config, header, NULL, NULL));

    library_rescan(library, NULL);
    const Listing *listing = fixture_open(library, all);
    g_assert_cmpstr(listing->rows[0].title, ==, "Aa");
    g_assert_cmpint(listing->rows[0].lamp_rank, ==, 5);
    g_assert_true(library_is_favourite(library, listing->rows[0].charts[0]));
    g_assert_false(library_is_favourite(library, listing->rows[1].charts[0]));
    g_assert_cmpuint(listing->tables->len, ==, 1);
}

// read_stage() takes a file's first word for its chart's hash.
static void install_stage(Fixture *fixture, const char *folder, const char *more, time_t when) {
    g_autofree char *stages = library_config_data_path(fixture->config, "stages");
    g_autofree char *home = g_build_filename(stages, folder, NULL);
    g_autofree char *path = g_build_filename(home, "raid.stage", NULL);
    g_autofree char *text = g_strconcat(fixture->air_normal, more, NULL);
    g_assert_cmpint(g_mkdir_with_parents(home, 0777), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    g_assert_cmpint(g_utime(path, &(struct utimbuf){when, when}), ==, 0);
}

static void test_versions_of_a_stage(Fixture *fixture, gconstpointer unused) {
    const time_t day = 86400;
    install_stage(fixture, "raid", "", 1 * day);
    install_stage(fixture, "a changed raid", " // harder", 2 * day);
    install_stage(fixture, "raid (2)", "", 3 * day);
    fixture_open(fixture->library, (ListingQuery){0});
    fixture_scan(fixture->config);
    g_autoptr(Catalog) catalog = catalog_load(fixture->config, NULL);
    g_assert_cmpuint(catalog->stage_count, ==, 3); // with its namesake for another chart
    const LibraryChart *chart = catalog_find_chart(catalog, fixture->air_normal);
    const GPtrArray *stages = catalog_song_of(catalog, chart)->stages;
    g_assert_cmpuint(stages->len, ==, 2);
    const LibraryStage *repainted = stages->pdata[0], *changed = stages->pdata[1];
    g_assert_cmpstr(repainted->title, ==, "Raid");
    assert_contains(repainted->path, "raid (2)");
    g_assert_cmpstr(changed->title, ==, "Raid (2)");
    assert_contains(changed->path, "a changed raid");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/titles", test_titles);
    g_test_add("/shelves/folders", Fixture, NULL, set_up, test_folders, tear_down);
    g_test_add("/shelves/search", Fixture, NULL, set_up, test_search, tear_down);
    g_test_add("/shelves/sorts-and-filters", Fixture, NULL, set_up, test_sorts_and_filters,
               tear_down);
    g_test_add("/shelves/versions-of-a-stage", Fixture, NULL, set_up, test_versions_of_a_stage,
               tear_down);
    g_test_add("/shelves/lamps", Fixture, NULL, set_up, test_lamps, tear_down);
    g_test_add("/shelves/favourites-are-kept", Fixture, NULL, set_up, test_favourites_are_kept,
               tear_down);
    g_test_add("/shelves/the-list-follows-an-install", Fixture, NULL, set_up,
               test_the_list_follows_an_install, tear_down);
    g_test_add("/shelves/a-rescan-follows-another-instance", Fixture, NULL, set_up,
               test_a_rescan_follows_another_instance, tear_down);
    return g_test_run();
}

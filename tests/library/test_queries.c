#include "base/rng.h"
#include "library/table_store.h"
#include "library_fixture.h"

#include <glib/gstdio.h>
#include <utime.h>

#define assert_listing(library, expected, ...)                                            \
    g_assert_cmpstr(fixture_titles(fixture_open(                                          \
                        library, (ListingQuery){.mode = LISTING_ANY_MODE, __VA_ARGS__})), \
                    ==, expected)

typedef struct {
    LibraryConfig *config;
    Library *library;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer unused) {
    const char *ash =
        fixture_chart("songs/a/a.bms", "#TITLE Ash\n#PLAYLEVEL 3\n#ARTIST Birch Trio");
    const char *birch = fixture_chart("songs/b/b.bms", "#TITLE Birch\n#PLAYLEVEL 12\n#BPM 180.2\n"
                                                       "#00116:01010101010101");
    const char *cedar = fixture_chart("songs/c/c.pms", "#TITLE Cedar\n#PLAYLEVEL 7");
    fixture_chart("songs/d/d.bms", "#TITLE Re:Start\n#PLAYLEVEL 1");
    fixture->config = fixture_config();
    g_autofree char *rows = g_strdup_printf(
        "[{\"level\": 10, \"sha256\": \"%s\"}, {\"level\": 5, \"sha256\": \"%s\"},"
        " {\"level\": 5, \"sha256\": \"%s\"},"
        " {\"level\": 5, \"title\": \"Gone\", \"md5\": \"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\"}]",
        cedar, ash, birch);
    g_free(support_write("rows.json", rows));
    g_autofree char *header =
        support_write("header.json",
                      "{\"name\": \"Sate Lite\", \"symbol\": \"sl\", \"data_url\": \"rows.json\"}");
    table_free(table_store_add(fixture->config, header, NULL, NULL));
    fixture_play(fixture->config, ash, "hard", 9);
    fixture_play(fixture->config, birch, "failed", 40);
    fixture_play(fixture->config, birch, "easy", 4);
    fixture->library = library_new(fixture->config);
}

static void tear_down(Fixture *fixture, gconstpointer unused) {
    library_free(fixture->library);
    library_config_free(fixture->config);
}

static void test_terms(Fixture *fixture, gconstpointer unused) {
    static const char *const CASES[][2] = {
        {"sl5", "Ash|Birch|Gone?"},
        {"ＴＡＢＬＥ：ＳＬ５　lamp＜hard", "Birch|Gone?"},
        {"table:sl5 lamp<hard bp<=30", "Birch"},
        {"table>sl5", "Cedar"},
        {"table:sl notes>0", "Ash|Birch|Cedar"},
        {"table:\"sate lite\" gone", "Gone?"},
        {"lamp<failed", "Cedar|Re:Start"},
        {"lamp!=none", "Ash|Birch"},
        {"bp>5", "Ash"},
        {"mode:9k", "Cedar"},
        {"level>=7 level<12", "Cedar"},
        {"bpm:180", "Birch"},
        {"bpm:180.0", ""},
        {"density>1", "Birch"},
        {"scratch=7", "Birch"},
        {"rate<1% grade:f", "Ash|Birch"},
        {"played:0 plays>1", "Birch"},
        {"played>0", ""},
        {"newlamp:0", "Ash|Birch"},
        {"birch", "Ash|Birch"},
        {"title:birch", "Birch"},
        {"artist:\"birch trio", "Ash"},
        {"re:start", "Re:Start"},
        {"sort:bp", "Birch|Ash|Cedar|Re:Start"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_listing(fixture->library, CASES[i][1], .search = CASES[i][0]);
        g_assert_cmpstr(library_listing(fixture->library)->problem, ==, NULL);
    }
}

static void test_mistakes_are_named(Fixture *fixture, gconstpointer unused) {
    static const char *const CASES[][2] = {
        {"lamb<hard", "did you mean lamp"},
        {"flavour:sweet", "there are mode, level"},
        {"lamp<herd", "lamp is one of none, failed"},
        {"bp<=many", "bp<=many: bp takes a number"},
        {"bp<nan", "takes a number"},
        {"bp:", "needs a value"},
        {"bp < 3", "no blanks"},
        {"title>a", "use a colon"},
        {"table:sl99", "none of your tables"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_listing(fixture->library, "", .search = CASES[i][0]);
        assert_contains(library_listing(fixture->library)->problem, CASES[i][1]);
    }
}

static void test_filters_sorts_and_folders(Fixture *fixture, gconstpointer unused) {
    Library *library = fixture->library;
    assert_listing(library, "Birch|Ash", .address = LISTING_ALL, .filter = "sl5",
                   .sort = LISTING_SORT_PLAYS);
    assert_listing(library, "Birch", .search = "birch", .filter = "level>5");
    assert_listing(library, "Ash|Cedar|Re:Start|Birch", .address = LISTING_ALL,
                   .sort = LISTING_SORT_DENSITY);

    g_autofree char *file = library_config_data_path(fixture->config, "queries.txt");
    g_assert_true(
        g_file_set_contents(file, "\xEF\xBB\xBFNext | lamp:easy\r\n\r\nbp>1\r\n", -1, NULL));
    library_save_query(library, "lamp:max", true);
    library_save_query(library, "lamp:easy", true);
    library_save_query(library, "bp>1", false);
    assert_contains(fixture_titles(fixture_open(library, (ListingQuery){.mode = LISTING_ANY_MODE})),
                    "|Next(1)|lamp:max(0)|New lamps today(2)|Most played(1)|By lamp(2)|");
    assert_listing(library, "Birch", .address = LISTING_QUERY_PREFIX "lamp:easy");
    g_assert_cmpstr(library_listing(library)->title, ==, "Next");
    assert_listing(library, "Hard(1)|Easy(1)|Not played(2)", .address = "queries:lamp>none");
}

// Three charts in four have scores, and every number is small, so that terms often tie.
static void test_terms_agree_with_arithmetic(void) {
    static const char *const NAMES[] = {"level", "notes", "bp", "plays", "played"};
    static const char *const SIGNS[] = {"<", "<=", ":", "!=", ">=", ">"};
    static const char *const JUNK[] = {"\"", " ", ":",  "<",    "=",    "!", "bp", "table",
                                       "1",  ".", "夜", "\xff", "sort", "-", "%"};
    const int64_t now = 1772366400, day_s = 86400;
    g_autoptr(Catalog) catalog = catalog_new_empty();
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    Rng rng = rng_new(18);
    int matches = 0;
    for (int round = 0; round < 3000; round++) {
        int values[G_N_ELEMENTS(NAMES)];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            values[i] = (int)rng_below(&rng, 4);
        LibraryChart chart = {
            .level = values[0], .notes = values[1], .search_text = "", .artist_key = ""};
        ChartSummary best = {
            .bp = values[2], .plays = values[3], .last_played_at = now - values[4] * day_s};
        ChartFacts facts = {.chart = &chart, .best = rng_below(&rng, 4) > 0 ? &best : NULL};
        values[3] *= facts.best != NULL;

        g_autoptr(GString) text = g_string_new(NULL);
        bool expected = true;
        for (uint32_t terms = 1 + rng_below(&rng, 3); terms > 0; terms--) {
            uint32_t field = rng_below(&rng, G_N_ELEMENTS(NAMES));
            uint32_t sign = rng_below(&rng, G_N_ELEMENTS(SIGNS));
            int a = values[field], b = (int)rng_below(&rng, 4);
            const bool holds[] = {(a < b), a <= b, a == b, a != b, a >= b, (a > b)};
            expected &= holds[sign] && (facts.best || (field != 2 && field != 4));
            g_string_append_printf(text, "%s%s%d ", NAMES[field], SIGNS[sign], b);
        }
        g_autoptr(ChartQuery) query = chart_query_parse(text->str, catalog, tables, now, NULL);
        g_assert_cmpint(chart_query_matches(query, facts), ==, expected);
        matches += expected;

        // More text is refused with a cause, or narrows the query.
        for (int i = 0; i < 5; i++)
            g_string_append(text, JUNK[rng_below(&rng, G_N_ELEMENTS(JUNK))]);
        g_autoptr(GError) error = NULL;
        g_autoptr(ChartQuery) longer = chart_query_parse(text->str, catalog, tables, now, &error);
        g_assert_true(longer ? expected || !chart_query_matches(longer, facts) : error != NULL);
    }
    g_assert_cmpint(matches, >, 300);
}

static const char *write_old_chart(const char *name, const char *headers) {
    const char *sha256 = fixture_chart(name, headers);
    g_assert_cmpint(g_utime(fixture_path(name), &(struct utimbuf){1000000000, 1000000000}), ==, 0);
    return sha256;
}

static void test_the_date_added_outlives_the_cache(void) {
    const char *first = write_old_chart("songs/a/a.bms", "#TITLE First");
    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_scan(config);
    const char *later = write_old_chart("songs/b/b.bms", "#TITLE Later");
    g_assert_cmpint(g_rename(fixture_path("songs/a"), fixture_path("songs/moved")), ==, 0);
    fixture_scan(config);
    library_db_discard(config->database);

    g_autoptr(Library) library = library_new(config);
    assert_listing(library, "Later|First", .address = LISTING_ALL, .sort = LISTING_SORT_ADDED);
    const Catalog *catalog = library_listing(library)->catalog;
    g_assert_cmpint(catalog_find_chart(catalog, first)->added_at, ==, 1000000000);
    g_assert_cmpint(catalog_find_chart(catalog, later)->added_at, >, 1700000000);
}

static void test_dates_as_an_editor_saves_them(void) {
    const char *first = write_old_chart("songs/a/a.bms", "#TITLE First");
    const char *second = write_old_chart("songs/b/b.bms", "#TITLE Second");
    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_scan(config);
    g_autofree char *file = library_config_data_path(config, "dates-added.txt");
    g_autofree char *text =
        g_strdup_printf("\xEF\xBB\xBF%s 1100000000\r\n\r\n%s 1200000000", first, second);
    g_autofree char *folder = g_path_get_dirname(file);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(file, text, -1, NULL));
    const char *later = write_old_chart("songs/c/c.bms", "#TITLE Later");
    fixture_scan(config);

    g_autoptr(Library) library = library_new(config);
    assert_listing(library, "Later|Second|First", .address = LISTING_ALL,
                   .sort = LISTING_SORT_ADDED);
    const Catalog *catalog = library_listing(library)->catalog;
    g_assert_cmpint(catalog_find_chart(catalog, first)->added_at, ==, 1100000000);
    g_assert_cmpint(catalog_find_chart(catalog, second)->added_at, ==, 1200000000);
    g_assert_cmpint(catalog_find_chart(catalog, later)->added_at, >, 1700000000);
}

static void test_the_command(Fixture *fixture, gconstpointer unused) {
    assert_listing(fixture->library, "Cedar", .search = "sl10");
    g_autoptr(ProgramRun) found =
        support_run("songs", "--json", "table:sl5 lamp<hard", "bp<=30", NULL);
    assert_contains(found->out, "Birch");
    g_assert_null(strstr(found->out, "Ash"));
    g_autoptr(ProgramRun) wrong = support_run("songs", "lamb<hard", NULL);
    g_assert_cmpint(wrong->status, ==, 2);
    assert_contains(wrong->err, "did you mean lamp");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add("/queries/terms", Fixture, NULL, set_up, test_terms, tear_down);
    g_test_add("/queries/mistakes-are-named", Fixture, NULL, set_up, test_mistakes_are_named,
               tear_down);
    g_test_add("/queries/filters-sorts-and-folders", Fixture, NULL, set_up,
               test_filters_sorts_and_folders, tear_down);
    g_test_add("/queries/the-command", Fixture, NULL, set_up, test_the_command, tear_down);
    g_test_add_func("/queries/terms-agree-with-arithmetic", test_terms_agree_with_arithmetic);
    g_test_add_func("/queries/dates-as-an-editor-saves-them", test_dates_as_an_editor_saves_them);
    g_test_add_func("/queries/the-date-added-outlives-the-cache",
                    test_the_date_added_outlives_the_cache);
    return g_test_run();
}

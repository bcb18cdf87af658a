#include "library_fixture.h"

#include "base/hash.h"
#include "library/install/file_tree.h"

static const char *keep(char *text) {
    const char *kept = g_intern_string(text);
    g_free(text);
    return kept;
}

const char *fixture_chart(const char *name, const char *headers) {
    g_autofree char *text = g_strconcat("#BPM 120\n", headers, "\n#00119:01\n", NULL);
    g_free(support_write(name, text));
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(text, strlen(text), sha256);
    return g_intern_string(sha256);
}

const char *fixture_path(const char *name) {
    return keep(support_scratch_path(name));
}

LibraryPlaces *fixture_places(void) {
    g_assert_cmpint(g_mkdir_with_parents(fixture_path("songs"), 0700), ==, 0);
    LibraryPlaces *places = library_places_new((const char *[]){fixture_path("songs"), NULL});
    g_free(places->bundled);
    places->bundled = support_scratch_path("bundled");
    return places;
}

ScanResult fixture_scan(const LibraryPlaces *places) {
    ScanResult result;
    g_autoptr(GError) error = NULL;
    scan_run(places, (ScanOptions){0}, &result, NULL, &error);
    g_assert_no_error(error);
    return result;
}

void fixture_play(const LibraryPlaces *places, const char *sha256, const char *lamp, int bp) {
    PlayRecord play = {
        .source = SCORE_SOURCE_LIVE,
        .chart = {.sha256 = sha256, .title = "", .artist = "", .mode = "7k"},
        .rules = "lr2",
        .ln = "ln",
        .gauge_type = "normal",
        .lanes = "normal",
        .lamp = lamp,
        .max_ex_score = 2,
        .good = 1,
        .bp = bp,
        .finished = true,
    };
    g_auto(SaveOutcome) outcome = scores_save_play(places->scores, &play);
    g_assert_cmpstr(outcome.message, ==, NULL);
}

const Shelf *fixture_open(Library *library, ShelfQuery query) {
    library_open_shelf(library, &query);
    g_assert_true(library_status(library).is_loading);
    int64_t deadline = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    while (library_update(library) || !library_status(library).is_settled) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(1000);
    }
    g_assert_false(library_status(library).is_loading);
    return library_shelf(library);
}

const char *fixture_titles(const Shelf *shelf) {
    GString *titles = g_string_new(NULL);
    for (size_t i = 0; i < shelf->row_count; i++) {
        const ShelfRow *row = &shelf->rows[i];
        g_assert_cmpuint(shelf_find_row(shelf, row->key, SIZE_MAX), ==, i);
        g_string_append_printf(titles, "%s%s", i > 0 ? "|" : "", row->title);
        if (row->kind == SHELF_ROW_FOLDER)
            g_string_append_printf(titles, "(%zu)", row->tally->chart_count);
        if (row->kind == SHELF_ROW_MISSING)
            g_string_append_c(titles, '?');
    }
    return keep(g_string_free(titles, false));
}

const char *fixture_files(const char *folder) {
    g_auto(FileTree) tree = {0};
    file_tree_list(&tree, folder, UINT64_MAX, NULL);
    g_ptr_array_add(tree.files, NULL);
    return keep(g_strjoinv("|", (char **)tree.files->pdata));
}

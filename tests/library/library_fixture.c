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

LibraryConfig *fixture_config(void) {
    g_assert_cmpint(g_mkdir_with_parents(fixture_path("songs"), 0700), ==, 0);
    LibraryConfig *config = library_config_new((const char *[]){fixture_path("songs"), NULL});
    g_free(config->bundled);
    config->bundled = support_scratch_path("bundled");
    return config;
}

ScanResult fixture_scan(const LibraryConfig *config) {
    ScanResult result;
    g_autoptr(GError) error = NULL;
    scan_run(config, (ScanOptions){0}, &result, NULL, &error);
    g_assert_no_error(error);
    return result;
}

void fixture_play(const LibraryConfig *config, const char *sha256, const char *lamp, int bp) {
    PlayRecord play = {
        .source = SCORE_SOURCE_LIVE,
        .chart = {.sha256 = sha256, .title = "", .artist = "", .mode = "7k"},
        .rules = "lr2",
        .ln = "ln",
        .gauge_type = "normal",
        .lanes = "normal",
        .lamp = lamp,
        .max_ex_score = 2,
        .pgreat = g_str_equal(lamp, "max"),
        .ex_score = g_str_equal(lamp, "max") ? 2 : 0,
        .good = !g_str_equal(lamp, "max"),
        .bp = bp,
        .finished = true,
    };
    g_autofree char *scores = scores_default_path();
    g_auto(SaveOutcome) outcome = scores_save_play(scores, &play);
    g_assert_cmpstr(outcome.message, ==, NULL);
}

const Listing *fixture_open(Library *library, ListingQuery query) {
    library_open_listing(library, &query);
    g_assert_true(library_status(library).is_loading);
    int64_t deadline = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    while (library_update(library) || !library_status(library).is_settled) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(1000);
    }
    g_assert_false(library_status(library).is_loading);
    return library_listing(library);
}

const char *fixture_titles(const Listing *listing) {
    GString *titles = g_string_new(NULL);
    for (size_t i = 0; i < listing->row_count; i++) {
        const ListingRow *row = &listing->rows[i];
        g_assert_cmpuint(listing_find_row(listing, row->key, SIZE_MAX), ==, i);
        g_string_append_printf(titles, "%s%s", i > 0 ? "|" : "", row->title);
        if (row->kind == LISTING_ROW_FOLDER)
            g_string_append_printf(titles, "(%zu)", row->tally->chart_count);
        if (row->kind == LISTING_ROW_MISSING)
            g_string_append_c(titles, '?');
    }
    return keep(g_string_free(titles, false));
}

const char *fixture_files(const char *folder) {
    g_auto(FileTree) tree = {0};
    file_tree_list(&tree, folder, UINT64_MAX, NULL);
    g_ptr_array_add(tree.files, NULL);
    return keep(g_strdelimit(g_strjoinv("|", (char **)tree.files->pdata), G_DIR_SEPARATOR_S, '/'));
}

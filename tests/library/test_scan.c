#include "base/files.h"
#include "library/favourites.h"
#include "library_fixture.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#define assert_scan(config, expected) g_assert_cmpstr(tell_scan(config), ==, expected)

static const char *tell_scan(const LibraryConfig *config) {
    ScanResult result = fixture_scan(config);
    g_autofree char *story = g_strdup_printf("%zu charts +%zu ~%zu -%zu, %zu failed, %zu away",
                                             result.charts, result.added, result.updated,
                                             result.removed, result.failed, result.unavailable);
    return g_intern_string(story);
}

static void test_only_changes_are_read(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_chart("songs/曲 a/1.BME", "#TITLE A");
    fixture_chart("songs/b/deep/2.pms", "#TITLE B");
    fixture_chart("songs/b/._2.bms", "");
    assert_scan(config, "2 charts +2 ~0 -0, 0 failed, 0 away");

    ScanProgress progress = {0};
    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){.progress = &progress}, &result, NULL, NULL));
    g_assert_cmpuint(progress.found + progress.commits, ==, 0);

    fixture_chart("songs/曲 a/1.BME", "#TITLE C"); // of the same size
    g_assert_cmpint(g_utime(fixture_path("songs/曲 a/1.BME"), &(struct utimbuf){1, 1}), ==, 0);
    g_assert_cmpint(g_unlink(fixture_path("songs/b/deep/2.pms")), ==, 0);
    assert_scan(config, "1 charts +0 ~1 -1, 0 failed, 0 away");
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    g_assert_cmpstr(catalog->charts[0].title, ==, "C");
}

static void test_bad_files_and_links(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    if (!support_make_pipe(fixture_path("songs/a/pipe.bms")))
        return;
    fixture_chart("songs/a/good.bms", "");
    fixture_chart("songs/a/\xFF\x95.bms", "#TITLE not UTF-8 in its name");
    fixture_chart("elsewhere/linked.bms", "#TITLE linked");
    fixture_chart("beside/unrelated.bms", "");
    g_free(support_write("songs/a/bad.bmson", "{"));
    const char *links[][2] = {
        {"..", "songs/a/loop"},        {"..", "songs/up"},
        {"self", "songs/self"},        {"a", "songs/0 same as a"},
        {"../elsewhere", "songs/out"}, {"../songs", "elsewhere/back"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        support_make_link(links[i][0], fixture_path(links[i][1]));

    assert_scan(config, "3 charts +3 ~0 -0, 2 failed, 0 away");
    assert_scan(config, "3 charts +0 ~0 -0, 2 failed, 0 away");
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    g_assert_cmpstr(catalog->songs[0].title, ==, "good.bms");
    g_assert_cmpstr(catalog->songs[0].folder, ==, fixture_path("songs/a"));
    for (size_t i = 0; i < catalog->chart_count; i++)
        g_assert_true(g_file_test(catalog->charts[i].path, G_FILE_TEST_IS_REGULAR));
}

static void test_unplugged_and_moved(void) {
    const char *folders[] = {fixture_path("drive"), fixture_path("songs"), NULL};
    const char *sha256 = fixture_chart("drive/a/1.bms", "#TITLE A");
    g_assert_cmpint(g_mkdir(folders[1], 0700), ==, 0);
    g_autoptr(LibraryConfig) config = library_config_new(folders);
    assert_scan(config, "1 charts +1 ~0 -0, 0 failed, 0 away");

    g_assert_cmpint(g_rename(folders[0], fixture_path("away")), ==, 0);
    assert_scan(config, "1 charts +0 ~0 -0, 0 failed, 1 away");
    g_assert_null(catalog_find_path(config, sha256));
    g_assert_cmpint(g_rename(fixture_path("away"), folders[0]), ==, 0);
    assert_scan(config, "1 charts +0 ~0 -0, 0 failed, 0 away");

    g_assert_cmpint(g_rename(folders[0], fixture_path("songs/moved")), ==, 0);
    assert_scan(config, "1 charts +1 ~0 -1, 0 failed, 0 away");
    g_autofree char *path = catalog_find_path(config, sha256);
    g_assert_cmpstr(path, ==, fixture_path("songs/moved/a/1.bms"));
}

static void test_empty_mount_point(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_chart("songs/1.bms", "");
    fixture_scan(config);
    g_assert_cmpint(g_unlink(fixture_path("songs/1.bms")), ==, 0);
    g_autoptr(Database) db = library_db_open(config->database, NULL);
    int64_t device = library_db_folder_device(db, config->folders[0]);

    library_db_set_folder_device(db, config->folders[0], device + 1);
    assert_scan(config, "1 charts +0 ~0 -0, 0 failed, 1 away");
    library_db_set_folder_device(db, config->folders[0], device);
    assert_scan(config, "0 charts +0 ~0 -1, 0 failed, 0 away");
}

static void write_many(int count) {
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("songs/%d/%d.bms", i / 10, i);
        g_autofree char *headers = g_strdup_printf("#TITLE Song %d", i);
        fixture_chart(name, headers);
    }
}

static void test_cancelled_scan_is_taken_up(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    write_many(20);
    ScanProgress progress = {.cancelled = true};
    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){.progress = &progress}, &result, NULL, NULL));
    g_assert_cmpuint(result.charts, <, 20);
    g_autoptr(Catalog) catalog = scan_load_catalog(config, NULL);
    g_assert_cmpuint(catalog->chart_count, ==, 20);
}

// Truncated to each eighth, and with each eighth overwritten.
static void test_damage_costs_only_a_rescan(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    write_many(30);
    const char *sha256 = fixture_chart("songs/kept.bms", "#TITLE Kept");
    fixture_play(config, sha256, "hard", 0);
    g_assert_true(favourites_set(config, sha256, "Kept", true, NULL));
    fixture_scan(config);
    size_t size = 0;
    g_autofree char *whole = file_read(config->database, SIZE_MAX, &size, NULL);

    for (size_t part = 0; part < 16; part++) {
        g_autofree char *damaged = g_memdup2(whole, size);
        size_t start = part % 8 * size / 8;
        memset(damaged + start, 'x', size / 8);
        g_assert_true(g_file_set_contents_full(config->database, damaged,
                                               (gssize)(part < 8 ? start : size), 0, 0600, NULL));

        g_autoptr(Library) library = library_new(config);
        ListingQuery query = {.address = LISTING_FAVOURITES, .mode = LISTING_ANY_MODE};
        const Listing *listing = fixture_open(library, query);
        g_assert_cmpstr(fixture_titles(listing), ==, "Kept");
        g_assert_cmpstr(listing_summary(listing, listing->rows[0].charts[0])->lamp, ==, "hard");
        query.search = "song";
        g_assert_cmpuint(fixture_open(library, query)->row_count, ==, 30);
    }
}

static void test_songs_are_listed_without_a_cache_folder(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_chart("bundled/a/1.bms", "#TITLE Ours");
    g_free(config->database);
    config->database = g_build_filename(fixture_path("bundled/a/1.bms"), "library.db", NULL);
    g_autoptr(Library) library = library_new(config);
    const Listing *listing =
        fixture_open(library, (ListingQuery){.address = LISTING_ALL, .mode = LISTING_ANY_MODE});
    g_assert_cmpstr(fixture_titles(listing), ==, "Ours");
    g_autoptr(LibraryNotice) notice = library_next_notice(library);
    g_assert_cmpint(notice->kind, ==, LIBRARY_NOTICE_FAILED);
}

static void test_commands(void) {
    fixture_chart("songs/a/1.bms", "#TITLE 千本の桜\n#ARTIST Us");
    fixture_chart("songs/b/1.bms", "#TITLE Other");
    g_free(support_write("songs/b/empty.bms", ""));
    g_autoptr(ProgramRun) scan = support_run("scan", fixture_path("songs"), "--json", NULL);
    g_assert_cmpint(scan->status, ==, 0);
    g_assert_cmpfloat(support_number(scan, "charts"), ==, 2);
    g_assert_cmpfloat(support_number(scan, "failed"), ==, 1);
    assert_contains(scan->err, "empty.bms: warning: not a BMS chart");

    g_autoptr(LibraryConfig) config = fixture_config();
    g_assert_cmpint(truncate(config->database, 5000), ==, 0);
    g_autoptr(ProgramRun) songs = support_run("songs", "桜", "--json", NULL);
    g_assert_cmpuint(json_array_size(songs->lines), ==, 1);
    g_assert_cmpstr(support_text(songs, "artist"), ==, "Us");
    g_assert_cmpstr(songs->err, ==, "");

    g_free(support_write("songs/b/bad.stage", "\n  }"));
    g_autoptr(ProgramRun) rescan = support_run("scan", NULL);
    assert_contains(rescan->err, "bad.stage:2:3: warning: ");

    g_autoptr(ProgramRun) typo = support_run("scan", fixture_path("sonsg"), NULL);
    g_assert_cmpint(typo->status, ==, 1);
    assert_contains(typo->err, "sonsg: error: no such folder");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/scan/only-changes-are-read", test_only_changes_are_read);
    g_test_add_func("/scan/bad-files-and-links", test_bad_files_and_links);
    g_test_add_func("/scan/unplugged-and-moved", test_unplugged_and_moved);
    g_test_add_func("/scan/empty-mount-point", test_empty_mount_point);
    g_test_add_func("/scan/cancelled-scan-is-taken-up", test_cancelled_scan_is_taken_up);
    g_test_add_func("/scan/damage-costs-only-a-rescan", test_damage_costs_only_a_rescan);
    g_test_add_func("/scan/songs-are-listed-without-a-cache-folder",
                    test_songs_are_listed_without_a_cache_folder);
    g_test_add_func("/scan/commands", test_commands);
    return g_test_run();
}

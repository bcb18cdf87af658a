// What every port must do alike with paths and files.
#include "base/files.h"
#include "platform/platform.h"
#include "support/support.h"

#include <errno.h>
#include <glib/gstdio.h>

static void assert_holds(const char *path, const char *text) {
    g_autofree char *read = file_read(path, SIZE_MAX, NULL, NULL);
    g_assert_cmpstr(read, ==, text);
}

// Far past Windows' old limit of 260 characters.
static char *long_name(const char *last) {
    GString *name = g_string_new(NULL);
    for (int i = 0; i < 12; i++)
        g_string_append(name, "表の曲 노래 and a long name with blanks/");
    return g_string_free(g_string_append(name, last), FALSE);
}

static void test_long_foreign_path(void) {
    const char *bytes = "a\r\nb\n\x1a after an end-of-file mark";
    g_autofree char *name = long_name("ソ.bms");
    g_autofree char *path = support_scratch_path(name);
    g_assert_true(file_write(path, bytes, strlen(bytes), NULL));
    assert_holds(path, bytes);

    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(PlatformFolder) listing = platform_folder_open(folder);
    PlatformFileKind kind;
    PlatformFileInfo info;
    g_assert_cmpstr(platform_folder_next(listing, &kind), ==, "ソ.bms");
    g_assert_null(platform_folder_next(listing, &kind));
    g_assert_cmpint(errno, ==, 0);
    g_assert_true(platform_folder_info(listing, "ソ.bms", &info));
    g_assert_cmpint(info.size, ==, strlen(bytes));
    g_assert_cmpint(ABS(info.modified_ns / 1000 - g_get_real_time()), <, G_TIME_SPAN_HOUR);
    g_assert_true(platform_folder_info(listing, ".", &info));
    g_assert_cmpint(info.kind, ==, PLATFORM_FILE_FOLDER);
}

static void test_game_takes_long_foreign_path(void) {
    g_autofree char *name = long_name("곡.bms");
    g_autofree char *chart = support_write(name, "#TITLE 曲\n#BPM 120\n#00111:01\n");
    g_autoptr(ProgramRun) run = support_run("chart", "info", chart, "--json", NULL);
    g_assert_cmpstr(support_text(run, "file"), ==, chart);
    g_assert_cmpstr(support_text(run, "title"), ==, "曲");
    g_assert_null(strchr(run->out, '\r'));
}

static void test_one_file_however_spelt(void) {
    g_autofree char *path = support_write("Songs/Song.bms", "one");
    g_autofree char *other = support_write("Songs/other.bms", "one");
    g_autofree char *spelt = support_scratch_path(SUPPORT_IS_WINDOWS ? "SONGS/../songs/./song.BMS"
                                                                     : "Songs/../Songs/./Song.bms");
    g_autofree char *real = file_real_path(path), *real_of_spelt = file_real_path(spelt);
    g_assert_cmpstr(real_of_spelt, ==, real);
    g_assert_true(file_is_same(path, spelt));
    g_assert_false(file_is_same(path, other));

    g_autofree char *folder = g_path_get_dirname(spelt);
    g_autofree char *unborn = g_build_filename(folder, "new", "file", NULL);
    g_autofree char *real_of_unborn = file_real_path(unborn);
    g_autofree char *real_folder = g_path_get_dirname(real);
    g_assert_cmpstr(file_path_under(real_of_unborn, real_folder), ==,
                    "new" G_DIR_SEPARATOR_S "file");
}

static void test_copies_and_links_never_replace(void) {
    g_autofree char *first = support_write("first", "1"), *second = support_write("second", "2");
    g_autofree char *linked = support_scratch_path("linked");
    g_assert_false(platform_copy_file(first, second));
    g_assert_cmpint(errno, ==, EEXIST);
    g_assert_false(platform_hard_link(first, second));
    g_assert_cmpint(errno, ==, EEXIST);
    assert_holds(second, "2");
    g_assert_true(platform_hard_link(first, linked));
    g_assert_true(platform_overwrite_file(first, "longer", 6));
    g_assert_true(platform_overwrite_file(first, "new", 3));
    assert_holds(linked, "new");
}

static void *close_soon(void *file) {
    g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    (void)fclose(file);
    return NULL;
}

// On Windows, the C library's fopen() holds a file as a virus scanner or an editor does.
static void test_save_waits_for_a_reader(void) {
    g_autofree char *path = support_write("settings.ini", "old");
    GThread *reader = g_thread_new("reader", close_soon, g_fopen(path, "rb"));
    g_assert_true(file_write(path, "new", 3, NULL));
    g_thread_join(reader);
    assert_holds(path, "new");
}

static void test_held_file_stays_whole(void) {
    g_autofree char *path = support_write("held/settings.ini", "old");
    FILE *reader = g_fopen(path, "rb");
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(file_write(path, "new", 3, &error), ==, !SUPPORT_IS_WINDOWS);
    (void)fclose(reader);
    assert_holds(path, SUPPORT_IS_WINDOWS ? "old" : "new");
    if (error != NULL)
        g_assert_cmpstr(error->message, ==, "another program is using it");

    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_cmpstr(g_dir_read_name(listing), ==, "settings.ini");
    g_assert_null(g_dir_read_name(listing));
}

static void test_null_device(void) {
    const char *device = SUPPORT_IS_WINDOWS ? "NUL" : "/dev/null";
    g_assert_true(file_write(device, "gone", 4, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(file_read(device, SIZE_MAX, NULL, &error));
    assert_contains(error->message, "a pipe or a device");
}

static void test_drives_can_be_browsed(void) {
    g_auto(GStrv) drives = platform_drives();
    g_assert_true(g_strv_contains((const char *const *)drives, SUPPORT_IS_WINDOWS ? "C:\\" : "/"));
}

// Elsewhere the shell expands them, and a * that arrives is part of a name.
static void test_wildcards(void) {
    const char *const names[] = {"曲/b.BMS", "曲/a.bms", "曲/c.bmson"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_free(support_write(names[i], "#BPM 120\n#00111:01\n"));
    g_autofree char *pattern = support_scratch_path("曲/*.bms");
    g_auto(GStrv) paths = platform_expand_wildcards(pattern);
    g_assert_cmpuint(g_strv_length(paths), ==, SUPPORT_IS_WINDOWS ? 2 : 1);
    g_assert_true(g_str_has_suffix(paths[0], SUPPORT_IS_WINDOWS ? "a.bms" : "*.bms"));
    g_autoptr(ProgramRun) run = support_run("chart", "info", pattern, "--json", NULL);
    assert_contains(run->out, SUPPORT_IS_WINDOWS ? "b.BMS" : "*.bms");

    g_autofree char *unmatched = support_scratch_path("曲/*.pms");
    g_auto(GStrv) itself = platform_expand_wildcards(unmatched);
    g_assert_cmpstrv(itself, ((const char *[]){unmatched, NULL}));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/platform/long-foreign-path", test_long_foreign_path);
    g_test_add_func("/platform/game-takes-long-foreign-path", test_game_takes_long_foreign_path);
    g_test_add_func("/platform/one-file-however-spelt", test_one_file_however_spelt);
    g_test_add_func("/platform/copies-and-links", test_copies_and_links_never_replace);
    g_test_add_func("/platform/save-waits-for-a-reader", test_save_waits_for_a_reader);
    g_test_add_func("/platform/held-file-stays-whole", test_held_file_stays_whole);
    g_test_add_func("/platform/null-device", test_null_device);
    g_test_add_func("/platform/drives", test_drives_can_be_browsed);
    g_test_add_func("/platform/wildcards", test_wildcards);
    return g_test_run();
}

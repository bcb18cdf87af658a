// Files that several instances of the game write at once.
#include "base/files.h"
#include "base/paths.h"
#include "library/favourites.h"
#include "library/scan.h"
#include "platform/platform.h"
#include "screens/library_setup.h"
#include "screens/select/list_position.h"
#include "support/support.h"

#include <glib/gstdio.h>

enum { WRITER_COUNT = 8 };

// Returns the folder.
static char *write_song(const char *folder, int number) {
    g_autofree char *name = g_strconcat(folder, "/song/a.bms", NULL);
    g_autofree char *text = g_strdup_printf("#TITLE Song %d\n#BPM 240\n#00011:01\n", number);
    g_free(support_write(name, text));
    return support_scratch_path(folder);
}

static char **saved_folders(void) {
    g_autoptr(Settings) settings = settings_load(NULL, NULL);
    return settings_list(settings, SETTING_LIBRARY_FOLDERS);
}

static size_t listed_songs(void) {
    g_autoptr(ProgramRun) run = support_run("songs", "Song", "--json", NULL);
    return json_array_size(run->lines);
}

static void all_at_once(GThreadFunc write) {
    GThread *threads[WRITER_COUNT];
    for (int i = 0; i < WRITER_COUNT; i++)
        threads[i] = g_thread_new("writer", write, GINT_TO_POINTER(i));
    for (int i = 0; i < WRITER_COUNT; i++)
        g_thread_join(threads[i]);
}

static void *scan_own_folder(void *number) {
    g_autofree char *name = g_strdup_printf("pack%d", GPOINTER_TO_INT(number));
    g_autofree char *folder = support_scratch_path(name);
    g_autoptr(ProgramRun) run = support_run("scan", folder, NULL);
    g_assert_cmpstr(run->err, ==, "");
    return NULL;
}

static void test_parallel_scans(void) {
    // Beforehand, since on Windows a starting program would inherit a file being written.
    for (int i = 0; i < WRITER_COUNT; i++) {
        g_autofree char *name = g_strdup_printf("pack%d", i);
        g_free(write_song(name, i));
    }
    all_at_once(scan_own_folder);
    g_auto(GStrv) folders = saved_folders();
    g_assert_cmpuint(g_strv_length(folders), ==, WRITER_COUNT);
    g_assert_cmpuint(listed_songs(), ==, WRITER_COUNT);
}

static void test_scan_beside_a_running_game(void) {
    g_autofree char *early = write_song("early", 1);
    g_autofree char *meanwhile = write_song("meanwhile", 2);
    g_autofree char *late = write_song("late", 3);
    g_autoptr(Settings) game = settings_load(NULL, NULL);
    g_assert_true(library_setup_add_folder(game, early, NULL));
    g_autoptr(LibraryConfig) config = library_setup_config(game);
    support_run_free(support_run("scan", meanwhile, NULL));

    ScanResult result;
    g_assert_true(scan_run(config, (ScanOptions){0}, &result, NULL, NULL));
    g_assert_cmpuint(listed_songs(), ==, 2);
    settings_list_remove(game, SETTING_LIBRARY_FOLDERS, early);
    g_assert_true(settings_list_add(game, SETTING_LIBRARY_FOLDERS, late, NULL));
    g_assert_true(settings_save(game, NULL));
    g_auto(GStrv) folders = saved_folders();
    g_assert_cmpstrv(folders, ((char *[]){meanwhile, late, NULL}));
}

// Whatever each instance has seen of the others, the file holds the sum of their changes.
static void test_any_order_of_changes(void) {
    enum { INSTANCES = 3, FOLDERS = 6, STEPS = 120 };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    g_autoptr(GPtrArray) instances = g_ptr_array_new_with_free_func((GDestroyNotify)settings_free);
    for (int i = 0; i < INSTANCES; i++)
        g_ptr_array_add(instances, settings_load(NULL, NULL));
    bool is_wanted[FOLDERS] = {0};
    for (int step = 0; step < STEPS; step++) {
        Settings *settings = instances->pdata[g_rand_int_range(random, 0, INSTANCES)];
        int number = g_rand_int_range(random, 0, FOLDERS);
        char folder[] = {'/', (char)('a' + number), '\0'};
        is_wanted[number] = !strstr(settings_text(settings, SETTING_LIBRARY_FOLDERS), folder);
        if (is_wanted[number])
            settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL);
        else
            settings_list_remove(settings, SETTING_LIBRARY_FOLDERS, folder);
        if (g_rand_boolean(random))
            settings_refresh_lists(settings);
        g_assert_true(settings_save(settings, NULL));

        g_auto(GStrv) saved = saved_folders();
        for (int i = 0; i < FOLDERS; i++) {
            folder[1] = (char)('a' + i);
            g_assert_cmpint(g_strv_contains((const char *const *)saved, folder), ==, is_wanted[i]);
        }
    }
}

static void *add_favourites(void *number) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    for (int i = 0; i < WRITER_COUNT; i++) {
        g_autofree char *hash = g_strdup_printf("%032d%032d", GPOINTER_TO_INT(number), i);
        g_assert_true(favourites_set(config, hash, "Title", true, NULL));
    }
    return NULL;
}

static void test_parallel_favourites(void) {
    all_at_once(add_favourites);
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    g_autoptr(GHashTable) favourites = favourites_load(config);
    g_assert_cmpuint(g_hash_table_size(favourites), ==, (size_t)WRITER_COUNT * WRITER_COUNT);
}

static void test_linked_settings(void) {
    g_autofree char *path = paths_config("settings.ini");
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    for (int is_hard = 0; is_hard < 2; is_hard++) {
        g_autofree char *real = support_write("dotfiles/game.ini", "[lane]\ncover = 100 ; mine\n");
        g_assert_no_errno(g_chmod(real, 0600));
        if (is_hard)
            g_assert_true(platform_hard_link(real, path));
        else if (!support_make_link(real, path))
            continue;
        support_run_free(support_run("settings", "set", "lane.cover", "5", NULL));
        g_autofree char *text = file_read(real, G_MAXINT, NULL, NULL);
        g_assert_cmpstr(text, ==, "[lane]\ncover = 5\n");
        GStatBuf status;
        g_assert_no_errno(g_stat(path, &status));
        g_assert_true(SUPPORT_IS_WINDOWS || (status.st_mode & 0777) == 0600);
        g_assert_cmpint(g_file_test(path, G_FILE_TEST_IS_SYMLINK), ==, !is_hard);
        g_assert_no_errno(g_remove(path));
    }
    g_assert_no_errno(g_rmdir(folder)); // no lock is left behind
}

static void test_any_folder_name(void) {
    if (support_skips_on_windows("no folder can have such names"))
        return;
    static const char *const NAMES[] = {
        "songs ",     "songs",    " songs",     "wide\u3000", "tab\t",
        "two\nlines", "cr\r",     "a; #b",      "\"quoted\"", "100%20",
        "a = [b]\\",  "\x8b\xc8", "\x95\x5c %", "\uFEFF",     "caf\xe9/\xff",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *folder = write_song(NAMES[i], (int)i);
        g_autoptr(ProgramRun) run = support_run("scan", folder, folder, "--json", NULL);
        g_assert_cmpstr(run->err, ==, "");
        g_assert_cmpuint((size_t)support_number(run, "charts"), ==, i + 1);
        g_autoptr(Settings) settings = settings_load(NULL, NULL);
        g_autoptr(LibraryConfig) config = library_setup_config(settings);
        g_assert_cmpuint(g_strv_length(config->folders), ==, i + 1);
        g_assert_cmpstr(config->folders[i], ==, folder);
    }
    g_assert_cmpuint(listed_songs(), ==, G_N_ELEMENTS(NAMES));

    // A stage that has only its chart's hash is played from the path that the library holds.
    g_autoptr(ProgramRun) found = support_run("songs", "Song 11", "--json", NULL);
    g_autofree char *text =
        g_strdup_printf("Stage s { chartSha256 = \"%s\" }", support_text(found, "sha256"));
    g_autofree char *stage = support_write("s.stage", text);
    g_autoptr(ProgramRun) run = support_run("shmup", stage, "--auto", "--headless", NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(run->status, ==, 0);
}

static void test_shift_jis_folder_is_shown_and_returned_to(void) {
    if (support_skips_on_windows("every name is Unicode"))
        return;
    const char *path = "/音楽/\x8b\xc8\x8f\x57";
    g_autofree char *text = library_path_text(path);
    g_assert_cmpstr(text, ==, "/音楽/曲集");

    ListPosition *left = list_position_load();
    list_position_enter(left, path);
    list_position_save(left);
    list_position_free(left);
    ListPosition *found = list_position_load();
    g_assert_cmpstr(list_position_folder(found)->address, ==, path);
    list_position_free(found);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/shared/running-game", test_scan_beside_a_running_game);
    g_test_add_func("/shared/any-order", test_any_order_of_changes);
    g_test_add_func("/shared/favourites", test_parallel_favourites);
    g_test_add_func("/shared/links", test_linked_settings);
    g_test_add_func("/shared/folder-names", test_any_folder_name);
    g_test_add_func("/shared/shift-jis", test_shift_jis_folder_is_shown_and_returned_to);
    g_test_add_func("/shared/parallel-scans", test_parallel_scans);
    return g_test_run();
}

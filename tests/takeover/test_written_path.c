#include "base/files.h"
#include "support/support.h"
#include "takeover/written_path.h"

static char *make_folder(const char *name) {
    g_autofree char *path = support_scratch_path(name);
    g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
    return file_real_path(path);
}

// Where it leads from the scratch folder, or the error.
static const char *found(const char *program, const char *written) {
    g_autofree char *root = make_folder(program);
    g_autofree char *scratch = make_folder(".");
    g_autoptr(GError) error = NULL;
    g_autofree char *path = written_path_find(root, written, G_FILE_TEST_IS_DIR, &error);
    return g_intern_string(
        path ? file_path_under(g_strdelimit(path, "\\", '/'), g_strdelimit(scratch, "\\", '/'))
             : error->message);
}

static void test_from_the_programs_folder(void) {
    g_free(make_folder("games/LR2/Songs/東方"));
    g_free(make_folder("games/bms"));
    static const char *const CASES[][2] = {
        {"songs\\", "games/LR2/Songs"},
        {".\\SONGS\\東方\\\\", "games/LR2/Songs/東方"},
        {"Songs¥東方", "games/LR2/Songs/東方"},
        {" \"..\\bms\" ", "games/bms"},
        {"Songs/../../bms", "games/bms"},
        {".", "games/LR2"},
        {"Q:\\Old place\\lr2\\Songs\\", "games/LR2/Songs"},
        {"\\\\?\\Q:\\LR2\\Songs", "games/LR2/Songs"},
        {"/home/someone/LR2/Songs", "games/LR2/Songs"},
        {"Q:\\games\\bms", "games/bms"},
        {"absent", "it cannot be found from the program's folder"},
        {"Q:\\absent", "it cannot be found; is drive Q: plugged in?"},
        {"Q:\\", "it cannot be found; is drive Q: plugged in?"},
        {"Q:\\usr", "it cannot be found; is drive Q: plugged in?"},
        {"", "the path is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strdup(found("games/LR2", CASES[i][0]));
        g_assert_cmpstr(g_ascii_strcasecmp(path, CASES[i][1]) == 0 ? CASES[i][1] : path, ==,
                        CASES[i][1]);
    }
}

static void test_other_drives(void) {
    if (support_skips_on_windows("a drive's letter is its own"))
        return;
    g_free(make_folder("mnt/c/bms"));
    g_free(make_folder("mnt/d/BMS"));
    g_assert_cmpstr(found("mnt/c/LR2", "D:\\bms"), ==, "mnt/d/BMS");
    g_assert_cmpstr(found("mnt/c/LR2", "c:/bms/"), ==, "mnt/c/bms");
    g_assert_cmpstr(found("mnt/c/LR2", "D:\\"), ==, "mnt/d");
    assert_contains(found("mnt/c/LR2", "E:\\bms"), "drive E:");

    g_autofree char *disk = make_folder("disk");
    g_free(make_folder("disk/bms"));
    g_free(make_folder("wine/drive_c/bms"));
    g_autofree char *link = support_scratch_path("wine/dosdevices/e:");
    g_assert_true(support_make_link(disk, link));
    g_assert_cmpstr(found("wine/drive_c/LR2", "C:\\bms"), ==, "wine/drive_c/bms");
    g_assert_cmpstr(found("wine/drive_c/LR2", "E:\\bms"), ==, "disk/bms");
    g_autofree char *by_wine = g_strconcat("Z:", disk, NULL);
    g_assert_cmpstr(found("wine/drive_c/LR2", g_strdelimit(by_wine, "/", '\\')), ==, "disk");

    g_free(make_folder("media/me/DATA/music/\x93\x8c\x95\xfb"));
    g_assert_cmpstr(found("media/me/OS/LR2", "D:\\music\\東方"), ==,
                    "media/me/DATA/music/\x93\x8c\x95\xfb");
    g_free(make_folder("media/me/BACKUP/music/東方"));
    g_assert_cmpstr(found("media/me/OS/LR2", "D:\\music\\東方"), ==,
                    "2 disks have something of that name");
}

// Whatever is written, it ends in a folder or in a cause.
static void test_any_text(void) {
    static const char *const PIECES[] = {"\\", "/", "Q:", "..", ".", "LR2",
                                         "曲", " ", "\"", "?",  "*"};
    g_autofree char *root = make_folder("a/LR2");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) written = g_string_new("");
        for (int i = g_rand_int_range(random, 0, 7); i > 0; i--)
            g_string_append(written, PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))]);
        g_autoptr(GError) error = NULL;
        g_autofree char *path = written_path_find(root, written->str, G_FILE_TEST_IS_DIR, &error);
        g_assert_true(path ? !error && g_file_test(path, G_FILE_TEST_IS_DIR) : error != NULL);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/written-path/from-the-programs-folder", test_from_the_programs_folder);
    g_test_add_func("/written-path/other-drives", test_other_drives);
    g_test_add_func("/written-path/any-text", test_any_text);
    return g_test_run();
}

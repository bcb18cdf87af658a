#include "platform/platform.h"
#include "support/support.h"

#include <errno.h>
#include <glib/gstdio.h>

static void test_only_chatter_is_dropped(void) {
    if (support_skips_on_windows("the sound libraries print nothing"))
        return;
    if (g_test_subprocess()) {
        for (int stream = 0; stream < 2; stream++)
            g_assert_true(platform_prepare_sound());
        (void)fputs("a.skin:1:1: warning: before\n", stderr);
        (void)fprintf(stderr, "Expression '%0300d' failed in 'pa_linux_alsa.c'\n", 0);
        PlatformQuiet *quiet = platform_quiet_begin();
        (void)fputs("ALSA lib: no card\n", stderr);
        platform_quiet_end(quiet);
        (void)fputs("Expression 'err' failed\nb.skin: error: after\n", stderr);
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stderr("a.skin:1:1: warning: before\nb.skin: error: after\n");
}

static void test_a_lock_has_one_holder(void) {
    g_autofree char *path = support_scratch_path("file.lock");
    PlatformLock *lock = platform_try_lock_file(path);
    g_assert_nonnull(lock);
    g_assert_null(platform_try_lock_file(path));
    g_assert_cmpint(errno, ==, EBUSY);
    platform_unlock(lock);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));

    g_autofree char *folder = g_path_get_dirname(path);
    lock = platform_lock_folder(folder, true);
    g_assert_null(platform_lock_folder(folder, false));
    g_assert_cmpint(errno, ==, EBUSY);
    platform_unlock(lock);
    g_autoptr(PlatformLock) again = platform_lock_folder(folder, false);
    g_assert_nonnull(again);
}

static void test_a_folder_lists_its_entries(void) {
    g_autofree char *path = support_scratch_path("listed");
    g_autofree char *file = g_build_filename(path, "曲.bms", NULL);
    g_assert_cmpint(g_mkdir_with_parents(path, 0777), ==, 0);
    g_assert_true(g_file_set_contents(file, "12345", -1, NULL));

    g_autoptr(PlatformFolder) folder = platform_folder_open(path);
    PlatformFileKind kind = PLATFORM_FILE_SPECIAL;
    g_assert_cmpstr(platform_folder_next(folder, &kind), ==, "曲.bms");
    g_assert_true(kind == PLATFORM_FILE_REGULAR || kind == PLATFORM_FILE_UNKNOWN);
    PlatformFileInfo listed, named;
    g_assert_true(platform_folder_info(folder, "曲.bms", &listed));
    g_assert_true(platform_file_info(file, &named));
    g_assert_cmpint(listed.size, ==, 5);
    g_assert_cmpint(listed.modified_ns, ==, named.modified_ns);
    errno = EIO;
    g_assert_null(platform_folder_next(folder, &kind));
    g_assert_cmpint(errno, ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/platform/only_chatter_is_dropped", test_only_chatter_is_dropped);
    g_test_add_func("/platform/a_lock_has_one_holder", test_a_lock_has_one_holder);
    g_test_add_func("/platform/a_folder_lists_its_entries", test_a_folder_lists_its_entries);
    return g_test_run();
}

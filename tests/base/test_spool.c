#include "base/spool.h"
#include "support/support.h"

#include <stdint.h>

enum { ITEMS = 12000, LARGEST = 200000 };

// Most are small, some are empty, and a few are larger than a block.
static size_t size_of(size_t index) {
    return index % 4001 == 4000 ? LARGEST : index * 7919 % 500;
}

static void assert_item(Spool *spool, const guint8 *noise, size_t index) {
    const void *item = spool_get(spool, index);
    g_assert_cmpuint((uintptr_t)item % sizeof(double), ==, 0);
    g_assert_cmpint(memcmp(item, noise + index, size_of(index)), ==, 0);
}

static void assert_keeps_items(const char *temporary_folder) {
    g_setenv("TMPDIR", temporary_folder, TRUE);
    g_autoptr(GRand) generator = g_rand_new_with_seed(1);
    g_autofree guint8 *noise = g_malloc(ITEMS + LARGEST);
    for (size_t i = 0; i < ITEMS + LARGEST; i++)
        noise[i] = (guint8)g_rand_int(generator);

    g_autoptr(Spool) spool = spool_new();
    for (size_t i = 0; i < ITEMS; i++) {
        spool_add(spool, noise + i, size_of(i));
        assert_item(spool, noise, g_rand_int_range(generator, 0, (int)i + 1));
    }
    g_assert_cmpuint(spool_count(spool), ==, ITEMS);
    for (size_t i = 0; i < ITEMS; i++)
        assert_item(spool, noise, i);
    for (size_t i = ITEMS; i-- > 0;)
        assert_item(spool, noise, i);
}

static void test_leaves_no_file(void) {
    g_autofree char *path = support_scratch_path("temporary/file");
    g_autofree char *folder = g_path_get_dirname(path);
    assert_keeps_items(folder);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_null(g_dir_read_name(listing));
}

static void test_without_a_temporary_folder(void) {
    g_autofree char *missing = support_scratch_path("missing");
    assert_keeps_items(missing);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/spool/leaves-no-file", test_leaves_no_file);
    g_test_add_func("/spool/without-a-temporary-folder", test_without_a_temporary_folder);
    return g_test_run();
}

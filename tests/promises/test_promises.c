// The files in this folder were written by 0.1.0, and those in a numbered one by that release. They
// are never written again. Every later release must open them and give the results in their
// expected.txt; it may only add fields.
#include "base/paths.h"
#include "support/support.h"

#include <glib/gstdio.h>

static char *contents_of(const char *name, gsize *size) {
    char *bytes = NULL;
    g_assert_true(g_file_get_contents(name, &bytes, size, NULL));
    return bytes;
}

static void copy_home(const char *name, char *(*path_of)(const char *name)) {
    gsize size = 0;
    g_autofree char *bytes = contents_of(name, &size);
    g_autofree char *path = path_of(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void assert_has_fields(const char *command, const json_t *printed, const char *line) {
    json_auto_t *promised = json_loads(line, 0, NULL);
    g_assert_nonnull(promised);
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach (promised, field, value) {
        if (!json_equal(value, json_object_get(printed, field)))
            g_error("`%s` has changed its `%s`:\nwas %s\nnow %s", command, field, line,
                    json_dumps(printed, JSON_COMPACT));
    }
}

// A command line, and then the lines that it printed.
static void assert_kept(const char *promise) {
    g_auto(GStrv) lines = g_strsplit(promise, "\n", -1);
    g_autofree char *command = g_strconcat(lines[0], " --json", NULL);
    g_auto(GStrv) arguments = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &arguments, NULL));
    g_autoptr(ProgramRun) run = support_run_argv((const char *const *)arguments);
    if (run->status != 0 || json_array_size(run->lines) != g_strv_length(lines + 1))
        g_error("`%s` ended with status %d, and printed:\n%s%s", command, run->status, run->out,
                run->err);
    for (size_t i = 0; lines[i + 1]; i++)
        assert_has_fields(command, json_array_get(run->lines, i), lines[i + 1]);
}

static void test_release(const void *files) {
    g_autofree char *folder = support_source_path(files);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    copy_home("scores.db", paths_data);
    copy_home("settings.ini", paths_config);
    g_autofree char *expected = contents_of("expected.txt", NULL);
    g_auto(GStrv) promises = g_strsplit(expected, "\n$ ", -1);
    g_assert_cmpuint(g_strv_length(promises), >, 1);
    for (char **promise = promises + 1; *promise; promise++)
        assert_kept(g_strstrip(*promise));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_data_func("/promises/0.1.0", "tests/promises", test_release);
    g_test_add_data_func("/promises/0.2.0", "tests/promises/0.2.0", test_release);
    return g_test_run();
}

// Runs the files in cases/. Each holds small skins, with what is expected of them in comments:
//
//   //=== name           starts a skin, in a folder that holds the picture p.png (1000x600)
//   //--- path           starts another file of that folder
//   ... // error: text   this line gets a message that holds the text; `// warning:` alike
//   //@ 14k  or  //@ Title=Label   loads it anew in that key mode, or with that choice
//   //> words            draws a frame of that state (stage.h) ...
//   //= item             ... which has exactly these items (describe.c)
//   //= play a.wav 1     ... after which come the sounds that it starts and stops
#include "stage.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    char *path;
    GPtrArray *messages; // expected, as "FILE:LINE: error: text"
    Mode mode;
    GStrv choice;
    Skin *skin;
    GString *sounds; // of the frame
} Case;

static void note_message(Case *test, const char *file, int line, const char *text) {
    const char *comment = strstr(text, "// error: ");
    if (!comment)
        comment = strstr(text, "// warning: ");
    if (comment)
        g_ptr_array_add(test->messages,
                        g_strdup_printf("%s:%d: %s", file, line, comment + strlen("// ")));
}

static void write_files(Case *test, const char *text) {
    g_free(support_write("main/p.png", "1000x600"));
    g_auto(GStrv) files = g_strsplit(text, "//--- ", -1);
    for (int i = 0; files[i]; i++) {
        g_auto(GStrv) lines = g_strsplit(files[i], "\n", -1);
        const char *name = i == 0 ? "play.skin" : lines[0];
        g_autofree char *base = g_path_get_basename(name);
        for (int line = 1; lines[line]; line++)
            note_message(test, base, line, lines[line]);
        g_autofree char *place = g_build_filename("main", name, NULL);
        g_autofree char *path = support_write(place, strchr(files[i], '\n') + 1);
        if (i == 0)
            test->path = g_steal_pointer(&path);
    }
}

static bool is_expected(const Diagnostic *diagnostic, const char *expected) {
    g_autofree char *base = g_path_get_basename(diagnostic->place.file);
    g_autofree char *prefix =
        g_strdup_printf("%s:%d: %s: ", base, diagnostic->place.line,
                        diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
    return g_str_has_prefix(expected, prefix) &&
           strstr(diagnostic->message, expected + strlen(prefix));
}

static void check_messages(const Case *test, const Diagnostics *diagnostics) {
    bool agree = diagnostics_count(diagnostics) == test->messages->len;
    for (guint i = 0; i < test->messages->len; i++) {
        const char *expected = g_ptr_array_index(test->messages, i);
        bool found = false;
        for (size_t k = 0; k < diagnostics_count(diagnostics); k++)
            found |= is_expected(diagnostics_get(diagnostics, k), expected);
        if (!found)
            g_test_message("missing: %s", expected);
        agree &= found;
    }
    g_autofree char *all = diagnostics_format(diagnostics);
    if (!agree)
        g_test_fail_printf("the messages were:\n%s", all);
}

static const char *chosen(void *data, const char *title) {
    const Case *test = data;
    return test->choice && strcmp(test->choice[0], title) == 0 ? test->choice[1] : NULL;
}

static void play_sound(void *data, const char *path, float volume, bool loops) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(data, "%s %s %g\n", loops ? "loop" : "play", name, volume);
}

static void stop_sound(void *data, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(data, "stop %s\n", name);
}

static void load(Case *test) {
    SkinSetup setup = stage_setup();
    setup.mode = test->mode;
    setup.data = test;
    setup.chosen = chosen;
    setup.host.data = test->sounds;
    setup.host.play_sound = play_sound;
    setup.host.stop_sound = stop_sound;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    skin_free(test->skin);
    test->skin = skin_load(test->path, &setup, diagnostics);
    check_messages(test, diagnostics);
    g_assert_true((test->skin == NULL) == (diagnostics_error_count(diagnostics) > 0));
}

static void check_frame(const Case *test, char **lines) {
    g_autoptr(GString) expected = g_string_new(NULL);
    for (char **line = lines + 1; *line && g_str_has_prefix(*line, "//= "); line++)
        g_string_append_printf(expected, "%s\n", *line + strlen("//= "));
    g_string_truncate(test->sounds, 0);
    g_autofree char *items = test->skin ? stage_draw(test->skin, *lines + strlen("//>")) : NULL;
    g_autofree char *drawn = items ? g_strconcat(items, test->sounds->str, NULL) : NULL;
    if (g_strcmp0(drawn, expected->str) != 0)
        g_test_fail_printf("%s gave:\n%s", *lines, drawn ? drawn : "no skin");
}

static void run_case(const void *text) {
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) sounds = g_string_new(NULL);
    Case test = {.messages = messages, .mode = MODE_7K, .sounds = sounds};
    write_files(&test, text);
    g_assert_true(messages->len > 0 || strstr(text, "//>"));
    load(&test);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "//@ ")) {
            const char *setting = *line + strlen("//@ ");
            g_strfreev(test.choice);
            test.choice = mode_from_name(setting, &test.mode) ? NULL : g_strsplit(setting, "=", 2);
            load(&test);
        }
        if (g_str_has_prefix(*line, "//>"))
            check_frame(&test, line);
    }
    skin_free(test.skin);
    g_strfreev(test.choice);
    g_free(test.path);
}

static void add_cases(const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) cases = g_strsplit(text, "//=== ", -1);
    for (int i = 1; cases[i]; i++) {
        g_autofree char *name = g_strdup_printf("/skin/%.*s/%.*s", (int)strcspn(file, "."), file,
                                                (int)strcspn(cases[i], "\n"), cases[i]);
        g_test_add_data_func_full(g_strdelimit(name, " <>:\"|?*\\", '-'), g_strdup(cases[i]),
                                  run_case, g_free);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_autofree char *folder = support_source_path("tests/skin/cases");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(files);
    for (const char *file = g_dir_read_name(files); file; file = g_dir_read_name(files))
        add_cases(folder, file);
    return g_test_run();
}

// Imports the skins in workshop/, whose comments say what is expected of them.
#include "base/text.h"
#include "imported.h"
#include "skin/check.h"
#include "skin/ids.h"
#include "support/support.h"

#include <string.h>

static const char *const PICTURES[][2] = {
    {"Parts.png", "500"},
    {"notes/flat.png", "200"},
    {"notes/bevel.png", "201"},
    {"左.png", "11"},
    {"表.png", "12"},
    {"rank_hard.png", "21"},
    {"rank_mid.png", "22"},
    {"rank_easy.png", "23"},
    {"bomb/Dot/flash.bmp", "30"},
    {"bomb/Dot/ring.bmp", "31"},
    {"bomb/Star/flash.bmp", "32"},
    {"bomb/Star/ring.bmp", "33"},
    {"sky/day.jpg", "40"},
    {"sky/night.jpg", "41"},
    {"old.dds", "1"},
};

static const char *const SEVEN_KEYS[] = {
    "play/play_7.lr2skin",     "play/csv/pictures.csv", "play/csv/motion.csv",
    "play/csv/values.csv",     "play/csv/lanes.csv",    "play/csv/panel/plain.csv",
    "play/csv/panel/wide.csv", "font/title.lr2font",    NULL};
static const char *const FOURTEEN_KEYS[] = {"play/play_14.lr2skin", NULL};

static char *read_original(const char *name) {
    g_autofree char *relative = g_build_filename("tests/lr2/workshop", name, NULL);
    g_autofree char *path = support_source_path(relative);
    return text_read_file(path, G_MAXINT, NULL);
}

// As LR2's skins come: in Shift_JIS, with Windows' line ends. Returns the first file's path.
static char *install(const char *const *names) {
    for (size_t i = 0; i < G_N_ELEMENTS(PICTURES); i++) {
        g_autofree char *name = g_strconcat("Renamed/play/", PICTURES[i][0], NULL);
        g_free(support_write(name, PICTURES[i][1]));
    }
    char *first = NULL;
    for (; *names; names++) {
        g_autofree char *original = read_original(*names);
        g_autoptr(GString) text = g_string_new(original);
        g_string_replace(text, "\n", "\r\n", 0);
        g_autofree char *bytes = g_convert(text->str, -1, "CP932", "UTF-8", NULL, NULL, NULL);
        g_autofree char *name = g_strconcat("Renamed/", *names, NULL);
        g_autofree char *path = support_write(name, bytes);
        first = first ? first : g_steal_pointer(&path);
    }
    return first;
}

typedef struct {
    int sources, left_out, notes;
} Counts;

static void check_note(const Imported *imported, const char *name, int line, const char *text) {
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_autofree char *pattern = g_strdup_printf("%s:%d:1: warning: .*%s", name, line, escaped);
    g_strdelimit(pattern, "/", '.'); // either separator
    if (!g_regex_match_simple(pattern, imported->messages, 0, 0))
        g_error("%s is not in:\n%s", pattern, imported->messages);
}

static void check_file(const Imported *imported, const char *name, Counts *counts) {
    g_autofree char *text = read_original(name);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *frame = NULL;
    for (int i = 0; lines[i]; i++) {
        const char *line = lines[i];
        const char *note = strstr(line, ",note: ");
        bool is_source = g_str_has_prefix(line, "#SRC_");
        counts->sources += is_source;
        counts->left_out += is_source && note && !strstr(note, "first cell");
        counts->notes += note != NULL;
        if (note)
            check_note(imported, name, i + 1, note + strlen(",note: "));
        if (g_str_has_prefix(line, "//> ")) {
            g_free(frame);
            frame = imported_draw(imported, line + strlen("//> "));
        }
        bool is_wanted = g_str_has_prefix(line, "//+ ");
        if (!is_wanted && !g_str_has_prefix(line, "//- "))
            continue;
        bool is_whole = is_wanted && !strstr(line, "text");
        g_autofree char *item = g_strconcat(line + strlen("//+ "), is_whole ? "\n" : " ", NULL);
        if ((strstr(frame ? frame : "", is_wanted ? item : g_strchomp(item)) != NULL) != is_wanted)
            g_error("%s:%d: %s, but the frame is:\n%s", name, i + 1, line, frame);
    }
}

static Skin *checked(const Imported *imported) {
    SkinSetup setup = imported_setup();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *path = g_build_filename(imported->folder, LR2_IMPORT_SKIN, NULL);
    Skin *skin = skin_check(path, &setup, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return skin;
}

static Skin *check_skin(const char *const *names) {
    g_autofree char *path = install(names);
    g_autoptr(Imported) imported = imported_new(path);
    Counts counts = {0};
    for (; *names; names++)
        check_file(imported, *names, &counts);
    g_auto(GStrv) messages = g_strsplit(imported->messages, ": warning: ", -1);
    if ((int)g_strv_length(messages) - 1 != counts.notes)
        g_error("%d notes were expected:\n%s", counts.notes, imported->messages);
    g_assert_cmpint(imported->summary.skipped, ==, counts.left_out);
    g_assert_cmpint(imported->summary.converted, ==, counts.sources - counts.left_out);
    return checked(imported);
}

static void test_seven_keys(void) {
    g_autoptr(Skin) skin = check_skin(SEVEN_KEYS);
    const SkinInfo *info = skin_info(skin);
    g_assert_cmpstr(info->title, ==, "工房 'Workshop'");
    g_assert_cmpfloat(info->width, ==, 640);
    g_assert_cmpfloat(info->load_end_s, ==, 0.5);
    g_assert_cmpfloat(info->ready_s, ==, 2);
}

static void test_fourteen_keys(void) {
    g_autoptr(Skin) skin = check_skin(FOURTEEN_KEYS);
    g_assert_cmpfloat(skin_info(skin)->height, ==, 1080);
    g_assert_cmpuint(skin_info(skin)->modes, ==, 1U << MODE_10K | 1U << MODE_14K);
}

// So that renaming one of the scene's names cannot leave the tables behind.
static void test_every_id(gconstpointer type) {
    enum { IDS = 700 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#INFORMATION,%s\n#IMAGE,a.png\n", (const char *)type);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        g_string_append_printf(text, "#DST_NOTE,%d\n", lane);
    int count = 0;
    for (int id = 0; id < IDS; id++) {
        static const char *const KINDS[] = {
            [IDS_NUMBER] = "NUMBER", "BARGRAPH", "SLIDER", "TEXT", "BUTTON"};
        for (IdKind kind = IDS_TIMER; kind <= IDS_BUTTON; kind++) {
            if (!lr2_id_find(kind, id))
                continue;
            const char *name = KINDS[kind] ? KINDS[kind] : "IMAGE";
            g_string_append_printf(text, "#SRC_%s,0,0,%d,0,10,1,10,1,9,0,%d,0,%d\n", name,
                                   kind == IDS_TEXT ? id : 0, id, kind == IDS_SLIDER ? id : 1);
            g_string_append_printf(text, "#DST_%s,0,5,0,0,1,1,0,9,9,9,9,1,0,0,0,-1,%d,%d\n", name,
                                   kind == IDS_TIMER ? id : 0, kind == IDS_OPTION ? id : 0);
            count++;
        }
    }
    g_free(support_write("a.png", "99"));
    g_autofree char *path = support_write("all.lr2skin", text->str);
    g_autoptr(Imported) imported = imported_new(path);
    g_assert_cmpint(imported->summary.converted + imported->summary.skipped, ==, count);
    g_assert_null(strstr(imported->messages, "no counterpart"));
    skin_free(checked(imported));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lr2/workshop/seven-keys", test_seven_keys);
    g_test_add_func("/lr2/workshop/fourteen-keys", test_fourteen_keys);
    g_test_add_data_func("/lr2/every-id/one-side", "0", test_every_id);
    g_test_add_data_func("/lr2/every-id/two-sides", "2", test_every_id);
    return g_test_run();
}

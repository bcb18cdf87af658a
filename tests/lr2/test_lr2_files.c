// What an import reads and writes: archives, limits, bad input, and the files in its way.
#include "base/limits.h"
#include "imported.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

#define HEAD "#INFORMATION,0\n"
#define SHOW "#SRC_IMAGE,0,0,0,0,-1,-1\n#DST_IMAGE,0,0,0,0,9,9,0,255,255,255,255,1\n"

static ProgramRun *import(const char *path) {
    g_autofree char *folder = support_scratch_path("out");
    return support_run("skin", "import", path, "-o", folder, "--json", NULL);
}

static bool exists(const char *name) {
    g_autofree char *path = support_scratch_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void assert_refused(const char *path, const char *cause) {
    g_autoptr(ProgramRun) run = import(path);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, cause);
}

static void assert_text_refused(const char *text, const char *cause) {
    g_autofree char *path = support_write("a.lr2skin", text);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(lr2_import(path, (Lr2Canvas){0}, diagnostics));
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, cause);
}

static void test_bad_input(void) {
    assert_text_refused("", "a.lr2skin: error: this is not an LR2 skin");
    assert_text_refused("\n#INFORMATION,5\n", "a.lr2skin:2:1: error: this skin is of type 5");
    assert_text_refused("#INFORMATION;0;A\n", "parted by commas");
    assert_text_refused("\xff\xfe#", "UTF-16");
    assert_text_refused(HEAD "#INCLUDE,A.LR2SKIN\n", "a.lr2skin:2:1: error: an include cycle");
}

static void test_limits(void) {
    g_autoptr(GString) text = g_string_new(HEAD);
    for (int i = 0; i < LIMIT_LR2_ROWS; i++)
        g_string_append(text, "#ENDIF\n");
    assert_text_refused(text->str, "too much text");

    // Each option doubles the ways in which the one picture can move.
    g_string_assign(text, HEAD "#SRC_IMAGE,0,111\n");
    for (int id = 900; id < 980; id += 2)
        g_string_append_printf(text, "#CUSTOMOPTION,A,%d,a,b\n#IF,%d\n#DST_IMAGE\n#ENDIF\n", id,
                               id);
    assert_text_refused(text->str, "too much work");
}

static void test_pipes_and_devices(void) {
    g_autofree char *pipe = support_scratch_path("pipe.png");
    if (!support_make_pipe(pipe))
        return;
    assert_refused(pipe, "a pipe or a device");
    assert_refused("/dev/zero", "a pipe or a device");
    g_assert_false(exists("out"));

    g_autofree char *path =
        support_write("a.lr2skin", HEAD "#IMAGE,pipe.png\n#INCLUDE,pipe.png\n" SHOW);
    g_autoptr(ProgramRun) run = import(path);
    g_assert_cmpint(run->status, ==, 0);
    assert_contains(run->err, "a.lr2skin:2:1: warning: cannot find the image 'pipe.png'");
    g_assert_cmpfloat(support_number(run, "converted"), ==, 1);
    g_assert_true(exists("out/" LR2_IMPORT_NOTES));
}

static void test_only_its_own_files(void) {
    g_free(support_write("LR2files/Theme/Other/a.png", "7"));
    g_free(support_write("LR2files/Theme/Mine/a.png", "8"));
    g_free(support_write("LR2files/Theme/Mine/key.txt", "9"));
    g_free(support_write("private.png", "9"));
    g_autofree char *path =
        support_write("LR2files/Theme/Mine/a.lr2skin", HEAD
                      "#IMAGE,LR2files\\Theme\\Other\\a.png\n#IMAGE,LR2files\\Theme\\Mine\\a.png\n"
                      "#IMAGE,..\\..\\..\\private.png\n#IMAGE,key.txt\n");
    support_run_free(import(path));
    g_assert_true(exists("out/theme/other/a.png") && exists("out/a.png"));
    g_assert_false(exists("out/private.png") || exists("out/key.txt"));
}

static void test_nothing_is_overwritten(void) {
    g_free(support_write("skin/parts/a.png", "7"));
    g_autofree char *path = support_write("skin/a.lr2skin", HEAD "#IMAGE,parts\\a.png\n" SHOW);
    g_autofree char *edited = support_write("out/play.skin", "// mine");
    assert_refused(path, "play.skin: error: a different file is there");
    g_assert_false(exists("out/parts/a.png"));

    g_remove(edited);
    g_autofree char *link = support_scratch_path("out/parts");
    g_remove(link);
    g_autofree char *elsewhere = support_scratch_path("elsewhere/");
    if (support_make_link(elsewhere, link))
        assert_refused(path, "is a link");
    g_assert_false(exists("elsewhere/a.png") || exists("out/play.skin"));

    g_remove(link);
    for (int again = 0; again < 2; again++) {
        g_autoptr(ProgramRun) run = import(path);
        g_assert_cmpint(run->status, ==, 0);
    }
}

static void test_resolution(void) {
    g_autofree char *path = support_write("a.lr2skin", HEAD "#RESOLUTION,2\n");
    g_autoptr(Imported) declared = imported_new(path);
    g_assert_cmpint(declared->summary.canvas.width, ==, 1920);
    g_autofree char *folder = support_scratch_path("out");
    g_autoptr(ProgramRun) run = support_run("skin", "import", path, "-o", folder, "--resolution",
                                            "800x600", "--json", NULL);
    g_assert_cmpstr(support_text(run, "resolution"), ==, "800x600");
    g_autoptr(ProgramRun) wrong = support_run("skin", "import", path, NULL);
    g_assert_cmpint(wrong->status, ==, 2);
}

static void test_example_in_the_manual(void) {
    g_autofree char *page = support_source_path("docs/lr2-skins.md");
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(page, &manual, NULL, NULL));
    g_auto(GStrv) parts = g_regex_split_simple("```(?:text)?\\n", manual, 0, 0);
    g_autofree char *rows = g_strconcat(HEAD "#IMAGE\n#IMAGE\n#IMAGE\n#IMAGE\n#IMAGE\n#IMAGE\n",
                                        "#IMAGE,beam.png\n", parts[1], NULL);
    g_autofree char *path = support_write("a.lr2skin", rows);
    g_autoptr(Lr2Import) import = lr2_import(path, (Lr2Canvas){0}, NULL);
    assert_contains(g_bytes_get_data(lr2_import_file(import, LR2_IMPORT_SKIN), NULL), parts[3]);
}

static void put_words(GString *bytes, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        g_string_append_c(bytes, (char)(words[i / 4] >> 8 * (i % 4)));
}
#define PUT(bytes, ...) \
    put_words(bytes, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

static void scramble(GString *bytes, size_t start, size_t end, size_t phase) {
    static const char KEY[] = "\x55\xaa\x20\x55\x55\x06\x55\xaa\x55\xd5\x7c\x66";
    for (size_t at = start; at < end; at++)
        bytes->str[at] ^= KEY[(phase + at - start) % 12];
}

// Holds Sub/A.png, which is stored and says 77, and Sub/b.png, which is packed and says 0000012!.
static GString *make_archive(uint32_t version) {
    enum { DATA = 28, PACKED = DATA + 2, PACKED_SIZE = 17, TABLES = PACKED + PACKED_SIZE };
    enum { NAMES = 36, RECORD = 44, FOLDERS = NAMES + 3 * RECORD };
    GString *bytes = g_string_new(NULL);
    PUT(bytes, 'D' | 'X' << 8 | version << 16, FOLDERS + 32, DATA, TABLES, NAMES, FOLDERS, 0);
    g_string_append(bytes, "77");
    PUT(bytes, 8, PACKED_SIZE);
    g_string_append_len(bytes, "!0!\0\0\x31\x32!!", 9); // the escape, 0, four more, 12, the escape
    g_string_append_len(bytes,
                        "\1\0\0\0SUB\0Sub\0"
                        "\0\0\0\0A.png\0\0\0"
                        "\0\0\0\0b.png\0\0\0",
                        NAMES);
    PUT(bytes, 0, 0x10, 0, 0, 0, 0, 0, 0, 16, 0, UINT32_MAX);
    PUT(bytes, 12, 0, 0, 0, 0, 0, 0, 0, 0, 2, UINT32_MAX);
    PUT(bytes, 24, 0, 0, 0, 0, 0, 0, 0, 2, 8, PACKED_SIZE);
    PUT(bytes, 0, UINT32_MAX, 1, 0, 0, 0, 2, RECORD);
    scramble(bytes, 0, DATA, 0);
    scramble(bytes, DATA, PACKED, version == 5 ? 2 : DATA);
    scramble(bytes, PACKED, TABLES, version == 5 ? 8 : PACKED);
    scramble(bytes, TABLES, bytes->len, version == 5 ? 0 : TABLES);
    return bytes;
}

static void test_archives(void) {
    g_autofree char *path = support_write(
        "a.lr2skin", HEAD "#CUSTOMFILE,Art,art\\sub\\*.png,a\n#IMAGE,art\\sub\\*.png\n" SHOW);
    for (uint32_t version = 4; version <= 5; version++) {
        g_autoptr(GString) archive = make_archive(version);
        g_free(support_write_bytes("Art.dxa", archive->str, archive->len));
        g_autoptr(Imported) imported = imported_new(path);
        g_autofree char *stored = imported_draw(imported, "auto");
        g_autofree char *packed = imported_draw(imported, "@Art=art/sub/b.png");
        assert_contains(stored, "picture 77:");
        assert_contains(packed, "picture 12:");
        g_autofree char *in_place = imported_draw(&(Imported){.folder = path}, "@Art=b");
        assert_contains(in_place, "picture 12:");
    }
    g_autoptr(GString) newer = make_archive(6);
    g_free(support_write_bytes("Art.dxa", newer->str, newer->len));
    g_autoptr(Imported) imported = imported_new(path);
    assert_contains(imported->messages, "not a DX archive of version 1 to 5");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lr2/files/bad-input", test_bad_input);
    g_test_add_func("/lr2/files/limits", test_limits);
    g_test_add_func("/lr2/files/pipes-and-devices", test_pipes_and_devices);
    g_test_add_func("/lr2/files/only-its-own-files", test_only_its_own_files);
    g_test_add_func("/lr2/files/nothing-is-overwritten", test_nothing_is_overwritten);
    g_test_add_func("/lr2/files/resolution", test_resolution);
    g_test_add_func("/lr2/files/example-in-the-manual", test_example_in_the_manual);
    g_test_add_func("/lr2/files/archives", test_archives);
    return g_test_run();
}

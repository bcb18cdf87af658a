#include "base/diagnostics.h"
#include "base/error.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "support/support.h"

static void assert_decodes(const char *bytes, size_t size, const char *encoding, const char *text) {
    g_autofree char *decoded = text_decode(bytes, size, encoding, NULL);
    g_assert_cmpstr(decoded, ==, text);
}
#define ASSERT_DECODES(bytes, encoding, text) \
    assert_decodes(bytes, sizeof(bytes) - 1, encoding, text)

static void test_decoding(void) {
    ASSERT_DECODES("\xEF\xBB\xBF表", NULL, "表");
    ASSERT_DECODES("\x95\x5C\\\x87\x40", NULL, "表\\①");
    ASSERT_DECODES("\xEF\xBB\xBF\x95\x5C", NULL, "表");
    ASSERT_DECODES("\xB0\xFC\xB4\xEB", NULL, "관대");
    ASSERT_DECODES("\\\x87\x40", "Shift_JIS", "\\①");
    ASSERT_DECODES("\x8C\x63", "EUC-KR", "똠");
    ASSERT_DECODES("a\0b", NULL, "a b");
    ASSERT_DECODES("\xFF\xFEz\0", "UTF-16", "z");

    const char *const UTF16[] = {"\xFF\xFEz\0", "\xFE\xFF\0z", "y\0z\0", "\0y\0z"};
    for (size_t i = 0; i < G_N_ELEMENTS(UTF16); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(text_decode(UTF16[i], 4, NULL, &error));
        g_assert_error(error, BEATFALL_ERROR, ERROR_BAD_INPUT);
        assert_contains(error->message, "UTF-16");
    }
}

static void test_line_ends_are_unified(void) {
    g_autofree char *path = support_write("mixed.txt", "a\r\nb\rc\n");
    g_autofree char *text = text_read_file(path, 100, NULL);
    g_assert_cmpstr(text, ==, "a\nb\nc\n");
}

static void test_reading_refuses_pipes_and_large_files(void) {
    g_autofree char *pipe = support_scratch_path("pipe");
    g_autoptr(GError) error = NULL;
    g_assert_null(file_read(SUPPORT_IS_WINDOWS || !support_make_pipe(pipe) ? "NUL" : pipe, 100,
                            NULL, &error));
    g_assert_error(error, BEATFALL_ERROR, ERROR_BAD_INPUT);
    g_clear_error(&error);

    g_autofree char *path = support_write("five", "12345");
    g_autofree char *at_limit = file_read(path, 5, NULL, NULL);
    g_assert_cmpstr(at_limit, ==, "12345");
    g_assert_null(file_read(path, 4, NULL, &error));
    g_assert_error(error, BEATFALL_ERROR, ERROR_LIMIT);
}

static void test_finding_as_windows_would(void) {
    const char *const extensions[] = {".wav", ".ogg", NULL};
    const struct {
        const char *on_disk, *named;
    } cases[] = {
        {"sub/kick.ogg", "\\Sub\\KICK.wav"},
        {"a.b/snare.WAV", "./A.B/snare"},
        {"\xE3\x81\x8B\xE3\x82\x99.wav", "が.wav"}, // decomposed on disk
        {"\x95\x5C.ogg", "表.wav"},                 // Shift_JIS on disk
        {"북.ogg", "ｺﾏ.wav"},                       // a Korean chart whose bytes are valid Japanese
        {"\xB5\xE5\xB7\xB3.ogg", "드럼.wav"},       // such bytes on disk
    };
    g_autofree char *chart = support_scratch_path("chart.bms");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (SUPPORT_IS_WINDOWS && !g_utf8_validate(cases[i].on_disk, -1, NULL))
            continue; // every name is Unicode there
        g_autofree char *path = support_write(cases[i].on_disk, "");
        g_autofree char *found = file_find_beside(chart, cases[i].named, extensions);
        g_assert_cmpstr(found, ==, path);
    }
    g_assert_null(file_find_beside(chart, "sub", extensions));
    g_assert_null(file_find_beside(chart, "/etc/passwd", NULL));
}

static void test_diagnostics_point_at_the_column(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_error(diagnostics, (Place){"a.skin", 2, 3, "表\tx\nnext"}, "bad %s", "\x1b[2J");
    diagnostics_warn(diagnostics, (Place){.file = "b.bms"}, "odd");
    g_autofree char *text = diagnostics_format(diagnostics);
    g_assert_cmpstr(text, ==,
                    "a.skin:2:3: error: bad \\x1b[2J\n    表 x\n       ^\nb.bms: warning: odd\n");
}

static void test_an_error_outlives_a_flood_of_warnings(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    for (int i = 0; i < LIMIT_DIAGNOSTICS + 5; i++)
        diagnostics_warn(diagnostics, (Place){.file = "a"}, "odd");
    diagnostics_error(diagnostics, (Place){.file = "a"}, "fatal");
    g_autofree char *text = diagnostics_format(diagnostics);
    assert_contains(text, "a: error: fatal\na: warning: 5 more problems");
}

static void test_nearest_name(void) {
    Nearest close = {.wanted = "gaueg"}, far = {.wanted = "zzzzz"};
    const char *const names[] = {"judge", "gauge", "graze"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        nearest_offer(&close, names[i]);
        nearest_offer(&far, names[i]);
    }
    g_assert_cmpstr(close.best, ==, "gauge");
    g_assert_null(far.best);
}

static void test_names_for_every_system(void) {
    static const struct {
        const char *written, *tidy, *portable;
    } CASES[] = {
        {"/a/./b//曲.wav", "a/b/曲.wav", "a/b/曲.wav"},
        {"../../a/b/../c/", "a/c", "a/c"},
        {"c:/a:b", "c:/a:b", "c_/a_b"},
        {"CON/aux .wav/Com1.a.b/lpt³", "CON/aux .wav/Com1.a.b/lpt³",
         "_CON/_aux .wav/_Com1.a.b/_lpt³"},
        {"conga/com10/com.wav", "conga/com10/com.wav", "conga/com10/com.wav"},
        {"end./blank /.. /...", "end./blank /.. /...", "end_/blank_/.._/.._"},
        {"<a>\"|?*\t\\b", "<a>\"|?*\t\\b", "_a_______b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *tidy = file_tidy_name(CASES[i].written);
        g_autofree char *portable = file_portable_name(tidy);
        g_assert_cmpstr(tidy, ==, CASES[i].tidy);
        g_assert_cmpstr(portable, ==, CASES[i].portable);
    }
    g_autofree char *unpacked = support_write("song/what_.wav", "");
    g_autofree char *found = file_find_beside(unpacked, "What?.wav", NULL);
    g_assert_cmpstr(found, ==, unpacked);

    g_assert_true(file_name_is_absolute(unpacked));
    g_assert_false(file_name_is_absolute("\\\\server\\share\\a.png"));
    g_assert_cmpint(file_name_is_absolute("//server/share/a.png"), ==, !SUPPORT_IS_WINDOWS);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/text/decoding", test_decoding);
    g_test_add_func("/text/line-ends", test_line_ends_are_unified);
    g_test_add_func("/text/nearest-name", test_nearest_name);
    g_test_add_func("/files/refusals", test_reading_refuses_pipes_and_large_files);
    g_test_add_func("/files/finding", test_finding_as_windows_would);
    g_test_add_func("/files/names-for-every-system", test_names_for_every_system);
    g_test_add_func("/diagnostics/column", test_diagnostics_point_at_the_column);
    g_test_add_func("/diagnostics/flood", test_an_error_outlives_a_flood_of_warnings);
    return g_test_run();
}

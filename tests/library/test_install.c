#include "base/files.h"
#include "library/modules/modules.h"
#include "library_fixture.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <unistd.h>

#define CHART(title) \
    "#TITLE " title "\n#BPM 120\n#WAV01 表ソ.wav\n#WAV02 sub\\kick.wav\n#00111:0102\n"

typedef struct {
    const char *name;
    const char *content; // or, after "->", a link's target
} Member;

// Names and contents are written in `encoding`, with no mark of it, as Windows does.
static const char *write_archive(const char *name, const char *encoding, const Member *members) {
    const char *path = fixture_path(name);
    bool is_utf8 = strcmp(encoding, "UTF-8") == 0;
    setlocale(LC_CTYPE, is_utf8 ? "C.UTF-8" : "C");
    struct archive *archive = archive_write_new();
    g_assert_cmpint(archive_write_set_format_filter_by_ext(archive, path), ==, ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(archive, 1);
    g_assert_cmpint(archive_write_open_filename(archive, path), ==, ARCHIVE_OK);
    for (; members->name != NULL; members++) {
        g_autofree char *raw_name =
            g_convert(members->name, -1, encoding, "UTF-8", NULL, NULL, NULL);
        g_autofree char *content =
            g_convert(members->content, -1, encoding, "UTF-8", NULL, NULL, NULL);
        bool is_link = g_str_has_prefix(content, "->");
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, raw_name);
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(entry, is_link ? content + 2 : NULL);
        archive_entry_set_size(entry, is_link ? 0 : (la_int64_t)strlen(content));
        g_assert_cmpint(archive_write_header(archive, entry), >=, ARCHIVE_WARN);
        archive_write_data(archive, content, (size_t)archive_entry_size(entry));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    setlocale(LC_CTYPE, "C.UTF-8");
    return path;
}

#define ARCHIVE(name, encoding, ...) \
    write_archive(name, encoding, (const Member[]){__VA_ARGS__, {0}})
#define SONG(folder)                                           \
    {folder "a.bms", CHART("曲")}, {folder "表ソ.ogg", "1"}, { \
        folder "sub/KICK.wav", "2"                             \
    }

// "KIND NEW_FILES", or the error's message.
static const char *install(const char *path) {
    g_autoptr(LibraryPlaces) places = fixture_places();
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    if (!install_run(places, path, NULL, &result, NULL, &error))
        return g_intern_string(error->message);
    g_autofree char *story =
        g_strdup_printf("%s %zu", install_kind_name(result.kind), result.new_files);
    return g_intern_string(story);
}

static const char *data_files(void) {
    g_autoptr(LibraryPlaces) places = fixture_places();
    return fixture_files(places->data);
}

static void test_every_format_and_encoding(void) {
    g_assert_cmpstr(install(ARCHIVE("a.zip", "CP932", SONG("能力\\"))), ==, "songs 3");
    const char *expected = "songs/能力/a.bms|songs/能力/sub/KICK.wav|songs/能力/表ソ.ogg";
    g_assert_cmpstr(data_files(), ==, expected);
    g_assert_cmpstr(install(ARCHIVE("b.tar.gz", "CP932", SONG("./x/能力/"))), ==, "songs 0");
    g_assert_cmpstr(data_files(), ==, expected);

    g_assert_cmpstr(install(ARCHIVE("能力.7z", "UTF-8", SONG(""))), ==,
                    "songs 3"); // its chart differs
    assert_contains(data_files(), "songs/能力 (2)/表ソ.ogg");
    g_assert_cmpstr(install(ARCHIVE("mac.zip", "UTF-8", {"か\u3099/a.bms", "#BPM 1"},
                                    {"__MACOSX/._a.bms", ""})),
                    ==, "songs 1");
    assert_contains(data_files(), "songs/が/a.bms");
    g_assert_cmpstr(install(ARCHIVE("korean.zip", "CP949", {"똠방각하 노래/a.bms", "#BPM 1"},
                                    {"똠방각하 노래/가.wav", ""})),
                    ==, "songs 2");
    assert_contains(data_files(), "songs/똠방각하 노래/가.wav");
}

static void test_a_cp932_zip_has_all_its_sounds(void) {
    const char *zip = ARCHIVE("a.zip", "CP932", SONG("曲/"));
    g_autoptr(ProgramRun) installed = support_run("install", zip, "--json", NULL);
    g_assert_cmpstr(installed->err, ==, "");
    g_assert_cmpfloat(support_number(installed, "charts"), ==, 1);
    g_autoptr(ProgramRun) songs = support_run("songs", "曲", "--json", NULL);
    g_autoptr(ProgramRun) check =
        support_run("chart", "check", support_text(songs, "file"), "--json", NULL);
    g_assert_cmpfloat(support_number(check, "warnings"), ==, 0);
}

static void test_nothing_is_written_outside(void) {
    const char *names[] = {"../out.bms", "a\\..\\..\\out.bms", fixture_path("out.bms"),
                           "C:\\out.bms"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_contains(install(ARCHIVE("bad.zip", "UTF-8", SONG(""), {names[i], "x"})),
                        "outside its folder");
        g_assert_cmpstr(data_files(), ==, "");
    }
    g_autofree char *link = g_strconcat("->", fixture_path("songs"), NULL);
    g_assert_cmpstr(
        install(ARCHIVE("link.tar", "UTF-8", {"a.bms", "#BPM 1"}, {"in", link}, {"in/x", "x"})), ==,
        "songs 2");
    g_assert_cmpstr(data_files(), ==, "songs/link/a.bms|songs/link/in/x");
    g_assert_cmpstr(fixture_files(fixture_path("songs")), ==, "");
}

static void test_a_broken_archive_leaves_nothing(void) {
    size_t size = 0;
    g_autofree char *bytes =
        file_read(ARCHIVE("a.zip", "UTF-8", SONG("a/")), SIZE_MAX, &size, NULL);
    for (size_t length = 0; length < size; length += 37) {
        g_autofree char *cut = support_write_bytes("cut.zip", bytes, length);
        assert_contains(install(cut), "only part of one");
    }
    bytes[90] ^= 1; // in the first file's data
    g_autofree char *flipped = support_write_bytes("flipped.zip", bytes, size);
    assert_contains(install(flipped), "cannot be read whole");
    assert_contains(install(ARCHIVE("notes.zip", "UTF-8", {"readme.txt", ""})),
                    "no chart, skin or stage");
    g_assert_cmpstr(data_files(), ==, "");
}

static void test_limits(void) {
    const char *zip = ARCHIVE("a.zip", "UTF-8", {"a", "12345"}, {"b", "678"});
    static const struct {
        uint64_t most_bytes, free_bytes;
        size_t most_files;
        const char *cause;
    } CASES[] = {{7, 8, 2, "more than the limit"},
                 {8, 7, 2, "no room"},
                 {8, 8, 1, "limit of 1 files"},
                 {8, 8, 2, NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *folder = g_path_get_dirname(fixture_path("out/0"));
        g_autofree char *cause =
            modules_load_archive(NULL)->extract(&(Extraction){.archive = zip,
                                                              .folder = folder,
                                                              .most_bytes = CASES[i].most_bytes,
                                                              .free_bytes = CASES[i].free_bytes,
                                                              .most_files = CASES[i].most_files,
                                                              .names = names});
        if (CASES[i].cause != NULL)
            assert_contains(cause, CASES[i].cause);
        g_assert_cmpstr(fixture_files(folder), ==, CASES[i].cause != NULL ? "" : "0|1");
    }
}

static void write_song(const char *folder, const char *chart) {
    const char *files[][2] = {{"a.bms", chart}, {"表ソ.OGG", ""}, {"Sub/Kick.ogg", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *name = g_build_filename(folder, files[i][0], NULL);
        g_free(support_write(name, files[i][1]));
    }
}

static void test_extra_charts_find_their_song(void) {
    g_autofree char *extra = support_write("downloads/a.bms", CHART("Renamed"));
    assert_contains(install(extra), "no song in the library has this chart's sounds");

    write_song("songs/one", CHART("One"));
    fixture_chart("songs/unrelated/a.bms", "#TITLE Renamed");
    g_assert_cmpstr(install(extra), ==, "extra_charts 1");
    g_assert_cmpstr(install(extra), ==, "extra_charts 0");
    g_assert_cmpstr(fixture_files(fixture_path("songs/one")), ==,
                    "Sub/Kick.ogg|a (2).bms|a.bms|表ソ.OGG");

    write_song("songs/two", CHART("Two"));
    g_assert_cmpstr(
        install(ARCHIVE("x.zip", "CP932", {"x/b.bme", CHART("Two [EX]")}, {"x/own.wav", ""})), ==,
        "extra_charts 2");
    g_assert_cmpstr(fixture_files(fixture_path("songs/two")), ==,
                    "Sub/Kick.ogg|a.bms|b.bme|own.wav|表ソ.OGG");
    g_autofree char *vague = support_write("downloads/vague.bms", CHART("Which"));
    assert_contains(install(vague), "copy it into the right one");
    g_assert_cmpstr(data_files(), ==, "");
}

static void test_folders_skins_and_stages(void) {
    write_song("downloads/pack/one", CHART("One"));
    write_song("downloads/pack/two", CHART("Two"));
    g_assert_cmpstr(install(fixture_path("downloads/pack/")), ==, "songs 6");
    assert_contains(data_files(), "songs/pack/two/a.bms");
    assert_contains(fixture_files(fixture_path("downloads")), "pack/two/a.bms");
    write_song("songs/mine", CHART("Mine"));
    g_assert_cmpstr(install(fixture_path("songs/mine")), ==, "song_folder 0");

    g_assert_cmpstr(install(ARCHIVE("v2.zip", "UTF-8", {"README", ""}, {"neon/play.skin", ""},
                                    {"neon/a.png", ""})),
                    ==, "skin 2");
    assert_contains(data_files(), "skins/neon/a.png|skins/neon/play.skin");
    g_autofree char *stage = support_write("downloads/raid.stage", "");
    g_assert_cmpstr(install(stage), ==, "stage 1");
    assert_contains(data_files(), "stages/raid/raid.stage");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/install/every-format-and-encoding", test_every_format_and_encoding);
    g_test_add_func("/install/a-cp932-zip-has-all-its-sounds", test_a_cp932_zip_has_all_its_sounds);
    g_test_add_func("/install/nothing-is-written-outside", test_nothing_is_written_outside);
    g_test_add_func("/install/a-broken-archive-leaves-nothing",
                    test_a_broken_archive_leaves_nothing);
    g_test_add_func("/install/limits", test_limits);
    g_test_add_func("/install/extra-charts-find-their-song", test_extra_charts_find_their_song);
    g_test_add_func("/install/folders-skins-and-stages", test_folders_skins_and_stages);
    return g_test_run();
}

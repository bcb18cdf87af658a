#include "base/io/files.h"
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
    const char *content; // or a link's target after "->", or NULL for a real sound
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
        g_autofree char *sound = support_source_path("charts/first-light/hat.ogg");
        size_t size = 0;
        g_autofree char *content =
            members->content == NULL
                ? file_read(sound, SIZE_MAX, &size, NULL)
                : g_convert(members->content, -1, encoding, "UTF-8", NULL, &size, NULL);
        bool is_link = g_str_has_prefix(content, "->");
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, raw_name);
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(entry, is_link ? content + 2 : NULL);
        archive_entry_set_size(entry, is_link ? 0 : (la_int64_t)size);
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

static void put_number(GString *bytes, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        g_string_append_c(bytes, (char)(number >> (8 * i)));
}

// The reflected CRCs of lzh (16 bits, from 0) and RAR (32 bits, from and to all ones).
static uint32_t crc_of(const char *bytes, size_t size, uint32_t polynomial, uint32_t mask) {
    uint32_t crc = mask;
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint8_t)bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
    }
    return crc ^ mask;
}

// libarchive writes neither lzh nor RAR, so these two store their files by hand.
static void add_lzh_file(GString *archive, const char *name, const char *content) {
    g_autoptr(GString) header = g_string_new("-lh0-");
    put_number(header, (uint32_t)strlen(content), 4);
    put_number(header, (uint32_t)strlen(content), 4);
    put_number(header, 0x21000000, 4); // the date
    put_number(header, 0x20, 2);       // the attributes, and header level 0
    put_number(header, (uint32_t)strlen(name), 1);
    g_string_append(header, name);
    put_number(header, crc_of(content, strlen(content), 0xA001, 0), 2);
    uint32_t sum = 0;
    for (size_t i = 0; i < header->len; i++)
        sum += (uint8_t)header->str[i];
    put_number(archive, (uint32_t)header->len, 1);
    put_number(archive, sum, 1);
    g_string_append(g_string_append_len(archive, header->str, (gssize)header->len), content);
}

static void add_rar_block(GString *archive, uint32_t type, uint32_t flags, const GString *body) {
    g_autoptr(GString) header = g_string_new(NULL);
    put_number(header, type, 1);
    put_number(header, flags, 2);
    put_number(header, 7 + (uint32_t)body->len, 2);
    g_string_append_len(header, body->str, (gssize)body->len);
    put_number(archive, crc_of(header->str, header->len, 0xEDB88320, UINT32_MAX), 2);
    g_string_append_len(archive, header->str, (gssize)header->len);
}

static void add_rar_file(GString *archive, const char *name, const char *content, bool is_solid) {
    g_autoptr(GString) body = g_string_new(NULL);
    put_number(body, (uint32_t)strlen(content), 4);
    put_number(body, (uint32_t)strlen(content), 4);
    put_number(body, 2, 1); // made on Windows
    put_number(body, crc_of(content, strlen(content), 0xEDB88320, UINT32_MAX), 4);
    put_number(body, 0x21000000, 4); // the date
    put_number(body, 0x301D, 2);     // version 2.9, stored
    put_number(body, (uint32_t)strlen(name), 2);
    put_number(body, 0x20, 4); // the attributes
    add_rar_block(archive, 0x74, is_solid ? 0x8010 : 0x8000, g_string_append(body, name));
    g_string_append(archive, content);
}

static const char *write_rar(const char *name, bool is_solid) {
    g_autoptr(GString) rar = g_string_new_len("Rar!\x1A\x07", 7);
    g_autoptr(GString) reserved = g_string_new_len("\0\0\0\0\0", 6);
    add_rar_block(rar, 0x73, is_solid ? 0x08 : 0, reserved);
    add_rar_file(rar, "song\\a.bms", "#BPM 1", false);
    add_rar_file(rar, "song\\b.wav", "b", is_solid);
    g_free(support_write_bytes(name, rar->str, rar->len));
    return fixture_path(name);
}

static void test_lzh_and_rar(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    assert_contains(install(write_rar("solid.rar", true)), "solid RAR4");
    g_assert_cmpstr(data_files(), ==, "");
    g_assert_cmpstr(install(write_rar("plain.rar", false)), ==, "songs 2");

    g_autoptr(GString) lzh = g_string_new(NULL);
    add_lzh_file(lzh, "\x8B\xC8\\a.bms", "#BPM 2");
    add_lzh_file(lzh, "\x8B\xC8\\\x95\x5C.wav", "x");
    g_autofree char *path = support_write_bytes("old.lzh", lzh->str, lzh->len + 1);
    g_assert_cmpstr(install(path), ==, "songs 2");
    g_assert_cmpstr(data_files(), ==,
                    "songs/song/a.bms|songs/song/b.wav|songs/曲/a.bms|songs/曲/表.wav");
}

static void test_a_cp932_zip_has_all_its_sounds(void) {
    const char *zip = ARCHIVE("a.zip", "CP932", {"曲/a.bms", CHART("曲")}, {"曲/表ソ.ogg", NULL},
                              {"曲/sub/KICK.wav", NULL});
    g_autoptr(ProgramRun) installed = support_run("install", zip, "--json", NULL);
    g_assert_cmpstr(installed->err, ==, "");
    g_assert_cmpfloat(support_number(installed, "charts"), ==, 1);
    g_autoptr(ProgramRun) songs = support_run("songs", "曲", "--json", NULL);
    g_autoptr(ProgramRun) check =
        support_run("chart", "check", support_text(songs, "file"), "--json", NULL);
    g_assert_cmpfloat(support_number(check, "warnings"), ==, 0);
    g_autoptr(ProgramRun) play =
        support_run("play", support_text(songs, "file"), "--auto", "--headless", "--json", NULL);
    g_assert_cmpstr(play->err, ==, "");
    g_assert_cmpfloat(support_number(play, "missing_sounds"), ==, 0);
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
    g_test_add_func("/install/lzh-and-rar", test_lzh_and_rar);
    g_test_add_func("/install/limits", test_limits);
    g_test_add_func("/install/extra-charts-find-their-song", test_extra_charts_find_their_song);
    g_test_add_func("/install/folders-skins-and-stages", test_folders_skins_and_stages);
    return g_test_run();
}

#include "base/file_finder.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/module.h"
#include "chart/chart_files.h"
#include "library/install/archive_module.h"
#include "library/install/staging.h"
#include "library_fixture.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#define CHART(title) \
    "#TITLE " title "\n#BPM 120\n#WAV01 表ソ.wav\n#WAV02 sub\\kick.wav\n#00111:0102\n"

typedef struct {
    const char *name;
    const char *content; // or a link's target after "->", or a file's path after "<-", or NULL for
                         // a real sound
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
            members->content == NULL || g_str_has_prefix(members->content, "<-")
                ? file_read(members->content != NULL ? members->content + 2 : sound, SIZE_MAX,
                            &size, NULL)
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
    g_autoptr(LibraryConfig) config = fixture_config();
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    if (!install_run(config, path, NULL, &result, NULL, &error))
        return g_intern_string(error->message);
    g_autofree char *story =
        g_strdup_printf("%s %zu", install_kind_name(result.kind), result.new_files);
    return g_intern_string(story);
}

// Without the dates, which a scan writes.
static const char *data_files(void) {
    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(GString) files = g_string_new(fixture_files(config->data));
    g_string_replace(files, "dates-added.txt|", "", 1);
    g_string_replace(files, "dates-added.txt", "", 1);
    return g_intern_string(files->str);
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

static void test_names_that_windows_forbids(void) {
    const char *chart = "#BPM 120\n#WAV01 CON.wav\n#WAV02 x.wav:y\n#WAV03 dir.\\b?.wav\n";
    const char *archive = ARCHIVE("pack..tar", "UTF-8", {"a.bms", chart}, {"CON.wav", "1"},
                                  {"x.wav", "2"}, {"x.wav:y", "3"}, {"x.wav.", "4"}, {"X.WAV", "5"},
                                  {"dir./b?.wav", "6"}, {"DIR./b_.wav", "7"}, {".. /up", "8"});
    g_assert_cmpstr(install(archive), ==, "songs 9");
    static const char *const CONTENTS[][2] = {
        {"CON.wav", "1"},   {"x.wav", "2"},        {"x.wav:y", "3"},         {"x.wav_", "4"},
        {"X (2).WAV", "5"}, {"dir.\\b?.wav", "6"}, {"dir_/b_ (3).wav", "7"}, {".._/up", "8"},
    };
    g_autoptr(LibraryConfig) config = fixture_config();
    g_autofree char *song = g_build_filename(config->data, "songs", "pack_", "a.bms", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CONTENTS); i++) {
        g_autofree char *path = file_find_beside(song, CONTENTS[i][0], NULL);
        g_assert_nonnull(path);
        g_autofree char *content = file_read(path, SIZE_MAX, NULL, NULL);
        g_assert_cmpstr(content, ==, CONTENTS[i][1]);
    }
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

enum { RAR_CONTINUED = 0x01, RAR_CONTINUES = 0x02, RAR_SOLID = 0x10 };

// Stores `piece` of a file. Only the last piece has the checksum of the whole.
static void add_rar_file(GString *archive, const char *name, const char *content, const char *piece,
                         uint32_t flags) {
    const char *summed = flags & RAR_CONTINUES ? piece : content;
    g_autoptr(GString) body = g_string_new(NULL);
    put_number(body, (uint32_t)strlen(piece), 4);
    put_number(body, (uint32_t)strlen(content), 4);
    put_number(body, 2, 1); // made on Windows
    put_number(body, crc_of(summed, strlen(summed), 0xEDB88320, UINT32_MAX), 4);
    put_number(body, 0x21000000, 4); // the date
    put_number(body, 0x301D, 2);     // version 2.9, stored
    put_number(body, (uint32_t)strlen(name), 2);
    put_number(body, 0x20, 4); // the attributes
    add_rar_block(archive, 0x74, 0x8000 | flags, g_string_append(body, name));
    g_string_append(archive, piece);
}

static const char *write_rar(const char *name, bool is_solid) {
    g_autoptr(GString) rar = g_string_new_len("Rar!\x1A\x07", 7);
    g_autoptr(GString) reserved = g_string_new_len("\0\0\0\0\0", 6);
    add_rar_block(rar, 0x73, is_solid ? 0x08 : 0, reserved);
    add_rar_file(rar, "song\\a.bms", "#BPM 1", "#BPM 1", 0);
    add_rar_file(rar, "song\\b.wav", "b", "b", is_solid ? RAR_SOLID : 0);
    g_free(support_write_bytes(name, rar->str, rar->len));
    return fixture_path(name);
}

// The chart is in the first of three parts, and its sound runs through all of them.
static const char *write_rar_part(const char *name, int part) {
    static const char *const PIECES[] = {"one ", "two ", "three"};
    enum { VOLUME = 0x01, FIRST_VOLUME = 0x100, LAST = G_N_ELEMENTS(PIECES) - 1 };
    g_autoptr(GString) rar = g_string_new_len("Rar!\x1A\x07", 7);
    g_autoptr(GString) reserved = g_string_new_len("\0\0\0\0\0", 6);
    add_rar_block(rar, 0x73, VOLUME | (part == 0 ? FIRST_VOLUME : 0), reserved);
    if (part == 0)
        add_rar_file(rar, "song\\a.bms", "#BPM 1", "#BPM 1", 0);
    add_rar_file(rar, "song\\b.wav", "one two three", PIECES[part],
                 (part > 0 ? RAR_CONTINUED : 0U) | (part < LAST ? RAR_CONTINUES : 0U));
    add_rar_block(rar, 0x7B, part < LAST, g_string_truncate(reserved, 0)); // whether more follows
    g_free(support_write_bytes(name, rar->str, rar->len));
    return fixture_path(name);
}

static void test_a_rar_in_parts(void) {
    static const char *const NAMES[][3] = {{"a.part1.rar", "a.part2.rar", "a.part3.rar"},
                                           {"b.part01.RAR", "b.part02.RAR", "b.part03.RAR"},
                                           {"c.rar", "c.r00", "c.r01"},
                                           {"D.RAR", "D.R00", "D.R01"}};
    g_autoptr(LibraryConfig) config = fixture_config();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_test_message("%s", NAMES[i][0]);
        const char *first = write_rar_part(NAMES[i][0], 0);
        assert_contains(install(first), "cannot be read whole");
        write_rar_part(NAMES[i][1], 1);
        assert_contains(install(first), "cannot be read whole");
        g_assert_cmpstr(data_files(), ==, "");
        g_assert_cmpstr(install(write_rar_part(NAMES[i][2], 2)), ==, "songs 2");
        g_assert_cmpstr(install(first), ==, "songs 0");
        g_autofree char *sound = library_config_data_path(config, "songs/song/b.wav");
        g_autofree char *content = file_read(sound, SIZE_MAX, NULL, NULL);
        g_assert_cmpstr(content, ==, "one two three");
        file_tree_remove(config->data);
    }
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

static char *extract(Extraction *extraction) {
    const ArchiveModule *module = module_load("archive_module", NULL);
    return module->extract(extraction);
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
        g_autofree char *cause = extract(&(Extraction){.volumes = (const char *[]){zip, NULL},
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

#define NUMBERED(headers) \
    "#BPM 120\n" headers "\n#WAV01 01.wav\n#WAV02 02.wav\n#WAV03 03.wav\n#WAV04 sub\\04.wav\n"
#define TUNE "#00111:01020304\n"
#define OTHER_TUNE "#00111:04000300020001\n"

static void write_numbered_song(const char *folder, const char *chart) {
    const char *files[][2] = {
        {"a.bms", chart}, {"01.wav", "1"}, {"02.wav", "2"}, {"03.OGG", "3"}, {"Sub/04.wav", "4"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *name = g_build_filename(folder, files[i][0], NULL);
        g_free(support_write(name, files[i][1]));
    }
}

static void test_numbered_sounds_do_not_make_a_song(void) {
    write_numbered_song("songs/air", NUMBERED("#TITLE Air [7key]\n#ARTIST Zed / Amy") TUNE);
    static const struct {
        const char *chart;
        bool belongs;
    } CASES[] = {
        {NUMBERED("#TITLE Air -INSANE-\n#ARTIST Zed / Amy / obj: someone") OTHER_TUNE, true},
        {NUMBERED("#TITLE ＡＩＲ(soflan)[EX]\n#ARTIST Zed / obj.x\n#BPM 240") OTHER_TUNE, true},
        {NUMBERED("#TITLE Air [x]\n#ARTIST someone") OTHER_TUNE, true},
        {NUMBERED("#TITLE Air SP Hell") OTHER_TUNE, true},
        {NUMBERED("#TITLE Vacuum\n#ARTIST Zed / obj: someone") TUNE, true},
        {NUMBERED("#TITLE Vacuum\n#ARTIST Zed") "#00311:01020304\n", true},
        {NUMBERED("#TITLE Omega\n#ARTIST someone\n#BPM 187") TUNE, false},
        {NUMBERED("#TITLE Omega\n#ARTIST someone") TUNE, false},
        {NUMBERED("#TITLE Omega") TUNE, false},
        {NUMBERED("#TITLE Omega\n#ARTIST Zed") OTHER_TUNE, false},
        {NUMBERED("#TITLE Air 2\n#ARTIST Zed") OTHER_TUNE, false},
        {NUMBERED("#TITLE Airborne") TUNE, false},
        {NUMBERED("#TITLE Air\n#ARTIST someone\n#BPM 187") TUNE, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = support_write("downloads/x.bms", CASES[i].chart);
        g_test_message("%s", CASES[i].chart);
        assert_contains(install(path),
                        CASES[i].belongs ? "extra_charts 1" : "no song in the library");
        g_assert_cmpint(remove(fixture_path("songs/air/x.bms")) == 0, ==, CASES[i].belongs);
    }
}

// The content of each sound that a chart would play.
static const char *sounds_of(const char *name) {
    g_autoptr(Chart) chart = chart_load(fixture_path(name), NULL, NULL, NULL);
    g_assert_nonnull(chart);
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < chart->sound_count; i++) {
        g_autofree char *path =
            file_find_beside(chart->path, chart->sounds[i].file, CHART_SOUND_EXTENSIONS);
        g_autofree char *content = path != NULL ? file_read(path, SIZE_MAX, NULL, NULL) : NULL;
        g_string_append(all, content != NULL ? content : "-");
    }
    return g_intern_string(all->str);
}

#define EXTRA NUMBERED("#TITLE Air [X]") TUNE

static void test_an_extra_chart_keeps_its_own_sounds(void) {
    write_numbered_song("songs/air", NUMBERED("#TITLE Air") TUNE);
    const char *before = fixture_files(fixture_path("songs/air"));
    const char *same_name = ARCHIVE("x.zip", "UTF-8", {"x.bms", EXTRA}, {"02.wav", "x"});
    assert_contains(install(same_name), "extra_charts");
    g_assert_cmpstr(sounds_of("songs/air (x)/x.bms"), ==, "1x34");
    g_assert_cmpstr(install(same_name), ==, "extra_charts 0");

    // It would hide the song's 03.OGG.
    install(ARCHIVE("y.zip", "UTF-8", {"y.bms", EXTRA}, {"03.wav", "y"}));
    g_assert_cmpstr(sounds_of("songs/air (y)/y.bms"), ==, "12y4");
    install(ARCHIVE("z.zip", "UTF-8", {"z.bms", EXTRA}, {"01.ogg", "a"}, {"02.WAV", "b"},
                    {"SUB/04.wav", "c"}));
    g_assert_cmpstr(sounds_of("songs/air (z)/z.bms"), ==, "ab3c");
    g_autofree char *lone = support_write("downloads/w.bms", EXTRA);
    g_free(support_write("downloads/01.wav", "w"));
    install(lone);
    g_assert_cmpstr(sounds_of("songs/air (w)/w.bms"), ==, "w234");
    g_assert_cmpstr(fixture_files(fixture_path("songs/air")), ==, before);

    g_assert_cmpstr(
        install(ARCHIVE("v.zip", "UTF-8", {"v.bms", EXTRA}, {"02.wav", "2"}, {"sub/new.wav", "n"})),
        ==, "extra_charts 2");
    g_assert_cmpstr(sounds_of("songs/air/v.bms"), ==, "1234");
    assert_contains(fixture_files(fixture_path("songs/air")), "Sub/new.wav");
    g_assert_cmpstr(sounds_of("songs/air/a.bms"), ==, "1234");
}

#define TINY(name)                                                         \
    {name "/a.bms", "#TITLE " name "\n#BPM 1\n#WAV01 a.wav\n#00111:01"}, { \
        name "/a.wav", name                                                \
    }

#define EXTRA_FOR(name) "#TITLE " name " [X]\n#BPM 1\n#WAV01 a.wav\n#00112:01"

static void test_a_chart_without_its_song_is_not_installed(void) {
    const char *alone = ARCHIVE("x.zip", "UTF-8", {"x/x.bms", EXTRA}, {"x/01.wav", "1"},
                                {"x/y.bms", EXTRA_FOR("B")}, {"x/readme.txt", ""});
    g_autoptr(ProgramRun) refused = support_run("install", alone, NULL);
    g_assert_cmpint(refused->status, ==, 1);
    assert_contains(refused->err, "error: 'x.bms' in it is not installed: no song in the library");
    g_free(support_write("downloads/folder/x.bms", EXTRA));
    assert_contains(install(fixture_path("downloads/folder")), "no song in the library");
    g_assert_cmpstr(data_files(), ==, "");

    const char *pack = ARCHIVE("pack.zip", "UTF-8", TINY("A"), {"b/x.bms", EXTRA_FOR("B")},
                               {"c.bms", EXTRA_FOR("C")}, {"d.bms", EXTRA_FOR("A")});
    g_autoptr(ProgramRun) run = support_run("install", pack, "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpfloat(support_number(run, "charts"), ==, 2);
    assert_contains(run->err, "warning: 'b" G_DIR_SEPARATOR_S "x.bms' in it is not installed");
    assert_contains(run->err, "warning: 'c.bms' in it is not installed");
    g_assert_cmpstr(data_files(), ==, "songs/pack/A/a.bms|songs/pack/A/a.wav|songs/pack/A/d.bms");

    install(ARCHIVE("B.zip", "UTF-8", TINY("B")));
    g_assert_cmpstr(install(pack), ==, "songs 1");
    assert_contains(data_files(), "songs/B/x.bms");
}

static void test_a_folder_of_charts_for_several_songs(void) {
    install(ARCHIVE("pack.zip", "UTF-8", TINY("A"), TINY("B")));
    const char *extras =
        ARCHIVE("extras.zip", "UTF-8", {"1.bms", EXTRA_FOR("A")}, {"2.bms", EXTRA_FOR("Absent")},
                {"3.bms", EXTRA_FOR("B") "\n#BANNER b.png"}, {"b.png", ""});
    g_assert_cmpstr(install(extras), ==, "extra_charts 3");
    g_assert_cmpstr(data_files(), ==,
                    "songs/pack/A/1.bms|songs/pack/A/a.bms|songs/pack/A/a.wav|songs/pack/B/3.bms|"
                    "songs/pack/B/a.bms|songs/pack/B/a.wav|songs/pack/B/b.png");
}

static void test_a_song_is_not_taken_for_a_silent_chart(void) {
    g_assert_cmpstr(install(ARCHIVE("stray.zip", "UTF-8", {"A/0.bms", EXTRA}, TINY("A"))), ==,
                    "songs 2");
    g_assert_cmpstr(install(ARCHIVE("misnamed.zip", "UTF-8", {"x.bms", EXTRA}, {"p.wav", ""},
                                    {"q.wav", ""}, {"r.wav", ""})),
                    ==, "songs 4");
    g_assert_cmpstr(
        install(ARCHIVE("raid.zip", "UTF-8", {"x.bms", EXTRA_FOR("Absent")}, {"raid.stage", ""})),
        ==, "stage 1");
}

// No hard link leads from one disk to another, so there the files are copied.
#ifdef G_OS_UNIX
static void test_a_song_on_another_disk(void) {
    g_autofree char *far = g_mkdtemp(g_strdup("/dev/shm/beatfall-test-XXXXXX"));
    write_numbered_song("air", NUMBERED("#TITLE Air") TUNE);
    g_autofree char *probe = far != NULL ? g_build_filename(far, "probe", NULL) : NULL;
    if (probe == NULL || link(fixture_path("air/a.bms"), probe) == 0) {
        g_test_skip("there is no second disk");
    } else {
        g_assert_no_errno(symlink(far, fixture_path("songs")));
        write_numbered_song("songs/air", NUMBERED("#TITLE Air") TUNE);
        g_assert_cmpstr(install(ARCHIVE("w.zip", "UTF-8", {"w.bms", EXTRA})), ==, "extra_charts 1");
        install(ARCHIVE("x.zip", "UTF-8", {"x.bms", EXTRA}, {"02.wav", "x"}));
        g_assert_cmpstr(sounds_of("songs/air/w.bms"), ==, "1234");
        g_assert_cmpstr(sounds_of("songs/air (x)/x.bms"), ==, "1x34");
        g_assert_null(strstr(fixture_files(far), "partial"));
        g_assert_cmpstr(data_files(), ==, "");
    }
    if (far != NULL)
        file_tree_remove(far);
}
#endif

static const char *inner(const char *path) {
    g_autofree char *content = g_strconcat("<-", path, NULL);
    return g_intern_string(content);
}

static void test_inner_archives(void) {
    const char *song = inner(ARCHIVE("1.7z", "UTF-8", TINY("A")));
    const char *extra = inner(
        ARCHIVE("2.zip", "UTF-8", {"x.bms", "#TITLE A [X]\n#BPM 1\n#WAV01 a.wav\n#00112:01"}));
    const char *stems = inner(ARCHIVE("3.zip", "UTF-8", {"drums.wav", ""}));
    const char *pack = ARCHIVE("pack.zip", "UTF-8", {"1.7z", song}, {"0.zip", extra}, TINY("B"),
                               {"B/stems.zip", stems}, {"broken.rar", "?"});
    g_autoptr(ProgramRun) run = support_run("install", pack, "--json", NULL);
    g_assert_cmpfloat(support_number(run, "charts"), ==, 3);
    assert_contains(run->err, "'broken.rar' in it stays packed");
    const char *expected =
        "songs/pack/A/a.bms|songs/pack/A/a.wav|songs/pack/A/x.bms|songs/pack/B/a.bms|"
        "songs/pack/B/a.wav|songs/pack/B/stems.zip|songs/pack/broken.rar";
    g_assert_cmpstr(data_files(), ==, expected);
    g_assert_cmpstr(install(pack), ==, "songs 0");

    const char *nest = ARCHIVE("deep.zip", "UTF-8", TINY("C"));
    for (int depth = 1; depth <= LIMIT_ARCHIVE_DEPTH + 1; depth++) {
        g_autofree char *name = g_strdup_printf("deep%d.zip", depth);
        nest = ARCHIVE(name, "UTF-8", {"in.zip", inner(nest)});
        assert_contains(install(nest),
                        depth <= LIMIT_ARCHIVE_DEPTH ? "songs" : "deeper than the limit");
    }
}

static void test_limits_hold_over_several_archives(void) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(fixture_path("out/0"));
    const char *volumes[] = {ARCHIVE("a.zip", "UTF-8", {"a", "12345"}), NULL};
    Extraction extraction = {volumes,          folder,          .most_bytes = 9,
                             .free_bytes = 99, .most_files = 9, .names = names};
    g_assert_null(extract(&extraction));
    g_autofree char *cause = extract(&extraction);
    assert_contains(cause, "more than the limit");
    g_assert_true(extraction.is_over_limit);
}

static void test_split_and_unreadable_archives(void) {
    size_t size = 0;
    g_autofree char *bytes =
        file_read(ARCHIVE("whole.7z", "UTF-8", TINY("A")), SIZE_MAX, &size, NULL);
    g_autofree char *first = support_write_bytes("s.7z.001", bytes, size / 2);
    assert_contains(install(first), "unpack it and install the folder");
    g_autofree char *second = support_write_bytes("s.7z.002", bytes + size / 2, size - size / 2);
    g_assert_cmpstr(install(first), ==, "songs 2");
    g_assert_cmpstr(install(second), ==, "songs 0");

    g_autofree char *packs = support_shared_path("data/faults/packs");
    static const char *const NAMES[] = {"d64.zip", "ppmd.7z", "split.7z.001"};
    for (size_t i = 0; packs != NULL && i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path = g_build_filename(packs, NAMES[i], NULL);
        const char *story = install(path);
        if (!g_str_has_prefix(story, "songs"))
            assert_contains(story, "compression; unpack it and install the folder");
    }
}

static void test_a_pack_with_skins(void) {
    g_autoptr(ProgramRun) run = support_run(
        "install",
        ARCHIVE("event.zip", "UTF-8", {"play.skin", ""}, {"parts/a.png", ""}, TINY("A"), TINY("B")),
        "--json", NULL);
    g_assert_cmpstr(support_text(run, "kind"), ==, "songs");
    g_assert_cmpfloat(support_number(run, "charts"), ==, 2);
    g_assert_cmpfloat(support_number(run, "skins"), ==, 1);
    assert_contains(data_files(),
                    "skins/event/parts/a.png|skins/event/play.skin|songs/event/A/a.bms");

    install(
        ARCHIVE("two.zip", "UTF-8", TINY("C"), {"red/play.skin", "r"}, {"blue/play.skin", "b"}));
    assert_contains(data_files(), "skins/blue/play.skin|");
    assert_contains(data_files(), "skins/red/play.skin|");
    g_assert_true(g_str_has_suffix(data_files(), "|songs/two/C/a.bms|songs/two/C/a.wav"));
    install(ARCHIVE("own.zip", "UTF-8", TINY("D"), {"D/play.skin", ""}));
    assert_contains(data_files(), "skins/D/play.skin|skins/blue");
    assert_contains(data_files(), "songs/D/a.bms|songs/D/a.wav|songs/event");
}

static void test_a_packs_next_version(void) {
    install(ARCHIVE("Pack.zip", "UTF-8", TINY("A"), TINY("B"), {"readme.txt", "1"}));
    const char *second =
        ARCHIVE("2/Pack.zip", "UTF-8", TINY("A"), TINY("B"), TINY("C"), {"readme.txt", "2"});
    g_assert_cmpstr(install(second), ==, "songs 2");
    g_assert_cmpstr(install(second), ==, "songs 0");

    g_autoptr(LibraryConfig) config = fixture_config();
    fixture_scan(config);
    const char *renamed = ARCHIVE("Pack v3.zip", "UTF-8", TINY("A"), {"A/b.bms", "#BPM 2"},
                                  TINY("B"), {"C/a.bms", "#BPM 3"}, {"C/a.wav", "new"});
    g_assert_cmpstr(install(renamed), ==, "songs 3");
    g_assert_cmpstr(install(renamed), ==, "songs 0");
    g_assert_cmpstr(data_files(), ==,
                    "songs/Pack/A/a.bms|songs/Pack/A/a.wav|songs/Pack/A/b.bms|songs/Pack/B/"
                    "a.bms|songs/Pack/B/a.wav|"
                    "songs/Pack/C (2)/a.bms|songs/Pack/C "
                    "(2)/a.wav|songs/Pack/C/a.bms|songs/Pack/C/a.wav|songs/Pack/readme.txt");

    install(ARCHIVE("3/Pack.zip", "UTF-8", TINY("X"), TINY("Y"), {"readme.txt", "1"}));
    assert_contains(data_files(), "songs/Pack (2)/X/a.bms");
}

static void copy_picture(const char *name) {
    g_autofree char *path = support_source_path("docs/patterns/ring.png");
    g_assert_true(file_tree_copy_file(path, fixture_path(name), NULL));
}

static void test_a_lone_file_brings_what_it_names(void) {
    write_numbered_song("in/song", NUMBERED("#TITLE Air") TUNE);
    g_free(support_write("in/raid/unrelated.txt", ""));
    g_free(support_write("in/raid/parts/guns.blocks", ""));
    g_free(support_write(
        "in/raid/Ground.tmx",
        "<map width='1' height='1' tilewidth='8' tileheight='8' orientation='orthogonal'>"
        "<tileset firstgid='1' source='../tiles/t.tsx'/>"
        "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>"));
    g_free(support_write("in/tiles/t.tsx",
                         "<tileset name='t' tilewidth='8' tileheight='8' columns='1' "
                         "tilecount='1'><image source='t.png'/></tileset>"));
    copy_picture("in/tiles/t.png");
    copy_picture("in/raid/sheet.png");
    g_autofree char *stage = support_write(
        "in/raid/raid.stage",
        "include \"parts/guns.blocks\"\n"
        "Stage raid { chart = \"../song/a.bms\" map = \"ground.tmx\" tileset = \"sheet.png\" }");
    g_autoptr(ProgramRun) run = support_run("install", stage, "--json", NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(support_text(run, "kind"), ==, "stage");
    g_assert_cmpstr(fixture_files(support_text(run, "destination")), ==,
                    "raid/Ground.tmx|raid/parts/guns.blocks|raid/raid.stage|raid/sheet.png|song/"
                    "01.wav|song/02.wav|"
                    "song/03.OGG|song/Sub/04.wav|song/a.bms|tiles/t.png|tiles/t.tsx");

    g_autofree char *orphan = support_write("in/orphan.stage", "Stage x { chart = \"gone.bms\" }");
    g_autoptr(ProgramRun) warned = support_run("install", orphan, NULL);
    assert_contains(warned->err, "warning: the stage's chart is neither");

    copy_picture("in/art/back.png");
    g_free(support_write("in/more.inc", ""));
    g_autofree char *skin = support_write(
        "in/neon.skin", "#TYPE \"play\"\n#INCLUDE \"more.inc\"\n[back] = \"art/back.png\"\n");
    g_autoptr(ProgramRun) skinned = support_run("install", skin, "--json", NULL);
    g_assert_cmpstr(fixture_files(support_text(skinned, "destination")), ==,
                    "art/back.png|more.inc|neon.skin");
}

static void test_a_lone_file_brings_its_patterns_and_fonts(void) {
    write_numbered_song("in", NUMBERED("#TITLE Air") TUNE);
    g_free(
        support_write("in/Patterns/p.xml",
                      "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>"));
    g_autofree char *stage = support_write(
        "in/raid.stage", "Stage s { chart = \"a.bms\" Wave { from = 0 to = 8 entity = gun } }\n"
                         "Entity gun { Cannon { onBeats = (4) bulletml = \"patterns/P.xml\" } }\n");
    g_autoptr(ProgramRun) staged = support_run("install", stage, "--json", NULL);
    assert_contains(fixture_files(support_text(staged, "destination")), "Patterns/p.xml");

    g_free(support_write("in/fonts/Face.TTF", ""));
    g_free(support_write("in/fonts/unused.ttf", ""));
    g_free(support_write("in/fonts/bitmap.txt",
                         "height: 10\nmargin: 1\n[a]: \"page.png\"\n41: [a](0, 0, 8, 6)\n"));
    copy_picture("in/fonts/page.png");
    g_autofree char *skin =
        support_write("in/neon.skin", "#TYPE \"play\"\nfont_source[a](path: \"fonts/face.ttf\")\n"
                                      "font_source[b](path: \"fonts/bitmap.txt\")\n");
    g_autoptr(ProgramRun) skinned = support_run("install", skin, "--json", NULL);
    g_assert_cmpstr(fixture_files(support_text(skinned, "destination")), ==,
                    "fonts/Face.TTF|fonts/bitmap.txt|fonts/page.png|neon.skin");
}

#ifdef G_OS_UNIX
static size_t count_scratch_folders(const LibraryConfig *config) {
    size_t count = 0;
    g_autoptr(GDir) listing = g_dir_open(config->data, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;)
        count += g_str_has_prefix(name, "installing-");
    return count;
}

static void restore_signals(void *unused) {
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGHUP, SIG_DFL);
}

// Starts an install of an extra chart. While the test holds library.db, it cannot end.
static GSubprocess *start_install(const LibraryConfig *config, const char *path) {
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", g_get_user_data_dir(), true);
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", g_get_user_cache_dir(), true);
    g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", g_get_user_config_dir(), true);
    g_subprocess_launcher_set_child_setup(launcher, restore_signals, NULL, NULL);
    GSubprocess *process =
        g_subprocess_launcher_spawn(launcher, NULL, support_program_path(), "install", path, NULL);
    int64_t deadline = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    while (strstr(data_files(), "songs/pack/A/a.wav") == NULL) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(1000);
    }
    return process;
}

static void test_an_interrupted_install_leaves_nothing(void) {
    const char *pack = ARCHIVE("pack.zip", "UTF-8", TINY("A"), {"x/x.bms", EXTRA_FOR("A")});
    g_autoptr(LibraryConfig) config = fixture_config();
    const char *whole = "songs/pack/A/a.bms|songs/pack/A/a.wav|songs/pack/A/x.bms";
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        Database *db = library_db_open(config->database, NULL);
        database_begin(db);
        g_autoptr(GSubprocess) process = start_install(config, pack);
        staging_remove_abandoned(config);
        g_assert_cmpuint(count_scratch_folders(config), ==, 1); // it is in use
        g_subprocess_send_signal(process, SIGNALS[i]);
        database_close(db);
        g_assert_true(g_subprocess_wait(process, NULL, NULL));
        g_assert_cmpint(g_subprocess_get_term_sig(process), ==, SIGNALS[i]);
        g_assert_cmpuint(count_scratch_folders(config), ==, SIGNALS[i] == SIGKILL);
        if (SIGNALS[i] != SIGKILL && *data_files() != '\0') { // it ended before it heard
            g_assert_cmpstr(data_files(), ==, whole);
            file_tree_remove(config->data);
        }
    }
    assert_contains(install(pack), "songs");
    g_assert_cmpstr(data_files(), ==, whole);
}
#endif

static atomic_bool is_cancelled;

static bool cancel_in_the_scan(const char *path, LibraryStage *stage, GStringChunk *strings,
                               Diagnostics *diagnostics) {
    is_cancelled = true;
    return false;
}

static void test_a_cancelled_install_is_taken_back(void) {
    install(ARCHIVE("old.zip", "UTF-8", TINY("B")));
    const char *pack = ARCHIVE("pack.zip", "UTF-8", TINY("A"), {"A/a.stage", ""},
                               {"red/play.skin", ""}, {"x/x.bms", EXTRA});
    g_autoptr(LibraryConfig) config = fixture_config();
    config->read_stage = cancel_in_the_scan;
    g_auto(InstallResult) result = {0};
    g_assert_false(install_run(config, pack, &is_cancelled, &result, NULL, NULL));
    g_assert_cmpstr(data_files(), ==, "songs/B/a.bms|songs/B/a.wav");
}

static void test_names_in_other_encodings(void) {
    static const char *const CASES[][3] = {{"GBK", "梦想", "鼓声"},
                                           {"GBK", "模型", "钢琴"},
                                           {"BIG5", "夢想", "許功蓋"},
                                           {"CP949", "봄날", "북소리"},
                                           {"CP1252", "Pokémon", "Flöte"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *chart = g_strdup_printf("#TITLE %s\n#BPM 120\n#WAV01 %s.wav\n#00111:01\n",
                                                 CASES[i][1], CASES[i][2]);
        g_autofree char *chart_name = g_strdup_printf("%s/a.bms", CASES[i][1]);
        g_autofree char *sound_name = g_strdup_printf("%s/%s.ogg", CASES[i][1], CASES[i][2]);
        g_autoptr(LibraryConfig) config = fixture_config();
        g_auto(InstallResult) result = {0};
        g_assert_true(install_run(
            config, ARCHIVE("a.zip", CASES[i][0], {chart_name, chart}, {sound_name, ""}), NULL,
            &result, NULL, NULL));
        g_autofree char *path = g_build_filename(result.destination, "a.bms", NULL);
        for (int is_told = 0; is_told <= 1; is_told++) {
            g_autoptr(Chart) loaded = chart_load(
                path, &(ChartOptions){.encoding = is_told ? CASES[i][0] : NULL}, NULL, NULL);
            g_test_message("%s, told: %d", CASES[i][1], is_told);
            g_assert_cmpuint(chart_files_check(loaded, NULL), ==, 0);
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/install/every-format-and-encoding", test_every_format_and_encoding);
    g_test_add_func("/install/a-cp932-zip-has-all-its-sounds", test_a_cp932_zip_has_all_its_sounds);
    g_test_add_func("/install/nothing-is-written-outside", test_nothing_is_written_outside);
    g_test_add_func("/install/a-broken-archive-leaves-nothing",
                    test_a_broken_archive_leaves_nothing);
    g_test_add_func("/install/names-that-windows-forbids", test_names_that_windows_forbids);
    g_test_add_func("/install/lzh-and-rar", test_lzh_and_rar);
    g_test_add_func("/install/a-rar-in-parts", test_a_rar_in_parts);
    g_test_add_func("/install/a-chart-without-its-song-is-not-installed",
                    test_a_chart_without_its_song_is_not_installed);
    g_test_add_func("/install/a-folder-of-charts-for-several-songs",
                    test_a_folder_of_charts_for_several_songs);
    g_test_add_func("/install/a-song-is-not-taken-for-a-silent-chart",
                    test_a_song_is_not_taken_for_a_silent_chart);
    support_add_unix_test("/install/a-song-on-another-disk", test_a_song_on_another_disk,
                          "there is no /dev/shm to stand for another disk");
    g_test_add_func("/install/a-lone-file-brings-its-patterns-and-fonts",
                    test_a_lone_file_brings_its_patterns_and_fonts);
    g_test_add_func("/install/limits", test_limits);
    g_test_add_func("/install/extra-charts-find-their-song", test_extra_charts_find_their_song);
    g_test_add_func("/install/folders-skins-and-stages", test_folders_skins_and_stages);
    g_test_add_func("/install/numbered-sounds-do-not-make-a-song",
                    test_numbered_sounds_do_not_make_a_song);
    g_test_add_func("/install/an-extra-chart-keeps-its-own-sounds",
                    test_an_extra_chart_keeps_its_own_sounds);
    g_test_add_func("/install/inner-archives", test_inner_archives);
    g_test_add_func("/install/limits-hold-over-several-archives",
                    test_limits_hold_over_several_archives);
    g_test_add_func("/install/split-and-unreadable-archives", test_split_and_unreadable_archives);
    g_test_add_func("/install/a-pack-with-skins", test_a_pack_with_skins);
    g_test_add_func("/install/a-packs-next-version", test_a_packs_next_version);
    support_add_unix_test("/install/an-interrupted-install-leaves-nothing",
                          test_an_interrupted_install_leaves_nothing, "there are no signals");
    g_test_add_func("/install/names-in-other-encodings", test_names_in_other_encodings);
    g_test_add_func("/install/a-lone-file-brings-what-it-names",
                    test_a_lone_file_brings_what_it_names);
    g_test_add_func("/install/a-cancelled-install-is-taken-back",
                    test_a_cancelled_install_is_taken_back);
    return g_test_run();
}

// `take-over`, on folders that are made to the layouts of LR2 and beatoraja.
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "library/favourites.h"
#include "library/table_store.h"
#include "support/support.h"
#include "takeover/takeover.h"

#include <gio/gio.h>
#include <sqlite3.h>

#define CHART "#TITLE Moon\n#BPM 120\n#00111:0101\n"
#define MD5 "0123456789abcdef0123456789abcdef"
#define SHA MD5 MD5
#define OTHER_SHA "f123456789abcdef0123456789abcdef" MD5

static void write_text(const char *name, const char *text) {
    g_free(support_write(name, text));
}

static void write_cp932(const char *name, const char *text) {
    g_autofree char *bytes = g_convert(text, -1, "CP932", "UTF-8", NULL, NULL, NULL);
    write_text(name, bytes);
}

static void write_gzip(const char *name, const char *text) {
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    char packed[4096];
    gsize read = 0, size = 0;
    g_assert_cmpint(g_converter_convert((GConverter *)gzip, text, strlen(text), packed,
                                        sizeof packed, G_CONVERTER_INPUT_AT_END, &read, &size,
                                        NULL),
                    ==, G_CONVERTER_FINISHED);
    g_free(support_write_bytes(name, packed, size));
}

static void write_database(const char *name, const char *sql) {
    g_autofree char *path = support_scratch_path(name);
    sqlite3 *db = NULL;
    sqlite3_open(path, &db);
    g_assert_cmpint(sqlite3_exec(db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(db);
}

static void add_contents(const char *path, GChecksum *sum) {
    g_checksum_update(sum, (const guchar *)path, -1);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, SIZE_MAX, &size, NULL);
    g_checksum_update(sum, (const guchar *)(bytes ? bytes : ""), (gssize)size);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        add_contents(child, sum);
    }
}

static char *digest_of(const char *folder) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_contents(folder, sum);
    return g_strdup(g_checksum_get_string(sum));
}

// It also holds the command to leaving the folder as it is.
static ProgramRun *take_over(const char *name, const char *player) {
    g_autofree char *path = support_scratch_path(name);
    g_autofree char *before = digest_of(path);
    ProgramRun *run =
        support_run("take-over", path, "--json", player ? "--player" : NULL, player, NULL);
    g_autofree char *after = digest_of(path);
    g_assert_cmpstr(before, ==, after);
    return run;
}

// The new ones of each kind.
static const char *counts_of(const ProgramRun *run) {
    static const char *const FIELDS[] = {"song_folders", "scores",     "tables",
                                         "favourites",   "skin_packs", "screen_skins",
                                         "skin_options"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        g_string_append_printf(text, "%s%g", i ? " " : "", support_number(run, FIELDS[i]));
    return g_intern_string(text->str);
}

#define LUA_SKIN                                                                         \
    "return {type = 0, name = 'Moon', property = {\n"                                    \
    "  {name = '側', item = {{name = '1P', op = 920}, {name = '2P', op = 921}}},\n"     \
    "  {name = 'Graph', item = {{name = 'Off', op = 900}, {name = 'On', op = 901}}}},\n" \
    "  filepath = {{name = 'Notes', path = '../notes/*.png', def = 'a'}},\n"             \
    "  offset = {{name = 'Lane', id = 40, w = true, a = true}}}"

#define LR2_SKIN                                                                              \
    "#INFORMATION,0,月,me\n#CUSTOMOPTION,側,900,左,右\n"                                  \
    "#CUSTOMFILE,Notes,LR2files\\Theme\\月\\note\\*.png,a\n#CUSTOMOPTION,Graph,910,Off,On\n" \
    "#IMAGE,LR2files\\Theme\\月\\note\\*.png\n"                                              \
    "#SRC_IMAGE,0,0,0,0,8,8,1,1,0,0\n#DST_IMAGE,0,0,0,0,8,8,0,255,255,255,255,1,0,0,0,0,0,901\n"

static void write_beatoraja_player(const char *name, int ex_score) {
    g_autofree char *scores = g_strdup_printf("oraja/player/%s/score.db", name);
    g_autofree char *sql = g_strdup_printf("CREATE TABLE score AS SELECT '" SHA
                                           "' sha256, 0 mode, 6 clear, 0 epg, %d egr, 99 notes, "
                                           "20 combo, 4 minbp, 2 playcount",
                                           ex_score);
    write_database(scores, sql);
}

static void write_beatoraja(void) {
    write_text(
        "oraja/config_sys.json",
        "\xef\xbb\xbf{\"playername\": \"player1\",\r\n\"tablepath\": \"table\","
        "\"bmsroot\": [\"bms\\\\moon\", \"Q:\\\\Games\\\\oraja\\\\bms\", \"Q:\\\\gone\", \"\"],"
        "\"tableURL\": [\"https://example.invalid/月.html\", \"https://example.invalid/new\"]}");
    write_text("oraja/bms/moon/a.bms", CHART);
    write_gzip("oraja/table/1.bmt",
               "{\"url\": \"https://example.invalid/月.html\", \"name\": \"Moons\", \"tag\": \"☆\","
               "\"folder\": [{\"name\": \"☆9\", \"songs\": [{\"title\": \"A\", \"md5\": \"" MD5
               "\"}]},"
               "{\"name\": \"☆10\", \"songs\": [{\"title\": \"B\", \"sha256\": \"" SHA "\"}]}],"
               "\"course\": [{\"name\": \"First\", \"constraint\": [\"MIRROR\", \"GAUGE_LR2\"],"
               "\"hash\": [{\"title\": \"course 1\", \"md5\": \"" MD5 "\"}],"
               "\"trophy\": [{\"name\": \"goldmedal\", \"missrate\": 2.5, \"scorerate\": 85}]}]}");
    write_text("oraja/table/2.bmt", "not gzip");
    write_text("oraja/course/mine.json",
               "[{\"name\": \"Mine\", \"hash\": [{\"sha256\": \"" SHA "\"}]}]");
    write_database("oraja/songdata.db",
                   "CREATE TABLE song (sha256, title, favorite); INSERT INTO song VALUES ('" SHA
                   "', 'Liked', 2), ('" OTHER_SHA "', 'Hidden', 8)");
    write_beatoraja_player("player1", 50);
    write_text(
        "oraja/player/player1/config_player.json",
        "{\"skin\": [{\"path\": \"skin\\\\default\\\\play\\\\7.luaskin\", \"properties\": {"
        "\"option\": [{\"name\": \"側\", \"value\": 921}, {\"name\": \"Graph\", \"value\": 900}],"
        "\"file\": [{\"name\": \"Notes\", \"path\": \"b.png\"}],"
        "\"offset\": [{\"name\": \"Lane\", \"w\": -12, \"a\": 0}]}},"
        "{\"path\": \"skin/月/Play/7.lr2skin\", \"properties\": {"
        "\"option\": [{\"name\": \"側\", \"value\": 901}],"
        "\"file\": [{\"name\": \"Notes\", \"path\": \"B.png\"}]}},"
        "{\"path\": \"skin/gone/14.json\"}, null, {\"path\": null},"
        "{\"path\": \"skin/default/play/7.luaskin\"}]}");
    write_text("oraja/skin/default/play/7.luaskin", LUA_SKIN);
    write_text("oraja/skin/default/notes/a.png", "a");
    write_text("oraja/skin/default/notes/b.png", "b");
    write_cp932("oraja/skin/月/Play/7.lr2skin", LR2_SKIN);
    write_text("oraja/skin/月/note/a.png", "a");
    write_text("oraja/skin/月/note/B.png", "b");
    write_text("oraja/skin/junk/settings.json", "{}");
}

static void assert_beatorajas_tables(const LibraryConfig *library) {
    g_autoptr(GPtrArray) tables = table_store_load(library, NULL);
    g_assert_cmpuint(tables->len, ==, 2);
    const Table *own = tables->pdata[0], *moons = tables->pdata[1];
    g_assert_cmpstr(g_array_index(own->courses, TableCourse, 0).name, ==, "Mine");
    g_autoptr(Table) updated = table_store_add(library, own->source, NULL, NULL);
    g_assert_nonnull(updated);
    g_assert_cmpstr(moons->source, ==, "https://example.invalid/%E6%9C%88.html");
    g_assert_cmpstr(g_array_index(moons->levels, TableLevel, 1).name, ==, "10");
    g_assert_cmpstr(g_array_index(moons->levels, TableLevel, 1).title, ==, "☆10");
    // Results are kept under this key, so it must be the one that the table's site will give.
    const TableCourse *course = &g_array_index(moons->courses, TableCourse, 0);
    g_autofree char *key =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, MD5 "\ngauge_lr2\ngrade_mirror\n", -1);
    g_assert_cmpstr(course->key, ==, key);
    g_assert_cmpstr(g_array_index(course->charts, TableEntry, 0).title, ==, "A");
    g_assert_cmpuint(course->trophies->len, ==, 1);
}

static void test_beatoraja(void) {
    write_beatoraja();
    g_autoptr(ProgramRun) run = take_over("oraja", NULL);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpstr(counts_of(run), ==, "1 1 2 1 2 2 5");
    g_assert_cmpfloat(support_number(run, "charts"), ==, 1);
    assert_contains(run->err, "Q:\\gone: warning: the song folder is not added");
    assert_contains(run->err, "2.bmt: warning: the table cannot be read: it is damaged");
    assert_contains(run->err, "https://example.invalid/new: warning: the table is not added");
    assert_contains(run->err, "skin/gone/14.json: warning: the skin is not chosen");
    assert_contains(run->err,
                    "7.luaskin: warning: the skin is not chosen: it is for another screen");

    g_autoptr(Settings) settings = settings_load(NULL, NULL);
    const char *lua = "default (imported)/play/7.luaskin", *lr2 = "月/Play/7.lr2skin";
    g_assert_cmpstr(settings_text(settings, SETTING_DISPLAY_SKIN), ==, "default");
    g_assert_cmpstr(settings_text(settings, SETTING_SKINS_PLAY_7K), ==, lua);
    g_assert_cmpstr(settings_text(settings, SETTING_SKINS_PLAY_5K), ==, lr2);
    g_assert_cmpstr(settings_skin_choice(settings, lua, "側"), ==, "2P");
    g_assert_cmpstr(settings_skin_choice(settings, lua, "Notes"), ==, "b.png");
    g_assert_cmpstr(settings_skin_choice(settings, lua, "Lane - w"), ==, "-12");
    g_assert_cmpstr(settings_skin_choice(settings, lr2, "側"), ==, "右");
    g_assert_cmpstr(settings_skin_choice(settings, lr2, "Notes"), ==, "B");
    g_autoptr(LibraryConfig) library = library_config_new(NULL);
    g_autoptr(GHashTable) favourites = favourites_load(library);
    g_assert_true(g_hash_table_contains(favourites, SHA));
    assert_beatorajas_tables(library);
}

static void test_twice_keeps_what_was_changed_here(void) {
    write_beatoraja();
    support_run_free(take_over("oraja", NULL));
    g_autoptr(Settings) settings = settings_load(NULL, NULL);
    settings_set(settings, SETTING_SKINS_PLAY_7K, "vinyl", NULL);
    settings_set_skin_choice(settings, "月/Play/7.lr2skin", "側", "左");
    g_assert_true(settings_save(settings, NULL));
    g_autofree char *before = digest_of(settings_path(settings));
    write_text("oraja/skin/default/notes/a.png", "changed there");

    g_autoptr(ProgramRun) again = take_over("oraja", NULL);
    g_assert_cmpstr(counts_of(again), ==, "0 0 0 0 0 0 0");
    g_autofree char *after = digest_of(settings_path(settings));
    g_assert_cmpstr(before, ==, after);

    write_text("oraja/skin/default/notes/c.png", "new there");
    g_autoptr(ProgramRun) third = take_over("oraja", NULL);
    g_assert_cmpint(third->status, ==, 0);
    g_autofree char *added = paths_data("skins/default (imported)/notes/c.png");
    g_assert_true(g_file_test(added, G_FILE_TEST_IS_REGULAR));
}

static void test_several_players(void) {
    write_beatoraja();
    write_beatoraja_player("妹", 70);
    g_autoptr(ProgramRun) asked = take_over("oraja", NULL);
    g_assert_cmpint(asked->status, ==, 1);
    assert_contains(asked->err, "2 players are here: player1, 妹; choose one with --player");
    g_autoptr(ProgramRun) wrong = take_over("oraja", "nobody");
    assert_contains(wrong->err, "there is no player 'nobody' here");
    g_autofree char *data = paths_data(""), *config = paths_config("settings.ini");
    g_assert_false(g_file_test(data, G_FILE_TEST_EXISTS) ||
                   g_file_test(config, G_FILE_TEST_EXISTS));

    g_autoptr(ProgramRun) run = take_over("oraja", "妹");
    g_assert_cmpstr(counts_of(run), ==, "1 1 2 1 2 0 0");
    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_assert_cmpfloat(support_number(best, "ex_score"), ==, 70);
}

static void test_old_and_broken_configurations(void) {
    write_cp932("old/config.json", "{\"bmsroot\": [\"表\\\\ソ\"]}");
    write_text("old/表/ソ/a.bms", CHART);
    write_text("old/player/player1/config.json", "{}");
    g_autoptr(ProgramRun) old = take_over("old", NULL);
    g_assert_cmpstr(counts_of(old), ==, "1 0 0 0 0 0 0");
    g_assert_cmpstr(old->err, ==, "");

    write_beatoraja_player("player1", 50);
    write_text("oraja/config_sys.json", "{\n\"bmsroot\": [");
    g_autoptr(ProgramRun) broken = take_over("oraja", NULL);
    g_assert_cmpint(broken->status, ==, 1);
    assert_contains(broken->err, "config_sys.json:2:");
    g_assert_cmpstr(counts_of(broken), ==, "0 1 0 0 0 0 0");

    g_autoptr(ProgramRun) neither = take_over("old/表", NULL);
    g_assert_cmpint(neither->status, ==, 1);
    assert_contains(neither->err, "neither LR2 nor beatoraja is here");
}

static void test_menu_sounds(void) {
    write_text("oraja/config_sys.json", "{\"bgmpath\": \"My\\\\Music\"}");
    write_text("oraja/my/music/jazz/select.ogg", "");
    write_text("oraja/sound/set/clear.wav", "");
    g_autoptr(ProgramRun) run = take_over("oraja", NULL);
    g_assert_cmpfloat(support_number(run, "menu_sounds"), ==, 1);
    g_autoptr(Settings) settings = settings_load(NULL, NULL);
    g_auto(GStrv) folders = g_strsplit(settings_text(settings, SETTING_AUDIO_SOUND_SET), "; ", -1);
    g_assert_cmpuint(g_strv_length(folders), ==, 2);
    g_assert_true(g_str_has_suffix(folders[0], "sound"));
    g_assert_true(g_file_test(folders[1], G_FILE_TEST_IS_DIR));
    g_autoptr(ProgramRun) again = take_over("oraja", NULL);
    g_assert_cmpfloat(support_number(again, "menu_sounds"), ==, 0);
}

static void test_lr2(void) {
    const char *skin = "LR2files\\Theme\\月\\Play\\7.lr2skin";
    g_autofree char *config = g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"shift_jis\"?>\r\n<config>\r\n<jukebox>\r\n"
        "<path>..\\R&B ソ\\</path><path>LR2files\\CustomFolder\\RANDOM\\</path>"
        "<path>x.lr2folder</path></jukebox><player><id>me</id><pass>secret</pass></player>"
        "<skin><play_7>%s</play_7><play_5></play_5><select>s.lr2skin</select></skin></config>",
        skin);
    write_cp932("get/LR2beta3/LR2files/Config/config.xml", config);
    write_text("get/R&B ソ/moon/a.bms", CHART);
    write_cp932("get/LR2beta3/LR2files/Theme/月/Play/7.lr2skin", LR2_SKIN);
    write_text("get/LR2beta3/LR2files/Theme/月/note/a.png", "a");
    write_text("get/LR2beta3/LR2files/Theme/月/note/b.png", "b");
    write_text("get/LR2beta3/LR2files/Theme/Select/s.lr2skin", "#INFORMATION,5,Select,me\n");
    g_autofree char *bytes = g_convert(skin, -1, "CP932", "UTF-8", NULL, NULL, NULL);
    g_autofree char *md5 = g_compute_checksum_for_string(G_CHECKSUM_MD5, bytes, -1);
    g_autofree char *choices = g_strdup_printf("get/LR2beta3/LR2files/SkinCustomize/%s.xml", md5);
    write_text(choices, "<skincustomize><skinconfig><config_0>900</config_0><config_1>0</config_1>"
                        "<config_2>911</config_2></skinconfig><customfile><filename_0>ERROR"
                        "</filename_0><filename_1>b</filename_1></customfile></skincustomize>");
    write_database("get/LR2beta3/LR2files/Database/Score/me.db",
                   "CREATE TABLE score AS SELECT '" MD5 "' hash, 4 clear, 30 perfect, 9 great, "
                   "49 totalnotes, 20 maxcombo, 4 minbp, 2 playcount");
    write_database("get/LR2beta3/LR2files/Database/song.db",
                   "CREATE TABLE song (hash, title, path, favorite); INSERT INTO song VALUES"
                   " ('', 'Moon', '..\\R&B ソ\\moon\\A.bms', 1), ('', 'Hidden', 'x.bms', 2);"
                   "CREATE TABLE playlist AS SELECT 1 playlist_id, 'Stars' name, '★' symbol,"
                   " 'https://example.invalid/stars' page_url;"
                   "CREATE TABLE playlist_entry (playlist_id, md5, level, folder, is_removed);"
                   "INSERT INTO playlist_entry VALUES (1, '" MD5 "', 10, '★10', 0),"
                   " (1, 'a123456789abcdef0123456789abcdef', 9, 'LEVEL 9', 0),"
                   " (1, 'b123456789abcdef0123456789abcdef', 1, '★1', 1)");

    g_autoptr(ProgramRun) run = take_over("get", NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(support_text(run, "program"), ==, "LR2");
    g_assert_cmpstr(counts_of(run), ==, "1 1 1 1 1 1 2");
    g_autoptr(Settings) settings = settings_load(NULL, NULL);
    const char *name = settings_text(settings, SETTING_SKINS_PLAY_7K);
    g_assert_cmpstr(name, ==, "月/Play/7.lr2skin");
    g_assert_cmpstr(settings_skin_choice(settings, name, "Graph"), ==, "On");
    g_assert_cmpstr(settings_skin_choice(settings, name, "Notes"), ==, "b");
    g_autoptr(LibraryConfig) library = library_config_new(NULL);
    g_autoptr(GHashTable) favourites = favourites_load(library);
    g_autofree char *sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, CHART, -1);
    g_assert_true(g_hash_table_contains(favourites, sha256));
    g_autoptr(GPtrArray) tables = table_store_load(library, NULL);
    const Table *stars = tables->pdata[0];
    g_assert_cmpuint(stars->levels->len, ==, 2);
    g_assert_cmpstr(g_array_index(stars->levels, TableLevel, 0).title, ==, "★9");
}

// What else is dropped on the window must still be installed.
static void test_what_is_recognised(void) {
    write_text("LR2/LR2files/Config/config.xml", "<config/>");
    write_text("LR2/songs/a.bms", CHART);
    write_text("theme/LR2files/Theme/Plain/7.lr2skin", "");
    write_text("get/LR2beta3/LR2files/Config/config.xml", "<config/>");
    write_text("pack/config.json", "{}");
    static const struct {
        const char *name;
        bool is_program;
    } CASES[] = {{"LR2", true},           {"LR2/LR2body.exe", true},
                 {"LR2/LR2files", true},  {"LR2/songs", false},
                 {"LR2/pack.zip", false}, {"theme", false},
                 {"pack", false},         {"get", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = support_scratch_path(CASES[i].name);
        g_assert_cmpint(takeover_recognises(path), ==, CASES[i].is_program);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/takeover/beatoraja", test_beatoraja);
    g_test_add_func("/takeover/twice", test_twice_keeps_what_was_changed_here);
    g_test_add_func("/takeover/several-players", test_several_players);
    g_test_add_func("/takeover/old-and-broken", test_old_and_broken_configurations);
    g_test_add_func("/takeover/menu-sounds", test_menu_sounds);
    g_test_add_func("/takeover/lr2", test_lr2);
    g_test_add_func("/takeover/what-is-recognised", test_what_is_recognised);
    return g_test_run();
}

// Installing packs of beatoraja's and LR2's skins, however a download lays them out.
#include "base/files.h"
#include "library_fixture.h"

// A file's text says whether it is a skin. Its pack is its folder.
static char *find_pack(const char *path) {
    g_autofree char *text = file_read(path, SIZE_MAX, NULL, NULL);
    return text && !strstr(text, "other") ? g_path_get_dirname(path) : NULL;
}

// What the data folder holds afterwards, or the error's message.
static const char *install(const char *name) {
    g_autoptr(LibraryConfig) config = fixture_config();
    config->find_skin_pack = find_pack;
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    if (!install_run(config, fixture_path(name), NULL, &result, NULL, &error))
        return g_intern_string(error->message);
    g_autofree char *files = g_strdelimit(g_strdup(fixture_files(config->data)), "\\", '/');
    return g_intern_string(files);
}

// Each file holds its own name.
static void write_files(const char *folder, const char *names) {
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    for (char **name = split; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (file_has_extension(path, ".bms"))
            fixture_chart(path, "#TITLE Song");
        else
            g_free(support_write(path, *name));
    }
}

typedef struct {
    const char *name, *download, *installed;
} Layout;

static const Layout LAYOUTS[] = {
    {"bare", "7.luaskin a.png", "skins/Get/7.luaskin|skins/Get/a.png"},
    {"wrapped-twice", "v2/Moon/7.json v2/Moon/a.png", "skins/Moon/7.json|skins/Moon/a.png"},
    {"one-screen", "Moon/select/s.luaskin Moon/select/a.png",
     "skins/Moon/select/a.png|skins/Moon/select/s.luaskin"},
    {"shared-parts", "Moon/night/7.luaskin Moon/common/a.png",
     "skins/Moon/common/a.png|skins/Moon/night/7.luaskin"},
    {"sides", "left/7.luaskin left/a.png right/7.luaskin",
     "skins/Get/left/7.luaskin|skins/Get/left/a.png|skins/Get/right/7.luaskin"},
    {"beside-a-readme", "readme.txt shot.png Moon/7.luaskin", "skins/Moon/7.luaskin"},
    {"two-packs", "A/7.luaskin A/readme.txt B/r.json B/readme.md",
     "skins/A/7.luaskin|skins/A/readme.txt|skins/B/r.json|skins/B/readme.md"},
    {"as-in-beatoraja", "skin/A/play/7.luaskin skin/default/r.json bgm/a.wav",
     "skins/A/play/7.luaskin|skins/default (imported)/r.json"},
    {"as-in-lr2",
     "LR2files/Theme/A/Play/7.lr2skin LR2files/Theme/A/f.dxa LR2files/Theme/B/other.lr2skin "
     "LR2files/Bgm/a.ogg setup.exe",
     "skins/A/Play/7.lr2skin|skins/A/f.dxa"},
    {"with-a-song", "Moon/7.luaskin Moon/a.png Song/a.bms",
     "skins/Moon/7.luaskin|skins/Moon/a.png|songs/Get/Song/a.bms"},
    {"json-in-a-song", "a.bms other.json", "songs/Get/a.bms|songs/Get/other.json"},
    {"no-play-skin", "other.lr2skin",
     "of LR2's skins only those for playing can be used, and it has none"},
    {"no-skin", "other.json", "there is no chart, skin or stage in it"},
};

static void test_layout(const void *data) {
    const Layout *layout = data;
    write_files("Get", layout->download);
    g_assert_cmpstr(install("Get"), ==, layout->installed);
    g_assert_cmpstr(install("Get"), ==, layout->installed);
}

static void test_a_lone_skin_brings_its_pack(void) {
    write_files("Moon", "7.lr2skin parts/a.png");
    g_assert_cmpstr(install("Moon/7.lr2skin"), ==, "skins/Moon/7.lr2skin|skins/Moon/parts/a.png");
    write_files("Downloads", "7.luaskin taxes.pdf");
    assert_contains(install("Downloads/7.luaskin"), "into one of their own");
}

static void test_a_pack_among_the_songs(void) {
    write_files("songs/Moon", "7.luaskin");
    g_assert_cmpstr(install("songs/Moon"), ==, "skins/Moon/7.luaskin");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
        g_autofree char *name = g_strconcat("/skin-packs/", LAYOUTS[i].name, NULL);
        g_test_add_data_func(name, &LAYOUTS[i], test_layout);
    }
    g_test_add_func("/skin-packs/a-lone-skin-brings-its-pack", test_a_lone_skin_brings_its_pack);
    g_test_add_func("/skin-packs/among-the-songs", test_a_pack_among_the_songs);
    return g_test_run();
}

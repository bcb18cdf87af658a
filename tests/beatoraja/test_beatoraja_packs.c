// A pack's walls, its files and choices, and what the commands make of it.
#include "base/files.h"
#include "base/limits.h"
#include "screens/scenes.h"
#include "skin/beatoraja/pack.h"
#include "skin/bmfont.h"
#include "skin/names.h"
#include "support/support.h"

#include <gio/gio.h>

#define BLACK_BOX "destination = {{id = -110, dst = {{x = 10, y = 20, w = 30, h = 40}}}}"

static void put(const char *name, const char *text) {
    g_free(support_write(name, text));
}

// A play skin whose second pass runs `body`, from line 2 on.
static char *write_skin(const char *body) {
    g_autofree char *text =
        g_strdup_printf("if skin_config then local path = skin_config.get_path\n%s\nend return "
                        "{type = 0, " BLACK_BOX "}",
                        body);
    return support_write("packs/mine/play/a.luaskin", text);
}

// Gives its problems.
static char *start(const char *path) {
    g_autofree char *storage = support_scratch_path("storage");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin =
        skin_load(path, &(SkinSetup){.scenes = ALL_SCENES, .storage_folder = storage}, diagnostics);
    if (skin)
        skin_start(skin, NULL);
    return diagnostics_format(skin ? skin_problems(skin) : diagnostics);
}

static void assert_runs(const char *body) {
    g_autofree char *path = write_skin(body);
    g_autofree char *problems = start(path);
    g_assert_cmpstr(problems, ==, "");
}

static void test_reads_only_its_pack(void) {
    g_autofree char *secret = support_write("packs/secret.lua", "return 1");
    put("packs/other/secret.lua", "return 1");
    put("packs/mine/Common/List.txt", "one\r\ntwo\r\n3.5");
    g_autofree char *body = g_strdup_printf(
        "for _, name in ipairs{[[%s]], path('../../secret.lua'), path('../../other/secret.lua'),\n"
        "    path('..\\\\..\\\\secret.lua'), path('../.. /secret.lua'), '../secret.lua', "
        "'secret.lua',\n"
        "    path('../../../../packs/secret.lua'), path('../link.lua'), path('../up/secret.lua')} "
        "do\n"
        "  assert(not io.open(name) and not loadfile(name), name)\n"
        "end\n"
        "assert(require('main_state').file_list(path('../up')) == '')\n"
        "local file = io.open('skin/whatever\\\\common/LIST.TXT')\n"
        "assert(file:read() == 'one' and file:lines()() == 'two' and file:read('*n') == 3.5)\n"
        "assert(not file:read() and not file:write('x') and not (io.popen or package.loadlib))",
        secret);
    // Where the system lets us make none, the names simply do not exist.
    const char *const LINKS[][2] = {{"packs/mine/link.lua", "../secret.lua"},
                                    {"packs/mine/up", ".."}};
    for (size_t i = 0; i < G_N_ELEMENTS(LINKS); i++) {
        g_autofree char *path = support_scratch_path(LINKS[i][0]);
        g_autoptr(GFile) link = g_file_new_for_path(path);
        g_file_make_symbolic_link(link, LINKS[i][1], NULL, NULL);
    }
    assert_runs(body);

    g_autofree char *path = support_write(
        "packs/mine/a.json",
        "{type: 0, source: [{id: 0, path: \"../secret.lua\"}], image: [{id: 1, src: 0}],"
        "destination: [{id: 1, dst: [{}]}, {include: \"../secret.lua\"}]}");
    g_autofree char *problems = start(path);
    assert_contains(problems, "the pack has no picture '../secret.lua'");
    assert_contains(problems, "there is no '../secret.lua' to include");
}

static void test_writes_only_its_storage(void) {
    g_autofree char *log = support_write("packs/mine/play/log.txt", "old ");
    g_autofree char *outside = support_scratch_path("outside.txt");
    g_autofree char *body =
        g_strdup_printf("assert(not io.open([[%s]], 'w') and not io.open('../outside.txt', 'w'))\n"
                        "assert(not os.remove(path('log.txt')))\n"
                        "io.open(path('log.txt'), 'a'):write('new ', 1):close()\n"
                        "io.output(path('saved/data.lua')) io.write('return 7')\n"
                        "io.open(path('gone'), 'w'):close() assert(os.remove(path('gone')))",
                        outside);
    assert_runs(body);
    assert_runs("assert(io.open(path('LOG.txt')):read('*a') == 'old new 1')\n"
                "assert(require('saved.data') == 7 and not io.open(path('gone')))");
    g_autofree char *kept = file_read(log, 100, NULL, NULL);
    g_assert_cmpstr(kept, ==, "old ");
    g_autofree char *saved = support_scratch_path("packs/mine/play/saved");
    g_assert_false(g_file_test(outside, G_FILE_TEST_EXISTS) ||
                   g_file_test(saved, G_FILE_TEST_EXISTS));
}

static void test_storage_is_limited(void) {
    g_autofree char *path = write_skin(
        "local megabyte, written = ('x'):rep(2^20), 0\n"
        "while io.open(path(written), 'w'):write(megabyte) do written = written + 1 end\n"
        "assert(written == 32, written)\n"
        "for i = 0, written do os.remove(path(i)) end");
    g_autofree char *problems = start(path);
    assert_contains(problems, "a.luaskin:3:1: warning: the skin stores too much");
    g_assert_null(strstr(problems, "error"));
}

static void assert_root(const char *entry, const char *expected, const char *skins) {
    g_autofree char *path = support_write(entry, ""), *wanted = support_scratch_path(expected);
    g_autofree char *folder = skins ? support_scratch_path(skins) : NULL;
    g_autofree char *root = skin_pack_root(path, (const char *[]){folder, NULL});
    g_assert_true(file_is_same(root, wanted));
}

static void test_roots(void) {
    assert_root("a/Playful/x.luaskin", "a/Playful", NULL);
    assert_root("a/Pack/lua/Play_7/x.luaskin", "a/Pack", NULL);
    assert_root("a/Pack/wide/x.luaskin", "a/Pack/wide", NULL);
    put("a/Pack/ReadMe.txt", "");
    assert_root("a/Pack/wide/x.luaskin", "a/Pack", NULL);
    put("Downloads/readme.txt", "");
    assert_root("Downloads/play/x.luaskin", "Downloads/play", NULL);
    assert_root("beatoraja/skin/result/x.luaskin", "beatoraja/skin/result", NULL);
    assert_root("kept/Pack/any/depth/x.luaskin", "kept/Pack", "kept");
}

static void test_finding_and_listing(void) {
    g_autofree char *entry = support_write(
        "pack/play/seven.luaskin",
        "return {type = 0, name = '\x83\x58\x83\x4c\x83\x93', w = 1920, h = 1080, playstart = "
        "1500,\n"
        "  category = {{name = 'Lane', item = {'w', 's'}}},\n"
        "  property = {{name = 'Loose', item = {{name = 'A', op = 900}}},\n"
        "              {name = 'Side', category = 's', item = {{name = 'L', op = 901}, {name = "
        "'R', op = 902}}}},\n"
        "  offset = {{name = 'Width', category = 'w', id = 40, w = true}}, " BLACK_BOX "}");
    put("pack/a.json", "{\"editor\": true}");
    put("pack/b.json", "{type: 17}");
    put("pack/result/c.luaskin", "return {type = 15}");
    SkinSetup setup = {.scenes = ALL_SCENES};
    const SkinScene *play = scene_find(ALL_SCENES, "play");
    g_autofree char *keyboard = skin_find_foreign(entry, play, MODE_48K, &setup);
    g_autofree char *course =
        skin_find_foreign(entry, scene_find(ALL_SCENES, "course"), MODE_7K, &setup);
    g_autofree char *key = skin_key(entry, NULL);
    g_assert_true(g_str_has_suffix(keyboard, "b.json") && g_str_has_suffix(course, "c.luaskin"));
    g_assert_null(skin_find_foreign(entry, play, MODE_9K, &setup));
    g_assert_cmpstr(key, ==, "pack/play/seven.luaskin");

    g_autoptr(Skin) skin = skin_load(entry, &setup, NULL);
    const SkinInfo *info = skin_info(skin);
    g_assert_cmpstr(info->title, ==, "スキン");
    g_assert_cmpfloat(info->ready_s, ==, 1.5);
    g_autoptr(GString) listed = g_string_new(NULL);
    for (const SkinChoice *choice = info->choices; choice < info->choices + 4; choice++)
        g_string_append_printf(listed, "%s/%s=%s; ", choice->group ? choice->group : "",
                               choice->title, choice->chosen);
    g_assert_cmpstr(listed->str, ==,
                    "Lane/Width - w=0; Lane/Side=L; /Loose=A; /All offset(%) - x=0; ");

    g_autoptr(DrawList) list = draw_list_new();
    g_autofree SkinValue *values = g_new0(SkinValue, play->name_count);
    skin_draw(skin, &(SkinState){.values = values}, list);
    g_assert_cmpfloat(list->items[0].quad.corners[0].y, ==, 1080 - 20 - 40);
}

static void test_limits(void) {
    static const char *const CASES[][2] = {
        {"local d = {} for i = 1, 50001 do d[i] = d end return {type = 0, destination = d}",
         "too many destinations"},
        {"local skin = {type = 0, source = {}, image = {}, destination = {}}\n"
         "for i = 1, 1001 do skin.source[i] = {id = i, path = i} skin.image[i] = {id = i, src = "
         "i}\n"
         "skin.destination[i] = {id = i, dst = {{}}} end return skin",
         "too many pictures"},
        {"return {type = 8}", "type 8 is for a screen that Beatfall draws itself"},
        {"return 5", "this is no skin"},
        {"\033Lua", "binary chunk"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = support_write("pack/a.luaskin", CASES[i][0]);
        g_autofree char *problems = start(path);
        assert_contains(problems, CASES[i][1]);
    }
    g_autofree char *brackets = g_strnfill(LIMIT_NESTING + 1, '[');
    const char *const JSON[][2] = {
        {brackets, "a.json:1:1: error: the nesting is too deep"},
        {"{include: a.json}", "the nesting is too deep"},
        {"{\n\"type\": 0,\n\"name\": \"", "a.json:3:1: error: the text never ends"}};
    for (size_t i = 0; i < G_N_ELEMENTS(JSON); i++) {
        g_autofree char *path = support_write("pack/a.json", JSON[i][0]);
        g_autofree char *problems = start(path);
        assert_contains(problems, JSON[i][1]);
    }
}

static void test_check(void) {
    put("pack/play/part.lua", "local x\n\nreturn x.y");
    put("pack/play/typo.lua", "\nreturn = 1");
    g_autofree char *path = support_write(
        "pack/play/a.luaskin",
        "pcall(require, 'part')\n"
        "if skin_config and skin_config.option.Side == 901 then require('typo') end\n"
        "return {type = 0, property = {{name = 'Side', item = {{name = 'L', op = 900}, {name = "
        "'R', op = 901}}}},\n"
        "  destination = {{id = -110, dst = {{}}, timer = 3, draw = function() return #5 end}}}");
    g_autoptr(ProgramRun) run = support_run("skin", "check", path, NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(
        run->err,
        "part.lua:3:1: warning: attempt to index local 'x' (a nil value) (caught by pcall)");
    assert_contains(run->err, "a.luaskin:4:1: warning: attempt to get length of a number value");
    assert_contains(run->err,
                    "typo.lua:2:1: error: unexpected symbol near '=' (with 'Side' set to 'R')");

    put("pack/play/typo.lua", "");
    put("pack/.vscode/settings.json", "{}");
    put("pack/keys.luaskin", "return {type = 8}");
    g_autofree char *folder = support_scratch_path("pack");
    g_autoptr(ProgramRun) again = support_run("skin", "check", folder, "--json", NULL);
    g_assert_cmpint(again->status, ==, 0);
    g_assert_cmpint(json_array_size(again->lines), ==, 1);
    g_assert_cmpfloat(support_number(again, "elements"), ==, 1);
}

static void test_utf16_is_named(void) {
    static const char TEXT[] = "\xFF\xFEr\0e\0t\0u\0r\0n\0{\0}\0";
    g_autofree char *path = support_write("pack/wide.luaskin", "");
    g_assert_true(g_file_set_contents(path, TEXT, sizeof TEXT - 1, NULL));
    g_autoptr(ProgramRun) run = support_run("skin", "check", path, NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, "wide.luaskin:1:1: error: the file is UTF-16; save it as UTF-8");
}

static void test_preview_shows_the_file_it_is_given(void) {
    put("pack/seven.luaskin", "return {type = 0}");
    g_autofree char *path =
        support_write("pack/nine.luaskin", "return {type = 4, destination = {{id = -110, "
                                           "dst = {{}}, draw = function() error('nine') end}}}");
    g_autofree char *shot = support_scratch_path("a.png"), *at = g_strconcat("1:", shot, NULL);
    g_autoptr(ProgramRun) run = support_run("skin", "preview", path, "--shot", at, NULL);
    g_assert_cmpint(run->status, ==, 0);
    assert_contains(run->err, "nine.luaskin:1:1: warning: nine");
}

static void test_bitmap_font(void) {
    static const char TEXT[] =
        "\xEF\xBB\xBFinfo face=\"a size=1\" size=-12 padding=1,2,3,4\r\n\r\n"
        "common lineHeight=15 base=11\r\npage id=1 file=\"a b.png\"\r\n"
        "char id=77  x=1 y=2 width=3 height=14 xoffset=-5 yoffset=6 xadvance=7 page=1\r\n"
        "char id=65 width=3 height=4 xadvance=9 page=7\r\n"
        "kerning first=77 second=65 amount=-2";
    g_autoptr(BmFont) font = bmfont_parse("a.fnt", TEXT, strlen(TEXT), NULL);
    g_assert_cmpint(font->size, ==, 12);
    g_assert_cmpint(font->capital_height, ==, 10);
    g_assert_cmpstr(font->pages[1], ==, "a b.png");
    BmGlyph expected = {'M', 1, 1, 2, 3, 14, -5, 6, 7};
    g_assert_cmpmem(bmfont_glyph(font, 'M'), sizeof expected, &expected, sizeof expected);
    g_assert_cmpint(bmfont_glyph(font, 'A')->w, ==, 0);
    g_assert_null(bmfont_glyph(font, 'B'));
    g_assert_cmpint(bmfont_kerning(font, 'M', 'A'), ==, -2);
    g_assert_cmpint(bmfont_kerning(font, 'A', 'M'), ==, 0);

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(bmfont_parse("a.fnt", "BMF\3", 4, diagnostics));
    assert_contains(diagnostics_first_error(diagnostics)->message, "text format");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/beatoraja/reads-only-its-pack", test_reads_only_its_pack);
    g_test_add_func("/beatoraja/writes-only-its-storage", test_writes_only_its_storage);
    g_test_add_func("/beatoraja/storage-is-limited", test_storage_is_limited);
    g_test_add_func("/beatoraja/roots", test_roots);
    g_test_add_func("/beatoraja/finding-and-listing", test_finding_and_listing);
    g_test_add_func("/beatoraja/limits", test_limits);
    g_test_add_func("/beatoraja/check", test_check);
    g_test_add_func("/beatoraja/utf16-is-named", test_utf16_is_named);
    g_test_add_func("/beatoraja/preview", test_preview_shows_the_file_it_is_given);
    g_test_add_func("/beatoraja/bitmap-font", test_bitmap_font);
    return g_test_run();
}

// The skin commands, and the pages and the grammar that describe the language.
#include "base/easing.h"
#include "commands/output.h"
#include "screens/scenes.h"
#include "screens/song/player_names.h"
#include "skin/language.h"
#include "skin/reference.h"
#include "support/support.h"

#include <string.h>

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='32'/>"

static char *read_source(const char *name) {
    g_autofree char *path = support_source_path(name);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

// `expected` is JSON with single quotes, and may leave fields out.
static void assert_line(const ProgramRun *run, size_t index, const char *expected) {
    g_autofree char *text = g_strdelimit(g_strdup(expected), "'", '"');
    g_autoptr(json_t) fields = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    g_autofree char *line = json_dumps(json_array_get(run->lines, index), 0);
    g_autoptr(json_t) actual = json_loads(line ? line : "", JSON_DECODE_INT_AS_REAL, NULL);
    g_assert_nonnull(fields);
    const char *key = NULL;
    json_t *wanted = NULL;
    json_object_foreach (fields, key, wanted) {
        json_t *found = json_object_get(actual, key);
        bool is_near = json_is_real(found) && json_is_real(wanted) &&
                       G_APPROX_VALUE(json_real_value(found), json_real_value(wanted), 1e-6);
        if (!is_near && !json_equal(found, wanted))
            g_error("%s differs in '%s' from %s", line, key, expected);
    }
}

static void test_the_published_sample(void) {
    g_autofree char *page_path = support_shared_path("origins/skin-language.txt");
    g_autofree char *page = NULL;
    if (!page_path)
        return;
    g_assert_true(g_file_get_contents(page_path, &page, NULL, NULL));
    *g_strrstr(page, "// ...") = '\0';
    g_autofree char *path = support_write("sample.abskin", strstr(page, "#STARTINPUT"));

    g_autoptr(ProgramRun) check = support_run("skin", "check", path, "--json", NULL);
    g_assert_cmpint(check->status, ==, 0);
    g_assert_cmpfloat(support_number(check, "elements"), ==, 4);
    assert_contains(check->err, "warning: cannot find the image");
    assert_contains(check->err, "lanes 0, 1, 2, 3, 4, 5, 6, 7 of 7k are never drawn");

    g_autoptr(ProgramRun) eval =
        support_run("skin", "eval", path, "--json", "--timer", "scene=1.6", "--timer", "judge=0.05",
                    "--on", "judge_poor_blank", "--value", "score=0.5", NULL);
    g_assert_cmpstr(eval->err, ==, "");
    g_assert_cmpuint(json_array_size(eval->lines), ==, 3);
    assert_line(eval, 0,
                "{'kind':'bargraph','line':15,'x':1044,'y':544,'w':75,'h':-388.5,'a':255,'src':["
                "143,0,1,448]}");
    assert_line(eval, 1, "{'kind':'bar_line','w':288,'h':2}");
    assert_line(eval, 2,
                "{'kind':'image','x':132,'y':351,'w':124,'h':56,'a':255,'src':[124,508,124,56]}");
}

static void test_eval(void) {
    g_autofree char *path =
        support_write("a.skin", "#OPTION \"Size\", $h = 1: \"Low\", 9: \"High\"\n"
                                "[a] = \"absent.png\"\n"
                                "image[a] {x: 0.5, a: (ready) {0: 0, 2: 319}}\n"
                                "rect <!auto> {}\n"
                                "rect <mine, key_on[2]> {w: gauge * $keys, h: $h}\n"
                                "text(title)\n");
    g_autoptr(ProgramRun) run =
        support_run("skin", "eval", path, "--json", "--timer", "ready=1", "--on", "auto", "--on",
                    "mine", "--on", "key2_on", "--value", "gauge=3", "--value", "title=A b",
                    "--mode", "9k", "--option", "Size=High", NULL);
    assert_contains(run->err, "warning: the play scene has no condition 'mine'");
    g_assert_cmpuint(json_array_size(run->lines), ==, 3);
    assert_line(run, 0, "{'line':3,'x':0.5,'w':null,'h':null,'a':159.5,'src':[0,0,null,null]}");
    assert_line(run, 1, "{'line':5,'w':27,'h':9,'src':null}");
    assert_line(run, 2, "{'kind':'text','text':'A b'}");

    g_autoptr(ProgramRun) wrong = support_run("skin", "eval", path, "--timer", "ready=soon", NULL);
    g_assert_cmpint(wrong->status, ==, 2);
}

static void test_check_goes_on_after_a_bad_file(void) {
    g_free(support_write("a.svg", SVG));
    g_autofree char *bad = support_write("bad.skin", "rect {x: }\nrect {y: 1 2}\n");
    g_autofree char *good =
        support_write("result.skin", "[a] = \"A.SVG\"\nimage[a](w: 33, nx: 2) <cleared>\n");
    g_autoptr(ProgramRun) run =
        support_run("skin", "check", bad, "absent.skin", good, "--json", NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, "bad.skin:1:10: error: expected a value");
    assert_contains(run->err, "bad.skin:2:12: error: expected ',' or '}'");
    assert_contains(run->err, "absent.skin: error: ");
    assert_contains(
        run->err,
        "result.skin:2:1: warning: the cells reach outside the image 'a', which is 64x32");
    g_assert_nonnull(json_object_get(json_array_get(run->lines, 0), "error"));
    assert_line(run, 1, "{'file':'absent.skin'}");
    assert_line(run, 2, "{'scene':'result','elements':1,'warnings':1}");
}

static void test_check_names_what_a_folder_lacks(void) {
    g_free(support_write("pack/README.md", "No skin yet."));
    g_autofree char *folder = support_scratch_path("pack");
    g_autoptr(ProgramRun) run = support_run("skin", "check", folder, NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, "pack: error: this folder has no .skin");
}

static void test_empty_replay_slots_are_no_flaw(void) {
    g_autofree char *skin = support_write(
        "pack/select.luaskin",
        "return {type = 5, name = 'Slots', destination = {{id = -110, dst = {{w = 9, h = 9}},"
        "draw = function() for id = 316, 318 do require('main_state').event_exec(id) end end}}}");
    g_autoptr(ProgramRun) run = support_run("skin", "check", skin, NULL);
    g_assert_cmpstr(run->err, ==, "");
}

static void test_a_headless_shot_has_the_table_level(void) {
    g_autofree char *chart = support_write("chart.bme", "#BPM 240\n#00011:01\n");
    g_autoptr(ProgramRun) info = support_run("chart", "info", chart, "--json", NULL);
    g_autofree char *rows =
        g_strdup_printf("[{\"level\": 3, \"md5\": \"%s\"}]", support_text(info, "md5"));
    g_free(support_write("table/data.json", rows));
    g_autofree char *header =
        support_write("table/header.json",
                      "{\"name\": \"Demo\", \"symbol\": \"d\", \"data_url\": \"data.json\"}");
    g_autoptr(ProgramRun) added = support_run("table", "add", header, NULL);
    g_assert_cmpint(added->status, ==, 0);
    g_autofree char *skin = support_write(
        "pack/play.luaskin", "if skin_config then error(require('main_state').text(1003)) end\n"
                             "return {type = 1, name = 'Level'}");
    g_autofree char *png = support_scratch_path("play.png");
    g_autofree char *shot = g_strconcat("0:", png, NULL);
    g_autoptr(ProgramRun) play =
        support_run("play", chart, "--auto", "--headless", "--skin", skin, "--shot", shot, NULL);
    assert_contains(play->err, "d3Demo");
}

static void test_new_starts_from_the_default(void) {
    g_autofree char *folder = support_scratch_path("私の skin");
    g_autoptr(ProgramRun) made = support_run("skin", "new", folder, "--json", NULL);
    const char *path = support_text(made, "skin");
    g_autoptr(ProgramRun) check = support_run("skin", "check", folder, "--json", NULL);
    g_assert_cmpstr(check->err, ==, "");
    g_assert_cmpfloat(support_number(check, "elements"), >, 50);

    // What its comments suggest works too.
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) suggestion = g_regex_new("^// (?=\\w+[[(])", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *tried = g_regex_replace_literal(suggestion, text, -1, 0, "", 0, NULL);
    g_assert_true(g_file_set_contents(path, tried, -1, NULL));
    g_autoptr(ProgramRun) again = support_run("skin", "new", folder, NULL);
    g_assert_cmpint(again->status, ==, 1);
    g_autoptr(ProgramRun) changed = support_run("skin", "check", folder, "--json", NULL);
    g_assert_cmpstr(changed->err, ==, "");
    g_assert_cmpfloat(support_number(changed, "elements"), !=, support_number(check, "elements"));
}

static void test_one_scenes_file_leaves_the_others_alone(void) {
    g_autofree char *chart = support_write("chart.bme", "#BPM 240\n#00011:01\n");
    g_autofree char *skin = support_write("mine/lanes.skin", "rect {w: 9, h: 9}");
    g_autofree char *png = support_scratch_path("result.png");
    g_autofree char *shot = g_strconcat("result:", png, NULL);
    const char *const play[] = {"play", chart,    "--auto", "--headless", "--skin",
                                skin,   "--shot", shot,     NULL};
    g_autoptr(ProgramRun) alone = support_run_argv(play);
    g_assert_cmpstr(alone->err, ==, "");
    g_free(support_write("mine/result.skin", "rect {w: lamb}"));
    g_autoptr(ProgramRun) with_result = support_run_argv(play);
    assert_contains(with_result->err, "result.skin:1:10: warning: unknown number 'lamb'");
}

static void test_the_bundled_skins_are_clean(void) {
    const char *const SKINS[] = {"skins/vinyl", "skins/minimal", "skins/default/lesson.skin"};
    for (size_t i = 0; i < G_N_ELEMENTS(SKINS); i++) {
        g_autofree char *path = support_source_path(SKINS[i]);
        g_autoptr(ProgramRun) run = support_run("skin", "check", path, NULL);
        g_assert_cmpstr(run->err, ==, "");
    }
}

static void test_the_manuals_examples_are_clean(void) {
    g_autofree char *page = read_source("docs/skins.md");
    g_auto(GStrv) blocks = g_strsplit(page, "```skin\n", -1);
    g_assert_cmpuint(g_strv_length(blocks), >, 5);
    g_free(support_write("parts.png",
                         "<svg xmlns='http://www.w3.org/2000/svg' width='256' height='64'/>"));
    g_free(support_write("backgrounds/night.png", SVG));
    g_free(support_write("sounds/tick.wav", ""));
    g_free(support_write("sounds/alarm.ogg", ""));
    g_free(support_write("fonts/score.png", SVG));
    g_free(support_write("fonts/score.fnt",
                         "info size=32\npage id=0 file=\"score.png\"\nchar id=48 xadvance=9\n"));
    for (char **block = blocks + 1; *block; block++) {
        *strstr(*block, "```") = '\0';
        g_autofree char *path = support_write("example.skin", *block);
        g_autoptr(ProgramRun) run = support_run("skin", "check", path, NULL);
        // An example need not draw every lane.
        g_autoptr(GRegex) lanes = g_regex_new("^.*never drawn.*\n", G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *others = g_regex_replace_literal(lanes, run->err, -1, 0, "", 0, NULL);
        g_assert_cmpstr(others, ==, "");
    }
}

static void test_the_reference_page_is_current(void) {
    g_autofree char *page = read_source("docs/skin-reference.md");
    g_autofree char *current = skin_reference(ALL_SCENES);
    if (strcmp(page, current) != 0)
        g_test_fail_printf("run: build/beatfall skin reference > docs/skin-reference.md");
}

// A scene leaves empty the slots of the shared lists that it does not have.
static void assert_names_are_sound(const SkinName *names, int count, int shared_end) {
    for (int slot = 0; slot < count; slot += MAX(names[slot].count, 1)) {
        const SkinName *name = &names[slot];
        if (!name->name && slot < shared_end)
            continue;
        g_assert_nonnull(name->name);
        g_assert_nonnull(name->doc);
        g_assert_cmpint(slot + name->count, <=, count);
        for (int other = slot + 1; other < count; other++) {
            bool overlaps = other < slot + name->count && names[other].name;
            if (overlaps ||
                (names[other].kind == name->kind && g_strcmp0(names[other].name, name->name) == 0))
                g_error("'%s' clashes with '%s'", names[other].name, name->name);
        }
        assert_names_are_sound(name->fields, name->field_count, 0);
    }
}

static void test_each_scenes_table_matches_its_enum(void) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_assert_cmpstr((*scene)->names[SKIN_SCENE_TIMER].name, ==, "scene");
        bool shares = (*scene)->name_count > PLAYER_NAMES_END &&
                      g_strcmp0((*scene)->names[CLOCK_YEAR].name, "clock_year") == 0;
        assert_names_are_sound((*scene)->names, (*scene)->name_count,
                               shares ? PLAYER_NAMES_END : 0);
    }
}

static bool rule_matches(const json_t *grammar, const char *rule, const char *text) {
    const json_t *entry = json_object_get(json_object_get(grammar, "repository"), rule);
    return g_regex_match_simple(json_string_value(json_object_get(entry, "match")), text, 0, 0);
}

static void test_the_grammar_knows_the_language(void) {
    g_autofree char *text = read_source("docs/editors/skin.tmLanguage.json");
    g_autoptr(json_t) grammar = json_loads(text, 0, NULL);
    for (Directive directive = 0; directive < DIRECTIVE_COUNT; directive++) {
        g_autofree char *line = g_strconcat("#", DIRECTIVES[directive].name, NULL);
        g_assert_true(rule_matches(grammar, "directive", line));
        g_assert_false(rule_matches(grammar, "color", line));
    }
    for (Easing easing = 0; easing < EASING_COUNT; easing++)
        g_assert_true(rule_matches(grammar, "easing", easing_name(easing)));
    for (Edit edit = 0; edit < EDIT_COUNT; edit++)
        g_assert_true(rule_matches(grammar, "keyword", EDITS[edit].usage));
    for (Local local = 0; local < LOCAL_COUNT; local++)
        g_assert_true(rule_matches(grammar, "local", LOCALS[local].name));
    g_assert_true(rule_matches(grammar, "function", "since(combo >= 100)"));
    g_assert_true(rule_matches(grammar, "element", "sound(\"tick.wav\")"));
    g_assert_true(rule_matches(grammar, "color", "#face"));
    g_assert_false(rule_matches(grammar, "directive", "#face"));
    g_assert_true(rule_matches(grammar, "element", "  image[a] {x: 1}"));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/skin/the-published-sample", test_the_published_sample);
    g_test_add_func("/skin/eval", test_eval);
    g_test_add_func("/skin/check", test_check_goes_on_after_a_bad_file);
    g_test_add_func("/skin/new", test_new_starts_from_the_default);
    g_test_add_func("/skin/given-as-a-file", test_one_scenes_file_leaves_the_others_alone);
    g_test_add_func("/skin/bundled", test_the_bundled_skins_are_clean);
    g_test_add_func("/skin/docs/examples", test_the_manuals_examples_are_clean);
    g_test_add_func("/skin/docs/reference", test_the_reference_page_is_current);
    g_test_add_func("/skin/docs/grammar", test_the_grammar_knows_the_language);
    g_test_add_func("/skin/scenes", test_each_scenes_table_matches_its_enum);
    g_test_add_func("/skin/empty-folder", test_check_names_what_a_folder_lacks);
    g_test_add_func("/skin/replay-slots", test_empty_replay_slots_are_no_flaw);
    g_test_add_func("/skin/table-level", test_a_headless_shot_has_the_table_level);
    return g_test_run();
}

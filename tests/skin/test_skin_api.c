// What the game asks of a skin besides drawing it, and what must hold for any skin.
#include "base/rng.h"
#include "skin/check.h"
#include "skin/compile/loader.h"
#include "skin/language.h"
#include "skin/names.h"
#include "stage.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static Skin *load_with(const char *text, const SkinSetup *setup, Diagnostics *diagnostics) {
    g_autofree char *path = support_scratch_path("play.skin");
    return skin_load_bytes(path, text, strlen(text), setup, diagnostics);
}

static Skin *load(const char *text) {
    SkinSetup setup = stage_setup();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Skin *skin = load_with(text, &setup, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return skin;
}

static char *messages_for(const char *text) {
    SkinSetup setup = stage_setup();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    skin_free(load_with(text, &setup, diagnostics));
    return diagnostics_format(diagnostics);
}

static void assert_draws(Skin *skin, const char *state, const char *expected) {
    g_autofree char *drawn = stage_draw(skin, state);
    g_assert_cmpstr(drawn, ==, expected);
}

static void test_directives_give_the_info(void) {
    g_free(
        support_write("base.skin", "#TITLE \"Base\"\n#AUTHOR \"A\"\n#CLOSE \"2.9\"\n#READY 1\n"));
    g_autoptr(Skin) skin = load("#title \"Mine\"\n#EXTENDS \"base.skin\"\n#READY \"1.5\"\n"
                                "#TYPE \"7keys\"\n#RESOLUTION \"sd\"\n"
                                "group { for $i in 1..3 { note($i) {} } }");
    const SkinInfo *info = skin_info(skin);
    g_assert_cmpstr(info->title, ==, "Mine");
    g_assert_cmpstr(info->author, ==, "A");
    g_assert_cmpfloat(info->close_s, ==, 2.9);
    g_assert_cmpfloat(info->ready_s, ==, 1.5);
    g_assert_cmpfloat(info->fade_out_s, ==, 0);
    g_assert_cmpfloat(info->width, ==, 640);
    g_assert_cmpfloat(info->height, ==, 480);
    g_assert_cmphex(info->modes, ==, 1U << MODE_5K | 1U << MODE_7K);
    g_assert_cmphex(info->drawn_lanes, ==, 0xe);
    g_assert_cmpint(info->element_count, ==, 3);
}

static void test_choices_list_their_candidates(void) {
    const char *files[] = {"notes/b.png", "notes/A.PNG", "notes/c.txt", "other/notes/d.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        g_free(support_write(files[i], "1x1"));
    g_autoptr(Skin) skin = load("#OPTION \"Side\", $a: \"Left\", $b: \"Right\"\n"
                                "#FILE \"Notes\", $n: \"notes\\\\.*\\.png\", \"notes/b.png\"\n");
    const SkinInfo *info = skin_info(skin);
    g_assert_cmpint(info->choice_count, ==, 2);
    g_assert_cmpstr(info->choices[0].chosen, ==, "Left");
    g_auto(GStrv) labels = skin_choice_candidates(&info->choices[0]);
    g_auto(GStrv) paths = skin_choice_candidates(&info->choices[1]);
    g_assert_cmpstrv(labels, ((const char *[]){"Left", "Right", NULL}));
    g_assert_cmpstrv(paths, ((const char *[]){"notes/A.PNG", "notes/b.png", NULL}));
}

static void test_a_number_setting_tells_its_range(void) {
    g_autoptr(Skin) skin = load("#NUMBER \"Size\", $size: 1.5, 0.5..2, 0.25\n");
    const SkinChoice *choice = &skin_info(skin)->choices[0];
    g_assert_true(choice->is_number && choice->min == 0.5 && choice->max == 2);
    g_assert_cmpfloat(choice->step, ==, 0.25);
    g_assert_cmpstr(choice->initial, ==, "1.5");

    g_autofree char *path =
        support_write("play.skin", "#NUMBER \"N\", $n: 0, 0..2\n$a = [1, 2][$n]");
    SkinSetup setup = stage_setup();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(skin_check(path, &setup, diagnostics));
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, "the index 2 is outside");
}

static void test_a_turned_button_is_clicked_where_it_is_seen(void) {
    g_autoptr(Skin) skin =
        load("group {x: 100, y: 100, angle: 90, button(id: back) {w: 40, h: 10}}");
    assert_draws(skin, "", "");
    SkinHit hit;
    g_assert_false(skin_hit(skin, (DrawPoint){130, 105}, &hit));
    g_assert_true(skin_hit(skin, (DrawPoint){95, 130}, &hit));
    g_assert_cmpfloat_with_epsilon(hit.within.x, 0.75, 1e-5);
}

static int banners_asked_by(const char *text) {
    g_autoptr(Skin) skin = load(text);
    g_autoptr(Stage) stage = stage_new("songs=3,0");
    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(skin, stage_state(stage), list);
    return stage_banners_asked(stage);
}

static void test_only_a_skin_with_banners_asks_for_them(void) {
    g_assert_cmpint(banners_asked_by("list(id: songs) {image[stagefile]}"), ==, 0);
    g_assert_cmpint(banners_asked_by("list(id: songs) {rect <row.banner>}"), ==, 3);
}

static void test_clicks_find_the_topmost_target(void) {
    g_autoptr(Skin) skin =
        load("group {x: 100, w: 80, h: 25, clip: true,\n"
             "  list(songs, rows: 3) {w: 100, h: 10, button(row.play) {w: 20, h: 10}}}\n"
             "button(back) {x: 170, w: 40, h: 5}");
    assert_draws(skin, "songs=50,20", "clip 100 0 80 25\nno clip\n");
    SkinHit hit;
    g_assert_true(skin_hit(skin, (DrawPoint){150, 15}, &hit));
    g_assert_cmpint(hit.list, ==,
                    names_find(scene_names(&STAGE_SCENE), SKIN_LIST, "songs", NO_INDEX));
    g_assert_cmpint(hit.row, ==, 20);
    g_assert_cmpint(hit.row_button, ==, -1);
    g_assert_true(skin_hit(skin, (DrawPoint){105, 22}, &hit));
    g_assert_cmpint(hit.row, ==, 21);
    g_assert_cmpstr(STAGE_SCENE.names[hit.list].fields[hit.row_button].name, ==, "play");
    g_assert_cmpfloat(hit.within.x, ==, 0.25);
    g_assert_true(skin_hit(skin, (DrawPoint){175, 2}, &hit));
    g_assert_cmpstr(STAGE_SCENE.names[hit.button].name, ==, "back");
    g_assert_cmpint(hit.row, ==, -1);
    g_assert_false(skin_hit(skin, (DrawPoint){150, 27}, &hit));
}

static void note_view(void *out, const SkinElementView *view) {
    DrawRect bounds = view->bounds;
    g_string_append_printf(out, "%s:%d %g %g a=%g [%g %g %g %g] %s\n", view->kind, view->line,
                           view->x, view->h, view->a, bounds.x, bounds.y, bounds.w, bounds.h,
                           view->text ? view->text : "-");
}

static void test_inspecting_gives_lines_and_bounds(void) {
    g_autoptr(Skin) skin = load("group {x: 10, a: 51,\n text(title) {x: 30, h: 10, ax: right}}\n"
                                "rect <auto> {w: 1, h: 1}\n"
                                "rect {w: 20, h: 10, angle: 90}");
    g_autoptr(Stage) stage = stage_new("title=abcd");
    g_autoptr(GString) out = g_string_new(NULL);
    skin_inspect(skin, stage_state(stage), note_view, out);
    g_assert_cmpstr(out->str, ==,
                    "text:2 40 10 a=51 [20 0 20 10] abcd\nrect:4 0 10 a=255 [-10 0 10 20] -\n");
}

static const char *translate(void *data, const char *label) {
    return strcmp(label, "{combo} notes") == 0 ? "ノーツ {combo}"
           : strcmp(label, "7k") == 0          ? "七"
                                               : label;
}

static void test_labels_are_translated_but_not_compared_so(void) {
    SkinSetup setup = stage_setup();
    setup.translate = translate;
    g_autoptr(Skin) skin =
        load_with("text('{combo} notes') if $mode == '7k' { text('7k') }", &setup, NULL);
    assert_draws(skin, "combo=3", "text \"ノーツ 3\"\ntext \"七\"\n");
}

static void note_dependency(void *names, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(names, "%s ", name);
}

static void test_a_broken_skin_still_names_its_files(void) {
    g_free(support_write("part.inc", "[a] = \"a.png\"\nimage[a]\nrect {"));
    g_autoptr(GString) names = g_string_new(NULL);
    SkinSetup setup = stage_setup();
    setup.data = names;
    setup.depends_on = note_dependency;
    g_assert_null(load_with("#INCLUDE \"part.inc\"\n#INCLUDE \"gone.inc\"", &setup, NULL));
    g_assert_cmpstr(names->str, ==, "play.skin part.inc gone.inc a.png ");
}

static void test_a_message_quotes_its_line(void) {
    g_autofree char *messages = messages_for("// 曲\r\ntext(\"曲 {titel}\")\r\n");
    assert_contains(messages,
                    "play.skin:2:10: warning: unknown text 'titel'; did you mean 'title'?\n");
    assert_contains(messages, "text(\"曲 {titel}\")\n");
}

static void test_files_as_people_save_them(void) {
    static const char *const SPELLINGS[] = {
        "#DEFINE $a\n#IF $a\ntext(\"表\") {x: 1.5}\n#ENDIF\n",
        "\xef\xbb\xbf#DEFINE $a\r\n#IF $a // c\r\ntext(\"表\") {x: 1.5}\r\n#ENDIF",
        "\t#define\t$a\r\r#If $a\rtext(\"表\")　{x:\r1.5}\r#endif\r",
        "#DEFINE $a\n#IF $a\ntext(\"\x95\x5c\") {x: 1.5} // \x83\x5c\n#ENDIF\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        g_autoptr(Skin) skin = load(SPELLINGS[i]);
        assert_draws(skin, "", "text \"表\" 1.5 0 20\n");
    }
    g_autofree char *messages = messages_for("\xff\xfer");
    assert_contains(messages, "error: the file is UTF-16");
}

static void test_a_pipe_is_not_opened(void) {
    g_autofree char *pipe = support_scratch_path("pipe");
    if (!support_make_pipe(pipe))
        return;
    g_autofree char *messages = messages_for("#INCLUDE \"pipe\"\n[a] = \"pipe\"\nimage[a]");
    assert_contains(messages, "warning: cannot find the file 'pipe'");
    assert_contains(messages, "warning: cannot find the image 'pipe'");
}

static void test_text_that_is_not_utf8_is_cut(void) {
    g_autoptr(Skin) skin = load("text(title)");
    assert_draws(skin, "title=ab\xf0\x9f", "text \"ab\"\n");
}

static char *messages_for_nesting(const char *const parts[3], int depth) {
    g_autoptr(GString) text = g_string_new(parts[0]);
    for (int i = 0; i < 2 * depth; i++)
        g_string_append_printf(text, "%s%s", i == depth && *parts[0] ? "1" : "",
                               parts[1 + i / depth]);
    return messages_for(text->str);
}

static void test_nesting_is_limited(void) {
    static const char *const FORMS[][3] = {
        {"$a = ", "(", ")"},    {"$a = ", "[", "]"},  {"$a = ", "-", ""},
        {"$a = ", "abs(", ")"}, {"", "group {", "}"}, {"", "#IF 1\n", "#ENDIF\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        // The assigned value is itself a level.
        int most = LIMIT_NESTING - (*FORMS[i][0] != '\0');
        g_autofree char *at_limit = messages_for_nesting(FORMS[i], most);
        g_autofree char *past = messages_for_nesting(FORMS[i], most + 1);
        g_autofree char *far_past = messages_for_nesting(FORMS[i], 10000);
        g_assert_cmpstr(at_limit, ==, "");
        assert_contains(past, "nested too deeply (the limit is 100 levels)");
        assert_contains(far_past, "nested too deeply (the limit is 100 levels)");
    }
}

static void test_loops_and_elements_are_limited(void) {
    skin_free(load("for $i in 1.." G_STRINGIFY(LIMIT_SKIN_LOOP_TURNS) " {}"));
    g_autofree char *turns = messages_for("for $i in 0.." G_STRINGIFY(LIMIT_SKIN_LOOP_TURNS) " {}");
    assert_contains(turns, "too many");
    skin_free(load("for $i in 1.." G_STRINGIFY(LIMIT_SKIN_ELEMENTS) " { rect }"));
    g_autofree char *elements =
        messages_for("for $i in 0.." G_STRINGIFY(LIMIT_SKIN_ELEMENTS) " { rect }");
    assert_contains(elements, "too many elements");
}

static void test_check_tries_each_mode_and_option(void) {
    g_autofree char *path = support_write("play.skin", "#OPTION \"A\", $a: \"A\", $b: \"B\"\n"
                                                       "rect <always>\n"
                                                       "if $b { rect <only_b> }\n"
                                                       "if $double { rect <only_double> }\n"
                                                       "for $lane in 0..7 { note($lane) {} }");
    SkinSetup setup = stage_setup();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_check(path, &setup, diagnostics);
    g_assert_cmpint(skin_info(skin)->element_count, ==, 9);
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, "'only_b'");
    assert_contains(messages, "'only_double'");
    assert_contains(messages, "lanes 8, 9 of 9k are never drawn");
    assert_contains(messages, "lanes 10, 11, 12, 13, 14, 15, 16, 17 of 14k are never drawn");
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 6);
}

static void write_expression(GString *out, Rng *rng, int depth) {
    static const char *const LEAVES[] = {"$g", "$c", "0", "1", "2.5", "7"};
    static const char *const FORMS[] = {
        "(@ + @)",       "(@ - @)",
        "(@ * @)",       "(@ / @)",
        "(@ % @)",       "(@ < @)",
        "(@ == @)",      "(@ && @)",
        "(@ || @)",      "(!@)",
        "(@ ? @ : @)",   "max(@, @)",
        "[@, @][@ > 1]", "((@) {0: @, 3: @})",
    };
    if (depth == 0) {
        g_string_append(out, LEAVES[rng_below(rng, G_N_ELEMENTS(LEAVES))]);
        return;
    }
    for (const char *at = FORMS[rng_below(rng, G_N_ELEMENTS(FORMS))]; *at; at++) {
        if (*at == '@')
            write_expression(out, rng, depth - 1);
        else
            g_string_append_c(out, *at);
    }
}

static void test_folding_changes_no_value(void) {
    Rng rng = rng_new(1);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (int i = 0; i < 300; i++) {
        g_string_append(texts, "text('{");
        write_expression(texts, &rng, 3);
        g_string_append(texts, ":.6}')\n");
    }
    g_autofree char *live_text = g_strconcat("$g = gauge $c = combo\n", texts->str, NULL);
    g_autofree char *folded_text = g_strconcat("$g = 1.25 $c = -3\n", texts->str, NULL);
    g_autoptr(Skin) live = load(live_text);
    g_autoptr(Skin) folded = load(folded_text);
    g_autofree char *expected = stage_draw(live, "gauge=1.25 combo=-3");
    assert_draws(folded, "", expected);
}

static void write_element(GString *out, Rng *rng, Kind kind) {
    static const char *const VALUES[] = {
        "gauge", "-gauge", "1 / gauge", "gauge * gauge - gauge * gauge", "0", "3", "-3"};
    static const char *const STARTS[KIND_COUNT] = {
        [KIND_TEXT] = "title,",   [KIND_NUMBER] = "gauge,", [KIND_BARGRAPH] = "gauge,",
        [KIND_SLIDER] = "gauge,", [KIND_JUDGE] = "gauge,",  [KIND_GRAPH] = "density,",
        [KIND_LIST] = "songs,",   [KIND_NOTE] = "1,",
    };
    Bracket bracket = KINDS[kind].bracket;
    bool has_picture = bracket == BRACKET_PICTURE || bracket == BRACKET_OPTIONAL_PICTURE;
    g_autoptr(GString) braces = g_string_new(NULL);
    g_string_append_printf(out, "%s%s(%s%s", KINDS[kind].name, has_picture ? "[a]" : "",
                           STARTS[kind] ? STARTS[kind] : "", has_picture ? "nx: 10," : "");
    for (Param param = 0; param < PARAM_COUNT; param++) {
        const ParamSpec *spec = &PARAMS[param];
        GString *list = param < PARAM_FIRST_IN_PARENTHESES ? braces : out;
        const char *value = VALUES[rng_below(rng, G_N_ELEMENTS(VALUES))];
        if (!param_belongs_to(param, kind) || rng_below(rng, 2) == 0)
            continue;
        if (spec->takes == TAKES_NUMBER || spec->takes == TAKES_TIMER)
            g_string_append_printf(list, "%s: %s,", spec->name, value);
        else if (spec->takes == TAKES_WORD)
            g_string_append_printf(list, "%s: %s + %s,", spec->name, spec->words[0].name, value);
    }
    g_string_append_printf(out, ") {%s %s}\n", braces->str,
                           KINDS[kind].holds_elements ? "rect {w: 1, h: 1}" : "");
}

static void test_any_numbers_give_a_finite_frame(void) {
    g_free(support_write("a.png", "100x100"));
    Rng rng = rng_new(2);
    g_autoptr(GString) text = g_string_new("[a] = 'a.png'\n");
    for (int i = 0; i < 40 * KIND_COUNT; i++) {
        if (i % KIND_COUNT >= KIND_IMAGE)
            write_element(text, &rng, (Kind)(i % KIND_COUNT));
    }
    SkinSetup setup = stage_setup();
    g_autoptr(Skin) skin = load_with(text->str, &setup, NULL);
    g_assert_nonnull(skin);
    static const char *const GAUGES[] = {"2", "1e300", "1e-300", "-1e18", "inf", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(GAUGES); i++) {
        g_autofree char *state = g_strdup_printf("gauge=%s title='a b c' density=1,2 songs=3,1 "
                                                 "bga=9x9 long=1,0.2,0.4 bar=0.5 pointer=1,1",
                                                 GAUGES[i]);
        g_autofree char *drawn = stage_draw(skin, state);
        assert_contains(drawn, "picture");
        g_assert_null(strstr(drawn, "nan"));
        g_assert_null(strstr(drawn, "inf"));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/skin/directives-give-the-info", test_directives_give_the_info);
    g_test_add_func("/skin/choices-list-their-candidates", test_choices_list_their_candidates);
    g_test_add_func("/skin/clicks-find-the-topmost-target", test_clicks_find_the_topmost_target);
    g_test_add_func("/skin/inspecting", test_inspecting_gives_lines_and_bounds);
    g_test_add_func("/skin/translating", test_labels_are_translated_but_not_compared_so);
    g_test_add_func("/skin/dependencies", test_a_broken_skin_still_names_its_files);
    g_test_add_func("/skin/a-message-quotes-its-line", test_a_message_quotes_its_line);
    g_test_add_func("/skin/files-as-people-save-them", test_files_as_people_save_them);
    g_test_add_func("/skin/a-pipe-is-not-opened", test_a_pipe_is_not_opened);
    g_test_add_func("/skin/text-that-is-not-utf8", test_text_that_is_not_utf8_is_cut);
    g_test_add_func("/skin/limits/nesting", test_nesting_is_limited);
    g_test_add_func("/skin/limits/loops-and-elements", test_loops_and_elements_are_limited);
    g_test_add_func("/skin/check", test_check_tries_each_mode_and_option);
    g_test_add_func("/skin/property/folding", test_folding_changes_no_value);
    g_test_add_func("/skin/property/finite-frames", test_any_numbers_give_a_finite_frame);
    g_test_add_func("/skin/number-setting", test_a_number_setting_tells_its_range);
    g_test_add_func("/skin/turned-button", test_a_turned_button_is_clicked_where_it_is_seen);
    g_test_add_func("/skin/row-pictures", test_only_a_skin_with_banners_asks_for_them);
    return g_test_run();
}

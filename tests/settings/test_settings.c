#include "base/files.h"
#include "base/own_data.h"
#include "base/paths.h"
#include "settings/settings.h"
#include "support/support.h"

static void test_every_default_is_valid(void) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = setting_get(id);
        g_autofree char *normal = setting_normalise(setting, setting->initial, NULL);
        g_assert_cmpstr(normal, ==, setting->initial);
        SettingId found = SETTING_COUNT;
        g_assert_true(setting_find(setting->key, &found, NULL));
        g_assert_cmpint(found, ==, id);
    }
}

static void test_file_as_notepad_saves_it(void) {
    g_autofree char *path = support_write(
        "settings.ini", "\xEF\xBB\xBF[Lane]\r\n\tGreen_Number=290\r\nlift_on = Yes\r\n\r\n"
                        "[library]\r\nfolders = C:\\bms\\new\r\nfolders = \"/曲; b\"\r\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(path, diagnostics);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 290);
    g_assert_true(settings_is_on(settings, SETTING_LANE_LIFT_ON));
    g_assert_cmpstr(settings_text(settings, SETTING_LIBRARY_FOLDERS), ==, "C:\\bms\\new\n/曲; b");
}

static void test_bad_lines_are_named_and_kept(void) {
    g_autofree char *path = support_write(
        "settings.ini", "# mine\n[lane]\nnonsense\ncover = 2000\ngreen_numbr = 1\nlift = 50\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(path, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, "settings.ini:3:1: warning: expected");
    assert_contains(messages, "settings.ini:4:1: warning: lane.cover cannot be '2000'");
    assert_contains(messages, "did you mean 'lane.green_number'");
    g_assert_cmpint(settings_int(settings, SETTING_LANE_LIFT), ==, 50);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_COVER), ==, 200);

    settings_step(settings, SETTING_LANE_LIFT, 1);
    settings_step(settings, SETTING_PLAY_GAUGE, -1);
    g_assert_true(settings_save(settings, NULL));
    g_autofree char *saved = file_read(path, 1000, NULL, NULL);
    g_assert_cmpstr(saved, ==,
                    "# mine\n[lane]\nnonsense\ncover = 2000\ngreen_numbr = 1\nlift = 60\n\n"
                    "[play]\ngauge = hazard\n");
}

static void test_two_writers_keep_each_others_changes(void) {
    g_autoptr(Settings) game = settings_load(NULL, NULL);
    g_autoptr(Settings) tool = settings_load(NULL, NULL);
    settings_set_number(game, SETTING_LANE_COVER, 333.4);
    settings_set_skin_choice(game, "x/play", "[audio]\na=b", "Left\n[play]");
    g_assert_true(settings_list_add(tool, SETTING_LIBRARY_FOLDERS, "/songs", NULL));
    g_assert_true(settings_save(tool, NULL));
    g_assert_true(settings_save(game, NULL));

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) both = settings_load(NULL, diagnostics);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_assert_cmpint(settings_int(both, SETTING_LANE_COVER), ==, 333);
    g_assert_cmpstr(settings_text(both, SETTING_LIBRARY_FOLDERS), ==, "/songs");
    g_assert_cmpstr(settings_skin_choice(both, "x/play", "[audio]\na=b"), ==, "Left [play]");
}

static void test_commands(void) {
    g_autoptr(ProgramRun) set = support_run("settings", "set", "timing.audio_offset", "-12", NULL);
    g_assert_cmpint(set->status, ==, 0);
    g_autoptr(ProgramRun) get = support_run("settings", "get", "timing.audio_offset", NULL);
    g_assert_cmpstr(get->out, ==, "-12\n");
    g_autoptr(ProgramRun) bad = support_run("settings", "set", "play.gauge", "soft", NULL);
    g_assert_cmpint(bad->status, ==, 1);
    assert_contains(bad->err, "normal, assist, easy");
    g_autoptr(ProgramRun) list = support_run("settings", "list", "--json", NULL);
    g_assert_cmpuint(json_array_size(list->lines), ==, SETTING_COUNT);
}

static void test_keys_are_checked(void) {
    g_autoptr(ProgramRun) bad = support_run("settings", "set", "keys.7k", "1=zz", NULL);
    g_assert_cmpint(bad->status, ==, 1);
    assert_contains(bad->err, "\"zz\" is not a control");
    g_autoptr(ProgramRun) get = support_run("settings", "get", "keys.7k", NULL);
    g_assert_cmpstr(get->out, ==, "default\n");
    g_autoptr(ProgramRun) pasted =
        support_run("settings", "set", "keys.7k", "piano\u00a0S=a", NULL);
    g_assert_cmpint(pasted->status, ==, 0);
}

static void test_file_as_people_type_it(void) {
    g_autofree char *path = support_write(
        "settings.ini", "library.folders = /old\n[lane]\ngreen_number\u00a0=\u3000２９０\ncover = "
                        "150 ; mine\n[display]\nlanguage = ｊａ # 日本語\nskin = #1; best\n");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(path, diagnostics);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 290);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_COVER), ==, 150);
    g_assert_cmpstr(settings_text(settings, SETTING_DISPLAY_LANGUAGE), ==, "ja");
    g_assert_cmpstr(settings_text(settings, SETTING_DISPLAY_SKIN), ==, "#1; best");

    settings_list_remove(settings, SETTING_LIBRARY_FOLDERS, "/old");
    g_assert_true(settings_save(settings, NULL));
    g_autoptr(Settings) again = settings_load(path, diagnostics);
    g_assert_cmpstr(settings_text(again, SETTING_LIBRARY_FOLDERS), ==, "");
}

// Japanese skins indent their titles and pad their labels with wide blanks.
static void test_skin_choices_keep_their_blanks(void) {
    static const char *const CHOICES[][2] = {
        {"\u3000レーン幅\u3000", "\u3000広い"}, {" Side ", "1P "}, {"---", " "}, {"", "untitled"}};
    g_autofree char *path = support_scratch_path("settings.ini");
    g_autoptr(Settings) settings = settings_load(path, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CHOICES); i++)
        settings_set_skin_choice(settings, "[pack]/7.luaskin", CHOICES[i][0], CHOICES[i][1]);
    g_assert_true(settings_save(settings, NULL));
    g_autoptr(Settings) again = settings_load(path, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CHOICES); i++)
        g_assert_cmpstr(settings_skin_choice(again, "[pack]/7.luaskin", CHOICES[i][0]), ==,
                        CHOICES[i][1]);
}

static void test_each_mode_has_its_skin(void) {
    SettingId id = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_assert_true(setting_find_skin("play", mode, &id));
        g_assert_cmpint(id, ==, SETTING_SKINS_PLAY_5K + mode);
        g_assert_true(setting_find_skin("result", mode, &id));
        g_assert_cmpint(id, ==, SETTING_SKINS_RESULT);
    }
    g_assert_false(setting_find_skin("overlay", MODE_7K, &id));
}

static void test_manual(void) {
    g_autofree char *path = support_source_path("docs/settings.md");
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    g_autoptr(ProgramRun) table = support_run("settings", "list", "--markdown", NULL);
    assert_contains(table->out, "| `lane.green_number` | 300 |");
    if (!g_str_has_suffix(page, table->out))
        g_test_fail_printf(
            "end docs/settings.md with what `beatfall settings list --markdown` prints");

    const char *start = strstr(page, "```ini\n") + strlen("```ini\n");
    g_autofree char *example = support_write_bytes("example.ini", start, strcspn(start, "`"));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(example, diagnostics);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 290);
    g_assert_cmpstr(settings_text(settings, SETTING_LIBRARY_FOLDERS), ==, "~/bms\n/mnt/songs");
    g_assert_cmpstr(settings_skin_choice(settings, "default/play", "Lane position"), ==, "Centre");
}

static void assert_get(const char *key, const char *line) {
    g_autoptr(ProgramRun) get = support_run("settings", "get", key, NULL);
    g_assert_cmpstr(get->out, ==, line);
}

static int set(const char *key, const char *value) {
    g_autoptr(ProgramRun) run = support_run("settings", "set", key, value, NULL);
    return run->status;
}

static void test_each_mode_has_its_own_values(void) {
    g_assert_cmpint(set("lane.cover", "250"), ==, 0);
    g_assert_cmpint(set("14K.lane.cover", "400"), ==, 0);
    assert_get("14k.lane.cover", "400\n");
    assert_get("9k.lane.cover", "250\n");
    assert_get("lane.cover", "250\n");
    g_assert_cmpint(set("14k.audio.buffer", "64"), ==, 1);
    g_assert_cmpint(set("5k.play.order", "3614257"), ==, 1);
    g_assert_cmpint(set("lane.cover", "250"), ==, 0);
    assert_get("14k.lane.cover", "250\n");

    g_autofree char *path =
        support_write("by-hand.ini", "[14k]\nlane.cover = 1\n[lane]\ncover = 2\n");
    g_autoptr(Settings) settings = settings_load(path, NULL);
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_LANE_COVER, MODE_14K), ==, "1");
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_LANE_COVER, MODE_10K), ==, "2");
}

static void test_a_profile_needs_one_line_of_name(void) {
    if (support_skips_on_windows("the tests cannot pass such an argument to a program"))
        return;
    const char *const names[] = {"a\n", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ProgramRun) add = support_run("profiles", "add", names[i], NULL);
        g_assert_cmpint(add->status, ==, 1);
    }
}

static void test_profiles_keep_apart(void) {
    g_assert_cmpint(set("lane.cover", "250"), ==, 0);
    const char *const names[] = {"Hana", "hana", "MAIN", "../up", "nul", "a.b"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ProgramRun) add = support_run("profiles", "add", names[i], NULL);
        g_assert_cmpint(add->status, ==, i > 0);
    }
    g_autoptr(ProgramRun) unknown = support_run("--profile", "ken", "settings", "list", NULL);
    assert_contains(unknown->err, "no profile 'ken'");
    g_autoptr(ProgramRun) copied =
        support_run("--profile=hana", "settings", "get", "lane.cover", NULL);
    g_assert_cmpstr(copied->out, ==, "250\n");
    support_run_free(support_run("--profile", "Hana", "settings", "set", "lane.cover", "7", NULL));
    assert_get("lane.cover", "250\n");

    g_autofree char *chart = support_write("a.bms", "#BPM 120\n#00111:01\n");
    g_autofree char *keys = support_write("keys.txt", "2.0 1 down\n2.1 1 up\n");
    g_autoptr(ProgramRun) play =
        support_run("--profile", "Hana", "play", chart, "--headless", "--input", keys, NULL);
    g_assert_cmpint(play->status, ==, 0);
    g_autofree char *hers = paths_data("profiles/Hana/scores.db");
    g_autofree char *backups = paths_data("profiles/Hana/scores-backups");
    g_autofree char *firsts = paths_data("scores.db");
    g_assert_true(g_file_test(hers, G_FILE_TEST_EXISTS) &&
                  g_file_test(backups, G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test(firsts, G_FILE_TEST_EXISTS));
    g_assert_true(own_data_includes(hers));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/settings/defaults", test_every_default_is_valid);
    g_test_add_func("/settings/notepad", test_file_as_notepad_saves_it);
    g_test_add_func("/settings/bad-lines", test_bad_lines_are_named_and_kept);
    g_test_add_func("/settings/two-writers", test_two_writers_keep_each_others_changes);
    g_test_add_func("/settings/commands", test_commands);
    g_test_add_func("/settings/keys", test_keys_are_checked);
    g_test_add_func("/settings/typed", test_file_as_people_type_it);
    g_test_add_func("/settings/manual", test_manual);
    g_test_add_func("/settings/skin-choices-keep-their-blanks",
                    test_skin_choices_keep_their_blanks);
    g_test_add_func("/settings/each-mode-has-its-skin", test_each_mode_has_its_skin);
    g_test_add_func("/settings/per_mode", test_each_mode_has_its_own_values);
    g_test_add_func("/settings/profile-names", test_a_profile_needs_one_line_of_name);
    g_test_add_func("/settings/profiles", test_profiles_keep_apart);
    return g_test_run();
}

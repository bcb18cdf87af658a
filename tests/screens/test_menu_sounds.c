// What is heard in the menus, mixed from the virtual speaker.
#include "songs.h"

#include <math.h>

// The loudest sample of the next moments, which pass with no frame.
static double peak(App *app, double seconds) {
    size_t frames = (size_t)(seconds * speaker_rate_hz(app_speaker(app)));
    g_autofree float *stereo = g_new(float, 2 * frames);
    speaker_render(app_speaker(app), stereo, frames);
    double loudest = 0;
    for (size_t i = 0; i < 2 * frames; i++)
        loudest = MAX(loudest, fabs(stereo[i]));
    return loudest;
}

static double peak_after(App *app, const char *keys) {
    driver_queue_keys(keys);
    app_frame(app);
    return peak(app, 0.2);
}

static App *open_with(const char *skin, SettingId volume) {
    App *app = driver_open(skin);
    songs_drop_reference(app);
    settings_set_number(app_settings(app), volume, 100);
    driver_wait(app, 0.5);
    return app;
}

// A steady level, by which a test knows the file.
static void write_sound(const char *name, float level) {
    enum { FRAMES = 4410 };
    g_autofree char *path = support_write(name, "");
    g_autoptr(GByteArray) file = g_byte_array_new();
    static const char HEADER[] = ".snd\0\0\0\x18\xff\xff\xff\xff\0\0\0\x02\0\0\xac\x44\0\0\0\x01";
    g_byte_array_append(file, (const guint8 *)HEADER, sizeof HEADER - 1);
    for (int i = 0; i < FRAMES; i++)
        g_byte_array_append(file, &(guint8){(guint8)(level * 128)}, 1);
    g_assert_true(g_file_set_contents(path, (char *)file->data, file->len, NULL));
}

static void test_a_press_is_heard_unless_turned_off(void) {
    g_autoptr(App) app = open_with(NULL, SETTING_AUDIO_MENU_VOLUME);
    g_assert_cmpfloat(peak(app, 0.2), ==, 0);
    double full = peak_after(app, "down");
    g_assert_cmpfloat_with_epsilon(20 * log10(full), -17, 2);
    settings_set_number(app_settings(app), SETTING_AUDIO_MENU_VOLUME, 50);
    g_assert_cmpfloat_with_epsilon(peak_after(app, "down"), full / 2, 0.005);
    settings_set_number(app_settings(app), SETTING_AUDIO_MENU_VOLUME, 0);
    g_assert_cmpfloat(peak_after(app, "down"), ==, 0);
}

static void test_the_music_gives_way(void) {
    g_autoptr(App) app = open_with(NULL, SETTING_AUDIO_MUSIC_VOLUME);
    driver_wait(app, 3);
    g_assert_cmpfloat(peak(app, 0.3), >, 0.03);
    driver_press(app, "f1");
    driver_wait(app, 0.5);
    g_assert_cmpfloat(peak(app, 0.3), ==, 0);
}

static void test_a_song_has_only_its_own_sounds(void) {
    g_autoptr(App) app = open_with(NULL, SETTING_AUDIO_MENU_VOLUME);
    driver_queue_keys("return");
    driver_wait_for_scene(app, "decide");
    app_frame(app);
    g_assert_cmpfloat(peak(app, 0.2), >, 0.1);
    driver_wait_for_scene(app, "play");
    driver_wait(app, 0.4);
    g_assert_cmpfloat(peak_after(app, "down"), ==, 0);
    songs_play_reference(app, 0, 4.2);
    driver_wait_for_scene(app, "result");
    app_frame(app);
    g_assert_cmpfloat(peak(app, 0.5), >, 0.1);
}

static void test_a_set_comes_before_a_skin_and_that_before_ours(void) {
    write_sound("set/SCRATCH.wav", 0.5F);
    write_sound("skin/menu-sounds/scratch.wav", 0.25F);
    write_sound("skin/menu-sounds/o-change.ogg", 0.25F);
    g_autofree char *skin_file = support_write("skin/play.skin", "#EXTENDS \"default\"\n");
    g_autofree char *skin = g_path_get_dirname(skin_file);
    g_autofree char *sets = g_strdup_printf("%s/../nowhere; %s/../set", skin, skin);
    g_autoptr(App) app = open_with(skin, SETTING_AUDIO_MENU_VOLUME);
    g_assert_true(settings_set(app_settings(app), SETTING_AUDIO_SOUND_SET, sets, NULL));
    app_apply_settings(app);
    driver_wait(app, 0.2);
    assert_sees(app, "nowhere: There is no such folder of sounds.");
    g_assert_cmpfloat_with_epsilon(peak_after(app, "down"), 0.5, 0.01);
    g_assert_cmpfloat_with_epsilon(peak_after(app, "tab"), 0.25, 0.01);
    g_assert_cmpfloat_with_epsilon(20 * log10(peak_after(app, "escape")), -15, 2);
}

static void test_song_selects_pack_brings_its_sets(void) {
    write_sound("pack/Sound/魔女/Scratch.wav", 0.25F);
    write_sound("pack/bgm/artist/tune/decide.wav", 0.5F);
    write_sound("pack/bgm/artist/unused/other.wav", 0.75F);
    g_free(support_write("pack/README.md", ""));
    g_autofree char *skin = support_write("pack/select/select.json", "{\"type\": 5}");
    g_autoptr(App) app = open_with(NULL, SETTING_AUDIO_MENU_VOLUME);
    g_assert_true(settings_set(app_settings(app), SETTING_SKINS_SELECT, skin, NULL));
    app_apply_settings(app);
    driver_wait(app, 0.2);
    g_assert_cmpfloat_with_epsilon(peak_after(app, "down"), 0.25, 0.01);
    app_play_sound(app, MENU_SOUND_DECIDE);
    app_frame(app);
    g_assert_cmpfloat_with_epsilon(peak(app, 0.2), 0.5, 0.02);
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/menu-sounds/press", test_a_press_is_heard_unless_turned_off);
    g_test_add_func("/menu-sounds/music", test_the_music_gives_way);
    g_test_add_func("/menu-sounds/song", test_a_song_has_only_its_own_sounds);
    g_test_add_func("/menu-sounds/sets", test_a_set_comes_before_a_skin_and_that_before_ours);
    g_test_add_func("/menu-sounds/pack", test_song_selects_pack_brings_its_sets);
    return g_test_run();
}

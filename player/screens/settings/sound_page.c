#include "screens/settings/page.h"
#include "screens/settings/tones.h"
#include "session/preferences.h"

#include "base/paths.h"

#include <glib/gi18n.h>

typedef struct {
    SoundBank *test, *click;
} SoundPage;

static void clear_state(void *state) {
    SoundPage *page = state;
    g_clear_pointer(&page->test, sound_bank_unref);
    g_clear_pointer(&page->click, sound_bank_unref);
}

static void play_test(Menu *menu, const Row *row) {
    SoundPage *page = page_state(menu);
    Speaker *speaker = app_speaker(menu->screen.app);
    page_apply_changes(menu);
    if (!page->test)
        page->test = tones_test(speaker_rate_hz(speaker));
    speaker_play(speaker, page->test, 0, (Playback){.bus = BUS_PREVIEW, .gain = 1});
}

// A volume clicks as loudly as it now is.
static void changed(Menu *menu, SettingId id) {
    SoundPage *page = page_state(menu);
    Settings *settings = app_settings(menu->screen.app);
    Speaker *speaker = app_speaker(menu->screen.app);
    if (id == SETTING_AUDIO_HOST_API) // the device was one of the old API's
        settings_set(settings, SETTING_AUDIO_DEVICE, "", NULL);
    if (id < SETTING_AUDIO_MASTER_VOLUME || id > SETTING_AUDIO_EFFECT_VOLUME)
        return;
    if (!page->click)
        page->click = tones_click(speaker_rate_hz(speaker));
    preferences_apply_volumes(settings, speaker);
    float gain = id == SETTING_AUDIO_MASTER_VOLUME ? 1 : (float)settings_number(settings, id) / 100;
    speaker_play(speaker, page->click, 0, (Playback){.bus = BUS_PREVIEW, .gain = gain});
}

// PortAudio sees new devices only once every stream is closed.
static void look_again(Menu *menu, const Row *row) {
    speaker_forget_queue(app_speaker(menu->screen.app));
    app_reopen_audio(menu->screen.app);
    clear_state(page_state(menu));
}

static void add_device_rows(Menu *menu, Rows *rows) {
    const GPtrArray *devices = speaker_devices(app_speaker(menu->screen.app));
    const char *api = settings_text(app_settings(menu->screen.app), SETTING_AUDIO_HOST_API);
    g_autoptr(GPtrArray) apis = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; devices != NULL && i < devices->len; i++) {
        const DeviceInfo *device = devices->pdata[i];
        g_ptr_array_add(apis, (char *)device->host_api->name);
        if (*api ? g_ascii_strcasecmp(api, device->host_api->name) == 0
                 : !device->host_api->is_exclusive)
            g_ptr_array_add(names, (char *)device->name);
    }
    page_add_named_choice(menu, rows, SETTING_AUDIO_DEVICE, names, _("System default"));
    page_add_named_choice(menu, rows, SETTING_AUDIO_HOST_API, apis, _("System default"));
}

static void add_sound_set_row(Menu *menu, Rows *rows) {
    g_autofree char *path = paths_data(MENU_SOUND_SETS_FOLDER);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *set = g_build_filename(path, name, NULL);
        if (g_file_test(set, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(names, g_strdup(name));
    }
    page_add_named_choice(menu, rows, SETTING_AUDIO_SOUND_SET, names, _("The skin's"));
}

static void add_rows(Menu *menu, Rows *rows) {
    rows_add(rows, (Row){.label = _("Play a test sound"),
                         .help = _("Three notes: left, right, then both."),
                         .activate = play_test,
                         .verb = _("Listen")});
    add_device_rows(menu, rows);
    page_add_section(menu, rows, "audio.");
    add_sound_set_row(menu, rows);
    rows_add(rows,
             (Row){.label = _("Look for devices again"),
                   .help = _("After plugging one in. An automatic buffer also starts small again."),
                   .activate = look_again,
                   .verb = _("Look again")});
}

static void add_facts(Menu *menu, Rows *facts) {
    SpeakerStatus status = speaker_status(app_speaker(menu->screen.app));
    if (status.state != SPEAKER_DEVICE) {
        rows_add_fact(facts, _("In use"), "%s", _("No device: the game is silent"));
        return;
    }
    rows_add_fact(facts, _("In use"), "%s (%s)", status.device, status.host_api);
    rows_add_fact(facts, _("Stream"), _("%d Hz, %d frames"), status.rate_hz, status.buffer_frames);
    rows_add_fact(facts, _("Queue"), "%.1f ms", status.queue_ms);
    rows_add_fact(facts, _("Measured latency"), "%.1f ms", status.latency_ms);
    rows_add_fact(facts, _("Underruns"), "%d", status.underruns);
}

const Page SOUND_PAGE = {
    .name = "sound",
    .title = N_("Sound"),
    .help = N_("The device and the volumes."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .changed = changed,
    .state_size = sizeof(SoundPage),
    .clear_state = clear_state,
};

#include "screens/calibration_screen.h"

#include "input/calibration.h"
#include "screens/settings/tones.h"

#include <SDL_scancode.h>
#include <glib/gi18n.h>
#include <math.h>

static const SkinName NAMES[CALIBRATION_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(CALIBRATION_NAMES)};

const SkinScene calibration_names = {
    .name = "calibration",
    .doc = "Measuring the audio and display offsets by tapping along.",
    .names = NAMES,
    .name_count = CALIBRATION_NAME_COUNT,
};

enum { LEAD_IN_US = 2 * CALIBRATION_PERIOD_US, SCHEDULE_AHEAD_US = G_USEC_PER_SEC };

static const float ERROR_RANGE_MS = 80;
// The tap that the player had already begun must not choose from the menu that follows.
static const double DEAF_S = 1;

typedef struct {
    Menu menu;
    bool is_by_eye;
    Calibration taps;
    SoundBank *click;
    int64_t next_click_us;
    int64_t tapped_us;
    float errors[CALIBRATION_TAPS];
} CalibrationScreen;

static SettingId setting_of(const CalibrationScreen *self) {
    return self->is_by_eye ? SETTING_TIMING_DISPLAY_OFFSET : SETTING_TIMING_AUDIO_OFFSET;
}

// Space taps too. As a binding it gets the window system's time, as the lanes do.
static void use_tapping_keys(App *app) {
    Bindings bindings = app_bindings(app, (Layout)MODE_7K);
    bindings_bind(&bindings, (Key)LANE_9, (Control){.index = SDL_SCANCODE_SPACE});
    input_set_bindings(app_input(app), &bindings);
    input_set_scene(app_input(app), INPUT_IN_PLAY);
}

static void start(Menu *menu, const Row *row) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    Speaker *speaker = app_speaker(menu->screen.app);
    self->taps = (Calibration){.period_us = CALIBRATION_PERIOD_US};
    self->next_click_us = 0;
    menu->is_suspended = true;
    if (app_input(menu->screen.app))
        use_tapping_keys(menu->screen.app);
    speaker_fade_bus(speaker, BUS_PREVIEW, 0.1);
    speaker_set_volume(speaker, BUS_KEYS, 1);
    speaker_seek(speaker, -LEAD_IN_US, 1);
    speaker_resume(speaker);
}

static void stop(Menu *menu) {
    if (!menu->is_suspended)
        return;
    menu->is_suspended = false;
    speaker_seek(app_speaker(menu->screen.app), 0, 1);
    app_use_keys(menu->screen.app, (Layout)MODE_7K, INPUT_IN_MENU);
    app_apply_settings(menu->screen.app);
    menu_jump(menu, 0);
}

static void go_on(Menu *menu, const Row *row) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    if (self->is_by_eye) {
        app_pop(menu->screen.app);
        return;
    }
    self->is_by_eye = true;
    self->taps = (Calibration){0};
    menu_jump(menu, 0);
}

static void keep(Menu *menu, const Row *row) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    Settings *settings = app_settings(menu->screen.app);
    Mode mode = settings_use_mode(settings, SETTING_ALL_MODES); // it measures the machine
    settings_set_number(settings, setting_of(self), calibration_result(&self->taps).offset_ms);
    settings_use_mode(settings, mode);
    go_on(menu, row);
}

static void add_action(Rows *rows, const char *label, void (*activate)(Menu *, const Row *)) {
    rows_add(rows, (Row){.label = label, .activate = activate, .verb = _("OK")});
}

static void add_rows(Menu *menu, Rows *rows) {
    const CalibrationScreen *self = (CalibrationScreen *)menu;
    bool is_done = calibration_is_done(&self->taps);
    CalibrationResult result = calibration_result(&self->taps);
    g_autofree char *use = g_strdup_printf(_("Use %+d ms"), (int)round(result.offset_ms));
    g_autofree char *leave = g_strdup_printf(
        _("Leave it at %d ms"), settings_int(app_settings(menu->screen.app), setting_of(self)));
    if (is_done && result.is_steady)
        add_action(rows, use, keep);
    add_action(rows, is_done ? _("Try again") : _("Begin"), start);
    add_action(rows, leave, go_on);
}

static void tap(CalibrationScreen *self, int64_t system_us) {
    App *app = self->menu.screen.app;
    int64_t time_us = speaker_song_time_at_us(app_speaker(app), system_us);
    self->tapped_us = app_time_us(app);
    if (time_us > -CALIBRATION_PERIOD_US / 3)
        calibration_tap(&self->taps, time_us);
    if (calibration_is_done(&self->taps))
        stop(&self->menu);
}

static bool input(Menu *menu, const InputEvent *event) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    bool is_press = event->type == INPUT_KEY && event->down;
    if (!menu->is_suspended)
        return calibration_is_done(&self->taps) &&
               app_held_device(menu->screen.app) != HELD_KEYBOARD &&
               app_seconds_since(menu->screen.app, self->tapped_us) < DEAF_S;
    if (is_press && event->key != KEY_START && event->key != KEY_SELECT)
        tap(self, event->system_us);
    else if (is_press || (event->type == INPUT_ACTION && event->action == ACTION_BACK))
        stop(menu);
    return true;
}

static void update(Menu *menu) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    Speaker *speaker = app_speaker(menu->screen.app);
    if (speaker_is_paused(speaker)) // as when the device is lost
        stop(menu);
    while (menu->is_suspended && !self->is_by_eye &&
           self->next_click_us < speaker_song_time_us(speaker) + SCHEDULE_AHEAD_US) {
        speaker_play_at(speaker, self->click, 0, us_to_seconds(self->next_click_us),
                        (Playback){.bus = BUS_KEYS, .gain = 1});
        self->next_click_us += CALIBRATION_PERIOD_US;
    }
}

static const char *advice(const CalibrationScreen *self) {
    if (calibration_is_done(&self->taps) && !calibration_result(&self->taps).is_steady)
        return _("Those taps were too uneven to trust. Relax, and try once more.");
    if (calibration_is_done(&self->taps))
        return self->is_by_eye ? _("That is how late the picture reaches you.")
                               : _("That is how late the sound reaches you.");
    if (self->is_by_eye)
        return _("There is no sound this time. Tap Space or any lane's key just as each note "
                 "reaches the line.");
    if (speaker_status(app_speaker(self->menu.screen.app)).state == SPEAKER_SILENT)
        return _("There is no audio device, so there is nothing to hear.");
    return _("Listen to the click, and tap Space or any lane's key along with it. Closing your "
             "eyes helps.");
}

static void fill(Menu *menu, SkinValue *values) {
    CalibrationScreen *self = (CalibrationScreen *)menu;
    App *app = menu->screen.app;
    CalibrationResult result = calibration_result(&self->taps);
    int measured = MAX((int)self->taps.taps - CALIBRATION_WARM_UP_TAPS, 0);
    for (int i = 0; i < measured; i++)
        self->errors[i] = CLAMP((float)(self->taps.errors_ms[i] - result.offset_ms),
                                -ERROR_RANGE_MS, ERROR_RANGE_MS);
    values[MENU_TITLE].text = _("Calibration");
    values[MENU_LABEL].text = _(setting_get(setting_of(self))->label);
    values[MENU_HELP].text = advice(self);
    values[CALIBRATION_BY_EYE].on = self->is_by_eye;
    values[CALIBRATION_TAPPING].on = menu->is_suspended;
    if (menu->is_suspended && self->is_by_eye)
        values[CALIBRATION_BEAT].number =
            (double)speaker_song_time_us(app_speaker(app)) / CALIBRATION_PERIOD_US;
    values[CALIBRATION_TAP] = app_timer(app, self->tapped_us);
    values[CALIBRATION_PROGRESS].number =
        (double)self->taps.taps / (CALIBRATION_WARM_UP_TAPS + CALIBRATION_TAPS);
    values[CALIBRATION_ERRORS].series =
        (SkinSeries){self->errors, NULL, measured, -ERROR_RANGE_MS, ERROR_RANGE_MS};
    values[CALIBRATION_MEASURED].on = calibration_is_done(&self->taps);
    values[CALIBRATION_STEADY].on = result.is_steady;
    values[CALIBRATION_OFFSET].number = result.offset_ms;
    values[CALIBRATION_SPREAD].number = result.spread_ms;
    if (menu->is_suspended) {
        menu_hint_only_back(values, _("Cancel"));
        values[MENU_BACK_KEY].text =
            app_held_device(menu->screen.app) == HELD_KEYBOARD ? "Esc" : "START";
    }
}

static void clear(Menu *menu) {
    stop(menu);
    sound_bank_unref(((CalibrationScreen *)menu)->click);
}

Screen *calibration_screen_new(App *app) {
    static const MenuClass CLASS = {.scene = &calibration_names,
                                    .is_real_time = true,
                                    .add_rows = add_rows,
                                    .update = update,
                                    .fill = fill,
                                    .clear = clear,
                                    .input = input};
    CalibrationScreen *self = g_new0(CalibrationScreen, 1);
    self->tapped_us = NOT_YET;
    self->click = tones_click(speaker_rate_hz(app_speaker(app)));
    return menu_init(&self->menu, &CLASS, app);
}

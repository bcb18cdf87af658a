// The pages that are sections of the table of settings, and little more.
#include "rules/hispeed.h"
#include "screens/calibration_screen.h"
#include "screens/keyconfig/key_words.h"
#include "screens/keyconfig/keyconfig_screen.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static void add_play_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "play.");
}

const Page PLAY_PAGE = {
    .name = "play",
    .title = N_("Play options"),
    .help = N_("The rules, the gauge and the order of the lanes."),
    .add_rows = add_play_rows,
};

static void add_assist_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "assist.");
    page_add_heading(rows, _("PRACTICE"));
    page_add_section(menu, rows, "practice.");
}

const Page ASSISTS_PAGE = {
    .name = "assists",
    .title = N_("Assists"),
    .help = N_("Ways to make a chart easier. An assisted play earns the assist lamp at most."),
    .add_rows = add_assist_rows,
};

static void add_shmup_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "shmup.");
}

const Page SHMUP_PAGE = {
    .name = "shmup",
    .title = N_("Shmup"),
    .help = N_("How hard the stages are, and how they look."),
    .add_rows = add_shmup_rows,
};

static void add_display_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "display.");
}

static void add_display_facts(Menu *menu, Rows *facts) {
    const Video *video = app_video(menu->screen.app);
    VideoStats stats = video_stats(video);
    rows_add_fact(facts, _("Picture"), "%d × %d", stats.width, stats.height);
    rows_add_fact(facts, _("Refresh rate"), "%d Hz", video_refresh_hz(video));
    rows_add_fact(facts, _("Renderer"), "%s", stats.renderer);
}

const Page DISPLAY_PAGE = {
    .name = "display",
    .title = N_("Display, language"),
    .help = N_("The window, the frame rate and the language."),
    .add_rows = add_display_rows,
    .add_facts = add_display_facts,
};

static void calibrate(Menu *menu, const Row *row) {
    app_push(menu->screen.app, calibration_screen_new(menu->screen.app));
}

static void add_timing_rows(Menu *menu, Rows *rows) {
    rows_add(rows, (Row){.label = _("Calibrate by tapping along…"),
                         .help = _("Measures both offsets in about a minute."),
                         .activate = calibrate,
                         .verb = _("Begin")});
    page_add_section(menu, rows, "timing.");
}

const Page TIMING_PAGE = {
    .name = "timing",
    .title = N_("Calibration"),
    .help = N_("Speakers and screens are late by different amounts. Two offsets make up for that."),
    .add_rows = add_timing_rows,
};

static void open_keyconfig(Menu *menu, const Row *row) {
    App *app = menu->screen.app;
    page_apply_changes(menu);
    app_push(app, keyconfig_screen_new(app, (Layout)(row->id - SETTING_KEYS_5K)));
}

static void add_key_rows(Menu *menu, Rows *rows) {
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        Bindings bindings = app_bindings(menu->screen.app, layout);
        Row row = page_setting_row(SETTING_KEYS_5K + layout);
        row.text = key_words_preset(layout_preset(layout, key_words_find_preset(&bindings)));
        row.help = _("Choose a preset, or bind keys, buttons, turntables and MIDI notes.");
        row.activate = open_keyconfig;
        row.verb = _("Open");
        rows_add(rows, row);
    }
    page_add_section(menu, rows, "keys.");
}

const Page KEYS_PAGE = {
    .name = "keys",
    .title = N_("Keys, controllers"),
    .help = N_("Each key mode has its own keys. Controllers can be plugged in at any time."),
    .add_rows = add_key_rows,
    .add_facts = key_words_add_pads,
};

static const double SAMPLE_BPM = 150;

static void add_lane_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "lane.");
}

static double share(const Settings *settings, SettingId is_on, SettingId thousandths) {
    return settings_is_on(settings, is_on) ? settings_number(settings, thousandths) / 1000 : 0;
}

static void fill_lane(Menu *menu, SkinValue *values) {
    const Settings *settings = app_settings(menu->screen.app);
    double cover = share(settings, SETTING_LANE_COVER_ON, SETTING_LANE_COVER);
    double green_number = settings_number(settings, SETTING_LANE_GREEN_NUMBER);
    double hispeed = settings_int(settings, SETTING_LANE_ANCHOR) == ANCHOR_NONE
                         ? settings_number(settings, SETTING_LANE_HISPEED)
                         : hispeed_for_green_number(green_number, SAMPLE_BPM, cover);
    values[SETTINGS_HAS_LANE].on = true;
    values[SETTINGS_COVER].number = cover;
    values[SETTINGS_LIFT].number = share(settings, SETTING_LANE_LIFT_ON, SETTING_LANE_LIFT);
    values[SETTINGS_HIDDEN].number = share(settings, SETTING_LANE_HIDDEN_ON, SETTING_LANE_HIDDEN);
    values[SETTINGS_VISIBLE_TIME].number = hispeed_visible_ms(hispeed, SAMPLE_BPM, cover);
}

const Page LANE_PAGE = {
    .name = "lane",
    .title = N_("Speed and covers"),
    .help = N_("How fast the notes fall and how much of the lane you see. Start and Select change "
               "these during a play too."),
    .add_rows = add_lane_rows,
    .fill = fill_lane,
};

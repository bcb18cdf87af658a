// The pages that are sections of the table of settings, and little more.
#include "rules/hispeed.h"
#include "rules/lane_order.h"
#include "screens/calibration_screen.h"
#include "screens/keyconfig/key_words.h"
#include "screens/keyconfig/keyconfig_screen.h"
#include "screens/settings/page.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

// ---- Whose options ----

static void set_mode(Menu *menu, const Row *row, double value) {
    settings_use_mode(app_settings(menu->screen.app), (Mode)value);
}

static void add_mode_row(Menu *menu, Rows *rows) {
    const char *choices[MODE_COUNT + 2] = {[SETTING_ALL_MODES] = setting_choice_label("all")};
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        choices[mode] = setting_choice_label(mode_name(mode));
    rows_add(rows, (Row){.kind = ROW_CHOICE,
                         .label = _("For key mode"),
                         .help = _("Each key mode has its own values. All shows those of 7 keys, "
                                   "and changes every mode's."),
                         .choices = (char **)choices,
                         .value = settings_mode(app_settings(menu->screen.app)),
                         .initial = SETTING_ALL_MODES,
                         .has_no_default = true,
                         .set = set_mode});
}

// ---- The fixed lane order ----

static Mode ordered_mode(Menu *menu) {
    Mode mode = settings_mode(app_settings(menu->screen.app));
    return mode == SETTING_ALL_MODES ? MODE_7K : mode;
}

// The saved one, with the keys in place on a side that it does not fit.
static LaneOrder shown_order(Menu *menu) {
    Mode mode = ordered_mode(menu);
    LaneOrder order = {0};
    lane_order_parse(settings_text(app_settings(menu->screen.app), SETTING_PLAY_ORDER), &order,
                     NULL);
    for (int side = 0; side < mode_sides(mode); side++) {
        if (order.counts[side] == mode_keys_per_side(mode))
            continue;
        order.counts[side] = (uint8_t)mode_keys_per_side(mode);
        for (int key = 0; key < order.counts[side]; key++)
            order.sources[side][key] = (uint8_t)(key + 1);
    }
    return order;
}

static void save_order(Menu *menu, const LaneOrder *order) {
    Settings *settings = app_settings(menu->screen.app);
    g_autofree char *text = lane_order_format(order);
    settings_set(settings, SETTING_PLAY_ORDER, text, NULL);
    settings_set_on(settings, SETTING_PLAY_ORDER_ON, *text != '\0');
    page_changed(menu, SETTING_PLAY_ORDER);
    menu_refresh(menu);
}

static bool take_order(Menu *menu, const char *text, GError **error) {
    LaneOrder order = {0};
    if (!lane_order_parse(text, &order, error) ||
        !lane_order_check(&order, ordered_mode(menu), error))
        return false;
    save_order(menu, &order);
    return true;
}

static void type_order(Menu *menu, const Row *row) {
    menu_ask(menu, row->label, row->text, take_order);
}

// The key that had this lane takes the row's old one.
static void set_source(Menu *menu, const Row *row, double value) {
    LaneOrder order = shown_order(menu);
    int side = lane_side((Lane)row->id), key = lane_number((Lane)row->id) - 1;
    uint8_t *sources = order.sources[side],
            wanted = (uint8_t)g_ascii_strtoull(row->choices[(int)value], NULL, 10);
    for (int other = 0; other < order.counts[side]; other++)
        if (sources[other] == wanted && other != key)
            sources[other] = sources[key];
    sources[key] = wanted;
    save_order(menu, &order);
}

// It offers only lanes that no key before it has, so that stepping through them never disturbs the
// keys that are set already.
static void add_source_row(Rows *rows, const LaneOrder *order, int side, int key) {
    const uint8_t *sources = order->sources[side];
    const char *numbers[LANE_ORDER_MAX_KEYS + 1] = {0};
    Lane lane = lane_at(side, key + 1);
    g_autofree char *label = g_strdup_printf(_("Key %s plays lane"), lane_name(lane));
    Row row = {.kind = ROW_CHOICE,
               .label = label,
               .help = _(setting_get(SETTING_PLAY_ORDER)->help),
               .id = (int)lane,
               .choices = (char **)numbers,
               .has_no_default = true,
               .set = set_source};
    for (int number = 1, count = 0; number <= order->counts[side]; number++) {
        if (number == sources[key])
            row.value = count;
        if (!memchr(sources, number, (size_t)key))
            numbers[count++] = lane_name(lane_at(0, number));
    }
    rows_add(rows, row);
}

static void add_order_rows(Menu *menu, Rows *rows) {
    const Settings *settings = app_settings(menu->screen.app);
    Row typed = page_setting_row(SETTING_PLAY_ORDER);
    typed.text = settings_text(settings, SETTING_PLAY_ORDER);
    typed.activate = type_order;
    typed.verb = _("Type");
    rows_add(rows, typed);
    if (!settings_is_on(settings, SETTING_PLAY_ORDER_ON))
        return;

    Mode mode = ordered_mode(menu);
    LaneOrder order = shown_order(menu);
    for (int side = 0; side < mode_sides(mode); side++)
        for (int key = 0; key < order.counts[side]; key++)
            add_source_row(rows, &order, side, key);
}

// ---- The pages ----

static void add_play_rows(Menu *menu, Rows *rows) {
    add_mode_row(menu, rows);
    page_add_section(menu, rows, "play.");
    add_order_rows(menu, rows);
}

const Page PLAY_PAGE = {
    .name = "play",
    .title = N_("Play options"),
    .help = N_("The rules, the gauge and the order of the lanes."),
    .add_rows = add_play_rows,
};

static void add_assist_rows(Menu *menu, Rows *rows) {
    add_mode_row(menu, rows);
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
    add_mode_row(menu, rows);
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
    add_mode_row(menu, rows);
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
    const Row *row = menu_selected(menu); // the list of modes needs the lane's room
    values[SETTINGS_HAS_LANE].on = menu->is_unfocused || !row || row->set != set_mode;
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

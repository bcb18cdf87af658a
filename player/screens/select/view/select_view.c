#include "rules/standing.h"
#include "screens/course/course_values.h"
#include "screens/select/view/view_private.h"
#include "session/preferences.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

SelectView *select_view_new(SelectScreen *screen) {
    SelectView *view = g_new0(SelectView, 1);
    view->screen = screen;
    view->texts = g_ptr_array_new_with_free_func(g_free);
    return view;
}

void select_view_free(SelectView *view) {
    for (Order order = 0; order < ORDER_COUNT; order++)
        g_free(view->controls[order]);
    for (int lane = 0; lane < SELECT_LANES; lane++)
        g_free(view->key_names[lane]);
    g_ptr_array_unref(view->texts);
    g_free(view);
}

const char *view_keep(SelectView *view, char *text) {
    g_ptr_array_add(view->texts, text);
    return text;
}

int view_lamp_of(const SelectView *view, const LibraryChart *chart) {
    const ChartSummary *summary = listing_summary(song_list_listing(view->screen->list), chart);
    return summary ? summary->lamp_rank : 0;
}

static const Settings *settings_of(const SelectView *view) {
    return app_settings(view->screen->screen.app);
}

static const char *label_of(SelectView *view, SettingId setting) {
    return view_keep(view, settings_value_label(settings_of(view), setting));
}

static void fill_arrangement(SelectView *view) {
    const Settings *settings = settings_of(view);
    int lowest = settings_int(settings, SETTING_LIBRARY_MIN_LEVEL);
    int highest = settings_int(settings, SETTING_LIBRARY_MAX_LEVEL);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Sorted by: %s"), label_of(view, SETTING_LIBRARY_SORT));
    size_t unfiltered_length = text->len;
    if (settings_int(settings, SETTING_LIBRARY_MODE) != 0)
        g_string_append_printf(text, " · %s", label_of(view, SETTING_LIBRARY_MODE));
    if (settings_int(settings, SETTING_LIBRARY_SHOW) != 0)
        g_string_append_printf(text, " · %s", label_of(view, SETTING_LIBRARY_SHOW));
    if (highest > 0)
        g_string_append_printf(text, " · Lv. %d–%d", lowest, highest);
    else if (lowest > 0)
        g_string_append_printf(text, " · Lv. %d+", lowest);
    view->values[SELECT_IS_FILTERED].on = text->len > unfiltered_length;
    view->values[SELECT_ARRANGEMENT].text = view_keep(view, g_string_free(text, FALSE));
}

static void place_search_box(void *data, DrawList *list, DrawRect box) {
    const SelectScreen *screen = data;
    text_field_place(&screen->search, screen->screen.app, list, box);
}

static void fill_list_state(SelectView *view) {
    SelectScreen *screen = view->screen;
    SkinValue *values = view->values;
    LibraryStatus status = library_status(screen->library);
    values[SELECT_HEADING].text = song_list_heading(screen->list);
    values[SELECT_IS_READY].on = !status.is_loading && !status.is_scanning;
    values[SELECT_IS_AT_TOP].on = song_list_is_at_top(screen->list);
    values[SELECT_HAS_NO_OWN_SONGS].on = !listing_has_own_songs(song_list_listing(screen->list));
    values[SELECT_SEARCH_TEXT].text = screen->search.text;
    values[SELECT_SEARCH_COMPOSING].text = screen->search.composing;
    values[SELECT_IS_TYPING].on = screen->search.is_active;
    values[SELECT_SEARCH_BOX].area = (SkinArea){place_search_box, screen};
    values[SELECT_FILES_READ].number = (double)status.files_read;
    values[SELECT_FILES_FOUND].number = (double)status.files_found;
    values[SELECT_PENDING_JOBS].number = status.pending_jobs;
    fill_arrangement(view);
}

static void fill_stage_options(SelectView *view) {
    view->values[SELECT_OPTIONS].text = view_keep(
        view, g_strdup_printf(_("Difficulty: %s"), label_of(view, SETTING_SHMUP_DIFFICULTY)));
    if (settings_is_on(settings_of(view), SETTING_SHMUP_NO_FAIL))
        view->values[SELECT_STANDING].text =
            _("No-fail is on: it sets no best score and no clear.");
}

// Of a course, its widest chart's. Seven keys where no chart tells.
static Mode mode_of(Choice choice) {
    const LibraryChart *widest = choice.chart;
    for (size_t i = 0; choice.row && choice.row->course && i < choice.row->chart_count; i++) {
        const LibraryChart *chart = choice.row->charts[i];
        if (chart && (!widest || mode_sides((Mode)chart->mode) > mode_sides((Mode)widest->mode)))
            widest = chart;
    }
    return widest ? (Mode)widest->mode : MODE_7K;
}

// What would change nothing here is left out, as play_options_fit() does once the chart is read.
static PlayOptions fitted_options(const SelectView *view, Mode mode) {
    PlayOptions chosen = preferences_play_options(settings_of(view), mode);
    PlayOptions options = play_options_fit_mode(&chosen, mode);
    const LibraryChart *chart = view->choice.chart;
    if (!chart)
        return options;
    bool changes_speed = chart->has_stops || chart->min_bpm != chart->max_bpm;
    options.assists[ASSIST_AUTO_SCRATCH] &= chart->scratch_notes > 0;
    options.assists[ASSIST_NO_MINES] &= chart->mines > 0;
    options.assists[ASSIST_PLAIN_NOTES] &= chart->long_notes > 0;
    options.assists[ASSIST_CONSTANT_SPEED] &= changes_speed;
    options.assists[ASSIST_BPM_GUIDE] &= changes_speed;
    return options;
}

static const char *gauge_label(const PlayOptions *options) {
    if (options->gauge_shift == SHIFT_BEST_CLEAR) // whichever gauge is chosen
        return setting_choice_label(GAUGE_SHIFT_NAMES[SHIFT_BEST_CLEAR]);
    if (!options->course)
        return setting_choice_label(GAUGE_NAMES[options->gauge]);
    if (options->gauge <= GAUGE_NORMAL)
        return _("Course");
    return options->gauge == GAUGE_HARD ? _("Hard course") : _("EX-hard course");
}

static char *lanes_label(const PlayOptions *options, Mode mode) {
    GString *text = g_string_new(setting_choice_label(LANE_OPTION_NAMES[options->lanes]));
    if (mode_sides(mode) > 1 && options->lanes_p2 != options->lanes)
        g_string_append_printf(text, " / %s",
                               setting_choice_label(LANE_OPTION_NAMES[options->lanes_p2]));
    if (options->flip)
        g_string_append_printf(text, " + %s", _("Flip"));
    return g_string_free(text, FALSE);
}

static void fill_play_options(SelectView *view) {
    SkinValue *values = view->values;
    const ListingRow *row = view->choice.row;
    Mode mode = mode_of(view->choice);
    PlayOptions options = fitted_options(view, mode);
    if (row && row->course) {
        CourseConstraints constraints = course_constraints_of(row->course);
        course_apply(&options, &constraints);
        values[SELECT_HAS_FIXED_SPEED].on = constraints.no_speed;
    }
    g_autofree char *lanes = lanes_label(&options, mode);
    values[SELECT_OPTIONS].text =
        view_keep(view, g_strdup_printf(_("Gauge: %s · Lanes: %s"), gauge_label(&options), lanes));
    if (view->choice.chart)
        values[SELECT_STANDING].text = view_keep(view, standing_reason(&options));
}

static void fill_options(SelectView *view) {
    const Settings *settings = settings_of(view);
    SkinValue *values = view->values;
    for (int i = 0; i < SELECT_STYLES; i++)
        values[SELECT_STYLE_REGULAR + i].on =
            g_str_equal(settings_text(settings, SETTING_PLAY_LANES), SELECT_STYLE_CHOICES[i]);
    for (int i = 0; i < SELECT_GAUGES; i++)
        values[SELECT_GAUGE_NORMAL + i].on =
            g_str_equal(settings_text(settings, SETTING_PLAY_GAUGE), SELECT_GAUGE_CHOICES[i]);
    values[SELECT_TIMING_OFFSET].number = settings_number(settings, SETTING_TIMING_DISPLAY_OFFSET);
    values[SELECT_GREEN_NUMBER].number = settings_number(settings, SETTING_LANE_GREEN_NUMBER);

    if (view->choice.stage)
        fill_stage_options(view);
    else
        fill_play_options(view);
}

static SkinValue timer_since(const SelectView *view, int64_t since_us) {
    return skin_timer(select_seconds(view->screen, since_us));
}

static void fill_timers(SelectView *view) {
    const SelectScreen *screen = view->screen;
    SkinValue *values = view->values;
    values[SKIN_SCENE_TIMER] = timer_since(view, screen->shown_us);
    values[SELECT_START_INPUT] =
        skin_timer(values[SKIN_SCENE_TIMER].number - screen_skin_info(screen->skin)->start_input_s);
    values[SELECT_LOADING] = timer_since(view, screen->scan_began_us);
    values[SELECT_CURSOR_MOVE] = timer_since(view, screen->moved_us);
    values[SELECT_PANEL] = timer_since(view, screen->panel_opened_us);
    for (PanelKind kind = 0; kind < PANEL_WELCOME; kind++) {
        if (screen->panel.kind == kind)
            values[SELECT_PANEL1_ON + kind] = values[SELECT_PANEL];
        values[SELECT_PANEL1_OFF + kind] = timer_since(view, screen->panel_closed_us[kind]);
    }
}

const SkinValue *select_view_update(SelectView *view) {
    memset(view->values, 0, sizeof view->values);
    g_ptr_array_set_size(view->texts, 0);
    view->choice = song_list_selection(view->screen->list);
    fill_timers(view);
    fill_list_state(view);
    fill_options(view);
    view_fill_rows(view);
    view_fill_details(view);
    view_fill_controls(view);
    return view->values;
}

// The pages that are sections of the table, and little more.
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

#include "viewer.h"

#include <string.h>

Viewer *viewer_new(const char *bms) {
    Viewer *viewer = g_new0(Viewer, 1);
    viewer->chart = chart_parse("test.bme", bms, strlen(bms), NULL, NULL, NULL);
    g_assert_nonnull(viewer->chart);
    viewer->settings = settings_new();
    settings_set_on(viewer->settings, SETTING_LANE_COVER_ON, false);
    viewer->view = play_view_new(viewer->chart, viewer->settings, viewer->values);
    viewer->state.values = viewer->values;
    viewer_restart(viewer, play_options_default(viewer->chart->mode));
    return viewer;
}

void viewer_free(Viewer *viewer) {
    play_view_free(viewer->view);
    judge_free(viewer->judge);
    sheet_free(viewer->sheet);
    settings_free(viewer->settings);
    chart_free(viewer->chart);
    g_free(viewer);
}

void viewer_restart(Viewer *viewer, PlayOptions options) {
    g_clear_pointer(&viewer->judge, judge_free);
    g_clear_pointer(&viewer->sheet, sheet_free);
    viewer->sheet = sheet_new(viewer->chart, &options);
    viewer->judge = judge_new(viewer->sheet);
    play_view_start(viewer->view, viewer->sheet, SOURCE_LIVE);
}

void viewer_key(Viewer *viewer, double time_s, Lane lane, bool down) {
    judge_key(viewer->judge, (KeyEvent){seconds_to_us(time_s), (Key)lane, down});
}

void viewer_tap(Viewer *viewer, double time_s, Lane lane) {
    viewer_key(viewer, time_s, lane, true);
    viewer_key(viewer, time_s + 0.01, lane, false);
}

void viewer_look(Viewer *viewer, double time_s) {
    const double loading_s = 100; // the two clocks must not be mistaken for each other
    int64_t time_us = seconds_to_us(time_s);
    judge_advance(viewer->judge, time_us);
    PlayMoment moment = {viewer->judge,
                         NULL,
                         loading_s + time_s,
                         time_us,
                         .draw_time_us = time_us,
                         .gear = viewer->gear,
                         .is_waiting = viewer->is_waiting};
    play_view_update(viewer->view, &moment, &viewer->state);
}

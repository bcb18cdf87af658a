#include "screens/play/play_view.h"

#include <math.h>

#include "rules/hispeed.h"
#include "screens/play/lane_view.h"
#include "screens/play/play_timers.h"
#include "screens/play/score_series.h"
#include "screens/play/score_values.h"
#include "screens/song/player_values.h"
#include "screens/song/rival_values.h"
#include "screens/song/song_values.h"
#include "session/preferences.h"

enum { HIGHEST_GREEN_NUMBER = 9999 };
static const double MISS_PICTURE_S = 0.5;
static const double PREVIEW_RUN_UP_S = 0.5, PREVIEW_LOOP_S = 8;

// In degrees a second, as LR2's skins expect.
enum { TURNTABLE_IDLE = 360, TURNTABLE_SCRATCHED = -720 };

struct PlayView {
    const Chart *chart;
    const Settings *settings;
    Scrolling scrolling;
    LaneView *lanes;
    SongGraphs graphs;
    ScoreTexts texts;
    ScoreSeries score_series;
    PlayTimers timers;
    LaneLayout last_layout; // hispeed is 0 before an attempt's first frame
    double last_scene_s;
    double turntable_degrees[PLAY_SIDES];
    SkinValue *values;
};

PlayView *play_view_new(const Chart *chart, const Settings *settings, SkinValue *values) {
    PlayView *view = g_new0(PlayView, 1);
    view->chart = chart;
    view->settings = settings;
    view->lanes = lane_view_new(chart);
    view->values = values;
    song_values_fill(view->values, chart, &view->graphs);
    play_timers_reset(&view->timers, view->values);
    return view;
}

void play_view_free(PlayView *view) {
    if (!view)
        return;
    score_texts_clear(&view->texts);
    lane_view_free(view->lanes);
    g_free(view);
}

void play_view_set_scrolling(PlayView *view, Scrolling scrolling) {
    view->scrolling = scrolling;
}

void play_view_start(PlayView *view, const Sheet *sheet, KeySource source) {
    play_timers_reset(&view->timers, view->values);
    lane_view_restart(view->lanes);
    view->last_layout = (LaneLayout){0};
    score_values_start(view->values, sheet, source, &view->texts);
    score_series_start(&view->score_series, sheet, view->values);
    view->values[PLAY_PRACTICE_START].number =
        song_progress_at(view->chart, us_to_seconds(sheet->start_us));
    view->values[PLAY_PRACTICE_END].number =
        song_progress_at(view->chart, us_to_seconds(sheet->end_us));
}

void play_view_key(PlayView *view, Key key, bool down, double scene_s) {
    play_timers_key(&view->timers, key, down, scene_s);
}

static void fill_song_time(PlayView *view, const PlayMoment *moment) {
    const Chart *chart = view->chart;
    SkinValue *values = view->values;
    double time_s = us_to_seconds(moment->draw_time_us);
    double beat = tempo_map_at_time(&chart->tempo, time_s).beat;
    double measure_beat = chart->measures[chart_measure_at_beat(chart, beat)].beat;
    values[PLAY_BEATS] = skin_timer(beat);
    values[PLAY_MEASURE] = skin_timer(beat - measure_beat);
    values[PLAY_BEAT] = skin_timer(fmod(beat - measure_beat, 1));
    values[PLAY_BPM].number = tempo_map_bpm_at_time(&chart->tempo, time_s);
    double progress = song_progress_at(chart, us_to_seconds(moment->time_us));
    double played_s = progress * song_length_s(chart);
    values[PLAY_PROGRESS].number = progress;
    values[PLAY_TIME].number = played_s;
    values[PLAY_TIME_LEFT].number = song_length_s(chart) - played_s;
}

// The song time of the opening notes, which go round for as long as START is held.
static double preview_time_s(const Sheet *sheet, double held_s, double speed) {
    const Chart *chart = sheet->chart;
    size_t first = chart_first_note_from(chart, us_to_seconds(sheet->start_us));
    double first_s = first < chart->note_count ? chart->notes[first].at.time_s : 0;
    return first_s + (fmod(held_s, PREVIEW_LOOP_S) - PREVIEW_RUN_UP_S) * speed;
}

static double green_number_at(const LaneLayout *layout, double bpm) {
    return round(
        fmin(hispeed_green_number(layout->hispeed, bpm, layout->cover), HIGHEST_GREEN_NUMBER));
}

static void fill_green_numbers(PlayView *view, const Sheet *sheet, const LaneLayout *layout,
                               double speed) {
    const Chart *chart = view->chart;
    const double tempos[] = {chart->min_bpm, chart->main_bpm, chart->max_bpm};
    bool is_even = sheet->options.assists[ASSIST_CONSTANT_SPEED];
    for (int i = 0; i < (int)G_N_ELEMENTS(tempos); i++)
        view->values[PLAY_GREEN_SLOWEST + i].number =
            green_number_at(layout, (is_even ? layout->anchor_bpm : tempos[i]) * speed);
    view->values[OPTION_GREEN_NUMBER].number =
        green_number_at(layout, lane_view_scroll_bpm(view->lanes) * speed);
}

static void fill_lanes(PlayView *view, const PlayMoment *moment, double speed, SkinState *state) {
    SkinValue *values = view->values;
    const Sheet *sheet = judge_sheet(moment->judge);
    LaneLayout layout = lane_layout_of(view->settings, sheet, view->scrolling);
    if (view->scrolling == SCROLLING_AS_SET)
        layout.hispeed = hispeed_step(layout.hispeed, layout.hispeed, moment->gear);
    double held_s = play_timers_seconds(&view->timers, PLAY_START_ON, moment->scene_s);
    layout.is_preview = values[PLAY_PREVIEWING].on = moment->is_waiting && held_s >= 0;
    LaneLayout last = view->last_layout;
    if (last.hispeed != 0 && (layout.hispeed != last.hispeed || layout.cover != last.cover ||
                              layout.lift != last.lift || layout.hidden != last.hidden))
        play_timers_start(&view->timers, PLAY_ADJUSTED, moment->scene_s);
    view->last_layout = layout;

    lane_view_update(view->lanes, moment->judge, &layout,
                     layout.is_preview ? preview_time_s(sheet, held_s, speed)
                                       : us_to_seconds(moment->draw_time_us),
                     state);
    fill_green_numbers(view, sheet, &layout, speed);
    values[PLAY_TEMPO_MARKS].list = lane_view_tempo_marks(view->lanes);
    values[PLAY_STOP_MARKS].list = lane_view_stop_marks(view->lanes);
    values[OPTION_HISPEED].number = round(layout.hispeed * 100);
    values[PLAY_LANE_COVER].number = hispeed_white_number(layout.cover);
    values[PLAY_COVER_RATIO].number = layout.cover * (1 - layout.lift);
    values[PLAY_LIFT_RATIO].number = layout.lift;
    values[PLAY_HIDDEN_RATIO].number = layout.hidden * (1 - layout.lift);
}

static void fill_score(PlayView *view, const PlayMoment *moment) {
    SkinValue *values = view->values;
    const Totals *totals = judge_totals(moment->judge);
    // A best is of the whole chart, so it is no pace for a part.
    const PersonalBest *best = judge_sheet(moment->judge)->options.practice ? NULL : moment->best;
    Pace pace = pacemaker_target(best, preferences_pacemaker(view->settings), totals);
    rival_values_set_pace(values, best, moment->time_us);
    score_values_update(values, moment->judge, best, pace, false);
    score_series_update(&view->score_series, moment->judge, false, values);

    int best_now =
        best && best->bests.ex_score != SCORE_NONE ? pacemaker_pace(best, "best", totals).score : 0;
    double max_score = MAX(totals_max_ex_score(totals), 1);
    values[PLAY_BEST_NOW].number = best_now;
    values[PLAY_BEST_RATIO].number = best_now / max_score;
    values[PLAY_BEST_DIFF].number = totals_ex_score(totals) - best_now;
    values[PLAY_TARGET_NOW].number = pace.score;
    values[PLAY_TARGET_RATIO].number = pace.score / max_score;
    Pace goal = g_strcmp0(pace.name, "best") == 0 ? pacemaker_pace(best, "next", totals) : pace;
    values[PLAY_GOAL_NAME].text = goal.name;
    values[PLAY_GOAL_RATIO].number = goal.score / max_score;
    values[PLAY_GOAL_EX].number = goal.final_score;
    values[PLAY_COMBO].number = totals->combo;
    values[PLAY_FAST_COUNT].number = totals->fast;
    values[PLAY_SLOW_COUNT].number = totals->slow;
    values[PLAY_FAILED].on = judge_failed(moment->judge, NULL);
}

static void spin_turntables(PlayView *view, double scene_s) {
    double elapsed_s = scene_s - view->last_scene_s;
    view->last_scene_s = scene_s;
    for (int side = 0; side < PLAY_SIDES; side++) {
        bool is_scratched =
            play_timers_seconds(&view->timers, PLAY_KEY_ON + lane_at(side, 0), scene_s) >= 0;
        double *angle = &view->turntable_degrees[side];
        *angle += elapsed_s * (is_scratched ? TURNTABLE_SCRATCHED : TURNTABLE_IDLE);
        *angle -= 360 * floor(*angle / 360);
        view->values[PLAY_TURNTABLE + side].number = *angle;
    }
}

void play_view_update(PlayView *view, const PlayMoment *moment, SkinState *state) {
    PlayInstant now = {.scene_s = moment->scene_s,
                       .song_us = moment->time_us,
                       .speed = judge_sheet(moment->judge)->options.speed_percent / 100.0};
    player_values_set_settings(view->values, view->settings);
    fill_song_time(view, moment);
    fill_lanes(view, moment, now.speed, state);
    fill_score(view, moment);
    play_timers_update(&view->timers, moment->judge, now, view->values);
    spin_turntables(view, moment->scene_s);
}

bool play_view_find_in_lane(const PlayView *view, int64_t time_us, double *position) {
    return lane_view_find(view->lanes, us_to_seconds(time_us), position);
}

void play_view_set_pictures(PlayView *view, BgaFrame frame) {
    SkinValue *values = view->values;
    bool shows_miss =
        play_timers_seconds(&view->timers, PLAY_MISS, view->last_scene_s) < MISS_PICTURE_S;
    song_values_set_pictures(values, frame);
    values[PLAY_BGA].picture = frame.channels[CHART_PICTURE_BASE];
    values[PLAY_BGA_LAYER].picture = frame.channels[CHART_PICTURE_LAYER];
    values[PLAY_BGA_MISS].picture =
        shows_miss ? frame.channels[CHART_PICTURE_MISS] : (SkinPicture){0};
}

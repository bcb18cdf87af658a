#include "screens/play/play_timers.h"

#include <math.h>

#include "base/maths.h"
#include "screens/play/score_values.h"

static const double POINTS_ROLL_S = 0.5;
static const int64_t BEFORE_ANY_LEAD_IN_US = -3600LL * G_USEC_PER_SEC;

void play_timers_reset(PlayTimers *timers, SkinValue *values) {
    *timers = (PlayTimers){.gauge = NAN};
    for (int name = 0; name < PLAY_NAME_COUNT; name++)
        timers->started_s[name] = NAN;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        timers->key_changed_us[lane] = BEFORE_ANY_LEAD_IN_US;
    for (int name = PLAY_SIDE_GRADE; name <= PLAY_JUDGE_DELAY; name++)
        values[name] = (SkinValue){0};
}

void play_timers_start(PlayTimers *timers, int name, double scene_s) {
    timers->started_s[name] = scene_s;
}

double play_timers_seconds(const PlayTimers *timers, int name, double scene_s) {
    return scene_s - timers->started_s[name];
}

static bool is_running(const PlayTimers *timers, int name) {
    return !isnan(timers->started_s[name]);
}

// Runs for as long as `holds` does, from when it first did.
static void run_while(PlayTimers *timers, int name, bool holds, double scene_s) {
    if (holds != is_running(timers, name))
        timers->started_s[name] = holds ? scene_s : NAN;
}

static double on_screen_clock(PlayInstant now, int64_t song_us) {
    return now.scene_s - MAX(0, us_to_seconds(now.song_us - song_us)) / now.speed;
}

static void switch_pair(PlayTimers *timers, int on, int off, bool down, double scene_s) {
    if (down || is_running(timers, on))
        play_timers_start(timers, down ? on : off, scene_s);
    timers->started_s[down ? off : on] = NAN;
}

void play_timers_key(PlayTimers *timers, Key key, bool down, double scene_s) {
    Lane lane = LANE_SCRATCH;
    if (key_to_lane(key, &lane))
        switch_pair(timers, PLAY_KEY_ON + lane, PLAY_KEY_OFF + lane, down, scene_s);
    else if (key == KEY_START)
        switch_pair(timers, PLAY_START_ON, PLAY_START_OFF, down, scene_s);
    else if (key == KEY_SELECT)
        run_while(timers, PLAY_SELECT_ON, down, scene_s);
}

static void show_grade(PlayTimers *timers, const Judgement *judgement, double at_s,
                       SkinValue *values) {
    Grade grade = judgement->grade;
    int side = lane_side(judgement->lane);
    double delay_ms = judgement->has_error ? judgement->error_us / 1000.0 : 0;
    play_timers_start(timers, PLAY_JUDGE, at_s);
    play_timers_start(timers, PLAY_SIDE_JUDGE + side, at_s);
    play_timers_start(timers, PLAY_LANE_JUDGE + judgement->lane, at_s);
    timers->started_s[PLAY_FAST] = grade != GRADE_PGREAT && delay_ms < 0 ? at_s : NAN;
    timers->started_s[PLAY_SLOW] = grade != GRADE_PGREAT && delay_ms > 0 ? at_s : NAN;
    if (grade <= GRADE_GREAT)
        play_timers_start(timers, PLAY_BOMB + judgement->lane, at_s);
    if (grade == GRADE_BAD || grade == GRADE_POOR)
        play_timers_start(timers, PLAY_MISS, at_s);

    for (Grade each = 0; each < GRADE_COUNT; each++)
        values[PLAY_JUDGE_PGREAT + each].on = each == grade;
    values[PLAY_SIDE_GRADE + side].number = values[PLAY_JUDGE_GRADE].number = grade;
    values[PLAY_SIDE_COMBO + side].number = judgement->combo;
    values[PLAY_SIDE_DELAY + side].number = values[PLAY_JUDGE_DELAY].number = delay_ms;
    values[PLAY_LANE_GRADE + judgement->lane].number = grade;
    values[PLAY_LANE_DELAY + judgement->lane].number = delay_ms;
}

static void take_judgement(PlayTimers *timers, const Judge *judge, const Judgement *judgement,
                           double at_s, SkinValue *values) {
    if (judgement->what == JUDGED_MINE)
        play_timers_start(timers, PLAY_MINE_BOMB + judgement->lane, at_s);
    else
        show_grade(timers, judgement, at_s, values);

    if (judgement->gauge > timers->gauge)
        play_timers_start(timers, PLAY_GAUGE_RISE, at_s);
    timers->gauge = judgement->gauge;
    run_while(timers, PLAY_GAUGE_FULL, judgement->gauge >= judge_gauge(judge).top, at_s);

    DjRank secured = dj_rank_of(judgement->ex_score, totals_max_ex_score(judge_totals(judge)));
    for (DjRank rank = DJ_RANK_E; rank <= secured; rank++)
        run_while(timers, (int)(PLAY_ACHIEVE_E + rank - DJ_RANK_E), true, at_s);
    double best = values[SCORE_BEST_EX].number, target = values[SCORE_TARGET_EX].number;
    run_while(timers, PLAY_ACHIEVE_BEST, best > 0 && judgement->ex_score >= best, at_s);
    run_while(timers, PLAY_ACHIEVE_TARGET, target > 0 && judgement->ex_score >= target, at_s);
}

static void take_judgements(PlayTimers *timers, const Judge *judge, PlayInstant now,
                            SkinValue *values) {
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    if (count == 0)
        timers->gauge = judge_gauge(judge).percent;
    if (timers->judgements_seen >= count)
        return;
    double at_s = now.scene_s;
    for (size_t i = timers->judgements_seen; i < count; i++) {
        at_s = on_screen_clock(now, judgements[i].time_us);
        take_judgement(timers, judge, &judgements[i], at_s, values);
    }
    timers->judgements_seen = count;

    const Totals *totals = judge_totals(judge);
    run_while(timers, PLAY_LAST_NOTE, totals->notes_judged >= totals->notes, at_s);
    run_while(timers, PLAY_FULL_COMBO, totals->notes > 0 && totals->max_combo == totals->notes,
              at_s);
}

static void take_keys(PlayTimers *timers, const Judge *judge, PlayInstant now, Lane lanes_end) {
    for (Lane lane = 0; lane < lanes_end; lane++) {
        LaneStatus status = judge_lane(judge, lane);
        bool has_changed = status.changed_us > timers->key_changed_us[lane];
        double at_s = has_changed ? on_screen_clock(now, status.changed_us) : now.scene_s;
        if (has_changed) {
            play_timers_key(timers, lane_key(lane), true, at_s); // a tap may fit between two frames
            play_timers_key(timers, lane_key(lane), status.down, at_s);
            timers->key_changed_us[lane] = status.changed_us;
        }
        run_while(timers, PLAY_LONG_BOMB + lane, status.held_note >= 0, at_s);
        run_while(timers, PLAY_HCN_GAIN + lane, status.body_note >= 0 && status.body_gains, at_s);
        run_while(timers, PLAY_HCN_DRAIN + lane, status.body_note >= 0 && !status.body_gains, at_s);
    }
}

static double rolled_points(PlayTimers *timers, double points, double scene_s) {
    double share = (scene_s - timers->points_changed_s) / POINTS_ROLL_S;
    double shown = maths_lerp(timers->points_from, timers->points_to, CLAMP(share, 0, 1));
    if (points != timers->points_to) {
        timers->points_from = shown;
        timers->points_to = points;
        timers->points_changed_s = fmin(timers->started_s[PLAY_JUDGE], scene_s);
        share = (scene_s - timers->points_changed_s) / POINTS_ROLL_S;
    }
    return floor(maths_lerp(timers->points_from, timers->points_to, CLAMP(share, 0, 1)));
}

static void show_timers(const PlayTimers *timers, int first, int count, double scene_s,
                        SkinValue *values) {
    for (int name = first; name < first + count; name++)
        values[name] = skin_timer(scene_s - timers->started_s[name]);
}

void play_timers_update(PlayTimers *timers, const Judge *judge, PlayInstant now,
                        SkinValue *values) {
    take_judgements(timers, judge, now, values);
    Lane lanes_end = mode_lanes_end(judge_sheet(judge)->chart->mode);
    take_keys(timers, judge, now, lanes_end);
    values[SCORE_POINTS].number =
        rolled_points(timers, (double)score_points(judge_totals(judge)), now.scene_s);
    show_timers(timers, PLAY_JUDGE, PLAY_KEY_ON - PLAY_JUDGE, now.scene_s, values);
    for (int run = PLAY_KEY_ON; run < PLAY_KEY_NAME; run += LANE_COUNT)
        show_timers(timers, run, (int)lanes_end, now.scene_s, values);
    show_timers(timers, PLAY_SIDE_JUDGE, PLAY_SIDES, now.scene_s, values);
}

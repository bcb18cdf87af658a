#include "screens/shmup/hud.h"

void hud_start(Hud *hud) {
    *hud = (Hud){0};
    for (HudMoment moment = 0; moment < MOMENT_COUNT; moment++)
        hud->moments_s[moment] = NAN;
}

static void notice_changes(Hud *hud, const ShmupView *view, double time_s) {
    const ShmupResult *totals = &view->status.totals;
    const bool arrives = view->boss.is_present && isnan(hud->moments_s[MOMENT_BOSS]);
    const bool happened[MOMENT_COUNT] = {
        [MOMENT_HURT] = totals->hits > hud->totals.hits,
        [MOMENT_ON_BEAT] = totals->beat_actions > hud->totals.beat_actions,
        [MOMENT_BOSS] = arrives,
        [MOMENT_PHASE] = arrives || view->boss.phase != hud->phase,
        [MOMENT_BROKEN] = totals->phases_broken > hud->totals.phases_broken,
    };
    for (HudMoment moment = 0; moment < MOMENT_COUNT; moment++)
        if (happened[moment])
            hud->moments_s[moment] = time_s;
    if (!view->boss.is_present)
        hud->moments_s[MOMENT_BOSS] = hud->moments_s[MOMENT_PHASE] = NAN;
    hud->totals = *totals;
    hud->phase = view->boss.phase;
}

// The last point follows the present, and is left behind each time the song has moved on a step.
static void record_history(Hud *hud, const ViewStatus *status) {
    const float step = 1.0f / (HUD_HISTORY_POINTS - 2);
    const int count = hud->point_count;
    if (count < 2 || (count < HUD_HISTORY_POINTS &&
                      hud->positions[count - 1] - hud->positions[count - 2] >= step))
        hud->point_count++;
    const int last = hud->point_count - 1;
    hud->positions[last] = status->progress;
    hud->health[last] = status->health;
    hud->scores[last] = (float)status->totals.score;
}

static void fill_totals(const ShmupResult *totals, SkinValue *values) {
    values[RUN_SCORE].number = (double)totals->score;
    values[RUN_HITS].number = totals->hits;
    values[RUN_GRAZES].number = totals->grazes;
    values[RUN_KILLS].number = totals->kills;
    values[RUN_BOMBS_USED].number = totals->bombs;
    values[RUN_MAX_CHAIN].number = totals->max_chain;
    values[RUN_BEAT_ACTIONS].number = totals->beat_actions;
    values[RUN_PHASES_BROKEN].number = totals->phases_broken;
    values[RUN_BULLETS_FIRED].number = (double)totals->bullets_fired;
    values[RUN_CLEARED].on = totals->cleared;
    values[RUN_FINISHED].on = totals->finished;
}

static void fill_status(const ViewStatus *status, SkinValue *values) {
    values[RUN_PROGRESS].number = status->progress;
    values[SHMUP_BPM].number = status->bpm;
    values[SHMUP_BEATS].number = status->beat;
    values[SHMUP_PULSE].number = status->pulse;
    values[SHMUP_HEALTH].number = status->health;
    values[SHMUP_BOMBS].number = status->bombs_left;
    values[SHMUP_CHAIN].number = status->chain;
    values[SHMUP_CHAIN_LEFT].number = status->chain_left;
    values[SHMUP_MULTIPLIER].number = status->multiplier;
    values[SHMUP_GROOVE].number = status->groove;
}

static void fill_boss(const ViewBoss *boss, SkinValue *values) {
    values[SHMUP_BOSS_NAME].text = boss->is_present ? boss->name : NULL;
    values[SHMUP_PHASE_NAME].text = boss->is_present ? boss->phase_name : NULL;
    values[SHMUP_BOSS_HEALTH].number = boss->health;
    values[SHMUP_BOSS_X].number = share_clamp(boss->x / FIELD_WIDTH);
    values[SHMUP_PHASE].number = boss->phase + 1;
    values[SHMUP_PHASE_COUNT].number = boss->phase_count;
    values[SHMUP_PHASE_TIME_LEFT].number = boss->time_left;
}

void hud_follow(Hud *hud, const ShmupView *view, double time_s, SkinValue *values) {
    static const int TIMERS[MOMENT_COUNT] = {
        [MOMENT_HURT] = SHMUP_HURT,           [MOMENT_ON_BEAT] = SHMUP_ON_BEAT,
        [MOMENT_BOSS] = SHMUP_BOSS,           [MOMENT_PHASE] = SHMUP_PHASE_BEGAN,
        [MOMENT_BROKEN] = SHMUP_PHASE_BROKEN,
    };
    notice_changes(hud, view, time_s);
    record_history(hud, &view->status);
    for (HudMoment moment = 0; moment < MOMENT_COUNT; moment++)
        values[TIMERS[moment]] = skin_timer(time_s - hud->moments_s[moment]);
    fill_totals(&view->status.totals, values);
    fill_status(&view->status, values);
    fill_boss(&view->boss, values);
    values[RUN_DESTROYED].on = !view->ship.is_alive;
    values[SHMUP_SHIP_X].number = view->ship.x / FIELD_WIDTH;
    values[SHMUP_SHIP_Y].number = view->ship.y / FIELD_HEIGHT;
    values[SHMUP_HAS_RADAR].on = view->radar.is_shown;
    values[RUN_HEALTH_HISTORY].series = (SkinSeries){
        .values = hud->health, .positions = hud->positions, .count = hud->point_count, .max = 1};
    values[RUN_SCORE_HISTORY].series = (SkinSeries){.values = hud->scores,
                                                    .positions = hud->positions,
                                                    .count = hud->point_count,
                                                    .max = fmaxf((float)hud->totals.score, 1)};
}

void hud_fill_length(const StagePlan *plan, SkinValue *values) {
    values[SONG_LENGTH].number = us_to_seconds(stage_plan_info(plan)->end_us);
}

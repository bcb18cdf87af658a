#include "screens/shmup/run_view.h"

#include "screens/shmup/field_painter.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

_Static_assert((int)RUN_POINT_KINDS == (int)POINTS_COUNT, "skins see every kind of points");

enum {
    HISTORY_POINTS = 240,
    LONGEST_LOOK_GAP_US = 100000,
    SAVED_LOG_GAP_US = 5000000,
};

typedef enum {
    MOMENT_HURT,
    MOMENT_ON_BEAT,
    MOMENT_BOSS,
    MOMENT_PHASE,
    MOMENT_BROKEN,
    MOMENT_BOSS_DESTROYED,
    MOMENT_POWER,
    MOMENT_CHARGED,
    MOMENT_OVERDRIVE,
    MOMENT_GOAL,
    MOMENT_COUNT
} RunMoment;

// What has been seen of a run, which the run itself does not remember.
typedef struct {
    int64_t time_us;                // of the last look
    double moments_s[MOMENT_COUNT]; // NAN until it happens
    ShmupResult totals;
    int phase, power;
    float positions[HISTORY_POINTS], health[HISTORY_POINTS], scores[HISTORY_POINTS];
    int point_count;
} RunLog;

struct RunView {
    Session *session;
    const ShmupGame *game;
    Video *video;
    const Settings *settings;
    SoundEffects *effects;

    int generation;                 // of the game, that these two borrow from
    ShmupView *field, *ghost_field; // NULL until the first look
    RunLog log;
    char goal_titles[SHMUP_GOAL_LINES][128];
    GArray *saved_logs; // for seeking; NULL until the first seek

    FieldPainter *painter; // not until a frame is drawn
    BgaFrame song;
    bool has_map_pictures;
    StagePictures *pictures;
    int reloads; // of the game, when those were loaded
};

RunView *run_view_new(Session *session, Video *video, const Settings *settings,
                      SoundEffects *effects) {
    RunView *view = g_new(RunView, 1);
    *view = (RunView){.session = session,
                      .game = session_shmup(session),
                      .video = video,
                      .settings = settings,
                      .effects = effects};
    run_view_restart(view);
    return view;
}

static void forget_field(RunView *view) {
    g_clear_pointer(&view->field, shmup_view_free);
    g_clear_pointer(&view->ghost_field, shmup_view_free);
    g_clear_pointer(&view->saved_logs, g_array_unref);
    view->has_map_pictures = false;
}

void run_view_free(RunView *view) {
    if (!view)
        return;
    forget_field(view);
    g_clear_pointer(&view->painter, field_painter_free);
    stage_pictures_free(view->pictures);
    g_free(view);
}

// ---- Watching ----

void run_view_restart(RunView *view) {
    view->log = (RunLog){0};
    for (RunMoment moment = 0; moment < MOMENT_COUNT; moment++)
        view->log.moments_s[moment] = NAN;
}

static void notice_changes(RunLog *log, const ShmupView *field, double time_s) {
    const ShmupResult *totals = &field->status.totals;
    const bool arrives = field->boss.is_present && isnan(log->moments_s[MOMENT_BOSS]);
    const bool is_overdriven = field->status.overdrive_left > 0;
    const bool is_charged = field->status.charge >= 1 && !is_overdriven;
    const bool happened[MOMENT_COUNT] = {
        [MOMENT_HURT] = totals->hits > log->totals.hits,
        [MOMENT_ON_BEAT] = totals->beat_actions > log->totals.beat_actions,
        [MOMENT_BOSS] = arrives,
        [MOMENT_PHASE] = arrives || field->boss.phase != log->phase,
        [MOMENT_BROKEN] = totals->phases_broken > log->totals.phases_broken,
        [MOMENT_BOSS_DESTROYED] = totals->bosses_killed > log->totals.bosses_killed,
        [MOMENT_POWER] = log->point_count > 0 && field->status.power > log->power,
        [MOMENT_CHARGED] = isnan(log->moments_s[MOMENT_CHARGED]),
        [MOMENT_OVERDRIVE] = isnan(log->moments_s[MOMENT_OVERDRIVE]),
        [MOMENT_GOAL] = totals->goals_met > log->totals.goals_met,
    };
    for (RunMoment moment = 0; moment < MOMENT_COUNT; moment++)
        if (happened[moment])
            log->moments_s[moment] = time_s;
    if (!field->boss.is_present)
        log->moments_s[MOMENT_BOSS] = log->moments_s[MOMENT_PHASE] = NAN;
    if (!is_charged)
        log->moments_s[MOMENT_CHARGED] = NAN;
    if (!is_overdriven)
        log->moments_s[MOMENT_OVERDRIVE] = NAN;
    log->totals = *totals;
    log->power = field->status.power;
    log->phase = field->boss.phase;
}

// The last point follows the present, and is left behind each time the song has moved on a step.
static void record_history(RunLog *log, const ViewStatus *status) {
    const float step = 1.0f / (HISTORY_POINTS - 2);
    const int count = log->point_count;
    if (count < 2 ||
        (count < HISTORY_POINTS && log->positions[count - 1] - log->positions[count - 2] >= step))
        log->point_count++;
    const int last = log->point_count - 1;
    log->positions[last] = status->progress;
    log->health[last] = status->health;
    log->scores[last] = (float)status->totals.score;
}

static const RunLog *saved_log(const RunView *view, guint index) {
    return &g_array_index(view->saved_logs, RunLog, index);
}

// A retry keeps them.
static void load_own_files(RunView *view) {
    if (view->pictures && view->reloads == view->game->reloads)
        return;
    const Stage *stage = view->game->stage->stage;
    view->reloads = view->game->reloads;
    stage_pictures_free(view->pictures);
    view->pictures = stage_pictures_new(view->video, stage);
    if (view->painter)
        field_painter_set_pictures(view->painter, view->pictures);
    if (view->effects)
        sound_effects_set_stage(view->effects, stage);
}

static void update_field(RunView *view) {
    const ShmupGame *game = view->game;
    if (view->generation != game->generation) {
        forget_field(view);
        view->generation = game->generation;
        view->field = shmup_view_new();
        view->ghost_field = shmup_view_new();
        load_own_files(view);
    }
    int64_t time_us = view->log.time_us = session_time_us(view->session);
    shmup_view_update(view->field, game->shmup, time_us);
    if (game->ghost)
        shmup_view_update(view->ghost_field, game->ghost, time_us);
}

void run_view_look(RunView *view) {
    if (!view->game->shmup)
        return;
    update_field(view);
    const int64_t time_us = view->log.time_us;
    notice_changes(&view->log, view->field, us_to_seconds(time_us));
    record_history(&view->log, &view->field->status);
    if (view->effects)
        sound_effects_play(view->effects, view->field, time_us);
    if (view->saved_logs &&
        time_us >= saved_log(view, view->saved_logs->len - 1)->time_us + SAVED_LOG_GAP_US)
        g_array_append_val(view->saved_logs, view->log);
}

void run_view_keep_up(RunView *view) {
    if (view->generation != view->game->generation ||
        session_time_us(view->session) - view->log.time_us >= LONGEST_LOOK_GAP_US)
        run_view_look(view);
}

void run_view_follow_jump(RunView *view) {
    if (!view->game->shmup)
        return;
    RunLog *log = &view->log;
    update_field(view);
    g_clear_pointer(&view->saved_logs, g_array_unref);
    while (log->point_count > 0 &&
           log->positions[log->point_count - 1] > view->field->status.progress)
        log->point_count--;
    // What lasts began long ago, and nothing has just happened.
    const double long_ago_s = us_to_seconds(log->time_us) - 60;
    for (RunMoment moment = 0; moment < MOMENT_COUNT; moment++)
        log->moments_s[moment] = NAN;
    notice_changes(log, view->field, long_ago_s);
}

static void save_first_log(RunView *view) {
    session_seek(view->session, INT64_MIN);
    run_view_restart(view);
    run_view_look(view);
    view->saved_logs = g_array_new(FALSE, FALSE, sizeof(RunLog));
    g_array_append_val(view->saved_logs, view->log);
}

void run_view_seek(RunView *view, int64_t time_us) {
    if (!view->saved_logs || view->generation != view->game->generation)
        save_first_log(view);
    time_us = MAX(time_us, saved_log(view, 0)->time_us);
    guint index = view->saved_logs->len - 1;
    while (saved_log(view, index)->time_us > time_us)
        index--;
    if (time_us < view->log.time_us || saved_log(view, index)->time_us > view->log.time_us)
        view->log = *saved_log(view, index);

    int64_t at_us = view->log.time_us;
    for (bool is_over = false;; is_over = shmup_is_over(view->game->shmup)) {
        at_us = is_over ? time_us : MIN(at_us + LONGEST_LOOK_GAP_US, time_us);
        session_seek(view->session, at_us);
        run_view_look(view);
        if (at_us == time_us)
            return;
    }
}

// ---- The field ----

// Where it is on the player's field: in a roaming stage each ship has a camera of its own.
static ViewShip ghost_ship(const RunView *view) {
    ViewShip ship = view->ghost_field->ship;
    ship.x += (float)(view->ghost_field->lane.camera.x - view->field->lane.camera.x);
    ship.y += (float)(view->ghost_field->lane.camera.y - view->field->lane.camera.y);
    ship.is_alive &= !shmup_game_is_race(view->game) ||
                     view->log.time_us < session_request(view->session)->ghost.until_us;
    return ship;
}

static void draw_field(void *data, DrawList *list, DrawRect rect) {
    const RunView *view = data;
    const ViewShip ghost = view->game->ghost ? ghost_ship(view) : (ViewShip){0};
    const FieldFrame frame = {.view = view->field,
                              .ghost = ghost.is_alive ? &ghost : NULL,
                              .song = view->song,
                              .time_s = us_to_seconds(view->log.time_us),
                              .allows_flashes =
                                  settings_is_on(view->settings, SETTING_SHMUP_FLASHES)};
    field_painter_draw(view->painter, &frame, list, rect);
}

static void draw_radar(void *data, DrawList *list, DrawRect rect) {
    field_painter_draw_radar(&((const RunView *)data)->field->radar, list, rect);
}

static void draw_portrait(void *data, DrawList *list, DrawRect rect) {
    const RunView *view = data;
    field_painter_draw_portrait(view->painter, view->field, list, rect);
}

static void load_pictures(RunView *view) {
    Diagnostics *diagnostics = session_diagnostics(view->session);
    if (!view->painter)
        view->painter = field_painter_new(view->video, diagnostics);
    if (view->field && !view->has_map_pictures) {
        field_painter_set_map(view->painter, view->field->lane.map, diagnostics);
        view->has_map_pictures = true;
    }
    if (view->pictures) {
        // With no sound nobody plays, and a shot must not lack a picture.
        stage_pictures_poll(view->pictures, !view->effects, diagnostics);
        field_painter_set_pictures(view->painter, view->pictures);
    }
}

void run_view_set_pictures(RunView *view, BgaFrame song) {
    view->song = song;
}

Caption run_view_caption(const RunView *view) {
    if (!view->field)
        return (Caption){0};
    return caption_for_view(view->game->stage->plan, view->field, g_get_language_names());
}

size_t run_view_bullet_count(const RunView *view) {
    return view->field ? view->field->bullet_count : 0;
}

// ---- The values ----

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

static void fill_strikes(const ShmupResult *totals, SkinValue *values) {
    const int struck = totals->pgreat + totals->great + totals->good;
    values[RUN_SHIP].text = totals->ship && !g_str_equal(totals->ship, "own")
                                ? setting_choice_label(totals->ship)
                                : NULL;
    values[RUN_NOTES].number = totals->notes;
    values[RUN_PGREAT].number = totals->pgreat;
    values[RUN_GREAT].number = totals->great;
    values[RUN_GOOD].number = totals->good;
    values[RUN_MISSED].number = totals->missed;
    values[RUN_STRAYS].number = totals->strays;
    values[RUN_FAST_COUNT].number = totals->fast;
    values[RUN_SLOW_COUNT].number = totals->slow;
    values[RUN_MEAN_ERROR].number = (double)totals->error_sum_us / 1000 / MAX(struck, 1);
    values[RUN_GRADE].number = totals->grade;
    values[RUN_LAMP].number = totals->lamp + 1; // in skins, 0 is no play
    for (PointsKind kind = 0; kind < POINTS_COUNT; kind++)
        values[RUN_POINTS + kind].number = (double)totals->points[kind];
    values[RUN_PICKUPS].number = totals->pickups;
    values[RUN_OVERDRIVES].number = totals->overdrives;
    values[RUN_GOALS].number = totals->goals;
    values[RUN_GOALS_MET].number = totals->goals_met;
}

static void fill_judgement(const ViewJudgement *judgement, SkinValue *values) {
    const bool is_shown = judgement->grade != GRADE_NONE;
    const bool is_off = judgement->grade >= GRADE_GREAT && judgement->grade <= GRADE_BAD;
    values[SHMUP_JUDGE] = skin_timer(is_shown ? judgement->age_s : -1);
    values[SHMUP_JUDGE_GRADE].number = is_shown ? judgement->grade : 0;
    values[SHMUP_JUDGE_DELAY].number = judgement->error_ms;
    values[SHMUP_FAST] = skin_timer(is_off && judgement->error_ms < 0 ? judgement->age_s : -1);
    values[SHMUP_SLOW] = skin_timer(is_off && judgement->error_ms > 0 ? judgement->age_s : -1);
}

static const char *goal_title(RunView *view, const ViewGoal *goal, size_t line) {
    if (*goal->title)
        return goal->title;
    if (!*goal->entity)
        return _("Destroy ground units");
    char *title = view->goal_titles[line];
    g_snprintf(title, sizeof view->goal_titles[line], _("Destroy: %s"), goal->entity);
    const char *end = NULL;
    g_utf8_validate(title, -1, &end); // a long name may have been cut inside a letter
    title[end - title] = '\0';
    return title;
}

static void fill_goals(RunView *view, SkinValue *values) {
    const ShmupView *field = view->field;
    size_t line = 0;
    for (size_t i = 0; i < field->goal_count && line < SHMUP_GOAL_LINES; i++) {
        const ViewGoal *goal = &field->goals[i];
        if (goal->done >= goal->needed && field->goal_count - i > SHMUP_GOAL_LINES - line)
            continue;
        values[SHMUP_GOAL + line].text = goal_title(view, goal, line);
        values[SHMUP_GOAL_DONE + line].number = MIN(goal->done, goal->needed);
        values[SHMUP_GOAL_NEEDED + line++].number = goal->needed;
    }
    while (line < SHMUP_GOAL_LINES)
        values[SHMUP_GOAL + line++].text = NULL;
}

static void fill_status(const ViewStatus *status, SkinValue *values) {
    values[SHMUP_BPM].number = status->bpm;
    values[SHMUP_BEATS].number = status->beat;
    values[SHMUP_PULSE].number = status->pulse;
    values[SHMUP_HEALTH].number = status->health;
    values[SHMUP_BOMBS].number = status->bombs_left;
    values[SHMUP_CHAIN].number = status->chain;
    values[SHMUP_CHAIN_LEFT].number = status->chain_left;
    values[SHMUP_MULTIPLIER].number = status->multiplier;
    values[SHMUP_GROOVE].number = status->groove;
    values[SHMUP_POWER].number = status->power;
    values[SHMUP_CHARGE].number = status->charge;
    values[SHMUP_OVERDRIVE_LEFT].number = status->overdrive_left;
}

static void fill_boss(const ViewBoss *boss, SkinValue *values) {
    values[SHMUP_BOSS_NAME].text = boss->is_present ? boss->name : NULL;
    values[SHMUP_PHASE_NAME].text = boss->is_present ? boss->phase_name : NULL;
    values[SHMUP_BOSS_HEALTH].number = boss->health;
    values[SHMUP_BOSS_BROKEN].on = boss->is_broken;
    values[SHMUP_BOSS_X].number = share_clamp(boss->x / FIELD_WIDTH);
    values[SHMUP_PHASE].number = boss->phase + 1;
    values[SHMUP_PHASE_COUNT].number = boss->phase_count;
    values[SHMUP_PHASE_TIME_LEFT].number = boss->time_left;
}

static void fill_timers(const RunLog *log, SkinValue *values) {
    static const int TIMERS[MOMENT_COUNT] = {
        [MOMENT_HURT] = SHMUP_HURT,           [MOMENT_ON_BEAT] = SHMUP_ON_BEAT,
        [MOMENT_BOSS] = SHMUP_BOSS,           [MOMENT_PHASE] = SHMUP_PHASE_BEGAN,
        [MOMENT_BROKEN] = SHMUP_PHASE_BROKEN, [MOMENT_BOSS_DESTROYED] = SHMUP_BOSS_DESTROYED,
        [MOMENT_POWER] = SHMUP_POWERED_UP,    [MOMENT_CHARGED] = SHMUP_CHARGED,
        [MOMENT_OVERDRIVE] = SHMUP_OVERDRIVE, [MOMENT_GOAL] = SHMUP_GOAL_MET,
    };
    for (RunMoment moment = 0; moment < MOMENT_COUNT; moment++)
        values[TIMERS[moment]] = skin_timer(us_to_seconds(log->time_us) - log->moments_s[moment]);
}

static void fill_graphs(const RunLog *log, SkinValue *values) {
    values[RUN_HEALTH_HISTORY].series = (SkinSeries){
        .values = log->health, .positions = log->positions, .count = log->point_count, .max = 1};
    values[RUN_SCORE_HISTORY].series = (SkinSeries){.values = log->scores,
                                                    .positions = log->positions,
                                                    .count = log->point_count,
                                                    .max = fmaxf((float)log->totals.score, 1)};
}

static void fill_options(const RunView *view, SkinValue *values) {
    const SessionRequest *request = session_request(view->session);
    const StageBests *bests = session_stage_bests(view->session);
    const bool has_best = bests && bests->score != SCORE_NONE;
    values[RUN_HYPER].on = request->run.difficulty == DIFFICULTY_HYPER;
    values[RUN_EASY].on = request->run.difficulty == DIFFICULTY_EASY;
    values[RUN_AUTO].on = request->source == SOURCE_AUTO;
    values[RUN_REPLAY].on = request->source == SOURCE_REPLAY;
    values[RUN_PRACTICE].on = view->game->options.is_practice;
    values[RUN_NO_FAIL].on = view->game->options.no_fail;
    values[RUN_STORED].on = session_is_stored(view->session);
    values[RUN_HAS_BEST].on = has_best;
    values[RUN_BEST_SCORE].number = has_best ? (double)bests->score : 0;
}

static void fill_rival(const RunView *view, SkinValue *values) {
    const SessionRequest *request = session_request(view->session);
    values[RUN_RIVAL_NAME].text = view->game->options.is_practice ? NULL : request->rival;
    values[RUN_IS_RACE].on = view->game->ghost && shmup_game_is_race(view->game);
    if (!values[RUN_IS_RACE].on)
        return;
    const ViewShip ship = ghost_ship(view);
    values[RUN_RIVAL_SCORE].number = (double)request->ghost.score;
    values[RUN_GHOST_SCORE].number = (double)view->ghost_field->status.totals.score;
    values[RUN_GHOST_HAS_STOPPED].on = !ship.is_alive;
    values[RUN_GHOST_X].number = ship.x / FIELD_WIDTH;
    values[RUN_GHOST_Y].number = ship.y / FIELD_HEIGHT;
}

void run_view_fill_run(const RunView *view, SkinValue *values) {
    fill_options(view, values);
    values[RUN_IS_IN_TOUR].on = session_request(view->session)->run.tour != NULL;
    if (!view->field)
        return;
    const LoadedStage *loaded = view->game->stage;
    // The stage's `end` may cut the song short, and `progress` and the graphs span only that.
    values[SONG_LENGTH].number = us_to_seconds(stage_plan_info(loaded->plan)->end_us);
    values[RUN_STAGE].text = stage_info(loaded->stage)->title;
    values[RUN_RATING].number = loaded->rating;
    values[RUN_PROGRESS].number = view->field->status.progress;
    values[RUN_DESTROYED].on = !view->field->ship.is_alive;
    fill_totals(&view->field->status.totals, values);
    fill_strikes(&view->field->status.totals, values);
    fill_graphs(&view->log, values);
    fill_rival(view, values);
}

// A stage takes a moment to generate, in which the ship must not look wrecked.
static void fill_before_stage(const RunView *view, SkinValue *values) {
    const Chart *chart = session_request(view->session)->chart;
    const int health_percent = view->game->options.health_percent;
    values[RUN_STAGE].text = chart->header.title;
    values[SHMUP_BPM].number = chart->bpm;
    values[SHMUP_HEALTH].number = health_percent > 0 ? health_percent / 100.0 : 1;
    values[SHMUP_MULTIPLIER].number = 1;
}

void run_view_fill_all(RunView *view, SkinValue *values) {
    const ShmupView *field = view->field;
    load_pictures(view);
    run_view_fill_run(view, values);
    values[SHMUP_FLASHES].on = settings_is_on(view->settings, SETTING_SHMUP_FLASHES);
    if (!field) {
        fill_before_stage(view, values);
        return;
    }
    const LoadedStage *loaded = view->game->stage;
    const int64_t end_us = stage_plan_info(loaded->plan)->end_us;
    fill_timers(&view->log, values);
    fill_status(&field->status, values);
    fill_judgement(&field->judgement, values);
    fill_goals(view, values);
    fill_boss(&field->boss, values);
    values[SHMUP_ROAMING].on = stage_info(loaded->stage)->is_roaming;
    values[SHMUP_TIME_LEFT].number = us_to_seconds(CLAMP(end_us - view->log.time_us, 0, end_us));
    values[SHMUP_SHIP_X].number = field->ship.x / FIELD_WIDTH;
    values[SHMUP_SHIP_Y].number = field->ship.y / FIELD_HEIGHT;
    values[SHMUP_HAS_RADAR].on = field->radar.is_shown;
    values[SHMUP_FIELD].area = (SkinArea){draw_field, view};
    values[SHMUP_RADAR].area = (SkinArea){draw_radar, view};
    values[SHMUP_BOSS_PORTRAIT].area = (SkinArea){draw_portrait, view};
}

// A stage flown by the game, and the result of that run.
#include "app/reveal.h"
#include "screens/names/playing/shmup_result_names.h"
#include "screens/preview/performance.h"
#include "screens/shmup/field/field_painter.h"
#include "screens/shmup/hud.h"
#include "session/request.h"
#include "shmup/generate.h"

// While catching up, the HUD needs only enough views for its timers and graphs.
enum { VIEW_GAP_US = 100000 };

typedef struct {
    Performance performance;
    GeneratedStage generated; // for a song that is only a chart
    StagePlan *plan;
    GArray *keys;
    int64_t end_us;

    Shmup *shmup;
    guint next_key;
    int64_t time_us;
    ShmupView *view;
    Hud hud;
    FieldPainter *painter;
    SkinValue values[SHMUP_NAME_COUNT];
    SkinValue result_values[SHMUP_RESULT_NAME_COUNT];
} Flight;

static void draw_field(void *data, DrawList *list, DrawRect rect) {
    const Flight *self = data;
    FieldFrame frame = {.view = self->view, .time_s = us_to_seconds(self->time_us)};
    field_painter_draw(self->painter, &frame, list, rect);
}

static void draw_radar(void *data, DrawList *list, DrawRect rect) {
    field_painter_draw_radar(&((const Flight *)data)->view->radar, list, rect);
}

static void draw_portrait(void *data, DrawList *list, DrawRect rect) {
    const Flight *self = data;
    field_painter_draw_portrait(self->painter, &self->view->boss, list, rect);
}

static void rewind_flight(Flight *self) {
    g_clear_pointer(&self->shmup, shmup_free);
    g_clear_pointer(&self->view, shmup_view_free);
    self->shmup = shmup_new(self->plan, NULL);
    self->next_key = 0;
    self->view = shmup_view_new();
    self->time_us = stage_plan_info(self->plan)->start_us;
    hud_start(&self->hud);
}

static void fly_until(Flight *self, int64_t until_us) {
    if (until_us < self->time_us)
        rewind_flight(self);
    do {
        self->time_us = MIN(self->time_us + VIEW_GAP_US, until_us);
        const KeyEvent *keys = (const KeyEvent *)(void *)self->keys->data;
        while (self->next_key < self->keys->len && keys[self->next_key].time_us <= self->time_us)
            shmup_key(self->shmup, keys[self->next_key++]);
        shmup_advance(self->shmup, self->time_us);
        shmup_view_update(self->view, self->shmup, self->time_us);
        hud_follow(&self->hud, self->view, us_to_seconds(self->time_us), self->values);
    } while (self->time_us < until_us);
}

static Cues flight_cues(const Performance *performance, const SkinInfo *skin) {
    const Flight *self = (const Flight *)performance;
    Cues cues = {.start_s = MAX(skin->load_end_s, 0)};
    cues.song_s = cues.start_s - us_to_seconds(stage_plan_info(self->plan)->start_us);
    cues.end_s = cues.song_s + us_to_seconds(self->end_us);
    cues.fade_s = cues.end_s + MAX(skin->close_s, 0);
    return cues;
}

static void move_flight(Performance *performance, const Cues *cues, double time_s) {
    Flight *self = (Flight *)performance;
    const StagePlanInfo *plan = stage_plan_info(self->plan);
    fly_until(self, MAX(seconds_to_us(time_s - cues->song_s), plan->start_us));
    SkinValue *values = self->values;
    hud_fill_length(self->plan, values);
    values[SHMUP_STARTED] = skin_timer(time_s - cues->start_s);
    values[SHMUP_ENDED] = skin_timer(time_s - cues->end_s);
    values[SHMUP_LOADING].on = time_s < cues->start_s;
    values[SHMUP_LOAD_PROGRESS].number = time_s < cues->start_s ? time_s / cues->start_s : 1;
    values[SHMUP_TIME_LEFT].number =
        us_to_seconds(CLAMP(plan->end_us - self->time_us, 0, plan->end_us));
}

static void release(Performance *performance) {
    Flight *self = (Flight *)performance;
    g_clear_pointer(&self->painter, field_painter_free);
    g_clear_pointer(&self->view, shmup_view_free);
    g_clear_pointer(&self->shmup, shmup_free);
    g_clear_pointer(&self->keys, g_array_unref);
    g_clear_pointer(&self->plan, stage_plan_free);
    generated_stage_clear(&self->generated);
    g_free(self);
}

static StagePlan *lay_out(Flight *self, const SessionRequest *song, Diagnostics *diagnostics) {
    if (song->run.stage)
        return stage_plan_new(song->run.stage, song->chart, DIFFICULTY_STANDARD, 0, diagnostics);
    stage_generate(song->chart, &(GenerateOptions){0}, &self->generated, diagnostics);
    return g_steal_pointer(&self->generated.plan);
}

// A failing player sits still. Any other shoots, on the path that is never hit.
static GArray *keys_of(const StagePlan *plan, SamplePlayer player) {
    if (player == PLAYER_FAILING)
        return g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Dodge dodge = dodge_search(plan, NULL);
    GArray *keys = g_array_ref(dodge.keys);
    dodge_clear(&dodge);
    KeyEvent fire = {stage_plan_info(plan)->start_us, KEY_FIRE, true};
    return g_array_prepend_val(keys, fire);
}

static Flight *flight_new(Cast *cast, Diagnostics *diagnostics) {
    Flight *self = g_new0(Flight, 1);
    self->performance.free = release;
    self->plan = lay_out(self, &cast->song, diagnostics);
    if (!self->plan) {
        release(&self->performance);
        return NULL;
    }
    self->keys = keys_of(self->plan, cast->player);
    g_autoptr(Shmup) whole = shmup_new(self->plan, NULL);
    shmup_play(whole, (const KeyEvent *)(void *)self->keys->data, self->keys->len);
    self->end_us = shmup_time_us(whole);

    const StageInfo *stage = stage_info(stage_plan_info(self->plan)->stage);
    self->values[RUN_STAGE].text = stage->title;
    self->values[SHMUP_ROAMING].on = stage->is_roaming;
    rewind_flight(self);
    fly_until(self, self->time_us);
    return self;
}

Performance *perform_shmup(Cast *cast, Diagnostics *diagnostics) {
    Flight *self = flight_new(cast, diagnostics);
    if (!self)
        return NULL;
    self->painter = field_painter_new(app_video(cast->app), diagnostics);
    field_painter_set_map(self->painter, self->view->lane.map, diagnostics);
    self->values[SHMUP_FIELD].area = (SkinArea){draw_field, self};
    self->values[SHMUP_RADAR].area = (SkinArea){draw_radar, self};
    self->values[SHMUP_BOSS_PORTRAIT].area = (SkinArea){draw_portrait, self};
    self->performance.state.values = self->performance.values = self->values;
    self->performance.cues = flight_cues;
    self->performance.move = move_flight;
    return &self->performance;
}

static void move_result(Performance *performance, const Cues *cues, double time_s) {
    hud_fill_length(((Flight *)performance)->plan, performance->values);
    performance->values[SHMUP_RESULT_REVEAL].number = reveal_at(time_s);
}

Performance *perform_shmup_result(Cast *cast, Diagnostics *diagnostics) {
    Flight *self = flight_new(cast, diagnostics);
    if (!self)
        return NULL;
    fly_until(self, self->end_us);
    for (int name = 0; name < RUN_NAMES_END; name++)
        self->result_values[name] = self->values[name];
    self->performance.state.values = self->performance.values = self->result_values;
    self->performance.move = move_result;
    return &self->performance;
}

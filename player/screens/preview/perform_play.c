// A chart played by the game, and the result of that play.
#include "app/reveal.h"
#include "base/rng.h"
#include "rules/autoplay.h"
#include "screens/play/view/play_view.h"
#include "screens/play/view/song_values.h"
#include "screens/preview/performance.h"
#include "screens/result/result_view.h"

static const double LEAD_IN_S = 1;

// How a player strays from the notes.
static const struct {
    double spread_ms;
    double missed_share;
    GaugeKind gauge;
} HANDS[PLAYER_COUNT] = {
    [PLAYER_PERFECT] = {0, 0, GAUGE_NORMAL},
    [PLAYER_HUMAN] = {34, 0.015, GAUGE_NORMAL},
    [PLAYER_FAILING] = {60, 0.07, GAUGE_HARD},
};

typedef struct {
    Performance performance;
    Cast *cast;
    Sheet *sheet;
    GArray *keys;
    Judge *whole; // after every key
    PersonalBest past;

    Judge *judge; // at the time on show
    guint next_key;
    PlayView *view;
    ResultView *result;
} Rendition;

static int compare_times(const void *a, const void *b) {
    int64_t first = ((const KeyEvent *)a)->time_us, second = ((const KeyEvent *)b)->time_us;
    return (first > second) - (first < second);
}

static GArray *keys_of(const Sheet *sheet, SamplePlayer player) {
    g_autoptr(GArray) perfect = autoplay_events(sheet);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(player);
    for (guint i = 0; i < perfect->len; i++) {
        KeyEvent event = g_array_index(perfect, KeyEvent, i);
        double stray = rng_unit(&rng);
        stray -= rng_unit(&rng);
        event.time_us += (int64_t)(stray * HANDS[player].spread_ms * 1000);
        if (!event.down || rng_unit(&rng) >= HANDS[player].missed_share)
            g_array_append_val(keys, event);
    }
    g_array_sort(keys, compare_times);
    return keys;
}

static void release(Performance *performance) {
    Rendition *self = (Rendition *)performance;
    g_clear_pointer(&self->view, play_view_free);
    g_clear_pointer(&self->result, result_view_free);
    g_clear_pointer(&self->judge, judge_free);
    judge_free(self->whole);
    g_array_unref(self->keys);
    sheet_free(self->sheet);
    g_free(self);
}

static Rendition *rendition_new(Cast *cast) {
    PlayOptions options = play_options_default(cast->song.chart->mode);
    options.gauge = HANDS[cast->player].gauge;
    Rendition *self = g_new0(Rendition, 1);
    self->performance.free = release;
    self->cast = cast;
    self->sheet = sheet_new(cast->song.chart, &options);
    self->keys = keys_of(self->sheet, cast->player);
    self->whole = judge_replay(self->sheet, (const KeyEvent *)(void *)self->keys->data,
                               self->keys->len, JUDGE_FOREVER);
    int notes = self->sheet->counted_notes;
    self->past.bests = (ChartBests){.lamp = LAMP_NAMES[LAMP_EASY],
                                    .ex_score = notes * 8 / 5,
                                    .bp = notes / 40,
                                    .max_combo = notes / 3,
                                    .plays = 12};
    return self;
}

static KeySource source_of(const Rendition *self) {
    return self->cast->player == PLAYER_PERFECT ? SOURCE_AUTO : SOURCE_LIVE;
}

static void rewind_play(Rendition *self) {
    g_clear_pointer(&self->judge, judge_free);
    self->judge = judge_new(self->sheet);
    self->next_key = 0;
    play_view_start(self->view, self->sheet, source_of(self));
}

static void judge_until(Rendition *self, int64_t song_us) {
    if (song_us < judge_time_us(self->judge))
        rewind_play(self);
    for (; self->next_key < self->keys->len; self->next_key++) {
        KeyEvent event = g_array_index(self->keys, KeyEvent, self->next_key);
        if (event.time_us > song_us)
            break;
        judge_key(self->judge, event);
    }
    judge_advance(self->judge, song_us);
}

static Cues play_cues(const Performance *performance, const SkinInfo *skin) {
    const Rendition *self = (const Rendition *)performance;
    Cues cues = {.ready_s = MAX(skin->load_end_s, 0)};
    cues.start_s = cues.ready_s + MAX(skin->ready_s, 0);
    cues.song_s = cues.start_s + LEAD_IN_S;
    int64_t failed_us = 0;
    bool fails = judge_failed(self->whole, &failed_us);
    cues.end_s =
        cues.song_s + (fails ? us_to_seconds(failed_us) : song_length_s(self->sheet->chart));
    cues.fade_s = cues.end_s + (fails ? MAX(skin->close_s, 0) : 2);
    return cues;
}

static void move_play(Performance *performance, const Cues *cues, double time_s) {
    Rendition *self = (Rendition *)performance;
    int64_t song_us = seconds_to_us(MAX(time_s, cues->start_s) - cues->song_s);
    judge_until(self, song_us);
    PlayMoment moment = {self->judge, &self->past, time_s, song_us, song_us};
    performance->state = *play_view_update(self->view, &moment);
    play_view_set_pictures(self->view, bga_frame(self->cast->bga, song_us));

    SkinValue *values = performance->values;
    values[PLAY_READY] = skin_timer(time_s - cues->ready_s);
    values[PLAY_PLAYING] = skin_timer(time_s - cues->start_s);
    values[PLAY_CLOSE] = skin_timer(values[PLAY_FAILED].on ? time_s - cues->end_s : -1);
    values[PLAY_LOADING].on = time_s < cues->ready_s;
    values[PLAY_LOAD].number = time_s < cues->ready_s ? time_s / cues->ready_s : 1;
}

Performance *perform_play(Cast *cast, Diagnostics *diagnostics) {
    Rendition *self = rendition_new(cast);
    self->view = play_view_new(cast->song.chart, app_settings(cast->app));
    self->performance.values = play_view_values(self->view);
    self->performance.cues = play_cues;
    self->performance.move = move_play;
    rewind_play(self);
    return &self->performance;
}

static void move_result(Performance *performance, const Cues *cues, double time_s) {
    performance->values[RESULT_REVEAL].number = reveal_at(time_s);
}

Performance *perform_result(Cast *cast, Diagnostics *diagnostics) {
    Rendition *self = rendition_new(cast);
    ResultFacts facts = {
        .judge = self->whole,
        .past = &self->past,
        .pacemaker = settings_text(app_settings(cast->app), SETTING_PLAY_PACEMAKER),
        .source = SOURCE_LIVE,
        .ending = judge_failed(self->whole, NULL) ? ENDING_FAILED : ENDING_FINISHED,
        .lamp = judge_lamp(self->whole),
    };
    self->result = result_view_new(&facts);
    self->performance.state.values = self->performance.values = result_view_values(self->result);
    self->performance.move = move_result;
    return &self->performance;
}

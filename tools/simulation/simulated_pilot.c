#include "simulation/simulated_pilot.h"

#include "chart/chart_pack.h"
#include "rules/input_script.h"
#include "rules/replay.h"
#include "session/mixdown.h"
#include "session/stored_chart.h"
#include "session/strike_sounds.h"
#include "shmup/view.h"
#include "simulation/simulated_player.h"

enum { LONGEST_MOVE_US = 350000, TAP_US = 10000 };

// ---- Flying ----

static void add_hold(GArray *keys, Key key, int64_t from_us, int64_t length_us) {
    const KeyEvent hold[] = {{from_us, key, true}, {from_us + length_us, key, false}};
    g_array_append_vals(keys, hold, G_N_ELEMENTS(hold));
}

static void wander(GArray *keys, int64_t end_us, Rng *rng) {
    for (int64_t time_us = 0; time_us < end_us; time_us += rng_below(rng, LONGEST_MOVE_US)) {
        Key way = rng_below(rng, 2) ? KEY_LEFT : KEY_RIGHT;
        int64_t length_us = rng_below(rng, LONGEST_MOVE_US);
        add_hold(keys, way, time_us, length_us);
        time_us += length_us;
    }
}

GArray *simulated_pilot_keys(const StagePlan *plan, SimulatedPilot pilot) {
    const StagePlanInfo *info = stage_plan_info(plan);
    Rng rng = rng_new(pilot.seed);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_array_append_vals(keys, &(KeyEvent){0, KEY_FIRE, true}, 1);
    if (pilot.path)
        g_array_append_vals(keys, pilot.path->data, pilot.path->len);
    else
        wander(keys, info->end_us, &rng);
    for (size_t i = 0; pilot.habit == STRIKES_NOTES && i < info->note_count; i++)
        add_hold(keys, KEY_STRIKE,
                 info->notes[i].time_us + llround(1000 * pilot.spread_ms * normal_deviate(&rng)),
                 TAP_US);
    for (int64_t time_us = 0; pilot.habit == STRIKES_MASHED && time_us < info->end_us;
         time_us += seconds_to_us(1 / pilot.per_second))
        add_hold(keys, KEY_STRIKE, time_us, TAP_US);
    key_events_sort(keys);
    return keys;
}

ShmupResult simulated_pilot_fly(const StagePlan *plan, const ShmupOptions *options,
                                SimulatedPilot pilot) {
    g_autoptr(GArray) keys = simulated_pilot_keys(plan, pilot);
    g_autoptr(Shmup) shmup = shmup_new(plan, options);
    shmup_play(shmup, &g_array_index(keys, KeyEvent, 0), keys->len);
    return shmup_result(shmup);
}

static bool shows_gold(const ShmupView *view) {
    for (const ViewPickup *each = view->pickups; each < view->pickups + view->pickup_count; each++)
        if (each->kind == PICKUP_GOLD && each->x >= 0 && each->x <= FIELD_WIDTH && each->y >= 0 &&
            each->y <= FIELD_HEIGHT)
            return true;
    return false;
}

double simulated_pilot_empty_beats(const StagePlan *plan, SimulatedPilot pilot) {
    const int64_t frame_us = 50000;
    g_autoptr(GArray) keys = simulated_pilot_keys(plan, pilot);
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    g_autoptr(ShmupView) view = shmup_view_new();
    double longest = 0;
    double full_beat = 0;
    guint next = 0;
    for (int64_t time_us = 0; !shmup_is_over(shmup); time_us += frame_us) {
        while (next < keys->len && g_array_index(keys, KeyEvent, next).time_us <= time_us)
            shmup_key(shmup, g_array_index(keys, KeyEvent, next++));
        shmup_advance(shmup, time_us);
        shmup_view_update(view, shmup, time_us);
        if (!view->boss.is_broken || shows_gold(view))
            full_beat = view->status.beat;
        longest = fmax(longest, view->status.beat - full_beat);
    }
    return longest;
}

// ---- Listening ----

static bool keep_left(void *recording, float *stereo, size_t frames) {
    for (size_t i = 0; i < frames; i++)
        g_array_append_val(recording, stereo[2 * i]);
    return true;
}

GArray *simulated_recording(const StagePlan *plan, const SongSounds *sounds, const GArray *keys,
                            double seconds) {
    const SongSection whole = {INT64_MIN, INT64_MAX};
    const float under_the_limiter = 0.25F;
    g_autoptr(Shmup) shmup = shmup_new(plan, NULL);
    g_autoptr(GArray) key_cues = g_array_new(FALSE, FALSE, sizeof(SongCue));
    strike_sounds_add_cues(song_sounds_chart(sounds), shmup_striker(shmup), whole, keys, key_cues);
    g_autoptr(GArray) cues = song_cues_for_section(song_sounds_cues(sounds), whole, key_cues);
    Mixdown mixdown = {.cues = keys ? cues : song_sounds_cues(sounds),
                       .bank = song_sounds_bank(sounds),
                       .gain = under_the_limiter,
                       .until_s = fmin(seconds, song_sounds_end_s(sounds))};
    GArray *recording = g_array_new(FALSE, FALSE, sizeof(float));
    mixdown_run(&mixdown, keep_left, recording);
    return recording;
}

static double energy(const float *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)samples[i] * samples[i];
    return sum;
}

// The steps between samples weigh each frequency by its height.
static double energy_of_highs(const float *samples, size_t count) {
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += (double)(samples[i] - samples[i - 1]) * (samples[i] - samples[i - 1]);
    return sum;
}

RecordingChange recording_compare(const GArray *before, const GArray *after) {
    const size_t window = 4410;
    const double silence = 1e-7;
    const float *was = &g_array_index(before, float, 0);
    const float *is = &g_array_index(after, float, 0);
    size_t count = MIN(before->len, after->len);
    RecordingChange change = {
        .highs_db = 10 * log10(energy_of_highs(is, count) / energy_of_highs(was, count)),
        .quietest_share = 1};
    for (size_t i = 0; i < count; i++)
        change.largest_gap = fmax(change.largest_gap, fabsf(was[i] - is[i]));
    for (size_t i = 0; i + window <= count; i += window)
        if (energy(was + i, window) > silence * (double)window)
            change.quietest_share =
                fmin(change.quietest_share, sqrt(energy(is + i, window) / energy(was + i, window)));
    return change;
}

// ---- Storing ----

// Those that a run takes before it is over.
static GArray *fly_loosely(Shmup *shmup, const StagePlan *plan, Rng *rng) {
    const double spread_ms = 35;
    GArray *keys = simulated_pilot_keys(
        plan,
        (SimulatedPilot){.habit = STRIKES_NOTES, .spread_ms = spread_ms, .seed = rng_next(rng)});
    guint count = 0;
    while (count < keys->len && !shmup_is_over(shmup))
        shmup_key(shmup, g_array_index(keys, KeyEvent, count++));
    shmup_advance(shmup, INT64_MAX);
    return g_array_set_size(keys, count);
}

void simulated_run(const char *path, const StagePlan *plan, bool no_fail, int64_t time, Rng *rng) {
    const StagePlanInfo *info = stage_plan_info(plan);
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = no_fail});
    g_autoptr(GArray) keys = fly_loosely(shmup, plan, rng);
    ShmupResult result = shmup_result(shmup);
    g_autofree char *text = stage_resolved_text(info->stage);
    g_autoptr(GBytes) stage = g_bytes_new_static(text, strlen(text));
    g_autoptr(GBytes) chart = chart_pack(info->chart);
    g_autoptr(GBytes) replay = replay_encode(&g_array_index(keys, KeyEvent, 0), keys->len);
    RunRecord run = {
        .played_at = time,
        .source = SCORE_SOURCE_LIVE,
        .chart = stored_chart_record(info->chart),
        .chart_path = info->chart->path,
        .stage = stage_info(info->stage)->name,
        .stage_path = stage_info(info->stage)->files[0],
        .difficulty = DIFFICULTY_NAMES[info->difficulty],
        .engine_version = SHMUP_RULES_VERSION,
        .seed = info->seed,
        .ship = result.ship,
        .no_fail = no_fail,
        .score = result.score,
        .hits = result.hits,
        .grazes = result.grazes,
        .kills = result.kills,
        .bombs = result.bombs,
        .bullets_fired = result.bullets_fired,
        .cleared = result.cleared,
        .grade = DJ_RANK_NAMES[result.grade],
        .lamp = LAMP_NAMES[result.lamp],
        .ended_us = shmup_time_us(shmup),
        .state_hash = result.state_hash,
        .replay = replay,
        .chart_snapshot = chart,
        .stage_snapshot = stage,
    };
    g_auto(SaveOutcome) outcome = scores_save_run(path, &run);
    g_assert_cmpstr(outcome.message, ==, NULL);
}

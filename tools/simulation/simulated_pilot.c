#include "simulation/simulated_pilot.h"

#include "chart/chart_pack.h"
#include "rules/replay.h"
#include "session/stored_chart.h"
#include "shmup/shmup.h"

enum { LONGEST_MOVE_US = 350000 };

static void press(Shmup *shmup, GArray *keys, KeyEvent event) {
    event.time_us = shmup_key(shmup, event);
    g_array_append_val(keys, event);
}

static GArray *wander(Shmup *shmup, Rng *rng) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    press(shmup, keys, (KeyEvent){0, KEY_FIRE, true});
    for (int64_t time_us = 0; !shmup_is_over(shmup);) {
        Key way = rng_below(rng, 2) ? KEY_LEFT : KEY_RIGHT;
        press(shmup, keys, (KeyEvent){time_us, way, true});
        time_us += rng_below(rng, LONGEST_MOVE_US);
        press(shmup, keys, (KeyEvent){time_us, way, false});
        time_us += rng_below(rng, LONGEST_MOVE_US);
    }
    return keys;
}

void simulated_run(const char *path, const StagePlan *plan, bool no_fail, int64_t time, Rng *rng) {
    const StagePlanInfo *info = stage_plan_info(plan);
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = no_fail});
    g_autoptr(GArray) keys = wander(shmup, rng);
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
        .no_fail = no_fail,
        .score = result.score,
        .hits = result.hits,
        .grazes = result.grazes,
        .kills = result.kills,
        .bombs = result.bombs,
        .bullets_fired = result.bullets_fired,
        .cleared = result.cleared,
        .ended_us = shmup_time_us(shmup),
        .state_hash = result.state_hash,
        .replay = replay,
        .chart_snapshot = chart,
        .stage_snapshot = stage,
    };
    g_auto(SaveOutcome) outcome = scores_save_run(path, &run);
    g_assert_cmpstr(outcome.message, ==, NULL);
}

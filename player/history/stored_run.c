#include "history/stored_run.h"

#include "base/error.h"
#include "base/text.h"
#include "rules/replay.h"

bool patience_lasts(Patience patience, GError **error) {
    bool is_cancelled = patience.cancelled && *patience.cancelled;
    return (!is_cancelled && g_get_monotonic_time() <= patience.deadline_us) ||
           error_set(error, ERROR_LIMIT, "a replay takes far too long to judge");
}

static bool fly_until(Shmup *shmup, int64_t time_us, Patience patience, GError **error) {
    const int64_t stride_us = G_USEC_PER_SEC / 4;
    for (int64_t at_us = shmup_time_us(shmup); !shmup_is_over(shmup) && at_us < time_us;) {
        at_us = MIN(at_us + stride_us, time_us);
        shmup_advance(shmup, at_us);
        if (!patience_lasts(patience, error))
            return false;
    }
    return true;
}

static bool fly_again(Shmup *shmup, const RunRecord *run, const GArray *keys, Patience patience,
                      GError **error) {
    for (guint i = 0; i < keys->len; i++) {
        KeyEvent key = g_array_index(keys, KeyEvent, i);
        if (!fly_until(shmup, key.time_us - 1, patience, error))
            return false;
        shmup_key(shmup, key);
    }
    return fly_until(shmup, run->abandoned ? run->ended_us : INT64_MAX, patience, error);
}

bool stored_run_fly(const RunRecord *run, const Chart *chart, Patience patience,
                    ShmupResult *result, GError **error) {
    int difficulty = text_index(run->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    ShmupOptions options = {.no_fail = run->no_fail};
    if (difficulty < 0 ||
        !shmup_options_read(&options, run->engine_version, run->ship, run->options) ||
        !run->stage_snapshot || !run->replay)
        return error_set(error, ERROR_BAD_INPUT, "this release cannot replay it");
    g_autoptr(GArray) keys =
        replay_decode(g_bytes_get_data(run->replay, NULL), g_bytes_get_size(run->replay), error);
    if (!keys)
        return false;

    g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(run->stage_snapshot, NULL),
                                               (gssize)g_bytes_get_size(run->stage_snapshot));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse(run->stage, text->str, NULL, diagnostics);
    g_autoptr(StagePlan) plan =
        stage ? stage_plan_new(stage, chart, difficulty, run->seed, diagnostics) : NULL;
    if (!plan)
        return error_set(error, ERROR_BAD_INPUT, "its stage cannot be read: %s",
                         diagnostics_first_error(diagnostics)->message);
    g_autoptr(Shmup) shmup = shmup_new(plan, &options);
    if (!fly_again(shmup, run, keys, patience, error))
        return false;
    *result = shmup_result(shmup);
    return true;
}

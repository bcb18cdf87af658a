#include "shmup/autopilot.h"

#include "rules/input_script.h"

enum { TAP_US = 40000 };

static void add_tap(GArray *keys, int64_t time_us, Key key) {
    const KeyEvent tap[] = {{time_us, key, true}, {time_us + TAP_US, key, false}};
    g_array_append_vals(keys, tap, G_N_ELEMENTS(tap));
}

static void add_overdrives(GArray *keys, Shmup *run, const Chart *chart) {
    guint next = 0;
    guint count = keys->len;
    for (size_t i = 0; i < chart->measure_count && !shmup_is_over(run); i++) {
        int64_t bar_us = chart_time_us(chart->measures[i].time_s);
        while (next < count && g_array_index(keys, KeyEvent, next).time_us <= bar_us)
            shmup_key(run, g_array_index(keys, KeyEvent, next++));
        shmup_advance(run, bar_us);
        if (!shmup_is_charged(run))
            continue;
        const KeyEvent tap[] = {{bar_us, KEY_BOMB, true}, {bar_us, KEY_BOMB, false}};
        g_array_append_vals(keys, tap, G_N_ELEMENTS(tap));
        shmup_key(run, tap[0]);
        shmup_key(run, tap[1]);
    }
}

GArray *autopilot_keys(const StagePlan *plan, const ShmupOptions *options, const GArray *path) {
    g_autoptr(Shmup) run = shmup_new(plan, options);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_array_append_vals(keys, &(KeyEvent){shmup_start_us(run), KEY_FIRE, true}, 1);
    g_array_append_vals(keys, path->data, path->len);
    Striker striker = shmup_striker(run);
    for (size_t i = striker.first; i < striker.end; i++)
        add_tap(keys, striker.notes[i].time_us, KEY_STRIKE);
    key_events_sort(keys);
    add_overdrives(keys, run, stage_plan_info(plan)->chart);
    key_events_sort(keys);
    return keys;
}

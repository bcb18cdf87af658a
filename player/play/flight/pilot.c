#include "play/flight/pilot.h"

Pilot *pilot_new(const StagePlan *plan, const ShmupOptions *options, GArray *script) {
    Pilot *pilot = g_new0(Pilot, 1);
    pilot->shmup = shmup_new(plan, options);
    pilot->flown = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    pilot->script = script ? g_array_ref(script) : NULL;
    return pilot;
}

void pilot_free(Pilot *pilot) {
    shmup_free(pilot->shmup);
    g_array_unref(pilot->flown);
    g_clear_pointer(&pilot->script, g_array_unref);
    g_free(pilot);
}

void pilot_key(Pilot *pilot, KeyEvent event) {
    if (event.key < KEY_LEFT || event.key > KEY_BOMB || shmup_is_over(pilot->shmup))
        return;
    event.time_us = shmup_key(pilot->shmup, event);
    g_array_append_val(pilot->flown, event);
}

void pilot_advance(Pilot *pilot, int64_t time_us) {
    for (; pilot->script && pilot->next < pilot->script->len; pilot->next++) {
        KeyEvent event = g_array_index(pilot->script, KeyEvent, pilot->next);
        if (event.time_us > time_us)
            break;
        pilot_key(pilot, event);
    }
    shmup_advance(pilot->shmup, time_us);
}

#include "screens/stage_preview/flight.h"

#include "shmup/view.h"

enum {
    SAMPLE_GAP_US = 100000,
    MOST_SAMPLES = 12000,
    SAMPLES_PER_CHECKPOINT = 20,
    BULLETS_IN_CHECKPOINTS = 1000000, // about 100 MB
};

typedef struct {
    Shmup *run;
    guint next_key;
} Checkpoint;

static void checkpoint_clear(void *checkpoint) {
    shmup_free(((Checkpoint *)checkpoint)->run);
}

static void save(Flight *flight, const StagePlan *plan) {
    Checkpoint checkpoint = {shmup_new(plan, NULL), flight->next_key};
    shmup_copy(checkpoint.run, flight->run);
    g_array_append_val(flight->checkpoints, checkpoint);
}

static void advance(Flight *flight, int64_t time_us) {
    for (; flight->next_key < flight->keys->len; flight->next_key++) {
        const KeyEvent *key = &g_array_index(flight->keys, KeyEvent, flight->next_key);
        if (key->time_us > time_us)
            break;
        shmup_key(flight->run, *key);
    }
    shmup_advance(flight->run, time_us);
}

static void fly(Flight *flight, const StagePlan *plan, const atomic_bool *cancelled) {
    g_autoptr(ShmupView) view = shmup_view_new();
    const int64_t count = (flight->end_us - flight->start_us) / flight->sample_gap_us + 1;
    size_t saved_bullets = 0;
    int hits = 0;
    for (int64_t i = 0; i <= count && !*cancelled; i++) {
        const int64_t time_us = flight->start_us + i * flight->sample_gap_us;
        advance(flight, time_us);
        shmup_view_update(view, flight->run, time_us);
        FlightSample sample = {.ship = {view->ship.x, view->ship.y},
                               .bullet_count = shmup_bullet_count(flight->run),
                               .is_hit = view->status.totals.hits > hits};
        g_array_append_val(flight->samples, sample);
        hits = view->status.totals.hits;
        flight->most_bullets = MAX(flight->most_bullets, sample.bullet_count);
        if (shmup_is_over(flight->run))
            return;
        // A crowded stage has its checkpoints further apart, rather than none late in the song.
        const int64_t allowance = BULLETS_IN_CHECKPOINTS * i / count;
        if (i % SAMPLES_PER_CHECKPOINT == 0 &&
            (int64_t)(saved_bullets + sample.bullet_count) < allowance) {
            saved_bullets += sample.bullet_count;
            save(flight, plan);
        }
    }
}

Flight *flight_new(const StagePlan *plan, GArray *keys, const atomic_bool *cancelled) {
    Flight *flight = g_new0(Flight, 1);
    flight->run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    flight->start_us = shmup_start_us(flight->run);
    flight->end_us = stage_plan_info(plan)->end_us;
    flight->sample_gap_us = MAX(SAMPLE_GAP_US, (flight->end_us - flight->start_us) / MOST_SAMPLES);
    flight->samples = g_array_new(FALSE, FALSE, sizeof(FlightSample));
    flight->problems = diagnostics_new();
    flight->keys = g_array_ref(keys);
    flight->checkpoints = g_array_new(FALSE, FALSE, sizeof(Checkpoint));
    g_array_set_clear_func(flight->checkpoints, checkpoint_clear);
    save(flight, plan);
    fly(flight, plan, cancelled);
    shmup_report_failure(flight->run, flight->problems);
    return flight;
}

void flight_free(Flight *flight) {
    if (!flight)
        return;
    g_array_unref(flight->checkpoints);
    g_array_unref(flight->keys);
    g_array_unref(flight->samples);
    diagnostics_free(flight->problems);
    shmup_free(flight->run);
    g_free(flight);
}

static bool is_past(const Flight *flight, const Shmup *run, guint next_key, int64_t time_us) {
    return shmup_time_us(run) > time_us ||
           (next_key > 0 && g_array_index(flight->keys, KeyEvent, next_key - 1).time_us > time_us);
}

void flight_seek(Flight *flight, int64_t time_us) {
    const Checkpoint *first = &g_array_index(flight->checkpoints, Checkpoint, 0);
    const Checkpoint *nearest = first + flight->checkpoints->len - 1;
    while (nearest > first && is_past(flight, nearest->run, nearest->next_key, time_us))
        nearest--;
    if (is_past(flight, flight->run, flight->next_key, time_us) ||
        shmup_time_us(flight->run) < shmup_time_us(nearest->run)) {
        shmup_copy(flight->run, nearest->run);
        flight->next_key = nearest->next_key;
    }
    advance(flight, time_us);
}

guint flight_sample_at(const Flight *flight, int64_t time_us) {
    int64_t index = (time_us - flight->start_us) / flight->sample_gap_us;
    return (guint)CLAMP(index, 0, (int64_t)flight->samples->len - 1);
}

#include "shmup/plan/clock.h"

#include "chart/sorted_search.h"

#define MOST_BEATS_PER_STEP (5.0 / STEPS_PER_SECOND)
// Beats that the pace may owe after a sudden jump, and catch up on.
#define MOST_BEATS_BEHIND 1.0
#define SHORTEST_TICK_S 0.25
#define SHORTEST_PULSE_S 0.25
#define LONGEST_PULSE_S 0.8

double stage_clock_time(const StageClock *clock, double beat) {
    return tempo_map_at_beat(clock->tempo, beat).time_s;
}

double stage_clock_beat(const StageClock *clock, double time_s) {
    return tempo_map_at_time(clock->tempo, time_s).beat;
}

static void fill_paces(StageClock *clock, int64_t last_step) {
    // Counting back from time 0 keeps pace 0 on beat 0, whatever the lead-in's tempo.
    double pace = fmax(stage_clock_beat(clock, step_time_s(clock->first_step)),
                       (double)clock->first_step * MOST_BEATS_PER_STEP);
    double skipped = 0;
    for (int64_t step = clock->first_step; step <= last_step; step++) {
        double beat = stage_clock_beat(clock, step_time_s(step));
        double fastest = step == clock->first_step ? pace : pace + MOST_BEATS_PER_STEP;
        pace = CLAMP(beat - skipped, pace, fastest);
        skipped = fmax(skipped, beat - pace - MOST_BEATS_BEHIND);
        g_array_append_val(clock->paces, pace);
    }
}

static void fill_ticks(StageClock *clock, double end_s) {
    double from_s = step_time_s(clock->first_step);
    while (from_s <= end_s) {
        double beat = ceil(stage_clock_beat(clock, from_s) - 1e-9);
        double time_s = stage_clock_time(clock, beat);
        if (time_s < from_s - 1e-6) // that beat began a stop, which is not over
            time_s = stage_clock_time(clock, beat + 1);
        time_s = fmax(time_s, from_s - 1e-6);
        g_array_append_val(clock->ticks, time_s);
        from_s = time_s + SHORTEST_TICK_S;
    }
}

void stage_clock_init(StageClock *clock, const TempoMap *tempo, int64_t first_step,
                      int64_t last_step) {
    *clock = (StageClock){
        .tempo = tempo,
        .first_step = first_step,
        .paces =
            g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)(last_step - first_step + 1)),
        .ticks = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    fill_paces(clock, last_step);
    fill_ticks(clock, step_time_s(last_step));
}

void stage_clock_clear(StageClock *clock) {
    g_array_unref(clock->paces);
    g_array_unref(clock->ticks);
}

double stage_clock_pace(const StageClock *clock, double time_s) {
    double last = clock->paces->len - 1;
    double steps = CLAMP(time_s * STEPS_PER_SECOND - (double)clock->first_step, 0, last);
    guint index = (guint)fmin(steps, last - 1);
    return maths_lerp(g_array_index(clock->paces, double, index),
                      g_array_index(clock->paces, double, index + 1), steps - index);
}

double stage_clock_pulse_s(const StageClock *clock, double time_s) {
    double pulse_s = 60 / CLAMP(tempo_map_bpm_at_time(clock->tempo, time_s), 1e-9, 1e15);
    while (pulse_s < SHORTEST_PULSE_S)
        pulse_s *= 2;
    while (pulse_s > LONGEST_PULSE_S)
        pulse_s /= 2;
    return pulse_s;
}

static guint ticks_up_to(const StageClock *clock, double time_s) {
    const double *ticks = &g_array_index(clock->ticks, double, 0);
    size_t last = sorted_last_not_after(ticks, sizeof(double), clock->ticks->len, time_s);
    return (guint)last + (ticks[last] <= time_s);
}

double stage_clock_tick_before(const StageClock *clock, double time_s) {
    guint count = ticks_up_to(clock, time_s);
    return count > 0 ? g_array_index(clock->ticks, double, count - 1) : -INFINITY;
}

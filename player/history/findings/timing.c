// Early and late, overall and by lane.
#include "history/findings/observations.h"

#include <math.h>

// The least that is worth a player's attention.
#define BIAS_MS 4.0
#define LANE_BIAS_MS 5.0
#define SPREAD_FACTOR 1.35
#define SPREAD_EXCESS_MS 4.0
enum { MIN_NOTES_FOR_BIAS = 200, MIN_NOTES_FOR_SPREAD = 100 };

// Welford's method; until timing_finish(), `spread_ms` is the sum of squared deviations.
static void timing_add(Timing *timing, double error_ms) {
    double from_old_mean = error_ms - timing->mean_ms;
    timing->mean_ms += from_old_mean / ++timing->notes;
    timing->spread_ms += from_old_mean * (error_ms - timing->mean_ms);
}

static void timing_finish(Timing *timing) {
    timing->spread_ms = timing->notes > 1 ? sqrt(timing->spread_ms / (timing->notes - 1)) : 0;
}

static double standard_error(Timing timing) {
    return timing.spread_ms / sqrt(timing.notes);
}

static void tally(Findings *findings, const GArray *observations) {
    int notes_by_mode[MODE_COUNT] = {0};
    findings->main_mode = MODE_7K;
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        if (!seen->timed)
            continue;
        timing_add(&findings->timing, seen->error_ms);
        timing_add(&findings->lanes[seen->mode][seen->lane], seen->error_ms);
        long bin = lroundf(seen->error_ms / TIMING_BIN_MS) + TIMING_BINS / 2;
        if (bin >= 0 && bin < TIMING_BINS)
            findings->histogram[bin]++;
        if (++notes_by_mode[seen->mode] > notes_by_mode[findings->main_mode])
            findings->main_mode = seen->mode;
    }
    timing_finish(&findings->timing);
    for (int mode = 0; mode < MODE_COUNT; mode++)
        for (int lane = 0; lane < LANE_COUNT; lane++)
            timing_finish(&findings->lanes[mode][lane]);
}

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// Of two middle values it takes the one nearer to zero, so that of two lanes the late one stands
// out, and not both.
static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_numbers);
    double low = values[(count - 1) / 2], high = values[count / 2];
    return fabs(low) < fabs(high) ? low : high;
}

// What the lanes mostly do. One odd lane does not move a median.
static Timing usual_timing(const Timing lanes[LANE_COUNT]) {
    double means[LANE_COUNT], spreads[LANE_COUNT];
    size_t count = 0;
    int notes = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        if (lanes[lane].notes < FINDINGS_MIN_NOTES)
            continue;
        means[count] = lanes[lane].mean_ms;
        spreads[count++] = lanes[lane].spread_ms;
        notes += lanes[lane].notes;
    }
    return count ? (Timing){notes, median(means, count), median(spreads, count)} : (Timing){0};
}

static bool is_biased(Timing timing, Timing usual, double least_ms) {
    double difference = fabs(timing.mean_ms - usual.mean_ms);
    double chance = hypot(standard_error(timing), usual.notes ? standard_error(usual) : 0);
    return difference >= least_ms && difference >= FINDING_STANDARD_ERRORS * chance;
}

// The standard error of a lane's spread. It grows with the outliers, so that a few presses that
// landed on the wrong note make no finding.
static double spread_error(const GArray *observations, Mode mode, Lane lane, Timing timing) {
    double variance = timing.spread_ms * timing.spread_ms, sum = 0;
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        if (seen->timed && seen->mode == mode && seen->lane == lane)
            sum += pow(pow(seen->error_ms - timing.mean_ms, 2) - variance, 2);
    }
    return sqrt(sum) / timing.notes / (2 * timing.spread_ms);
}

static bool is_wider(Timing lane, Timing usual) {
    return lane.notes >= MIN_NOTES_FOR_SPREAD &&
           lane.spread_ms >= SPREAD_FACTOR * usual.spread_ms &&
           lane.spread_ms - usual.spread_ms >= SPREAD_EXCESS_MS;
}

static void find_lane_habits(Findings *findings, const GArray *observations, Mode mode) {
    Timing usual = usual_timing(findings->lanes[mode]);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        Timing timing = findings->lanes[mode][lane];
        if (timing.notes < FINDINGS_MIN_NOTES)
            continue;
        Finding finding = {.notes = timing.notes, .mode = mode, .lane = (Lane)lane};
        if (is_biased(timing, usual, LANE_BIAS_MS)) {
            finding.kind = FINDING_LANE_BIAS;
            finding.value = timing.mean_ms;
            finding.usual = usual.mean_ms;
            finding.offset_ms = findings->offset_ms + timing.mean_ms;
        } else if (is_wider(timing, usual) &&
                   timing.spread_ms - usual.spread_ms >=
                       FINDING_STANDARD_ERRORS *
                           spread_error(observations, mode, (Lane)lane, timing)) {
            finding.kind = FINDING_LANE_SPREAD;
            finding.value = timing.spread_ms;
            finding.usual = usual.spread_ms;
        } else {
            continue;
        }
        g_array_append_val(findings->list, finding);
    }
}

void find_timing_habits(Findings *findings, const GArray *observations) {
    tally(findings, observations);
    Timing usual = usual_timing(findings->lanes[findings->main_mode]);
    if (usual.notes >= MIN_NOTES_FOR_BIAS && is_biased(usual, (Timing){0}, BIAS_MS)) {
        Finding finding = {.kind = FINDING_TIMING_BIAS,
                           .notes = usual.notes,
                           .value = usual.mean_ms,
                           .offset_ms = findings->offset_ms + usual.mean_ms,
                           .mode = findings->main_mode};
        g_array_append_val(findings->list, finding);
    }
    for (int mode = 0; mode < MODE_COUNT; mode++)
        find_lane_habits(findings, observations, (Mode)mode);
}

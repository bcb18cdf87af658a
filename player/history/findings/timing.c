// Early and late, overall and by lane.
#include "base/maths.h"
#include "history/findings/comparison.h"
#include "history/findings/observations.h"

#include <math.h>

// The least that is worth a player's attention.
#define BIAS_MS 4.0
#define LANE_BIAS_MS 5.0
#define SPREAD_FACTOR 1.35
#define SPREAD_EXCESS_MS 4.0
enum { MIN_NOTES_FOR_BIAS = 200, MIN_NOTES_FOR_SPREAD = 100, LATEST_SITTINGS = 3 };
G_STATIC_ASSERT((int)LANE_COUNT <= (int)COMPARISON_MOST_GROUPS);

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
        findings->lanes[seen->mode][seen->lane].notes++;
        long bin = lroundf(seen->error_ms / TIMING_BIN_MS) + TIMING_BINS / 2;
        if (bin >= 0 && bin < TIMING_BINS)
            findings->histogram[bin]++;
        if (++notes_by_mode[seen->mode] > notes_by_mode[findings->main_mode])
            findings->main_mode = seen->mode;
    }
    timing_finish(&findings->timing);
}

// Of two middle values it takes the one nearer to zero, so that of two lanes the late one stands
// out, and not both.
static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, double_order);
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

// ---- One mode's notes ----

typedef struct {
    Mode mode;
    GArray *errors;  // Reading, by passage and lane
    GArray *squares; // likewise: of what is left when the passage's and the lane's bias are out
    // The bias of all lanes alike, as doubles, the newest first.
    GArray *plays, *sittings;
} ModeTiming;

static void mode_timing_clear(ModeTiming *timing) {
    g_array_unref(timing->errors);
    g_array_unref(timing->squares);
    g_array_unref(timing->plays);
    g_array_unref(timing->sittings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModeTiming, mode_timing_clear)

static double median_of_part(const GArray *numbers, guint first, guint count) {
    g_autofree double *sorted =
        g_memdup2(&g_array_index(numbers, double, first), count * sizeof(double));
    qsort(sorted, count, sizeof *sorted, double_order);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

static double block_bias(const GArray *readings, guint first, guint end, const double *lane_ms) {
    double sum = 0;
    for (guint i = first; i < end; i++) {
        const Reading *reading = &g_array_index(readings, Reading, i);
        sum += reading->value - lane_ms[reading->group];
    }
    return sum / (end - first);
}

static void measure_squares(ModeTiming *timing, const double *lane_ms) {
    for (guint first = 0, end = 0; first < timing->errors->len; first = end) {
        end = readings_block_end(timing->errors, first);
        double bias_ms = block_bias(timing->errors, first, end, lane_ms), notes = end - first;
        for (guint i = first; notes > 1 && i < end; i++) {
            const Reading *error = &g_array_index(timing->errors, Reading, i);
            double left_ms = error->value - lane_ms[error->group] - bias_ms;
            readings_add(timing->squares, error->block, error->group,
                         left_ms * left_ms * notes / (notes - 1));
        }
    }
}

// `seen` are the notes of `timing->errors`, in their order.
static void measure_biases(ModeTiming *timing, const GPtrArray *seen, const double *lane_ms) {
    for (guint i = 0, first_note = 0, first_play = 0; i < seen->len; i++) {
        const Observation *note = seen->pdata[i];
        const Observation *next = i + 1 < seen->len ? seen->pdata[i + 1] : NULL;
        g_assert(note != NULL);
        if (next && next->play == note->play)
            continue;
        double bias_ms = block_bias(timing->errors, first_note, i + 1, lane_ms);
        g_array_append_val(timing->plays, bias_ms);
        first_note = i + 1;
        if (next && next->sitting == note->sitting)
            continue;
        bias_ms = median_of_part(timing->plays, first_play, timing->plays->len - first_play);
        g_array_append_val(timing->sittings, bias_ms);
        first_play = timing->plays->len;
    }
}

// Also gives `lanes` their means and spreads.
static ModeTiming measure_mode(const GArray *observations, Mode mode, Timing lanes[LANE_COUNT]) {
    ModeTiming timing = {
        .mode = mode,
        .errors = g_array_new(FALSE, FALSE, sizeof(Reading)),
        .squares = g_array_new(FALSE, FALSE, sizeof(Reading)),
        .plays = g_array_new(FALSE, FALSE, sizeof(double)),
        .sittings = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    for (guint i = 0; i < observations->len; i++) {
        Observation *seen = &g_array_index(observations, Observation, i);
        if (seen->timed && seen->mode == mode) {
            g_ptr_array_add(notes, seen);
            readings_add(timing.errors, seen->passage, (int)seen->lane, seen->error_ms);
        }
    }
    if (notes->len == 0)
        return timing;

    double lane_ms[COMPARISON_MOST_GROUPS], lane_variances[COMPARISON_MOST_GROUPS];
    comparison_effects(timing.errors, lane_ms);
    measure_biases(&timing, notes, lane_ms);
    measure_squares(&timing, lane_ms);
    double typical_ms = median_of_part(timing.plays, 0, timing.plays->len);
    double variance = comparison_effects(timing.squares, lane_variances);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        lanes[lane].mean_ms = typical_ms + lane_ms[lane];
        lanes[lane].spread_ms = sqrt(fmax(variance + lane_variances[lane], 0));
    }
    return timing;
}

// ---- Every lane alike ----

// The standard error of a mean that leaves out the highest and the lowest fifth (Yuen's), so that
// one odd day neither makes a habit nor hides one.
static double trimmed_error(const GArray *numbers) {
    g_autofree double *sorted = g_memdup2(numbers->data, numbers->len * sizeof(double));
    qsort(sorted, numbers->len, sizeof *sorted, double_order);
    guint cut = numbers->len / 5;
    double kept = numbers->len - 2 * cut;
    Timing drawn_in = {0};
    for (guint i = 0; i < numbers->len; i++)
        timing_add(&drawn_in, sorted[CLAMP(i, cut, numbers->len - 1 - cut)]);
    return kept > 1 ? sqrt(drawn_in.spread_ms / (kept * (kept - 1))) : 0;
}

// Thousands of notes from a late day are still one day. So a bias must hold from sitting to
// sitting, or within a single one from play to play, and must not have gone away lately.
static void find_overall_bias(Findings *findings, const ModeTiming *timing) {
    Timing usual = usual_timing(findings->lanes[timing->mode]);
    if (usual.notes < MIN_NOTES_FOR_BIAS)
        return;
    const GArray *biases = timing->sittings->len > 1 ? timing->sittings : timing->plays;
    double sign = copysign(1, usual.mean_ms);
    double to_usual_lane_ms = usual.mean_ms - median_of_part(timing->plays, 0, timing->plays->len);
    double lasting_ms = sign * (to_usual_lane_ms + median_of_part(biases, 0, biases->len));
    double latest_ms =
        sign * (to_usual_lane_ms + median_of_part(biases, 0, MIN(biases->len, LATEST_SITTINGS)));
    double chance_ms = fmax(standard_error(usual), trimmed_error(biases));
    if (fabs(usual.mean_ms) < BIAS_MS || lasting_ms < FINDING_STANDARD_ERRORS * chance_ms ||
        latest_ms < fabs(usual.mean_ms) / 2)
        return;
    Finding finding = {.kind = FINDING_TIMING_BIAS,
                       .notes = usual.notes,
                       .value = usual.mean_ms,
                       .offset_ms = findings->offset_ms + usual.mean_ms,
                       .sittings = (int)timing->sittings->len,
                       .mode = timing->mode};
    g_array_append_val(findings->list, finding);
}

// ---- One lane ----

static bool is_biased(Timing lane, Timing usual) {
    return fabs(lane.mean_ms - usual.mean_ms) >= LANE_BIAS_MS;
}

static bool is_wider(Timing lane, Timing usual) {
    return lane.spread_ms >= SPREAD_FACTOR * usual.spread_ms &&
           lane.spread_ms - usual.spread_ms >= SPREAD_EXCESS_MS;
}

// Whether the lane is beyond chance from the ordinary ones around it, on the side of `sign`.
static bool is_sure(const GArray *readings, int lane, guint64 ordinary, double sign, int notes) {
    Contrast contrast = comparison_contrast(readings, lane, ordinary);
    return contrast.notes >= notes && copysign(1, sign) * (contrast.value - contrast.others) >
                                          FINDING_STANDARD_ERRORS * contrast.error;
}

static void find_lane_habits(Findings *findings, const ModeTiming *timing) {
    const Timing *lanes = findings->lanes[timing->mode];
    Timing usual = usual_timing(lanes);
    guint64 punctual = 0, steady = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        punctual |= (guint64)!is_biased(lanes[lane], usual) << lane;
        steady |= (guint64)!is_wider(lanes[lane], usual) << lane;
    }
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        Timing own = lanes[lane];
        if (own.notes < FINDINGS_MIN_NOTES)
            continue;
        Finding finding = {.notes = own.notes, .mode = timing->mode, .lane = (Lane)lane};
        if (is_biased(own, usual) && is_sure(timing->errors, lane, punctual,
                                             own.mean_ms - usual.mean_ms, FINDINGS_MIN_NOTES)) {
            finding.kind = FINDING_LANE_BIAS;
            finding.value = own.mean_ms;
            finding.usual = usual.mean_ms;
            finding.offset_ms = findings->offset_ms + own.mean_ms;
        } else if (is_wider(own, usual) &&
                   is_sure(timing->squares, lane, steady, 1, MIN_NOTES_FOR_SPREAD)) {
            finding.kind = FINDING_LANE_SPREAD;
            finding.value = own.spread_ms;
            finding.usual = usual.spread_ms;
        } else {
            continue;
        }
        g_array_append_val(findings->list, finding);
    }
}

void find_timing_habits(Findings *findings, const GArray *observations) {
    tally(findings, observations);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_auto(ModeTiming) timing = measure_mode(observations, mode, findings->lanes[mode]);
        if (mode == findings->main_mode)
            find_overall_bias(findings, &timing);
        find_lane_habits(findings, &timing);
    }
}

#include "rules/hispeed.h"

#include <math.h>

static const double MS_PER_MINUTE = 60000;
static const double GREEN_PER_MS = 0.6;
static const double WHITE_PER_LANE = 1000;

// Also turns the NaN of 0 / 0 into the lowest speed.
static double within_range(double hispeed) {
    return fmin(fmax(hispeed, HISPEED_MIN), HISPEED_MAX);
}

double hispeed_anchor_bpm(const Chart *chart, TempoAnchor anchor) {
    switch (anchor) {
    case ANCHOR_MAIN:
        return chart->main_bpm;
    case ANCHOR_MIN:
        return chart->min_bpm;
    case ANCHOR_MAX:
        return chart->max_bpm;
    default:
        return tempo_map_bpm_at_time(&chart->tempo, 0);
    }
}

double hispeed_visible_ms(double hispeed, double bpm, double cover) {
    double pace = fabs(bpm * hispeed);
    return pace > 0 ? HISPEED_LANE_BEATS * MS_PER_MINUTE / pace * (1 - cover) : HUGE_VAL;
}

double hispeed_green_number(double hispeed, double bpm, double cover) {
    return GREEN_PER_MS * hispeed_visible_ms(hispeed, bpm, cover);
}

int hispeed_white_number(double cover) {
    return (int)lround(WHITE_PER_LANE * cover);
}

double hispeed_for_green_number(double green_number, double bpm, double cover) {
    return within_range(hispeed_green_number(1, bpm, cover) / green_number);
}

double hispeed_step(double hispeed, double base, int steps) {
    return within_range(hispeed + base * HISPEED_STEP * steps);
}

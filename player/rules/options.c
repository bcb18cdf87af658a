#include "rules/options.h"

const char *const RULES_NAMES[RULES_COUNT + 1] = {"lr2", "beatoraja", NULL};
#define GAUGE_CHOICES "assist", "easy", "normal", "hard", "exhard", "hazard"
const char *const GAUGE_NAMES[GAUGE_COUNT + 1] = {GAUGE_CHOICES, "course", "course-hard",
                                                  "course-exhard", NULL};
const char *const GAUGE_CHOICE_NAMES[GAUGE_CHOICE_COUNT + 1] = {GAUGE_CHOICES, NULL};
const char *const GAUGE_SHIFT_NAMES[SHIFT_COUNT + 1] = {
    "none", "continue", "survival-to-groove", "best-clear", "select-to-under", NULL};
const char *const LANE_OPTION_NAMES[LANES_COUNT + 1] = {
    "normal",      "mirror", "random",         "r-random",         "s-random", "h-random",
    "all-scratch", "spiral", "random-scratch", "s-random-scratch", NULL};
const char *const LN_MODE_NAMES[LN_MODE_COUNT + 1] = {"ln", "cn", "hcn", NULL};
const char *const NOTE_PRIORITY_NAMES[PRIORITY_COUNT + 1] = {"combo", "duration", "lowest", NULL};
const char *const ASSIST_NAMES[ASSIST_COUNT + 1] = {"auto-scratch",   "no-mines",  "plain-notes",
                                                    "constant-speed", "bpm-guide", NULL};
const char *const GAUGE_FAMILY_NAMES[GAUGE_FAMILY_COUNT + 1] = {"own", "lr2", "5k", "7k",
                                                                "9k",  "24k", NULL};

PlayOptions play_options_default(Mode mode) {
    return (PlayOptions){
        .rules = mode_info(mode)->prefers_beatoraja ? RULES_BEATORAJA : RULES_LR2,
        .rules_version = RULES_VERSION,
        .gauge = GAUGE_NORMAL,
        .windows_percent = 100,
        .speed_percent = 100,
    };
}

static LaneOption without_scratch(LaneOption lanes) {
    switch (lanes) {
    case LANES_ALL_SCRATCH:
        return LANES_NORMAL;
    case LANES_RANDOM_SCRATCH:
        return LANES_RANDOM;
    case LANES_S_RANDOM_SCRATCH:
        return LANES_S_RANDOM;
    default:
        return lanes;
    }
}

static bool may_have_scratches(const Chart *chart, const PlayOptions *options) {
    if (without_scratch(options->lanes) != options->lanes ||
        without_scratch(options->lanes_p2) != options->lanes_p2)
        return true;
    for (size_t i = 0; i < chart->note_count; i++) {
        if (!lane_is_key(chart->notes[i].lane))
            return true;
    }
    return false;
}

static bool scrolls_evenly(const Chart *chart) {
    const TempoMap *tempo = &chart->tempo;
    double bpm = tempo_map_bpm_at_time(tempo, 0);
    for (size_t i = 1; i < tempo->segment_count; i++) {
        const TempoSegment *segment = &tempo->segments[i];
        if (segment->bpm != bpm || segment->stop_s > 0 || segment->scroll != 1)
            return false;
    }
    return tempo->speed_count == 0;
}

static void fit_assists(PlayOptions *options, const Chart *chart) {
    bool *assists = options->assists;
    assists[ASSIST_AUTO_SCRATCH] =
        assists[ASSIST_AUTO_SCRATCH] && may_have_scratches(chart, options);
    assists[ASSIST_NO_MINES] &= chart->mine_count > 0;
    assists[ASSIST_PLAIN_NOTES] &= chart->long_note_count > 0;
    assists[ASSIST_CONSTANT_SPEED] = assists[ASSIST_CONSTANT_SPEED] && !scrolls_evenly(chart);
    assists[ASSIST_BPM_GUIDE] = assists[ASSIST_BPM_GUIDE] && !scrolls_evenly(chart);
}

// The player's choice holds if any long note leaves it open; otherwise the chart's does.
static LnMode fitted_ln(const PlayOptions *options, const Chart *chart) {
    if (options->rules == RULES_LR2 || options->assists[ASSIST_PLAIN_NOTES])
        return LN_MODE_LN;
    LnMode mode = LN_MODE_LN;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        if (note->is_long && note->long_kind == CHART_LONG_OPEN)
            return options->ln;
        if (note->is_long)
            mode = MAX(mode, (LnMode)(note->long_kind - CHART_LONG_LN));
    }
    return mode;
}

PlayOptions play_options_fit_mode(const PlayOptions *options, Mode mode) {
    PlayOptions fit = *options;
    if (mode_sides(mode) == 1) {
        fit.lanes_p2 = LANES_NORMAL;
        fit.flip = false;
    }
    if (!mode_info(mode)->has_turntable && !mode_info(mode)->has_wheel)
        fit.lanes = without_scratch(fit.lanes);
    return fit;
}

PlayOptions play_options_fit(const PlayOptions *options, const Chart *chart) {
    PlayOptions fit = play_options_fit_mode(options, chart->mode);
    fit.speed_percent = CLAMP(fit.speed_percent, PLAY_SPEED_MIN_PERCENT, PLAY_SPEED_MAX_PERCENT);
    fit.windows_percent =
        CLAMP(fit.windows_percent, PLAY_WINDOWS_MIN_PERCENT, PLAY_WINDOWS_MAX_PERCENT);
    fit.practice_from = fit.practice ? MAX(fit.practice_from, 0) : 0;
    fit.practice_to = fit.practice ? MAX(fit.practice_to, fit.practice_from) : 0;
    if (fit.rules == RULES_LR2)
        fit.priority = PRIORITY_COMBO;
    fit.chart_is_unsupported = chart->is_unsupported;
    fit_assists(&fit, chart);
    fit.ln = fitted_ln(&fit, chart);
    return fit;
}

void play_options_adapt_chart(const PlayOptions *options, Chart *chart) {
    if (options->rules == RULES_LR2 && options->rules_version >= 2)
        chart_keep_stray_ends(chart);
}

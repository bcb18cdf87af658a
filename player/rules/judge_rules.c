#include "rules/judge_rules.h"

#include <math.h>

// clang-format off
#define EARLY_LATE(early_ms, late_ms) {(early_ms) * INT64_C(1000), (late_ms) * INT64_C(1000)}
#define WITHIN(ms) EARLY_LATE(ms, ms)

// Its PGREAT, GREAT and GOOD come from LR2_RANKS. The empty POOR is "under a second early".
static const JudgeRules LR2 = {
    .key.note = {.grades[GRADE_BAD] = WITHIN(200), .empty_poor = EARLY_LATE(999, 0)},
    .resolution_us = 1000,
    .earliest_only = true,
};

// PGREAT, GREAT and GOOD in milliseconds, at rates 0, 25, 50, 75 and 100: #RANK 0 is the second.
static const int64_t LR2_RANKS[][GRADE_GOOD + 1] = {
    {0, 0, 0}, {8, 24, 40}, {15, 30, 60}, {18, 40, 100}, {21, 60, 120},
};

// beatoraja at rate 100.    PGREAT       GREAT        GOOD         BAD                    empty POOR
static const JudgeRules BEATORAJA_7K = {
    .key.note =            {{WITHIN(20),  WITHIN(60),  WITHIN(150), EARLY_LATE(220, 280)}, EARLY_LATE(500, 150)},
    .scratch.note =        {{WITHIN(30),  WITHIN(70),  WITHIN(160), EARLY_LATE(230, 290)}, EARLY_LATE(500, 160)},
    .key.release.grades =   {WITHIN(120), WITHIN(160), WITHIN(200), EARLY_LATE(220, 280)},
    .scratch.release.grades={WITHIN(130), WITHIN(170), WITHIN(210), EARLY_LATE(230, 290)},
    .resolution_us = 1,
    .long_start_has_late_bad = true,
    .judged_notes_give_empty_poor = true,
    .full_combo_needs_gauge = true,
};

static const JudgeRules BEATORAJA_5K = {
    .key.note =            {{WITHIN(20),  WITHIN(50),  WITHIN(100), WITHIN(150)}, EARLY_LATE(500, 150)},
    .scratch.note =        {{WITHIN(30),  WITHIN(60),  WITHIN(110), WITHIN(160)}, EARLY_LATE(500, 160)},
    .key.release.grades =   {WITHIN(120), WITHIN(150), WITHIN(200), WITHIN(250)},
    .scratch.release.grades={WITHIN(130), WITHIN(160), WITHIN(160), WITHIN(260)},
    .resolution_us = 1,
    .long_start_has_late_bad = true,
    .judged_notes_give_empty_poor = true,
    .empty_poor_breaks_combo = true,
    .full_combo_needs_gauge = true,
};

static const JudgeRules BEATORAJA_9K = {
    .key.note =            {{WITHIN(20),  WITHIN(50),  WITHIN(117), WITHIN(183)}, EARLY_LATE(500, 175)},
    .key.release.grades =   {WITHIN(120), WITHIN(150), WITHIN(217), WITHIN(283)},
    .resolution_us = 1,
    .release_grace_us = 200000,
    .long_start_has_late_bad = true,
    .bad_leaves_note = true,
    .empty_poor_breaks_combo = true,
    .full_combo_needs_gauge = true,
};

// The wheel is judged as two keys. A long note may be held too long, but hardly let go early.
static const JudgeRules BEATORAJA_24K = {
    .key.note =            {{WITHIN(30),  WITHIN(90),  WITHIN(200), EARLY_LATE(240, 320)}, EARLY_LATE(650, 200)},
    .key.release.grades =   {EARLY_LATE(25, 160), EARLY_LATE(75, 200), EARLY_LATE(140, 260), EARLY_LATE(240, 320)},
    .resolution_us = 1,
    .long_start_has_late_bad = true,
    .judged_notes_give_empty_poor = true,
    .full_combo_needs_gauge = true,
};
// clang-format on

enum {
    RANK_LEVELS = 5,
    NORMAL_RANK = 2,
    LR2_RATE_STEP = 25,
    MAX_RATE = 10000, // windows of half a minute; keeps the arithmetic small
};

// The percentage of the base windows at each #RANK.
static const int64_t LR2_RATES[RANK_LEVELS] = {25, 50, 75, 100, 75};
static const int64_t BEATORAJA_RATES[RANK_LEVELS] = {25, 50, 75, 100, 125};
static const int64_t BEATORAJA_9K_RATES[RANK_LEVELS] = {33, 50, 70, 100, 133};

static const struct {
    const JudgeRules *rules;
    const int64_t *rates;
    Grade first_scaled, last_scaled; // by the rate
} BEATORAJA[FAMILY_COUNT] = {
    [FAMILY_5K] = {&BEATORAJA_5K, BEATORAJA_RATES, GRADE_PGREAT, GRADE_BAD},
    [FAMILY_7K] = {&BEATORAJA_7K, BEATORAJA_RATES, GRADE_PGREAT, GRADE_BAD},
    [FAMILY_9K] = {&BEATORAJA_9K, BEATORAJA_9K_RATES, GRADE_GREAT, GRADE_GOOD},
    [FAMILY_KEYBOARD] = {&BEATORAJA_24K, BEATORAJA_RATES, GRADE_PGREAT, GRADE_BAD},
};

static int64_t window_rate(const ChartHeader *header, const PlayOptions *options,
                           const int64_t rates[RANK_LEVELS]) {
    if (options->rank > 0)
        return rates[MIN(options->rank, RANK_LEVELS) - 1];
    double rank = fmin(fmax(header->rank, 0), MAX_RATE);
    switch (header->rank_kind) {
    case CHART_RANK_DEFEXRANK:
        return (int64_t)(rank * (double)rates[NORMAL_RANK] / 100);
    case CHART_RANK_RATE:
        return (int64_t)rank;
    case CHART_RANK_LEVEL:
        break;
    }
    return rates[rank < RANK_LEVELS ? (int)rank : NORMAL_RANK];
}

static void scale_grades(Windows *windows, Grade first, Grade last, int64_t percent) {
    for (Grade grade = first; grade <= last; grade++) {
        JudgeWindow *window = &windows->grades[grade];
        *window = (JudgeWindow){window->early_us * percent / 100, window->late_us * percent / 100};
    }
}

// Keeps each of PGREAT to GOOD between the one inside it and the BAD window.
static void keep_nested(Windows *windows) {
    JudgeWindow inner = {0, 0};
    JudgeWindow outer = windows->grades[GRADE_BAD];
    for (Grade grade = GRADE_PGREAT; grade <= GRADE_GOOD; grade++) {
        JudgeWindow *window = &windows->grades[grade];
        window->early_us = CLAMP(window->early_us, inner.early_us, outer.early_us);
        window->late_us = CLAMP(window->late_us, inner.late_us, outer.late_us);
        inner = *window;
    }
}

static void apply_options(Windows *windows, const PlayOptions *options) {
    keep_nested(windows);
    scale_grades(windows, GRADE_PGREAT, GRADE_GOOD, options->windows_percent);
    keep_nested(windows);
    if (options->no_great)
        windows->grades[GRADE_GREAT] = windows->grades[GRADE_PGREAT];
    if (options->no_great || options->no_good)
        windows->grades[GRADE_GOOD] = windows->grades[GRADE_GREAT];
}

static int64_t lr2_width_us(Grade grade, int64_t rate) {
    const int64_t last_row = G_N_ELEMENTS(LR2_RANKS) - 1;
    int64_t row = rate / LR2_RATE_STEP;
    if (row >= last_row)
        return LR2_RANKS[last_row][grade] * 1000 * rate / 100;
    int64_t below_us = LR2_RANKS[row][grade] * 1000;
    int64_t above_us = LR2_RANKS[row + 1][grade] * 1000;
    return below_us + (above_us - below_us) * (rate % LR2_RATE_STEP) / LR2_RATE_STEP;
}

static JudgeRules lr2_rules(const Chart *chart, const PlayOptions *options) {
    JudgeRules rules = LR2;
    int64_t rate = window_rate(&chart->header, options, LR2_RATES);
    for (Grade grade = GRADE_PGREAT; grade <= GRADE_GOOD; grade++) {
        int64_t width_us = lr2_width_us(grade, rate);
        rules.key.note.grades[grade] = (JudgeWindow){width_us, width_us};
    }
    apply_options(&rules.key.note, options);
    // A release anywhere within the GOOD width takes nothing from the start's grade.
    for (Grade grade = GRADE_PGREAT; grade <= GRADE_BAD; grade++)
        rules.key.release.grades[grade] = rules.key.note.grades[GRADE_GOOD];
    rules.scratch = rules.key;
    return rules;
}

static JudgeRules beatoraja_rules(const Chart *chart, const PlayOptions *options) {
    ModeFamily family = mode_info(chart->mode)->family;
    JudgeRules rules = *BEATORAJA[family].rules;
    int64_t rate = window_rate(&chart->header, options, BEATORAJA[family].rates);
    Windows *all[] = {&rules.key.note, &rules.key.release, &rules.scratch.note,
                      &rules.scratch.release};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        scale_grades(all[i], BEATORAJA[family].first_scaled, BEATORAJA[family].last_scaled, rate);
        apply_options(all[i], options);
    }
    return rules;
}

JudgeRules judge_rules_for(const Chart *chart, const PlayOptions *options) {
    return options->rules == RULES_LR2 ? lr2_rules(chart, options)
                                       : beatoraja_rules(chart, options);
}

Grade windows_grade(const Windows *windows, int64_t error_us) {
    for (Grade grade = GRADE_PGREAT; grade <= GRADE_BAD; grade++) {
        if (window_holds(windows->grades[grade], error_us))
            return grade;
    }
    return GRADE_NONE;
}

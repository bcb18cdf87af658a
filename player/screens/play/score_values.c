#include "screens/play/score_values.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "rules/standing.h"
#include "screens/song/player_values.h"

static const char *const GAUGE_LABELS[GAUGE_COUNT] = {
    [GAUGE_ASSIST] = "ASSIST EASY",
    [GAUGE_EASY] = "EASY",
    [GAUGE_NORMAL] = "NORMAL",
    [GAUGE_HARD] = "HARD",
    [GAUGE_EXHARD] = "EX-HARD",
    [GAUGE_HAZARD] = "HAZARD",
    [GAUGE_COURSE] = "COURSE",
    [GAUGE_COURSE_HARD] = "HARD COURSE",
    [GAUGE_COURSE_EXHARD] = "EX-HARD COURSE",
};

static const char *const LANE_LABELS[LANES_COUNT] = {
    [LANES_NORMAL] = "NORMAL",          [LANES_MIRROR] = "MIRROR",
    [LANES_RANDOM] = "RANDOM",          [LANES_R_RANDOM] = "R-RANDOM",
    [LANES_S_RANDOM] = "S-RANDOM",      [LANES_H_RANDOM] = "H-RANDOM",
    [LANES_ALL_SCRATCH] = "ALL-SCR",    [LANES_SPIRAL] = "SPIRAL",
    [LANES_RANDOM_SCRATCH] = "RANDOM+", [LANES_S_RANDOM_SCRATCH] = "S-RANDOM+",
};

void score_texts_clear(ScoreTexts *texts) {
    g_clear_pointer(&texts->standing, g_free);
    g_clear_pointer(&texts->options, g_free);
}

static char *describe_options(const Sheet *sheet) {
    const PlayOptions *options = &sheet->options;
    bool sides_differ = mode_sides(sheet->chart->mode) == 2 && options->lanes != options->lanes_p2;
    GString *line = g_string_new(options->rules == RULES_LR2 ? "LR2" : "beatoraja");
    if (options->lanes != LANES_NORMAL || sides_differ)
        g_string_append_printf(line, " · %s", LANE_LABELS[options->lanes]);
    if (sides_differ)
        g_string_append_printf(line, " / %s", LANE_LABELS[options->lanes_p2]);
    g_autofree char *order = lane_order_format(&options->order);
    if (*order)
        g_string_append_printf(line, " %s", order);
    if (options->battle)
        g_string_append(line, " · BATTLE");
    if (options->flip)
        g_string_append(line, " · FLIP");
    if (options->ln != LN_MODE_LN)
        g_string_append(line, options->ln == LN_MODE_CN ? " · CN" : " · HCN");
    if (options->speed_percent != 100)
        g_string_append_printf(line, " · %d%%", options->speed_percent);
    return g_string_free(line, false);
}

static char *describe_standing(const Sheet *sheet, KeySource source) {
    if (source == SOURCE_AUTO)
        return g_strdup(_("Autoplay: nothing is stored."));
    if (source == SOURCE_REPLAY)
        return g_strdup(_("Replay: it is not stored again."));
    if (source == SOURCE_TAKE_OVER)
        return g_strdup(_("Taken over from a replay: it sets no bests."));
    return standing_reason(&sheet->options);
}

void score_values_start(SkinValue *values, const Sheet *sheet, KeySource source,
                        ScoreTexts *texts) {
    const PlayOptions *options = &sheet->options;
    score_texts_clear(texts);
    values[SCORE_STANDING].text = texts->standing = describe_standing(sheet, source);
    values[SCORE_OPTIONS].text = texts->options = describe_options(sheet);
    values[SCORE_COUNTS].on = texts->standing == NULL;
    values[SCORE_LANES_NAME].text = LANE_LABELS[options->lanes];
    values[SCORE_AUTO].on = source == SOURCE_AUTO;
    values[SCORE_REPLAY].on = source == SOURCE_REPLAY;
    values[SCORE_AUTO_SCRATCH].on = options->assists[ASSIST_AUTO_SCRATCH];
    values[SCORE_COURSE].on = options->course;
    values[SCORE_PRACTICE].on = options->practice;
    values[SCORE_PRACTICE_FROM].number = options->practice_from;
    values[SCORE_PRACTICE_TO].number = options->practice_to;
    values[SCORE_SPEED].number = options->speed_percent;
    player_values_set_sheet(values, sheet);
}

int64_t score_points(const Totals *totals) {
    int64_t goods = 2 * (int64_t)totals_ex_score(totals) + totals->grades[GRADE_GOOD];
    return goods * 50000 / MAX(totals->notes, 1);
}

static void fill_counts(SkinValue *values, const Totals *totals, bool is_over) {
    const int *grades = totals->grades;
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        values[SCORE_PGREAT + grade].number = grades[grade];
    values[SCORE_POOR].number += grades[GRADE_EMPTY_POOR];
    values[SCORE_COMBO_BREAKS].number = grades[GRADE_BAD] + grades[GRADE_POOR];
    values[SCORE_MISS_COUNT].number = is_over ? totals_bp(totals) : totals_misses(totals);
    values[SCORE_MAX_COMBO].number = totals->max_combo;
    values[SCORE_NOTES_JUDGED].number = totals->notes_judged;
    values[SCORE_POINTS].number = (double)score_points(totals);
    if (!totals_mean_error_ms(totals, &values[SCORE_MEAN_ERROR].number))
        values[SCORE_MEAN_ERROR].number = 0;
}

static void fill_ex_score(SkinValue *values, const Totals *totals, bool is_over) {
    int score = totals_ex_score(totals), max_score = totals_max_ex_score(totals);
    int possible = is_over ? max_score : 2 * totals->notes_judged;
    int64_t hundredths = (int64_t)score * 10000 / MAX(max_score, 1), whole = hundredths / 100;
    values[SCORE_EX].number = score;
    values[SCORE_MAX_EX].number = max_score;
    values[SCORE_EX_RATIO].number = (double)score / MAX(max_score, 1);
    values[SCORE_RATE].number = 100.0 * score / MAX(possible, 1);
    values[SCORE_RATE_WHOLE].number = (double)whole;
    values[SCORE_RATE_DECIMALS].number = (double)(hundredths % 100);

    DjRank rank = dj_rank_of(score, MAX(possible, 1));
    values[SCORE_DJ_LEVEL].number = rank;
    for (DjRank each = 0; each < DJ_RANK_COUNT; each++)
        values[SCORE_DJ_LEVEL_F + each].on = each == rank;
    DjRank secured = dj_rank_of(score, MAX(max_score, 1));
    int next = secured == DJ_RANK_AAA ? max_score : dj_rank_ex_score(secured + 1, max_score);
    values[SCORE_TO_NEXT_LEVEL].number = next - score;
}

// A gauge's percentage as the value `gauge`, where full is 100.
static double fullness(const Judge *judge, double percent) {
    return percent * 100 / judge_gauge(judge).top;
}

static void fill_gauge(SkinValue *values, const Judge *judge) {
    GaugeStatus gauge = judge_gauge(judge);
    int even = (int)gauge.percent & ~1;
    values[SCORE_GAUGE].number = fullness(judge, gauge.percent);
    values[SCORE_GAUGE_PERCENT].number = gauge.percent;
    values[SCORE_EVEN_GAUGE].number = even;
    values[SCORE_GAUGE_BORDER].number = fullness(judge, gauge.border);
    values[OPTION_GAUGE_TYPE].number = gauge.kind;
    values[SCORE_GAUGE_SURVIVAL].on = gauge.survival;
    values[SCORE_GAUGE_EXHARD].on = gauge.kind == GAUGE_EXHARD || gauge.kind == GAUGE_HAZARD ||
                                    gauge.kind == GAUGE_COURSE_EXHARD;
    values[SCORE_GAUGE_NAME].text = GAUGE_LABELS[gauge.kind];
}

int score_best_lamp_number(const PersonalBest *best) {
    return best && best->bests.lamp
               ? score_lamp_number(text_index(best->bests.lamp, LAMP_NAMES, LAMP_COUNT))
               : 0;
}

static void fill_best(SkinValue *values, const PersonalBest *best, Pace pace, int score,
                      bool is_over) {
    bool has_best = best && best->bests.ex_score != SCORE_NONE;
    values[SCORE_HAS_BEST].on = has_best;
    values[SCORE_BEST_EX].number = has_best ? best->bests.ex_score : 0;
    values[SCORE_BEST_LAMP].number = score_best_lamp_number(best);
    values[SCORE_TARGET_NAME].text = g_strcmp0(pace.name, "best") == 0 ? "BEST" : pace.name;
    values[SCORE_TARGET_EX].number = pace.final_score;
    values[SCORE_EX_DIFF].number =
        pace.name ? score - (is_over ? pace.final_score : pace.score) : 0;
}

void score_values_update(SkinValue *values, const Judge *judge, const PersonalBest *best, Pace pace,
                         bool is_over) {
    const Totals *totals = judge_totals(judge);
    fill_counts(values, totals, is_over);
    fill_ex_score(values, totals, is_over);
    fill_gauge(values, judge);
    fill_best(values, best, pace, totals_ex_score(totals), is_over);
}

#include "screens/result/result_view.h"

#include "session/preferences.h"
#include <glib/gi18n.h>

#include "rules/standing.h"
#include "screens/play/score_series.h"
#include "screens/play/score_values.h"
#include "screens/result/play_graphs.h"
#include "screens/song/rival_values.h"
#include "screens/song/song_values.h"

struct ResultView {
    SkinValue values[RESULT_NAME_COUNT];
    SongGraphs song_graphs;
    ScoreTexts texts;
    char *lane_order;
    char *save_problem;
    bool has_lost;
    LostStretch lost;
    ScoreSeries score_series;
    PlayGraphs *graphs;
    RivalSummaries *rivals; // keeps their names
    RivalRanking ranking;
};

static void show_graphs(SkinValue *values, const PlayGraphs *graphs) {
    values[RESULT_MISS_HISTORY].series = graphs->misses;
    values[RESULT_TIMING].series = graphs->timing;
    values[RESULT_ERROR_COUNTS].series = graphs->errors;
    values[RESULT_TIMING_RANGE].number = TIMING_RANGE_MS;
    values[RESULT_DEVIATION].number = graphs->deviation_ms;
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        values[RESULT_GAUGE_HISTORIES + kind].series = graphs->gauges[kind].history;
        values[RESULT_GAUGE_ENDS + kind].number = graphs->gauges[kind].percent;
        values[RESULT_GAUGE_CLEARS + kind].on = graphs->gauges[kind].clears;
    }
}

static void compare_with_best(SkinValue *values, const ResultFacts *facts) {
    ChartBests none = {.ex_score = SCORE_NONE, .bp = SCORE_NONE, .max_combo = SCORE_NONE};
    const ChartBests *old = facts->best ? &facts->best->bests : &none;
    const Totals *totals = judge_totals(facts->judge);
    Standing standing = standing_of(&judge_sheet(facts->judge)->options);
    bool counts = key_source_is_stored(facts->source) && !totals_are_untouched(totals);
    bool sets_lamp = counts && (standing == STANDING_COUNTS || standing == STANDING_ASSISTED);
    bool sets_score = counts && (standing == STANDING_COUNTS || standing == STANDING_COURSE);

    values[RESULT_PLAYS].number = old->plays;
    values[RESULT_BEST_MISS_COUNT].number = old->bp == SCORE_NONE ? -1 : old->bp;
    values[RESULT_BEST_MAX_COMBO].number = old->max_combo == SCORE_NONE ? -1 : old->max_combo;
    values[RESULT_NEW_LAMP].on =
        sets_lamp && facts->lamp != LAMP_FAILED &&
        score_lamp_number(facts->lamp) > score_best_lamp_number(facts->best);
    values[RESULT_NEW_EX_SCORE].on = sets_score && totals_ex_score(totals) > MAX(old->ex_score, 0);
    values[RESULT_NEW_MAX_COMBO].on = sets_score && totals->max_combo > MAX(old->max_combo, 0);
    values[RESULT_NEW_MISS_COUNT].on =
        sets_score && totals_bp(totals) < (old->bp == SCORE_NONE ? totals->notes : old->bp);
}

static void compare_with_rivals(ResultView *view, const ResultFacts *facts) {
    rival_values_set_pace(view->values, facts->best, JUDGE_FOREVER - 1);
    const Sheet *sheet = judge_sheet(facts->judge);
    if (!facts->best || sheet->options.practice)
        return;
    const Totals *totals = judge_totals(facts->judge);
    ChartSummary play = {.lamp_rank = score_lamp_number(facts->lamp),
                         .rules = RULES_NAMES[sheet->options.rules],
                         .ln = LN_MODE_NAMES[sheet->options.ln],
                         .ex_score = totals_ex_score(totals),
                         .max_ex_score = totals_max_ex_score(totals),
                         .bp = totals_bp(totals)};
    ChartRivals rivals;
    view->rivals = rival_summaries_ref(facts->best->rivals);
    rival_summaries_find(view->rivals, sheet->chart->sha256, sheet->chart->md5, &play, &rivals);
    rival_ranking_make(&view->ranking, view->rivals, &rivals, _("This play"));
    rival_values_set_rivals(view->values, &view->ranking);
}

static void point_at_loss(SkinValue *values, const Chart *chart, LostStretch lost) {
    size_t after = MIN((size_t)lost.last_measure + 1, chart->measure_count - 1);
    values[RESULT_HAS_LOST].on = true;
    values[RESULT_LOST_FROM].number = lost.first_measure;
    values[RESULT_LOST_TO].number = lost.last_measure;
    values[RESULT_LOST_START].number =
        song_progress_at(chart, chart->measures[lost.first_measure].time_s);
    values[RESULT_LOST_END].number = song_progress_at(chart, chart->measures[after].time_s);
}

static void show_as_unplayed(SkinValue *values, KeySource source) {
    values[RESULT_UNTOUCHED].on = true;
    values[RESULT_LAMP].number = 0;
    values[SCORE_COUNTS].on = false;
    if (key_source_is_stored(source))
        values[SCORE_STANDING].text = _("No note was hit: it sets no lamp and no best.");
}

static bool is_shuffle(LaneOption option) {
    return option != LANES_NORMAL && option != LANES_MIRROR;
}

ResultFacts result_facts_of(const Session *session, const Settings *settings) {
    const SessionResult *result = session_result(session);
    return (ResultFacts){
        .judge = session_rhythm(session)->judge,
        .best = session_personal_best(session),
        .pacemaker = preferences_pacemaker(settings),
        .source = session_request(session)->source,
        .ending = result->ending,
        .lamp = result->play.lamp,
        .save_problem = result->save_problem,
    };
}

ResultView *result_view_new(const ResultFacts *facts) {
    const Judge *judge = facts->judge;
    const Sheet *sheet = judge_sheet(judge);
    const Totals *totals = judge_totals(judge);
    ResultView *view = g_new0(ResultView, 1);
    SkinValue *values = view->values;
    song_values_fill(values, sheet->chart, &view->song_graphs);
    score_values_start(values, sheet, facts->source, &view->texts);
    score_values_update(values, judge, facts->best,
                        pacemaker_target(facts->best, facts->pacemaker, totals), true);

    values[RESULT_CLEARED].on = facts->lamp != LAMP_FAILED;
    values[RESULT_GAVE_UP].on = facts->ending == ENDING_ABANDONED;
    values[RESULT_LAMP].number = score_lamp_number(facts->lamp);
    values[RESULT_FAST].number = totals->fast;
    values[RESULT_SLOW].number = totals->slow;
    values[RESULT_SAVE_PROBLEM].text = view->save_problem = g_strdup(facts->save_problem);
    bool is_shuffled = is_shuffle(sheet->options.lanes) || is_shuffle(sheet->options.lanes_p2);
    values[RESULT_SHUFFLED].on = is_shuffled;
    if (is_shuffled)
        values[RESULT_LANE_ORDER].text = view->lane_order = sheet_lane_order(sheet, ' ');
    for (Lane lane = 0; is_shuffled && sheet->has_lane_order && lane < LANE_COUNT; lane++)
        if (mode_has_lane(sheet->chart->mode, lane))
            values[RESULT_LANE_SOURCE + lane].number = lane_number(sheet->lane_source[lane]);
    compare_with_best(values, facts);
    compare_with_rivals(view, facts);
    score_series_start(&view->score_series, sheet, values);
    score_series_update(&view->score_series, judge, true, values);
    view->graphs = play_graphs_new(judge);
    show_graphs(values, view->graphs);
    if (totals_are_untouched(totals))
        show_as_unplayed(values, facts->source);
    view->has_lost = (!totals_are_untouched(totals) || facts->ending == ENDING_FAILED) &&
                     lost_stretch_of(judge, &view->lost);
    if (view->has_lost)
        point_at_loss(values, sheet->chart, view->lost);
    return view;
}

void result_view_free(ResultView *view) {
    if (!view)
        return;
    score_texts_clear(&view->texts);
    g_free(view->graphs);
    rival_summaries_unref(view->rivals);
    g_free(view->lane_order);
    g_free(view->save_problem);
    g_free(view);
}

const LostStretch *result_view_lost_stretch(const ResultView *view) {
    return view->has_lost ? &view->lost : NULL;
}

SkinValue *result_view_values(ResultView *view) {
    return view->values;
}

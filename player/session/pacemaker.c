#include "session/pacemaker.h"

#include "base/text.h"
#include "chart/chart_pack.h"
#include "db/scores/summaries.h"
#include "rules/replay.h"
#include "session/stored_chart.h"

#include <math.h>

static GArray *running_scores(const Judge *judge) {
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(int));
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (size_t i = 0; i < count; i++)
        if (judgements[i].what == JUDGED_NOTE || judgements[i].what == JUDGED_END)
            g_array_append_val(scores, judgements[i].ex_score);
    return scores;
}

static GArray *judge_best_play(ScoreDb *scores, int64_t id) {
    g_autoptr(PlayRecord) best = scores_load_play(scores, id, NULL);
    PlayOptions options = {0};
    if (!best || !best->replay || !best->chart_snapshot ||
        !play_options_from_text(best->options, &options, NULL))
        return NULL;
    g_autoptr(Chart) chart = chart_unpack(g_bytes_get_data(best->chart_snapshot, NULL),
                                          g_bytes_get_size(best->chart_snapshot), NULL);
    g_autoptr(GArray) events =
        replay_decode(g_bytes_get_data(best->replay, NULL), g_bytes_get_size(best->replay), NULL);
    if (!chart || !events)
        return NULL;
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge =
        judge_replay(sheet, (const KeyEvent *)(void *)events->data, events->len,
                     best->abandoned ? best->ended_us : JUDGE_FOREVER);
    return running_scores(judge);
}

void personal_best_read(PersonalBest *best, ScoreDb *scores, const Chart *chart,
                        const PlayOptions *options) {
    if (options->battle) // the chart is no longer the one that the scores are of
        return;
    ChartRecord record = stored_chart_record(chart);
    if (record.fixed_ln) // imported bests may still be filed under LN
        scores_identify_charts(scores, &record, 1, NULL);
    if (scores_chart_bests(scores, &record, RULES_NAMES[options->rules], LN_MODE_NAMES[options->ln],
                           &best->bests, NULL) &&
        best->bests.replay_id != 0 && best->bests.replay_ex_score >= best->bests.ex_score)
        best->ex_by_note = judge_best_play(scores, best->bests.replay_id);
}

void personal_best_clear(PersonalBest *best) {
    g_clear_pointer(&best->ex_by_note, g_array_unref);
}

static Pace spread_evenly(const char *name, int final_score, const Totals *totals) {
    int64_t score = (int64_t)final_score * totals->notes_judged / MAX(totals->notes, 1);
    return (Pace){.name = name, .final_score = final_score, .score = (int)score};
}

Pace pacemaker_pace(const PersonalBest *best, const char *choice, const Totals *totals) {
    if (g_str_equal(choice, "off"))
        return (Pace){0};
    if (g_str_equal(choice, "best") && best && best->bests.ex_score > 0) {
        Pace pace = spread_evenly("best", best->bests.ex_score, totals);
        int notes = best->ex_by_note ? MIN(totals->notes_judged, (int)best->ex_by_note->len) : 0;
        if (notes > 0 && totals->notes_judged < totals->notes)
            pace.score = g_array_index(best->ex_by_note, int, notes - 1);
        return pace;
    }
    int max_score = totals_max_ex_score(totals);
    if (g_ascii_isdigit(*choice)) {
        const double rounding = 1e-6; // 92.3% of 1000 is 923
        return spread_evenly(
            "RATE", (int)ceil(g_ascii_strtod(choice, NULL) * max_score / 100 - rounding), totals);
    }
    int named = text_index(choice, DJ_RANK_NAMES, DJ_RANK_COUNT);
    DjRank rank = named >= 0 ? (DjRank)named : DJ_RANK_A;
    if (g_str_equal(choice, "next") && best && best->bests.ex_score > 0)
        rank = dj_rank_of(best->bests.ex_score, MAX(max_score, 1)) + 1;
    if (g_str_equal(choice, "max") || rank == DJ_RANK_COUNT)
        return spread_evenly("MAX", max_score, totals);
    return spread_evenly(DJ_RANK_NAMES[rank], dj_rank_ex_score(rank, max_score), totals);
}

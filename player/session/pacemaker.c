#include "session/pacemaker.h"

#include "base/text.h"
#include "chart/chart_pack.h"
#include "db/scores/rivals.h"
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

static GArray *steps_of(const Judge *judge) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(PaceStep));
    size_t count = 0;
    const Judgement *judgement = judge_judgements(judge, &count);
    for (PaceStep step = {.time_us = INT64_MIN}; count-- > 0; judgement++) {
        if (judgement->what == JUDGED_MINE)
            continue;
        step.time_us = MAX(step.time_us, judgement->time_us);
        step.grade = judgement->grade;
        step.error_us = judgement->has_error ? judgement->error_us : 0;
        step.combo = judgement->combo;
        step.gauge = judgement->gauge;
        step.grades[judgement->grade]++;
        g_array_append_val(steps, step);
    }
    return steps;
}

const PaceStep *pace_step_at(const GArray *steps, int64_t time_us) {
    guint low = 0, high = steps ? steps->len : 0;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(steps, PaceStep, middle).time_us <= time_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &g_array_index(steps, PaceStep, low - 1) : NULL;
}

// Returns its running scores, or NULL. `rival`, unless NULL, gets the rest of its pace.
static GArray *judge_stored_play(const PlayRecord *play, RivalPace *rival) {
    PlayOptions options = {0};
    if (!play || !play->replay || !play->chart_snapshot ||
        !play_options_from_text(play->options, &options, NULL))
        return NULL;
    g_autoptr(Chart) chart = chart_unpack(g_bytes_get_data(play->chart_snapshot, NULL),
                                          g_bytes_get_size(play->chart_snapshot), NULL);
    g_autoptr(GArray) events =
        replay_decode(g_bytes_get_data(play->replay, NULL), g_bytes_get_size(play->replay), NULL);
    if (!chart || !events)
        return NULL;
    int64_t until_us = play->abandoned ? play->ended_us : JUDGE_FOREVER;
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge =
        judge_replay(sheet, (const KeyEvent *)(void *)events->data, events->len, until_us);
    if (rival) {
        rival->steps = steps_of(judge);
        if (!judge_failed(judge, &rival->stopped_us))
            rival->stopped_us = until_us;
    }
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
        best->bests.replay_id != 0 && best->bests.replay_ex_score >= best->bests.ex_score) {
        g_autoptr(PlayRecord) play = scores_load_play(scores, best->bests.replay_id, NULL);
        best->ex_by_note = judge_stored_play(play, NULL);
    }
}

static int lamp_rank_of(const char *lamp) {
    return lamp ? text_index(lamp, LAMP_NAMES, LAMP_COUNT) + 1 : 0;
}

static ChartSummary summary_of(const PersonalBest *best, const PlayOptions *options) {
    return (ChartSummary){.lamp_rank = lamp_rank_of(best->bests.lamp),
                          .rules = RULES_NAMES[options->rules],
                          .ln = LN_MODE_NAMES[options->ln],
                          .ex_score = best->bests.ex_score,
                          .max_ex_score = SCORE_NONE,
                          .bp = best->bests.bp,
                          .max_combo = best->bests.max_combo};
}

// 0 if their score came without one.
static int64_t replay_of_score(ScoreDb *scores, const Chart *chart, const RivalPace *rival) {
    const RivalScore *score = &rival->score;
    g_autoptr(GArray) replays =
        scores_rival_replays(scores, chart->sha256, score->rules, score->ln, NULL);
    for (guint i = 0; replays && i < replays->len; i++) {
        const RivalReplay *replay = &g_array_index(replays, RivalReplay, i);
        if (!replay->is_run && g_str_equal(replay->rival, rival->name) &&
            replay->score == score->ex_score)
            return replay->id;
    }
    return 0;
}

void personal_best_read_rival(PersonalBest *best, ScoreDb *scores, const Chart *chart,
                              const PlayOptions *options, const char *name, int64_t ghost_id) {
    if (options->battle)
        return;
    best->rivals = scores_load_chart_rivals(scores, chart->sha256, chart->md5, NULL);
    ChartSummary mine = summary_of(best, options);
    ChartRivals rivals;
    rival_summaries_find(best->rivals, chart->sha256, chart->md5, &mine, &rivals);
    int chosen = rival_summaries_index(best->rivals, name);
    const RivalScore *score = chart_rivals_pick(&rivals, chosen);
    RivalPace *rival = &best->rival;
    if (!score)
        return;
    rival->name = rival_summaries_name(best->rivals, score->rival);
    rival->score = *score;
    int64_t id = ghost_id ? ghost_id : replay_of_score(scores, chart, rival);
    g_autoptr(PlayRecord) play = id ? scores_load_rival_play(scores, id, NULL) : NULL;
    rival->ex_by_note = judge_stored_play(play, rival);
    rival->is_ghost = ghost_id && play && rival->steps;
    if (!rival->is_ghost)
        return;
    rival->score.lamp_rank = lamp_rank_of(play->lamp);
    rival->score.ex_score = play->ex_score;
    rival->score.max_ex_score = play->max_ex_score;
    rival->score.bp = play->bp;
    rival->score.max_combo = play->max_combo;
}

void personal_best_clear(PersonalBest *best) {
    g_clear_pointer(&best->ex_by_note, g_array_unref);
    g_clear_pointer(&best->rival.ex_by_note, g_array_unref);
    g_clear_pointer(&best->rival.steps, g_array_unref);
    g_clear_pointer(&best->rivals, rival_summaries_unref);
}

static Pace spread_evenly(const char *name, int final_score, const Totals *totals) {
    int64_t score = (int64_t)final_score * totals->notes_judged / MAX(totals->notes, 1);
    return (Pace){.name = name, .final_score = final_score, .score = (int)score};
}

static Pace follow(const char *name, int final_score, const GArray *ex_by_note,
                   const Totals *totals) {
    Pace pace = spread_evenly(name, final_score, totals);
    int notes = ex_by_note ? MIN(totals->notes_judged, (int)ex_by_note->len) : 0;
    if (notes > 0 && totals->notes_judged < totals->notes)
        pace.score = g_array_index(ex_by_note, int, notes - 1);
    return pace;
}

// In another long-note mode the chart has another count of notes, so only their rate carries over.
static Pace follow_rival(const RivalPace *rival, const Totals *totals) {
    int theirs = rival->score.max_ex_score, ours = totals_max_ex_score(totals);
    if (theirs > 0 && theirs != ours)
        return spread_evenly(rival->name, (int)((int64_t)rival->score.ex_score * ours / theirs),
                             totals);
    return follow(rival->name, rival->score.ex_score, rival->ex_by_note, totals);
}

Pace pacemaker_target(const PersonalBest *best, const char *choice, const Totals *totals) {
    return pacemaker_pace(best, best && best->rival.is_ghost ? "rival" : choice, totals);
}

Pace pacemaker_pace(const PersonalBest *best, const char *choice, const Totals *totals) {
    if (g_str_equal(choice, "off"))
        return (Pace){0};
    bool wants_rival = g_str_equal(choice, "rival");
    if (wants_rival && best && best->rival.name && best->rival.score.ex_score >= 0)
        return follow_rival(&best->rival, totals);
    if ((wants_rival || g_str_equal(choice, "best")) && best && best->bests.ex_score > 0)
        return follow("best", best->bests.ex_score, best->ex_by_note, totals);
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

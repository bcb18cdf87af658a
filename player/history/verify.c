#include "history/verify.h"

#include "base/error.h"
#include "base/text.h"
#include "chart/chart_pack.h"
#include "db/scores/transfer.h"
#include "history/stored_play.h"
#include "rules/replay.h"
#include "shmup/shmup.h"

#include <inttypes.h>

typedef struct {
    const char *name;
    int64_t stored, replayed;
} Figure;

static bool figures_match(const Figure *figures, size_t count, GError **error) {
    for (size_t i = 0; i < count; i++)
        if (figures[i].stored != figures[i].replayed)
            return error_set(error, ERROR_FAILED,
                             "%s is stored as %" PRId64 ", but the replay gives %" PRId64,
                             figures[i].name, figures[i].stored, figures[i].replayed);
    return true;
}

static bool texts_match(const char *name, const char *stored, const char *replayed,
                        GError **error) {
    return g_strcmp0(stored, replayed) == 0 ||
           error_set(error, ERROR_FAILED, "%s is stored as %s, but the replay gives %s", name,
                     stored ? stored : "nothing", replayed);
}

static bool verify_play(ScoreDb *scores, int64_t id, GError **error) {
    g_autoptr(StoredPlay) play = stored_play_load(scores, id, error);
    if (!play)
        return false;
    const PlayRecord *stored = play->record;
    const Totals *totals = judge_totals(play->judge);
    const Figure figures[] = {
        {"ex_score", stored->ex_score, totals_ex_score(totals)},
        {"max_ex_score", stored->max_ex_score, totals_max_ex_score(totals)},
        {"pgreat", stored->pgreat, totals->grades[GRADE_PGREAT]},
        {"great", stored->great, totals->grades[GRADE_GREAT]},
        {"good", stored->good, totals->grades[GRADE_GOOD]},
        {"bad", stored->bad, totals->grades[GRADE_BAD]},
        {"poor", stored->poor, totals->grades[GRADE_POOR]},
        {"empty_poor", stored->empty_poor, totals->grades[GRADE_EMPTY_POOR]},
        {"bp", stored->bp, totals_bp(totals)},
        {"max_combo", stored->max_combo, totals->max_combo},
        {"fast", stored->fast, totals->fast},
        {"slow", stored->slow, totals->slow},
    };
    bool has_lamp =
        stored->lamp || !(play->sheet->options.course || play_record_is_untouched(stored));
    return figures_match(figures, G_N_ELEMENTS(figures), error) &&
           (!has_lamp ||
            texts_match("lamp", stored->lamp, LAMP_NAMES[judge_lamp(play->judge)], error));
}

static void fly_again(Shmup *shmup, const RunRecord *run, const GArray *keys) {
    for (guint i = 0; i < keys->len; i++)
        shmup_key(shmup, g_array_index(keys, KeyEvent, i));
    if (run->abandoned)
        shmup_advance(shmup, run->ended_us);
    else
        shmup_play(shmup, NULL, 0);
}

static bool run_matches(const RunRecord *stored, ShmupResult replayed, GError **error) {
    const Figure figures[] = {
        {"score", stored->score, replayed.score},
        {"hits", stored->hits, replayed.hits},
        {"grazes", stored->grazes, replayed.grazes},
        {"kills", stored->kills, replayed.kills},
        {"bombs", stored->bombs, replayed.bombs},
        {"bullets_fired", stored->bullets_fired, replayed.bullets_fired},
        {"cleared", stored->cleared, replayed.cleared},
    };
    return figures_match(figures, G_N_ELEMENTS(figures), error) &&
           texts_match("state_hash", stored->state_hash, replayed.state_hash, error);
}

static bool verify_run(ScoreDb *scores, int64_t id, GError **error) {
    g_autoptr(RunRecord) run = scores_load_run(scores, id, error);
    if (!run)
        return false;
    if (!run->replay)
        return error_set(error, ERROR_NOT_FOUND, "the run has no replay");
    int difficulty = text_index(run->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    if (difficulty < 0 || run->engine_version > SHMUP_RULES_VERSION || !run->chart_snapshot ||
        !run->stage_snapshot)
        return error_set(error, ERROR_BAD_INPUT, "this release cannot replay it");
    g_autoptr(Chart) chart = chart_unpack(g_bytes_get_data(run->chart_snapshot, NULL),
                                          g_bytes_get_size(run->chart_snapshot), error);
    g_autoptr(GArray) keys = chart ? replay_decode(g_bytes_get_data(run->replay, NULL),
                                                   g_bytes_get_size(run->replay), error)
                                   : NULL;
    if (!keys)
        return false;

    g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(run->stage_snapshot, NULL),
                                               (gssize)g_bytes_get_size(run->stage_snapshot));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_parse(run->stage, text->str, NULL, diagnostics);
    g_autoptr(StagePlan) plan =
        stage ? stage_plan_new(stage, chart, difficulty, run->seed, diagnostics) : NULL;
    if (!plan)
        return error_set(error, ERROR_BAD_INPUT, "its stage cannot be read: %s",
                         diagnostics_first_error(diagnostics)->message);
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = run->no_fail});
    fly_again(shmup, run, keys);
    return run_matches(run, shmup_result(shmup), error);
}

static void add_problem(Verification *verification, const char *noun, int64_t id,
                        const ChartRecord *chart, const GError *problem) {
    g_autofree char *title = chart_record_label(chart);
    g_ptr_array_add(verification->problems,
                    g_strdup_printf("%s %" PRId64 " (%s): %s", noun, id, title, problem->message));
}

// A record that was salvaged without its replay has nothing to be checked against.
static bool could_be_checked(const GError *problem) {
    return !g_error_matches(problem, BEATFALL_ERROR, ERROR_NOT_FOUND);
}

bool verify_scores(ScoreDb *scores, const ScoreFilter *filter, Verification *verification,
                   GError **error) {
    *verification = (Verification){.problems = g_ptr_array_new_with_free_func(g_free)};
    if (!scores_check_integrity(scores, error))
        return false;
    ScoreFilter replayable = *filter;
    replayable.with_replay = true;
    g_autoptr(RecordList) plays = scores_plays(scores, &replayable, error);
    g_autoptr(RecordList) runs = plays ? scores_runs(scores, filter, error) : NULL;
    if (!runs)
        return false;
    for (size_t i = record_list_count(plays); i-- > 0;) {
        const PlayRecord *play = record_list_get(plays, i);
        g_autoptr(GError) problem = NULL;
        if (!verify_play(scores, play->id, &problem) && could_be_checked(problem))
            add_problem(verification, "play", play->id, &play->chart, problem);
        verification->plays += could_be_checked(problem);
    }
    for (size_t i = record_list_count(runs); i-- > 0;) {
        const RunRecord *run = record_list_get(runs, i);
        g_autoptr(GError) problem = NULL;
        if (!verify_run(scores, run->id, &problem) && could_be_checked(problem))
            add_problem(verification, "shmup run", run->id, &run->chart, problem);
        verification->runs += could_be_checked(problem);
    }
    return true;
}

void verification_clear(Verification *verification) {
    g_clear_pointer(&verification->problems, g_ptr_array_unref);
}

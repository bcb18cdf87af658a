#include "history/verify.h"

#include "base/error.h"
#include "chart/chart_pack.h"
#include "db/scores/transfer.h"
#include "history/stored_play.h"
#include "history/stored_run.h"
#include "rules/replay.h"
#include "rules/standing.h"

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

static GArray *keys_of(GBytes *replay, GError **error) {
    return replay_decode(g_bytes_get_data(replay, NULL), g_bytes_get_size(replay), error);
}

static Chart *chart_of(GBytes *snapshot, GError **error) {
    return chart_unpack(g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot), error);
}

static bool play_matches(const PlayRecord *stored, const Judge *judge, GError **error) {
    const Totals *totals = judge_totals(judge);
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
        stored->lamp || !(judge_sheet(judge)->options.course || play_record_is_untouched(stored));
    return figures_match(figures, G_N_ELEMENTS(figures), error) &&
           (!has_lamp || texts_match("lamp", stored->lamp, LAMP_NAMES[judge_lamp(judge)], error));
}

// The bests are filed by these.
static bool options_match(const PlayRecord *stored, const PlayOptions *options, GError **error) {
    const Figure assisted = {"assisted", stored->assisted, standing_is_assisted(options)};
    return texts_match("rules", stored->rules, RULES_NAMES[options->rules], error) &&
           texts_match("ln", stored->ln, LN_MODE_NAMES[options->ln], error) &&
           figures_match(&assisted, 1, error);
}

bool verify_play_record(const PlayRecord *play, const Chart *chart, int64_t deadline_us,
                        GError **error) {
    enum { KEYS_BETWEEN_LOOKS = 64 };
    PlayOptions options;
    g_autoptr(GArray) keys = play_options_from_text(play->options, &options, error)
                                 ? keys_of(play->replay, error)
                                 : NULL;
    if (!keys)
        return false;
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge = judge_new(sheet);
    int64_t until_us = play->abandoned ? play->ended_us : JUDGE_FOREVER;
    for (guint i = 0; i < keys->len && g_array_index(keys, KeyEvent, i).time_us <= until_us; i++) {
        if (i % KEYS_BETWEEN_LOOKS == 0 && !patience_lasts((Patience){deadline_us, NULL}, error))
            return false;
        judge_key(judge, g_array_index(keys, KeyEvent, i));
    }
    judge_advance(judge, until_us);
    return play_matches(play, judge, error) && options_match(play, &sheet->options, error);
}

static bool verify_play(ScoreDb *scores, int64_t id, GError **error) {
    g_autoptr(PlayRecord) play = scores_load_play(scores, id, error);
    if (!play)
        return false;
    if (!play->options || !play->replay || !play->chart_snapshot)
        return error_set(error, ERROR_NOT_FOUND, "the play has no replay");
    g_autoptr(Chart) chart = chart_of(play->chart_snapshot, error);
    return chart && verify_play_record(play, chart, VERIFY_NO_DEADLINE, error);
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
           (!stored->grade ||
            texts_match("grade", stored->grade, DJ_RANK_NAMES[replayed.grade], error)) &&
           (!stored->lamp || texts_match("lamp", stored->lamp, LAMP_NAMES[replayed.lamp], error)) &&
           texts_match("state_hash", stored->state_hash, replayed.state_hash, error);
}

bool verify_run_record(const RunRecord *run, const Chart *chart, int64_t deadline_us,
                       GError **error) {
    ShmupResult replayed;
    return stored_run_fly(run, chart, (Patience){deadline_us, NULL}, &replayed, error) &&
           run_matches(run, replayed, error);
}

static bool verify_run(ScoreDb *scores, int64_t id, GError **error) {
    g_autoptr(RunRecord) run = scores_load_run(scores, id, error);
    if (!run)
        return false;
    if (!run->replay)
        return error_set(error, ERROR_NOT_FOUND, "the run has no replay");
    if (!run->chart_snapshot)
        return error_set(error, ERROR_BAD_INPUT, "this release cannot replay it");
    g_autoptr(Chart) chart = chart_of(run->chart_snapshot, error);
    return chart && verify_run_record(run, chart, VERIFY_NO_DEADLINE, error);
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

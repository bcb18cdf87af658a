#include "history/verify.h"

#include "base/error.h"
#include "db/scores/transfer.h"
#include "history/stored_play.h"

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
    bool has_lamp = stored->lamp || !play->sheet->options.course;
    return figures_match(figures, G_N_ELEMENTS(figures), error) &&
           (!has_lamp ||
            texts_match("lamp", stored->lamp, LAMP_NAMES[judge_lamp(play->judge)], error));
}

static void add_problem(Verification *verification, const char *noun, int64_t id,
                        const ChartRecord *chart, const GError *problem) {
    g_autofree char *title = chart_record_label(chart);
    g_ptr_array_add(verification->problems,
                    g_strdup_printf("%s %" PRId64 " (%s): %s", noun, id, title, problem->message));
}

bool verify_scores(ScoreDb *scores, const ScoreFilter *filter, Verification *verification,
                   GError **error) {
    *verification = (Verification){.problems = g_ptr_array_new_with_free_func(g_free)};
    if (!scores_check_integrity(scores, error))
        return false;
    ScoreFilter replayable = *filter;
    replayable.with_replay = true;
    g_autoptr(GPtrArray) plays = scores_plays(scores, &replayable, error);
    if (!plays)
        return false;
    for (guint i = plays->len; i-- > 0; verification->plays++) {
        const PlayRecord *play = plays->pdata[i];
        g_autoptr(GError) problem = NULL;
        if (!verify_play(scores, play->id, &problem))
            add_problem(verification, "play", play->id, &play->chart, problem);
    }
    return true;
}

void verification_clear(Verification *verification) {
    g_clear_pointer(&verification->problems, g_ptr_array_unref);
}

#include "screens/select/stage_view.h"

#include "screens/select/select_names.h"
#include "settings/labels.h"
#include "shmup/field.h"

#include <glib/gi18n.h>

// Skins count the difficulties from the easiest.
static const Difficulty RISING[SELECT_DIFFICULTIES] = {DIFFICULTY_EASY, DIFFICULTY_STANDARD,
                                                       DIFFICULTY_HYPER};

static StageFacts facts_of(const Listing *listing, Choice choice) {
    return listing_stage_facts(listing, choice.chart, choice.stage, listing->query.difficulty);
}

int64_t stage_view_best_run(const Listing *listing, Choice choice) {
    const StageSummary *best =
        choice.chart && choice_is_flown(choice) ? facts_of(listing, choice).best : NULL;
    return best ? best->best_run_id : 0;
}

static int lamp_of(const StageSummary *best) {
    return best ? best->lamp_rank : 0;
}

static void fill_row_best(const StageSummary *best, SkinValue *fields) {
    fields[SELECT_ROW_LAMP].number = lamp_of(best);
    fields[SELECT_ROW_HAS_BEST].on = best && best->grade != SCORE_NONE;
    fields[SELECT_ROW_BEST_DJ_LEVEL].number = best ? MAX(best->grade, 0) : 0;
    fields[SELECT_ROW_BEST_SCORE].number = best ? (double)MAX(best->score, 0) : 0;
}

void stage_view_fill_row(const Listing *listing, Choice choice, SkinValue *fields) {
    const ListingRow *row = choice.row;
    fields[SELECT_ROW_IS_FLOWN].on = true;
    if (row->course) {
        fill_row_best(row->tour_best, fields);
        return;
    }
    if (!choice.chart)
        return;
    StageFacts facts = facts_of(listing, choice);
    fields[SELECT_ROW_LEVEL].number = facts.rating;
    fields[SELECT_ROW_IS_ESTIMATE].on = facts.is_estimate;
    fill_row_best(facts.best, fields);
    for (size_t i = 0; row->is_flown && i < MIN(row->chart_count, SELECT_ROW_CHARTS); i++)
        fields[SELECT_ROW_CHART_LAMPS + i].number =
            lamp_of(facts_of(listing, (Choice){.chart = row->charts[i]}).best);
}

void stage_view_fill_choice(const Listing *listing, Choice choice, SkinValue *fields) {
    StageFacts facts = facts_of(listing, choice);
    fields[SELECT_CHOICE_LEVEL].number = facts.rating;
    fields[SELECT_CHOICE_IS_ESTIMATE].on = facts.is_estimate;
    fields[SELECT_CHOICE_LAMP].number = lamp_of(facts.best);
}

static void fill_best(const StageSummary *best, SkinValue *values) {
    values[SELECT_LAMP].number = lamp_of(best);
    if (!best)
        return;
    values[SELECT_HAS_BEST].on = best->grade != SCORE_NONE;
    values[SELECT_BEST_DJ_LEVEL].number = MAX(best->grade, 0);
    values[SELECT_STAGE_BEST_SCORE].number = (double)best->score;
    values[SELECT_STAGE_FEWEST_HITS].number = best->hits;
    values[SELECT_STAGE_CLEARED].on = best->lamp_rank >= LISTING_CLEARED_RANK;
    values[SELECT_HAS_REPLAY].on = best->best_run_id != 0;
    values[SELECT_PLAYS].number = best->runs;
    values[SELECT_LAST_PLAYED_TIME].number = (double)best->last_played_at;
}

static void fill_difficulty(StageFacts facts, int step, SkinValue *values) {
    values[SELECT_STAGE_RATINGS + step].number = facts.rating;
    values[SELECT_STAGE_ESTIMATES + step].on = facts.is_estimate;
    values[SELECT_STAGE_LAMPS + step].number = lamp_of(facts.best);
    values[SELECT_STAGE_GRADES + step].number = facts.best ? facts.best->grade : SCORE_NONE;
}

void stage_view_fill(const Listing *listing, Choice choice, SkinValue *values) {
    if (choice.stage)
        values[SONG_SUBTITLE].text = choice.stage->title;
    values[SELECT_IS_DAILY].on = choice.row->day != NULL;
    StageFacts chosen = choice.chart ? facts_of(listing, choice) : (StageFacts){0};
    values[SONG_LEVEL].number = chosen.rating;
    fill_best(choice.row->course ? choice.row->tour_best : chosen.best, values);
    for (int step = 0; step < SELECT_DIFFICULTIES; step++)
        fill_difficulty(
            choice.row->course ? listing_tour_facts(listing, choice.row, (int)RISING[step])
            : choice.chart
                ? listing_stage_facts(listing, choice.chart, choice.stage, (int)RISING[step])
                : (StageFacts){0},
            step, values);
}

void stage_view_fill_options(const Settings *settings, Choice choice, SkinValue *values,
                             GPtrArray *texts) {
    bool no_fail = settings_is_on(settings, SETTING_SHMUP_NO_FAIL);
    for (int step = 0; step < SELECT_DIFFICULTIES; step++)
        if ((int)RISING[step] == settings_int(settings, SETTING_SHMUP_DIFFICULTY))
            values[SELECT_STAGE_DIFFICULTY].number = step;
    values[SELECT_SHIP].number = settings_int(settings, SETTING_SHMUP_SHIP);
    values[SELECT_NO_FAIL].on = no_fail;
    if (!choice_is_flown(choice))
        return;
    char *options =
        g_strdup_printf(_("Difficulty: %s · Ship: %s"),
                        setting_choice_label(settings_text(settings, SETTING_SHMUP_DIFFICULTY)),
                        setting_choice_label(settings_text(settings, SETTING_SHMUP_SHIP)));
    g_ptr_array_add(texts, options);
    values[SELECT_OPTIONS].text = options;
    if (no_fail && choice.chart)
        values[SELECT_STANDING].text = _("No-fail is on: it sets no best score and no clear.");
}

const char *stage_view_sort_label(ListingSort sort) {
    return sort == LISTING_SORT_LEVEL  ? _("Rating")
           : sort == LISTING_SORT_RATE ? _("Grade")
           : sort == LISTING_SORT_BP   ? _("Fewest hits")
                                       : NULL;
}

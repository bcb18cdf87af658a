#include "screens/select/rival_view.h"

#include "screens/select/select_names.h"

#include <glib/gi18n.h>

// -1 goes by whoever is just ahead. An only rival is the main one.
static int main_rival(const RivalSummaries *rivals, const Settings *settings) {
    if (rival_summaries_count(rivals) == 1)
        return 0;
    return rival_summaries_index(rivals, settings_text(settings, SETTING_RIVALS_CHOSEN));
}

// A table's chart that is not in the library may have scores all the same.
static bool find_rivals(const Listing *listing, const ListingRow *row, const LibraryChart *chart,
                        ChartRivals *rivals) {
    rivals->count = 0;
    rivals->mine = NULL;
    if (rival_summaries_count(listing->rivals) == 0 || !row ||
        (!chart && row->kind != LISTING_ROW_MISSING))
        return false;
    LibraryChart missing = {0};
    if (!chart) {
        missing = (LibraryChart){.sha256 = row->entry->sha256, .md5 = row->entry->md5};
        chart = &missing;
    }
    return rival_summaries_find(listing->rivals, chart->sha256, chart->md5,
                                listing_summary(listing, chart), rivals);
}

void rival_view_fill_row(const RivalView *view, const ListingRow *row, const LibraryChart *chart,
                         SkinValue *fields) {
    int count = rival_summaries_count(view->listing->rivals);
    if (row->rival_tallies) {
        const RivalTally *tally = &row->rival_tallies[view->chosen < 0 ? count : view->chosen];
        fields[SELECT_ROW_WINS].number = tally->wins;
        fields[SELECT_ROW_LOSSES].number = tally->losses;
    }
    fields[SELECT_ROW_IS_COMPARED].on = count > 0 && chart;
    ChartRivals rivals;
    const RivalScore *score = find_rivals(view->listing, row, chart, &rivals)
                                  ? chart_rivals_pick(&rivals, view->chosen)
                                  : NULL;
    if (!score)
        return;
    int lead = rival_score_lead(score, rivals.mine);
    fields[SELECT_ROW_HAS_RIVAL_SCORE].on = true;
    fields[SELECT_ROW_RIVAL_LAMP].number = score->lamp_rank;
    fields[SELECT_ROW_RIVAL_LEAD].number = (lead > 0) - (lead < 0);
}

static void fill_tally(void *data, int index, SkinValue *fields) {
    const RivalView *view = data;
    const RivalTally *tally = &view->tallies[index];
    fields[SELECT_TALLY_NAME].text = rival_summaries_name(view->listing->rivals, index);
    fields[SELECT_TALLY_WINS].number = tally->wins;
    fields[SELECT_TALLY_LOSSES].number = tally->losses;
    fields[SELECT_TALLY_DRAWS].number = tally->draws;
    fields[SELECT_TALLY_UNPLAYED].number = tally->unplayed;
}

void rival_view_fill(RivalView *view, App *app, const Listing *listing, Choice choice,
                     SkinValue *values) {
    const RivalSummaries *all = listing->rivals;
    const LibraryChart *chart = choice.stage ? NULL : choice.chart;
    view->listing = listing;
    view->chosen = main_rival(all, app_settings(app));
    view->tallies = choice.row ? choice.row->rival_tallies : NULL;
    values[RIVAL_OWN_NAME].text = settings_text(app_settings(app), SETTING_RIVALS_OWN_NAME);
    values[SELECT_RIVAL_COUNT].number = rival_summaries_count(all);
    values[SELECT_RIVAL_TALLIES].list =
        (SkinList){view->tallies ? rival_summaries_count(all) : 0, view->chosen,
                   .fill_row = fill_tally, .data = view};

    ChartRivals rivals;
    const RivalScore *score = find_rivals(listing, choice.row, chart, &rivals)
                                  ? chart_rivals_pick(&rivals, view->chosen)
                                  : NULL;
    int shown = score ? score->rival : view->chosen;
    rival_values_set_rival(values, shown >= 0 ? rival_summaries_name(all, shown) : NULL, score);
    rival_ranking_make(&view->ranking, all, &rivals, _("You"));
    rival_values_set_rivals(values, &view->ranking);
    ranking_values_follow(values, &view->server, app, chart ? chart->sha256 : NULL,
                          chart ? (Mode)chart->mode : MODE_7K);
}

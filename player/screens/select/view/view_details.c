#include "screens/course/course_values.h"
#include "screens/select/view/view_private.h"

#include <glib/gi18n.h>
#include <math.h>

enum { HIGHEST_DIFFICULTY = SONG_IS_INSANE - SONG_IS_UNDEFINED };
enum { EASIEST_RANK = SONG_RANK_EASY - SONG_RANK_VERY_HARD };

// A short chart's bins last less than a second, and one note in such a bin is no burst.
static float peak_density(const LibraryChart *chart) {
    double length_s = MAX(chart->length_s, 1);
    int span = (int)ceil(DENSITY_BINS / length_s), sum = 0, most = 0;
    for (int i = 0; i < DENSITY_BINS; i++) {
        sum += chart->density.all[i] - (i >= span ? chart->density.all[i - span] : 0);
        most = MAX(most, sum);
    }
    return roundf((float)most / (float)span);
}

static void fill_density(SelectView *view, const NoteDensity *density) {
    const float least_top = 8; // so that an easy chart looks easy
    float peak = 0;
    for (int i = 0; i < DENSITY_BINS; i++) {
        view->density[i] = density->all[i];
        view->scratch_density[i] = density->scratch[i];
        peak = MAX(peak, view->density[i]);
    }
    SkinSeries series = {view->density, .count = DENSITY_BINS, .max = MAX(peak, least_top)};
    view->values[SONG_DENSITY].series = series;
    series.values = view->scratch_density;
    view->values[SELECT_SCRATCH_DENSITY].series = series;
}

static char *table_levels_of(const Listing *listing, const char *sha256, const char *md5) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < listing->tables->len; i++) {
        g_autoptr(GPtrArray) levels = table_find_levels(listing->tables->pdata[i], sha256, md5);
        for (guint j = 0; j < levels->len; j++) {
            const TableLevel *level = levels->pdata[j];
            g_string_append_printf(text, "%s%s", text->len > 0 ? "  " : "", level->title);
        }
    }
    return g_string_free(text, FALSE);
}

static char *garbling_text(const SelectView *view, const LibraryChart *chart) {
    TextEncoding likely = encoding_named(chart->likely_encoding);
    if (likely == ENCODING_COUNT)
        return NULL;
    const char *language = _(encoding_language(likely)), *key = view->controls[ORDER_ENCODING];
    return *key ? g_strdup_printf(_("Garbled? Probably %s: press %s."), language, key)
                : g_strdup_printf(_("Garbled? Probably %s: Menu, Text encoding."), language);
}

static void fill_chart(SelectView *view, const LibraryChart *chart) {
    SkinValue *values = view->values;
    int difficulty = CLAMP(chart->difficulty, 0, HIGHEST_DIFFICULTY);
    values[SONG_TITLE].text = view->choice.row->song->title;
    values[SONG_SUBTITLE].text = *chart->subtitle ? chart->subtitle : chart->label;
    values[SONG_ARTIST].text = chart->artist;
    values[SONG_SUBARTIST].text = chart->subartist;
    values[SONG_GENRE].text = chart->genre;
    values[SONG_MODE].text = mode_name((Mode)chart->mode);
    values[SONG_LEVEL].number = chart->level;
    values[SONG_DIFFICULTY].number = difficulty;
    values[SONG_IS_UNDEFINED + difficulty].on = true;
    values[SONG_MIN_BPM].number = chart->min_bpm;
    values[SONG_MAX_BPM].number = chart->max_bpm;
    values[SONG_BPM_VARIES].on = chart->min_bpm != chart->max_bpm;
    values[SONG_TOTAL_NOTES].number = chart->notes;
    values[SONG_LENGTH].number = chart->length_s + 1; // as song_length_s() has it
    values[SONG_HAS_LONG_NOTES].on = chart->long_notes > 0;
    values[SONG_HAS_MINES].on = chart->mines > 0;
    values[SONG_HAS_RANDOM].on = chart->has_random;
    values[SONG_HAS_BGA].on = chart->has_pictures;
    values[SONG_RANK_VERY_HARD + CLAMP(chart->rank, 0, EASIEST_RANK)].on = true;
    values[SELECT_GARBLING].text = view_keep(view, garbling_text(view, chart));
    values[SELECT_BPM].number = chart->main_bpm;
    values[SELECT_TOTAL].number = chart->total;
    values[SELECT_IS_UNAVAILABLE].on = !chart->is_available;
    values[SELECT_IS_FAVOURITE].on = library_is_favourite(view->screen->library, chart);
    values[SELECT_TABLE_LEVELS].text = view_keep(
        view, table_levels_of(song_list_listing(view->screen->list), chart->sha256, chart->md5));
    values[SELECT_PEAK_DENSITY].number = peak_density(chart);
    fill_density(view, &chart->density);
}

static void fill_score(SkinValue *values, int ex_score, int max_ex_score) {
    if (ex_score == SCORE_NONE || max_ex_score <= 0)
        return;
    DjRank rank = dj_rank_of(ex_score, max_ex_score);
    int next = rank == DJ_RANK_AAA ? max_ex_score : dj_rank_ex_score(rank + 1, max_ex_score);
    values[SELECT_HAS_BEST].on = true;
    values[SELECT_BEST_EX_SCORE].number = ex_score;
    values[SELECT_BEST_RATE].number = 100.0 * ex_score / max_ex_score;
    values[SELECT_BEST_DJ_LEVEL].number = rank;
    values[SELECT_TO_NEXT_LEVEL].number = MAX(next - ex_score, 0);
}

static const char *program_label(const char *name) {
    return g_strcmp0(name, "lr2") == 0 ? "LR2" : name;
}

static char *origin_text(const char *rules, const char *origin) {
    if (!rules)
        return NULL;
    if (!origin || g_str_equal(origin, "beatfall"))
        return g_strdup_printf(_("%s rules"), program_label(rules));
    if (g_str_equal(origin, rules))
        return g_strdup_printf(_("Imported from %s"), program_label(origin));
    return g_strdup_printf(_("Imported from %s, %s rules"), program_label(origin),
                           program_label(rules));
}

static char *date_text(int64_t unix_s) {
    g_autoptr(GDateTime) time = unix_s > 0 ? g_date_time_new_from_unix_local(unix_s) : NULL;
    return time ? g_date_time_format(time, "%F") : NULL;
}

static void fill_bests(SelectView *view, const LibraryChart *chart) {
    const ChartSummary *best = listing_summary(song_list_listing(view->screen->list), chart);
    SkinValue *values = view->values;
    values[SELECT_LAMP].number = view_lamp_of(view, chart);
    if (!best)
        return;
    values[SELECT_LAMP_ORIGIN].text = view_keep(view, origin_text(best->rules, best->origin));
    values[SELECT_BEST_MISS_COUNT].number = best->bp;
    values[SELECT_BEST_MAX_COMBO].number = best->max_combo;
    values[SELECT_PLAYS].number = best->plays;
    values[SELECT_LAST_PLAYED].text = view_keep(view, date_text(best->last_played_at));
    fill_score(values, best->ex_score,
               best->max_ex_score > 0 ? best->max_ex_score : 2 * chart->notes);
}

static void fill_stage(SelectView *view, const LibraryStage *stage) {
    const SpotlightFindings *found = spotlight_findings(view->screen->spotlight);
    SkinValue *values = view->values;
    values[SONG_SUBTITLE].text = stage->title;
    values[SELECT_LAMP].number = 0;
    if (!found->has_stage_bests)
        return;
    values[SELECT_STAGE_BEST_SCORE].number = (double)found->stage_bests.score;
    values[SELECT_STAGE_FEWEST_HITS].number = found->stage_bests.hits;
    values[SELECT_STAGE_CLEARED].on = found->stage_bests.cleared;
    values[SELECT_PLAYS].number = found->stage_bests.runs;
}

static void fill_course_chart(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const ListingRow *row = view->choice.row;
    course_values_chart(row, index, fields);
    if (!row->charts[index])
        fields[COURSE_CHART_TITLE].text =
            view_entry_title(view, &g_array_index(row->course->charts, TableEntry, index));
}

static void fill_trophy(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const TableCourse *course = view->choice.row->course;
    const TableTrophy *trophy = &g_array_index(course->trophies, TableTrophy, index);
    course_values_trophy(
        trophy, listing_has_trophy(song_list_listing(view->screen->list), course, trophy), fields);
}

static void fill_course(SelectView *view, const ListingRow *row) {
    const CourseRecord *best = row->course_best;
    SkinValue *values = view->values;
    values[SELECT_COURSE_CHARTS].list =
        (SkinList){(int)row->chart_count, -1, .fill_row = fill_course_chart, .data = view};
    values[SELECT_TROPHIES].list =
        (SkinList){(int)row->course->trophies->len, -1, .fill_row = fill_trophy, .data = view};
    values[SELECT_CONSTRAINTS].text = view_keep(view, course_constraints_text(row->course));
    if (!best)
        return;
    values[SELECT_LAMP_ORIGIN].text = view_keep(view, origin_text(best->rules, NULL));
    values[SELECT_BEST_MISS_COUNT].number = best->bp;
    values[SELECT_BEST_MAX_COMBO].number = best->max_combo;
    values[SELECT_LAST_PLAYED].text = view_keep(view, date_text(best->played_at));
    fill_score(values, best->ex_score, best->max_ex_score);
}

static void fill_entry(SelectView *view, const TableEntry *entry) {
    SkinValue *values = view->values;
    values[SELECT_LINK].text = entry->url;
    values[SELECT_CHART_LINK].text = entry->url_diff;
    values[SELECT_COMMENT].text = entry->comment;
    values[SELECT_TABLE_LEVELS].text = view_keep(
        view, table_levels_of(song_list_listing(view->screen->list), entry->sha256, entry->md5));
}

static void fill_tally(SkinValue *values, const ListingTally *tally) {
    G_STATIC_ASSERT((int)SELECT_LAMP_KINDS == (int)LISTING_LAMP_RANKS);
    values[SELECT_CHART_COUNT].number = (double)tally->chart_count;
    values[SELECT_MISSING_COUNT].number = (double)tally->missing_count;
    for (int lamp = 0; lamp < LISTING_LAMP_RANKS; lamp++)
        values[SELECT_LAMP_COUNTS + lamp].number = (double)tally->lamp_counts[lamp];
}

static void fill_pictures(SelectView *view) {
    const SpotlightFindings *found = spotlight_findings(view->screen->spotlight);
    view->values[SONG_STAGEFILE].picture = found->stage_file;
    view->values[SELECT_STAGEFILE_BLURRED].picture = found->blurred;
    view->values[SONG_BANNER].picture = found->banner;
    if (found->stage_file.id != 0 || found->banner.id != 0)
        view->values[SELECT_PICTURE_SHOWN] =
            skin_timer(select_seconds(view->screen, found->pictures_shown_us));
}

void view_fill_details(SelectView *view) {
    static const int UNSET[] = {SELECT_BEST_MISS_COUNT, SELECT_BEST_MAX_COMBO,
                                SELECT_STAGE_BEST_SCORE, SELECT_STAGE_FEWEST_HITS};
    Choice choice = view->choice;
    for (size_t i = 0; i < G_N_ELEMENTS(UNSET); i++)
        view->values[UNSET[i]].number = SCORE_NONE;
    if (!choice.row)
        return;
    view->values[SELECT_LAMP].number = choice.row->lamp_rank;
    fill_pictures(view);
    if (choice.row->entry)
        fill_entry(view, choice.row->entry);
    if (choice.chart)
        fill_chart(view, choice.chart);
    if (choice.stage)
        fill_stage(view, choice.stage);
    else if (choice.chart)
        fill_bests(view, choice.chart);
    else if (choice.row->course)
        fill_course(view, choice.row);
    else if (view_counts_lamps(choice.row))
        fill_tally(view->values, choice.row->tally);
}

#include "screens/select/select_view.h"

#include "base/encodings.h"
#include "base/unix_time.h"
#include "library/listing.h"
#include "rules/standing.h"
#include "screens/course/course_values.h"
#include "screens/select/banners.h"
#include "screens/select/coach_view.h"
#include "screens/select/option_controls.h"
#include "screens/select/rival_view.h"
#include "screens/select/stage_view.h"
#include "screens/song/player_values.h"
#include "screens/song/song_values.h"
#include "session/preferences.h"
#include "settings/labels.h"

#include <glib/gi18n.h>
#include <math.h>

static const SkinName ROW_TABLE[SELECT_ROW_FIELD_COUNT] = {SKIN_TABLE(SELECT_ROW_FIELDS)};
static const SkinName CHOICE_TABLE[SELECT_CHOICE_FIELD_COUNT] = {SKIN_TABLE(SELECT_CHOICE_FIELDS)};
static const SkinName TALLY_TABLE[SELECT_TALLY_FIELD_COUNT] = {SKIN_TABLE(SELECT_TALLY_FIELDS)};
static const SkinName HINT_TABLE[SELECT_HINT_FIELD_COUNT] = {SKIN_TABLE(SELECT_HINT_FIELDS)};
static const SkinName ITEM_TABLE[SELECT_ITEM_FIELD_COUNT] = {SKIN_TABLE(SELECT_ITEM_FIELDS)};
static const SkinName NAMES[SELECT_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    CHART_SCENE_TABLE SKIN_TABLE(CAREER_NAMES) SKIN_TABLE(RANKING_NAMES) SKIN_TABLE(SELECT_NAMES)};

const SkinScene select_names = {
    .name = "select",
    .alias = "musicselect",
    .doc = "The song list. The song's names describe the selected row.",
    .names = NAMES,
    .name_count = SELECT_NAME_COUNT,
};

struct SelectView {
    App *app;
    Library *library;
    const SongList *list;
    const SelectionReader *reader;
    const ChartDetails *details;
    Banners *banners;
    WallClock clock;
    RivalView rivals;
    // What was last selected, by its texts, since a scan makes the rows anew; and since when.
    guint selection_hash;
    int64_t selected_us;

    // Of this frame.
    SkinValue *values;
    Choice choice;
    const char *encoding_key;
    GPtrArray *texts;
    float density[DENSITY_BINS], scratch_density[DENSITY_BINS];
};

SelectView *select_view_new(App *app, Library *library, const SongList *list,
                            const SelectionReader *reader, const ChartDetails *details) {
    SelectView *view = g_new(SelectView, 1);
    *view = (SelectView){app,
                         library,
                         list,
                         reader,
                         details,
                         banners_new(app),
                         .texts = g_ptr_array_new_with_free_func(g_free)};
    return view;
}

void select_view_free(SelectView *view) {
    banners_free(view->banners);
    g_ptr_array_unref(view->texts);
    g_free(view);
}

// Takes `text`, and keeps it until the next frame.
static const char *keep(SelectView *view, char *text) {
    g_ptr_array_add(view->texts, text);
    return text;
}

// 0 for a chart that has not been played.
static int lamp_of(const SelectView *view, const LibraryChart *chart) {
    const ChartSummary *summary = listing_summary(song_list_listing(view->list), chart);
    return summary ? summary->lamp_rank : 0;
}

static const Settings *settings_of(const SelectView *view) {
    return app_settings(view->app);
}

// ---- The rows ----

static bool is_on_disk(const ListingRow *row) {
    return g_str_has_prefix(row->key, LISTING_FOLDER_PREFIX);
}

// Of a table's chart that is not in the library.
static const char *entry_title(const SelectView *view, const TableEntry *entry) {
    const char *title = listing_entry_title(song_list_listing(view->list), entry);
    return title ? title : _("Unknown chart");
}

static const char *title_of(const SelectView *view, const ListingRow *row) {
    if (row->kind == LISTING_ROW_MISSING)
        return entry_title(view, row->entry);
    return row->title_is_ours ? _(row->title) : row->title;
}

// Whether a row is a folder whose lamps are counted. Stages have none.
static bool counts_lamps(const ListingRow *row) {
    return row->tally && !g_str_equal(row->key, LISTING_STAGES) &&
           !g_str_equal(row->key, LISTING_TONIGHT) && !g_str_equal(row->key, LISTING_TOURS);
}

static void fill_folder_row(const ListingRow *row, SkinValue *fields) {
    fields[is_on_disk(row) ? SELECT_ROW_IS_FOLDER : SELECT_ROW_IS_CUSTOM_FOLDER].on = true;
    fields[SELECT_ROW_IS_TABLE].on = row->table != NULL;
    if (!counts_lamps(row))
        return;
    for (int lamp = 0; lamp < LISTING_LAMP_RANKS; lamp++)
        fields[SELECT_ROW_LAMP_COUNTS + lamp].number = (double)row->tally->lamp_counts[lamp];
    for (int band = 0; band < LISTING_SCORE_BANDS; band++)
        fields[SELECT_ROW_SCORE_COUNTS + band].number = (double)row->tally->score_counts[band];
    fields[SELECT_ROW_CHART_COUNT].number = (double)row->tally->chart_count;
    for (int lamp = LISTING_CLEARED_RANK; lamp < LISTING_LAMP_RANKS; lamp++)
        fields[SELECT_ROW_CLEARED_COUNT].number += (double)row->tally->lamp_counts[lamp];
}

// A song's row shows the chart that would be played.
static Choice choice_of(const SelectView *view, const ListingRow *row) {
    return song_list_choice_at(view->list, row, song_list_chosen_index(view->list, row));
}

static const LibraryChart *chart_of(const SelectView *view, const ListingRow *row) {
    return choice_of(view, row).chart;
}

static void fill_row_chart(const LibraryChart *chart, SkinValue *fields) {
    fields[SELECT_ROW_BPM].number = chart->main_bpm;
    fields[SELECT_ROW_MIN_BPM].number = chart->min_bpm;
    fields[SELECT_ROW_MAX_BPM].number = chart->max_bpm;
    fields[SELECT_ROW_HAS_LONG_NOTES].on = chart->long_notes > 0;
    fields[SELECT_ROW_HAS_MINES].on = chart->mines > 0;
    fields[SELECT_ROW_HAS_RANDOM].on = chart->has_random;
    fields[SELECT_ROW_HAS_STOPS].on = chart->has_stops;
    fields[SELECT_ROW_HAS_BGA].on = chart->has_pictures;
    fields[SELECT_ROW_IS_NEW].on = chart->added_at > unix_now() - DAY_S;
}

static const char *table_level_of(const SelectView *view, const ListingRow *row,
                                  const LibraryChart *chart) {
    if (row->level)
        return row->level->title;
    const GPtrArray *tables = song_list_listing(view->list)->tables;
    return chart_origin_in_tables(tables, NULL, chart->sha256, chart->md5).table_level;
}

static void fill_row_bests(const ChartSummary *best, const LibraryChart *chart, SkinValue *fields) {
    int max_ex_score = best->max_ex_score > 0 ? best->max_ex_score : 2 * chart->notes;
    fields[SELECT_ROW_BEST_MISS_COUNT].number = best->bp;
    fields[SELECT_ROW_HAS_BEST].on = best->ex_score != SCORE_NONE && max_ex_score > 0;
    if (fields[SELECT_ROW_HAS_BEST].on)
        fields[SELECT_ROW_BEST_DJ_LEVEL].number = dj_rank_of(best->ex_score, max_ex_score);
}

static void fill_song_row(const SelectView *view, const ListingRow *row, SkinValue *fields) {
    const LibraryChart *chart = chart_of(view, row);
    fill_row_chart(chart, fields);
    const ChartSummary *best = listing_summary(song_list_listing(view->list), chart);
    bool is_flown = choice_is_flown(choice_of(view, row));
    if (best && !is_flown)
        fill_row_bests(best, chart, fields);
    fields[SELECT_ROW_TABLE_LEVEL].text = is_flown ? "" : table_level_of(view, row, chart);
    fields[SELECT_ROW_MODE].text = mode_name((Mode)chart->mode);
    fields[SELECT_ROW_IS_SONG].on = true;
    fields[SELECT_ROW_SUBTITLE].text =
        row->chart_count == 1 && !strstr(row->title, chart->label) ? chart->label : "";
    fields[SELECT_ROW_LEVEL].number = chart->level;
    fields[SELECT_ROW_DIFFICULTY].number = chart->difficulty;
    fields[SELECT_ROW_LAMP].number = lamp_of(view, chart);
    fields[SELECT_ROW_IS_MISSING].on = !chart->is_available;
    fields[SELECT_ROW_HAS_STAGES].on = row->song->stages != NULL;
    for (size_t i = 0; i < row->chart_count; i++) {
        fields[SELECT_ROW_IS_FAVOURITE].on |= library_is_favourite(view->library, row->charts[i]);
        if (i < SELECT_ROW_CHARTS)
            fields[SELECT_ROW_CHART_LAMPS + i].number = lamp_of(view, row->charts[i]);
    }
}

static int best_medal(const SelectView *view, const TableCourse *course) {
    int best = 0;
    for (guint i = 0; i < course->trophies->len; i++) {
        const TableTrophy *trophy = &g_array_index(course->trophies, TableTrophy, i);
        if (listing_has_trophy(song_list_listing(view->list), course, trophy))
            best = MAX(best, course_trophy_medal(trophy));
    }
    return best;
}

static void fill_row_banner(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const ListingRow *row = &song_list_listing(view->list)->rows[index];
    if (row->kind == LISTING_ROW_SONG)
        fields[SELECT_ROW_BANNER].picture = banners_get(view->banners, chart_of(view, row));
}

static void fill_row(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const ListingRow *row = &song_list_listing(view->list)->rows[index];
    fields[SELECT_ROW_TITLE].text = title_of(view, row);
    fields[SELECT_ROW_ARTIST].text = row->artist;
    fields[SELECT_ROW_LAMP].number = row->lamp_rank;
    fields[SELECT_ROW_BEST_MISS_COUNT].number = SCORE_NONE;
    fields[SELECT_ROW_CHART_COUNT].number = (double)row->chart_count;
    fields[SELECT_ROW_IS_STAGE].on = row->kind == LISTING_ROW_STAGE;
    fields[SELECT_ROW_IS_COURSE].on = row->kind == LISTING_ROW_COURSE;
    Choice choice = choice_of(view, row);
    if (!choice_is_flown(choice)) {
        rival_view_fill_row(&view->rivals, row, choice.chart, fields);
        coach_view_fill_row(song_list_listing(view->list), row, choice.chart, fields, view->texts);
    }
    if (row->kind == LISTING_ROW_FOLDER) {
        fill_folder_row(row, fields);
    } else if (row->kind == LISTING_ROW_SONG) {
        fill_song_row(view, row, fields);
    } else {
        // A skin that knows only songs and folders still draws a bar for it.
        fields[SELECT_ROW_IS_SONG_FOLDER].on = true;
        fields[SELECT_ROW_TABLE_LEVEL].text = row->level ? row->level->title : "";
        fields[SELECT_ROW_IS_MISSING].on = !listing_row_has_all_charts(row);
        fields[SELECT_ROW_TROPHY].number =
            row->course && !row->is_flown ? best_medal(view, row->course) : 0;
    }
    if (choice_is_flown(choice) && (choice.chart || row->course))
        stage_view_fill_row(song_list_listing(view->list), choice, fields);
}

static void fill_choice(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    Choice choice = song_list_choice_at(view->list, view->choice.row, (size_t)index);
    fields[SELECT_CHOICE_IS_STAGE].on = choice.stage != NULL;
    fields[SELECT_CHOICE_NAME].text = choice.stage ? choice.stage->title : choice.chart->label;
    if (!choice.stage) {
        fields[SELECT_CHOICE_MODE].text = mode_name((Mode)choice.chart->mode);
        fields[SELECT_CHOICE_LEVEL].number = choice.chart->level;
        fields[SELECT_CHOICE_DIFFICULTY].number = choice.chart->difficulty;
        fields[SELECT_CHOICE_LAMP].number = lamp_of(view, choice.chart);
    }
    if (choice.row->is_flown && choice.chart)
        stage_view_fill_choice(song_list_listing(view->list), choice, fields);
}

static void fill_selection_timer(SelectView *view) {
    Choice choice = view->choice;
    const char *title = choice.row ? title_of(view, choice.row) : NULL;
    guint hash =
        g_str_hash(title ? title : "") + (choice.chart ? g_str_hash(choice.chart->sha256) : 0);
    if (hash != view->selection_hash)
        view->selected_us = app_time_us(view->app);
    view->selection_hash = hash;
    view->values[SELECT_SELECTION] = app_timer(view->app, view->selected_us);
}

static void fill_rows(SelectView *view) {
    const SongList *list = view->list;
    const ListingRow *row = view->choice.row;
    SkinValue *values = view->values;
    values[SELECT_SONGS].list =
        (SkinList){.fill_row = fill_row, .data = view, .fill_row_pictures = fill_row_banner};
    list_cursor_show(song_list_cursor(list), app_time_us(view->app), &values[SELECT_SONGS].list);
    values[SELECT_CURSOR_MOVE] = app_timer(view->app, list_cursor_moved_us(song_list_cursor(list)));
    fill_selection_timer(view);
    if (!row)
        return;
    values[SELECT_CHOICES].list = (SkinList){.count = (int)song_list_choice_count(row),
                                             .selected = (int)song_list_chosen_index(list, row),
                                             .fill_row = fill_choice,
                                             .data = view};
    values[SONG_TITLE].text = title_of(view, row);
    values[SONG_ARTIST].text = row->artist;
    bool is_song = view->choice.chart && !view->choice.stage;
    values[SELECT_IS_SONG].on = is_song;
    values[SELECT_IS_STAGE].on = view->choice.stage != NULL;
    values[SELECT_IS_FLOWN].on = choice_is_flown(view->choice);
    values[SELECT_IS_TOURS].on = g_str_equal(row->key, LISTING_TOURS);
    values[SELECT_IS_COURSE].on = row->kind == LISTING_ROW_COURSE;
    values[SELECT_IS_MISSING].on = row->kind == LISTING_ROW_MISSING;
    values[SELECT_IS_SONG_FOLDER].on = !is_song && row->kind != LISTING_ROW_FOLDER;
    if (row->kind == LISTING_ROW_FOLDER)
        values[is_on_disk(row) ? SELECT_IS_FOLDER : SELECT_IS_CUSTOM_FOLDER].on = true;
}

// ---- The selected row ----

enum { HIGHEST_DIFFICULTY = SONG_IS_INSANE - SONG_IS_UNDEFINED };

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

static void fill_tables(SelectView *view, const char *sha256, const char *md5) {
    const Listing *listing = song_list_listing(view->list);
    ChartOrigin origin =
        chart_origin_in_tables(listing->tables, view->choice.row->table, sha256, md5);
    player_values_set_origin(view->values, &origin);
    view->values[SELECT_TABLE_LEVELS].text = keep(view, table_levels_of(listing, sha256, md5));
}

static char *garbling_text(const SelectView *view, const LibraryChart *chart) {
    TextEncoding likely = encoding_named(chart->likely_encoding);
    if (likely == ENCODING_COUNT)
        return NULL;
    const char *language = _(encoding_language(likely)), *key = view->encoding_key;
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
    values[SONG_HAS_STOPS].on = chart->has_stops;
    values[SONG_MD5].text = chart->md5;
    values[SONG_SHA256].text = chart->sha256;
    song_values_set_rank(values, chart->rank);
    values[SELECT_GARBLING].text = keep(view, garbling_text(view, chart));
    values[SELECT_BPM].number = values[SONG_MAIN_BPM].number = chart->main_bpm;
    values[SONG_TOTAL].number = values[CHOSEN_GAUGE_TOTAL].number = chart->total;
    values[SELECT_IS_UNAVAILABLE].on = !chart->is_available;
    values[SELECT_IS_FAVOURITE].on = library_is_favourite(view->library, chart);
    fill_tables(view, chart->sha256, chart->md5);
    values[SONG_PEAK_DENSITY].number = peak_density(chart);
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
    const ChartSummary *best = listing_summary(song_list_listing(view->list), chart);
    SkinValue *values = view->values;
    values[SELECT_LAMP].number = lamp_of(view, chart);
    if (!best)
        return;
    values[SELECT_LAMP_ORIGIN].text = keep(view, origin_text(best->rules, best->origin));
    values[SELECT_BEST_MISS_COUNT].number = best->bp;
    values[SELECT_BEST_MAX_COMBO].number = best->max_combo;
    values[SELECT_PLAYS].number = best->plays;
    values[SELECT_LAST_PLAYED].text = keep(view, date_text(best->last_played_at));
    values[SELECT_LAST_PLAYED_TIME].number = (double)best->last_played_at;
    values[SELECT_HAS_REPLAY].on = best->has_replay;
    fill_score(values, best->ex_score,
               best->max_ex_score > 0 ? best->max_ex_score : 2 * chart->notes);
}

static void fill_course_chart(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const ListingRow *row = view->choice.row;
    if (row->is_flown)
        course_values_stage(song_list_listing(view->list), row, index, fields);
    else
        course_values_chart(row, index, fields);
    if (!row->charts[index])
        fields[COURSE_CHART_TITLE].text =
            entry_title(view, &g_array_index(row->course->charts, TableEntry, index));
}

static void fill_trophy(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const TableCourse *course = view->choice.row->course;
    const TableTrophy *trophy = &g_array_index(course->trophies, TableTrophy, index);
    course_values_trophy(trophy, listing_has_trophy(song_list_listing(view->list), course, trophy),
                         fields);
}

static void fill_course(SelectView *view, const ListingRow *row) {
    const CourseRecord *best = row->course_best;
    SkinValue *values = view->values;
    values[SELECT_COURSE_CHARTS].list =
        (SkinList){(int)row->chart_count, -1, .fill_row = fill_course_chart, .data = view};
    if (row->is_flown)
        return;
    values[SELECT_COURSE_TROPHIES].list =
        (SkinList){(int)row->course->trophies->len, -1, .fill_row = fill_trophy, .data = view};
    values[SELECT_COURSE_CONSTRAINTS].text = keep(view, course_constraints_text(row->course));
    if (!best)
        return;
    values[SELECT_LAMP_ORIGIN].text = keep(view, origin_text(best->rules, NULL));
    values[SELECT_BEST_MISS_COUNT].number = best->bp;
    values[SELECT_BEST_MAX_COMBO].number = best->max_combo;
    values[SELECT_LAST_PLAYED].text = keep(view, date_text(best->played_at));
    values[SELECT_LAST_PLAYED_TIME].number = (double)best->played_at;
    fill_score(values, best->ex_score, best->max_ex_score);
}

static void fill_entry(SelectView *view, const TableEntry *entry) {
    SkinValue *values = view->values;
    values[SELECT_LINK].text = entry->url;
    values[SELECT_CHART_LINK].text = entry->url_diff;
    values[SELECT_COMMENT].text = entry->comment;
    values[SELECT_CAN_DOWNLOAD].on = !view->choice.chart && chart_download_is_direct(entry);
    fill_tables(view, entry->sha256, entry->md5);
}

static void fill_tally(SkinValue *values, const ListingTally *tally) {
    G_STATIC_ASSERT((int)SELECT_LAMP_KINDS == (int)LISTING_LAMP_RANKS);
    values[SELECT_CHART_COUNT].number = (double)tally->chart_count;
    values[SELECT_MISSING_COUNT].number = (double)tally->missing_count;
    for (int lamp = 0; lamp < LISTING_LAMP_RANKS; lamp++)
        values[SELECT_LAMP_COUNTS + lamp].number = (double)tally->lamp_counts[lamp];
    G_STATIC_ASSERT((int)SELECT_SCORE_BANDS == (int)LISTING_SCORE_BANDS);
    for (int band = 0; band < LISTING_SCORE_BANDS; band++)
        values[SELECT_SCORE_COUNTS + band].number = (double)tally->score_counts[band];
}

static void fill_pictures(SelectView *view) {
    const SelectionFacts *found = selection_reader_facts(view->reader);
    view->values[SONG_STAGEFILE].picture = found->stage_file;
    view->values[SELECT_STAGEFILE_BLURRED].picture = found->blurred;
    view->values[SONG_BANNER].picture = found->banner;
    if (found->stage_file.id != 0 || found->banner.id != 0)
        view->values[SELECT_PICTURE_SHOWN] = app_timer(view->app, found->pictures_shown_us);
}

static void fill_details(SelectView *view) {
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
    if (choice.row->course)
        fill_course(view, choice.row);
    if (choice_is_flown(choice) && (choice.stage || choice.chart || choice.row->course))
        stage_view_fill(song_list_listing(view->list), choice, view->values);
    else if (choice.chart)
        fill_bests(view, choice.chart);
    else if (counts_lamps(choice.row))
        fill_tally(view->values, choice.row->tally);
}

// ---- The list as a whole, and the options ----

static const char *label_of(SelectView *view, SettingId setting) {
    return keep(view, settings_value_label(settings_of(view), setting));
}

static void fill_arrangement(SelectView *view) {
    const Settings *settings = settings_of(view);
    int lowest = settings_int(settings, SETTING_LIBRARY_MIN_LEVEL);
    int highest = settings_int(settings, SETTING_LIBRARY_MAX_LEVEL);
    const char *const *sorts = setting_get(SETTING_LIBRARY_SORT)->choices;
    GString *text = g_string_new(NULL);
    const Listing *listing = song_list_listing(view->list);
    const char *order = listing->query.is_flown ? stage_view_sort_label(listing->sort) : NULL;
    if (listing->keeps_order && !song_list_is_at_top(view->list))
        g_string_assign(text, _("In its own order"));
    else
        g_string_printf(text, _("Sorted by: %s"),
                        order ? order : setting_choice_label(sorts[listing->sort]));
    size_t unfiltered_length = text->len;
    if (settings_int(settings, SETTING_LIBRARY_MODE) != 0)
        g_string_append_printf(text, " · %s", label_of(view, SETTING_LIBRARY_MODE));
    if (settings_int(settings, SETTING_LIBRARY_SHOW) != 0)
        g_string_append_printf(text, " · %s", label_of(view, SETTING_LIBRARY_SHOW));
    if (highest > 0)
        g_string_append_printf(text, " · Lv. %d–%d", lowest, highest);
    else if (lowest > 0)
        g_string_append_printf(text, " · Lv. %d+", lowest);
    if (song_list_filter(view->list))
        g_string_append_printf(text, " · %s", song_list_filter(view->list));
    view->values[SELECT_IS_FILTERED].on = text->len > unfiltered_length;
    view->values[SELECT_ARRANGEMENT].text = keep(view, g_string_free(text, FALSE));
}

static void fill_list_state(SelectView *view) {
    SkinValue *values = view->values;
    LibraryStatus status = library_status(view->library);
    values[SELECT_HEADING].text = song_list_heading(view->list);
    values[SELECT_IS_FLYING].on = song_list_listing(view->list)->query.is_flown;
    values[SELECT_IS_READY].on = !status.is_loading && !status.is_scanning;
    values[SELECT_IS_AT_TOP].on = song_list_is_at_top(view->list);
    values[SELECT_HAS_NO_OWN_SONGS].on = !listing_has_own_songs(song_list_listing(view->list));
    values[SELECT_FILES_READ].number = (double)status.files_read;
    values[SELECT_FILES_FOUND].number = (double)status.files_found;
    values[SELECT_PENDING_JOBS].number = status.pending_jobs;
    values[SELECT_DOWNLOADS].number = status.charts_to_download;
    values[SELECT_DOWNLOAD_MEGABYTES].number = (double)status.bytes_received / (1 << 20);
    if (status.bytes_expected > 0)
        values[SELECT_DOWNLOAD_PROGRESS].number =
            MIN((double)status.bytes_received / (double)status.bytes_expected, 1);
    values[SELECT_QUERY_PROBLEM].text = song_list_listing(view->list)->problem;
    fill_arrangement(view);
}

// Of a course, its widest chart's. Seven keys where no chart tells.
static Mode mode_of(const SelectView *view) {
    Choice choice = view->choice;
    Mode options_mode = settings_mode(settings_of(view));
    if (options_mode == SETTING_ALL_MODES)
        options_mode = MODE_7K;
    const LibraryChart *widest = choice.chart;
    for (size_t i = 0; choice.row && choice.row->course && i < choice.row->chart_count; i++) {
        const LibraryChart *chart = choice.row->charts[i];
        if (chart && (!widest || mode_sides((Mode)chart->mode) > mode_sides((Mode)widest->mode)))
            widest = chart;
    }
    return widest ? (Mode)widest->mode : options_mode;
}

// What would change nothing here is left out, as play_options_fit() does once the chart is read.
static PlayOptions fitted_options(const SelectView *view, Mode mode) {
    PlayOptions chosen = preferences_play_options(settings_of(view), mode);
    PlayOptions options =
        play_options_fit_mode(&chosen, chosen.battle ? play_options_battle_mode(mode) : mode);
    const LibraryChart *chart = view->choice.chart;
    if (!chart)
        return options;
    bool changes_speed = chart->has_stops || chart->min_bpm != chart->max_bpm;
    options.assists[ASSIST_AUTO_SCRATCH] &= chart->scratch_notes > 0;
    options.assists[ASSIST_NO_MINES] &= chart->mines > 0;
    options.assists[ASSIST_PLAIN_NOTES] &= chart->long_notes > 0;
    options.assists[ASSIST_CONSTANT_SPEED] &= changes_speed;
    options.assists[ASSIST_BPM_GUIDE] &= changes_speed;
    return options;
}

static const char *gauge_label(const PlayOptions *options) {
    if (options->gauge_shift == SHIFT_BEST_CLEAR) // whichever gauge is chosen
        return setting_choice_label(GAUGE_SHIFT_NAMES[SHIFT_BEST_CLEAR]);
    if (!options->course)
        return setting_choice_label(GAUGE_NAMES[options->gauge]);
    if (options->gauge <= GAUGE_NORMAL)
        return _("Course");
    return options->gauge == GAUGE_HARD ? _("Hard course") : _("EX-hard course");
}

static char *lanes_label(const PlayOptions *options, Mode mode) {
    GString *text = g_string_new(setting_choice_label(LANE_OPTION_NAMES[options->lanes]));
    if (mode_sides(mode) > 1 && options->lanes_p2 != options->lanes)
        g_string_append_printf(text, " / %s",
                               setting_choice_label(LANE_OPTION_NAMES[options->lanes_p2]));
    g_autofree char *order = lane_order_format(&options->order);
    if (*order)
        g_string_append_printf(text, " %s", order);
    if (options->flip)
        g_string_append_printf(text, " + %s", _("Flip"));
    return g_string_free(text, FALSE);
}

static void fill_constraints(SkinValue *values, const CourseConstraints *has) {
    values[SELECT_HAS_FIXED_SPEED].on = has->no_speed;
    values[SELECT_COURSE_CLASS].on =
        has->limits_lanes && !has->allows_mirror && !has->allows_random;
    values[SELECT_COURSE_MIRROR].on =
        has->limits_lanes && has->allows_mirror && !has->allows_random;
    values[SELECT_COURSE_RANDOM].on = has->limits_lanes && has->allows_random;
    values[SELECT_COURSE_NO_GOOD].on = has->no_good;
    values[SELECT_COURSE_NO_GREAT].on = has->no_great;
    values[SELECT_COURSE_LN].number = has->fixes_ln ? has->ln + 1 : 0;
    values[SELECT_COURSE_GAUGE].number = has->gauge_family;
}

static void fill_play_options(SelectView *view) {
    SkinValue *values = view->values;
    const ListingRow *row = view->choice.row;
    Mode mode = mode_of(view);
    PlayOptions options = fitted_options(view, mode);
    if (row && row->course) {
        CourseConstraints constraints = course_constraints_of(row->course);
        course_apply(&options, &constraints);
        fill_constraints(values, &constraints);
    }
    g_autofree char *lanes = lanes_label(&options, mode);
    values[SELECT_OPTIONS].text =
        keep(view, g_strdup_printf(_("Gauge: %s · Lanes: %s"), gauge_label(&options), lanes));
    if (view->choice.chart)
        values[SELECT_STANDING].text = keep(view, standing_reason(&options));
}

static void fill_options(SelectView *view) {
    const Settings *settings = settings_of(view);
    SkinValue *values = view->values;
    option_controls_fill(settings, values);
    values[SELECT_TIMING_OFFSET].number = settings_number(settings, SETTING_TIMING_DISPLAY_OFFSET);
    values[SELECT_SORT_ORDER].number = settings_int(settings, SETTING_LIBRARY_SORT);
    values[SELECT_MODE_FILTER].number = settings_int(settings, SETTING_LIBRARY_MODE);
    const char *pacemaker = settings_text(settings, SETTING_PLAY_PACEMAKER);
    if (!g_str_equal(pacemaker, "off"))
        values[SELECT_TARGET_NAME].text = keep(view, g_ascii_strup(pacemaker, -1));
    player_values_set_settings(values, settings);

    stage_view_fill_options(settings, view->choice, values, view->texts);
    if (!choice_is_flown(view->choice))
        fill_play_options(view);
}

RankingWatch *select_view_ranking(SelectView *view) {
    return &view->rivals.server;
}

void select_view_fill(SelectView *view, SkinValue *values, const char *encoding_key) {
    g_ptr_array_set_size(view->texts, 0);
    view->values = values;
    view->choice = song_list_selection(view->list);
    view->encoding_key = encoding_key;
    fill_list_state(view);
    fill_options(view);
    fill_rows(view);
    fill_details(view);
    // Rivals' bests and the coach's chances are the rhythm game's.
    Choice played = choice_is_flown(view->choice) ? (Choice){0} : view->choice;
    rival_view_fill(&view->rivals, view->app, song_list_listing(view->list), played, values);
    coach_view_fill(song_list_listing(view->list), played.row, played.chart, values, view->texts);

    PlayOptions chosen = preferences_play_options(settings_of(view), mode_of(view));
    player_values_set_options(values, &chosen);
    player_values_set_clock(values, &view->clock, view->app);
    chart_details_fill(view->details, view->choice.chart, chosen.rules, values);
    banners_begin_frame(view->banners);
}

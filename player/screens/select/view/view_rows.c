#include "library/listing.h"
#include "screens/select/view/view_private.h"

#include <glib/gi18n.h>

static bool is_on_disk(const ListingRow *row) {
    return g_str_has_prefix(row->key, LISTING_FOLDER_PREFIX);
}

const char *view_entry_title(const SelectView *view, const TableEntry *entry) {
    const char *title = listing_entry_title(song_list_listing(view->screen->list), entry);
    return title ? title : _("Unknown chart");
}

static const char *title_of(const SelectView *view, const ListingRow *row) {
    if (row->kind == LISTING_ROW_MISSING)
        return view_entry_title(view, row->entry);
    return row->title_is_ours ? _(row->title) : row->title;
}

bool view_counts_lamps(const ListingRow *row) {
    return row->tally && !g_str_equal(row->key, LISTING_STAGES);
}

static void fill_folder_row(const ListingRow *row, SkinValue *fields) {
    fields[is_on_disk(row) ? SELECT_ROW_IS_FOLDER : SELECT_ROW_IS_CUSTOM_FOLDER].on = true;
    if (!view_counts_lamps(row))
        return;
    fields[SELECT_ROW_CHART_COUNT].number = (double)row->tally->chart_count;
    for (int lamp = LISTING_CLEARED_RANK; lamp < LISTING_LAMP_RANKS; lamp++)
        fields[SELECT_ROW_CLEARED_COUNT].number += (double)row->tally->lamp_counts[lamp];
}

// It shows the chart that would be played.
static void fill_song_row(const SelectView *view, const ListingRow *row, SkinValue *fields) {
    size_t chosen = song_list_chosen_index(view->screen->list, row);
    const LibraryChart *chart = song_list_choice_at(view->screen->list, row, chosen).chart;
    fields[SELECT_ROW_IS_SONG].on = true;
    fields[SELECT_ROW_SUBTITLE].text =
        row->chart_count == 1 && !strstr(row->title, chart->label) ? chart->label : "";
    fields[SELECT_ROW_LEVEL].number = chart->level;
    fields[SELECT_ROW_DIFFICULTY].number = chart->difficulty;
    fields[SELECT_ROW_LAMP].number = view_lamp_of(view, chart);
    fields[SELECT_ROW_IS_MISSING].on = !chart->is_available;
    fields[SELECT_ROW_HAS_STAGES].on = row->song->stages != NULL;
    for (size_t i = 0; i < row->chart_count; i++) {
        fields[SELECT_ROW_IS_FAVOURITE].on |=
            library_is_favourite(view->screen->library, row->charts[i]);
        if (i < SELECT_ROW_CHARTS)
            fields[SELECT_ROW_CHART_LAMPS + i].number = view_lamp_of(view, row->charts[i]);
    }
}

static void fill_row(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    const ListingRow *row = &song_list_listing(view->screen->list)->rows[index];
    fields[SELECT_ROW_TITLE].text = title_of(view, row);
    fields[SELECT_ROW_ARTIST].text = row->artist;
    fields[SELECT_ROW_LAMP].number = row->lamp_rank;
    fields[SELECT_ROW_CHART_COUNT].number = (double)row->chart_count;
    fields[SELECT_ROW_IS_STAGE].on = row->kind == LISTING_ROW_STAGE;
    fields[SELECT_ROW_IS_COURSE].on = row->kind == LISTING_ROW_COURSE;
    if (row->kind == LISTING_ROW_FOLDER) {
        fill_folder_row(row, fields);
    } else if (row->kind == LISTING_ROW_SONG) {
        fill_song_row(view, row, fields);
    } else {
        // A skin that knows only songs and folders still draws a bar for it.
        fields[SELECT_ROW_IS_SONG_FOLDER].on = true;
        fields[SELECT_ROW_IS_MISSING].on = !listing_row_has_all_charts(row);
    }
}

static void fill_choice(void *data, int index, SkinValue *fields) {
    const SelectView *view = data;
    Choice choice = song_list_choice_at(view->screen->list, view->choice.row, (size_t)index);
    if (choice.stage) {
        fields[SELECT_CHOICE_IS_STAGE].on = true;
        fields[SELECT_CHOICE_NAME].text = choice.stage->title;
        return;
    }
    fields[SELECT_CHOICE_NAME].text = choice.chart->label;
    fields[SELECT_CHOICE_MODE].text = mode_name((Mode)choice.chart->mode);
    fields[SELECT_CHOICE_LEVEL].number = choice.chart->level;
    fields[SELECT_CHOICE_DIFFICULTY].number = choice.chart->difficulty;
    fields[SELECT_CHOICE_LAMP].number = view_lamp_of(view, choice.chart);
}

void view_fill_rows(SelectView *view) {
    const SongList *list = view->screen->list;
    const ListingRow *row = view->choice.row;
    SkinValue *values = view->values;
    values[SELECT_SONGS].list = (SkinList){
        .count = (int)song_list_listing(list)->row_count,
        .selected = row ? (int)song_list_cursor(list) : -1,
        .slide = select_slide_rows(view->screen),
        .fill_row = fill_row,
        .data = view,
    };
    if (!row)
        return;
    values[SELECT_CHOICES].list = (SkinList){.count = (int)song_list_choice_count(row),
                                             .selected = (int)song_list_chosen_index(list, row),
                                             .fill_row = fill_choice,
                                             .data = view};
    values[SONG_TITLE].text = title_of(view, row);
    values[SONG_ARTIST].text = row->artist;
    values[SELECT_IS_SONG].on = view->choice.chart && !view->choice.stage;
    values[SELECT_IS_STAGE].on = view->choice.stage != NULL;
    values[SELECT_IS_COURSE].on = row->kind == LISTING_ROW_COURSE;
    values[SELECT_IS_MISSING].on = row->kind == LISTING_ROW_MISSING;
    values[SELECT_IS_SONG_FOLDER].on =
        !values[SELECT_IS_SONG].on && row->kind != LISTING_ROW_FOLDER;
    if (row->kind == LISTING_ROW_FOLDER)
        values[is_on_disk(row) ? SELECT_IS_FOLDER : SELECT_IS_CUSTOM_FOLDER].on = true;
}

// What the view's files share: select_view.c has the screen as a whole, view_rows.c the list,
// view_details.c the selected row, and view_controls.c the hints and the panels.
#pragma once

#include "screens/names/select_names.h"
#include "screens/select/view/select_view.h"

enum { VIEW_MOST_HINTS = 8 };

typedef struct {
    SelectView *view;
    Order orders[VIEW_MOST_HINTS];
    int count;
} HintRow;

struct SelectView {
    SelectScreen *screen;
    SkinValue values[SELECT_NAME_COUNT];
    char *controls[ORDER_COUNT];
    char *key_names[SELECT_LANES];

    // Of this frame.
    Choice choice;
    GPtrArray *texts;
    float density[DENSITY_BINS], scratch_density[DENSITY_BINS];
    HintRow actions, tools;
};

// Takes `text`, and keeps it until the next frame.
const char *view_keep(SelectView *view, char *text);

// 0 for a chart that has not been played.
int view_lamp_of(const SelectView *view, const LibraryChart *chart);

// Of a table's chart that is not in the library.
const char *view_entry_title(const SelectView *view, const TableEntry *entry);

// Whether a row is a folder of things that have lamps, which stages do not.
bool view_counts_lamps(const ListingRow *row);

void view_fill_rows(SelectView *view);
void view_fill_details(SelectView *view);
void view_fill_controls(SelectView *view);

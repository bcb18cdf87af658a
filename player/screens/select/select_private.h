// What song select's files share: select_screen.c runs it, select_input.c turns events into orders,
// select_orders.c carries those out, and view/ turns the state into the skin's values.
#pragma once

#include "app/screen.h"
#include "app/text_field.h"
#include "screens/select/controls/panel.h"
#include "screens/select/encoding_picker.h"
#include "screens/select/launcher.h"
#include "screens/select/spotlight.h"

#define SELECT_NEVER INT64_MAX

enum { SELECT_WAITING_ORDERS = 32 };

// Start or Select. A tap opens a panel, but held it gives the lanes' keys another meaning.
typedef struct {
    bool is_down, was_used;
    int64_t since_us;
} Modifier;

typedef struct {
    Screen screen;
    Library *library;
    SongList *list;
    Launcher *launcher;
    Spotlight *spotlight;
    EncodingPicker *encoding_picker;
    ScreenSkin *skin;
    struct SelectView *view;

    Panel panel;
    TextField search;
    Bindings bindings;
    Hands hands;
    Modifier start, select;
    bool drags_scrollbar;
    size_t clicked_row; // that the last click moved the cursor to, or SIZE_MAX
    bool has_been_away; // another screen has been on top

    // Orders given while the list loads wait for it, so that none lands on the wrong row.
    Order waiting[SELECT_WAITING_ORDERS];
    int waiting_count;

    // On the app's clock, or SELECT_NEVER.
    int64_t shown_us, moved_us, scan_began_us;
    int64_t panel_opened_us, panel_closed_us[PANEL_COUNT];
    float slide_rows; // by which the view trailed the cursor at `moved_us`
} SelectScreen;

// Negative for SELECT_NEVER, as a skin's timer that is off.
static inline double select_seconds(const SelectScreen *self, int64_t since_us) {
    return since_us == SELECT_NEVER ? -1 : app_seconds_since(self->screen.app, since_us);
}

// Whether the order would do anything for the selected row.
bool select_can_obey(const SelectScreen *self, Order order);
void select_obey(SelectScreen *self, Order order);
void select_obey_waiting(SelectScreen *self);

void select_move_to(SelectScreen *self, size_t row);
float select_slide_rows(const SelectScreen *self);
void select_open_panel(SelectScreen *self, PanelKind kind, Order at);
void select_close_panel(SelectScreen *self);
// Installs a dropped file, or adds it or an address as a table.
void select_take_drop(SelectScreen *self, const char *dropped);

bool select_input_event(Screen *screen, const SDL_Event *event);
void select_input_take(Screen *screen, const InputEvent *event);

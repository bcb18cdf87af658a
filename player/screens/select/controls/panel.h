// The menus that open over the song list. Each is a column of settings or of orders.
#pragma once

#include "screens/select/controls/orders.h"
#include "settings/settings.h"

// The first three are the skin's panel1 to panel3.
typedef enum {
    PANEL_OPTIONS,
    PANEL_FILTERS,
    PANEL_MENU,
    PANEL_WELCOME,
    PANEL_ENCODING, // its items are encoding_picker.h's
    PANEL_COUNT,
    PANEL_NONE = PANEL_COUNT,
} PanelKind;

// Its setting is SETTING_COUNT or else its order is ORDER_NONE.
typedef struct {
    SettingId setting;
    Order order;
} PanelItem;

typedef struct {
    PanelKind kind;
    int cursor;
    bool is_editing; // up and down change the selected number, as a turntable needs
    int typed;       // the digits typed for it so far
    bool has_typed;
} Panel;

// Opens it on `order`, or else on its first item.
void panel_open(Panel *panel, PanelKind kind, Order order);

const char *panel_title(const Panel *panel);
bool panel_has_settings(const Panel *panel);
int panel_item_count(const Panel *panel);
PanelItem panel_item(const Panel *panel, int index);

void panel_move_to(Panel *panel, int index);

// Carries out one of the first ten orders. Returns the order of an item that was confirmed,
// ORDER_DISMISS if the panel is to close, and otherwise ORDER_NONE.
Order panel_obey(Panel *panel, Settings *settings, Order order);

// Digits spell the selected number, since players know their green number by heart.
void panel_type_digit(Panel *panel, Settings *settings, int digit);

// An item's setting as it is shown; "" for an order.
char *panel_value_label(const Panel *panel, const Settings *settings, int index);

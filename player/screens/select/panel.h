// The menus that open over the song list. Each is a column of settings or of commands.
#pragma once

#include "screens/select/select_screen.h"
#include "settings/settings.h"

// The first three are the skin's panel1 to panel3.
typedef enum {
    PANEL_OPTIONS,
    PANEL_FILTERS,
    PANEL_MENU,
    PANEL_WELCOME,
    PANEL_ENCODING, // its items are encoding_picker.h's
    PANEL_QUERY,    // query_form.h's rows, and then commands
    PANEL_MORE,     // the commands that were added to it
    PANEL_README,   // readme.h's lines
    PANEL_RIVALS,   // rival_picker.h's items
    PANEL_COUNT,
    PANEL_NONE = PANEL_COUNT,
} PanelKind;

enum { PANEL_MOST_ADDED = 20 };

// Its setting is SETTING_COUNT, or its command is COMMAND_NONE; both, for a row of the query form.
typedef struct {
    SettingId setting;
    SelectCommand command;
} PanelItem;

typedef struct {
    PanelKind kind;
    bool is_for_shmup; // of the options
    ListCursor cursor;
    bool is_editing; // up and down change the selected number, as a turntable needs
    int typed;       // the digits typed for it so far
    bool has_typed;
    SelectCommand added[PANEL_MOST_ADDED];
} Panel;

// Opens it on `command`, or else on its first item.
void panel_open(Panel *panel, PanelKind kind, SelectCommand command);

// Makes the options that have just been opened the shmup's.
void panel_turn_to_shmup(Panel *panel);

void panel_add(Panel *panel, SelectCommand command);

const char *panel_title(const Panel *panel);
bool panel_has_settings(const Panel *panel);
int panel_item_count(const Panel *panel);
PanelItem panel_item(const Panel *panel, int index);

// By how many steps an action would change the selected row of the query form.
int panel_form_steps(const Panel *panel, MenuAction action);

void panel_move_to(Panel *panel, int index);

// Returns the command of an item that was confirmed, COMMAND_DISMISS if the panel is to close, and
// otherwise COMMAND_NONE.
SelectCommand panel_act(Panel *panel, Settings *settings, MenuAction action, bool is_repeat,
                        int64_t now_us);

// Digits spell the selected number, since players know their green number by heart.
void panel_type_digit(Panel *panel, Settings *settings, int digit);

// An item's setting as it is shown; "" for a command.
char *panel_value_label(const Panel *panel, const Settings *settings, int index);

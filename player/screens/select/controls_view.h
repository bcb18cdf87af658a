// Song select's hints and its open panel, as the values of select_names.h. The labels and the
// controls are those of the screen's table of commands.
#pragma once

#include "screens/select/encoding_picker.h"
#include "screens/select/panel.h"
#include "screens/select/query_form.h"
#include "screens/select/readme.h"
#include "screens/select/rival_picker.h"

typedef struct ControlsView ControlsView;

// All of it is borrowed.
typedef struct {
    const Screen *screen;
    bool (*can_run)(const Screen *screen, SelectCommand command);
    const SongList *list;
    const Panel *panel;
    const EncodingPicker *encoding_picker;
    const QueryForm *query_form;
    const Readme *readme;
    const RivalPicker *rival_picker;
} ControlsSource;

ControlsView *controls_view_new(const ControlsSource *source);
void controls_view_free(ControlsView *view);

// Call it at first, and when the bindings or the language may have changed.
void controls_view_name_controls(ControlsView *view);

// Sets zeroed `values`, which are good until the next call.
void controls_view_fill(ControlsView *view, SkinValue *values);

// The name of the command's control on the device in hand, or "".
const char *controls_view_hint(const ControlsView *view, SelectCommand command);
// The command in a row of the list `actions` or `tools` as last drawn, or COMMAND_NONE.
SelectCommand controls_view_command_at(const ControlsView *view, int list, int row);

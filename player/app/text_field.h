// One line of text that the player types, directly or through an input method. There is no caret:
// text is added and removed at its end.
#pragma once

#include "app/app.h"

#include <SDL_events.h>

// All zeros is an empty field that is not being typed in.
typedef struct {
    bool is_active;
    char *text;      // may be NULL
    char *composing; // what the input method has not yet committed; may be NULL
} TextField;

// While a field is active the keyboard plays no lanes.
void text_field_start(TextField *field);
// Keeps the text.
void text_field_stop(TextField *field);
// Stops, and empties it.
void text_field_clear(TextField *field);

// Tells the input method where the field is on the canvas, so that its candidates open beside it.
void text_field_place(const TextField *field, App *app, const DrawList *list, DrawRect box);

// Takes typing, Backspace, Ctrl+Backspace and Ctrl+V, and returns whether the event was such.
// Enter, Esc and the arrows are the caller's, unless the input method is using them.
bool text_field_handle(TextField *field, const SDL_Event *event);

// The text followed by what is being composed.
char *text_field_all(const TextField *field);

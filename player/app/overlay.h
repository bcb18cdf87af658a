// What is drawn over every screen: messages, and the performance figures. It is a skin too.
#pragma once

#include "app/app.h"

typedef struct Overlay Overlay;

extern const SkinScene overlay_names;

Overlay *overlay_new(App *app);
void overlay_free(Overlay *overlay);

void overlay_add_notice(Overlay *overlay, const char *message, bool is_problem);
// Takes back a message of one line that no longer holds.
void overlay_withdraw_notice(Overlay *overlay, const char *message);
void overlay_toggle_figures(Overlay *overlay);
void overlay_count_bullets(Overlay *overlay, size_t count);

// Call it once a frame, after the screen has been rendered. NULL if there is nothing to show.
const DrawList *overlay_draw(Overlay *overlay);
bool overlay_is_blank(const Overlay *overlay);

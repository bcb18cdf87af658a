// What the files of this folder share.
#pragma once

#include "screens/menu/menu.h"

bool menu_handle_event(Screen *screen, const SDL_Event *event);
void menu_handle_input(Screen *screen, const InputEvent *event);
void menu_draw(Screen *screen, DrawList *list);

// The next row that way which is not a heading, going round at the ends.
int menu_next_row(const Menu *menu, int from, int way);
void menu_close_question(Menu *menu);

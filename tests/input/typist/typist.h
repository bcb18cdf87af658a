// Presses keys through the window system, as a keyboard does.
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Typist Typist;

// First thing in main(). Where it can, it runs the program again on a desktop of its own. False
// if there is no desktop to type on.
bool typist_find_desktop(char **argv);

Typist *typist_new(void);
void typist_free(Typist *typist);

// `code` is the system's number for the key. Z's is the same everywhere.
enum { TYPIST_Z = 0x2C, TYPIST_X = 0x2D, TYPIST_C = 0x2E, TYPIST_ESCAPE = 0x01 };
void typist_press(Typist *typist, unsigned code, bool down);

// The codes to try in turn, from 0; then 0.
unsigned typist_code(unsigned index);

void typist_focus(Typist *typist, SDL_Window *window);

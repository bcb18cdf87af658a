// Keys, presets and controllers in the player's words.
#pragma once

#include "app/menu.h"

// "Key 3", "2P turntable up", "Bomb".
char *key_words_key(Layout layout, Key key);

// The first controls that play the key, and how many more do: "Z · Pad button 1 · +2".
char *key_words_controls(const Bindings *bindings, Key key, int most);

// The index of the preset that `bindings` are exactly; past the last preset if there is none.
size_t key_words_find_preset(const Bindings *bindings);

// NULL stands for keys of the player's own.
const char *key_words_preset(const char *name);

// A fact for each controller that is plugged in.
void key_words_add_pads(Menu *menu, Rows *facts);

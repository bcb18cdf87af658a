// What the library makes of titles: comparing them, and finding the difficulty's name in them.
#pragma once

#include <glib.h>

// Text without the differences that a search should ignore: letter case, character width, and
// katakana against hiragana.
char *title_fold(const char *text);

// The length of a title without an ending such as " [7key Another]", "-HARD-" or " HYPER".
size_t title_song_length(const char *title);

// A copy without the blanks and brackets around it.
char *title_strip_brackets(const char *text);

// 1 beginner to 5 insane if the text names a difficulty; else 0.
int title_difficulty(const char *text);

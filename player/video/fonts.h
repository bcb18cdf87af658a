// Finds fonts through fontconfig and says which glyph of which file shows a character.
// What a font lacks comes from another installed one, Japanese forms first. Nothing is
// opened until it is used, and what has been looked up once costs no allocation again.
#pragma once

#include "video/face.h"

typedef struct FontBook FontBook;
typedef struct Font Font;

// Lives as long as its book. Measures are in ems.
typedef struct {
    Face *face; // NULL when no font is installed at all, or the character is not a visible one
    unsigned glyph;
    float advance;
    float inset; // centres a narrow digit in the width that all ten share
    bool embolden, slant;
} Letter;

FontBook *font_book_new(void);
void font_book_free(FontBook *book);

// Numbers a typeface, from 0; asking again gives the same number. `family` is names in order of
// preference with commas between, and may end in ":italic". `path` is a TrueType or OpenType file
// that comes before them. Either may be NULL, and sans-serif follows both.
unsigned font_book_add(FontBook *book, const char *family, const char *path);

// Whether the file holds a font with outlines.
bool font_book_can_read(FontBook *book, const char *path);

// `weight` is 100 to 900, or 0 for regular. A number that was not given out is taken as 0.
Font *font_book_get(FontBook *book, unsigned typeface, int weight);

// Whether some installed font has the character.
bool font_has(Font *font, gunichar character);

// Walks UTF-8 text letter by letter. Start from {font, text, end, spacing}.
typedef struct {
    Font *font;
    const char *text, *end;
    float spacing;        // between letters, in ems
    const Letter *letter; // the current one,
    float x;              // and where it starts
    gunichar character;
} TextCursor;

bool text_cursor_next(TextCursor *cursor);

// Of the whole text, in ems.
float text_cursor_width(TextCursor cursor);

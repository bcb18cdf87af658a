// An INI file as its lines, so that changing one value keeps the player's comments, order and
// mistakes. GKeyFile would refuse the whole file for one bad line, and garble `C:\bms`.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;
    char *section;      // the one that the line is in or opens; "" before the first
    char *name, *value; // NULL unless the line is `name = value`
    bool is_malformed;  // not that, a [section], a comment or blank
} IniLine;

// Returns an array of IniLine pointers. `text` is UTF-8, and its lines end in "\n".
GPtrArray *ini_parse(const char *text);

// Gives `name` a line for each line of `value`, where its first one was or else at the end of
// its section.
void ini_set(GPtrArray *lines, const char *section, const char *name, const char *value);

void ini_remove(GPtrArray *lines, const char *section, const char *name);

char *ini_format(const GPtrArray *lines);

// A name or a section as it is read: without blanks of any kind at its ends.
char *ini_trimmed(const char *text);
// A value as it must be written to keep such blanks.
char *ini_quoted(const char *value);

// Writing HTML in which users' text stays text.
#pragma once

#include "rules/grade.h"

#include <glib.h>

// Appends `format`, which is markup, with every argument escaped. It cannot take a `*` width.
void page_add(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A count with its thousands set apart.
void page_add_count(GString *page, int64_t count);
// A coloured badge, for a Lamp or NO_LAMP.
void page_add_lamp(GString *page, int lamp);
// A date, in a g_date_time_format() format.
void page_add_time(GString *page, int64_t time, const char *format);

// Sections and cards end with page_end().
void page_begin_section(GString *page, const char *title, const char *explanation);
void page_begin_card(GString *page, const char *title, const char *explanation);
void page_end(GString *page, const char *element);

// The CSS class that gives an element a lamp's colour.
const char *lamp_class(int lamp);

void page_add_style(GString *page);

// A query made with no typing: a few rows, each of which steps through some terms.
#pragma once

#include <glib.h>

enum { QUERY_FORM_ROWS = 12 };

// All zeros asks for nothing.
typedef struct {
    int choices[QUERY_FORM_ROWS];
} QueryForm;

// Each takes the listing's Tables. Texts are in the player's language.
void query_form_step(QueryForm *form, const GPtrArray *tables, int row, int steps);
const char *query_form_label(int row);
char *query_form_value(const QueryForm *form, const GPtrArray *tables, int row);
char *query_form_text(const QueryForm *form, const GPtrArray *tables);

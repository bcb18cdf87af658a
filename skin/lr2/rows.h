// The lines of one of LR2's CSV files. Every comma parts two cells, even between quotes.
#pragma once

#include "base/diagnostics.h"

typedef struct {
    Place place;
    char **cells; // trimmed, and free of control characters and double quotes
    int count;    // at least 1
    bool is_command;
} Row;

typedef struct {
    char *rest; // UTF-8, which is cut up in place
    Place place;
} RowReader;

// The caller frees `row->cells`, whose texts lie in the reader's. False at the end.
bool lr2_rows_next(RowReader *reader, Row *row);

// "" past the row's end.
const char *lr2_row_text(const Row *row, int cell);

// The whole number that a cell starts with, or 0. `!5` is -5.
int lr2_row_number(const Row *row, int cell);

// Three cells of red, green and blue, as 0xrrggbb.
int lr2_row_color(const Row *row, int first_cell);

// Whether the first cell starts with `command`, in any case.
bool lr2_row_is(const Row *row, const char *command);

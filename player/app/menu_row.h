// One row of a menu, as plain data. A menu's rows are made afresh whenever something changes, so
// they hold no state of their own.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Menu Menu;
typedef struct Row Row;

typedef enum { ROW_ACTION, ROW_HEADING, ROW_ITEM, ROW_SWITCH, ROW_CHOICE, ROW_NUMBER } RowKind;

struct Row {
    RowKind kind;
    const char *label, *text, *help; // translated; `text` is the value in words
    bool is_marked;

    // For the callbacks to know the row by.
    int id;
    const char *key;

    // An action or an item. Either callback may be NULL; each has a verb for the key's hint.
    void (*activate)(Menu *menu, const Row *row);
    const char *verb;
    void (*remove)(Menu *menu, const Row *row);
    const char *remove_verb;
    const char *remove_question; // asked first, unless NULL

    // A switch (0 or 1), a choice (its index) or a number.
    void (*set)(Menu *menu, const Row *row, double value);
    double value, initial;
    double min, max, step; // of a number
    char **choices;        // of a choice; it gives `text` and `max`
    bool has_no_default;
};

typedef struct {
    GArray *array;
    GStringChunk *strings;
} Rows;

void rows_init(Rows *rows);
void rows_clear(Rows *rows);

// Copies all that `row` points to.
void rows_add(Rows *rows, Row row);

// A line for the list of facts: a label and its text.
void rows_add_fact(Rows *rows, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);

int rows_count(const Rows *rows);
// NULL past either end.
const Row *rows_at(const Rows *rows, int index);

// The value `steps` further on: a number stops at its ends, and the others go round.
double row_stepped(const Row *row, int steps);
// The value at `ratio` of a number's range, on a whole step.
double row_at_ratio(const Row *row, double ratio);
bool row_is_changed(const Row *row);

#include "app/menu_row.h"

#include <math.h>

static void clear_row(void *row) {
    g_strfreev(((Row *)row)->choices);
}

void rows_init(Rows *rows) {
    rows->array = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows->array, clear_row);
    rows->strings = g_string_chunk_new(1024);
}

void rows_clear(Rows *rows) {
    g_clear_pointer(&rows->array, g_array_unref);
    g_clear_pointer(&rows->strings, g_string_chunk_free);
}

void rows_add(Rows *rows, Row row) {
    row.choices = g_strdupv(row.choices);
    if (row.kind == ROW_SWITCH)
        row.max = 1;
    if (row.kind == ROW_CHOICE) {
        row.max = g_strv_length(row.choices) - 1;
        row.text = row.choices[(int)row.value];
    }
    const char **texts[] = {&row.label, &row.text,        &row.help,           &row.key,
                            &row.verb,  &row.remove_verb, &row.remove_question};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i])
            *texts[i] = g_string_chunk_insert(rows->strings, *texts[i]);
    g_array_append_val(rows->array, row);
}

void rows_add_fact(Rows *rows, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rows_add(rows, (Row){.label = label, .text = text});
}

int rows_count(const Rows *rows) {
    return (int)rows->array->len;
}

const Row *rows_at(const Rows *rows, int index) {
    return index >= 0 && index < rows_count(rows) ? &g_array_index(rows->array, Row, index) : NULL;
}

static double on_step(const Row *row, double value) {
    return fmin(fmax(round(value / row->step) * row->step, row->min), row->max);
}

double row_stepped(const Row *row, int steps) {
    if (row->kind == ROW_NUMBER) {
        // A typed value between two steps moves to the nearer one on that side.
        double whole = steps > 0 ? floor(row->value / row->step) : ceil(row->value / row->step);
        return on_step(row, (whole + steps) * row->step);
    }
    int count = (int)row->max + 1;
    return (((int)row->value + steps) % count + count) % count;
}

double row_at_ratio(const Row *row, double ratio) {
    return on_step(row, row->min + ratio * (row->max - row->min));
}

bool row_is_changed(const Row *row) {
    return row->set && !row->has_no_default && row->value != row->initial;
}

#include "commands/output.h"

#include "base/text.h"

#include <math.h>

// Enough for a microsecond in a day, without the noise of a double's last digits.
enum { SIGNIFICANT_DIGITS = 15, COLUMN_GAP = 2 };
#define JSON_STYLE (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS))

json_t *output_string(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *output_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

// JSON may hold DEL and the C1 controls as they are, but a terminal would obey them.
static char *as_json(const json_t *value) {
    char *dumped = json_dumps(value, JSON_STYLE);
    GString *text = g_string_new(NULL);
    for (const char *at = dumped; at && *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isprint(*at))
            g_string_append_c(text, *at);
        else if (g_unichar_iscntrl(g_utf8_get_char(at)))
            g_string_append_printf(text, "\\u%04x", g_utf8_get_char(at));
        else
            g_string_append_unichar(text, g_utf8_get_char(at));
    }
    free(dumped);
    return g_string_free(text, FALSE);
}

static void print_json_line(const json_t *record) {
    g_autofree char *line = as_json(record);
    puts(line);
}

// The fewest, up to three, that show a real.
static int decimals_of(const json_t *value) {
    double thousandths = round(json_real_value(value) * 1000);
    int decimals = 3;
    for (; decimals > 0 && fmod(thousandths, 10) == 0; decimals--)
        thousandths /= 10;
    return decimals;
}

static char *as_text(const json_t *value, int decimals) {
    if (!value || json_is_null(value))
        return g_strdup("-");
    if (json_is_string(value))
        return text_for_terminal(json_string_value(value));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "yes" : "no");
    if (!json_is_real(value))
        return as_json(value);
    return g_strdup_printf("%.*f", decimals, json_real_value(value));
}

void output_record(const json_t *record, bool json) {
    if (json) {
        print_json_line(record);
        return;
    }
    const char *key = NULL;
    json_t *value = NULL;
    int width = 0;
    json_object_foreach ((json_t *)record, key, value)
        width = MAX(width, (int)strlen(key));
    json_object_foreach ((json_t *)record, key, value) {
        g_autofree char *text = as_text(value, decimals_of(value));
        printf("%-*s%s\n", width + COLUMN_GAP, key, text);
    }
}

typedef struct {
    const char *key;
    int width;
    int decimals;
    bool is_numeric;
} Column;

// They borrow their keys from `record`.
static GArray *columns_of(json_t *record) {
    GArray *columns = g_array_new(FALSE, TRUE, sizeof(Column));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (record, key, value) {
        Column column = {.key = key};
        g_array_append_val(columns, column);
    }
    return columns;
}

// Row 0 is the heading, which has no record.
static json_t *record_of_row(OutputRows rows, size_t row) {
    return row == 0 ? NULL : rows.make(rows.data, row - 1);
}

static char *cell_text(const json_t *record, const Column *column) {
    return record ? as_text(json_object_get(record, column->key), column->decimals)
                  : text_for_terminal(column->key);
}

// False if a column came to need more decimals, so that earlier cells were measured too short.
static bool measure(OutputRows rows, Column *columns, size_t count) {
    bool is_settled = true;
    for (size_t row = 0; row <= rows.count; row++) {
        g_autoptr(json_t) record = record_of_row(rows, row);
        for (Column *column = columns; column < columns + count; column++) {
            const json_t *value = json_object_get(record, column->key);
            column->is_numeric |= json_is_number(value);
            is_settled &= decimals_of(value) <= column->decimals;
            column->decimals = MAX(column->decimals, decimals_of(value));
            g_autofree char *text = cell_text(record, column);
            column->width = MAX(column->width, text_width(text));
        }
    }
    return is_settled;
}

static void print_aligned(OutputRows rows, Column *columns, size_t count) {
    if (!measure(rows, columns, count)) {
        for (size_t i = 0; i < count; i++)
            columns[i].width = 0;
        measure(rows, columns, count);
    }
    for (size_t row = 0; row <= rows.count; row++) {
        g_autoptr(json_t) record = record_of_row(rows, row);
        g_autoptr(GString) line = g_string_new(NULL);
        for (size_t i = 0; i < count; i++) {
            g_autofree char *text = cell_text(record, &columns[i]);
            int padding = columns[i].width - text_width(text);
            int before = columns[i].is_numeric ? padding : 0;
            g_string_append_printf(line, "%*s%s%*s", before, "", text,
                                   padding - before + COLUMN_GAP, "");
        }
        puts(g_strchomp(line->str));
    }
}

static void print_csv_text(const char *text) {
    g_autofree char *safe = text_for_terminal(text);
    g_autoptr(GString) field = g_string_new(safe);
    // A spreadsheet would run such a field as a formula; the apostrophe marks it as text.
    char first = safe[strspn(safe, " ")];
    if (first != '\0' && strchr("=+-@", first))
        g_string_prepend_c(field, '\'');
    if (strpbrk(field->str, "\",;")) {
        g_string_replace(field, "\"", "\"\"", 0);
        printf("\"%s\"", field->str);
    } else {
        fputs(field->str, stdout);
    }
}

static void print_csv_value(const json_t *value) {
    if (!value || json_is_null(value))
        return;
    g_autofree char *json = json_is_string(value) ? NULL : as_json(value);
    if (json_is_number(value))
        fputs(json, stdout);
    else
        print_csv_text(json ? json : json_string_value(value));
}

static void print_csv(OutputRows rows, const Column *columns, size_t count) {
    for (size_t row = 0; row <= rows.count; row++) {
        g_autoptr(json_t) record = record_of_row(rows, row);
        for (size_t i = 0; i < count; i++) {
            if (record)
                print_csv_value(json_object_get(record, columns[i].key));
            else
                print_csv_text(columns[i].key);
            putchar(i + 1 < count ? ',' : '\n');
        }
    }
}

void output_rows(OutputRows rows, OutputFormat format) {
    if (format == OUTPUT_JSON) {
        for (size_t i = 0; i < rows.count; i++) {
            g_autoptr(json_t) record = rows.make(rows.data, i);
            print_json_line(record);
        }
        return;
    }
    g_autoptr(json_t) first = rows.count > 0 ? rows.make(rows.data, 0) : NULL;
    g_autoptr(GArray) columns = columns_of(first);
    if (columns->len == 0)
        return;
    if (format == OUTPUT_CSV)
        print_csv(rows, &g_array_index(columns, Column, 0), columns->len);
    else
        print_aligned(rows, &g_array_index(columns, Column, 0), columns->len);
}

static json_t *element_of(const void *records, size_t index) {
    return json_incref(json_array_get(records, index));
}

void output_table(const json_t *records, OutputFormat format) {
    output_rows((OutputRows){json_array_size(records), element_of, records}, format);
}

void output_record_with_rows(const json_t *record, const char *key, OutputRows rows) {
    static const char ENDING[] = "]}";
    g_autoptr(json_t) frame = json_copy((json_t *)record);
    json_object_set_new(frame, key, json_array());
    g_autofree char *line = as_json(frame);
    printf("%.*s", (int)(strlen(line) - strlen(ENDING)), line);
    for (size_t i = 0; i < rows.count; i++) {
        g_autoptr(json_t) row = rows.make(rows.data, i);
        g_autofree char *text = as_json(row);
        printf("%s%s", i > 0 ? "," : "", text);
    }
    puts(ENDING);
}

void output_failed_file(const char *file, const Diagnostics *diagnostics, bool json) {
    diagnostics_print(diagnostics, stderr);
    if (!json)
        return;
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    g_autoptr(json_t) record = json_pack("{so so}", "file", output_string(file), "error",
                                         output_string(first ? first->message : "failed"));
    if (first && first->place.line > 0)
        json_object_set_new(record, "line", json_integer(first->place.line));
    print_json_line(record);
}

Status output_failure(const char *file, const GError *error, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_add_gerror(diagnostics, file, error);
    output_failed_file(file, diagnostics, json);
    return STATUS_FAILED;
}

bool output_choose_format(const Invocation *invocation, bool csv, OutputFormat *format) {
    *format = invocation->json ? OUTPUT_JSON : csv ? OUTPUT_CSV : OUTPUT_TEXT;
    if (csv && invocation->json)
        command_usage_error(invocation, "choose one of --csv and --json");
    return !(csv && invocation->json);
}

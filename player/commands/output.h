// Prints a command's results. A record is a jansson object whose keys keep their order; people
// get aligned text and scripts get JSON lines or CSV. Users' text stays text in all three.
#pragma once

#include "base/diagnostics.h"
#include "commands/command.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_CSV } OutputFormat;

// A JSON string of any bytes, such as a file's name; null for NULL.
json_t *output_string(const char *text);

// A JSON number; null for NaN and the infinities.
json_t *output_number(double value);

// One record: a JSON line, or a "key  value" line per field.
void output_record(const json_t *record, bool json);

// An array of records. The first one's keys are the columns; an empty one prints nothing.
void output_table(const json_t *records, OutputFormat format);

// The same for records that are too many to hold. Each is made anew whenever it is needed.
typedef struct {
    size_t count;
    json_t *(*make)(const void *data, size_t index);
    const void *data;
} OutputRows;

void output_rows(OutputRows rows, OutputFormat format);

// One JSON line: `record` with the rows as an array under `key`.
void output_record_with_rows(const json_t *record, const char *key, OutputRows rows);

// Reports a file that could not be read, among many: its diagnostics on stderr and, with `json`,
// a line with `file` and `error`.
void output_failed_file(const char *file, const Diagnostics *diagnostics, bool json);

// The same for one error. Returns STATUS_FAILED.
Status output_failure(const char *file, const GError *error, bool json);

#define OUTPUT_CSV_OPTION(flag) \
    { "csv", 0, 0, G_OPTION_ARG_NONE, (flag), "Print comma-separated values", NULL }

// The format that --json and --csv ask for. Both at once is reported as wrong usage.
bool output_choose_format(const Invocation *invocation, bool csv, OutputFormat *format);

// The errors and warnings found while reading users' files, in the order found. A reader adds
// every problem that it can, so that one run shows them all. Not thread-safe.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    const char *file;
    int line;         // from 1; 0 for the whole file
    int column;       // from 1, in characters; 0 if unknown
    const char *text; // optional: the start of the line, which is quoted up to its end
} Place;

typedef struct {
    Severity severity;
    Place place; // owns its strings; `text` is not quoted when NULL
    char *message;
    int caret; // terminal cells before the column in the quoted text, which may be an excerpt
} Diagnostic;

typedef struct Diagnostics Diagnostics;

Diagnostics *diagnostics_new(void);
void diagnostics_free(Diagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diagnostics_free)

// These copy what they are given, and do nothing when `diagnostics` is NULL.
void diagnostics_warn(Diagnostics *diagnostics, Place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnostics_add_valist(Diagnostics *diagnostics, Severity severity, Place place,
                            const char *format, va_list arguments) G_GNUC_PRINTF(4, 0);

// Adds a failed operation as an error about the whole of `file`.
void diagnostics_add_gerror(Diagnostics *diagnostics, const char *file, const GError *error);

// Adds a copy of each that `other` has kept.
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *other);

// How many were added, also past LIMIT_DIAGNOSTICS.
size_t diagnostics_error_count(const Diagnostics *diagnostics);
size_t diagnostics_warning_count(const Diagnostics *diagnostics);

// Those that were kept. The first error always is.
size_t diagnostics_count(const Diagnostics *diagnostics);
const Diagnostic *diagnostics_get(const Diagnostics *diagnostics, size_t index);
const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics); // or NULL

// "FILE:LINE:COL: error: cause", or "FILE: error: cause", on one line and safe for a terminal.
char *diagnostic_format(const Diagnostic *diagnostic);

// Each on a line, followed by its quoted text and a caret where it has them.
char *diagnostics_format(const Diagnostics *diagnostics);
void diagnostics_print(const Diagnostics *diagnostics, FILE *stream);

void diagnostics_clear(Diagnostics *diagnostics);

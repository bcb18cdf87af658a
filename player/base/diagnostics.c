#include "base/diagnostics.h"

#include "base/limits.h"
#include "base/text.h"

// A longer line is quoted only around its column.
enum { QUOTE_CHARACTERS = 160, QUOTE_CONTEXT = 80 };

struct Diagnostics {
    GPtrArray *kept;
    size_t errors, warnings;
};

static void diagnostic_free(void *pointer) {
    Diagnostic *diagnostic = pointer;
    g_free((char *)diagnostic->place.file);
    g_free((char *)diagnostic->place.text);
    g_free(diagnostic->message);
    g_free(diagnostic);
}

Diagnostics *diagnostics_new(void) {
    Diagnostics *diagnostics = g_new0(Diagnostics, 1);
    diagnostics->kept = g_ptr_array_new_with_free_func(diagnostic_free);
    return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics) {
    if (!diagnostics)
        return;
    g_ptr_array_unref(diagnostics->kept);
    g_free(diagnostics);
}

void diagnostics_clear(Diagnostics *diagnostics) {
    g_ptr_array_set_size(diagnostics->kept, 0);
    diagnostics->errors = diagnostics->warnings = 0;
}

static void quote_line(Diagnostic *diagnostic, Place place) {
    g_autofree char *line = g_utf8_make_valid(place.text, (gssize)strcspn(place.text, "\r\n"));
    g_strdelimit(line, "\t", ' ');
    long length = g_utf8_strlen(line, -1);
    long column = CLAMP(place.column - 1, 0, length);
    long first = length > QUOTE_CHARACTERS ? MAX(0, column - QUOTE_CONTEXT) : 0;
    g_autofree char *excerpt = g_utf8_substring(line, first, MIN(length, first + QUOTE_CHARACTERS));
    g_autofree char *before = g_utf8_substring(line, first, column);
    g_autofree char *before_as_shown = text_for_terminal(before);
    diagnostic->place.text = text_for_terminal(excerpt);
    diagnostic->caret = text_width(before_as_shown);
}

void diagnostics_add_valist(Diagnostics *diagnostics, Severity severity, Place place,
                            const char *format, va_list arguments) {
    if (!diagnostics)
        return;
    bool is_first_error = severity == SEVERITY_ERROR && diagnostics->errors == 0;
    if (severity == SEVERITY_ERROR)
        diagnostics->errors++;
    else
        diagnostics->warnings++;
    if (diagnostics->kept->len >= LIMIT_DIAGNOSTICS && !is_first_error)
        return;

    Diagnostic *diagnostic = g_new0(Diagnostic, 1);
    diagnostic->severity = severity;
    diagnostic->place = (Place){g_strdup(place.file), place.line, place.column, NULL};
    diagnostic->message = g_strdup_vprintf(format, arguments);
    if (place.text)
        quote_line(diagnostic, place);
    g_ptr_array_add(diagnostics->kept, diagnostic);
}

void diagnostics_warn(Diagnostics *diagnostics, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(diagnostics, SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
}

void diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
}

void diagnostics_add_gerror(Diagnostics *diagnostics, const char *file, const GError *error) {
    diagnostics_error(diagnostics, (Place){.file = file}, "%s", error ? error->message : "failed");
}

void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *other) {
    if (!diagnostics)
        return;
    for (size_t i = 0; i < diagnostics_count(other); i++) {
        Diagnostic *copy = g_memdup2(diagnostics_get(other, i), sizeof *copy);
        copy->place.file = g_strdup(copy->place.file);
        copy->place.text = g_strdup(copy->place.text);
        copy->message = g_strdup(copy->message);
        g_ptr_array_add(diagnostics->kept, copy);
    }
    diagnostics->errors += other->errors;
    diagnostics->warnings += other->warnings;
}

size_t diagnostics_error_count(const Diagnostics *diagnostics) {
    return diagnostics->errors;
}

size_t diagnostics_warning_count(const Diagnostics *diagnostics) {
    return diagnostics->warnings;
}

size_t diagnostics_count(const Diagnostics *diagnostics) {
    return diagnostics->kept->len;
}

const Diagnostic *diagnostics_get(const Diagnostics *diagnostics, size_t index) {
    g_assert(index < diagnostics->kept->len);
    return diagnostics->kept->pdata[index];
}

const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++)
        if (diagnostics_get(diagnostics, i)->severity == SEVERITY_ERROR)
            return diagnostics_get(diagnostics, i);
    return NULL;
}

char *diagnostic_format(const Diagnostic *diagnostic) {
    const Place *place = &diagnostic->place;
    g_autoptr(GString) line = g_string_new(place->file ? place->file : "beatfall");
    if (place->line > 0)
        g_string_append_printf(line, ":%d:%d", place->line, MAX(place->column, 1));
    g_string_append_printf(line, ": %s: %s",
                           diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                           diagnostic->message);
    return text_for_terminal(line->str);
}

char *diagnostics_format(const Diagnostics *diagnostics) {
    GString *all = g_string_new(NULL);
    size_t kept = diagnostics_count(diagnostics);
    for (size_t i = 0; i < kept; i++) {
        const Diagnostic *diagnostic = diagnostics_get(diagnostics, i);
        g_autofree char *line = diagnostic_format(diagnostic);
        g_string_append_printf(all, "%s\n", line);
        if (diagnostic->place.text)
            g_string_append_printf(all, "    %s\n    %*s^\n", diagnostic->place.text,
                                   diagnostic->caret, "");
    }
    size_t dropped = diagnostics->errors + diagnostics->warnings - kept;
    if (dropped > 0) {
        g_autofree char *message = g_strdup_printf("%zu more problems are not shown", dropped);
        Diagnostic summary = {.place.file = diagnostics_get(diagnostics, kept - 1)->place.file,
                              .message = message};
        g_autofree char *line = diagnostic_format(&summary);
        g_string_append_printf(all, "%s\n", line);
    }
    return g_string_free(all, FALSE);
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *stream) {
    g_autofree char *text = diagnostics_format(diagnostics);
    fputs(text, stream);
}

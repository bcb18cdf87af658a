// The GError domain of failed operations. A message is the cause alone, in lower case, such as
// "no such file"; whoever reports it adds the file's name.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BEATFALL_ERROR (beatfall_error_quark())
GQuark beatfall_error_quark(void);

typedef enum {
    ERROR_FAILED,    // the system or a library refused
    ERROR_NOT_FOUND, // a file, device or record is absent
    ERROR_BAD_INPUT, // a user's file or value is wrong
    ERROR_LIMIT,     // input is past one of limits.h
} ErrorCode;

// Sets `error` and returns false, so that a failure is one statement.
bool error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// The same for the cause in an errno value.
bool error_set_errno(GError **error, int number);

#include "base/error.h"

#include <errno.h>

GQuark beatfall_error_quark(void) {
    return g_quark_from_static_string("beatfall-error");
}

bool error_set(GError **error, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BEATFALL_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

bool error_set_errno(GError **error, int number) {
    const char *cause = number == EBUSY ? "Another program is using it" : g_strerror(number);
    return error_set(error, number == ENOENT ? ERROR_NOT_FOUND : ERROR_FAILED, "%c%s",
                     g_ascii_tolower(cause[0]), cause + 1);
}

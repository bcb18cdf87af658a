#include "fuzzers/fuzzer.h"

#include <glib.h>

const char *fuzzer_write_file(const char *name, const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    const char *bytes = size > 0 ? (const char *)data : "";
    if (!g_file_set_contents_full(name, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  &error))
        g_error("cannot write %s", name);
    return name;
}

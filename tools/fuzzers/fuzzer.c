#include "fuzzers/fuzzer.h"

#include <glib.h>
#include <stdio.h>

const char *fuzzer_write_file(const char *name, const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    const char *bytes = size > 0 ? (const char *)data : "";
    (void)remove(name); // replacing it safely would wait for the disk each time
    if (!g_file_set_contents_full(name, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                  &error))
        g_error("cannot write %s", name);
    return name;
}

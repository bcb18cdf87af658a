// Any text as key bindings. Whatever is read must be written so that it reads back the same.
#include "fuzzers/fuzzer.h"
#include "input/bindings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    Layout layout = (Layout)(size % LAYOUT_COUNT);
    Bindings bindings;
    if (!bindings_parse(&bindings, layout, text != NULL ? text : "", NULL))
        return 0;
    g_autofree char *written = bindings_format(&bindings);
    bool is_read = bindings_parse(&bindings, layout, written, NULL);
    g_assert(is_read);
    g_autofree char *rewritten = bindings_format(&bindings);
    g_assert_cmpstr(written, ==, rewritten);
    return 0;
}

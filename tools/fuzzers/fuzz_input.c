// Any --input text is refused, or reads back from its written form to the same events.
#include "fuzzers/fuzzer.h"
#include "rules/input_script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GArray) events =
        input_script_load(fuzzer_write_file("keys.txt", data, size), diagnostics);
    g_assert_true((events == NULL) == (diagnostics_error_count(diagnostics) > 0));
    if (events == NULL)
        return 0;
    g_autofree char *text = input_script_format((const void *)events->data, events->len);
    g_autoptr(GArray) again = input_script_parse("keys.txt", text, NULL);
    g_assert_nonnull(again);
    g_autofree char *same = input_script_format((const void *)again->data, again->len);
    g_assert_cmpstr(same, ==, text);
    return 0;
}

// Imports a skin of LR2's, and requires that what comes out is free of errors. The input is also
// read as a font and as an archive.
#include "fuzzer.h"
#include "screens/play/play_names.h"
#include "skin/lr2/dxa.h"
#include "skin/lr2/import.h"
#include "skin/skin.h"

#include <string.h>

static void read_archive(const uint8_t *data, size_t size) {
    g_autoptr(Dxa) dxa = dxa_open(g_memdup2(data, size), size, NULL);
    g_autoptr(GList) members = dxa ? g_hash_table_get_keys(dxa_members(dxa)) : NULL;
    for (const GList *member = members; member; member = member->next)
        g_bytes_unref(dxa_read(dxa, member->data, G_MAXUINT16, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_archive(data, size);
    fuzzer_write_file("a.lr2font", data, size);
    fuzzer_write_file("a.png", data, 0);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Lr2Import) import =
        lr2_import(fuzzer_write_file("in", data, size), (Lr2Canvas){0}, diagnostics);
    g_assert((import == NULL) == (diagnostics_error_count(diagnostics) > 0));
    if (!import)
        return 0;
    size_t length = 0;
    const char *source = g_bytes_get_data(lr2_import_file(import, LR2_IMPORT_SKIN), &length);
    g_assert(g_utf8_validate_len(source, length, NULL));
    g_autoptr(Skin) skin =
        skin_load_bytes(LR2_IMPORT_SKIN, source, length,
                        &(SkinSetup){.scene = &play_names, .mode = MODE_7K}, diagnostics);
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    g_assert((skin == NULL) == (error != NULL));
    if (error && !strstr(error->message, "limit"))
        g_error("%s", diagnostic_format(error));
    return 0;
}

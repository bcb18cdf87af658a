#include "skin/lr2/write.h"

struct Lr2Import {
    Bundle *bundle;
    Lr2Summary summary;
};

Lr2Import *lr2_import(const char *path, Lr2Canvas canvas, Diagnostics *diagnostics) {
    g_autoptr(Importer) importer = importer_new(path, diagnostics);
    lr2_script_read(importer, path);
    if (!importer_spend(importer, 0))
        return NULL;
    if (canvas.width > 0)
        importer->canvas = canvas;
    importer->canvas_is_guessed = importer->canvas.width == 0;
    if (importer->canvas_is_guessed)
        importer->canvas = lr2_canvas_guess(importer);
    lr2_write_skin(importer);
    if (!importer_spend(importer, 0))
        return NULL;

    Lr2Import *import = g_new0(Lr2Import, 1);
    import->summary = importer_report(importer);
    import->bundle = g_steal_pointer(&importer->bundle);
    return import;
}

void lr2_import_free(Lr2Import *import) {
    if (import)
        bundle_free(import->bundle);
    g_free(import);
}

Lr2Summary lr2_import_summary(const Lr2Import *import) {
    return import->summary;
}

GBytes *lr2_import_file(const Lr2Import *import, const char *name) {
    return bundle_bytes(import->bundle, name);
}

bool lr2_import_save(const Lr2Import *import, const char *folder, bool replaces,
                     Diagnostics *diagnostics) {
    return bundle_save(import->bundle, folder, replaces, diagnostics);
}

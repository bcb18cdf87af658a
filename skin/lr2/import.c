#include "skin/lr2/write.h"

#include <string.h>

struct Lr2Import {
    Importer *importer;
    Lr2Summary summary;
};

// Takes `taken`.
static Lr2Import *run(Importer *taken, const char *path, Lr2Canvas canvas) {
    g_autoptr(Importer) importer = taken;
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
    g_ptr_array_add(importer->includes, NULL);
    import->importer = g_steal_pointer(&importer);
    return import;
}

Lr2Import *lr2_import(const char *path, Lr2Canvas canvas, Diagnostics *diagnostics) {
    return run(importer_new(path, NULL, diagnostics), path, canvas);
}

Lr2Import *lr2_import_in_place(const char *path, const char *const *skin_folders,
                               Diagnostics *diagnostics) {
    Importer *importer = importer_new(path, skin_folders, diagnostics);
    importer->is_in_place = true;
    return run(importer, path, (Lr2Canvas){0});
}

void lr2_import_free(Lr2Import *import) {
    if (import)
        importer_free(import->importer);
    g_free(import);
}

Lr2Summary lr2_import_summary(const Lr2Import *import) {
    return import->summary;
}

GBytes *lr2_import_file(const Lr2Import *import, const char *name) {
    return bundle_bytes(import->importer->bundle, name);
}

const char *lr2_import_original(const Lr2Import *import, const char *name) {
    return bundle_original(import->importer->bundle, name);
}

const char *const *lr2_import_includes(const Lr2Import *import) {
    return (const char *const *)import->importer->includes->pdata;
}

Lr2Answer lr2_import_option(const Lr2Import *import, int id) {
    const GPtrArray *options = import->importer->options;
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        if (id >= option->first_id && id - option->first_id < (int)option->labels->len)
            return (Lr2Answer){option->title, option->labels->pdata[id - option->first_id],
                               id == option->first_id};
    }
    return (Lr2Answer){0};
}

// Whether `file`, in lower case, is the stem or the name that it makes of the pattern's part.
static bool is_named(const Choice *choice, const char *stem, const char *file) {
    const char *star = strchr(choice->key, '*'), *part = star;
    while (part > choice->key && part[-1] != '/')
        part--;
    g_autofree char *lower = g_utf8_strdown(stem, -1);
    g_autofree char *name = g_strdup_printf("%.*s%s%.*s", (int)(star - part), part, lower,
                                            (int)strcspn(star + 1, "/"), star + 1);
    return strcmp(file, lower) == 0 || strcmp(file, name) == 0;
}

Lr2Answer lr2_import_file_choice(const Lr2Import *import, const char *title, int place,
                                 const char *file) {
    const GPtrArray *choices = import->importer->choices;
    g_autofree char *wanted = g_utf8_strdown(file, -1);
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        bool is_meant = choice->initial && (title ? strcmp(title, lr2_row_text(choice->row, 1)) == 0
                                                  : choice->place == place);
        for (guint stem = 0; is_meant && stem < choice->stems->len; stem++)
            if (is_named(choice, choice->stems->pdata[stem], wanted))
                return (Lr2Answer){choice->title, choice->stems->pdata[stem], stem == 0};
    }
    return (Lr2Answer){0};
}

bool lr2_import_has_number(const Lr2Import *import, const char *title) {
    const GPtrArray *offsets = import->importer->offsets;
    for (guint i = 0; i < offsets->len && title; i++)
        for (OffsetPart part = 0; part < OFFSET_PART_COUNT; part++)
            if (g_strcmp0(((const Offset *)offsets->pdata[i])->titles[part], title) == 0)
                return true;
    return false;
}

bool lr2_import_save(const Lr2Import *import, const char *folder, bool replaces,
                     Diagnostics *diagnostics) {
    return bundle_save(import->importer->bundle, folder, replaces, diagnostics);
}

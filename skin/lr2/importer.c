#include "skin/lr2/importer.h"

#include "base/limits.h"

#include <string.h>

enum { TEXT_BLOCK_SIZE = 16384, BYTES_PER_STEP = 64 };

typedef struct {
    void *memory;
    GDestroyNotify free_memory;
} Owned;

typedef struct {
    Place place;
    const char *text;
} Note;

static void release(void *data) {
    const Owned *owned = data;
    owned->free_memory(owned->memory);
}

static GHashTable *new_table(Importer *importer) {
    return importer_own(importer, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

Importer *importer_new(const char *path, const char *const *skin_folders,
                       Diagnostics *diagnostics) {
    Importer *importer = g_new0(Importer, 1);
    importer->diagnostics = diagnostics;
    importer->place.file = path;
    importer->logic = logic_new();
    importer->theme = lr2_theme_new(path, skin_folders);
    importer->bundle = bundle_new();
    importer->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    g_array_set_clear_func(importer->owned, release);
    importer->texts = g_string_chunk_new(TEXT_BLOCK_SIZE);
    importer->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    importer->said = new_table(importer);
    importer->names = new_table(importer);
    importer->tallies = new_table(importer);
    importer->meanings = new_table(importer);
    importer->live_tests = new_table(importer);
    importer->series = new_table(importer);
    importer->options = importer_list(importer);
    importer->choices = importer_list(importer);
    importer->offsets = importer_list(importer);
    importer->includes = importer_list(importer);
    importer->objects = importer_list(importer);
    for (int i = 0; i < IMAGE_SLOTS; i++)
        importer->images[i] = importer->fonts[i % FONT_SLOTS] =
            (Lr2Slot){NEVER, .has_bitmap = NEVER};
    return importer;
}

void importer_free(Importer *importer) {
    logic_free(importer->logic);
    lr2_theme_free(importer->theme);
    bundle_free(importer->bundle);
    g_array_unref(importer->owned);
    g_string_chunk_free(importer->texts);
    g_array_unref(importer->notes);
    g_free(importer);
}

void *importer_own(Importer *importer, void *memory, GDestroyNotify free_memory) {
    g_array_append_vals(importer->owned, &(Owned){memory, free_memory}, 1);
    return memory;
}

GPtrArray *importer_list(Importer *importer) {
    return importer_own(importer, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

const char *importer_take(Importer *importer, char *text) {
    logic_spend(importer->logic, strlen(text) / BYTES_PER_STEP);
    const char *kept = g_string_chunk_insert_const(importer->texts, text);
    g_free(text);
    return kept;
}

const char *importer_text(Importer *importer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return importer_take(importer, text);
}

bool importer_spend(Importer *importer, size_t steps) {
    if (!logic_spend(importer->logic, steps))
        importer_fail(importer, importer->place,
                      "the skin takes too much work to import (the limit is %d steps)",
                      LIMIT_LR2_STEPS);
    if (bundle_count(importer->bundle) > LIMIT_LR2_FILES)
        importer_fail(importer, importer->place, "the skin has too many files (the limit is %d)",
                      LIMIT_LR2_FILES);
    return !importer->failed;
}

void importer_fail(Importer *importer, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!importer->failed)
        diagnostics_add_valist(importer->diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    importer->failed = true;
}

void importer_note(Importer *importer, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Note note = {place, importer_take(importer, g_strdup_vprintf(format, arguments))};
    va_end(arguments);
    const char *key = importer_text(importer, "%s:%d:%s", place.file, place.line, note.text);
    if (g_hash_table_add(importer->said, (void *)key))
        g_array_append_val(importer->notes, note);
}

void importer_tally(Importer *importer, const Row *source, const char *problem) {
    void *key = (void *)importer_text(importer, "%s:%d", source->place.file, source->place.line);
    Note *tally = g_hash_table_lookup(importer->tallies, key);
    if (!tally) {
        tally = IMPORTER_NEW(importer, Note);
        tally->place = source->place;
        tally->text =
            importer_text(importer, "%s is left out: %s", source->cells[0], problem ? problem : "");
        g_hash_table_insert(importer->tallies, key, tally);
    }
    if (!problem)
        tally->text = NULL;
}

static int compare_notes(const void *a, const void *b) {
    const Place *left = &((const Note *)a)->place;
    const Place *right = &((const Note *)b)->place;
    int files = strcmp(left->file, right->file);
    return files ? files : left->line - right->line;
}

Lr2Summary importer_report(Importer *importer) {
    Lr2Summary summary = {.canvas = importer->canvas};
    g_autoptr(GList) tallies = g_hash_table_get_values(importer->tallies);
    for (const GList *each = tallies; each; each = each->next) {
        const Note *tally = each->data;
        (*(tally->text ? &summary.skipped : &summary.converted))++;
        if (tally->text)
            g_array_append_vals(importer->notes, tally, 1);
    }
    if (importer->notes->len == 0)
        return summary;

    g_array_sort(importer->notes, compare_notes);
    GString *text = g_string_new("What the import could not carry over as it was:\n\n");
    for (guint i = 0; i < importer->notes->len; i++) {
        const Note *note = &g_array_index(importer->notes, Note, i);
        diagnostics_warn(importer->diagnostics, note->place, "%s", note->text);
        g_autofree char *name = g_filename_display_basename(note->place.file);
        g_string_append_printf(text, "%s:%d: %s\n", name, note->place.line, note->text);
    }
    bundle_add_text(importer->bundle, LR2_IMPORT_NOTES, text);
    return summary;
}

// #IMAGE, #LR2FONT and #FONT. Each takes the next number of its kind, whether or not it names a
// file, so which number that is can depend on every #IF before it.
#include "skin/lr2/naming.h"

#include <string.h>

enum { STEPS_PER_FILE = 100 };

static void fetch(Importer *importer, const Source *source, Spot spot) {
    if (importer_spend(importer, STEPS_PER_FILE))
        (source->kind == SOURCE_IMAGE ? lr2_picture_copy : lr2_font_convert)(importer, spot,
                                                                             source->row->place);
}

// Brings the source's files into the bundle. Returns why its slot stays empty, or NULL.
static const char *gather(Importer *importer, Source *source) {
    const Row *row = source->row;
    bool is_image = source->kind == SOURCE_IMAGE;
    Spot spot = lr2_theme_locate(importer->theme, lr2_row_text(row, 1));
    importer_spend(importer, STEPS_PER_FILE);
    const char *problem = is_image ? lr2_picture_problem(spot.name)
                          : file_has_extension(spot.name, ".lr2font") ? NULL
                                                                      : "it is not a .lr2font file";
    // `CONTINUE`, `.dummy` and their like only hold a number's place.
    if (problem && lr2_theme_path(importer->theme, spot))
        importer_note(importer, row->place, "'%s' is left out: %s", lr2_row_text(row, 1), problem);
    if (problem)
        return importer_text(importer, "its picture is '%s', and %s", lr2_row_text(row, 1),
                             problem);

    source->path = is_image ? spot.name : lr2_font_name(importer, spot.name);
    if (!strchr(spot.name, '*')) {
        fetch(importer, source, spot);
        // A missing picture can be put in later, but a missing font has a system font to stand in.
        return is_image || bundle_has(importer->bundle, source->path) ? NULL : "it is missing";
    }
    source->choice = lr2_choice_for(importer, row, spot, is_image);
    const GPtrArray *stems = source->choice->stems;
    for (guint i = 0; i < stems->len; i++)
        fetch(importer, source, lr2_theme_with_stem(importer->theme, spot, stems->pdata[i]));
    return NULL;
}

static const char *hint_for(Importer *importer, const Source *source) {
    if (!source->path)
        return "";
    const char *stem = lr2_name_stem(importer, source->path);
    return lr2_name_words(
        importer,
        source->choice ? importer_text(importer, "%s %s", source->choice->title, stem) : stem);
}

// tag_groove and tag_survival share a slot called tag.
static const char *shared_hint(Importer *importer, const char *first, const char *second) {
    if (!first || !*first)
        return second;
    size_t shared = 0;
    for (size_t i = 0; first[i] && first[i] == second[i]; i++)
        shared = first[i] == '_' ? i : shared;
    return shared > 0 && strcmp(first, second) != 0
               ? importer_take(importer, g_strndup(first, shared))
               : first;
}

static void fill_slot(Importer *importer, Source source, const When *when, Sheet *sheet) {
    Lr2Slot *slot = source.slot;
    slot->filled = when_or(importer->logic, slot->filled, when);
    if (source.kind == SOURCE_BITMAP_FONT)
        slot->has_bitmap = when_or(importer->logic, slot->has_bitmap, when);
    slot->hint = shared_hint(importer, slot->hint, hint_for(importer, &source));

    const GArray *keys = importer->settings[SETTING_COLOR_KEY];
    for (guint i = 0; i < keys->len && importer_spend(importer, 1); i++) {
        Case key = g_array_index(keys, Case, i);
        const When *keyed = when_and(importer->logic, when, key.when);
        if (keyed == NEVER)
            continue;
        Source *kept = IMPORTER_NEW(importer, Source);
        *kept = source;
        kept->color_key = key.value;
        lr2_sheet_add(importer, sheet, (Item){keyed, .source = kept});
    }
}

void lr2_sources_read(Importer *importer, const Row *row, const When *when, Sheet *sheet) {
    Source source = {lr2_row_is(row, "#IMAGE")     ? SOURCE_IMAGE
                     : lr2_row_is(row, "#LR2FONT") ? SOURCE_BITMAP_FONT
                                                   : SOURCE_SYSTEM_FONT,
                     .row = row};
    const char *problem = source.kind == SOURCE_SYSTEM_FONT ? NULL : gather(importer, &source);
    Lr2Slot *slots = source.kind == SOURCE_IMAGE ? importer->images : importer->fonts;
    int slot_count = source.kind == SOURCE_IMAGE ? IMAGE_SLOTS : FONT_SLOTS;

    GArray *next = importer->settings[SETTING_NEXT_IMAGE + source.kind];
    g_autoptr(GArray) before = g_array_copy(next);
    for (guint i = 0; i < before->len; i++) {
        Case number = g_array_index(before, Case, i);
        const When *taken = when_and(importer->logic, number.when, when);
        if (taken == NEVER)
            continue;
        if (number.value == slot_count) {
            importer_note(importer, row->place, "%s is left out: LR2 has room for %d",
                          row->cells[0], slot_count);
            continue;
        }
        lr2_cases_set(importer->logic, next, taken, number.value + 1);
        source.slot = &slots[number.value];
        if (problem)
            source.slot->problem = problem;
        else
            fill_slot(importer, source, taken, sheet);
    }
}

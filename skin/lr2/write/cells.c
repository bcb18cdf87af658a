// Pictures and fonts: the lines that name them, and the cells that elements take from them.
#include "skin/lr2/naming.h"
#include "skin/lr2/write/write.h"

#include <string.h>

enum { WHOLE = -1, MOST_CELLS_ACROSS = 32768, THICKEST = 9 };

// In the slots after the skin's own.
static const char *const SONG_PICTURES[] = {"stagefile", "backbmp", "banner"};

const char *lr2_slot_name(Importer *importer, Lr2Slot *slot, bool is_font) {
    if (!slot->name)
        slot->name = lr2_name_for(importer, is_font ? NAMES_FONT : NAMES_PICTURE, slot->hint,
                                  is_font ? "font" : "picture");
    return slot->name;
}

static void put_picture(Draft *draft, int number) {
    Importer *importer = draft->importer;
    if (number >= IMAGE_SLOTS && number < IMAGE_SLOTS + (int)G_N_ELEMENTS(SONG_PICTURES)) {
        draft->source = SONG_PICTURES[number - IMAGE_SLOTS];
        return;
    }
    Lr2Slot *slot = number >= 0 && number < IMAGE_SLOTS ? &importer->images[number] : NULL;
    draft->when = when_and(importer->logic, draft->when, slot ? slot->filled : NEVER);
    if (slot && draft->when != NEVER)
        draft->source = lr2_slot_name(importer, slot, false);
    else if (slot && slot->problem)
        lr2_draft_refuse(draft, "%s", slot->problem);
    else
        lr2_draft_refuse(draft, "no #IMAGE fills slot %d", number);
}

// Returns how many cells lie along the axis.
static int put_axis(Draft *draft, const Row *source, int size_cell, const char *name) {
    int count = CLAMP(lr2_row_number(source, size_cell + SRC_ACROSS - SRC_W), 1, MOST_CELLS_ACROSS);
    int size = lr2_row_number(source, size_cell);
    if (size == WHOLE && count > 1)
        lr2_draft_put(draft, draft->what, "%s: auto", name);
    else if (size != WHOLE && size / count > 0)
        lr2_draft_put(draft, draft->what, "%s: %d", name, size / count);
    else if (size != WHOLE)
        lr2_draft_refuse(draft, "its cells have no size");
    return count;
}

int lr2_cells_put(Draft *draft, const Row *source) {
    int slot = lr2_row_number(source, SRC_SLOT);
    if (slot == SLOT_BLACK || slot == SLOT_WHITE) {
        draft->source = "white";
        draft->importer->white_picture = lr2_picture_white(draft->importer);
        return 1;
    }
    put_picture(draft, slot);
    if (lr2_row_number(source, SRC_W) != WHOLE)
        lr2_draft_put(draft, draft->what, "x: %d", lr2_row_number(source, SRC_X));
    if (lr2_row_number(source, SRC_H) != WHOLE)
        lr2_draft_put(draft, draft->what, "y: %d", lr2_row_number(source, SRC_Y));
    int across = put_axis(draft, source, SRC_W, "w");
    int down = put_axis(draft, source, SRC_H, "h");
    if (across > 1)
        lr2_draft_put(draft, draft->what, "nx: %d", across);
    if (down > 1)
        lr2_draft_put(draft, draft->what, "ny: %d", down);
    return across * down;
}

static const char *spell_path(Importer *importer, const Source *source) {
    if (!source->choice)
        return importer_text(importer, "\"%s\"", source->path);
    if (!source->choice->has_other_uses)
        return source->choice->variable;
    const char *star = strchr(source->path, '*');
    g_autofree char *before = g_strndup(source->path, (size_t)(star - source->path));
    return importer_text(importer, "%s + %s + %s", lr2_spell_text(importer, before),
                         source->choice->variable, lr2_spell_text(importer, star + 1));
}

static void put_system_font(Draft *draft, const Row *row) {
    static const char *const TYPES[] = {"default", "edge", "aa", "edgeaa"};
    enum { SIZE = 1, THICKNESS, TYPE };
    lr2_draft_put(draft, draft->what, "size: %d, weight: %d, type: %s",
                  MAX(lr2_row_number(row, SIZE), 1),
                  CLAMP(lr2_row_number(row, THICKNESS), 0, THICKEST),
                  TYPES[(size_t)lr2_row_number(row, TYPE) % G_N_ELEMENTS(TYPES)]);
}

void lr2_write_source(Importer *importer, const Item *item, GArray *lines) {
    const Source *source = item->source;
    bool is_font = source->kind != SOURCE_IMAGE;
    Draft draft = lr2_draft_new(importer, is_font ? "font_source" : "image_source", item->when);
    draft.source = lr2_slot_name(importer, source->slot, is_font);
    if (source->kind == SOURCE_SYSTEM_FONT) {
        draft.when = when_without(importer->logic, draft.when, source->slot->has_bitmap);
        put_system_font(&draft, source->row);
    } else {
        lr2_draft_put(&draft, draft.what, "%s, color_key: #%06x%s", spell_path(importer, source),
                      (unsigned)source->color_key, is_font ? ", fallback: true" : "");
    }
    if (is_font && when_at_load(importer->logic, draft.when) != draft.when) {
        importer_note(
            importer, source->row->place,
            "a font cannot depend on the chart or the play, so the first of its number is used");
        draft.when = when_at_load(importer->logic, draft.when);
    }
    lr2_draft_finish(&draft, lines);
}

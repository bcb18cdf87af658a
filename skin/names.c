#include "skin/names.h"

#include <string.h>

enum { LANE_NAME_SIZE = 64 };

static bool spells(const char *spelling, const char *name) {
    return spelling && spelling[0] == name[0] && strcmp(spelling, name) == 0;
}

static void spell_for_lane(char spelling[LANE_NAME_SIZE], int lane, const char *suffix) {
    if (lane_is_scratch((Lane)lane))
        g_snprintf(spelling, LANE_NAME_SIZE, "scr%s_%s", lane == LANE_SCRATCH ? "" : "2", suffix);
    else
        g_snprintf(spelling, LANE_NAME_SIZE, "key%d_%s", lane, suffix);
}

static int lane_spelt(const SkinName *entry, const char *name) {
    if (!entry->lane_suffix || !g_str_has_suffix(name, entry->lane_suffix))
        return NO_INDEX;
    char spelling[LANE_NAME_SIZE];
    for (int lane = 0; lane < MIN(entry->count, BMS_LANE_COUNT); lane++) {
        spell_for_lane(spelling, lane, entry->lane_suffix);
        if (spells(spelling, name))
            return lane;
    }
    // AeroBeat's other name for the turntable.
    g_snprintf(spelling, sizeof spelling, "key0_%s", entry->lane_suffix);
    return spells(spelling, name) ? LANE_SCRATCH : NO_INDEX;
}

int names_find(NameTable table, SkinNameKind kind, const char *name, int index) {
    for (int slot = 0; slot < table.count; slot += MAX(table.names[slot].count, 1)) {
        const SkinName *entry = &table.names[slot];
        if (!entry->name || entry->kind != kind)
            continue;
        if (spells(entry->name, name) || spells(entry->alias, name)) {
            if (entry->count == 0 && index == NO_INDEX)
                return slot;
            if (index >= 0 && index < entry->count)
                return slot + index;
        }
        int lane = index == NO_INDEX ? lane_spelt(entry, name) : NO_INDEX;
        if (lane != NO_INDEX)
            return slot + lane;
    }
    return NO_SLOT;
}

int names_find_bar(NameTable table, const char *bar_id) {
    for (int slot = 0; slot < table.count; slot++) {
        if (spells(table.names[slot].bar_id, bar_id))
            return slot;
    }
    return NO_SLOT;
}

void names_offer(NameTable table, unsigned kinds, Nearest *nearest, GStringChunk *storage) {
    for (int slot = 0; slot < table.count; slot++) {
        const SkinName *entry = &table.names[slot];
        if (!entry->name || !((kinds >> entry->kind) & 1U))
            continue;
        nearest_offer(nearest, entry->name);
        if (entry->alias)
            nearest_offer(nearest, entry->alias);
        if (entry->bar_id)
            nearest_offer(nearest, entry->bar_id);
        for (int lane = 0; entry->lane_suffix && lane < MIN(entry->count, BMS_LANE_COUNT); lane++) {
            char spelling[LANE_NAME_SIZE];
            spell_for_lane(spelling, lane, entry->lane_suffix);
            nearest_offer(nearest, g_string_chunk_insert_const(storage, spelling));
        }
    }
}

const char *name_kind_word(SkinNameKind kind) {
    static const char *const WORDS[] = {
        [SKIN_TIMER] = "timer",     [SKIN_FLAG] = "condition", [SKIN_NUMBER] = "number",
        [SKIN_TEXT] = "text",       [SKIN_SERIES] = "series",  [SKIN_LIST] = "list",
        [SKIN_PICTURE] = "picture", [SKIN_AREA] = "area",      [SKIN_BUTTON] = "button",
    };
    return WORDS[kind];
}

const SkinScene *scene_find(const SkinScene *const *scenes, const char *name) {
    for (; scenes && *scenes; scenes++) {
        const SkinScene *scene = *scenes;
        if (g_ascii_strcasecmp(scene->name, name) == 0 ||
            (scene->alias && g_ascii_strcasecmp(scene->alias, name) == 0))
            return scene;
    }
    return NULL;
}

// Finds a scene's names by how a skin spells them.
#pragma once

#include "base/text.h"
#include "skin/scene.h"

typedef struct {
    const SkinName *names;
    int count;
} NameTable;

static inline NameTable scene_names(const SkinScene *scene) {
    return (NameTable){scene->names, scene->name_count};
}

static inline NameTable list_fields(const SkinName *list) {
    return (NameTable){list->fields, list->field_count};
}

// `index` is what stood in square brackets after the name, or NO_INDEX.
enum { NO_INDEX = -1, NO_SLOT = -1 };

// These give the place of the name's value in the table's array, or NO_SLOT.
int names_find(NameTable table, SkinNameKind kind, const char *name, int index);
int names_find_bar(NameTable table, const char *bar_id);

// Offers every spelling of the kinds in `kinds`, which has bit `1 << kind` for each.
// The spellings made for lanes are kept in `storage`.
void names_offer(NameTable table, unsigned kinds, Nearest *nearest, GStringChunk *storage);

// "timer", "condition", "number" and so on.
const char *name_kind_word(SkinNameKind kind);

// The scene that #TYPE or a file's stem names, or NULL.
const SkinScene *scene_find(const SkinScene *const *scenes, const char *name);

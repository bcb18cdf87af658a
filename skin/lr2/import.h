// Turns a play skin in LR2's CSV format into source in our language (docs/lr2-skins.md).
//
// script.c follows the skin's commands once, noting under which options each row counts (logic.h).
// theme.c finds the pictures and fonts that they name, and write.c spells it all out. Nothing
// reaches the disk until lr2_import_save().
#pragma once

#include "base/diagnostics.h"

typedef struct Lr2Import Lr2Import;

#define LR2_IMPORT_SKIN "play.skin"
#define LR2_IMPORT_NOTES "import-notes.txt"

typedef struct {
    int width, height;
} Lr2Canvas;

typedef struct {
    int converted, skipped; // #SRC_ lines; one that is included twice counts once
    Lr2Canvas canvas;
} Lr2Summary;

// A zeroed `canvas` is the one that the skin declares, or else a guess. Whatever cannot be carried
// over is a warning at its line. Returns NULL after an error.
Lr2Import *lr2_import(const char *path, Lr2Canvas canvas, Diagnostics *diagnostics);
// The same for in_place.h: it is not saved, so each choice of a file is an #OPTION. A theme in one
// of `skin_folders`, which may be NULL, may use the others' files.
Lr2Import *lr2_import_in_place(const char *path, const char *const *skin_folders,
                               Diagnostics *diagnostics);
void lr2_import_free(Lr2Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lr2Import, lr2_import_free)

Lr2Summary lr2_import_summary(const Lr2Import *import);

// The contents of a file that the import makes, such as LR2_IMPORT_SKIN; NULL if there is none.
GBytes *lr2_import_file(const Lr2Import *import, const char *name);

// The file that one of its pictures would be a copy of, or NULL.
const char *lr2_import_original(const Lr2Import *import, const char *name);

// The paths of the files that the skin includes, ending with NULL.
const char *const *lr2_import_includes(const Lr2Import *import);

// What LR2 or beatoraja stores for a choice, as the imported skin calls it. The import owns the
// texts.
typedef struct {
    const char *title, *label; // NULL if the skin has no such choice
    bool is_default;
} Lr2Answer;

Lr2Answer lr2_import_option(const Lr2Import *import, int id);
// A #CUSTOMFILE goes by its `title` or, if that is NULL, by its place among those and the
// #CUSTOMOPTIONs. `file` is the chosen file's name, or just what the `*` stands for.
Lr2Answer lr2_import_file_choice(const Lr2Import *import, const char *title, int place,
                                 const char *file);

// Whether it has a number of this title, such as "Judge offset - y".
bool lr2_import_has_number(const Lr2Import *import, const char *title);

// The key modes of a play skin, as in SkinInfo, from its #INFORMATION alone. 0 after an error, and
// for a battle skin. `title` may be NULL.
unsigned lr2_read_modes(const char *path, char **title, Diagnostics *diagnostics);

// Writes the source and copies of its pictures into `folder`. If a link is in the way of any of
// them, or a different file unless it `replaces` those, that is an error and nothing is written.
bool lr2_import_save(const Lr2Import *import, const char *folder, bool replaces,
                     Diagnostics *diagnostics);

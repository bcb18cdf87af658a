// Finds the files that a skin names. Its paths start at LR2's own folder and go through a theme
// whose name is often not the real one, and any folder on the way may be a .dxa archive.
#pragma once

#include "base/file_finder.h"
#include "base/files.h"

typedef struct Theme Theme;

// A place for a file, which may be absent.
typedef struct {
    FileFinder *root;
    // From the root, in lower case, with `/` and without `..`; so it is also fit to be the name of
    // the copy. It may hold a `*`.
    const char *name;
} Spot;

// `skin_folders`, which may be NULL, hold themes as LR2files/Theme does.
Theme *lr2_theme_new(const char *skin_path, const char *const *skin_folders);
void lr2_theme_free(Theme *theme);

// One spelling for all the ways to write a path. Like every text here, the theme owns it.
const char *lr2_theme_key(Theme *theme, const char *written);

// The first place that has the file, or a match for its `*`; failing that, where it should be.
Spot lr2_theme_locate(Theme *theme, const char *written);

// A path from the folder of `file`.
Spot lr2_theme_beside(Theme *theme, Spot file, const char *written);

// What the `*` can stand for, sorted.
GPtrArray *lr2_theme_stems(Theme *theme, Spot pattern);
Spot lr2_theme_with_stem(Theme *theme, Spot pattern, const char *stem);

// The path of the file, or of the archive that holds it with the member's after it; or NULL.
const char *lr2_theme_path(Theme *theme, Spot spot);
bool lr2_theme_is_packed(Theme *theme, Spot spot);

GBytes *lr2_theme_read(Theme *theme, Spot spot, size_t limit, GError **error);

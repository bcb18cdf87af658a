#include "base/limits.h"
#include "skin/lr2/importer.h"

#include <stdint.h>
#include <string.h>

#define WHITE_NAME "solid-white.tga"

// Nothing else is copied, so a skin cannot make off with other files.
static const char *const EXTENSIONS[] = {".png", ".bmp", ".jpg",  ".jpeg", ".tga", ".gif",
                                         ".avi", ".mpg", ".mpeg", ".mp4",  ".wmv"};

const char *lr2_picture_problem(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (file_has_extension(name, EXTENSIONS[i]))
            return NULL;
    }
    return file_has_extension(name, ".dds") ? "DDS is not read; save it as PNG"
                                            : "that is not the name of a picture";
}

void lr2_picture_copy(Importer *importer, Spot spot, Place named_at) {
    if (bundle_has(importer->bundle, spot.name))
        return;
    g_autoptr(GError) error = NULL;
    const char *path = lr2_theme_path(importer->theme, spot);
    if (!path) {
        importer_note(importer, named_at, "cannot find the image '%s'", spot.name);
    } else if (!lr2_theme_is_packed(importer->theme, spot)) {
        bundle_add_copy(importer->bundle, spot.name, path, &error);
    } else {
        GBytes *bytes = lr2_theme_read(importer->theme, spot, LIMIT_PICTURE_FILE_BYTES, &error);
        if (bytes)
            bundle_add_bytes(importer->bundle, spot.name, bytes);
    }
    if (error)
        importer_note(importer, named_at, "cannot copy the image '%s': %s", spot.name,
                      error->message);
}

const char *lr2_picture_white(Importer *importer) {
    // Two by two, so that it has a middle to turn about.
    enum {
        TYPE = 2,
        TRUE_COLOR = 2,
        WIDTH = 12,
        HEIGHT = 14,
        DEPTH = 16,
        HEADER = 18,
        PIXELS = 12
    };
    uint8_t tga[HEADER + PIXELS] = {[TYPE] = TRUE_COLOR, [WIDTH] = 2, [HEIGHT] = 2, [DEPTH] = 24};
    memset(tga + HEADER, UINT8_MAX, PIXELS);
    if (!bundle_has(importer->bundle, WHITE_NAME))
        bundle_add_bytes(importer->bundle, WHITE_NAME, g_bytes_new(tga, sizeof tga));
    return WHITE_NAME;
}
